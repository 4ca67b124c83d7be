//! A class's folder of results, opened for reading its marks and changing them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::file_names::{OVERRIDES, RECORD, SHEET_COPY, SUBMISSIONS};
use super::gradebook::Gradebook;
use super::marks::Marks;
use super::out::OutFolder;
use super::overrides::{Change, Overrides, Ruling, basis_of};
use super::record::{self, ClassRecord, Student};
use super::unpacked;
use crate::assignment::FOLDER_IN_AN_EXPORT;
use crate::report::Report;
use crate::report::html::StudentPage;
use crate::report::listing::listings;
use crate::submission::{Language, Submission};
use crate::text::shell_word;

pub struct ResultsFolder {
    /// The whole path, so that printed commands work from any folder.
    pub(super) path: PathBuf,
    pub record: ClassRecord,
}

impl ResultsFolder {
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(path.is_dir(), "there is no folder named {}", path.display());
        let json = fs::read(path.join(RECORD)).with_context(|| {
            format!(
                "{} holds no class to mark; run `grade class` with it as --out first",
                path.display()
            )
        })?;
        let damaged =
            || format!("cannot read the class in {}; run `grade class` again", path.display());
        let record = serde_json::from_slice::<ClassRecord>(&json);
        let format =
            record.as_ref().map_or(OutFolder::stated_format(&json), |record| Some(record.format));
        ensure!(
            format.is_none_or(|format| format == record::FORMAT),
            "{} was written by a newer grade",
            path.display()
        );
        Ok(Self { path: path.canonicalize()?, record: record.with_context(damaged)? })
    }

    pub(super) fn overrides(&self) -> Result<Overrides> {
        Overrides::read(
            &self.path.join(OVERRIDES),
            &self.record.assignment.checks,
            &self.record.ids(),
        )
    }

    pub(super) fn gradebook(&self) -> Result<Option<Gradebook>> {
        let Some(columns) = &self.record.columns else { return Ok(None) };
        Gradebook::open(&self.path.join(SHEET_COPY), &self.record.assignment.title, columns)
            .map(Some)
    }

    /// As `overrides.csv` has them at this moment. Replay commands name the unpacked hand-ins.
    pub fn marks(&self) -> Result<Marks> {
        let mut marks = Marks::of(&self.record, &self.overrides()?);
        let assignment = self.record.assignment.argument();
        for report in &mut marks.results.submissions {
            let path = self.folder_of(&report.stem);
            for check in &mut report.checks {
                check.replay_from(&path.to_string_lossy(), Some(&assignment));
            }
        }
        Ok(marks)
    }

    /// The report that a student gets. Its commands work beside their own files, or in a starter kit.
    pub fn for_student(&self, report: &Report) -> Report {
        let files = self.record.student(&report.id).map_or(&[][..], |student| &student.files);
        let path = match files {
            [only] if Language::of(only).is_some() => only.rsplit('/').next().unwrap_or(only),
            _ => ".",
        };
        let assignment = &self.record.assignment;
        let name = if assignment.folder.is_some() { FOLDER_IN_AN_EXPORT } else { &assignment.name };
        let mut report = report.clone().for_student();
        for check in &mut report.checks {
            check.replay_from(path, Some(name.as_ref()));
        }
        report
    }

    /// What a marker is shown of one student.
    pub fn page_of<'a>(&'a self, report: &'a Report) -> StudentPage<'a> {
        let student = self.record.student(&report.id);
        let submission = student.and_then(|student| self.submission(student).ok());
        let command = format!(
            "grade play {} {}",
            shell_word(&self.path.to_string_lossy()),
            shell_word(&report.stem)
        );
        StudentPage {
            title: &self.record.assignment.title,
            report,
            listings: listings(&submission.unwrap_or_default().files),
            play_command: student
                .is_some_and(|student| student.verdicts.error.is_none())
                .then_some(command),
        }
    }

    fn folder_of(&self, stem: &str) -> PathBuf {
        self.path.join(SUBMISSIONS).join(stem)
    }

    pub fn submission(&self, student: &Student) -> Result<Submission> {
        let folder = self.folder_of(&student.stem);
        unpacked::read(&folder, &student.files)
            .with_context(|| format!("cannot read {}", folder.display()))
    }

    /// By their id, or by the name of their folder.
    pub fn find_student(&self, id: &str) -> Result<&Student> {
        if let Some(student) = self.record.students.iter().find(|student| student.stem == id) {
            return Ok(student);
        }
        let id = self.record.ids().find(id)?;
        self.record.student(id).context("every id is a student's")
    }

    /// What a decision on one of a student's checks, or on `total` or `adjust`, would now rest on.
    pub fn basis(&self, student: &str, check: &str) -> String {
        let checks = &self.record.assignment.checks;
        let verdicts = self.record.student(student).map(|student| &student.verdicts);
        verdicts
            .zip(Ruling::on(check, checks))
            .map(|(verdicts, ruling)| basis_of(ruling, verdicts))
            .unwrap_or_default()
    }

    /// The text of `overrides.csv` with `changes` made.
    pub(super) fn overrides_with(&self, changes: &[Change], by: &str) -> Result<Vec<u8>> {
        self.overrides()?.with(changes, by, &self.record.assignment.checks, &self.record.ids())
    }
}
