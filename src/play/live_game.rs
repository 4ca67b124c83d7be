//! The player's side of one game that is still running.

use anyhow::Result;

use crate::read::prompts::answer_to_side_question;
use crate::terminal::{Scratch, Session};
use crate::transcript::Transcript;

/// A program that asks more side questions in a row than this is not asking side questions.
pub const MOST_SIDE_QUESTIONS: usize = 4;

pub struct LiveGame {
    session: Session,
    answers_side_questions: bool,
    /// The folder that the program runs in, which is removed when the game is dropped. A forked
    /// game has its parent's instead.
    folder: Option<Scratch>,
}

impl LiveGame {
    pub(super) fn new(
        session: Session,
        folder: Option<Scratch>,
        answers_side_questions: bool,
    ) -> Result<Self> {
        let mut game = Self { session, answers_side_questions, folder };
        game.answer_side_questions()?;
        Ok(game)
    }

    /// The game so far.
    pub fn transcript(&self) -> &Transcript {
        self.session.transcript()
    }

    /// Types a line and waits for the reply, unless the program has ended.
    pub fn type_line(&mut self, line: &str) -> Result<()> {
        if self.session.is_waiting() {
            self.session.type_line(line)?;
            self.answer_side_questions()?;
        }
        Ok(())
    }

    pub fn type_lines(&mut self, lines: &[String]) -> Result<()> {
        for line in lines {
            self.type_line(line)?;
        }
        Ok(())
    }

    pub(super) fn into_parts(self) -> (Session, Option<Scratch>) {
        (self.session, self.folder)
    }

    fn answer_side_questions(&mut self) -> Result<()> {
        for _ in 0..MOST_SIDE_QUESTIONS {
            if !self.answers_side_questions || !self.session.is_waiting() {
                break;
            }
            let is_opening = self.transcript().exchanges.is_empty();
            match answer_to_side_question(self.transcript().last_reply(), is_opening) {
                Some(answer) => self.session.go_on(answer)?,
                None => break,
            }
        }
        Ok(())
    }
}
