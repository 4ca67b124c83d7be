//! Text from outside: decoding what people save, and making it safe to show.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use sha2::{Digest, Sha256};
use strsim::jaro_winkler;

/// The encoding of a saved file, and the length of its byte-order mark.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        // With no mark, UTF-16 shows by the zero in every other byte of plain letters.
        [1..=255, 0, 1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, 1..=255, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (encoding_rs::UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    })
}

/// A saved file's text, with its line ends as they are.
pub fn decode_keeping_line_ends(bytes: &[u8]) -> String {
    let (encoding, mark_length) = encoding_of(bytes);
    encoding.decode_without_bom_handling(&bytes[mark_length..]).0.into_owned()
}

/// A saved file's text, with `\n` line ends.
pub fn decode(bytes: &[u8]) -> String {
    let text = decode_keeping_line_ends(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// `text` with every character that could move a cursor, reorder a line or break XML spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => shown.push(c),
            '\t' => shown.push_str("    "),
            _ if is_harmful(c) => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}

fn is_harmful(c: char) -> bool {
    let breaks_or_reorders_a_line = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_forbidden_in_xml = matches!(c, '\u{fffe}' | '\u{ffff}');
    c.is_control() || breaks_or_reorders_a_line || is_forbidden_in_xml
}

/// [`printable`], for a name or a message that must stay on its line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// The first `most` characters, with an ellipsis if there were more.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A quoted line is clipped to this, because a program may print megabytes with no line end.
const LONGEST_LINE: usize = 200;

/// The first `most` lines, saying how many were left out.
pub fn first_lines(text: &str, most: usize) -> String {
    let mut lines: Vec<String> =
        text.lines().take(most).map(|line| clip(line, LONGEST_LINE)).collect();
    let left_out = text.lines().count().saturating_sub(most);
    if left_out > 0 {
        lines.push(format!("... ({} more)", count(left_out, "line")));
    }
    lines.join("\n")
}

/// The last `most` lines.
pub fn last_lines(text: &str, most: usize) -> String {
    let last_first = text.trim_end().lines().rev().take(most);
    let mut lines: Vec<String> = last_first.map(|line| clip(line, LONGEST_LINE)).collect();
    lines.reverse();
    lines.join("\n")
}

/// `text` with each of the spans replaced. Of two that overlap, only the earlier is.
pub fn replace(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut edited, mut done) = (String::new(), 0);
    for (span, new) in edits {
        if span.start >= done {
            edited.extend([&text[done..span.start], &new]);
            done = span.end;
        }
    }
    edited + &text[done..]
}

/// `1 cow`, `2 cows`, `3 guesses`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}

/// `word` as one argument of a shell command that a person may paste.
pub fn shell_word(word: &str) -> String {
    // A leading dash would be taken for an option.
    let word = if word.starts_with('-') { format!("./{word}") } else { word.to_owned() };
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "_-./@%+,:".contains(c));
    if is_plain && !word.is_empty() { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// `Ada Quill (4021)`, or the id alone if the name adds nothing.
pub fn name_and_id(name: &str, id: &str) -> String {
    if name.is_empty() || name == id { id.into() } else { format!("{name} ({id})") }
}

/// The valid name that is nearest to a mistyped one.
pub fn nearest<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    valid
        .into_iter()
        .max_by(|one, other| jaro_winkler(&typed, one).total_cmp(&jaro_winkler(&typed, other)))
}

/// What to say after "there is no check": the one that was meant, or all of them if none is like it.
pub fn which_check<'a>(typed: &str, checks: impl IntoIterator<Item = &'a str>) -> String {
    const LEAST_LIKENESS: f64 = 0.7;
    let checks: Vec<&str> = checks.into_iter().collect();
    match nearest(typed, checks.iter().copied()) {
        Some(meant) if jaro_winkler(&typed.to_lowercase(), meant) >= LEAST_LIKENESS => {
            format!("did you mean `{meant}`?")
        }
        _ => format!("the checks are {}", checks.join(", ")),
    }
}

/// SHA-256 of a list of named contents, in hexadecimal.
pub fn fingerprint<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> String {
    let mut hash = Sha256::new();
    for (name, bytes) in files {
        hash.update(format!("{name}\0{}\0", bytes.len()));
        hash.update(bytes);
    }
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A hash that is short enough for a snapshot's header, and long enough to notice any edit.
pub fn short_hash<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    const DIGITS: usize = 12;
    let hash = fingerprint(texts.into_iter().map(|text| ("", text.as_bytes())));
    hash[..DIGITS].into()
}

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16: Vec<u8> = "¡Hola!\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = [&[0xff, 0xfe], &utf16[..]].concat();
        for bytes in [&utf16[..], &marked, b"\xa1Hola!\r", "\u{feff}¡Hola!\n".as_bytes()] {
            assert_eq!(decode(bytes), "¡Hola!\n");
        }
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(one_line("a\x1b[2J\0\u{9b}\u{202e}\n"), r"a\u{1b}[2J\u{0}\u{9b}\u{202e}\n");
    }

    #[test]
    fn a_file_name_stays_one_shell_word() {
        assert_eq!(shell_word("-moo.c"), "./-moo.c");
        assert_eq!(shell_word("it's $(x).c"), r"'it'\''s $(x).c'");
    }

    /// A pattern is compiled on first use, which may be on a path that no other test takes.
    #[test]
    fn every_pattern_in_the_source_is_valid() {
        let literal = regex::Regex::new(r##"(?s)pattern!\(\s*r(?:#"(.*?)"#|"(.*?)")"##).unwrap();
        let mut checked = 0;
        for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")) {
            let path = entry.unwrap().into_path();
            let source = std::fs::read_to_string(&path).unwrap_or_default();
            for found in literal.captures_iter(&source) {
                let (_, [pattern]) = found.extract();
                let compiled = regex::Regex::new(pattern);
                assert!(compiled.is_ok(), "{}: {compiled:?}", path.display());
                checked += 1;
            }
        }
        assert!(checked > 30);
    }
}
