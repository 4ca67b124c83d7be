//! What `/proc` says about every thread of a program and of its descendants.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use super::blocked_call::BlockedCall;

/// A fork bomb is over any limit long before this.
const MOST_TASKS: usize = 4096;
/// Enough for a thread's `status`, and for more `children` than any limit allows.
const BUFFER_BYTES: usize = 8192;

/// While one thread is seen to run, the others are counted only this often. Java has over a dozen.
const RECOUNT_EVERY: Duration = Duration::from_millis(20);

/// Fields of `/proc/PID/stat`, numbered as in its manual.
const FIRST_FIELD_AFTER_NAME: usize = 3;
const CPU_TICK_FIELDS: std::ops::RangeInclusive<usize> = 14..=17;
const THREADS_FIELD: usize = 20;
const RESIDENT_PAGES_FIELD: usize = 24;

/// A thread. The first thread of a process has the process's own id.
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

/// What a program and its descendants use.
pub struct Weight {
    /// Ended children's time is included.
    pub cpu: Duration,
    /// In bytes.
    pub memory: u64,
}

/// What the census needs of a thread's `status` file. A thread that has gone has no state.
struct ThreadStatus {
    state: Option<char>,
    switches: u64,
    threads_in_process: u64,
}

impl ThreadStatus {
    fn parse(status: &str) -> Self {
        Self {
            state: field(status, "\nState:").and_then(|state| state.chars().next()),
            switches: number(status, "\nvoluntary_ctxt_switches:")
                + number(status, "\nnonvoluntary_ctxt_switches:"),
            threads_in_process: number(status, "\nThreads:"),
        }
    }

    fn is_asleep(&self, has_children: bool) -> bool {
        match self.state {
            // Sleeping, a zombie, or stopped.
            Some('S' | 'Z' | 'T') => true,
            // A parent in `vfork` looks as if it waited for a disk, for as long as its child sleeps.
            Some('D') => has_children,
            _ => false,
        }
    }
}

fn field<'a>(status: &'a str, label: &str) -> Option<&'a str> {
    let (_, rest) = status.split_once(label)?;
    rest.lines().next().map(str::trim)
}

fn number(status: &str, label: &str) -> u64 {
    field(status, label).and_then(|value| value.parse().ok()).unwrap_or(0)
}

/// The program's name is in brackets, and may hold spaces.
fn fields_after_name(stat: &str) -> std::str::SplitAsciiWhitespace<'_> {
    stat.rsplit(')').next().unwrap_or_default().split_ascii_whitespace()
}

fn threads_of(process: i32) -> impl Iterator<Item = i32> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

pub struct Census {
    leader: i32,
    tasks: Vec<Task>,
    /// Opening these files costs more than reading them.
    open: HashMap<(i32, &'static str), File>,
    buffer: Vec<u8>,
    /// Some census has been held against another, so each must count context switches.
    counts_switches: bool,
    /// The last of several threads that was found awake.
    busy_thread: Option<Task>,
    counted: Instant,
}

impl Census {
    pub fn new(leader: i32) -> Self {
        Self {
            leader,
            tasks: Vec::new(),
            open: HashMap::new(),
            buffer: vec![0; BUFFER_BYTES],
            counts_switches: false,
            busy_thread: None,
            counted: Instant::now(),
        }
    }

