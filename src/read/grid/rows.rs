//! Reading one line as a row of cards, whatever its frames, labels and symbols.

use super::pieces::{self, Piece};

/// The most characters in the back of a card. Anything longer is a rule or a word.
const WIDEST_BACK: usize = 6;

pub struct Row<'a> {
    pub cells: Vec<Piece<'a>>,
    /// It starts with its letter or number.
    pub is_labelled: bool,
}

impl Row<'_> {
    /// Whether it could be the columns' names: `1 2 3 4`, `0 1 2 3` or `a b c d`.
    pub fn looks_like_heading(&self) -> bool {
        let is_letters = ('a'..)
            .zip(&self.cells)
            .all(|(letter, piece)| piece.text.to_lowercase() == letter.to_string());
        !self.is_labelled && (self.counts_from(1) || self.counts_from(0) || is_letters)
    }

    fn counts_from(&self, first: i32) -> bool {
        (first..).zip(&self.cells).all(|(column, piece)| piece.number() == Some(column))
    }
}

/// A heading with more to it, such as `col 1 2 3 4` or `+-1-+-2-+-3-+-4-+`.
pub fn is_column_heading(line: &str, size: usize) -> bool {
    let digits: Vec<u8> = line.bytes().filter(u8::is_ascii_digit).collect();
    // Views that stand side by side repeat the heading.
    let columns = (b'1'..).take(size).cycle();
    digits.len() >= size && digits.into_iter().zip(columns).all(|(digit, column)| digit == column)
}

/// The line as one row of `size` cards, or as two rows side by side.
pub fn rows_in(line: Piece<'_>, size: usize) -> Option<Vec<Row<'_>>> {
    let pieces = pieces::split(line);
    one_or_two_rows(&pieces, size)
        .or_else(|| one_or_two_rows(&pieces::unglued(&pieces, size), size))
}

fn one_or_two_rows<'a>(pieces: &[Piece<'a>], size: usize) -> Option<Vec<Row<'a>>> {
    let mut pieces = pieces.to_vec();
    pieces.retain(|piece| !piece.text.eq_ignore_ascii_case("row"));
    // A row may be numbered as well as lettered.
    if pieces.len() == size + 2
        && pieces[0].number().is_some()
        && is_label(&pieces[1])
        && pieces[1].text.contains(char::is_alphabetic)
    {
        pieces.remove(0);
    }
    if pieces.len() < size {
        return None;
    }
    match one_row(&pieces, size) {
        Some(row) => Some(vec![row]),
        None => two_rows(&pieces, size),
    }
}

fn two_rows<'a>(pieces: &[Piece<'a>], size: usize) -> Option<Vec<Row<'a>>> {
    let count = pieces.len();
    if count < 2 * size {
        return None;
    }
    // The middle is the likeliest place to split.
    for split in [count / 2, count.div_ceil(2)].into_iter().chain(size..=count - size) {
        let Some(left) = one_row(&pieces[..split], size) else { continue };
        let Some(right) = one_row(&pieces[split..], size) else { continue };
        // A label on the right alone makes the count odd. If it is even, that "label" is a card.
        if left.is_labelled || !right.is_labelled || count % 2 == 1 {
            return Some(vec![left, right]);
        }
    }
    None
}

fn one_row<'a>(pieces: &[Piece<'a>], size: usize) -> Option<Row<'a>> {
    let is_labelled = pieces.len() > size && is_label(&pieces[0]) && !pieces[0].is_only_symbols();
    let unlabelled = if is_labelled { without_labels(pieces, size) } else { pieces };
    if let Some(cells) = cards_between_gaps(unlabelled, size, is_labelled) {
        return Some(Row { cells, is_labelled });
    }
    let cells = without_border(unlabelled, size);
    if cells.len() == size && cells.iter().all(is_face) {
        Some(Row { cells: cells.to_vec(), is_labelled })
    } else {
        None
    }
}

