//! From an LMS's download to results.

use std::fs;
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::*;

const RIGHT: &[u8] = SUM_RIGHT.as_bytes();
const HALF: &[u8] = SUM_HALF.as_bytes();
const CLASS: [&str; 6] = ["class", "class.zip", "-a", "sum", "--out", "out"];

pub fn class_of(entries: &[(&str, &[u8])]) -> Desk {
    let desk = Desk::new();
    sum_assignment(&desk);
    desk.put("class.zip", zipped(entries));
    desk
}

pub fn grade_class(desk: &Desk, more: &[&str]) -> assert_cmd::assert::Assert {
    desk.grade(&[&CLASS[..], more].concat()).assert()
}

fn rows(desk: &Desk) -> Vec<String> {
    let row = |row: &serde_json::Value| {
        format!(
            "{}|{}|{}{}",
            text(&row["id"]),
            text(&row["name"]),
            row["score"],
            if row["late"] == true { "|late" } else { "" }
        )
    };
    desk.results().iter().map(row).collect()
}

/// Zipped, zipped inside a folder, and unzipped.
fn is_read_as(layout: &str, entries: &[(&str, &[u8])], expected: &[&str]) {
    let desk = class_of(entries);
    grade_class(&desk, &[]).stdout(contains(format!("from {layout}")));
    assert_eq!(rows(&desk), expected);
    entries
        .iter()
        .for_each(|(name, bytes)| _ = desk.put(&format!("folder/download/{name}"), bytes));
    let folder = if layout == "a folder" { "folder/download" } else { "folder" };
    desk.grade(&["class", folder, "-a", "sum", "--out", "out"])
        .assert()
        .stdout(contains(format!("from {layout}")));
    assert_eq!(rows(&desk), expected);
}

#[test]
fn canvas() {
    let entries = [
        ("quillada_LATE_4021_88317_sum-1.c", &b"#include \"add.h\"\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", ADD); }"[..]),
        ("quillada_LATE_4021_88318_add-1.h", b"#include <stdio.h>\n#define ADD a + b"),
        ("李雷_4022_999_sum.sh", HALF),
        ("李雷_4022_1000_sum-1.sh", RIGHT),
        ("o_neil_4023_5_work.zip", &zipped(&[("work/sum.sh", HALF)])),
        ("vale_4024_text.html", b"<p>see attached</p>"),
        ("anon_x9Kq2_77_sum.sh", RIGHT),
    ];
    is_read_as(
        "Canvas",
        &entries,
        &[
            "4021|quillada|20.0|late",
            "4022|李雷|20.0",
            "4023|o_neil|10.0",
            "4024|vale|null",
            "x9Kq2|anon|20.0",
        ],
    );
}

#[test]
fn moodle() {
    let entries = [
        ("Ada Quill_7301_assignsubmission_file/sum.sh", RIGHT),
        ("Ada Quill_7301_assignsubmission_onlinetext/onlinetext.html", b"hello"),
        ("Зоя Ким_7302_assignsubmission_file_/sum.sh", HALF),
        ("Bo Li_7303_assignsubmission_file_sum.pdf", b"%PDF"),
    ];
    is_read_as(
        "Moodle",
        &entries,
        &["7301|Ada Quill|20.0", "7302|Зоя Ким|10.0", "7303|Bo Li|null"],
    );
}

#[test]
fn blackboard() {
    let entries = [
        ("Lab_1_a_quill_attempt_2031-02-03-14-05-09_sum.sh", HALF),
        ("Lab_1_a_quill_attempt_2031-02-04-09-00-00_sum.sh", RIGHT),
        (
            "Lab_1_a_quill_attempt_2031-02-04-09-00-00.txt",
            b"Name: Ada Quill (a_quill)\r\nAssignment: Lab_1\r\n",
        ),
        ("Lab_1_bli_attempt_2031-02-03-10-00-00.txt", b"Nom : Bo Li (bli)\n"),
    ];
    is_read_as("Blackboard", &entries, &["a_quill|Ada Quill|20.0", "bli|Bo Li|null"]);
}

