//! Whether a program's last words say that the player won.

use crate::text::pattern;
use crate::transcript::tokens::{Kind, shape, tokens};

/// Words that would do after a win and after a forfeit alike.
const NEUTRAL: &str = "a after again and any bye close continue count day did done end ended enter exit exiting final for \
    game good goodbye have in is it key memory move moves n nice now number of over play played playing press quiz score see \
    soon taken thank thanks the to took total tries turn turns used you your y";

fn is_denial(line: &str) -> bool {
    pattern!(r"(?-u)\b(not|no|never|cannot|lose|lost|loser|forfeit\w*|quit\w*|gave|give|giving|surrender\w*|next time|could|would|almost|if)\b|n't")
        .is_match(&line.to_ascii_lowercase())
}

/// Whether one sentence of `line` claims a win in so many words. `You won 3 pairs` does not.
fn is_claim(line: &str) -> bool {
    let claim = pattern!(
        r"(?-u)\b(won|win|wins|winner|victory|congrat\w*|solved|cleared the|all (\d+ |the )*(pairs|cards|matches)|every pair)\b"
    );
    let partial = pattern!(
        r"(?-u)\b(won|win):? +\d+ +(of|pair|match|card)|pairs won|\b(where|here|were|are)\b[ -~]*\b(were|are|is)\b|here (is|are)"
    );
    let line = line.to_ascii_lowercase();
    line.split(['.', '!']).any(|sentence| {
        claim.is_match(sentence) && !partial.is_match(sentence) && !is_denial(sentence)
    })
}

fn says_something(line: &str) -> bool {
    let is_neutral =
        |word: &str| NEUTRAL.split_whitespace().any(|neutral| neutral.eq_ignore_ascii_case(word));
    tokens(line).any(|token| token.kind == Kind::Word && !is_neutral(token.text))
}

/// What a program's words after the last pair come to.
#[derive(Debug, PartialEq)]
pub enum Announcement {
    Win,
    /// It says nothing, or says that the player did not win.
    NoWin,
    /// It denies something, which may or may not be the win.
    Unclear,
}

/// After the last pair, any words of its own will do, in any language, unless they say otherwise.
pub fn announcement(news: &[&str]) -> Announcement {
    let text = news.join("\n").to_lowercase();
    let denies_the_win =
        pattern!(r"(?-u)(\bnot|n't|\bnever|\bno) (\w+ ){0,2}(win|won|winner|victory)\b");
    let admits_defeat = pattern!(
        r"(?-u)\b(lose|lost|loser|failed|defeat\w*|forfeit\w*|gave up|quit|better luck)\b"
    );
    let has_a_negation = pattern!(r"\b(not|no|nicht|pas|non|não|niet|nie|не|нет)\b|n't");
    if denies_the_win.is_match(&text) {
        Announcement::NoWin
    } else if news.iter().any(|line| is_claim(line)) {
        Announcement::Win
    } else if admits_defeat.is_match(&text) {
        Announcement::NoWin
    } else if text.contains("did it") || text.contains("done") {
        Announcement::Win
    } else if !news.iter().any(|line| says_something(line)) {
        Announcement::NoWin
    } else if has_a_negation.is_match(&text.replace("yes/no", "").replace("yes or no", "")) {
        Announcement::Unclear
    } else {
        Announcement::Win
    }
}

/// The line of a forfeit's `parting` that claims a win. `win` is what the program says at a real one.
pub fn false_claim<'a>(parting: &[&'a str], win: &[&str]) -> Option<&'a str> {
    let repeated = |line: &str| parting.iter().copied().find(|other| shape(other) == shape(line));
    let telling: Vec<&str> = win.iter().copied().filter(|line| says_something(line)).collect();
    // A tally such as "found 3 of 8 pairs" is true both times.
    let is_tally = |line: &str| tokens(line).filter(|token| token.kind == Kind::Number).count() > 1;
    let same_as_win = telling.iter().all(|line| repeated(line).is_some() && !is_tally(line));
    // `The house wins` is no claim. One speaks to the player, or is what a real win says.
    let is_to_player = |line: &str| {
        pattern!(r"(?-u)\byou\b[a-z' ]{0,12}\b(won|win|winner|found|solved|cleared)\b|congrat")
            .is_match(&line.to_ascii_lowercase())
    };
    let claims = |line: &&str| {
        is_claim(line)
            && (is_to_player(line) || win.iter().any(|other| shape(other) == shape(line)))
    };
    parting
        .iter()
        .copied()
        .find(claims)
        .or(telling.first().filter(|_| same_as_win).and_then(|line| repeated(line)))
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
