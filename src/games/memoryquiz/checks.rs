//! From the facts of Memory Quiz games of one size to verdicts.

use std::collections::BTreeSet;

use playgrade::{GridError, check_random_grid};

use super::facts::{Dialect, Game, Move, dealt_grid};
use super::referee::Referee;
use super::wording::Wording;
use crate::games::findings::Findings;
use crate::judge::runs::{bad_ending, unanswered};
use crate::read::grid;
use crate::read::prompts::is_over;
use crate::read::victory::false_claim;
use crate::terminal::Limits;
use crate::text::clip;
use crate::transcript::Ending;
use crate::transcript::clean::before_crash;
use crate::verdict::{Evidence, Status, Verdict};

pub type Grid = Vec<Option<i32>>;

pub struct Checks<'a> {
    pub wording: &'a Wording,
    pub dialect: &'a Dialect,
    pub games: &'a [Game<'a>],
    pub findings: Findings<&'static str>,
    /// Some reply has a flipped view and a board both.
    pub has_two_views: bool,
    /// `flip` or `match` is known to fail.
    pub views_are_faulty: bool,
    /// Every game had the same grid.
    pub has_one_grid: bool,
    /// It crashes after it has announced a win, and so probably after any game's last line.
    pub crashes_on_leaving: bool,
    /// What the program says at a true win.
    pub win_words: Vec<&'a str>,
    /// For hints: each final count with the right one, and each game's pairs when it ended early.
    pub final_counts: Vec<(usize, usize, Option<usize>)>,
    pub early_endings: Vec<(usize, usize)>,
}

/// A failure at one exchange, with the grid as far as it is known.
pub fn failure(game: &Game, grid: &[Option<i32>], lines: usize, what: &str) -> Verdict {
    let row = |row: &[Option<i32>]| {
        row.iter()
            .map(|card| card.map_or("  ?".into(), |card| format!("{card:3}")))
            .collect::<String>()
    };
    let rows: Vec<String> = ('a'..)
        .zip(grid.chunks(game.size))
        .map(|(letter, cards)| format!("{letter}{}", row(cards)))
        .collect();
    let hidden = grid.iter().any(Option::is_some).then(|| rows.join("\n"));
    let moment = match lines {
        0 | 1 => format!("size {}", game.size),
        _ => format!(
            "size {}, turn {}, `{}`",
            game.size,
            lines - 1,
            game.transcript.exchanges[lines - 1].typed
        ),
    };
    Verdict::failed(format!("{moment}: {what}"))
        .showing(Evidence { state: hidden, ..Evidence::at(game.transcript, lines) })
}

/// `None` unless every card is known.
fn validity(grid: &Grid, size: usize) -> Option<Result<(), GridError>> {
    let rows = grid.chunks(size).map(|row| row.iter().copied().collect());
    Some(check_random_grid(&rows.collect::<Option<Vec<_>>>()?, size))
}

