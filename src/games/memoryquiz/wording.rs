//! Memory Quiz's snapshots as templates for any game.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::facts::{Dialect, Game};
use super::player::{self, Plan};
use crate::assignment::Folder;
use crate::games::wording::recorded_games;
use crate::read::grid::{self, View};
use crate::read::templates::{Template, agreed};
use crate::text::replace;
use crate::transcript::Transcript;
use crate::transcript::tokens::{Kind as TokenKind, tokens};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Opening,
    FirstBoard,
    Miss,
    Match,
    Win,
}

const KINDS: [(Kind, &str); 5] = [
    (Kind::Opening, "the welcome"),
    (Kind::FirstBoard, "the first board"),
    (Kind::Miss, "a miss"),
    (Kind::Match, "a match"),
    (Kind::Win, "a win"),
];

pub struct Form {
    pub reply: String,
    pub views: Vec<View>,
    /// Its lines that are not part of a view.
    pub text: String,
    /// Where the number of the turn stands.
    turn: Option<std::ops::Range<usize>>,
}

impl Form {
    fn new(reply: &str, size: usize, back: Option<&str>, kind: Kind) -> Self {
        let screen = grid::read(reply, size, back);
        let is_text = |at: usize| {
            screen
                .text
                .iter()
                .any(|line| line.as_bytes().as_ptr_range().contains(&reply[at..].as_ptr()))
        };
        let turn = tokens(reply)
            .filter(|token| {
                kind != Kind::Opening && token.kind == TokenKind::Number && is_text(token.start)
            })
            .last();
        Self {
            reply: reply.into(),
            text: screen.text.join("\n"),
            turn: turn.map(|token| token.span()),
            views: screen.views,
        }
    }

    /// The reply with the game in hand filled in: the last view is the board.
    pub fn filled(
        &self,
        flipped: &[Option<i32>],
        board: &[Option<i32>],
        turn: usize,
        back: &str,
    ) -> String {
        let cards = |at: usize| if at + 1 == self.views.len() { board } else { flipped };
        let views = self
            .views
            .iter()
            .enumerate()
            .flat_map(|(at, view)| view.edits(&self.reply, cards(at), back));
        replace(
            &self.reply,
            views.chain(self.turn.clone().map(|span| (span, turn.to_string()))).collect(),
        )
    }
}

pub struct Wording {
    pub scripts: Vec<Plan>,
    forms: BTreeMap<(usize, Kind), Form>,
    pub back: String,
    pub strict: bool,
}

fn back_in(game: &Transcript) -> Dialect {
    let size = game.exchanges.first().and_then(|first| first.typed.parse().ok()).unwrap_or(4);
    Dialect {
        back: game
            .exchanges
            .first()
            .and_then(|first| grid::back_of_first_board(&first.reply, size)),
        ..Dialect::default()
    }
}

/// Every reply in the snapshots, by size and kind.
fn templates(games: &[(String, Transcript)]) -> BTreeMap<(usize, Kind), Vec<Template>> {
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (script, transcript) in games.iter().filter(|(_, game)| !game.exchanges.is_empty()) {
        let game = Game::read(transcript, &back_in(transcript));
        let moves = game.moves.iter().map(|turn| match turn.shown[0] == turn.shown[1] {
            true if turn.lines == transcript.exchanges.len() => {
                (Kind::Win, turn.lines, &turn.screen.views[..])
            }
            true => (Kind::Match, turn.lines, &turn.screen.views[..]),
            false => (Kind::Miss, turn.lines, &turn.screen.views[..]),
        });
        for (kind, lines, views) in
            [(Kind::Opening, 0, &[][..]), (Kind::FirstBoard, 1, &game.start.views)]
                .into_iter()
                .chain(moves)
        {
            let reply = transcript.reply(lines);
            let face_down =
                views.iter().flat_map(|view| view.edits(reply, &vec![None; view.cards.len()], "?"));
            let template = Template {
                script: script.clone(),
                typed: String::new(),
                reply: reply.into(),
                key: replace(reply, face_down.collect()),
            };
            found.entry((game.size, kind)).or_default().push(template);
        }
    }
    found
}

impl Wording {
    pub fn load(folder: &Folder, strict: bool) -> Result<Self> {
        let games = recorded_games(folder)?;
        let shipped = |key| {
            Ok(templates(&recorded_games(&Folder::built_in("memoryquiz"))?)
                .remove(&key)
                .unwrap_or_default())
        };
        let (mut found, mut forms, mut back) = (templates(&games), BTreeMap::new(), None);
        for (size, (kind, name)) in
            [4, 6, 8].into_iter().flat_map(|size| KINDS.map(|kind| (size, kind)))
        {
            let Some(found) = found.remove(&(size, kind)).or((size == 4).then(Vec::new)) else {
                continue;
            };
            let template = agreed(name, found, || shipped((size, kind)))?;
            if (size, kind) == (4, Kind::FirstBoard) {
                back = grid::back_of_first_board(&template.reply, size);
                ensure!(
                    back.is_some(),
                    "the first board in {}.snap cannot be read as 4 rows of 4 cards",
                    template.script
                );
            }
            forms.insert((size, kind), Form::new(&template.reply, size, back.as_deref(), kind));
        }
        // After an edit at size 4 alone, the larger snapshots no longer say what is wanted.
        let words = |form: &Form| -> BTreeSet<String> {
            let words = tokens(&form.reply).filter(|token| {
                token.kind == TokenKind::Symbol
                    || token.kind == TokenKind::Word && token.text.len() > 1
            });
            words.map(|token| token.text.into()).collect()
        };
        let stale: Vec<_> = forms
            .iter()
            .filter(|((_, kind), form)| words(form) != words(&forms[&(4, *kind)]))
            .map(|(key, _)| *key)
            .collect();
        forms.retain(|key, _| !stale.contains(key));
        let scripts =
            games.iter().map(|(_, game)| player::carried_over(game, &back_in(game))).collect();
        Ok(Self { scripts, forms, back: back.unwrap_or_default(), strict })
    }

    pub fn form(&self, size: usize, kind: Kind) -> Option<&Form> {
        self.forms.get(&(size, kind))
    }
}
