//! Playing a program with the referee, and deciding `runs`, `rules` and `variety`.

use std::sync::Mutex;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::playing::{FollowedGame, follow};
use super::referee::{Briefing, Referee};
use super::stored::{self, InputLists, StoredSolution, input_lists};
use super::verdicts::{Findings, Verdicts};
use crate::assignment::{Check, Folder, Manifest, WORDING, Wording};
use crate::judge::interface::{Judge, Trial};
use crate::judge::runs::bad_ending;
use crate::judge::script::VARIETY;
use crate::judge::script_check::{self, Rules};
use crate::play::{GameHost, Setup, reads_real_clock};
use crate::read::own_words::Phrasebook;
use crate::transcript::{Ending, Transcript};
use crate::verdict::{CheckId, Evidence, Judgement, SampleGame, Status, Verdict};

/// A program with nothing against it plays at most this many games. One that is slow to start plays fewer.
const MOST_GAMES: usize = 300;
const MOST_GAMES_IF_SLOW: usize = 120;
/// The solution repeats the chosen game at most one time in five. A right program is taken to do so
/// at most every other time, and 0.5^20 is under one in a million.
const REPEATS: usize = 20;
const SAMPLE_GAMES: usize = 4;
/// A program that crashes is played on for a few games, so that its rules are judged too.
const MOST_CRASHES: usize = 12;

#[derive(Clone, Copy)]
enum SolutionCheck {
    Runs,
    Rules,
    Variety,
}

impl From<SolutionCheck> for CheckId {
    fn from(check: SolutionCheck) -> Self {
        Self::named(match check {
            SolutionCheck::Runs => "runs",
            SolutionCheck::Rules => "rules",
            SolutionCheck::Variety => VARIETY,
        })
    }
}

pub struct SolutionJudge {
    solution: StoredSolution,
    inputs: InputLists,
    setup: Setup,
    rules: Rules,
    has_variety: bool,
}

/// The part of the referee's profile that the reader of words needs.
#[derive(Deserialize)]
struct Messages {
    messages: Vec<String>,
    rivals: Vec<Vec<usize>>,
}

/// The games of one program.
#[derive(Default)]
struct Played {
    games: Vec<FollowedGame>,
    /// The verdict on the first game that crashed or hung.
    crash: Option<Verdict>,
    crashes: usize,
}

impl SolutionJudge {
    pub fn load(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Self> {
        let solution = StoredSolution::load(folder, manifest)?;
        Ok(Self {
            inputs: if solution.rules.is_some() {
                input_lists(folder, manifest)?
            } else {
                Vec::new()
            },
            has_variety: solution.is_random && manifest.variety != Some(false),
            solution,
            setup: script_check::setup(folder, manifest, ""),
            rules: Rules::load(folder, manifest, strict)?,
        })
    }

    fn play(&self, trial: &Trial, rules: &stored::Rules) -> Result<(Played, Findings)> {
        let Messages { messages, rivals } =
            serde_json::from_value(rules.profile.clone().unwrap_or_default())
                .context("cannot read solution.json; make it again with `grade record`")?;
        let (host, phrasebook) = (trial.host, Phrasebook::new(&messages, rivals));
        let mut referee = Referee::start(trial.builder, host, &self.setup)?;
        referee.reader = Some((&phrasebook, &self.rules.answers));
        referee.ask::<()>(&Briefing {
            allows_own_words: self.rules.wording != Wording::Exact,
            seed: host.first_seed("player"),
            most_games: if trial.project.language.starts_slowly() {
                MOST_GAMES_IF_SLOW
            } else {
                MOST_GAMES
            },
            ..Briefing::new(rules, &self.inputs, &self.setup, &self.rules.comparison)
        })?;
        let (mut played, referee) = (Played::default(), Mutex::new(referee));
        let ask = |request: &str| {
            referee.lock().expect("no game panicked").ask::<bool>(&json!({"do": request}))
        };
        for seed in host.seeds("rules") {
            let has_lost = trial.stops_at_first_loss && played.crash.is_some();
            if has_lost
                || played.crashes >= MOST_CRASHES
                || !host.may_play_another(played.games.len())
                || !ask("start_game")?
            {
                break;
            }
            let turns = Mutex::new(Vec::new());
            let mut games = host.play(&self.setup, &[seed], |_, live| {
                *turns.lock().expect("no game panicked") =
                    follow(live, &mut referee.lock().expect("no game panicked"), rules)?;
                Ok(())
            })?;
            let transcript = games.pop().context("a game was refused")?.transcript;
            if transcript.ending.is_broken() {
                played.note_crash(&transcript, ask("take_crash")?, host);
            }
            played.games.push(FollowedGame { transcript, turns: turns.into_inner()? });
        }
        let findings =
            referee.into_inner().expect("no game panicked").ask(&json!({"do": "findings"}))?;
        Ok((played, findings))
    }

    fn verdict_on_variety(
        &self,
        host: &GameHost,
        games: &[FollowedGame],
        findings: &Findings,
    ) -> Result<Option<Verdict>> {
        // With no game that should differ, any game can still show that they do.
        let Some(game) =
            games.get(findings.game_to_repeat.unwrap_or(0)).map(|game| &game.transcript)
        else {
            return Ok(None);
        };
        // Under other draws those lines may be invalid, so what they cost is not charged.
        let spare_host = host.for_program(host.program);
        let replay = |seed| -> Result<Vec<String>> {
            Ok(Vec::from_iter(
                spare_host
                    .type_lines_once(&self.setup, seed, &game.typed_lines())?
                    .map(|again| again.text()),
            ))
        };
        let mut draws = vec![(game.seed, game.text())];
        for seed in host.seeds(VARIETY).take(REPEATS) {
            if replay(seed)? != [game.text()] {
                return Ok(Some(match &findings.missing_randomness {
                    // A program on the real clock plays one game many times, and that is not its fault.
                    Some(fault) if !host.may_lack_clock() => Verdict::failed(fault),
                    _ => Verdict::passed(),
                }));
            }
            draws.push((seed, game.text()));
        }
        if findings.game_to_repeat.is_none() {
            return Ok(findings.missing_randomness.as_deref().map(Verdict::failed));
        }
        if reads_real_clock(host, &draws, replay)? {
            return Ok(Some(Verdict::passed()));
        }
        let message = format!(
            "the same lines gave the same game {} times, though the games started at different times",
            draws.len()
        );
        Ok(Some(Verdict::failed(message).showing(Evidence::at_end(game))))
    }

    /// A starter kit without the solution can see only that the program starts.
    fn judge_without_solution(&self, host: &GameHost) -> Result<Judgement> {
        let game = host
            .type_lines_once(&self.setup, host.first_seed("rules"), &[])?
            .context("a game was refused")?;
        let has_started = !game.ending.is_broken()
            && (game.ending == Ending::Waiting || !game.opening.trim().is_empty());
        let runs = match bad_ending(&game, &host.limits) {
            Some(failure) if !has_started => failure,
            _ => Verdict::new(Status::Passed, "starts; the rest is played when you hand it in"),
        };
        let mut judgement = Judgement::default();
        judgement.set(SolutionCheck::Runs, runs);
        for check in
            [SolutionCheck::Rules.into(), SolutionCheck::Variety.into(), CheckId::named(WORDING)]
        {
            let why = "this needs the instructor's solution, so it is judged only when you hand in";
            judgement.set(check, Verdict::new(Status::Skipped, why));
        }
        Ok(judgement)
    }
}

impl Played {
    /// `is_sure` says whether the lines that were typed were surely ones that the program should take.
    fn note_crash(&mut self, game: &Transcript, is_sure: bool, host: &GameHost) {
        self.crashes += 1;
        let Some(mut verdict) = bad_ending(game, &host.limits) else { return };
        if !is_sure {
            verdict.status = Status::Undecided;
            verdict.message += "; it may ask for other things than the solution does";
        }
        if self.crash.as_ref().is_none_or(|earlier| verdict.is_graver_than(earlier)) {
            self.crash = Some(verdict);
        }
    }

