//! The fourth test: the program's message is the solution's, and not one of its rivals.
//!
//! A rival is another message that the solution gives after the same prompt, as `Too high` is of `Too low`.

use std::collections::BTreeSet;

use super::closeness::closeness;
use super::expected::Message;
use super::finding::TurnFindings;
use super::meaning::{is_exactly, says};
use super::pairing::Pair;
use super::solution::{Choice, Solution};
use super::usage::{NOTHING, Said, Usage};
use super::words::{
    Phrase, Word, content, content_of_all, is_complaint, is_farewell, is_negation, is_refusal,
};
use crate::read::difference::quoted;

/// With any of these, a program's own words for an ending may say the opposite of the solution's.
const BAD_NEWS: [&str; 4] = ["lose", "loser", "fail", "failed"];

/// One turn, ready to have its message judged.
pub struct MessageTest<'a> {
    solution: &'a Solution,
    usage: &'a Usage<'a>,
    pair: Pair<'a>,
    message: &'a Message,
    choices: &'a [Choice],
    /// All that the program said, and that without its constant lines.
    whole: &'a Said,
    said: Said,
}

impl<'a> MessageTest<'a> {
    pub fn new(
        solution: &'a Solution,
        usage: &'a Usage<'a>,
        pair: Pair<'a>,
        whole: &'a Said,
    ) -> Self {
        let choices = &solution.choices[&pair.expected.answers];
        Self {
            solution,
            usage,
            pair,
            message: &pair.expected.message,
            choices,
            whole,
            said: whole.without(&usage.constant),
        }
    }

    pub fn check(&self, findings: &mut TurnFindings) {
        if self.pair.expected.is_greeting() {
            return;
        }
        if let Some(what) = self.same_line_with_another_number() {
            return findings.contradict(what);
        }
        if let Some(complaint) = self.complaint_about_good_input() {
            findings.ask_if_same("(it accepts the input)", complaint);
        }
        if self.has_solutions_words() {
            return self.doubt_spelling(findings);
        }
        // A person's answer about these very words settles them.
        if findings.answer_on(self.right_text(), &self.said.text()).is_some() {
            return findings.ask_if_same(self.right_text(), &self.said.text());
        }
        let says_it =
            says(&self.said.phrases, self.message, self.choices) && self.repeats_what_it_must();
        if !says_it && let Some(what) = self.contradiction(findings) {
            return findings.contradict(what);
        }
        if !says_it && !self.needs_no_words() {
            findings.ask_if_same(self.right_text(), &self.said.text());
        } else if self.also_says_a_rival() {
            findings.ask_if_same(self.right_text(), &self.whole.text());
        } else {
            self.doubt_spelling(findings);
        }
    }

    fn right_text(&self) -> &str {
        if self.message.is_empty() { NOTHING } else { &self.message.text }
    }

