//! A second look at a reply that does not say a message as a whole: one of its clauses may.
//!
//! `It is fine, no need to charge` does not deny "fine", and `The keeper went left and saved it`
//! says two of the solution's lines. This look can only clear a reply. It never fails one.

use super::content::{Content, content, is_negation};
use super::expected::Message;
use super::meaning::says;
use super::message_turn::MessageTurn;
use super::said::Said;
use super::sentences::{split, with_numbers_for_blanks};
use super::spelling::respelled;
use super::tone::is_refusal;
use super::words::{Phrase, Word};

/// The same reply with a clause in place of each line, in the spelling of `messages`.
pub fn in_clauses(said: &Said, messages: &[&Message]) -> Said {
    let mut clauses = Said::default();
    for text in said.texts.iter().flat_map(|line| split(line)) {
        clauses.phrases.push(respelled(&with_numbers_for_blanks(&text), messages));
        clauses.texts.push(text);
    }
    clauses
}

/// Whether some clause says the message, and no other says anything against it.
pub fn a_clause_says_it(turn: &MessageTurn) -> bool {
    let clauses = &turn.clauses.phrases;
    let (for_it, others): (Vec<&Phrase>, Vec<&Phrase>) =
        clauses.iter().partition(|clause| states(clause, turn));
    !for_it.is_empty() && others.iter().all(|clause| is_harmless(clause, turn))
}

/// Whether two clauses differ only by a "not", as in `It is prime. It is not prime.`
pub fn says_it_both_ways(turn: &MessageTurn) -> bool {
    let clauses: Vec<Content> = turn.clauses.phrases.iter().map(|clause| content(clause)).collect();
    let wanted = turn.message.content();
    has_mirror(turn)
        && clauses.iter().filter(|words| words.contains("not")).any(|denial| {
            let claim = denial - &["not".to_owned()].into();
            !claim.is_disjoint(&wanted) && clauses.contains(&claim)
        })
}

fn states(clause: &Phrase, turn: &MessageTurn) -> bool {
    says(std::slice::from_ref(clause), turn.message, &turn.part.choices)
        || denies_the_only_rival(clause, turn)
}

/// `Not even` says `Odd`, if the solution has no third answer.
fn denies_the_only_rival(clause: &Phrase, turn: &MessageTurn) -> bool {
    let [rival] = turn.rivals().collect::<Vec<_>>()[..] else { return false };
    let is_denial = |word: &Word| content(std::slice::from_ref(word)) == ["not".to_owned()].into();
    let is_false = |word: &Word| *word == Word::Plain("false".into());
    let mut affirmed = clause.clone();
    affirmed.retain(|word| !is_denial(word) && !is_false(word));
    affirmed.len() + 1 == clause.len()
        && !is_refusal(&rival.phrases)
        && says(&[affirmed], rival, &turn.part.choices)
}

/// Whether a clause that does not say the message leaves it standing.
fn is_harmless(clause: &Phrase, turn: &MessageTurn) -> bool {
    let (words, wanted) = (content(clause), turn.message.content());
    let is_telling = |word: &&String| !is_negation(word) && *word != "you";
    let has_rivals_word = turn.words_against().intersection(&words).any(|w| is_telling(&w));
    let is_negated = words.iter().any(|word| is_negation(word));
    if has_rivals_word {
        // `Too big for a letter` rules a letter out, as a "not" would.
        let is_ruled_out = words.contains("too") && !turn.part.vocabulary().contains("too");
        return is_negated || is_ruled_out || is_the_players_move(clause, turn);
    }
    // `It is prime, and it is not prime` has the message's own words the other way round.
    let has_own_word = wanted.intersection(&words).any(|word| is_telling(&word));
    let is_same_way_round = is_negated == wanted.iter().any(|word| is_negation(word));
    !has_own_word || is_same_way_round || !has_mirror(turn) && !is_negated
}

/// Whether a rival is the message with a "not" added or taken out.
fn has_mirror(turn: &MessageTurn) -> bool {
    let wanted = turn.message.content();
    turn.rivals()
        .any(|rival| rival.content().symmetric_difference(&wanted).all(|word| is_negation(word)))
}

/// In `You shot left, and the keeper went right`, the first clause says nothing of the keeper.
fn is_the_players_move(clause: &Phrase, turn: &MessageTurn) -> bool {
    let is_the_player = |word: &str| word == "you" || word == "player";
    let starts_with_player = matches!(clause.first(), Some(Word::Plain(w)) if is_the_player(w));
    let mut subject = turn.message.content();
    for rival in turn.rivals() {
        subject = &subject & &rival.content();
    }
    let names_subject = |other: &Phrase| !content(other).is_disjoint(&subject);
    starts_with_player
        && turn.solution.is_random()
        && !turn.part.vocabulary().iter().any(|word| is_the_player(word))
        && !names_subject(clause)
        && turn.clauses.phrases.iter().any(|other| states(other, turn) && names_subject(other))
}
