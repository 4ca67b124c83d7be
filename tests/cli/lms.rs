//! Downloads and sheets in which a mark could reach the wrong student.

use predicates::prelude::*;
use predicates::str::contains;

use crate::class::{class_of, grade_class};
use crate::common::*;

/// Grades a case's download, with its sheet if it has one, and gives what was printed.
fn grade_case(name: &str) -> (Desk, String) {
    let desk = Desk::new();
    let (download, sheet) =
        (case(&format!("lms/{name}/download.zip")), case(&format!("lms/{name}/sheet.csv")));
    let mut args = vec!["class", &download, "-a", "moo", "--out", "out"];
    if std::path::Path::new(&sheet).exists() {
        args.extend(["--gradebook", &sheet]);
    }
    let summary = desk.stdout(&args);
    (desk, summary)
}

/// One column of the filled gradebook, without its heading.
fn column(desk: &Desk, index: usize) -> Vec<String> {
    let mut sheet = csv::Reader::from_path(desk.path("out/gradebook.csv")).unwrap();
    sheet.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

fn scores(desk: &Desk) -> Vec<String> {
    desk.results().iter().map(|row| format!("{} {}", text(&row["id"]), row["score"])).collect()
}

#[test]
fn every_member_of_a_moodle_team_gets_its_own_teams_mark() {
    let (desk, _) = grade_case("moodle-group");
    assert_eq!(column(&desk, 4), ["Team Blue", "Team Red", "Team Red", "Team Blue"]);
    assert_eq!(column(&desk, 5), ["90", "100", "100", "90"]);
}

#[test]
fn a_moodle_id_that_has_another_name_gets_no_mark() {
    let desk = class_of(&[
        ("Team Red_41_assignsubmission_file/a.sh", SUM_RIGHT.as_bytes()),
        ("Ada Quill_42_assignsubmission_file/a.sh", SUM_RIGHT.as_bytes()),
    ]);
    let sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 41,Ada Quill,3,20\nParticipant 42,Bo Reed,,20\n";
    grade_class(desk.put("s.csv", sheet), &["--gradebook", "s.csv"])
        .stdout(contains("the id and the name disagree"))
        .stdout(contains("Bo Reed (42), handed in as Ada Quill"));
    assert_eq!(desk.read("out/gradebook.csv"), sheet);
}

#[test]
fn moodles_drafts_and_late_hand_ins_are_shown() {
    let (desk, summary) = grade_case("moodle-draft-late");
    assert!(summary.contains("only a draft in Moodle:\n  Ada Quill (41)"), "{summary}");
    assert!(summary.contains("Bo Reed (42): Submitted for grading - 3 days late"), "{summary}");
    assert_eq!(
        (&desk.results()[0]["late"], &desk.results()[1]["late"]),
        (&false.into(), &true.into())
    );
}

#[test]
fn a_blank_is_not_said_to_replace_a_mark_in_moodle() {
    let (desk, summary) = grade_case("moodle-regrade-blank");
    assert!(
        summary.contains("keeps the earlier one:\n  Ada Quill (41), who had 55.00"),
        "{summary}"
    );
    assert!(!summary.contains("replaced"));
    assert_eq!(column(&desk, 4), ["55.00", "100"]);
}

#[test]
fn brightspace_uploads_are_merged_in_the_order_of_their_dates() {
    for name in ["brightspace-addon", "brightspace-dmy"] {
        assert_eq!(scores(&grade_case(name).0), ["51234 100.0", "51235 100.0"], "{name}");
    }
}

#[test]
fn a_brightspace_program_under_a_new_name_replaces_the_earlier_one() {
    let sum = |sign: char| {
        c_main(&format!(r#"scanf("%d%d", &n, &count); printf("%d", n {sign} count);"#))
    };
    let desk = class_of(&[
        ("1-9 - Ada - 9 Feb 2031 0905/sum.c", sum('-').as_bytes()),
        ("1-9 - Ada - 10 Feb 2031 0800/sum_v2.c", sum('+').as_bytes()),
    ]);
    grade_class(&desk, &[]).success();
    assert_eq!(desk.results()[0]["notes"][0], "sum_v2.c replaced the sum.c of an earlier upload.");
}

#[test]
fn a_brightspace_sheet_is_recognised_and_matched_by_name() {
    let (desk, _) = grade_case("brightspace-column");
    assert_eq!(column(&desk, 5), ["20", "20"]);
    let [download, sheet] =
        ["download.zip", "sheet.csv"].map(|file| case(&format!("lms/brightspace-column/{file}")));
    desk.grade(&["class", &download, "-a", "moo", "--out", "out", "--gradebook", &sheet])
        .args(["--id-column", "Name", "--grade-column", "Moo"])
        .assert()
        .stdout(contains("has 2 marks"));
}

#[test]
fn blackboard_is_read_in_any_language_and_needs_grading_is_no_mark() {
    for name in ["blackboard-dutch", "blackboard-needs-grading"] {
        let (desk, summary) = grade_case(name);
        assert_eq!(scores(&desk), ["aquill 100.0", "breed 90.0"]);
        assert_eq!(column(&desk, 6), ["20", "18"]);
        assert!(!summary.contains("replaced"), "{summary}");
    }
}

#[test]
fn canvas_na_is_no_mark_and_stays() {
    assert_eq!(column(&grade_case("canvas-na").0, 5), ["100.00", "100", "100", "N/A"]);
}

#[test]
fn a_canvas_group_or_anonymous_download_says_what_it_cannot_tell() {
    let (desk, summary) = grade_case("canvas-group");
    assert_eq!(scores(&desk), ["4021 100.0", "4022 90.0", "4023 100.0", "4025 null"]);
    assert!(summary.contains("does not say who else is in the group"), "{summary}");
    assert!(grade_case("canvas-anon").1.contains("an anonymous download does not say whose"));
}

#[test]
fn the_graders_trouble_leaves_an_earlier_mark_alone() {
    let desk = class_of(&[("ada_1_1_a.c", c_main("").as_bytes())]);
    let sheet = "Student,ID,Section,Sum (7)\nPoints Possible,,,20\nAda,1,A,17\n";
    desk.put("s.csv", sheet)
        .grade(&["class", "class.zip", "-a", "sum", "--out", "out", "--gradebook", "s.csv"])
        .env("PATH", "/nowhere")
        .assert()
        .code(2)
        .stdout(contains("trouble of its own:\n  Ada (1)").and(contains("replaced").not()));
    assert_eq!(desk.read("out/gradebook.csv"), sheet);
}
