//! A program at a pseudo-terminal, typed to only when it waits.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes, Winsize};

use super::census::Wait;
use super::child::{Child, LONGEST_PAUSE, lines_file};
use super::layers::Sight;
use super::pipes::drain;
use super::{Run, Runner};
use crate::transcript::{Ending, Exchange, Limit, Transcript, clean};

const FIRST_PAUSE: Duration = Duration::from_micros(50);
const PROMPT_PATIENCE: Duration = Duration::from_millis(1);
/// The silence that stands for a wait when the program is known to be asleep.
const SHORT_SILENCE: Duration = Duration::from_millis(10);
/// The same when nothing is known: after a prompt, after a whole line, and before any output.
const BLIND_SILENCES: [Duration; 3] =
    [Duration::from_millis(30), Duration::from_millis(400), Duration::from_millis(1500)];

pub struct Session<'a> {
    child: Child<'a>,
    master: OwnedFd,
    /// Kept open to see whether typed input is still unread.
    slave: OwnedFd,
    device: u64,
    sight: Sight,
    /// The program has a timer that never stops, so its timers say nothing.
    restless: bool,
    /// Its last prompt did not end its line.
    prompts_on_line: bool,
    lines: (File, PathBuf),
    printed: u64,
    slept: Duration,
    transcript: Transcript,
}

/// A finished run, and what it cost.
pub struct Played {
    pub transcript: Transcript,
    pub cpu: Duration,
    /// Time that the program spent in real sleeps.
    pub slept: Duration,
}

impl Runner {
    /// Starts a program, and returns when it first waits or has ended.
    pub fn sit_down(&self, run: Run) -> Result<Session<'_>> {
        let (master, slave, path) = open_terminal().context("cannot open a pseudo-terminal")?;
        let lines = lines_file(run.folder);
        let lines = (super::janitor::unless_interrupted(|| File::create(&lines))?, lines);
        let child = Child::spawn(self, run, [slave.as_fd(); 3], Some(&path))?;
        let seed = run.seed.unwrap_or(0);
        let transcript = Transcript {
            seed,
            opening: String::new(),
            exchanges: Vec::new(),
            ending: Ending::Waiting,
        };
        let device = rustix::fs::fstat(&slave)?.st_rdev as _;
        let (sight, slept) = (self.layers.sight, Duration::ZERO);
        let mut session = Session {
            child,
            master,
            slave,
            device,
            sight,
            restless: false,
            prompts_on_line: true,
            lines,
            printed: 0,
            slept,
            transcript,
        };
        session.transcript.opening = session.listen()?;
        Ok(session)
    }
}

