//! A plain message for each way in which a game can go wrong before it can be judged.

use crate::terminal::{Limits, MIB};
use crate::transcript::{Ending, Limit};

/// What went wrong, if the program crashed or had to be stopped.
pub fn what_went_wrong(ending: Ending, limits: &Limits) -> Option<String> {
    Some(match ending {
        Ending::Waiting | Ending::Exited(_) | Ending::CutShort => return None,
        Ending::Exception => "the program crashed with an uncaught exception".into(),
        Ending::LeftDriver => "the program exited before the driver had finished; a function must return, and not exit".into(),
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
        _ => match signal_hook::low_level::signal_name(signal) {
            Some(name) => format!("killed by {name}"),
            None => format!("killed by signal {signal}"),
        },
    }
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / MIB as f64
}
