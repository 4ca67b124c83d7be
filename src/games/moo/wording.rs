//! Moo's snapshots as templates for any game.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::Result;
use playgrade::moo::{CHEAT, Digits, parse_guess};

use super::check::ASSIGNMENT;
use super::reading::{Dialect, MooTurn};
use super::scoring::{Attempt, GuessForm, ScorePart, unspaced};
use crate::assignment::Folder;
use crate::games::wording::recorded_games;
use crate::read::numbers::Reply;
use crate::read::templates::{Template, agreed};
use crate::text::replace;
use crate::transcript::compare::same_wording;
use crate::transcript::tokens::{Kind, Token, tokens};
use crate::transcript::{Ending, Exchange, Transcript};

/// What a reply is for. Each occasion has one wording.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Opening,
    Score,
    Cheat,
    Win,
}

impl Occasion {
    pub fn of(guess: Digits, secret: Option<Digits>) -> Self {
        if Some(guess) == secret {
            Self::Win
        } else if guess == CHEAT {
            Self::Cheat
        } else {
            Self::Score
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Opening => "the instructions",
            Self::Score => "a score",
            Self::Cheat => "the cheat code",
            Self::Win => "a win",
        }
    }
}

/// A part of a text, and what to put in its place.
type Edit = (Range<usize>, String);

pub struct MooWording {
    /// The games in the snapshots.
    pub recorded: Vec<Transcript>,
    opening: Template,
    score: Template,
    cheat: Template,
    win: Template,
    /// White space counts too.
    pub strict: bool,
}

impl MooWording {
    pub fn load(folder: &Folder, strict: bool) -> Result<Self> {
        let games = recorded_games(folder)?;
        Ok(Self {
            opening: agreed_template(&games, Occasion::Opening)?,
            score: agreed_template(&games, Occasion::Score)?,
            cheat: agreed_template(&games, Occasion::Cheat)?,
            win: agreed_template(&games, Occasion::Win)?,
            recorded: games.into_iter().map(|(_, game)| game).collect(),
            strict,
        })
    }

    fn template(&self, occasion: Occasion) -> &Template {
        match occasion {
            Occasion::Opening => &self.opening,
            Occasion::Score => &self.score,
            Occasion::Cheat => &self.cheat,
            Occasion::Win => &self.win,
        }
    }

    /// A program that takes `4567` may reword the line with the example, and drop a secret's spaces.
    pub fn matches(&self, occasion: Occasion, reply: &str, takes_compact: bool) -> bool {
        let template = &self.template(occasion).reply;
        if same_wording(template, reply, self.strict) {
            true
        } else if !takes_compact {
            false
        } else if occasion == Occasion::Opening {
            is_same_but_for_the_example(template, reply)
        } else {
            same_wording(&with_digits_unspaced(template), reply, self.strict)
        }
    }

    pub fn right_opening(&self) -> String {
        self.opening.reply.clone()
    }

    /// What the snapshots would say at this turn of the game in hand.
    pub fn right_reply(&self, attempt: &Attempt, turn: usize) -> String {
        let occasion = Occasion::of(attempt.guess, Some(attempt.secret));
        let template = &self.template(occasion).reply;
        let recorded = self.read_template(occasion);
        let mut edits = Vec::new();
        for part in ScorePart::BOTH {
            if let Some(span) = recorded.span(part) {
                edits.push((span, attempt.right_score()[part].to_string()));
            }
        }
        edits.extend(secret_and_echo_edits(template, &recorded, attempt));
        if occasion == Occasion::Win
            && let Some(count) = last_unedited_number(template, &edits)
        {
            edits.push((count, turn.to_string()));
        }
        replace(template, edits)
    }

    /// Reads a template as a student's reply is read, to find where its numbers stand.
    fn read_template(&self, occasion: Occasion) -> MooTurn {
        let Template { typed, reply, .. } = self.template(occasion);
        Dialect::learn(&self.recorded).last_turn(&Transcript {
            seed: 0,
            opening: String::new(),
            exchanges: vec![Exchange { typed: typed.clone(), reply: reply.clone() }],
            ending: if occasion == Occasion::Win { Ending::Exited(0) } else { Ending::Waiting },
        })
    }
}

