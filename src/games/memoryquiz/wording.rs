//! Memory Quiz's snapshots as templates for any game.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Result, ensure};

use super::cards::{Grid, USUAL_SIZE};
use super::dialect::Dialect;
use super::facts::{QuizGame, SIZE_TURN, back_in};
use super::plans::Plan;
use crate::assignment::Folder;
use crate::games::wording::recorded_games;
use crate::read::grid::{self, View};
use crate::read::templates::{Template, agreed};
use crate::text::replace;
use crate::transcript::Transcript;
use crate::transcript::tokens::{Kind as TokenKind, Token, tokens};

const SIZES: [usize; 3] = [USUAL_SIZE, 6, 8];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReplyKind {
    Opening,
    FirstBoard,
    Miss,
    Match,
    Win,
}

impl ReplyKind {
    const ALL: [Self; 5] = [Self::Opening, Self::FirstBoard, Self::Miss, Self::Match, Self::Win];

    fn in_words(self) -> &'static str {
        match self {
            Self::Opening => "the welcome",
            Self::FirstBoard => "the first board",
            Self::Miss => "a miss",
            Self::Match => "a match",
            Self::Win => "a win",
        }
    }
}

/// Something for each size and each kind of reply.
type BySizeAndKind<T> = BTreeMap<(usize, ReplyKind), T>;

/// A reply from a snapshot, and the places in it that change from game to game.
pub struct SampleReply {
    reply: String,
    views: Vec<View>,
    /// Its lines that are not part of a view.
    pub text: String,
    /// Where the number of the turn stands.
    turn_number: Option<Range<usize>>,
}

impl SampleReply {
    fn new(reply: &str, size: usize, back: Option<&str>, kind: ReplyKind) -> Self {
        let screen = grid::read(reply, size, back);
        // The numbers in the opening are the sizes on offer.
        let turn_number =
            if kind == ReplyKind::Opening { None } else { last_number(reply, &screen.text) };
        Self { reply: reply.into(), text: screen.text.join("\n"), turn_number, views: screen.views }
    }

    /// The reply with the game in hand filled in. Its last view is the board.
    pub fn filled(&self, flipped: &Grid, board: &Grid, turn_number: usize, back: &str) -> String {
        let mut edits = Vec::new();
        if let Some((board_view, flipped_views)) = self.views.split_last() {
            for view in flipped_views {
                edits.extend(view.edits(&self.reply, &flipped.cards, back));
            }
            edits.extend(board_view.edits(&self.reply, &board.cards, back));
        }
        if let Some(span) = &self.turn_number {
            edits.push((span.clone(), turn_number.to_string()));
        }
        replace(&self.reply, edits)
    }

    /// Its symbols and words, which are the same at every size. A single letter is a row's label.
    fn vocabulary(&self) -> BTreeSet<&str> {
        let words = tokens(&self.reply).filter(|token| {
            token.kind == TokenKind::Symbol || token.kind == TokenKind::Word && token.text.len() > 1
        });
        words.map(|token| token.text).collect()
    }
}

/// The tokens of `line`, which must be a slice of `reply`, each with its place in the whole reply.
pub fn tokens_of_line<'a>(reply: &str, line: &'a str) -> impl Iterator<Item = Token<'a>> + use<'a> {
    let line_start = line.as_ptr() as usize - reply.as_ptr() as usize;
    tokens(line).map(move |token| Token { start: line_start + token.start, ..token })
}

fn last_number(reply: &str, lines: &[&str]) -> Option<Range<usize>> {
    let tokens = lines.iter().flat_map(|line| tokens_of_line(reply, line));
    tokens.filter(|token| token.kind == TokenKind::Number).last().map(|token| token.span())
}

pub struct Wording {
    /// The games in the snapshots, for the player to play too.
    pub recorded_plans: Vec<Plan>,
    samples: BySizeAndKind<SampleReply>,
    /// The face-down symbol of the snapshots' board.
    pub back: String,
    /// White space counts too.
    pub strict: bool,
}

