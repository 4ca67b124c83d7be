//! Where a program is played: many games at once.

mod budget;
mod real_clock;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::dice::Dice;
use super::habits::small_talk;
use crate::submission::{File, Program};
use crate::terminal::{Launch, Limits, Pace, Played, Run, Runner, Scratch, Session};
use crate::text::count;
use crate::transcript::{Ending, Transcript, clean};
use budget::Spent;

/// Enough to catch a fault that shows in one game in ten, 99 times in 100: 0.9^44 < 0.01.
pub const GAMES: usize = 44;

/// How a game is set up, beyond its seed.
#[derive(Clone, Default)]
pub struct Setup {
    pub args: Vec<String>,
    pub files: Vec<File>,
    pub env: Vec<(String, String)>,
    /// Press Enter at pauses and give a name, where no script says what to type.
    pub small_talk: bool,
    /// In place of the assignment's.
    pub limits: Option<Limits>,
    /// Standard error is collected apart from the transcript.
    pub errors_apart: bool,
}

impl Setup {
    pub fn game() -> Self {
        Self { small_talk: true, ..Self::default() }
    }
}

pub struct Table<'a> {
    pub runner: &'a Runner,
    pub program: &'a Program,
    pub limits: Limits,
    pub jobs: usize,
    seed: u64,
    started: Instant,
    spent: Mutex<Spent>,
    /// The program was seen to ignore the clock that it was given, and to read the real one.
    pub on_real_clock: AtomicBool,
    /// Each way in which a game has ended.
    endings: Mutex<Vec<Ending>>,
    cursor_moved: AtomicBool,
    pub games: AtomicUsize,
    pub lines: AtomicUsize,
}

impl<'a> Table<'a> {
    pub fn new(
        runner: &'a Runner,
        program: &'a Program,
        limits: Limits,
        seed: u64,
        jobs: usize,
    ) -> Self {
        let on_real_clock = false.into();
        let (spent, started) = (Mutex::default(), Instant::now());
        Self {
            runner,
            program,
            limits,
            jobs,
            seed,
            started,
            spent,
            on_real_clock,
            endings: Mutex::default(),
            cursor_moved: false.into(),
            games: 0.into(),
            lines: 0.into(),
        }
    }

    /// The same table, for another build of the program.
    pub fn with<'b>(&'b self, program: &'b Program) -> Table<'b> {
        Table::new(self.runner, program, self.limits, self.seed, self.jobs)
    }

    pub fn endings(&self) -> Vec<Ending> {
        self.endings.lock().expect("no game panicked").clone()
    }

    /// Whether the program drew at places of its choice, so that transcripts are not its screen.
    pub fn saw_cursor_move(&self) -> bool {
        self.cursor_moved.load(Relaxed)
    }

    fn take_note_of(&self, played: &Played) {
        self.cursor_moved.fetch_or(played.moved_cursor, Relaxed);
        let mut endings = self.endings.lock().expect("no game panicked");
        if !endings.contains(&played.transcript.ending) {
            endings.push(played.transcript.ending);
        }
    }