impl<'a> Checks<'a> {
    pub fn judge(
        wording: &'a Wording,
        dialect: &'a Dialect,
        games: &'a [Game<'a>],
        limits: &Limits,
    ) -> Self {
        let first = Self::judge_knowing(wording, dialect, games, limits, false);
        let faulty = ["flip", "match"].iter().any(|check| first.findings.has_failed(check));
        if faulty && first.findings.has_failed("wording") {
            Self::judge_knowing(wording, dialect, games, limits, true)
        } else {
            first
        }
    }

    fn judge_knowing(
        wording: &'a Wording,
        dialect: &'a Dialect,
        games: &'a [Game<'a>],
        limits: &Limits,
        views_are_faulty: bool,
    ) -> Self {
        let has_two_views =
            games.iter().flat_map(|game| &game.moves).any(|turn| turn.screen.views.len() > 1);
        let (findings, win_words, final_counts, early_endings) = Default::default();
        let mut checks = Self {
            wording,
            dialect,
            games,
            findings,
            has_two_views,
            views_are_faulty,
            has_one_grid: false,
            crashes_on_leaving: false,
            win_words,
            final_counts,
            early_endings,
        };
        if checks.runs(limits) {
            let grids = checks.grids();
            for (game, grid) in games.iter().zip(&grids) {
                Referee::follow(&mut checks, game, grid.as_ref());
            }
            checks.forfeit();
            checks.unreadable();
        }
        checks
    }

    /// Says whether the program answered any move.
    fn runs(&mut self, limits: &Limits) -> bool {
        let answers = |game: &Game, turn: &Move| {
            !game.transcript.reply(turn.lines).trim().is_empty() && !game.broke_at(turn.lines)
        };
        let answered =
            self.games.iter().any(|game| game.moves.iter().any(|turn| answers(game, turn)));
        for game in self.games {
            let (transcript, lines) = (game.transcript, game.transcript.exchanges.len());
            // A move typed after a forfeit is not valid input.
            let is_valid = game.forfeit().is_none_or(|forfeit| forfeit == lines);
            let is_mute = game.moves.last().is_some_and(|turn| {
                !answers(game, turn) && (!answered || transcript.ending == Ending::Waiting)
            });
            let gives_up = lines == 1 && game.ended_at(1);
            let fault = bad_ending(transcript, limits).filter(|_| is_valid);
            let fault = fault
                .or((is_mute && game.forfeit().is_none() && transcript.ending != Ending::CutShort)
                    .then(|| unanswered(transcript, lines)));
            let fault = fault
                .or(gives_up
                    .then(|| failure(game, &[], 1, "the program exited before it took a move")));
            self.findings.observe("runs", fault.is_none(), lines, || fault.expect("a fault"));
        }
        // A board of the wrong size is never played on.
        for game in self.games.iter().filter(|game| {
            game.transcript.exchanges.len() == 1 && game.transcript.ending == Ending::Waiting
        }) {
            self.findings.observe("match", false, 1, || {
                failure(
                    game,
                    &[],
                    1,
                    &format!("no board of {0} rows of {0} cards was shown", game.size),
                )
            });
        }
        answered
    }

    /// Judges `grid`, and gives each game's true grid: `None` where the cards moved.
    fn grids(&mut self) -> Vec<Option<Grid>> {
        let (games, dialect) = (self.games, self.dialect);
        let mut seen: Vec<Grid> =
            games.iter().map(|game| game.seen_grid(dialect.unreliable)).collect();
        // If only the boards add up to a valid grid, it is the flipped view that has its values wrong.
        let boards: Vec<Grid> = games.iter().map(|game| game.seen_grid([true; 2])).collect();
        let is_valid =
            |game: &Game, grid: &Grid| validity(grid, game.size).map(|checked| checked.is_ok());
        if (0..games.len()).any(|at| {
            [&seen, &boards].map(|grids| is_valid(&games[at], &grids[at]))
                == [Some(false), Some(true)]
        }) {
            seen = boards;
        }
        let agrees = |game: &Game, seen: &Grid| {
            let on_board = |turn: &Move, cell| {
                turn.board()
                    .and_then(|board| board.at(cell))
                    .is_none_or(|card| Some(card) == seen[game.place(cell)])
            };
            game.first_change(&[0, 1]).is_none()
                && game.moves.iter().all(|turn| {
                    !turn.shown.contains(&None)
                        && turn.cells.iter().all(|&cell| on_board(turn, cell))
                })
        };
        // What is shown is the grid, unless it contradicts itself. Then the deal says which part lies.
        let use_deal =
            dialect.dealt && !games.iter().zip(&seen).all(|(game, seen)| agrees(game, seen));
        let both_change = [0, 1]
            .map(|position| games.iter().any(|game| game.first_change(&[position]).is_some()))
            == [true; 2];
        let mut grids = Vec::new();
        for (game, seen) in games.iter().zip(seen) {
            let dealt = dealt_grid(game.size, game.transcript.seed);
            let is_pair =
                |turn: &Move| dealt[game.place(turn.cells[0])] == dealt[game.place(turn.cells[1])];
            let defies_deal = |turn: &Move| {
                turn.screen.views.len() > 1
                    && turn.plainly_matched().is_some_and(|matched| matched != is_pair(turn))
            };
            let follows_deal = use_deal && !game.moves.iter().any(defies_deal);
            let moved =
                game.first_change(&[0, 1]).filter(|_| !follows_deal && (both_change || use_deal));
            let grid = if follows_deal { dealt } else { seen };
            let last = game.moves.last().map_or(0, |turn| turn.lines);
            if let Some((lines, cell, before, now)) = moved {
                self.findings.observe("grid", false, lines, || {
                    failure(
                        game,
                        &grid,
                        lines,
                        &format!("the card at {cell} was {before}, and now it is {now}"),
                    )
                });
            } else if let Some(checked) = validity(&grid, game.size).filter(|_| last > 0) {
                self.findings.observe("grid", checked.is_ok(), last, || {
                    failure(
                        game,
                        &grid,
                        last,
                        &format!("the grid is not valid: {}", checked.expect_err("a fault")),
                    )
                });
            }
            grids.push(moved.is_none().then_some(grid));
        }
        self.variety(&grids);
        grids
    }

    fn variety(&mut self, grids: &[Option<Grid>]) {
        let whole: Vec<(&Game, &Grid)> = self
            .games
            .iter()
            .zip(grids)
            .filter_map(|(game, grid)| {
                Some((game, grid.as_ref().filter(|grid| !grid.contains(&None))?))
            })
            .collect();
        let seeds =
            whole.iter().map(|(game, _)| game.transcript.seed).collect::<BTreeSet<_>>().len();
        if let Some(&(game, grid)) = whole
            .first()
            .filter(|(_, first)| seeds > 1 && whole.iter().all(|(_, grid)| grid == first))
        {
            let mut verdict = failure(game, grid, 2, "");
            verdict.message = format!(
                "size {}: the grid was the same in all {seeds} games, though they started at different times",
                game.size
            );
            if !self.findings.has_failed("grid") {
                self.findings.decide("grid", 2, verdict);
                self.has_one_grid = true;
            }
        }
    }

    fn forfeit(&mut self) {
        let forfeits = || self.games.iter().filter_map(|game| Some((game, game.forfeit()?)));
        let always_breaks = forfeits().all(|(game, lines)| game.broke_at(lines));
        for (game, lines) in
            forfeits().filter(|(game, lines)| always_breaks || !game.broke_at(*lines))
        {
            let screen = |lines| {
                grid::read(
                    before_crash(game.transcript.reply(lines)),
                    game.size,
                    self.dialect.back.as_deref(),
                )
            };
            let parting = screen(lines).text;
            // A crash after the parting words is for `runs` alone.
            let crash_came_last = self.crashes_on_leaving || !parting.is_empty();
            let asks_again = !is_over(game.transcript, lines)
                && !parting.is_empty()
                && self.dialect.usual_lines.ends_at_prompt(&parting.join("\n"));
            let takes_a_move = game.transcript.exchanges.len() > lines
                && (!screen(lines + 1).views.is_empty()
                    || parting.is_empty() && game.transcript.ending == Ending::Waiting);
            let news: Vec<&str> = parting
                .into_iter()
                .filter(|line| !self.dialect.usual_lines.is_usual(line))
                .collect();
            let fault = match false_claim(&news, &self.win_words) {
                _ if game.broke_at(lines) && !crash_came_last => {
                    Some("the program does not survive a forfeit".into())
                }
                _ if asks_again || takes_a_move => {
                    Some("the game went on after the forfeit".into())
                }
                claim => claim.map(|line| {
                    format!("the player gave up, but the program says `{}`", clip(line.trim(), 70))
                }),
            };
            self.findings.observe("forfeit", fault.is_none(), lines, || {
                failure(game, &[], lines, &fault.expect("a fault"))
            });
        }
    }

    /// A view that is never found may be there in a form that the reader does not know.
    fn unreadable(&mut self) {
        let moves = || {
            self.games
                .iter()
                .flat_map(|game| game.moves.iter().map(move |turn| (game, turn)))
                .filter(|(game, turn)| !game.broke_at(turn.lines))
        };
        let Some((game, turn)) = moves().next() else { return };
        let evidence = Evidence::at(game.transcript, turn.lines);
        let undecided = |what: &str| {
            Verdict::new(Status::Undecided, format!("the grader could not read {what}"))
                .showing(evidence.clone())
        };
        let never_seen = moves().all(|(_, turn)| turn.screen.views.is_empty());
        let first_board =
            |size| grid::back_of_first_board(game.transcript.reply(1), size).is_some();
        if let Some(drawn) =
            [game.size - 1, game.size + 1].into_iter().find(|&size| never_seen && first_board(size))
        {
            return self.findings.decide(
                "match",
                0,
                failure(game, &[], 1, &format!("the board has {drawn} rows of {drawn} cards")),
            );
        }
        if never_seen && self.dialect.back.is_none() {
            self.findings.decide("match", 0, undecided("the board"));
        }
        // Cards may be drawn as letters or pictures, which look like several kinds of back.
        let views = || moves().flat_map(|(_, turn)| &turn.screen.views);
        if views().all(|view| view.cards.iter().all(Option::is_none))
            && views().any(|view| view.symbols > 2)
        {
            return ["flip", "match"].into_iter().for_each(|check| {
                self.findings.decide(check, 0, undecided("the cards, which are not numbers"))
            });
        }
        // The cards may be there: the words after a miss change with the cards that were missed.
        let hidden =
            moves().filter(|(_, turn)| turn.shown == [None; 2] && turn.screen.views.len() < 2);
        let has_numbers = |turn: &Move| {
            turn.screen
                .text
                .iter()
                .flat_map(|line| crate::transcript::tokens::tokens(line))
                .filter(|token| token.value().is_some())
                .count()
                > 2
        };
        let is_drawn = |turn: &Move| turn.screen.text.len() > game.size;
        let (count, puzzling) = hidden.fold((0, 0), |(count, puzzling), (_, turn)| {
            (count + 1, puzzling + usize::from(has_numbers(turn) || is_drawn(turn)))
        });
        let ever_shown =
            moves().any(|(_, turn)| turn.shown[0].zip(turn.shown[1]).is_some_and(|(a, b)| a != b));
        if !ever_shown && 2 * puzzling > count {
            self.findings.decide("flip", 0, undecided("the turned cards"));
        }
    }
}
