//! The `--game` token: all that it takes to play one game again.
//!
//! `1.SEED.LINE.LINE...` lists the typed lines, with `_` for a space, so it does not depend on the
//! player that chose them. `1.SEED@CHECK` names a check that has its own script or calls.
//!
//! `2.SEED.LINE.LINE...` is for lines that hold anything but letters, digits and spaces. It writes
//! every other character as `%` and two hexadecimal digits.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::verdict::CheckId;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b' ');
/// A terminal drops what is typed on one line beyond this.
const LONGEST_LINE: usize = 4000;
const MALFORMED: &str =
    "this is not a game token; copy the whole `grade replay` command from a report";

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub seed: u32,
    pub target: Target,
}

/// What is played again.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Lines(Vec<String>),
    Check(CheckId),
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = match &self.target {
            Target::Check(check) => return write!(f, "1.{:x}@{check}", self.seed),
            Target::Lines(lines) => lines,
        };
        let escaped: Vec<String> =
            lines.iter().map(|line| utf8_percent_encode(line, ESCAPED).to_string()).collect();
        let version = if escaped == *lines { 1 } else { 2 };
        write!(f, "{version}.{:x}", self.seed)?;
        for line in escaped {
            write!(f, ".{}", line.replace(' ', "_"))?;
        }
        Ok(())
    }
}

impl FromStr for Token {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (head, check) = match text.split_once('@') {
            Some((head, check)) => (head, Some(check)),
            None => (text, None),
        };
        let mut parts = head.split('.');
        let is_escaped = match parts.next() {
            Some("1") => false,
            Some("2") => true,
            Some(other) if other.parse::<u32>().is_ok() && head.contains('.') => {
                return Err(format!("this token has version {other}; a newer grade may replay it"));
            }
            _ => return Err(MALFORMED.into()),
        };
        let seed =
            parts.next().and_then(|seed| u32::from_str_radix(seed, 16).ok()).ok_or(MALFORMED)?;
        let mut lines = Vec::new();
        for part in parts {
            lines.push(typed_line(part, is_escaped).ok_or(MALFORMED)?);
        }
        let target = match check {
            Some(check) => Target::Check(CheckId::named(check)),
            None => Target::Lines(lines),
        };
        Ok(Self { seed, target })
    }
}

/// The line that one part of a token stands for, if it is one that can be typed.
fn typed_line(part: &str, is_escaped: bool) -> Option<String> {
    let mut line = part.replace('_', " ");
    if is_escaped {
        line = percent_decode_str(&line).decode_utf8().ok()?.into();
    }
    let has_control_key = line.contains(|c: char| c.is_control() && c != '\t');
    if line.len() > LONGEST_LINE || has_control_key { None } else { Some(line) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn version_1_tokens_keep_their_meaning() {
        let lines =
            Token { seed: 255, target: Target::Lines(vec!["0 0 0 0".into(), "a1b2".into()]) };
        let check = Token { seed: 1, target: Target::Check(CheckId::named("two.words")) };
        for (text, token) in [("1.ff.0_0_0_0.a1b2", lines), ("1.1@two.words", check)] {
            assert_eq!(token.to_string(), text);
            assert_eq!(text.parse(), Ok(token));
        }
        assert!("3.ff".parse::<Token>().unwrap_err().contains("newer"));
    }

    #[test]
    fn any_line_can_be_replayed() {
        let lines = vec!["1,2".into(), "3.5 a_b@c".into()];
        let token = Token { seed: 1, target: Target::Lines(lines) };
        assert_eq!(token.to_string(), "2.1.1%2C2.3%2E5_a%5Fb%40c");
        assert_eq!(token.to_string().parse(), Ok(token));
        assert_eq!(
            "1.1.1,2".parse(),
            Ok(Token { seed: 1, target: Target::Lines(vec!["1,2".into()]) })
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_token_is_read_as_it_was_written(
            seed: u32,
            lines in prop::collection::vec("[a1 ]{0,4}|[ -~\té€]{0,8}", 0..4),
            check in "[ -~é]{1,8}",
        ) {
            for target in [Target::Lines(lines), Target::Check(CheckId::named(&check))] {
                let token = Token { seed, target };
                prop_assert_eq!(token.to_string().parse(), Ok(token));
            }
        }

        #[test]
        fn whatever_is_read_can_be_written_and_read_again(text in "[123]\\.[0-9a-f.%_@é]{0,12}") {
            if let Ok(token) = text.parse::<Token>() {
                prop_assert_eq!(token.to_string().parse(), Ok(token));
            }
        }
    }
}
