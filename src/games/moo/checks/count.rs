//! `count`: a win reports the right number of guesses.

use std::ops::Range;

use playgrade::moo::CHEAT;

use super::moment::Moment;
use super::observations::Observations;
use crate::games::hints::causes_that_fit;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::mistakes::{GuessesMade, MISCOUNTS};
use crate::games::moo::scoring::ScorePart;
use crate::read::numbers::Reply;
use crate::read::prompts::without_key_prompt;
use crate::text::count;
use crate::transcript::clean::before_crash;
use crate::verdict::Verdict;

/// A larger number is cut down to this, which is far above any count and safe to do sums with.
const LARGEST_NUMBER: usize = 1 << 40;

/// A number in the reply to a win that may be the count of guesses.
struct ShownCount {
    value: i64,
    span: Range<usize>,
    /// It is in the closing words, and not in a line that every turn has, such as `Guess 5:`.
    is_closing: bool,
}

pub fn judge(seen: &Observations, findings: &mut MooFindings) {
    let mut wins = Vec::new();
    for moment in seen.moments_where(|moment| moment.is_win() && !moment.said.is_refused) {
        let shown = shown_count(seen, &moment);
        if !moment.game.ended && !shown.as_ref().is_some_and(|shown| shown.is_closing) {
            continue;
        }
        let value = shown.as_ref().map(|shown| shown.value);
        if is_right(seen, &moment, value) {
            findings.saw_right(MooCheck::Count);
        } else if moment.broke() {
            // The crash may have come before the count.
            continue;
        } else {
            if shown.is_none() {
                moment.spoil(findings);
            }
            findings.saw_wrong(MooCheck::Count, moment.turn, || wrong_count(&moment, shown));
        }
        let cheat_codes = moment.game.turns.iter().filter(|said| said.guess == CHEAT).count();
        wins.push((
            GuessesMade { all: moment.turn as i64, cheat_codes: cheat_codes as i64 },
            value,
        ));
    }
    findings.explain(MooCheck::Count, causes_that_fit(&MISCOUNTS, &wins));
}

fn last_words<'a>(win: &Moment<'a>) -> &'a str {
    without_key_prompt(before_crash(win.reply()))
}

/// Of the numbers that are not the score, the nearest to the right count. A count in the closing
/// words outranks a running one.
fn shown_count(seen: &Observations, win: &Moment) -> Option<ShownCount> {
    let reply = Reply::split(last_words(win), &[]);
    let score_spans: Vec<_> =
        ScorePart::BOTH.into_iter().filter_map(|part| win.said.span(part)).collect();
    let mut numbers = Vec::new();
    for token in &reply.tokens {
        let Some(value) = token.value() else { continue };
        if !score_spans.iter().any(|span| span.contains(&token.start)) {
            numbers.push(ShownCount {
                value: value.min(LARGEST_NUMBER) as i64,
                span: token.span(),
                is_closing: !seen.dialect.usual_lines.is_usual(reply.line(token.line)),
            });
        }
    }
    if numbers.iter().any(|number| number.is_closing) {
        numbers.retain(|number| number.is_closing);
    }
    numbers.into_iter().min_by_key(|number| number.value.abs_diff(win.turn as i64))
}

fn is_right(seen: &Observations, win: &Moment, shown: Option<i64>) -> bool {
    let words = last_words(win).to_lowercase();
    if win.turn == 1 && ["first", "single", "one"].iter().any(|word| words.contains(word)) {
        return true;
    }
    // A guess that another fault left unscored may have gone uncounted with it.
    let mut fewest = win.turn;
    if seen.dialect.score_format.fit > 0.0 {
        let earlier = &win.game.turns[..win.turn - 1];
        fewest -= earlier.iter().filter(|said| !said.score.has_either()).count();
    }
    shown.is_some_and(|shown| (fewest as i64..=win.turn as i64).contains(&shown))
}

fn wrong_count(win: &Moment, shown: Option<ShownCount>) -> Verdict {
    let expected = count(win.turn, "guess");
    match shown {
        Some(ShownCount { value, span, .. }) => {
            win.failure_at(&format!("expected {expected}, got {value}"), span, win.turn.to_string())
        }
        None => {
            win.failure_beside_snapshot(&format!("expected {expected}, but no count was shown"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{games, only_loss, without_line};

    #[test]
    fn a_count_that_is_one_too_high_costs_only_count_and_is_named() {
        let games = games(|asked, reply| {
            reply.replace(&format!("in {}", asked.turn), &format!("in {}", asked.turn + 1))
        });
        assert!(only_loss(&games, MooCheck::Count).cause.unwrap().contains("starts too high"));
    }

    #[test]
    fn a_missing_count_costs_only_count() {
        let games = games(|_, reply| without_line(&reply, "You did it"));
        assert!(only_loss(&games, MooCheck::Count).message.ends_with("no count was shown"));
    }
}
