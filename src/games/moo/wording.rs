//! Moo's snapshots as templates for any game.

use anyhow::Result;
use playgrade::moo::{CHEAT, Digits, parse_guess};

use super::reader::Dialect;
use super::scoring::{Case, spaced};
use crate::assignment::Folder;
use crate::games::wording::recorded_games;
use crate::read::numbers::Reply;
use crate::read::templates::{Template, agreed};
use crate::text::replace;
use crate::transcript::compare::same_wording;
use crate::transcript::tokens::{Kind as TokenKind, tokens};
use crate::transcript::{Ending, Transcript};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Opening,
    Score,
    Cheat,
    Win,
}

const KINDS: [(Kind, &str); 4] = [
    (Kind::Opening, "the instructions"),
    (Kind::Score, "a score"),
    (Kind::Cheat, "the cheat code"),
    (Kind::Win, "a win"),
];

impl Kind {
    pub fn of(guess: Digits, secret: Option<Digits>) -> Self {
        match guess {
            _ if Some(guess) == secret => Self::Win,
            CHEAT => Self::Cheat,
            _ => Self::Score,
        }
    }
}

pub struct Wording {
    pub scripts: Vec<Transcript>,
    templates: Vec<Template>,
    /// The same replies with the secret written `1678`.
    compacted: Vec<String>,
    pub strict: bool,
}

fn templates(games: &[(String, Transcript)], kind: Kind) -> Vec<Template> {
    let mut found = Vec::new();
    for (script, game) in games {
        let secret = game.exchanges.last().and_then(|last| parse_guess(&last.typed));
        let replies = game
            .exchanges
            .iter()
            .filter_map(|e| Some((Kind::of(parse_guess(&e.typed)?, secret), &*e.typed, &e.reply)));
        for (_, typed, reply) in [(Kind::Opening, "", &game.opening)]
            .into_iter()
            .chain(replies)
            .filter(|(other, ..)| *other == kind)
        {
            found.push(Template {
                script: script.clone(),
                typed: typed.into(),
                reply: reply.clone(),
                key: reply.clone(),
            });
        }
    }
    // `1 guess` would not do as the template for `5 guesses`.
    found.sort_by_key(|template| std::cmp::Reverse(template.reply.len()));
    found
}

impl Wording {
    pub fn load(folder: &Folder, strict: bool) -> Result<Self> {
        let games = recorded_games(folder)?;
        let shipped = |kind| Ok(templates(&recorded_games(&Folder::built_in("moo"))?, kind));
        let chosen = KINDS
            .iter()
            .map(|&(kind, name)| agreed(name, templates(&games, kind), || shipped(kind)));
        let templates = chosen.collect::<Result<Vec<_>>>()?;
        let compacted = |template: &Template| {
            let runs = Reply::split(&template.reply, &[]).runs.into_iter();
            replace(
                &template.reply,
                runs.map(|run| (run.span, spaced(&run.digits).replace(' ', ""))).collect(),
            )
        };
        let compacted = templates.iter().map(compacted).collect();
        Ok(Self {
            scripts: games.into_iter().map(|(_, game)| game).collect(),
            templates,
            compacted,
            strict,
        })
    }

    /// A program that takes `4567` may reword the line with the example, and drop a secret's spaces.
    pub fn matches(&self, kind: Kind, reply: &str, takes_compact: bool) -> bool {
        let template = &self.templates[kind as usize].reply;
        let same = |expected: &str, actual: &str| same_wording(expected, actual, self.strict);
        if same(template, reply) || !takes_compact {
            return same(template, reply);
        } else if kind != Kind::Opening {
            return same(&self.compacted[kind as usize], reply);
        }
        let Some(example) = Reply::split(template, &[]).runs.pop() else { return false };
        let all: Vec<_> = tokens(template).collect();
        let before = all.iter().filter(|token| token.line < example.line).count();
        let after = all.iter().filter(|token| token.line > example.line).count();
        let theirs: Vec<_> = tokens(reply).collect();
        let text = |all: &[crate::transcript::tokens::Token]| {
            all.iter().flat_map(|token| [token.text, " "]).collect::<String>()
        };
        theirs.len() >= before + after
            && same_wording(&text(&all[..before]), &text(&theirs[..before]), false)
            && same_wording(
                &text(&all[all.len() - after..]),
                &text(&theirs[theirs.len() - after..]),
                false,
            )
    }

    pub fn opening(&self) -> String {
        self.templates[Kind::Opening as usize].reply.clone()
    }

    /// What the snapshots would say at this turn of the game in hand.
    pub fn right_reply(&self, case: &Case, guesses: usize) -> String {
        let kind = Kind::of(case.guess, Some(case.secret));
        let Template { typed, reply, .. } = &self.templates[kind as usize];
        let exchanges =
            vec![crate::transcript::Exchange { typed: typed.clone(), reply: reply.clone() }];
        let ending = if kind == Kind::Win { Ending::Exited(0) } else { Ending::Waiting };
        let turn = Dialect::learn(&self.scripts).last_turn(&Transcript {
            seed: 0,
            opening: String::new(),
            exchanges,
            ending,
        });
        let scores = turn
            .score
            .iter()
            .zip(case.right())
            .filter_map(|(read, right)| Some((read.clone()?.1?, right.to_string())));
        let mut edits: Vec<_> = scores.collect();
        for run in Reply::split(reply, &[]).runs {
            let is_secret = turn.shown.iter().any(|shown| shown.span == run.span);
            let is_echo = parse_guess(typed).is_some_and(|guess| run.digits == guess);
            if let Some(digits) = is_secret.then_some(case.secret).or(is_echo.then_some(case.guess))
            {
                let separator = if run.span.len() == 4 { "" } else { " " };
                edits.push((run.span, spaced(&digits).replace(' ', separator)));
            }
        }
        let is_free = |at: usize| edits.iter().all(|(span, _)| !span.contains(&at));
        let count = tokens(reply)
            .filter(|token| {
                kind == Kind::Win && token.kind == TokenKind::Number && is_free(token.start)
            })
            .last();
        edits.extend(count.map(|count| (count.span(), guesses.to_string())));
        replace(reply, edits)
    }
}
