//! Following one game of Memory Quiz by the rules, and holding each reply against them.

use playgrade::memoryquiz::Cell;

use super::checks::{Checks, Grid, failure};
use super::facts::{Game, Move, cells};
use super::wording::Kind;
use crate::games::wording::misworded;
use crate::read::grid::{Screen, View};
use crate::read::prompts::without_key_prompt;
use crate::read::victory::{Announcement, announcement};
use crate::text::{count, replace};
use crate::transcript::clean::before_crash;
use crate::transcript::compare::same_wording;
use crate::transcript::tokens::{Token, tokens};
use crate::verdict::{Evidence, Status, Verdict};

/// How far a fault has changed a reply, and so how much of its wording can still be judged.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Damage {
    None,
    Views,
    Lines,
}

pub struct Referee<'a, 'b> {
    checks: &'b mut Checks<'a>,
    game: &'a Game<'a>,
    grid: Grid,
    /// The cards moved, so only places can be judged.
    moving: bool,
    /// The board as it should be.
    found: Grid,
    /// The cards of this move.
    chosen: Grid,
    /// Cells that were turned over before, and cells that the last board showed.
    turned: Vec<Cell>,
    last_board: Option<&'a View>,
    misses: usize,
    /// The program turned over other cells than it was given, so its pairs are not the player's.
    misplaced: bool,
    /// Its board has differed from the rules', so it may count other pairs as found.
    miscounted: bool,
    damage: Damage,
}

impl<'a, 'b> Referee<'a, 'b> {
    pub fn follow(checks: &'b mut Checks<'a>, game: &'a Game<'a>, grid: Option<&Grid>) {
        let empty = vec![None; game.size * game.size];
        let (moving, grid) = (grid.is_none(), grid.unwrap_or(&empty).clone());
        let (found, chosen) = (empty.clone(), empty);
        let mut referee = Self {
            checks,
            game,
            grid,
            moving,
            found,
            chosen,
            turned: Vec::new(),
            last_board: None,
            misses: 0,
            misplaced: false,
            miscounted: false,
            damage: Damage::None,
        };
        if game.transcript.exchanges.is_empty() || game.broke_at(1) {
            return;
        }
        referee.wording(Kind::Opening, 0, &Screen::default());
        game.start.views.iter().for_each(|view| referee.board(view, 1, &[]));
        referee.prompt(&game.start, 1);
        referee.wording(Kind::FirstBoard, 1, &game.start);
        let _ = game.moves.iter().try_for_each(|turn| referee.turn(turn));
    }

    fn fault(
        &mut self,
        check: &'static str,
        lines: usize,
        damage: Damage,
        what: impl FnOnce(&Self) -> (String, Option<String>),
    ) {
        if damage > self.damage {
            self.damage = damage;
        }
        let mut findings = std::mem::take(&mut self.checks.findings);
        findings.observe(check, false, lines, || {
            let (what, right_reply) = what(self);
            let verdict = failure(self.game, &self.grid, lines, &what);
            let evidence = verdict
                .evidence
                .clone()
                .zip(right_reply)
                .map(|(evidence, right)| evidence.expecting(right));
            Verdict { evidence: evidence.or(verdict.evidence.clone()), ..verdict }
        });
        self.checks.findings = findings;
    }

    fn saw(&mut self, check: &'static str) {
        self.checks.findings.observe(check, true, 0, Verdict::passed);
    }

    /// What the snapshots would say here.
    fn right_reply(&self, kind: Kind, lines: usize) -> Option<String> {
        let turn = if kind == Kind::Win { lines - 1 } else { lines };
        Some(self.checks.wording.form(self.game.size, kind)?.filled(
            &self.chosen,
            &self.found,
            turn,
            &self.checks.wording.back,
        ))
    }