#[test]
fn brightspace() {
    let entries = [
        ("51234-90817 - Ada Quill-Roe - Feb 3, 2031 1105 AM/sum.sh", HALF),
        ("51234-90817 - Ada Quill-Roe - Feb 3, 2031 205 PM/sum.sh", RIGHT),
        ("51235-90817 - Bo Li - Jan 30, 2031 1205 AM/sum.sh", HALF),
        ("index.html", b"<html>"),
    ];
    is_read_as("Brightspace", &entries, &["51234|Ada Quill-Roe|20.0", "51235|Bo Li|10.0"]);
}

#[test]
fn gradescope() {
    let metadata = b"submission_1:\n  :submitters:\n  - :name: Ada Quill\n    :sid: '007'\n  - :name: Bo Li\n    :sid: '8'\nsubmission_2:\n  :submitters:\n  - :name: Cy\n";
    let entries = [
        ("assignment_5_export/submission_1/sum.sh", RIGHT),
        ("assignment_5_export/submission_2/sum.sh", HALF),
        ("assignment_5_export/submission_metadata.yml", metadata),
    ];
    is_read_as(
        "Gradescope",
        &entries,
        &["007|Ada Quill|20.0", "8|Bo Li|20.0", "submission_2|Cy|10.0"],
    );
}

#[test]
fn a_folder_in_which_nothing_is_dropped() {
    let entries = [
        ("ada.sh", RIGHT),
        ("bo/a.sh", RIGHT),
        ("bo/b.sh", HALF),
        ("cy.c", b""),
        ("di.zip", b"broken"),
        ("ed.zip", &zipped(&[("../x.c", b"")])),
    ];
    is_read_as(
        "a folder",
        &entries,
        &[
            "ada.sh|ada.sh|20.0",
            "bo|bo|null",
            "cy.c|cy.c|null",
            "di.zip|di.zip|null",
            "ed.zip|ed.zip|null",
        ],
    );
}

#[test]
fn a_link_in_a_folder_is_not_followed() {
    let desk = class_of(&[]);
    desk.put("class/ada/sum.sh", RIGHT).put("class/bo/notes.txt", "");
    std::os::unix::fs::symlink("../ada/sum.sh", desk.path("class/bo/sum.sh")).unwrap();
    desk.grade(&["class", "class", "-a", "sum", "--out", "out"])
        .assert()
        .code(1)
        .stdout(contains("is a link"));
    assert_eq!(rows(&desk), ["ada|ada|20.0", "bo|bo|null"]);
}

