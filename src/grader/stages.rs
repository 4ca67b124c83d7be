//! From a submission to its report: choose the program, build it, judge it, and explain the verdicts.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::explain::Explainer;
use super::machine::{Machine, with_low_limits};
use super::replays::Replays;
use super::rubric::Rubric;
use super::sanitize::Sanitizer;
use super::unset;
use crate::assignment::Assignment;
use crate::games::{self, BuiltIn, recognise};
use crate::judge::{Trial, functions};
use crate::play::GameHost;
use crate::report::{CheckReport, Diagnostics, Report};
use crate::submission::{Build, BuildOptions, Builder, Language, Project, Submission};
use crate::terminal::{Limits, Runner};
use crate::verdict::{Status, Verdict};

const FULL_SCREEN: &str = "this program draws a full screen, which the grader cannot read";
/// Brief, because a runaway will get its full time when it is graded.
const TIME_TO_RECOGNISE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub seed: u64,
    pub sanitize: bool,
}

pub struct Grader<'a> {
    pub runner: &'a Runner,
    pub builder: Builder<'a>,
    pub settings: Settings,
    machine: Machine<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(runner: &'a Runner, settings: Settings) -> Self {
        Self {
            runner,
            builder: Builder::new(runner, games::libraries()),
            settings,
            machine: Machine::new(runner),
        }
    }

    /// The program among a submission's files.
    pub fn project_in(submission: &Submission) -> Result<Project> {
        Project::choose(submission, &games::libraries())
    }

    /// The name of the built-in assignment that `project` is for.
    pub fn recognise(&self, project: &Project) -> Result<&'static str> {
        // An executable holds its libraries' words too, and a source costs a build to play.
        let mut game = None;
        if project.language != Language::Executable {
            game = recognise::by_words(&project.text());
        }
        if game.is_none() {
            game = self.recognise_by_play(project)?;
        }
        let game = game
            .or_else(|| recognise::by_words(&project.text()))
            .or_else(|| recognise::by_words(&project.name()));
        let Some(game) = game else {
            bail!(
                "cannot tell which assignment {} is for; name it with --assignment {} or a folder",
                project.name(),
                games::names_in_words()
            )
        };
        Ok(game.name)
    }

    fn recognise_by_play(&self, project: &Project) -> Result<Option<&'static BuiltIn>> {
        let Build::Ready(program) = self.builder.build(project, &BuildOptions::default())? else {
            return Ok(None);
        };
        let limits =
            Limits { cpu: TIME_TO_RECOGNISE, wall: TIME_TO_RECOGNISE, ..Limits::default() };
        recognise::by_play(&GameHost::new(self.runner, &program, limits, self.settings.seed, 1))
    }

    /// `path` is how a replay command names the submission. An `Err` is the grader's own trouble.
    pub fn grade(
        &self,
        rubric: &Rubric,
        submission: &Submission,
        path: &str,
        jobs: usize,
    ) -> Result<Report> {
        let assignment = &rubric.assignment;
        let mut report = match accepted_project(submission, assignment) {
            Ok(project) => {
                self.grade_project(rubric, &project, path, jobs).map_err(with_low_limits)?
            }
            Err(refusal) => Report::refused(&refusal, Some(assignment)),
        };
        if submission.unreadable.is_none() {
            report.sha256 = Some(submission.fingerprint());
        }
        Ok(report)
    }

    fn grade_project(
        &self,
        rubric: &Rubric,
        project: &Project,
        path: &str,
        jobs: usize,
    ) -> Result<Report> {
        let manifest = &rubric.assignment.manifest;
        let times_disk_was_full = self.runner.times_disk_was_full();
        let (build, callables) =
            functions::build(&self.builder, project, &manifest.build, rubric.functions(project))?;
        let mut report = match build {
            Build::Ready(program) => {
                let host = GameHost::new(
                    self.runner,
                    &program,
                    manifest.limits(),
                    self.settings.seed,
                    jobs,
                );
                self.play(rubric, &Trial { project, host: &host, callables: &callables }, path)?
            }
            Build::Failed(words) => {
                self.machine.vouch_for_compiler(&self.builder, project, &manifest.build)?;
                report_of_compile_error(rubric, project, &words)
            }
        };
        if report
            .checks
            .iter()
            .any(|check| !matches!(check.status, Status::Passed | Status::Skipped))
        {
            self.machine.vouch_for_room_since(times_disk_was_full)?;
        }
        if project.uses_curses() {
            report.leave_to_a_person(FULL_SCREEN);
        }
        if let Some(wanted) = &manifest.file_name
            && project.language != Language::Executable
            && *wanted != project.name()
        {
            report.notes.push(format!(
                "The handout asks for the file name {wanted}. This costs nothing here."
            ));
        }
        report.add_up();
        Ok(report)
    }

    /// Judges a program that has been built, and explains each verdict.
    fn play(&self, rubric: &Rubric, trial: &Trial, path: &str) -> Result<Report> {
        let (assignment, host) = (&rubric.assignment, trial.host);
        let mut judgement = rubric.judge(trial)?;
        let history = host.history();
        let mut report = Report {
            notes: [std::mem::take(&mut judgement.notes), host.notes()].concat(),
            diagnostics: Diagnostics { games: history.games, lines: history.typed_lines },
            ..Report::default()
        };
        let replays = Replays { rubric, host, builder: &self.builder, project: trial.project };
        let sanitizer = Sanitizer::new(&replays, self.runner.layers());
        let explainer = Explainer::new(&replays, &sanitizer, &judgement, path, self.settings.seed)?;
        for check in &assignment.checks {
            let verdict = judgement
                .get(check.id.clone())
                .with_context(|| format!("the judges left `{}` out", check.id))?;
            report.checks.push(explainer.explain(check, verdict)?);
        }
        if report.checks.iter().any(CheckReport::is_lost) {
            self.machine.vouch_for_games(
                &self.builder,
                trial,
                &assignment.manifest.build,
                &report,
            )?;
        }
        if self.settings.sanitize {
            sanitizer.add_note(&judgement.sample_games, &mut report)?;
        }
        if trial.project.language.is_c_family() {
            unset::add_note(
                &replays,
                &judgement.sample_games,
                self.settings.sanitize,
                &mut report,
            )?;
        }
        if history.moved_cursor {
            report.leave_to_a_person(FULL_SCREEN);
        }
        Ok(report)
    }
}

