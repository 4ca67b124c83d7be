//! Finding hand-ins whose files have the very same contents, whatever they are called.

use std::collections::BTreeMap;

use super::record::Student;
use crate::submission::Submission;
use crate::text::fingerprint;

/// The hand-ins so far, by a hash of their contents.
#[derive(Default)]
pub struct Twins(BTreeMap<String, Vec<Twin>>);

struct Twin {
    student: usize,
    /// The members of a group share their files in the download, and have copied nothing.
    stored_paths: Vec<String>,
}

impl Twins {
    pub fn add(&mut self, student: usize, submission: &Submission, stored_paths: &[String]) {
        let mut contents: Vec<&[u8]> = submission.files.iter().map(|file| &*file.bytes).collect();
        contents.retain(|bytes| !bytes.trim_ascii().is_empty());
        contents.sort_unstable();
        if !contents.is_empty() {
            let hash = fingerprint(contents.into_iter().map(|bytes| ("", bytes)));
            self.0
                .entry(hash)
                .or_default()
                .push(Twin { student, stored_paths: stored_paths.into() });
        }
    }

    pub fn note_in(&self, students: &mut [Student]) {
        for group in self.0.values() {
            if group.iter().all(|twin| twin.stored_paths == group[0].stored_paths) {
                continue;
            }
            let ids: Vec<String> =
                group.iter().map(|twin| students[twin.student].verdicts.id.clone()).collect();
            for twin in group {
                let report = &mut students[twin.student].verdicts;
                report.identical_to = ids.iter().filter(|id| **id != report.id).cloned().collect();
            }
        }
    }
}
