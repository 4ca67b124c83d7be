//! What one program says after each prompt, learned from all its games.

use std::collections::{BTreeMap, BTreeSet};

use super::content::{Content, content_of_all};
use super::expected::{Expected, Message};
use super::parts::{Part, share_out};
use super::said::Said;
use super::words::Phrase;

/// What one program says after one of the solution's prompts.
#[derive(Default)]
pub struct Usage<'a> {
    /// The lines that it prints whatever the right messages are.
    pub constant: BTreeSet<Phrase>,
    pub parts: Vec<PartUsage<'a>>,
}

/// What one program says for one part of the solution's replies.
#[derive(Default)]
pub struct PartUsage<'a> {
    /// The lines that it prints whatever the right message is.
    pub constant: BTreeSet<Phrase>,
    /// Each thing that it says besides, with the messages that were right where it said that.
    pub messages_for: BTreeMap<Vec<Phrase>, Vec<&'a Message>>,
    pub different_messages: usize,
    /// Each [`Said::look`] of its replies, with the messages that were right where it looked so.
    pub messages_for_look: BTreeMap<Vec<String>, Vec<&'a Message>>,
    /// The words that are in several of the things that it says besides, as `Result` is in `Result: gale`.
    pub heading: Content,
}

impl<'a> Usage<'a> {
    pub fn learn(parts: &[Part], turns: &[(&'a Expected, Said)]) -> Self {
        let constant = lines_in_all(turns.iter().map(|(_, said)| said));
        let mut by_part: Vec<Vec<(&Message, Said)>> = parts.iter().map(|_| Vec::new()).collect();
        for (expected, said) in turns {
            for (part, share) in share_out(said, &constant, parts, expected).into_iter().enumerate()
            {
                by_part[part].push((&expected.messages[part], share));
            }
        }
        Self { constant, parts: by_part.iter().map(|turns| PartUsage::learn(turns)).collect() }
    }
}

impl<'a> PartUsage<'a> {
    fn learn(turns: &[(&'a Message, Said)]) -> Self {
        let messages: BTreeSet<&[Phrase]> =
            turns.iter().map(|(message, _)| &message.phrases[..]).collect();
        let mut usage = Self {
            different_messages: messages.iter().filter(|phrases| !phrases.is_empty()).count(),
            ..Self::default()
        };
        // If only one message was ever right, a line in every reply may well be that message.
        if messages.len() > 1 {
            usage.constant = lines_in_all(turns.iter().map(|(_, said)| said));
        }
        for (message, said) in turns {
            let words = said.without(&usage.constant).phrases;
            add_once(usage.messages_for.entry(words).or_default(), message);
            add_once(usage.messages_for_look.entry(said.look()).or_default(), message);
        }
        let mut seen = Content::new();
        for words in usage.messages_for.keys().map(|phrases| content_of_all(phrases)) {
            usage.heading.extend(&seen & &words);
            seen.extend(words);
        }
        usage
    }

    /// The things that the program says where this message is right.
    pub fn ways_to_say(&self, message: &Message) -> Vec<&[Phrase]> {
        let ways = self.messages_for.iter().filter(|(_, messages)| messages.contains(&message));
        ways.map(|(phrases, _)| &phrases[..]).collect()
    }

    /// The messages that were right where the program said this.
    pub fn meanings_of(&self, phrases: &[Phrase]) -> &[&'a Message] {
        self.messages_for.get(phrases).map_or(&[], Vec::as_slice)
    }
}

fn add_once<'a>(known: &mut Vec<&'a Message>, message: &'a Message) {
    if !known.contains(&message) {
        known.push(message);
    }
}

fn lines_in_all<'a>(replies: impl Iterator<Item = &'a Said>) -> BTreeSet<Phrase> {
    let lines = replies.map(|said| BTreeSet::from_iter(said.phrases.iter().cloned()));
    lines.reduce(|a, b| &a & &b).unwrap_or_default()
}
