//! What to type next in a game of Memory Quiz.

use anyhow::Result;
use playgrade::memoryquiz::Cell;

use super::cards::{Grid, USUAL_SIZE, cells, pairs_at, transposed};
use super::dialect::Dialect;
use super::facts::{FORFEIT, Move};
use super::plans::{Card, Plan};
use crate::play::{Dice, LiveGame};
use crate::read::grid::View;
use crate::read::prompts::is_over;

/// The most cards that are tried against each other at the end of a game, which takes 28 moves.
const MOST_LEFTOVERS: usize = 8;
/// How many other cards a scout turns over with the first, before it plays the pairs.
const SCOUTED_CARDS: usize = 3;
/// A game whose cards move is given up after this many turns for each card, which is enough to judge.
const TURNS_PER_MOVING_CARD: usize = 2;

pub fn play(live: &mut LiveGame, plan: &Plan, dialect: &Dialect) -> Result<()> {
    live.type_line(&plan.size().to_string())?;
    let mut player = Player::new(live, plan, dialect);
    // Moves that are off the board that it drew would be invalid input.
    let drew_another_size =
        player.size > USUAL_SIZE && dialect.back.is_some() && player.last_views().is_empty();
    player.has_stopped = player.is_game_over() || drew_another_size;
    let Plan::Moves { moves, then_forfeit, .. } = plan else { return player.scout() };
    for &cards in moves {
        player.make_planned_move(cards, *then_forfeit)?;
    }
    if *then_forfeit { player.forfeit() } else { player.finish() }
}

struct Player<'a> {
    live: &'a mut LiveGame,
    dialect: &'a Dialect,
    size: usize,
    dice: Dice,
    known: Grid,
    /// `known` is the dealt grid, not what was seen.
    trusts_deal: bool,
    /// The cells whose pair has not been found.
    left: Vec<Cell>,
    /// Cells that were turned over to learn their card. Once is enough, even if none was shown.
    looked_at: Vec<Cell>,
    /// Cells that looked like a pair, but that the board did not keep face up.
    not_kept: Vec<Cell>,
    board_has_kept_a_pair: bool,
    believes_only_the_board: bool,
    is_scout: bool,
    /// Nothing more is typed.
    has_stopped: bool,
}

impl<'a> Player<'a> {
    fn new(live: &'a mut LiveGame, plan: &Plan, dialect: &'a Dialect) -> Self {
        let (size, seed) = (plan.size(), live.transcript().seed);
        Self {
            live,
            dialect,
            size,
            dice: Dice::new(seed.into()),
            known: if dialect.uses_dealt_grid {
                Grid::dealt(size, seed)
            } else {
                Grid::blank(size)
            },
            trusts_deal: dialect.uses_dealt_grid,
            left: cells(size).collect(),
            looked_at: Vec::new(),
            not_kept: Vec::new(),
            board_has_kept_a_pair: false,
            believes_only_the_board: false,
            is_scout: matches!(plan, Plan::Scout),
            has_stopped: false,
        }
    }

    fn is_game_over(&self) -> bool {
        let game = self.live.transcript();
        is_over(game, game.exchanges.len())
    }

    fn last_views(&self) -> Vec<View> {
        self.dialect.read(self.live.transcript().last_reply(), self.size).views
    }

    /// Shows a few cells both as a move's first card and as its second, then plays the dealt pairs.
    fn scout(&mut self) -> Result<()> {
        let dealt = Grid::dealt(self.size, self.live.transcript().seed);
        let pairs: Vec<Vec<Cell>> =
            (1..=pairs_at(self.size) as i32).map(|card| dealt.cells_with(card)).collect();
        let first = pairs[0][0];
        let others: Vec<Cell> = pairs[1..=SCOUTED_CARDS].iter().map(|pair| pair[0]).collect();
        for &other in &others {
            self.turn_over([first, other])?;
        }
        for &other in &others {
            self.turn_over([other, first])?;
        }
        for pair in &pairs {
            self.turn_over([pair[0], pair[1]])?;
        }
        Ok(())
    }

    /// Explores until it knows where the `wanted` cards are, and turns them over.
    fn make_planned_move(&mut self, wanted: [Card; 2], will_forfeit: bool) -> Result<()> {
        let is_miss = wanted[0].value != wanted[1].value;
        loop {
            // Before a forfeit any pair but the last will do, which saves exploring for this one.
            let will_any_pair_do =
                will_forfeit && !is_miss && !self.trusts_deal && self.left.len() > 2;
            if will_any_pair_do && let Some(pair) = self.known_pair() {
                return self.turn_over(pair);
            }
            if let [Some(first), Some(second)] = wanted.map(|card| self.find(card)) {
                return self.turn_over([first, second]);
            }
            let has_explored = self.explore(will_forfeit)?;
            // Exploring is as good a miss as any.
            if !has_explored || is_miss {
                return Ok(());
            }
        }
    }

