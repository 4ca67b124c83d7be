//! Two denials of one thing: `Impossible triangle` for `These sides do not form a triangle`.

use super::content::{Content, content_in_order, content_of_all, is_comparative, is_negation};
use super::message_turn::MessageTurn;

/// Whether the message is the solution's only denial, and the program denies the thing that it ends in.
pub fn denies_the_same_thing(turn: &MessageTurn) -> bool {
    let ([message], [said]) = (&turn.message.phrases[..], &turn.said.phrases[..]) else {
        return false;
    };
    let (words, own_words) = (turn.message.content(), content_of_all(&turn.said.phrases));
    let Some(thing) = content_in_order(message).last() else { return false };
    let is_a_thing = thing.len() > 1 && thing.starts_with(char::is_alphabetic);
    // `Not greater than the limit` and `not less than the limit` end alike.
    let compares = words.union(&own_words).any(|word| is_comparative(word));
    let negations = content_in_order(said).filter(|word| is_negation(word)).count();
    let mut against = turn.words_against();
    against.remove("you");
    is_a_thing
        && !is_negation(&thing)
        && denies(&words)
        && !turn.rivals().any(|rival| denies(&rival.content()))
        && negations == 1
        && own_words.contains(&thing)
        && own_words.is_disjoint(&against)
        && !compares
}

fn denies(words: &Content) -> bool {
    words.iter().any(|word| is_negation(word))
}
