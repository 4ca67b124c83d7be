//! The first test: a program asks what the solution asks, and ends where it ends.

use std::collections::{BTreeMap, BTreeSet};

use super::content::{Content, content};
use super::expected::Expected;
use super::finding::TurnFindings;
use super::pairing::{Pair, has_same_flow, pairs};
use super::reply::Reply;
use super::words::Phrase;
use crate::question::Topic;
use crate::read::difference::quoted;

/// How one program asks each of the solution's questions.
#[derive(Default)]
pub struct Prompts {
    /// From the solution's prompt to the form of the program's.
    own: BTreeMap<Phrase, Phrase>,
    /// The forms of the lines that stand before its first prompt whenever that comes.
    menu: BTreeSet<Phrase>,
    first_question: Option<Phrase>,
    /// Some game of the program's ends just where the solution's does.
    ever_ends_rightly: bool,
}

impl Prompts {
    /// Takes the prompt that the program most often has where a question is first asked in a game.
    /// Later it may be another, such as "Try again".
    pub fn learn(games: &[(&[Expected], &[Reply])]) -> Self {
        let mut votes: BTreeMap<&Phrase, BTreeMap<&Phrase, usize>> = BTreeMap::new();
        let mut prompts = Self { menu: menu_lines(games), ..Self::default() };
        for (right, game) in games {
            let mut asked = BTreeSet::new();
            for Pair { expected, reply } in pairs(right, game) {
                let Some(question) = &expected.asks else { continue };
                // After a message, a whole last line may be that message and not a prompt.
                let is_surely_prompt = reply.ends_in_prompt || !expected.shows_behaviour();
                if asked.insert(question)
                    && is_surely_prompt
                    && let Some(form) = reply.last_form()
                {
                    *votes.entry(question).or_default().entry(form).or_default() += 1;
                }
            }
            prompts.first_question = right[0].asks.clone();
            prompts.ever_ends_rightly |=
                has_same_flow(right, game) && game.last().is_some_and(|last| !last.waits);
        }
        for (question, forms) in votes {
            if let Some((form, _)) = forms.into_iter().max_by_key(|&(_, times)| times) {
                prompts.own.insert(question.clone(), form.clone());
            }
        }
        prompts
    }

    pub fn is_prompt(&self, form: &Phrase) -> bool {
        self.own.values().any(|own| own == form)
    }

    pub fn is_in_menu(&self, form: &Phrase) -> bool {
        self.menu.contains(form)
    }

    pub fn check(&self, Pair { expected, reply }: Pair, findings: &mut TurnFindings) {
        let last_line = reply.lines.last().map_or("", |line| line.text.trim());
        let known_prompt = reply.last_form().filter(|form| self.is_prompt(form));
        match (&expected.asks, known_prompt) {
            (Some(_), _) if !reply.waits => {
                findings.contradict("the program ended, but it should ask for more input".into())
            }
            // Where the solution has no prompts, one of its questions cannot be told from another.
            (Some(question), Some(prompt))
                if !question.is_empty()
                    && self.own.get(question).is_some_and(|own| own != prompt) =>
            {
                let right = expected.reply.lines.last().map_or("", |line| &line.text);
                findings.contradict(format!(
                    "the program asks {}, but here the solution asks {}",
                    quoted(last_line),
                    quoted(right)
                ));
            }
            (None, Some(prompt)) if !self.may_start_over_with(prompt) => {
                findings.contradict(format!(
                    "the program should have ended, but it asks {} again",
                    quoted(last_line)
                ));
            }
            (None, _) if reply.waits => findings.ask(Topic::AsksForMore, "", last_line),
            _ => {}
        }
    }

    /// A program that always starts over may be meant to. One that ends in other games has missed its end.
    fn may_start_over_with(&self, prompt: &Phrase) -> bool {
        let first_prompt = self.first_question.as_ref().and_then(|question| self.own.get(question));
        first_prompt == Some(prompt) && !self.ever_ends_rightly
    }

    /// Whether two or more of the program's prompts name another of the solution's inputs, as when
    /// it asks for the height where the solution asks for the weight.
    pub fn are_in_another_order(&self) -> bool {
        // `First side` and `Second side` do not both ask for the solution's `Side a`.
        let in_every_prompt =
            self.own.values().map(|own| content(own)).reduce(|a, b| &a & &b).unwrap_or_default();
        let (mut misplaced, mut is_one_sure) = (0, false);
        for (question, own) in &self.own {
            let names =
                |question, words: &Content| !self.telling_words(question).is_disjoint(words);
            let names_any = |words: &Content| self.own.keys().any(|other| names(other, words));
            let own_words = &content(own) - &in_every_prompt;
            let is_anothers = own != question && self.own.contains_key(own);
            if is_anothers || !names(question, &own_words) && names_any(&own_words) {
                misplaced += 1;
                // `Minutes flying` may stand for `Flight in minutes` as well as for `Departure minute`.
                is_one_sure |= is_anothers || names_any(&(&own_words - &content(question)));
            }
        }
        is_one_sure && misplaced >= self.own.len().clamp(1, 2) && self.own.len() > 1
    }

    /// The words of one of the solution's prompts that none of its others has. If it has no such word,
    /// as with `Boxes` beside `Kilos for each box`, all of its words.
    fn telling_words(&self, question: &Phrase) -> Content {
        let mut words = content(question);
        for other in self.own.keys().filter(|other| *other != question) {
            words = &words - &content(other);
        }
        if words.is_empty() { content(question) } else { words }
    }
}

fn menu_lines(games: &[(&[Expected], &[Reply])]) -> BTreeSet<Phrase> {
    let Some(opening) = games.first().map(|(_, game)| &game[0]).filter(|opening| opening.waits)
    else {
        return BTreeSet::new();
    };
    let mut menu: BTreeSet<Phrase> = opening.lines.iter().map(|line| line.form.clone()).collect();
    let mut comes_again = false;
    for reply in games
        .iter()
        .flat_map(|(_, game)| &game[1..])
        .filter(|reply| reply.last_form() == opening.last_form())
    {
        comes_again = true;
        menu.retain(|form| reply.lines.iter().any(|line| line.form == *form));
    }
    if comes_again { menu } else { BTreeSet::new() }
}