impl Session<'_> {
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    pub fn is_waiting(&self) -> bool {
        self.transcript.ending == Ending::Waiting
    }

    /// Ends the program, if it has not ended.
    pub fn finish(mut self) -> Played {
        Played { transcript: self.transcript.clone(), cpu: self.child.end(), slept: self.slept }
    }

    /// Types a line to a waiting program, and records its reply.
    pub fn type_line(&mut self, line: &str) -> Result<()> {
        let reply = self.send(line)?;
        self.transcript.exchanges.push(Exchange { typed: line.into(), reply });
        Ok(())
    }

    /// Answers a pause or a side question. What follows is more of the same reply.
    pub fn go_on(&mut self, answer: &str) -> Result<()> {
        let more = self.send(answer)?;
        let last = self.transcript.exchanges.last_mut();
        last.map_or(&mut self.transcript.opening, |last| &mut last.reply)
            .extend([answer, "\n", &more]);
        Ok(())
    }

    fn send(&mut self, line: &str) -> Result<String> {
        self.lines.0.write_all(b"\n")?;
        let modes = termios::tcgetattr(&self.slave)?.local_modes;
        rustix::io::write(&self.master, format!("{line}\n").as_bytes())
            .context("cannot type to the program")?;
        let reply = self.listen()?;
        let echoes = !modes.contains(LocalModes::ICANON) || modes.contains(LocalModes::ECHO);
        Ok(if echoes { clean::without_echo(&reply, line).to_owned() } else { reply })
    }

    /// Collects output until the program waits, ends or goes over a limit.
    fn listen(&mut self) -> Result<String> {
        let (mut bytes, mut pause, mut last_output) = (Vec::new(), FIRST_PAUSE, Instant::now());
        let room = self.child.limits.output.saturating_sub(self.printed) as usize;
        self.child.asleep = Duration::ZERO;
        let ending = loop {
            let (dozed, heard) = (Instant::now(), bytes.len());
            // A look costs more than most replies, so first wait for what seems to be a prompt.
            loop {
                let expects_more =
                    bytes.last().is_none_or(|&last| last == b'\n' && self.prompts_on_line);
                let patience = if expects_more { pause.max(PROMPT_PATIENCE) } else { pause };
                let before = bytes.len();
                self.child.doze(&[(self.master.as_fd(), PollFlags::IN)], patience);
                drain(&self.master, &mut bytes, room)?;
                let is_mid_reply = bytes.len() > before
                    && bytes.len() <= room
                    && bytes.ends_with(b"\n")
                    && self.prompts_on_line;
                if !is_mid_reply || dozed.elapsed() > LONGEST_PAUSE {
                    break;
                }
            }
            if bytes.len() > heard {
                last_output = Instant::now();
            }
            // The order matters. Input that is unread now cannot have been answered yet.
            let unread = self.has_unread_input()?;
            let asleep = self.child.census.as_mut().is_none_or(|census| census.take());
            if let Some(ending) = self.child.exit()? {
                break ending;
            }
            let excess = self.child.excess();
            if asleep && !unread && excess.is_none_or(|limit| limit == Limit::Wall) {
                self.restless |= excess.is_some();
                if self.waits(&bytes, last_output.elapsed()) {
                    break Ending::Waiting;
                }
            }
            if let Some(limit) = excess.or((bytes.len() > room).then_some(Limit::Output)) {
                break Ending::Over(limit);
            }
            if asleep {
                // No more than the pause, so that the grader's own delays are not charged.
                self.child.asleep += dozed.elapsed().min(2 * pause);
            }
            pause = if bytes.len() > heard { FIRST_PAUSE } else { LONGEST_PAUSE.min(2 * pause) };
        };
        drain(&self.master, &mut bytes, room)?;
        self.printed += bytes.len() as u64;
        self.prompts_on_line = !bytes.ends_with(b"\n");
        if self.sight == Sight::SystemCalls && self.child.asleep > SHORT_SILENCE {
            self.slept += self.child.asleep;
        }
        let flooded = bytes.len() > room;
        if flooded {
            // The start shows what repeats, and a class's floods would add up.
            bytes.truncate(room.min(4096));
        }
        let text = clean::clean(&bytes);
        self.transcript.ending =
            if flooded { Ending::Over(Limit::Output) } else { clean::explain(ending, &text) };
        Ok(text)
    }

    /// `poll`, unlike FIONREAD, first pushes through what the kernel is still passing on.
    fn has_unread_input(&self) -> Result<bool> {
        let mut slave = [PollFd::new(&self.slave, PollFlags::IN)];
        rustix::io::retry_on_intr(|| poll(&mut slave, Some(&Timespec::default())))?;
        Ok(slave[0].revents().contains(PollFlags::IN))
    }

    /// Whether a program that is asleep, and has read all its input, is waiting for more.
    fn waits(&mut self, reply: &[u8], silence: Duration) -> bool {
        let Some(census) = &mut self.child.census else {
            return silence
                >= BLIND_SILENCES[reply.last().map_or(2, |&last| usize::from(last == b'\n'))];
        };
        let wait = match self.sight {
            Sight::SystemCalls => census.wait(self.device, self.child.limits.wall).ok(),
            _ => None,
        };
        let likely = match wait {
            Some(Wait::Input) => true,
            Some(Wait::InputOrTimer) => self.restless && silence >= SHORT_SILENCE,
            Some(Wait::Other) => false,
            None => silence >= SHORT_SILENCE,
        };
        // A lone thread that is blocked in a read has nobody left to speak for it.
        likely && (wait == Some(Wait::Input) && census.tasks() == 1 || census.is_unchanged())
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lines.1);
    }
}

fn open_terminal() -> Result<(OwnedFd, OwnedFd, PathBuf)> {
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
    termios::tcsetwinsize(&slave, Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 })?;
    Ok((master, slave, path))
}
