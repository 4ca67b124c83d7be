//! Whether a program's last words say that the player won.

use crate::text::pattern;
use crate::transcript::tokens::{Kind, shape, tokens};

/// Words that would do after a win and after a forfeit alike.
const NEUTRAL: &str = "a after again and any bye close continue count day did done end ended enter exit exiting final for \
    game good goodbye have in is it key memory move moves n nice now number of over play played playing press quiz score see \
    soon taken thank thanks the to took total tries turn turns used you your y";

/// What a program's words at the end of a game that the player has won come to.
#[derive(Debug, PartialEq)]
pub enum Announcement {
    Win,
    /// It says nothing, or says that the player did not win.
    NoWin,
    /// It denies something that may be the win, or names a winner who may not be the player.
    Unclear,
}

/// Reads the lines that a program prints only at the end of a game that the player has won.
/// Any words of its own will do, in any language, unless they say otherwise.
pub fn announcement(last_words: &[&str]) -> Announcement {
    let text = last_words.join("\n").to_lowercase();
    let clauses = clauses(&text);
    if clauses.iter().any(|clause| denies_the_win(clause)) {
        return Announcement::NoWin;
    }
    let winners: Vec<Winner> = clauses.iter().filter_map(|clause| winner_in(clause)).collect();
    let names_player = winners.contains(&Winner::Player);
    if winners.contains(&Winner::Rival) {
        if names_player { Announcement::Unclear } else { Announcement::NoWin }
    } else if names_player {
        Announcement::Win
    } else if winners.contains(&Winner::Unknown) {
        Announcement::Unclear
    } else if last_words.iter().any(|line| claims_a_win(line)) {
        Announcement::Win
    } else if admits_defeat(&text) {
        Announcement::NoWin
    } else if text.contains("did it") || text.contains("done") {
        Announcement::Win
    } else if !last_words.iter().any(|line| says_something(line)) {
        Announcement::NoWin
    } else if has_a_negation(&text) {
        Announcement::Unclear
    } else {
        Announcement::Win
    }
}

/// A "not" reaches only to the end of its clause, as in `you didn't give up and you won`.
fn clauses(lowercase: &str) -> Vec<&str> {
    pattern!(r"(?-u)[.!?,;\n]| -+ |\b(and|but|so)\b").split(lowercase).collect()
}

/// To whom a program gives the win.
#[derive(PartialEq)]
enum Winner {
    Player,
    /// Plainly not the player: `the computer won`, `nobody wins`.
    Rival,
    /// Some other name, which may be the program's name for the player.
    Unknown,
}

/// Words that may stand around "won" or "winner" without naming anyone, besides the neutral ones.
const NOBODY_IN_PARTICULAR: [&str; 18] = [
    "all",
    "been",
    "board",
    "congrats",
    "congratulations",
    "finally",
    "has",
    "hooray",
    "just",
    "pairs",
    "round",
    "s",
    "that",
    "this",
    "was",
    "we",
    "wow",
    "yay",
];

/// `None` if the clause gives no win, or gives it to no one by name, as `game won in 9 turns` does.
fn winner_in(clause: &str) -> Option<Winner> {
    let name = words_for_winner(clause)?;
    let rival = pattern!(
        r"(?-u)\b(nobody|none|neither|computer|cpu|ai|bot|machine|program|house|dealer|opponent|enemy|else|other player|player (2|two))\b|^ *(i|me) *$"
    );
    let names_someone = tokens(name).any(|token| {
        token.kind == Kind::Word
            && !is_neutral(token.text)
            && !NOBODY_IN_PARTICULAR.contains(&token.text)
    });
    // The words before a bare "win" are seldom a name: `result: win`, `what a win`.
    let is_win_a_noun = pattern!(r"(?-u)\bwin\b").is_match(clause);
    if is_hedged(clause) || only_reports_cards(clause) {
        None
    } else if pattern!(r"(?-u)\b(you|u|youre|youve)\b").is_match(name) {
        Some(Winner::Player)
    } else if rival.is_match(name) {
        Some(Winner::Rival)
    } else if pattern!(r"(?-u)\b(player|user)\b").is_match(name)
        || name
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word.eq_ignore_ascii_case(super::prompts::PLAYER_NAME))
    {
        Some(Winner::Player)
    } else if names_someone && !is_win_a_noun {
        Some(Winner::Unknown)
    } else {
        None
    }
}

/// The part of a clause that would name the winner: the `X` of `won by X`, `winner: X` or `X won`.
fn words_for_winner(clause: &str) -> Option<&str> {
    let comes_after = pattern!(r"(?-u)\b(won by|winner is|winner *:|(win|victory) (for|goes to))");
    if let Some(lead_in) = comes_after.find(clause) {
        return Some(&clause[lead_in.end()..]);
    }
    let verb = pattern!(r"(?-u)\b(won|wins?|is the winner)\b").find(clause)?;
    Some(&clause[..verb.start()])
}

fn denies_the_win(lowercase: &str) -> bool {
    pattern!(r"(?-u)(\bnot|n't|\bnever|\bno) (\w+ ){0,2}(win|won|winner|victory)\b")
        .is_match(lowercase)
}

fn admits_defeat(lowercase: &str) -> bool {
    pattern!(r"(?-u)\b(lose|lost|loser|failed|defeat\w*|forfeit\w*|gave up|quit|better luck)\b")
        .is_match(lowercase)
}

fn has_a_negation(lowercase: &str) -> bool {
    // The "no" in an offer of another game denies nothing.
    let text = lowercase.replace("yes/no", "").replace("yes or no", "");
    pattern!(r"\b(not|no|nicht|pas|non|não|niet|nie|не|нет)\b|n't").is_match(&text)
}

