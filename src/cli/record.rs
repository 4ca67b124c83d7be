//! `grade record`

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use super::args::{Options, RecordArgs};
use super::exit::Exit;
use super::output::{pasteable, show, tell};
use super::prepare;
use crate::assignment::manifest::SOLUTION;
use crate::assignment::{Folder, Manifest, SOLUTION_FILE};
use crate::games;
use crate::grader::{Rubric, request_for};
use crate::judge::by_entry;
use crate::judge::outputs::{RecordedOutputs, record_outputs};
use crate::judge::script::{Recording, may_be_random, record};
use crate::judge::solution::{RecordedSolution, record_rules};
use crate::play::GameHost;
use crate::read::own_words::has_layout;
use crate::report::text::diff_lines;
use crate::submission::{Project, Submission};
use crate::text::{count, one_line};
use crate::transcript::END_OF_INPUT;
use crate::transcript::diff::diff;

const SPINNER_TICK: Duration = Duration::from_millis(200);

/// What recording would do to the assignment's folder.
#[derive(Default)]
struct Changes {
    /// Each file's name and its new text, or `None` if it is to be removed.
    files: Vec<(String, Option<String>)>,
    replaces_a_snapshot: bool,
}

pub fn run(args: &RecordArgs, options: &Options) -> Result<Exit> {
    ensure!(
        args.dir.is_dir(),
        "there is no folder {}; make it with `grade new`",
        args.dir.display()
    );
    let folder = Folder::on_disk(&args.dir)?;
    ensure!(
        args.reference.len() == 1 || folder.manifest()?.judge() != SOLUTION,
        "judge = \"{SOLUTION}\" takes one --reference"
    );
    let mut changes = Changes::default();
    let mut shows_layout = false;
    for (solution, path) in (1..).zip(&args.reference) {
        if args.reference.len() > 1 {
            show(&format!("Solution {solution}, {}:\n", one_line(&path.to_string_lossy())))?;
        }
        let recorded = record_solution(path, &folder, options)?;
        for recording in recorded.screens {
            compare_with_stored(
                &recording,
                &folder.of_solution(solution),
                solution,
                args,
                &mut changes,
            )?;
            shows_layout |= has_layout(&recording.transcript);
        }
        if let Some(rules) = &recorded.rules {
            compare_rules(rules, &folder, &mut changes)?;
        }
        compare_outputs(&recorded.outputs, &folder, solution, &mut changes)?;
    }
    for solution in args.reference.len() + 1..=folder.solutions() {
        show(&format!("Solution {solution} was not given, so its snapshots go.\n"))?;
        changes
            .files
            .extend(folder.recorded_from(solution).into_iter().map(|name| (name.into(), None)));
        changes.replaces_a_snapshot = true;
    }
    let manifest = folder.manifest()?;
    if shows_layout && manifest.is_scripted() && !manifest.comparison(false).exact_white_space {
        tell(
            "note",
            "a snapshot looks like a drawing or a table, but white space is ignored. If the layout matters, set white_space = \"lines\" under [compare].",
        );
    }
    // What is about to be written must be an assignment that loads.
    Rubric::load(changes.applied_to(folder), false).context("nothing was written")?;
    if changes.files.is_empty() {
        return Ok(Exit::Passed);
    }
    let must_ask = changes.replaces_a_snapshot && !args.yes;
    if args.check || (must_ask && !user_agrees()?) {
        show("Nothing was written. The snapshots do not match this solution.\n")?;
        return Ok(Exit::Failed);
    }
    changes.write(&args.dir)?;
    show(&format!(
        "Recorded. To see which mistakes these checks would miss:\n  grade verify {} --reference {}\n",
        pasteable(&args.dir),
        pasteable(&args.reference[0])
    ))?;
    Ok(Exit::Passed)
}

/// All that is recorded from one solution.
#[derive(Default)]
struct Recorded {
    screens: Vec<Recording>,
    /// Each script's name, and the files that its run left.
    outputs: Vec<(String, RecordedOutputs)>,
    /// For judge = "solution".
    rules: Option<RecordedSolution>,
}

