//! Learning from the solution's games what matters in each of its replies.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::content::content;
use super::drawings::is_drawing;
use super::echoes::Echoes;
use super::expected::{ComputedText, Expected};
use super::parts::{Part, find_parts};
use super::reply::{Reply, SlotHistory, Slots};
use super::signed_lines::find_signed_lines;
use super::tone::is_refusal;
use super::won_games::Guesses;
use super::words::{Phrase, Word};
use crate::read::prompts::asks_for_key;
use crate::transcript::Transcript;
use crate::transcript::compare::Comparison;

/// A slot with more different numbers than this holds a computed value. With fewer, and only small
/// whole ones, its numbers are names if they stand where a name can, as in "Player 1".
const MOST_NAMES: usize = 3;
const LARGEST_NAME: f64 = 9.0;
/// With more different lines than this after one prompt, they are computed text, and not messages.
const MOST_MESSAGE_LINES: usize = 15;
/// In computed text, a word is a label if it is in more lines than this, and in a tenth of them.
const FEWEST_LABELLED_LINES: usize = 3;

pub struct Solution {
    /// For each script, its right games. Each game is a list of turns.
    pub(super) games: Vec<Vec<Vec<Expected>>>,
    /// What the solution may say after each prompt.
    parts: BTreeMap<Option<Phrase>, Vec<Part>>,
    /// See [`Echoes::moves`].
    pub(super) moves: BTreeSet<String>,
    /// The numbers that it uses as names.
    pub(super) names: Vec<f64>,
    pub(super) comparison: Comparison,
    /// It was also played on inputs that no script has, so a message is known from computed text.
    pub(super) is_explored: bool,
    /// It waits for a key itself, so a program's wait for one is part of the game.
    pub(super) asks_for_a_key: bool,
    pub(super) guesses: Guesses,
}

impl Solution {
    /// `scripts` holds each script's right games. `other_games` are on other inputs, and only teach.
    pub fn learn(
        scripts: &[Vec<Transcript>],
        other_games: &[Transcript],
        comparison: &Comparison,
    ) -> Self {
        let all_games: Vec<&Transcript> = scripts.iter().flatten().chain(other_games).collect();
        let echoes = Echoes::of_solution(&all_games);
        let replies: Vec<Vec<Reply>> =
            all_games.iter().map(|game| Reply::all_in(game, &echoes)).collect();
        let slots = Slots::learn(replies.iter().flatten());
        let mut names = Vec::new();
        let mut games: Vec<Vec<Expected>> =
            replies.into_iter().map(|game| turns_of(game, &slots, &mut names)).collect();
        let menu = menu_lines(&games);
        let mut by_prompt: BTreeMap<Option<Phrase>, Vec<&mut Expected>> = BTreeMap::new();
        for turn in games.iter_mut().flatten() {
            by_prompt.entry(turn.answers.clone()).or_default().push(turn);
        }
        let mut parts = BTreeMap::new();
        for (prompt, mut turns) in by_prompt {
            find_messages(&mut turns, &menu);
            find_signed_lines(&mut turns);
            parts.insert(prompt, find_parts(&mut turns));
        }
        let mut games = games.into_iter().map(with_some_evidence);
        let games: Vec<Vec<Vec<Expected>>> =
            scripts.iter().map(|script| games.by_ref().take(script.len()).collect()).collect();
        Self {
            guesses: Guesses::learn(&games),
            games,
            parts,
            moves: echoes.moves,
            names,
            comparison: comparison.clone(),
            asks_for_a_key: scripts
                .iter()
                .flatten()
                .any(|game| (0..=game.exchanges.len()).any(|turn| asks_for_key(game.reply(turn)))),
            is_explored: !other_games.is_empty(),
        }
    }

    /// What the solution may say in this turn. The turn has one message for each part.
    pub(super) fn parts(&self, turn: &Expected) -> &[Part] {
        &self.parts[&turn.answers]
    }

    /// Whether it may be in doubt which of the solution's games a program's game should be.
    pub(super) fn is_random(&self) -> bool {
        self.games.iter().any(|outcomes| outcomes.len() > 1)
    }
}

