//! Every `unsafe` block in the grader.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::Pid;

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

/// Waits for a member of `group` to end, and gives its CPU time. `None` once there is no member.
pub fn reap(group: Pid) -> Option<Duration> {
    loop {
        // SAFETY: all zeros is a valid `rusage`, and `wait4` writes only to the two locals.
        let (reaped, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(-group.as_raw_pid(), &mut 0, 0, &mut usage), usage)
        };
        if reaped > 0 {
            let time =
                |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            return Some(time(usage.ru_utime) + time(usage.ru_stime));
        } else if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
}

/// Runs `prepare` in the child between `fork` and `exec`, and hands it the janitor's pipe.
///
/// `prepare` must make system calls only: it may not allocate or lock. `command` must be spawned
/// while `janitor` is open.
pub fn before_exec(
    command: &mut Command,
    janitor: BorrowedFd,
    mut prepare: impl FnMut(BorrowedFd) -> io::Result<()> + Send + Sync + 'static,
) {
    let janitor = janitor.as_raw_fd();
    // SAFETY: the one caller, `Child::spawn`, keeps both promises above. Putting a signal back to
    // its default is async-signal-safe; otherwise one that the instructor's shell ignores, as
    // `nohup` does, would stay ignored in the program.
    unsafe {
        command.pre_exec(move || {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM, libc::SIGXCPU, libc::SIGXFSZ]
            {
                libc::signal(signal, libc::SIG_DFL);
            }
            prepare(BorrowedFd::borrow_raw(janitor))
        });
    }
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
