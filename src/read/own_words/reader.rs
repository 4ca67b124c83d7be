//! Learning one program's way with words from all its games, and reading each game with that.

use std::collections::{BTreeMap, BTreeSet};

use super::answers::Answers;
use super::computed_text::TextPlaces;
use super::content::content;
use super::echoes::Echoes;
use super::expected::Expected;
use super::finding::{Contradiction, Misworded, Reading, TurnFindings};
use super::flow::Prompts;
use super::masked_text;
use super::operands;
use super::pairing::{Pair, goes_on_after_end, likeliest, pairs};
use super::reply::{Reply, Slots};
use super::said::{IN_OTHER_ORDER, Said};
use super::solution::Solution;
use super::tone::is_farewell;
use super::usage::Usage;
use super::values::ValuePlaces;
use super::whole_reply::check_messages;
use super::words::{Phrase, Word};
use crate::question::Topic;
use crate::read::prompts::{asks_for_key, without_key_prompt};
use crate::transcript::compare::same_wording;
use crate::transcript::{Ending, Transcript};

/// A random game is read against this many of the likeliest outcomes, and the fairest reading is kept.
const MOST_OUTCOMES_TRIED: usize = 12;

/// Reads the games of one program.
pub struct Reader<'a> {
    solution: &'a Solution,
    answers: &'a Answers,
    echoes: Echoes,
    /// The program goes on where the solution ends.
    plays_on: bool,
    prompts: Prompts,
    values: ValuePlaces<'a>,
    texts: TextPlaces<'a>,
    /// By the solution's prompt.
    usage: BTreeMap<Option<Phrase>, Usage<'a>>,
    wants_other_inputs: bool,
}

