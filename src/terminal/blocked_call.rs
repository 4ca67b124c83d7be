//! Whether the system call that a thread is blocked in waits for the terminal.

#[cfg(target_os = "linux")]
use std::fs::{self, File};
#[cfg(target_os = "linux")]
use std::os::unix::fs::{FileExt, MetadataExt};
use std::time::Duration;

/// The system call that a thread is blocked in.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct BlockedCall {
    process: i32,
    /// The device number of the game's terminal.
    terminal: u64,
    number: i64,
    args: [u64; 6],
}

impl BlockedCall {
    /// Reads a thread's `syscall` file: a call's number, and its arguments in hexadecimal.
    /// `None` for a thread that is running or has gone.
    pub fn parse(line: &str, process: i32, terminal: u64) -> Option<Self> {
        let mut words = line.split_whitespace();
        let number = words.next()?.parse().ok()?;
        let mut args = [0; 6];
        for (arg, word) in args.iter_mut().zip(words) {
            *arg = u64::from_str_radix(word.trim_start_matches("0x"), 16).unwrap_or(0);
        }
        Some(Self { process, terminal, number, args })
    }
}

#[cfg(not(target_os = "linux"))]
impl BlockedCall {
    pub fn is_sleep(&self) -> bool {
        false
    }

    pub fn terminal_timeout(&self) -> Option<Duration> {
        None
    }
}

#[cfg(target_os = "linux")]
impl BlockedCall {
    /// How many of a call's descriptors are looked at. The terminal is among the first.
    const MOST_DESCRIPTORS: u64 = 64;

    pub fn is_sleep(&self) -> bool {
        matches!(self.number, libc::SYS_nanosleep | libc::SYS_clock_nanosleep)
    }

    /// If the call waits for the terminal, how long it is willing to.
    pub fn terminal_timeout(&self) -> Option<Duration> {
        let [first, second, third, fourth, fifth, _] = self.args;
        match self.number {
            libc::SYS_read | libc::SYS_readv => self.is_terminal(first).then_some(Duration::MAX),
            libc::SYS_pselect6 => self.selects(first, second).then(|| self.seconds_at(fifth)),
            libc::SYS_ppoll => self.polls(first, second).then(|| self.seconds_at(third)),
            libc::SYS_epoll_pwait => self.epolls(first).then(|| millis(fourth)),
            libc::SYS_epoll_pwait2 => self.epolls(first).then(|| self.seconds_at(fourth)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => self.selects(first, second).then(|| self.seconds_at(fifth)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => self.polls(first, second).then(|| millis(third)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => self.epolls(first).then(|| millis(fourth)),
            _ => None,
        }
    }

    /// By device, because a program may have opened the terminal again, or as `/dev/tty`.
    fn is_terminal(&self, fd: u64) -> bool {
        let dev_tty = rustix::fs::makedev(5, 0);
        fs::metadata(format!("/proc/{}/fd/{}", self.process, fd as i32))
            .is_ok_and(|file| [self.terminal, dev_tty].contains(&file.rdev()))
    }

    /// Eight bytes of the program's memory.
    fn word_at(&self, address: u64) -> u64 {
        let mut bytes = [0; 8];
        let _ = File::open(format!("/proc/{}/mem", self.process))
            .and_then(|mem| mem.read_at(&mut bytes, address));
        u64::from_ne_bytes(bytes)
    }

    /// The whole seconds of a time-out in the program's memory. A null pointer means no time-out.
    fn seconds_at(&self, address: u64) -> Duration {
        if address == 0 { Duration::MAX } else { Duration::from_secs(self.word_at(address)) }
    }

    /// Whether the terminal is in the set of descriptors, a bit each, that `select` is to read.
    fn selects(&self, count: u64, set: u64) -> bool {
        let set = self.word_at(set);
        (0..count.min(Self::MOST_DESCRIPTORS)).any(|fd| set >> fd & 1 == 1 && self.is_terminal(fd))
    }

    fn polls(&self, list: u64, count: u64) -> bool {
        // Each entry is a descriptor in 32 bits, then the events that it waits for.
        let mut entries = (0..count.min(Self::MOST_DESCRIPTORS))
            .map(|at| self.word_at(list.wrapping_add(8 * at)));
        entries.any(|entry| entry >> 32 & libc::POLLIN as u64 != 0 && self.is_terminal(entry))
    }

    fn epolls(&self, epoll: u64) -> bool {
        let list = fs::read_to_string(format!("/proc/{}/fdinfo/{}", self.process, epoll as i32));
        list.unwrap_or_default().lines().any(|line| {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["tfd:", fd, "events:", events, ..] => {
                    u64::from_str_radix(events, 16)
                        .is_ok_and(|events| events & libc::EPOLLIN as u64 != 0)
                        && fd.parse().is_ok_and(|fd| self.is_terminal(fd))
                }
                _ => false,
            }
        })
    }
}

/// A time-out in milliseconds. A negative one means none.
#[cfg(target_os = "linux")]
fn millis(timeout: u64) -> Duration {
    u64::try_from(timeout as i32).map_or(Duration::MAX, Duration::from_millis)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_is_a_number_and_six_arguments() {
        let call = BlockedCall::parse("7 0x0 0x1f 0x2 0x3 0x4 0x5 0x7ffc 0x7f00", 1, 0).unwrap();
        assert_eq!((call.number, call.args), (7, [0, 31, 2, 3, 4, 5]));
        assert!(BlockedCall::parse("running", 1, 0).is_none());
    }
}
