//! Finding a score that the words "bull" and "cow" do not label, such as `1A2B` or `++-`.
//!
//! Every slot that the replies suggest is tried, and those that follow the rules best are kept.

use std::collections::BTreeSet;

use super::samples::{Agreement, Column, SURE, Samples, ScoreFormat};
use crate::games::moo::scoring::{ALL_BULLS, BullsAndCows, ScorePart};
use crate::read::numbers::{Slot, stem};
use crate::transcript::tokens::Kind;

/// A slot that no word labels must follow the right rule, or one known wrong rule, this often.
const LOWEST_FIT: f64 = 0.8;

// These keep the search short for a program that prints a great deal.
const MOST_REPLIES: usize = 80;
const MOST_TOKENS_IN_A_REPLY: usize = 60;
const MOST_LABELS: usize = 100;
const MOST_POSITIONS: usize = 6;
const MOST_COLUMNS_TO_PAIR: usize = 6;

/// A column that is taken for one part of the score.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    column: &'a Column,
    fit: f64,
}

pub fn best_format(samples: &Samples) -> ScoreFormat {
    let zeros_written = best_format_given(samples, false);
    let zeros_omitted = best_format_given(samples, true);
    if zeros_omitted.fit > zeros_written.fit { zeros_omitted } else { zeros_written }
}

fn best_format_given(samples: &Samples, omits_zero: bool) -> ScoreFormat {
    let search = Search { samples, columns: varying_columns(samples, omits_zero) };
    // The right rule comes first: with no words, a slot that follows the cows is the cows.
    let mut found = BullsAndCows::from_fn(|part| {
        search.best_among(&search.columns, part, |agreement| agreement.with_right_rule)
    });
    for part in ScorePart::BOTH {
        if let (None, Some(other)) = (found[part], found[part.other()]) {
            found[part] = search.partner_of(other.column, part);
        }
    }
    let fits = BullsAndCows::from_fn(|part| found[part].map_or(0.0, |found| found.fit));
    // The cheat code may be what is broken. Then the scores must agree among themselves.
    if (fits.bulls < SURE || fits.cows < SURE)
        && let Some(pair) = search.consistent_pair()
    {
        let slots = BullsAndCows::from_fn(|part| Some(pair[part].slot.clone()));
        return ScoreFormat { slots, omits_zero, fit: SURE };
    }
    let slots = BullsAndCows::from_fn(|part| Some(found[part]?.column.slot.clone()));
    ScoreFormat { slots, omits_zero, fit: (fits.bulls + fits.cows) / 2.0 }
}

struct Search<'a> {
    samples: &'a Samples<'a>,
    columns: Vec<Column>,
}

impl Search<'_> {
    /// The first of the columns that fit best, if they fit well enough.
    fn best_among<'c>(
        &self,
        columns: impl IntoIterator<Item = &'c Column>,
        part: ScorePart,
        fit_of: fn(Agreement) -> f64,
    ) -> Option<Candidate<'c>> {
        let mut best: Option<Candidate> = None;
        for column in columns {
            let fit = fit_of(self.samples.agreement(column, part));
            if fit >= LOWEST_FIT && best.is_none_or(|best| fit > best.fit) {
                best = Some(Candidate { column, fit });
            }
        }
        best
    }

    /// The column of a part that is scored wrongly, given the column of the other part.
    fn partner_of(&self, taken: &Column, part: ScorePart) -> Option<Candidate<'_>> {
        let others = self.columns.iter().filter(|column| column.plain_values != taken.plain_values);
        let by_known_mistake = self.best_among(others, part, |agreement| agreement.with_best_rule);
        if by_known_mistake.is_some() {
            return by_known_mistake;
        }
        // Beside one sure count, the only other small number must be the other count.
        let mut small = self.small_columns().filter(|column| column.slot != taken.slot);
        let column = small.next()?;
        let is_the_only_one = small.all(|other| other.plain_values == column.plain_values);
        if !is_the_only_one || column.plain_values == taken.plain_values {
            return None;
        }
        Some(Candidate { column, fit: self.samples.agreement(column, part).with_best_rule })
    }

    fn consistent_pair(&self) -> Option<BullsAndCows<&Column>> {
        let small: Vec<&Column> = self.small_columns().take(MOST_COLUMNS_TO_PAIR).collect();
        for &bulls in &small {
            for &cows in &small {
                if bulls.slot != cows.slot && self.samples.are_consistent(bulls, cows) {
                    return Some(BullsAndCows { bulls, cows });
                }
            }
        }
        None
    }

    /// The columns that always hold a number from 0 to 4.
    fn small_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| {
            column.plain_values.iter().all(|value| matches!(value, Some(0..=ALL_BULLS)))
        })
    }
}

/// The columns whose values vary, as a score's must. Of those that are alike, only the first.
fn varying_columns(samples: &Samples, omits_zero: bool) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for slot in suggested_slots(samples) {
        let column = samples.column(slot, omits_zero);
        let varies = column.plain_values.iter().flatten().collect::<BTreeSet<_>>().len() > 1;
        if varies && columns.iter().all(|earlier| earlier.values != column.values) {
            columns.push(column);
        }
    }
    columns
}

/// Every slot that the samples suggest, those that survive a change of wording first.
fn suggested_slots(samples: &Samples) -> Vec<Slot> {
    let (words, marks) = words_and_marks(samples);
    let mut slots = Vec::new();
    for beside in [Slot::Before, Slot::After, Slot::BeforeFirst, Slot::AfterFirst] {
        slots.extend(words.iter().cloned().map(beside));
    }
    slots.extend((0..MOST_POSITIONS).map(Slot::Nth));
    slots.extend((0..MOST_POSITIONS).map(Slot::NthFromEnd));
    for word in words {
        let always = lowest_tally(samples, Slot::WordTally { word: word.clone(), always: 0 });
        slots.push(Slot::WordTally { word, always });
    }
    for mark in marks {
        let always = lowest_tally(samples, Slot::MarkTally { mark, always: 0 });
        slots.push(Slot::MarkTally { mark, always });
    }
    slots
}

/// The words and the characters that may label a number or be tallied, in order.
fn words_and_marks(samples: &Samples) -> (Vec<String>, Vec<char>) {
    let (mut words, mut marks) = (BTreeSet::new(), BTreeSet::new());
    for sample in samples.plain().take(MOST_REPLIES) {
        for token in sample.reply.tokens.iter().take(MOST_TOKENS_IN_A_REPLY) {
            if token.kind != Kind::Number {
                words.insert(stem(token.text));
                marks.extend(token.text.chars());
            }
        }
    }
    (words.into_iter().take(MOST_LABELS).collect(), marks.into_iter().take(MOST_LABELS).collect())
}

fn lowest_tally(samples: &Samples, tally: Slot) -> usize {
    samples.column(tally, false).plain_values.into_iter().flatten().min().unwrap_or(0) as usize
}
