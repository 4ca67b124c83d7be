//! Holding the files that a program leaves against the solution's.

use anyhow::{Context, Result, ensure};

use super::stored::{StoredFiles, Texts, origin_of, text_of};
use crate::assignment::{Check, Folder, Manifest, Wording};
use crate::judge::interface::{Judge, Trial};
use crate::judge::mismatch::wrong_text;
use crate::judge::script::too_many_to_be_missed;
use crate::judge::script_check::{self, Rules};
use crate::play::{GAMES, RunWithFiles, Script};
use crate::question::{Question, Topic};
use crate::terminal::Pace;
use crate::text::pattern;
use crate::transcript::compare::Comparison;
use crate::verdict::{Evidence, Judgement, Status, Verdict};

/// Judges the files of one script. It gives a verdict only against the program: a pass is for the
/// judge of the script's screen to give.
pub struct OutputsJudge {
    script: Script,
    /// The files of each game of each solution.
    outcomes: Vec<Texts>,
    /// How many games were recorded, if the files vary.
    random_games: Option<usize>,
    rules: Rules,
}

impl OutputsJudge {
    /// `None` if the script has no `outputs`.
    pub fn load(
        folder: &Folder,
        manifest: &Manifest,
        name: &str,
        rules: &Rules,
    ) -> Result<Option<Self>> {
        let wanted = manifest.outputs_of(name);
        if wanted.is_empty() {
            return Ok(None);
        }

        let (mut outcomes, mut random_games) = (Vec::new(), None);
        for solution in 1..=folder.solutions() {
            let stored =
                StoredFiles::load(&folder.of_solution(solution), name)?.with_context(|| {
                    format!(
                        "{name}.in has `outputs`, but no {name}.files; make it with `grade record`"
                    )
                })?;
            let has_those_files = !stored.outcomes.is_empty()
                && stored.outcomes.iter().all(|texts| texts.keys().eq(&wanted));
            ensure!(
                has_those_files && stored.origin == origin_of(folder, name, manifest.masks_hash()),
                "{name}.in, its `outputs` or the masks have changed since {name}.files was recorded; run `grade record`"
            );
            if stored.outcomes.len() > 1 {
                random_games = Some(stored.games);
            }
            outcomes.extend(stored.outcomes);
        }
        let script = script_check::script(folder, manifest, name)?;
        Ok(Some(Self { script, outcomes, random_games, rules: rules.clone() }))
    }

    /// `None` if the files are those of some game of the solution's.
    fn fault_in(&self, run: &RunWithFiles) -> Option<Verdict> {
        let faults = self
            .outcomes
            .iter()
            .map(|right| right.iter().find_map(|(name, text)| self.fault_in_file(run, name, text)));
        let faults: Vec<Verdict> = faults.collect::<Option<_>>()?;
        faults.into_iter().min_by_key(|fault| fault.status == Status::Failed)
    }

    fn fault_in_file(&self, run: &RunWithFiles, name: &str, right: &str) -> Option<Verdict> {
        let evidence =
            Evidence { is_example: self.random_games.is_some(), ..Evidence::at_end(&run.game) };
        let Some(file) = run.files.iter().find(|file| file.name == name) else {
            let near = run.files.iter().find(|file| {
                strsim::damerau_levenshtein(&file.base_name().to_lowercase(), &name.to_lowercase())
                    <= 2
            });
            let hint = near.map(|near| format!(" (it wrote {}; the name must match)", near.name));
            return Some(
                Verdict::failed(format!(
                    "the program did not write {name}{}",
                    hint.unwrap_or_default()
                ))
                .showing(evidence),
            );
        };
        let text = text_of(file, &self.rules.comparison);
        let comparison = Comparison { masks: Vec::new(), ..self.rules.comparison.clone() };
        // Editors and languages differ over the line break at a file's end.
        if comparison.same_output(right.trim_end(), text.trim_end()) {
            return None;
        }
        let mut verdict = wrong_text(Evidence { turn: 0, ..evidence }, right, &text, &comparison);
        verdict.message = format!("in {name}: {}", verdict.message);
        if self.rules.wording != Wording::Exact
            && let Some(question) = question_of_words(right, &text)
        {
            match self.rules.answers.to(&question) {
                Some(true) => return None,
                Some(false) => {}
                None => (verdict.status, verdict.questions) = (Status::Undecided, vec![question]),
            }
        }
        Some(verdict)
    }
}

/// A file with the right numbers in the right order, among other words, may be a report in the
/// student's own words. It may as well have the wrong names beside them, so a person must say.
fn question_of_words(right: &str, own: &str) -> Option<Question> {
    let number = pattern!(r"-?[0-9]+(\.[0-9]+)?");
    let numbers = |text| number.find_iter(text).map(|found| found.as_str()).collect::<Vec<_>>();
    let words =
        |text| pattern!(r"\p{L}+").find_iter(text).map(|found| found.as_str()).collect::<Vec<_>>();
    if numbers(right).is_empty() || numbers(right) != numbers(own) || words(right) == words(own) {
        return None;
    }
    let blanked =
        |text: &str| number.replace_all(text.trim(), "#").lines().collect::<Vec<_>>().join(" / ");
    let mut question = Question::new(Topic::SameMeaning, &blanked(right), &blanked(own));
    (question.example.solution_reply, question.example.program_reply) = (right.into(), own.into());
    const LONGEST_ASKED_ABOUT: usize = 1_000;
    (right.len().max(own.len()) <= LONGEST_ASKED_ABOUT).then_some(question)
}

impl Judge for OutputsJudge {
    fn checks(&self) -> Vec<Check> {
        Vec::new()
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let games = if self.random_games.is_some() { GAMES } else { 1 };
        let pace = if trial.project.language.may_drop_early_input() {
            Pace::LineByLine
        } else {
            Pace::AtOnce
        };
        let mut faults = Vec::new();
        for seed in trial.host.seeds(&self.script.name).take(games) {
            let run = trial.host.run_for_files(&self.script, seed, pace)?;
            // The script's own games have the same seeds, and are charged for that.
            if run.ran_away() {
                break;
            }
            faults.extend(self.fault_in(&run));
        }
        let is_sure = self.random_games.is_none_or(|recorded| {
            too_many_to_be_missed(faults.len(), games, 1.0 / recorded as f64)
        });
        let mut judgement = Judgement::default();
        if let Some(mut fault) = faults.into_iter().next() {
            if !is_sure {
                fault.status = Status::Undecided;
                fault.message += "; that is rare enough to be an outcome that the recording missed";
            }
            judgement.set(self.script.name.clone(), fault);
        }
        Ok(judgement)
    }
}
