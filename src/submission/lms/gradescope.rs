//! Gradescope's export: a folder for each submission, and one YAML file that says whose it is.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::{Claim, HandIn};
use crate::text::{self, pattern};

pub const METADATA: &str = "submission_metadata.yml";

/// `submission_123/moo.cpp`
pub(super) fn claim(path: &str) -> Option<Claim> {
    let found = pattern!(r"^(submission_[0-9]+)/(.+)$").captures(path)?;
    Some(Claim {
        id: found[1].into(),
        name: found[1].into(),
        file: found[2].into(),
        ..Claim::default()
    })
}

/// Gives each submitter a hand-in of their own, so that each member of a group gets the mark.
pub(super) fn name_submitters(hand_ins: &mut Vec<HandIn>, root: &Path) -> Result<()> {
    let Ok(bytes) = fs::read(root.join(METADATA)) else { return Ok(()) };
    let documents = YamlLoader::load_from_str(&text::decode(&bytes))
        .with_context(|| format!("cannot read {METADATA}"))?;
    let records = documents.first().unwrap_or(&Yaml::Null);
    // By id and then by person: two students may both have typed `N/A` for an id.
    let mut students: BTreeMap<String, BTreeMap<String, HandIn>> = BTreeMap::new();
    for hand_in in hand_ins.drain(..) {
        let record = &records[hand_in.id.as_str()];
        let attempt = scalar(&record[":created_at"]).unwrap_or_default();
        let submitters = record[":submitters"].as_vec().filter(|list| !list.is_empty());
        for submitter in submitters.map_or(&[Yaml::Null][..], Vec::as_slice) {
            let name = scalar(&submitter[":name"]).unwrap_or(hand_in.name.clone());
            let shared = submitters.is_some_and(|list| list.len() > 1);
            let folder = if shared { format!("{} {name}", hand_in.id) } else { hand_in.id.clone() };
            let email = scalar(&submitter[":email"]);
            let id = scalar(&submitter[":sid"]).or(email.clone()).unwrap_or(folder);
            let (people, person) =
                (students.entry(id.clone()).or_default(), email.unwrap_or(name.clone()));
            if people.get(&person).is_none_or(|earlier| earlier.attempt <= attempt) {
                let theirs = HandIn { id, name, attempt: attempt.clone(), ..hand_in.clone() };
                people.insert(person, theirs);
            }
        }
    }
    for people in students.values_mut().filter(|people| people.len() > 1) {
        people.iter_mut().for_each(|(person, hand_in)| hand_in.id += &format!(" {person}"));
    }
    hand_ins.extend(students.into_values().flat_map(BTreeMap::into_values));
    Ok(())
}

fn scalar(value: &Yaml) -> Option<String> {
    value
        .as_str()
        .map(String::from)
        .or(value.as_i64().map(|number| number.to_string()))
        .filter(|text| !text.is_empty())
}
