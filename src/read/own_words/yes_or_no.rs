//! Reading the answer to a task that has only two: `ACCESS GRANTED` for `You may ride`, or `Leap: no`.

use super::content::{Content, content_of_all, is_negation};
use super::expected::Message;
use super::gist::gist_of;
use super::message_turn::MessageTurn;
use super::tone::{is_about_bad_input, is_refusal};
use super::words::{Phrase, Word};

const PERMISSIONS: [&str; 16] = [
    "able",
    "allowed",
    "permitted",
    "accepted",
    "acceptable",
    "approved",
    "granted",
    "eligible",
    "valid",
    "qualify",
    "pass",
    "passed",
    "ok",
    "okay",
    "may",
    "can",
];
const REFUSALS: [&str; 10] = [
    "denied",
    "refused",
    "rejected",
    "declined",
    "forbidden",
    "ineligible",
    "unacceptable",
    "fail",
    "failed",
    "disallowed",
];

/// In a task with two answers, whether the program gives the solution's. `None` if that is not clear.
pub fn agrees_on_yes_or_no(turn: &MessageTurn) -> Option<bool> {
    let (opposite, right) =
        turn.rivals().find_map(|rival| Some((rival, answer_in(turn.message, rival)?)))?;
    let has_other_rivals =
        turn.rivals_with_same_flow().any(|rival| rival != opposite && !is_refusal(&rival.phrases));
    if has_other_rivals {
        return None;
    }
    // `Not allowed` does not show which of two reasons for a refusal is meant.
    let is_another_no = |rival: &Message| {
        rival != opposite && is_refusal(&rival.phrases) && !is_about_bad_input(&rival.phrases)
    };
    let needs_its_reason = !right && turn.rivals_with_same_flow().any(is_another_no);
    yes_or_no_against(turn, opposite, right).filter(|&agrees| !(agrees && needs_its_reason))
}

/// Whether the program's answer is `right`, which the solution says in place of `opposite`.
fn yes_or_no_against(turn: &MessageTurn, opposite: &Message, right: bool) -> Option<bool> {
    // This can only agree. "A common year" and "not a common year" are rightly the other way round.
    if let [other] = turn.usage.ways_to_say(opposite)[..]
        && answer_by_mirror(turn.message, &turn.said.phrases, other) == Some(right)
        && !has_an_opposite_verdict(turn)
    {
        return Some(true);
    }
    // So can a bare answer. One the other way round may answer the opposite question.
    let is_bare = |way: &[Phrase], answer: bool| bare_answer(way) == Some(answer);
    let other_ways = turn.usage.ways_to_say(opposite);
    if is_bare(&turn.whole.phrases, right)
        && matches!(other_ways[..], [way] if is_bare(way, !right))
    {
        return Some(true);
    }
    let own = answer_to(turn.message, &turn.said.phrases)?;
    // "You may check it in" reads as a yes, so the program must also have words for the other answer.
    let has_other_answer =
        turn.usage.messages_for.keys().any(|way| answer_to(opposite, way) == Some(!own));
    let is_its_only_such_answer = turn
        .usage
        .ways_to_say(opposite)
        .iter()
        .all(|way| *way != turn.said.phrases && answer_to(opposite, way) != Some(own));
    let is_clear = has_other_answer || own == right && is_its_only_such_answer;
    if is_clear { Some(own == right) } else { None }
}

/// `A common year` has a word of `A leap year`, but the thesaurus knows it for the opposite.
fn has_an_opposite_verdict(turn: &MessageTurn) -> bool {
    let gist = gist_of(&turn.said.text());
    turn.message.gist().iter().any(|claim| gist.contains(&claim.opposite()))
}

/// Whether a message is a yes or a no, if `rival` is its opposite.
fn answer_in(message: &Message, rival: &Message) -> Option<bool> {
    let (own, other) = (message.content(), rival.content());
    if let (Some(answer), Some(opposite)) = (permission_in(&own), permission_in(&other))
        && answer != opposite
    {
        return Some(answer);
    }
    let is_mirrored = subject(&own) == subject(&other) && is_negated(&own) != is_negated(&other);
    if is_mirrored { Some(!is_negated(&own)) } else { None }
}

/// The answer in lines that say nothing but yes or no, or true or false.
fn bare_answer(lines: &[Phrase]) -> Option<bool> {
    // `Yes, it is one` says no more.
    let words = &content_of_all(lines) - &["1".to_owned()].into();
    match &Vec::from_iter(words)[..] {
        [word] if is_yes(word) => Some(true),
        [word] if is_negation(word) => Some(false),
        _ => None,
    }
}

/// Whether a program's lines say yes or no to what `message` is about. A bare answer says neither.
fn answer_to(message: &Message, lines: &[Phrase]) -> Option<bool> {
    let (wanted, found) = (message.content(), words_of(lines));
    if permission_in(&wanted).is_some()
        && let Some(answer) = permission_in(&found)
    {
        return Some(answer);
    }
    let own_subject = subject(&found);
    let is_same_subject = !own_subject.is_empty() && own_subject.is_subset(&subject(&wanted));
    let says_which = is_negated(&found) || found.iter().any(|word| is_yes(word));
    let is_whole_claim = permission_in(&wanted).is_none() && subject(&wanted).len() <= 2;
    if is_same_subject && (says_which || is_whole_claim) { Some(!is_negated(&found)) } else { None }
}

/// Whether `own` and `other` are one sentence with and without a "not", about something that
/// `message` names too. If so, whether `own` is the yes.
fn answer_by_mirror(message: &Message, own: &[Phrase], other: &[Phrase]) -> Option<bool> {
    let (own, other) = (words_of(own), words_of(other));
    // Each word by its start, so that "goes" is "go".
    let stems = |words: &Content| -> Content {
        subject(words).iter().map(|word| word.chars().take(2).collect()).collect()
    };
    let is_about_it = !subject(&own).is_disjoint(&subject(&message.content()));
    let is_mirrored = stems(&own) == stems(&other) && is_negated(&own) != is_negated(&other);
    (is_about_it && is_mirrored).then_some(!is_negated(&own))
}

/// The words of some lines, in which "no problem" denies nothing.
fn words_of(lines: &[Phrase]) -> Content {
    let no_problem = [Word::Plain("no".into()), Word::Plain("problem".into())];
    let mut lines = lines.to_vec();
    for line in &mut lines {
        if let Some(at) = line.windows(2).position(|pair| pair == no_problem) {
            line.splice(at..at + 2, [Word::Plain("ok".into())]);
        }
    }
    content_of_all(&lines)
}

/// Whether these words allow something, or forbid it.
fn permission_in(words: &Content) -> Option<bool> {
    let has_one_of = |list: &[&str]| list.iter().any(|word| words.contains(*word));
    match (has_one_of(&PERMISSIONS), has_one_of(&REFUSALS)) {
        // In "Sorry, you may come back next year", the permission is for something else.
        (true, false) if words.contains("sorry") && !is_negated(words) => None,
        (true, false) => Some(!is_negated(words)),
        (false, true) if !words.contains("not") => Some(false),
        _ => None,
    }
}

fn is_negated(words: &Content) -> bool {
    words.iter().any(|word| is_negation(word))
}

fn is_yes(word: &str) -> bool {
    ["yes", "yep", "yeah", "true"].contains(&word)
}

/// What is affirmed or denied.
fn subject(words: &Content) -> Content {
    let is_part_of_it = |word: &&String| !is_negation(word) && !is_yes(word) && *word != "you";
    words.iter().filter(is_part_of_it).cloned().collect()
}
