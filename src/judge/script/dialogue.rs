//! What is typed in one script, and the games that the solution plays in answer.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::outcomes::Outcomes;
use super::study::Study;
use crate::assignment::{Folder, Manifest};
use crate::read::prompts::{asks_for_key, without_key_prompt};
use crate::read::typed_lines::{split_at_lines, split_by_guess};
use crate::transcript::compare::{Comparison, usual_form};
use crate::transcript::snapshot::Origin;
use crate::transcript::tokens::shape;
use crate::transcript::{Ending, Transcript};

#[derive(Clone)]
pub struct Dialogue {
    pub lines: Vec<String>,
    /// The outcomes: every game that is right. A number that stands for an outcome is an index here.
    pub right_games: Vec<RightGame>,
    /// `None` if the solution always plays the same game.
    pub recorded: Option<Outcomes>,
    /// If the solution is random but always played the same game, in how many games.
    pub alike_in: Option<usize>,
    /// The assignment's rules of comparison.
    pub comparison: Comparison,
    /// The rules for comparing whole games. They lack the masks if those are applied to each reply first.
    whole_game_comparison: Comparison,
    outcome_by_normal_form: HashMap<String, usize>,
    study: Option<Study>,
    /// For a script that never varies, its game as each solution plays it. Empty if there is only one.
    forms: Vec<Transcript>,
}

/// One game that the solution plays.
#[derive(Clone)]
pub struct RightGame {
    pub text: String,
    /// Its share of the solution's games.
    pub share: f64,
    /// The solution is known to end in it.
    pub ends: bool,
}

impl Dialogue {
    pub fn load(
        folder: &Folder,
        manifest: &Manifest,
        comparison: &Comparison,
        name: &str,
    ) -> Result<Self> {
        let snapshot = folder.snapshot(name)?;
        let recorded = Outcomes::stored(folder, name)?;
        let lines = folder.lines(name)?;
        let origin = folder.origin(name);
        // Any of these would fail every right program.
        if let Some(origin) = &origin {
            ensure!(
                origin.masks.is_none() || origin.masks == manifest.masks_hash(),
                "the masks have changed since {name}.snap was recorded; run `grade record`"
            );
            ensure!(
                origin.script == Origin::new(&lines, origin.varies).script,
                "{name}.in has changed since {name}.snap was recorded; run `grade record`"
            );
            let driver = folder.entry(manifest, name)?.driver;
            ensure!(
                origin.driver == driver.map(|driver| Origin::hash_of_driver(&driver.text)),
                "the driver has changed since {name}.snap was recorded; run `grade record`"
            );
            ensure!(
                recorded.is_some() || !origin.varies,
                "{name}.snap is one game of many, and {name}.outcomes is missing; put it back, or run `grade record`"
            );
        }
        let masks_each_reply = origin.as_ref().is_some_and(|origin| origin.masks.is_some());
        let mut dialogue = Self::empty(lines, comparison, masks_each_reply);
        dialogue.study = Study::stored(folder, name)?;
        dialogue.alike_in = origin.as_ref().and_then(|origin| origin.alike_in);
        match recorded {
            Some(recorded) => dialogue.add_outcomes(recorded),
            None => {
                let ends = origin.is_some_and(|origin| origin.ends);
                dialogue.add(RightGame { text: snapshot.clone(), share: 1.0, ends });
            }
        }
        ensure!(
            dialogue.outcome_of_text(&snapshot).is_some(),
            "{name}.snap is not among the outcomes in {name}.outcomes; change the solution and run `grade record`, which writes both"
        );
        Ok(dialogue)
    }

    fn empty(lines: Vec<String>, comparison: &Comparison, masks_each_reply: bool) -> Self {
        let mut whole_game_comparison = comparison.clone();
        if masks_each_reply {
            whole_game_comparison.masks.clear();
        }
        Self {
            lines,
            right_games: Vec::new(),
            recorded: None,
            alike_in: None,
            comparison: comparison.clone(),
            whole_game_comparison,
            outcome_by_normal_form: HashMap::new(),
            study: None,
            forms: Vec::new(),
        }
    }