    /// `None` once the rest of the game cannot be followed.
    fn turn(&mut self, turn: &'a Move<'a>) -> Option<()> {
        let (game, lines, places) =
            (self.game, turn.lines, turn.cells.map(|cell| self.game.place(cell)));
        if places.iter().any(|&place| self.found[place].is_some())
            || game.transcript.reply(lines).trim().is_empty()
        {
            return None;
        }
        if self.moving {
            (0..2).for_each(|position| self.grid[places[position]] = turn.shown[position]);
        }
        let cards = places.map(|place| self.grid[place]);
        let matched = cards[0]
            .zip(cards[1])
            .map(|(a, b)| a == b)
            .or(turn.board_keeps_a_card().filter(|_| self.checks.dialect.unreliable != [false; 2]));
        self.chosen.fill(None);
        for (place, card) in places.into_iter().zip(cards) {
            self.chosen[place] = card.or(Some(0));
            self.found[place] = self.chosen[place].filter(|_| matched == Some(true));
        }
        self.misses += usize::from(matched != Some(true));
        let kind = match matched {
            _ if !self.found.contains(&None) => Kind::Win,
            Some(true) => Kind::Match,
            _ => Kind::Miss,
        };
        // A crash may cut a view short. A card that another fault left face up may be refused.
        let refused = turn.screen.views.len() < 2
            && self.checks.has_two_views
            && self
                .last_board
                .is_some_and(|board| turn.cells.iter().any(|&cell| board.at(cell).is_some()));
        if game.broke_at(lines) && kind == Kind::Win {
            self.win_before_crash(turn);
        }
        if game.broke_at(lines) || refused {
            return None;
        }
        self.damage = Damage::None;
        self.flip(turn, kind);
        self.turned.extend(turn.cells);
        if matched.is_some() {
            self.after_move(turn, kind);
        } else {
            self.damage = Damage::Lines;
        }
        let ended =
            game.ended_at(lines) || kind == Kind::Win && self.has_left_the_game(&turn.screen);
        if kind == Kind::Win || ended {
            self.ending(turn, kind, ended, matched.is_some());
        } else {
            self.prompt(&turn.screen, lines);
        }
        self.wording(kind, lines, &turn.screen);
        (kind != Kind::Win && !ended).then_some(())
    }

    /// A program that crashes after its last line did end the game. The crash is for `runs`.
    fn win_before_crash(&mut self, turn: &Move<'a>) {
        let news = self
            .checks
            .dialect
            .usual_lines
            .unusual(before_crash(&turn.screen.text.join("\n")))
            .join("\n");
        if announcement(&[&news]) == Announcement::Win {
            self.saw("win");
            self.checks.crashes_on_leaving = true;
        }
    }

    fn has_left_the_game(&self, screen: &Screen) -> bool {
        let usual_lines = &self.checks.dialect.usual_lines;
        screen
            .text
            .last()
            .is_some_and(|last| !usual_lines.ends_at_prompt(last) && !usual_lines.is_usual(last))
    }

    fn flip(&mut self, turn: &Move, kind: Kind) {
        let (lines, reply) = (turn.lines, self.game.transcript.reply(turn.lines));
        self.saw("flip");
        let wrong_card = (0..2).find_map(|position| {
            let cell = turn.cells[position];
            match (turn.shown[position], self.grid[self.game.place(cell)]) {
                (None, _) => Some(format!("the card at {cell} was not shown")),
                (Some(shown), Some(card)) if shown != card => {
                    Some(format!("the card at {cell} is {card}, but {shown} was shown"))
                }
                _ => None,
            }
        });
        let is_lone = turn.screen.views.len() == 1;
        if is_lone && self.checks.views_are_faulty {
            self.damage = Damage::Lines;
        }
        // A card that an earlier move left face up on the board is a matter for `match`.
        let is_excused = |cell: Cell| {
            let left_up = self.last_board.is_some_and(|board| board.at(cell).is_some())
                || is_lone && self.turned.contains(&cell);
            self.found[self.game.place(cell)].is_some() || left_up
        };
        let views = turn.screen.views.iter().take(turn.screen.views.len().max(2) - 1);
        let mut others = views.flat_map(|view| {
            cells(view.size).filter(|&cell| view.at(cell).is_some() && !turn.cells.contains(&cell))
        });
        let (shows_others, leak) =
            (others.clone().next().is_some(), others.find(|&cell| !is_excused(cell)));
        self.misplaced |= leak.is_some() && turn.shown.contains(&None);
        // Found pairs in this view are a matter of wording, unless a fault may have put them there.
        if shows_others && self.checks.views_are_faulty {
            self.damage = Damage::Views;
        }
        let Some(what) =
            wrong_card.or(
                leak.map(|cell| format!("the card at {cell} was shown too, but it was not chosen"))
            )
        else {
            return;
        };
        let own_view = turn.flipped().filter(|_| !is_lone);
        let damage = if own_view.is_some() { Damage::Views } else { Damage::Lines };
        self.fault("flip", lines, damage, |referee| {
            (
                what,
                own_view
                    .map(|view| view.showing(reply, &referee.chosen))
                    .or_else(|| referee.right_reply(kind, lines)),
            )
        });
    }

