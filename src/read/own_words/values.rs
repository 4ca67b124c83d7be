//! The second test: each number that the solution computes is in the program's reply.

use std::collections::{BTreeSet, HashMap};

use super::closeness::{Closeness, closeness};
use super::content::{content, content_in_order};
use super::finding::TurnFindings;
use super::labels::{self, Match};
use super::pairing::Pair;
use super::reply::{ShownNumber, Slot, Slots};
use super::spelled_numbers::spelled_in;
use super::thesaurus::are_alike;
use crate::question::Topic;
use crate::text::pattern;
use crate::transcript::compare::Comparison;

/// Where one program puts each of the solution's values.
pub struct ValuePlaces<'a> {
    comparison: &'a Comparison,
    pub slots: Slots,
    /// How often each of the program's slots has held each of the solution's.
    hits: HashMap<(Slot, Slot), usize>,
    /// How often each of the program's slots has held none of the values of its turn.
    misses: HashMap<Slot, usize>,
}

impl<'a> ValuePlaces<'a> {
    pub fn learn(pairs: &[Pair], slots: Slots, comparison: &'a Comparison) -> Self {
        let mut places = Self { comparison, slots, hits: HashMap::new(), misses: HashMap::new() };
        for pair in pairs.iter().filter(|pair| !pair.expected.values.is_empty()) {
            for shown in &pair.reply.numbers {
                let held: Vec<&ShownNumber> =
                    values_of(*pair).filter(|value| places.is_close(value, shown)).collect();
                if held.is_empty() {
                    *places.misses.entry(shown.slot.clone()).or_default() += 1;
                }
                for value in held {
                    *places.hits.entry((value.slot.clone(), shown.slot.clone())).or_default() += 1;
                }
            }
        }
        places
    }

    /// Gives the indices of the program's numbers that stand for values.
    pub fn check(&self, pair: Pair, findings: &mut TurnFindings) -> BTreeSet<usize> {
        let mut matches: Vec<Match> = Vec::new();
        let mut used = BTreeSet::new();
        for &index in &pair.expected.values {
            let value = &pair.expected.reply.numbers[index];
            let Some((found, closeness)) = self.find(value, pair, &matches) else {
                self.report_missing(value, pair, findings);
                continue;
            };
            let (right, shown) = (&value.number.text, &pair.reply.numbers[found].number.text);
            match closeness {
                Closeness::Same => {}
                Closeness::MoreDecimals => findings.ask(Topic::MoreDecimals, right, shown),
                Closeness::FewerDecimals => findings.ask(Topic::FewerDecimals, right, shown),
            }
            if lacks_leading_zero(value, &pair.reply.numbers[found], pair) {
                findings
                    .ask_if_same(&line_of_value(value, pair), "(the same, without a leading zero)");
            }
            self.doubt_an_echo(value, found, pair, findings);
            matches.push(Match { value: index, shown: found });
            used.insert(found);
            // A program may show a value twice.
            let repeats = |other: &usize| {
                self.is_close(value, &pair.reply.numbers[*other])
                    && !self.has_missed(&pair.reply.numbers[*other])
            };
            used.extend((0..pair.reply.numbers.len()).filter(repeats));
        }
        if !pair.expected.is_greeting() {
            labels::check(pair, &matches, findings);
        }
        used
    }

    fn is_close(&self, value: &ShownNumber, shown: &ShownNumber) -> bool {
        closeness(&value.number, &shown.number, self.comparison).is_some()
    }

    fn hits(&self, value: &ShownNumber, shown: &ShownNumber) -> usize {
        self.hits.get(&(value.slot.clone(), shown.slot.clone())).copied().unwrap_or(0)
    }

    fn has_missed(&self, shown: &ShownNumber) -> bool {
        self.misses.contains_key(&shown.slot)
    }

    /// Whether a slot only repeats what was typed, or never changes.
    fn is_idle(&self, shown: &ShownNumber) -> bool {
        let history = self.slots.history(shown);
        history.is_echo() || history.numbers.len() == 1 && history.times > 1
    }

