//! A program at a pseudo-terminal, typed to only when it waits.

use std::fs::{self, File};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::PollFlags;
use rustix::termios::{self, InputModes, LocalModes};

use super::census::Wait;
use super::child::{Child, LONGEST_PAUSE};
use super::containment::Containment;
use super::fork::Fork;
use super::janitor;
use super::launch::Run;
use super::layers::Sight;
use super::pty::Pty;
use super::spawn::StandardStreams;
use super::streams::{drain, output_pipe};
use crate::transcript::{END_OF_INPUT, Ending, Exchange, Limit, Transcript, clean};

/// The pause between looks at a program starts at this, and doubles while nothing is printed.
const FIRST_PAUSE: Duration = Duration::from_micros(50);
/// The least wait for a prompt that is expected, before the program is looked at.
const PROMPT_PATIENCE: Duration = Duration::from_millis(1);
/// The silence that stands for a wait when the program is known to be asleep.
const SHORT_SILENCE: Duration = Duration::from_millis(10);
/// The same when nothing is known of the program. The less its output looks like a prompt, the longer.
const BLIND_SILENCE_AFTER_PROMPT: Duration = Duration::from_millis(30);
const BLIND_SILENCE_AFTER_LINE: Duration = Duration::from_millis(400);
const BLIND_SILENCE_BEFORE_OUTPUT: Duration = Duration::from_millis(1500);
/// The bytes of a flood that are kept. The start shows what repeats, and a class's floods would add up.
const FLOOD_KEPT: usize = 4096;

const CONTROL_D: &str = "\x04";
/// A terminal's end of input lasts for one read, and some programs read again to be sure.
const CONTROL_D_PRESSES: usize = 3;

pub struct Session {
    child: Child,
    pty: Pty,
    /// The device number of the terminal.
    device: u64,
    sight: Sight,
    /// The program has a timer that never stops, so its timers say nothing.
    restless: bool,
    /// Its last prompt did not end its line.
    prompts_on_line: bool,
    /// It grows by a byte for each typed line, which moves the program's clock on.
    lines_file: File,
    lines_path: PathBuf,
    lines_sent: u64,
    /// The bytes of output so far.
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

/// A reply that is still coming.
struct Reply {
    bytes: Vec<u8>,
    /// What is left of the limit on output.
    room: usize,
    last_output: Instant,
}

impl Reply {
    fn is_flood(&self) -> bool {
        self.bytes.len() > self.room
    }
}

impl Session {
    /// Starts a program, and returns when it first waits or has ended.
    pub(super) fn start(containment: &Arc<Containment>, run: Run) -> Result<Self> {
        let pty = Pty::open().context("cannot open a pseudo-terminal")?;
        Self::start_at(containment, run, pty, |streams| Child::spawn(containment, run, streams))
    }

