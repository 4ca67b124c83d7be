//! A small computed number that a program writes as a word: `three`, `third` or `III`.

use crate::text::pattern;

const CARDINALS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS: [&str; 11] = [
    "zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
    "tenth",
];
/// `V` and `X` alone are more often letters, so the list stops at four.
const ROMAN: [&str; 4] = ["I", "II", "III", "IV"];

/// The numbers that a line spells out.
pub fn spelled_in(line: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for word in pattern!(r"\p{L}+").find_iter(line) {
        let (text, is_last) = (word.as_str(), !line[word.end()..].contains(char::is_alphabetic));
        let place_in = |list: &[&str]| list.iter().position(|w| w.eq_ignore_ascii_case(text));
        numbers.extend(place_in(&CARDINALS).or(place_in(&ORDINALS)));
        // Before other words, `I` is the program speaking.
        if is_last {
            numbers.extend(ROMAN.iter().position(|numeral| *numeral == text).map(|at| at + 1));
        }
    }
    numbers
}

#[test]
fn a_number_is_read_as_a_word_or_a_numeral() {
    assert_eq!(spelled_in("I think the third, or quadrant IV."), [3, 4]);
}
