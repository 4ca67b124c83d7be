//! Making inputs a little different from a script's.
//!
//! A few scripts cannot show which parts of a reply vary. The solution's games on nudged inputs do.
//! No student's program is ever run on them.

use crate::play::Dice;
use crate::text::pattern;
use crate::transcript::END_OF_INPUT;

/// A line is kept as it is this often in three, so that menus and sentinels mostly still work.
const KEPT_IN_THREE: usize = 2;
/// One line in this many gets another like it, so that a count of the lines varies too.
const ONE_IN_ADDED: usize = 5;

/// `script` with at least one line changed, if any can be.
pub fn nudged(script: &[String], dice: &mut Dice) -> Vec<String> {
    let surely_changed = dice.below(script.len().max(1));
    let mut lines = Vec::new();
    for (at, line) in script.iter().enumerate() {
        let is_kept =
            line == END_OF_INPUT || (at != surely_changed && dice.below(3) < KEPT_IN_THREE);
        lines.push(if is_kept { line.clone() } else { nudged_line(line, dice) });
        if line != END_OF_INPUT && dice.below(ONE_IN_ADDED) == 0 {
            lines.push(nudged_line(line, dice));
        }
    }
    lines
}

fn nudged_line(line: &str, dice: &mut Dice) -> String {
    let number = pattern!(r"[0-9]{1,9}");
    let word = pattern!(r"[A-Za-z]{2,}");
    if number.is_match(line) {
        number
            .replace_all(line, |found: &regex::Captures| {
                nudged_number(found[0].parse().unwrap_or(0), dice).to_string()
            })
            .into()
    } else {
        word.replace_all(line, |found: &regex::Captures| nudged_word(&found[0], dice)).into()
    }
}

/// Near the number or far below it, but never much larger: it may be the size of a drawing.
fn nudged_number(number: usize, dice: &mut Dice) -> usize {
    const NEAR: usize = 3;
    match dice.below(3) {
        0 => number + 1 + dice.below(NEAR),
        1 => number.saturating_sub(1 + dice.below(NEAR)),
        _ => dice.below(2 * number + 2 * NEAR),
    }
}

/// The word with one letter changed, added or taken out.
fn nudged_word(word: &str, dice: &mut Dice) -> String {
    const LETTERS: usize = 26;
    let mut word = word.to_owned();
    let (at, letter) = (dice.below(word.len()), char::from(b'a' + dice.below(LETTERS) as u8));
    match dice.below(3) {
        0 => word.insert(at, letter),
        1 => _ = word.remove(at),
        _ => word.replace_range(at..=at, &letter.to_string()),
    }
    word
}

#[test]
fn a_nudged_script_keeps_its_shape() {
    let script = ["add 20".to_owned(), END_OF_INPUT.to_owned()];
    let mut dice = Dice::new(1);
    let scripts: Vec<_> = (0..20).map(|_| nudged(&script, &mut dice)).collect();
    assert!(
        scripts
            .iter()
            .all(|lines| lines[0].starts_with("add ") && lines[lines.len() - 1] == END_OF_INPUT)
    );
    assert!(scripts.iter().any(|lines| lines.len() > script.len()));
    assert!(scripts.iter().any(|lines| lines[0] != script[0]));
}
