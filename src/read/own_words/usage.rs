//! What one program says after each prompt, learned from all its games.

use std::collections::{BTreeMap, BTreeSet};

use super::expected::{Expected, Message};
use super::words::{Content, Phrase, content_of_all};

pub const NOTHING: &str = "(nothing)";

/// What a program said in one turn, apart from its prompt.
#[derive(Clone, Default)]
pub struct Said {
    pub phrases: Vec<Phrase>,
    /// Each phrase as a person is shown it.
    pub texts: Vec<String>,
}

impl Said {
    pub fn without(&self, constant: &BTreeSet<Phrase>) -> Self {
        let kept =
            self.phrases.iter().zip(&self.texts).filter(|(phrase, _)| !constant.contains(*phrase));
        let (phrases, texts) = kept.map(|(phrase, text)| (phrase.clone(), text.clone())).unzip();
        Self { phrases, texts }
    }

    pub fn text(&self) -> String {
        if self.texts.is_empty() { NOTHING.into() } else { self.texts.join(" / ") }
    }
}

/// What one program says after one of the solution's prompts.
#[derive(Default)]
pub struct Usage<'a> {
    /// The lines that it prints whatever the right message is.
    pub constant: BTreeSet<Phrase>,
    /// Each thing that it says besides, with the messages that were right where it said that.
    pub messages_for: BTreeMap<Vec<Phrase>, Vec<&'a Message>>,
    pub different_messages: usize,
    /// The words that are in several of the things that it says besides, as `Result` is in `Result: gale`.
    pub heading: Content,
}

impl<'a> Usage<'a> {
    pub fn learn(turns: &[(&'a Expected, Said)]) -> Self {
        let messages: BTreeSet<&[Phrase]> =
            turns.iter().map(|(expected, _)| &expected.message.phrases[..]).collect();
        let mut usage = Self {
            different_messages: messages.iter().filter(|phrases| !phrases.is_empty()).count(),
            ..Self::default()
        };
        // If only one message was ever right, a line in every reply may well be that message.
        if messages.len() > 1 {
            usage.constant = turns[0].1.phrases.iter().cloned().collect();
            usage
                .constant
                .retain(|phrase| turns.iter().all(|(_, said)| said.phrases.contains(phrase)));
        }
        for (expected, said) in turns {
            let known =
                usage.messages_for.entry(said.without(&usage.constant).phrases).or_default();
            if !known.contains(&&expected.message) {
                known.push(&expected.message);
            }
        }
        let mut seen = Content::new();
        for words in usage.messages_for.keys().map(|phrases| content_of_all(phrases)) {
            usage.heading.extend(&seen & &words);
            seen.extend(words);
        }
        usage
    }
}
