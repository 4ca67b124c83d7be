//! From a verdict to what a student is shown: the diff, the line of a crash, the replay command.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use anyhow::Result;

use super::token::{Game, Token};
use super::{Grader, crash, unset};
use crate::assignment::table::{Setup, Table};
use crate::assignment::verdict::{Evidence, Status, Verdict};
use crate::assignment::{Assignment, Check, Play};
use crate::report::{CheckReport, Report};
use crate::submission::{Build, Language, Options, Purpose, UnsetVariables, Work};
use crate::terminal::Pace;
use crate::text::{first_lines, last_lines, printable, shell_word};
use crate::transcript::diff::{Line, Side, diff};
use crate::transcript::{Ending, Limit, Transcript};

/// The most games that are played again to see whether unset variables change them.
const GAMES_FOR_UNSET_VARIABLES: usize = 6;

pub struct Explainer<'a> {
    grader: &'a Grader<'a>,
    assignment: &'a Assignment,
    work: &'a Work,
    table: &'a Table<'a>,
    path: &'a str,
    /// A seed gives this program the same game again.
    is_pinned: bool,
    sanitized: OnceCell<Build>,
}

/// Plays a game's first `lines` again, as its check played them. Gives all that was printed.
fn play_again(
    table: &Table,
    assignment: &Assignment,
    check: Option<&str>,
    game: &Transcript,
    lines: usize,
) -> Result<String> {
    let script = check.and_then(|check| assignment.judge.script(check));
    let setup = script.map_or_else(Setup::game, |script| script.setup.clone());
    if let Some(Play::Piped { input, .. }) = script.map(|script| &script.play) {
        return Ok(table
            .pipe(&setup, game.seed, input, Pace::AtOnce)?
            .map(|(run, errors)| run.opening + "\n" + &errors)
            .unwrap_or_default());
    }
    let typed: Vec<String> =
        game.exchanges[..lines].iter().map(|exchange| exchange.typed.clone()).collect();
    Ok(table
        .type_lines(&setup, &[game.seed], &typed)?
        .first()
        .map(|played| played.transcript.text())
        .unwrap_or_default())
}

impl<'a> Explainer<'a> {
    pub fn new(
        grader: &'a Grader<'a>,
        assignment: &'a Assignment,
        work: &'a Work,
        table: &'a Table<'a>,
        path: &'a str,
        verdicts: &BTreeMap<String, Verdict>,
    ) -> Result<Self> {
        // Never assumed: the longest failing game is played twice more, short of any crash.
        let whole = |game: &Transcript| {
            game.exchanges.len().saturating_sub(usize::from(game.ending.is_broken()))
        };
        let games = verdicts
            .iter()
            .filter_map(|(check, verdict)| Some((check, &verdict.evidence.as_ref()?.game)));
        let mut is_pinned = !table.on_real_clock.load(std::sync::atomic::Ordering::Relaxed);
        if let Some((check, game)) =
            games.filter(|(_, game)| whole(game) > 0).max_by_key(|(_, game)| whole(game))
        {
            for _ in 0..2 {
                let again = || {
                    play_again(
                        &table.with(table.program),
                        assignment,
                        Some(check),
                        game,
                        whole(game),
                    )
                };
                is_pinned = is_pinned && has_every_line(&again()?, &game.text_until(whole(game)));
            }
        }
        Ok(Self { grader, assignment, work, table, path, is_pinned, sanitized: OnceCell::new() })
    }

