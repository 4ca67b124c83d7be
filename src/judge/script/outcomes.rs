//! `NAME.outcomes`: every transcript that a random game's solution gave for one script.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::assignment::Folder;

const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcomes {
    format: u32,
    /// How many games were recorded.
    pub games: usize,
    /// The chance that one more game would give an outcome that is not here.
    pub unseen: f64,
    /// How many masked or tolerated parts of a game are random.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub random_parts: usize,
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// In how many of the recorded games it came.
    pub seen: usize,
    pub transcript: String,
    /// The solution ended. If not, it was left waiting, or an older `record` did not say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ends: bool,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Outcomes {
    pub fn new(outcomes: Vec<Outcome>) -> Self {
        let games = outcomes.iter().map(|outcome| outcome.seen).sum();
        Self { format: FORMAT, games, unseen: 1.0 / games as f64, random_parts: 0, outcomes }
    }

    /// `all_games` also counts those that lay outside the tolerance of every outcome.
    pub fn with_loose_values(self, all_games: usize, random_parts: usize) -> Self {
        let strays = all_games - self.games;
        Self { unseen: (strays + 1) as f64 / all_games as f64, random_parts, ..self }
    }

    /// A script's outcomes. `None` if the folder has none for it.
    pub fn stored(folder: &Folder, script: &str) -> Result<Option<Self>> {
        let name = format!("{script}.outcomes");
        let Some(stored) = folder.recorded_json::<Self>(&name, FORMAT.into())? else {
            return Ok(None);
        };
        let each_was_seen = stored.outcomes.iter().all(|outcome| outcome.seen > 0);
        ensure!(
            stored.unseen > 0.0 && !stored.outcomes.is_empty() && each_was_seen,
            "cannot read {name}; make it again with `grade record`"
        );
        Ok(Some(stored))
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str) -> Result<Outcomes> {
        let files = [("a.outcomes".into(), text.into())].into();
        Ok(Outcomes::stored(&Folder { name: "a".into(), path: None, files }, "a")?.unwrap())
    }

    #[test]
    fn a_later_format_and_an_empty_list_are_refused() {
        let error = |text| read(text).err().unwrap().to_string();
        assert!(error(r#"{"format": 2}"#).contains("a newer grade"));
        assert!(
            error(r#"{"format": 1, "games": 0, "unseen": 1, "outcomes": []}"#)
                .contains("grade record")
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn what_is_written_is_read_back(transcript: String, seen in 1..5000usize, ends: bool) {
            let written = Outcomes::new(vec![Outcome { seen, transcript: transcript.clone(), ends }]);
            let read = read(&written.to_json().unwrap()).unwrap();
            prop_assert_eq!((&read.outcomes[0].transcript, read.games, read.outcomes[0].ends), (&transcript, seen, ends));
        }
    }
}
