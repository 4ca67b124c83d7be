//! Finding the views of the grid in a reply, whatever their frames, labels and symbols.

use std::collections::BTreeSet;
use std::ops::Range;

use playgrade::memoryquiz::Cell;

use crate::text::replace;

#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Bar,
    Opener,
    Closer,
}

fn frame_of(c: char) -> Option<Frame> {
    match c {
        '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊' => Some(Frame::Bar),
        '[' | '(' | '{' | '<' | '【' => Some(Frame::Opener),
        ']' | ')' | '}' | '>' | '】' => Some(Frame::Closer),
        _ => None,
    }
}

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

#[derive(Clone)]
struct Piece<'a> {
    text: &'a str,
    start: usize,
}

struct Row<'a> {
    cells: Vec<Piece<'a>>,
    labelled: bool,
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

/// Splits a line at spaces and frames. An empty frame is a piece too.
fn pieces(line: &str, offset: usize) -> Vec<Piece<'_>> {
    let (mut found, mut word, mut frame) = (Vec::with_capacity(10), None, None);
    let piece = |span: Range<usize>| Piece { start: offset + span.start, text: &line[span] };
    for (at, c) in line.char_indices().chain([(line.len(), ' ')]) {
        if frame_of(c).is_none()
            && !c.is_whitespace()
            && c != ','
            && (c != ':' || word.is_none_or(|start| line[start..].starts_with(':')))
        {
            (word, frame) = (word.or(Some(at)), None);
            continue;
        }
        found.extend(word.take().map(|start| piece(start..at)));
        if let Some(this) = frame_of(c) {
            let is_empty_cell = |&(last, inside): &(Frame, usize)| {
                (last, this) == (Frame::Opener, Frame::Closer)
                    || (last, this) == (Frame::Bar, Frame::Bar) && inside < at
            };
            found.extend(frame.filter(is_empty_cell).map(|(_, inside)| piece(inside..at)));
            frame = Some((this, at + c.len_utf8()));
        }
    }
    found
}

/// Pieces of cells that have no space between them, such as `** 3****`, cut apart.
fn unglued(glued: Vec<Piece<'_>>, size: usize) -> Vec<Piece<'_>> {
    if glued.len() > size
        || glued.iter().skip(1).any(|piece| piece.text.contains(char::is_lowercase))
    {
        return Vec::new();
    }
    let mut cut = Vec::new();
    for Piece { text, start } in glued.into_iter().filter(|piece| piece.text.is_ascii()) {
        for run in
            text.as_bytes().chunk_by(|a, b| a == b || a.is_ascii_digit() && b.is_ascii_digit())
        {
            // Two characters to a cell, counted from the right, as numbers are aligned.
            for cell in run.rchunks(2).rev() {
                let at = cell.as_ptr() as usize - text.as_ptr() as usize;
                cut.push(Piece { text: &text[at..at + cell.len()], start: start + at });
            }
        }
    }
    if cut.iter().skip(1).all(|piece| piece.text.len() == 2 || number(piece.text).is_some()) {
        cut
    } else {
        Vec::new()
    }
}

/// The number on a card, which may be decorated, as in `*3*`.
fn number(text: &str) -> Option<i32> {
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let bare = || text.trim_matches(|c: char| !c.is_alphanumeric());
    text.parse().or_else(|_| bare().parse()).ok()
}

fn is_face(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphanumeric());
    let first = letters.next();
    // A card may be shown face down as its own name, `a1`.
    let is_name = matches!(text.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    number(text).is_some()
        || is_name
        || text.chars().count() <= 6 && letters.all(|c| Some(c) == first)
}

fn is_label(text: &str) -> bool {
    let bare = text.trim_matches(|c: char| !c.is_alphanumeric());
    bare.len() <= 1
        && bare.chars().all(|c| c.is_ascii_digit() || ('a'..='i').contains(&c.to_ascii_lowercase()))
}

fn rows_in(line: &str, offset: usize, size: usize) -> Option<Vec<Row<'_>>> {
    rows(pieces(line, offset), size).or_else(|| rows(unglued(pieces(line, offset), size), size))
}

