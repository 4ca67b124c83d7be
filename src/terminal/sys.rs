//! Every `unsafe` block in the grader.

use std::ffi::CString;
use std::io::{self, Read};
use std::ptr;
use std::time::Duration;

use rustix::process::Pid;

/// The exit status of a child whose `exec` failed, as in a shell.
const COULD_NOT_START: i32 = 127;

/// Forks. The child gets `None`. The process must have one thread.
pub fn fork_before_threads() -> io::Result<Option<Pid>> {
    // SAFETY: with one thread, no lock is held in the child, which may then run any code.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(Pid::from_raw(pid)),
    }
}

/// Ends a forked child without running its parent's exit handlers or flushing its buffers.
pub fn exit_now(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

/// Whether the grader was started with this signal ignored, as `nohup` does with SIGHUP.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// What a process used in its whole life.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu: Duration,
    /// In bytes.
    pub peak_memory: u64,
}

impl From<libc::rusage> for Usage {
    fn from(usage: libc::rusage) -> Self {
        const MEMORY_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Self {
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * MEMORY_UNIT,
        }
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

pub fn own_usage() -> Usage {
    // SAFETY: all zeros is a valid `rusage`, and `getrusage` writes only to it.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.into()
    }
}

/// Waits for a member of `group` to end, and gives what it used. `None` once there is no member.
pub fn reap(group: Pid) -> Option<Usage> {
    loop {
        // SAFETY: all zeros is a valid `rusage`, and `wait4` writes only to the two locals.
        let (reaped, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(-group.as_raw_pid(), &mut 0, 0, &mut usage), usage)
        };
        if reaped > 0 {
            return Some(usage.into());
        } else if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
}

/// Starts `args[0]` with these arguments and `NAME=value` strings, after `prepare` has run in the
/// child. `prepare` must make system calls only: it may not allocate, lock or panic.
///
/// `Command::pre_exec` would do, but it forks, and copying the grader's page tables for every game
/// costs a fifth of all grading time. On Linux the child borrows this thread's memory instead.
pub fn spawn(
    args: &[CString],
    env: &[CString],
    prepare: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<Pid> {
    let (args, env) = (pointers(args), pointers(env));
    let (mut failure_reader, failure_writer) = io::pipe()?;
    let mut child = || {
        let_default_signals_in();
        let error = prepare().err().unwrap_or_else(|| {
            // SAFETY: both lists end in a null pointer, and their strings outlive the call.
            unsafe { libc::execve(args[0], args.as_ptr(), env.as_ptr()) };
            io::Error::last_os_error()
        });
        let _ = rustix::io::write(
            &failure_writer,
            &error.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes(),
        );
        exit_now(COULD_NOT_START)
    };
    let pid = start_with_signals_held(&mut child)?;
    // The pipe closes at `exec`, with nothing in it.
    drop(failure_writer);
    let mut number = [0; 4];
    if failure_reader.read_exact(&mut number).is_err() {
        return Ok(pid);
    }
    rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::empty())?;
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(number)))
}

/// A list as `exec` takes it, with a null pointer at its end.
fn pointers(strings: &[CString]) -> Vec<*const libc::c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

/// No handler of the grader's may run in the child, which shares the grader's memory.
fn start_with_signals_held(child: &mut dyn FnMut()) -> io::Result<Pid> {
    // SAFETY: the sets are locals, and the mask is put back as it was.
    unsafe {
        let (mut all, mut before) = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let pid = start_child(child);
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        pid
    }
}

/// Runs in the child, which starts with all signals held.
fn let_default_signals_in() {
    // SAFETY: the sets are locals. Every handler of the grader's is put back to its default
    // before signals are let in, and so is any that the instructor's shell ignores.
    unsafe {
        for signal in [
            libc::SIGHUP,
            libc::SIGINT,
            libc::SIGTERM,
            libc::SIGPIPE,
            libc::SIGCHLD,
            libc::SIGXCPU,
            libc::SIGXFSZ,
        ] {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, &std::mem::zeroed(), ptr::null_mut());
    }
}

#[cfg(target_os = "linux")]
fn start_child(mut child: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn enter(child: *mut libc::c_void) -> libc::c_int {
        // SAFETY: this is the reference passed to `clone` below, whose thread is suspended.
        unsafe { (*child.cast::<&mut dyn FnMut()>())() };
        0
    }
    const STACK_WORDS: usize = 8 * 1024;
    let mut stack = Vec::<u128>::with_capacity(STACK_WORDS);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child has a stack of its own, aligned to 16 bytes. This thread sleeps until the
    // child has called `exec` or has exited, so the stack and all that `child` borrows stay alive.
    match unsafe {
        libc::clone(
            enter,
            stack.as_mut_ptr().add(STACK_WORDS).cast(),
            flags,
            (&raw mut child).cast(),
        )
    } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(Pid::from_raw(pid).expect("only the parent gets here")),
    }
}

#[cfg(not(target_os = "linux"))]
fn start_child(child: &mut dyn FnMut()) -> io::Result<Pid> {
    // Other threads may hold locks, but `child` takes none.
    Ok(fork_before_threads()?.unwrap_or_else(|| {
        child();
        exit_now(COULD_NOT_START)
    }))
}

#[cfg(target_os = "linux")]
pub use linux::*;

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
    }

    /// Marks every descriptor but the standard three to close at `exec`.
    pub fn close_others_at_exec() {
        // SAFETY: both calls only set a flag on descriptors, and take no pointer.
        unsafe {
            if libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) < 0 {
                // Before Linux 5.11.
                (3..1024).for_each(|fd| _ = libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC));
            }
        }
    }

    /// Stops the grader and the programs from interrupting each other at every line of output.
    /// Threads and children that start later inherit it. It only saves time, so it may fail.
    pub fn schedule_as_batch() {
        // SAFETY: all zeros is a valid `sched_param`, and the kernel only reads it.
        unsafe {
            libc::syscall(
                libc::SYS_sched_setscheduler,
                0,
                libc::SCHED_BATCH,
                &std::mem::zeroed::<libc::sched_param>(),
            )
        };
    }

    /// Makes the calling thread, and no other, use these ids when it opens files.
    pub fn read_files_as(user: u32, group: u32) {
        // SAFETY: both calls take a number and change only this thread's credentials.
        unsafe {
            libc::setfsgid(group);
            libc::setfsuid(user);
        }
    }

    pub fn enter_user_namespace() -> io::Result<()> {
        // SAFETY: a new user namespace changes neither memory nor descriptors.
        checked(unsafe { libc::unshare(libc::CLONE_NEWUSER) }.into()).map(drop)
    }

    /// The kernel's Landlock version, or 0 if it has none.
    pub fn landlock_version() -> i64 {
        const ASK_VERSION: u32 = 1;
        // SAFETY: with this flag the kernel reads no memory.
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) }
            .max(0)
    }
}
