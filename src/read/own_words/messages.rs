//! The fourth test: the program's message is the solution's, and not one of its rivals.

use super::clauses::a_clause_says_it;
use super::contradictions::{also_says_a_rival, contradiction};
use super::contrast::{leans_to_another_course, tells_it_from_its_rivals};
use super::denial::denies_the_same_thing;
use super::evidence::Evidence;
use super::finding::TurnFindings;
use super::gist::gist_in;
use super::guessing::{gives_the_hint, is_a_hint};
use super::meaning::says;
use super::message_turn::MessageTurn;
use super::needs_no_words::needs_no_words;
use super::tone::is_about_bad_input;
use super::words::Word;
use super::yes_or_no::agrees_on_yes_or_no;

/// Judges one message. Gives whether the program's words alone show it to be right.
pub fn check_message(turn: &MessageTurn, findings: &mut TurnFindings) -> bool {
    // A person's answer about these very words settles them.
    if findings.answer_on(turn.right_text(), &turn.own_text()).is_some() {
        findings.ask_if_same(turn.right_text(), &turn.own_text());
        return false;
    }
    let has_its_words =
        says(&turn.said.phrases, turn.message, &turn.part.choices) && repeats_what_it_must(turn);
    let words_count = !turn.signs_may_deny_its_words();
    let says_it = words_count && (has_its_words || agrees_on_yes_or_no(turn) == Some(true));
    if !says_it && let Some(what) = contradiction(turn, findings) {
        findings.contradict(what);
    } else if !says_it && may_mean_something_else(turn) {
        findings.ask_if_same(turn.right_text(), &turn.own_text());
    } else if !says_it && words_count && is_cleared_by_a_second_look(turn) {
        return true;
    } else if !says_it && !needs_no_words(turn) {
        findings.ask_if_same(turn.right_text(), &turn.own_text());
    } else if also_says_a_rival(turn) {
        findings.ask_if_same(turn.right_text(), &turn.whole_text());
    } else {
        return true;
    }
    false
}

/// The flow and the numbers may show which message is due, while the words are another's.
fn may_mean_something_else(turn: &MessageTurn) -> bool {
    let mut results = turn.message.gist().iter().filter(|claim| claim.is_a_result());
    let has_the_other_result = results.any(|result| {
        let gist = gist_in(turn.pair.reply);
        gist.contains(&result.opposite()) && !gist.contains(result)
    });
    has_the_other_result || leans_to_another_course(turn) || denies_a_last_word(turn)
}

/// `Withdrawal successful` has no number and ends the game, as `Insufficient funds` does. But a
/// program may rightly answer bad input with `Please enter a valid amount`.
fn denies_a_last_word(turn: &MessageTurn) -> bool {
    turn.pair.expected.asks.is_none()
        && turn.message.value_count() == 0
        && !is_about_bad_input(&turn.message.phrases)
        && turn
            .rivals_with_same_flow()
            .all(|rival| rival.value_count() > 0 || is_about_bad_input(&rival.phrases))
        && Evidence::new(turn, turn.message, &turn.clauses.phrases).denies_the_message()
}

/// A second look needs the program to keep these words for this message alone.
fn is_cleared_by_a_second_look(turn: &MessageTurn) -> bool {
    let is_only_for_it = turn.said.is_borrowed || turn.sharing_its_words().is_empty();
    let is_said = a_clause_says_it(turn) && repeats_what_it_must(turn)
        || is_said_in_other_words(turn) && !also_says_a_rival(turn);
    !turn.message.is_empty() && !turn.whole.is_reversed() && is_only_for_it && is_said
}

fn is_said_in_other_words(turn: &MessageTurn) -> bool {
    if is_a_hint(turn) {
        return gives_the_hint(turn);
    }
    denies_the_same_thing(turn) || tells_it_from_its_rivals(turn) && repeats_what_it_must(turn)
}

/// Where a greeting such as `Hello, Ada` is all that there is to judge, the name must be in it.
fn repeats_what_it_must(turn: &MessageTurn) -> bool {
    let mut echoes = turn
        .message
        .phrases
        .iter()
        .flatten()
        .filter(|word| matches!(word, Word::TypedText(_) | Word::TypedNumber));
    !turn.pair.expected.is_only_evidence
        || echoes.all(|echo| turn.said.phrases.iter().flatten().any(|word| word == echo))
}