    fn verdict_on_running(&self, host: &GameHost) -> Verdict {
        let is_silent = |game: &FollowedGame| {
            game.transcript.exchanges.is_empty() && game.transcript.opening.trim().is_empty()
        };
        if let Some(crash) = &self.crash {
            return crash.clone();
        }
        if self.games.iter().all(is_silent)
            && let Some(game) = self.games.first()
            && let Some(exit) = bad_ending(&game.transcript, &host.limits)
        {
            return exit;
        }
        Verdict::passed()
    }
}

impl Judge for SolutionJudge {
    fn checks(&self) -> Vec<Check> {
        let mut checks = vec![
            Check::new(SolutionCheck::Runs.into(), "starts, and never crashes or hangs", 10.0),
            Check::new(
                SolutionCheck::Rules.into(),
                "plays only games that the solution could play",
                70.0,
            ),
        ];
        if self.has_variety {
            checks.push(Check::new(
                SolutionCheck::Variety.into(),
                "draws at random, as the solution does",
                20.0,
            ));
        }
        checks
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let Some(rules) = &self.solution.rules else {
            return self.judge_without_solution(trial.host);
        };
        let (played, findings) = self.play(trial, rules)?;
        let verdicts = Verdicts { findings: &findings, games: &played.games, rules: &self.rules };
        let runs = played.verdict_on_running(trial.host);
        let no_evidence = |cause: SolutionCheck, status: Status| match status {
            Status::Failed | Status::Blocked => Verdict::blocked_by(cause),
            _ => Verdict::undecided("too little of the program's games could be followed"),
        };
        let never_ran =
            runs.status == Status::Failed && findings.whole_games == 0 && played.crash.is_none();
        let on_rules = match verdicts.on_rules() {
            Some(verdict) if !never_ran => verdict,
            _ => no_evidence(SolutionCheck::Runs, runs.status),
        };
        let mut judgement = Judgement::default();
        if self.has_variety {
            let cause = if on_rules.status == Status::Failed {
                SolutionCheck::Rules
            } else {
                SolutionCheck::Runs
            };
            let unseen = if on_rules.status == Status::Passed {
                Verdict::passed()
            } else {
                no_evidence(cause, on_rules.status)
            };
            let variety = self.verdict_on_variety(trial.host, &played.games, &findings)?;
            judgement.set(SolutionCheck::Variety, variety.unwrap_or(unseen));
        }
        if self.rules.wording == Wording::Marked {
            judgement.set(CheckId::named(WORDING), verdicts.on_wording());
        }
        judgement.set(SolutionCheck::Runs, runs);
        judgement.set(SolutionCheck::Rules, on_rules);
        let samples = played.games.into_iter().take(SAMPLE_GAMES);
        judgement
            .sample_games
            .extend(samples.map(|game| SampleGame { check: None, game: game.transcript }));
        Ok(judgement)
    }

    fn setup_for_lines(&self) -> Option<&Setup> {
        Some(&self.setup)
    }
}
