//! Building one solution, and playing all that is recorded from it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use crate::assignment::manifest::SOLUTION;
use crate::assignment::{Folder, Manifest};
use crate::cli::args::Options;
use crate::cli::prepare;
use crate::games;
use crate::grader::request_for;
use crate::judge::by_entry;
use crate::judge::outputs::{RecordedOutputs, record_outputs};
use crate::judge::script::{Recording, may_be_random, record};
use crate::judge::solution::{RecordedSolution, record_rules};
use crate::play::GameHost;
use crate::submission::{Project, Submission};

const SPINNER_TICK: Duration = Duration::from_millis(200);

/// All that is recorded from one solution.
#[derive(Default)]
pub struct Recorded {
    pub screens: Vec<Recording>,
    /// Each script's name, and the files that its run left.
    pub outputs: Vec<(String, RecordedOutputs)>,
    /// For judge = "solution".
    pub rules: Option<RecordedSolution>,
}

pub fn record_solution(solution: &Path, folder: &Folder, options: &Options) -> Result<Recorded> {
    let manifest = folder.manifest()?;
    // A mistyped `judge` is refused before anything is built.
    games::for_manifest(&manifest)?;
    refuse_if_nothing_to_record(folder, &manifest)?;
    let submission = Submission::open(solution)?;
    let runner = prepare::runner(options)?;
    let grader = prepare::grader(options, &runner);
    let spinner = ProgressBar::new_spinner()
        .with_message("Recording. A script whose games vary takes 3,000 runs.")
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
