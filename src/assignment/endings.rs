//! A plain message for each way in which a game can go wrong before it can be judged.

use super::verdict::{Evidence, Verdict};
use crate::terminal::{Limits, MIB};
use crate::transcript::{Ending, Limit, Transcript};

/// What went wrong, if the program crashed or had to be stopped.
pub fn trouble(ending: Ending, limits: &Limits) -> Option<String> {
    let megabytes = |bytes: u64| bytes as f64 / MIB as f64;
    Some(match ending {
        Ending::Waiting | Ending::Exited(_) | Ending::CutShort => return None,
        Ending::Exception => "the program crashed with an uncaught exception".into(),
        Ending::Signal(signal) => format!("the program crashed: {}", signal_name(signal)),
        Ending::Over(Limit::Cpu) => {
            format!(
                "the program used over {} s of CPU time, which suggests an endless loop",
                limits.cpu.as_secs_f64()
            )
        }
        Ending::Over(Limit::Wall) => {
            format!(
                "the program hung: it slept for {} s of wall time without asking for input",
                limits.wall.as_secs_f64()
            )
        }
        Ending::Over(Limit::Output) => {
            format!("endless output: the program printed more than {} KB", limits.output / 1024)
        }
        Ending::Over(Limit::Memory) => {
            format!("the program used more than {} MB of memory", megabytes(limits.memory))
        }
        Ending::Over(Limit::FileSize) => {
            format!("the program wrote a file larger than {} MB", megabytes(limits.file_size))
        }
        Ending::Over(Limit::Disk) => {
            format!("the program wrote more than {} MB of files", megabytes(limits.disk))
        }
        Ending::Over(Limit::Processes) => {
            format!("the program started more than {} processes or threads", limits.processes)
        }
    })
}

fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "segmentation fault (SIGSEGV), a use of memory that is not its own".into(),
        libc::SIGFPE => "arithmetic error (SIGFPE), such as a division by zero".into(),
        libc::SIGABRT => "aborted (SIGABRT)".into(),
        _ => format!(
            "killed by {}",
            signal_hook::low_level::signal_name(signal)
                .map_or(format!("signal {signal}"), String::from)
        ),
    }
}

/// The failure of `runs` that the end of `game` shows, if any.
pub fn broken(game: &Transcript, limits: &Limits) -> Option<Verdict> {
    let message = match (game.exchanges.last(), game.ending) {
        (None, Ending::Exited(126 | 127)) if game.opening.contains("ermission denied") => {
            "the script exited at once: it may use only its own files, unless --allow-read names others".into()
        }
        (None, Ending::Exited(status)) => format!("the program exited at once, with status {status}, before it read any input"),
        (None, ending) => trouble(ending, limits)? + ", before it read any input",
        (Some(last), ending) => format!("after `{}`, {}", last.typed, trouble(ending, limits)?),
    };
    Some(Verdict::failed(message).showing(Evidence::at(game, game.exchanges.len())))
}

/// The failure of `runs` for a line that got no answer.
pub fn unanswered(game: &Transcript, lines: usize) -> Verdict {
    let what = match game.ending_after(lines) {
        Ending::Waiting => {
            "printed nothing and waits for more input: it reads more than it should, or does not flush its output"
        }
        _ => "exited without an answer",
    };
    Verdict::failed(format!("after `{}`, the program {what}", game.exchanges[lines - 1].typed))
        .showing(Evidence::at(game, lines))
}
