//! The `--game` token: all that it takes to play one game again.
//!
//! `1.SEED.LINE.LINE...` lists the typed lines, with `_` for a space, so it does not depend on the
//! player that chose them. `1.SEED@CHECK` names a check that has its own script or calls.

use std::fmt;
use std::str::FromStr;

const VERSION: &str = "1";

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub seed: u32,
    pub game: Game,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Game {
    Lines(Vec<String>),
    Check(String),
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{VERSION}.{:x}", self.seed)?;
        match &self.game {
            Game::Lines(lines) => {
                lines.iter().try_for_each(|line| write!(f, ".{}", line.replace(' ', "_")))
            }
            Game::Check(check) => write!(f, "@{check}"),
        }
    }
}

impl FromStr for Token {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || {
            "this is not a game token; copy the whole `grade replay` command from a report"
                .to_owned()
        };
        let (head, check) =
            text.split_once('@').map_or((text, None), |(head, check)| (head, Some(check)));
        let mut parts = head.split('.');
        match parts.next() {
            Some(VERSION) => {}
            Some(other) if other.parse::<u32>().is_ok() && head.contains('.') => {
                return Err(format!("this token has version {other}; a newer grade may replay it"));
            }
            _ => return Err(malformed()),
        }
        let seed = parts
            .next()
            .and_then(|seed| u32::from_str_radix(seed, 16).ok())
            .ok_or_else(malformed)?;
        let lines: Vec<String> = parts.map(|line| line.replace('_', " ")).collect();
        if lines.iter().any(|line| {
            line.len() > 100 || !line.chars().all(|c| c == ' ' || c.is_ascii_alphanumeric())
        }) {
            return Err(malformed());
        }
        Ok(Self { seed, game: check.map_or(Game::Lines(lines), |check| Game::Check(check.into())) })
    }
}

#[test]
fn version_1_tokens_keep_their_meaning() {
    let lines = Token { seed: 255, game: Game::Lines(vec!["0 0 0 0".into(), "a1b2".into()]) };
    let check = Token { seed: 1, game: Game::Check("two.words".into()) };
    for (text, token) in [("1.ff.0_0_0_0.a1b2", lines), ("1.1@two.words", check)] {
        assert_eq!(token.to_string(), text);
        assert_eq!(text.parse(), Ok(token));
    }
    assert!("2.ff".parse::<Token>().unwrap_err().contains("newer"));
}
