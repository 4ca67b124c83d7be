//! Whether several right numbers in one reply are each called by the right name.
//!
//! `Celsius: 310.15, Kelvin: 37.00` has both of the right numbers, and is still wrong.

use super::content::{Content, content};
use super::finding::TurnFindings;
use super::pairing::Pair;
use super::reply::Reply;
use super::thesaurus::are_alike;
use super::words::Word;
use crate::read::difference::quoted;

/// A value in the solution's reply, and the number that stands for it in the program's. Both are
/// indices into their reply's numbers.
#[derive(Clone, Copy)]
pub struct Match {
    pub value: usize,
    pub shown: usize,
}

/// On which side of its number a label stands, when a line has several numbers.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Before,
    After,
}

pub fn check(pair: Pair, matches: &[Match], findings: &mut TurnFindings) {
    let Pair { expected, reply } = pair;
    let right_numbers = &expected.reply.numbers;
    let first_value = matches.first().map(|first| right_numbers[first.value].number.value);
    if matches.iter().all(|one| Some(right_numbers[one.value].number.value) == first_value) {
        return;
    }
    if let Some(swapped) = matches.iter().find(|one| is_in_anothers_place(pair, one, matches)) {
        return findings.contradict(wrong_line(pair, swapped));
    }
    let is_in_same_place =
        |one: &Match| reply.numbers[one.shown].slot == right_numbers[one.value].slot;
    if matches.iter().all(is_in_same_place) || has_right_labels(pair, matches) {
        return;
    }
    if let Some(swapped) =
        under_each_others_labels(pair, matches).or(beside_each_others_words(pair, matches))
    {
        return findings.contradict(wrong_line(pair, swapped));
    }
    if taken_in_order(reply, matches).is_some_and(|matches| has_right_labels(pair, &matches)) {
        return;
    }
    let right_lines = lines_with(&expected.reply, matches.iter().map(|one| one.value));
    let mut own_lines = lines_with(reply, matches.iter().map(|one| one.shown));
    // The order is part of the question, or a yes would also cover the same words with the numbers swapped.
    if !is_in_order(matches) {
        let mut order: Vec<usize> = (0..matches.len()).collect();
        order.sort_by_key(|&at| matches[at].shown);
        let order: Vec<String> = order.iter().map(|at| (at + 1).to_string()).collect();
        own_lines += &format!(" (the solution's numbers in the order {})", order.join(" "));
    }
    findings.ask_if_same(&right_lines, &own_lines);
}

/// The same numbers, each at its first place after the one before. A table's last row may hold the
/// number that its summary does, and either may have been taken for the other.
fn taken_in_order(reply: &Reply, matches: &[Match]) -> Option<Vec<Match>> {
    let mut numbers = reply.numbers.iter().enumerate();
    let mut in_order = Vec::new();
    for one in matches {
        let wanted = &reply.numbers[one.shown].number;
        let (shown, _) = numbers.find(|(_, shown)| shown.number == *wanted)?;
        in_order.push(Match { shown, ..*one });
    }
    Some(in_order)
}

fn wrong_line(Pair { expected, reply }: Pair, one: &Match) -> String {
    let right = &expected.reply.lines[expected.reply.numbers[one.value].line];
    let own = &reply.lines[reply.numbers[one.shown].line];
    format!("expected {}, got {}", quoted(&right.text), quoted(&own.text))
}

/// One of two numbers, each on a line of its own, that each have the other's label and no other.
fn under_each_others_labels<'a>(
    Pair { expected, reply }: Pair,
    matches: &'a [Match],
) -> Option<&'a Match> {
    let values: Vec<usize> = matches.iter().map(|one| one.value).collect();
    let right_labels =
        distinctive(labels(&expected.reply, &values, usual_side(&expected.reply, values[0])));
    let mut names = Vec::new();
    for one in matches {
        let line = reply.numbers[one.shown].line;
        let is_alone = reply.numbers.iter().filter(|other| other.line == line).count() == 1;
        let words = content(&reply.lines[line].form);
        let named =
            (0..values.len()).filter(|&value| is_alone && !right_labels[value].is_disjoint(&words));
        names.push(named.collect::<Vec<usize>>());
    }
    let is_swapped =
        |at: usize| matches!(names[at][..], [other] if other != at && names[other] == [at]);
    (0..matches.len()).find(|&at| is_swapped(at)).map(|at| &matches[at])
}

/// One of two numbers in a line that each stand right beside the other's word, as in `5 minutes 4 seconds`.
fn beside_each_others_words<'a>(
    Pair { expected, reply }: Pair,
    matches: &'a [Match],
) -> Option<&'a Match> {
    let side = usual_side(&expected.reply, matches[0].value);
    let is_named_as = |one: &Match, other: &Match| {
        let own_word = word_beside(reply, one.shown, side);
        usual_side(reply, one.shown) == side
            && own_word.is_some()
            && own_word == word_beside(&expected.reply, other.value, side)
            && own_word != word_beside(&expected.reply, one.value, side)
    };
    let value_of = |one: &Match| expected.reply.numbers[one.value].number.value;
    matches.iter().find(|one| {
        matches.iter().any(|other| {
            value_of(one) != value_of(other) && is_named_as(one, other) && is_named_as(other, one)
        })
    })
}

/// `None` for a filler, or for a single letter.
fn word_beside(reply: &Reply, number: usize, side: Side) -> Option<String> {
    let shown = &reply.numbers[number];
    let at = match side {
        Side::Before => shown.slot.word.checked_sub(1)?,
        Side::After => shown.slot.word + 1,
    };
    content(reply.lines[shown.line].form.get(at..=at)?).pop_first().filter(|word| word.len() > 1)
}

