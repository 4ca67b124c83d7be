//! `sizes`: whatever works at size 4 works at 6 and 8 too.

use super::facts::{QuizGame, shows_a_board};
use super::observations::Observations;
use super::quiz_check::QuizCheck;
use crate::games::findings::not_enough_was_read;
use crate::verdict::{Judgement, Status, Verdict};

const FIXED_SIZE: &str = "the size is fixed at 4, whatever the player asks for";
const PAIRS_AS_TWICE_SIZE: &str = "the pairs are counted as size*2, which is right only at size 4";

/// Sizes 6 and 8.
const LARGER_SIZES: usize = 2;

/// The games at size 6, or those at size 8, and what they showed.
pub struct LargerSize<'a> {
    pub size: usize,
    pub games: &'a [QuizGame<'a>],
    pub seen: Observations<'a>,
}

impl LargerSize<'_> {
    fn is(&self, check: QuizCheck, status: Status) -> bool {
        self.seen.findings.verdict(check).is_some_and(|verdict| verdict.status == status)
    }

    /// `turns` is judged in every game that gets as far as a prompt.
    fn was_followed(&self) -> bool {
        let findings = &self.seen.findings;
        findings.has_passed(QuizCheck::Turns) || findings.verdict(QuizCheck::Turns).is_some()
    }

    fn ends_at_last_pair(&self) -> bool {
        !self.seen.final_counts.is_empty() && !self.is(QuizCheck::Win, Status::Failed)
    }

    fn always_ends_at_twice_the_size(&self) -> bool {
        let endings = &self.seen.pairs_at_early_endings;
        self.seen.final_counts.is_empty()
            && !endings.is_empty()
            && endings.iter().all(|&pairs| pairs == 2 * self.size)
    }
}

pub fn judge(at_four: &Judgement, larger: &[LargerSize]) -> Verdict {
    if let Some(fault) = first_new_fault(at_four, larger) {
        let cause = cause_of_fault(larger).map(String::from);
        return Verdict { message: message_with_size(fault), cause, ..fault.clone() };
    }
    if QuizCheck::AT_EACH_SIZE.iter().any(|&check| is_unread(check, at_four, larger)) {
        return not_enough_was_read();
    }
    let were_both_followed =
        larger.len() >= LARGER_SIZES && larger.iter().all(LargerSize::was_followed);
    match QuizCheck::BLOCKERS.into_iter().find(|&check| at_four.is(check, Status::Failed)) {
        Some(blocker) if !were_both_followed => Verdict::blocked_by(blocker),
        _ => Verdict::passed(),
    }
}

fn is_unread(check: QuizCheck, at_four: &Judgement, larger: &[LargerSize]) -> bool {
    if check == QuizCheck::Win && are_only_last_words_in_doubt(at_four, larger) {
        return false;
    }
    at_four.is(check, Status::Undecided)
        || larger.iter().any(|size| size.is(check, Status::Undecided))
}

/// Whether `win` is undecided at size 4, while the larger games end when they should.
/// Whatever a person then makes of the last words is a matter for `win` alone.
fn are_only_last_words_in_doubt(at_four: &Judgement, larger: &[LargerSize]) -> bool {
    at_four.is(QuizCheck::Win, Status::Undecided)
        && larger.len() >= LARGER_SIZES
        && larger.iter().all(LargerSize::ends_at_last_pair)
}

/// The first failure at a larger size of a check that passes at size 4.
fn first_new_fault<'a>(at_four: &Judgement, larger: &'a [LargerSize]) -> Option<&'a Verdict> {
    for size in larger {
        for check in QuizCheck::AT_EACH_SIZE {
            if at_four.is(check, Status::Passed) && size.is(check, Status::Failed) {
                return size.seen.findings.verdict(check);
            }
        }
    }
    None
}

fn cause_of_fault(larger: &[LargerSize]) -> Option<&'static str> {
    if larger.iter().flat_map(|size| size.games).all(draws_size_four_instead) {
        Some(FIXED_SIZE)
    } else if larger.iter().all(LargerSize::always_ends_at_twice_the_size) {
        Some(PAIRS_AS_TWICE_SIZE)
    } else {
        None
    }
}

fn draws_size_four_instead(game: &QuizGame) -> bool {
    let Some(size_exchange) = game.transcript.exchanges.first() else { return false };
    shows_a_board(&size_exchange.reply) && game.first_screen.views.is_empty()
}

/// The messages of `runs` and `wording` do not name the size themselves.
fn message_with_size(fault: &Verdict) -> String {
    let size_exchange =
        fault.evidence.as_ref().and_then(|evidence| evidence.game.exchanges.first());
    match size_exchange {
        Some(size) if !fault.message.starts_with("size") => {
            format!("size {}: {}", size.typed, fault.message)
        }
        _ => fault.message.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::memoryquiz::observations::WonGame;

    /// The status of `sizes`, when all goes well but for one check.
    fn status(check: QuizCheck, at_four: Status, at_larger: Status) -> Status {
        let mut judgement = Judgement::default();
        judgement.set(check, Verdict::new(at_four, ""));
        let larger = [6, 8].map(|size| {
            let mut seen = Observations::default();
            seen.findings.saw_right(QuizCheck::Turns);
            seen.final_counts.push((WonGame { moves: 40, misses: 8 }, Some(40)));
            if at_larger != Status::Passed {
                seen.findings.decide(check, 2, Verdict::new(at_larger, ""));
            }
            LargerSize { size, games: &[], seen }
        });
        judge(&judgement, &larger).status
    }

    #[test]
    fn unclear_last_words_at_every_size_leave_only_win_undecided() {
        assert_eq!(status(QuizCheck::Win, Status::Undecided, Status::Undecided), Status::Passed);
        assert_eq!(status(QuizCheck::Win, Status::Undecided, Status::Failed), Status::Undecided);
        assert_eq!(status(QuizCheck::Win, Status::Passed, Status::Undecided), Status::Undecided);
    }

    #[test]
    fn only_a_fault_that_size_four_does_not_have_costs_sizes() {
        assert_eq!(status(QuizCheck::Flip, Status::Passed, Status::Failed), Status::Failed);
        assert_eq!(status(QuizCheck::Flip, Status::Failed, Status::Failed), Status::Passed);
        assert_eq!(
            status(QuizCheck::Flip, Status::Undecided, Status::Undecided),
            Status::Undecided
        );
    }
}
