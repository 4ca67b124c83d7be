//! Good news and bad news: `Sorry, too short` for `You may not ride`, or `Bad luck!` for `You lose`.
//!
//! Tone counts only where the solution's own two answers are plainly good and bad. Whether two
//! classes "clash" is neither, so there `Great!` says nothing.

use super::expected::Message;
use super::message_turn::MessageTurn;
use super::words::{Content, Phrase, content_of_all, is_complaint, is_negation};
use super::yes_or_no::permission_in;

const CHEERS: [&str; 8] =
    ["congratulation", "congrat", "great", "yay", "hooray", "hurray", "enjoy", "bravo"];
const REGRETS: [&str; 5] = ["sorry", "unfortunately", "unlucky", "sadly", "alas"];

/// Whether the program cheers or regrets just where the solution gives that kind of news.
pub fn has_the_tone_of_the_message(turn: &MessageTurn) -> bool {
    let [rival] = turn.rivals_with_same_flow().collect::<Vec<_>>()[..] else { return false };
    let (Some(is_good), Some(rival_is_good)) = (is_good_news(turn.message), is_good_news(rival))
    else {
        return false;
    };
    let rivals_ways = turn.usage.ways_to_say(rival);
    let rivals_words = &rival.content() - &turn.message.content();
    is_good != rival_is_good
        && tone_of(&turn.said.phrases) == Some(is_good)
        && !turn.said.phrases.iter().any(is_complaint)
        && content_of_all(&turn.said.phrases).is_disjoint(&rivals_words)
        && permission_in(&content_of_all(&turn.said.phrases)) != Some(rival_is_good)
        && !rivals_ways.is_empty()
        && rivals_ways.iter().all(|way| tone_of(way) != Some(is_good))
}

fn is_good_news(message: &Message) -> Option<bool> {
    let words = message.content();
    let is_a_result = words.contains("you") && !words.iter().any(|word| is_negation(word));
    match (words.contains("win"), words.contains("lose")) {
        (true, false) if is_a_result => Some(true),
        (false, true) if is_a_result => Some(false),
        _ => permission_in(&words),
    }
}

/// Whether the lines cheer. `None` if they neither cheer nor regret, or do both.
fn tone_of(lines: &[Phrase]) -> Option<bool> {
    let words: Content = content_of_all(lines);
    let has = |wanted: &[&str]| wanted.iter().all(|word| words.contains(*word));
    let cheers =
        CHEERS.iter().any(|word| has(&[word])) || has(&["well", "done"]) || has(&["good", "new"]);
    let regrets = REGRETS.iter().any(|word| has(&[word])) || has(&["bad", "luck"]);
    if cheers == regrets || cheers && has(&["not"]) { None } else { Some(cheers) }
}
