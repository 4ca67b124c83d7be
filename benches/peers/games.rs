//! The games whose solution is their rules: what a right program costs, and how all the samples are marked.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::measure::{Cost, GRADE, cost, repo, row};

pub fn run() {
    let mut marks: BTreeMap<(String, &str), usize> = BTreeMap::new();
    for game in entries(&repo("tests/games")).into_iter().filter(|path| path.is_dir()) {
        for program in entries(&game) {
            let name = program.file_name().unwrap().to_string_lossy().into_owned();
            let Some((label, _)) = name.split_once('_') else { continue };
            let graded = cost(
                Command::new(GRADE)
                    .args(["--require-sandbox", "--format", "json", "-a"])
                    .arg(game.join("assignment"))
                    .arg(&program),
            );
            *marks.entry((label.into(), mark_in(&graded))).or_default() += 1;
            if label == "ok" {
                let game = game.file_name().unwrap().to_string_lossy();
                let target = if game == "memory" { "30 s in C" } else { "10 s in C" };
                row(
                    &format!("CPU for a right {game}, {name}"),
                    String::new(),
                    format!("{:.1} s", graded.cpu),
                    String::new(),
                    target,
                );
            }
        }
    }
    for ((label, mark), count) in marks {
        row(
            &format!("`{label}_` programs that are {mark}"),
            String::new(),
            count.to_string(),
            String::new(),
            "",
        );
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Apart from `wording`.
fn mark_in(graded: &Cost) -> &'static str {
    let results: Value = serde_json::from_str(&graded.output).unwrap();
    let checks = results["submissions"][0]["checks"].as_array().unwrap();
    let has = |status: &str| {
        checks.iter().any(|check| check["id"] != "wording" && check["status"] == status)
    };
    if has("failed") {
        "failed"
    } else if has("undecided") {
        "undecided"
    } else {
        "passed"
    }
}
