//! What an instructor hands out or uploads.

use std::fs;

use predicates::str::contains;
use serde_json::Value;

use crate::common::*;

#[test]
fn the_starter_kit_builds_and_checks_with_its_own_grade() {
    for (game, source, solution) in [
        ("memoryquiz", "memoryquiz.c", "memoryquiz/s02.c"),
        ("moo", "moo.cpp", "moo/assignment1.cpp"),
    ] {
        if has("make") && can_build(source) {
            let desk = Desk::new();
            desk.grade(&["export", "starter", "-a", game, "--out", "kit", "--with-grade"])
                .assert()
                .success();
            desk.command("make", &["-C", "kit"]).assert().success();
            desk.command("make", &["-C", "kit", "check"])
                .assert()
                .failure()
                .stdout(contains(" 0 / 100"));
            desk.put(&format!("kit/{source}"), sample(solution))
                .command("make", &["-C", "kit", game, "check"])
                .assert()
                .success();
            desk.grade(&["export", "starter", "-a", game, "--out", "kit"])
                .assert()
                .code(2)
                .stderr(contains("nothing was written"));
        }
    }
}

#[test]
fn the_starter_kit_has_no_hidden_check_and_no_solution() {
    let desk = Desk::new();
    desk.copy_folder("examples/tip", "tip").copy_folder("examples/programs/tip", "tip");
    desk.grade(&["export", "starter", "-a", "tip", "--out", "kit"]).assert().success();
    let mut files: Vec<_> = fs::read_dir(desk.path("kit/assignment"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    files.sort();
    assert_eq!(files, ["assignment.toml", "dinner.in", "dinner.snap", "no-tip.in", "no-tip.snap"]);
    desk.grade(&["-a", "kit/assignment", "tip/solution.c"])
        .assert()
        .success()
        .stdout(contains("8 / 8"));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_gradescope_zip_grades_a_laid_out_submission() {
    let tip = repo("examples/tip");
    let cases = [
        ("moo", "moo.c", sample("moo/p1.c"), 95.0),
        ("moo", "moo.pdf", "%PDF".into(), 0.0),
        (tip.to_str().unwrap(), "a.c", "int main() {}".into(), 0.0),
    ];
    for (assignment, file, content, score) in cases {
        let desk = Desk::new();
        desk.grade(&["export", "gradescope", "-a", assignment, "--out", "up.zip"])
            .assert()
            .success();
        desk.command("mkdir", &["source"]).assert().success();
        zip::ZipArchive::new(fs::File::open(desk.path("up.zip")).unwrap())
            .unwrap()
            .extract(desk.path("source"))
            .unwrap();
        assert!(
            desk.read("source/setup.sh").contains("g++")
                && desk.path("source/lib/libc.so.6").exists()
        );
        fs::copy(desk.path("source/run_autograder"), desk.path("run_autograder")).unwrap();
        desk.put(&format!("submission/{file}"), content)
            .command("bash", &["run_autograder"])
            .assert()
            .success();
        let results: Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
        assert_eq!((&results["score"], text(&results["output_format"])), (&score.into(), "text"));
        assert_eq!(
            results["tests"]
                .as_array()
                .unwrap()
                .iter()
                .map(|test| test["score"].as_f64().unwrap())
                .sum::<f64>(),
            score
        );
    }
}

#[test]
fn the_graders_trouble_is_no_zero_on_gradescope() {
    let desk = Desk::new();
    let output = desk
        .put("moo.c", sample("moo/hw1.c"))
        .grade(&["--format", "gradescope", "moo.c"])
        .env("PATH", "/nowhere")
        .output()
        .unwrap();
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(results["score"].is_null() && text(&results["output"]).contains("gcc"));
}

#[test]
fn completions_and_the_man_page_know_every_command() {
    let desk = Desk::new();
    desk.grade(&["export", "completions", "bash"])
        .assert()
        .success()
        .stdout(contains("--gradebook"));
    desk.grade(&["export", "man"])
        .assert()
        .success()
        .stdout(contains(".SH \"GRADE CLASS\""))
        .stdout(contains(r"\-\-with\-grade"));
}