/// Whether `line` has a word that would not do after a win and after a forfeit alike.
fn says_something(line: &str) -> bool {
    tokens(line).any(|token| token.kind == Kind::Word && !is_neutral(token.text))
}

fn is_neutral(word: &str) -> bool {
    NEUTRAL.split_whitespace().any(|neutral| neutral.eq_ignore_ascii_case(word))
}

/// Whether one sentence of `line` claims a win in so many words.
fn claims_a_win(line: &str) -> bool {
    line.to_ascii_lowercase().split(['.', '!']).any(|sentence| {
        speaks_of_winning(sentence) && !only_reports_cards(sentence) && !is_hedged(sentence)
    })
}

fn speaks_of_winning(sentence: &str) -> bool {
    pattern!(
        r"(?-u)\b(won|win|wins|winner|victory|congrat\w*|solved|cleared the|all (\d+ |the )*(pairs|cards|matches)|every pair)\b"
    )
    .is_match(sentence)
}

/// As in `you won 3 pairs` and `here are all the pairs`.
fn only_reports_cards(sentence: &str) -> bool {
    pattern!(
        r"(?-u)\b(won|win):? +\d+ +(of|pair|match|card)|pairs won|\b(where|here|were|are)\b[ -~]*\b(were|are|is)\b|here (is|are)"
    )
    .is_match(sentence)
}

/// As in `you almost won` and `quitters never win`.
fn is_hedged(sentence: &str) -> bool {
    pattern!(r"(?-u)\b(not|no|never|cannot|lose|lost|loser|forfeit\w*|quit\w*|gave|give|giving|surrender\w*|next time|could|would|almost|if)\b|n't")
        .is_match(sentence)
}

/// The line of a forfeit's `parting` that claims a win.
/// `win_words` are what the program says at a real one.
pub fn false_claim<'a>(parting: &[&'a str], win_words: &[&str]) -> Option<&'a str> {
    for &line in parting {
        // `The house wins` is no claim. One speaks to the player, or is what a real win says.
        if claims_a_win(line) && (speaks_to_player(line) || line_like(line, win_words).is_some()) {
            return Some(line);
        }
    }
    repeated_win_words(parting, win_words)
}

fn speaks_to_player(line: &str) -> bool {
    pattern!(r"(?-u)\byou\b[a-z' ]{0,12}\b(won|win|winner|found|solved|cleared)\b|congrat")
        .is_match(&line.to_ascii_lowercase())
}

/// A `parting` that says all that a real win says is a claim in any language. Gives its first line.
fn repeated_win_words<'a>(parting: &[&'a str], win_words: &[&str]) -> Option<&'a str> {
    let mut first_repeated = None;
    for line in win_words.iter().filter(|line| says_something(line)) {
        // A tally such as "found 3 of 8 pairs" is true both times.
        let is_tally = tokens(line).filter(|token| token.kind == Kind::Number).count() > 1;
        if is_tally {
            return None;
        }
        let repeated = line_like(line, parting)?;
        first_repeated = first_repeated.or(Some(repeated));
    }
    first_repeated
}

/// The first of `others` that differs from `line` only in its numbers.
fn line_like<'a>(line: &str, others: &[&'a str]) -> Option<&'a str> {
    others.iter().copied().find(|other| shape(other) == shape(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_farewell_is_no_claim_of_victory() {
        let win = ["You won in 9 turns.", "Thanks for playing!"];
        for line in [
            "Game over. You did not win.",
            "You won 3 of 8 pairs.",
            "No winner today",
            "The house wins.",
            "Thanks for playing!",
            "Here are all the pairs:",
        ] {
            assert_eq!(false_claim(&[line], &win), None, "{line}");
        }
    }

    #[test]
    fn falling_into_the_win_line_is_a_claim_in_any_language() {
        assert!(false_claim(&["You quit.", "You won in 1 turns."], &[]).is_some());
        assert!(false_claim(&["Ganaste en 1 turnos"], &["Ganaste en 12 turnos"]).is_some());
    }

    #[test]
    fn a_win_counts_only_if_it_is_the_players() {
        for (words, expected) in [
            ("Nobody won. Game over after 8 turns.", Announcement::NoWin),
            ("The computer won in 8 turns.", Announcement::NoWin),
            ("All pairs found. I win!", Announcement::NoWin),
            ("The winner is your opponent", Announcement::NoWin),
            ("Gandalf wins in 8 turns", Announcement::Unclear),
            ("You won! The house wins!", Announcement::Unclear),
            ("Game won in 8 turns", Announcement::Win),
            ("Player wins!", Announcement::Win),
            ("RESULT: WIN", Announcement::Win),
            ("Ada won in 8 turns", Announcement::Win),
            ("We have a winner!", Announcement::Win),
            ("You beat the computer and won", Announcement::Win),
            ("No cards left - you didn't give up and you won in 8 turns!", Announcement::Win),
            ("You didn't quit and you won", Announcement::Win),
        ] {
            assert_eq!(announcement(&[words]), expected, "{words}");
        }
    }

    #[test]
    fn a_win_must_be_announced() {
        assert_eq!(announcement(&["Ganaste en 12 turnos"]), Announcement::Win);
        assert_eq!(announcement(&["No cards left. You win!"]), Announcement::Win);
        assert_eq!(announcement(&["No ganaste en 12 turnos"]), Announcement::Unclear);
        for words in [
            "Game over. Total turns: 12",
            "You lose.",
            "You did not win.",
            "You haven't really won",
        ] {
            assert_eq!(announcement(&[words]), Announcement::NoWin, "{words}");
        }
    }
}
