//! When a program may word a message in any way, because something else shows which message it is.

use std::collections::BTreeSet;

use super::content::{Content, content, content_of_all, is_negation};
use super::expected::Message;
use super::meaning::says;
use super::message_turn::MessageTurn;
use super::tone::{is_about_bad_input, is_farewell, is_refusal};
use super::words::{Phrase, Word};

/// With any of these, a program's own words for an ending may say the opposite of the solution's.
const BAD_NEWS: [&str; 4] = ["lose", "loser", "fail", "failed"];

pub fn needs_no_words(turn: &MessageTurn) -> bool {
    let expected = turn.pair.expected;
    if !turn.sharing_its_words().is_empty() || expected.is_only_evidence && !turn.message.is_empty()
    {
        return false;
    }
    if turn.message.is_empty() {
        let is_said = |rival: &Message| {
            turn.said.phrases.chunks(1).any(|line| says(line, rival, &turn.part.choices))
        };
        return !turn.rivals().any(is_said);
    }
    let wanted = turn.message.content();
    if wanted.is_empty() && !expected.values.is_empty() {
        return true;
    }
    let says_something =
        !turn.said.phrases.is_empty() || !expected.values.is_empty() || is_farewell(&wanted);
    says_something && !may_mean_otherwise(turn) && is_known_without_words(turn)
        || is_the_only_refusal(turn)
}

fn may_mean_otherwise(turn: &MessageTurn) -> bool {
    let expected = turn.pair.expected;
    let foreign_words = &content_of_all(&turn.said.phrases) - &turn.message.content();
    // Beside the right values, a word of a message that leads elsewhere, such as "hours", means nothing.
    let vocabulary = if expected.values.is_empty() {
        turn.part.vocabulary()
    } else {
        let may_be_meant =
            |rival: &&Message| !is_refusal(&rival.phrases) || is_refusal(&turn.said.phrases);
        turn.rivals_with_same_flow().filter(may_be_meant).flat_map(Message::content).collect()
    };
    let has_rivals_word =
        foreign_words.iter().any(|word| word != "you" && vocabulary.contains(word));
    let has_bad_news =
        foreign_words.iter().any(|word| is_negation(word) || BAD_NEWS.contains(&word.as_str()));
    has_rivals_word || has_bad_news && expected.asks.is_none()
}

/// Whether the solution either refuses the input or does not, and the program refuses it just where the solution does.
fn is_the_only_refusal(turn: &MessageTurn) -> bool {
    let is_said_only_here = turn.usage.meanings_of(&turn.said.phrases).len() == 1;
    // At the end, "not prime" is an answer and no refusal, so there the solution must call the input invalid.
    let has_same_flow = match (turn.pair.expected.reply.waits, turn.pair.reply.waits) {
        (true, true) => true,
        (false, false) => is_about_bad_input(&turn.message.phrases) && !denies_a_rival(turn),
        _ => false,
    };
    is_refusal(&turn.message.phrases)
        && is_refusal(&turn.said.phrases)
        && has_same_flow
        && is_said_only_here
        && !turn.rivals_with_same_flow().any(|rival| is_refusal(&rival.phrases))
}

/// `Not a large egg` is about the size, and not about the input.
fn denies_a_rival(turn: &MessageTurn) -> bool {
    // `The pay must not be negative` does not deny `Total pay: 20`, which is told by its number.
    let in_words = turn.rivals().filter(|rival| rival.value_count() == 0);
    let telling: Content = in_words.flat_map(|rival| turn.message.words_against(rival)).collect();
    !content_of_all(&turn.said.phrases).is_disjoint(&telling)
}

/// Whether the flow and the values tell this message from each of its rivals.
fn is_known_without_words(turn: &MessageTurn) -> bool {
    let has_same_flow =
        turn.pair.expected.reply.waits == turn.pair.reply.waits || has_one_way_to_say_it(turn);
    has_same_flow && turn.rivals_with_same_flow().all(|rival| is_told_from(turn, rival))
}

fn is_told_from(turn: &MessageTurn, rival: &Message) -> bool {
    let message = turn.message;
    if rival.is_empty() && message.value_count() == 0 {
        // The program speaks just where the solution does, and is silent just where it is.
        let ways = turn.usage.ways_to_say(rival);
        return !turn.said.phrases.is_empty() && ways.len() == 1 && ways[0].is_empty();
    }
    let has_value = |phrase: &Phrase| phrase.contains(&Word::AnyNumber);
    let is_all_values_or_none = message.phrases.iter().all(has_value) || message.value_count() == 0;
    is_all_values_or_none && rival.value_count() != message.value_count()
}

/// Whether the program always starts this message with the same words.
fn has_one_way_to_say_it(turn: &MessageTurn) -> bool {
    let ways = turn.usage.ways_to_say(turn.message);
    let starts: BTreeSet<_> =
        ways.iter().filter_map(|way| way.first()).map(|line| content(line)).collect();
    starts.len() <= 1
}
