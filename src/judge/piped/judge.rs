//! Running each piped test, and then reading the outputs that are in the program's own words.

use anyhow::Result;

use super::attempt::{Attempt, as_transcript};
use super::test::PipedTest;
use crate::assignment::{Check, Wording};
use crate::judge::interface::{Judge, Trial};
use crate::judge::readings::{Doubts, WordsSeen};
use crate::judge::script_check::{self, Rules, out_of_time};
use crate::play::{PipedRun, Script};
use crate::read::own_words::{Reader, Reading, Solution};
use crate::transcript::{Ending, Exchange, Transcript};
use crate::verdict::{CheckId, Judgement, SampleGame, Verdict};

/// An output that is longer than this is data, and not words. It is compared as it stands.
const MOST_BYTES_READ: usize = 20_000;

/// Judges either the visible tests or the hidden ones.
pub struct PipedJudge {
    tests: Vec<PipedTest>,
    is_hidden: bool,
    rules: Rules,
}

impl PipedJudge {
    /// `None` if none of `tests` is its to judge.
    pub fn new(tests: &[PipedTest], is_hidden: bool, rules: &Rules) -> Option<Self> {
        let mut tests: Vec<PipedTest> =
            tests.iter().filter(|test| test.is_hidden == is_hidden).cloned().collect();
        // A program that is too slow for a small input is too slow for the rest, but not the reverse.
        tests.sort_by_key(|test| test.input().len());
        if tests.is_empty() { None } else { Some(Self { tests, is_hidden, rules: rules.clone() }) }
    }

    /// Judges again each run whose output is not the file's, allowing it its own words.
    fn read_own_words(&self, runs: &[(Attempt, PipedRun)], judgement: &mut Judgement) -> WordsSeen {
        let mut words_seen = WordsSeen::default();
        if runs.iter().any(|(attempt, run)| attempt.is_right(run)) {
            words_seen.add_exact_game();
        }
        let readable: Vec<_> =
            runs.iter().filter(|(attempt, run)| is_readable(attempt.test, run)).collect();
        if readable.iter().all(|(attempt, run)| attempt.is_right(run)) {
            return words_seen;
        }
        let right_games: Vec<_> = readable
            .iter()
            .map(|(attempt, _)| vec![one_turn(attempt.test, &attempt.test.right_output)])
            .collect();
        let solution = Solution::learn(&right_games, &[], &self.rules.comparison);
        let games: Vec<_> = readable
            .iter()
            .map(|(attempt, run)| Transcript {
                seed: run.seed,
                ..one_turn(attempt.test, &run.output)
            })
            .collect();
        let reader = Reader::learn(
            &solution,
            &self.rules.answers,
            &Vec::from_iter(games.iter().enumerate()),
        );
        for (index, (attempt, run)) in readable.into_iter().enumerate() {
            if !attempt.is_right(run) {
                let (name, game) = (attempt.test.name(), &games[index]);
                let reading = reader.read(index, game);
                words_seen.add(name, game, &reading, &self.rules.comparison);
                judgement.set(name.clone(), verdict_on(&reading, game, attempt, run));
            }
        }
        words_seen
    }
}

impl Judge for PipedJudge {
    fn checks(&self) -> Vec<Check> {
        self.tests.iter().map(|test| script_check::check(test.name(), &test.description)).collect()
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let mut judgement = Judgement::default();
        let mut runs = Vec::new();
        for test in &self.tests {
            trial.host.start_another_check();
            let attempt = Attempt { host: trial.host, test, comparison: &self.rules.comparison };
            let Some(mut run) = attempt.fairest_run(trial.project.language)? else {
                judgement.set(test.name().clone(), out_of_time());
                continue;
            };
            if self.rules.wording != Wording::Exact {
                run = attempt.without_own_prompts(run)?;
            }
            judgement.set(test.name().clone(), attempt.verdict(&run));
            if trial.stops_at_first_loss && run.ending.is_broken() {
                return Ok(judgement);
            }
            let game = as_transcript(&run, String::new());
            judgement.sample_games.push(SampleGame { check: Some(test.name().clone()), game });
            if self.rules.wording != Wording::Exact {
                runs.push((attempt, run));
            }
        }
        let words_seen = self.read_own_words(&runs, &mut judgement);
        if self.rules.wording == Wording::Marked {
            judgement.merge(words_seen.judgement(self.is_hidden));
        }
        Ok(judgement)
    }

    fn script(&self, check: &CheckId) -> Option<&Script> {
        self.tests.iter().map(|test| &test.script).find(|script| script.name == *check)
    }
}

fn is_readable(test: &PipedTest, run: &PipedRun) -> bool {
    let sizes = [test.input().len(), test.right_output.len(), run.output.len()];
    !run.ending.is_broken() && sizes.iter().all(|&size| size <= MOST_BYTES_READ)
}

/// A piped run as a game in which all the input is typed at once.
fn one_turn(test: &PipedTest, output: &str) -> Transcript {
    let typed =
        String::from_utf8_lossy(test.input()).split_whitespace().collect::<Vec<_>>().join(" ");
    let exchanges = vec![Exchange { typed, reply: output.into() }];
    Transcript { seed: 0, opening: String::new(), exchanges, ending: Ending::Exited(0) }
}

fn verdict_on(reading: &Reading, game: &Transcript, attempt: &Attempt, run: &PipedRun) -> Verdict {
    if let Some(contradiction) = &reading.contradiction {
        return Verdict { message: contradiction.what.clone(), ..attempt.verdict(run) };
    }
    let mut doubts = Doubts::default();
    doubts.add(game, reading);
    attempt.wrong_ending(run).or(doubts.verdict()).unwrap_or_else(Verdict::passed)
}
