//! What matters in one of the solution's replies.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::claims::{Claims, Clause, claims_of_all};
use super::content::{Content, content_of_all};
use super::gist::gist_of;
use super::reply::Reply;
use super::sentences::clauses_of;
use super::tone::is_refusal;
use super::words::{Phrase, Word};

/// The lines of a reply that are not in every reply to its prompt, such as `Too low`.
#[derive(Clone, Default)]
pub struct Message {
    pub phrases: Vec<Phrase>,
    /// As a person is shown it, with `#` for what varies.
    pub text: String,
    /// The words in front of a colon, such as `Band` in `Band: small`.
    pub headings: Content,
    /// The words of the prompts that came before it.
    pub subject: Content,
    // These are worked out only when needed, since most replies are settled without them.
    pub clauses: OnceLock<Vec<Clause>>,
    pub gist: OnceLock<Claims>,
}

impl Message {
    fn clauses(&self) -> &[Clause] {
        self.clauses.get_or_init(|| clauses_of(&self.text).iter().map(Clause::of).collect())
    }

    pub fn terms(&self) -> impl Iterator<Item = &Claims> {
        self.clauses().iter().flat_map(|clause| &clause.terms)
    }

    pub fn claims(&self) -> Claims {
        claims_of_all(self.clauses())
    }

    pub fn gist(&self) -> &Claims {
        self.gist.get_or_init(|| gist_of(&self.text))
    }

    pub fn is_empty(&self) -> bool {
        self.phrases.is_empty()
    }

    pub fn value_count(&self) -> usize {
        self.phrases.iter().flatten().filter(|word| **word == Word::AnyNumber).count()
    }

    pub fn content(&self) -> Content {
        content_of_all(&self.phrases)
    }

    /// The words of `rival` that speak against this message.
    ///
    /// After the prompt `Month`, any answer may say "month", though only `Invalid month` does in the
    /// solution. But after `Odd or even?`, the prompt's words are the answers themselves.
    pub fn words_against(&self, rival: &Self) -> Content {
        let (own, rivals) = (self.content(), rival.content());
        let (only_own, only_rivals) = (&own - &rivals, &rivals - &own);
        let beside_subject = &only_rivals - &self.subject;
        let rival_says_more = beside_subject.iter().any(|word| word != "you");
        if rival_says_more && only_own.is_disjoint(&self.subject) {
            beside_subject
        } else {
            only_rivals
        }
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.phrases == other.phrases
    }
}

/// Text that the solution works out, such as a reversed word or a row of a drawing.
pub struct ComputedText {
    pub text: String,
    /// The index of its line in the reply.
    pub line: usize,
    /// It is a whole line of a drawing, in which every symbol counts.
    pub is_drawing: bool,
}

/// A line of the solution's whose words come with other signs in other games.
pub struct SignedLine {
    /// Its index in the reply.
    pub line: usize,
    /// The texts that give another answer in its place.
    pub rivals: BTreeSet<String>,
}

/// One turn of one of the solution's games.
pub struct Expected {
    pub reply: Reply,
    /// The prompt that was answered in this turn. `None` for the opening.
    pub answers: Option<Phrase>,
    /// The words of that prompt, and of the game's earlier ones.
    pub subject: Content,
    /// The prompt that it ends with, which is empty if it waits without one. `None` if it ends the game.
    pub asks: Option<Phrase>,
    /// Each line's words, with only the numbers that vary taken out.
    pub phrases: Vec<Phrase>,
    /// The indices of the lines that are not in every reply to that prompt.
    pub varying_lines: Vec<usize>,
    /// The indices of those that are neither computed text nor a drawing.
    pub message_lines: Vec<usize>,
    /// Those lines as one message for each of the prompt's parts.
    pub messages: Vec<Message>,
    /// The indices of the numbers that the solution computes.
    pub values: Vec<usize>,
    pub texts: Vec<ComputedText>,
    pub signed_lines: Vec<SignedLine>,
    /// Nothing in this game varies, so its fixed words are all that there is to judge by.
    pub is_only_evidence: bool,
}

impl Expected {
    /// A turn whose lines have not been sorted yet. `answers` is the prompt before it.
    pub fn of(
        reply: Reply,
        answers: Option<Phrase>,
        phrases: Vec<Phrase>,
        values: Vec<usize>,
    ) -> Self {
        Self {
            reply,
            answers,
            subject: Content::new(),
            asks: None,
            phrases,
            varying_lines: Vec::new(),
            message_lines: Vec::new(),
            messages: Vec::new(),
            values,
            texts: Vec::new(),
            signed_lines: Vec::new(),
            is_only_evidence: false,
        }
    }

    /// The indices of all its lines but the prompt.
    pub fn lines_before_prompt(&self) -> std::ops::Range<usize> {
        0..self.reply.without_prompt().len()
    }

    /// The line at this index as a person is shown it, with `#` for what varies.
    pub fn line_with_blanks(&self, line: usize) -> String {
        self.reply.lines[line].with_blanks(&self.phrases[line])
    }

    pub fn message_of(&self, lines: &[usize]) -> Message {
        let lines: Vec<usize> =
            lines.iter().copied().filter(|&line| !self.phrases[line].is_empty()).collect();
        let texts: Vec<String> = lines.iter().map(|&line| self.line_with_blanks(line)).collect();
        let headings: Vec<Phrase> =
            lines.iter().map(|&line| self.reply.lines[line].heading().to_vec()).collect();
        Message {
            phrases: lines.iter().map(|&line| self.phrases[line].clone()).collect(),
            text: texts.join(" / "),
            headings: content_of_all(&headings),
            subject: self.subject.clone(),
            ..Message::default()
        }
    }

    pub fn has_message(&self) -> bool {
        self.messages.iter().any(|message| !message.is_empty())
    }

    /// The lines of all its messages.
    pub fn message_phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.messages.iter().flat_map(|message| &message.phrases)
    }

    /// A banner and a first prompt may say anything. A program that reads nothing has only its opening.
    pub fn is_greeting(&self) -> bool {
        self.answers.is_none() && self.asks.is_some()
    }

    /// Whether it asks the same again because of what was typed, and computes nothing.
    pub fn turns_input_down(&self) -> bool {
        let is_complaint = self.messages.iter().any(|message| is_refusal(&message.phrases));
        self.asks == self.answers && self.values.is_empty() && is_complaint
    }

    /// Whether it shows anything of the program's behaviour, beyond going on or ending.
    pub fn shows_behaviour(&self) -> bool {
        let is_bare = !self.has_message() && self.values.is_empty() && self.texts.is_empty();
        !self.is_greeting() && !is_bare
    }
}
