//! A game's replies as lines of words, and what is known of the numbers in them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::content::{Content, content};
use super::drawings::is_drawing;
use super::echoes::{Echoes, TURNS_REMEMBERED};
use super::words::{Number, Phrase, Piece, Word, pieces};
use crate::text::{pattern, replace};
use crate::transcript::{Ending, Transcript};

/// How many of the first and of the latest typed lines a reply may be repeating.
const TYPED_LINES_REMEMBERED: usize = 12;

/// What a program printed in one turn.
pub struct Reply {
    pub text: String,
    /// The lines that were last typed before it.
    pub typed: Vec<String>,
    /// Without the blank ones. A sentence in front of a prompt is a line of its own.
    pub lines: Vec<Line>,
    pub numbers: Vec<ShownNumber>,
    /// The program then waited for input.
    pub waits: bool,
    /// It waited in the middle of its last line, or that line reads as a question.
    pub ends_in_prompt: bool,
}

pub struct Line {
    pub text: String,
    /// Its words, with every number as [`Word::AnyNumber`].
    pub form: Phrase,
    /// Where each word of the form stands in the text.
    spans: Vec<Range<usize>>,
}

/// A number in a reply.
pub struct ShownNumber {
    pub number: Number,
    /// The index of its line in the reply.
    pub line: usize,
    pub slot: Slot,
    /// The typed numbers that it equals.
    equals_typed: BTreeSet<TypedPlace>,
    /// It is one more than the lines typed so far, as in `Round 2` before the second.
    numbers_next_turn: bool,
    /// It and the lines typed so far add up to this, which stays the same in `Guesses left: 2`.
    with_turns_taken: f64,
}

/// A place for a number, which stays the same from game to game.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot {
    form: Phrase,
    /// How many lines of that form come before it in the reply.
    earlier_lines: usize,
    /// Its index in the form.
    pub word: usize,
}

/// A typed line, counted from either end of the game so far, and which of its numbers is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TypedPlace {
    FromStart(usize, usize),
    FromEnd(usize, usize),
}

/// Whether a whole line reads as a request for input.
pub fn looks_like_prompt(line: &str) -> bool {
    let line = line.trim();
    line.ends_with([':', '?', '>'])
        || pattern!(r"(?i-u)^(please,? )?(enter|type|input|choose|select|pick|give|insert)\b")
            .is_match(line)
}

impl Reply {
    pub fn all_in(game: &Transcript, echoes: &Echoes) -> Vec<Self> {
        let typed = game.typed_lines();
        (0..=typed.len())
            .map(|turn| {
                Self::new(
                    game.reply(turn),
                    &typed[..turn],
                    game.ending_after(turn) == Ending::Waiting,
                    echoes,
                )
            })
            .collect()
    }

    /// `typed` holds the lines that were typed before it.
    fn new(text: &str, typed: &[String], waits: bool, echoes: &Echoes) -> Self {
        let mut texts: Vec<&str> =
            text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
        let is_mid_line = !text.rsplit('\n').next().unwrap_or_default().trim().is_empty();
        let ends_in_prompt =
            waits && texts.last().is_some_and(|last| is_mid_line || looks_like_prompt(last));
        if ends_in_prompt && let Some(last) = texts.pop() {
            texts.extend(sentence_and_prompt(last));
        }
        let mut reply = Self {
            text: text.into(),
            typed: typed.iter().rev().take(TURNS_REMEMBERED).cloned().collect(),
            lines: Vec::new(),
            numbers: Vec::new(),
            waits,
            ends_in_prompt,
        };
        let typed_numbers = typed_numbers(typed);
        for text in texts {
            reply.add_line(text, echoes.find(text, typed), &typed_numbers);
        }
        for shown in &mut reply.numbers {
            shown.with_turns_taken = shown.number.value + typed.len() as f64;
            shown.numbers_next_turn = waits && shown.number.value == (typed.len() + 1) as f64;
        }
        reply
    }

