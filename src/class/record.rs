//! What `grade class` keeps, so that a class can be marked without its download.
//!
//! It holds the grader's verdicts and no decision. Those are only in `overrides.csv` and `answers.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::gradebook::GivenColumns;
use super::overrides::Ids;
use crate::assignment::Check;
use crate::assignment::manifest::LatePolicy;
use crate::grader::Settings;
use crate::moment::Moment;
use crate::report::Report;
use crate::submission::lms::Layout;

pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct ClassRecord {
    pub format: u32,
    pub assignment: RecordedAssignment,
    pub conditions: Conditions,
    pub layout: Layout,
    /// Of the gradebook, of which there is a copy beside the record. `None` if none was given.
    pub columns: Option<GivenColumns>,
    pub students: Vec<Student>,
    /// For each row of `overrides.csv` that does not say what it was made for, by its key, the
    /// files and the verdict that stood when it was written.
    pub bases: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub struct RecordedAssignment {
    pub name: String,
    pub title: String,
    /// Its whole path. `None` for a built-in.
    pub folder: Option<PathBuf>,
    /// Of all its files but the answers.
    pub fingerprint: String,
    pub checks: Vec<Check>,
    pub late: Option<LatePolicy>,
}

impl RecordedAssignment {
    /// What `-a` takes to find it from any folder.
    pub fn argument(&self) -> PathBuf {
        self.folder.clone().unwrap_or(self.name.clone().into())
    }
}

/// The options under which the class was graded.
#[derive(Serialize, Deserialize)]
pub struct Conditions {
    pub settings: Settings,
    pub strict: bool,
    pub allow_read: Vec<PathBuf>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    /// As the grader gave it.
    pub verdicts: Report,
    /// A report does not store this itself.
    pub is_trouble: bool,
    /// What their files in the folder are named by.
    pub stem: String,
    /// Their id in the gradebook.
    pub sheet_id: Option<String>,
    /// The names of the files under `submissions/STEM/`.
    pub files: Vec<String>,
    /// They are on the sheet, and uploaded nothing.
    pub is_absent: bool,
    pub handed_in: Option<Moment>,
    /// An extension that the LMS itself has granted.
    pub own_deadline: Option<Moment>,
    /// Their paths in `feedback.zip`. A Moodle team has one for each member.
    pub feedback_paths: Vec<String>,
    /// What the download or the sheet says of the hand-in. A regrade keeps these.
    pub notes: Vec<String>,
}

impl Student {
    /// Takes the grader's new report, and keeps what is known of who they are.
    pub fn set_verdicts(&mut self, report: Report) {
        let Report { id, name, sheet_name, late, identical_to, .. } =
            std::mem::take(&mut self.verdicts);
        self.is_trouble = report.is_trouble;
        self.verdicts = Report { id, name, sheet_name, late, identical_to, ..report };
    }
}

impl ClassRecord {
    pub fn ids(&self) -> Ids<'_> {
        let mut ids = Ids::default();
        for student in &self.students {
            ids.own.push(&student.verdicts.id);
            ids.on_sheet.extend(student.sheet_id.iter().map(|id| (&**id, &*student.verdicts.id)));
        }
        ids
    }

    pub fn student(&self, id: &str) -> Option<&Student> {
        self.students.iter().find(|student| student.verdicts.id == id)
    }
}
