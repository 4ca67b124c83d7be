//! When a program's words contradict the solution's message.

use super::clauses::says_it_both_ways;
use super::content::{Content, content, content_of_all};
use super::contrast::{is_meant_for, is_swapped_with};
use super::expected::Message;
use super::finding::TurnFindings;
use super::guessing::{gives_the_other_hint, is_a_hint};
use super::meaning::{is_exactly, says};
use super::message_turn::MessageTurn;
use super::reply::ShownNumber;
use super::tone::{is_about_bad_input, is_refusal};
use super::words::{Phrase, Word, has_number};
use super::yes_or_no::agrees_on_yes_or_no;
use crate::read::difference::quoted;

/// What the student is told, if there is a contradiction.
pub fn contradiction(turn: &MessageTurn, findings: &TurnFindings) -> Option<String> {
    let may_be_for_another_part = turn.said.is_borrowed && !repeats_a_rivals_reply(turn);
    if may_be_for_another_part || turn.is_told_apart_by_signs() || may_say_it_with_a_zero(turn) {
        return None;
    }
    let (right, said) = (quoted(turn.right_text()), turn.said.text());
    let mistaken_for = |rival: &&Message| {
        let is_accepted_for_it =
            !turn.said.phrases.is_empty() && findings.answer_on(&rival.text, &said) == Some(true);
        is_rival_itself(turn, rival) || is_accepted_for_it || is_own_way_to_say(turn, rival)
    };
    let (rival, said) = (turn.rivals().find(mistaken_for), quoted(&said));
    match rival {
        Some(_) if turn.message.is_empty() => Some(format!("{said} was not expected")),
        Some(rival) if is_rival_itself(turn, rival) => {
            Some(format!("expected {right}, got {said}"))
        }
        Some(rival) => Some(format!(
            "expected {right}, got {said}, which is this program's way to say {}",
            quoted(&rival.text)
        )),
        None if says_the_opposite(turn) => Some(format!("expected {right}, got {said}")),
        None if gives_several_answers(turn) => Some(format!("expected only {right}, got {said}")),
        None if has_one_verdict_for_all(turn) => Some(format!(
            "expected {right}, but the program says {} whatever is typed",
            quoted(&turn.whole.text())
        )),
        None => None,
    }
}

/// A line such as `BMI 31, overweight` stands for two parts. It still contradicts `Obese` if the
/// program's whole reply is the one that it gives where `Overweight` is right.
fn repeats_a_rivals_reply(turn: &MessageTurn) -> bool {
    let is_said = |rival: &&Message| says(&turn.said.phrases, rival, &turn.part.choices);
    turn.has_every_line
        && !turn.message.is_empty()
        && !turn.solution.is_random()
        && turn.sharing_its_words().iter().any(is_said)
}

/// `Shipping: 0.00` has the words of `Shipping: 4.50`, but may rightly say `Shipping is free`.
fn may_say_it_with_a_zero(turn: &MessageTurn) -> bool {
    let is_zero = |shown: &ShownNumber| shown.number.value == 0.0;
    turn.rivals().any(|rival| rival.value_count() == 1)
        && turn.message.value_count() == 0
        && !turn.message.is_empty()
        && !is_about_bad_input(&turn.message.phrases)
        && turn.whole.phrases.iter().flatten().filter(|word| **word == Word::AnyNumber).count() == 1
        && turn.pair.reply.numbers.last().is_some_and(is_zero)
}

fn says_the_opposite(turn: &MessageTurn) -> bool {
    if agrees_on_yes_or_no(turn) == Some(false) {
        return true;
    }
    if turn.whole.is_reversed() || turn.said.phrases.is_empty() || turn.message.is_empty() {
        return false;
    }
    if is_a_hint(turn) {
        return gives_the_other_hint(turn);
    }
    turn.rivals_with_same_flow().any(|rival| is_swapped_with(turn, rival))
}

