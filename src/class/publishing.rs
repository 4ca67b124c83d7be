//! Writing a class's marks out, and changing them one marker at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use anyhow::Result;
use askama::Template;

use super::feedback_zip::FeedbackZip;
use super::file_names::{self, FEEDBACK_ZIP, GRADEBOOK, GRADES, INDEX, OVERRIDES, RECORD, RESULTS};
use super::gradebook::FilledSheet;
use super::marks::Marks;
use super::out::{self, OutFile, OutFolder};
use super::overrides::{Change, basis_of};
use super::results_folder::ResultsFolder;
use crate::report::html::{self, Index, Pages};
use crate::report::{Format, csv};

/// A results folder that nobody else is changing. Others wait until it is dropped.
pub struct Publisher {
    pub folder: ResultsFolder,
    out: OutFolder,
    _turn: File,
}

pub struct Published {
    pub marks: Marks,
    pub filled: Option<FilledSheet>,
    /// A warning for each file of ours that someone had edited.
    pub set_aside: Vec<String>,
}

impl Publisher {
    /// Waits for any other marker, and then reads the folder as they left it.
    pub fn open(path: &Path) -> Result<Self> {
        // This first reading only refuses a folder that holds no results, before a lock is made in it.
        ResultsFolder::open(path)?;
        let turn = out::wait_for_turn(path)?;
        Ok(Self {
            folder: ResultsFolder::open(path)?,
            out: OutFolder::open(path, &[])?,
            _turn: turn,
        })
    }

    pub(super) fn new(folder: ResultsFolder, out: OutFolder, turn: File) -> Self {
        Self { folder, out, _turn: turn }
    }

    /// Makes all of `changes` or none. The other files follow with `publish`.
    pub fn decide(&self, changes: &[Change], by: &str) -> Result<()> {
        let bytes = self.folder.overrides_with(changes, by)?;
        out::replace_persons_file(&self.folder.path.join(OVERRIDES), &bytes)
    }

    /// Notes what each new row of a person's own was made for, before the verdicts can change.
    pub(super) fn note_bases(&mut self) -> Result<()> {
        let rows = self.folder.overrides()?.rows;
        let record = &mut self.folder.record;
        let mut bases = BTreeMap::new();
        for row in rows.iter().filter(|row| row.basis.is_empty()) {
            let now =
                record.student(&row.student).map(|student| basis_of(row.ruling, &student.verdicts));
            bases.extend(
                record.bases.get(&row.key()).cloned().or(now).map(|basis| (row.key(), basis)),
            );
        }
        record.bases = bases;
        Ok(())
    }

    /// Writes the record, and then every file that follows from it and from the decisions.
    pub fn publish(&mut self) -> Result<Published> {
        self.note_bases()?;
        self.out.replace(RECORD, &serde_json::to_vec(&self.folder.record)?)?;
        let marks = self.folder.marks()?;
        let has_penalties = self.folder.record.assignment.late.is_some();
        let filled = match self.folder.gradebook()? {
            Some(gradebook) => Some(gradebook.fill(&marks.results.submissions, has_penalties)?),
            None => None,
        };
        let mut files = render(&self.folder, &marks)?;
        files.extend(filled.iter().map(|filled| OutFile::new(GRADEBOOK, filled.bytes.clone())));
        let mut set_aside = Vec::new();
        for name in self.out.publish(&files)? {
            let kept = self.out.path.join(name);
            set_aside.push(format!("a file had been edited, and is kept as {}", kept.display()));
        }
        Ok(Published { marks, filled, set_aside })
    }
}

fn render(folder: &ResultsFolder, marks: &Marks) -> Result<Vec<OutFile>> {
    let (results, record) = (&marks.results, &folder.record);
    let checks = &record.assignment.checks;
    let mut files = vec![
        OutFile::new(RESULTS, Format::Json.render(results)?),
        OutFile::new(GRADES, csv::render(results, checks)?),
        OutFile::new(INDEX, Index::new(results, checks, Pages::Files).render()?),
    ];
    let mut zip = FeedbackZip::new(record.layout);
    for report in &results.submissions {
        let own = folder.for_student(report);
        let page = html::feedback(&own, &results.title)?;
        let student = record.student(&report.id).filter(|_| !report.waits_for_the_grader());
        for path in student.iter().flat_map(|student| &student.feedback_paths) {
            zip.add(path, &own, &results.title, &page)?;
        }
        let [feedback, markers] = file_names::pages_of(&report.stem);
        files.push(OutFile::new(&feedback, page));
        files.push(OutFile::new(&markers, folder.page_of(report).render()?));
    }
    files.push(OutFile::new(FEEDBACK_ZIP, zip.finish()?));
    Ok(files)
}