    fn rivals(&self) -> impl Iterator<Item = &'a Choice> {
        self.solution.rivals(self.pair.expected).filter(|rival| !rival.message.is_empty())
    }

    /// The other messages for which the program says just this too.
    fn sharing_its_words(&self) -> Vec<&'a Message> {
        let messages =
            self.usage.messages_for.get(&self.said.phrases).into_iter().flatten().copied();
        if self.said.phrases.is_empty() {
            return Vec::new();
        }
        messages.filter(|other| *other != self.message && !other.is_empty()).collect()
    }

    /// The same words and numbers as the solution's reply, though maybe not its case or punctuation.
    fn has_solutions_words(&self) -> bool {
        let Pair { expected, reply } = self.pair;
        let right =
            expected.lines_before_prompt().flat_map(|line| &expected.reply.lines[line].form);
        let own = reply.lines[..reply.lines.len() - usize::from(reply.ends_in_prompt)]
            .iter()
            .flat_map(|line| &line.form);
        let has_every_name = self
            .message
            .content()
            .is_subset(&content_of_all(&reply.phrases(|_, shown| shown.number.as_word())));
        right.eq(own) && has_every_name
    }

    /// A line of the solution's, such as `Player 1 wins`, that the program has with another number.
    fn same_line_with_another_number(&self) -> Option<String> {
        let Pair { expected, reply } = self.pair;
        let own_numbers = &reply.numbers;
        for right in &expected.reply.numbers {
            let is_fixed = expected.phrases[right.line][right.slot.word] == right.number.as_word();
            let is_in_message = expected.varying_lines.contains(&right.line)
                && expected.texts.iter().all(|text| text.line != right.line);
            let Some(own) = own_numbers.iter().find(|own| own.slot == right.slot) else { continue };
            let is_labelled = !content(&expected.reply.lines[right.line].form).is_empty();
            let differs =
                closeness(&right.number, &own.number, &self.solution.comparison).is_none();
            if is_fixed && differs && (is_in_message || is_labelled && expected.asks.is_none()) {
                return Some(format!(
                    "expected {}, got {}",
                    quoted(&expected.reply.lines[right.line].text),
                    quoted(&reply.lines[own.line].text)
                ));
            }
        }
        None
    }

    /// A line such as "Invalid input", where the solution takes the input and moves on.
    fn complaint_about_good_input(&self) -> Option<&'a str> {
        let expected = self.pair.expected;
        if is_refusal(&expected.phrases) || expected.asks == expected.answers {
            return None;
        }
        let at = self.whole.phrases.iter().position(is_complaint)?;
        Some(&self.whole.texts[at])
    }

    /// Where a greeting such as `Hello, Ada` is all that there is to judge, the name must be in it.
    fn repeats_what_it_must(&self) -> bool {
        let mut echoes = self
            .message
            .phrases
            .iter()
            .flatten()
            .filter(|word| matches!(word, Word::TypedText(_) | Word::TypedNumber));
        !self.pair.expected.is_only_evidence
            || echoes.all(|echo| self.said.phrases.iter().flatten().any(|word| word == echo))
    }

    /// Without games on other inputs, a message that was seen only once may really be computed text.
    /// Its letter case and punctuation could then be behaviour.
    fn doubt_spelling(&self, findings: &mut TurnFindings) {
        let Pair { expected, reply } = self.pair;
        let is_seen_once =
            self.choices.iter().any(|choice| choice.message == *self.message && choice.times == 1);
        if self.solution.is_explored || !is_seen_once || !expected.values.is_empty() {
            return;
        }
        for &line in &expected.varying_lines {
            let right = &expected.reply.lines[line];
            let body = right
                .text
                .split_once(':')
                .map_or(right.text.as_str(), |(_, body)| body)
                .trim()
                .trim_end_matches(['.', '!']);
            let is_about_words =
                right.form[right.heading().len()..].iter().all(|word| *word != Word::AnyNumber);
            let is_all_its_own = self.rivals().all(|rival| {
                rival.message.content().is_disjoint(&content(&right.form[right.heading().len()..]))
            });
            if is_about_words
                && is_all_its_own
                && !self.solution.comparison.ignore_case
                && !reply.text.contains(body)
            {
                return findings.ask_if_same(
                    &format!("{} (spelled just so)", self.right_text()),
                    &self.said.text(),
                );
            }
        }
    }

    fn contradiction(&self, findings: &TurnFindings) -> Option<String> {
        let (right, said) = (quoted(self.right_text()), self.said.text());
        for rival in self.rivals().map(|rival| &rival.message) {
            let is_rival_itself =
                is_exactly(&self.said.phrases, &self.usage.heading, rival, self.choices)
                    && (rival.content() != self.message.content()
                        || rival.phrases == self.said.phrases);
            let is_accepted_for_rival = !self.said.phrases.is_empty()
                && findings.answer_on(&rival.text, &said) == Some(true);
            if is_rival_itself || is_accepted_for_rival || self.is_own_way_to_say(rival) {
                return Some(match self.message.is_empty() {
                    true => format!("{} was not expected", quoted(&said)),
                    false if is_rival_itself => format!("expected {right}, got {}", quoted(&said)),
                    false => format!(
                        "expected {right}, got {}, which is this program's way to say {}",
                        quoted(&said),
                        quoted(&rival.text)
                    ),
                });
            }
        }
        let expected = self.pair.expected;
        let never_changes = self.usage.messages_for.len() == 1
            && self.usage.different_messages > 1
            && self.said.phrases.is_empty();
        let is_final_verdict =
            !self.message.is_empty() && expected.asks.is_none() && expected.values.is_empty();
        // It may show its verdict in a way that is not read here, such as a picture.
        let has_words = !self.whole.phrases.is_empty() || self.pair.reply.lines.is_empty();
        if never_changes && is_final_verdict && has_words {
            return Some(format!(
                "expected {right}, but the program says {} whatever is typed",
                quoted(&self.whole.text())
            ));
        }
        None
    }

    /// Whether the program says the same where `rival` is right, and is right to.
    fn is_own_way_to_say(&self, rival: &Message) -> bool {
        let has_number =
            |phrases: &[Phrase]| phrases.iter().flatten().any(|word| *word == Word::AnyNumber);
        let is_bare_number = rival.content().is_empty() && has_number(&rival.phrases);
        let stands_for_number =
            is_bare_number && has_number(&self.said.phrases) && !has_number(&self.message.phrases);
        self.sharing_its_words().contains(&rival)
            && (says(&self.said.phrases, rival, self.choices) || stands_for_number)
    }

    /// Whether any words of the program's own will do, because something else shows which message this is.
    fn needs_no_words(&self) -> bool {
        let expected = self.pair.expected;
        if !self.sharing_its_words().is_empty()
            || expected.is_only_evidence && !self.message.is_empty()
        {
            return false;
        }
        if self.message.is_empty() {
            return !self.rivals().any(|rival| {
                self.said
                    .phrases
                    .iter()
                    .any(|line| says(std::slice::from_ref(line), &rival.message, self.choices))
            });
        }
        let (own, wanted) = (content_of_all(&self.said.phrases), self.message.content());
        if wanted.is_empty() && !expected.values.is_empty() {
            return true;
        }
        let foreign_words = &own - &wanted;
        // Beside the right values, a word of a message that leads elsewhere, such as "hours", means nothing.
        let mut vocabulary = self.solution.vocabulary(expected);
        if !expected.values.is_empty() {
            vocabulary =
                self.rivals_with_same_flow().flat_map(|rival| rival.message.content()).collect();
        }
        let has_rivals_word =
            foreign_words.iter().any(|word| word != "you" && vocabulary.contains(word));
        let has_bad_news =
            foreign_words.iter().any(|word| is_negation(word) || BAD_NEWS.contains(&word.as_str()));
        let may_mean_otherwise = has_rivals_word || has_bad_news && expected.asks.is_none();
        let says_something =
            !self.said.phrases.is_empty() || !expected.values.is_empty() || is_farewell(&wanted);
        says_something && !may_mean_otherwise && self.is_known_without_words()
            || self.is_the_only_refusal()
    }

    fn rivals_with_same_flow(&self) -> impl Iterator<Item = &'a Choice> {
        let expected = self.pair.expected;
        self.solution.rivals(expected).filter(|rival| rival.then_asks.contains(&expected.asks))
    }

    /// Whether the solution either refuses the input or does not, and the program refuses it just where the solution does.
    fn is_the_only_refusal(&self) -> bool {
        let is_said_only_here = self
            .usage
            .messages_for
            .get(&self.said.phrases)
            .is_some_and(|messages| messages.len() == 1);
        let has_same_flow = self.pair.expected.reply.waits && self.pair.reply.waits;
        is_refusal(&self.message.phrases)
            && is_refusal(&self.said.phrases)
            && has_same_flow
            && is_said_only_here
            && !self.rivals_with_same_flow().any(|rival| is_refusal(&rival.message.phrases))
    }

    /// Whether the flow and the values tell this message from each of its rivals.
    fn is_known_without_words(&self) -> bool {
        let has_same_flow =
            self.pair.expected.reply.waits == self.pair.reply.waits || self.has_one_way_to_say_it();
        has_same_flow && self.rivals_with_same_flow().all(|rival| self.is_told_from(&rival.message))
    }

    fn is_told_from(&self, rival: &Message) -> bool {
        if rival.is_empty() && self.message.value_count() == 0 {
            // The program speaks just where the solution does, and is silent just where it is.
            let mut usage = self.usage.messages_for.iter();
            let is_silent_for_rival = self
                .usage
                .messages_for
                .get(&Vec::new())
                .is_some_and(|messages| messages.contains(&rival));
            return is_silent_for_rival
                && usage.all(|(said, messages)| said.is_empty() || !messages.contains(&rival));
        }
        let has_value = |phrase: &Phrase| phrase.contains(&Word::AnyNumber);
        let is_all_values_or_none =
            self.message.phrases.iter().all(has_value) || self.message.value_count() == 0;
        is_all_values_or_none && rival.value_count() != self.message.value_count()
    }

    /// Whether the program always starts this message with the same words.
    fn has_one_way_to_say_it(&self) -> bool {
        let ways =
            self.usage.messages_for.iter().filter(|(_, messages)| messages.contains(&self.message));
        ways.filter_map(|(phrases, _)| phrases.first())
            .map(|first| content(first))
            .collect::<BTreeSet<_>>()
            .len()
            <= 1
    }

    /// Whether the reply has the right message and a rival too, as when an `else` is missing. This
    /// looks at the constant lines as well, since one of them may be the rival.
    fn also_says_a_rival(&self) -> bool {
        let wanted = self.message.content();
        let rivals_line = |line: &Phrase| {
            let is_part_of_it = !self.message.is_empty()
                && self.message.phrases.iter().any(|own| content(own) == content(line));
            !is_part_of_it
                && self.rivals().any(|rival| {
                    rival.message.content() != wanted
                        && says(std::slice::from_ref(line), &rival.message, self.choices)
                })
        };
        let is_in_solution = |line: &&Phrase| self.pair.expected.phrases.contains(line);
        let states_a_rival = self.whole.phrases.len() > 1
            && self.whole.phrases.iter().filter(|line| !is_in_solution(line)).any(rivals_line);
        let adds_to_a_rivals_words = self.usage.messages_for.iter().any(|(phrases, messages)| {
            let is_part = !phrases.is_empty()
                && phrases.len() < self.said.phrases.len()
                && phrases.iter().all(|phrase| self.said.phrases.contains(phrase));
            let is_for_a_rival = |rival: &&Message| {
                !rival.is_empty()
                    && !rival.phrases.iter().all(|phrase| self.message.phrases.contains(phrase))
            };
            is_part && !messages.contains(&self.message) && messages.iter().any(is_for_a_rival)
        });
        states_a_rival || adds_to_a_rivals_words
    }
}