fn record_solution(solution: &Path, folder: &Folder, options: &Options) -> Result<Recorded> {
    let manifest = folder.manifest()?;
    // A mistyped `judge` is refused before anything is built.
    games::for_manifest(&manifest)?;
    refuse_if_nothing_to_record(folder, &manifest)?;
    let submission = Submission::open(solution)?;
    let runner = prepare::runner(options)?;
    let grader = prepare::grader(options, &runner);
    let spinner = ProgressBar::new_spinner()
        .with_message("Recording. A random game takes 3,000 runs for each script.")
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(SPINNER_TICK);
    let mut recorded = Recorded::default();
    let mut groups = by_entry(folder, &manifest)?;
    let game_entry = folder.entry(&manifest, "")?;
    let has_rules = manifest.judge() == SOLUTION;
    if has_rules && groups.iter().all(|(entry, _)| *entry != game_entry) {
        groups.push((game_entry.clone(), Vec::new()));
    }
    for (entry, scripts) in groups {
        let is_the_game = has_rules && entry == game_entry;
        let project = Project::choose(&submission, &request_for(folder, &manifest, entry))
            .with_context(|| format!("cannot use the solution {}", solution.display()))?;
        let program = prepare::program(&grader, &project, &manifest.build)?;
        ensure!(
            !program.is_static,
            "{} is a static binary, whose clock cannot be set; give its source",
            project.name()
        );
        let host =
            GameHost::new(&runner, &program, manifest.limits(), options.seed, options.jobs());
        if is_the_game {
            recorded.rules =
                Some(record_rules(&grader.builder, &host, &project, folder, &manifest)?);
        }
        recorded.screens.extend(record(&host, &project, folder, &manifest, &scripts)?);
        if !manifest.is_scripted() {
            continue;
        }
        for script in scripts {
            let outputs =
                record_outputs(&host, folder, &manifest, script, may_be_random(&project))?;
            recorded.outputs.push((script.into(), outputs));
        }
    }
    Ok(recorded)
}

fn refuse_if_nothing_to_record(folder: &Folder, manifest: &Manifest) -> Result<()> {
    if manifest.judge() == SOLUTION {
        return Ok(());
    }
    let scripts = folder.scripts();
    ensure!(
        !scripts.is_empty(),
        "there are no scripts to record; write what a player types in a file named NAME.in"
    );
    for name in manifest.reference_args.keys() {
        ensure!(
            scripts.contains(&&**name),
            "{}: there is no script {name}.in",
            manifest.place_of(name)
        );
    }
    ensure!(
        scripts.iter().any(|script| folder.answer_file(script).is_none())
            || !manifest.all_outputs().is_empty(),
        "there is nothing to record: each NAME.in has its answer in NAME.out or NAME.ans, and can be graded as it stands"
    );
    Ok(())
}

/// Says what the solution's games against itself showed, and adds what must be written.
fn compare_rules(
    recorded: &RecordedSolution,
    folder: &Folder,
    changes: &mut Changes,
) -> Result<()> {
    let stored = folder.text(SOLUTION_FILE);
    let state = match &stored {
        Some(stored) if *stored == recorded.json => "up to date",
        Some(_) => "changed",
        None => "new",
    };
    show(&format!(
        "{SOLUTION_FILE}: {state} (it explains {} of its own)\n",
        count(recorded.games, "game")
    ))?;
    if stored.as_ref() != Some(&recorded.json) {
        changes.replaces_a_snapshot |= stored.is_some();
        changes.files.push((SOLUTION_FILE.into(), Some(recorded.json.clone())));
    }
    if recorded.games_ended == 0 {
        tell(
            "note",
            "no game came to its end, so how a game ends is not checked. Does `inputs` lack the line that ends one?",
        );
    }
    for (what, places) in [
        (
            "no game reached these lines, so what they print is not checked. Wider `inputs` may reach them",
            &recorded.unreached,
        ),
        ("these inputs crash the solution, so they are never typed there", &recorded.crashes),
    ] {
        if !places.is_empty() {
            tell("note", &format!("{what}:\n{}", places.join("\n")));
        }
    }
    Ok(())
}

