//! From a verdict to what a student is shown: the diff, the line of a crash, the replay command.

use anyhow::Result;

use super::replays::{Replays, has_every_line};
use super::sanitize::Sanitizer;
use super::token::{Target, Token};
use crate::assignment::Check;
use crate::play::Input;
use crate::report::{CheckReport, WholeGame};
use crate::submission::plain_words_for;
use crate::text::{first_lines, last_lines, printable, shell_word};
use crate::transcript::diff::{Line, Side, diff};
use crate::transcript::{Ending, Limit, Transcript};
use crate::verdict::{CheckId, Evidence, Judgement, SampleGame, Status, Verdict};

/// A game is taken to be repeatable if it comes out the same this many more times.
const REPLAYS_TO_BE_SURE: usize = 2;
/// A program whose games cannot be repeated gets this many tries to crash again.
const TRIES_TO_CRASH_AGAIN: usize = 5;

const RECORDED_LINES_SHOWN: usize = 60;
const REPLY_LINES_SHOWN: usize = 24;
const INPUT_LINES_SHOWN: usize = 12;
const FLOOD_LINES_SHOWN: usize = 5;

pub struct Explainer<'a> {
    replays: &'a Replays<'a>,
    sanitizer: &'a Sanitizer<'a>,
    /// How a replay command names the submission.
    path: &'a str,
    /// The value of `--seed`.
    run_seed: u64,
    /// A seed gives this program the same game again.
    is_repeatable: bool,
}

impl<'a> Explainer<'a> {
    pub fn new(
        replays: &'a Replays<'a>,
        sanitizer: &'a Sanitizer<'a>,
        judgement: &Judgement,
        path: &'a str,
        run_seed: u64,
    ) -> Result<Self> {
        Ok(Self {
            replays,
            sanitizer,
            path,
            run_seed,
            is_repeatable: is_repeatable(replays, judgement)?,
        })
    }

    pub fn explain(&self, check: &Check, verdict: &Verdict) -> Result<CheckReport> {
        let mut report = CheckReport::new(check, verdict);
        if verdict.status == Status::Failed
            && let Some(words) = self.fault_of_declaration(verdict)
        {
            report.message = format!("{}\n{}", printable(&words), report.message);
        }
        if let Some(evidence) = &verdict.evidence {
            report.state = evidence.state.as_deref().map(printable);
            report.exchange = exchange(evidence);
            report.expected_is_example = evidence.is_example;
            report.crash = self.line_of_crash(&check.id, evidence)?;
            report.game = Some(WholeGame::at(&evidence.game, evidence.turn));
            self.add_replay(&mut report, &self.token(&check.id, evidence));
            if !self.is_repeatable {
                let game = evidence.game.text_until(evidence.turn);
                report.recorded = Some(printable(&last_lines(&game, RECORDED_LINES_SHOWN)));
            }
        } else if verdict.status == Status::Failed && !check.extra {
            // There is no one game to show, so the command judges the whole check again.
            self.add_replay(
                &mut report,
                &Token { seed: 0, target: Target::Check(check.id.clone()) },
            );
        }
        Ok(report)
    }

    /// A game for a marker to read. A piped test's input is not on its screen, so it is put first.
    pub fn sample(&self, sample: &SampleGame) -> String {
        let script = sample.check.as_ref().and_then(|check| self.replays.rubric.script(check));
        let screen = WholeGame::at(&sample.game, 0).text;
        match script.map(|script| &script.input) {
            Some(Input::Piped(input)) => {
                let input = first_lines(&String::from_utf8_lossy(input), INPUT_LINES_SHOWN);
                format!("input:\n{}\noutput:\n{screen}", printable(&input))
            }
            _ => screen,
        }
    }

    /// Whether a driver's check failed because a function is missing or misdeclared, in plain words.
    fn fault_of_declaration(&self, verdict: &Verdict) -> Option<String> {
        let project = self.replays.project;
        let (driver, last_words) =
            (project.driver.as_ref()?, verdict.evidence.as_ref()?.game.last_reply());
        plain_words_for(last_words, driver, &project.sources)
    }

