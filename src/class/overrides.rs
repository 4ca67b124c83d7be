//! `overrides.csv`: a person's last word on a check or on a whole mark.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::sheet::{self, Row, Sheet};
use crate::assignment::{Assignment, Check};
use crate::report::{CheckReport, Report};
use crate::submission::lms::HandIn;
use crate::text::{nearest, printable};
use crate::verdict::{Status, Verdict};

const FILE: &str = "overrides.csv";
/// In place of a check's id, it sets the whole mark.
const TOTAL: &str = "total";

struct Override {
    student: String,
    /// `None` for the whole mark.
    check: Option<usize>,
    /// `None` to add only a comment.
    points: Option<f64>,
    comment: String,
}

#[derive(Deserialize)]
struct LastRun {
    submissions: Vec<Graded>,
}

#[derive(Deserialize)]
struct Graded {
    id: String,
    sha256: Option<String>,
}

#[derive(Default)]
pub struct Overrides {
    all: Vec<Override>,
    /// The files of the last run, which are what the person saw.
    last_run: Vec<Graded>,
}

impl Overrides {
    /// Reads the file in the output folder. If there is none, it leaves an empty one to fill in.
    pub fn read(out: &Path, assignment: &Assignment, hand_ins: &[HandIn]) -> Result<Self> {
        let path = out.join(FILE);
        if path.symlink_metadata().is_err() {
            fs::write(&path, "\u{feff}id,check,points,comment\r\n")
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let sheet = Sheet::open(&path)?;
        let columns = |row: &Row| {
            Some([
                row.find("id")?,
                row.find("check")?,
                row.find("points")?,
                row.find("comment").unwrap_or(usize::MAX),
            ])
        };
        let Some((at, columns)) =
            sheet.rows.iter().enumerate().find_map(|(at, row)| Some((at, columns(row)?)))
        else {
            ensure!(
                sheet.rows.is_empty(),
                "{} needs the headings id, check, points and comment",
                path.display()
            );
            return Ok(Self::default());
        };
        let (mut all, width) = (Vec::<Override>::new(), sheet.rows[at].cells.len());
        for row in &sheet.rows[at + 1..] {
            let read = || {
                let spills = row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
                ensure!(
                    !spills,
                    "it has more cells than there are headings; put quotes around a cell that holds a comma"
                );
                let new =
                    Override::read(columns.map(|column| row.cell(column)), assignment, hand_ins)?;
                ensure!(
                    all.iter().all(|old| (&old.student, old.check) != (&new.student, new.check)),
                    "an earlier line has the same id and check"
                );
                Ok(new)
            };
            all.push(read().with_context(|| format!("{}, line {}", path.display(), row.line))?);
        }
        let last_run = fs::read(out.join("results.json")).ok().filter(|_| !all.is_empty());
        let last_run = last_run.and_then(|json| serde_json::from_slice::<LastRun>(&json).ok());
        Ok(Self { all, last_run: last_run.map(|run| run.submissions).unwrap_or_default() })
    }

    /// Whether a student with an override has handed in other files since the last run.
    pub fn is_outdated(&self, report: &Report) -> bool {
        let differs = |last: &Graded| {
            last.id == report.id && last.sha256.is_some() && last.sha256 != report.sha256
        };
        self.all.iter().any(|one| one.student == report.id) && self.last_run.iter().any(differs)
    }

    pub fn apply(&self, report: &mut Report, assignment: &Assignment) {
        let own = || self.all.iter().filter(|one| one.student == report.id);
        let (of_checks, of_total): (Vec<&Override>, Vec<&Override>) =
            own().partition(|one| one.check.is_some());
        if report.checks.is_empty() && !of_checks.is_empty() {
            let open = Verdict::new(Status::Undecided, "left to a person");
            let open = |check: &Check| CheckReport {
                status: if check.extra { Status::Failed } else { Status::Undecided },
                ..CheckReport::new(check, &open)
            };
            report.checks = assignment.checks.iter().map(open).collect();
        }
        for (one, at) in of_checks.iter().filter_map(|one| Some((one, one.check?))) {
            let check = &mut report.checks[at];
            if let Some(points) = one.points {
                (check.points, check.status) = (
                    points,
                    if points >= check.max_points { Status::Passed } else { Status::Failed },
                );
            }
            check.comment = Some(one.words(check.max_points));
            report.add_up();
        }
        if let Some(one) = of_total.first() {
            report.score = one.points.or(report.score);
            report.needs_review = report.score.is_none();
            report.notes.push(format!("From your instructor: {}", one.words(report.max_score)));
        }
        if let Some(error) = report.error.take_if(|_| report.score.is_some()) {
            report
                .notes
                .push(format!("A person marked this, because the grader could not: {error}"));
        }
    }
}

impl Override {
    fn read(
        [id, check, points, comment]: [&str; 4],
        assignment: &Assignment,
        hand_ins: &[HandIn],
    ) -> Result<Self> {
        let ids = || hand_ins.iter().map(|hand_in| &*hand_in.id);
        let loosely = |other: &&str| sheet::loose_id(other) == sheet::loose_id(id);
        let only_loose_match =
            || ids().find(loosely).filter(|_| ids().filter(loosely).count() == 1);
        let Some(student) = ids().find(|other| *other == id).or_else(only_loose_match) else {
            // A number that is one digit off is another student.
            ensure!(
                id.contains(char::is_alphabetic),
                "no submission has the id `{id}`; mark a student who uploaded nothing in the gradebook itself"
            );
            bail!(
                "no submission has the id `{id}`; did you mean `{}`?",
                nearest(id, ids()).unwrap_or_default()
            )
        };
        let checks = || assignment.checks.iter().map(|check| &*check.id);
        let at = checks()
            .position(|other| other == check)
            .or(checks().position(|other| other.eq_ignore_ascii_case(check)));
        if at.is_none() && !check.eq_ignore_ascii_case(TOTAL) {
            bail!(
                "there is no check `{check}`; did you mean `{}`?",
                nearest(check, checks().chain([TOTAL])).unwrap_or_default()
            );
        }
        let most = at.map_or_else(
            || assignment.checks.iter().map(|check| check.points).sum(),
            |at| assignment.checks[at].points,
        );
        let number = sheet::number(points).filter(|&number| number <= most);
        ensure!(
            number.is_some() || points.is_empty() && !comment.is_empty(),
            "the points must be a number from 0 to {most}, not `{points}`"
        );
        Ok(Self {
            student: student.into(),
            check: at,
            points: number,
            comment: printable(&comment.replace('\r', "")),
        })
    }

    fn words(&self, most: f64) -> String {
        let set = self.points.map(|points| format!("(set to {points} of {most})"));
        format!("{} {}", self.comment, set.unwrap_or_default()).trim().into()
    }
}
