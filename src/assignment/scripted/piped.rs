//! A test whose input is piped in, and whose output is compared with a file.

use anyhow::Result;

use super::mismatch::mismatch;
use super::{Script, out_of_time};
use crate::assignment::endings::trouble;
use crate::assignment::table::Table;
use crate::assignment::verdict::{Evidence, Verdict};
use crate::submission::Language;
use crate::terminal::Pace;
use crate::text::{first_lines, last_lines};
use crate::transcript::clean::{asks_for_key, without_key_prompt};
use crate::transcript::compare::Comparison;
use crate::transcript::{Ending, Transcript};

/// Input that is longer than this was never meant to be typed, and would be slow a line at a time.
const MOST_TYPED_LINES: usize = 200;

pub struct PipedTest<'a> {
    pub table: &'a Table<'a>,
    pub script: &'a Script,
    pub comparison: &'a Comparison,
    pub input: &'a [u8],
    pub right_output: &'a str,
}

/// What a program did with the input. The transcript's opening is its standard output.
struct PipedRun {
    transcript: Transcript,
    errors: String,
}

impl PipedTest<'_> {
    /// The verdict, and the run if there was time for one.
    pub fn judge(&self, language: Language) -> Result<(Verdict, Option<Transcript>)> {
        let Some(mut run) = self.run_allowing_a_last_key(Pace::AtOnce)? else {
            return Ok((out_of_time(), None));
        };
        if !self.is_right(&run) && self.may_have_lost_lines(language, &run) {
            let typed = self.run_allowing_a_last_key(Pace::LineByLine)?;
            run = typed.filter(|typed| self.is_right(typed)).unwrap_or(run);
        }
        Ok((self.verdict(&run), Some(Transcript { opening: String::new(), ..run.transcript })))
    }

    /// A Java program with several `Scanner`s, or a Node program that asks several questions, works
    /// at a terminal, but drops the lines that arrive before it has asked for them.
    fn may_have_lost_lines(&self, language: Language, run: &PipedRun) -> bool {
        let lines = self.input.split_inclusive(|&byte| byte == b'\n').count();
        matches!(language, Language::Java | Language::JavaScript)
            && lines <= MOST_TYPED_LINES
            && !matches!(run.transcript.ending, Ending::Over(_))
    }

    fn run(&self, input: &[u8], pace: Pace) -> Result<Option<PipedRun>> {
        let seed = self.table.seeds(&self.script.name).next().unwrap_or_default();
        Ok(match self.table.pipe(&self.script.setup, seed, input, pace)? {
            Some((transcript, errors)) if transcript.ending != Ending::CutShort => {
                Some(PipedRun { transcript, errors })
            }
            _ => None,
        })
    }

    /// In C a last "press Enter" returns at the end of the input, but in Python or Java it throws.
    /// A program that throws after all the right output is therefore given one more line.
    fn run_allowing_a_last_key(&self, pace: Pace) -> Result<Option<PipedRun>> {
        let Some(run) = self.run(self.input, pace)? else { return Ok(None) };
        if run.transcript.ending != Ending::Exception || !self.has_right_output(&run) {
            return Ok(Some(run));
        }
        // With no prompt, it is a pause only if it makes no difference what is typed.
        let keys: &[&str] =
            if asks_for_key(&run.transcript.opening) { &["\n"] } else { &["1\n", "\n"] };
        let mut with_key = None;
        for key in keys {
            let line_end =
                if self.input.last().is_none_or(|&last| last == b'\n') { "" } else { "\n" };
            with_key =
                self.run(&[self.input, line_end.as_bytes(), key.as_bytes()].concat(), pace)?;
            if !with_key.as_ref().is_some_and(|with_key| self.is_right(with_key)) {
                return Ok(Some(run));
            }
        }
        Ok(with_key)
    }

    fn has_right_output(&self, run: &PipedRun) -> bool {
        let output = &run.transcript.opening;
        let waits_for_a_key = !self.comparison.exact_white_space && asks_for_key(output);
        self.comparison.same_output(self.right_output, output)
            || waits_for_a_key
                && self.comparison.same_output(self.right_output, without_key_prompt(output))
    }

    fn is_right(&self, run: &PipedRun) -> bool {
        !run.transcript.ending.is_broken() && self.has_right_output(run)
    }

    fn verdict(&self, run: &PipedRun) -> Verdict {
        let (output, ending) = (&run.transcript.opening, run.transcript.ending);
        let limits = self.script.setup.limits.unwrap_or(self.table.limits);
        if let Some(trouble) = trouble(ending, &limits) {
            let shown = if run.errors.is_empty() {
                first_lines(output, 20)
            } else {
                last_lines(&run.errors, 20)
            };
            Verdict::failed(trouble).showing(self.evidence(run, shown))
        } else if !self.has_right_output(run) {
            mismatch(self.evidence(run, output.clone()), self.right_output, self.comparison)
        } else if let Some(message) = self.script.wrong_status(ending) {
            Verdict::failed(message).showing(self.evidence(run, last_lines(&run.errors, 20)))
        } else {
            Verdict::passed()
        }
    }

    fn evidence(&self, run: &PipedRun, shown: String) -> Evidence {
        let start = String::from_utf8_lossy(&self.input[..self.input.len().min(4000)]);
        let game = Transcript { opening: shown, exchanges: Vec::new(), ..run.transcript };
        Evidence {
            hidden: Some(format!("input:\n{}", first_lines(&start, 10))),
            ..Evidence::at(&game, 0)
        }
    }
}
