//! What the instructor is told once a class is graded.

use std::path::PathBuf;

use super::file_names::{FEEDBACK_ZIP, GRADEBOOK, INDEX, OVERRIDES};
use super::gradebook::FilledSheet;
use super::lateness::Lateness;
use super::publishing::Published;
use super::record::ClassRecord;
use crate::read::own_words::ANSWERS_FILE;
use crate::report::questions::class_questions;
use crate::report::{Report, Results};
use crate::submission::lms::Layout;
use crate::text::{count, one_line, shell_word};

/// A class whose results have been written out.
pub struct GradedClass {
    pub(super) record: ClassRecord,
    pub(super) published: Published,
    /// How many submissions an earlier run had already graded.
    pub(super) reused: usize,
    /// A line for each student whose mark is not what it was before this run.
    pub(super) changes: Vec<String>,
    pub(super) out: PathBuf,
}

impl GradedClass {
    pub fn results(&self) -> &Results {
        &self.published.marks.results
    }

    fn reports(&self) -> impl Iterator<Item = &Report> {
        self.results().submissions.iter()
    }

    pub fn summary(&self) -> String {
        let mut lines = self.totals();
        lines.extend(list("Marks that changed", &self.changes));
        lines.extend(self.questions());
        lines.extend(self.unmarked_students());
        lines.extend(self.decisions_to_confirm());
        lines.extend(self.lateness());
        lines.extend(self.identical_hand_ins());
        for (remark, people) in self.published.filled.iter().flat_map(|filled| &filled.remarks) {
            lines.extend(list(remark.heading(), people));
        }
        lines.extend(self.without_feedback());
        lines.push(String::new());
        lines.push(format!("Open {}", self.out.join(INDEX).display()));
        if self.reports().any(|report| report.needs_review) {
            lines.push(format!(
                "Before you upload, settle what is open with: grade review {}",
                shell_word(&self.out.to_string_lossy())
            ));
        }
        lines.extend(self.published.filled.iter().map(|filled| self.what_to_upload(filled)));
        if self.record.layout.takes_feedback() {
            let (zip, lms) = (self.out.join(FEEDBACK_ZIP), self.record.layout.name());
            lines.push(format!("Upload {} to {lms}", zip.display()));
        }
        if self.record.layout == Layout::Moodle && self.record.columns.is_none() {
            lines.push("If students handed in as teams, first run this again with --gradebook. Moodle would take a team's number for some other student's.".into());
        }
        lines.iter().map(|line| one_line(line) + "\n").collect()
    }

    fn totals(&self) -> Vec<String> {
        let handed_in = self.record.students.iter().filter(|student| !student.is_absent).count();
        let (submissions, layout) = (count(handed_in, "submission"), self.record.layout.name());
        let (graded_now, reused) = (handed_in - self.reused, self.reused);
        let passed = self.reports().filter(|report| report.has_passed()).count();
        let mut lines = vec![
            format!(
                "{}: {submissions} from {layout} ({graded_now} graded now, {reused} unchanged)",
                self.results().title
            ),
            format!("{passed} passed every required check."),
        ];
        let waiting = self.reports().filter(|report| report.waits_only_for_manual_checks()).count();
        if waiting > 0 {
            let verb = if waiting == 1 { "lacks" } else { "lack" };
            lines.push(format!("{waiting} {verb} only a person's points for the manual checks."));
        }
        lines
    }

    fn decisions_to_confirm(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for report in self.reports() {
            for decision in &report.decisions {
                let (who, check, basis) = (report.name_and_id(), &decision.check, &decision.basis);
                lines.extend(
                    decision
                        .outdated
                        .iter()
                        .map(|why| format!("{who}, `{check}`: {why}; it is now for `{basis}`")),
                );
            }
        }
        let heading = format!(
            "Decisions to confirm, which still apply; confirm each in `grade review`, or put what it is now for in a column `for` of {OVERRIDES}"
        );
        list(&heading, &lines)
    }

    fn lateness(&self) -> Vec<String> {
        let (mut charged, mut no_time, mut no_zone) = (Vec::new(), Vec::new(), Vec::new());
        for (who, lateness) in &self.published.marks.lateness {
            match lateness {
                Lateness::Days(days) => charged.push(format!("{who}: {}", count(*days, "day"))),
                Lateness::NoTime => no_time.push(who.clone()),
                Lateness::NoZone => no_zone.push(who.clone()),
            }
        }
        if let (Some(why), false) = (self.why_there_are_no_times(), no_time.is_empty()) {
            return vec![String::new(), why.into()];
        }
        [
            list("Charged for lateness", &charged),
            list("Not charged for lateness, because the time of the hand-in cannot be read; use `adjust` for any that was late", &no_time),
            list("Not charged for lateness, because `due` has no time zone and these times have one; write it as in 2027-02-01T23:59:00-05:00", &no_zone),
        ]
        .concat()
    }

    fn why_there_are_no_times(&self) -> Option<&'static str> {
        match self.record.layout {
            _ if self.record.students.iter().any(|student| student.handed_in.is_some()) => None,
            Layout::Canvas => Some(
                "Canvas's download gives no times, so [late] costs nothing here. Leave it to Canvas's own late policy.",
            ),
            Layout::Folder => Some(
                "A plain folder gives no times, so [late] costs nothing here. Use `adjust` in overrides.csv.",
            ),
            Layout::Moodle if self.record.columns.is_none() => Some(
                "Moodle's download gives no times, so [late] costs nothing here. Give its worksheet with --gradebook.",
            ),
            _ => None,
        }
    }

    fn identical_hand_ins(&self) -> Vec<String> {
        let names = |group: Vec<&Report>| {
            Vec::from_iter(group.iter().map(|report| report.name_and_id())).join(", ")
        };
        let groups: Vec<String> =
            self.results().identical_groups().into_iter().map(names).collect();
        list(
            "Identical hand-ins; to find similar ones, run JPlag or Dolos on the folder `submissions`",
            &groups,
        )
    }

    fn without_feedback(&self) -> Vec<String> {
        let students = self.reports().filter_map(|report| self.record.student(&report.id));
        let left_out = students.filter(|student| student.feedback_paths.is_empty());
        let heading = format!(
            "Not in {FEEDBACK_ZIP}, because the LMS could not give it to them; send them their page"
        );
        list(&heading, &Vec::from_iter(left_out.map(|student| student.verdicts.name_and_id())))
    }

    fn questions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for asked in class_questions(&self.results().submissions) {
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
        let unmarked = self.reports().filter(|report| report.score.is_none());
        for report in unmarked.filter(|report| !report.waits_only_for_manual_checks()) {
            let line = format!("{}: {}", report.name_and_id(), report.doubt());
            if report.is_trouble {
                in_trouble.push(line);
            } else {
                undecided.push(line);
            }
        }
        let mut lines = list(
            "Needs a human look; answer their questions, or settle each in overrides.csv, and run this again",
            &undecided,
        );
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
