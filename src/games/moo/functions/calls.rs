//! Calling the three functions, and judging what they do.

use std::collections::BTreeSet;

use anyhow::Result;

use super::adapters::SIGNATURES;
use crate::games::moo::check::MooCheck;
use crate::games::moo::scoring::GuessForm;
use crate::judge::functions::{Callables, skipped};
use crate::play::GameHost;
use crate::verdict::{Judgement, Status, Verdict};

/// What a cell holds before a call, which shows whether the function has set it.
const UNSET: i32 = -77;

/// Even a shuffle with only 100 results gives 3 or fewer in 12 calls less than once in 10^12.
const SHUFFLES: usize = 12;
const TOO_FEW_RESULTS: usize = 3;

/// `played` holds the verdicts of the games. A mistake that they charged is not charged again.
pub fn judge(
    host: &GameHost,
    callables: &Callables,
    form: GuessForm,
    played: &Judgement,
) -> Result<Verdict> {
    if callables.is_empty() {
        return Ok(skipped());
    }
    let obstacles: Vec<&str> =
        SIGNATURES.iter().filter_map(|signature| callables.obstacle(signature.name)).collect();
    Ok(if !obstacles.is_empty() {
        Verdict::failed(obstacles.join("; "))
    } else if let Some(fault) = fault_in_initialize_secret(host, callables, played)? {
        Verdict::failed(fault)
    } else if let Some(fault) = fault_in_read_guess(host, callables, form)? {
        Verdict::failed(fault)
    } else if let Some(fault) = fault_in_no_match(host, callables, played)? {
        Verdict::failed(fault)
    } else {
        Verdict::passed()
    })
}

fn fault_in_initialize_secret(
    host: &GameHost,
    callables: &Callables,
    played: &Judgement,
) -> Result<Option<String>> {
    let secret_failed = played.is(MooCheck::Secret, Status::Failed);
    let (answers, problem) =
        callables.call(host, "initialize_secret", &vec![vec![UNSET; 10]; SHUFFLES], &[])?;
    for answer in &answers {
        let is_permutation = (0..10).all(|digit| answer.cells.contains(&digit));
        let is_charged = secret_failed && !answer.cells[..4].contains(&UNSET);
        if !is_permutation && !is_charged {
            let left = shown(&answer.cells);
            return Ok(Some(format!(
                "`initialize_secret` left {left}, not each of the digits 0 to 9 once"
            )));
        }
    }
    if problem.is_some() {
        // A crash that comes only now and then has shown in the games too.
        let is_charged = played.is(MooCheck::Runs, Status::Failed)
            && played.is(MooCheck::Secret, Status::Passed);
        return Ok(if is_charged { None } else { problem });
    }
    let results: BTreeSet<_> = answers.iter().map(|answer| &answer.cells).collect();
    if results.len() <= TOO_FEW_RESULTS && !secret_failed {
        let left = shown(&answers[0].cells);
        return Ok(Some(format!(
            "`initialize_secret` left {left} again and again; each call must pick a new secret"
        )));
    }
    Ok(None)
}

fn fault_in_read_guess(
    host: &GameHost,
    callables: &Callables,
    form: GuessForm,
) -> Result<Option<String>> {
    for guess in [[4, 5, 6, 7], [9, 0, 1, 3]] {
        let typed = form.write(&guess);
        let (answers, problem) =
            callables.call(host, "read_guess", &[vec![UNSET; 4]], std::slice::from_ref(&typed))?;
        if problem.is_some() {
            return Ok(problem);
        }
        let stored = &answers[0].cells[..4];
        if stored != guess.map(i32::from) {
            return Ok(Some(format!("given `{typed}`, `read_guess` stored {}", shown(stored))));
        }
    }
    Ok(None)
}

fn fault_in_no_match(
    host: &GameHost,
    callables: &Callables,
    played: &Judgement,
) -> Result<Option<String>> {
    const SECRET: [i32; 10] = [1, 6, 7, 8, 0, 2, 3, 4, 5, 9];
    // A wrong answer has cost `win`. But an empty `no_match` scores nothing, and is never excused.
    let scores =
        played.is(MooCheck::Bulls, Status::Passed) || played.is(MooCheck::Cows, Status::Passed);
    let is_charged = scores && !played.is(MooCheck::Win, Status::Passed);
    // Each has a run of its own, so that a counter that is never reset is not charged here too.
    for (guess, expected) in [([1, 6, 7, 8], false), ([2, 3, 4, 5], true)] {
        let cells = [&SECRET[..], &guess].concat();
        let (answers, problem) = callables.call(host, "no_match", &[cells], &[])?;
        if problem.is_some() {
            return Ok(problem);
        }
        let returned = answers[0].returned;
        if returned != expected && !is_charged {
            let guess = shown(&guess);
            return Ok(Some(format!(
                "secret 1 6 7 8, guess {guess}: `no_match` returned {returned}, not {expected}"
            )));
        }
    }
    Ok(None)
}

/// The cells for a message, with `?` for one that was never set.
fn shown(cells: &[i32]) -> String {
    let texts = cells.iter().map(|&cell| if cell == UNSET { "?".into() } else { cell.to_string() });
    texts.collect::<Vec<String>>().join(" ")
}