    fn line_of_crash(&self, check: &CheckId, evidence: &Evidence) -> Result<Option<String>> {
        let was_killed = matches!(evidence.game.ending_after(evidence.turn), Ending::Signal(_));
        if !was_killed || !self.replays.project.language.is_c_family() {
            return Ok(None);
        }
        let tries = if self.is_repeatable { 1 } else { TRIES_TO_CRASH_AGAIN };
        for _ in 0..tries {
            if let Some(error) = self.sanitizer.first_error(Some(check), &evidence.game)? {
                return Ok(Some(error));
            }
        }
        Ok(None)
    }

    fn token(&self, check: &CheckId, evidence: &Evidence) -> Token {
        let target = match self.replays.rubric.script(evidence.script.as_ref().unwrap_or(check)) {
            Some(script) => Target::Check(script.name.clone()),
            None => Target::Lines(evidence.game.until(evidence.turn).typed_lines()),
        };
        Token { seed: evidence.game.seed, target }
    }

    fn add_replay(&self, report: &mut CheckReport, token: &Token) {
        let mut options = format!("--game {}", shell_word(&token.to_string()));
        let judges_again = matches!(token, Token { seed: 0, target: Target::Check(_) });
        if judges_again && self.run_seed != 0 {
            options = format!("--seed {} {options}", self.run_seed);
        }
        report.replay_options = Some(options);
        let folder = &self.replays.rubric.assignment.folder.path;
        report.replay_from(self.path, folder.as_deref());
    }
}

/// Whether a seed gives the same game again. That is never assumed: the longest failing game is
/// played again, short of any crash.
fn is_repeatable(replays: &Replays, judgement: &Judgement) -> Result<bool> {
    if replays.host.history().reads_real_clock {
        return Ok(false);
    }
    let failing_games = judgement.verdicts.iter().filter_map(|(check, verdict)| {
        let evidence = verdict.evidence.as_ref()?;
        Some((evidence.script.as_ref().unwrap_or(check), before_any_crash(&evidence.game)))
    });
    let Some((check, game)) = failing_games.max_by_key(|(_, game)| game.exchanges.len()) else {
        return Ok(true);
    };
    if game.exchanges.is_empty() {
        return Ok(true);
    }
    for _ in 0..REPLAYS_TO_BE_SURE {
        let replayed = replays.output_of(replays.host.program, Some(check), &game)?;
        if !has_every_line(&replayed, &game.text()) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn before_any_crash(game: &Transcript) -> Transcript {
    if game.ending.is_broken() {
        game.until(game.exchanges.len().saturating_sub(1))
    } else {
        game.clone()
    }
}

/// The line that was typed, and then the reply: as a diff, if there is a right one.
fn exchange(Evidence { game, turn, replies, .. }: &Evidence) -> Vec<Line> {
    let mut lines = Vec::new();
    if *turn > 0 {
        lines.push(Line::new(Side::Both, &game.typed_line(*turn)));
    }
    if let Some((expected, actual)) = replies {
        lines.extend(diff(expected, actual));
    } else if game.ending_after(*turn) == Ending::Over(Limit::Output) {
        // The start of a flood shows what repeats.
        let start = first_lines(game.reply(*turn), FLOOD_LINES_SHOWN);
        lines.extend(start.lines().take(FLOOD_LINES_SHOWN).map(|line| Line::new(Side::Both, line)));
        lines.push(Line::new(Side::Both, "..."));
    } else {
        let end = last_lines(game.reply(*turn), REPLY_LINES_SHOWN);
        lines.extend(end.lines().map(|line| Line::new(Side::Both, line)));
    }
    lines
}

#[test]
fn an_exchange_starts_at_the_typed_line_and_shows_a_diff_if_it_can() {
    let game = Transcript::of("Hi\nn? ", &[("2", "5\n")]);
    let shown = |evidence| -> Vec<String> {
        exchange(&evidence).iter().map(|line| format!("{}{}", line.sign(), line.text)).collect()
    };
    assert_eq!(shown(Evidence::at(&game, 1)), [" n? 2", " 5"]);
    assert_eq!(shown(Evidence::at(&game, 1).expecting("4\n".into())), [" n? 2", "-4", "+5"]);
}