    /// The index of the program's number that is this value.
    ///
    /// It must be in the slot that holds the value most often, or in one that is never wrong. An
    /// idle slot that is ever wrong is right only by chance, and does not count.
    fn find(
        &self,
        value: &ShownNumber,
        pair: Pair,
        earlier: &[Match],
    ) -> Option<(usize, Closeness)> {
        let numbers = &pair.reply.numbers;
        let candidates: Vec<usize> = (0..numbers.len())
            .filter(|&at| !(self.is_idle(&numbers[at]) && self.has_missed(&numbers[at])))
            .collect();
        let most_hits = candidates.iter().map(|&at| self.hits(value, &numbers[at])).max()?;
        let mut found = Vec::new();
        for at in candidates {
            let is_usual_slot = self.hits(value, &numbers[at]) == most_hits;
            let is_reliable = !self.has_missed(&numbers[at]) && !self.is_idle(&numbers[at]);
            if let Some(closeness) = closeness(&value.number, &numbers[at].number, self.comparison)
                && (is_usual_slot || is_reliable)
            {
                let is_taken = earlier.iter().any(|other| other.shown == at);
                found.push((
                    (is_taken, !is_usual_slot, closeness, self.is_idle(&numbers[at])),
                    (at, closeness),
                ));
            }
        }
        found.into_iter().min().map(|(_, found)| found)
    }

    /// With few scripts, a value may equal the input in all of them. An echo then proves nothing if
    /// another number beside it could be the program's answer.
    fn doubt_an_echo(
        &self,
        value: &ShownNumber,
        found: usize,
        pair: Pair,
        findings: &mut TurnFindings,
    ) {
        if self.slots.history(&pair.reply.numbers[found]).is_echo()
            && let Some(other) = self.unexplained(pair).find(|other| !self.is_idle(other))
        {
            findings
                .ask_if_same(&line_of_value(value, pair), pair.reply.lines[other.line].text.trim());
        }
    }

    /// The program's numbers that are no value of this turn, no echo, and no fixed part of its text.
    fn unexplained<'p>(&self, pair: Pair<'p>) -> impl Iterator<Item = &'p ShownNumber> {
        pair.reply.numbers.iter().filter(move |shown| {
            let in_prompt = pair.reply.ends_in_prompt && shown.line + 1 == pair.reply.lines.len();
            let is_fixed_prompt = in_prompt && self.slots.history(shown).numbers.len() == 1;
            !values_of(pair).any(|value| self.is_close(value, shown))
                && !self.slots.history(shown).is_echo()
                && !is_fixed_prompt
        })
    }

    fn report_missing(&self, value: &ShownNumber, pair: Pair, findings: &mut TurnFindings) {
        let right = &value.number.text;
        let form = &pair.expected.reply.lines[value.line].form;
        let is_in_same_place = |shown: &&ShownNumber| {
            shown.slot == value.slot && (!content(form).is_empty() || !pair.expected.is_greeting())
        };
        let in_same_place = pair.reply.numbers.iter().find(is_in_same_place);
        if pair.expected.is_greeting() && in_same_place.is_none() {
            return;
        }
        let rival = self
            .unexplained(pair)
            .filter(|shown| self.is_meant_as(value, shown, pair))
            .max_by_key(|shown| (self.hits(value, shown), !self.is_idle(shown)));
        let mut numbers = pair.reply.numbers.iter();
        let labelled = numbers.find(|shown| self.is_under_its_label(value, shown, pair));
        match in_same_place.or(rival).or(labelled) {
            Some(wrong)
                if in_same_place.is_some() || !may_be_another_notation(value, wrong, pair) =>
            {
                findings.contradict(format!("expected `{right}`, got `{}`", wrong.number.text));
            }
            Some(other) => {
                let line = &pair.reply.lines[other.line];
                findings.ask_if_same(
                    &line_of_value(value, pair),
                    &format!("{} (written another way)", line.with_blanks(&line.form)),
                );
            }
            None if is_spelled_out(value, pair) => {}
            None => findings.ask_if_same(&line_of_value(value, pair), "(no such number)"),
        }
    }

    /// Whether a zero or an echo follows the value's own label, as in `The longest is 0`. Any other
    /// fixed number may be a rate, as in `Tax: 8%`, and a label that a prompt has may name an input.
    fn is_under_its_label(&self, value: &ShownNumber, shown: &ShownNumber, pair: Pair) -> bool {
        let heading = pair.expected.reply.lines[value.line].heading();
        let Some(label) = content_in_order(heading).next() else { return false };
        let before = &pair.reply.lines[shown.line].form[..shown.slot.word];
        let is_labelled = content_in_order(before)
            .last()
            .is_some_and(|own| own == label || are_alike(&own, &label));
        let is_an_attempt = shown.number.value == 0.0
            || self.slots.history(shown).is_echo() && self.hits(value, shown) > 0;
        is_labelled
            && is_an_attempt
            && !pair.expected.subject.contains(&label)
            && !values_of(pair).any(|value| self.is_close(value, shown))
    }

    /// Whether a wrong number is the program's attempt at this value, and not some number of its own.
    fn is_meant_as(&self, value: &ShownNumber, shown: &ShownNumber, pair: Pair) -> bool {
        let right_words = content(&pair.expected.reply.lines[value.line].form);
        let own_words = content(&pair.reply.lines[shown.line].form);
        let is_usually_right = 2 * self.hits(value, shown) >= self.slots.history(shown).times;
        let is_final_answer = pair.expected.asks.is_none() && !self.is_idle(shown);
        is_usually_right
            || is_final_answer
            || right_words == own_words
            || !right_words.is_disjoint(&own_words) && !self.is_idle(shown)
    }
}

