//! The judge of Memory Quiz: it scouts, learns the program's views, plays, and then checks.

mod bonus;
mod checks;
mod facts;
mod player;
mod referee;
mod wording;

use anyhow::Result;

use super::built_in::{BuiltIn, checks_of};
use super::findings::Findings;
use super::hints::missing_srand;
use crate::assignment::{Check, Folder};
use crate::jobs;
use crate::judge::functions::Function;
use crate::judge::{Judge, Trial};
use crate::play::{GameHost, Setup, reads_real_clock};
use crate::read::grid;
use crate::submission::Project;
use crate::submission::{Language, Library};
use crate::text::pattern;
use crate::transcript::Transcript;
use crate::verdict::{CheckId, Judgement, SampleGame, Status, Verdict};
use checks::{Checks, failure};
use facts::{Dialect, Game, transposition};
use player::Plan;
use wording::Wording;

/// Judged at size 4. A failure of one at 6 or 8 alone is a failure of `sizes`.
const AT_EACH_SIZE: [&str; 8] =
    ["runs", "grid", "flip", "match", "turns", "win", "forfeit", "wording"];
/// The failures that can leave another check with nothing to see, the likeliest first.
const CAUSES: [&str; 5] = ["runs", "grid", "flip", "match", "win"];

const TRANSPOSED: &str =
    "rows and columns are swapped: the letter should choose the row, and the digit the column";
const FIXED_SIZE: &str = "the size is fixed at 4, whatever the player asks for";
const PAIRS_AS_TWICE_SIZE: &str = "the pairs are counted as size*2, which is right only at size 4";

