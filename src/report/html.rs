//! The class's `index.html`, and each student's feedback page. Both work offline.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::check_report::CheckReport;
use super::questions::{ClassQuestion, class_questions};
use super::results::Results;
use super::statistics::{self, Bar, percent};
use super::student_report::Report;
use super::text;
use crate::assignment::Check;
use crate::text::one_line;
use crate::transcript::diff::{Line, Side};
use crate::verdict::Status;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    title: &'a str,
    report: &'a Report,
}

pub fn feedback(report: &Report, title: &str) -> Result<String> {
    Ok(Feedback { title, report: &report.clone().for_student() }.render()?)
}

#[derive(Template)]
#[template(path = "index.html")]
struct Index<'a> {
    title: &'a str,
    students: Vec<Student<'a>>,
    median: Option<usize>,
    histogram: Vec<Bar>,
    failures: Vec<Bar>,
    mistakes: Vec<Mistake<'a>>,
    questions: Vec<ClassQuestion<'a>>,
    checks: &'a [Check],
}

#[derive(Clone, Copy)]
struct Student<'a> {
    /// Links within the page go by this.
    number: usize,
    report: &'a Report,
    page: &'a str,
}

/// The students who failed one check for one reason.
struct Mistake<'a> {
    check: &'a str,
    what: &'a str,
    students: Vec<Student<'a>>,
}

impl Student<'_> {
    fn lost(&self) -> String {
        self.report.ids_of(CheckReport::is_lost)
    }
}

/// `pages` are the feedback pages' paths, in the order of the submissions.
pub fn index(results: &Results, checks: &[Check], pages: &[String]) -> Result<String> {
    let reports = &results.submissions;
    let mut students = Vec::new();
    for (report, page) in reports.iter().zip(pages) {
        students.push(Student { number: students.len(), report, page });
    }
    let index = Index {
        title: &results.title,
        median: statistics::median(reports),
        histogram: statistics::histogram(reports),
        failures: statistics::failure_rates(reports, checks),
        mistakes: shared_mistakes(&students),
        questions: class_questions(reports),
        students,
        checks,
    };
    Ok(index.render()?)
}

/// The failures of required checks, grouped by check and cause, the commonest first.
fn shared_mistakes<'a>(students: &[Student<'a>]) -> Vec<Mistake<'a>> {
    let mut groups: BTreeMap<(&str, &str), Vec<Student>> = BTreeMap::new();
    for &student in students {
        for check in &student.report.checks {
            if check.status == Status::Failed && !check.extra {
                let cause = cause_of(check, student.report);
                groups.entry((&check.id, cause)).or_default().push(student);
            }
        }
    }
    let mut mistakes = Vec::new();
    for ((check, what), students) in groups {
        mistakes.push(Mistake { check, what, students });
    }
    mistakes.sort_by_key(|mistake| Reverse(mistake.students.len()));
    mistakes
}

fn cause_of<'a>(check: &'a CheckReport, report: &Report) -> &'a str {
    match &check.cause {
        Some(cause) => cause,
        None if report.diagnostics.games == 0 => "it does not compile",
        None => "no single known cause",
    }
}

/// A stretch of a diff's line that is all marked as different, or all unmarked.
struct Piece {
    is_marked: bool,
    text: String,
}

fn pieces(line: &Line) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut marks = line.marks.chars();
    for character in line.text.chars() {
        let is_marked = marks.next() == Some('^');
        match pieces.last_mut() {
            Some(last) if last.is_marked == is_marked => last.text.push(character),
            _ => pieces.push(Piece { is_marked, text: character.into() }),
        }
    }
    pieces
}

/// The CSS class of a diff's line.
fn side(line: &Line) -> &'static str {
    match line.side {
        Side::Both => "both",
        Side::Expected => "expected",
        Side::Actual => "actual",
    }
}

fn name(report: &Report) -> String {
    one_line(&report.name)
}