#[test]
fn a_bad_archive_is_refused_before_anything_is_written() {
    let mut linked = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    linked.add_symlink("ada.c", "elsewhere", zip::write::SimpleFileOptions::default()).unwrap();
    let bad = [
        (b"PK\x03\x04".to_vec(), "not a readable zip"),
        (zipped(&[("a/../../x", b"")]), "climbs out"),
        (linked.finish().unwrap().into_inner(), "is a link"),
        (zipped(&[]), "no submissions"),
    ];
    for (bytes, words) in bad {
        let desk = class_of(&[]);
        grade_class(desk.put("class.zip", bytes), &[]).code(2).stderr(contains(words));
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn an_inner_zip_past_a_limit_costs_only_its_own_row() {
    let names: Vec<String> = (0..2001).map(|number| number.to_string()).collect();
    let many = zipped(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>());
    let deep = (0..3).fold(RIGHT.to_vec(), |inner, _| zipped(&[("inner.zip", &inner)]));
    let desk = class_of(&[
        ("ada.sh", RIGHT),
        ("deep.zip", &deep),
        ("large.zip", &zipped(&[("a.c", &vec![0; 101 << 20])])),
        ("many.zip", &many),
    ]);
    grade_class(&desk, &[])
        .stdout(contains("nested more than 2"))
        .stdout(contains("more than 100 MiB"))
        .stdout(contains("more than 2000 files"));
    assert_eq!(rows(&desk)[0], "ada.sh|ada.sh|20.0");
}

#[test]
fn only_what_changed_is_graded_again() {
    let desk = class_of(&[("ada.sh", RIGHT), ("bo.sh", HALF)]);
    grade_class(&desk, &[]).code(1).stdout(contains("2 graded now"));
    desk.put("class.zip", zipped(&[("ada.sh", RIGHT), ("bo.sh", RIGHT)]));
    grade_class(&desk, &[]).code(0).stdout(contains("1 graded now, 1 unchanged"));
    grade_class(&desk, &["--seed", "1"]).stdout(contains("2 graded now"));
    grade_class(desk.put("sum/small.out", "4"), &[]).stdout(contains("2 graded now"));
}

#[test]
fn a_run_killed_midway_resumes_to_the_same_results() {
    let desk = Desk::new();
    for file in ["hw1.c", "p1.c", "lab1.c", "task1.c", "ex1.c"] {
        desk.put(&format!("class/{file}"), sample(&format!("moo/{file}")));
    }
    desk.grade(&["class", "class", "--out", "whole"]).assert().code(1);
    let args = ["class", "class", "-j", "1", "--out", "out"];
    let mut first = Command::new(GRADE)
        .args(args)
        .current_dir(desk.path(""))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("a saved result", || {
        fs::read_dir(desk.path("out/.playgrade/saved")).ok()?.next().map(drop)
    });
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(!desk.stdout(&args).contains(" 0 unchanged"));
    for file in ["results.json", "grades.csv", "index.html", "feedback/ex1.c.html"] {
        // Replay commands name the folder.
        let whole =
            desk.read(&format!("whole/{file}")).replace("/whole/submissions/", "/out/submissions/");
        assert_eq!(desk.read(&format!("out/{file}")), whole);
    }
}

#[test]
fn an_override_has_the_last_word_and_survives_a_regrade() {
    let desk = class_of(&[("ada.sh", HALF), ("bo.pdf", b"%PDF")]);
    let overrides = "id;check;points;comment\r\nada.sh;negative;7,5;Close <enough>\r\n;;;\r\nbo.pdf;total;12;On paper\r\n";
    desk.put("out/overrides.csv", utf16(overrides));
    for seed in ["0", "1"] {
        grade_class(&desk, &["--seed", seed]);
        assert_eq!(rows(&desk), ["ada.sh|ada.sh|17.5", "bo.pdf|bo.pdf|12.0"]);
        assert!(desk.read("out/feedback/ada.sh.html").contains("Close &#60;enough&#62;"));
        assert_eq!(fs::read(desk.path("out/overrides.csv")).unwrap(), utf16(overrides));
    }
    for (row, words) in [
        ("ada,small,1,", "did you mean `ada.sh`"),
        ("ada.sh,smal,1,", "did you mean `small`"),
        ("ada.sh,small,11,", "from 0 to 10"),
    ] {
        grade_class(
            desk.put("out/overrides.csv", format!("id,check,points,comment\n\n{row}")),
            &[],
        )
        .code(2)
        .stderr(contains("line 3"))
        .stderr(contains(words));
    }
}

#[test]
fn files_that_are_not_ours_are_never_lost() {
    let desk = class_of(&[("ada.sh", RIGHT)]);
    grade_class(desk.put("out/index.html", "mine"), &[])
        .code(2)
        .stderr(contains("index.html was not written by grade"));
    assert_eq!(desk.read("out/index.html"), "mine");
    fs::remove_file(desk.path("out/index.html")).unwrap();
    grade_class(&desk, &[]).success();
    grade_class(desk.put("out/grades.csv", "my notes"), &[])
        .success()
        .stderr(contains("grades.edited-1.csv"));
    assert_eq!(desk.read("out/grades.edited-1.csv"), "my notes");
}

#[test]
fn a_name_stays_text_in_the_spreadsheet() {
    let desk = class_of(&[("=1+1/a.sh", HALF), ("Zoë, \"Z\"/a.sh", RIGHT)]);
    grade_class(&desk, &[]);
    let sheet = desk.read("out/grades.csv");
    assert!(sheet.starts_with("\u{feff}id,name,score,max_score,needs_review,late,negative,small,error,sha256\r\n'=1+1,'=1+1,10,20,no,no,0,10,,"), "{sheet}");
    assert!(sheet.contains("\r\n\"Zoë, \"\"Z\"\"\","));
}

#[test]
fn a_language_that_is_not_accepted_is_flagged() {
    let desk = class_of(&[("ada.sh", RIGHT)]);
    grade_class(desk.put("sum/assignment.toml", "format = 1\nlanguages = ['c']"), &[])
        .code(1)
        .stdout(contains("accepts only C"));
    assert_eq!(rows(&desk), ["ada.sh|ada.sh|null"]);
}

#[test]
fn names_that_only_look_like_canvas_are_not_merged() {
    is_read_as(
        "a folder",
        &[("ada_2031_10_a.sh", RIGHT), ("bo_2031_10_a.sh", HALF)],
        &["ada_2031_10_a.sh|ada_2031_10_a.sh|20.0", "bo_2031_10_a.sh|bo_2031_10_a.sh|10.0"],
    );
}

#[test]
fn numbered_halves_of_a_program_are_both_kept() {
    let main = b"#include <stdio.h>\nint add(int, int);\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", add(a, b)); }";
    is_read_as(
        "Canvas",
        &[
            ("ada_1_5_part-1.c", main),
            ("ada_1_6_part-2.c", b"int add(int a, int b) { return a + b; }"),
        ],
        &["1|ada|20.0"],
    );
}

