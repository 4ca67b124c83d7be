//! Reading one line as a row of cards, whatever its frames, labels and symbols.

use std::ops::Range;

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

#[derive(Clone)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
}

pub struct Row<'a> {
    pub cells: Vec<Piece<'a>>,
    pub labelled: bool,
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
pub fn number(text: &str) -> Option<i32> {
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().or_else(|_| bare(text).parse()).ok()
}

fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric())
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
    let bare = bare(text);
    bare.len() <= 1
        && bare.chars().all(|c| c.is_ascii_digit() || ('a'..='i').contains(&c.to_ascii_lowercase()))
}

pub fn rows_in(line: &str, offset: usize, size: usize) -> Option<Vec<Row<'_>>> {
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
    if labelled && cells.len() > size && bare(cells[cells.len() - 1].text) == bare(all[0].text) {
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

pub fn is_heading(row: &Row) -> bool {
    let counts_from = |first: i32| {
        (first..).zip(&row.cells).all(|(column, piece)| number(piece.text) == Some(column))
    };
    let is_letters = ('a'..)
        .zip(&row.cells)
        .all(|(letter, piece)| piece.text.to_lowercase() == letter.to_string());
    !row.labelled && (counts_from(1) || counts_from(0) || is_letters)
}

/// A heading with more to it, such as `col 1 2 3 4` or `+-1-+-2-+-3-+-4-+`.
pub fn is_column_heading(line: &str, size: usize) -> bool {
    let digits = line.bytes().filter(u8::is_ascii_digit);
    digits.clone().count() >= size && digits.zip((b'1'..).take(size).cycle()).all(|(a, b)| a == b)
}
