//! One drawing of the grid, and how to redraw it with other cards.

use std::collections::BTreeSet;
use std::ops::Range;

use super::rows::Row;

#[derive(Clone, Debug)]
pub struct View {
    pub size: usize,
    /// Row by row. `None` is face down.
    pub cards: Vec<Option<i32>>,
    /// Where each card stands in the reply.
    spans: Vec<Range<usize>>,
    /// What a face-down card looks like, if any is.
    pub back: Option<String>,
    /// How many different faces in it are not numbers.
    pub symbols: usize,
}

impl View {
    pub(super) fn of_rows(rows: &[&Row], known_back: Option<&str>) -> Self {
        let (mut cards, mut spans, mut backs) = (Vec::new(), Vec::new(), Vec::new());
        for piece in rows.iter().flat_map(|row| &row.cells) {
            let card = piece.card(known_back);
            if card.is_none() {
                backs.push(piece.text);
            }
            cards.push(card);
            spans.push(piece.span());
        }
        Self {
            size: rows.len(),
            cards,
            spans,
            back: backs.first().map(|back| back.to_string()),
            symbols: BTreeSet::from_iter(backs).len(),
        }
    }

    /// The card in this place, counted from 0, if it is face up.
    pub fn at(&self, row: usize, column: usize) -> Option<i32> {
        self.cards[row * self.size + column]
    }

    /// The changes to `reply` that make this view show `cards`.
    /// `spare_back` is drawn if the view has no face-down card to copy.
    pub fn edits(
        &self,
        reply: &str,
        cards: &[Option<i32>],
        spare_back: &str,
    ) -> Vec<(Range<usize>, String)> {
        let back = self.back.as_deref().unwrap_or(spare_back);
        let mut edits = Vec::new();
        for (place, &card) in cards.iter().enumerate() {
            if card != self.cards[place] {
                let face = card.map_or(back.into(), |card| card.to_string());
                edits.push(aligned_edit(reply, self.spans[place].clone(), &face));
            }
        }
        edits
    }
}

/// Puts `face` in the place of `old`. A wider face takes all but one of the spaces to its left,
/// so that columns stay in line.
fn aligned_edit(reply: &str, old: Range<usize>, face: &str) -> (Range<usize>, String) {
    let spaces = reply[..old.start].bytes().rev().take_while(|&byte| byte == b' ').count();
    let old_width = reply[old.clone()].chars().count();
    let taken = face.chars().count().saturating_sub(old_width).min(spaces.saturating_sub(1));
    let width = old_width + taken;
    (old.start - taken..old.end, format!("{face:>width$}"))
}

#[test]
fn a_new_face_keeps_the_columns_in_line() {
    assert_eq!(aligned_edit("a  3", 3..4, "**"), (2..4, "**".into()));
    assert_eq!(aligned_edit("a **", 2..4, "3"), (2..4, " 3".into()));
}
