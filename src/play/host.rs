//! Starting the games of one program, many at once.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::budget::Budget;
use super::dice::Dice;
use super::driver_end;
use super::forks::Forks;
use super::live_game::LiveGame;
use super::setup::Setup;
use crate::jobs;
use crate::submission::Program;
use crate::terminal::{
    Captured, ForkedGame, Helper, Launch, Limits, Pace, Played, Run, Runner, Scratch, WarmParent,
};
use crate::text::count;
use crate::transcript::{Ending, Transcript, clean};

/// Enough to catch a fault that shows in one game in ten, 99 times in 100: 0.9^44 < 0.01.
pub const GAMES: usize = 44;

/// The multiplier of the FNV-1a hash, which mixes a purpose's name into the seed.
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// Hosts the games of one program, and keeps count of what they cost.
pub struct GameHost<'a> {
    runner: &'a Runner,
    pub program: &'a Program,
    pub limits: Limits,
    /// How many games may run at once.
    pub jobs: usize,
    seed: u64,
    started: Instant,
    budget: Mutex<Budget>,
    history: Mutex<History>,
    /// `None` if every game is a fresh process.
    forks: Option<Forks>,
}

/// What the host has seen of the program so far.
#[derive(Clone, Default)]
pub struct History {
    pub games: usize,
    pub typed_lines: usize,
    /// Each way in which a game has ended.
    pub endings: Vec<Ending>,
    /// The program drew at places of its choice, so its transcripts are not what a player saw.
    pub moved_cursor: bool,
    /// The program ignored the clock that it was given, and read the real one.
    pub reads_real_clock: bool,
}

/// What a program did with input that was piped in.
pub struct PipedRun {
    pub seed: u32,
    pub output: String,
    pub errors: String,
    pub ending: Ending,
}

impl<'a> GameHost<'a> {
    pub fn new(
        runner: &'a Runner,
        program: &'a Program,
        limits: Limits,
        seed: u64,
        jobs: usize,
    ) -> Self {
        Self {
            runner,
            program,
            limits,
            jobs,
            seed,
            started: Instant::now(),
            budget: Mutex::default(),
            history: Mutex::default(),
            forks: None,
        }
    }

    /// Lets it fork a Python program's games. See [`Forks`] for what the caller then owes.
    pub fn with_forks(self) -> Self {
        Self { forks: Some(Forks::default()), ..self }
    }

    pub fn has_forked(&self) -> bool {
        self.forks.as_ref().is_some_and(Forks::was_used)
    }

    pub fn forks_are_in_doubt(&self) -> bool {
        self.forks.as_ref().is_some_and(Forks::is_in_doubt)
    }

    /// A host with the same settings and a fresh budget, for this or another build of the program.
    /// It never forks.
    pub fn for_program<'b>(&'b self, program: &'b Program) -> GameHost<'b> {
        GameHost::new(self.runner, program, self.limits, self.seed, self.jobs)
    }