    fn add_outcomes(&mut self, recorded: Outcomes) {
        for outcome in &recorded.outcomes {
            let share = outcome.seen as f64 / recorded.games as f64;
            self.add(RightGame { text: outcome.transcript.clone(), share, ends: outcome.ends });
        }
        self.recorded = Some(recorded);
    }

    /// Adds a right game, or merges it with one that the comparison cannot tell from it.
    fn add(&mut self, game: RightGame) {
        if let Some(same) = self.outcome_of_text(&game.text) {
            self.right_games[same].share += game.share;
            self.right_games[same].ends &= game.ends;
            return;
        }
        for spelling in [&game.text, &*usual_form(&game.text)] {
            self.outcome_by_normal_form
                .insert(self.normal_form_of_text(spelling), self.right_games.len());
        }
        self.right_games.push(game);
    }

    /// The right games, taken apart into their turns.
    pub fn right_transcripts(&self) -> Vec<Transcript> {
        let mut games = Vec::new();
        for right in &self.right_games {
            games.push(match self.study.as_ref().and_then(|study| study.typed_in(&right.text)) {
                Some(typed_in) => split_at_lines(&right.text, &self.lines, typed_in, right.ends),
                None => split_by_guess(&right.text, &self.lines, right.ends),
            });
        }
        games
    }

    pub fn nudged_games(&self) -> Vec<Transcript> {
        self.study.as_ref().map(Study::nudged_games).unwrap_or_default()
    }

    pub fn accept_replies_of(&mut self, other: &Self) {
        if self.is_random() || other.is_random() {
            return;
        }
        if self.forms.is_empty() {
            self.forms = self.right_transcripts();
        }
        self.forms.extend(other.right_transcripts());
    }

    /// Whether each reply in `game` is that of some solution.
    fn mixes_forms(&self, game: &Transcript) -> bool {
        let turns = game.exchanges.len();
        let has_reply = |form: &Transcript, turn| {
            form.exchanges.len() == turns
                && self.comparison.same_dialogue(form.reply(turn), game.reply(turn))
        };
        (0..=turns).all(|turn| self.forms.iter().any(|form| has_reply(form, turn)))
    }

    /// Whether the solution prints each line of `reply` in some game.
    pub fn has_every_line_of(&self, reply: &str) -> bool {
        reply
            .lines()
            .all(|line| self.right_games.iter().any(|right| right.text.contains(line.trim())))
    }

    pub fn is_random(&self) -> bool {
        self.right_games.len() > 1
    }

    pub fn random_parts(&self) -> usize {
        self.recorded.as_ref().map_or(0, |recorded| recorded.random_parts)
    }

    /// Whether a right program's games differ, if only in what is masked or tolerated.
    pub fn must_vary(&self) -> bool {
        self.is_random() || self.random_parts() > 0
    }

    /// How many different things the solution says in all its games, numbers aside.
    pub fn different_lines(&self) -> usize {
        let lines: HashSet<&str> =
            self.right_games.iter().flat_map(|right| right.text.lines()).collect();
        lines.into_iter().map(shape).collect::<HashSet<_>>().len()
    }

    /// Whether the masks apply to typed lines too. They must for a snapshot that was stored that
    /// way, or that was recorded before there were masks.
    pub fn masks_whole_text(&self) -> bool {
        !self.whole_game_comparison.masks.is_empty()
    }

    /// A game's text, in the form in which the right games are stored.
    fn text_of(&self, game: &Transcript) -> String {
        if self.masks_whole_text() { game.text() } else { self.comparison.masked_game(game) }
    }

    /// One spelling for all games that differ only in what is not compared.
    pub fn normal_form(&self, game: &Transcript) -> String {
        self.normal_form_of_text(&self.text_of(game))
    }

