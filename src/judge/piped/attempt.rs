//! One program's attempt at one piped test.

use anyhow::Result;

use super::prompts::without_prompts;
use super::test::PipedTest;
use crate::judge::mismatch::wrong_reply;
use crate::judge::script_check::wrong_exit_status;
use crate::play::{GameHost, PipedRun, Setup, what_went_wrong};
use crate::read::prompts::{asks_for_key, without_key_prompt};
use crate::submission::Language;
use crate::terminal::Pace;
use crate::text::{first_lines, last_lines};
use crate::transcript::compare::Comparison;
use crate::transcript::{END_OF_INPUT, Ending, Transcript};
use crate::verdict::{Evidence, Verdict};

/// How much of the input and of the output a failure shows.
const INPUT_BYTES_SHOWN: usize = 4000;
const INPUT_LINES_SHOWN: usize = 10;
const OUTPUT_LINES_SHOWN: usize = 20;

pub struct Attempt<'a> {
    pub host: &'a GameHost<'a>,
    pub test: &'a PipedTest,
    pub comparison: &'a Comparison,
}

impl Attempt<'_> {
    /// The run to judge. `None` if there was no time for one.
    pub fn fairest_run(&self, language: Language) -> Result<Option<PipedRun>> {
        let Some(run) = self.run_allowing_a_last_key(Pace::AtOnce)? else { return Ok(None) };
        if !self.is_right(&run)
            && self.may_have_lost_lines(language, &run)
            && let Some(slower_run) = self.run_allowing_a_last_key(Pace::LineByLine)?
            && self.is_right(&slower_run)
        {
            return Ok(Some(slower_run));
        }
        Ok(Some(run))
    }

    /// A Java program with several `Scanner`s, or a Node program that asks several questions, works
    /// at a terminal, but drops the lines that arrive before it has asked for them.
    fn may_have_lost_lines(&self, language: Language, run: &PipedRun) -> bool {
        language.may_drop_early_input()
            && self.test.is_short_enough_to_type()
            && !matches!(run.ending, Ending::Over(_))
    }

    /// `run` with the output that the program gives at a terminal, less its prompts, if that may be fairer.
    pub fn without_own_prompts(&self, run: PipedRun) -> Result<PipedRun> {
        let Ok(input) = str::from_utf8(self.test.input()) else { return Ok(run) };
        if self.is_right(&run) || run.ending.is_broken() || !self.test.is_short_enough_to_type() {
            return Ok(run);
        }
        let lines: Vec<String> = input.lines().chain([END_OF_INPUT]).map(String::from).collect();
        let setup = Setup { errors_apart: true, ..self.test.script.setup.clone() };
        let game =
            self.host.for_program(self.host.program).type_lines_once(&setup, run.seed, &lines)?;
        let Some(game) = game.filter(|game| !game.ending.is_broken()) else { return Ok(run) };
        Ok(PipedRun { output: without_prompts(&game, &self.test.right_output), ..run })
    }

    fn run(&self, input: &[u8], pace: Pace) -> Result<Option<PipedRun>> {
        let seed = self.host.first_seed(self.test.name());
        let run = self.host.pipe(&self.test.script.setup, seed, input, pace)?;
        Ok(run.filter(|run| run.ending != Ending::CutShort))
    }

    /// In C a last "press Enter" returns at the end of the input, but in Python or Java it throws.
    /// A program that throws after all the right output is therefore given one more line.
    fn run_allowing_a_last_key(&self, pace: Pace) -> Result<Option<PipedRun>> {
        let Some(run) = self.run(self.test.input(), pace)? else { return Ok(None) };
        if run.ending != Ending::Exception || !self.has_right_output(&run) {
            return Ok(Some(run));
        }
        // With no prompt, it is a pause only if it makes no difference what is typed.
        if !asks_for_key(&run.output) && self.right_run_with_one_more("1", pace)?.is_none() {
            return Ok(Some(run));
        }
        Ok(Some(self.right_run_with_one_more("", pace)?.unwrap_or(run)))
    }

    /// A run with `line` after the input, if that run is right.
    fn right_run_with_one_more(&self, line: &str, pace: Pace) -> Result<Option<PipedRun>> {
        let mut input = self.test.input().to_vec();
        if !input.is_empty() && !input.ends_with(b"\n") {
            input.push(b'\n');
        }
        input.extend(format!("{line}\n").bytes());
        Ok(self.run(&input, pace)?.filter(|run| self.is_right(run)))
    }

    fn has_right_output(&self, run: &PipedRun) -> bool {
        let right_output = &self.test.right_output;
        if self.comparison.same_output(right_output, &run.output) {
            return true;
        }
        let counts_every_byte =
            self.comparison.exact_white_space && !self.comparison.ignore_line_ends;
        let waits_for_a_key = !counts_every_byte && asks_for_key(&run.output);
        waits_for_a_key
            && self.comparison.same_output(right_output, without_key_prompt(&run.output))
    }

    pub fn is_right(&self, run: &PipedRun) -> bool {
        !run.ending.is_broken() && self.has_right_output(run)
    }

    pub fn verdict(&self, run: &PipedRun) -> Verdict {
        let last_errors = last_lines(&run.errors, OUTPUT_LINES_SHOWN);
        let limits = self.host.limits_for(&self.test.script.setup);
        if let Some(message) = what_went_wrong(run.ending, &limits) {
            let shown = if run.errors.is_empty() {
                first_lines(&run.output, OUTPUT_LINES_SHOWN)
            } else {
                last_errors
            };
            Verdict::failed(message).showing(self.evidence(run, shown))
        } else if !self.has_right_output(run) {
            wrong_reply(
                self.evidence(run, run.output.clone()),
                &self.test.right_output,
                self.comparison,
            )
        } else {
            self.wrong_ending(run).unwrap_or_else(Verdict::passed)
        }
    }

    pub fn wrong_ending(&self, run: &PipedRun) -> Option<Verdict> {
        let message = wrong_exit_status(self.test.exit_status, run.ending)?;
        Some(
            Verdict::failed(message)
                .showing(self.evidence(run, last_lines(&run.errors, OUTPUT_LINES_SHOWN))),
        )
    }

    fn evidence(&self, run: &PipedRun, shown: String) -> Evidence {
        let input = self.test.input();
        let start = String::from_utf8_lossy(&input[..input.len().min(INPUT_BYTES_SHOWN)]);
        let state = Some(format!("input:\n{}", first_lines(&start, INPUT_LINES_SHOWN)));
        Evidence { state, ..Evidence::at(&as_transcript(run, shown), 0) }
    }
}

/// A piped run as a game with no turns, whose opening is the text to show.
pub fn as_transcript(run: &PipedRun, shown: String) -> Transcript {
    Transcript { seed: run.seed, opening: shown, exchanges: Vec::new(), ending: run.ending }
}
