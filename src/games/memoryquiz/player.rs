//! What to type next in a game of Memory Quiz.

use anyhow::Result;
use playgrade::memoryquiz::Cell;

use super::facts::{Dialect, FORFEIT, Game, Move, cells, dealt_grid, transposed};
use crate::play::Dice;
use crate::play::{GAMES, LiveGame};
use crate::read::grid;
use crate::read::prompts::is_over;
use crate::transcript::Transcript;

/// The most cards that are tried against each other at the end of a game, which takes 28 moves.
const MOST_LEFTOVERS: usize = 8;

/// A card's value, and which of its two copies is meant.
type Card = (i32, usize);

#[derive(Clone)]
pub enum Plan {
    /// Looks at a few cells from both sides, then plays the dealt pairs whatever is shown.
    Scout,
    /// Turns these cards over, exploring first if the grid is not known. A game that is not
    /// forfeited is then played to its end.
    Turns { size: usize, turns: Vec<[Card; 2]>, forfeit: bool },
}

/// Pairs in a random order that ends with `last`, and misses among them.
fn turns(size: usize, last: usize, misses: usize, dice: &mut Dice) -> Vec<[Card; 2]> {
    let pairs = size * size / 2;
    let mut order: Vec<i32> = (1..=pairs as i32).collect();
    order.swap(last % pairs, pairs - 1);
    dice.shuffle(&mut order[..pairs - 1]);
    // A miss needs two pairs still on the board.
    let mut misses: Vec<usize> = (0..misses).map(|_| dice.below(pairs - 1)).collect();
    misses.sort_unstable();
    let mut turns = Vec::new();
    for (found, &card) in order.iter().enumerate() {
        for _ in misses.iter().filter(|&&after| after == found) {
            let mut left = order[found..].to_vec();
            dice.shuffle(&mut left);
            turns.push([(left[0], dice.below(2)), (left[1], dice.below(2))]);
        }
        let first = dice.below(2);
        turns.push([(card, first), (card, 1 - first)]);
    }
    turns
}

/// Whole games: each pair is found last in turn, one is perfect and one is long.
pub fn whole_games(dice: &mut Dice) -> Vec<Plan> {
    let misses = |number| match number {
        0 => 0,
        1 => 45,
        _ => 2 + number % 3,
    };
    (0..GAMES)
        .map(|number| Plan::Turns {
            size: 4,
            turns: turns(4, number, misses(number), dice),
            forfeit: false,
        })
        .collect()
}

/// Forfeits at the first turn, after a miss, after a match, and with one pair left.
pub fn forfeits(dice: &mut Dice) -> Vec<Plan> {
    let plan = |number: usize| {
        let mut turns = turns(4, number, 4 * (number % 2), dice);
        turns.truncate(if number % 11 == 10 { turns.len() - 1 } else { number % 11 / 3 });
        Plan::Turns { size: 4, turns, forfeit: true }
    };
    (0..GAMES).map(plan).collect()
}

pub fn larger(dice: &mut Dice) -> Vec<Plan> {
    let games = [(6, false), (8, false), (6, false), (8, false), (6, true), (8, true)].into_iter();
    let plan = |(size, forfeit): (usize, bool)| {
        let mut turns = turns(size, dice.below(64), size, dice);
        turns.truncate(if forfeit { 3 } else { turns.len() });
        Plan::Turns { size, turns, forfeit }
    };
    games.map(plan).collect()
}

/// A fixture's script, carried over by its cards to whatever grid the program deals.
pub fn carried_over(script: &Transcript, dialect: &Dialect) -> Plan {
    let game = Game::read(script, dialect);
    let grid = game.seen_grid([false; 2]);
    let card = |cell: Cell| {
        let value = grid[game.place(cell)];
        Some((value?, grid[..game.place(cell)].iter().filter(|&&other| other == value).count()))
    };
    let turns = game
        .moves
        .iter()
        .filter_map(|turn| Some([card(turn.cells[0])?, card(turn.cells[1])?]))
        .collect();
    Plan::Turns { size: game.size, turns, forfeit: game.forfeit().is_some() }
}

struct Player<'a, 'b> {
    live: &'a mut LiveGame<'b>,
    dialect: &'a Dialect,
    size: usize,
    dice: Dice,
    known: Vec<Option<i32>>,
    /// `known` is the dealt grid, not what was seen.
    trusts_deal: bool,
    /// Cells that have not been found, nor been turned over to no avail.
    left: Vec<Cell>,
    looked_at: Vec<Cell>,
    /// Cells that looked like a pair, but that the board did not keep face up.
    not_kept: Vec<Cell>,
    board_has_kept_a_pair: bool,
    believes_only_the_board: bool,
    is_scout: bool,
    stopped: bool,
}

