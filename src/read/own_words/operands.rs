//! Two typed numbers in the other order: `9 is greater than 2` for `2 is less than 9`.
//!
//! An echo counts for nothing elsewhere, but here its place decides what the words mean.

use super::content::content;
use super::pairing::Pair;
use super::reply::{Reply, ShownNumber};
use super::said::IN_OTHER_ORDER;
use super::words::{Phrase, Word};

const CONVERSES: [(&str, &str); 5] = [
    ("greater", "less"),
    ("higher", "lower"),
    ("older", "younger"),
    ("after", "before"),
    (">=", "<="),
];

/// Whether a message relates two typed numbers, and the program's line at this index has them the other way round.
pub fn are_reversed(Pair { expected, reply }: Pair, line: usize) -> bool {
    let Some(own) = related_numbers(reply, line) else { return false };
    expected.message_lines.iter().any(|&right| {
        let typed = expected.phrases[right].iter().filter(|word| **word == Word::TypedNumber);
        typed.count() == 2 && related_numbers(&expected.reply, right) == Some([own[1], own[0]])
    })
}

/// A line's only two numbers, if they differ and have words between them.
fn related_numbers(reply: &Reply, line: usize) -> Option<[f64; 2]> {
    let numbers: Vec<&ShownNumber> =
        reply.numbers.iter().filter(|shown| shown.line == line).collect();
    let [first, second] = numbers[..] else { return None };
    let between = &reply.lines[line].form[first.slot.word..second.slot.word];
    let values = [first.number.value, second.number.value];
    (values[0] != values[1] && !content(between).is_empty()).then_some(values)
}

/// What a reversed line says in the solution's order. If that is not known, it is one strange word.
pub fn turned_round(phrase: &Phrase) -> Phrase {
    let turned: Phrase = phrase.iter().map(|word| converse(word).unwrap_or(word.clone())).collect();
    if turned != *phrase {
        return turned;
    }
    vec![Word::Plain(Vec::from_iter(content(phrase)).join(" ") + IN_OTHER_ORDER)]
}

fn converse(word: &Word) -> Option<Word> {
    let Word::Plain(text) = word else { return None };
    let (one, other) = CONVERSES.into_iter().find(|(one, other)| text == one || text == other)?;
    Some(Word::Plain(if text == one { other } else { one }.into()))
}
