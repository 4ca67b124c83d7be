//! Values that are checked as they are read, so that an error points at their line.

use regex::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

use crate::text::pattern;

const LARGEST: f64 = 1e7;

/// Points, or a tolerance.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct Amount(pub f64);

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(amount: f64) -> Result<Self, Self::Error> {
        (0.0..=LARGEST)
            .contains(&amount)
            .then_some(Self(amount))
            .ok_or("it must be a number from 0 to 10,000,000")
    }
}

/// A limit.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct Positive(pub f64);

impl TryFrom<f64> for Positive {
    type Error = &'static str;

    fn try_from(limit: f64) -> Result<Self, Self::Error> {
        (limit > 0.0 && limit <= LARGEST)
            .then_some(Self(limit))
            .ok_or("a limit must be above 0, and at most 10,000,000")
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Mask(Regex);

impl Mask {
    /// A mask must ignore what the comparison does, or `Took 3ms` would escape `took \d+ ms`.
    pub fn ignoring(&self, letter_case: bool, white_space: bool) -> Regex {
        // An escape or a class is taken whole, so that only a space of its own is loosened.
        let loose =
            pattern!(r"\\.|\[(\\.|[^\]])*\]| ").replace_all(self.0.as_str(), |part: &Captures| {
                if white_space && &part[0] == " " {
                    r"(?:[\x20\t]*)".into()
                } else {
                    part[0].to_owned()
                }
            });
        let loose =
            RegexBuilder::new(&loose).multi_line(true).case_insensitive(letter_case).build();
        loose.ok().filter(|loose| !loose.is_match("")).unwrap_or_else(|| self.0.clone())
    }
}

impl TryFrom<String> for Mask {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        let mask = RegexBuilder::new(&pattern)
            .multi_line(true)
            .build()
            .map_err(|error| error.to_string())?;
        if mask.is_match("") {
            Err("a mask must not match empty text".into())
        } else {
            Ok(Self(mask))
        }
    }
}

/// A file in the assignment's folder.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct DataFile(pub String);

impl TryFrom<String> for DataFile {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let name = name.replace('\\', "/").trim_start_matches("./").to_owned();
        let is_inside = name.split('/').all(|part| !["", ".."].contains(&part));
        is_inside.then_some(Self(name)).ok_or("a file must lie inside the assignment's folder")
    }
}