/// Says how the files that the solution left differ from the stored ones, and adds what must be written.
fn compare_outputs(
    outputs: &[(String, RecordedOutputs)],
    folder: &Folder,
    solution: usize,
    changes: &mut Changes,
) -> Result<()> {
    let mut unchecked = BTreeSet::new();
    for (script, recorded) in outputs {
        let name = Folder::recorded_name(script, solution, "files");
        let stored = folder.text(&name);
        if stored != recorded.json {
            let difference = match (&stored, &recorded.json) {
                (Some(old), Some(new)) => format!("changed\n{}", diff_lines(&diff(old, new))),
                (None, _) => "new\n".into(),
                (_, None) => "no longer needed\n".into(),
            };
            show(&format!("{}: {difference}", one_line(&name)))?;
            changes.replaces_a_snapshot |= stored.is_some();
            changes.files.push((name, recorded.json.clone()));
        }
        unchecked.extend(&recorded.unchecked);
    }
    for file in unchecked {
        tell(
            "note",
            &format!(
                "the solution writes {file}, and nothing checks it. To check it, add outputs = [{file:?}] to the manifest."
            ),
        );
    }
    Ok(())
}

/// Says how a script's recording differs from the stored one, and adds what must be written.
fn compare_with_stored(
    recording: &Recording,
    folder: &Folder,
    solution: usize,
    args: &RecordArgs,
    changes: &mut Changes,
) -> Result<()> {
    let (name, variety) = (one_line(&recording.script), variety_of(recording));
    if recording.is_left_waiting {
        tell(
            "note",
            &format!(
                "when {name}.in runs out, the solution is left waiting for input, so nothing that it would print later is checked. If it reads until its input ends, make {END_OF_INPUT} the script's last line."
            ),
        );
    }
    if recording.strays > 0 {
        tell(
            "warning",
            &format!(
                "on {name}.in, the solution itself would not pass in {} of those recorded, because a random number fell outside the tolerance. Right programs will then be left to a person. Widen the tolerance.",
                count(recording.strays, "game")
            ),
        );
    }
    match Recording::stored(folder, &recording.script) {
        Some(stored) if recording.is_current(&stored) => {
            show(&format!("{name}: up to date ({variety})\n"))?;
            if recording.adds_to(&stored) && !args.check {
                changes.files.extend(recording.files(solution)?);
            }
            return Ok(());
        }
        Some(stored) => {
            show(&format!("{name}: changed ({variety})\n{}", difference(&stored, recording)))?
        }
        None => show(&format!("{name}: new ({variety})\n"))?,
    }
    changes.replaces_a_snapshot |= folder.files.contains_key(&format!("{}.snap", recording.script));
    changes.files.extend(recording.files(solution)?);
    Ok(())
}

fn variety_of(recording: &Recording) -> String {
    match &recording.outcomes {
        Some(all) => {
            format!("{} in {}", count(all.outcomes.len(), "outcome"), count(all.games, "game"))
        }
        None => "always the same".into(),
    }
}

/// A diff between a transcript that is gone and the nearest one that is new.
fn difference(stored: &Recording, fresh: &Recording) -> String {
    let (gone, new) = (only_in(stored, fresh), only_in(fresh, stored));
    let old = gone.first().copied().unwrap_or(&stored.transcript);
    // `max_by_key` gives the last of equals, and the first is wanted.
    let nearest = new.iter().copied().rev().max_by_key(|text| shared_start(text, old));
    let mut text = String::new();
    let is_random = stored.outcomes.is_some() || fresh.outcomes.is_some();
    if is_random && gone.len() + new.len() > 0 {
        text = format!("{} gone and {} new, such as:\n", count(gone.len(), "outcome"), new.len());
    }
    text + &diff_lines(&diff(old, nearest.unwrap_or(&fresh.transcript)))
}

/// The transcripts that one recording has and the other lacks.
fn only_in<'a>(one: &'a Recording, other: &Recording) -> Vec<&'a str> {
    let others = other.transcripts();
    one.transcripts().into_iter().filter(|text| !others.contains(text)).collect()
}

/// How many bytes two texts have in common at their start.
fn shared_start(one: &str, other: &str) -> usize {
    one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()
}

impl Changes {
    fn applied_to(&self, mut folder: Folder) -> Folder {
        for (name, text) in &self.files {
            match text {
                Some(text) => folder.files.insert(name.clone(), text.clone().into_bytes()),
                None => folder.files.remove(name),
            };
        }
        folder
    }

    fn write(&self, dir: &Path) -> Result<()> {
        for (name, text) in &self.files {
            let path = dir.join(name);
            if let Some(text) = text {
                fs::write(&path, text)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            } else if path.exists() {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

/// Asks, if there is someone to ask.
fn user_agrees() -> Result<bool> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Ok(true);
    }
    show("Change the snapshots? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_lowercase().starts_with('y'))
}
