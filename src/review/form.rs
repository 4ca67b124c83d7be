//! The rows of a marking form, and the changes that a sent form asks for.
//!
//! Each row carries what it showed, so that a save touches only what its marker changed, and
//! notices what someone else has changed meanwhile.

use super::fields::Fields;
use crate::class::{ADJUST, Change, EXTENSION, Entry, ResultsFolder, TOTAL};
use crate::report::{Decision, Report};
use crate::verdict::Status;

pub struct FormRow {
    /// The student's id.
    pub student: String,
    pub check: String,
    /// What goes beside the points, such as `of 10`.
    pub limit: String,
    /// What an empty field stands for, which is the grader's own points.
    pub placeholder: String,
    pub entry: Entry,
    /// The hash of the entry that is saved.
    pub was: String,
    /// How many decisions the form shows for this student and check.
    pub rows_shown: usize,
    pub basis: String,
    pub by: String,
    pub outdated: Option<String>,
    pub is_open: bool,
    /// The grader passed it and nobody has said otherwise, so it is folded away.
    pub has_passed: bool,
}

impl FormRow {
    pub fn new(
        folder: &ResultsFolder,
        report: &Report,
        check: &str,
        saved: Option<&Decision>,
    ) -> Self {
        let entry =
            saved.map(|saved| Entry::new(&saved.points, &saved.comment)).unwrap_or_default();
        let outdated = saved.and_then(|saved| saved.outdated.clone());
        Self {
            student: report.id.clone(),
            check: check.into(),
            limit: String::new(),
            placeholder: String::new(),
            was: entry.hash(),
            rows_shown: report.decisions.iter().filter(|decision| decision.check == check).count(),
            entry,
            basis: folder.basis(&report.id, check),
            by: saved.map(|saved| saved.by.clone()).unwrap_or_default(),
            is_open: outdated.is_some(),
            has_passed: false,
            outdated,
        }
    }
}

pub fn decision_on<'a>(report: &'a Report, check: &str) -> Option<&'a Decision> {
    report.decisions.iter().find(|decision| decision.check == check)
}

/// A row for each check, and then those for the whole mark.
pub fn rows_for(folder: &ResultsFolder, report: &Report) -> Vec<FormRow> {
    let checks = &folder.record.assignment.checks;
    let row_for = |name: &str| FormRow::new(folder, report, name, decision_on(report, name));
    let mut rows = Vec::new();
    for check in checks {
        let mut row = FormRow { limit: format!("of {}", check.points), ..row_for(&check.id) };
        match report.checks.iter().find(|result| result.id == check.id) {
            Some(result) if result.status == Status::Undecided => {
                row.is_open |= report.score.is_none()
            }
            Some(result) if result.verdict.is_none() => {
                row.placeholder = result.points.to_string();
                row.has_passed = result.status == Status::Passed && row.entry.is_empty();
            }
            _ => {}
        }
        rows.push(row);
    }
    // A check of such a name takes the word's place.
    let is_free = |word: &str| checks.iter().all(|check| !check.id.eq_ignore_ascii_case(word));
    if is_free(ADJUST) {
        let saved = report.decisions.iter().filter(|decision| decision.check == ADJUST);
        for decision in saved.map(Some).chain([None]) {
            rows.push(FormRow {
                limit: "as -4 or -10%".into(),
                ..FormRow::new(folder, report, ADJUST, decision)
            });
        }
    }
    if is_free(EXTENSION) && folder.record.assignment.late.is_some() {
        rows.push(FormRow { limit: "days".into(), ..row_for(EXTENSION) });
    }
    if is_free(TOTAL) {
        let mut row = FormRow { limit: format!("of {}", report.max_score), ..row_for(TOTAL) };
        row.is_open |= report.score.is_none() && report.checks.is_empty();
        rows.push(row);
    }
    rows
}

/// Puts what a marker typed back into the rows, after a save was refused.
pub fn refill(rows: &mut [FormRow], refused: &[Change]) {
    for change in refused {
        let own: Vec<usize> =
            (0..rows.len()).filter(|&at| rows[at].check == change.check).collect();
        let very_row = own.iter().find(|&&at| rows[at].was == change.was);
        // Otherwise someone else has changed the row, and it is theirs that the next save replaces.
        let changed_row = own.iter().rfind(|&&at| !rows[at].was.is_empty());
        if let Some(&at) = very_row.or(changed_row).or(own.last()) {
            (rows[at].entry, rows[at].has_passed) = (change.entry.clone(), false);
        }
    }
}

/// The rows of a sent form, each with the entry that `entry_for` gives for its number, if any.
fn changes(form: &Fields, entry_for: impl Fn(usize, &str) -> Option<Entry>) -> Vec<Change> {
    let mut changes = Vec::new();
    for row in (0..).take_while(|row| form.has(&format!("check.{row}"))) {
        let field = |name: &str| form.get(&format!("{name}.{row}")).to_owned();
        let (student, check, was, basis) =
            (field("student"), field("check"), field("was"), field("basis"));
        if let Some(entry) = entry_for(row, &was) {
            let rows_shown = field("rows").parse().unwrap_or(0);
            changes.push(Change { student, check, was, rows_shown, entry, basis });
        }
    }
    changes
}

/// The rows of a student's form that were edited or confirmed.
pub fn changes_for_student(form: &Fields) -> Vec<Change> {
    changes(form, |row, was| {
        let entry =
            Entry::new(form.get(&format!("points.{row}")), form.get(&format!("comment.{row}")));
        (entry.hash() != was || form.has(&format!("confirm.{row}"))).then_some(entry)
    })
}

/// One entry for each member of a group who was ticked.
pub fn changes_for_group(form: &Fields) -> Vec<Change> {
    let entry = Entry::new(form.get("points"), form.get("comment"));
    changes(form, |row, _| form.has(&format!("tick.{row}")).then(|| entry.clone()))
}
