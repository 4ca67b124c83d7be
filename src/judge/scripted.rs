//! The judges of a folder of `NAME.in` files: the typed scripts' and the piped tests'.

use anyhow::{Context, Result, bail, ensure};

use super::any_solution::AnySolution;
use super::interface::Judge;
use super::piped::{PipedJudge, PipedTest};
use super::script::{ScriptJudge, TypedScript, VARIETY, Variety};
use super::script_check::Rules;
use crate::assignment::{Folder, Manifest, WORDING, Wording};

/// The judges, in the order in which they are to play.
pub fn judges(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Vec<Box<dyn Judge>>> {
    let names = folder.scripts();
    refuse_stray_files(folder, manifest, &names)?;
    let wording = manifest.wording();
    let answers = if wording == Wording::Exact { Default::default() } else { folder.answers()? };
    let rules = Rules { comparison: manifest.comparison(strict), wording, answers };
    let (mut typed, mut piped) = (Vec::new(), Vec::new());
    for name in names {
        match folder.answer_file(name) {
            Some(answer) => piped.push(PipedTest::load(folder, manifest, name, &answer)),
            None => typed.push(name),
        }
    }
    let by_solution = scripts_by_solution(folder, manifest, &rules, &typed)?;
    let mut judges: Vec<Box<dyn Judge>> = Vec::new();
    // Hidden checks play last. Without Landlock, a program could otherwise keep a hidden input in a
    // file, and print it in a check that its student can see.
    for hidden in [false, true] {
        judges.extend(script_judge(&by_solution, manifest, hidden, &rules)?);
        if let Some(judge) = PipedJudge::new(&piped, hidden, &rules) {
            judges.push(Box::new(judge));
        }
    }
    Ok(judges)
}

/// The typed scripts as each solution plays them.
fn scripts_by_solution(
    folder: &Folder,
    manifest: &Manifest,
    rules: &Rules,
    names: &[&str],
) -> Result<Vec<Vec<TypedScript>>> {
    let mut by_solution: Vec<Vec<TypedScript>> = Vec::new();
    for solution in 1..=folder.solutions() {
        let folder = folder.of_solution(solution);
        let scripts: Result<_> = names
            .iter()
            .map(|name| TypedScript::load(&folder, manifest, &rules.comparison, name))
            .collect();
        by_solution.push(match solution {
            1 => scripts?,
            _ => scripts.with_context(|| {
                format!("in the files of solution {solution}, whose names have `@{solution}`")
            })?,
        });
    }
    if let Some((first, others)) = by_solution.split_first_mut() {
        for other in others {
            for (script, others_script) in first.iter_mut().zip(other) {
                script.accept_replies_of(others_script);
            }
        }
    }
    Ok(by_solution)
}

/// The judge of the visible scripts, or of the hidden ones. `None` if there are none.
fn script_judge(
    by_solution: &[Vec<TypedScript>],
    manifest: &Manifest,
    hidden: bool,
    rules: &Rules,
) -> Result<Option<Box<dyn Judge>>> {
    let variety = Variety::choose(&by_solution[0], manifest)?;
    let mut judges: Vec<Box<dyn Judge>> = Vec::new();
    for scripts in by_solution {
        let variety = variety.clone().filter(|variety| variety.fits(scripts));
        let Some(judge) = ScriptJudge::new(scripts, variety, hidden, rules) else {
            return Ok(None);
        };
        judges.push(Box::new(judge));
    }
    Ok(Some(Box::new(AnySolution { first: judges.remove(0), others: judges })))
}

fn refuse_stray_files(folder: &Folder, manifest: &Manifest, scripts: &[&str]) -> Result<()> {
    ensure!(
        !scripts.is_empty(),
        "it has no scripts: files named NAME.in, each with a NAME.snap, NAME.out or NAME.ans"
    );
    ensure!(
        !scripts.contains(&VARIETY),
        "a script cannot be named {VARIETY}.in, which is the name of a check of its own"
    );
    ensure!(
        manifest.wording() != Wording::Marked || !scripts.contains(&WORDING),
        "a script cannot be named {WORDING}.in, which is the name of a check of its own"
    );
    let data_files = manifest.named_files();
    for file in folder.files.keys() {
        let Some((name, "snap" | "out" | "ans")) = file.rsplit_once('.') else { continue };
        let script =
            if file.ends_with(".snap") { folder.script_and_solution(name).0 } else { name };
        if !scripts.contains(&script) && !data_files.contains(file) {
            bail!("{file} has no .in file to go with it; add one, or delete it");
        }
    }
    Ok(())
}