pub fn play(live: &mut LiveGame, plan: &Plan, dialect: &Dialect) -> Result<()> {
    let size = if let Plan::Turns { size, .. } = plan { *size } else { 4 };
    live.type_line(&size.to_string())?;
    let game = live.transcript();
    let shows_board =
        |size| !grid::read(game.last_reply(), size, dialect.back.as_deref()).views.is_empty();
    // Moves that are off the board that it drew would be invalid input.
    let stopped = is_over(game, game.exchanges.len())
        || size > 4 && dialect.back.is_some() && !shows_board(size);
    let (dice, dealt) = (Dice::new(game.seed.into()), dealt_grid(size, game.seed));
    let known = if dialect.dealt { dealt.clone() } else { vec![None; size * size] };
    let left = cells(size).collect();
    let mut player = Player {
        live,
        dialect,
        size,
        dice,
        known,
        trusts_deal: dialect.dealt,
        left,
        looked_at: Vec::new(),
        not_kept: Vec::new(),
        board_has_kept_a_pair: false,
        believes_only_the_board: false,
        is_scout: matches!(plan, Plan::Scout),
        stopped,
    };
    match plan {
        Plan::Scout => player.scout(&dealt),
        Plan::Turns { turns, forfeit, .. } => player.follow(turns, *forfeit),
    }
}

impl Player<'_, '_> {
    fn card(&self, cell: Cell) -> Option<i32> {
        self.known[cell.row * self.size + cell.column]
    }

    fn scout(&mut self, dealt: &[Option<i32>]) -> Result<()> {
        let copies = |card: i32| {
            cells(4)
                .zip(dealt)
                .filter(move |(_, dealt)| **dealt == Some(card))
                .map(|(cell, _)| cell)
        };
        let pairs: Vec<Vec<Cell>> = (1..=8).map(|card| copies(card).collect()).collect();
        let (hub, spokes) = (pairs[0][0], pairs[1..4].iter().map(|pair| pair[0]));
        let star = spokes.clone().map(|spoke| [hub, spoke]).chain(spokes.map(|spoke| [spoke, hub]));
        star.chain(pairs.iter().map(|pair| [pair[0], pair[1]]))
            .try_for_each(|cells| self.turn_over(cells))
    }

    fn follow(&mut self, turns: &[[Card; 2]], forfeit: bool) -> Result<()> {
        for wanted in turns {
            let is_miss = wanted[0].0 != wanted[1].0;
            loop {
                let find = |(value, copy): Card| {
                    self.left
                        .iter()
                        .copied()
                        .filter(|&cell| self.card(cell) == Some(value))
                        .nth(copy)
                };
                // Before a forfeit any pair will do, which saves exploring for this one.
                let any_pair = self
                    .known_pair()
                    .filter(|_| forfeit && !is_miss && !self.trusts_deal && self.left.len() > 2);
                match any_pair.map_or_else(|| wanted.map(find), |pair| pair.map(Some)) {
                    [Some(first), Some(second)] => break self.turn_over([first, second])?,
                    // Exploring is as good a miss as any.
                    _ if !self.explore(forfeit)? || is_miss => break,
                    _ => {}
                }
            }
        }
        if forfeit {
            return self.forfeit();
        }
        while self.explore(false)? {}
        for _ in 0..self.size * self.size {
            let Some(pair) = self.known_pair() else { break };
            self.turn_over(pair)?;
        }
        self.pair_up_leftovers()?;
        self.finish_blind()
    }

    /// A card that is shown with a wrong value leaves a few cards that seem to have no partner, and
    /// some that seemed a pair but that the board did not keep. Trying those against each other
    /// finishes the game, and the last board then shows the true grid.
    fn pair_up_leftovers(&mut self) -> Result<()> {
        let leftovers = [&self.left[..], &self.not_kept[..]].concat();
        if self.trusts_deal
            || self.left.is_empty()
            || !self.board_has_kept_a_pair
            || leftovers.len() > MOST_LEFTOVERS
        {
            return Ok(());
        }
        self.left.clone_from(&leftovers);
        self.believes_only_the_board = true;
        for (at, &first) in leftovers.iter().enumerate() {
            for &second in &leftovers[at + 1..] {
                self.turn_over([first, second])?;
            }
        }
        Ok(())
    }