    /// The same at a given terminal, with the program started by `start_child`.
    pub(super) fn start_at(
        containment: &Arc<Containment>,
        run: Run,
        pty: Pty,
        start_child: impl FnOnce(StandardStreams) -> Result<Child>,
    ) -> Result<Self> {
        let lines_path = run.lines_file();
        let lines_file = janitor::unless_interrupted(|| File::create(&lines_path))
            .with_context(|| format!("cannot write the scratch file {}", lines_path.display()))?;
        let error_pipe = if run.launch.errors_apart { Some(output_pipe()?) } else { None };
        let slave = pty.slave.as_fd();
        let errors = error_pipe.as_ref().map_or(slave, |(_, theirs)| theirs.as_fd());
        let streams =
            StandardStreams { input: slave, output: slave, errors, terminal: Some(&pty.path) };
        let mut session = Self {
            child: start_child(streams)?,
            device: rustix::fs::fstat(slave)?.st_rdev as _,
            pty,
            sight: containment.layers.sight,
            restless: false,
            prompts_on_line: true,
            lines_file,
            lines_path,
            lines_sent: 0,
            printed: 0,
            slept: Duration::ZERO,
            transcript: Transcript {
                seed: run.seed.unwrap_or(0),
                opening: String::new(),
                exchanges: Vec::new(),
                ending: Ending::Waiting,
            },
            edits_lines: run.launch.edits_lines,
            moved_cursor: false,
            error_pipe: error_pipe.map(|(ours, _)| ours),
            errors: vec![Vec::new()],
        };
        session.transcript.opening = session.listen()?;
        Ok(session)
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    pub fn is_waiting(&self) -> bool {
        self.transcript.ending == Ending::Waiting
    }

    /// Ends the program, if it has not ended.
    pub fn finish(self) -> Played {
        self.finish_fork().0
    }

    /// The same, and gives back the hold on a forked game.
    pub(super) fn finish_fork(mut self) -> (Played, Option<Fork>) {
        let (cpu, ending) = self.child.finish(self.transcript.ending);
        let played = Played {
            transcript: Transcript { ending, ..self.transcript.clone() },
            errors: self.errors.iter().map(|bytes| clean::clean(bytes)).collect(),
            moved_cursor: self.moved_cursor,
            cpu,
            slept: self.slept,
        };
        (played, self.child.fork.take())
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
        let reply = match self.transcript.exchanges.last_mut() {
            Some(last) => &mut last.reply,
            None => &mut self.transcript.opening,
        };
        reply.extend([answer, "\n", &more]);
        Ok(())
    }

    fn send(&mut self, line: &str) -> Result<String> {
        // The file's length is all that counts. Writing is quicker, but stretching needs no room on the disk.
        let grown = self.lines_file.write_all_at(b"\n", self.lines_sent);
        self.lines_sent += 1;
        grown.or_else(|_| self.lines_file.set_len(self.lines_sent))?;
        let modes = termios::tcgetattr(&self.pty.slave)?;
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
        rustix::io::write(&self.pty.master, keys.as_bytes())
            .context("cannot type to the program")?;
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
        let room = self.child.limits.output.saturating_sub(self.printed) as usize;
        let mut reply = Reply { bytes: Vec::new(), room, last_output: Instant::now() };
        let mut pause = FIRST_PAUSE;
        self.child.asleep = Duration::ZERO;
        loop {
            let dozed = Instant::now();
            let length_before = reply.bytes.len();
            self.read_up_to_a_prompt(&mut reply, pause, dozed)?;
            let has_printed = reply.bytes.len() > length_before;
            if has_printed {
                reply.last_output = Instant::now();
            }
            self.drain_errors()?;
            // The order matters. Input that is unread now cannot have been answered yet.
            let has_unread_input = self.pty.has_unread_input()?;
            let is_asleep = self.child.is_asleep().unwrap_or(true);
            if let Some(ending) = self.ending_now(&reply, is_asleep && !has_unread_input)? {
                return self.close_reply(reply, ending);
            }
            if is_asleep {
                // No more than about the pause, so that the grader's own delays are not charged.
                self.child.asleep += dozed.elapsed().min(2 * pause);
            }
            pause = if has_printed { FIRST_PAUSE } else { LONGEST_PAUSE.min(2 * pause) };
        }
    }

    /// A look at the program costs more than most replies do. So while whole lines keep coming from
    /// a program whose prompts leave their line open, this reads on without one.
    fn read_up_to_a_prompt(
        &self,
        reply: &mut Reply,
        pause: Duration,
        since: Instant,
    ) -> Result<()> {
        loop {
            let expects_more = reply.bytes.is_empty() || self.prompt_is_to_come(reply);
            let patience = if expects_more { pause.max(PROMPT_PATIENCE) } else { pause };
            let length_before = reply.bytes.len();
            self.child.doze(&[(self.pty.master.as_fd(), PollFlags::IN)], patience);
            drain(&self.pty.master, &mut reply.bytes, reply.room)?;
            let is_mid_reply = reply.bytes.len() > length_before
                && !reply.is_flood()
                && self.prompt_is_to_come(reply);
            if !is_mid_reply || since.elapsed() > LONGEST_PAUSE {
                return Ok(());
            }
        }
    }

    fn prompt_is_to_come(&self, reply: &Reply) -> bool {
        self.prompts_on_line && reply.bytes.ends_with(b"\n")
    }

    /// How the reply has ended, if it has. An idle program is asleep, and has read all its input.
    fn ending_now(&mut self, reply: &Reply, is_idle: bool) -> Result<Option<Ending>> {
        if let Some(ending) = self.child.exit()? {
            return Ok(Some(ending));
        }
        let excess = self.child.excess();
        if is_idle && matches!(excess, None | Some(Limit::Wall)) {
            // Before it is timed out, it may turn out to be waiting with a timer that never stops.
            self.restless |= excess == Some(Limit::Wall);
            if self.waits(&reply.bytes, reply.last_output.elapsed()) {
                let is_crowded = self.child.is_crowded();
                return Ok(Some(if is_crowded {
                    Ending::Over(Limit::Processes)
                } else {
                    Ending::Waiting
                }));
            }
        }
        Ok(match excess {
            Some(limit) => Some(Ending::Over(limit)),
            None if reply.is_flood() => Some(Ending::Over(Limit::Output)),
            None => None,
        })
    }

    /// Reads the last of a reply, records how it ended, and gives its text.
    fn close_reply(&mut self, mut reply: Reply, ending: Ending) -> Result<String> {
        drain(&self.pty.master, &mut reply.bytes, reply.room)?;
        self.drain_errors()?;
        self.moved_cursor |= clean::moves_cursor(&reply.bytes);
        self.printed += reply.bytes.len() as u64;
        self.prompts_on_line = !reply.bytes.ends_with(b"\n");
        if self.sight == Sight::SystemCalls && self.child.asleep > SHORT_SILENCE {
            self.slept += self.child.asleep;
        }
        if reply.is_flood() {
            self.transcript.ending = Ending::Over(Limit::Output);
            return Ok(clean::clean(&reply.bytes[..reply.room.min(FLOOD_KEPT)]));
        }
        let text = clean::clean(&reply.bytes);
        let errors = clean::clean(self.errors.last().map_or(&[], Vec::as_slice));
        let last_words = if errors.is_empty() { &text } else { &errors };
        self.transcript.ending = clean::explain(ending, last_words);
        Ok(text)
    }

    /// Whether a program that is asleep, and has read all its input, is waiting for more.
    fn waits(&mut self, reply: &[u8], silence: Duration) -> bool {
        let wait = match self.sight {
            Sight::SystemCalls => self.child.awaited(self.device),
            Sight::States | Sight::Silence => None,
        };
        // A forked game whose system call is hidden has ended, and its parent is about to say so.
        if wait.is_none() && self.child.fork.is_some() {
            return false;
        }
        let Some(census) = &mut self.child.census else { return silence >= blind_silence(reply) };
        let seems_to_wait = match wait {
            Some(Wait::Input) => true,
            Some(Wait::InputOrTimer) => self.restless && silence >= SHORT_SILENCE,
            Some(Wait::Other) => false,
            None => silence >= SHORT_SILENCE,
        };
        // Threads are looked at one by one, so one may have woken another in the meantime, which is
        // about to print. A second census rules that out. A lone thread in a read needs none.
        let is_alone_in_a_read = wait == Some(Wait::Input) && census.tasks() == 1;
        seems_to_wait && (is_alone_in_a_read || census.is_unchanged())
    }
}

fn blind_silence(reply: &[u8]) -> Duration {
    match reply.last() {
        None => BLIND_SILENCE_BEFORE_OUTPUT,
        Some(b'\n') => BLIND_SILENCE_AFTER_LINE,
        Some(_) => BLIND_SILENCE_AFTER_PROMPT,
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lines_path);
    }
}
