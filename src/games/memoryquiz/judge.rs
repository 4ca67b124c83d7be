//! The judge of Memory Quiz: it scouts, learns the program's views, plays, and then checks.

use anyhow::Result;

use super::cards::USUAL_SIZE;
use super::facts::{FIRST_MOVE_TURN, QuizGame};
use super::observations::{GamesOfOneSize, Observations, WonGame, failure};
use super::playing::PlayedGames;
use super::quiz_check::QuizCheck;
use super::scouting::{Transposition, learn_usual_lines, transposition};
use super::sizes::{self, LargerSize};
use super::wording::Wording;
use super::{bonus, checks};
use crate::assignment::Check;
use crate::games::findings::Findings;
use crate::games::hints::{Miscount, causes_that_fit, missing_srand};
use crate::jobs;
use crate::judge::functions::Function;
use crate::judge::{Judge, Trial};
use crate::play::GameHost;
use crate::submission::{Language, Project};
use crate::verdict::{CheckId, Judgement, SampleGame, Verdict};

const TRANSPOSED: &str =
    "rows and columns are swapped: the letter should choose the row, and the digit the column";

const MISCOUNTS: [Miscount<WonGame>; 4] = [
    Miscount { shows: |game| game.moves + 1, cause: "the count is off by one: it is one too high" },
    Miscount { shows: |game| game.moves - 1, cause: "the count is off by one: it is one too low" },
    Miscount { shows: |game| game.misses + 1, cause: "only misses are counted as turns" },
    Miscount { shows: |game| game.misses, cause: "only misses are counted as turns" },
];

/// In fewer games than this, a miscount could fit by chance.
const FEWEST_WINS_FOR_HINT: usize = 4;
/// The first games have some of every kind and size.
const SAMPLE_GAMES: usize = 16;

pub struct MemoryQuiz {
    pub checks: Vec<Check>,
    pub wording: Wording,
}

impl Judge for MemoryQuiz {
    fn functions(&self, project: &Project) -> Vec<Function> {
        if project.language.is_c_family() { vec![bonus::function(project)] } else { Vec::new() }
    }

    fn checks(&self) -> Vec<Check> {
        self.checks.clone()
    }

    fn applies(&self, check: &CheckId, language: Language) -> bool {
        *check != CheckId::from(QuizCheck::CheckGrid) || language.is_c_family()
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let host = trial.host;
        let mut played = PlayedGames::scout(host, false)?;
        let transposition = transposition(&played.read());
        // Swapping rows and columns costs `flip`. The player then swaps them too, to judge the rest.
        let mut flip_as_typed = None;
        if transposition == Transposition::InWholeMove {
            flip_as_typed = Some(self.flip_of_transposed_scouts(&played, host));
            played = PlayedGames::scout(host, true)?;
        }
        played.play_the_rest(host, &self.wording.recorded_plans)?;
        if played.transcripts.is_empty() {
            return Ok(Findings::default().conclude(&QuizCheck::AT_EACH_SIZE, &[]));
        }

        let mut judgement = self.judge_games(trial, &played, transposition, flip_as_typed)?;
        let (bonus, note) = bonus::judge(host, trial.callables)?;
        judgement.set(QuizCheck::CheckGrid, bonus);
        judgement.notes.extend(note);
        for game in played.transcripts.into_iter().take(SAMPLE_GAMES) {
            judgement.sample_games.push(SampleGame { check: None, game });
        }
        Ok(judgement)
    }
}

impl MemoryQuiz {
    fn flip_of_transposed_scouts(&self, scouts: &PlayedGames, host: &GameHost) -> Verdict {
        let games = scouts.read();
        let seen = checks::observe(
            GamesOfOneSize::new(&games, &scouts.dialect, &self.wording),
            &host.limits,
        );
        match seen.findings.verdict(QuizCheck::Flip) {
            Some(verdict) => verdict.clone(),
            None => failure(&games[0], FIRST_MOVE_TURN, "other cards were turned over"),
        }
    }

    /// Every check but the bonus. At least one game has been played.
    fn judge_games(
        &self,
        &Trial { host, project, .. }: &Trial,
        played: &PlayedGames,
        transposition: Transposition,
        flip_as_typed: Option<Verdict>,
    ) -> Result<Judgement> {
        let mut games = read_in_parallel(played, host.jobs)?;
        let mut dialect = played.dialect.clone();
        learn_usual_lines(&mut dialect, &games);
        games.sort_by_key(|game| game.size);
        let mut at_four = Observations::default();
        let mut larger = Vec::new();
        let by_size = Vec::from_iter(games.chunk_by(|game, next| game.size == next.size));
        let observe = |at: usize| {
            let games = GamesOfOneSize::new(by_size[at], &dialect, &self.wording);
            Ok(checks::observe(games, &host.limits))
        };
        let observed = jobs::run(by_size.len(), host.jobs, observe, |_| false)?;
        for (&games, seen) in by_size.iter().zip(observed) {
            match games[0].size {
                USUAL_SIZE => at_four = seen,
                size => larger.push(LargerSize { size, games, seen }),
            }
        }
        if let Some(flip) = flip_as_typed {
            at_four.findings.decide(QuizCheck::Flip, 0, flip);
        }
        add_hints(&mut at_four, transposition, project);
        let mut judgement =
            at_four.findings.conclude(&QuizCheck::AT_EACH_SIZE, &QuizCheck::BLOCKERS);
        judgement.set(QuizCheck::Sizes, sizes::judge(&judgement, &larger));
        Ok(judgement)
    }
}

fn read_in_parallel(played: &PlayedGames, threads: usize) -> Result<Vec<QuizGame<'_>>> {
    let PlayedGames { transcripts, dialect } = played;
    jobs::run(
        transcripts.len(),
        threads,
        |number| Ok(QuizGame::read(&transcripts[number], dialect)),
        |_| false,
    )
}

fn add_hints(seen: &mut Observations, transposition: Transposition, project: &Project) {
    if transposition != Transposition::Nowhere {
        seen.findings.explain(QuizCheck::Flip, [TRANSPOSED]);
    }
    if seen.final_counts.len() >= FEWEST_WINS_FOR_HINT {
        seen.findings.explain(QuizCheck::Turns, causes_that_fit(&MISCOUNTS, &seen.final_counts));
    }
    if seen.is_grid_always_the_same {
        seen.findings.explain(QuizCheck::Grid, missing_srand(project));
    }
}
