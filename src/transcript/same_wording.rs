//! Whether two texts are worded alike, though their numbers differ.

use super::tokens::{Kind, Token, singular, tokens};

/// The built-in games' `wording`: the same words and symbols, whatever the numbers.
///
/// After a 1, the singular and the plural are both right. Under `strict` the white space must be
/// the same too, though a wider number may take some of its padding.
pub fn same_wording(expected: &str, actual: &str, strict: bool) -> bool {
    let mut given_tokens = tokens(actual);
    let mut follows_a_one = false;
    // Where the last token ended in each text.
    let (mut expected_end, mut actual_end) = (0, 0);
    for right in tokens(expected) {
        // A negative number is a wrong number, not a wrong word, so its sign is passed over.
        let wants_number = right.kind == Kind::Number;
        let Some(given) =
            given_tokens.find(|given| !(wants_number && is_minus_sign(given, actual)))
        else {
            return false;
        };
        let are_numbers = wants_number && given.kind == Kind::Number;
        let is_other_form = follows_a_one && singular(right.text) == singular(given.text);
        if right.text != given.text && !are_numbers && !is_other_form {
            return false;
        }
        let has_same_gap = expected[expected_end..right.start] == actual[actual_end..given.start];
        let has_same_width = right.span().end - expected_end == given.span().end - actual_end;
        let is_spaced_alike = has_same_gap || (are_numbers && has_same_width);
        if strict && !is_spaced_alike {
            return false;
        }
        follows_a_one = given.text == "1";
        (expected_end, actual_end) = (right.span().end, given.span().end);
    }
    let ends_alike = expected[expected_end..].trim_end_matches('\n')
        == actual[actual_end..].trim_end_matches('\n');
    given_tokens.next().is_none() && (ends_alike || !strict)
}

fn is_minus_sign(token: &Token, text: &str) -> bool {
    token.text == "-" && text[token.span().end..].starts_with(char::is_numeric)
}

#[test]
fn wording_ignores_numbers_and_spacing_but_not_case() {
    assert!(same_wording("bulls = 1 cows = 0\n", "\n\tbulls=3  cows = 0", false));
    assert!(same_wording("in 1 guesses", "in 1 guess", false));
    assert!(!same_wording("in 2 guesses", "in 2 guess", false));
    assert!(!same_wording("Your Guess?", "Your guess?", false));
    assert!(!same_wording("1 6 7 8", "1678", false));
    assert!(!same_wording("Move? ", "Move?", true));
}