/// The final count that each wrong rule gives, from the turns and the misses among them.
type Miscount = (fn(usize, usize) -> usize, &'static str);
const MISCOUNTS: [Miscount; 4] = [
    (|turns, _| turns + 1, "the count is off by one: it is one too high"),
    (|turns, _| turns - 1, "the count is off by one: it is one too low"),
    (|_, misses| misses + 1, "only misses are counted as turns"),
    (|_, misses| misses, "only misses are counted as turns"),
];

pub static GAME: BuiltIn = BuiltIn {
    name: "memoryquiz",
    load_judge: |folder, _, strict| Ok(Box::new(MemoryQuiz::load(folder, strict)?)),
    takes_repeats: false,
    skeleton: ("memoryquiz.c", include_str!("skeleton.c")),
    library: Some(&RANDOMGRID),
    is_mentioned_in: |text| {
        pattern!(r"(?-u)memory[ _-]?(quiz|game)|randomgrid|grid size|zzzz").is_match(text)
    },
    trial_inputs: &[&["4", "a1b2"]],
    is_played_in: |game| game.exchanges.iter().any(|exchange| shows_a_board(&exchange.reply)),
};

static RANDOMGRID: Library = Library {
    name: "randomgrid",
    header: include_str!("../../../reference/randomgrid.h"),
    source: include_str!("../../../reference/randomgrid.c"),
    function: "getRandomGrid",
    replaces: &["randomgrid.c", "randomgrid.cpp", "randomgridtest.c"],
};

pub struct MemoryQuiz {
    checks: Vec<Check>,
    wording: Wording,
}

impl MemoryQuiz {
    pub fn load(folder: &Folder, strict: bool) -> Result<Self> {
        Ok(Self { checks: checks_of(GAME.name)?, wording: Wording::load(folder, strict)? })
    }
}

pub fn shows_a_board(reply: &str) -> bool {
    grid::back_of_first_board(reply, 4).is_some()
}

impl Judge for MemoryQuiz {
    fn functions(&self, project: &Project) -> Vec<Function> {
        Vec::from_iter(project.language.is_c_family().then(|| bonus::wanted(project)))
    }

    fn checks(&self) -> Vec<Check> {
        self.checks.clone()
    }

    fn applies(&self, check: &CheckId, language: Language) -> bool {
        *check != CheckId::from("check-grid") || language.is_c_family()
    }

    fn judge(&self, &Trial { host, project, callables }: &Trial) -> Result<Judgement> {
        let scouts = [Plan::Scout, Plan::Scout];
        let mut played = play(host, "scouts", &scouts, &Dialect::default())?;
        let mut dialect = Dialect::learn(&played, false);
        let (view_is_transposed, move_is_transposed) = transposition(&read(&played, &dialect));
        let as_typed = (played.clone(), dialect.clone());
        if move_is_transposed {
            played =
                play(host, "scouts", &scouts, &Dialect { transposes: true, ..Dialect::default() })?;
            dialect = Dialect::learn(&played, true);
        }
        if played.iter().any(|game| {
            game.exchanges.len() > 2 || game.exchanges.len() == 2 && !game.ending.is_broken()
        }) {
            let mut dice = host.dice("plans");
            let whole_games = player::whole_games(&mut dice);
            // A few of each kind come first, so that a runaway leaves something of each to judge.
            let (forfeits, larger) = (player::forfeits(&mut dice), player::larger(&mut dice));
            let first = [
                &forfeits[..5],
                &larger[4..],
                &whole_games[..2],
                &larger[..4],
                &self.wording.scripts,
            ];
            played.extend(play(
                host,
                "games",
                &[&first.concat(), &whole_games[2..], &forfeits[5..]].concat(),
                &dialect,
            )?);
            wait_for_the_real_clock(
                host,
                &dialect,
                &[&whole_games[2], &larger[0], &larger[1]],
                &mut played,
            )?;
        }
        let mut games = jobs::run(
            played.len(),
            host.jobs,
            |at| Ok(Game::read(&played[at], &dialect)),
            |_| false,
        )?;
        games.iter().for_each(|game| dialect.note_habits(game));
        games.sort_by_key(|game| game.size);
        let mut sizes = games
            .chunk_by(|a, b| a.size == b.size)
            .map(|games| Checks::judge(&self.wording, &dialect, games, &host.limits));
        let Some(mut four) = sizes.next() else {
            return Ok(Findings::default().conclude(&AT_EACH_SIZE, &[]));
        };
        if move_is_transposed {
            let scouts = read(&as_typed.0, &as_typed.1);
            let flip = Checks::judge(&self.wording, &as_typed.1, &scouts, &host.limits)
                .findings
                .verdict("flip")
                .cloned();
            four.findings.decide(
                "flip",
                0,
                flip.unwrap_or_else(|| failure(&scouts[0], &[], 2, "other cards were turned over")),
            );
        }
        four.findings.explain("flip", view_is_transposed.then_some(TRANSPOSED));
        let fits = |(rule, _): &&Miscount| {
            four.final_counts.len() > 3
                && four
                    .final_counts
                    .iter()
                    .all(|&(turns, misses, shown)| shown == Some(rule(turns, misses)))
        };
        let miscounts: Vec<&str> = MISCOUNTS.iter().filter(fits).map(|(_, cause)| *cause).collect();
        four.findings.explain("turns", miscounts);
        four.findings
            .explain("grid", if four.has_one_grid { missing_srand(project) } else { None });

        let mut judgement = four.findings.conclude(&AT_EACH_SIZE, &CAUSES);
        let verdict = judge_sizes(&judgement, &sizes.collect::<Vec<_>>());
        judgement.set("sizes", verdict);
        let (bonus, note) = bonus::judge(host, callables)?;
        judgement.set("check-grid", bonus);
        judgement.notes.extend(note);
        judgement.sample_games = played
            .iter()
            .take(16)
            .map(|game| SampleGame { check: None, game: game.clone() })
            .collect();
        Ok(judgement)
    }
}

fn play(
    host: &GameHost,
    purpose: &str,
    plans: &[Plan],
    dialect: &Dialect,
) -> Result<Vec<Transcript>> {
    play_seeds(host, &host.seeds(purpose).take(plans.len()).collect::<Vec<_>>(), plans, dialect)
}

fn play_seeds(
    host: &GameHost,
    seeds: &[u32],
    plans: &[Plan],
    dialect: &Dialect,
) -> Result<Vec<Transcript>> {
    let played = host.play(&Setup::unscripted(), seeds, |index, live| {
        player::play(live, &plans[index], dialect)
    })?;
    Ok(played.into_iter().map(|played| played.transcript).collect())
}

fn read<'a>(games: &'a [Transcript], dialect: &Dialect) -> Vec<Game<'a>> {
    games.iter().map(|game| Game::read(game, dialect)).collect()
}

