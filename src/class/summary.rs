//! What the instructor is told once a class is graded.

use std::path::PathBuf;

use super::file_names::{GRADEBOOK, INDEX};
use super::gradebook::FilledSheet;
use crate::read::own_words::ANSWERS_FILE;
use crate::report::Results;
use crate::report::questions::class_questions;
use crate::text::{count, one_line};

/// A class whose results have been written out.
pub struct GradedClass {
    pub results: Results,
    /// Where the submissions came from, such as `Canvas` or `a folder`.
    pub layout: &'static str,
    /// How many submissions an earlier run had already graded.
    pub reused: usize,
    pub filled: Option<FilledSheet>,
    pub out: PathBuf,
}

impl GradedClass {
    pub fn summary(&self) -> String {
        let mut lines = self.totals();
        lines.extend(self.questions());
        lines.extend(self.unmarked_students());
        if let Some(filled) = &self.filled {
            for (remark, people) in &filled.remarks {
                lines.extend(list(remark.heading(), people));
            }
        }
        lines.push(String::new());
        lines.push(format!("Open {}", self.out.join(INDEX).display()));
        if let Some(filled) = &self.filled {
            lines.push(self.what_to_upload(filled));
        }
        lines.iter().map(|line| one_line(line) + "\n").collect()
    }

    fn totals(&self) -> Vec<String> {
        let Self { results, layout, reused, .. } = self;
        let reports = &results.submissions;
        let submissions = count(reports.len(), "submission");
        let graded_now = reports.len() - reused;
        let passed = reports.iter().filter(|report| report.has_passed()).count();
        vec![
            format!(
                "{}: {submissions} from {layout} ({graded_now} graded now, {reused} unchanged)",
                results.title
            ),
            format!("{passed} passed every required check."),
        ]
    }

    fn questions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for asked in class_questions(&self.results.submissions) {
            lines.push(String::new());
            lines.push(format!(
                "{} ({})",
                asked.question.text(),
                count(asked.students.len(), "student")
            ));
            let details = format!("{}\n{}", asked.question.example.text(), asked.answer());
            lines.extend(details.lines().map(|line| format!("  {line}").trim_end().into()));
        }
        let heading = format!(
            "Questions about wording; copy each answer into the assignment's {ANSWERS_FILE}, as true or false, and run this again"
        );
        list(&heading, &lines)
    }

    fn unmarked_students(&self) -> Vec<String> {
        let (mut undecided, mut in_trouble) = (Vec::new(), Vec::new());
        for report in self.results.submissions.iter().filter(|report| report.needs_review) {
            let line = format!("{}: {}", report.name_and_id(), report.doubt());
            if report.is_trouble {
                in_trouble.push(line);
            } else {
                undecided.push(line);
            }
        }
        let mut lines =
            list("Needs a human look; settle each in overrides.csv and run this again", &undecided);
        lines.extend(list(
            "Not graded, because of the grader's own trouble; mend the cause and run this again",
            &in_trouble,
        ));
        lines
    }

    fn what_to_upload(&self, filled: &FilledSheet) -> String {
        let sheet = self.out.join(GRADEBOOK);
        if filled.marks == 0 {
            return format!("No mark went into {}; see the lists above", sheet.display());
        }
        let marks = count(filled.marks, "mark");
        format!("Upload {}, which has {marks} under `{}`", sheet.display(), filled.column)
    }
}

/// The lines of a list under its heading. An empty list has none.
fn list(heading: &str, people: &[String]) -> Vec<String> {
    if people.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![String::new(), format!("{heading}:")];
    lines.extend(people.iter().map(|person| format!("  {person}")));
    lines
}