    /// `echo` says which typed line the text repeats, and where.
    fn add_line(
        &mut self,
        text: &str,
        echo: Option<(usize, Range<usize>)>,
        typed_numbers: &[(TypedPlace, f64)],
    ) {
        let mut line = Line { text: text.into(), form: Vec::new(), spans: Vec::new() };
        let mut numbers = Vec::new();
        for (piece, span) in pieces(text) {
            let (word, span) = match (&echo, piece) {
                (Some((_, echoed)), _)
                    if echoed.contains(&span.start) && line.spans.last() == Some(echoed) =>
                {
                    continue;
                }
                (Some((turns_ago, echoed)), _) if echoed.contains(&span.start) => {
                    (Word::TypedText(*turns_ago), echoed.clone())
                }
                (_, Piece::Word(word)) => (Word::Plain(word), span),
                (_, Piece::Number(number)) => {
                    numbers.push((line.form.len(), number));
                    (Word::AnyNumber, span)
                }
            };
            line.form.push(word);
            line.spans.push(span);
        }
        let earlier_lines = self.lines.iter().filter(|earlier| earlier.form == line.form).count();
        for (word, number) in numbers {
            let equal = typed_numbers.iter().filter(|(_, typed)| *typed == number.value);
            self.numbers.push(ShownNumber {
                line: self.lines.len(),
                slot: Slot { form: line.form.clone(), earlier_lines, word },
                equals_typed: equal.map(|(place, _)| *place).collect(),
                numbers_next_turn: false,
                with_turns_taken: 0.0,
                number,
            });
        }
        self.lines.push(line);
    }

    /// The form of the last line, if the program then waited.
    pub fn last_form(&self) -> Option<&Phrase> {
        if self.waits { Some(&self.lines.last()?.form) } else { None }
    }

    pub fn without_prompt(&self) -> &[Line] {
        &self.lines[..self.lines.len() - usize::from(self.ends_in_prompt)]
    }

    /// The words and the signs of each line that has any, apart from drawings and the prompt.
    pub fn lines_with_signs(&self) -> Vec<(Content, String)> {
        let mut found = Vec::new();
        for line in self.without_prompt() {
            let signs = line.signs();
            if !signs.is_empty() && !is_drawing(&line.text) {
                found.push((content(&line.form), signs));
            }
        }
        found
    }

    /// Each line's form, with every number replaced by the word that `word_for` gives for its index.
    pub fn phrases(&self, mut word_for: impl FnMut(usize, &ShownNumber) -> Word) -> Vec<Phrase> {
        let mut phrases: Vec<Phrase> = self.lines.iter().map(|line| line.form.clone()).collect();
        for (index, shown) in self.numbers.iter().enumerate() {
            phrases[shown.line][shown.slot.word] = word_for(index, shown);
        }
        phrases
    }
}

impl Line {
    /// The text with `#` for whatever varies in `phrase`, which is one of this line's phrases.
    pub fn with_blanks(&self, phrase: &Phrase) -> String {
        self.with_what_varies_as("#", phrase)
    }

    /// What it has besides words, numbers, punctuation and a typed line that it repeats.
    pub fn signs(&self) -> String {
        const PUNCTUATION: &str = ",.:;!?'’\"";
        let is_sign =
            |c: &char| !c.is_alphanumeric() && !c.is_whitespace() && !PUNCTUATION.contains(*c);
        // In `!=`, the exclamation mark is no punctuation.
        let text = self.with_what_varies_as("", &self.form).replace("!=", "≠");
        text.chars().filter(is_sign).collect()
    }

    fn with_what_varies_as(&self, blank: &str, phrase: &Phrase) -> String {
        let varying =
            phrase.iter().zip(&self.spans).filter(|(word, _)| !matches!(word, Word::Plain(_)));
        replace(&self.text, varying.map(|(_, span)| (span.clone(), blank.into())).collect())
            .trim()
            .into()
    }

    /// Whether a number at this index of the form could be a name. `Player 1` has its noun right
    /// before it, and `Words: 3`, `3 words` and `It is 3` do not.
    pub fn may_name_at(&self, word: usize) -> bool {
        let Some(before) = word.checked_sub(1) else { return false };
        let gap = self.text.get(self.spans[before].end..self.spans[word].start).unwrap_or_default();
        let follows_a_verb =
            matches!(&self.form[before], Word::Plain(verb) if verb == "is" || verb == "was");
        !gap.contains([':', '=']) && !follows_a_verb
    }

    /// The words of the form that come before the first colon, as `Band` does in `Band: small`.
    pub fn heading(&self) -> &[Word] {
        let colon = self.text.find(':').unwrap_or(0);
        &self.form[..self.spans.iter().take_while(|span| span.end <= colon).count()]
    }
}

