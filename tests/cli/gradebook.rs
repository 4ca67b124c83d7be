//! Filling in an LMS's sheet.

use predicates::str::contains;

use crate::class::{class_of, grade_class};
use crate::common::*;

const RIGHT: &[u8] = SUM_RIGHT.as_bytes();
const HALF: &[u8] = SUM_HALF.as_bytes();

#[test]
fn canvas_is_scaled_and_nothing_else_changes() {
    let sheet = |ada: &str, bo: &str| {
        format!(
            "Student,ID,SIS Login ID,Section,Essay (5149),Lab 1: Sum (5150),Current Score\r\n,,,,,Manual Posting,\r\n    Points Possible,,,,10.00,15.00,(read only)\r\n\
             \"Quill, Ada\",4021,007,A,9.00,{ada},90\r\n\r\n\"Li, Bo\",4022,=x,A,,{bo},\r\nCy,4023,c,A,,,\r\nDi,4024,d,A,,EX,\r\nEd,4025,e,A,,,\r\n"
        )
    };
    let desk = class_of(&[
        ("quill_4021_1_a.sh", RIGHT),
        ("li_4022_2_a.sh", HALF),
        ("di_4024_3_a.sh", HALF),
        ("ed_4025_4_a.pdf", b"%"),
        ("new_4099_5_a.sh", HALF),
    ]);
    grade_class(desk.put("canvas.csv", sheet("", "")), &["--gradebook", "canvas.csv"]).code(1);
    assert_eq!(desk.read("out/gradebook.csv"), sheet("15", "7.5"));
    // With marks in it, a column that is only like the title may be another assignment's.
    grade_class(desk.put("canvas.csv", sheet("", "1")), &["--gradebook", "canvas.csv"]).code(2);
    grade_class(&desk, &["--gradebook", "canvas.csv", "--grade-column", "Lab 1"])
        .stdout(contains("is replaced:\n  Li, Bo (4022), who had 1"))
        .stdout(contains("with no submission:\n  Cy (4023)"))
        .stdout(contains("not in the gradebook:\n  new (4099)"));
    assert_eq!(desk.read("out/gradebook.csv"), sheet("15", "7.5"));
    assert_eq!(desk.read("canvas.csv"), sheet("", "1"));
}

#[test]
fn moodle_is_capped_and_kept_as_excel_saved_it() {
    let sheet = |ada: &str, bo: &str| {
        format!(
            "Identifiant;Nom complet;Courriel;Statut;Note;Note maximale;Modifiable;Remis le;Noté le\r\n\
             Participant7301;Zoë;z@x;Remis;{ada};15,00;Oui;-;-\r\n;;;;;;;;\r\nParticipant7302;Bo;b@x;Remis;{bo};15,00;Oui;-;-\r\n"
        )
    };
    let desk = class_of(&[
        ("Zoë_7301_assignsubmission_file/a.sh", RIGHT),
        ("Bo_7302_assignsubmission_file/a.sh", b"#!/bin/sh\necho -3"),
    ]);
    desk.put("sum/assignment.toml", "format = 1\nchecks.negative = { points = 5, extra = true }")
        .put("moodle.csv", utf16(&sheet("", "")));
    grade_class(&desk, &["--gradebook", "moodle.csv"])
        .stdout(contains("Capped at the sheet's maximum:\n  Zoë (7301)"));
    assert_eq!(std::fs::read(desk.path("out/gradebook.csv")).unwrap(), utf16(&sheet("15", "7,5")));
}

#[test]
fn any_sheet_can_be_filled_given_its_columns() {
    let desk = class_of(&[("ada.sh.zip", &zipped(&[("a.sh", HALF)])), ("bo/a.sh", RIGHT)]);
    desk.put("sheet.csv", "Spring term\nLogin\tMark\nada.sh\n#BO\t0\n");
    grade_class(&desk, &["--gradebook", "sheet.csv"]).code(2).stderr(contains("--id-column"));
    assert!(!desk.path("out").exists());
    grade_class(
        &desk,
        &[
            "--gradebook",
            "sheet.csv",
            "--id-column",
            "login",
            "--grade-column",
            "Mark",
            "--out-of",
            "4",
        ],
    )
    .code(1);
    assert_eq!(desk.read("out/gradebook.csv"), "Spring term\nLogin\tMark\nada.sh\t2\n#BO\t4\n");
}

#[test]
fn another_assignments_marks_are_never_overwritten() {
    let desk = class_of(&[("ada_1_1_a.sh", RIGHT)]);
    for mark in ["31", "B+"] {
        let sheet =
            format!("Student,ID,Section,Midterm (77)\nPoints Possible,,,50\nAda,1,A,{mark}\n");
        grade_class(desk.put("canvas.csv", sheet), &["--gradebook", "canvas.csv"])
            .code(2)
            .stderr(contains("--grade-column: Midterm (77)"));
        grade_class(&desk, &["--gradebook", "canvas.csv", "--grade-column", "Midterm"])
            .stdout(contains(format!("Ada (1), who had {mark}")));
    }
}

#[test]
fn a_submission_fills_one_row_and_no_mark_is_a_blank() {
    let desk = class_of(&[("12/a.sh", RIGHT), ("13/a.pdf", b"%")]);
    grade_class(
        desk.put("s.csv", "id,mark\n012,\n12,\n13,5\n"),
        &["--gradebook", "s.csv", "--id-column", "id", "--grade-column", "mark"],
    );
    assert_eq!(desk.read("out/gradebook.csv"), "id,mark\n012,\n12,20\n13,\n");
}

#[test]
fn moodles_own_maximum_caps_and_its_locks_are_named() {
    let sheet = |mark: &str| {
        format!(
            "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\nParticipant 7,Ada,{mark},100.00,No\n"
        )
    };
    let desk = class_of(&[("Ada_7_assignsubmission_file/a.sh", RIGHT)]);
    grade_class(desk.put("s.csv", sheet("")), &["--gradebook", "s.csv", "--out-of", "200"])
        .stdout(contains("will ignore the mark:\n  Ada (7)"));
    assert_eq!(desk.read("out/gradebook.csv"), sheet("100"));
}

#[test]
fn brightspace_is_matched_by_a_name_that_only_one_row_has() {
    let sheet = |mark: &str| {
        format!("Name,Sum Points Grade <MaxPoints:4>\nAda Quill,{mark}\nBo Li,\nBo Li,\n")
    };
    let desk = class_of(&[
        ("1-9 - Ada Quill - Feb 3, 2031 205 PM/a.sh", HALF),
        ("2-9 - Bo Li - Feb 3, 2031 205 PM/a.sh", RIGHT),
    ]);
    let columns = ["--id-column", "Name", "--grade-column", "Sum Points Grade"];
    grade_class(desk.put("s.csv", sheet("")), &[&["--gradebook", "s.csv"], &columns[..]].concat())
        .stdout(contains("or rows fit:"));
    assert_eq!(desk.read("out/gradebook.csv"), sheet("2"));
}
