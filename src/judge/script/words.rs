//! Reading one program's games of the typed scripts in its own words.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::typed_script::TypedScript;
use crate::read::own_words::{Answers, Reader, Reading, Solution};
use crate::transcript::Transcript;

/// What the solution's games of these scripts teach. There must be at least one script.
pub fn learn_solution(scripts: &[TypedScript]) -> Solution {
    let games: Vec<Vec<Transcript>> =
        scripts.iter().map(|script| script.dialogue.right_transcripts()).collect();
    let nudged: Vec<Transcript> =
        scripts.iter().flat_map(|script| script.dialogue.nudged_games()).collect();
    Solution::learn(&games, &nudged, &scripts[0].dialogue.comparison)
}

/// Learns nothing until a game differs from the solution's, so a program with the right words costs no time.
pub struct OwnWords<'a> {
    solution: &'a dyn Fn() -> &'a Solution,
    answers: &'a Answers,
    /// The games to learn from, each with the index of its script.
    first_games: Vec<(usize, Transcript)>,
    reader: OnceCell<Reader<'a>>,
    /// A random script gives the same few games hundreds of times.
    readings: RefCell<HashMap<(usize, String), Rc<Reading>>>,
}

impl<'a> OwnWords<'a> {
    pub fn new(
        solution: &'a dyn Fn() -> &'a Solution,
        answers: &'a Answers,
        first_games: Vec<(usize, Transcript)>,
    ) -> Self {
        Self {
            solution,
            answers,
            first_games,
            reader: OnceCell::new(),
            readings: RefCell::default(),
        }
    }

    pub fn read(&self, script: usize, game: &Transcript) -> Rc<Reading> {
        let reader = self.reader.get_or_init(|| {
            let games: Vec<_> =
                self.first_games.iter().map(|(script, game)| (*script, game)).collect();
            Reader::learn((self.solution)(), self.answers, &games)
        });
        let key = (script, format!("{:?} {}", game.ending, game.text()));
        self.readings
            .borrow_mut()
            .entry(key)
            .or_insert_with(|| Rc::new(reader.read(script, game)))
            .clone()
    }
}