    fn after_move(&mut self, turn: &'a Move<'a>, kind: Kind) {
        let dialect = self.checks.dialect;
        let is_board = |view: &View| view.back.is_none() || view.back == dialect.back;
        match &turn.screen.views[..] {
            [] if kind != Kind::Win && dialect.back.is_some() && !self.checks.has_two_views => {
                self.fault("match", turn.lines, Damage::Lines, |referee| {
                    ("the board was not shown".into(), referee.right_reply(kind, turn.lines))
                });
            }
            [] => {}
            // A program that draws both views may leave the board out when nothing has changed.
            [lone]
                if self.checks.has_two_views
                    && (kind != Kind::Match || !is_board(lone))
                    && turn.shown != [None; 2] => {}
            [lone] => self.board(lone, turn.lines, &turn.cells),
            [.., board] => self.board(board, turn.lines, &[]),
        }
    }

    fn board(&mut self, board: &'a View, lines: usize, just_chosen: &[Cell]) {
        // A board shows that it keeps found pairs only once a pair has been found.
        if self.found.iter().any(Option::is_some) {
            self.saw("match");
        }
        self.last_board = Some(board).filter(|_| just_chosen.is_empty());
        let wrong = cells(board.size).find_map(|cell| {
            match (board.at(cell), self.found[self.game.place(cell)]) {
                (None, Some(_)) => {
                    Some(format!("the card at {cell} was found, but the board does not show it"))
                }
                (Some(_), None)
                    if !just_chosen.contains(&cell)
                        && (just_chosen.is_empty() || self.turned.contains(&cell)) =>
                {
                    Some(format!("the card at {cell} is face up, but its pair was not found"))
                }
                (Some(shown), Some(card))
                    if shown != card
                        && !self.moving
                        && self.grid[self.game.place(cell)].is_some() =>
                {
                    Some(format!("the card at {cell} is {card}, but the board shows {shown}"))
                }
                _ => None,
            }
        });
        self.miscounted |= wrong.is_some();
        if wrong.is_some() && self.misplaced {
            self.damage = Damage::Lines;
        } else if let Some(what) = wrong {
            let reply = self.game.transcript.reply(lines);
            let back = self.checks.dialect.back.clone().unwrap_or_else(|| "**".into());
            self.fault("match", lines, Damage::Views, |referee| {
                (what, Some(replace(reply, board.edits(reply, &referee.found, &back))))
            });
        }
    }

