//! A right program in its own words loses only `wording`, in an instructor's own assignment.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::*;

const MARKED: &str = "format = 1\n[compare]\nwording = 'marked'\n";

/// Reads a number after `prompt`, and runs `answer`.
fn asking(prompt: &str, answer: &str) -> String {
    c_main(&format!(r#"printf("{prompt}"); scanf("%d", &n); {answer};"#))
}

fn square(words: &str) -> String {
    asking("Side: ", &format!(r#"printf("{words} %d\n", n * n)"#))
}

fn parity(even: &str, odd: &str) -> String {
    asking("Number: ", &format!(r#"puts(n % 2 ? "{odd}" : "{even}")"#))
}

/// An assignment `a` whose scripts type 4 and 25, recorded from `solution`.
fn recorded(manifest: &str, solution: &str) -> Desk {
    let desk = Desk::new();
    desk.put("a/assignment.toml", manifest).put("a/four.in", "4\n").put("a/big.in", "25\n");
    desk.put("solution.c", solution)
        .grade(&["record", "a", "--reference", "solution.c"])
        .assert()
        .success();
    desk
}

fn report(desk: &Desk, program: &str) -> serde_json::Value {
    desk.put("p.c", program).report(&["-a", "a", "p.c"])
}

#[test]
fn own_words_cost_a_twentieth_or_nothing_or_all_as_the_manifest_says() {
    let desk = recorded(MARKED, &square("Area:"));
    let own_words = asking("How long? ", r#"printf("A side of %d covers %d.\n", n, n * n)"#);
    let marked = report(&desk, &own_words);
    assert_eq!(lost(&marked), ["wording"]);
    assert_eq!([&marked["score"], &marked["max_score"]], [20.0, 21.0]);
    desk.put("a/assignment.toml", format!("{MARKED}[checks.wording]\npoints = 5"));
    assert_eq!(report(&desk, &own_words)["max_score"], 25.0);
    desk.put("a/assignment.toml", MARKED.replace("marked", "free"));
    assert!(lost(&report(&desk, &own_words)).is_empty());
    desk.put("a/assignment.toml", "format = 1");
    assert_eq!(lost(&report(&desk, &own_words)), ["big", "four"]);
}

#[test]
fn a_failure_tells_of_the_behaviour_and_wording_is_reported_apart() {
    let desk = recorded(MARKED, &square("Area:"));
    let wrong = report(&desk, &asking("How long? ", r#"printf("It covers %d\n", 4 * n)"#));
    assert_eq!(lost(&wrong), ["big", "wording"]);
    assert_eq!(message(&wrong, "big"), "after `25`: expected `625`, got `100`");
    assert_eq!(lost(&report(&desk, &square("Area:").replace("n * n", "4 * n"))), ["big"]);
}

#[test]
fn a_folder_that_was_recorded_before_the_key_was_added_is_read_too() {
    let desk = recorded("format = 1", &square("Area:"));
    assert!(!desk.path("a/big.study").exists());
    desk.put("a/assignment.toml", MARKED);
    assert_eq!(lost(&report(&desk, &square("It covers"))), ["wording"]);
}

#[test]
fn a_class_is_asked_once_and_the_answer_regrades_it() {
    let desk = recorded(MARKED, &parity("Even", "Odd"));
    desk.put("class/ann.c", parity("Even", "Not divisible"))
        .put("class/bob.c", parity("even!", "not divisible!"));
    let class = || desk.grade(&["class", "class", "-a", "a", "--out", "out"]).assert();
    let question = "The solution says `Odd` where the program says `Not divisible`. Is it the same? (2 students)";
    let answer = "[[answer]]\nsolution = \"Odd\"\nprogram = \"Not divisible\"\nsame = true";
    class().stdout(contains(question).count(1).and(contains(answer.replace('\n', "\n    "))));
    assert!(desk.read("out/index.html").contains("Questions about wording"));
    assert!(desk.results().iter().all(|report| report["score"].is_null()));
    desk.grade(&["-a", "a", "class/ann.c"])
        .assert()
        .stdout(contains("- Odd\n").and(contains("+ Not divisible")));

    desk.put("a/answers.toml", answer);
    class().stdout(contains("Questions").not());
    assert!(desk.results().iter().all(|report| lost(report) == ["wording"]));
    desk.put("a/answers.toml", answer.replace("true", "false"));
    class();
    assert!(desk.results().iter().all(|report| status(report, "big") == "failed"));
    desk.put("a/answers.toml", answer.replace("true", "yes"));
    class().code(2).stderr(contains("answers.toml, line 4"));
}

#[test]
fn nothing_of_a_hidden_check_shows_in_wording_in_a_question_or_in_the_kit() {
    let desk =
        recorded(&format!("{MARKED}[checks.big]\nhidden = true"), &parity("Even", "Peculiar"));
    let shown =
        desk.put("p.c", parity("Even", "Strange")).stdout(&["-a", "a", "p.c", "--format", "json"]);
    assert!(
        shown.contains("undecided") && !shown.contains("Peculiar") && !shown.contains("Strange"),
        "{shown}"
    );
    desk.put(
        "a/answers.toml",
        "[[answer]]\nsolution = 'Peculiar'\nprogram = 'Strange'\nsame = true",
    );
    assert_eq!(
        message(&desk.report(&["-a", "a", "p.c"]), "wording"),
        "in a hidden check, the words are not the solution's"
    );
    desk.grade(&["export", "starter", "-a", "a", "--out", "kit"]).assert().success();
    assert!(!desk.read("kit/assignment/answers.toml").contains("Peculiar"));
    assert!(!desk.path("kit/assignment/big.study").exists());
}

#[test]
fn a_random_game_in_own_words_passes_but_not_with_swapped_hints_or_a_fixed_secret() {
    let game = |secret: &str, low: &str, high: &str| {
        c_main(&format!(
            r#"srand(time(0)); count = {secret};
            while (printf("Guess: "), scanf("%d", &n), n != count) puts(n < count ? "{low}" : "{high}");
            puts("Correct");"#
        ))
    };
    let (desk, random) = (Desk::new(), "rand() % 4 + 1");
    desk.put("a/assignment.toml", MARKED)
        .put("a/zigzag.in", "1\n4\n2\n3\n")
        .put("solution.c", game(random, "Too low", "Too high"));
    desk.grade(&["record", "a", "--reference", "solution.c"]).assert().success();
    let (low, high) = ("Sorry, that is too low!", "Sorry, that is too high!");
    assert_eq!(lost(&report(&desk, &game(random, low, high))), ["wording"]);
    assert_eq!(status(&report(&desk, &game(random, high, low)), "zigzag"), "failed");
    assert_eq!(lost(&report(&desk, &game("2", low, high))), ["variety", "wording"]);
    let endless = game(random, low, high)
        .replace("srand(time(0));", "srand(time(0)); again:")
        .replace(r#"puts("Correct");"#, r#"puts("Correct"); goto again;"#);
    assert_eq!(status(&report(&desk, &endless), "zigzag"), "undecided");
}

#[test]
fn a_piped_test_ignores_prompts_and_reads_own_words() {
    let desk = Desk::new();
    desk.put("a/assignment.toml", MARKED);
    for side in [4, 7, 25] {
        desk.put(&format!("a/t{side}.in"), format!("{side}\n"))
            .put(&format!("a/t{side}.out"), format!("{}\n", side * side));
    }
    assert!(
        lost(&report(&desk, &asking("Side, up to 99: ", r#"printf("%d\n", n * n)"#))).is_empty()
    );
    assert_eq!(lost(&report(&desk, &square("The area is"))), ["wording"]);
    assert_eq!(
        lost(&report(&desk, &square("Area").replace("n * n", "4 * n"))),
        ["t7", "t25", "wording"]
    );
}

#[test]
fn each_solution_s_form_of_a_reply_is_right() {
    let desk = recorded("format = 1", &square("Area:"));
    let other = square("Surface:").replace("Side", "Edge");
    desk.put("other.c", &other)
        .grade(&["record", "a", "--reference", "solution.c", "--reference", "other.c"])
        .assert()
        .success();
    for right in [square("Area:"), other.clone(), square("Surface:")] {
        assert!(lost(&report(&desk, &right)).is_empty(), "{right}");
    }
    assert_eq!(lost(&report(&desk, &square("Size:"))), ["big", "four"]);
    desk.grade(&["record", "a", "--reference", "solution.c", "--check"])
        .assert()
        .code(1)
        .stdout(contains("Solution 2 was not given"));
    desk.grade(&["record", "a", "--reference", "solution.c"]).assert().success();
    assert_eq!(lost(&report(&desk, &other)), ["big", "four"]);
}

#[test]
fn record_suggests_lines_for_a_drawing_and_layout_is_then_behaviour() {
    let stairs = |row: &str| {
        asking(
            "Height: ",
            &format!(r#"for (int i = 1; i <= n % 9; i++) printf({row}, "*********")"#),
        )
    };
    let desk = recorded(MARKED, &stairs(r#""%9.*s\n", i"#));
    let record = || desk.grade(&["record", "a", "--reference", "solution.c"]).assert().success();
    record().stderr(contains("white_space = \"lines\""));
    desk.put("a/assignment.toml", format!("{MARKED}white_space = 'lines'"));
    record().stderr("");
    assert!(lost(&report(&desk, &stairs(r#""%9.*s  \n", i"#))).is_empty());
    assert_eq!(lost(&report(&desk, &stairs(r#""%.*s\n", i"#))), ["big", "four"]);
}