    pub fn explain(&self, check: &Check, verdict: Verdict) -> Result<CheckReport> {
        let mut report = CheckReport::new(check, &verdict);
        let Some(evidence) = &verdict.evidence else {
            if verdict.status == Status::Failed && !check.extra {
                report.replay =
                    Some(self.command(Token { seed: 0, game: Game::Check(check.id.clone()) }));
            }
            return Ok(report);
        };
        let Evidence { game, lines, hidden, .. } = evidence;
        report.state = hidden.as_deref().map(printable);
        report.exchange = exchange(evidence);
        report.expected_is_example = evidence.is_example;
        if matches!(game.ending_after(*lines), Ending::Signal(_))
            && self.work.language.is_c_family()
        {
            // A program that cannot be pinned may need a few games to crash again.
            for _ in 0..if self.is_pinned { 1 } else { 5 } {
                if report.crash.is_none() {
                    report.crash = self.first_error(Some(&check.id), game)?;
                }
            }
        }
        let again = match self.assignment.judge.script(&check.id) {
            Some(script) => Game::Check(script.name.clone()),
            None => Game::Lines(
                game.exchanges[..*lines].iter().map(|exchange| exchange.typed.clone()).collect(),
            ),
        };
        report.replay = Some(self.command(Token { seed: game.seed, game: again }));
        report.recorded =
            (!self.is_pinned).then(|| printable(&last_lines(&game.text_until(*lines), 60)));
        Ok(report)
    }

    fn command(&self, token: Token) -> String {
        let mut command = format!("grade replay {}", shell_word(self.path));
        if let Some(folder) = &self.assignment.folder.path {
            command += &format!(" -a {}", shell_word(&folder.to_string_lossy()));
        }
        if self.grader.settings.seed != 0
            && matches!(token, Token { seed: 0, game: Game::Check(_) })
        {
            command += &format!(" --seed {}", self.grader.settings.seed);
        }
        format!("{command} --game {}", shell_word(&token.to_string()))
    }

    fn sanitized(&self) -> Result<&Build> {
        if self.sanitized.get().is_none() {
            let build = self.grader.builder.build_sources(
                self.work,
                &self.work.sources,
                &self.assignment.manifest.build,
                Purpose::Sanitize,
            )?;
            return Ok(self.sanitized.get_or_init(|| build));
        }
        Ok(self.sanitized.get().expect("it was just seen"))
    }

    /// The first error that the sanitizers find in a game.
    fn first_error(&self, check: Option<&str>, game: &Transcript) -> Result<Option<String>> {
        let Build::Ready(program) = self.sanitized()? else { return Ok(None) };
        let output = play_again(
            &self.table.with(program),
            self.assignment,
            check,
            game,
            game.exchanges.len(),
        )?;
        // Without Landlock, a game can leave a hidden input in a file for this one to print.
        let may_quote = !self.grader.runner.layers().lets_games_share_files()
            || self.assignment.checks.iter().all(|check| !check.hidden);
        Ok(crash::locate(&output, &self.work.sources, may_quote).map(|place| printable(&place)))
    }

    fn is_hidden(&self, check: Option<&str>) -> bool {
        self.assignment.checks.iter().any(|other| other.hidden && Some(&*other.id) == check)
    }

    /// Adds the note for `--sanitize`. An error in a hidden check goes with that check, where only
    /// the instructor sees it.
    pub fn sanitize(
        &self,
        tour: &[(Option<String>, Transcript)],
        report: &mut Report,
    ) -> Result<()> {
        if !self.work.language.is_c_family() {
            report.notes.push("--sanitize needs C or C++ source, so it did nothing here.".into());
            return Ok(());
        } else if let Build::Failed(words) = self.sanitized()? {
            report
                .notes
                .push(format!("The sanitizers are not available here:\n{}", first_lines(words, 3)));
            return Ok(());
        }
        let mut first_visible_error = None;
        for (check, game) in tour.iter().filter(|(_, game)| ran_its_course(game)) {
            let check = check.as_deref();
            if self.is_hidden(check) {
                let error = self.first_error(check, game)?;
                if let Some(result) =
                    report.checks.iter_mut().find(|result| Some(&*result.id) == check)
                {
                    result.crash = result.crash.take().or(error);
                }
            } else if first_visible_error.is_none() {
                first_visible_error = self.first_error(check, game)?;
            }
        }
        report.notes.push(match first_visible_error {
            Some(error) => format!("The sanitizers found an error, which costs no points: {error}"),
            None if report.checks.iter().any(|check| check.hidden) => {
                "The sanitizers found no error outside the hidden checks.".into()
            }
            None => "The sanitizers found no error.".into(),
        });
        Ok(())
    }