    /// Holds the numbers in `text`, which are lines of the reply, against the number of the turn.
    fn turn_number(
        &mut self,
        text: &[&'a str],
        lines: usize,
        right: usize,
        what: &str,
    ) -> Option<usize> {
        let reply = self.game.transcript.reply(lines);
        let offset = |line: &str| line.as_ptr() as usize - reply.as_ptr() as usize;
        let numbers = text.iter().rev().flat_map(|line| {
            tokens(line).map(|token| Token { start: token.start + offset(line), ..token })
        });
        // The 1 in an example such as `a1b2` is no number.
        let numbers = numbers
            .filter(|token| !reply[..token.start].ends_with(|c: char| ('a'..='h').contains(&c)));
        let nearest = numbers
            .filter_map(|token| Some((token.value()?, token.span())))
            .min_by_key(|(value, _)| value.abs_diff(right));
        self.saw("turns");
        match nearest.clone() {
            Some((value, _)) if value == right => {}
            Some((value, span)) => {
                self.fault("turns", lines, Damage::None, |_| {
                    (
                        format!("{what} should be {right}, not {value}"),
                        Some(replace(reply, vec![(span, right.to_string())])),
                    )
                });
            }
            None => self.fault("turns", lines, Damage::Lines, |_| {
                (format!("{what} should be {right}, but it is not shown"), None)
            }),
        }
        nearest.map(|(value, _)| value)
    }

    fn prompt(&mut self, screen: &Screen<'a>, lines: usize) {
        if !self.game.ended_at(lines) {
            self.turn_number(&screen.text, lines, lines, "the next turn's number");
        }
    }

    fn ending(&mut self, turn: &'a Move<'a>, kind: Kind, ended: bool, is_followed: bool) {
        let (lines, pairs) = (turn.lines, self.found.iter().flatten().count() / 2);
        let usual_lines = &self.checks.dialect.usual_lines;
        let news: Vec<&str> =
            turn.screen.text.iter().copied().filter(|line| !usual_lines.is_usual(line)).collect();
        let what = match (kind, ended) {
            _ if !is_followed || self.moving => return self.damage = Damage::Lines,
            _ if (kind == Kind::Win) != ended && (self.miscounted || self.misplaced) => {
                return self.damage = Damage::Lines;
            }
            (Kind::Win, false) => "the game went on after the last pair".into(),
            (Kind::Win, true) if announcement(&news) == Announcement::NoWin => {
                "the game ended without saying that the player won".into()
            }
            (Kind::Win, true) => String::new(),
            _ => {
                self.checks.early_endings.push((self.game.size, pairs));
                format!("the game ended after {} of {}", pairs, count(self.found.len() / 2, "pair"))
            }
        };
        self.saw("win");
        if !what.is_empty() {
            return self.fault("win", lines, Damage::Lines, |referee| {
                (what, referee.right_reply(kind, lines))
            });
        }
        if announcement(&news) == Announcement::Unclear
            && self.checks.findings.verdict("win").is_none()
        {
            let verdict = Verdict::new(
                Status::Undecided,
                "the grader could not tell whether the last words say that the player won",
            );
            self.checks.findings.decide(
                "win",
                usize::MAX,
                verdict.showing(Evidence::at(self.game.transcript, lines)),
            );
        }
        let has_number = news.iter().any(|line| tokens(line).any(|token| token.value().is_some()));
        let shown = self.turn_number(
            if has_number { &news } else { &turn.screen.text },
            lines,
            lines - 1,
            "the final count of turns",
        );
        self.checks.final_counts.push((lines - 1, self.misses, shown));
        self.checks.win_words = news;
    }

    fn wording(&mut self, kind: Kind, lines: usize, screen: &Screen) {
        let wording = self.checks.wording;
        let Some(form) =
            wording.form(self.game.size, kind).filter(|_| self.damage != Damage::Lines)
        else {
            return;
        };
        let trimmed = |text| if kind == Kind::Win { without_key_prompt(text) } else { text };
        let Some(right_reply) = self.right_reply(kind, lines) else { return };
        let (text, reply) = (screen.text.join("\n"), self.game.transcript.reply(lines));
        let right = if self.damage == Damage::Views {
            same_wording(&form.text, trimmed(&text), false)
        } else {
            same_wording(&right_reply, trimmed(reply), wording.strict)
        };
        self.checks.findings.observe("wording", right, lines, || {
            misworded(self.game.transcript, lines, right_reply, wording.strict)
        });
    }
}
