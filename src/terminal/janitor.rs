//! Cleaning up however the grader ends: normally, by Ctrl-C, or by SIGKILL.

use std::collections::HashSet;
use std::fs;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::{Arc, RwLock};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, test_kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

use super::sys;

/// The janitor waits about a second for killed programs to go, before it removes their files.
const LOOKS_AFTER_KILL: usize = 200;
const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_millis(5);
const CLEAN_UP_NOW: i32 = 0;

/// Work holds this for reading. An interrupt takes it for writing, and never gives it back.
static GATE: RwLock<()> = RwLock::new(());

/// Does `work`, or never returns if the grader is being interrupted. So nothing is started behind
/// the janitor's back, and a program that the janitor killed is never marked as crashed.
pub fn unless_interrupted<T>(work: impl FnOnce() -> T) -> T {
    let _open = GATE.read();
    work()
}

/// A process that outlives the grader just long enough to clean up after it.
///
/// Its pipe carries numbers: a group's id when the group starts, minus that id when it has been
/// killed, and 0 for "clean up now".
pub struct Janitor {
    /// Shared with the thread that waits for an interrupt.
    process: Arc<JanitorProcess>,
}

struct JanitorProcess {
    pid: Pid,
    pipe: PipeWriter,
}

impl Janitor {
    pub fn hire(root: &Path) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let Some(pid) = sys::fork_before_threads()? else {
            drop(writer);
            serve(reader, root);
            sys::exit_now(0);
        };
        // Orphans come to us, so that they are reaped even in a container with no init. An old
        // gVisor refuses this, which only leaves them to its own init.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let janitor = Self { process: Arc::new(JanitorProcess { pid, pipe: writer }) };
        // Under `ulimit -f`, a write must fail with an error to report, and not kill the grader.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        janitor.dismiss_on_interrupt()?;
        Ok(janitor)
    }

    fn dismiss_on_interrupt(&self) -> io::Result<()> {
        let mut interrupts = vec![SIGINT, SIGTERM];
        if !sys::is_ignored(SIGHUP) {
            interrupts.push(SIGHUP);
        }
        let mut signals = signal_hook::iterator::Signals::new(interrupts)?;
        let on_signal = Arc::clone(&self.process);
        std::thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                let _closed = GATE.write();
                dismiss(&on_signal);
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })?;
        Ok(())
    }

    /// Called by a new child, so that there is no moment at which it is unknown.
    pub fn note(&self, group: Pid) -> io::Result<()> {
        (&self.process.pipe).write_all(&group.as_raw_pid().to_ne_bytes())
    }

    /// Must come before the group's leader is reaped, after which its id can be reused.
    pub fn forget(&self, group: Pid) {
        let _ = (&self.process.pipe).write_all(&(-group.as_raw_pid()).to_ne_bytes());
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        unless_interrupted(|| dismiss(&self.process));
    }
}

/// Tells the janitor to clean up, and waits until it has.
fn dismiss(JanitorProcess { pid, pipe }: &JanitorProcess) {
    let _ = (&mut &*pipe).write_all(&CLEAN_UP_NOW.to_ne_bytes());
    // Reaping the killed programs on the way lets the janitor see them go.
    while rustix::process::wait(WaitOptions::empty())
        .is_ok_and(|ended| ended.is_none_or(|(id, _)| id != *pid))
    {}
}

/// The janitor's whole life.
fn serve(mut pipe: PipeReader, root: &Path) {
    // Out of reach of a kill aimed at the grader's group or name, and off the grader's output.
    let _ = rustix::process::setsid();
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::set_name(c"janitor");
    if let Ok(null) = fs::File::options().write(true).open("/dev/null") {
        let _ = (rustix::stdio::dup2_stdout(&null), rustix::stdio::dup2_stderr(&null));
    }
    kill_all(groups_left_running(&mut pipe));
    remove(root);
}

/// Follows the pipe until it closes, or says to clean up.
fn groups_left_running(pipe: &mut PipeReader) -> Vec<Pid> {
    let (mut groups, mut message) = (HashSet::new(), [0; 4]);
    while pipe.read_exact(&mut message).is_ok() {
        match i32::from_ne_bytes(message) {
            CLEAN_UP_NOW => break,
            started @ 1.. => groups.insert(started),
            killed => groups.remove(&-killed),
        };
    }
    groups.into_iter().filter_map(Pid::from_raw).collect()
}

fn kill_all(mut groups: Vec<Pid>) {
    groups.retain(|&group| kill_process_group(group, Signal::KILL).is_ok());
    for _ in 0..LOOKS_AFTER_KILL {
        groups.retain(|&group| test_kill_process_group(group).is_ok());
        if groups.is_empty() {
            break;
        }
        std::thread::sleep(PAUSE_BETWEEN_LOOKS);
    }
}

/// Removes a scratch folder, even one in which a program made folders that nobody may enter.
pub fn remove(folder: &Path) {
    if fs::remove_dir(folder).is_ok() || fs::remove_dir_all(folder).is_ok() {
        return;
    }
    // Not walkdir, which opens a folder before there is a chance to unlock it.
    let mut locked = vec![folder.to_owned()];
    while let Some(next) = locked.pop() {
        let _ = fs::set_permissions(&next, fs::Permissions::from_mode(0o700));
        for entry in fs::read_dir(next).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                locked.push(entry.path());
            }
        }
    }
    let _ = fs::remove_dir_all(folder);
}
