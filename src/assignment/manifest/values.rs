//! Values that are checked as they are read, so that an error points at their line.

use regex::Captures;
use serde::Deserialize;

use crate::text::pattern;
use crate::transcript::mask::Mask;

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
pub struct MaskPattern {
    pub text: String,
    as_written: Mask,
}

impl MaskPattern {
    /// A mask must ignore what the comparison does, or `Took 3ms` would escape `took \d+ ms`.
    pub fn ignoring(&self, letter_case: bool, white_space: bool) -> Mask {
        // An escape or a class is taken whole, so that only a space of its own is loosened.
        let loose =
            pattern!(r"\\.|\[(\\.|[^\]])*\]| ").replace_all(&self.text, |part: &Captures| {
                if white_space && &part[0] == " " {
                    r"(?:[\x20\t]*)".into()
                } else {
                    part[0].to_owned()
                }
            });
        match Mask::new(&loose, letter_case) {
            Ok(loose) if !loose.matches_empty_text() => loose,
            _ => self.as_written.clone(),
        }
    }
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

/// A language and a country.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Locale(pub String, pub String);

impl TryFrom<String> for Locale {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let parts = pattern!(r"^([a-z]{2,3})[-_]([A-Z]{2})(?i-u:\.utf-?8)?$").captures(&name);
        let parts = parts.ok_or("a locale is a language and a country, such as \"de_DE\"")?;
        Ok(Self(parts[1].into(), parts[2].into()))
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
