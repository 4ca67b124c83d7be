//! The class's page, a marker's page for each student, and each student's own. All work offline.

use anyhow::Result;
use askama::Template;

use super::listing::Listing;
use super::mistakes::{Mistake, shared_mistakes};
use super::questions::{ClassQuestion, class_questions};
use super::results::Results;
use super::statistics::{self, Bar};
use super::student_report::Report;
use crate::assignment::Check;
use crate::transcript::diff::{Line, Side};

/// Whether the class's page is a file among files, or is served by `grade review`.
#[derive(Clone, Copy, PartialEq)]
pub enum Pages {
    Files,
    Served,
}

impl Pages {
    /// The address of the marker's page for a student, from the class's page.
    pub fn student(self, report: &Report) -> String {
        let stem = percent_encoding::utf8_percent_encode(&report.stem, NOT_IN_ADDRESS);
        match self {
            Self::Files => format!("students/{stem}.html"),
            Self::Served => format!("student?id={stem}"),
        }
    }

    /// The address of the student's own page.
    pub fn feedback(self, report: &Report) -> String {
        let stem = percent_encoding::utf8_percent_encode(&report.stem, NOT_IN_ADDRESS);
        match self {
            Self::Files => format!("feedback/{stem}.html"),
            Self::Served => format!("feedback?id={stem}"),
        }
    }
}

const NOT_IN_ADDRESS: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    title: &'a str,
    report: &'a Report,
}

/// `report` must be one that its student may see.
pub fn feedback(report: &Report, title: &str) -> Result<String> {
    Ok(Feedback { title, report }.render()?)
}

/// One student's source, verdicts and games. The page of `grade review` extends this template.
#[derive(Template)]
#[template(path = "student.html")]
pub struct StudentPage<'a> {
    pub title: &'a str,
    pub report: &'a Report,
    pub listings: Vec<Listing>,
    /// `None` if there is no program to play.
    pub play_command: Option<String>,
}

#[derive(Template)]
#[template(path = "index.html")]
pub struct Index<'a> {
    title: &'a str,
    reports: &'a [Report],
    median: Option<f64>,
    histogram: Vec<Bar>,
    failures: Vec<Bar>,
    mistakes: Vec<Mistake<'a>>,
    questions: Vec<ClassQuestion<'a>>,
    /// Groups of students whose files are the same.
    identical: Vec<Vec<&'a Report>>,
    checks: &'a [Check],
    pages: Pages,
    /// Those on the sheet who handed in nothing and have no mark.
    pub absent: &'a [Report],
    /// What has just been saved.
    pub notice: &'a str,
}

impl<'a> Index<'a> {
    pub fn new(results: &'a Results, checks: &'a [Check], pages: Pages) -> Self {
        let reports = &results.submissions;
        Self {
            title: &results.title,
            reports,
            median: statistics::median(reports),
            histogram: statistics::histogram(reports),
            failures: statistics::failure_rates(reports, checks),
            mistakes: shared_mistakes(reports),
            questions: class_questions(reports),
            identical: results.identical_groups(),
            checks,
            pages,
            absent: &[],
            notice: "",
        }
    }

    fn has_open_items(&self) -> bool {
        self.reports.iter().any(|report| report.needs_review)
    }

    fn is_served(&self) -> bool {
        self.pages == Pages::Served
    }
}

/// A stretch of a diff's line that is all marked as different, or all unmarked.
pub struct Piece {
    pub is_marked: bool,
    pub text: String,
}

pub fn pieces(line: &Line) -> Vec<Piece> {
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
pub fn side(line: &Line) -> &'static str {
    match line.side {
        Side::Both => "both",
        Side::Expected => "expected",
        Side::Actual => "actual",
    }
}
