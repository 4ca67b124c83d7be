//! Playing a game again, as its check played it, under the same build or another.

use anyhow::Result;

use super::rubric::Rubric;
use crate::play::{GameHost, Input, Script, Setup};
use crate::submission::{Builder, Program, Project};
use crate::terminal::Pace;
use crate::transcript::{Ending, Transcript};
use crate::verdict::{CheckId, SampleGame};

/// All that it takes to build one program again, and to repeat its games.
pub struct Replays<'a> {
    pub rubric: &'a Rubric,
    pub host: &'a GameHost<'a>,
    pub builder: &'a Builder<'a>,
    pub project: &'a Project,
}

impl Replays<'_> {
    /// All that `program` prints when it is given the seed and the input of `game`.
    pub fn output_of(
        &self,
        program: &Program,
        check: Option<&CheckId>,
        game: &Transcript,
    ) -> Result<String> {
        let host = self.host.for_program(program);
        let (setup, piped_input) = self.how_it_is_played(check);
        if let Some(input) = piped_input {
            let run = host.pipe(&setup, game.seed, input, Pace::AtOnce)?;
            return Ok(run
                .map(|run| format!("{}\n{}", run.output, run.errors))
                .unwrap_or_default());
        }
        let replayed = host.type_lines_once(&setup, game.seed, &game.typed_lines())?;
        Ok(replayed.map(|game| game.text()).unwrap_or_default())
    }

    /// Whether a fresh process plays `game` to the letter, and ends as it did.
    pub fn comes_out_the_same(&self, check: Option<&CheckId>, game: &Transcript) -> Result<bool> {
        let (setup, piped_input) = self.how_it_is_played(check);
        // A piped run is never forked.
        if piped_input.is_some() {
            return Ok(true);
        }
        let host = self.host.for_program(self.host.program);
        Ok(host.type_lines_once(&setup, game.seed, &game.typed_lines())?.as_ref() == Some(game))
    }

    /// The setup of a check's games, and its input if that is piped in and not typed.
    fn how_it_is_played(&self, check: Option<&CheckId>) -> (Setup, Option<&[u8]>) {
        match check.and_then(|check| self.rubric.script(check)) {
            Some(Script { setup, input: Input::Piped(input), .. }) => (setup.clone(), Some(input)),
            Some(script) => (script.setup.clone(), None),
            None => (self.rubric.setup_for_lines(), None),
        }
    }

    pub fn is_hidden(&self, sample: &SampleGame) -> bool {
        sample.check.as_ref().is_some_and(|check| self.rubric.assignment.is_hidden(check))
    }
}

/// Whether a game can be played again without another time-out.
pub fn ran_its_course(sample: &SampleGame) -> bool {
    !matches!(sample.game.ending, Ending::Over(_) | Ending::CutShort)
}

/// Whether `replayed` has the lines of `judged` in order. It may also have debugging lines.
pub fn has_every_line(replayed: &str, judged: &str) -> bool {
    let mut replayed = replayed.lines();
    judged.lines().all(|line| replayed.any(|other| other == line))
}
