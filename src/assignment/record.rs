//! Recording an assignment's snapshots from its solution.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};

use super::Folder;
use super::endings::trouble;
use super::manifest::{JudgeName, Manifest};
use super::scripted::outcomes::{Outcome, Outcomes};
use super::scripted::script::{answer_file, setup};
use super::table::{Setup, Table};
use crate::submission::Work;
use crate::text::{last_lines, pattern};
use crate::transcript::compare::Comparison;
use crate::transcript::snapshot::{self, Origin};
use crate::transcript::{END_OF_INPUT, Ending};

/// A solution that names no source of randomness, and does not vary in this many games, has none.
const GAMES_TO_TELL: usize = 200;
const FEWEST_GAMES: usize = 3_000;
const MOST_GAMES: usize = 30_000;
const MOST_OUTCOMES: usize = 1_000;
const SIGHTINGS: usize = 20;

/// What one script's files should hold.
pub struct Recording {
    pub script: String,
    pub transcript: String,
    /// `None` if the transcript never varies.
    pub outcomes: Option<Outcomes>,
    origin: Origin,
    /// In every game, the solution still waited for input when the script ran out.
    pub is_left_waiting: bool,
}

impl Recording {
    /// The two files, by name. `None` for one that should not exist.
    pub fn files(&self) -> Result<[(String, Option<String>); 2]> {
        let outcomes = self
            .outcomes
            .as_ref()
            .map(serde_json::to_string_pretty)
            .transpose()?
            .map(|json| json + "\n");
        let snapshot =
            snapshot::write(&format!("{}.in", self.script), &self.origin, &self.transcript);
        Ok([
            (format!("{}.snap", self.script), Some(snapshot)),
            (format!("{}.outcomes", self.script), outcomes),
        ])
    }

    pub fn transcripts(&self) -> Vec<&str> {
        match &self.outcomes {
            Some(all) => all.outcomes.iter().map(|outcome| &*outcome.transcript).collect(),
            None => vec![&self.transcript],
        }
    }

    /// What the folder holds now, if it can be read.
    pub fn stored(folder: &Folder, script: &str) -> Option<Self> {
        let file = format!("{script}.outcomes");
        let outcomes =
            folder.text(&file).map(|text| Outcomes::read(&file, &text)).transpose().ok()?;
        let as_it_stands = Origin::new(&folder.lines(script).ok()?, outcomes.is_some());
        let origin = folder.origin(script).unwrap_or(as_it_stands);
        Some(Self {
            script: script.into(),
            transcript: folder.snapshot(script).ok()?,
            outcomes,
            origin,
            is_left_waiting: false,
        })
    }

    /// Counts differ from one recording to the next, and are no reason to change a file.
    pub fn is_current(&self, stored: &Self) -> bool {
        let forgets_an_end =
            stored.ends().iter().zip(self.ends()).any(|(&stored, now)| stored && !now);
        let has_other_masks =
            stored.origin.masks.is_some() && stored.origin.masks != self.origin.masks;
        (&self.origin.script, self.origin.varies) == (&stored.origin.script, stored.origin.varies)
            && self.transcripts() == stored.transcripts()
            && self.transcripts().contains(&&*stored.transcript)
            && !forgets_an_end
            && !has_other_masks
    }

    /// Whether it knows something that a current recording by an older `record` did not store.
    pub fn adds_to(&self, stored: &Self) -> bool {
        self.origin != stored.origin || self.ends() != stored.ends()
    }

    fn ends(&self) -> Vec<bool> {
        match &self.outcomes {
            Some(all) => all.outcomes.iter().map(|outcome| outcome.ends).collect(),
            None => vec![self.origin.ends],
        }
    }
}

struct Take<'a> {
    script: &'a str,
    setup: Setup,
    lines: Vec<String>,
    exit_status: Option<u8>,
    seeds: Box<dyn Iterator<Item = u32>>,
    seen: BTreeMap<String, usize>,
    /// The transcripts after which the solution still waited.
    left_waiting: BTreeSet<String>,
}

