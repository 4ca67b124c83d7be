//! `overrides.csv`: a person's last word on a check or on a whole mark.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::file_names::{OVERRIDES, RESULTS};
use super::sheet::{self, Row, Sheet, loose_id};
use crate::assignment::{Assignment, Check};
use crate::report::{CheckReport, Report};
use crate::submission::lms::HandIn;
use crate::text::{nearest, printable};
use crate::verdict::{Status, Verdict};

/// In place of a check's id, it sets the whole mark.
const TOTAL: &str = "total";
/// It starts with the byte-order mark that makes Excel read and save UTF-8.
const EMPTY_FILE: &str = "\u{feff}id,check,points,comment\r\n";

#[derive(Default)]
pub struct Overrides {
    all: Vec<Override>,
    /// The files of the last run, which are what the person saw.
    last_run: Vec<GradedFiles>,
}

/// One row of the file.
struct Override {
    student: String,
    /// The check's place in the assignment. `None` for the whole mark.
    check: Option<usize>,
    /// `None` to add only a comment.
    points: Option<f64>,
    comment: String,
}

/// The part of an earlier `results.json` that says which files were graded.
#[derive(Deserialize)]
struct LastRun {
    submissions: Vec<GradedFiles>,
}

#[derive(Deserialize)]
struct GradedFiles {
    id: String,
    sha256: Option<String>,
}

impl Overrides {
    /// Reads the file in the output folder. If there is none, it leaves an empty one to fill in.
    pub fn read(out: &Path, assignment: &Assignment, hand_ins: &[HandIn]) -> Result<Self> {
        let path = out.join(OVERRIDES);
        if path.symlink_metadata().is_err() {
            fs::write(&path, EMPTY_FILE)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let sheet = Sheet::open(&path)?;
        let mut rows = sheet.rows.iter();
        let Some(headings) = rows.find_map(Headings::of) else {
            ensure!(
                sheet.rows.is_empty(),
                "{} needs the headings id, check, points and comment",
                path.display()
            );
            return Ok(Self::default());
        };
        let ids: Vec<&str> = hand_ins.iter().map(|hand_in| hand_in.id.as_str()).collect();
        let mut overrides = Self::default();
        for row in rows {
            Override::read(row, &headings, &assignment.checks, &ids)
                .and_then(|new| overrides.add(new))
                .with_context(|| format!("{}, line {}", path.display(), row.line))?;
        }
        if !overrides.all.is_empty() {
            overrides.last_run = last_run(out).unwrap_or_default();
        }
        Ok(overrides)
    }

    fn add(&mut self, new: Override) -> Result<()> {
        let is_repeat =
            self.all.iter().any(|old| old.student == new.student && old.check == new.check);
        ensure!(!is_repeat, "an earlier line has the same id and check");
        self.all.push(new);
        Ok(())
    }

    /// Whether a student with an override has handed in other files since the last run.
    pub fn is_outdated(&self, report: &Report) -> bool {
        let has_override = self.all.iter().any(|row| row.student == report.id);
        let mut earlier = self.last_run.iter().filter(|last| last.id == report.id);
        has_override && earlier.any(|last| last.sha256.is_some() && last.sha256 != report.sha256)
    }

    pub fn apply(&self, report: &mut Report, assignment: &Assignment) {
        let own: Vec<&Override> = self.all.iter().filter(|row| row.student == report.id).collect();
        for row in &own {
            let Some(check) = row.check else { continue };
            if report.checks.is_empty() {
                report.checks = assignment.checks.iter().map(left_to_a_person).collect();
            }
            row.apply_to_check(&mut report.checks[check]);
            report.add_up();
        }
        // The whole mark comes last, so that no sum of checks undoes it.
        if let Some(total) = own.iter().find(|row| row.check.is_none()) {
            total.apply_to_total(report);
        }
        if report.score.is_some()
            && let Some(error) = report.error.take()
        {
            report
                .notes
                .push(format!("A person marked this, because the grader could not: {error}"));
        }
    }
}

fn last_run(out: &Path) -> Option<Vec<GradedFiles>> {
    let json = fs::read(out.join(RESULTS)).ok()?;
    let run: LastRun = serde_json::from_slice(&json).ok()?;
    Some(run.submissions)
}

/// A check of a submission that was never judged. Extra credit need not wait for a decision.
fn left_to_a_person(check: &Check) -> CheckReport {
    let mut result = CheckReport::new(check, &Verdict::undecided("left to a person"));
    if check.extra {
        result.status = Status::Failed;
    }
    result
}

/// Which column holds what.
struct Headings {
    id: usize,
    check: usize,
    points: usize,
    comment: Option<usize>,
    count: usize,
}

impl Headings {
    fn of(row: &Row) -> Option<Self> {
        Some(Self {
            id: row.find("id")?,
            check: row.find("check")?,
            points: row.find("points")?,
            comment: row.find("comment"),
            count: row.cells.len(),
        })
    }
}

impl Override {
    fn read(row: &Row, headings: &Headings, checks: &[Check], ids: &[&str]) -> Result<Self> {
        let spills = row.cells.iter().skip(headings.count).any(|cell| !cell.trim().is_empty());
        ensure!(
            !spills,
            "it has more cells than there are headings; put quotes around a cell that holds a comma"
        );
        let student = student_with_id(row.cell(headings.id), ids)?;
        let check = check_named(row.cell(headings.check), checks)?;
        let most = match check {
            Some(check) => checks[check].points,
            None => checks.iter().map(|check| check.points).sum(),
        };
        let written = row.cell(headings.points);
        let points = sheet::number(written).filter(|&points| points <= most);
        let comment = headings.comment.map_or("", |column| row.cell(column));
        let is_only_a_comment = written.is_empty() && !comment.is_empty();
        ensure!(
            points.is_some() || is_only_a_comment,
            "the points must be a number from 0 to {most}, not `{written}`"
        );
        let comment = printable(&comment.replace('\r', ""));
        Ok(Self { student: student.into(), check, points, comment })
    }

