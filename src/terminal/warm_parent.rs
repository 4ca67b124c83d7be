//! An interpreter that is started once, in a program's sandbox, and forks a copy of itself for each game.
//!
//! It is confined exactly as the program would be, and serves only that program, one game at a
//! time. So its games share a folder and a terminal, and both are cleared between them.

use std::fs::{self, File};
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustix::termios::{self, OptionalActions, QueueSelector, Termios};

use super::child::Child;
use super::containment::Containment;
use super::fork::{Fork, Replies, Report};
use super::launch::{Launch, Run};
use super::layers::Sight;
use super::limits::Limits;
use super::pty::Pty;
use super::scratch::Scratch;
use super::session::{Played, Session};
use super::spawn::StandardStreams;
use crate::transcript::Ending;

/// The parent has a game's limit on CPU time, and each fork uses a little of it.
const MOST_GAMES: usize = 500;

pub struct WarmParent {
    containment: Arc<Containment>,
    /// It comes before the folder, so that it is killed before that is removed.
    process: Child,
    pty: Pty,
    modes: Termios,
    requests: File,
    /// `None` while a game has it, and for good after a game that did not end cleanly.
    fork: Option<Fork>,
    games: usize,
    pub launch: Launch,
    pub limits: Limits,
    pub folder: Scratch,
}

pub struct ForkedGame {
    pub played: Played,
    pub was_like_a_fresh_one: bool,
    /// `None` if it is not fit for another game.
    pub parent: Option<WarmParent>,
}

impl WarmParent {
    /// `None` if the interpreter refuses to fork this program.
    pub(super) fn start(
        containment: &Arc<Containment>,
        launch: Launch,
        limits: Limits,
    ) -> Result<Option<Self>> {
        // A silence could be a game that has ended, and whose parent has yet to say so. And without
        // the clock, a game could not be played again to confirm it.
        if containment.layers.sight != Sight::SystemCalls || containment.clock.is_none() {
            return Ok(None);
        }
        let folder = Scratch::new_in(&containment.root)?;
        let (requests, replies) =
            (named_pipe(&folder, "requests")?, named_pipe(&folder, "replies")?);
        let pty = Pty::open().context("cannot open a pseudo-terminal")?;
        let slave = pty.slave.as_fd();
        let streams = StandardStreams {
            input: slave,
            output: slave,
            errors: slave,
            terminal: Some(&pty.path),
        };
        let run = Run { launch: &launch, limits, folder: folder.path(), seed: Some(0) };
        let process = Child::spawn(containment, run, streams)?;
        let Some(parent_exit) = process.exit_notice() else { return Ok(None) };
        let mut replies = Replies::new(replies);
        if replies.next(parent_exit).as_deref() != Some("ready") || !folder.clear() {
            return Ok(None);
        }
        let fork = Fork {
            group: process.id(),
            parent_exit: parent_exit.try_clone_to_owned()?,
            replies,
            report: None,
        };
        let modes = termios::tcgetattr(slave)?;
        Ok(Some(Self {
            containment: Arc::clone(containment),
            process,
            pty,
            modes,
            requests,
            fork: Some(fork),
            games: 0,
            launch,
            limits,
            folder,
        }))
    }

    /// Forks a game in the folder, and returns when it first waits or has ended.
    pub fn start_game(&mut self, seed: u32) -> Result<Session> {
        let mut fork = self.fork.take().context("the last game has not ended")?;
        self.games += 1;
        let run = Run {
            launch: &self.launch,
            limits: self.limits,
            folder: self.folder.path(),
            seed: Some(seed),
        };
        Session::start_at(&self.containment, run, self.pty.try_clone()?, |_| {
            let given_bytes = super::disk::used_in(run.folder);
            self.requests.write_all(format!("{seed}\n").as_bytes())?;
            let reply = fork.replies.next(fork.parent_exit.as_fd());
            ensure!(reply.as_deref() == Some("started"), "Python did not fork");
            Ok(Child::forked_by(&mut self.process, run, given_bytes, fork))
        })
    }

    /// Ends a game that `start_game` gave.
    pub fn finish_game(mut self, session: Session) -> ForkedGame {
        let (played, fork) = session.finish_fork();
        self.fork = fork;
        let report = self.fork.as_mut().and_then(|fork| fork.report.take());
        let was_like_a_fresh_one =
            report.is_some_and(|report| is_like_a_fresh_game(played.transcript.ending, &report));
        let is_fit = was_like_a_fresh_one
            && self.games < MOST_GAMES
            && self.folder.clear()
            && self.clear_terminal().is_ok();
        ForkedGame { played, was_like_a_fresh_one, parent: is_fit.then_some(self) }
    }

    fn clear_terminal(&self) -> rustix::io::Result<()> {
        termios::tcsetattr(&self.pty.slave, OptionalActions::Now, &self.modes)?;
        termios::tcflush(&self.pty.slave, QueueSelector::IOFlush)?;
        termios::tcflush(&self.pty.master, QueueSelector::IOFlush)
    }
}

fn is_like_a_fresh_game(ending: Ending, report: &Report) -> bool {
    // What a game leaves running passes to its parent, where no limit counts it.
    if report.left_processes {
        return false;
    }
    match ending {
        // Limits and signals are where a fork is least like a fresh process.
        Ending::Over(_) | Ending::Signal(_) => false,
        // A game that really waited is ended by the grader's own signal.
        Ending::Waiting => report.status.signal() == Some(libc::SIGUSR2),
        _ => true,
    }
}

/// The grader opens it both ways, so that neither side has to wait for the other to open it.
fn named_pipe(folder: &Scratch, name: &str) -> Result<File> {
    let path = folder.path().join(name);
    #[cfg(target_os = "linux")]
    rustix::fs::mknodat(
        rustix::fs::CWD,
        &path,
        rustix::fs::FileType::Fifo,
        rustix::fs::Mode::empty(),
        0,
    )?;
    fs::set_permissions(&path, fs::Permissions::from_mode(0o666))?;
    Ok(File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK).open(path)?)
}