impl Wording {
    pub fn load(folder: &Folder, strict: bool) -> Result<Self> {
        let games = recorded_games(folder)?;
        let mut templates = templates_in(&games);
        let mut samples = BTreeMap::new();
        let mut back = None;
        for size in SIZES {
            for kind in ReplyKind::ALL {
                let found = templates.remove(&(size, kind)).unwrap_or_default();
                // Only at size 4 must the snapshots show every kind of reply.
                if found.is_empty() && size != USUAL_SIZE {
                    continue;
                }
                let template = agreed(kind.in_words(), found, || shipped_templates(size, kind))?;
                if (size, kind) == (USUAL_SIZE, ReplyKind::FirstBoard) {
                    back = grid::back_of_first_board(&template.reply, size);
                    ensure!(
                        back.is_some(),
                        "the first board in {}.snap cannot be read as 4 rows of 4 cards",
                        template.script
                    );
                }
                let sample = SampleReply::new(&template.reply, size, back.as_deref(), kind);
                samples.insert((size, kind), sample);
            }
        }
        drop_stale_samples(&mut samples);
        let recorded_plans =
            games.iter().map(|(_, game)| Plan::like(&read_recorded(game))).collect();
        Ok(Self { recorded_plans, samples, back: back.unwrap_or_default(), strict })
    }

    pub fn sample(&self, size: usize, kind: ReplyKind) -> Option<&SampleReply> {
        self.samples.get(&(size, kind))
    }
}

/// After an edit at size 4 alone, the larger snapshots no longer say what is wanted.
fn drop_stale_samples(samples: &mut BySizeAndKind<SampleReply>) {
    for size in SIZES {
        for kind in ReplyKind::ALL {
            let Some(sample) = samples.get(&(size, kind)) else { continue };
            if sample.vocabulary() != samples[&(USUAL_SIZE, kind)].vocabulary() {
                samples.remove(&(size, kind));
            }
        }
    }
}

fn read_recorded(game: &Transcript) -> QuizGame<'_> {
    QuizGame::read(game, &Dialect { back: back_in(game), ..Dialect::default() })
}

fn shipped_templates(size: usize, kind: ReplyKind) -> Result<Vec<Template>> {
    let games = recorded_games(&Folder::built_in("memoryquiz"))?;
    Ok(templates_in(&games).remove(&(size, kind)).unwrap_or_default())
}

/// Every reply in the snapshots.
fn templates_in(games: &[(String, Transcript)]) -> BySizeAndKind<Vec<Template>> {
    let mut templates: BySizeAndKind<Vec<Template>> = BTreeMap::new();
    for (script, transcript) in games.iter().filter(|(_, game)| !game.exchanges.is_empty()) {
        let game = read_recorded(transcript);
        let mut replies = vec![
            (ReplyKind::Opening, template(script, &transcript.opening, &[])),
            (
                ReplyKind::FirstBoard,
                template(script, transcript.reply(SIZE_TURN), &game.first_screen.views),
            ),
        ];
        for played in &game.moves {
            let kind = if played.shown[0] != played.shown[1] {
                ReplyKind::Miss
            } else if played.turn == game.last_turn() {
                ReplyKind::Win
            } else {
                ReplyKind::Match
            };
            replies.push((
                kind,
                template(script, transcript.reply(played.turn), &played.screen.views),
            ));
        }
        for (kind, template) in replies {
            templates.entry((game.size, kind)).or_default().push(template);
        }
    }
    templates
}

/// Its key has every card face down, so that replies from different moves can be compared.
fn template(script: &str, reply: &str, views: &[View]) -> Template {
    let mut edits = Vec::new();
    for view in views {
        edits.extend(view.edits(reply, &Grid::blank(view.size).cards, "?"));
    }
    Template {
        script: script.into(),
        typed: String::new(),
        reply: reply.into(),
        key: replace(reply, edits),
    }
}
