//! `runs`: the program takes moves and answers them, and never crashes or hangs.

use crate::games::findings::Findings;
use crate::games::memoryquiz::facts::{QuizGame, SIZE_TURN};
use crate::games::memoryquiz::observations::failure;
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::judge::runs::{bad_ending, is_answered, unanswered};
use crate::terminal::Limits;
use crate::transcript::Ending;
use crate::verdict::Verdict;

pub fn is_any_move_answered(games: &[QuizGame]) -> bool {
    games
        .iter()
        .any(|game| game.moves.iter().any(|played| is_answered(game.transcript, played.turn)))
}

pub fn judge(games: &[QuizGame], limits: &Limits, findings: &mut Findings<QuizCheck>) {
    let ever_answers = is_any_move_answered(games);
    for game in games {
        match fault_in(game, limits, ever_answers) {
            Some(fault) => findings.saw_wrong(QuizCheck::Runs, game.last_turn(), || fault),
            None => findings.saw_right(QuizCheck::Runs),
        }
        // The player makes no move on a board of the wrong size, and leaves the program waiting.
        if game.last_turn() == SIZE_TURN && game.transcript.ending == Ending::Waiting {
            let what = format!("no board of {0} rows of {0} cards was shown", game.size);
            findings.saw_wrong(QuizCheck::Match, SIZE_TURN, || failure(game, SIZE_TURN, &what));
        }
    }
}

fn fault_in(game: &QuizGame, limits: &Limits, ever_answers: bool) -> Option<Verdict> {
    // A move typed after a forfeit is not valid input.
    let was_input_valid = game.forfeit_turn().is_none_or(|turn| turn == game.last_turn());
    if was_input_valid && let Some(fault) = bad_ending(game.transcript, limits) {
        Some(fault)
    } else if ends_in_silence(game, ever_answers) {
        Some(unanswered(game.transcript, game.last_turn()))
    } else if game.last_turn() == SIZE_TURN && game.ended_at(SIZE_TURN) {
        Some(failure(game, SIZE_TURN, "the program exited before it took a move"))
    } else {
        None
    }
}

fn ends_in_silence(game: &QuizGame, ever_answers: bool) -> bool {
    let Some(last_move) = game.moves.last() else { return false };
    if game.forfeit_turn().is_some() || is_answered(game.transcript, last_move.turn) {
        return false;
    }
    match game.transcript.ending {
        Ending::Waiting => true,
        // The grader stopped the game, so the silence is not the program's.
        Ending::CutShort => false,
        // A program that answers other moves does run.
        _ => !ever_answers,
    }
}
