//! One submission's way through the stages, the same for `grade`, `grade class` and every export.

mod crash;
mod explain;
pub mod machine;
pub mod token;
mod unset;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::assignment::table::Table;
use crate::assignment::verdict::{Judgement, Status, Verdict};
use crate::assignment::{Assignment, calls, recognise};
use crate::report::{CheckReport, Diagnostics, Report};
use crate::submission::{Build, Builder, Language, Options, Submission, Work};
use crate::terminal::{Limits, Runner, inherited};
use explain::Explainer;

const FULL_SCREEN: &str = "this program draws a full screen, which the grader cannot read";

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub seed: u64,
    pub sanitize: bool,
}

pub struct Grader<'a> {
    pub runner: &'a Runner,
    pub builder: Builder<'a>,
    pub settings: Settings,
    known_good: machine::KnownGood,
}

impl<'a> Grader<'a> {
    pub fn new(runner: &'a Runner, settings: Settings) -> Self {
        Self { runner, builder: Builder::new(runner), settings, known_good: Default::default() }
    }

    /// Which built-in assignment `work` is for.
    pub fn recognise(&self, work: &Work) -> Result<&'static str> {
        let by_text = || recognise::by_words(&work.text());
        let by_play = || -> Result<_> {
            let Build::Ready(program) = self.builder.build(work, &Options::default())? else {
                return Ok(None);
            };
            // Brief, because a runaway will get its full time when it is graded.
            let brief = Duration::from_millis(1500);
            let limits = Limits { cpu: brief, wall: brief, ..Limits::default() };
            recognise::by_play(&Table::new(self.runner, &program, limits, self.settings.seed, 1))
        };
        // An executable holds its libraries' words too, and a source costs a build to play.
        let found = match work.language {
            Language::Executable => by_play()?.or_else(by_text),
            _ => by_text().map_or_else(by_play, |name| Ok(Some(name)))?,
        };
        found.or_else(|| recognise::by_words(&work.name())).with_context(|| {
            format!("cannot tell which assignment {} is for; name it with --assignment moo, memoryquiz or a folder", work.name())
        })
    }

    /// `path` is how a replay command names the submission. An `Err` is the grader's own trouble.
    pub fn grade(
        &self,
        assignment: &Assignment,
        submission: &Submission,
        path: &str,
        jobs: usize,
    ) -> Result<Report> {
        let mut report = match Work::choose(submission).and_then(|work| accepted(work, assignment))
        {
            Ok(work) => {
                self.grade_work(assignment, &work, path, jobs).map_err(machine::with_low_limits)?
            }
            Err(refusal) => Report::refused(&refusal, Some(assignment)),
        };
        report.sha256 = submission.unreadable.is_none().then(|| submission.fingerprint());
        Ok(report)
    }

    fn grade_work(
        &self,
        assignment: &Assignment,
        work: &Work,
        path: &str,
        jobs: usize,
    ) -> Result<Report> {
        let manifest = &assignment.manifest;
        let times_disk_was_full = self.runner.times_disk_was_full();
        let (build, callables) =
            calls::build(&self.builder, work, &manifest.build, assignment.judge.functions(work))?;
        let mut report = match build {
            Build::Failed(words) => {
                self.vouch_for_compiler(work, manifest)?;
                unbuilt(assignment, work, &words)
            }
            Build::Ready(program) => {
                let table =
                    Table::new(self.runner, &program, manifest.limits(), self.settings.seed, jobs);
                let Judgement { mut verdicts, mut notes, tour } =
                    assignment.judge.judge(&table, work, &callables)?;
                notes.extend(table.notes());
                let diagnostics = Diagnostics {
                    games: table.games.load(Relaxed),
                    lines: table.lines.load(Relaxed),
                };
                let explainer = Explainer::new(self, assignment, work, &table, path, &verdicts)?;
                let mut checks = Vec::new();
                for check in &assignment.checks {
                    let verdict = verdicts
                        .remove(&check.id)
                        .with_context(|| format!("the judge left `{}` out", check.id))?;
                    checks.push(explainer.explain(check, verdict)?);
                }
                let mut report = Report { checks, notes, diagnostics, ..Report::default() };
                if report.checks.iter().any(CheckReport::is_lost) {
                    self.vouch_for_games(work, manifest, &table)?;
                    vouch_for_stack(&report, &table.limits)?;
                }
                if self.settings.sanitize {
                    explainer.sanitize(&tour, &mut report)?;
                }
                if work.language.is_c_family() {
                    explainer.look_for_unset_variables(&tour, &mut report)?;
                }
                if table.saw_cursor_move() {
                    report.leave_to_a_person(FULL_SCREEN);
                }
                report
            }
        };
        if report
            .checks
            .iter()
            .any(|check| !matches!(check.status, Status::Passed | Status::Skipped))
        {
            self.vouch_for_room_since(times_disk_was_full)?;
        }
        if work.uses_curses() {
            report.leave_to_a_person(FULL_SCREEN);
        }
        let is_source = work.language != Language::Executable;
        if let Some(wanted) =
            manifest.file_name.as_ref().filter(|&wanted| is_source && *wanted != work.name())
        {
            report.notes.push(format!(
                "The handout asks for the file name {wanted}. This costs nothing here."
            ));
        }
        report.add_up();
        Ok(report)
    }
}

/// Fails if a program ran out of a stack that was smaller than the assignment promises.
fn vouch_for_stack(report: &Report, limits: &Limits) -> Result<()> {
    let ran_out = report
        .checks
        .iter()
        .filter_map(|check| check.crash.as_ref())
        .any(|crash| crash.contains(crash::STACK_RAN_OUT));
    match inherited::short_stack(limits) {
        Some(limit) if ran_out => bail!(
            "the program ran out of stack, but grade was started with {limit}, which is less than programs are allowed; raise it, or lower `stack_mb`"
        ),
        _ => Ok(()),
    }
}

fn accepted(work: Work, assignment: &Assignment) -> Result<Work> {
    match &assignment.manifest.languages {
        Some(languages) if !languages.contains(&work.language) => {
            let names: Vec<&str> = languages.iter().map(|language| language.name()).collect();
            bail!(
                "{} is {}, and this assignment accepts only {}",
                work.name(),
                work.language.name(),
                names.join(" or ")
            )
        }
        _ => Ok(work),
    }
}

/// The first check that a student can see pays for a compile error, and blocks the rest.
fn unbuilt(assignment: &Assignment, work: &Work, words: &str) -> Report {
    let payer = assignment
        .checks
        .iter()
        .find(|check| !check.hidden && !check.extra)
        .unwrap_or(&assignment.checks[0]);
    let report = |check: &crate::assignment::Check| match &*check.id {
        id if id == payer.id => CheckReport::new(
            check,
            &Verdict::failed(format!("{} does not compile:\n{words}", work.name())),
        ),
        id if assignment.judge.needs_c_source(id) && !work.language.is_c_family() => {
            CheckReport::new(check, &calls::skipped())
        }
        _ => CheckReport::new(
            check,
            &Verdict::new(Status::Blocked, "nothing to judge until it compiles"),
        ),
    };
    Report { checks: assignment.checks.iter().map(report).collect(), ..Report::default() }
}
