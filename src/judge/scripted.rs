//! The judges of a folder of `NAME.in` files: the typed scripts' and the piped tests'.

use anyhow::{Context, Result, bail, ensure};

use super::any_solution::AnySolution;
use super::interface::Judge;
use super::outputs::OutputsJudge;
use super::piped::{PipedJudge, PipedTest};
use super::script::{ScriptJudge, TypedScript, VARIETY, Variety};
use super::script_check::{self, Rules};
use crate::assignment::manifest::SOLUTION;
use crate::assignment::{Folder, Manifest, WORDING, Wording};
use crate::submission::Entry;

/// The judges, in the order in which they are to play, each with the program that it plays.
pub fn judges(
    folder: &Folder,
    manifest: &Manifest,
    strict: bool,
) -> Result<Vec<(Entry, Box<dyn Judge>)>> {
    let names = folder.scripts();
    refuse_stray_files(folder, manifest, &names)?;
    let mut groups = Vec::new();
    for (entry, names) in script_check::by_entry(folder, manifest)? {
        groups.push(ScriptGroup::load(folder, manifest, strict, entry, &names)?);
    }
    Variety::refuse_unknown_script(
        groups.iter().flat_map(|group| &group.by_solution[0]),
        manifest,
    )?;
    // Students must be able to run `variety`, so it is hidden only if all its scripts are.
    let has_visible_variety =
        groups.iter().flat_map(|group| &group.variety).any(|variety| !variety.is_hidden);
    for group in &mut groups {
        group.variety.take_if(|variety| variety.is_hidden && has_visible_variety);
    }
    let mut judges = Vec::new();
    // Hidden checks play last. Without Landlock, a program could otherwise keep a hidden input in a
    // file, and print it in a check that its student can see.
    for hidden in [false, true] {
        for group in &groups {
            let own = group.judges(folder, manifest, hidden)?;
            judges.extend(own.into_iter().map(|judge| (group.entry.clone(), judge)));
        }
    }
    Ok(judges)
}

/// The scripts that run one program, or one driver.
struct ScriptGroup<'a> {
    entry: Entry,
    names: Vec<&'a str>,
    rules: Rules,
    /// The typed scripts, as each solution plays them.
    by_solution: Vec<Vec<TypedScript>>,
    piped: Vec<PipedTest>,
    variety: Option<Variety>,
}

impl<'a> ScriptGroup<'a> {
    fn load(
        folder: &Folder,
        manifest: &Manifest,
        strict: bool,
        entry: Entry,
        names: &[&'a str],
    ) -> Result<Self> {
        let mut rules = Rules::load(folder, manifest, strict)?;
        // What a driver prints is the instructor's words and the functions' results, all of it behaviour.
        let shows_students_words =
            |name: &&str| folder.origin(name).is_some_and(|origin| origin.solution_prints);
        if entry.driver.is_some() && !names.iter().any(shows_students_words) {
            rules.wording = Wording::Exact;
        }
        let (mut typed, mut piped) = (Vec::new(), Vec::new());
        for &name in names {
            match folder.answer_file(name) {
                Some(answer) => piped.push(PipedTest::load(folder, manifest, name, &answer)?),
                None => typed.push(name),
            }
        }
        let by_solution = scripts_by_solution(folder, manifest, &rules, &typed)?;
        let variety = Variety::choose(&by_solution[0], manifest);
        Ok(Self { entry, names: names.to_vec(), rules, by_solution, piped, variety })
    }

    /// The judges of its visible checks, or of its hidden ones.
    fn judges(
        &self,
        folder: &Folder,
        manifest: &Manifest,
        hidden: bool,
    ) -> Result<Vec<Box<dyn Judge>>> {
        let mut judges = Vec::from_iter(self.script_judge(hidden));
        if let Some(judge) = PipedJudge::new(&self.piped, hidden, &self.rules) {
            judges.push(Box::new(judge));
        }
        for name in self.names.iter().filter(|name| manifest.is_hidden(name) == hidden) {
            if let Some(judge) = OutputsJudge::load(folder, manifest, name, &self.rules)? {
                judges.push(Box::new(judge));
            }
        }
        Ok(judges)
    }

    fn script_judge(&self, hidden: bool) -> Option<Box<dyn Judge>> {
        let mut judges: Vec<Box<dyn Judge>> = Vec::new();
        for scripts in &self.by_solution {
            let variety = self.variety.clone().filter(|variety| variety.fits(scripts));
            judges.push(Box::new(ScriptJudge::new(scripts, variety, hidden, &self.rules)?));
        }
        Some(Box::new(AnySolution { first: judges.remove(0), others: judges }))
    }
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
    if let Some(name) =
        scripts.iter().find(|name| manifest.judge() == SOLUTION && ["runs", "rules"].contains(name))
    {
        bail!("a script cannot be named {name}.in, which is the name of a check of its own");
    }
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
