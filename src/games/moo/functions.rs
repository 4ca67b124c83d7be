//! Moo's `functions` check: the handout's three functions, called one by one.

use std::collections::BTreeSet;

use anyhow::Result;

use super::scoring::spaced;
use crate::judge::functions::{Callables, Function, copy_cells, declared_parameters, skipped};
use crate::play::GameHost;
use crate::submission::{Language, Project};
use crate::verdict::{Judgement, Status, Verdict};

/// Name, declaration, and each array's place in the cells and its length.
type Signature = (&'static str, &'static str, &'static [(usize, usize)]);
const FUNCTIONS: [Signature; 3] = [
    ("initialize_secret", "void initialize_secret(int secret[])", &[(0, 10)]),
    ("read_guess", "void read_guess(int guess[])", &[(0, 4)]),
    ("no_match", "bool no_match(int secret[], int guess[])", &[(0, 10), (10, 4)]),
];

#[derive(Clone, Copy, PartialEq)]
enum Container {
    Plain,
    Vector,
    Array,
}

pub fn wanted(project: &Project) -> Vec<Function> {
    let function = |&(name, declaration, arrays): &Signature| {
        let declared = declared_parameters(project, name);
        // Split where a name or a bracket ends, not inside `array<int, 4>`.
        let mut parameters =
            declared.split(',').filter(|part| part.contains("int")).map(|part| match part {
                _ if part.contains("vector") => Container::Vector,
                _ if part.contains("array<") || part.contains("array <") => Container::Array,
                _ => Container::Plain,
            });
        let mut choices = vec![[(); 2].map(|()| parameters.next().unwrap_or(Container::Plain))];
        if project.language == Language::Cpp {
            // A typedef hides the container.
            let used = |word| project.sources.iter().any(|source| source.text.contains(word));
            let others = [
                (Container::Plain, true),
                (Container::Vector, used("vector")),
                (Container::Array, used("<array>")),
            ];
            choices.extend(
                others.into_iter().filter(|&(_, used)| used).map(|(container, _)| [container; 2]),
            );
        }
        let mut adapters: Vec<String> =
            choices.iter().map(|containers| adapter(name, arrays, containers)).collect();
        adapters.dedup();
        Function { name, declaration, adapters }
    };
    FUNCTIONS.iter().map(function).collect()
}

/// Copies the cells into containers, calls the function, and copies the first container back.
fn adapter(name: &str, arrays: &[(usize, usize)], containers: &[Container]) -> String {
    let mut code = String::new();
    for (number, (&(start, length), container)) in arrays.iter().zip(containers).enumerate() {
        code += &match container {
            // With room after it, so that a write past its end harms nothing.
            Container::Plain => format!(
                "static struct {{ int pg_used[{length}], pg_spare[64]; }} pg_room{number};\n#define pg_{number} pg_room{number}.pg_used\n"
            ),
            Container::Vector => format!("std::vector<int> pg_{number}({length});\n"),
            Container::Array => format!("std::array<int, {length}> pg_{number};\n"),
        };
        code += &copy_cells(
            &length.to_string(),
            &format!("pg_{number}[pg_at]"),
            &format!("pg_cells[{start} + pg_at]"),
        );
    }
    let length = arrays[0].1;
    if arrays.len() == 2 {
        code += &format!("return {name}(pg_0, pg_1) ? 1 : 0;\n");
    } else {
        // A function that appends to its vector leaves its answer at the end.
        let offset = if containers[0] == Container::Vector {
            format!("pg_0.size() - {length}")
        } else {
            "0".into()
        };
        let filled = if containers[0] == Container::Vector {
            format!("pg_0.size() >= {length}")
        } else {
            "1".into()
        };
        code += &format!(
            "{name}(pg_0);\nfor (pg_at = 0; {filled} && pg_at < {length}; pg_at++) pg_cells[pg_at] = pg_0[{offset} + pg_at];\nreturn 0;\n"
        );
    }
    format!("\n{code}#undef pg_0\n#undef pg_1\n")
}

/// `played` holds the verdicts of the games. A mistake that they already charged is not charged again.
pub fn judge(
    host: &GameHost,
    callables: &Callables,
    compact_only: bool,
    played: &Judgement,
) -> Result<Verdict> {
    if callables.is_empty() {
        return Ok(skipped());
    }
    let obstacles: Vec<&str> =
        FUNCTIONS.iter().filter_map(|(name, ..)| callables.obstacle(name)).collect();
    if !obstacles.is_empty() {
        return Ok(Verdict::failed(obstacles.join("; ")));
    }
    let fault = match initialize_secret(host, callables, played)? {
        None => read_guess(host, callables, compact_only)?,
        fault => fault,
    };
    // An empty `no_match` scores nothing, so it is never excused.
    let scores = played.is("bulls", Status::Passed) || played.is("cows", Status::Passed);
    let fault = match fault {
        None => no_match(host, callables, scores && !played.is("win", Status::Passed))?,
        fault => fault,
    };
    Ok(fault.unwrap_or_else(Verdict::passed))
}

fn shown(cells: &[i32]) -> String {
    cells
        .iter()
        .map(|&cell| if cell == UNSET { "?".into() } else { cell.to_string() })
        .collect::<Vec<_>>()
        .join(" ")
}

const UNSET: i32 = -77;

fn initialize_secret(
    host: &GameHost,
    callables: &Callables,
    played: &Judgement,
) -> Result<Option<Verdict>> {
    const CALLS: usize = 12;
    let secret_failed = played.is("secret", Status::Failed);
    let (answers, problem) =
        callables.call(host, "initialize_secret", &vec![vec![UNSET; 10]; CALLS], &[])?;
    let is_permutation = |cells: &[i32]| (0..10).all(|digit| cells.contains(&digit));
    let is_excused = |cells: &[i32]| secret_failed && !cells[..4].contains(&UNSET);
    if let Some(wrong) =
        answers.iter().find(|answer| !is_permutation(&answer.cells) && !is_excused(&answer.cells))
    {
        let message = format!(
            "`initialize_secret` left {}, not each of the digits 0 to 9 once",
            shown(&wrong.cells)
        );
        return Ok(Some(Verdict::failed(message)));
    }
    // Even a shuffle with only 100 results gives 3 or fewer in 12 calls less than once in 10^12.
    let different = answers.iter().map(|answer| &answer.cells).collect::<BTreeSet<_>>().len();
    let stale = problem.is_none() && different <= 3 && !secret_failed;
    // A crash that comes only now and then has shown in the games too.
    Ok(problem
        .filter(|_| !(played.is("runs", Status::Failed) && played.is("secret", Status::Passed)))
        .or(stale.then(|| {
            format!(
                "`initialize_secret` left {} again and again; each call must pick a new secret",
                shown(&answers[0].cells)
            )
        }))
        .map(Verdict::failed))
}

fn read_guess(
    host: &GameHost,
    callables: &Callables,
    compact_only: bool,
) -> Result<Option<Verdict>> {
    for guess in [[4, 5, 6, 7], [9, 0, 1, 3]] {
        let typed = spaced(&guess).replace(' ', if compact_only { "" } else { " " });
        let (answers, problem) =
            callables.call(host, "read_guess", &[vec![UNSET; 4]], std::slice::from_ref(&typed))?;
        let wrong = answers.first().filter(|answer| answer.cells[..4] != guess.map(i32::from));
        if let Some(message) = problem.or(wrong.map(|wrong| {
            format!("given `{typed}`, `read_guess` stored {}", shown(&wrong.cells[..4]))
        })) {
            return Ok(Some(Verdict::failed(message)));
        }
    }
    Ok(None)
}

fn no_match(host: &GameHost, callables: &Callables, win_failed: bool) -> Result<Option<Verdict>> {
    let secret = [1, 6, 7, 8, 0, 2, 3, 4, 5, 9];
    // Each in a run of its own, so that a counter that is never reset is not charged here too.
    for (guess, differs) in [([1, 6, 7, 8], false), ([2, 3, 4, 5], true)] {
        let (answers, problem) =
            callables.call(host, "no_match", &[[&secret[..], &guess].concat()], &[])?;
        let wrong = answers.first().filter(|answer| answer.returned != differs && !win_failed);
        let message = format!(
            "secret 1 6 7 8, guess {}: `no_match` returned {}, not {differs}",
            shown(&guess),
            !differs
        );
        if let Some(message) = problem.or(wrong.map(|_| message)) {
            return Ok(Some(Verdict::failed(message)));
        }
    }
    Ok(None)
}
