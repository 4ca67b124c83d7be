//! An instructor's own scripts: a pass needs evidence, and a message is true.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::*;

/// A desk with a copy of a case's programs, and of its assignment as `a`.
fn desk_for(name: &str, assignment: &str) -> Desk {
    let desk = Desk::new();
    let folder = format!("tests/cases/scripts/{name}");
    desk.copy_folder(&folder, ".").copy_folder(&format!("{folder}/{assignment}"), "a");
    desk
}

fn record(desk: &Desk, solution: &str) -> assert_cmd::assert::Assert {
    desk.grade(&["record", "a", "--reference", solution]).assert()
}

#[test]
fn a_script_can_close_the_input() {
    let desk = Desk::new();
    let adder = |sign: char| {
        c_main(&format!(
            r#"count = 0; while (printf("Item: "), scanf("%d", &n) == 1) count {sign}= n; printf("Total %d\n", count);"#
        ))
    };
    desk.put("a/t.in", "2\n3\n").put("solution.c", adder('+')).put("wrong.c", adder('-'));
    record(&desk, "solution.c")
        .success()
        .stderr(contains("left waiting").and(contains("[end of input]")));
    record(desk.put("a/t.in", "2\n3\n[end of input]\n\n"), "solution.c").success().stderr("");
    let wrong = desk.report(&["-a", "a", "wrong.c"]);
    assert_eq!(message(&wrong, "t"), "after `[end of input]`: expected `Total 5`, got `Total -5`");
    if has("python3") {
        desk.grade(&["-a", "a", &case("scripts/eof-script-passes-wrong/solution.py")])
            .assert()
            .success();
        desk.grade(&["-a", "a", &case("scripts/eof-script-passes-wrong/wrong.py")])
            .assert()
            .code(1);
    }
    record(desk.put("a/t.in", "[end of input]\n2\n"), "solution.c")
        .code(2)
        .stderr(contains("line 1"));
}