impl Take<'_> {
    fn games(&self) -> usize {
        self.seen.values().sum()
    }

    fn play(&mut self, table: &Table, comparison: &Comparison, games: usize) -> Result<()> {
        let (script, seeds) = (self.script, self.seeds.by_ref().take(games).collect::<Vec<_>>());
        let played = table.type_lines(&self.setup, &seeds, &self.lines)?;
        for game in played.iter().map(|played| &played.transcript) {
            let text = comparison.masked_game(game).trim_end().to_owned();
            if let Some(trouble) = trouble(game.ending, &table.limits) {
                bail!("on {script}.in, {trouble}:\n{}", last_lines(&text, 10));
            }
            ensure!(
                !text.is_empty(),
                "on {script}.in, the solution printed nothing and read nothing"
            );
            let is_mute = game.ending == Ending::Waiting
                && !game.exchanges.is_empty()
                && game.exchanges.iter().all(|exchange| exchange.reply.is_empty());
            ensure!(
                !is_mute,
                "on {script}.in, the solution answered no line and still waits. If it reads to the end of its input, end the script with the line {END_OF_INPUT}, or put its output in {script}.out, which makes this a piped test"
            );
            if let Some(status) = self.exit_status {
                ensure!(
                    game.ending == Ending::Exited(status.into()),
                    "on {script}.in, the solution did not exit with status {status}, as the manifest expects"
                );
            }
            if game.ending == Ending::Waiting {
                self.left_waiting.insert(text.clone());
            }
            *self.seen.entry(text).or_default() += 1;
        }
        ensure!(
            played.len() == games,
            "the solution sleeps too much to be recorded; take its sleeps out"
        );
        Ok(())
    }

    fn play_until_settled(&mut self, table: &Table, comparison: &Comparison) -> Result<()> {
        while self.games() < FEWEST_GAMES || self.seen.values().any(|&seen| seen < SIGHTINGS) {
            let too_many = match self.seen.len() {
                outcomes if outcomes > MOST_OUTCOMES => {
                    format!("more than {MOST_OUTCOMES} different transcripts")
                }
                outcomes if self.games() >= MOST_GAMES => format!(
                    "{outcomes} different transcripts in {MOST_GAMES} games, some too rare to be sure of"
                ),
                _ => {
                    self.play(table, comparison, GAMES_TO_TELL)?;
                    continue;
                }
            };
            bail!(
                "{}.in gives {too_many}. Make the script shorter, or hide what varies with a pattern in `masks` under [compare]",
                self.script
            );
        }
        Ok(())
    }
}

/// Plays every script that is not a piped test.
pub fn record(
    table: &Table,
    work: &Work,
    folder: &Folder,
    manifest: &Manifest,
) -> Result<Vec<Recording>> {
    let (comparison, is_scripted) =
        (manifest.comparison(false), manifest.judge == JudgeName::Scripted);
    let is_typed = |script: &&str| answer_file(folder, script).is_none();
    let scripts = folder.scripts();
    ensure!(
        !scripts.is_empty(),
        "there are no scripts to record; write what a player types in a file named NAME.in"
    );
    for name in manifest.reference_args.keys() {
        let place = manifest.place_of(name);
        ensure!(scripts.contains(&&**name), "{place}: there is no script {name}.in");
    }
    let mut takes = Vec::new();
    for script in scripts.into_iter().filter(is_typed) {
        let mut setup = setup(folder, manifest, script);
        setup.args.extend(manifest.reference_args.get(script).into_iter().flatten().cloned());
        let exit_status = manifest.exit_status_of(script);
        let mut take = Take {
            script,
            setup,
            lines: folder.lines(script)?,
            exit_status,
            seeds: Box::new(table.seeds(script)),
            seen: BTreeMap::new(),
            left_waiting: BTreeSet::new(),
        };
        take.play(table, &comparison, 1)?;
        if is_scripted {
            take.play(table, &comparison, GAMES_TO_TELL - 1)?;
        }
        takes.push(take);
    }
    ensure!(
        !takes.is_empty(),
        "there is nothing to record: each NAME.in has its answer in NAME.out or NAME.ans, and can be graded as it stands"
    );
    // In a random game, a script that has not varied yet may only vary rarely.
    let may_be_random = is_scripted && mentions_randomness(&work.text());
    if may_be_random || takes.iter().any(|take| take.seen.len() > 1) {
        takes.iter_mut().try_for_each(|take| take.play_until_settled(table, &comparison))?;
    }
    let recording = |take: Take| {
        // A short game makes the best example, but the shortest shows too little.
        let mut by_length: Vec<&String> = take.seen.keys().collect();
        by_length.sort_by_key(|text| text.len());
        let transcript = by_length[by_length.len() / 8].clone();
        let mut outcomes = Vec::new();
        for (transcript, seen) in take.seen {
            outcomes.push(Outcome {
                seen,
                ends: !take.left_waiting.contains(&transcript),
                transcript,
            });
        }
        // The built-in games' own judges know where a game ends.
        let ends = is_scripted && take.left_waiting.is_empty();
        Recording {
            script: take.script.into(),
            transcript,
            origin: Origin {
                ends,
                masks: manifest.masks_hash(),
                ..Origin::new(&take.lines, outcomes.len() > 1)
            },
            is_left_waiting: is_scripted && outcomes.iter().all(|outcome| !outcome.ends),
            outcomes: (outcomes.len() > 1).then(|| Outcomes::new(outcomes)),
        }
    };
    Ok(takes.into_iter().map(recording).collect())
}

fn mentions_randomness(code: &str) -> bool {
    pattern!(
        r"(?i-u)random|\b[sdlm]?rand(48|_r|int|range)?\b|shuffle|\bsecrets\b|\btime *\(|\bchrono\b"
    )
    .is_match(code)
}

#[test]
fn a_word_that_only_holds_rand_is_no_mention_of_randomness() {
    assert!(!mentions_randomness("printf(\"Grand total\"); int operand, brand;"));
    for code in ["rand()", "srand(1)", "import random", "new SecureRandom()", "\0rand\0"] {
        assert!(mentions_randomness(code), "{code}");
    }
}