    fn apply_to_check(&self, check: &mut CheckReport) {
        if let Some(points) = self.points {
            check.points = points;
            check.status = if points >= check.max_points { Status::Passed } else { Status::Failed };
        }
        check.comment = Some(self.in_words(check.max_points));
    }

    fn apply_to_total(&self, report: &mut Report) {
        report.score = self.points.or(report.score);
        report.needs_review = report.score.is_none();
        report.notes.push(format!("From your instructor: {}", self.in_words(report.max_score)));
    }

    /// `Nearly right (set to 3 of 5)`
    fn in_words(&self, most: f64) -> String {
        let mut words = self.comment.clone();
        if let Some(points) = self.points {
            words += &format!(" (set to {points} of {most})");
        }
        words.trim().into()
    }
}

/// The one of `ids` that is meant, though a spreadsheet may have changed how it is written.
fn student_with_id<'a>(id: &str, ids: &[&'a str]) -> Result<&'a str> {
    if let Some(exact) = ids.iter().find(|&&other| other == id) {
        return Ok(exact);
    }
    let alike: Vec<&str> =
        ids.iter().copied().filter(|other| loose_id(other) == loose_id(id)).collect();
    if let [only] = alike[..] {
        return Ok(only);
    }
    // No id is suggested for a number, because one that is a digit off is another student's.
    ensure!(
        id.contains(char::is_alphabetic),
        "no submission has the id `{id}`; mark a student who uploaded nothing in the gradebook itself"
    );
    let meant = nearest(id, ids.iter().copied()).unwrap_or_default();
    bail!("no submission has the id `{id}`; did you mean `{meant}`?")
}

/// A check's place among `checks`, or `None` for the whole mark.
fn check_named(name: &str, checks: &[Check]) -> Result<Option<usize>> {
    let exact = checks.iter().position(|check| &*check.id == name);
    let found = exact.or(checks.iter().position(|check| check.id.eq_ignore_ascii_case(name)));
    if found.is_none() && !name.eq_ignore_ascii_case(TOTAL) {
        let names = checks.iter().map(|check| &*check.id).chain([TOTAL]);
        bail!(
            "there is no check `{name}`; did you mean `{}`?",
            nearest(name, names).unwrap_or_default()
        );
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::{Folder, Manifest};
    use crate::verdict::CheckId;

    /// The report of student 042, who could not be graded, after these rows of overrides.
    fn overridden(rows: &str) -> Result<Report> {
        let checks = ["sum", "mean"].map(|id| Check::new(CheckId::named(id), "", 5.0));
        let folder = Folder { name: "lab".into(), path: None, files: Default::default() };
        let assignment = Assignment::new(folder, Manifest::default(), checks.into(), false)?;
        let mut hand_in = HandIn::default();
        hand_in.id = "042".into();
        let out = tempfile::tempdir()?;
        fs::write(out.path().join(OVERRIDES), format!("{EMPTY_FILE}{rows}"))?;
        let refused = Report::refused(&anyhow::anyhow!("it is a PDF"), Some(&assignment));
        let mut report = Report { id: hand_in.id.clone(), ..refused };
        Overrides::read(out.path(), &assignment, &[hand_in])?.apply(&mut report, &assignment);
        Ok(report)
    }

    #[test]
    fn there_is_a_mark_once_every_check_is_decided() {
        assert_eq!(overridden("42,sum,5,").unwrap().score, None);
        let report = overridden("42,sum,5,\n042,MEAN,2.5,nearly").unwrap();
        assert_eq!((report.score, report.error), (Some(7.5), None));
        assert_eq!(report.checks[0].status, Status::Passed);
        assert_eq!(report.checks[1].comment.as_deref(), Some("nearly (set to 2.5 of 5)"));
    }

    #[test]
    fn a_total_wins_wherever_it_stands() {
        let report = overridden("42,total,9,\n42,sum,1,").unwrap();
        assert_eq!((report.score, report.needs_review), (Some(9.0), false));
    }

    #[test]
    fn a_row_that_cannot_be_meant_is_refused_with_its_line() {
        for (rows, complaint) in [
            ("42,sum,6,", "line 2: the points must be a number from 0 to 5"),
            ("42,sum,,", "line 2: the points must be"),
            ("43,sum,1,", "line 2: no submission has the id `43`"),
            ("42,maen,1,", "did you mean `mean`?"),
            ("42,sum,1,good, but late", "line 2: it has more cells"),
            ("42,sum,1,\n042,sum,2,", "line 3: an earlier line"),
        ] {
            let error = format!("{:#}", overridden(rows).err().unwrap());
            assert!(error.contains(complaint), "{error}");
        }
    }
}
