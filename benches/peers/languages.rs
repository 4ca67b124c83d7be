//! The work that is slowest: a Python program, a Java program, and recording a random game.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::first_release::in_turns;
use crate::measure::{GRADE, cost, median, repo, row};

const RUNS: usize = 3;
const PYTHON_RUNS: usize = 7;

pub fn run(desk: &Path) {
    python(desk);
    let java = repo("tests/submissions/moo/project1");
    against_first_release("CPU for a Java Moo", "1.4 times faster", |command| command.arg(&java));
    let (guess, solution) = (repo("examples/guess"), repo("examples/programs/guess/solution.c"));
    against_first_release("CPU to record examples/guess", "2 times faster", |command| {
        command.args(["record", "--check"]).arg(&guess).arg("--reference").arg(&solution)
    });
}

fn against_first_release(
    work: &str,
    target: &str,
    with_arguments: impl Fn(&mut Command) -> &mut Command,
) {
    let one_run =
        |grade: &Path| cost(with_arguments(&mut Command::new(grade)).arg("--require-sandbox"));
    let (before, now) = in_turns(RUNS, one_run, |cost| cost.cpu);
    row(
        work,
        format!("first release: {before:.1} s"),
        format!("{now:.1} s"),
        format!("{:.2} times faster", before / now),
        target,
    );
}

/// The baseline starts the system's `python3` for each game, with as many lines from a file.
fn python(desk: &Path) {
    let program = repo("tests/submissions/moo/moo_game.py");
    let grade = || {
        cost(
            Command::new(GRADE)
                .env("PATH", "/usr/bin")
                .args(["--require-sandbox", "--format", "json"])
                .arg(&program),
        )
    };
    let report = &serde_json::from_str::<Value>(&grade().output).unwrap()["submissions"][0];
    assert!(report["score"].as_f64() >= report["max_score"].as_f64());
    let [games, lines] = ["games", "lines"].map(|key| report["diagnostics"][key].as_f64().unwrap());
    let lines_a_game = (lines / games).round() as usize;
    fs::write(desk.join("guesses"), "1 1 2 2\n".repeat(lines_a_game)).unwrap();
    // The game ends at the end of its input, with an error.
    let script = format!("for _ in $(seq {games}); do /usr/bin/python3 \"$0\" <guesses 2>&1; done");
    let start_python = || {
        cost(Command::new("sh").current_dir(desk).env_clear().args(["-c", &script]).arg(&program))
    };
    let turns: Vec<(f64, f64)> =
        (0..PYTHON_RUNS).map(|_| (start_python().cpu, grade().cpu)).collect();
    let theirs = 1000.0 * median(turns.iter().map(|turn| turn.0)) / games;
    let ours = 1000.0 * median(turns.iter().map(|turn| turn.1)) / games;
    let work = format!("CPU for a game of a Python Moo ({games} games of {lines_a_game} lines)");
    row(
        &work,
        format!("python3 alone: {theirs:.1} ms"),
        format!("{ours:.1} ms"),
        format!("{:.2}", ours / theirs),
        "at most 0.5",
    );
}
