//! A look at what sets a message apart from its rivals, in whatever words: `refused` for `Declined: too heavy`.
//!
//! A program that keeps one reply for each of the solution's messages sorts the inputs rightly. It
//! could still have two replies swapped, or one that says something else. So each reply must have
//! something in common with its message and nothing against it, and of any two, one must show which it is.

use super::claims::{Claim, Clause, claims_of_word};
use super::evidence::Evidence;
use super::expected::Message;
use super::meaning::says;
use super::message_turn::MessageTurn;
use super::tone::{is_refusal, sounds_empty};
use super::words::Phrase;

/// Whether the program's reply is told from each rival, by its own words or by those for the rival.
pub fn tells_it_from_its_rivals(turn: &MessageTurn) -> bool {
    let evidence = Evidence::new(turn, turn.message, &turn.clauses.phrases);
    evidence.is_plausible() && turn.rivals().all(|rival| rules_out(turn, &evidence, rival))
}

fn rules_out(turn: &MessageTurn, evidence: &Evidence, rival: &Message) -> bool {
    let (wanted, rivals) = (turn.message.claims(), rival.claims());
    let is_said = |clause: &[Phrase]| says(clause, rival, &turn.part.choices);
    if !rivals.is_subset(&wanted) && turn.clauses.phrases.chunks(1).any(is_said) {
        return false;
    }
    if !turn.rivals_with_same_flow().any(|other| other == rival) {
        return true;
    }
    let rivals_ways = turn.usage.ways_to_say(rival);
    let shows_which_it_is =
        |way: &&[Phrase]| Evidence::new(turn, rival, way).has_evidence_against(turn.message);
    let is_told_by_rival = !rivals_ways.is_empty() && rivals_ways.iter().all(shows_which_it_is);
    let is_told_by_itself = evidence.has_evidence_against(rival);
    let rivals_words = evidence.words_of(rival);
    if rivals_words.is_empty() {
        // `Approved` has nothing to set it apart from `Approved with a fee`, but what it lacks.
        return is_told_by_itself || is_told_by_rival || wanted.is_subset(&rivals);
    }
    // A rival's word may come beside the message's own, but not in place of one.
    let is_beside = evidence.is_told_by_values(rival) || evidence.has_all_that_is_not_in(rival);
    let is_an_answer = rivals_words.iter().any(Claim::is_a_verdict);
    is_told_by_itself && is_beside && (!is_an_answer || is_told_by_rival || evidence.denies(rival))
}

/// Whether the reply is more like a message after which the game goes another way. A complaint that
/// comes before the next prompt must not pass for the last word that the list is empty.
pub fn leans_to_another_course(turn: &MessageTurn) -> bool {
    if turn.message.is_empty() || turn.message.value_count() > 0 {
        return false;
    }
    let (own, right) = (&turn.said.phrases, &turn.message.phrases);
    let evidence = Evidence::new(turn, turn.message, own);
    let leans_to = |rival: &Message| {
        let says_empty_as = |one: &[Phrase], other: &[Phrase]| {
            sounds_empty(own) && sounds_empty(one) && !sounds_empty(other)
        };
        let complains_as_rival =
            complains(own) && sounds_empty(right) && is_refusal(&rival.phrases);
        let is_like_rival = complains_as_rival
            || says_empty_as(&rival.phrases, right)
            || !evidence.words_of(rival).is_empty();
        is_like_rival && !says_empty_as(right, &rival.phrases) && !evidence.is_told_by_words(rival)
    };
    let takes_another_course = |rival: &&Message| {
        rival.value_count() == 0 && !turn.rivals_with_same_flow().any(|other| other == *rival)
    };
    turn.rivals().filter(takes_another_course).any(leans_to)
}

fn complains(lines: &[Phrase]) -> bool {
    let complaint = claims_of_word("error");
    lines.iter().any(|line| !Clause::of(line).claims().is_disjoint(&complaint))
}

/// Whether the reply is the program's way to say `rival`, and could not be one to say the right message.
pub fn is_meant_for(turn: &MessageTurn, rival: &Message) -> bool {
    let evidence = Evidence::new(turn, rival, &turn.clauses.phrases);
    evidence.is_plausible()
        && evidence.has_evidence_against(turn.message)
        && evidence.words_of(turn.message).is_empty()
}

/// Whether the program says `rival` here, and the right message where `rival` is right, each in
/// words that are all understood.
pub fn is_swapped_with(turn: &MessageTurn, rival: &Message) -> bool {
    let is_plainly = |lines: &[Phrase], said: &Message, right: &Message| {
        let evidence = Evidence::new(turn, said, lines);
        evidence.is_all_understood()
            && evidence.is_plausible()
            && evidence.has_evidence_against(right)
            && evidence.words_of(right).is_empty()
    };
    let [rivals_way] = turn.usage.ways_to_say(rival)[..] else { return false };
    // `I am younger than you` says `You are older than me`.
    let is_turned_round =
        |claim: &Claim| claim.is_a_rank() && rival.gist().contains(&claim.opposite());
    !turn.message.gist().iter().any(is_turned_round)
        && is_plainly(&turn.clauses.phrases, rival, turn.message)
        && is_plainly(rivals_way, turn.message, rival)
}