fn agreed_template(games: &[(String, Transcript)], occasion: Occasion) -> Result<Template> {
    agreed(occasion.description(), templates(games, occasion), || {
        Ok(templates(&recorded_games(&Folder::built_in(ASSIGNMENT))?, occasion))
    })
}

/// Every reply of the snapshots on this occasion.
fn templates(games: &[(String, Transcript)], occasion: Occasion) -> Vec<Template> {
    let mut found = Vec::new();
    for (script, game) in games {
        if occasion == Occasion::Opening {
            found.push(template(script, "", &game.opening));
        }
        let secret = game.exchanges.last().and_then(|last| parse_guess(&last.typed));
        for Exchange { typed, reply } in &game.exchanges {
            if parse_guess(typed).is_some_and(|guess| Occasion::of(guess, secret) == occasion) {
                found.push(template(script, typed, reply));
            }
        }
    }
    // The longest comes first, because `1 guess` would not do as the template for `5 guesses`.
    found.sort_by_key(|template| Reverse(template.reply.len()));
    found
}

fn template(script: &str, typed: &str, reply: &str) -> Template {
    Template { script: script.into(), typed: typed.into(), reply: reply.into(), key: reply.into() }
}

fn with_digits_unspaced(text: &str) -> String {
    let runs = Reply::split(text, &[]).runs;
    replace(text, runs.into_iter().map(|run| (run.span, unspaced(&run.digits))).collect())
}

/// Whether `opening` starts and ends as the template does around its line with an example guess.
fn is_same_but_for_the_example(template: &str, opening: &str) -> bool {
    let Some(example) = Reply::split(template, &[]).runs.pop() else { return false };
    let before: Vec<Token> = tokens(template).filter(|token| token.line < example.line).collect();
    let after: Vec<Token> = tokens(template).filter(|token| token.line > example.line).collect();
    let actual: Vec<Token> = tokens(opening).collect();
    actual.len() >= before.len() + after.len()
        && same_words(&before, &actual[..before.len()])
        && same_words(&after, &actual[actual.len() - after.len()..])
}

fn same_words(expected: &[Token], actual: &[Token]) -> bool {
    same_wording(&joined(expected), &joined(actual), false)
}

fn joined(tokens: &[Token]) -> String {
    tokens.iter().flat_map(|token| [token.text, " "]).collect()
}

/// Puts the attempt's secret and guess where the template has the recorded ones.
fn secret_and_echo_edits(template: &str, recorded: &MooTurn, attempt: &Attempt) -> Vec<Edit> {
    let mut edits = Vec::new();
    for run in Reply::split(template, &[]).runs {
        let form = if run.span.len() == 4 { GuessForm::Compact } else { GuessForm::Spaced };
        if recorded.shown.iter().any(|shown| shown.span == run.span) {
            edits.push((run.span, form.write(&attempt.secret)));
        } else if run.digits == recorded.guess {
            edits.push((run.span, form.write(&attempt.guess)));
        }
    }
    edits
}

/// In the reply to a win, this is the count of guesses.
fn last_unedited_number(template: &str, edits: &[Edit]) -> Option<Range<usize>> {
    tokens(template)
        .filter(|token| token.kind == Kind::Number)
        .filter(|number| edits.iter().all(|(span, _)| !span.contains(&number.start)))
        .last()
        .map(|number| number.span())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shipped() -> MooWording {
        MooWording::load(&Folder::built_in(ASSIGNMENT), false).unwrap()
    }

    #[test]
    fn a_template_is_filled_in_from_the_game_in_hand() {
        let reply = shipped().right_reply(&Attempt::new([9, 8, 1, 2], [9, 8, 1, 2]), 17);
        assert_eq!(
            reply,
            "bulls = 4 cows = 0\nThe secret number was: 9 8 1 2\nYou did it in 17 guesses\n"
        );
    }

    #[test]
    fn only_a_program_that_takes_compact_guesses_may_reword_the_example() {
        let wording = shipped();
        let opening = wording.right_opening().replace("separate the digits by a space", "type it");
        assert!(wording.matches(Occasion::Opening, &opening, true));
        assert!(!wording.matches(Occasion::Opening, &opening, false));
        assert!(!wording.matches(Occasion::Opening, &opening.replace("Welcome", "Hi"), true));
    }
}