/// The submission's program, if it has one, and in a language that the assignment accepts.
fn accepted_project(submission: &Submission, assignment: &Assignment) -> Result<Project> {
    let project = Grader::project_in(submission)?;
    if let Some(accepted) = &assignment.manifest.languages
        && !accepted.contains(&project.language)
    {
        let names: Vec<&str> = accepted.iter().map(|language| language.name()).collect();
        bail!(
            "{} is {}, and this assignment accepts only {}",
            project.name(),
            project.language.name(),
            names.join(" or ")
        );
    }
    Ok(project)
}

/// The first required check that a student can see pays for a compile error, and blocks the rest.
fn report_of_compile_error(rubric: &Rubric, project: &Project, words: &str) -> Report {
    let checks = &rubric.assignment.checks;
    let payer = checks.iter().position(|check| !check.hidden && !check.extra).unwrap_or(0);
    let mut report = Report::default();
    for (at, check) in checks.iter().enumerate() {
        let verdict = if at == payer {
            Verdict::failed(format!("{} does not compile:\n{words}", project.name()))
        } else if rubric.applies(&check.id, project.language) {
            Verdict::new(Status::Blocked, "nothing to judge until it compiles")
        } else {
            functions::skipped()
        };
        report.checks.push(CheckReport::new(check, &verdict));
    }
    report
}