impl<'a> Reader<'a> {
    /// Each of `games` comes with the index of its script. None of them may have crashed.
    pub fn learn(
        solution: &'a Solution,
        answers: &'a Answers,
        games: &[(usize, &Transcript)],
    ) -> Self {
        let transcripts: Vec<&Transcript> = games.iter().map(|(_, game)| *game).collect();
        let echoes = Echoes::of_program(&transcripts, solution.moves.clone());
        let games: Vec<(usize, Vec<Reply>)> = games
            .iter()
            .map(|(script, game)| (*script, replies_in(solution, &echoes, game)))
            .collect();
        let plays_on = games.iter().any(|(script, game)| {
            let outcomes = &solution.games[*script];
            outcomes.len() > 1 && goes_on_after_end(outcomes, game)
        });
        let mut paired: Vec<(&'a [Expected], &[Reply])> = Vec::new();
        for (script, game) in &games {
            let outcomes = &solution.games[*script];
            let (outcome, _) = likeliest(solution, outcomes, game, plays_on)[0];
            paired.push((&outcomes[outcome], game));
        }
        let prompts = Prompts::learn(&paired);
        // A game teaches nothing past the point where it takes another course.
        let mut turns: Vec<Pair> = Vec::new();
        for (right, game) in &paired {
            turns.extend(pairs(right, game).take_while(|pair| keeps_its_course(&prompts, *pair)));
        }
        let slots = Slots::learn(games.iter().flat_map(|(_, game)| game));
        let mut reader = Self {
            solution,
            answers,
            echoes,
            plays_on,
            values: ValuePlaces::learn(&turns, slots, &solution.comparison),
            texts: TextPlaces::learn(&turns, &solution.comparison),
            wants_other_inputs: prompts.are_in_another_order() || only_keeps_asking(&paired),
            prompts,
            usage: BTreeMap::new(),
        };
        reader.learn_usage(&paired);
        reader
    }

    fn learn_usage(&mut self, paired: &[(&'a [Expected], &[Reply])]) {
        let no_answers = Answers::default();
        let mut by_prompt: BTreeMap<Option<Phrase>, Vec<(&'a Expected, Said)>> = BTreeMap::new();
        for (right, game) in paired {
            for (expected, reply) in right.iter().zip(*game) {
                let mut findings = TurnFindings::new(&no_answers);
                let said = self.check_all_but_message(Pair { expected, reply }, &mut findings);
                if findings.contradiction.is_some() {
                    break;
                }
                by_prompt.entry(expected.answers.clone()).or_default().push((expected, said));
            }
        }
        self.usage = by_prompt
            .into_iter()
            .map(|(prompt, turns)| (prompt, Usage::learn(self.solution.parts(turns[0].0), &turns)))
            .collect();
    }

    /// Reads a game of the script with this index. The game must not have crashed.
    pub fn read(&self, script: usize, game: &Transcript) -> Reading {
        let (outcomes, replies) =
            (&self.solution.games[script], replies_in(self.solution, &self.echoes, game));
        let ranked = likeliest(self.solution, outcomes, &replies, self.plays_on);
        let mut best: Option<Reading> = None;
        for (tried, &(outcome, score)) in ranked.iter().enumerate() {
            if tried >= MOST_OUTCOMES_TRIED && !best.as_ref().is_some_and(may_be_mispaired) {
                break;
            }
            let reading = Reading {
                outcomes: vec![outcome],
                ..self.read_against(&outcomes[outcome], &replies)
            };
            let Some(best) = &mut best else {
                best = Some(reading);
                continue;
            };
            // An unlikelier outcome counts only if it clears the game or lifts a contradiction,
            // since its questions may pair the wrong words.
            let lifts_contradiction =
                best.contradiction.is_some() && reading.contradiction.is_none();
            let may_count = score == ranked[0].1 || reading.is_clear() || lifts_contradiction;
            if best.is_clear() && reading.is_clear() {
                best.outcomes.push(outcome);
            } else if may_count && doubts(&reading) < doubts(best) {
                *best = reading;
            }
        }
        let mut reading = best.unwrap_or_default();
        if self.wants_other_inputs && !reading.is_clear() {
            (reading.contradiction, reading.wants_other_inputs) = (None, true);
            reading.questions.clear();
        }
        reading
    }

    fn read_against(&self, right: &[Expected], game: &[Reply]) -> Reading {
        let mut reading = Reading::default();
        let unknown_usage = Usage::default();
        for (turn, pair) in pairs(right, game).enumerate() {
            let mut findings = TurnFindings::new(self.answers);
            let said = self.check_all_but_message(pair, &mut findings);
            if findings.contradiction.is_none() {
                let usage = self.usage.get(&pair.expected.answers).unwrap_or(&unknown_usage);
                check_messages(self.solution, usage, pair, &said, &mut findings);
            }
            let right_reply = pair.expected.reply.text.clone();
            if let Some(what) = findings.contradiction {
                reading.contradiction = Some(Contradiction { turn, what, right_reply });
                break;
            }
            for question in &mut findings.questions {
                question.example.solution_reply.clone_from(&right_reply);
            }
            let is_in_question = !findings.questions.is_empty();
            let is_surer = reading
                .misworded
                .as_ref()
                .is_none_or(|earlier| earlier.is_in_question && !is_in_question);
            if is_surer && !self.has_right_wording(pair) {
                reading.misworded = Some(Misworded { turn, right_reply, is_in_question });
            }
            reading
                .questions
                .extend(findings.questions.into_iter().map(|question| (turn, question)));
        }
        reading
    }

    fn has_right_wording(&self, Pair { expected, reply }: Pair) -> bool {
        // In a random game that fails later, the numbers of an opening may be another outcome's.
        let differs_only_in_draws = expected.is_greeting()
            && !expected.values.is_empty()
            && same_wording(&expected.reply.text, &reply.text, false);
        differs_only_in_draws
            || self.solution.comparison.same_dialogue(&expected.reply.text, &reply.text)
    }

    /// Makes the first three tests, and gives what is left of the reply for the fourth.
    fn check_all_but_message(&self, pair: Pair, findings: &mut TurnFindings) -> Said {
        self.prompts.check(pair, findings);
        let used_numbers = self.values.check(pair, findings);
        if !masked_text::check(pair, &self.solution.comparison, findings) {
            return Said::default();
        }
        let text_lines = self.texts.check(pair, findings);
        let mut with_own_numbers = BTreeSet::new();
        let phrases = pair.reply.phrases(|index, shown| {
            let history = self.values.slots.history(shown);
            let holds_names =
                history.numbers.iter().all(|number| self.solution.names.contains(number));
            let is_solutions_word = pair
                .expected
                .message_phrases()
                .flatten()
                .any(|word| *word == shown.number.as_word());
            if used_numbers.contains(&index) {
                Word::AnyNumber
            } else if history.is_always_typed
                && !(holds_names && is_solutions_word)
                && !(is_solutions_word && history.times == 1)
            {
                Word::TypedNumber
            } else if history.numbers.len() == 1 || holds_names || is_solutions_word {
                shown.number.as_word()
            } else {
                if !history.counts_turns() {
                    with_own_numbers.insert(shown.line);
                }
                Word::AnyNumber
            }
        });
        let mut said = Said::default();
        for (at, (line, phrase)) in pair.reply.lines.iter().zip(phrases).enumerate() {
            let is_menu = self.prompts.is_in_menu(&line.form) && !phrase.contains(&Word::AnyNumber);
            if is_menu
                || self.is_a_parting_word(pair, &phrase)
                || text_lines.contains(&at)
                || self.is_prompt(pair, at)
            {
                continue;
            }
            if phrase.is_empty() {
                said.pictures.push(line.text.clone());
                continue;
            }
            // A program that turns input down may well name the limits.
            if with_own_numbers.contains(&at)
                && !pair.expected.is_greeting()
                && !pair.expected.turns_input_down()
            {
                ask_about_own_number(pair, at, &used_numbers, findings);
            }
            if operands::are_reversed(pair, at) {
                said.texts.push(line.with_blanks(&phrase) + IN_OTHER_ORDER);
                said.phrases.push(operands::turned_round(&phrase));
            } else {
                said.texts.push(line.with_blanks(&phrase));
                said.phrases.push(phrase);
            }
        }
        said
    }

    /// `Thanks for playing!` after another line is no message, unless the solution has one like it.
    fn is_a_parting_word(&self, Pair { expected, reply }: Pair, line: &Phrase) -> bool {
        let choices = self.solution.parts(expected).iter().flat_map(|part| &part.choices);
        let mut solutions_lines = choices.flat_map(|choice| &choice.message.phrases);
        !reply.waits
            && reply.lines.len() > 1
            && !expected.is_only_evidence
            && is_farewell(&content(line))
            && !solutions_lines.any(|line| is_farewell(&content(line)))
    }

    /// Whether the line at this index is the program's prompt, and so no part of its message.
    fn is_prompt(&self, Pair { expected, reply }: Pair, line: usize) -> bool {
        if !reply.waits || line + 1 != reply.lines.len() {
            return false;
        }
        let form = &reply.lines[line].form;
        // `Last guess:` is a prompt, though `Guesses used: 3` has one of its words.
        let is_a_label_of_values = |word: &String| {
            let choices = self.solution.parts(expected).iter().flat_map(|part| &part.choices);
            let mut with_word = choices.filter(|choice| choice.message.content().contains(word));
            with_word.all(|choice| {
                choice.message.value_count() > 0 && !choice.then_asks.contains(&expected.asks)
            })
        };
        let has_no_message_word = content(form).iter().all(is_a_label_of_values);
        self.prompts.is_prompt(form)
            || reply.ends_in_prompt && has_no_message_word && (line > 0 || !expected.has_message())
    }
}

/// A further number in a line of its own kind is a question for the whole assignment. One in a line
/// like those that hold the values may be a row too many, so it is asked about on its own.
fn ask_about_own_number(
    Pair { expected, reply }: Pair,
    line: usize,
    used_numbers: &BTreeSet<usize>,
    findings: &mut TurnFindings,
) {
    let own = &reply.lines[line];
    let is_like_a_values_line = used_numbers
        .iter()
        .map(|&index| reply.numbers[index].line)
        .any(|other| other != line && reply.lines[other].form == own.form);
    let is_like_a_solutions_line = expected.values.is_empty()
        && !expected.reply.lines.iter().any(|right| right.form == own.form)
        && own.form.len() == 1;
    if is_like_a_values_line || is_like_a_solutions_line {
        findings.ask_if_same("(no further line)", &own.with_blanks(&own.form));
    } else {
        findings.ask(Topic::FurtherNumbers, "", own.text.trim());
    }
}

fn keeps_its_course(prompts: &Prompts, pair: Pair) -> bool {
    let no_answers = Answers::default();
    let mut findings = TurnFindings::new(&no_answers);
    prompts.check(pair, &mut findings);
    findings.contradiction.is_none()
}

/// Whether the program is still asking when every script runs out, and has shown no sign of an
/// answer. It may want an input that the solution does not, such as a name.
fn only_keeps_asking(paired: &[(&[Expected], &[Reply])]) -> bool {
    let mut in_place_of_answers = BTreeSet::new();
    for (right, game) in paired {
        if game.len() < right.len() || game.last().is_some_and(|last| !last.waits) {
            return false;
        }
        for Pair { expected, reply } in
            pairs(right, game).filter(|pair| pair.expected.shows_behaviour())
        {
            let shows_a_value = expected
                .values
                .iter()
                .any(|&value| reply.text.contains(&expected.reply.numbers[value].number.text));
            if shows_a_value && reply.lines.len() > 1 {
                return false;
            }
            in_place_of_answers
                .insert(reply.lines.iter().map(|line| &line.form).collect::<Vec<_>>());
        }
    }
    in_place_of_answers.len() == 1
}

/// If earlier replies could not be read, the draws behind them are unknown. A later number may then
/// contradict only the outcome that was picked, so every other is tried before the game fails.
fn may_be_mispaired(reading: &Reading) -> bool {
    reading.contradiction.is_some() && !reading.questions.is_empty()
}

/// Less for a fairer reading: no contradiction, or a later one, and then fewer questions.
fn doubts(reading: &Reading) -> (usize, usize) {
    let earliness =
        reading.contradiction.as_ref().map_or(0, |contradiction| usize::MAX - contradiction.turn);
    (earliness, reading.questions.len())
}

/// A game's replies, with the assignment's masks applied, and without a last wait for a key.
fn replies_in(solution: &Solution, echoes: &Echoes, game: &Transcript) -> Vec<Reply> {
    let pause = (0..=game.exchanges.len()).find(|&turn| {
        asks_for_key(game.reply(turn))
            && game.exchanges[turn..].iter().all(|later| later.reply.trim().is_empty())
    });
    let mut game = match pause {
        Some(turn) if !solution.asks_for_a_key => {
            let mut before_pause = Transcript { ending: Ending::Exited(0), ..game.until(turn) };
            *before_pause.reply_mut(turn) = without_key_prompt(game.reply(turn)).into();
            before_pause
        }
        _ => game.clone(),
    };
    for turn in 0..=game.exchanges.len() {
        *game.reply_mut(turn) = solution.comparison.masked(game.reply(turn)).into_owned();
    }
    Reply::all_in(&game, echoes)
}
