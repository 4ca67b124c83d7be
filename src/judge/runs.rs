//! The failures of a program that does not run properly: it crashes, hangs, or does not answer.

use crate::play::what_went_wrong;
use crate::terminal::Limits;
use crate::transcript::{Ending, Transcript};
use crate::verdict::{Evidence, Verdict};

/// A shell's statuses for a command that it may not run, or cannot find.
const SHELL_REFUSALS: [i32; 2] = [126, 127];

/// The failure that the end of `game` shows: a crash, a limit, or an exit before any input.
pub fn bad_ending(game: &Transcript, limits: &Limits) -> Option<Verdict> {
    let message = match (game.exchanges.last(), game.ending) {
        (None, Ending::Exited(status)) if SHELL_REFUSALS.contains(&status) && game.opening.contains("ermission denied") => {
            "the script exited at once: it may use only its own files, unless --allow-read names others".into()
        }
        (None, Ending::Exited(status)) => format!("the program exited at once, with status {status}, before it read any input"),
        (None, Ending::LeftDriver) => what_went_wrong(Ending::LeftDriver, limits)?,
(None, ending) => what_went_wrong(ending, limits)? + ", before it read any input",
        (Some(last), ending) => format!("after `{}`, {}", last.typed, what_went_wrong(ending, limits)?),
    };
    Some(Verdict::failed(message).showing(Evidence::at_end(game)))
}

/// Whether the program said something in this turn, and survived it.
pub fn is_answered(game: &Transcript, turn: usize) -> bool {
    !game.reply(turn).trim().is_empty() && !game.ending_after(turn).is_broken()
}

/// The failure of a turn in which the program said nothing.
pub fn unanswered(game: &Transcript, turn: usize) -> Verdict {
    let what = match game.ending_after(turn) {
        Ending::Waiting => {
            "printed nothing and waits for more input: it reads more than it should, or does not flush its output"
        }
        _ => "exited without an answer",
    };
    let typed = &game.exchanges[turn - 1].typed;
    Verdict::failed(format!("after `{typed}`, the program {what}"))
        .showing(Evidence::at(game, turn))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(game: &Transcript) -> Option<String> {
        bad_ending(game, &Limits::default()).map(|verdict| verdict.message)
    }

    #[test]
    fn an_exit_is_a_failure_only_before_any_input() {
        assert!(message(&Transcript::of("Hi\n", &[])).unwrap().contains("exited at once"));
        assert_eq!(message(&Transcript::of("? ", &[("1", "Bye\n")])), None);
    }

    #[test]
    fn a_crash_names_the_line_before_it_and_is_no_answer() {
        let game = Transcript {
            ending: Ending::Exception,
            ..Transcript::of("? ", &[("1", "? "), ("2", "Traceback")])
        };
        assert_eq!(
            message(&game).unwrap(),
            "after `2`, the program crashed with an uncaught exception"
        );
        assert!(is_answered(&game, 1) && !is_answered(&game, 2));
    }
}
