//! Assignments with several programs, with the course's own files, and with files to write.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::*;

fn two_programs(desk: &Desk) {
    desk.put(
        "hw/assignment.toml",
        "format = 1\nchecks.one.program = 'one.c'\nchecks.two.program = 'two.c'\n",
    )
    .put("hw/one.in", "")
    .put("hw/two.in", "")
    .put("key/one.c", c_main("puts(\"first\");"))
    .put("key/two.c", c_main("puts(\"second\");"));
    desk.grade(&["record", "hw", "--reference", "key"])
        .assert()
        .success()
        .stdout(contains("grade verify hw --reference key"));
}

#[test]
fn a_missing_or_broken_program_costs_only_its_own_checks() {
    let desk = Desk::new();
    two_programs(&desk);
    desk.put("a/Two-1.c", c_main("puts(\"second\");"));
    let report = desk.report(&["-a", "hw", "a"]);
    assert_eq!(
        (lost(&report), message(&report, "one")),
        (vec!["one".into()], "one.c is missing; there is only Two-1.c")
    );
    let report = desk.put("a/one.c", "int main() { oops }").report(&["-a", "hw", "a"]);
    assert_eq!(lost(&report), ["one"]);
    assert!(message(&report, "one").starts_with("one.c does not compile"));
}

#[test]
fn a_problem_sets_kit_checks_itself_and_each_program_replays() {
    let desk = Desk::new();
    two_programs(&desk);
    desk.grade(&["export", "starter", "-a", "hw", "--out", "kit"]).assert().success();
    desk.put("kit/one.c", desk.read("key/one.c")).put("kit/two.c", desk.read("key/two.c"));
    desk.command("make", &["-C", "kit", "check", &format!("GRADE={GRADE}")]).assert().success();
    desk.grade(&["replay", "key", "-a", "hw", "--game", "1.5@two"])
        .assert()
        .success()
        .stdout(contains("second"));
}

#[test]
fn provided_files_join_the_build_and_win_over_a_students_copies() {
    let desk = Desk::new();
    desk.put("hw/assignment.toml", "format = 1\nprovide = ['course.py', 'lib/cs.h', 'lib/cs.c', 'Course.java']")
        .put("hw/a.in", "")
        .put("hw/a.out", "2")
        .put("hw/course.py", "N = 2")
        .put("hw/lib/cs.h", "int two(void);")
        .put("hw/lib/cs.c", "#include \"cs.h\"\nint two(void) { return 2; }")
        .put("hw/Course.java", "public class Course { static int N = 2; }")
        .put("py/src/main.py", "import course\nprint(course.N)")
        .put("py/src/course.py", "N = 3")
        .put("c/main.c", format!("#include <cs.h>\n{}", c_main("printf(\"%d\", two());")))
        .put("c/cs.c", "int two(void) { return 3; }")
        .put("own.c", format!("int two(void) {{ return 2; }}\n{}", c_main("printf(\"%d\", two());")))
        .put("A.java", "package lab;\nclass A { public static void main(String[] a) { System.out.println(Course.N); } }");
    for hand_in in ["py", "c", "own.c", "A.java"].into_iter().filter(|name| can_build(name)) {
        assert_eq!(lost(&desk.report(&["-a", "hw", hand_in])), [""; 0], "{hand_in}");
    }
}

fn writes(text: &str) -> String {
    c_main(&format!(
        "scanf(\"%d\", &n); fprintf(fopen(\"out.txt\", \"w\"), \"{text}\\n\", n * n); puts(\"Saved\");"
    ))
}

#[test]
fn a_file_that_must_be_written_is_compared_and_a_ready_made_one_does_not_pass() {
    let desk = Desk::new();
    desk.put("hw/a.in", "7\n")
        .put("hw/b.in", "8\n")
        .put("hw/b.out", "Saved")
        .put("key.c", writes("Square: %d"));
    let record = || desk.grade(&["record", "hw", "--reference", "key.c"]).assert().success();
    record().stderr(contains("the solution writes out.txt, and nothing checks it"));
    desk.put("hw/assignment.toml", "format = 1\noutputs = ['out.txt']");
    desk.grade(&["-a", "hw", "key.c"]).assert().code(2).stderr(contains("no a.files"));
    record().stderr(contains("nothing checks it").not());
    desk.grade(&["record", "hw", "--reference", "key.c", "--check"]).assert().success();
    desk.grade(&["-a", "hw", "key.c"]).assert().success();

    desk.put("wrong.c", writes("Square: 1%d"));
    desk.grade(&["-a", "hw", "wrong.c"])
        .assert()
        .code(1)
        .stdout(contains("in out.txt: expected `Square: 49`, got `Square: 149`"))
        .stdout(contains("+ Square: 164"));
    desk.put("copy/a.c", c_main("scanf(\"%d\", &n); puts(\"Saved\"); /* out.txt */"))
        .put("copy/out.txt", "Square: 49\n");
    assert_eq!(
        message(&desk.report(&["-a", "hw", "copy"]), "a"),
        "the program did not write out.txt"
    );
}

#[test]
fn a_file_in_a_programs_own_words_is_a_question() {
    let desk = Desk::new();
    desk.put("hw/assignment.toml", "format = 1\noutputs = ['out.txt']\ncompare.wording = 'free'")
        .put("hw/a.in", "7\n")
        .put("hw/a.out", "Saved");
    desk.put("key.c", writes("Square: %d")).put("own.c", writes("Result = %d"));
    desk.grade(&["record", "hw", "--reference", "key.c"]).assert().success();
    assert_eq!(lost(&desk.report(&["-a", "hw", "own.c"])), ["a undecided"]);
    desk.put(
        "hw/answers.toml",
        "[[answer]]\nsolution = 'Square: #'\nprogram = 'Result = #'\nsame = true",
    );
    desk.grade(&["-a", "hw", "own.c"]).assert().success();
}

#[test]
#[ignore = "slow"]
fn record_warns_when_the_solution_strays_from_its_own_tolerance() {
    let desk = Desk::new();
    desk.copy_folder("tests/semester/montecarlo", ".").put("hw/tenk.in", "10000\n");
    let record = |tolerance: &str| {
        desk.put("hw/assignment.toml", format!("format = 1\ncompare.tolerance = {tolerance}"));
        desk.grade(&["record", "hw", "--reference", "solution.c"]).assert().success()
    };
    record("0.015").stderr(contains("the solution itself would not pass in"));
    record("0.03").stderr("").stdout(contains("1 outcome in 3000 games"));
}
