//! Typing one script again and again, for as long as its tally needs more games.

use std::time::Duration;

use anyhow::Result;

use super::debug_lines::without_debug_lines;
use super::dialogue::Dialogue;
use super::tally::{ReadGame, ScriptedGame, Tally};
use super::typed_script::TypedScript;
use crate::play::{GAMES, GameHost, LiveGame, Setup};
use crate::read::prompts::asks_for_key;
use crate::terminal::Played;
use crate::transcript::{Ending, Transcript};

/// For a script that the solution always answers in the same way.
const GAMES_IF_FIXED: usize = 3;
/// A random script with no mismatch so far gets this many games for each outcome, within this CPU time.
const GAMES_PER_OUTCOME: usize = 5;
const TIME_IF_ALL_MATCH: Duration = Duration::from_secs(4);
/// The CPU time for settling whether a rare mismatch is a fault.
const TIME_IF_SOME_MISMATCH: Duration = Duration::from_secs(30);

/// A program in its own words is replayed to look for debugging lines until this many replays have shown none.
const REPLAYS_WITHOUT_DEBUG_LINES: usize = 3;

/// Typed to a program that still waits when the solution has ended. A last pause takes one line,
/// or up to three if it reads single keys, and a number satisfies any way of reading.
const LAST_KEYS: [&str; 3] = ["1"; 3];

pub struct ScriptPlayer<'a> {
    pub host: &'a GameHost<'a>,
    pub script: &'a TypedScript,
    pub tally: Tally<'a>,
    seeds: Box<dyn Iterator<Item = u32>>,
    /// The host left out some games that were asked for.
    was_refused_games: bool,
    /// How many more replays may find no debugging lines before it stops looking.
    idle_replays_left: usize,
}

impl<'a> ScriptPlayer<'a> {
    pub fn new(host: &'a GameHost<'a>, script: &'a TypedScript) -> Self {
        Self {
            host,
            script,
            tally: Tally::new(
                script.name().clone(),
                &script.dialogue,
                script.exit_status,
                host.limits,
            ),
            seeds: Box::new(host.seeds(script.name())),
            was_refused_games: false,
            idle_replays_left: usize::MAX,
        }
    }

    /// The first games of a script, played but not judged.
    pub fn first_games(
        host: &'a GameHost<'a>,
        script: &'a TypedScript,
    ) -> Result<Vec<ScriptedGame>> {
        host.start_another_check();
        let mut player =
            Self { idle_replays_left: REPLAYS_WITHOUT_DEBUG_LINES, ..Self::new(host, script) };
        let wanted = if script.dialogue.recorded.is_some() { GAMES } else { GAMES_IF_FIXED };
        let seeds: Vec<u32> = player.seeds.by_ref().take(wanted).collect();
        // One game first, so that a runaway costs each script only one.
        let mut games = player.games_for(&seeds[..1])?;
        if games.iter().all(|game| !game.transcript.ending.is_broken()) {
            games.extend(player.games_for(&seeds[1..])?);
        }
        Ok(games)
    }

    /// Allows the program its own words, and takes up from the games that `first_games` gave.
    pub fn read_own_words(&mut self, read: ReadGame<'a>, first_games: Vec<ScriptedGame>) {
        self.tally.read_own_words = Some(read);
        self.idle_replays_left = REPLAYS_WITHOUT_DEBUG_LINES;
        for game in first_games {
            self.seeds.next();
            self.tally.add(game);
        }
    }

    /// Whether the budget allows more games.
    pub fn may_play_on(&self) -> bool {
        !self.was_refused_games && !self.tally.was_cut_short
    }

    /// Plays enough games to meet a fault in any one outcome most of the time, and to settle a rare mismatch.
    pub fn play_until_sure(&mut self) -> Result<()> {
        // One game first, so that a runaway costs each script only one.
        if self.tally.games == 0 && self.may_play_on() {
            self.play(1)?;
        }
        let dialogue = &self.script.dialogue;
        if dialogue.recorded.is_none() && !self.tally.has_failed() {
            self.play(GAMES_IF_FIXED - self.tally.games.max(1))?;
        }
        let recorded_games = match (&dialogue.recorded, dialogue.alike_in) {
            (Some(recorded), _) => recorded.games,
            (None, Some(games)) if self.tally.mismatches > 0 => games,
            (None, _) => return Ok(()),
        };
        while !self.tally.has_failed()
            && self.may_play_on()
            && self.wants_more_games(recorded_games)
        {
            self.play(GAMES - self.tally.games % GAMES)?;
        }
        Ok(())
    }

