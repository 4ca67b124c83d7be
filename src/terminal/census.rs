//! What `/proc` says about every thread of a program and of its descendants.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
#[cfg(target_os = "linux")]
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

/// A fork bomb is over any limit long before this.
const MOST_TASKS: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
struct Task {
    process: i32,
    id: i32,
    asleep: bool,
    /// Context switches. The same count twice proves that the thread did not run in between.
    switches: u64,
}

/// What a sleeping program is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    Other,
    /// The terminal, but a timer will also wake it, and it may then say more.
    InputOrTimer,
    Input,
}

pub struct Census {
    leader: i32,
    tasks: Vec<Task>,
    /// Opening these files costs more than reading them.
    open: HashMap<(i32, &'static str), File>,
    buffer: Vec<u8>,
}

impl Census {
    pub fn new(leader: i32) -> Self {
        Self { leader, tasks: Vec::new(), open: HashMap::new(), buffer: vec![0; 8192] }
    }

    fn read(&mut self, process: i32, task: i32, name: &'static str) -> io::Result<&str> {
        let open = || File::open(format!("/proc/{process}/task/{task}/{name}"));
        let length = if let Some(file) = self.open.get(&(task, name)) {
            file.read_at(&mut self.buffer, 0)?
        } else {
            let file = open()?;
            let length = file.read_at(&mut self.buffer, 0)?;
            // Only the leader's: with many jobs, all threads' files would use up the descriptors.
            if task == self.leader {
                self.open.insert((task, name), file);
            }
            length
        };
        // A program's name, which comes first in `status`, need not be UTF-8.
        self.buffer[..length]
            .iter_mut()
            .filter(|byte| !byte.is_ascii())
            .for_each(|byte| *byte = b'?');
        str::from_utf8(&self.buffer[..length]).map_err(io::Error::other)
    }

    /// Counts again, and says whether every thread is asleep.
    pub fn take(&mut self) -> bool {
        self.tasks.clear();
        let mut pending = vec![(self.leader, self.leader)];
        while let Some((process, id)) = pending.pop().filter(|_| self.tasks.len() < MOST_TASKS) {
            let status = self.read(process, id, "status").unwrap_or_default();
            let field = |name: &str| {
                Some(status[status.find(name)? + name.len()..].split('\n').next()?.trim())
            };
            let number =
                |name| field(name).and_then(|value| value.parse::<u64>().ok()).unwrap_or(0);
            let asleep = field("\nState:").is_some_and(|state| state.starts_with(['S', 'Z', 'T']));
            let is_blocked = field("\nState:").is_some_and(|state| state.starts_with('D'));
            let switches =
                number("\nvoluntary_ctxt_switches:") + number("\nnonvoluntary_ctxt_switches:");
            if process == id && number("\nThreads:") > 1 {
                let threads =
                    fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
                let threads = threads.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
                pending
                    .extend(threads.filter(|&thread| thread != id).map(|thread| (process, thread)));
            }
            let children = self.read(process, id, "children").unwrap_or_default();
            // A parent in `vfork` looks as if it waited for a disk, for as long as its child sleeps.
            let asleep = asleep || is_blocked && !children.is_empty();
            pending.extend(
                children
                    .split_whitespace()
                    .filter_map(|child| child.parse().ok())
                    .map(|child| (child, child)),
            );
            self.tasks.push(Task { process, id, asleep, switches });
        }
        self.tasks.iter().all(|task| task.asleep)
    }

    /// Counts again, and says whether no thread has run since the last count.
    pub fn is_unchanged(&mut self) -> bool {
        let before = self.tasks.clone();
        self.take() && before == self.tasks
    }

    pub fn tasks(&self) -> usize {
        self.tasks.len()
    }

    pub fn processes(&self) -> impl Iterator<Item = i32> {
        self.tasks.iter().filter(|task| task.process == task.id).map(|task| task.process)
    }