/// A labelled row without its label, which may come again on the right.
fn without_labels<'p, 'a>(pieces: &'p [Piece<'a>], size: usize) -> &'p [Piece<'a>] {
    match pieces {
        [label, cells @ .., last]
            if cells.len() >= size && last.undecorated() == label.undecorated() =>
        {
            cells
        }
        _ => &pieces[1..],
    }
}

/// The cards of a row that has a symbol between them: `3 ! 4 ! 5 ! 6`, or `! 3 ! 4 ! 5 ! 6 !`.
fn cards_between_gaps<'a>(
    pieces: &[Piece<'a>],
    size: usize,
    is_labelled: bool,
) -> Option<Vec<Piece<'a>>> {
    let (first_gap, first_card) = if pieces.len() == 2 * size + 1 {
        (0, 1)
    } else if pieces.len() + 1 == 2 * size {
        (1, 0)
    } else {
        return None;
    };
    let gap = pieces.get(first_gap)?;
    let are_gaps_alike = pieces[first_gap..].iter().step_by(2).all(|other| other.text == gap.text);
    let cards: Vec<Piece> = pieces[first_card..].iter().step_by(2).copied().collect();
    // The "gaps" may be face-down cards: a view with its label, beside one without.
    let may_be_two_views =
        !is_labelled && (gap.text == cards[0].text || gap.text == cards[size - 1].text);
    if gap.is_only_symbols() && are_gaps_alike && cards.iter().all(is_face) && !may_be_two_views {
        Some(cards)
    } else {
        None
    }
}

/// Drops a frame or an arrow that is drawn in any symbol, as in `# 1 2 3 4 #` or `-> 1 2 3 4`.
fn without_border<'p, 'a>(pieces: &'p [Piece<'a>], size: usize) -> &'p [Piece<'a>] {
    match pieces {
        [left, cells @ .., right]
            if cells.len() == size && left.text == right.text && is_border(left, cells) =>
        {
            cells
        }
        [left, cells @ ..] if cells.len() == size && is_border(left, cells) => cells,
        _ => pieces,
    }
}

/// A symbol that also stands among the `cells` is a face-down card, and no border.
fn is_border(piece: &Piece, cells: &[Piece]) -> bool {
    let is_blank = piece.text.trim().is_empty();
    piece.is_only_symbols() && (is_blank || cells.iter().all(|cell| cell.text != piece.text))
}

/// Whether it could be either side of a card: a number, or a back such as `**` or `XX`.
fn is_face(piece: &Piece) -> bool {
    // A card may be shown face down as its own name, `a1`.
    let is_name = matches!(piece.text.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let mut letters = piece.text.chars().filter(|c| c.is_alphanumeric());
    let first_letter = letters.next();
    let is_back = piece.text.chars().count() <= WIDEST_BACK
        && letters.all(|letter| Some(letter) == first_letter);
    piece.number().is_some() || is_name || is_back
}

fn is_label(piece: &Piece) -> bool {
    matches!(piece.undecorated().as_bytes(), [] | [b'0'..=b'9' | b'a'..=b'i' | b'A'..=b'I'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let mut rows = Vec::new();
        for row in rows_in(Piece { text, start: 0 }, 4).unwrap_or_default() {
            rows.push(row.cells.iter().map(|piece| piece.text).collect());
        }
        rows
    }

    #[test]
    fn gaps_and_borders_are_dropped() {
        for line in ["a ! * ! 2 ! * ! 4 !", "* ! 2 ! * ! 4", "# * 2 * 4 #"] {
            assert_eq!(rows(line), ["*2*4"], "{line}");
        }
    }

    #[test]
    fn two_rows_may_share_a_line_and_a_sentence_is_none() {
        assert_eq!(rows("- 2 - -   a * * * 7"), ["-2--", "***7"]);
        assert!(rows("Enter your next move").is_empty());
    }
}
