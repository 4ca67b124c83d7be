//! Reading one line at a time, for a judge that has already matched a game's values itself.

use std::collections::BTreeSet;

use serde::Serialize;

use super::answers::Answers;
use super::content::content_of_all;
use super::echoes::Echoes;
use super::expected::{Expected, Message};
use super::finding::TurnFindings;
use super::labels::{self, Match};
use super::meaning::says;
use super::pairing::Pair;
use super::parts::Choice;
use super::reply::Reply;
use super::words::{Phrase, Word};
use crate::question::{Question, Topic};
use crate::transcript::{Ending, Transcript};

/// A line with more words of its own than this may have a message's words and still mean something else.
const MOST_FURTHER_WORDS: usize = 2;

/// The solution's messages. A number that stands for one is its index.
pub struct Phrasebook {
    messages: Vec<Message>,
    rivals: Vec<Vec<usize>>,
}

/// What a program's line means.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Meaning {
    pub says: BTreeSet<usize>,
    /// The messages that it cannot stand for, because it plainly says a rival of theirs.
    pub contradicts: BTreeSet<usize>,
}

impl Phrasebook {
    /// Each text has `#` for its values, and comes with the messages that could be mistaken for it.
    pub fn new(texts: &[String], rivals: Vec<Vec<usize>>) -> Self {
        let message = |text: &String| Message {
            phrases: phrases_of(text),
            text: text.clone(),
            ..Message::default()
        };
        Self { messages: texts.iter().map(message).collect(), rivals }
    }

    pub fn meaning_of(&self, line: &str, answers: &Answers) -> Meaning {
        let (phrases, mut meaning) = (phrases_of(line), Meaning::default());
        for (number, message) in self.messages.iter().enumerate() {
            let answer = answers.to(&Question::new(Topic::SameMeaning, &message.text, line));
            if !answer.unwrap_or_else(|| says(&phrases, message, &self.choices(number))) {
                continue;
            }
            meaning.says.insert(number);
            let wanted = message.content();
            if answer.is_some()
                || content_of_all(&phrases).difference(&wanted).count() <= MOST_FURTHER_WORDS
            {
                // "You lose" is only a part of "Bust! You lose", and not its opposite.
                let is_opposed =
                    |rival: &&usize| !wanted.is_subset(&self.messages[**rival].content());
                meaning.contradicts.extend(self.rivals[number].iter().filter(is_opposed));
            }
        }
        meaning.contradicts = &meaning.contradicts - &meaning.says;
        meaning
    }

    fn choices(&self, number: usize) -> Vec<Choice> {
        let choice = |&at: &usize| Choice {
            message: self.messages[at].clone(),
            then_asks: BTreeSet::new(),
            times: 1,
        };
        [number].iter().chain(&self.rivals[number]).map(choice).collect()
    }
}

/// Whether the program calls each of several right `values` by the right name. Each is once in both texts.
pub fn check_labels(
    right: &str,
    own: &str,
    values: &[f64],
    answers: &Answers,
) -> Result<Vec<Question>, String> {
    let (expected, reply) =
        (Expected::of(reply_of(right), None, Vec::new(), Vec::new()), reply_of(own));
    let index_in = |reply: &Reply, value: f64| {
        reply.numbers.iter().position(|shown| shown.number.value == value)
    };
    let matches: Option<Vec<Match>> = values
        .iter()
        .map(|&value| {
            Some(Match {
                value: index_in(&expected.reply, value)?,
                shown: index_in(&reply, value)?,
            })
        })
        .collect();
    let mut findings = TurnFindings::new(answers);
    labels::check(
        Pair { expected: &expected, reply: &reply },
        &matches.unwrap_or_default(),
        &mut findings,
    );
    findings.contradiction.map_or(Ok(findings.questions), Err)
}

fn reply_of(text: &str) -> Reply {
    let game = Transcript {
        seed: 0,
        opening: text.into(),
        exchanges: Vec::new(),
        ending: Ending::Exited(0),
    };
    Reply::all_in(&game, &Echoes::default()).remove(0)
}

fn phrases_of(text: &str) -> Vec<Phrase> {
    reply_of(text).phrases(|_, _| Word::AnyNumber)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_contradicts_the_rivals_of_what_it_says_unless_it_is_a_part_of_them() {
        let texts = ["You win!", "You lose.", "Bust! You lose."].map(String::from);
        let book = Phrasebook::new(&texts, vec![vec![1, 2], vec![0, 2], vec![0, 1]]);
        let meaning = |line| book.meaning_of(line, &Answers::default());
        assert_eq!(
            meaning("The dealer wins"),
            Meaning { says: [1].into(), contradicts: [0].into() }
        );
        assert_eq!(meaning("Congratulations!"), Meaning::default());
    }

    #[test]
    fn numbers_under_each_others_labels_are_never_clear() {
        let check = |own| check_labels("bulls = 1 cows = 2", own, &[1.0, 2.0], &Answers::default());
        assert!(check("2 cows, 1 bull").unwrap().is_empty() && check("1A2B").unwrap().is_empty());
        assert!(!check("1 cow, 2 bulls").is_ok_and(|questions| questions.is_empty()));
        assert_eq!(check("2A1B").unwrap().len(), 1);
    }
}