    fn read(&mut self, process: i32, task: i32, name: &'static str) -> io::Result<&str> {
        let length = if let Some(file) = self.open.get(&(task, name)) {
            file.read_at(&mut self.buffer, 0)?
        } else {
            let file = File::open(format!("/proc/{process}/task/{task}/{name}"))?;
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
        if self.counted.elapsed() < RECOUNT_EVERY && self.busy_thread_is_running() {
            return false;
        }
        self.counted = Instant::now();
        self.tasks.clear();
        if !self.counts_switches
            && let Some(task) = self.lone_thread()
        {
            self.tasks.push(task);
            return task.asleep;
        }
        let mut pending = vec![(self.leader, self.leader)];
        while self.tasks.len() < MOST_TASKS
            && let Some((process, id)) = pending.pop()
        {
            let status = ThreadStatus::parse(self.read(process, id, "status").unwrap_or_default());
            if process == id && status.threads_in_process > 1 {
                let other_threads = threads_of(process).filter(|&thread| thread != id);
                pending.extend(other_threads.map(|thread| (process, thread)));
            }
            let children = self.read(process, id, "children").unwrap_or_default();
            let asleep = status.is_asleep(!children.is_empty());
            for child in children.split_whitespace().filter_map(|child| child.parse().ok()) {
                pending.push((child, child));
            }
            self.tasks.push(Task { process, id, asleep, switches: status.switches });
        }
        let awake = self.tasks.iter().rfind(|task| !task.asleep).copied();
        self.busy_thread = awake.or(self.busy_thread);
        awake.is_none()
    }

    fn busy_thread_is_running(&mut self) -> bool {
        let Some(Task { process, id, .. }) = self.busy_thread else { return false };
        self.read(process, id, "stat").is_ok_and(|stat| fields_after_name(stat).next() == Some("R"))
    }

    /// Most programs are one thread with no children. `stat` shows that, and costs less than `status`.
    fn lone_thread(&mut self) -> Option<Task> {
        let id = self.leader;
        let mut fields = fields_after_name(self.read(id, id, "stat").ok()?);
        let asleep = matches!(fields.next()?, "S" | "Z" | "T");
        let is_one_thread = fields.nth(THREADS_FIELD - FIRST_FIELD_AFTER_NAME - 1)? == "1";
        let is_alone = is_one_thread && self.read(id, id, "children").ok()?.is_empty();
        is_alone.then_some(Task { process: id, id, asleep, switches: 0 })
    }

    /// Counts again, and says whether no thread has run since the last count.
    pub fn is_unchanged(&mut self) -> bool {
        let lacks_switches = !self.counts_switches && self.tasks.len() == 1;
        self.counts_switches = true;
        if lacks_switches {
            return false;
        }
        let before = self.tasks.clone();
        self.take() && before == self.tasks
    }

    pub fn first_child(&mut self) -> Option<i32> {
        self.read(self.leader, self.leader, "children")
            .ok()?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    }

    pub fn tasks(&self) -> usize {
        self.tasks.len()
    }

    pub fn processes(&self) -> impl Iterator<Item = i32> {
        self.tasks.iter().filter(|task| task.process == task.id).map(|task| task.process)
    }

    pub fn weigh(&self) -> Weight {
        let (mut ticks, mut pages) = (0, 0);
        for process in self.processes() {
            let stat = fs::read(format!("/proc/{process}/stat")).unwrap_or_default();
            let stat = String::from_utf8_lossy(&stat);
            for (position, value) in (FIRST_FIELD_AFTER_NAME..).zip(fields_after_name(&stat)) {
                if CPU_TICK_FIELDS.contains(&position) {
                    ticks += value.parse().unwrap_or(0);
                } else if position == RESIDENT_PAGES_FIELD {
                    pages += value.parse().unwrap_or(0);
                }
            }
        }
        let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        Weight { cpu, memory: pages * rustix::param::page_size() as u64 }
    }

    /// What the counted threads wait for. A timer longer than `patience` is as good as none.
    /// Fails where the kernel hides system calls.
    pub fn wait(&mut self, terminal: u64, patience: Duration) -> io::Result<Wait> {
        let mut wait = Wait::Other;
        let mut has_timer = false;
        for task in self.tasks.clone() {
            let is_leader = task.id == self.leader;
            let line = match self.read(task.process, task.id, "syscall") {
                // The files of a child that has just ended belong to root.
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied && is_leader => {
                    return Err(error);
                }
                line => line.unwrap_or_default(),
            };
            let Some(call) = BlockedCall::parse(line, task.process, terminal) else { continue };
            has_timer |= call.is_sleep();
            wait = wait.max(match call.terminal_timeout() {
                Some(timeout) if timeout > patience => Wait::Input,
                Some(_) => Wait::InputOrTimer,
                None => Wait::Other,
            });
        }
        Ok(if has_timer { wait.min(Wait::InputOrTimer) } else { wait })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_gives_the_state_and_both_kinds_of_switch() {
        let status = ThreadStatus::parse(
            "Name:\ta\nState:\tD (disk sleep)\nThreads:\t2\nvoluntary_ctxt_switches:\t3\nnonvoluntary_ctxt_switches:\t4\n",
        );
        assert_eq!((status.threads_in_process, status.switches), (2, 7));
        assert!(status.is_asleep(true) && !status.is_asleep(false));
        assert!(!ThreadStatus::parse("").is_asleep(true));
    }
}