    fn find(&self, card: Card) -> Option<Cell> {
        self.left
            .iter()
            .copied()
            .filter(|&cell| self.known[cell] == Some(card.value))
            .nth(card.copy)
    }

    fn known_pair(&self) -> Option<[Cell; 2]> {
        for &first in self.left.iter().filter(|&&cell| self.known[cell].is_some()) {
            for &second in &self.left {
                if first != second && self.known.has_same_card_in([first, second]) {
                    return Some([first, second]);
                }
            }
        }
        None
    }

    /// Finds the pairs that the plan has left.
    fn finish(&mut self) -> Result<()> {
        while self.explore(false)? {}
        // The limit is for a player that has stopped, whose pair stays on the board for ever.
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
        if self.size != USUAL_SIZE || self.left.iter().any(|&cell| self.known[cell].is_some()) {
            return Ok(());
        }
        while let Some((&first, others)) = self.left.clone().split_first() {
            for &second in others {
                let views = self.last_views();
                let would_see_a_match =
                    !views.is_empty() && views.iter().all(|view| view.symbols <= 1);
                if !would_see_a_match {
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

    /// Turns over cards that are not known yet. Says whether there were any.
    fn explore(&mut self, must_not_win: bool) -> Result<bool> {
        let mut order = self.left.clone();
        self.dice.shuffle(&mut order);
        order.sort_by_key(|&cell| self.is_explored(cell));
        let [first, second, ..] = order[..] else { return Ok(false) };
        let would_win = order.len() == 2;
        if self.has_stopped || self.is_explored(first) || must_not_win && would_win {
            return Ok(false);
        }
        self.looked_at.push(first);
        if self.dialect.unreliable_card.is_none() {
            self.looked_at.push(second);
        }
        // The new cell goes where its card will be shown properly.
        let goes_second = self.dialect.unreliable_card == Some(0);
        self.turn_over(if goes_second { [second, first] } else { [first, second] })?;
        Ok(true)
    }

    fn is_explored(&self, cell: Cell) -> bool {
        self.known[cell].is_some() || self.looked_at.contains(&cell)
    }

    fn type_move(&mut self, cells: [Cell; 2]) -> Result<()> {
        let [first, second] = if self.dialect.transposes { cells.map(transposed) } else { cells };
        self.live.type_line(&format!("{first}{second}"))
    }

    /// Makes a move, unless one of its cards has been found, and learns from the reply.
    fn turn_over(&mut self, cells: [Cell; 2]) -> Result<()> {
        if self.has_stopped || !cells.iter().all(|cell| self.left.contains(cell)) {
            return Ok(());
        }
        self.type_move(cells)?;
        let game = self.live.transcript();
        self.has_stopped = self.is_game_over() || game.last_reply().trim().is_empty();
        if let Some(played) = Move::read(game, game.exchanges.len(), self.dialect) {
            let played = played.without_text();
            self.remember_cards(&played);
            self.remember_match(&played);
        }
        Ok(())
    }

    fn remember_cards(&mut self, played: &Move) {
        if self.trusts_deal {
            if !played.contradicts(&self.known) {
                return;
            }
            self.trusts_deal = false;
            self.known = Grid::blank(self.size);
        }
        for which in self.dialect.reliable_cards() {
            let Some(card) = played.shown[which] else { continue };
            let before = self.known[played.cells[which]].replace(card);
            let has_moved = before.is_some_and(|before| before != card);
            let has_seen_enough = played.turn > TURNS_PER_MOVING_CARD * self.size * self.size;
            // Cards that move cannot be paired up.
            self.has_stopped |= has_moved && self.dialect.back.is_some() && has_seen_enough;
        }
    }

    fn remember_match(&mut self, played: &Move) {
        if !self.is_match(played) {
            return;
        }
        match played.board_keeps_a_card() {
            Some(true) => self.board_has_kept_a_pair = true,
            Some(false) => self.not_kept.extend(played.cells),
            None => {}
        }
        self.left.retain(|cell| !played.cells.contains(cell));
    }

    fn is_match(&self, played: &Move) -> bool {
        let is_kept = played.board_keeps_a_card();
        // A scout does not know yet whether the flipped view can be believed.
        if self.is_scout && is_kept == Some(false) {
            return false;
        }
        match played.cells.map(|cell| self.known[cell]) {
            [Some(first), Some(second)] if !self.believes_only_the_board => first == second,
            _ => is_kept == Some(true),
        }
    }

    /// If the program seems to go on, one more move settles whether it does.
    fn forfeit(&mut self) -> Result<()> {
        let [first, second, ..] = self.left[..] else { return Ok(()) };
        if self.has_stopped {
            return Ok(());
        }
        self.live.type_line(FORFEIT)?;
        if self.is_game_over() { Ok(()) } else { self.type_move([first, second]) }
    }
}
