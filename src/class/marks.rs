//! From the grader's verdicts and people's decisions to each student's mark.

use super::lateness::{Lateness, lateness, penalty};
use super::overrides::{Entry, Extension, Override, Overrides, Ruling, basis_of, what_changed};
use super::record::{ClassRecord, Student};
use crate::assignment::Check;
use crate::report::{Adjustment, CheckReport, Decision, Report, Results, Total};
use crate::verdict::{Status, Verdict};

pub struct Marks {
    /// Everyone who handed something in, or about whom something was decided.
    pub results: Results,
    /// The rest of the sheet.
    pub absent: Vec<Report>,
    /// Everyone who was not surely on time, if lateness is charged for.
    pub(super) lateness: Vec<(String, Lateness)>,
    pub warnings: Vec<String>,
}

impl Marks {
    pub(super) fn of(record: &ClassRecord, overrides: &Overrides) -> Self {
        let assignment = &record.assignment;
        let results = Results::of_class(&assignment.name, &assignment.title, Vec::new());
        let mut marks =
            Self { results, absent: Vec::new(), lateness: Vec::new(), warnings: Vec::new() };
        for student in &record.students {
            let rows: Vec<&Override> = overrides.of_student(&student.verdicts.id).collect();
            let report = marks.mark(record, student, &rows);
            let is_marked = rows.iter().any(|row| !matches!(row.ruling, Ruling::Extension(_)));
            if student.is_absent && !is_marked {
                marks.absent.push(report);
            } else {
                marks.results.submissions.push(report);
            }
        }
        marks
    }

    /// The student whose files are named by `stem`.
    pub fn report(&self, stem: &str) -> Option<&Report> {
        self.results.submissions.iter().chain(&self.absent).find(|report| report.stem == stem)
    }

    fn mark(&mut self, record: &ClassRecord, student: &Student, rows: &[&Override]) -> Report {
        let mut report = Report {
            stem: student.stem.clone(),
            is_trouble: student.is_trouble,
            ..student.verdicts.clone()
        };
        report.notes.extend_from_slice(&student.notes);
        decide_checks(&mut report, &record.assignment.checks, rows);
        // The whole mark comes after the checks, so that no sum of them undoes it.
        for row in rows {
            match row.ruling {
                Ruling::Total(points) => self.set_total(&mut report, points, &row.entry),
                Ruling::Adjust(size) => {
                    let reason = if row.entry.comment.is_empty() {
                        "adjusted by your instructor"
                    } else {
                        &row.entry.comment
                    };
                    let points = size.in_points(report.max_score);
                    report.adjustments.push(Adjustment::new(points, reason.into()));
                }
                Ruling::Check(..) | Ruling::Extension(_) => {}
            }
            report.decisions.push(decision(record, student, row));
        }
        self.charge_for_lateness(&mut report, record, student, rows);
        report.adjust();
        report.needs_review = report.score.is_none() || report.has_outdated_decision();
        if report.score.is_some()
            && let Some(error) = report.error.take()
        {
            report
                .notes
                .push(format!("A person marked this, because the grader could not: {error}"));
        }
        report
    }

    fn set_total(&mut self, report: &mut Report, points: Option<f64>, entry: &Entry) {
        report.score = points.or(report.score);
        report.total = Some(Total { points, words: in_words(points, entry, report.max_score) });
        if let Some(points) = points.filter(|&points| points > report.max_score) {
            let (who, most) = (report.name_and_id(), report.max_score);
            self.warnings
                .push(format!("{who} is given a total of {points}, above their maximum of {most}"));
        }
    }

    fn charge_for_lateness(
        &mut self,
        report: &mut Report,
        record: &ClassRecord,
        student: &Student,
        rows: &[&Override],
    ) {
        let extension: Option<Extension> = rows.iter().find_map(|row| match row.ruling {
            Ruling::Extension(extension) => Some(extension),
            _ => None,
        });
        let Some(policy) = &record.assignment.late else {
            if extension.is_some() {
                let who = report.name_and_id();
                self.warnings
                    .push(format!("{who} has an extension, but the assignment has no [late]"));
            }
            return;
        };
        if student.is_absent {
            return;
        }
        match lateness(policy, student, extension) {
            Lateness::Days(0) => report.late = false,
            Lateness::Days(days) => {
                report.late = true;
                report.adjustments.push(penalty(policy, days, report.max_score));
                self.lateness.push((report.name_and_id(), Lateness::Days(days)));
            }
            unknown => self.lateness.push((report.name_and_id(), unknown)),
        }
    }
}

fn decide_checks(report: &mut Report, checks: &[Check], rows: &[&Override]) {
    // Alone, the grader leaves a manual check out. In a class, the mark waits for it.
    for (result, check) in report.checks.iter_mut().zip(checks).filter(|(_, check)| check.manual) {
        *result = left_to_a_person(check);
    }
    for row in rows {
        let Ruling::Check(at, points) = row.ruling else { continue };
        if report.checks.is_empty() {
            report.checks = checks.iter().map(left_to_a_person).collect();
        }
        let result = &mut report.checks[at];
        if let Some(points) = points {
            result.decide(points);
        }
        result.comment = Some(in_words(points, &row.entry, result.max_points));
    }
    if !report.checks.is_empty() {
        report.add_up();
    }
}

/// Extra credit that the grader could not judge need not wait for a decision.
fn left_to_a_person(check: &Check) -> CheckReport {
    let has_own_words = check.manual && !check.description.is_empty();
    let message = if has_own_words { &check.description } else { "left to a person" };
    let mut result = CheckReport::new(check, &Verdict::undecided(message));
    if check.extra && !check.manual {
        result.status = Status::Failed;
    }
    result
}

/// `Nearly right (set to 3 of 5)`
fn in_words(points: Option<f64>, entry: &Entry, most: f64) -> String {
    match points {
        Some(points) => format!("{} (set to {points} of {most})", entry.comment).trim().into(),
        None => entry.comment.clone(),
    }
}

fn decision(record: &ClassRecord, student: &Student, row: &Override) -> Decision {
    let then = if row.basis.is_empty() { record.bases.get(&row.key()) } else { Some(&row.basis) };
    let now = basis_of(row.ruling, &student.verdicts);
    Decision {
        check: row.check.clone(),
        points: row.entry.points.clone(),
        comment: row.entry.comment.clone(),
        by: row.by.clone(),
        outdated: then.and_then(|then| what_changed(then, &now)),
        basis: now,
    }
}