    pub fn normal_form_of_text(&self, text: &str) -> String {
        self.whole_game_comparison.normal_form(text)
    }

    /// Which of the right games `game` is. A last wait for a key costs nothing.
    pub fn outcome(&self, game: &Transcript) -> Option<usize> {
        let last_turn = game.exchanges.len();
        self.outcome_of_text(&self.text_of(game))
            .or_else(|| self.outcome_before_key_wait(game, last_turn.saturating_sub(1)))
            .or_else(|| self.outcome_before_key_wait(game, last_turn))
            .or_else(|| self.mixes_forms(game).then_some(0))
    }

    fn outcome_of_text(&self, text: &str) -> Option<usize> {
        // A mask that was added after recording never saw the white space at the snapshot's end.
        for spelling in [text, text.trim_end(), &usual_form(text)] {
            if let Some(&outcome) =
                self.outcome_by_normal_form.get(&self.normal_form_of_text(spelling))
            {
                return Some(outcome);
            }
        }
        // Numbers that are only close have no one spelling, so each game must be tried in turn.
        self.comparison.tolerance?;
        self.right_games.iter().position(|right| {
            self.whole_game_comparison.same_dialogue(&right.text, text.trim_end())
        })
    }

    /// The outcome of `game`, if all that it does after `turn` is to wait for a key.
    fn outcome_before_key_wait(&self, game: &Transcript, turn: usize) -> Option<usize> {
        let says_no_more = game.exchanges[turn..].iter().all(|later| later.reply.trim().is_empty());
        let prompts_for_key = asks_for_key(game.reply(turn));
        let took_a_key_and_ended = turn < game.exchanges.len() && game.ending != Ending::Waiting;
        if !says_no_more || !(prompts_for_key || took_a_key_and_ended) {
            return None;
        }
        let mut before_wait = game.until(turn);
        if prompts_for_key {
            *before_wait.reply_mut(turn) = without_key_prompt(game.reply(turn)).into();
        }
        self.outcome_of_text(&self.text_of(&before_wait))
    }
}

#[cfg(test)]
impl Dialogue {
    /// A dialogue whose games are these, all equally likely.
    pub fn of(lines: &[&str], games: &[&str]) -> Self {
        use super::outcomes::Outcome;
        let lines = lines.iter().map(|line| line.to_string()).collect();
        let mut dialogue = Self::empty(lines, &Comparison::default(), false);
        if let [only] = games {
            dialogue.add(RightGame { text: only.to_string(), share: 1.0, ends: true });
        } else {
            let outcome = |game: &&str| Outcome {
                seen: 3000 / games.len(),
                transcript: game.to_string(),
                ends: true,
            };
            dialogue.add_outcomes(Outcomes::new(games.iter().map(outcome).collect()));
        }
        dialogue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_the_outcome_that_it_matches_but_for_white_space() {
        let dialogue = Dialogue::of(&["go"], &["> go\nheads", "> go\ntails"]);
        let outcome = |reply| dialogue.outcome(&Transcript::of(">", &[("go", reply)]));
        assert_eq!(
            [outcome("\n heads\n"), outcome("tails"), outcome("Tails")],
            [Some(0), Some(1), None]
        );
    }

    #[test]
    fn a_last_pause_costs_nothing_but_another_question_does() {
        let dialogue = Dialogue::of(&["1", "2"], &["n? 1\nBye"]);
        let outcome =
            |reply, more| dialogue.outcome(&Transcript::of("n? ", &[("1", reply), ("2", more)]));
        assert_eq!(outcome("Bye\nPress Enter to exit", ""), Some(0));
        assert_eq!(outcome("Bye\n", ""), Some(0));
        assert_eq!(outcome("Bye\nn? ", ""), None);
        assert_eq!(outcome("Bye\n", "Bye\n"), None);
    }
}
