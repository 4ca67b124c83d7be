//! What reading one game comes to.

use super::answers::Answers;
use crate::question::{Question, Topic};
use crate::read::difference::quoted;

/// What one game shows of a program's behaviour and of its wording.
#[derive(Debug, Default)]
pub struct Reading {
    /// The solution's games that it was taken for. There are several if its words do not tell them apart.
    pub outcomes: Vec<usize>,
    /// The first turn that contradicts the solution. Nothing after it is read.
    pub contradiction: Option<Contradiction>,
    /// What a person must settle, each with its turn.
    pub questions: Vec<(usize, Question)>,
    /// The program seems to want other inputs than the scripts have, so nothing can be concluded.
    pub wants_other_inputs: bool,
    /// The first turn, before any contradiction, whose words are not the solution's.
    pub misworded: Option<Misworded>,
}

impl Reading {
    /// Whether it shows right behaviour, with nothing left to ask.
    pub fn is_clear(&self) -> bool {
        self.contradiction.is_none() && self.questions.is_empty() && !self.wants_other_inputs
    }
}

#[derive(Clone, Debug)]
pub struct Contradiction {
    pub turn: usize,
    pub what: String,
    /// The solution's reply in that turn.
    pub right_reply: String,
}

#[derive(Debug)]
pub struct Misworded {
    pub turn: usize,
    pub right_reply: String,
    /// The turn raises a question, so the difference may prove to be one of behaviour.
    pub is_in_question: bool,
}

/// What the tests find in one turn.
pub struct TurnFindings<'a> {
    answers: &'a Answers,
    pub contradiction: Option<String>,
    pub questions: Vec<Question>,
}

impl<'a> TurnFindings<'a> {
    pub fn new(answers: &'a Answers) -> Self {
        Self { answers, contradiction: None, questions: Vec::new() }
    }

    pub fn contradict(&mut self, what: String) {
        self.contradiction.get_or_insert(what);
    }

    /// Raises a question, unless a person has answered it. A no is a contradiction.
    pub fn ask(&mut self, topic: Topic, solution: &str, program: &str) {
        let question = Question::new(topic, solution, program);
        match self.answers.to(&question) {
            None => self.questions.push(question),
            Some(true) => {}
            Some(false) => self.contradict(refusal(&question)),
        }
    }

    pub fn ask_if_same(&mut self, solution: &str, program: &str) {
        self.ask(Topic::SameMeaning, solution, program);
    }

    /// What a person has said of these two texts, if anything.
    pub fn answer_on(&self, solution: &str, program: &str) -> Option<bool> {
        self.answers.to(&Question::new(Topic::SameMeaning, solution, program))
    }
}

/// Why a program fails if a person has said no to `question`.
pub fn refusal(question: &Question) -> String {
    let (solution, program) = (quoted(&question.solution), quoted(&question.program));
    match question.topic {
        Topic::SameMeaning => format!(
            "expected {solution}, got {program}, which your instructor does not accept for it"
        ),
        Topic::AsksForMore => "the program should have ended, but it asks for more input".into(),
        Topic::FurtherNumbers => {
            format!("{program} shows a number that the assignment does not ask for")
        }
        Topic::MoreDecimals | Topic::FewerDecimals => format!(
            "expected {solution}, got {program}, which is not rounded as the assignment asks"
        ),
    }
}