fn is_rival_itself(turn: &MessageTurn, rival: &Message) -> bool {
    let is_told_apart =
        rival.content() != turn.message.content() || rival.phrases == turn.said.phrases;
    // In `Yesterday was colder`, for `It is warmer`, the word in every reply is more than a heading.
    let compares = rival.gist().iter().any(|claim| {
        claim.is_a_rank() && !claim.is_a_result() && turn.message.gist().contains(&claim.opposite())
    });
    let heading = if compares { &Content::new() } else { &turn.usage.heading };
    is_told_apart && is_exactly(&turn.said.phrases, heading, rival, &turn.part.choices)
}

/// Whether it gives two other answers beside the right one, as when each `elif` is an `if`. One
/// other may be true as well, as `Even` is beside `A multiple of 4`.
fn gives_several_answers(turn: &MessageTurn) -> bool {
    let is_given = |message: &Message| {
        let mut lines = turn.said.phrases.chunks(1);
        lines.any(|line| is_exactly(line, &turn.usage.heading, message, &turn.part.choices))
    };
    let own_words = &turn.message.content() - &turn.message.headings;
    let others =
        turn.rivals_with_same_flow().filter(|rival| rival.content().is_disjoint(&own_words));
    is_given(turn.message) && others.filter(|rival| is_given(rival)).count() > 1
}

fn has_one_verdict_for_all(turn: &MessageTurn) -> bool {
    let expected = turn.pair.expected;
    let never_changes = turn.usage.messages_for_look.len() == 1
        && turn.usage.messages_for.len() == 1
        && turn.usage.different_messages > 1
        && turn.said.phrases.is_empty();
    let is_final_verdict = !turn.message.is_empty() && expected.asks.is_none();
    // It may show its verdict in a way that is not read here, such as a picture.
    let has_words = !turn.whole.phrases.is_empty() || turn.pair.reply.lines.is_empty();
    let is_all_read =
        if expected.values.is_empty() { has_words } else { is_a_rival_beside_values(turn) };
    // A list of every answer may pick one out by its colour or its indent, which are not read either.
    let says_it = |line: &[Phrase]| says(line, turn.message, &turn.part.choices);
    let is_a_list = turn.whole.phrases.chunks(1).any(says_it) && also_says_a_rival(turn);
    never_changes && is_final_verdict && is_all_read && !is_a_list && expected.messages.len() == 1
}

/// Whether the reply is the solution's values, a rival, and nothing that could be a verdict in disguise, such as a 1 or a 0.
fn is_a_rival_beside_values(turn: &MessageTurn) -> bool {
    let lines = &turn.whole.phrases;
    let numbers = lines.iter().flatten().filter(|word| **word == Word::AnyNumber).count();
    let is_a_rival = |line: &[Phrase]| {
        turn.rivals().any(|rival| {
            rival.content() != turn.message.content()
                && is_exactly(line, &turn.usage.heading, rival, &turn.part.choices)
        })
    };
    numbers == turn.pair.expected.values.len()
        && lines.len() == turn.pair.reply.lines.len()
        && lines.chunks(1).any(|line| !has_number(line) && is_a_rival(line))
}

/// Whether the program says the same where `rival` is right, and is right to.
fn is_own_way_to_say(turn: &MessageTurn, rival: &Message) -> bool {
    // `Wrong name or password` may serve for both.
    let covers_both =
        are_both_refusals(turn, rival) && content_of_all(&turn.said.phrases).contains("or");
    if !turn.sharing_its_words().contains(&rival) || covers_both {
        return false;
    }
    let is_bare_number = rival.content().is_empty() && has_number(&rival.phrases);
    let stands_for_number =
        is_bare_number && has_number(&turn.said.phrases) && !has_number(&turn.message.phrases);
    says(&turn.said.phrases, rival, &turn.part.choices)
        || stands_for_number
        || is_only_way_to_say(turn, rival)
        || turns_good_input_down(turn, rival)
        || withholds_the_values(turn, rival)
        || is_read_as(turn, rival)
}

/// Whether the program shows the message's numbers at other times, and here has its words for a
/// rival without any. A zero may rightly be put in words, as `Fee: 0` is in `No fee`.
fn withholds_the_values(turn: &MessageTurn, rival: &Message) -> bool {
    let expected = turn.pair.expected;
    let is_zero = |&value: &usize| expected.reply.numbers[value].number.value == 0.0;
    turn.message.value_count() > 0
        && rival.value_count() == 0
        && !has_number(&turn.whole.phrases)
        && turn.usage.ways_to_say(turn.message).into_iter().any(has_number)
        && !expected.values.iter().any(is_zero)
        && !are_both_refusals(turn, rival)
        && !turn.solution.is_random()
}

