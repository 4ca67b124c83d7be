//! `grade verify`

use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::*;

fn adults() -> Desk {
    let desk = Desk::new();
    let solution = "#include <stdio.h>\nint main(void) {\n int age; scanf(\"%d\", &age);\n puts(age >= 18 ? \"adult\" : \"child\");\n return 0;\n}\n";
    desk.put("solution.c", solution).put("late.c", solution.replace(">=", ">"));
    desk.put("hw/old.in", "40")
        .put("hw/old.out", "adult")
        .put("hw/young.in", "5")
        .put("hw/young.out", "child");
    desk
}

#[test]
fn a_boundary_that_no_script_tries_survives_until_one_does() {
    let desk = adults();
    let verify = ["verify", "hw", "--reference", "solution.c", "--format", "json"];
    let findings: Value = serde_json::from_str(&desk.stdout(&verify)).unwrap();
    let change = |from, to| json!({"file": "solution.c", "line": 4, "from": from, "to": to});
    assert_eq!((&findings["format"], &findings["mutants"]), (&json!(1), &json!(2)));
    assert_eq!(findings["survivors"], json!([change(">=", ">"), change("18", "19")]));
    desk.grade(&verify[..4]).assert().success().stdout(contains("solution.c:4: `>=` to `>`"));
    desk.put("hw/edge.in", "18").put("hw/edge.out", "adult");
    desk.grade(&verify[..4]).assert().success().stdout(contains("The checks catch 2 of 2"));
}

#[test]
fn the_exit_status_says_whether_each_program_did_as_it_should() {
    let desk = adults();
    let verify = |more: &[&str]| {
        desk.grade(&[&["verify", "hw", "--reference", "solution.c"], more].concat()).assert()
    };
    verify(&["--fail", "late.c"]).code(1).stdout(contains("late.c gets full marks"));
    desk.put("hw/edge.in", "18").put("hw/edge.out", "adult");
    verify(&["--fail", "late.c", "--pass", "solution.c"]).success();
    verify(&["--pass", "late.c"]).code(1).stdout(contains("late.c does not pass edge"));
    verify(&["--pass", "nowhere.c"]).code(2);
    desk.put("hw/edge.out", "teenager");
    verify(&[]).code(1).stdout(contains("the solution must pass first"));
}
