//! One of the solution's messages, with what a program said in its place.
//!
//! A rival is another message that the solution gives in the same place, as `Too high` is of `Too low`.

use super::content::{Content, content};
use super::expected::Message;
use super::pairing::Pair;
use super::parts::Part;
use super::said::{NOTHING, Said, WITH_THESE_SIGNS};
use super::solution::Solution;
use super::usage::PartUsage;

pub struct MessageTurn<'a> {
    pub solution: &'a Solution,
    pub usage: &'a PartUsage<'a>,
    pub pair: Pair<'a>,
    pub message: &'a Message,
    pub part: &'a Part,
    /// All the program's lines that may stand for the message, and those without its constant ones.
    pub whole: &'a Said,
    pub said: Said,
    /// The clauses of the whole reply that may stand for the message.
    pub clauses: &'a Said,
    /// No line of the reply has gone to another part alone.
    pub has_every_line: bool,
}

impl<'a> MessageTurn<'a> {
    pub fn right_text(&self) -> &str {
        if self.message.is_empty() { NOTHING } else { &self.message.text }
    }

    /// The program's words, for a question. A constant line is left out, unless it is all that there
    /// is and has a word of some answer. A yes to silence must not cover every answer at once.
    pub fn own_text(&self) -> String {
        if self.is_told_apart_by_signs() {
            return self.whole_text();
        }
        if !self.said.phrases.is_empty() {
            return self.said.text();
        }
        let answers_words = &self.part.vocabulary() - &self.message.subject;
        self.whole.only(|line| !content(line).is_disjoint(&answers_words)).text()
    }

    /// All that the program said for the message, for a question.
    pub fn whole_text(&self) -> String {
        if self.is_told_apart_by_signs() {
            self.whole.text_with_pictures() + WITH_THESE_SIGNS
        } else {
            self.whole.text()
        }
    }

    /// Whether the program has these words for other messages too, but these signs for this one alone,
    /// as with `Even: ✓` and `Even: ✗`. The words then contradict nothing.
    pub fn is_told_apart_by_signs(&self) -> bool {
        let look = self.whole.look();
        let looks_so_for = self.usage.messages_for_look.get(&look);
        !look.is_empty()
            && self.usage.meanings_of(&self.said.phrases).len() > 1
            && looks_so_for.is_some_and(|messages| messages == &[self.message])
    }

    /// `Even: ✗` has the words of `Even`, but they are no evidence if the program has them for `Odd` too.
    pub fn signs_may_deny_its_words(&self) -> bool {
        self.is_told_apart_by_signs() && self.whole.text_with_pictures() != self.right_text()
    }

    /// The rivals that have words.
    pub fn rivals(&self) -> impl Iterator<Item = &'a Message> {
        self.part.rivals(self.message).map(|rival| &rival.message).filter(|rival| !rival.is_empty())
    }

    /// The words of all its rivals that speak against the message.
    pub fn words_against(&self) -> Content {
        self.rivals().flat_map(|rival| self.message.words_against(rival)).collect()
    }

    /// The rivals after which the solution may ask what it asks now. Silence may be one of them.
    pub fn rivals_with_same_flow(&self) -> impl Iterator<Item = &'a Message> {
        let asks = &self.pair.expected.asks;
        let rivals =
            self.part.rivals(self.message).filter(move |rival| rival.then_asks.contains(asks));
        rivals.map(|rival| &rival.message)
    }

    /// The other messages for which the program says just this too.
    pub fn sharing_its_words(&self) -> Vec<&'a Message> {
        if self.said.phrases.is_empty() {
            return Vec::new();
        }
        let messages = self.usage.meanings_of(&self.said.phrases).iter().copied();
        messages.filter(|other| *other != self.message && !other.is_empty()).collect()
    }
}
