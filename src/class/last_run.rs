//! What an earlier run left in a folder, to hold this one against.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::file_names::RESULTS;
use super::overrides::{Overrides, basis_of_files};
use super::results_folder::ResultsFolder;
use crate::report::Report;

#[derive(Default, Deserialize)]
pub struct LastRun {
    /// With the decisions applied, as `results.json` has them.
    submissions: Vec<Mark>,
    /// `None` in a folder that was written before records were kept.
    #[serde(skip)]
    folder: Option<ResultsFolder>,
}

#[derive(Deserialize)]
struct Mark {
    id: String,
    score: Option<f64>,
    max_score: f64,
    sha256: Option<String>,
}

impl LastRun {
    pub fn read(out: &Path) -> Self {
        let json = fs::read(out.join(RESULTS)).unwrap_or_default();
        Self {
            folder: ResultsFolder::open(out).ok(),
            ..serde_json::from_slice(&json).unwrap_or_default()
        }
    }

    /// A row that was written since the last run was made for what that run showed.
    pub fn bases(&self, overrides: &Overrides) -> BTreeMap<String, String> {
        let mut bases = BTreeMap::new();
        for row in overrides.rows.iter().filter(|row| row.basis.is_empty()) {
            let basis = match &self.folder {
                Some(folder) if folder.record.student(&row.student).is_some() => {
                    let noted = folder.record.bases.get(&row.key()).cloned();
                    Some(noted.unwrap_or(folder.basis(&row.student, &row.check)))
                }
                // The grader's own verdicts were not kept then, so only the files can be compared.
                _ => self.mark_of(&row.student).map(|mark| basis_of_files(mark.sha256.as_deref())),
            };
            bases.extend(basis.map(|basis| (row.key(), basis)));
        }
        bases
    }

    fn mark_of(&self, id: &str) -> Option<&Mark> {
        self.submissions.iter().find(|mark| mark.id == id)
    }

    /// `Ada Quill (4021): 10 / 20 -> 20 / 20`, for each student whose mark is not what it was.
    pub fn changes_in(&self, reports: &[Report]) -> Vec<String> {
        let mut changes = Vec::new();
        for report in reports {
            let Some(mark) = self.mark_of(&report.id) else { continue };
            let (before, now) =
                (in_words(mark.score, mark.max_score), in_words(report.score, report.max_score));
            if before != now {
                changes.push(format!("{}: {before} -> {now}", report.name_and_id()));
            }
        }
        changes
    }
}

fn in_words(score: Option<f64>, max_score: f64) -> String {
    score.map_or("no mark".into(), |score| format!("{score} / {max_score}"))
}
