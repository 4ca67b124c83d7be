//! Telling from a run's last words whether its driver got to its end.

use crate::submission::Program;
use crate::text::pattern;
use crate::transcript::Ending;

/// Takes a driver's end mark out of `last_words`, and gives the ending that the run really had.
pub fn settle(program: &Program, last_words: &mut String, ending: Ending) -> Ending {
    let Some(mark) = program.end_mark else { return ending };
    let has_finished = last_words.contains(mark);
    // `unittest` says how long it took.
    let time_taken = pattern!(r"(?m)^(Ran [0-9]+ tests?) in [0-9.]+s$");
    *last_words = time_taken.replace_all(&last_words.replace(mark, ""), "$1").into_owned();
    match ending {
        // The traceback is the driver's report of a failed test.
        Ending::Exception if has_finished => Ending::Exited(1),
        Ending::Exited(_) if !has_finished => Ending::LeftDriver,
        _ => ending,
    }
}