#[test]
fn a_program_that_never_ends_fails_and_a_last_pause_does_not() {
    let desk = Desk::new();
    let then =
        |more: &str| c_main(&format!(r#"printf("n? "); scanf("%d", &n); puts("Bye"); {more}"#));
    record(desk.put("a/t.in", "1\n").put("solution.c", then("")), "solution.c").success();
    for pause in ["getchar(); getchar();", r#"scanf("%d", &n);"#] {
        desk.put("p.c", then(pause)).grade(&["-a", "a", "p.c"]).assert().success();
    }
    desk.put("p.c", then("while (getchar() != EOF);"));
    desk.grade(&["-a", "a", "p.c"]).assert().code(1).stdout(contains("it never ends"));
}

#[test]
fn a_snapshot_that_does_not_say_whether_the_solution_ends_is_current_and_is_completed() {
    let desk = Desk::new();
    record(desk.put("a/t.in", "").put("solution.c", c_main(r#"puts("hi");"#)), "solution.c")
        .success();
    let complete = desk.read("a/t.snap");
    desk.put("a/t.snap", complete.replace("  ends: true\n", ""));
    desk.grade(&["record", "a", "--reference", "solution.c", "--check"]).assert().success();
    assert_ne!(desk.read("a/t.snap"), complete);
    record(&desk, "solution.c").success();
    assert_eq!(desk.read("a/t.snap"), complete);
}

#[test]
fn a_line_from_another_random_game_is_called_an_example_and_is_whole() {
    let wordle = case_report("scripts/wordle-false-expected", "a", "student.c");
    assert!(message(&wordle, "six").contains("expected, for example, `"), "{wordle:#}");
    assert_eq!(check(&wordle, "six")["expected_is_example"], true);
    let nim = case_report("scripts/nim-false-expected", "a", "student.c");
    assert!(message(&nim, "ones").ends_with("`I take 1`, got `I take 2`"), "{nim:#}");
}

#[test]
fn a_fault_that_ends_every_game_early_is_not_called_a_seeding_fault() {
    let report = case_report("scripts/variety-misleads", "a", "student.c");
    assert_eq!(lost(&report), ["play", "variety blocked"]);
}

#[test]
fn a_mask_never_touches_typed_text() {
    let desk = desk_for("mask-eats-typed", "a");
    let true_message = "expected `Right: 0`, got `Right: 0 of 3`";
    // First as an older `record` stored it, with the typed lines masked too.
    for _ in 0..2 {
        desk.grade(&["-a", "a", "ref.c"]).assert().success();
        desk.grade(&["-a", "a", "student.c"]).assert().code(1).stdout(contains(true_message));
        record(&desk, "ref.c").success();
    }
    assert!(desk.read("a/wrong.snap").ends_with("░1\nNo\nRight: 0\n"));
    desk.put("a/assignment.toml", "format = 1");
    desk.grade(&["-a", "a", "ref.c"]).assert().code(2).stderr(contains("the masks have changed"));
}

#[test]
fn the_solution_passes_under_a_mask_that_was_added_later() {
    if has("python3") {
        assert_eq!(
            case_report("scripts/mask-added-later", "added_after_record", "solution.py")["score"],
            30.0
        );
    }
}

#[test]
fn a_sanitizers_words_about_a_hidden_check_reach_only_the_instructor() {
    let desk = desk_for("hidden-input-in-sanitizer-note", "hw");
    desk.copy_folder("tests/cases/scripts/hidden-input-in-sanitizer-note/class", "class");
    desk.grade(&["class", "class", "-a", "a", "--out", "out", "--sanitize"]).assert().success();
    assert!(desk.read("out/results.json").contains("73311"));
    assert!(!desk.read("out/feedback/s.c.html").contains("73311"));
    assert!(
        !desk.stdout(&["-a", "a", "--sanitize", "--format", "json", "class/s.c"]).contains("73311")
    );
}

#[test]
fn without_landlock_a_hidden_input_cannot_be_kept_for_a_visible_check() {
    let desk = Desk::new();
    desk.put("a/assignment.toml", "format = 1\nchecks.first.hidden = true");
    desk.put("a/first.in", "73311\n")
        .put("a/first.out", "x")
        .put("a/second.in", "1234567\n")
        .put("a/second.out", "x");
    let kept = desk.put("kept", "").path("kept");
    desk.command("chmod", &["666", "kept"]).assert().success();
    desk.put("p", format!("#!/bin/sh\ncat >>{0}; cat {0}", kept.display())).allow_running("p");
    let graded = desk.grade(&["-a", "a", "p"]).env("PLAYGRADE_WITHOUT", "landlock").assert();
    graded.stdout(contains("got `1234567`").and(contains("73311").not()));
}

#[test]
fn debugging_lines_on_standard_error_cost_nothing_and_hide_nothing() {
    let desk = Desk::new();
    let program = |debug: &str, factor: u8| {
        c_main(&format!(
            r#"while (fputs("N: ", stderr), scanf("%d", &n), n < 0) fputs("Too low\n", stderr); {debug} printf("%d\n", n * {factor});"#
        ))
    };
    let debug = r#"fprintf(stderr, "n is %d\n", n);"#;
    record(desk.put("a/t.in", "-1\n2\n").put("solution.c", program("", 2)), "solution.c").success();
    desk.put("p.c", program(debug, 2)).grade(&["-a", "a", "p.c"]).assert().success();
    let wrong = desk.put("p.c", program(debug, 3)).report(&["-a", "a", "p.c"]);
    assert_eq!(message(&wrong, "t"), "after `2`: expected `4`, got `6`");
    assert!(check(&wrong, "t")["recorded"].is_null());
    if has("python3") {
        assert_eq!(case_report("scripts/stderr-scripted", "once", "debug.py")["score"], 10.0);
    }
}

#[test]
fn equal_forms_pass_and_an_unseen_character_is_named() {
    if has("python3") {
        assert_eq!(case_report("scripts/negative-zero", "t", "echo.py")["score"], 10.0);
        let report = case_report("scripts/invisible-difference", "t", "echo.py");
        assert_eq!(lost(&report), ["zw"]);
        assert_eq!(message(&report, "zw"), "expected `ab`, got `a<U+200B zero-width space>b`");
    }
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "it's").put("p.c", c_main(r#"puts("it’s");"#));
    desk.grade(&["-a", "a", "p.c"]).assert().stdout(contains("`’` is U+2019"));
}

#[test]
fn a_tolerance_can_be_absolute() {
    let desk = desk_for("tolerance-integers", "t");
    desk.put("echo", "#!/bin/sh\ncat").allow_running("echo");
    desk.grade(&["-a", "a", "echo"]).assert().success();
    desk.put("a/assignment.toml", "format = 1\ncompare.absolute_tolerance = 0.01");
    desk.grade(&["-a", "a", "echo"]).assert().code(1);
    desk.put("a/a.in", "Count: 1000 Mean: 2.51").grade(&["-a", "a", "echo"]).assert().success();
}

#[test]
fn a_manifest_of_30000_unknown_checks_is_refused_at_the_first() {
    let desk = Desk::new();
    sum_assignment(&desk);
    let tables: String = (0..30_000).map(|number| format!("[checks.c{number}]\n")).collect();
    desk.put("sum/assignment.toml", format!("format = 1\n{tables}"));
    desk.grade(&["-a", "sum", MOO])
        .assert()
        .code(2)
        .stderr(contains("line 2: there is no check `c0`"));
}
