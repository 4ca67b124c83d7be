//! The judge of tests whose input is piped in, and whose output is compared with a file.

use anyhow::Result;

use super::interface::{Judge, Trial};
use super::mismatch::wrong_reply;
use super::script_check::{self, out_of_time, wrong_exit_status};
use crate::assignment::{Check, Folder, Manifest};
use crate::play::{GameHost, Input, PipedRun, Script, what_went_wrong};
use crate::read::prompts::{asks_for_key, without_key_prompt};
use crate::submission::Language;
use crate::terminal::Pace;
use crate::text::{self, first_lines, last_lines};
use crate::transcript::clean::clean;
use crate::transcript::compare::Comparison;
use crate::transcript::{Ending, Transcript};
use crate::verdict::{CheckId, Evidence, Judgement, SampleGame, Verdict};

/// Input that is longer than this was never meant to be typed, and would be slow a line at a time.
const MOST_TYPED_LINES: usize = 200;
/// How much of the input and of the output a failure shows.
const INPUT_BYTES_SHOWN: usize = 4000;
const INPUT_LINES_SHOWN: usize = 10;
const OUTPUT_LINES_SHOWN: usize = 20;

/// One `NAME.in` with its `NAME.out`.
pub struct PipedTest {
    script: Script,
    right_output: String,
    exit_status: Option<u8>,
}

impl PipedTest {
    pub fn load(folder: &Folder, manifest: &Manifest, name: &str, answer_file: &str) -> Self {
        let stored = &folder.files[&format!("{name}.in")];
        // Text is passed on as UTF-8 with plain line ends. Anything else stays as it is.
        let as_text = text::decode(stored);
        let input = if as_text.contains('\0') { stored.clone() } else { as_text.into_bytes() };
        let right_output = clean(folder.text(answer_file).unwrap_or_default().as_bytes());
        let mut setup = script_check::setup(folder, manifest, name);
        setup.limits = Some(manifest.piped_limits(input.len(), right_output.len()));
        Self {
            script: Script { name: CheckId::named(name), setup, input: Input::Piped(input) },
            right_output,
            exit_status: manifest.exit_status_of(name),
        }
    }

    pub fn name(&self) -> &CheckId {
        &self.script.name
    }

    fn input(&self) -> &[u8] {
        match &self.script.input {
            Input::Piped(bytes) => bytes,
            Input::Typed(_) => unreachable!("`load` makes every test a piped one"),
        }
    }
}

pub struct PipedJudge {
    tests: Vec<PipedTest>,
    comparison: Comparison,
}

impl PipedJudge {
    pub fn new(mut tests: Vec<PipedTest>, comparison: Comparison) -> Self {
        // A program that is too slow for a small input is too slow for the rest, but not the reverse.
        tests.sort_by_key(|test| test.input().len());
        Self { tests, comparison }
    }
}

impl Judge for PipedJudge {
    fn checks(&self) -> Vec<Check> {
        let names = self.tests.iter().map(PipedTest::name);
        names
            .map(|name| script_check::check(name, &format!("gives the right output for {name}.in")))
            .collect()
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let mut judgement = Judgement::default();
        for test in &self.tests {
            trial.host.start_another_check();
            let attempt = Attempt { host: trial.host, test, comparison: &self.comparison };
            let Some(run) = attempt.fairest_run(trial.project.language)? else {
                judgement.set(test.name().clone(), out_of_time());
                continue;
            };
            judgement.set(test.name().clone(), attempt.verdict(&run));
            let game = as_transcript(&run, String::new());
            judgement.sample_games.push(SampleGame { check: Some(test.name().clone()), game });
        }
        Ok(judgement)
    }

    fn script(&self, check: &CheckId) -> Option<&Script> {
        self.tests.iter().map(|test| &test.script).find(|script| script.name == *check)
    }
}

/// One program's attempt at one test.
struct Attempt<'a> {
    host: &'a GameHost<'a>,
    test: &'a PipedTest,
    comparison: &'a Comparison,
}

impl Attempt<'_> {
    /// The run to judge. `None` if there was no time for one.
    fn fairest_run(&self, language: Language) -> Result<Option<PipedRun>> {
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
        let lines = self.test.input().split_inclusive(|&byte| byte == b'\n').count();
        language.may_drop_early_input()
            && lines <= MOST_TYPED_LINES
            && !matches!(run.ending, Ending::Over(_))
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
        let waits_for_a_key = !self.comparison.exact_white_space && asks_for_key(&run.output);
        waits_for_a_key
            && self.comparison.same_output(right_output, without_key_prompt(&run.output))
    }

    fn is_right(&self, run: &PipedRun) -> bool {
        !run.ending.is_broken() && self.has_right_output(run)
    }

    fn verdict(&self, run: &PipedRun) -> Verdict {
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
        } else if let Some(message) = wrong_exit_status(self.test.exit_status, run.ending) {
            Verdict::failed(message).showing(self.evidence(run, last_errors))
        } else {
            Verdict::passed()
        }
    }

    fn evidence(&self, run: &PipedRun, shown: String) -> Evidence {
        let input = self.test.input();
        let start = String::from_utf8_lossy(&input[..input.len().min(INPUT_BYTES_SHOWN)]);
        let state = Some(format!("input:\n{}", first_lines(&start, INPUT_LINES_SHOWN)));
        Evidence { state, ..Evidence::at(&as_transcript(run, shown), 0) }
    }
}

/// A piped run as a game with no turns, whose opening is the text to show.
fn as_transcript(run: &PipedRun, shown: String) -> Transcript {
    Transcript { seed: run.seed, opening: shown, exchanges: Vec::new(), ending: run.ending }
}