    /// Adds a note if a C or C++ program reads a variable that it never set.
    pub fn look_for_unset_variables(
        &self,
        tour: &[(Option<String>, Transcript)],
        report: &mut Report,
    ) -> Result<()> {
        let (builder, options) = (&self.grader.builder, &self.assignment.manifest.build);
        let fills_them = builder.release(self.work.language)?.fills_unset_variables();
        let has_lost = report.checks.iter().any(CheckReport::is_lost);
        if has_lost && !fills_them {
            report.notes.push("This machine's compiler is older than GCC 12, so an unset variable outside `main` may hold anything here.".into());
        }
        let is_worth_a_look = self.work.language == Language::C
            || self.grader.settings.sanitize
            || has_lost && !fills_them
            || self.work.sources.iter().any(|source| unset::is_worth_a_look(&source.code()));
        if !is_worth_a_look {
            return Ok(());
        }
        let warnings = builder.unset_variable_warnings(&self.work.sources, options)?;
        let variables = unset::variables_in(&warnings, &self.work.sources);
        if !variables.is_empty()
            && has_lost
            && !fills_them
            && options.unset_variables == UnsetVariables::Zero
        {
            report.leave_to_a_person(&format!(
                "this may come only from the unset variable {}",
                variables[0]
            ));
        } else if !variables.is_empty() || fills_them && self.depends_on_unset_memory(tour)? {
            report.notes.push(printable(&unset::note(&variables, options.unset_variables)));
        }
        Ok(())
    }

    /// Whether a game changes when unset variables hold something else. This finds what a compiler
    /// cannot see, such as an array that is only partly filled.
    fn depends_on_unset_memory(&self, tour: &[(Option<String>, Transcript)]) -> Result<bool> {
        let mut options: Options = self.assignment.manifest.build.clone();
        options.unset_variables = match options.unset_variables {
            UnsetVariables::Zero => UnsetVariables::Strict,
            UnsetVariables::Strict => UnsetVariables::Zero,
        };
        let Build::Ready(other) = self.grader.builder.build(self.work, &options)? else {
            return Ok(false);
        };
        let games = tour
            .iter()
            .filter(|(check, game)| ran_its_course(game) && !self.is_hidden(check.as_deref()));
        for (check, game) in games.take(GAMES_FOR_UNSET_VARIABLES) {
            let play = |program| {
                let table = self.table.with(program);
                play_again(&table, self.assignment, check.as_deref(), game, game.exchanges.len())
            };
            let usual = play(self.table.program)?;
            if play(&other)? != usual {
                // A program whose games differ anyway shows nothing by differing here.
                return Ok(play(self.table.program)? == usual
                    && play(&other)? != usual
                    && play(self.table.program)? == usual);
            }
        }
        Ok(false)
    }
}

/// Whether `replayed` has the lines of `judged` in order. It may also have debugging lines.
fn has_every_line(replayed: &str, judged: &str) -> bool {
    let mut replayed = replayed.lines();
    judged.lines().all(|line| replayed.any(|other| other == line))
}

fn ran_its_course(game: &Transcript) -> bool {
    !matches!(game.ending, Ending::Over(_) | Ending::CutShort)
}

/// The line that was typed, then the reply: as a diff where there is a right one.
fn exchange(Evidence { game, lines, replies, .. }: &Evidence) -> Vec<Line> {
    let typed = game.typed_line(*lines);
    let typed = (*lines > 0).then(|| Line::new(Side::Both, &typed));
    let reply = match (replies, game.ending_after(*lines)) {
        (Some((expected, actual)), _) => {
            return typed.into_iter().chain(diff(expected, actual)).collect();
        }
        (None, Ending::Over(Limit::Output)) => first_lines(game.reply(*lines), 5)
            .lines()
            .take(5)
            .chain(["..."])
            .collect::<Vec<_>>()
            .join("\n"),
        (None, _) => last_lines(game.reply(*lines), 24),
    };
    typed.into_iter().chain(reply.lines().map(|line| Line::new(Side::Both, line))).collect()
}
