//! Manual checks, adjustments, lateness, and the feedback that goes back to the LMS.

use std::collections::BTreeMap;
use std::io::Read;

use predicates::prelude::*;
use predicates::str::contains;

use crate::class::{class_of, grade_class};
use crate::common::*;

const RIGHT: &[u8] = SUM_RIGHT.as_bytes();
const HALF: &[u8] = SUM_HALF.as_bytes();
const LATE: &str = "format = 1\n[late]\ndue = 2031-02-01T23:59:00\nper_day = '10%'\n";
const MOODLE: &str = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Feedback comments\n";

fn scores(desk: &Desk) -> String {
    Vec::from_iter(desk.results().iter().map(|report| report["score"].to_string())).join(" ")
}

fn decide<'a>(desk: &'a Desk, rows: &str) -> &'a Desk {
    desk.put("out/overrides.csv", format!("id,check,points,comment\n{rows}"))
}

fn feedback_zip(desk: &Desk) -> BTreeMap<String, String> {
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        files.insert(String::from_utf8_lossy(file.name_raw()).into(), text);
    }
    files
}

#[test]
fn a_manual_check_is_marked_later_and_holds_back_only_a_class_s_mark() {
    let desk = class_of(&[("ada.sh", RIGHT), ("bo.c", b"int main( {")]);
    desk.put("sum/assignment.toml", "format = 1\nchecks.style = { manual = true, points = 5 }")
        .put("ada.sh", RIGHT)
        .allow_running("ada.sh");
    desk.grade(&["-a", "sum", "ada.sh"]).assert().success().stdout(
        contains("LATER style      marked later by a person, for up to 5 points")
            .and(contains("20 / 20")),
    );
    grade_class(&desk, &[]).code(1).stdout(contains("2 lack only a person's points"));
    assert_eq!(scores(&desk), "null null");
    grade_class(decide(&desk, "ada.sh,style,5,\nbo.c,style,2,"), &[])
        .stdout(contains("ada.sh: no mark -> 25 / 25"));
    assert_eq!(scores(&desk), "25.0 2.0");
    desk.put("sum/assignment.toml", "format = 1\nchecks.small.manual = true");
    grade_class(&desk, &[]).code(2).stderr(contains("line 2: the grader judges `small`"));
}

#[test]
fn an_adjustment_follows_a_regrade_and_stops_at_zero() {
    let desk = class_of(&[("ada.sh", HALF), ("bo.sh", RIGHT), ("cy.sh", HALF)]);
    decide(
        &desk,
        "ada.sh,adjust,-4,late\nada.sh,adjust,+1,neat\nbo.sh,adjust,-10%,late\ncy.sh,adjust,-15,copied",
    );
    grade_class(&desk, &[]);
    assert_eq!(scores(&desk), "7.0 18.0 0.0");
    grade_class(desk.put("sum/negative.ans", "3"), &[])
        .stdout(contains("ada.sh: 7 / 20 -> 17 / 20").and(contains("confirm").not()));
    assert!(desk.read("out/feedback/ada.sh.html").contains("-4: late"));
}

#[test]
fn a_decision_for_another_verdict_or_other_files_is_flagged_until_it_is_confirmed() {
    let desk = class_of(&[("ada.sh", HALF), ("bo.sh", HALF)]);
    grade_class(decide(&desk, "ada.sh,negative,4,\nbo.sh,small,9,"), &[])
        .stdout(contains("confirm").not());
    desk.put("sum/negative.ans", "3");
    for _ in 0..2 {
        grade_class(&desk, &[]).stdout(contains(
            "ada.sh, `negative`: the grader's verdict changed from failed to passed",
        ));
        assert_eq!(
            Vec::from_iter(desk.results().iter().map(|report| report["needs_review"] == true)),
            [true, false]
        );
    }
    let now = format!("files {} passed", &text(&desk.results()[0]["sha256"])[..8]);
    desk.put("out/overrides.csv", format!("id,check,points,for\nada.sh,negative,4,{now}"));
    grade_class(&desk, &[]).stdout(contains("confirm").not());
    grade_class(desk.put("class.zip", zipped(&[("ada.sh", RIGHT)])), &[])
        .stdout(contains("the student handed in other files"));
    assert_eq!(desk.read("out/submissions/ada.sh/ada.sh"), SUM_RIGHT);
    assert!(
        !desk.path("out/submissions/bo.sh").exists()
            && !desk.path("out/students/bo.sh.html").exists()
    );
}

