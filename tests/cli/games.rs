//! Moo and Memory Quiz programs that are easy to misread.

use serde_json::Value;

use crate::common::*;

/// These programs have neither the handout's welcome nor its functions, so those checks are left out.
fn moo(file: &str) -> (Vec<String>, Value) {
    let report = Desk::new().report(&["-a", "moo", &case(&format!("games/{file}"))]);
    let mut lost = lost(&report);
    lost.retain(|check| check != "wording" && check != "functions");
    (lost, report)
}

fn quiz(file: &str) -> Value {
    Desk::new().report(&["-a", "memoryquiz", &case(&format!("games/{file}"))])
}

#[test]
fn a_secret_that_repeats_a_digit_is_found_without_the_cheat_code() {
    assert_eq!(moo("moo-repeated-secret-passes.c").0, ["secret", "cheat"]);
    // This one also starts a new game unasked.
    assert_eq!(moo("moo-repeated-secret-unread.c").0, ["secret", "cheat", "win"]);
}

#[test]
fn refusing_a_leading_zero_costs_one_check_and_is_called_a_refusal() {
    for (file, payer) in
        [("moo-refuses-leading-zero.c", "cheat"), ("moo-refusal-read-as-zero.c", "runs")]
    {
        let (lost, report) = moo(file);
        assert_eq!(lost, [payer]);
        assert!(message(&report, payer).contains("refused, as is every guess that starts with 0"));
    }
}

#[test]
fn a_second_games_secret_is_not_held_against_the_first() {
    assert_eq!(moo("moo-restart-wrong-secret.c").0, ["repeats", "cheat", "win"]);
}

#[test]
fn a_guess_that_was_scored_is_not_said_to_be_unread() {
    assert_eq!(status(&moo("moo-compact-denied.c").1, "compact"), "undecided");
}

#[test]
fn an_opening_that_speaks_of_a_new_game_is_played() {
    assert_eq!(moo("moo-new-game-opening.c").0, ["cheat"]);
}

#[test]
fn an_unknown_opening_question_is_named() {
    let (_, report) = moo("moo-asks-length.c");
    assert!(message(&report, "bulls").contains("first asks `How long a secret, 3 to 5?`"));
}

#[test]
fn denying_the_win_is_no_win() {
    assert_eq!(lost(&quiz("quiz-denies-win.c")), ["win"]);
}

#[test]
fn a_board_on_which_no_pair_was_found_does_not_pass_match() {
    assert_eq!(status(&quiz("quiz-no-move-accepted.c"), "match"), "blocked");
}

#[test]
fn one_card_that_is_shown_wrongly_costs_only_flip() {
    if has("python3") {
        assert_eq!(lost(&quiz("quiz-one-cell.py")), ["flip"]);
    }
}

#[test]
fn a_crash_after_the_last_line_costs_only_runs() {
    let crash = "\n__attribute__((destructor)) static void last(void) { if (!__builtin_getenv(\"PLAYGRADE_CALLS\")) __builtin_abort(); }";
    let crash = format!("\n#include <stdlib.h>{}", crash.replace("__builtin_getenv", "getenv"));
    for path in ["moo/hw1.c", "memoryquiz/s02.c"] {
        let report = Desk::new().put("p.c", sample(path) + &crash).report(&["p.c"]);
        assert_eq!(lost(&report), ["runs"], "{path}");
    }
    if has("python3") {
        let report =
            Desk::new().put("p.py", sample("memoryquiz/s25.py") + "\n[][1]\n").report(&["p.py"]);
        assert_eq!(lost(&report), ["runs"]);
    }
}

#[test]
fn a_program_that_stops_at_once_or_after_a_few_lines_is_graded() {
    let desk = Desk::new();
    for lines in 0..3 {
        desk.put(
            "p.c",
            c_main(&format!(
                r#"char line[99]; for (n = 0; n < {lines}; n++) fgets(line, 99, stdin);"#
            )),
        );
        for game in ["moo", "memoryquiz"] {
            assert_eq!(
                status(&desk.report(&["-a", game, "p.c"]), "runs"),
                "failed",
                "{game}, {lines}"
            );
        }
    }
}
