//! From a submission to its report: choose the program, build it, judge it, and explain the verdicts.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::confirming::is_confirmed;
use super::explain::Explainer;
use super::machine::{Machine, with_low_limits};
use super::replays::Replays;
use super::rubric::Rubric;
use super::sanitize::Sanitizer;
use super::{joined_report, unbuilt, unset};
use crate::assignment::Assignment;
use crate::games::{self, BuiltIn, recognise};
use crate::judge::Trial;
use crate::judge::functions::{self, Callables};
use crate::play::GameHost;
use crate::report::{CheckReport, Diagnostics, Report};
use crate::submission::{Build, BuildOptions, Builder, Language, Project, Request, Submission};
use crate::terminal::{Limits, Runner};
use crate::text::printable;
use crate::verdict::{Judgement, Status};

const FULL_SCREEN: &str = "this program draws a full screen, which the grader cannot read";
/// Brief, because a runaway will get its full time when it is graded.
const TIME_TO_RECOGNISE: Duration = Duration::from_millis(1500);

/// How many whole games of each program a marker is shown, besides those that failed.
const SAMPLE_GAMES_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    pub sanitize: bool,
}

/// One of a hand-in's programs, after its build.
pub(super) struct Built<'p> {
    project: &'p Project,
    build: Build,
    callables: Callables,
}

impl Built<'_> {
    pub(super) fn trial<'t>(&'t self, host: &'t GameHost, builder: &'t Builder) -> Trial<'t> {
        Trial {
            project: self.project,
            host,
            builder,
            callables: &self.callables,
            stops_at_first_loss: false,
        }
    }
}

