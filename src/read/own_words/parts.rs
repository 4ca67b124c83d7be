//! Splitting a message of several lines into parts, which are judged one by one.
//!
//! `Computer plays rock.` and then `You win.` are two parts, each with three choices. Read whole,
//! they would be nine messages, and a person could be asked about each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::claims::{Claims, Idea};
use super::content::{Content, content, is_negation};
use super::expected::{Expected, Message};
use super::gist::gist_of;
use super::said::Said;
use super::words::{Phrase, Word, has_number};

/// Messages of which the solution says at most one in a reply.
#[derive(Default)]
pub struct Part {
    pub choices: Vec<Choice>,
}

/// One message that may follow a prompt. It is empty if the solution may also say nothing.
pub struct Choice {
    pub message: Message,
    /// What may be asked after it. `None` stands for the end of the game.
    pub then_asks: BTreeSet<Option<Phrase>>,
    /// In how many of the solution's turns it comes.
    pub times: usize,
}

/// `GOAL` shares a word with both `Goal!` and `Goals: 2`, but lacks nothing of the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    shared: usize,
    lacking: Reverse<usize>,
}

/// The words by which a line is known, with `#` as one of them if it has a computed number.
fn telling_words(line: &Phrase) -> Content {
    let mut words = content(line);
    words.retain(|word| word != "you" && !is_negation(word));
    if line.contains(&Word::AnyNumber) {
        words.insert("#".into());
    }
    words
}

impl Part {
    /// The other messages that may come in place of this one.
    pub fn rivals<'a>(&'a self, message: &'a Message) -> impl Iterator<Item = &'a Choice> {
        self.choices.iter().filter(move |choice| choice.message != *message)
    }

    /// Every word of every choice.
    pub fn vocabulary(&self) -> Content {
        self.choices.iter().flat_map(|choice| choice.message.content()).collect()
    }

    fn add(&mut self, message: &Message, then_asks: &Option<Phrase>) {
        let known = self.choices.iter().position(|choice| choice.message == *message);
        let at = known.unwrap_or(self.choices.len());
        if known.is_none() {
            self.choices.push(Choice { message: message.clone(), then_asks: [].into(), times: 0 });
        }
        self.choices[at].then_asks.insert(then_asks.clone());
        self.choices[at].times += 1;
    }

    /// How like one of this part's lines a program's line is. `None` if they share no word.
    fn likeness(&self, line: &Phrase) -> Option<Likeness> {
        let words = telling_words(line);
        let like = |own: &Phrase| {
            let own = telling_words(own);
            let shared = own.intersection(&words).count();
            (shared > 0).then_some(Likeness { shared, lacking: Reverse(own.len() - shared) })
        };
        self.choices.iter().flat_map(|choice| &choice.message.phrases).filter_map(like).max()
    }

    /// Whether one of its messages affirms or denies one of these claims.
    fn is_about(&self, gist: &Claims) -> bool {
        let mut claims = self.choices.iter().flat_map(|choice| choice.message.gist());
        claims.any(|claim| gist.contains(claim) || gist.contains(&claim.opposite()))
    }

    fn may_be_silent(&self, turn: &Expected) -> bool {
        self.choices
            .iter()
            .any(|choice| choice.message.is_empty() && choice.then_asks.contains(&turn.asks))
    }
}

/// Finds the parts of all the replies to one prompt, and gives each turn its message for each part.
pub fn find_parts(turns: &mut [&mut Expected]) -> Vec<Part> {
    let part_of = part_of_each_line(turns);
    let count = part_of.values().max().map_or(1, |last| last + 1);
    let mut parts: Vec<Part> = (0..count).map(|_| Part::default()).collect();
    for turn in turns {
        for (index, part) in parts.iter_mut().enumerate() {
            let mut lines = turn.message_lines.clone();
            lines.retain(|&line| part_of[&turn.phrases[line]] == index);
            let message = turn.message_of(&lines);
            part.add(&message, &turn.asks);
            turn.messages.push(message);
        }
    }
    parts
}

