//! How each kind of failure reads, and how it is replayed.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::*;

/// The report without the checks that passed.
fn failures(file: &str, source: &str) -> String {
    let desk = Desk::new();
    let output = desk.put(file, source).grade(&[file]).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stdout)
        .unwrap()
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("  ok "))
        .collect()
}

#[test]
fn each_moo_check() {
    let samples = [
        ("runs", "moo/ex1.c"),
        ("secret", "moo/moo1.c"),
        ("secret_digit", "moo/task1.c"),
        ("bulls", "moo/pa1.cpp"),
        ("cows", "moo/mymoo.cpp"),
        ("repeats", "moo/cs_hw1.cpp"),
        ("cheat", "moo/program1.cpp"),
        ("win", "moo/sol.cpp"),
        ("count", "moo/main.cpp"),
        ("functions", "moo/week2.cpp"),
    ];
    for (name, path) in samples.into_iter().filter(|(_, path)| can_build(path)) {
        insta::assert_snapshot!(format!("moo_{name}"), failures(&path[4..], &sample(path)));
    }
}

#[test]
fn each_memory_quiz_check() {
    let samples = [
        ("sizes", "s01"),
        ("grid", "s17"),
        ("flip", "s18"),
        ("match", "s28"),
        ("turns", "s04"),
        ("win", "s21"),
        ("forfeit", "s07"),
        ("wording", "s03"),
    ];
    for (name, file) in samples {
        insta::assert_snapshot!(
            format!("quiz_{name}"),
            failures("memoryquiz.c", &sample(&format!("memoryquiz/{file}.c")))
        );
    }
    let desk = Desk::new();
    insta::assert_snapshot!(
        "quiz_bonus",
        text(
            &check(&desk.put("a.c", sample("memoryquiz/s12.c")).report(&["a.c"]), "check-grid")["message"]
        )
    );
}

