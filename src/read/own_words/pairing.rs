//! Which of a random solution's games a program's game is most like.

use std::cmp::Reverse;

use super::claims::Claims;
use super::closeness::closeness;
use super::content::{Content, content_in_order};
use super::expected::{Expected, Message};
use super::gist::gist_in;
use super::parts::Part;
use super::reply::{Line, Reply};
use super::solution::Solution;

/// A number that agrees says far more about which game this is than a word does.
const VALUE_WEIGHT: i64 = 10;
const WORD_WEIGHT: i64 = 3;
/// A missing word costs 1, and this much more if a rival stands in its place.
const RIVAL_WEIGHT: i64 = 3;

/// One turn of a program's game, with the solution's turn that it is held against.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub expected: &'a Expected,
    pub reply: &'a Reply,
}

impl Pair<'_> {
    /// Whether the solution answers by a sign here, and the program lacks it or has it beside other words.
    pub fn signs_differ(self) -> bool {
        !self.expected.signed_lines.is_empty()
            && self.expected.reply.lines_with_signs() != self.reply.lines_with_signs()
    }
}

pub fn pairs<'a>(right: &'a [Expected], game: &'a [Reply]) -> impl Iterator<Item = Pair<'a>> {
    right.iter().zip(game).map(|(expected, reply)| Pair { expected, reply })
}

/// Whether two games have as many turns, and both end or both go on waiting.
pub fn has_same_flow(right: &[Expected], game: &[Reply]) -> bool {
    right.len() == game.len()
        && right.last().map(|last| last.reply.waits) == game.last().map(|last| last.waits)
}

/// Whether a game shows that its program goes on where the solution would have ended.
pub fn goes_on_after_end(outcomes: &[Vec<Expected>], game: &[Reply]) -> bool {
    game.last().is_some_and(|last| last.waits)
        && !outcomes.iter().any(|right| has_same_flow(right, game))
        && outcomes.iter().any(|right| right.len() <= game.len())
}

/// The indices of the outcomes whose flow fits best, the likeliest first, each with its score.
///
/// If the program `plays_on` after the end, an outcome only has to fit the start of its game.
pub fn likeliest(
    solution: &Solution,
    outcomes: &[Vec<Expected>],
    game: &[Reply],
    plays_on: bool,
) -> Vec<(usize, i64)> {
    let flow_fits: Vec<u8> = outcomes.iter().map(|right| flow_fit(right, game, plays_on)).collect();
    let best_flow = flow_fits.iter().max();
    let words: Vec<Content> = game.iter().map(|reply| telling_words(reply, &game[0])).collect();
    // With one outcome there is nothing to choose, so the replies need not be read so closely.
    let gists: Vec<Claims> = game
        .iter()
        .map(|reply| if outcomes.len() > 1 { gist_in(reply) } else { Claims::new() })
        .collect();
    let mut ranked = Vec::new();
    for (outcome, right) in outcomes.iter().enumerate() {
        if Some(&flow_fits[outcome]) == best_flow {
            let scores = pairs(right, game).enumerate().map(|(turn, pair)| {
                score(solution, pair, &words[turn]) + gist_score(pair.expected, &gists[turn])
            });
            // A program's next game may agree with a longer outcome by chance, so there only disagreement counts.
            ranked.push((
                outcome,
                scores.map(|score| if plays_on { score.min(0) } else { score }).sum::<i64>(),
            ));
        }
    }
    ranked.sort_by_key(|&(outcome, score)| (Reverse(score), outcomes[outcome].len()));
    ranked
}

/// A reply's words, without those of a menu that the opening has too. A menu names every choice.
fn telling_words(reply: &Reply, opening: &Reply) -> Content {
    let is_menu =
        |line: &Line| opening.waits && opening.lines.iter().any(|first| first.form == line.form);
    let lines = reply.lines.iter().filter(|line| !is_menu(line));
    lines.flat_map(|line| content_in_order(&line.form)).collect()
}

/// `You win` agrees with `Correct!` and not with `You lose`, though it shares a word only with the second.
fn gist_score(expected: &Expected, gist: &Claims) -> i64 {
    let mut score = 0;
    for claim in expected.messages.iter().flat_map(Message::gist) {
        match (gist.contains(claim), gist.contains(&claim.opposite())) {
            (true, false) => score += WORD_WEIGHT,
            (false, true) => score -= WORD_WEIGHT + RIVAL_WEIGHT,
            _ => {}
        }
    }
    score
}

fn flow_fit(right: &[Expected], game: &[Reply], plays_on: bool) -> u8 {
    if plays_on {
        u8::from(right.len() <= game.len())
    } else {
        u8::from(right.len() == game.len()) + u8::from(has_same_flow(right, game))
    }
}

/// How well one turn agrees. `words` are those of the program's reply.
fn score(solution: &Solution, pair: Pair, words: &Content) -> i64 {
    let Pair { expected, reply } = pair;
    let mut score = 0;
    for &value in &expected.values {
        let right = &expected.reply.numbers[value].number;
        let is_shown = reply
            .numbers
            .iter()
            .any(|shown| closeness(right, &shown.number, &solution.comparison).is_some());
        score += if is_shown { VALUE_WEIGHT } else { -VALUE_WEIGHT };
    }
    // Of the dice 2 and 5 and the dice 5 and 2, the likelier is in the program's order.
    let mut shown = reply.numbers.iter();
    let is_in_order = expected.values.iter().all(|&value| {
        shown.any(|shown| shown.number.value == expected.reply.numbers[value].number.value)
    });
    score += i64::from(is_in_order && expected.values.len() > 1);
    for text in &expected.texts {
        score += if reply.text.contains(text.text.trim()) { VALUE_WEIGHT } else { -VALUE_WEIGHT };
    }
    if pair.signs_differ() {
        score -= WORD_WEIGHT;
    }
    let mut words = words.clone();
    words.extend(reply.numbers.iter().map(|shown| shown.number.value.to_string()));
    for (message, part) in expected.messages.iter().zip(solution.parts(expected)) {
        score += message_score(message, part, &words);
    }
    score
}

fn message_score(message: &Message, part: &Part, words: &Content) -> i64 {
    let mut rivals: Vec<Content> =
        part.rivals(message).map(|rival| rival.message.content()).collect();
    if rivals.iter().any(|rival| !rival.is_empty()) {
        rivals.retain(|rival| !rival.is_empty());
    }
    // A word that every rival has too says nothing of which game this is.
    let mut telling = message.content();
    telling.retain(|word| !rivals.iter().all(|rival| rival.contains(word)));
    let mut score = telling.intersection(words).count() as i64 * WORD_WEIGHT;
    let missing = telling.difference(words).count() as i64;
    if missing > 0 {
        let says_a_rival = rivals.iter().any(|rival| !rival.is_empty() && rival.is_subset(words));
        score -= missing.min(RIVAL_WEIGHT) + if says_a_rival { RIVAL_WEIGHT } else { 0 };
    }
    score
}