/// `Too low. Guess: ` is a message and then a prompt.
fn sentence_and_prompt(line: &str) -> Vec<&str> {
    match pattern!(r"^([^(\[]*(?:\w\w|[0-9])[.!,]+) +(\p{L}.*)$").captures(line) {
        Some(found) => found.extract::<2>().1.to_vec(),
        None => vec![line],
    }
}

fn typed_numbers(typed: &[String]) -> Vec<(TypedPlace, f64)> {
    let mut places = Vec::new();
    for (from_start, line) in typed.iter().enumerate() {
        let from_end = typed.len() - 1 - from_start;
        if from_start.min(from_end) >= TYPED_LINES_REMEMBERED {
            continue;
        }
        for (index, (piece, _)) in pieces(line).into_iter().enumerate() {
            if let Piece::Number(number) = piece {
                places.push((TypedPlace::FromStart(from_start, index), number.value));
                places.push((TypedPlace::FromEnd(from_end, index), number.value));
            }
        }
    }
    places
}

/// What each slot of one program has held.
#[derive(Default)]
pub struct Slots(HashMap<Slot, SlotHistory>);

pub struct SlotHistory {
    /// The different numbers.
    pub numbers: Vec<f64>,
    pub times: usize,
    /// Every time, it has equalled some number that was typed, though maybe not one in the same place.
    pub is_always_typed: bool,
    /// Every time, it has only numbered the turn to come.
    numbers_next_turn: bool,
    /// The number of turns from which it has counted down every time.
    counts_down_from: Option<f64>,
    /// The typed numbers that it has equalled every time.
    always_equalled: BTreeSet<TypedPlace>,
}

impl SlotHistory {
    /// It is enough to know that a slot has held this many different numbers.
    const NUMBERS_KEPT: usize = 16;

    pub fn is_echo(&self) -> bool {
        !self.always_equalled.is_empty()
    }

    /// Whether it only numbers the turns, or counts down those that are left.
    pub fn counts_turns(&self) -> bool {
        self.numbers_next_turn || self.counts_down_from.is_some() && self.numbers.len() > 1
    }

    fn starting_with(shown: &ShownNumber) -> Self {
        Self {
            numbers: vec![shown.number.value],
            times: 1,
            is_always_typed: !shown.equals_typed.is_empty(),
            numbers_next_turn: shown.numbers_next_turn,
            counts_down_from: Some(shown.with_turns_taken),
            always_equalled: shown.equals_typed.clone(),
        }
    }

    fn add(&mut self, shown: &ShownNumber) {
        self.times += 1;
        self.numbers_next_turn &= shown.numbers_next_turn;
        self.counts_down_from =
            self.counts_down_from.filter(|&turns| turns == shown.with_turns_taken);
        self.is_always_typed &= !shown.equals_typed.is_empty();
        self.always_equalled.retain(|place| shown.equals_typed.contains(place));
        if self.numbers.len() < Self::NUMBERS_KEPT && !self.numbers.contains(&shown.number.value) {
            self.numbers.push(shown.number.value);
        }
    }
}

impl Slots {
    pub fn learn<'a>(replies: impl Iterator<Item = &'a Reply>) -> Self {
        let mut slots: HashMap<Slot, SlotHistory> = HashMap::new();
        for shown in replies.flat_map(|reply| &reply.numbers) {
            match slots.get_mut(&shown.slot) {
                Some(history) => history.add(shown),
                None => _ = slots.insert(shown.slot.clone(), SlotHistory::starting_with(shown)),
            }
        }
        Self(slots)
    }

    /// What the slot of `shown` has held, counting `shown` itself even if its game was not learned from.
    pub fn history(&self, shown: &ShownNumber) -> SlotHistory {
        let Some(known) = self.0.get(&shown.slot) else { return SlotHistory::starting_with(shown) };
        let mut history = SlotHistory {
            numbers: known.numbers.clone(),
            times: known.times - 1,
            is_always_typed: known.is_always_typed,
            numbers_next_turn: known.numbers_next_turn,
            counts_down_from: known.counts_down_from,
            always_equalled: known.always_equalled.clone(),
        };
        history.add(shown);
        history
    }
}
