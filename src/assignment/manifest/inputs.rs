//! The manifest's `inputs`: what a player may type, for judge = "solution".

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::DataFile;
use crate::text::pattern;

const EXPECTED: &str = "`inputs` must be a list of texts, such as [\"h\", \"s\"] or [\"{1..100}\"], or a table of such lists";

/// Each list of inputs, by a piece of the solution's prompt. The empty piece fits every prompt.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Inputs(pub BTreeMap<String, Vec<String>>);

impl TryFrom<toml::Value> for Inputs {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let lists: BTreeMap<String, Vec<String>> = match value {
            toml::Value::Array(_) => {
                [(String::new(), value.try_into().map_err(|_| EXPECTED)?)].into()
            }
            _ => value.try_into().map_err(|_| EXPECTED)?,
        };
        if lists.is_empty() || lists.values().any(Vec::is_empty) {
            return Err("a list of `inputs` must not be empty".into());
        }
        lists.values().flatten().try_for_each(|input| check(input))?;
        Ok(Self(lists))
    }
}

impl Inputs {
    /// The files that it names with `@`.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.0.values().flatten().filter_map(|input| input.strip_prefix('@'))
    }
}

fn check(input: &str) -> Result<(), String> {
    if let Some(file) = input.strip_prefix('@') {
        DataFile::try_from(file.to_owned())?;
    } else if input.contains(char::is_control) {
        return Err("an input is one line, and cannot hold a control character".into());
    }
    for braces in pattern!(r"\{[^{}]*\.\.[^{}]*\}").find_iter(input) {
        let ends = pattern!(r"^\{(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})\}$").captures(braces.as_str());
        if ends.is_none_or(|ends| ends[1].parse::<i64>().ok() > ends[2].parse().ok()) {
            return Err(format!(
                "`{}` is not a range of whole numbers, the lower first, such as {{1..100}}",
                braces.as_str()
            ));
        }
    }
    Ok(())
}

#[test]
fn a_list_or_a_table_is_read_and_a_range_must_be_one() {
    let read =
        |text: &str| Inputs::try_from(text.parse::<toml::Table>().unwrap()["inputs"].clone());
    assert_eq!(read("inputs = ['h', '{-2..2}']").unwrap().0[""], ["h", "{-2..2}"]);
    assert!(read("inputs = { Bet = ['@bets.txt'] }").unwrap().files().eq(["bets.txt"]));
    for wrong in ["[]", "[1]", "'h'", "['{9..1}']", "['{a..z}']", "['@../key']", "{ Bet = [] }"] {
        assert!(read(&format!("inputs = {wrong}")).is_err(), "{wrong}");
    }
}
