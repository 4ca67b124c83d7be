//! Filling each page in from the folder as it is now. A page that does not exist is `None`.

use std::path::Path;

use anyhow::Result;
use askama::Template;

use super::form::{self, FormRow};
use super::items::{CLASS_PAGE, Items, question_address};
use super::pages::{Frame, GroupPage, MarkingPage, QuestionPage};
use crate::class::{Change, Marks, ResultsFolder};
use crate::report::Report;
use crate::report::html::{self, Index, Pages, StudentPage};
use crate::report::mistakes::shared_mistakes;
use crate::report::questions::class_questions;

/// A save that did not go through, to be shown again with what was typed.
#[derive(Default)]
pub struct Refusal {
    pub why: String,
    pub changes: Vec<Change>,
}

pub struct View<'a> {
    folder: ResultsFolder,
    marks: Marks,
    notice: &'a str,
    marker: &'a str,
    refusal: &'a Refusal,
}

impl<'a> View<'a> {
    pub fn open(
        out: &Path,
        notice: &'a str,
        marker: &'a str,
        refusal: &'a Refusal,
    ) -> Result<Self> {
        let folder = ResultsFolder::open(out)?;
        Ok(Self { marks: folder.marks()?, folder, notice, marker, refusal })
    }

    fn frame(&self, address: &str) -> Frame<'a> {
        Frame {
            neighbours: Items::of(&self.marks).around(address),
            notice: self.notice,
            refusal: self.refusal.why.clone(),
            marker: self.marker,
        }
    }

    pub fn first_open_item(&self) -> String {
        self.frame(CLASS_PAGE).neighbours.next
    }

    pub fn class(&self) -> Result<String> {
        let mut index =
            Index::new(&self.marks.results, &self.folder.record.assignment.checks, Pages::Served);
        (index.absent, index.notice) = (&self.marks.absent, self.notice);
        Ok(index.render()?)
    }

    pub fn feedback(&self, stem: &str) -> Result<Option<String>> {
        let Some(report) = self.marks.report(stem) else { return Ok(None) };
        html::feedback(&self.folder.for_student(report), &self.marks.results.title).map(Some)
    }

    pub fn student(&self, stem: &str) -> Result<Option<String>> {
        let Some(report) = self.marks.report(stem) else { return Ok(None) };
        let mut rows = form::rows_for(&self.folder, report);
        form::refill(&mut rows, &self.refusal.changes);
        let StudentPage { title, listings, play_command, .. } = self.folder.page_of(report);
        let frame = self.frame(&Pages::Served.student(report));
        Ok(Some(MarkingPage { frame, title, report, listings, play_command, rows }.render()?))
    }

    pub fn question(&self, key: &str) -> Result<Option<String>> {
        let questions = class_questions(&self.marks.results.submissions);
        let Some(asked) = questions.iter().find(|asked| asked.key == key) else { return Ok(None) };
        Ok(Some(QuestionPage { frame: self.frame(&question_address(key)), asked }.render()?))
    }

    pub fn group(&self, key: &str) -> Result<Option<String>> {
        let mistakes = shared_mistakes(&self.marks.results.submissions);
        let Some(mistake) = mistakes.iter().find(|mistake| mistake.key == key) else {
            return Ok(None);
        };
        let members =
            mistake.students.iter().map(|report| self.member(report, &mistake.check.id)).collect();
        let entry =
            self.refusal.changes.first().map(|change| change.entry.clone()).unwrap_or_default();
        Ok(Some(GroupPage { frame: self.frame(CLASS_PAGE), mistake, members, entry }.render()?))
    }

    /// Someone who has already been marked for the check is left out unless the marker ticks them.
    fn member<'r>(&self, report: &'r Report, check: &str) -> (&'r Report, FormRow, bool) {
        let row = FormRow::new(&self.folder, report, check, form::decision_on(report, check));
        let refused = &self.refusal.changes;
        let was_ticked =
            refused.iter().any(|change| change.student == report.id && change.was == row.was);
        let is_ticked = if refused.is_empty() { row.entry.is_empty() } else { was_ticked };
        (report, row, is_ticked)
    }
}