/// Whether the words that the program has for both messages mean `rival`. In a random game the
/// two turns may only have been held against the wrong outcomes.
fn is_read_as(turn: &MessageTurn, rival: &Message) -> bool {
    !turn.message.is_empty()
        && turn.message.value_count() == 0
        && !turn.solution.is_random()
        && !is_a_hint(turn)
        && !are_both_refusals(turn, rival)
        && !has_words_for_it_alone(turn, rival)
        && is_meant_for(turn, rival)
}

/// One complaint may rightly serve for two kinds of bad input.
fn are_both_refusals(turn: &MessageTurn, rival: &Message) -> bool {
    is_refusal(&rival.phrases) && is_refusal(&turn.message.phrases)
}

fn has_words_for_it_alone(turn: &MessageTurn, message: &Message) -> bool {
    let ways = turn.usage.ways_to_say(message);
    ways.iter().any(|way| !way.is_empty() && turn.usage.meanings_of(way) == [message])
}

/// Whether the program's own complaint about bad input comes in place of the solution's numbers.
fn turns_good_input_down(turn: &MessageTurn, rival: &Message) -> bool {
    let has_no_answer = !has_number(&turn.whole.phrases) && has_number(&turn.message.phrases);
    has_no_answer
        && is_about_bad_input(&rival.phrases)
        && is_about_bad_input(&turn.said.phrases)
        && !is_refusal(&turn.message.phrases)
        && turn.pair.expected.messages.len() == 1
        && !turn.solution.is_random()
}

/// Whether these are the program's only words for `rival`, while it has others for the right
/// message. It then tells the two apart, in whatever language, and here it has picked the wrong one.
fn is_only_way_to_say(turn: &MessageTurn, rival: &Message) -> bool {
    let (usage, expected) = (turn.usage, turn.pair.expected);
    let is_all_in_words = !has_number(&turn.said.phrases)
        && expected.values.is_empty()
        && expected.messages.len() == 1;
    usage.ways_to_say(rival).len() == 1
        && has_words_for_it_alone(turn, turn.message)
        && is_all_in_words
        && turn.rivals_with_same_flow().any(|other| other == rival)
        && !are_both_refusals(turn, rival)
        && !turn.message.is_empty()
        && !turn.solution.is_random()
}

/// Whether the reply has the right message and a rival too, as when an `else` is missing. This
/// looks at the constant lines as well, since one of them may be the rival.
pub fn also_says_a_rival(turn: &MessageTurn) -> bool {
    let wanted = turn.message.content();
    let rivals_line = |line: &Phrase| {
        let is_part_of_it = !turn.message.is_empty()
            && turn.message.phrases.iter().any(|own| content(own) == content(line));
        !is_part_of_it
            && turn.rivals().any(|rival| {
                rival.content() != wanted
                    && says(std::slice::from_ref(line), rival, &turn.part.choices)
            })
    };
    let is_in_solution = |line: &&Phrase| turn.pair.expected.phrases.contains(line);
    let states_a_rival = turn.whole.phrases.len() > 1
        && turn.whole.phrases.iter().filter(|line| !is_in_solution(line)).any(rivals_line);
    let adds_to_a_rivals_words = turn.usage.messages_for.iter().any(|(phrases, messages)| {
        let is_part = !phrases.is_empty()
            && phrases.len() < turn.said.phrases.len()
            && phrases.iter().all(|phrase| turn.said.phrases.contains(phrase));
        let is_for_a_rival = |rival: &&Message| {
            !rival.is_empty()
                && !rival.phrases.iter().all(|phrase| turn.message.phrases.contains(phrase))
        };
        is_part && !messages.contains(&turn.message) && messages.iter().any(is_for_a_rival)
    });
    states_a_rival || adds_to_a_rivals_words || says_it_both_ways(turn)
}
