//! Telling cheaply that a game of the solution's is one that has been recorded already.
//!
//! Thousands of games give only a few different transcripts, and a run with all its input piped in
//! costs far less than one that is typed to. So the solution is piped to, and only a run whose output
//! is new is played again at a terminal. Every recorded transcript thus comes from a real game.

use std::collections::HashMap;

use anyhow::Result;

use crate::jobs;
use crate::play::{GameHost, PipedRun, Setup};
use crate::terminal::Pace;
use crate::transcript::{END_OF_INPUT, Ending, Transcript};

/// The short cut is taken only after this many games at a terminal have shown nothing against it.
const GAMES_BEFORE_PIPING: usize = 200;
/// So many of those are first piped too. If one game in 20 differs in a pipe, that shows 99 times in 100.
const GAMES_PLAYED_BOTH_WAYS: usize = 90;

pub struct Repeats<'a> {
    host: &'a GameHost<'a>,
    setup: Setup,
    lines: Vec<String>,
    /// Each game so far, by all that it printed.
    by_output: HashMap<String, Transcript>,
    typed_games: usize,
    /// The seed and the output of the first typed games, until they have been piped too.
    first_games: Vec<(u32, String)>,
    /// Something has shown that the output of a piped run does not tell which game it is.
    needs_terminal: bool,
}

impl<'a> Repeats<'a> {
    pub fn new(host: &'a GameHost<'a>, setup: Setup, lines: Vec<String>) -> Self {
        Self {
            needs_terminal: lines.iter().any(|line| line == END_OF_INPUT),
            host,
            setup,
            lines,
            by_output: HashMap::new(),
            typed_games: 0,
            first_games: Vec::new(),
        }
    }

    /// A game for each seed, or fewer if the host's budget runs out.
    pub fn games(&mut self, seeds: &[u32]) -> Result<Vec<Transcript>> {
        if self.may_pipe() {
            self.pipe_the_first_games()?;
        }
        if self.may_pipe()
            && let Some(games) = self.piped_games(seeds)?
        {
            return Ok(games);
        }
        self.typed_games(seeds)
    }

    /// A forked game is cheaper than a piped one.
    fn may_pipe(&self) -> bool {
        self.typed_games >= GAMES_BEFORE_PIPING && !self.needs_terminal && !self.host.has_forked()
    }

    fn typed_games(&mut self, seeds: &[u32]) -> Result<Vec<Transcript>> {
        let mut games = Vec::new();
        for played in self.host.type_lines(&self.setup, seeds, &self.lines)? {
            let game = played.transcript;
            let output = output_of(&game);
            if self.typed_games < GAMES_PLAYED_BOTH_WAYS {
                self.first_games.push((game.seed, output.clone()));
            }
            let known = self.by_output.entry(output).or_insert_with(|| game.clone());
            let is_same_game = known.exchanges == game.exchanges && known.ending == game.ending;
            // One that is left waiting would meet the end of a pipe's input.
            self.needs_terminal |= !is_same_game || !matches!(game.ending, Ending::Exited(_));
            self.typed_games += 1;
            games.push(game);
        }
        Ok(games)
    }

    /// A solution plays otherwise through a pipe if it reads the clock after a line.
    fn pipe_the_first_games(&mut self) -> Result<()> {
        let (seeds, typed): (Vec<u32>, Vec<String>) = self.first_games.drain(..).unzip();
        let runs = self.piped_runs(&seeds)?;
        self.needs_terminal |= !runs.iter().map(|run| &run.output).eq(&typed);
        Ok(())
    }

    /// `None` if some run shows that the solution plays otherwise through a pipe.
    fn piped_games(&mut self, seeds: &[u32]) -> Result<Option<Vec<Transcript>>> {
        let mut games = Vec::new();
        for (at, run) in self.piped_runs(seeds)?.into_iter().enumerate() {
            // The first of each batch is typed too, to see that a known output still means the same game.
            if at == 0 || !self.by_output.contains_key(&run.output) {
                let typed = self.typed_games(&[run.seed])?;
                self.needs_terminal |=
                    typed.first().is_none_or(|game| output_of(game) != run.output);
            }
            match self.by_output.get(&run.output) {
                Some(game)
                    if !self.needs_terminal
                        && game.ending == run.ending
                        && run.errors.is_empty() =>
                {
                    games.push(Transcript { seed: run.seed, ..game.clone() });
                }
                _ => break,
            }
        }
        self.needs_terminal |= games.len() < seeds.len();
        Ok(if self.needs_terminal { None } else { Some(games) })
    }

    /// A run for each seed, up to the first that breaks.
    fn piped_runs(&self, seeds: &[u32]) -> Result<Vec<PipedRun>> {
        let input: String = self.lines.iter().map(|line| format!("{line}\n")).collect();
        // Its own budget, so that a solution that goes astray in a pipe costs the recording nothing.
        let piping = self.host.for_program(self.host.program);
        let runs = jobs::run(
            seeds.len(),
            self.host.jobs,
            |at| piping.pipe(&self.setup, seeds[at], input.as_bytes(), Pace::AtOnce),
            |run| run.as_ref().is_none_or(|run| run.ending.is_broken()),
        )?;
        Ok(runs.into_iter().flatten().collect())
    }
}

fn output_of(game: &Transcript) -> String {
    (0..=game.exchanges.len()).map(|turn| game.reply(turn)).collect()
}
