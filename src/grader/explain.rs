//! From a verdict to what a student is shown: the diff, the line of a crash, the replay command.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use anyhow::Result;

use super::token::{Game, Token};
use super::{Grader, crash};
use crate::assignment::table::{Setup, Table};
use crate::assignment::verdict::{Evidence, Status, Verdict};
use crate::assignment::{Assignment, Check, Play};
use crate::report::CheckReport;
use crate::submission::{Build, Work};
use crate::text::{first_lines, last_lines, printable, shell_word};
use crate::transcript::diff::{Line, Side, diff};
use crate::transcript::{Ending, Limit, Transcript};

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
            .pipe(&setup, game.seed, input)?
            .map(|(_, errors)| errors)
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
                is_pinned = is_pinned && again()? == game.text_until(whole(game));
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
                true,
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
        Ok(crash::locate(&output, &self.work.sources).map(|place| printable(&place)))
    }

    /// The note for `--sanitize`.
    pub fn sanitize(&self, tour: &[(Option<String>, Transcript)]) -> Result<String> {
        if !self.work.language.is_c_family() {
            return Ok("--sanitize needs C or C++ source, so it did nothing here.".into());
        } else if let Build::Failed(words) = self.sanitized()? {
            return Ok(format!(
                "The sanitizers are not available here:\n{}",
                first_lines(words, 3)
            ));
        }
        for (check, game) in tour
            .iter()
            .filter(|(_, game)| !matches!(game.ending, Ending::Over(_) | Ending::CutShort))
        {
            if let Some(error) = self.first_error(check.as_deref(), game)? {
                return Ok(format!(
                    "The sanitizers found an error, which costs no points: {error}"
                ));
            }
        }
        Ok("The sanitizers found no error.".into())
    }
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