#[test]
fn a_page_starts_with_the_comment_and_never_contradicts_its_mark() {
    let desk = class_of(&[("ada.sh", HALF), ("bo.sh", HALF)]);
    grade_class(decide(&desk, "bo.sh,total,20,All fine"), &[]);
    assert!(!desk.read("out/feedback/bo.sh.html").contains("data-label=\"FAIL\">"));
    grade_class(decide(&desk, "ada.sh,negative,10,Fine by me\nbo.sh,negative,4,Nearly"), &[]);
    let (raised, partly) =
        (desk.read("out/feedback/ada.sh.html"), desk.read("out/feedback/bo.sh.html"));
    assert!(
        !raised.contains("data-label=\"FAIL\">")
            && !raised.contains("The grader found")
            && !raised.contains("Replay")
    );
    assert!(partly.find("Nearly").unwrap() < partly.find("The grader found").unwrap());
    assert!(desk.read("out/students/ada.sh.html").contains("The grader found"));
    let decided = check(&desk.results()[0], "negative").clone();
    assert_eq!(
        (text(&decided["status"]), text(&decided["verdict"]["status"])),
        ("passed", "failed")
    );
}

#[test]
fn a_regrade_that_forgets_its_assignment_is_warned_of() {
    let desk = Desk::new();
    desk.grade(&["new", "ours", "--from", "moo"]).assert().success();
    desk.put("class/ada.cpp", sample("moo/MooGame.cpp"));
    desk.grade(&["class", "class", "-a", "ours"]).assert().success();
    desk.grade(&["class", "class"]).assert().stderr(contains("was last graded with -a "));
}

#[test]
fn an_unknown_check_that_is_like_none_gets_the_list() {
    let desk = Desk::new();
    sum_assignment(&desk);
    desk.put("class/ada.sh", SUM_RIGHT);
    desk.put("results/overrides.csv", "id,check,points,comment\nada.sh,comments,1,\n");
    desk.grade(&["class", "class", "-a", "sum"])
        .assert()
        .stderr(contains("the checks are negative, small"));
}

#[test]
fn a_total_above_the_students_own_maximum_is_warned_of() {
    let desk = class_of(&[("ada.sh", RIGHT)]);
    desk.put("sum/assignment.toml", "format = 1\nchecks.small.extra = true");
    grade_class(decide(&desk, "ada.sh,total,15,"), &[])
        .stderr(contains("a total of 15, above their maximum of 10"));
}

#[test]
fn someone_on_the_sheet_who_uploaded_nothing_can_be_given_a_mark() {
    let desk = class_of(&[("quillada_41_1_a.sh", RIGHT)]);
    desk.put("sheet.csv", "Student,ID,Section,sum (1)\nPoints Possible,,,10\n\"Quill, Ada\",41,A,\nBo Reed,42,A,\nCy Dunn,43,A,\n");
    grade_class(decide(&desk, "42,total,12,By email"), &["--gradebook", "sheet.csv"]);
    assert!(desk.read("out/gradebook.csv").ends_with("41,A,10\nBo Reed,42,A,6\nCy Dunn,43,A,\n"));
    assert_eq!(scores(&desk), "20.0 12.0");
    grade_class(&desk, &[]).code(2).stderr(contains("--gradebook"));
}

#[test]
fn lateness_is_charged_where_the_download_gives_times() {
    let blackboard = class_of(&[
        ("Lab_ada_attempt_2031-02-01-23-59-30_a.sh", RIGHT),
        ("Lab_bo_attempt_2031-02-03-09-00-00_a.sh", RIGHT),
        ("Lab_cy_attempt_2031-02-03-09-00-00_a.sh", RIGHT),
    ]);
    grade_class(decide(blackboard.put("sum/assignment.toml", LATE), "cy,extension,1,ill"), &[])
        .success();
    assert_eq!(scores(&blackboard), "20.0 16.0 18.0");
    assert!(blackboard.read("out/feedback/bo.html").contains("-4: 2 days late"));

    let brightspace = class_of(&[
        ("5-9 - Ada Quill - Feb 1, 2031 205 PM/a.sh", HALF),
        ("5-9 - Ada Quill - Feb 2, 2031 205 PM/a.sh", RIGHT),
        ("6-9 - Bo - 9 février 2031 1405/a.sh", RIGHT),
    ]);
    grade_class(brightspace.put("sum/assignment.toml", LATE), &[])
        .stdout(contains("cannot be read; use `adjust` for any that was late:\n  Bo (6)"));
    assert_eq!(scores(&brightspace), "18.0 20.0");
    assert!(
        feedback_zip(&brightspace)
            .contains_key("5-9 - Ada Quill - Feb 2, 2031 205 PM/feedback.html")
    );

    let metadata = b"submission_1:\n  :created_at: 2031-02-02 05:30:00.000000000 Z\n  :submitters:\n  - :name: Ada\n";
    let gradescope =
        class_of(&[("submission_1/a.sh", RIGHT), ("submission_metadata.yml", metadata)]);
    grade_class(gradescope.put("sum/assignment.toml", LATE), &[])
        .stdout(contains("`due` has no time zone"));
    for (zone, score) in [(":00-05:00\n", "18.0"), (":00-08:00\n", "20.0")] {
        grade_class(gradescope.put("sum/assignment.toml", LATE.replace(":00\n", zone)), &[]);
        assert_eq!(scores(&gradescope), score);
    }
}

