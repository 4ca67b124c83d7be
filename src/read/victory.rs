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
    /// It denies something, which may or may not be the win.
    Unclear,
}

/// Reads the lines that a program prints only at the end of a game that the player has won.
/// Any words of its own will do, in any language, unless they say otherwise.
pub fn announcement(last_words: &[&str]) -> Announcement {
    let text = last_words.join("\n").to_lowercase();
    if denies_the_win(&text) {
        Announcement::NoWin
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