pub struct Grader<'a> {
    pub runner: &'a Runner,
    pub builder: Builder<'a>,
    pub settings: Settings,
    machine: Machine<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(runner: &'a Runner, settings: Settings) -> Self {
        Self { runner, builder: Builder::new(runner), settings, machine: Machine::new(runner) }
    }

    /// The program among a submission's files, before its assignment is known.
    pub fn project_in(submission: &Submission) -> Result<Project> {
        Project::choose(submission, &Request { provided: games::provided(), ..Request::default() })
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
        let projects: Vec<Result<Project>> = rubric
            .requests
            .iter()
            .map(|request| accepted_project(submission, request, assignment))
            .collect();
        let mut report = match &projects[0] {
            Err(refusal) if projects.iter().all(Result::is_err) => {
                Report::refused(refusal, Some(assignment))
            }
            _ => self.grade_projects(rubric, &projects, path, jobs).map_err(with_low_limits)?,
        };
        if submission.unreadable.is_none() {
            report.sha256 = Some(submission.fingerprint());
        }
        Ok(report)
    }

    /// There is a project for each entry, or the reason why the hand-in has none.
    fn grade_projects(
        &self,
        rubric: &Rubric,
        projects: &[Result<Project>],
        path: &str,
        jobs: usize,
    ) -> Result<Report> {
        let times_disk_was_full = self.runner.times_disk_was_full();
        let mut builds = Vec::new();
        for (entry, project) in projects.iter().enumerate() {
            builds.push(
                project
                    .as_ref()
                    .ok()
                    .map(|project| self.build(rubric, entry, project))
                    .transpose()?,
            );
        }
        let fresh = self.hosts(rubric, &builds, jobs);
        let forking: Vec<Option<GameHost>> = self
            .hosts(rubric, &builds, jobs)
            .into_iter()
            .map(|host| host.map(GameHost::with_forks))
            .collect();
        let mut trials = self.trials(&builds, &forking);
        let mut judgements = rubric.judge(&trials);
        if !self.forks_changed_nothing(rubric, &trials, &judgements)? {
            trials = self.trials(&builds, &fresh);
            judgements = rubric.judge(&trials);
        }
        let mut parts = Vec::new();
        for (entry, judgement) in judgements?.into_iter().enumerate() {
            parts.push(match (&trials[entry], &builds[entry], &projects[entry]) {
                (Some(trial), ..) => self.explain(rubric, entry, trial, judgement, path)?,
                (_, Some(Built { project, build: Build::Failed(complaint), .. }), _) => {
                    self.machine.vouch_for_compiler(
                        &self.builder,
                        project,
                        &rubric.assignment.manifest.build,
                    )?;
                    unbuilt::not_compiled(rubric, entry, project, complaint)
                }
                (.., Err(why)) => unbuilt::missing(rubric, entry, why),
                _ => unreachable!("a project that was built has a trial"),
            });
            if let (Ok(project), Some(part)) = (&projects[entry], parts.last_mut()) {
                add_remarks(project, &rubric.assignment, part);
            }
        }
        let report = joined_report::join(&rubric.assignment, parts);
        if report
            .checks
            .iter()
            .any(|check| !matches!(check.status, Status::Passed | Status::Skipped))
        {
            self.machine.vouch_for_room_since(times_disk_was_full)?;
        }
        Ok(report)
    }

    /// A host for each entry that was built.
    fn hosts<'t>(
        &'t self,
        rubric: &Rubric,
        builds: &'t [Option<Built>],
        jobs: usize,
    ) -> Vec<Option<GameHost<'t>>> {
        builds.iter().map(|built| self.host_for(rubric, built.as_ref()?, jobs)).collect()
    }

    /// A trial for each entry that was built.
    fn trials<'t>(
        &'t self,
        builds: &'t [Option<Built>],
        hosts: &'t [Option<GameHost<'t>>],
    ) -> Vec<Option<Trial<'t>>> {
        builds
            .iter()
            .zip(hosts)
            .map(|(built, host)| Some(built.as_ref()?.trial(host.as_ref()?, &self.builder)))
            .collect()
    }

    /// Even the grader's own trouble may be a fork's doing.
    fn forks_changed_nothing(
        &self,
        rubric: &Rubric,
        trials: &[Option<Trial>],
        judgements: &Result<Vec<Judgement>>,
    ) -> Result<bool> {
        let Ok(judgements) = judgements else {
            return Ok(trials.iter().flatten().all(|trial| !trial.host.has_forked()));
        };
        for (trial, judgement) in trials.iter().zip(judgements) {
            let Some(Trial { host, project, .. }) = trial else { continue };
            if !is_confirmed(&Replays { rubric, host, builder: &self.builder, project }, judgement)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn build<'p>(
        &self,
        rubric: &Rubric,
        entry: usize,
        project: &'p Project,
    ) -> Result<Built<'p>> {
        let options = &rubric.assignment.manifest.build;
        let (build, callables) =
            functions::build(&self.builder, project, options, rubric.functions(entry, project))?;
        Ok(Built { project, build, callables })
    }

    /// `None` if it did not compile.
    pub(super) fn host_for<'p>(
        &'p self,
        rubric: &Rubric,
        built: &'p Built,
        jobs: usize,
    ) -> Option<GameHost<'p>> {
        let Build::Ready(program) = &built.build else { return None };
        Some(GameHost::new(
            self.runner,
            program,
            rubric.assignment.manifest.limits(),
            self.settings.seed,
            jobs,
        ))
    }

    /// The report of one entry's checks, with each verdict explained.
    fn explain(
        &self,
        rubric: &Rubric,
        entry: usize,
        trial: &Trial,
        mut judgement: Judgement,
        path: &str,
    ) -> Result<Report> {
        let (assignment, host) = (&rubric.assignment, trial.host);
        let history = host.history();
        let mut report = Report {
            notes: [std::mem::take(&mut judgement.notes), host.notes()].concat(),
            diagnostics: Diagnostics { games: history.games, lines: history.typed_lines },
            ..Report::default()
        };
        let replays = Replays { rubric, host, builder: &self.builder, project: trial.project };
        let sanitizer = Sanitizer::new(&replays, self.runner.layers());
        let explainer = Explainer::new(&replays, &sanitizer, &judgement, path, self.settings.seed)?;
        let samples = judgement.sample_games.iter().take(SAMPLE_GAMES_SHOWN);
        report.sample_games = samples.map(|sample| explainer.sample(sample)).collect();
        let own_checks = rubric.checks_of(entry);
        for check in &assignment.checks {
            match judgement.get(check.id.clone()) {
                Some(verdict) => report.checks.push(explainer.explain(check, verdict)?),
                None => ensure!(
                    own_checks.iter().all(|own| own.id != check.id),
                    "the judges left `{}` out",
                    check.id
                ),
            }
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
        // A note is shown to the student, and must not depend on a hidden check's driver.
        if trial.project.language.is_c_family()
            && own_checks.iter().any(|check| !check.hidden || trial.project.driver.is_none())
        {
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
pub(super) fn accepted_project(
    submission: &Submission,
    request: &Request,
    assignment: &Assignment,
) -> Result<Project> {
    let project = Project::choose(submission, request)?;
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

/// What the source alone shows.
fn add_remarks(project: &Project, assignment: &Assignment, report: &mut Report) {
    if project.uses_curses() {
        report.leave_to_a_person(FULL_SCREEN);
    }
    if !project.other_copies.is_empty() {
        let (graded, others) = (&project.sources[0].name, project.other_copies.join(", "));
        report.leave_to_a_person(&printable(&format!(
            "{graded} was graded, but the student may have meant {others}"
        )));
    }
    if let Some(wanted) = &assignment.manifest.file_name
        && project.language != Language::Executable
        && assignment.manifest.programs().len() <= 1
        && *wanted != project.name()
    {
        report
            .notes
            .push(format!("The handout asks for the file name {wanted}. This costs nothing here."));
    }
}