/// Games that all look alike may only have started in the same real second.
fn wait_for_the_real_clock(
    host: &GameHost,
    dialect: &Dialect,
    plans: &[&Plan],
    played: &mut Vec<Transcript>,
) -> Result<()> {
    let grids = |games: &[Transcript]| -> Vec<_> {
        let games = games.iter().filter(|game| {
            !dialect.dealt && game.exchanges.first().is_some_and(|size| size.typed == "4")
        });
        let grids =
            games.map(|game| (game.seed, Game::read(game, dialect).seen_grid(dialect.unreliable)));
        grids.filter(|(_, grid)| !grid.contains(&None)).collect()
    };
    // The first few games tell.
    let seen = grids(&played[..played.len().min(24)]);
    let plans: Vec<Plan> = plans.iter().copied().cloned().collect();
    reads_real_clock(host, &seen, |seed| {
        let again = play_seeds(host, &vec![seed; plans.len()], &plans, dialect)?;
        let dealt = grids(&again).into_iter().map(|(_, grid)| grid).collect();
        played.extend(again);
        Ok(dealt)
    })?;
    Ok(())
}

/// Fails for what works at size 4 and does not at 6 or 8.
fn judge_sizes(four: &Judgement, larger: &[Checks]) -> Verdict {
    let faults = larger.iter().flat_map(|checks| {
        AT_EACH_SIZE.iter().filter_map(|check| Some((check, checks.findings.verdict(check)?)))
    });
    let mut faults = faults.filter(|(check, verdict)| {
        four.is(**check, Status::Passed) && verdict.status == Status::Failed
    });
    let Some((_, fault)) = faults.next() else {
        let unjudged = AT_EACH_SIZE
            .iter()
            .map(|check| &four.verdicts[*check])
            .find(|verdict| verdict.status == Status::Undecided);
        let is_unread = |checks: &Checks| {
            AT_EACH_SIZE
                .iter()
                .filter_map(|check| checks.findings.verdict(check))
                .any(|verdict| verdict.status == Status::Undecided)
        };
        return match CAUSES.iter().find(|cause| four.is(**cause, Status::Failed)) {
            _ if unjudged.is_some() || larger.iter().any(is_unread) => Verdict::new(
                Status::Undecided,
                "the grader could not read enough of the output to judge this",
            ),
            Some(cause)
                if larger.len() < 2
                    || larger.iter().any(|checks| {
                        !checks.findings.has_passed("turns")
                            && checks.findings.verdict("turns").is_none()
                    }) =>
            {
                Verdict::blocked_by(*cause)
            }
            _ => Verdict::passed(),
        };
    };
    let games = || larger.iter().flat_map(|checks| checks.games);
    let draws_four = games().all(|game| {
        game.transcript
            .exchanges
            .first()
            .is_some_and(|first| shows_a_board(&first.reply) && game.start.views.is_empty())
    });
    let ends_at_twice_size = |checks: &Checks| {
        checks.final_counts.is_empty()
            && !checks.early_endings.is_empty()
            && checks.early_endings.iter().all(|&(size, pairs)| pairs == 2 * size)
    };
    let cause = draws_four
        .then_some(FIXED_SIZE)
        .or(larger.iter().all(ends_at_twice_size).then_some(PAIRS_AS_TWICE_SIZE));
    let size = fault
        .evidence
        .as_ref()
        .and_then(|evidence| evidence.game.exchanges.first())
        .map(|first| format!("size {}", first.typed));
    let message = match size {
        Some(size) if !fault.message.starts_with("size") => format!("{size}: {}", fault.message),
        _ => fault.message.clone(),
    };
    Verdict { message, cause: cause.map(String::from), ..fault.clone() }
}
