//! A program at a pseudo-terminal, typed to only when it waits.

use std::ffi::OsStr;
use std::fs::{self, File};

use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, OutputModes, Winsize};

use super::census::Wait;
use super::child::{Child, LONGEST_PAUSE, lines_file};
use super::layers::Sight;
use super::pipes::{drain, output_pipe};
use super::{Run, Runner};
use crate::transcript::{END_OF_INPUT, Ending, Exchange, Limit, Transcript, clean};

const FIRST_PAUSE: Duration = Duration::from_micros(50);
const PROMPT_PATIENCE: Duration = Duration::from_millis(1);
/// The silence that stands for a wait when the program is known to be asleep.
const SHORT_SILENCE: Duration = Duration::from_millis(10);
/// The same when nothing is known: after a prompt, after a whole line, and before any output.
const BLIND_SILENCES: [Duration; 3] =
    [Duration::from_millis(30), Duration::from_millis(400), Duration::from_millis(1500)];

const CONTROL_D: &str = "\x04";
/// A terminal's end of input lasts for one read, and some programs read again to be sure.
const CONTROL_D_PRESSES: usize = 3;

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
    edits_lines: bool,
    moved_cursor: bool,
    /// The program's standard error if it is kept apart, and what has come from it in each reply.
    error_pipe: Option<OwnedFd>,
    errors: Vec<Vec<u8>>,
}

/// A finished run, and what it cost.
pub struct Played {
    pub transcript: Transcript,
    /// If standard error was kept apart: its text in the opening, and in each reply.
    pub errors: Vec<String>,
    /// The program drew at places of its choice, so the transcript is not what a player saw.
    pub moved_cursor: bool,
    pub cpu: Duration,
    /// Time that the program spent in real sleeps.
    pub slept: Duration,
}

impl Runner {
    /// Starts a program, and returns when it first waits or has ended.
    pub fn start_at_terminal(&self, run: Run) -> Result<Session<'_>> {
        let (master, slave, path) = open_terminal().context("cannot open a pseudo-terminal")?;
        let lines = lines_file(run.folder);
        let lines_counter = super::janitor::unless_interrupted(|| File::create(&lines))
            .with_context(|| format!("cannot write the scratch file {}", lines.display()))?;
        let lines = (lines_counter, lines);
        let error_pipe = run.launch.errors_apart.then(output_pipe).transpose()?;
        let their_errors = error_pipe.as_ref().map_or(slave.as_fd(), |(_, theirs)| theirs.as_fd());
        let child =
            Child::spawn(self, run, [slave.as_fd(), slave.as_fd(), their_errors], Some(&path))?;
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
            edits_lines: run.launch.edits_lines,
            moved_cursor: false,
            error_pipe: error_pipe.map(|(ours, _)| ours),
            errors: vec![Vec::new()],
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
        let (cpu, ending) = self.child.finish(self.transcript.ending);
        Played {
            transcript: Transcript { ending, ..self.transcript.clone() },
            errors: self.errors.iter().map(|bytes| clean::clean(bytes)).collect(),
            moved_cursor: self.moved_cursor,
            cpu,
            slept: self.slept,
        }
    }

    /// Types a line to a waiting program, and records its reply.
    pub fn type_line(&mut self, line: &str) -> Result<()> {
        self.errors.push(Vec::new());
        let reply = if line == END_OF_INPUT { self.close_input()? } else { self.send(line)? };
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
        // The file's length is all that counts, and a longer empty file needs no room on the disk.
        self.lines.0.set_len(self.lines.0.metadata()?.len() + 1)?;
        let modes = termios::tcgetattr(&self.slave)?;
        let reads_keys = !modes.local_modes.contains(LocalModes::ICANON);
        // The Enter key sends a carriage return, which the terminal usually turns into a newline.
        let is_raw = reads_keys && !modes.input_modes.contains(InputModes::ICRNL);
        let enter = if is_raw { "\r" } else { "\n" };
        let reply = if reads_keys && !self.edits_lines {
            self.press_one_by_one(line, enter)?
        } else {
            self.press(&format!("{line}{enter}"))?
        };
        let echoes = reads_keys || modes.local_modes.contains(LocalModes::ECHO);
        Ok(if echoes { clean::without_echo(&reply, line).to_owned() } else { reply })
    }

    /// Types as a person does to a program that reads single keys: Enter is left out if the
    /// program has answered without it.
    fn press_one_by_one(&mut self, line: &str, enter: &str) -> Result<String> {
        let (mut reply, mut has_answered) = (String::new(), false);
        for key in line.chars() {
            if self.is_waiting() {
                let more = self.press(&key.to_string())?;
                has_answered = more.contains('\n');
                reply += &more;
            }
        }
        if self.is_waiting() && !has_answered {
            reply += &self.press(enter)?;
        }
        Ok(reply)
    }

    fn close_input(&mut self) -> Result<String> {
        let mut reply = String::new();
        for _ in 0..CONTROL_D_PRESSES {
            if self.is_waiting() && reply.is_empty() {
                reply = self.press(CONTROL_D)?;
            }
        }
        Ok(reply)
    }

    fn press(&mut self, keys: &str) -> Result<String> {
        rustix::io::write(&self.master, keys.as_bytes()).context("cannot type to the program")?;
        self.listen()
    }

    /// Reads what has come on a standard error that is kept apart. Only its start is kept.
    fn drain_errors(&mut self) -> Result<()> {
        if let (Some(pipe), Some(bytes)) = (&self.error_pipe, self.errors.last_mut()) {
            let room = self.child.limits.output as usize;
            drain(pipe, bytes, room)?;
            bytes.truncate(room / 2);
        }
        Ok(())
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
            self.drain_errors()?;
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
                    let is_crowded = self.child.is_crowded();
                    break if is_crowded {
                        Ending::Over(Limit::Processes)
                    } else {
                        Ending::Waiting
                    };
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
        self.drain_errors()?;
        self.moved_cursor |= clean::moves_cursor(&bytes);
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
        let errors = clean::clean(self.errors.last().map_or(&[], Vec::as_slice));
        let last_words = if errors.is_empty() { &text } else { &errors };
        self.transcript.ending =
            if flooded { Ending::Over(Limit::Output) } else { clean::explain(ending, last_words) };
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
        let wait = match self.sight {
            Sight::SystemCalls => self.child.awaited(self.device),
            _ => None,
        };
        let Some(census) = &mut self.child.census else {
            return silence
                >= BLIND_SILENCES[reply.last().map_or(2, |&last| usize::from(last == b'\n'))];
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
