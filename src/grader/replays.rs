//! Playing a game again, as its check played it, under the same build or another.

use anyhow::Result;

use super::rubric::Rubric;
use crate::play::{GameHost, Input, Script};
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
        let script = check.and_then(|check| self.rubric.script(check));
        let setup =
            script.map_or_else(|| self.rubric.setup_for_lines(), |script| script.setup.clone());
        if let Some(Input::Piped(input)) = script.map(|script| &script.input) {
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
        let script = check.and_then(|check| self.rubric.script(check));
        let setup = match script {
            // A piped run is never forked.
            Some(Script { input: Input::Piped(_), .. }) => return Ok(true),
            Some(script) => script.setup.clone(),
            None => self.rubric.setup_for_lines(),
        };
        let host = self.host.for_program(self.host.program);
        Ok(host.type_lines_once(&setup, game.seed, &game.typed_lines())?.as_ref() == Some(game))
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
