//! From the games of one size to what they show about each check.
//!
//! The referee judges single replies. The checks here compare games, or look at how one ended.

mod forfeit;
mod grids;
mod runs;
mod unreadable;

use super::observations::{GamesOfOneSize, Observations};
use super::quiz_check::QuizCheck;
use super::referee;
use crate::terminal::Limits;

pub fn observe<'a>(played: GamesOfOneSize<'a>, limits: &Limits) -> Observations<'a> {
    let seen = observe_once(played, limits);
    let findings = &seen.findings;
    let are_views_faulty =
        findings.has_failed(QuizCheck::Flip) || findings.has_failed(QuizCheck::Match);
    if are_views_faulty && findings.has_failed(QuizCheck::Wording) {
        // The fault may be what changed the wording, so look again with that in mind.
        return observe_once(GamesOfOneSize { are_views_faulty, ..played }, limits);
    }
    seen
}

fn observe_once<'a>(played: GamesOfOneSize<'a>, limits: &Limits) -> Observations<'a> {
    let mut seen = Observations::default();
    runs::judge(played.games, limits, &mut seen.findings);
    if !runs::is_any_move_answered(played.games) {
        return seen;
    }
    let true_grids = grids::judge(played, &mut seen);
    for (game_number, grid) in true_grids.into_iter().enumerate() {
        referee::follow(played, game_number, grid, &mut seen);
    }
    forfeit::judge(played, &mut seen);
    unreadable::judge(played, &mut seen.findings);
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::Folder;
    use crate::games::memoryquiz::facts::QuizGame;
    use crate::games::memoryquiz::made_up::{WHOLE_GAME, edit, right_game};
    use crate::games::memoryquiz::scouting::learn_dialect;
    use crate::games::memoryquiz::wording::Wording;
    use crate::transcript::{Ending, Transcript};
    use crate::verdict::Status;

    fn right_games() -> [Transcript; 2] {
        [right_game(WHOLE_GAME), right_game("a1b1 zzzz")]
    }

    /// Each check that does not pass, with its message.
    fn faults(transcripts: &[Transcript]) -> Vec<String> {
        let wording = Wording::load(&Folder::built_in("memoryquiz"), false).unwrap();
        let dialect = learn_dialect(transcripts, false);
        let games = QuizGame::read_all(transcripts, &dialect);
        let seen = observe(GamesOfOneSize::new(&games, &dialect, &wording), &Limits::default());
        let mut verdicts =
            seen.findings.conclude(&QuizCheck::AT_EACH_SIZE, &QuizCheck::BLOCKERS).verdicts;
        verdicts.retain(|_, verdict| verdict.status != Status::Passed);
        verdicts.iter().map(|(check, verdict)| format!("{check}: {}", verdict.message)).collect()
    }

    /// The faults after one edit to the whole game.
    fn faults_after(turn: usize, right: &str, wrong: &str) -> Vec<String> {
        let mut games = right_games();
        edit(&mut games[0], turn, right, wrong);
        faults(&games)
    }

    #[test]
    fn a_right_program_passes_everything() {
        assert_eq!(faults(&right_games()), [""; 0]);
    }

    #[test]
    fn a_card_too_many_in_the_flipped_view_costs_flip_alone() {
        assert_eq!(
            faults_after(2, " 1 --", " 1  1"),
            ["flip: size 4, turn 1, `a1b1`: the card at a2 was shown too, but it was not chosen"]
        );
    }

    #[test]
    fn a_pair_that_the_board_forgets_costs_match_alone() {
        assert_eq!(
            faults_after(4, "a  1  1", "a ** **"),
            [
                "match: size 4, turn 3, `a3a4`: the card at a1 was found, but the board does not show it"
            ]
        );
    }

    #[test]
    fn a_refused_move_costs_runs_alone() {
        let [whole, forfeited] = right_games();
        let mut refusing = right_game("a1a2 b1b2");
        let first_board = refusing.reply(1).to_owned();
        *refusing.reply_mut(2) = format!("Invalid move.\n{first_board}");
        assert_eq!(
            faults(&[whole, forfeited, refusing]),
            [
                "runs: size 4, turn 1, `a1a2`: the move is valid, but the program refused it and asked for the same turn again"
            ]
        );
    }

    #[test]
    fn a_wrong_count_costs_turns_alone() {
        assert_eq!(
            faults_after(10, "9 turns", "8 turns"),
            ["turns: size 4, turn 9, `d3d4`: the final count of turns should be 9, not 8"]
        );
    }

    #[test]
    fn going_on_after_the_last_pair_costs_win_alone() {
        let mut games = right_games();
        edit(&mut games[0], 10, "You won in 9 turns.\n", "Turn: 10  Move? ");
        games[0].ending = Ending::Waiting;
        assert_eq!(
            faults(&games),
            ["win: size 4, turn 9, `d3d4`: the game went on after the last pair"]
        );
    }

    #[test]
    fn other_words_for_a_win_cost_wording_alone() {
        let faults = faults_after(10, "You won", "Solved");
        assert!(matches!(&faults[..], [only] if only.starts_with("wording")), "{faults:?}");
    }

    #[test]
    fn a_win_after_a_forfeit_costs_forfeit_alone() {
        let mut games = right_games();
        edit(&mut games[1], 3, "You forfeit.", "You won!");
        assert_eq!(
            faults(&games),
            [
                "forfeit: size 4, turn 2, `zzzz`: the player gave up, but the program says `You won!`"
            ]
        );
    }

    #[test]
    fn one_grid_for_two_seeds_costs_grid_alone() {
        let [whole, forfeited] = right_games();
        let later = Transcript { seed: 1, ..whole.clone() };
        assert_eq!(
            faults(&[whole, later, forfeited]),
            [
                "grid: size 4: the grid was the same in all 2 games, though they started at different times"
            ]
        );
    }

    #[test]
    fn a_crash_after_the_last_line_costs_runs_alone() {
        let games = right_games().map(|game| Transcript { ending: Ending::Exception, ..game });
        assert_eq!(
            faults(&games),
            ["runs: after `zzzz`, the program crashed with an uncaught exception"]
        );
    }
}