    /// The dice for one purpose. They follow from `--seed` alone, so every run plays the same games.
    pub(crate) fn dice(&self, purpose: &str) -> Dice {
        let mut mixed = self.seed;
        for byte in purpose.bytes() {
            mixed = (mixed ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
        Dice::new(mixed)
    }

    /// An endless series of seeds for the games of one purpose.
    pub fn seeds(&self, purpose: &str) -> impl Iterator<Item = u32> + use<> {
        let mut dice = self.dice(purpose);
        std::iter::repeat_with(move || dice.below(u32::MAX as usize) as u32)
    }

    pub fn first_seed(&self, purpose: &str) -> u32 {
        self.seeds(purpose).next().expect("the series is endless")
    }

    /// Plays a game for each seed. `player` is given the game's index, and does the typing.
    ///
    /// The games come back in the order of their seeds. Once the budget is spent, the rest are left out.
    pub fn play(
        &self,
        setup: &Setup,
        seeds: &[u32],
        player: impl Fn(usize, &mut LiveGame) -> Result<()> + Sync,
    ) -> Result<Vec<Played>> {
        let mut games = Vec::new();
        loop {
            let (budget, done) = (self.budget(), games.len());
            let left = budget.games_allowed(seeds.len()).saturating_sub(done);
            if left == 0 {
                return Ok(games);
            }
            let limits = budget.limits(self.limits_for(setup));
            // A batch ends at its first costly game, so that the budget is settled in the games'
            // order, whichever of them finishes first.
            let batch = jobs::run(
                left,
                self.jobs,
                |index| {
                    self.play_one(setup, seeds[done + index], limits, |live| {
                        player(done + index, live)
                    })
                },
                |played| Budget::is_costly(played.transcript.ending, played.slept),
            )?;
            for mut played in batch {
                played.transcript.ending =
                    self.charge(played.transcript.ending, played.slept, played.moved_cursor);
                games.push(played);
            }
        }
    }

    /// Types `lines` in a game for each seed, until the lines or the program end.
    pub fn type_lines(
        &self,
        setup: &Setup,
        seeds: &[u32],
        lines: &[String],
    ) -> Result<Vec<Played>> {
        self.play(setup, seeds, |_, live| live.type_lines(lines))
    }

    /// Types `lines` in one game. `None` if the budget is spent.
    pub fn type_lines_once(
        &self,
        setup: &Setup,
        seed: u32,
        lines: &[String],
    ) -> Result<Option<Transcript>> {
        Ok(self.type_lines(setup, &[seed], lines)?.pop().map(|played| played.transcript))
    }

    /// Pipes `input` in. `None` if the budget is spent.
    pub fn pipe(
        &self,
        setup: &Setup,
        seed: u32,
        input: &[u8],
        pace: Pace,
    ) -> Result<Option<PipedRun>> {
        let budget = self.budget();
        if budget.games_allowed(1) == 0 {
            return Ok(None);
        }
        let limits = budget.limits(self.limits_for(setup));
        let (captured, _) = self.pipe_in_folder(setup, seed, limits, input, pace)?;
        let mut output = clean::clean(&captured.output);
        let ending = driver_end::settle(self.program, &mut output, captured.ending);
        Ok(Some(PipedRun {
            seed,
            output,
            errors: self.program.unscratched(&captured.errors),
            ending: self.charge(ending, Duration::ZERO, clean::moves_cursor(&captured.output)),
        }))
    }

    /// Runs once, outside the budget, and gives the folder that the program ran in too.
    pub(super) fn pipe_in_folder(
        &self,
        setup: &Setup,
        seed: u32,
        limits: Limits,
        input: &[u8],
        pace: Pace,
    ) -> Result<(Captured, Scratch)> {
        let (launch, folder) = self.prepare(setup, seed)?;
        let run = Run { launch: &launch, limits, folder: folder.path(), seed: Some(seed) };
        Ok((self.runner.pipe(run, input, pace)?, folder))
    }

    /// Starts one game, outside the budget.
    pub fn start(&self, setup: &Setup, seed: u32, limits: Limits) -> Result<LiveGame> {
        let (launch, folder) = self.prepare(setup, seed)?;
        let run = Run { launch: &launch, limits, folder: folder.path(), seed: Some(seed) };
        let session = self.runner.start_at_terminal(run)?;
        LiveGame::new(session, Some(folder), setup.answers_side_questions)
    }

    /// Starts a program of the grader's own, on the real clock, in a folder with the files of `setup`.
    pub fn start_helper(
        &self,
        program: &Program,
        setup: &Setup,
        limits: Limits,
    ) -> Result<(Helper, Scratch)> {
        let (launch, folder) = self.for_program(program).prepare(setup, 0)?;
        let helper = self.runner.start_helper(Run {
            launch: &launch,
            limits,
            folder: folder.path(),
            seed: None,
        })?;
        Ok((helper, folder))
    }

    /// For a judge that plays one game at a time: whether the budget allows another after so many.
    pub fn may_play_another(&self, games_played: usize) -> bool {
        self.budget().games_allowed(games_played + 1) > games_played
    }

    pub fn limits_for(&self, setup: &Setup) -> Limits {
        setup.limits.unwrap_or(self.limits)
    }

    fn play_one(
        &self,
        setup: &Setup,
        seed: u32,
        limits: Limits,
        player: impl FnOnce(&mut LiveGame) -> Result<()>,
    ) -> Result<Played> {
        let mut played = match self.warm_parent(setup, limits)? {
            Some((parent, forks)) => {
                let game = self
                    .play_forked(parent, setup, seed, player)
                    .inspect_err(|_| forks.put_in_doubt())?;
                if !game.was_like_a_fresh_one {
                    forks.put_in_doubt();
                }
                if let Some(parent) = game.parent {
                    forks.give_back(parent);
                }
                game.played
            }
            None => {
                let mut live = self.start(setup, seed, limits)?;
                player(&mut live)?;
                let (session, _folder) = live.into_parts();
                session.finish()
            }
        };
        let turns = played.transcript.exchanges.len();
        self.edit_history().typed_lines += turns;
        // A crash report comes last, and names the student's files by their scratch paths.
        let ending = played.transcript.ending;
        let last_reply = played.transcript.reply_mut(turns);
        *last_reply = self.program.unscratched(last_reply);
        played.transcript.ending = driver_end::settle(self.program, last_reply, ending);
        Ok(played)
    }

    fn play_forked(
        &self,
        mut parent: WarmParent,
        setup: &Setup,
        seed: u32,
        player: impl FnOnce(&mut LiveGame) -> Result<()>,
    ) -> Result<ForkedGame> {
        self.lay_out(&parent.folder, setup)?;
        let mut live = LiveGame::new(parent.start_game(seed)?, None, setup.answers_side_questions)?;
        player(&mut live)?;
        let (session, _no_folder) = live.into_parts();
        Ok(parent.finish_game(session))
    }

    /// A parent to fork a game from, and where to give it back. `None` if the game must be a fresh process.
    fn warm_parent(&self, setup: &Setup, limits: Limits) -> Result<Option<(WarmParent, &Forks)>> {
        let Some(forks) = &self.forks else { return Ok(None) };
        if setup.errors_apart {
            return Ok(None);
        }
        let Some(launch) = self.program.warm_parent() else { return Ok(None) };
        Ok(forks.take(self.runner, setup.applied_to(launch), limits)?.map(|parent| (parent, forks)))
    }

    /// How to start the program, and a new folder with its files.
    fn prepare(&self, setup: &Setup, seed: u32) -> Result<(Launch, Scratch)> {
        let folder = self.runner.scratch()?;
        self.lay_out(&folder, setup)?;
        Ok((setup.applied_to(self.program.launch(seed)), folder))
    }

    /// Counts a new game, and puts its files in its folder.
    fn lay_out(&self, folder: &Scratch, setup: &Setup) -> Result<()> {
        self.edit_history().games += 1;
        for file in self.program.data.iter().chain(&setup.files) {
            folder.put(&file.name, &file.bytes)?;
        }
        Ok(())
    }

    /// Notes a finished game, and gives the ending to record for it.
    fn charge(&self, ending: Ending, slept: Duration, moved_cursor: bool) -> Ending {
        let mut history = self.edit_history();
        history.moved_cursor |= moved_cursor;
        if !history.endings.contains(&ending) {
            history.endings.push(ending);
        }
        self.edit_budget().charge(ending, slept)
    }

    pub fn budget(&self) -> Budget {
        *self.edit_budget()
    }

    /// Takes back what some games cost, because what they typed proved to be invalid input.
    pub fn restore_budget(&self, earlier: Budget) {
        *self.edit_budget() = earlier;
    }

    /// To be called before each check that stands alone; see [`Budget::start_another_check`].
    pub fn start_another_check(&self) {
        self.edit_budget().start_another_check();
    }

    fn edit_budget(&self) -> MutexGuard<'_, Budget> {
        self.budget.lock().expect("no game panicked")
    }

    pub fn history(&self) -> History {
        self.edit_history().clone()
    }

    pub(super) fn edit_history(&self) -> MutexGuard<'_, History> {
        self.history.lock().expect("no game panicked")
    }

    pub(super) fn age(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the program may never have been given its clock.
    pub fn may_lack_clock(&self) -> bool {
        self.program.is_static || !self.runner.sets_clocks()
    }

    /// What the reader of a report should know about how many games were seen.
    pub fn notes(&self) -> Vec<String> {
        let (history, mut notes) = (self.history(), Vec::new());
        if history.reads_real_clock {
            notes.push(
                "This program's clock cannot be set (it may be a static binary), so the grader saw fewer \
                 different games than usual: about ten seconds' worth. Grade its source to see more."
                    .into(),
            );
        }
        if self.budget().is_sleepy() {
            let games = count(history.games, "game");
            notes.push(format!(
                "This program's sleeps cannot be skipped, so the grader played only {games}."
            ));
        }
        notes
    }
}