    /// The dice for one purpose. They follow from `--seed` alone.
    pub(super) fn dice(&self, purpose: &str) -> Dice {
        Dice::new(
            purpose.bytes().fold(self.seed, |mix, byte| {
                (mix ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
            }),
        )
    }

    pub fn seeds(&self, purpose: &str) -> impl Iterator<Item = u32> + use<> {
        let mut dice = self.dice(purpose);
        std::iter::repeat_with(move || dice.below(u32::MAX as usize) as u32)
    }

    /// Plays a game for each seed, in order. Once the budget is spent the rest are left out.
    pub fn play(
        &self,
        setup: &Setup,
        seeds: &[u32],
        player: impl Fn(usize, &mut Seat) -> Result<()> + Sync,
    ) -> Result<Vec<Played>> {
        self.within_budget(setup, seeds.len(), |index, limits| {
            let mut seat = self.seat(setup, seeds[index], limits)?;
            player(index, &mut seat)?;
            let mut played = seat.session.finish();
            self.lines.fetch_add(played.transcript.exchanges.len(), Relaxed);
            let game = &mut played.transcript;
            let last = game.exchanges.last_mut().map_or(&mut game.opening, |last| &mut last.reply);
            *last = self.program.unscratched(last);
            Ok(played)
        })
    }

    /// Types `lines`, until they or the program end.
    pub fn type_lines(
        &self,
        setup: &Setup,
        seeds: &[u32],
        lines: &[String],
    ) -> Result<Vec<Played>> {
        self.play(setup, seeds, |_, seat| lines.iter().try_for_each(|line| seat.say(line)))
    }

    /// Pipes `input` in. The transcript's opening is the standard output; the errors come apart.
    pub fn pipe(
        &self,
        setup: &Setup,
        seed: u32,
        input: &[u8],
        pace: Pace,
    ) -> Result<Option<(Transcript, String)>> {
        let errors = Mutex::new(String::new());
        let played = self.within_budget(setup, 1, |_, limits| {
            let (launch, folder) = self.prepare(setup, seed)?;
            let done = self.runner.pipe(
                Run { launch: &launch, limits, folder: folder.path(), seed: Some(seed) },
                input,
                pace,
            )?;
            *errors.lock().expect("one game") = self.program.unscratched(&done.errors);
            let transcript = Transcript {
                seed,
                opening: clean::clean(&done.output),
                exchanges: Vec::new(),
                ending: done.ending,
            };
            let moved_cursor = clean::moves_cursor(&done.output);
            Ok(Played {
                transcript,
                errors: Vec::new(),
                moved_cursor,
                cpu: Duration::ZERO,
                slept: Duration::ZERO,
            })
        })?;
        Ok(played
            .into_iter()
            .next()
            .map(|played| (played.transcript, errors.into_inner().expect("one game"))))
    }

    /// Starts one game, outside any budget.
    pub fn seat(&self, setup: &Setup, seed: u32, limits: Limits) -> Result<Seat<'a>> {
        let (launch, folder) = self.prepare(setup, seed)?;
        let session = self.runner.sit_down(Run {
            launch: &launch,
            limits,
            folder: folder.path(),
            seed: Some(seed),
        })?;
        let mut seat = Seat { session, small_talk: setup.small_talk, _folder: folder };
        seat.chat()?;
        Ok(seat)
    }

    fn prepare(&self, setup: &Setup, seed: u32) -> Result<(Launch, Scratch)> {
        self.games.fetch_add(1, Relaxed);
        let folder = self.runner.scratch()?;
        for file in self.program.data.iter().chain(&setup.files) {
            folder.put(&file.name, &file.bytes)?;
        }
        let mut launch = self.program.launch(seed);
        launch.errors_apart = setup.errors_apart;
        launch.args.extend(setup.args.iter().map(Into::into));
        launch.env.extend(setup.env.iter().map(|(name, value)| (name.clone(), value.into())));
        Ok((launch, folder))
    }

    /// What the reader of a report should know about how many games were seen.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.on_real_clock.load(Relaxed) {
            notes.push(
                "This program's clock cannot be set (it may be a static binary), so the grader saw fewer \
                 different games than usual: about ten seconds' worth. Grade its source to see more."
                    .into(),
            );
        }
        if self.spent().is_sleepy() {
            let games = count(self.games.load(Relaxed), "game");
            notes.push(format!(
                "This program's sleeps cannot be skipped, so the grader played only {games}."
            ));
        }
        notes
    }
}

/// The player's side of one game.
pub struct Seat<'a> {
    session: Session<'a>,
    small_talk: bool,
    _folder: Scratch,
}

impl Seat<'_> {
    pub fn game(&self) -> &Transcript {
        self.session.transcript()
    }

    /// Types a line, unless the program has ended.
    pub fn say(&mut self, line: &str) -> Result<()> {
        if self.session.is_waiting() {
            self.session.type_line(line)?;
            self.chat()?;
        }
        Ok(())
    }

    fn chat(&mut self) -> Result<()> {
        for _ in 0..4 {
            let answer = (self.small_talk && self.session.is_waiting())
                .then(|| small_talk(self.game().last_reply(), self.game().exchanges.is_empty()));
            match answer.flatten() {
                Some(answer) => self.session.go_on(answer)?,
                None => break,
            }
        }
        Ok(())
    }
}

pub fn transcripts(played: Vec<Played>) -> Vec<Transcript> {
    played.into_iter().map(|played| played.transcript).collect()
}
