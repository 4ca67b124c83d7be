//! A first-year course's assignments, each with programs whose names say how they must be marked.

use std::fs;

use crate::common::*;

/// `ok_` and `own_` programs are right, and `bad_` ones have one mistake. Those in `left_to_a_person`
/// must raise a question, and every other one must be settled.
fn is_graded_rightly(task: &str, left_to_a_person: &[&str]) {
    let folder = repo("tests/semester").join(task);
    let assignment = folder.join("assignment");
    let mut graded = 0;
    for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        let Some((label, _)) = name.split_once('_').filter(|_| can_build(&name)) else { continue };
        let report =
            Desk::new().report(&["-a", assignment.to_str().unwrap(), path.to_str().unwrap()]);
        let mut lost = lost(&report);
        lost.retain(|check| !check.starts_with("wording"));
        let is_undecided = |check: &String| check.ends_with("undecided");
        let is_as_labelled = if left_to_a_person.contains(&name.as_str()) {
            !lost.is_empty() && lost.iter().all(is_undecided)
        } else if label == "bad" {
            !lost.iter().all(is_undecided)
        } else {
            lost.is_empty()
        };
        assert!(is_as_labelled, "{task}/{name} lost {lost:?}: {report:#}");
        graded += 1;
    }
    assert!(graded > 0 || !can_build(".java"), "{task} has no programs");
}

#[test]
fn fixed_dialogues() {
    for task in ["temp", "validate", "bank", "caesar", "pyramid"] {
        is_graded_rightly(task, &[]);
    }
}

#[test]
fn functions_classes_and_files() {
    for task in ["pyfuncs", "jclass", "files"] {
        is_graded_rightly(task, &[]);
    }
}

#[test]
fn random_values() {
    for task in ["montecarlo", "password"] {
        is_graded_rightly(task, &[]);
    }
}

#[test]
#[ignore = "slow"]
fn small_random_games() {
    for task in ["guess", "nim", "ttt"] {
        is_graded_rightly(task, &[]);
    }
}

#[test]
#[ignore = "slow"]
fn large_random_games() {
    for task in ["blackjack", "pig", "quiz", "wordle"] {
        is_graded_rightly(task, &[]);
    }
}

#[test]
#[ignore = "slow"]
fn the_habits_of_wording_of_real_students() {
    is_graded_rightly(
        "postage",
        &[
            "bad_complains.py",
            "bad_every_band.py",
            "bad_no_amount.py",
            "own_other_order.py",
            "own_subtotal.py",
        ],
    );
    is_graded_rightly("square", &["bad_boolean_swapped.py", "own_another.py", "own_side.py"]);
    is_graded_rightly("floor", &["bad_one_hint.py", "own_counts.py", "own_new_cat.py"]);
}