fn values_of<'a>(pair: Pair<'a>) -> impl Iterator<Item = &'a ShownNumber> {
    pair.expected.values.iter().map(move |&index| &pair.expected.reply.numbers[index])
}

/// Whether the reply's only value is the only number that the program spells out, in a line that
/// shares a word with the solution's.
fn is_spelled_out(value: &ShownNumber, pair: Pair) -> bool {
    let right_words = content(&pair.expected.reply.lines[value.line].form);
    let lines = pair.reply.lines.iter().filter(|own| !content(&own.form).is_disjoint(&right_words));
    let spelled: Vec<usize> = lines.flat_map(|line| spelled_in(&line.text)).collect();
    pair.expected.values.len() == 1
        && matches!(spelled[..], [only] if only as f64 == value.number.value)
}

/// `6:5` is not the time `6:05`.
fn lacks_leading_zero(value: &ShownNumber, shown: &ShownNumber, pair: Pair) -> bool {
    let (right, own) = (&value.number, &shown.number.text);
    let is_padded =
        right.decimals == 0 && right.text.starts_with('0') && right.text.len() > own.len();
    let line = &pair.reply.lines[shown.line].text;
    let after_colon =
        pattern!(r"[0-9]:([0-9]+)").captures_iter(line).any(|found| found[1] == **own);
    is_padded && after_colon
}

fn line_of_value(value: &ShownNumber, pair: Pair) -> String {
    pair.expected.reply.lines[value.line].with_blanks(&pair.expected.phrases[value.line])
}

/// Whether the value may be there after all: with a decimal comma, in a list such as `100,200`, or
/// in other units, as 75% is 0.75 and 50 cents are $0.50.
fn may_be_another_notation(value: &ShownNumber, shown: &ShownNumber, pair: Pair) -> bool {
    let (right, own) = (value.number.value, shown.number.value);
    let is_in_hundredths = right != 0.0
        && [own * 100.0, own / 100.0].iter().any(|scaled| (scaled - right).abs() < 1e-6);
    let has_decimal_comma =
        value.number.decimals > 0 && pair.reply.text.contains(&value.number.text.replace('.', ","));
    let is_in_list = shown.number.text.contains(',')
        && shown.number.text.split(',').any(|part| part == value.number.text);
    is_in_hundredths || has_decimal_comma || is_in_list
}