#[test]
fn an_empty_folder_and_a_very_long_name_each_get_their_row() {
    let long = format!("Ada_1_assignsubmission_file/{}.sh", "李".repeat(90));
    let desk = class_of(&[(&long, RIGHT), ("Bo_2_assignsubmission_file/", b"")]);
    grade_class(&desk, &[]).code(1);
    assert_eq!(rows(&desk), ["1|Ada|20.0", "2|Bo|null"]);
    desk.put("out/overrides.csv", "id,check,points\n2,total,20");
    grade_class(&desk, &[]).success();
    assert!(desk.results()[1]["error"].is_null());
}

#[test]
fn canvas_keeps_a_number_that_is_the_students_own() {
    let main = b"#include \"add-1.h\"\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", ADD); }";
    let desk = class_of(&[
        ("group_1_4001_88310_sum.c", main),
        ("group_1_4001_88311_add-1.h", b"#include <stdio.h>\n#define ADD a + b"),
        ("crew_1_4002_88312_sum.sh", HALF),
        ("crew_1_4002_88313_sum-1.sh", RIGHT),
        ("ada_4003_88314_900001_sum.sh", HALF),
    ]);
    grade_class(&desk, &[]).stdout(contains("from Canvas"));
    assert_eq!(rows(&desk), ["4001|group_1|20.0", "4002|crew_1|20.0", "4003|ada|10.0"]);
    assert_eq!(desk.results()[1]["notes"][0], "sum-1.sh replaced an earlier sum.sh.");
}

#[test]
fn gradescope_students_who_share_an_id_each_get_their_row() {
    let metadata = b"submission_1:\n  :submitters:\n  - {':name': Ada, ':sid': N/A, ':email': a@x}\nsubmission_2:\n  :submitters:\n  - {':name': Bo, ':sid': N/A}\n";
    let entries = [
        ("submission_1/sum.sh", RIGHT),
        ("submission_2/sum.sh", HALF),
        ("submission_metadata.yml", metadata),
    ];
    is_read_as("Gradescope", &entries, &["N/A Bo|Bo|10.0", "N/A a@x|Ada|20.0"]);
}

#[test]
fn an_override_is_pointed_out_when_its_student_hands_in_again() {
    let desk = class_of(&[("ada_41_1_a.sh", HALF)]);
    grade_class(desk.put("out/overrides.csv", "id,check,points\n41,total,12"), &[]);
    grade_class(&desk, &[]).stderr(contains("other files").not());
    grade_class(desk.put("class.zip", zipped(&[("ada_41_2_a.sh", RIGHT)])), &[])
        .stderr(contains("ada (41) handed in other files"));
    assert_eq!(rows(&desk), ["41|ada|12.0"]);
    grade_class(desk.put("out/overrides.csv", "id,check,points\n42,total,12"), &[])
        .code(2)
        .stderr(contains("`42`").and(contains("41").not()));
}

#[test]
fn a_mistyped_or_forgotten_class_command_is_named() {
    let desk = class_of(&[("ada.sh", RIGHT), ("bo.sh", HALF)]);
    for args in [&["clas", "class.zip"][..], &["class.zip"]] {
        desk.grade(args).assert().code(2).stderr(contains("`grade class`"));
    }
}
