//! Random games whose Python solution is their rules.

use std::path::PathBuf;

use predicates::str::contains;

use crate::common::*;

const SOLUTION: &str = "import random
secret = random.randint(1, 20)
while (guess := int(input('Guess: '))) != secret:
    print('Too low' if guess < secret else 'Too high')
print('Correct')
";

fn guessing_game(prompt: &str, low: &str, high: &str, seed: &str) -> String {
    c_main(&format!(
        "srand({seed}); int secret = rand() % 20 + 1;
        while (printf(\"{prompt}\"), scanf(\"%d\", &n) == 1 && n != secret) puts(n < secret ? \"{low}\" : \"{high}\");
        puts(\"Correct\");"
    ))
}

fn right_game() -> String {
    guessing_game("Guess: ", "Too low", "Too high", "time(0)")
}

fn unrecorded() -> Desk {
    let desk = Desk::new();
    let manifest =
        "format = 1\njudge = 'solution'\ninputs = ['{1..20}']\ncompare.wording = 'marked'";
    desk.put("hw/assignment.toml", manifest)
        .put("solution.py", SOLUTION)
        .put("right.c", right_game());
    desk
}

fn recorded() -> Desk {
    let desk = unrecorded();
    desk.grade(&["record", "hw", "--reference", "solution.py"]).assert().success();
    desk
}

fn lost_by(desk: &Desk, program: String) -> Vec<String> {
    lost(&desk.put("student.c", program).report(&["-a", "hw", "student.c"]))
}

#[test]
fn the_referees_own_tests_pass_on_each_python() {
    let mut pythons = vec![PathBuf::from("python3")];
    if let Some(toolchains) = std::env::var_os("PLAYGRADE_TEST_TOOLCHAINS") {
        pythons.extend(
            ["oldest", "newest"]
                .map(|name| PathBuf::from(&toolchains).join(name).join("bin/python3")),
        );
    }
    for python in pythons.iter().filter(|_| has("python3")) {
        let mut tests = Desk::new().command(python, &["-B", "-m", "unittest"]);
        tests
            .current_dir(repo("tests/referee"))
            .env("PYTHONPATH", repo("src/judge/solution"))
            .assert()
            .success();
    }
}

#[test]
fn each_kind_of_mistake_costs_its_own_check() {
    let desk = recorded();
    desk.grade(&["record", "hw", "--reference", "solution.py", "--check"]).assert().success();
    assert_eq!(lost_by(&desk, right_game()), [""; 0]);
    assert_eq!(lost_by(&desk, right_game().replace("% 20", "% 19")), ["variety"]);
    assert_eq!(
        lost_by(
            &desk,
            right_game().replace("puts(\"Correct\");", "puts(\"Correct\"); if (n == 7) abort();")
        ),
        ["runs"]
    );
    assert_eq!(
        lost_by(&desk, guessing_game("Number? ", "That is too low", "That is too high", "time(0)")),
        ["wording"]
    );
}

#[test]
fn swapped_hints_fail_in_any_words_and_the_failure_replays() {
    let desk = recorded();
    assert_eq!(
        lost_by(&desk, guessing_game("> ", "Sorry, too high", "Sorry, too low", "time(0)")),
        ["rules", "wording"]
    );
    let report = desk
        .put("a.c", guessing_game("Guess: ", "Too high", "Too low", "time(0)"))
        .report(&["-a", "hw", "a.c"]);
    assert_eq!(lost(&report), ["rules"]);
    let (rules, replay) = (check(&report, "rules"), text(&check(&report, "rules")["replay"]));
    let replayed = desk.stdout(&replay.split(' ').skip(1).collect::<Vec<_>>());
    let game_so_far = text(&rules["state"]).trim_start_matches("the game so far:\n");
    assert!(
        replayed.starts_with(game_so_far) && replayed.len() > game_so_far.len(),
        "{replayed} {rules:#}"
    );
}

#[test]
fn strange_hints_are_questions_and_the_answers_settle_them() {
    let desk = recorded();
    let hints = |low, high| guessing_game("Guess: ", low, high, "time(0)");
    assert_eq!(lost_by(&desk, hints("Up", "Down")), ["rules undecided", "wording"]);
    let answer = |solution, program| {
        format!("[[answer]]\nsolution = '{solution}'\nprogram = '{program}'\nsame = true\n")
    };
    desk.put("hw/answers.toml", answer("Too low", "Up") + &answer("Too high", "Down"));
    assert_eq!(lost_by(&desk, hints("Up", "Down")), ["wording"]);
    assert_eq!(lost_by(&desk, hints("Down", "Up")), ["rules", "wording"]);
}

#[test]
fn a_kit_has_the_solution_only_on_request() {
    let desk = recorded();
    desk.grade(&["export", "starter", "-a", "hw", "--out", "kit"])
        .assert()
        .success()
        .stderr(contains("it lacks `rules`"));
    desk.command("grep", &["-r", "-e", "randint", "-e", "Too low", "kit"]).assert().code(1);
    let report = desk.report(&["-a", "kit/assignment", "right.c"]);
    assert_eq!([status(&report, "runs"), status(&report, "rules")], ["passed", "skipped"]);
    desk.grade(&["export", "starter", "-a", "hw", "--out", "whole", "--with-solution"])
        .assert()
        .success();
    assert_eq!(status(&desk.report(&["-a", "whole/assignment", "right.c"]), "rules"), "passed");
}

#[test]
fn a_class_is_graded_with_scripts_as_further_checks() {
    let desk = unrecorded();
    desk.put("hw/start.in", "")
        .put("hw/start.out", "Guess: Correct")
        .put("class/ada.c", right_game());
    desk.put(
        "solution.py",
        format!(
            "try:\n {}\nexcept EOFError:\n print('Correct')",
            SOLUTION.trim().replace('\n', "\n ")
        ),
    );
    desk.grade(&["record", "hw", "--reference", "solution.py"]).assert().success();
    desk.grade(&["class", "class", "-a", "hw", "--out", "out"]).assert().success();
    let results = desk.results();
    let ids: Vec<&str> = checks(&results[0]).iter().map(|check| text(&check["id"])).collect();
    assert_eq!(ids, ["runs", "rules", "start", "variety", "wording"]);
}

#[test]
fn mistakes_of_the_author_are_named() {
    let desk = unrecorded();
    let record =
        |solution: &str| desk.grade(&["record", "hw", "--reference", solution]).assert().code(2);
    desk.grade(&["-a", "hw", "right.c"]).assert().code(2).stderr(contains("no solution.json"));
    record("right.c").stderr(contains("needs the solution in Python"));
    desk.put("bell.py", "import random\nprint(random.gauss(0, 1))");
    record("bell.py").stderr(contains("bell.py, line 2: it uses `random.gauss`"));
    desk.grade(&["record", "hw", "--reference", "solution.py"]).assert().success();
    desk.put("hw/assignment.toml", "format = 1\njudge = 'solution'\ninputs = { Bet = ['1'] }");
    desk.grade(&["-a", "hw", "right.c"])
        .assert()
        .code(2)
        .stderr(contains("have changed since solution.json"));
    record("solution.py").stderr(contains("no key of `inputs` is a piece of the prompt `Guess:`"));
}

#[test]
fn the_blackjack_example() {
    if has("g++") {
        let program = "examples/programs/blackjack/ace-is-always-11.cpp";
        let paths = [repo("examples/blackjack"), repo(program)];
        let [folder, program] = paths.each_ref().map(|path| path.to_str().unwrap());
        assert_eq!(lost(&Desk::new().report(&["-a", folder, program])), ["rules"]);
    }
}

/// The benchmark grades all of `tests/games`, which takes too long for a test.
#[test]
#[ignore = "slow"]
fn the_hardest_sample_of_each_game() {
    for (game, program, wanted) in [
        ("blackjack", "bad_tie_loses.cpp", &["rules"][..]),
        ("craps", "bad_doubles.c", &["variety"]),
        ("craps", "bad_own_eleven.py", &["rules", "wording"]),
        ("memory", "bad_stays_up.c", &["rules"]),
        ("moo", "bad_own_swapped.py", &["rules undecided", "wording"]),
        ("pig", "bad_exact_goal.c", &["rules"]),
        ("quiz", "bad_no_perfect.py", &["rules"]),
        ("tictactoe", "bad_own_overwrite.py", &["rules", "wording"]),
        ("wordle", "bad_own_count.py", &["rules", "wording"]),
    ] {
        let paths = ["assignment", program].map(|name| repo("tests/games").join(game).join(name));
        let [folder, program] = paths.each_ref().map(|path| path.to_str().unwrap());
        assert_eq!(lost(&Desk::new().report(&["-a", folder, program])), wanted, "{program}");
    }
}

#[test]
fn a_program_that_prints_nothing_does_not_earn_wording() {
    if has("python3") {
        let report = recorded().put("silent.c", c_main("")).report(&["-a", "hw", "silent.c"]);
        assert_eq!(status(&report, "wording"), "blocked");
    }
}
