//! The pseudo-terminal that a game is played at.

use std::ffi::OsStr;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes, Winsize};

/// Wide enough that a program which asks has no reason to wrap its lines.
const WINDOW: Winsize = Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };

pub struct Pty {
    /// The grader's side.
    pub master: OwnedFd,
    /// The program's side. It is kept open to see whether typed input is still unread.
    pub slave: OwnedFd,
    pub path: PathBuf,
}

impl Pty {
    pub fn open() -> Result<Self> {
        // Close-on-exec from the start, or a program started by another thread would inherit them.
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let master = rustix::fs::open("/dev/ptmx", flags | OFlags::NONBLOCK, Mode::empty())?;
        rustix::pty::grantpt(&master)?;
        rustix::pty::unlockpt(&master)?;
        let name = rustix::pty::ptsname(&master, Vec::new())?;
        let path = Path::new(OsStr::from_bytes(name.as_bytes())).to_owned();
        let slave = rustix::fs::open(&path, flags, Mode::empty())?;
        let mut modes = termios::tcgetattr(&slave)?;
        // The transcript has the typed lines already, and wants plain line ends.
        modes.local_modes -= LocalModes::ECHO;
        modes.output_modes -= OutputModes::OPOST;
        termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
        termios::tcsetwinsize(&slave, WINDOW)?;
        Ok(Self { master, slave, path })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            master: self.master.try_clone()?,
            slave: self.slave.try_clone()?,
            path: self.path.clone(),
        })
    }

    /// `poll`, unlike FIONREAD, first pushes through what the kernel is still passing on.
    pub fn has_unread_input(&self) -> Result<bool> {
        let mut slave = [PollFd::new(&self.slave, PollFlags::IN)];
        rustix::io::retry_on_intr(|| poll(&mut slave, Some(&Timespec::default())))?;
        Ok(slave[0].revents().contains(PollFlags::IN))
    }
}