/// A game's turns, with each number known as an echo, a value or a name.
fn turns_of(replies: Vec<Reply>, slots: &Slots, names: &mut Vec<f64>) -> Vec<Expected> {
    let mut turns: Vec<Expected> = Vec::new();
    for reply in replies {
        let mut values = Vec::new();
        let phrases = reply.phrases(|index, shown| {
            let history = slots.history(shown);
            if history.numbers.len() == 1 {
                shown.number.as_word()
            } else if history.is_echo() {
                Word::TypedNumber
            } else if holds_values(&history)
                || !reply.lines[shown.line].may_name_at(shown.slot.word)
            {
                values.push(index);
                Word::AnyNumber
            } else {
                if !names.contains(&shown.number.value) {
                    names.push(shown.number.value);
                }
                shown.number.as_word()
            }
        });
        let asks = match (reply.waits, reply.ends_in_prompt) {
            (false, _) => None,
            (true, false) => Some(Phrase::new()),
            (true, true) => phrases.last().map(prompt_key),
        };
        let answers = turns.last().and_then(|before| before.asks.clone());
        let mut subject = turns.last().map(|before| before.subject.clone()).unwrap_or_default();
        subject.extend(answers.iter().flat_map(|prompt| content(prompt)));
        turns.push(Expected { asks, subject, ..Expected::of(reply, answers, phrases, values) });
    }
    turns
}

/// A prompt that repeats a name is the same prompt however long ago the name was typed.
fn prompt_key(phrase: &Phrase) -> Phrase {
    phrase.iter().filter(|word| !matches!(word, Word::TypedText(_))).cloned().collect()
}

fn holds_values(history: &SlotHistory) -> bool {
    let could_be_name =
        |number: &f64| number.fract() == 0.0 && (0.0..=LARGEST_NAME).contains(number);
    history.numbers.len() > MOST_NAMES || !history.numbers.iter().all(could_be_name)
}

/// What tells one line from another: its words, or for a drawing its very text.
#[derive(Clone, PartialEq, Eq, Hash)]
enum LineKey {
    Words(Phrase),
    Drawing(String),
}

fn key_of(turn: &Expected, line: usize) -> LineKey {
    let text = &turn.reply.lines[line].text;
    if is_drawing(text) {
        LineKey::Drawing(text.clone())
    } else {
        LineKey::Words(turn.phrases[line].clone())
    }
}

/// The lines of words that stand before the first prompt whenever it comes. They are part of that prompt.
fn menu_lines(games: &[Vec<Expected>]) -> HashSet<LineKey> {
    let Some(opening) = games.first().map(|game| &game[0]).filter(|opening| opening.is_greeting())
    else {
        return HashSet::new();
    };
    let mut menu: HashSet<LineKey> =
        line_counts(opening).into_keys().filter(|key| matches!(key, LineKey::Words(_))).collect();
    for turn in games.iter().flatten().filter(|turn| turn.asks == opening.asks) {
        let lines = line_counts(turn);
        menu.retain(|key| lines.contains_key(key));
    }
    menu
}

/// Sorts the lines of all the replies to one prompt into constant ones, messages and computed text.
fn find_messages(turns: &mut [&mut Expected], menu: &HashSet<LineKey>) {
    let constant = &constant_lines(turns) | menu;
    let mut different_lines: HashMap<Option<Phrase>, HashSet<LineKey>> = HashMap::new();
    let mut typed_before: HashMap<LineKey, HashSet<Vec<String>>> = HashMap::new();
    for turn in turns.iter_mut() {
        turn.varying_lines = turn
            .lines_before_prompt()
            .filter(|&line| !constant.contains(&key_of(turn, line)))
            .collect();
        for key in turn.varying_lines.iter().map(|&line| key_of(turn, line)) {
            if matches!(key, LineKey::Words(_)) {
                typed_before.entry(key.clone()).or_default().insert(turn.reply.typed.clone());
                different_lines.entry(turn.asks.clone()).or_default().insert(key);
            }
        }
    }
    // A summary at the end is a message, though each reply before it to that prompt is computed.
    let computes_text = |turn: &Expected| {
        different_lines.get(&turn.asks).is_some_and(|lines| lines.len() > MOST_MESSAGE_LINES)
    };
    let labels = if turns.iter().any(|turn| computes_text(turn)) {
        labels_in(turns)
    } else {
        HashSet::new()
    };
    for turn in turns {
        let has_drawing =
            turn.varying_lines.iter().any(|&line| is_drawing(&turn.reply.lines[line].text));
        for line in turn.lines_before_prompt() {
            let text = turn.reply.lines[line].text.clone();
            let is_varying = turn.varying_lines.contains(&line);
            if is_drawing(&text) {
                // The first row of a triangle is the same for every height, but is still part of it.
                if has_drawing {
                    turn.texts.push(ComputedText { text, line, is_drawing: true });
                }
            } else if is_varying
                && computes_text(turn)
                && !is_a_message_among_text(turn, line, &typed_before)
            {
                let parts = without_labels(&text, &turn.reply.lines[line].form, &labels, turn);
                turn.texts.extend(parts.into_iter().map(|text| ComputedText {
                    text,
                    line,
                    is_drawing: false,
                }));
            } else if is_varying {
                turn.message_lines.push(line);
            }
        }
        let Expected { values, reply, texts, .. } = &mut **turn;
        values.retain(|&value| texts.iter().all(|text| text.line != reply.numbers[value].line));
    }
}