fn rows(mut all: Vec<Piece<'_>>, size: usize) -> Option<Vec<Row<'_>>> {
    all.retain(|piece| !piece.text.eq_ignore_ascii_case("row"));
    // A row may be numbered as well as lettered.
    if all.len() == size + 2
        && number(all[0].text).is_some()
        && is_label(all[1].text)
        && all[1].text.contains(char::is_alphabetic)
    {
        all.remove(0);
    }
    if all.len() < size {
        return None;
    }
    if let Some(row) = row(&all, size) {
        return Some(vec![row]);
    }
    if all.len() >= 2 * size {
        let splits =
            [all.len() / 2, all.len().div_ceil(2)].into_iter().chain(size..=all.len() - size);
        return splits
            .filter_map(|at| Some(vec![row(&all[..at], size)?, row(&all[at..], size)?]))
            .find(|pair| pair[0].labelled || !pair[1].labelled || all.len() % 2 == 1);
    }
    None
}

fn row<'a>(all: &[Piece<'a>], size: usize) -> Option<Row<'a>> {
    let is_trim = |piece: &Piece| !piece.text.contains(char::is_alphanumeric);
    let labelled = all.len() > size && is_label(all[0].text) && !is_trim(&all[0]);
    let mut cells = &all[usize::from(labelled)..];
    // A label may come again on the right, and a frame or an arrow may be drawn in any symbol.
    if labelled && cells.len() > size && cells[cells.len() - 1].text == all[0].text {
        cells = &cells[..cells.len() - 1];
    }
    // So may the gaps between cards, with or without one at each end.
    let first_card = usize::from(cells.len() > 2 * size);
    let mut gaps = cells.iter().skip(1 - first_card).step_by(2);
    if cells.len().abs_diff(2 * size) == 1
        && gaps.all(|gap| is_trim(gap) && gap.text == cells[1 - first_card].text)
    {
        let cells: Vec<Piece> = cells.iter().skip(first_card).step_by(2).cloned().collect();
        // Unless they are face-down cards: a view with its label, beside one without.
        if cells.iter().all(|piece| is_face(piece.text))
            && (labelled
                || all[1 - first_card].text != cells[size - 1].text
                    && all[1 - first_card].text != cells[0].text)
        {
            return Some(Row { cells, labelled });
        }
    }
    let is_odd_one = |piece: &Piece, rest: &[Piece]| {
        is_trim(piece)
            && (piece.text.trim().is_empty() || rest.iter().all(|other| other.text != piece.text))
    };
    cells = match cells {
        [first, rest @ .., last]
            if rest.len() == size
                && is_trim(first)
                && first.text == last.text
                && is_odd_one(first, rest) =>
        {
            rest
        }
        [first, rest @ ..] if rest.len() == size && is_odd_one(first, rest) => rest,
        _ => cells,
    };
    (cells.len() == size && cells.iter().all(|piece| is_face(piece.text)))
        .then(|| Row { cells: cells.to_vec(), labelled })
}

fn is_heading(row: &Row) -> bool {
    let counts_from = |first: i32| {
        (first..).zip(&row.cells).all(|(column, piece)| number(piece.text) == Some(column))
    };
    let is_letters = ('a'..)
        .zip(&row.cells)
        .all(|(letter, piece)| piece.text.to_lowercase() == letter.to_string());
    !row.labelled && (counts_from(1) || counts_from(0) || is_letters)
}

/// A heading with more to it, such as `col 1 2 3 4` or `+-1-+-2-+-3-+-4-+`.
fn is_column_heading(line: &str, size: usize) -> bool {
    let digits = line.bytes().filter(u8::is_ascii_digit);
    digits.clone().count() >= size && digits.zip((b'1'..).take(size).cycle()).all(|(a, b)| a == b)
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
