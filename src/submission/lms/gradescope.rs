//! Gradescope's export: a folder for each submission, and one YAML file that says whose it is.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::hand_in::{Claim, HandIn};
use crate::moment::Moment;
use crate::text::{self, pattern};

pub const METADATA: &str = "submission_metadata.yml";

/// `submission_123/moo.cpp`
pub fn claim(path: &str) -> Option<Claim> {
    let (_, [folder, file]) = pattern!(r"^(submission_[0-9]+)/(.+)$").captures(path)?.extract();
    Some(Claim::new(folder, folder, file))
}

/// One person who handed in a submission, with their own copy of it.
struct Submitter {
    /// An email address, or else a name.
    person: String,
    hand_in: HandIn,
}

/// Gives each submitter a hand-in of their own, so that each member of a group gets the mark.
pub fn name_submitters(hand_ins: &mut Vec<HandIn>, root: &Path) -> Result<()> {
    let Ok(bytes) = fs::read(root.join(METADATA)) else { return Ok(()) };
    let documents = YamlLoader::load_from_str(&text::decode(&bytes))
        .with_context(|| format!("cannot read {METADATA}"))?;
    let records = documents.first().unwrap_or(&Yaml::Null);
    let mut submitters = Vec::new();
    for submission in hand_ins.iter() {
        submitters.extend(submitters_of(submission, &records[submission.id.as_str()]));
    }
    *hand_ins = latest_of_each(submitters);
    Ok(())
}

fn submitters_of(submission: &HandIn, record: &Yaml) -> Vec<Submitter> {
    let attempt = scalar(&record[":created_at"]).unwrap_or_default();
    let entries = match record[":submitters"].as_vec() {
        Some(entries) if !entries.is_empty() => entries.as_slice(),
        // A submission that names nobody is still graded, under its folder's name.
        _ => &[Yaml::Null],
    };
    let mut submitters = Vec::new();
    for entry in entries {
        let name = scalar(&entry[":name"]).unwrap_or(submission.name.clone());
        let email = scalar(&entry[":email"]);
        let is_a_group = entries.len() > 1;
        let made_up_id =
            if is_a_group { format!("{} {name}", submission.id) } else { submission.id.clone() };
        let id = scalar(&entry[":sid"]).or(email.clone()).unwrap_or(made_up_id);
        submitters.push(Submitter {
            person: email.unwrap_or(name.clone()),
            hand_in: HandIn {
                id,
                name,
                attempt: attempt.clone(),
                time: Moment::read(&attempt),
                ..submission.clone()
            },
        });
    }
    submitters
}

/// Each person's latest hand-in, under an id that nobody else has.
fn latest_of_each(submitters: Vec<Submitter>) -> Vec<HandIn> {
    // By id and then by person: two students may both have typed `N/A` for an id.
    let mut people_by_id: BTreeMap<String, BTreeMap<String, HandIn>> = BTreeMap::new();
    for Submitter { person, hand_in } in submitters {
        let people = people_by_id.entry(hand_in.id.clone()).or_default();
        if people.get(&person).is_none_or(|earlier| earlier.attempt <= hand_in.attempt) {
            people.insert(person, hand_in);
        }
    }
    let mut latest = Vec::new();
    for people in people_by_id.into_values() {
        let id_is_shared = people.len() > 1;
        for (person, mut hand_in) in people {
            if id_is_shared {
                hand_in.id += &format!(" {person}");
            }
            latest.push(hand_in);
        }
    }
    latest
}

/// A number, or text that is not empty.
fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids_from(record: &str) -> Vec<String> {
        let submission = HandIn { id: "submission_1".into(), ..HandIn::default() };
        let submitters = submitters_of(&submission, &YamlLoader::load_from_str(record).unwrap()[0]);
        latest_of_each(submitters).into_iter().map(|hand_in| hand_in.id).collect()
    }

    #[test]
    fn each_member_of_a_group_gets_the_best_id_that_there_is() {
        let record = "':submitters': [{':sid': 7}, {':email': bo@x}, {':name': Cy}]";
        assert_eq!(ids_from(record), ["7", "bo@x", "submission_1 Cy"]);
        assert_eq!(ids_from("':submitters': []"), ["submission_1"]);
    }

    #[test]
    fn two_people_with_one_id_are_kept_apart() {
        let record = "':submitters': [{':sid': N/A, ':name': Ada}, {':sid': N/A, ':name': Bo}]";
        assert_eq!(ids_from(record), ["N/A Ada", "N/A Bo"]);
    }
}
