//! The source keeps the shape that the architecture page describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

use crate::common::*;

/// Each file's code, without comments and tests, by its module's path, such as `play::host`.
fn modules() -> BTreeMap<String, String> {
    let mut modules = BTreeMap::new();
    read_modules(&repo("src"), &mut modules);
    modules
}

fn read_modules(folder: &Path, modules: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.strip_prefix(repo("src")).unwrap().to_str().unwrap();
        if path.is_dir() {
            read_modules(&path, modules);
        } else if let Some(name) = name.strip_suffix(".rs") {
            let text = fs::read_to_string(&path).unwrap();
            let before_tests =
                text.lines().take_while(|line| !["#[test]", "mod tests {"].contains(line));
            let code: Vec<&str> =
                before_tests.filter(|line| !line.trim_start().starts_with("//")).collect();
            modules.insert(name.trim_end_matches("/mod").replace('/', "::"), code.join("\n"));
        }
    }
}

/// Every path in `code`, with `a::{b, c}` written out as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    let path = Regex::new(r"\b([a-z_]+(?:::\w+)*)::(?:\{([^{}]*)\}|(\w+))").unwrap();
    let mut paths = Vec::new();
    for found in path.captures_iter(code) {
        let (_, [start, ends]) = found.extract();
        paths.extend(ends.split(',').map(|end| format!("{start}::{}", end.trim())));
    }
    paths
}

/// The file that a path in `module` leads to, if it is one of ours.
fn file_of(path: &str, module: &str, modules: &BTreeMap<String, String>) -> Option<String> {
    let mut parts: Vec<&str> = module.split("::").collect();
    for part in path.split("::") {
        match part {
            "crate" => parts.clear(),
            "super" => _ = parts.pop(),
            "self" | "" => {}
            _ => parts.push(part),
        }
    }
    let longest_first = (1..=parts.len()).rev().map(|length| parts[..length].join("::"));
    longest_first.into_iter().find(|name| modules.contains_key(name)).filter(|name| name != module)
}

/// The files that each file uses.
fn uses() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules();
    let used_by = |module: &str, code: &str| -> BTreeSet<String> {
        paths_in(code).iter().filter_map(|path| file_of(path, module, &modules)).collect()
    };
    modules.iter().map(|(module, code)| (module.clone(), used_by(module, code))).collect()
}

/// Every file that `start` uses, directly or through others.
fn reached_from<'a>(
    start: &str,
    uses: &'a BTreeMap<String, BTreeSet<String>>,
) -> BTreeSet<&'a String> {
    let mut reached = BTreeSet::new();
    let mut pending: Vec<&String> = uses[start].iter().collect();
    while let Some(file) = pending.pop() {
        if reached.insert(file) {
            pending.extend(&uses[file]);
        }
    }
    reached
}

#[test]
fn no_files_use_each_other_in_a_cycle() {
    let uses = uses();
    assert!(uses["play::host"].contains("play::budget"));
    let mut links_in_cycles = Vec::new();
    for (file, used) in &uses {
        for other in used.iter().filter(|other| reached_from(other, &uses).contains(file)) {
            links_in_cycles.push(format!("{file} uses {other}"));
        }
    }
    assert!(links_in_cycles.is_empty(), "{links_in_cycles:#?}");
}

#[test]
fn each_part_uses_only_the_parts_before_it() {
    const ORDER: [&str; 19] = [
        "testing",
        "text",
        "moment",
        "jobs",
        "transcript",
        "question",
        "verdict",
        "read",
        "terminal",
        "submission",
        "assignment",
        "play",
        "judge",
        "games",
        "report",
        "grader",
        "class",
        "review",
        "cli",
    ];
    let place = |file: &str| ORDER.iter().position(|part| file.split("::").next() == Some(part));
    for (file, used) in uses().iter().filter(|(file, _)| *file != "main") {
        for other in used {
            assert!(place(other) <= place(file) && place(other).is_some(), "{file} uses {other}");
        }
    }
}

#[test]
fn only_the_games_folder_names_a_game() {
    let name = Regex::new(r"(?i)\bmoo\b|memory ?quiz|randomgrid").unwrap();
    // The examples in `--help` are prose.
    let may_name_one = |module: &str| module.starts_with("games") || module == "cli::args";
    for (module, code) in modules().iter().filter(|(module, _)| !may_name_one(module)) {
        assert!(!name.is_match(code), "{module} names a game");
    }
}
