//! Good news and bad news: `Sorry, too short` for `You may not ride`, or `Bad luck!` for `You lose`.
//!
//! A message is news only if it plainly is. Whether two classes "clash" is neither good nor bad, so
//! there `Great!` says nothing.

use super::claims::{Claim, Claims, Clause, Idea};
use super::content::{Content, content_of_all};
use super::expected::Message;
use super::tone::is_refusal;
use super::words::Phrase;

const CHEERS: [&str; 11] = [
    "great", "enjoy", "bravo", "good", "happy", "glad", "nice", "perfect", "awesome", "fine", "yes",
];
const REGRETS: [&str; 9] =
    ["warning", "suspended", "sorry", "unfortunately", "sadly", "alas", "bad", "too", "must"];
const LIMITS: [&str; 3] = ["limit", "maximum", "max"];

/// `None` if the message is neither good news nor bad, or is both.
pub fn is_good_news(message: &Message) -> Option<bool> {
    let (is_good, is_bad) = news_in(&message.claims(), &message.content());
    (is_good != is_bad).then_some(is_good)
}

/// The same for a program's lines, in which a cheer or a bare "not" counts too.
pub fn sounds_like_good_news(lines: &[Phrase]) -> Option<bool> {
    let claims: Claims = lines.iter().flat_map(|line| Clause::of(line).claims()).collect();
    let cheers = |line: &Phrase| {
        let line = std::slice::from_ref(line);
        has_one_of(&CHEERS, &content_of_all(line)) && !is_refusal(line)
    };
    match news_in(&claims, &content_of_all(lines)) {
        (false, false) => {
            let (is_good, is_bad) = (lines.iter().any(cheers), is_refusal(lines));
            (is_good != is_bad).then_some(is_good)
        }
        (is_good, is_bad) => (is_good != is_bad).then_some(is_good),
    }
}

/// Whether there is good news, and whether there is bad.
fn news_in(claims: &Claims, words: &Content) -> (bool, bool) {
    // `Red wins` is good news only for Red.
    let is_the_players = words.contains("you") || !words.contains("win") && !words.contains("lose");
    let news_of = |claim: &Claim| match &claim.idea {
        idea if idea.is_about_news() && (is_the_players || !claim.is_a_rank()) => {
            Some(claim.is_affirmed)
        }
        Idea::Above(thing) if LIMITS.contains(&thing.as_str()) => Some(!claim.is_affirmed),
        _ => None,
    };
    let news: Vec<bool> = claims.iter().filter_map(news_of).collect();
    (news.contains(&true), news.contains(&false) || has_one_of(&REGRETS, words))
}

fn has_one_of(list: &[&str], words: &Content) -> bool {
    list.iter().any(|word| words.contains(*word))
}
