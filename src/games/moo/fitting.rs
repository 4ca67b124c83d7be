//! Finding the slots that hold the bulls and the cows, by how well they follow the rules.

use std::collections::BTreeSet;

use playgrade::moo::Digits;

use super::scoring::{BULLS, COWS, Case, MISTAKES, explained, repeating_secrets, secrets};
use crate::read::numbers::{Reply, Slot, stem};
use crate::transcript::tokens::Kind;

/// A slot that no word labels must follow the right rule, or one known wrong rule, this often.
const THRESHOLD: f64 = 0.8;
/// As good as always.
const SURE: f64 = 0.97;

/// A reply from the middle of a game.
pub struct Sample<'a> {
    pub game: usize,
    pub guess: Digits,
    pub reply: Reply<'a>,
    /// The guess has distinct digits, so only one score is right.
    pub is_plain: bool,
}

pub struct Fitting<'a> {
    pub samples: Vec<Sample<'a>>,
    /// Each game's secret, by the program's own word.
    pub claims: Vec<Option<Digits>>,
}

/// A slot, and its value in each sample.
struct Column {
    slot: Slot,
    values: Vec<Option<i64>>,
}

/// The slots, whether zeros are left out, and the fit.
type Choice = ([Option<Slot>; 2], bool, f64);

