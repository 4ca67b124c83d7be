//! The class's `index.html`, and each student's feedback page. Both work offline.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::{Report, Results, text};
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
    checks: &'a [Check],
}

#[derive(Clone, Copy)]
struct Student<'a> {
    number: usize,
    report: &'a Report,
    page: &'a str,
}

struct Bar {
    label: String,
    count: usize,
    /// Its length, in per cent.
    length: usize,
}

struct Mistake<'a> {
    check: &'a str,
    what: &'a str,
    students: Vec<Student<'a>>,
}

fn percent(report: &Report) -> Option<usize> {
    report.score.map(|score| {
        if report.max_score > 0.0 {
            (100.0 * score / report.max_score + 1e-9) as usize
        } else {
            100
        }
    })
}

impl Student<'_> {
    fn lost(&self) -> String {
        self.report
            .checks
            .iter()
            .filter(|check| check.is_lost())
            .map(|check| &*check.id)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// `pages` are the feedback pages' paths, in the order of the submissions.
pub fn index(results: &Results, checks: &[Check], pages: &[String]) -> Result<String> {
    let students = results
        .submissions
        .iter()
        .zip(pages)
        .enumerate()
        .map(|(number, (report, page))| Student { number, report, page });
    let students: Vec<Student> = students.collect();
    let mut scores: Vec<usize> = results.submissions.iter().filter_map(percent).collect();
    scores.sort_unstable();
    let tenths: Vec<usize> = (0..=10)
        .map(|tenth| scores.iter().filter(|&&score| (score / 10).min(10) == tenth).count())
        .collect();
    let tallest = tenths.iter().copied().max().unwrap_or(0).max(1);
    let label = |tenth: usize| if tenth == 10 { "100+".into() } else { format!("{}", 10 * tenth) };
    let histogram = tenths
        .iter()
        .enumerate()
        .map(|(tenth, &count)| Bar { label: label(tenth), count, length: 100 * count / tallest })
        .collect();

    let failure_rate = |check: &Check| {
        let judged = results
            .submissions
            .iter()
            .flat_map(|report| &report.checks)
            .filter(|result| result.id == check.id);
        let statuses: Vec<Status> = judged
            .map(|result| result.status)
            .filter(|status| matches!(status, Status::Passed | Status::Failed))
            .collect();
        let count = statuses.iter().filter(|&&status| status == Status::Failed).count();
        Bar {
            label: check.id.to_string(),
            count,
            length: (100 * count + statuses.len() / 2) / statuses.len().max(1),
        }
    };
    let mut failures: Vec<Bar> =
        checks.iter().filter(|check| !check.extra).map(failure_rate).collect();
    failures.sort_by_key(|bar| std::cmp::Reverse(bar.length));

    let mut groups: BTreeMap<(&str, &str), Vec<Student>> = BTreeMap::new();
    for student in &students {
        for check in student
            .report
            .checks
            .iter()
            .filter(|check| check.status == Status::Failed && !check.extra)
        {
            let unbuilt = (student.report.diagnostics.games == 0).then_some("it does not compile");
            groups
                .entry((
                    &check.id,
                    check.cause.as_deref().or(unbuilt).unwrap_or("no single known cause"),
                ))
                .or_default()
                .push(*student);
        }
    }
    let mut mistakes: Vec<Mistake> = groups
        .into_iter()
        .map(|((check, what), students)| Mistake { check, what, students })
        .collect();
    mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.students.len()));
    let median = scores.get(scores.len() / 2).copied();
    Ok(Index { title: &results.title, students, median, histogram, failures, mistakes, checks }
        .render()?)
}

/// A diff's line in pieces, each with whether it is marked.
fn pieces(line: &Line) -> Vec<(bool, String)> {
    let marks = line.marks.chars().map(|mark| mark == '^').chain(std::iter::repeat(false));
    let marked: Vec<(char, bool)> = line.text.chars().zip(marks).collect();
    marked
        .chunk_by(|a, b| a.1 == b.1)
        .map(|run| (run[0].1, run.iter().map(|(c, _)| c).collect()))
        .collect()
}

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