#[test]
fn canvas_gets_plain_text_under_names_that_it_can_read_and_keeps_its_own_late_policy() {
    let desk = class_of(&[
        ("quillada_LATE_4021_88317_notes.txt", b"hello"),
        ("quillada_LATE_4021_88316_sum.c", b"int main() { return 0; }"),
        ("team_7_4022_88318_sum.sh", RIGHT),
        ("vale_4024_text.html", b"<p>see attached</p>"),
    ]);
    decide(desk.put("sum/assignment.toml", LATE), "4021,small,3,Close");
    grade_class(&desk, &[]).stdout(
        contains("Leave it to Canvas").and(contains("send them their page:\n  vale (4024)")),
    );
    assert_eq!(scores(&desk), "3.0 20.0 null");
    let files = feedback_zip(&desk);
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["group_4022_88318_sum.sh", "quillada_LATE_4021_88316_sum.c"]
    );
    assert!(
        files["quillada_LATE_4021_88316_sum.c"]
            .starts_with("quillada - sum\n\n  part  small      From your instructor: Close")
    );
}

#[test]
fn moodle_gets_comments_in_its_worksheet_and_a_page_for_each_member_of_a_team() {
    let desk = class_of(&[
        ("Team Red_3_assignsubmission_file/a.sh", HALF),
        ("Cy Dunn_43_assignsubmission_file/a.sh", RIGHT),
    ]);
    let late = "\"Monday, 3 February 2031, 2:05 PM\"";
    let extended =
        "\"Submitted for grading - Extension granted until: Tuesday, 4 February 2031, 9:00 AM\"";
    let rows = format!(
        "Participant 41,Ada_Quill,,Team Red,,20,{late},Oral. Mark: 7. [Points earned: 1 / 20.] See me.\nParticipant 42,Bo Reed,,Team Red,,20,{late},\nParticipant 43,Cy Dunn,{extended},,,20,{late},[Points earned: 3 / 20.]\nParticipant 44,Di Fir,,,,20,-,\n"
    );
    desk.put("sum/assignment.toml", LATE).put("sheet.csv", format!("{MOODLE}{rows}"));
    grade_class(
        decide(&desk, "3,small,9,Use <stdio.h>\n44,total,0,"),
        &["--gradebook", "sheet.csv"],
    )
    .stdout(contains("Charged for lateness:\n  Team Red (3): 2 days\n"));
    grade_class(&desk, &[]).code(2).stderr(contains("give it again with --gradebook"));
    let sheet = desk.read("out/gradebook.csv");
    assert!(sheet.contains("Oral. Mark: 7. See me. [Points earned: 5 / 20. small: Use &lt;stdio.h&gt; (set to 9 of 10). -4: 2 days late. Not passed: negative.]\n"), "{sheet}");
    assert!(sheet.contains(",[Points earned: 20 / 20.]\n"), "{sheet}");
    let folders = ["Ada Quill_41", "Bo Reed_42", "Cy Dunn_43", "Di Fir_44"];
    assert_eq!(
        Vec::from_iter(feedback_zip(&desk).into_keys()),
        folders.map(|folder| format!("{folder}_assignsubmission_file/feedback.html"))
    );
}

#[test]
fn identical_hand_ins_are_pointed_out_to_the_instructor_alone() {
    let desk = class_of(&[("ada/one.sh", RIGHT), ("bo/two.sh", RIGHT), ("cy/one.sh", HALF)]);
    grade_class(&desk, &[]).stdout(contains("JPlag or Dolos").and(contains("  ada, bo\n")));
    assert!(desk.read("out/index.html").contains("Identical hand-ins"));
    assert!(!desk.read("out/feedback/bo.html").contains("ada"));
}

#[test]
fn an_unpacked_hand_in_that_a_marker_edited_is_kept() {
    let desk = class_of(&[("ada/a.sh", HALF), ("bo/a.sh", RIGHT)]);
    grade_class(&desk, &[]);
    grade_class(desk.put("out/submissions/ada/a.sh", "tried"), &[])
        .stderr(contains("ada.edited-1"));
    assert_eq!(
        [desk.read("out/submissions/ada.edited-1/a.sh"), desk.read("out/submissions/ada/a.sh")],
        ["tried", SUM_HALF]
    );
}