    fn wants_more_games(&self, recorded_games: usize) -> bool {
        let Tally { games, cpu, mismatches, .. } = self.tally;
        if games < GAMES {
            true
        } else if mismatches == 0 {
            games < GAMES_PER_OUTCOME * self.script.dialogue.right_games.len()
                && cpu < TIME_IF_ALL_MATCH
        } else {
            games < recorded_games && cpu < TIME_IF_SOME_MISMATCH
        }
    }

    /// Plays this many games with new seeds.
    pub fn play(&mut self, games: usize) -> Result<()> {
        let seeds: Vec<u32> = self.seeds.by_ref().take(games).collect();
        self.play_seeds(&seeds)
    }

    pub fn play_seeds(&mut self, seeds: &[u32]) -> Result<()> {
        for game in self.games_for(seeds)? {
            self.tally.add(game);
        }
        Ok(())
    }

    fn games_for(&mut self, seeds: &[u32]) -> Result<Vec<ScriptedGame>> {
        let dialogue = &self.script.dialogue;
        let games = self
            .host
            .play(&self.script.script.setup, seeds, |_, live| type_script(live, dialogue))?;
        self.was_refused_games |= games.len() < seeds.len();
        let mut scripted = Vec::new();
        for played in games {
            let mut game = without_last_keys(played, dialogue.lines.len());
            if !game.transcript.ending.is_broken()
                && dialogue.outcome(&game.transcript).is_none()
                && self.idle_replays_left > 0
            {
                match self.replay_without_debug_lines(game.transcript.seed)? {
                    Some(quieter) if dialogue.outcome(&quieter).is_some() => {
                        game.transcript = quieter
                    }
                    Some(quieter) => game.quieter = Some(quieter),
                    None => self.idle_replays_left -= 1,
                }
            }
            scripted.push(game);
        }
        Ok(scripted)
    }

    /// Plays a seed again with standard error apart. `None` if that shows no debugging lines.
    fn replay_without_debug_lines(&self, seed: u32) -> Result<Option<Transcript>> {
        let dialogue = &self.script.dialogue;
        let setup = Setup { errors_apart: true, ..self.script.script.setup.clone() };
        let mut replays = self.host.for_program(self.host.program).type_lines(
            &setup,
            &[seed],
            &dialogue.lines,
        )?;
        Ok(match replays.pop() {
            Some(played) if !played.transcript.ending.is_broken() => {
                without_debug_lines(dialogue, &played.transcript, &played.errors)
            }
            _ => None,
        })
    }
}

/// Types the script. If the program then waits where the solution ends, finds out whether it ever ends.
fn type_script(live: &mut LiveGame, dialogue: &Dialogue) -> Result<()> {
    live.type_lines(&dialogue.lines)?;
    let game = live.transcript();
    let should_have_ended = game.ending == Ending::Waiting
        && !asks_for_key(game.last_reply())
        && dialogue.outcome(game).is_some_and(|outcome| dialogue.right_games[outcome].ends);
    if should_have_ended {
        for key in LAST_KEYS {
            live.type_line(key)?;
        }
    }
    Ok(())
}

/// The part of a game that its script played, with what the last keys showed about its end.
fn without_last_keys(Played { transcript, cpu, .. }: Played, script_lines: usize) -> ScriptedGame {
    if transcript.exchanges.len() <= script_lines {
        return ScriptedGame { transcript, quieter: None, never_ends: false, cpu };
    }
    let mut scripted = transcript.until(script_lines);
    if let Ending::Exited(_) = transcript.ending {
        scripted.ending = transcript.ending;
    }
    ScriptedGame {
        transcript: scripted,
        quieter: None,
        never_ends: transcript.ending == Ending::Waiting,
        cpu,
    }
}