/// Whether a number stands just where the solution has a different value.
fn is_in_anothers_place(Pair { expected, reply }: Pair, one: &Match, matches: &[Match]) -> bool {
    let (numbers, shown) = (&expected.reply.numbers, &reply.numbers[one.shown]);
    let right = &numbers[one.value];
    matches
        .iter()
        .map(|other| &numbers[other.value])
        .any(|other| other.slot == shown.slot && other.number.value != right.number.value)
}

fn is_in_order(matches: &[Match]) -> bool {
    matches.is_sorted_by(|a, b| a.shown < b.shown)
}

/// Whether the labels show which number is which, or they say nothing and the order does.
fn has_right_labels(Pair { expected, reply }: Pair, matches: &[Match]) -> bool {
    let values: Vec<usize> = matches.iter().map(|one| one.value).collect();
    let shown: Vec<usize> = matches.iter().map(|one| one.shown).collect();
    let right_labels =
        distinctive(labels(&expected.reply, &values, usual_side(&expected.reply, values[0])));
    if right_labels.iter().all(Content::is_empty) {
        return is_in_order(matches);
    }
    let own_side = usual_side(reply, shown.iter().copied().min().unwrap_or(0));
    let own_labels = without_units(labels(reply, &shown, own_side));
    let (mut unnamed, mut misnamed) = (0, 0);
    for (at, own) in own_labels.iter().enumerate() {
        let named: Vec<usize> =
            (0..values.len()).filter(|&value| is_named_by(&right_labels[value], own)).collect();
        // `Total with tip` names the total too, as long as the tip has a label of its own.
        let is_claimed_elsewhere =
            |other: &usize| *other == at || is_named_by(&right_labels[*other], &own_labels[*other]);
        if named.is_empty() {
            unnamed += 1;
        } else if !named.contains(&at) || !named.iter().all(is_claimed_elsewhere) {
            misnamed += 1;
        }
    }
    // If all but one are named, the last can only be the one that is left. Otherwise the order must
    // tell. One label may then borrow another's word, as `Before tax` does, since a swap takes two.
    if is_in_order(matches) {
        return misnamed <= 1;
    }
    // The `B` of `2A1B` is too little to go against the order by.
    let has_real_words = own_labels.iter().flatten().any(|word| word.len() > 1);
    misnamed == 0 && unnamed <= usize::from(has_real_words)
}

/// `Tip: 3, total: 23` puts its labels first, and `3 feet 2 inches` puts them last.
fn usual_side(reply: &Reply, first_number: usize) -> Side {
    let form = &reply.lines[reply.numbers[first_number].line].form;
    if form.last() == Some(&Word::AnyNumber) { Side::Before } else { Side::After }
}

/// The words that go with each of these numbers: its whole line, or its side of a line that it shares.
fn labels(reply: &Reply, numbers: &[usize], side: Side) -> Vec<Content> {
    let mut labels = Vec::new();
    for &index in numbers {
        let shown = &reply.numbers[index];
        let form = &reply.lines[shown.line].form;
        let neighbours: Vec<usize> = numbers
            .iter()
            .map(|&other| &reply.numbers[other])
            .filter(|other| other.line == shown.line)
            .map(|other| other.slot.word)
            .collect();
        let start = neighbours
            .iter()
            .filter(|&&word| word < shown.slot.word)
            .max()
            .map_or(0, |word| word + 1);
        let end = neighbours
            .iter()
            .filter(|&&word| word > shown.slot.word)
            .min()
            .copied()
            .unwrap_or(form.len());
        labels.push(content(match side {
            _ if start == 0 && end == form.len() => form,
            Side::Before => &form[start..shown.slot.word],
            Side::After => &form[shown.slot.word..end],
        }));
    }
    labels
}

/// Each label without the words that another has too.
fn distinctive(labels: Vec<Content>) -> Vec<Content> {
    let mut distinctive = labels.clone();
    for (at, label) in distinctive.iter_mut().enumerate() {
        label.retain(|word| {
            labels.iter().enumerate().all(|(other, words)| other == at || !words.contains(word))
        });
    }
    distinctive
}

/// A word in three labels or more, as `steps` may be, is a unit and names none of them.
fn without_units(labels: Vec<Content>) -> Vec<Content> {
    const FEWEST_WITH_A_UNIT: usize = 3;
    let is_a_unit = |word: &String| {
        labels.iter().filter(|label| label.contains(word)).count() >= FEWEST_WITH_A_UNIT
    };
    labels
        .iter()
        .map(|label| label.iter().filter(|word| !is_a_unit(word)).cloned().collect())
        .collect()
}

/// Whether one of a program's words is a word of the label, or the start of one, as `C` is of `Celsius`.
fn is_named_by(label: &Content, own: &Content) -> bool {
    const SHORTEST_ABBREVIATION: usize = 3;
    let abbreviates = |short: &String, long: &String| {
        long.starts_with(short.as_str())
            && (short.len() == 1 && short != "i" || short.len() >= SHORTEST_ABBREVIATION)
    };
    label.iter().any(|word| {
        own.iter().any(|own| {
            own == word || abbreviates(own, word) || abbreviates(word, own) || are_alike(own, word)
        })
    })
}

/// The lines that hold these numbers, with `#` for every number.
fn lines_with(reply: &Reply, numbers: impl Iterator<Item = usize>) -> String {
    let lines: std::collections::BTreeSet<usize> =
        numbers.map(|index| reply.numbers[index].line).collect();
    let texts: Vec<String> = lines
        .into_iter()
        .map(|line| reply.lines[line].with_blanks(&reply.lines[line].form))
        .collect();
    texts.join(" / ")
}