/// Among computed text, a complaint that is the same for different inputs is still a message. So is
/// a labelled number, such as `Words: 3`.
fn is_a_message_among_text(
    turn: &Expected,
    line: usize,
    typed_before: &HashMap<LineKey, HashSet<Vec<String>>>,
) -> bool {
    let (phrase, inputs) = (&turn.phrases[line], typed_before[&key_of(turn, line)].len());
    let has_one_number = phrase.iter().filter(|word| **word == Word::AnyNumber).count() == 1;
    let is_labelled_number = has_one_number && content(phrase).iter().any(|word| word.len() > 1);
    // Only one input leads to `No words were entered`, but it names what the prompt asked for.
    let names_subject = !content(phrase).is_disjoint(&turn.subject);
    is_refusal(&turn.phrases[line..=line]) && (inputs > 1 || names_subject)
        || is_labelled_number && inputs > MOST_MESSAGE_LINES
}

/// The lines that every reply has, and as many times each.
fn constant_lines(turns: &[&mut Expected]) -> HashSet<LineKey> {
    let mut constant = line_counts(turns[0]);
    for turn in turns {
        let counts = line_counts(turn);
        constant.retain(|key, times| counts.get(key) == Some(times));
    }
    constant.into_keys().collect()
}

fn line_counts(turn: &Expected) -> HashMap<LineKey, usize> {
    let mut counts = HashMap::new();
    for line in turn.lines_before_prompt() {
        *counts.entry(key_of(turn, line)).or_default() += 1;
    }
    counts
}

/// The words that many different lines of computed text share, such as `Reversed:`.
fn labels_in(turns: &[&mut Expected]) -> HashSet<String> {
    let mut lines: HashSet<&str> = HashSet::new();
    for turn in turns {
        lines.extend(turn.varying_lines.iter().map(|&line| turn.reply.lines[line].text.as_str()));
    }
    let mut lines_with_word: HashMap<&str, usize> = HashMap::new();
    for line in &lines {
        for word in line.split_whitespace().collect::<HashSet<_>>() {
            *lines_with_word.entry(word).or_default() += 1;
        }
    }
    lines_with_word.retain(|word, times| {
        *times > FEWEST_LABELLED_LINES
            && 10 * *times >= lines.len()
            && !word.contains(char::is_numeric)
    });
    lines_with_word.into_keys().map(String::from).collect()
}

/// The stretches of a line between its labels. A line that is all labels is kept whole.
fn without_labels(
    text: &str,
    form: &Phrase,
    labels: &HashSet<String>,
    turn: &Expected,
) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let stretches =
        words.split(|word| labels.contains(*word)).filter(|stretch| !stretch.is_empty());
    let mut parts: Vec<String> = stretches.map(|stretch| stretch.join(" ")).collect();
    // In `stop backwards is pots`, a program need not repeat what was typed.
    let repeats_input = form.iter().any(|word| matches!(word, Word::TypedText(_)))
        || turn.phrases.iter().flatten().any(|word| *word == Word::TypedNumber);
    if repeats_input && parts.len() > 1 && is_echo(&parts[0], turn) {
        parts.remove(0);
    }
    if parts.is_empty() { vec![text.trim().into()] } else { parts }
}

fn is_echo(part: &str, turn: &Expected) -> bool {
    let bare = part.trim_matches(|c: char| !c.is_alphanumeric());
    turn.reply.typed.iter().any(|typed| typed.trim_matches(|c: char| !c.is_alphanumeric()) == bare)
}

/// A pass needs evidence. If nothing in a game varies, its fixed lines are taken as its messages.
fn with_some_evidence(mut game: Vec<Expected>) -> Vec<Expected> {
    if game.iter().any(Expected::shows_behaviour) {
        return game;
    }
    for turn in game.iter_mut().filter(|turn| !turn.is_greeting()) {
        turn.varying_lines = turn.lines_before_prompt().collect();
        let (drawn, written): (Vec<usize>, Vec<usize>) =
            turn.varying_lines.iter().partition(|&&line| is_drawing(&turn.reply.lines[line].text));
        for line in drawn {
            turn.texts.push(ComputedText {
                text: turn.reply.lines[line].text.clone(),
                line,
                is_drawing: true,
            });
        }
        turn.messages[0] = turn.message_of(&written);
        turn.is_only_evidence = true;
    }
    game
}
