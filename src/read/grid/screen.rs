//! Sorting the lines of a reply into views of the grid, and text.

use std::collections::BTreeSet;

use super::pieces::Piece;
use super::rows::{Row, is_column_heading, rows_in};
use super::view::View;

/// A reply, as its views and its other lines.
#[derive(Default)]
pub struct Screen<'a> {
    pub views: Vec<View>,
    /// Lines with words or numbers that are neither rows nor column headings.
    pub text: Vec<&'a str>,
}

struct Line<'a> {
    text: &'a str,
    /// None for a line of text, and two where views stand side by side.
    rows: Vec<Row<'a>>,
}

impl Line<'_> {
    fn has_words(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }

    fn is_labelled(&self) -> bool {
        self.rows.first().is_some_and(|row| row.is_labelled)
    }

    fn is_laid_out_like(&self, other: &Self) -> bool {
        self.rows.len() == other.rows.len() && self.is_labelled() == other.is_labelled()
    }

    fn looks_like_heading(&self) -> bool {
        self.rows.iter().all(Row::looks_like_heading)
    }
}

/// Reads a reply. `back` is the board's face-down symbol, which may be a number such as `0`.
pub fn read<'a>(reply: &'a str, size: usize, back: Option<&str>) -> Screen<'a> {
    let mut lines = lines_of(reply, size);
    forget_rows_that_are_rules(&mut lines, back);
    // Blank lines and rules may stand between the rows of one view.
    lines.retain(|line| !line.rows.is_empty() || line.has_words());
    let mut screen = Screen::default();
    for block in lines.chunk_by(Line::is_laid_out_like) {
        if block[0].rows.is_empty() {
            let text = block.iter().map(|line| line.text);
            screen.text.extend(text.filter(|text| !is_column_heading(text, size)));
        } else {
            screen.add_rows(block, size, back);
        }
    }
    screen
}

fn lines_of(reply: &str, size: usize) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for text in reply.split_inclusive('\n') {
        let rows = rows_in(Piece { text, start }, size).unwrap_or_default();
        lines.push(Line { text: text.trim_end_matches('\n'), rows });
        start += text.len();
    }
    lines
}

/// `-- -- -- --` is a row only if `--` also stands beside a card or a label. Else it is a rule.
fn forget_rows_that_are_rules(lines: &mut [Line], known_back: Option<&str>) {
    let mut backs = BTreeSet::from_iter(known_back);
    for row in lines.iter().flat_map(|line| &line.rows) {
        if is_surely_a_row(row, known_back) {
            let face_down = row.cells.iter().filter(|piece| piece.card(known_back).is_none());
            backs.extend(face_down.map(|piece| piece.text));
        }
    }
    for line in lines {
        let are_rows = line.rows.iter().all(|row| {
            is_surely_a_row(row, known_back)
                || row.cells.iter().all(|piece| backs.contains(piece.text))
        });
        if !are_rows {
            line.rows.clear();
        }
    }
}

fn is_surely_a_row(row: &Row, back: Option<&str>) -> bool {
    row.is_labelled || row.cells.iter().any(|piece| piece.card(back).is_some())
}

impl<'a> Screen<'a> {
    /// Takes in a block of rows that are laid out alike. Rows that make no whole view are text.
    fn add_rows(&mut self, mut block: &[Line<'a>], size: usize, back: Option<&str>) {
        while let Some(first) = block.first() {
            let is_whole_views = block.len().is_multiple_of(size);
            let has_later_heading = block.iter().skip(size).any(Line::looks_like_heading);
            // A heading looks like a row of cards. It is one only if the count of rows needs it.
            if first.looks_like_heading() && !is_whole_views {
                block = &block[1..];
            } else if is_whole_views || has_later_heading {
                self.add_views(&block[..size], back);
                block = &block[size..];
            } else {
                self.text
                    .extend(block.iter().filter(|line| line.has_words()).map(|line| line.text));
                return;
            }
        }
    }

    fn add_views(&mut self, lines: &[Line], back: Option<&str>) {
        for side in 0..lines[0].rows.len() {
            let rows: Vec<&Row> = lines.iter().map(|line| &line.rows[side]).collect();
            self.views.push(View::of_rows(&rows, back));
        }
    }
}

/// A symbol that fills a whole row of the first board. The likeliest back sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PossibleBack<'a> {
    lacks_label: bool,
    looks_like_rule: bool,
    symbol: &'a str,
}