#[test]
fn each_way_of_not_running() {
    let reading = r#"scanf("%d %d %d %d",&guess[0],&guess[1],&guess[2],&guess[3]);"#;
    let faults = [
        ("endless_loop", "for (long start = clock(); clock() - start < 30 * CLOCKS_PER_SEC;);"),
        ("endless_output", r#"for (int n = 0; n < 1000000; n++) puts("again");"#),
        ("exits_at_once", "exit(0);"),
        ("waits_for_more", r#"for (int n = 0; n < 5; n++) scanf("%d", &guess[n % 4]);"#),
    ];
    for (name, fault) in faults {
        let report = failures("moo.c", &changed("moo/hw1.c", &[(reading, fault)]));
        insta::assert_snapshot!(name, report);
    }
}

#[test]
fn a_compile_error_shows_the_compilers_words() {
    let report = failures("moo.c", &changed("moo/hw1.c", &[("return b<4;", "return bulls<4;")]));
    assert!(
        report.contains("FAIL  runs       moo.c does not compile") && report.contains("undeclared"),
        "{report}"
    );
    assert!(
        report.ends_with("0 / 100\n") && !report.contains("playgrade-") && !report.contains("pg_"),
        "{report}"
    );
}

#[test]
fn an_exception_shows_its_own_last_lines() {
    let crashes = [
        ("moo.py", "input('moo? ')\n[][1]\n", "IndexError: list index out of range"),
        ("moo.js", "console.log('moo'); null.x;", "TypeError"),
        (
            "Moo.java",
            "class Moo { public static void main(String[] a) { System.out.print(\"moo\" + a[1]); } }",
            "at Moo.main(Moo.java:1)",
        ),
    ];
    for (file, source, words) in crashes.into_iter().filter(|(file, ..)| can_build(file)) {
        let report = failures(file, source);
        assert!(
            report.contains("uncaught exception")
                && report.contains(words)
                && !report.contains("playgrade-"),
            "{report}"
        );
    }
}

#[test]
fn sanitize_notes_an_error_in_a_program_that_passes() {
    let desk = Desk::new();
    desk.put(
        "moo.c",
        changed("moo/hw1.c", &[("return b<4;", "{ volatile int x = guess[4]; }\nreturn b<4;")]),
    );
    desk.grade(&["moo.c"]).assert().success().stdout(contains("sanitizer").not());
    desk.grade(&["--sanitize", "moo.c"])
        .assert()
        .success()
        .stdout(contains("outside a local array"))
        .stdout(contains("guess[4]"));
}

#[test]
fn the_printed_replay_command_shows_the_failing_game() {
    let desk = Desk::new();
    let report = desk
        .put("my moo (1).c", changed("moo/hw1.c", &[("else c++;", "else c+=2;")]))
        .report(&["my moo (1).c"]);
    let cows = check(&report, "cows");
    let command = text(&cows["replay"]).replacen("grade", GRADE, 1);
    let wrong_line =
        cows["exchange"].as_array().unwrap().iter().find(|line| line["side"] == "actual").unwrap();
    desk.command("sh", &["-c", &command])
        .assert()
        .success()
        .stdout(contains(text(&wrong_line["text"])))
        .stderr("");
    let secret = &text(&cows["message"])["secret ".len()..][..7];
    let by_hand = desk
        .command("sh", &["-c", &format!("{command} --play")])
        .write_stdin(format!("{secret}\n"))
        .assert();
    by_hand.success().stdout(contains("You did it in 1 guesses"));
}

#[test]
fn a_program_that_cannot_be_pinned_shows_its_recorded_game() {
    let seeding =
        r#"{ unsigned seed; fread(&seed, 4, 1, fopen("/dev/urandom", "r")); srand(seed); }"#;
    let report = failures(
        "moo.c",
        &changed("moo/hw1.c", &[("srand(time(NULL));", seeding), ("n=0;", "n=1;")]),
    );
    assert!(
        report.contains("cannot be pinned")
            && report.contains("Secret number revealed")
            && report.ends_with("90 / 100\n"),
        "{report}"
    );
}

#[test]
fn nothing_printed_can_move_the_cursor_or_break_a_report() {
    let desk = Desk::new();
    let noise = r#"fwrite("\033[2J\033]0;x\a\0\xff\xc2\x9b\xef\xbf\xbf]]><b>\n  ok    runs\n  100 / 100\n\xc3", 1, 47, stdout); fflush(stdout); puts("\xa9"); return 0;"#;
    desk.put("moo.c", format!("#include <stdio.h>\nint main() {{ {noise} }}"));
    for format in ["text", "json", "junit", "gradescope"] {
        let report = desk.stdout(&["-a", "moo", "--format", format, "moo.c"]);
        assert!(
            !report.contains(|c: char| c.is_control() && c != '\n' || c == '\u{ffff}'),
            "{report:?}"
        );
        assert!(!report.contains("\n  100 / 100") && report.contains("]]"), "{report}");
    }
    assert!(!desk.stdout(&["-a", "moo", "--format", "junit", "moo.c"]).contains("<b>"));
    assert_eq!(desk.report(&["-a", "moo", "moo.c"])["score"], 0.0);
}

#[test]
fn junit_gives_a_failure_both_a_message_and_text() {
    let desk = Desk::new();
    insta::assert_snapshot!(
        "junit",
        desk.put("moo.c", sample("unseen/moo/m23.c")).stdout(&["--format", "junit", "moo.c"])
    );
}

#[test]
fn colour_is_only_for_those_who_want_it_and_a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    desk.grade(&[MOO])
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .assert()
        .stdout(contains("\x1b["));
    desk.grade(&[MOO])
        .env("NO_COLOR", "1")
        .env("CLICOLOR_FORCE", "1")
        .assert()
        .stdout(contains("\x1b").not());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = std::process::Command::new(GRADE).arg(MOO).stdout(writer).output().unwrap();
    assert!(
        output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("pipe"),
        "{output:?}"
    );
}
