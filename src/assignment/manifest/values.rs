//! Values that are checked as they are read, so that an error points at their line.

use regex::Captures;
use serde::Deserialize;

use crate::text::pattern;
use crate::transcript::mask::Mask;

/// Beyond any real use, and small enough that a limit in bytes or in seconds cannot overflow.
const LARGEST: f64 = 1e7;

/// Points, or a tolerance.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct Amount(pub f64);

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(amount: f64) -> Result<Self, Self::Error> {
        if !(0.0..=LARGEST).contains(&amount) {
            return Err("it must be a number from 0 to 10,000,000");
        }
        Ok(Self(amount))
    }
}

/// A limit.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Positive(pub f64);

impl TryFrom<f64> for Positive {
    type Error = &'static str;

    fn try_from(limit: f64) -> Result<Self, Self::Error> {
        if limit > 0.0 && limit <= LARGEST {
            Ok(Self(limit))
        } else {
            Err("a limit must be above 0, and at most 10,000,000")
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct MaskPattern {
    pub text: String,
    as_written: Mask,
}

impl MaskPattern {
    /// A mask must ignore what the comparison does, or `Took 3ms` would escape `took \d+ ms`.
    pub fn ignoring(&self, letter_case: bool, white_space: bool) -> Mask {
        let loose = if white_space { with_loose_spaces(&self.text) } else { self.text.clone() };
        match Mask::new(&loose, letter_case) {
            Ok(loose) if !loose.matches_empty_text() => loose,
            _ => self.as_written.clone(),
        }
    }
}

/// `pattern` with each of its spaces matching any spaces and tabs, or none.
fn with_loose_spaces(pattern: &str) -> String {
    // An escape or a class is taken whole, so that a space inside it is left alone.
    let escape_class_or_space = pattern!(r"\\.|\[(\\.|[^\]])*\]| ");
    let loose = escape_class_or_space.replace_all(pattern, |found: &Captures| match &found[0] {
        " " => r"(?:[\x20\t]*)".to_owned(),
        other => other.to_owned(),
    });
    loose.into_owned()
}

impl TryFrom<String> for MaskPattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let as_written = Mask::new(&text, false).map_err(|error| error.to_string())?;
        if as_written.matches_empty_text() {
            return Err("a mask must not match empty text".into());
        }
        Ok(Self { text, as_written })
    }
}

/// Such as `de_DE`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Locale {
    pub language: String,
    pub country: String,
}

impl TryFrom<String> for Locale {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let parts = pattern!(r"^([a-z]{2,3})[-_]([A-Z]{2})(?i-u:\.utf-?8)?$").captures(&name);
        let parts = parts.ok_or("a locale is a language and a country, such as \"de_DE\"")?;
        Ok(Self { language: parts[1].into(), country: parts[2].into() })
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
        if name.split('/').any(|part| part.is_empty() || part == "..") {
            return Err("a file must lie inside the assignment's folder");
        }
        Ok(Self(name))
    }
}
