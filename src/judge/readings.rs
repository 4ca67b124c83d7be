//! From what the reader of own words makes of a check's games to the verdicts on behaviour and on wording.

use super::mismatch::{after_typed_line, wrong_reply};
use crate::assignment::WORDING;
use crate::question::{Example, Question};
use crate::read::own_words::{Contradiction, Reading, grouping_key};
use crate::text::{first_lines, last_lines};
use crate::transcript::Transcript;
use crate::transcript::compare::Comparison;
use crate::verdict::{CheckId, Evidence, Judgement, Status, Verdict};

/// How much of a game a question shows, before the typed line and of each reply.
const LINES_BEFORE_SHOWN: usize = 4;
const REPLY_LINES_SHOWN: usize = 12;

/// The failure of a game that contradicts the solution.
pub fn failure(game: &Transcript, contradiction: &Contradiction, is_random: bool) -> Verdict {
    let evidence = Evidence { is_example: is_random, ..Evidence::at(game, contradiction.turn) };
    Verdict::failed(after_typed_line(&evidence) + &contradiction.what)
        .showing(evidence.expecting(contradiction.right_reply.clone()))
}

/// What a person must settle about the games of one check.
#[derive(Default)]
pub struct Doubts {
    questions: Vec<Question>,
    /// A game in which the program seems to want inputs that the script lacks.
    with_other_inputs: Option<Transcript>,
}

impl Doubts {
    pub fn add(&mut self, game: &Transcript, reading: &Reading) {
        if reading.wants_other_inputs {
            self.with_other_inputs.get_or_insert_with(|| game.clone());
        }
        for (turn, question) in &reading.questions {
            if self.questions.iter().all(|asked| grouping_key(asked) != grouping_key(question)) {
                self.questions.push(with_example(question, game, *turn));
            }
        }
    }

    /// `None` if there are no doubts.
    pub fn verdict(&self) -> Option<Verdict> {
        if let Some(game) = &self.with_other_inputs {
            let message = "the program seems to ask for other things than the solution does, or in another order, so the script does not fit it";
            return Some(Verdict::undecided(message).showing(Evidence::at_end(game)));
        }
        if self.questions.is_empty() {
            return None;
        }
        let message = "nothing contradicts the solution, but the program's own words leave a doubt";
        Some(Verdict { questions: self.questions.clone(), ..Verdict::undecided(message) })
    }
}

pub fn with_example(question: &Question, game: &Transcript, turn: usize) -> Question {
    let before = match turn {
        0 => String::new(),
        _ => game.text_until(turn - 1) + &game.exchanges[turn - 1].typed,
    };
    let example = Example {
        before: last_lines(&before, LINES_BEFORE_SHOWN),
        solution_reply: first_lines(&question.example.solution_reply, REPLY_LINES_SHOWN),
        program_reply: first_lines(game.reply(turn), REPLY_LINES_SHOWN),
    };
    Question { example, ..question.clone() }
}

/// What one judge's games show of the check `wording`.
#[derive(Default)]
pub struct WordsSeen {
    /// The first words that are not the solution's.
    misworded: Option<Verdict>,
    has_right_words: bool,
}

impl WordsSeen {
    pub fn add_exact_game(&mut self) {
        self.has_right_words = true;
    }

    pub fn add(
        &mut self,
        script: &CheckId,
        game: &Transcript,
        reading: &Reading,
        comparison: &Comparison,
    ) {
        let Some(misworded) = &reading.misworded else {
            let turns_read =
                reading.contradiction.as_ref().map_or(game.exchanges.len() + 1, |wrong| wrong.turn);
            self.has_right_words |= (0..turns_read).any(|turn| !game.reply(turn).trim().is_empty());
            return;
        };
        let evidence =
            Evidence { script: Some(script.clone()), ..Evidence::at(game, misworded.turn) };
        let verdict = if misworded.is_in_question {
            Verdict::undecided(format!(
                "this follows from the answer to the question under `{script}`"
            ))
        } else {
            wrong_reply(evidence, &misworded.right_reply, comparison)
        };
        self.add_misworded(verdict);
    }

    fn add_misworded(&mut self, verdict: Verdict) {
        if self.misworded.as_ref().is_none_or(|earlier| verdict.is_graver_than(earlier)) {
            self.misworded = Some(verdict);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.has_right_words |= other.has_right_words;
        if let Some(verdict) = other.misworded {
            self.add_misworded(verdict);
        }
    }

    /// The verdict on `wording`. Students see it, so it quotes nothing from a hidden check.
    pub fn judgement(self, is_hidden: bool) -> Judgement {
        let verdict = match self.misworded {
            Some(verdict) if is_hidden => {
                Verdict::new(verdict.status, "in a hidden check, the words are not the solution's")
            }
            Some(verdict) => verdict,
            None if self.has_right_words => Verdict::passed(),
            None => Verdict::new(
                Status::Blocked,
                "nothing to judge until the program gives a right reply",
            ),
        };
        let mut judgement = Judgement::default();
        judgement.set(CheckId::named(WORDING), verdict);
        judgement
    }
}
