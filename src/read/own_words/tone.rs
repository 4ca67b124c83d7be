//! Good news and bad news: `Sorry, too short` for `You may not ride`, or `Bad luck!` for `You lose`.
//!
//! Tone counts only where the solution's own two answers are plainly good and bad. Whether two
//! classes "clash" is neither, so there `Great!` says nothing.

use super::expected::Message;
use super::message_turn::MessageTurn;
use super::words::{Content, Phrase, content_of_all, is_about_bad_input, is_negation};
use super::yes_or_no::permission_in;

const CHEERS: [&str; 8] =
    ["congratulation", "congrat", "great", "yay", "hooray", "hurray", "enjoy", "bravo"];
const REGRETS: [&str; 5] = ["sorry", "unfortunately", "unlucky", "sadly", "alas"];

/// Whether the program cheers or regrets just where the solution gives that kind of news.
pub fn has_the_tone_of_the_message(turn: &MessageTurn) -> bool {
    let rivals = turn.rivals_with_same_flow().filter(|rival| !rival.is_empty());
    let [rival] = rivals.collect::<Vec<_>>()[..] else { return false };
    let (Some(is_good), Some(rival_is_good)) = (is_good_news(turn.message), is_good_news(rival))
    else {
        return false;
    };
    let rivals_ways = turn.usage.ways_to_say(rival);
    let rivals_words = &rival.content() - &turn.message.content();
    // The news may be a clause in a line that is about something else: `Bad luck, it was cup 3`.
    let said =
        if turn.said.phrases.is_empty() { &turn.clauses.phrases } else { &turn.said.phrases };
    is_good != rival_is_good
        && tone_of(said) == Some(is_good)
        && !is_about_bad_input(said)
        && content_of_all(said).is_disjoint(&rivals_words)
        && permission_in(&content_of_all(said)) != Some(rival_is_good)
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
