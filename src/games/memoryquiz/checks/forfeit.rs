//! `forfeit`: `zzzz` ends the game, without a claim of victory.

use crate::games::memoryquiz::dialect::Dialect;
use crate::games::memoryquiz::facts::QuizGame;
use crate::games::memoryquiz::observations::{GamesOfOneSize, Observations, failure};
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::read::grid::Screen;
use crate::read::prompts::is_over;
use crate::read::victory::false_claim;
use crate::text::clip;
use crate::transcript::Ending;
use crate::transcript::clean::before_crash;

/// The most characters of a false claim that a message quotes.
const LONGEST_QUOTE: usize = 70;

pub fn judge(played: GamesOfOneSize, seen: &mut Observations) {
    let forfeits: Vec<(&QuizGame, usize)> =
        played.games.iter().filter_map(|game| Some((game, game.forfeit_turn()?))).collect();
    let always_breaks = forfeits.iter().all(|(game, turn)| game.broke_at(*turn));
    for (game, turn) in forfeits {
        // A crash in only some of the forfeits has another cause, and is for `runs`.
        if game.broke_at(turn) && !always_breaks {
            continue;
        }
        match fault_in(game, turn, played.dialect, seen) {
            Some(what) => {
                seen.findings.saw_wrong(QuizCheck::Forfeit, turn, || failure(game, turn, &what))
            }
            None => seen.findings.saw_right(QuizCheck::Forfeit),
        }
    }
}

fn fault_in(
    game: &QuizGame,
    turn: usize,
    dialect: &Dialect,
    seen: &Observations,
) -> Option<String> {
    let parting = screen_at(game, turn, dialect).text;
    // A crash after the parting words is for `runs` alone.
    let did_crash_come_last = seen.crashes_on_leaving || !parting.is_empty();
    if game.broke_at(turn) && !did_crash_come_last {
        return Some("the program does not survive a forfeit".into());
    }
    if goes_on(game, turn, &parting, dialect) {
        return Some("the game went on after the forfeit".into());
    }
    let claim = false_claim(&dialect.unusual(&parting), &seen.win_words)?;
    Some(format!(
        "the player gave up, but the program says `{}`",
        clip(claim.trim(), LONGEST_QUOTE)
    ))
}

fn goes_on(game: &QuizGame, turn: usize, parting: &[&str], dialect: &Dialect) -> bool {
    let asks_again = !is_over(game.transcript, turn)
        && !parting.is_empty()
        && dialect.usual_lines.ends_at_prompt(&parting.join("\n"));
    // If the program was still waiting, the player typed one more move.
    if game.last_turn() == turn {
        return asks_again;
    }
    let draws_the_move = !screen_at(game, turn + 1, dialect).views.is_empty();
    let waits_in_silence = parting.is_empty() && game.transcript.ending == Ending::Waiting;
    asks_again || draws_the_move || waits_in_silence
}

fn screen_at<'a>(game: &QuizGame<'a>, turn: usize, dialect: &Dialect) -> Screen<'a> {
    dialect.read(before_crash(game.transcript.reply(turn)), game.size)
}
