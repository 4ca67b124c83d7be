//! Who is in a class, and all that the download and the sheet say of each before any grading.

use super::file_names;
use super::gradebook::{Gradebook, SheetRow};
use super::record::Student;
use crate::assignment::Assignment;
use crate::report::Report;
use crate::submission::lms::{Download, HandIn, Layout, moodle_feedback_path};

const DRAFT_NOTE: &str = "Moodle has this as a draft that was never submitted.";

/// A student for each hand-in, in the same order, and then one for each other row of the sheet.
pub fn enrol(
    download: &Download,
    gradebook: Option<&Gradebook>,
    assignment: &Assignment,
) -> Vec<Student> {
    let mut students: Vec<Student> =
        download.hand_ins.iter().map(|hand_in| of_hand_in(hand_in, download.layout)).collect();
    if let Some(gradebook) = gradebook {
        add_the_sheet(&mut students, download, gradebook, assignment);
    }
    let stems = file_names::stems(students.iter().map(|student| &*student.verdicts.id));
    for (student, stem) in students.iter_mut().zip(stems) {
        if !download.layout.takes_feedback() {
            student.feedback_paths = vec![format!("{stem}.html")];
        }
        student.stem = stem;
    }
    students
}

fn add_the_sheet(
    students: &mut Vec<Student>,
    download: &Download,
    gradebook: &Gradebook,
    assignment: &Assignment,
) {
    let is_moodles = download.layout == Layout::Moodle && gradebook.is_moodles();
    let reports: Vec<Report> = students.iter().map(|student| student.verdicts.clone()).collect();
    let (rows, absent) = gradebook.rows_of(&reports);
    for ((student, hand_in), rows) in students.iter_mut().zip(&download.hand_ins).zip(rows) {
        add_what_the_sheet_says(student, &rows);
        // A team's number is no participant's, so its feedback goes to each member.
        if is_moodles {
            student.feedback_paths = moodle_paths(hand_in, &rows);
        }
    }
    for row in absent {
        if students.iter().any(|student| student.verdicts.id == row.id) {
            continue;
        }
        let mut student = of_absent_row(row, assignment);
        // Any hand-in shows how this Moodle names its folders.
        if is_moodles && let Some(any) = download.hand_ins.first() {
            let Report { name, id, .. } = &student.verdicts;
            student.feedback_paths.extend(moodle_feedback_path(any, name, id));
        }
        students.push(student);
    }
}

fn moodle_paths(hand_in: &HandIn, members: &[SheetRow]) -> Vec<String> {
    let mut paths = Vec::new();
    for row in members {
        let name = if row.name.is_empty() { &hand_in.name } else { &row.name };
        paths.extend(moodle_feedback_path(hand_in, name, &row.id));
    }
    paths
}

fn of_hand_in(hand_in: &HandIn, layout: Layout) -> Student {
    let HandIn { id, name, late, notes, time, .. } = hand_in.clone();
    Student {
        verdicts: Report { id, name, late, ..Report::default() },
        handed_in: time,
        feedback_paths: Vec::from_iter(layout.feedback_path(hand_in)),
        notes,
        ..Student::default()
    }
}

/// A team has a row for each member.
fn add_what_the_sheet_says(student: &mut Student, rows: &[SheetRow]) {
    if let [only] = rows {
        student.sheet_id = Some(only.id.clone());
        if !only.name.trim().is_empty() {
            student.verdicts.sheet_name = Some(only.name.clone());
        }
    }
    student.verdicts.late |= rows.iter().any(|row| row.is_late);
    student.handed_in = student.handed_in.or(rows.iter().find_map(|row| row.handed_in));
    student.own_deadline = rows.iter().find_map(|row| row.own_deadline);
    if rows.iter().any(|row| row.is_draft) {
        student.notes.push(DRAFT_NOTE.into());
    }
}

fn of_absent_row(row: SheetRow, assignment: &Assignment) -> Student {
    let nothing = Report::refused(&anyhow::anyhow!("nothing was handed in"), Some(assignment));
    let name = if row.name.is_empty() { row.id.clone() } else { row.name };
    Student {
        verdicts: Report { id: row.id, name, ..nothing },
        is_absent: true,
        ..Student::default()
    }
}