/// Two lines may share a part if they always come together, or never do.
fn part_of_each_line(turns: &[&mut Expected]) -> BTreeMap<Phrase, usize> {
    let mut turns_with: BTreeMap<&Phrase, BTreeSet<usize>> = BTreeMap::new();
    let mut by_place = BTreeSet::new();
    for (index, turn) in turns.iter().enumerate() {
        for (place, &line) in turn.message_lines.iter().enumerate() {
            turns_with.entry(&turn.phrases[line]).or_default().insert(index);
            by_place.insert((place, &turn.phrases[line]));
        }
    }
    let mut part_of: BTreeMap<Phrase, usize> = BTreeMap::new();
    for (_, line) in by_place {
        if part_of.contains_key(line) {
            continue;
        }
        let own_turns = &turns_with[line];
        let companion = part_of.iter().find(|(other, _)| turns_with[other] == *own_turns);
        let taken: BTreeSet<usize> = part_of
            .iter()
            .filter(|(other, _)| !turns_with[other].is_disjoint(own_turns))
            .map(|(_, &part)| part)
            .collect();
        let first_free = (0..taken.len()).find(|part| !taken.contains(part)).unwrap_or(taken.len());
        part_of.insert(line.clone(), companion.map_or(first_free, |(_, &part)| part));
    }
    part_of
}

/// For each part, the program's lines that may stand for it. `constant` are those that it always prints.
pub fn share_out(
    whole: &Said,
    constant: &BTreeSet<Phrase>,
    parts: &[Part],
    turn: &Expected,
) -> Vec<Said> {
    if parts.len() == 1 {
        return vec![whole.clone()];
    }
    let mut owners_by_line = BTreeMap::new();
    for (line, text) in whole.phrases.iter().zip(&whole.texts) {
        owners_by_line.insert(line, owners_of(line, text, parts, turn));
    }
    let owners = |line: &Phrase| owners_by_line[line].as_slice();
    let mut shares = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        let mut share = whole.only(|line| owners(line).contains(&at));
        if share.phrases.is_empty() {
            share = whole.only(|line| owners(line).is_empty() && !constant.contains(line));
        }
        // One line of the program's may say what two of the solution's do.
        if share.phrases.is_empty() && !part.may_be_silent(turn) {
            share = whole.clone();
        } else if share.phrases.is_empty() && !turn.messages[at].is_empty() {
            share = whole.only(|line| part.likeness(line).is_some());
        }
        // Where the solution is silent, any line may be the program's way to say something else.
        share.is_borrowed =
            turn.messages[at].is_empty() || share.phrases.iter().any(|line| owners(line) != [at]);
        shares.push(share);
    }
    shares
}

/// The indices of the parts that a program's line is most like.
fn owners_of(line: &Phrase, text: &str, parts: &[Part], turn: &Expected) -> Vec<usize> {
    // In `Total goals: 2`, the word is the label of the solution's `Goals: 2`, and not its `Goal!`.
    let mut line = line.clone();
    if line.contains(&Word::AnyNumber) {
        let labels = labels_of_constant_values(turn);
        line.retain(|word| !labels.contains(&word));
    }
    let likeness: Vec<Option<Likeness>> = parts.iter().map(|part| part.likeness(&line)).collect();
    let about = |gist: &Claims| (0..parts.len()).filter(|&at| parts[at].is_about(gist)).collect();
    // `The parcel is in a higher locker` is a hint, though it has the words of `The parcel was in locker 3`.
    let gist = gist_of(text);
    let hint = gist.iter().filter(|claim| claim.idea == Idea::TooLow).cloned().collect();
    let with_hints: Vec<usize> = about(&hint);
    match likeness.iter().flatten().max() {
        Some(&best) if with_hints.iter().all(|&at| likeness[at] == Some(best)) => {
            (0..parts.len()).filter(|&at| likeness[at] == Some(best)).collect()
        }
        _ if !with_hints.is_empty() => with_hints,
        _ if has_number(&[line]) => Vec::new(),
        _ => about(&gist),
    }
}

/// The words of the lines that hold a value and are in no message.
fn labels_of_constant_values(turn: &Expected) -> Vec<&Word> {
    let lines = turn.values.iter().map(|&value| turn.reply.numbers[value].line);
    let constant = lines.filter(|line| !turn.varying_lines.contains(line));
    constant.flat_map(|line| &turn.phrases[line]).filter(|word| **word != Word::AnyNumber).collect()
}
