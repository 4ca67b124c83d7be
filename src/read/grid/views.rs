//! Finding the views of the grid in a reply.

use std::collections::BTreeSet;
use std::ops::Range;

use playgrade::memoryquiz::Cell;

use super::rows::{Piece, Row, is_column_heading, is_heading, number, rows_in};
use crate::text::replace;

/// One drawing of the grid.
#[derive(Clone, Debug)]
pub struct View {
    pub size: usize,
    /// Row by row. `None` is face down.
    pub cards: Vec<Option<i32>>,
    spans: Vec<Range<usize>>,
    /// What a face-down card looks like, if any is.
    pub back: Option<String>,
    /// How many different faces in it are not numbers.
    pub symbols: usize,
}

impl View {
    pub fn at(&self, cell: Cell) -> Option<i32> {
        self.cards[cell.row * self.size + cell.column]
    }

    /// The changes to `reply` that make this view show `cards`.
    pub fn edits(
        &self,
        reply: &str,
        cards: &[Option<i32>],
        spare_back: &str,
    ) -> Vec<(Range<usize>, String)> {
        let back = self.back.as_deref().unwrap_or(spare_back);
        let changed = (0..cards.len()).filter(|&at| cards[at] != self.cards[at]);
        let edit = |at: usize| {
            let (span, new) =
                (self.spans[at].clone(), cards[at].map_or(back.into(), |card| card.to_string()));
            // A wider face takes the padding to its left, so that columns stay in line.
            let padding =
                reply[..span.start].bytes().rev().take_while(|&byte| byte == b' ').count();
            let width = reply[span.clone()].chars().count();
            let taken = new.chars().count().saturating_sub(width).min(padding.saturating_sub(1));
            (span.start - taken..span.end, format!("{new:>0$}", width + taken))
        };
        changed.map(edit).collect()
    }

    pub fn showing(&self, reply: &str, cards: &[Option<i32>]) -> String {
        replace(reply, self.edits(reply, cards, "**"))
    }
}

/// A reply, as its views and its other lines.
#[derive(Default)]
pub struct Screen<'a> {
    pub views: Vec<View>,
    /// Lines with words or numbers that are neither rows nor column headings.
    pub text: Vec<&'a str>,
}

enum Line<'a> {
    /// Two views may stand side by side.
    Rows(Vec<Row<'a>>),
    /// Blank, or only a rule.
    Furniture,
    Text,
}

/// Reads a reply. `back` is the board's face-down symbol, which may be a number such as `0`.
pub fn read<'a>(reply: &'a str, size: usize, back: Option<&str>) -> Screen<'a> {
    let mut start = 0;
    let mut lines: Vec<(&str, Line)> = Vec::new();
    for line in reply.split_inclusive('\n') {
        let rows = rows_in(line, start, size);
        let has_words = line.contains(char::is_alphanumeric);
        lines.push((
            line.trim_end_matches('\n'),
            rows.map_or(if has_words { Line::Text } else { Line::Furniture }, Line::Rows),
        ));
        start += line.len();
    }
    let card = |piece: &Piece| number(piece.text).filter(|_| Some(piece.text) != back);

    // `-- -- -- --` is a row only if `--` also stands beside a card or a label. Else it is a rule.
    let is_sure = |row: &Row| row.labelled || row.cells.iter().any(|piece| card(piece).is_some());
    let all_rows = lines
        .iter()
        .flat_map(|(_, line)| if let Line::Rows(rows) = line { &rows[..] } else { &[] });
    let mut backs: Vec<&str> = Vec::from_iter(back);
    for piece in all_rows
        .filter(|row| is_sure(row))
        .flat_map(|row| &row.cells)
        .filter(|piece| card(piece).is_none())
    {
        if !backs.contains(&piece.text) {
            backs.push(piece.text);
        }
    }
    for (text, line) in &mut lines {
        if matches!(line, Line::Rows(rows) if !rows.iter().all(|row| is_sure(row) || row.cells.iter().all(|piece| backs.contains(&piece.text))))
        {
            *line = if text.contains(char::is_alphanumeric) { Line::Text } else { Line::Furniture };
        }
    }

    lines.retain(|(_, line)| !matches!(line, Line::Furniture));
    let kind = |line: &Line| {
        if let Line::Rows(rows) = line { Some((rows.len(), rows[0].labelled)) } else { None }
    };
    let mut screen = Screen::default();
    for mut block in lines.chunk_by(|a, b| kind(&a.1) == kind(&b.1)) {
        // A heading looks like a row of cards. It is one only if the count of rows needs it.
        while let Some(((text, line), rest)) = block.split_first() {
            let is_heading = matches!(line, Line::Rows(rows) if rows.iter().all(is_heading));
            let width = kind(line).map_or(0, |(width, _)| width);
            let is_whole = block.len() % size == 0 || block.len() > size && block[size..].iter().any(|(_, line)| matches!(line, Line::Rows(rows) if rows.iter().all(self::is_heading)));
            if is_heading && block.len() % size != 0 {
                block = rest;
            } else if width > 0 && block.len() >= size && is_whole {
                screen.views.extend((0..width).map(|side| view(&block[..size], side, card)));
                block = &block[size..];
            } else if width > 0 {
                screen.text.extend(
                    block
                        .iter()
                        .map(|(text, _)| *text)
                        .filter(|text| text.contains(char::is_alphanumeric)),
                );
                break;
            } else {
                screen.text.extend((!is_column_heading(text, size)).then_some(*text));
                block = rest;
            }
        }
    }
    screen
}

/// Reads the first board, in which every card is face down, and so learns what that looks like.
pub fn back_of_first_board(reply: &str, size: usize) -> Option<String> {
    let all_rows = reply.lines().filter_map(|line| rows_in(line, 0, size));
    let plain = all_rows
        .flatten()
        .filter(|row| row.cells.iter().all(|piece| piece.text == row.cells[0].text));
    let mut candidates: Vec<(bool, bool, &str)> = plain
        .map(|row| (!row.labelled, row.cells[0].text.contains(['-', '=', '─']), row.cells[0].text))
        .collect();
    candidates.sort_unstable();
    candidates.dedup();
    let fits = |back: &&str| {
        read(reply, size, Some(back))
            .views
            .last()
            .is_some_and(|view| view.back.as_deref() == Some(back))
    };
    candidates.into_iter().map(|(.., back)| back).find(fits).map(String::from)
}

fn view(lines: &[(&str, Line)], side: usize, card: impl Fn(&Piece) -> Option<i32>) -> View {
    let rows: Vec<&Row> = lines
        .iter()
        .filter_map(|(_, line)| if let Line::Rows(rows) = line { rows.get(side) } else { None })
        .collect();
    let cells = || rows.iter().flat_map(|row| &row.cells);
    View {
        size: rows.len(),
        symbols: cells()
            .filter(|piece| card(piece).is_none())
            .map(|piece| piece.text)
            .collect::<BTreeSet<_>>()
            .len(),
        cards: cells().map(&card).collect(),
        spans: cells().map(|piece| piece.start..piece.start + piece.text.len()).collect(),
        back: cells().find(|piece| card(piece).is_none()).map(|piece| piece.text.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