    /// If turned cards are never shown, pairs can still be found by trying each card with every
    /// other. That is quick only at size 4, and is valid input only while a match would be seen.
    fn finish_blind(&mut self) -> Result<()> {
        let is_blind = self.size == 4 && self.left.iter().all(|&cell| self.card(cell).is_none());
        while let Some((&first, others)) = self.left.clone().split_first().filter(|_| is_blind) {
            for &second in others {
                let (reply, back) =
                    (self.live.transcript().last_reply(), self.dialect.back.as_deref());
                let views = grid::read(reply, self.size, back).views;
                if views.is_empty() || views.iter().any(|view| view.symbols > 1) {
                    return Ok(());
                }
                self.turn_over([first, second])?;
            }
            if self.left.contains(&first) {
                break;
            }
        }
        Ok(())
    }

    fn known_pair(&self) -> Option<[Cell; 2]> {
        let mut pairs = self.left.iter().flat_map(|&a| self.left.iter().map(move |&b| [a, b]));
        pairs.find(|&[a, b]| a != b && self.card(a).is_some() && self.card(a) == self.card(b))
    }

    /// Turns over cards that are not known yet. Says whether there were any.
    fn explore(&mut self, must_not_win: bool) -> Result<bool> {
        let mut order = self.left.clone();
        self.dice.shuffle(&mut order);
        order.sort_by_key(|&cell| self.card(cell).is_some() || self.looked_at.contains(&cell));
        let [first, second, ..] = order[..] else { return Ok(false) };
        if self.stopped
            || self.card(first).is_some()
            || self.looked_at.contains(&first)
            || must_not_win && order.len() == 2
        {
            return Ok(false);
        }
        self.looked_at.push(first);
        if self.dialect.unreliable == [false; 2] {
            self.looked_at.push(second);
        }
        self.turn_over(if self.dialect.unreliable[0] { [second, first] } else { [first, second] })?;
        Ok(true)
    }

    fn say(&mut self, cells: [Cell; 2]) -> Result<()> {
        let [first, second] = if self.dialect.transposes { cells.map(transposed) } else { cells };
        self.live.type_line(&format!("{first}{second}"))
    }

    fn turn_over(&mut self, cells: [Cell; 2]) -> Result<()> {
        if self.stopped || !cells.iter().all(|cell| self.left.contains(cell)) {
            return Ok(());
        }
        self.say(cells)?;
        let game = self.live.transcript();
        let lines = game.exchanges.len();
        self.stopped = is_over(game, lines) || game.last_reply().trim().is_empty();
        let Some(turn) = Move::read(game, lines, self.size, self.dialect) else { return Ok(()) };
        let believed = cells.map(|cell| self.card(cell));
        if self.trusts_deal
            && turn.screen.views.len() > 1
            && turn.plainly_matched().is_some_and(|matched| matched != (believed[0] == believed[1]))
        {
            self.trusts_deal = false;
            self.known.fill(None);
        }
        for position in
            (0..2).filter(|&position| !self.trusts_deal && !self.dialect.unreliable[position])
        {
            let card = &mut self.known[cells[position].row * self.size + cells[position].column];
            // Cards that move cannot be paired up.
            self.stopped |=
                card.zip(turn.shown[position]).is_some_and(|(before, now)| before != now)
                    && self.dialect.back.is_some()
                    && lines > 2 * self.size * self.size;
            *card = turn.shown[position].or(*card);
        }
        let matched = match cells.map(|cell| self.card(cell)) {
            _ if self.believes_only_the_board => turn.board_keeps_a_card() == Some(true),
            // A scout does not know yet whether the flipped view can be believed.
            [Some(first), Some(second)] => {
                first == second && !(self.is_scout && turn.board_keeps_a_card() == Some(false))
            }
            _ => turn.board_keeps_a_card() == Some(true),
        };
        match turn.board_keeps_a_card() {
            Some(true) if matched => self.board_has_kept_a_pair = true,
            Some(false) if matched => self.not_kept.extend(cells),
            _ => {}
        }
        self.left.retain(|cell| !matched || !cells.contains(cell));
        Ok(())
    }

    /// If the program seems to go on, one more move settles whether it does.
    fn forfeit(&mut self) -> Result<()> {
        let [first, second, ..] = self.left[..] else { return Ok(()) };
        if !self.stopped {
            self.live.type_line(FORFEIT)?;
            if !is_over(self.live.transcript(), self.live.transcript().exchanges.len()) {
                self.say([first, second])?;
            }
        }
        Ok(())
    }
}