/// Reads the first board, in which every card is face down, and so learns what that looks like.
pub fn back_of_first_board(reply: &str, size: usize) -> Option<String> {
    let mut candidates = BTreeSet::new();
    for row in lines_of(reply, size).iter().flat_map(|line| &line.rows) {
        let symbol = row.cells[0].text;
        if row.cells.iter().all(|piece| piece.text == symbol) {
            let looks_like_rule = symbol.contains(['-', '=', '─']);
            candidates.insert(PossibleBack {
                lacks_label: !row.is_labelled,
                looks_like_rule,
                symbol,
            });
        }
    }
    for PossibleBack { symbol, .. } in candidates {
        let board = read(reply, size, Some(symbol)).views.pop();
        if board.is_some_and(|board| board.back.as_deref() == Some(symbol)) {
            return Some(symbol.into());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::replace;

    /// Each view as its cards, with `_` for face down.
    fn views(reply: &str, back: &str) -> Vec<String> {
        let face = |card: &Option<i32>| card.map_or("_".into(), |card| card.to_string());
        read(reply, 4, Some(back))
            .views
            .iter()
            .map(|view| view.cards.iter().map(face).collect())
            .collect()
    }

    #[test]
    fn frames_labels_and_rules_are_not_cards() {
        for [first, other, rule] in [
            ["a **  3 ** **", "b ** ** ** **", "  -- -- -- --"],
            ["A: [  ][ 3][  ][  ]", "B: [  ][  ][  ][  ]", ""],
            ["a │ ▒▒ │ 03 │ ▒▒ │ ▒▒ │ a", "b │ ▒▒ │ ▒▒ │ ▒▒ │ ▒▒ │ b", "──┼────┼────┼────┼────┤"],
            ["Row a -> ? *3* ? ?", "Row b -> ? ? ? ?", "----|----|----|----"],
            [
                "a |////| |  3 | |////| |////|",
                "b |////| |////| |////| |////|",
                "  .----. .----. .----. .----.",
            ],
            ["a:  X  3  X  X  :a", "b:  X  X  X  X  :b", ""],
            ["a - ** 3 ** ** - a", "b - ** ** ** ** - b", ""],
            ["1 a ** 3 ** **", "2 b ** ** ** **", ""],
            ["a ** 3****", "b ********", ""],
            ["|    |  3 |    |    |", "|    |    |    |    |", "+----+----+----+----+"],
        ] {
            let reply = format!(
                "  1  2  3  4\n{rule}\n{first}\n{rule}\n{other}\n{other}\n{other}\n{rule}\nTurn 2? "
            );
            assert_eq!(views(&reply, "**"), ["_3______________"], "{reply}");
            assert_eq!(read(&reply, 4, Some("**")).text, ["Turn 2? "]);
        }
    }

    #[test]
    fn a_row_that_counts_from_one_is_not_a_heading() {
        let rows = "1 2 3 4\n5 6 7 8\n8 7 6 5\n4 3 2 1\n";
        assert_eq!(views(rows, "**"), ["1234567887654321"]);
        assert_eq!(views(&format!("1 2 3 4\n{rows}"), "**"), ["1234567887654321"]);
    }

    #[test]
    fn the_first_board_teaches_the_back_of_a_card() {
        assert_eq!(back_of_first_board(&"0 0 0 0\n".repeat(4), 4).as_deref(), Some("0"));
        assert_eq!(back_of_first_board(&"- - - -\nX X X X\n".repeat(4), 4).as_deref(), Some("X"));
    }

    /// Lines that are nearly rows. Each comes several times, so that some make a view.
    fn nearly_a_grid() -> impl Strategy<Value = String> {
        let line = r"([a-d]:? )?((\*\*|--|[0-9]{1,3}|▒|\[ ?\]|│|\||!|row|é) ?){3,10}\n";
        let lines = (line, 1..6usize).prop_map(|(line, times)| line.repeat(times));
        prop::collection::vec(lines, 0..4).prop_map(|blocks| blocks.concat())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_reply_can_be_read_and_redrawn(
            reply in prop_oneof![nearly_a_grid(), "(\\PC{0,30}\n){0,6}"],
            size in 3..6usize,
        ) {
            let back = back_of_first_board(&reply, size);
            for view in read(&reply, size, back.as_deref()).views {
                prop_assert_eq!(view.cards.len(), size * size);
                replace(&reply, view.edits(&reply, &vec![Some(100); size * size], "**"));
            }
        }

        #[test]
        fn cards_that_are_drawn_into_a_view_are_read_back(
            cards in prop::collection::vec(prop::option::of(1..33), 16),
        ) {
            let blank = "  1  2  3  4\n".to_owned() + &"a ** ** ** **\n".repeat(4);
            let edits = read(&blank, 4, Some("**")).views[0].edits(&blank, &cards, "**");
            let drawn = replace(&blank, edits);
            prop_assert_eq!(&read(&drawn, 4, Some("**")).views[0].cards, &cards);
        }
    }
}
