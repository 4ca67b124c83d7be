//! An instructor's own assignments.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::*;

fn example(assignment: &str, expectations: &[(&str, &[&str])]) {
    let (folder, programs) =
        (format!("examples/{assignment}"), format!("examples/programs/{assignment}"));
    gets_its_reports(assignment, &folder, &programs, expectations);
}

fn gets_its_reports(
    assignment: &str,
    folder: &str,
    programs: &str,
    expectations: &[(&str, &[&str])],
) {
    for (file, expected) in expectations.iter().filter(|(file, _)| can_build(file)) {
        let name = format!("{assignment}/{file}");
        let report = frozen_report(".", &["-a", folder, &format!("{programs}/{file}")], &name);
        assert_eq!(lost(&report), *expected, "{file}");
    }
}

#[test]
fn the_tip_example() {
    example(
        "tip",
        &[
            ("solution.c", &[]),
            ("right.py", &[]),
            ("integer-division.c", &["dinner", "nobody"]),
            ("asks-only-twice.c", &["nobody"]),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn the_guess_example() {
    example(
        "guess",
        &[
            ("solution.c", &[]),
            ("no-srand.c", &["variety"]),
            ("up-to-99.c", &["variety"]),
            ("wins-when-high.c", &["variety"]),
        ],
    );
    // Its report has no snapshot, because only a fast machine has the time to look for every outcome.
    if can_build("right.py") {
        let (guess, right) = (repo("examples/guess"), repo("examples/programs/guess/right.py"));
        Desk::new()
            .grade(&["-a", guess.to_str().unwrap(), right.to_str().unwrap()])
            .assert()
            .success();
    }
}

#[test]
fn the_leap_example() {
    example(
        "leap",
        &[("solution.py", &[]), ("own-script.py", &[]), ("every-century.py", &["leap-years"])],
    );
}

#[test]
fn a_random_game_with_a_data_file() {
    gets_its_reports(
        "hangman",
        "tests/cases/hangman/assignment",
        "tests/cases/hangman",
        &[
            ("solution.py", &[]),
            ("right.cpp", &[]),
            ("never-the-last-word.cpp", &["variety"]),
            ("repeat-costs-a-life.cpp", &["repeated-letter"]),
        ],
    );
}

const RECORD: [&str; 4] = ["record", "a", "--reference", "solution.c"];

#[test]
fn from_nothing_to_a_grader_and_back_to_record() {
    let desk = Desk::new();
    let doubler = c_main(r#"while (printf("n? "), scanf("%d", &n) == 1) printf("%d\n", 2 * n);"#);
    desk.put("solution.c", &doubler)
        .grade(&["new", "a", "--reference", "solution.c"])
        .assert()
        .success();
    desk.grade(&["new", "a"]).assert().code(2).stderr(contains("is there already"));
    desk.grade(&["-a", "a", "solution.c"]).assert().code(2).stderr(contains("grade record"));
    desk.grade(&RECORD).assert().success();
    assert_eq!(
        desk.read("a/example.snap"),
        "---\ninfo:\n  script: \"8da0a5f631a7\"\n  varies: false\ninput_file: \"example.in\"\n---\nn? 1\n2\nn? 2\n4\nn? 3\n6\nn?\n"
    );
    desk.grade(&RECORD).arg("--check").assert().success();

    desk.put("solution.c", doubler.replace("2 * n", "n * n"));
    desk.grade(&["-a", "a", "solution.c"])
        .assert()
        .code(1)
        .stdout(contains("after `1`: expected `2`, got `1`"));
    desk.grade(&RECORD).arg("--check").assert().code(1).stdout(contains("- 6\n+ 9"));
    assert!(desk.read("a/example.snap").contains("\n6\n"));
    desk.grade(&RECORD).assert().success().stdout(contains("- 6\n+ 9"));
    desk.grade(&["-a", "a", "solution.c"]).assert().success();
}

#[test]
fn every_commented_setting_in_a_new_manifest_is_valid() {
    let desk = Desk::new();
    desk.grade(&["new", "a"]).assert().success();
    let is_setting = |line: &&str| {
        (line.starts_with('[') || line.contains(" = "))
            && !line.contains("variety]")
            && !line.starts_with("script")
    };
    let manifest: Vec<String> = desk
        .read("a/assignment.toml")
        .lines()
        .map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line).into())
        .collect();
    let manifest = manifest.join("\n").replace("variety]\npoints", "variety]\n# points");
    desk.put("a/assignment.toml", manifest)
        .put("a/words.txt", "")
        .put("a/course.py", "")
        .put("a/calls.py", "print('called')")
        .put("solution.py", "print('hi')");
    desk.grade(&["record", "a", "--reference", "solution.py"]).assert().success();
}

#[test]
fn a_program_that_reseeds_each_round_is_right() {
    let desk = Desk::new();
    let rounds = |before: &str, each: &str| {
        c_main(&format!(
            r#"{before} while (scanf("%d", &n) == 1) {{ {each} printf("%d\n", rand() % 3); }}"#
        ))
    };
    desk.put("a/rounds.in", "1\n1\n")
        .put("solution.c", rounds("srand(time(0));", ""))
        .grade(&RECORD)
        .assert()
        .success()
        .stdout(contains("9 outcomes"));
    desk.put("reseeds.c", rounds("", "srand(time(0));"))
        .put("never-two.c", rounds("srand(time(0));", "").replace("% 3", "% 2"));
    assert_eq!(lost(&desk.report(&["-a", "a", "reseeds.c"])), [""; 0]);
    for digits in ["tv_sec", "tv_nsec", "tv_nsec / 1000000"] {
        let reading = "struct timespec now; timespec_get(&now, TIME_UTC);";
        desk.put("clock.c", rounds("", reading).replace("rand()", &format!("(int)(now.{digits})")));
        assert_eq!(lost(&desk.report(&["-a", "a", "clock.c"])), [""; 0], "{digits}");
    }
    let never_two = desk.report(&["-a", "a", "never-two.c"]);
    assert_eq!(lost(&never_two), ["variety"]);
    assert!(never_two["diagnostics"]["games"].as_u64() < Some(100), "{never_two:#}");
    desk.put("up-to-three.c", rounds("srand(time(0));", "").replace("% 3", "% 4"));
    assert_eq!(lost(&desk.report(&["-a", "a", "up-to-three.c"])), ["rounds"]);
}

#[test]
fn too_many_outcomes_are_refused_until_they_are_masked() {
    let desk = Desk::new();
    desk.put("a/go.in", "")
        .put("solution.c", c_main(r#"srand(time(0)); printf("ticket %d\n", rand());"#));
    desk.grade(&RECORD)
        .assert()
        .code(2)
        .stderr(contains("Make the script shorter"))
        .stderr(contains("masks"));
    desk.put(
        "a/assignment.toml",
        r"format = 1
        compare.masks = ['\d+']",
    )
    .grade(&RECORD)
    .assert()
    .success();
    desk.grade(&["-a", "a", "solution.c"]).assert().success();
}

#[test]
fn arguments_files_flags_and_exit_status_reach_the_program() {
    let desk = Desk::new();
    let manifest = "format = 1\nbuild.c_flags = ['-DSTATUS=3']\n[checks.t]\nargs = ['data/n.txt']\nfiles = ['data/n.txt']\nexit_status = 3\npoints = 0.1";
    let program =
        c_main(r#"fscanf(fopen(words[1], "r"), "%d", &n); printf("%d", n); return STATUS;"#);
    desk.put("a/assignment.toml", manifest)
        .put("a/data/n.txt", "42")
        .put("a/t.in", "")
        .put("a/t.out", "42")
        .put("p.c", &program);
    assert_eq!(desk.report(&["-a", "a", "p.c"])["score"], 0.1);
    desk.put("p.c", program.replace("STATUS", "0"))
        .grade(&["-a", "a", "p.c"])
        .assert()
        .code(1)
        .stdout(contains("expected exit status 3, got 0"));
}

#[test]
fn existing_tests_are_compared_by_token_or_strictly() {
    let desk = Desk::new();
    sum_assignment(&desk);
    desk.put("p", "#!/bin/sh\nread a b; echo debugging >&2; echo \" $((a + b))\"")
        .allow_running("p");
    desk.grade(&["-a", "sum", "p"]).assert().success();
    desk.grade(&["-a", "sum", "--strict", "p"]).assert().code(1).stdout(contains("+ ·3↵"));
    desk.put("p", format!("{SUM_RIGHT}printf 'Press Enter to exit...'; read a"));
    desk.grade(&["-a", "sum", "p"]).assert().success();
}

#[test]
fn an_input_of_50_megabytes_works() {
    let (desk, large) = (Desk::new(), "123456789\n".repeat(5_000_000));
    desk.put("a/large.in", &large)
        .put("a/large.out", &large)
        .put("cat", "#!/bin/sh\nexec cat")
        .allow_running("cat");
    desk.grade(&["-a", "a", "cat"]).assert().success();
}

#[test]
fn an_assignment_saved_on_windows_works_the_same() {
    let desk = Desk::new();
    for entry in fs::read_dir(repo("examples/tip")).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(entry.path()).unwrap().replace('\n', "\r\n");
        desk.put(&format!("tip/{}", entry.file_name().to_str().unwrap()), utf16(&text));
    }
    desk.grade(&["-a", "tip"])
        .arg(repo("examples/programs/tip/solution.c"))
        .assert()
        .success()
        .stdout(contains("10 / 10"));
}

#[test]
fn a_hidden_check_shows_students_only_its_verdict() {
    let desk = Desk::new();
    desk.copy_folder("examples/tip", "tip")
        .put("class/ada.c", fs::read(repo("examples/programs/tip/asks-only-twice.c")).unwrap());
    for format in ["text", "json", "junit", "gradescope"] {
        desk.grade(&["-a", "tip", "--format", format, "class/ada.c"])
            .assert()
            .code(1)
            .stdout(contains("At least one").not());
    }
    desk.grade(&["class", "class", "-a", "tip", "--out", "out"]).assert().code(1);
    assert!(
        desk.read("out/index.html").contains("At least one")
            && !desk.read("out/feedback/ada.c.html").contains("At least one")
    );
}

#[test]
fn a_built_in_can_be_given_other_points_readings_and_words() {
    let desk = Desk::new();
    desk.grade(&["new", "ours", "--from", "moo"]).assert().success();
    let manifest = desk
        .read("ours/assignment.toml")
        .replace("# repeats =", "repeats =")
        .replace("points = 15", "points = 20");
    desk.put("ours/assignment.toml", manifest)
        .put("ours/sample.snap", desk.read("ours/sample.snap").replace("Your Guess?", "Try:"));
    desk.put("moo.c", changed("moo/hw1.c", &[("Your Guess?", "Try:")]));
    let (reworded, reference) =
        (desk.report(&["-a", "ours", "moo.c"]), desk.report(&["-a", "ours", MOO]));
    assert_eq!((lost(&reworded), &reworded["score"]), (vec!["repeats".into()], &105.0.into()));
    assert_eq!(lost(&reference), ["wording"]);
    desk.put("ours/cheat.snap", desk.read("ours/cheat.snap").replace("Your Guess?", "Go:"));
    desk.grade(&["-a", "ours", MOO]).assert().code(2).stderr(contains("in two ways"));
}

#[test]
fn one_edited_snapshot_changes_memory_quizs_symbols() {
    let desk = Desk::new();
    desk.grade(&["new", "ours", "--from", "memoryquiz"]).assert().success();
    desk.put("ours/sample.snap", desk.read("ours/sample.snap").replace("**", "XX"))
        .put("q.c", sample("memoryquiz/s03.c"));
    assert_eq!(lost(&desk.report(&["-a", "ours", "q.c"])), [""; 0]);
    assert_eq!(lost(&desk.report(&["-a", "ours", MEMORYQUIZ])), ["wording"]);
}

#[test]
fn asking_again_after_the_end_is_no_wait_for_a_key() {
    let desk = Desk::new();
    let then = |more: &str| {
        c_main(&format!(r#"printf("Enter a guess: "); scanf("%d", &n); puts("Correct"); {more}"#))
    };
    desk.put("a/t.in", "1\n").put("solution.c", then("")).grade(&RECORD).assert().success();
    desk.put("p.c", then(r#"printf("Enter a guess: "); scanf("%d", &n);"#))
        .grade(&["-a", "a", "p.c"])
        .assert()
        .code(1);
    desk.put("p.c", then(r#"printf("Press Enter to exit"); scanf("%d", &n);"#))
        .grade(&["-a", "a", "p.c"])
        .assert()
        .success();
}

#[test]
fn an_assignment_that_would_test_nothing_is_refused() {
    let desk = Desk::new();
    desk.put("a/t.in", "1\n2\n")
        .put("solution.c", c_main(r#"while (scanf("%d", &n) == 1); puts("done");"#));
    desk.grade(&RECORD).assert().code(2).stderr(contains("t.out"));
    desk.put("a/assignment.toml", "format = 1\nfiles = ['t.in']")
        .grade(&["-a", "a", "solution.c"])
        .assert()
        .code(2)
        .stderr(contains("no scripts"));
}

#[test]
fn a_rare_outcome_is_recorded_and_a_hidden_script_hides_variety() {
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/assignment.toml", "format = 1\nchecks.t.hidden = true");
    desk.put(
        "solution.c",
        c_main(r#"srand(time(0)); puts(rand() % 250 ? "nothing" : "jackpot");"#),
    )
    .grade(&RECORD)
    .assert()
    .stdout(contains("2 outcomes"));
    desk.put("p.c", c_main(r#"puts("nothing");"#))
        .grade(&["-a", "a", "p.c"])
        .assert()
        .code(1)
        .stdout(contains("nothing").not());
}

#[test]
fn loops_in_some_tests_cost_the_others_nothing() {
    let desk = Desk::new();
    (1..=9).for_each(|n| {
        _ = desk
            .put(&format!("a/{n}.in"), format!("{n}\n"))
            .put(&format!("a/{n}.out"), "\x1b[1mok\x1b[0m")
    });
    desk.put("a/assignment.toml", "format = 1\nlimits.cpu_seconds = 1");
    desk.put("p.c", c_main(r#"scanf("%d", &n); while (n < 9 && clock() < 20 * CLOCKS_PER_SEC); puts("\033[1mok");"#));
    let report = desk.report(&["-a", "a", "p.c"]);
    assert_eq!(
        (&lost(&report)[..3], &report["score"]),
        (&["1", "2", "3 blocked"].map(String::from)[..], &10.0.into())
    );
}

#[test]
fn a_bad_flag_is_the_graders_trouble_and_strict_ones_spare_the_harness() {
    let desk = Desk::new();
    desk.grade(&["new", "a", "--from", "moo"]).assert().success();
    let manifest = |flags: &str| format!("format = 1\njudge = 'moo'\nbuild.c_flags = [{flags}]");
    desk.put("moo.c", sample("moo/hw1.c")).put("a/assignment.toml", manifest("'-std=c111'"));
    desk.grade(&["-a", "a", "moo.c"]).assert().code(2).stderr(contains("even an empty program"));
    desk.put("a/assignment.toml", manifest("'-Wall', '-Wextra', '-Werror', '-pedantic-errors'"))
        .grade(&["-a", "a", "moo.c"])
        .assert()
        .success();
}

#[test]
fn a_snapshot_without_its_script_or_its_outcomes_is_the_graders_trouble() {
    let desk = Desk::new();
    desk.put("a/t.in", "1\n")
        .put("solution.c", c_main(r#"srand(time(0)); scanf("%d", &n); printf("%d", rand() % 3);"#));
    desk.grade(&RECORD).assert().success();
    let grade = || desk.grade(&["-a", "a", "solution.c"]).assert();
    desk.put("a/t.in", "1 \r\n\r\n");
    grade().success();
    desk.put("a/t.in", "2\n");
    grade().code(2).stderr(contains("t.in has changed since t.snap was recorded"));
    // A line that is never typed changes no transcript, and must still be recorded.
    desk.put("a/t.in", "1\n2\n").grade(&RECORD).assert().success();
    grade().success();

    desk.put("p.c", desk.read("solution.c").replace("% 3", "% 2"));
    desk.grade(&["replay", "p.c", "-a", "a", "--game", "1.0@variety"])
        .assert()
        .stdout(contains("only 2 of the solution's 3 outcomes"));
    fs::remove_file(desk.path("a/t.outcomes")).unwrap();
    grade().code(2).stderr(contains("t.outcomes is missing"));
}

#[test]
fn a_name_in_the_manifest_that_has_no_file_is_given_its_line() {
    let desk = Desk::new();
    desk.put("a/t.in", "").put("solution.c", c_main(r#"puts("hi");"#));
    for setting in ["files = ['nope.txt']", "reference_args.nope = []", "checks.variety.points = 1"]
    {
        desk.put("a/assignment.toml", format!("format = 1\n# nope.txt\n{setting}"));
        desk.grade(&RECORD).assert().code(2).stderr(contains("line 3"));
    }
    desk.put("a/assignment.toml", "format = 1\n[reference_args]\n# a comment\nnope = []");
    desk.grade(&RECORD).assert().code(2).stderr(contains("line 4"));
}

#[test]
fn a_kits_untouched_skeleton_and_a_students_tests_are_no_second_program() {
    let desk = Desk::new();
    sum_assignment(&desk);
    desk.grade(&["export", "starter", "-a", "sum", "--out", "kit"]).assert().success();
    desk.put("kit/mine.c", c_main(r#"scanf("%d%d", &n, &count); printf("%d", n + count);"#));
    desk.put("kit/test_mine.c", c_main("return 1;"));
    desk.grade(&["-a", "sum", "kit"]).assert().success();
}

#[test]
fn reseeding_within_one_reply_gives_the_same_numbers_as_it_would_in_life() {
    let desk = Desk::new();
    let flips = |each: &str| {
        c_main(&format!(
            r#"srand(time(0)); for (n = 0; n < 3; n++) {{ {each} count += rand() % 2; }} printf("%d", count);"#
        ))
    };
    desk.put("a/t.in", "").put("solution.c", flips("")).grade(&RECORD).assert().success();
    desk.put("p.c", flips("srand(time(0));"));
    assert_eq!(lost(&desk.report(&["-a", "a", "p.c"])), ["variety"]);
}

#[test]
fn a_read_too_many_is_named() {
    let desk = Desk::new();
    let program = c_main(r#"scanf("%d", &n); puts("thanks");"#);
    desk.put("a/t.in", "1\n").put("solution.c", &program).grade(&RECORD).assert().success();
    desk.put("p.c", program.replace("%d", "%d "))
        .grade(&["-a", "a", "p.c"])
        .assert()
        .stdout(contains("printed nothing and waits for more input"));
}
