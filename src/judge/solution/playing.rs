//! Playing one game, in which the referee follows each reply and chooses each line.

use anyhow::Result;
use serde_json::json;

use super::referee::Referee;
use super::stored::Rules;
use crate::play::{LiveGame, MOST_SIDE_QUESTIONS};
use crate::read::prompts::{PLAYER_NAME, asks_for_key, asks_for_name, without_key_prompt};
use crate::transcript::{Ending, Transcript};

pub struct FollowedGame {
    pub transcript: Transcript,
    /// For each turn as the referee counts them, the turns of the transcript that it is made of.
    /// There are several where the program paused, or asked for a name.
    pub turns: Vec<Vec<usize>>,
}

impl FollowedGame {
    /// The game up to the end of one of the referee's turns.
    pub fn until(&self, turn: usize) -> Transcript {
        let last = self.turns.get(turn).and_then(|own| own.first());
        self.transcript.until(last.copied().unwrap_or(self.transcript.exchanges.len()))
    }

    pub fn reply(&self, turn: usize) -> String {
        self.turns.get(turn).into_iter().flatten().map(|&own| self.transcript.reply(own)).collect()
    }
}

/// Gives the `turns` of a [`FollowedGame`]. A reply in which the program crashes is not passed on.
pub fn follow(
    live: &mut LiveGame,
    referee: &mut Referee,
    rules: &Rules,
) -> Result<Vec<Vec<usize>>> {
    let mut turns = Vec::new();
    loop {
        let first = live.transcript().exchanges.len();
        let text = reply_past_side_questions(live, rules)?;
        turns.push((first..=live.transcript().exchanges.len()).collect());
        let ending = live.transcript().ending;
        if ending.is_broken() {
            return Ok(turns);
        }
        let request =
            json!({"do": "take_reply", "text": text, "has_ended": ending != Ending::Waiting});
        match referee.ask::<Option<String>>(&request)? {
            Some(line) => live.type_line(&line)?,
            None => return Ok(turns),
        }
    }
}

fn reply_past_side_questions(live: &mut LiveGame, rules: &Rules) -> Result<String> {
    let is_opening = live.transcript().exchanges.is_empty();
    let mut text = String::new();
    for _ in 0..MOST_SIDE_QUESTIONS {
        let reply = live.transcript().last_reply();
        if live.transcript().ending != Ending::Waiting {
            break;
        } else if !rules.pauses && asks_for_key(reply) {
            text += without_key_prompt(reply);
            live.type_line("")?;
        } else if is_opening && !rules.asks_name && asks_for_name(reply) {
            text += &format!("{reply}\n");
            live.type_line(PLAYER_NAME)?;
        } else {
            break;
        }
    }
    Ok(text + live.transcript().last_reply())
}
