//! Playing all of a program's games: first the scouts, and then the rest in the dialect they found.

use anyhow::Result;

use super::cards::{Grid, USUAL_SIZE};
use super::dialect::Dialect;
use super::facts::{FIRST_MOVE_TURN, QuizGame};
use super::plans::{Plan, Schedule};
use super::player;
use super::scouting::learn_dialect;
use crate::play::{GameHost, Setup, reads_real_clock};
use crate::transcript::Transcript;

/// So many games are enough to tell whether they all look alike.
const GAMES_TO_COMPARE: usize = 24;

/// The games that have been played, and the dialect that they are read in.
pub struct PlayedGames {
    pub transcripts: Vec<Transcript>,
    pub dialect: Dialect,
}

impl PlayedGames {
    /// With `transposes`, the scouts type each move with rows and columns swapped.
    pub fn scout(host: &GameHost, transposes: bool) -> Result<Self> {
        let first_guess = Dialect { transposes, ..Dialect::default() };
        let transcripts =
            play(host, host.seeds("scouts"), &[Plan::Scout, Plan::Scout], &first_guess)?;
        Ok(Self { dialect: learn_dialect(&transcripts, transposes), transcripts })
    }

    pub fn read(&self) -> Vec<QuizGame<'_>> {
        QuizGame::read_all(&self.transcripts, &self.dialect)
    }

    /// Plays the games that follow the scouts, unless the program survived no scout's first move.
    pub fn play_the_rest(&mut self, host: &GameHost, recorded_plans: &[Plan]) -> Result<()> {
        if !self.transcripts.iter().any(survives_first_move) {
            return Ok(());
        }
        let schedule = Schedule::draw(&mut host.dice("plans"), recorded_plans);
        self.transcripts.extend(play(host, host.seeds("games"), &schedule.games, &self.dialect)?);
        self.wait_for_the_real_clock(host, &schedule.one_of_each_size)
    }

    /// Games that all look alike may only have started in the same real second.
    fn wait_for_the_real_clock(&mut self, host: &GameHost, plans: &[Plan]) -> Result<()> {
        let mut grids = Vec::new();
        for game in self.transcripts.iter().take(GAMES_TO_COMPARE) {
            if let Some(grid) = own_grid(game, &self.dialect) {
                grids.push((game.seed, grid));
            }
        }
        reads_real_clock(host, &grids, |seed| {
            let again = play(host, std::iter::repeat(seed), plans, &self.dialect)?;
            let new_grids = again.iter().filter_map(|game| own_grid(game, &self.dialect)).collect();
            self.transcripts.extend(again);
            Ok(new_grids)
        })?;
        Ok(())
    }
}

fn play(
    host: &GameHost,
    seeds: impl Iterator<Item = u32>,
    plans: &[Plan],
    dialect: &Dialect,
) -> Result<Vec<Transcript>> {
    let seeds: Vec<u32> = seeds.take(plans.len()).collect();
    let games = host.play(&Setup::unscripted(), &seeds, |number, live| {
        player::play(live, &plans[number], dialect)
    })?;
    Ok(games.into_iter().map(|game| game.transcript).collect())
}

fn survives_first_move(game: &Transcript) -> bool {
    game.exchanges.len() >= FIRST_MOVE_TURN && !game.ending_after(FIRST_MOVE_TURN).is_broken()
}

/// The grid of a game at size 4, if the program shuffled it itself and all of it was seen.
fn own_grid(transcript: &Transcript, dialect: &Dialect) -> Option<Grid> {
    if dialect.uses_dealt_grid {
        return None;
    }
    let game = QuizGame::read(transcript, dialect);
    let grid = game.seen_grid(&dialect.reliable_cards());
    if game.size == USUAL_SIZE && grid.is_complete() { Some(grid) } else { None }
}