impl Fitting<'_> {
    /// Words settle which number is which where there are any, so that swapped labels are a fault.
    pub fn best(&self) -> Choice {
        let labelled = self.labelled();
        if let Some(choice) = labelled.clone().filter(|choice| choice.2 >= SURE) {
            return choice;
        }
        let unlabelled = [false, true].map(|omits_zero| self.unlabelled(omits_zero));
        let unlabelled =
            unlabelled.into_iter().reduce(|a, b| if b.2 > a.2 { b } else { a }).unwrap_or_default();
        labelled.filter(|_| unlabelled.2 < SURE).unwrap_or(unlabelled)
    }

    fn column(&self, slot: Slot, omits_zero: bool) -> Column {
        let value = |sample: &Sample| {
            slot.read(&sample.reply).map(|reading| reading.0).or(omits_zero.then_some(0))
        };
        Column { values: self.samples.iter().map(value).collect(), slot }
    }

    fn labelled(&self) -> Option<Choice> {
        let sides = [Slot::After, Slot::Before, Slot::AfterFirst, Slot::BeforeFirst];
        let mut best: Option<Choice> = None;
        for (omits_zero, side) in
            [false, true].into_iter().flat_map(|omits| sides.map(|side| (omits, side)))
        {
            let slots = [side("bull".into()), side("cow".into())];
            let spans = |sample: &Sample| {
                slots.each_ref().map(|slot| slot.read(&sample.reply).map(|reading| reading.1))
            };
            let plain: Vec<_> =
                self.samples.iter().filter(|sample| sample.is_plain).map(spans).collect();
            let both = plain
                .iter()
                .filter(|[bulls, cows]| bulls.is_some() && cows.is_some() && bulls != cows)
                .count();
            let shared =
                plain.iter().filter(|[bulls, cows]| bulls.is_some() && bulls == cows).count();
            if both <= shared || !omits_zero && 2 * both < plain.len() {
                continue;
            }
            if omits_zero && self.spells_out_a_blank(&slots) {
                continue;
            }
            let columns = slots.clone().map(|slot| self.column(slot, omits_zero));
            let mut fit =
                (self.fit(&columns[BULLS], BULLS).0 + self.fit(&columns[COWS], COWS).0) / 2.0;
            if fit < SURE && self.is_consistent(&columns[BULLS], &columns[COWS]) {
                fit = SURE;
            }
            if best.as_ref().is_none_or(|best| fit > best.2) {
                best = Some((slots.map(Some), omits_zero, fit));
            }
            if fit == 1.0 {
                break;
            }
        }
        best
    }

    /// Whether some reply gives 0 bulls and 0 cows in full. Then a reply with no numbers is no score.
    fn spells_out_a_blank(&self, slots: &[Slot; 2]) -> bool {
        self.samples.iter().any(|sample| {
            match slots.each_ref().map(|slot| slot.read(&sample.reply)) {
                [Some((0, bulls_at)), Some((0, cows_at))] => bulls_at != cows_at,
                _ => false,
            }
        })
    }

    fn unlabelled(&self, omits_zero: bool) -> Choice {
        let mut columns: Vec<Column> = Vec::new();
        for column in self.slots().into_iter().map(|slot| self.column(slot, omits_zero)) {
            let varies = self.plain(&column).flatten().collect::<BTreeSet<_>>().len() > 1;
            if varies && columns.iter().all(|earlier| earlier.values != column.values) {
                columns.push(column);
            }
        }
        // The right rule first: with no words, a slot that follows the cows is the cows.
        let best = |of: usize, wrong_rules: bool, taken: Option<usize>| {
            let differs = |at: &usize| {
                taken.is_none_or(|taken| !self.plain(&columns[taken]).eq(self.plain(&columns[*at])))
            };
            let fits =
                (0..columns.len()).filter(differs).map(|at| (at, self.fit(&columns[at], of)));
            let fits = fits.map(|(at, (any, right))| (at, if wrong_rules { any } else { right }));
            fits.filter(|&(_, fit)| fit >= THRESHOLD).reduce(|a, b| if b.1 > a.1 { b } else { a })
        };
        let mut found = [best(BULLS, false, None), best(COWS, false, None)];
        for of in [BULLS, COWS] {
            if let (None, Some((taken, _))) = (found[of], found[1 - of]) {
                // Beside one sure count, the only other small number must be the other count.
                let others =
                    || (0..columns.len()).filter(|&at| at != taken && self.is_count(&columns[at]));
                let only_other = others().next().filter(|&first| {
                    others().all(|at| self.plain(&columns[at]).eq(self.plain(&columns[first])))
                });
                let only_other = only_other
                    .filter(|&at| !self.plain(&columns[at]).eq(self.plain(&columns[taken])));
                found[of] = best(of, true, Some(taken))
                    .or(only_other.map(|at| (at, self.fit(&columns[at], of).0)));
            }
        }
        if found.iter().any(|found| found.is_none_or(|(_, fit)| fit < SURE)) {
            // The cheat code may be what is broken. Then the scores must agree among themselves.
            let counts: Vec<usize> =
                (0..columns.len()).filter(|&at| self.is_count(&columns[at])).take(6).collect();
            let mut pairs = counts
                .iter()
                .flat_map(|&a| counts.iter().map(move |&b| (a, b)))
                .filter(|(a, b)| a != b);
            if let Some((bulls, cows)) =
                pairs.find(|&(a, b)| self.is_consistent(&columns[a], &columns[b]))
            {
                found = [Some((bulls, SURE)), Some((cows, SURE))];
            }
        }
        let fit = found.iter().flatten().map(|(_, fit)| fit / 2.0).sum();
        (found.map(|found| found.map(|(at, _)| columns[at].slot.clone())), omits_zero, fit)
    }

    /// Every slot that the samples suggest, those that survive a change of wording first.
    fn slots(&self) -> Vec<Slot> {
        let tokens = || {
            self.samples
                .iter()
                .filter(|sample| sample.is_plain)
                .take(80)
                .flat_map(|sample| sample.reply.tokens.iter().take(60))
        };
        let words: BTreeSet<String> = tokens()
            .filter(|token| token.kind != Kind::Number)
            .map(|token| stem(token.text))
            .collect();
        let marks: BTreeSet<char> = tokens()
            .filter(|token| token.kind != Kind::Number)
            .flat_map(|token| token.text.chars())
            .collect();
        let always = |slot: Slot| {
            self.plain(&self.column(slot, false)).flatten().min().unwrap_or(0) as usize
        };
        let mut slots: Vec<Slot> = Vec::new();
        for side in [Slot::Before, Slot::After, Slot::BeforeFirst, Slot::AfterFirst] {
            slots.extend(words.iter().take(100).cloned().map(side));
        }
        slots.extend((0..6).map(Slot::Nth).chain((0..6).map(Slot::NthFromEnd)));
        slots.extend(
            words
                .iter()
                .take(100)
                .map(|word| Slot::Words(word.clone(), always(Slot::Words(word.clone(), 0)))),
        );
        slots.extend(
            marks.iter().take(100).map(|&mark| Slot::Marks(mark, always(Slot::Marks(mark, 0)))),
        );
        slots
    }

    fn plain<'a>(&'a self, column: &'a Column) -> impl Iterator<Item = Option<i64>> {
        self.samples
            .iter()
            .zip(&column.values)
            .filter(|(sample, _)| sample.is_plain)
            .map(|(_, value)| *value)
    }

    fn is_count(&self, column: &Column) -> bool {
        self.plain(column).all(|value| value.is_some_and(|value| (0..=4).contains(&value)))
    }

    /// How often a column follows the best of the rules, and how often the right one.
    fn fit(&self, column: &Column, of: usize) -> (f64, f64) {
        let case = |at: usize| {
            let Sample { game, guess, is_plain, .. } = self.samples[at];
            let before = at
                .checked_sub(1)
                .filter(|&last| self.samples[last].game == game)
                .and_then(|last| column.values[last]);
            Some((
                Case {
                    secret: self.claims[game].filter(|_| is_plain)?,
                    guess,
                    before: [before.unwrap_or(0); 2],
                },
                column.values[at],
            ))
        };
        let cases: Vec<_> = (0..self.samples.len()).filter_map(case).collect();
        let share = |rule: &dyn Fn(&Case) -> i64| {
            cases.iter().filter(|(case, value)| *value == Some(rule(case))).count() as f64
                / cases.len().max(1) as f64
        };
        let right = share(&|case| case.right()[of]);
        let wrong = MISTAKES
            .iter()
            .filter(|mistake| right < 1.0 && mistake.of == of)
            .map(|mistake| share(&mistake.rule));
        (wrong.fold(right, f64::max), right)
    }

    /// Whether, in the first long games, some secret gives exactly these bulls and cows.
    fn is_consistent(&self, bulls: &Column, cows: &Column) -> bool {
        let scores = |game: usize| -> Vec<_> {
            let plain = (0..self.samples.len())
                .filter(|&at| self.samples[at].game == game && self.samples[at].is_plain);
            plain.map(|at| (self.samples[at].guess, [bulls.values[at], cows.values[at]])).collect()
        };
        let long: Vec<_> =
            (0..self.claims.len()).map(scores).filter(|scores| scores.len() >= 9).take(4).collect();
        long.len() >= 2
            && long.iter().all(|scores| {
                secrets().any(|secret| scores.iter().all(|one| explained(secret, &[*one]) == 1.0))
                    || !repeating_secrets(scores).is_empty()
            })
    }
}
