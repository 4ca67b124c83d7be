//! Telling drawings and tables from sentences.

use crate::text::pattern;

/// Whether a line's meaning is in its symbols, as in `  ###` or `_ a _ _`, and not in its words.
pub fn is_drawing(line: &str) -> bool {
    const OF_SENTENCES: &str = ",:;!?$€£%()'’\"=/°";
    // On a board such as `O..` or `. K .`, the dots are empty squares.
    if pattern!(r"^[XOxo. ]{3,}$|^ *(\p{L}? *\. *){2,}\p{L}? *$").is_match(line)
        && !line.trim().is_empty()
    {
        return true;
    }
    // A minus sign, a decimal point and a full stop are no part of a drawing.
    let line = pattern!(r"-?[0-9]+(\.[0-9]+)?|[\p{L}]\.+( |$)").replace_all(line, "0");
    let visible = line.chars().filter(|c| !c.is_whitespace()).count();
    let symbols = line
        .chars()
        .filter(|&c| !c.is_whitespace() && !c.is_alphanumeric() && !OF_SENTENCES.contains(c))
        .count();
    let has_words = pattern!(r"\p{L}\p{Ll}{2}").is_match(&line);
    let is_a_sum = pattern!(r"0\s*[-+*x^]+\s*0").is_match(&line);
    let has_blanks_to_fill = line.matches('_').count() >= 2;
    symbols > 0 && symbols == visible
        || has_blanks_to_fill
        || symbols >= 2 && !has_words && !is_a_sum
}

/// Whether a game's text holds a drawing, or a table whose columns are lined up with spaces.
pub fn has_layout(text: &str) -> bool {
    const FEWEST_ROWS: usize = 3;
    let lines: Vec<&str> = text.lines().collect();
    let is_row = |line: &&str| is_drawing(line) || pattern!(r"\S(  +|\t)\S").is_match(line);
    lines.windows(FEWEST_ROWS).any(|rows| rows.iter().all(is_row))
}

#[test]
fn a_drawing_is_told_from_a_sentence() {
    for drawing in ["  ###", "*", "Word: _ a _ _", "-GG-G", "X | O | X", "O..", "OXO", ". K ."] {
        assert!(is_drawing(drawing), "{drawing}");
    }
    for sentence in ["*** You win! ***", "Total: $-4.50", "3 + 4 * 2 = 11", "E", "75%", "No..."] {
        assert!(!is_drawing(sentence), "{sentence}");
    }
}