    /// CPU time, ended children's included, and bytes of memory in use.
    pub fn weigh(&self) -> (Duration, u64) {
        let (mut ticks, mut pages) = (0, 0);
        for process in self.processes() {
            let stat = fs::read(format!("/proc/{process}/stat")).unwrap_or_default();
            let stat = String::from_utf8_lossy(&stat);
            // The fields after the name start with the third.
            let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
            for (number, field) in (3..).zip(fields) {
                match number {
                    14..=17 => ticks += field.parse().unwrap_or(0),
                    24 => pages += field.parse().unwrap_or(0),
                    _ => {}
                }
            }
        }
        let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        (cpu, pages * rustix::param::page_size() as u64)
    }

    /// What the counted threads wait for. A timer longer than `patience` is as good as none.
    /// Fails where the kernel hides system calls.
    pub fn wait(&mut self, terminal: u64, patience: Duration) -> io::Result<Wait> {
        let (mut wait, mut timer) = (Wait::Other, false);
        for task in self.tasks.clone() {
            let is_leader = task.id == self.leader;
            let line = match self.read(task.process, task.id, "syscall") {
                // The files of a child that has just ended belong to root.
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied && is_leader => {
                    return Err(error);
                }
                line => line.unwrap_or_default(),
            };
            let mut words = line.split_whitespace();
            let Some(number) = words.next().and_then(|word| word.parse().ok()) else { continue };
            let argument =
                |word: &str| u64::from_str_radix(word.trim_start_matches("0x"), 16).unwrap_or(0);
            let args = std::array::from_fn(|_| words.next().map_or(0, argument));
            let call = Call { process: task.process, terminal, number, args };
            timer |= call.is_sleep();
            wait = wait.max(match call.terminal_timeout() {
                Some(timeout) if timeout > patience => Wait::Input,
                Some(_) => Wait::InputOrTimer,
                None => Wait::Other,
            });
        }
        Ok(if timer { wait.min(Wait::InputOrTimer) } else { wait })
    }
}

/// The system call that a thread is blocked in.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
struct Call {
    process: i32,
    terminal: u64,
    number: i64,
    args: [u64; 6],
}

#[cfg(not(target_os = "linux"))]
impl Call {
    fn is_sleep(&self) -> bool {
        false
    }

    fn terminal_timeout(&self) -> Option<Duration> {
        None
    }
}

#[cfg(target_os = "linux")]
impl Call {
    fn is_sleep(&self) -> bool {
        matches!(self.number, libc::SYS_nanosleep | libc::SYS_clock_nanosleep)
    }

    /// If the call waits for the terminal, how long it is willing to.
    fn terminal_timeout(&self) -> Option<Duration> {
        let [first, second, third, fourth, fifth, _] = self.args;
        let millis =
            |timeout| u64::try_from(timeout as i32).map_or(Duration::MAX, Duration::from_millis);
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
        fs::metadata(format!("/proc/{}/fd/{}", self.process, fd as i32))
            .is_ok_and(|file| [self.terminal, rustix::fs::makedev(5, 0)].contains(&file.rdev()))
    }

    /// Eight bytes of the program's memory.
    fn word_at(&self, address: u64) -> u64 {
        let mut bytes = [0; 8];
        let _ = File::open(format!("/proc/{}/mem", self.process))
            .and_then(|mem| mem.read_at(&mut bytes, address));
        u64::from_ne_bytes(bytes)
    }

    fn seconds_at(&self, address: u64) -> Duration {
        if address == 0 { Duration::MAX } else { Duration::from_secs(self.word_at(address)) }
    }

    fn selects(&self, count: u64, set: u64) -> bool {
        let set = self.word_at(set);
        (0..count.min(64)).any(|fd| set >> fd & 1 == 1 && self.is_terminal(fd))
    }

    fn polls(&self, list: u64, count: u64) -> bool {
        // Each entry is a descriptor in 32 bits, then the events that it waits for.
        let mut entries = (0..count.min(64)).map(|at| self.word_at(list.wrapping_add(8 * at)));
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
