//! The judge of Moo: it scouts, learns the program's words, plays, and then checks.

use std::collections::BTreeSet;

use anyhow::Result;

use super::check::{ASSIGNMENT, MooCheck, MooFindings};
use super::checks::{self, AnswerKey, CompactGames, Observations};
use super::functions;
use super::playing::{self, Approach};
use super::reading::MooGame;
use super::scoring::GuessForm;
use super::wording::MooWording;
use crate::assignment::{Check, Folder, Manifest};
use crate::games::built_in::checks_of;
use crate::games::hints::missing_srand;
use crate::judge::functions::Function;
use crate::judge::runs::is_answered;
use crate::judge::{Judge, Trial};
use crate::play::GameHost;
use crate::read::difference::quoted;
use crate::submission::{Language, Project};
use crate::transcript::{Transcript, last_line};
use crate::verdict::{CheckId, Judgement, SampleGame, Status};

/// One game in this many is kept as a sample, which is enough to run most of a program.
const GAMES_PER_SAMPLE: usize = 5;

pub struct MooJudge {
    checks: Vec<Check>,
    key: AnswerKey,
}

/// The games in a program's usual form of guess, and what playing them has shown.
struct MainGames {
    approach: Approach,
    transcripts: Vec<Transcript>,
    takes_guesses: bool,
    /// How many secrets were drawn from different seeds. It is 0 if the program ignores its seed.
    independent_secrets: usize,
}

impl MooJudge {
    pub fn load(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Self> {
        let checks = checks_of(ASSIGNMENT)?;
        let wording = MooWording::load(folder, strict)?;
        let repeats = manifest.repeats.as_ref().map(|named| *named.get_ref());
        Ok(Self { checks, key: AnswerKey { wording, repeats } })
    }

    fn play(&self, host: &GameHost) -> Result<MainGames> {
        let (mut approach, mut transcripts) = playing::scout(host)?;
        let takes_guesses = transcripts.iter().any(takes_a_guess);
        let mut independent_secrets = 0;
        if takes_guesses {
            let recorded = &self.key.wording.recorded;
            let mut plans =
                playing::plans_for_known_seeds(host, &approach, &transcripts, recorded)?;
            let thorough = playing::thorough_plans(host.seeds("games"), &mut host.dice("plans"));
            plans.extend(thorough.iter().cloned());
            transcripts.extend(playing::play_all(host, &plans, &approach)?);
            approach.dialect.learn_usual_words(&transcripts);
            independent_secrets =
                playing::see_enough_secrets(host, &approach, &thorough[0], &mut transcripts)?;
        }
        Ok(MainGames { approach, transcripts, takes_guesses, independent_secrets })
    }

    /// Judges every check but `functions`.
    fn check(&self, host: &GameHost, project: &Project, main: &MainGames) -> Result<MooFindings> {
        let mut dialect = main.approach.dialect.clone();
        let mut games = MooGame::read_all(&main.transcripts, &dialect);
        let has_one_secret =
            games.iter().filter_map(|game| game.secret).collect::<BTreeSet<_>>().len() == 1;
        let mut seen = Observations::new(&self.key, &dialect, &games);
        let mut findings = checks::behaviour(&seen, &host.limits, main.independent_secrets);
        let has_bad_score = checks::has_wrong_or_unread_score(&findings);
        if has_bad_score {
            // A reply that the scouts never met may need another slot.
            dialect = dialect.relearn(&main.transcripts);
            games = MooGame::read_all(&main.transcripts, &dialect);
            seen = Observations::new(&self.key, &dialect, &games);
            findings = checks::behaviour(&seen, &host.limits, main.independent_secrets);
        }
        if main.takes_guesses {
            let played = playing::try_compact(host, &main.approach, has_bad_score)?;
            let trial = CompactGames {
                games: MooGame::read_all(&played.compact, &dialect),
                twins: MooGame::read_all(&played.twins, &dialect),
                usual_form: main.approach.form,
            };
            checks::compact(&seen, &trial, &mut findings);
        }
        checks::wording(&seen, &mut findings);
        if has_one_secret {
            findings.explain(MooCheck::Secret, missing_srand(project));
        }
        Ok(findings)
    }
}

impl Judge for MooJudge {
    fn functions(&self, project: &Project) -> Vec<Function> {
        if project.language.is_c_family() { functions::wanted(project) } else { Vec::new() }
    }

    fn checks(&self) -> Vec<Check> {
        self.checks.clone()
    }

    fn applies(&self, check: &CheckId, language: Language) -> bool {
        *check != CheckId::from(MooCheck::Functions) || language.is_c_family()
    }

    fn judge(&self, &Trial { host, project, callables, .. }: &Trial) -> Result<Judgement> {
        let main = self.play(host)?;
        let findings = self.check(host, project, &main)?;
        let mut judgement = findings.conclude(&MooCheck::PLAYED, &MooCheck::BLOCKERS);
        name_opening_question(&mut judgement, &main.transcripts);
        // A program that was never seen to read a guess is given the handout's form.
        let is_form_known = !judgement.is(MooCheck::Compact, Status::Blocked);
        let form = if is_form_known { main.approach.form } else { GuessForm::Spaced };
        judgement.set(MooCheck::Functions, functions::judge(host, callables, form, &judgement)?);
        for game in main.transcripts.into_iter().step_by(GAMES_PER_SAMPLE) {
            judgement.sample_games.push(SampleGame { check: None, game });
        }
        Ok(judgement)
    }
}

fn takes_a_guess(game: &Transcript) -> bool {
    match game.exchanges.len() {
        0 => false,
        1 => is_answered(game, 1),
        _ => true,
    }
}

/// If the game could not be read, the reason may be that the first guess answered another question.
fn name_opening_question(judgement: &mut Judgement, games: &[Transcript]) {
    let Some(game) = games.first() else { return };
    let question = last_line(&game.opening).trim();
    let is_a_prompt = question.ends_with(['?', ':', '>', ']', ')']);
    if !is_a_prompt || question.to_lowercase().contains("guess") {
        return;
    }
    for verdict in judgement.verdicts.values_mut() {
        if verdict.status == Status::Undecided {
            verdict.message += &format!(
                "; the program first asks {}, and was given a guess for an answer",
                quoted(question)
            );
        }
    }
}
