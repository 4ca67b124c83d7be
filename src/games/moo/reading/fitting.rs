//! Finding the slots that hold the bulls and the cows, first of all by those two words.

use super::samples::{SURE, Samples, ScoreFormat};
use super::unlabelled;
use crate::games::moo::scoring::{BullsAndCows, ScorePart};
use crate::read::numbers::Slot;

/// Words settle which number is which where there are any, so that swapped labels are a fault.
/// They give way only to other slots that are sure, where they themselves are not.
pub fn best_format(samples: &Samples) -> ScoreFormat {
    let Some(labelled) = best_labelled_format(samples) else {
        return unlabelled::best_format(samples);
    };
    if labelled.fit >= SURE {
        return labelled;
    }
    let unlabelled = unlabelled::best_format(samples);
    if unlabelled.fit >= SURE { unlabelled } else { labelled }
}

fn best_labelled_format(samples: &Samples) -> Option<ScoreFormat> {
    let mut best: Option<ScoreFormat> = None;
    for omits_zero in [false, true] {
        for beside in [Slot::After, Slot::Before, Slot::AfterFirst, Slot::BeforeFirst] {
            let slots = BullsAndCows::from_fn(|part| beside(part.noun().into()));
            if !are_plausible(samples, &slots, omits_zero) {
                continue;
            }
            let fit = fit(samples, &slots, omits_zero);
            if best.as_ref().is_none_or(|best| fit > best.fit) {
                let slots = BullsAndCows { bulls: Some(slots.bulls), cows: Some(slots.cows) };
                best = Some(ScoreFormat { slots, omits_zero, fit });
            }
            if fit == 1.0 {
                return best;
            }
        }
    }
    best
}

/// Whether the two slots find two different numbers often enough to be the score.
fn are_plausible(samples: &Samples, slots: &BullsAndCows<Slot>, omits_zero: bool) -> bool {
    let (mut found_apart, mut found_together) = (0, 0);
    for sample in samples.plain() {
        match (slots.bulls.read(&sample.reply), slots.cows.read(&sample.reply)) {
            (Some(bulls), Some(cows)) if bulls.span == cows.span => found_together += 1,
            (Some(_), Some(_)) => found_apart += 1,
            _ => {}
        }
    }
    if found_apart <= found_together {
        false
    } else if omits_zero {
        !spells_out_two_zeros(samples, slots)
    } else {
        2 * found_apart >= samples.plain().count()
    }
}

/// Whether some reply gives 0 bulls and 0 cows in full. Then a reply with no numbers is no score.
fn spells_out_two_zeros(samples: &Samples, slots: &BullsAndCows<Slot>) -> bool {
    samples.rows.iter().any(|sample| {
        match (slots.bulls.read(&sample.reply), slots.cows.read(&sample.reply)) {
            (Some(bulls), Some(cows)) => {
                bulls.value == 0 && cows.value == 0 && bulls.span != cows.span
            }
            _ => false,
        }
    })
}

fn fit(samples: &Samples, slots: &BullsAndCows<Slot>, omits_zero: bool) -> f64 {
    let bulls = samples.column(slots.bulls.clone(), omits_zero);
    let cows = samples.column(slots.cows.clone(), omits_zero);
    let bulls_fit = samples.agreement(&bulls, ScorePart::Bulls).with_best_rule;
    let cows_fit = samples.agreement(&cows, ScorePart::Cows).with_best_rule;
    let fit = (bulls_fit + cows_fit) / 2.0;
    // The scores may be right, and the secret that the program claims wrong.
    if fit < SURE && samples.are_consistent(&bulls, &cows) { SURE } else { fit }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::games_scored_as;
    use crate::games::moo::reading::Dialect;

    /// What a program that words its scores in this way is taken to mean by 1 bull and 2 cows.
    fn one_and_two_as_read(words: fn(i64, i64) -> String) -> [Option<i64>; 2] {
        let format = Dialect::learn(&games_scored_as(words)).score_format;
        let score = format.read(&crate::read::numbers::Reply::split(&words(1, 2), &[]));
        ScorePart::BOTH.map(|part| score[part].as_ref().map(|reading| reading.value))
    }

    #[test]
    fn a_score_is_found_in_any_words() {
        let wordings: [fn(i64, i64) -> String; 4] = [
            |bulls, cows| format!("{cows} cows and {bulls} bulls!"),
            |bulls, cows| format!("{bulls}A{cows}B"),
            |bulls, cows| format!("{cows} {bulls}"),
            |bulls, cows| "+".repeat(bulls as usize) + &"-".repeat(cows as usize),
        ];
        for words in wordings {
            assert_eq!(one_and_two_as_read(words), [Some(1), Some(2)], "{}", words(1, 2));
        }
    }

    #[test]
    fn swapped_labels_are_read_as_they_stand() {
        let read = one_and_two_as_read(|bulls, cows| format!("bulls = {cows} cows = {bulls}"));
        assert_eq!(read, [Some(2), Some(1)]);
    }

    #[test]
    fn numbers_that_follow_no_rule_are_no_score() {
        assert_eq!(one_and_two_as_read(|_, _| "1 of 3".into()), [None, None]);
    }
}
