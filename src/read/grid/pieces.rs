//! Cutting one line into the pieces that may be cards, labels or decoration.

use std::ops::Range;

/// The width of a card in a row that leaves no space between its cards.
const GLUED_CARD_WIDTH: usize = 2;

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// Its byte offset in the whole reply.
    pub start: usize,
}

impl<'a> Piece<'a> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The number on a card, which may be decorated, as in `*3*`.
    pub fn number(&self) -> Option<i32> {
        if !self.text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        self.text.parse().or_else(|_| self.undecorated().parse()).ok()
    }

    /// Its card, or `None` if it is face down. The `back` of a card may be a number such as `0`.
    pub fn card(&self, back: Option<&str>) -> Option<i32> {
        if Some(self.text) == back { None } else { self.number() }
    }

    pub fn undecorated(&self) -> &'a str {
        self.text.trim_matches(|c: char| !c.is_alphanumeric())
    }

    pub fn is_only_symbols(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }

    fn part(&self, span: Range<usize>) -> Self {
        Self { start: self.start + span.start, text: &self.text[span] }
    }
}

/// A character that is drawn around a card.
#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Bar,
    Opener,
    Closer,
}

fn frame_of(character: char) -> Option<Frame> {
    match character {
        '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊' => Some(Frame::Bar),
        '[' | '(' | '{' | '<' | '【' => Some(Frame::Opener),
        ']' | ')' | '}' | '>' | '】' => Some(Frame::Closer),
        _ => None,
    }
}

/// Splits a line at spaces and frames. An empty frame, such as `[  ]`, is a piece too.
pub fn split(line: Piece<'_>) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut word_start = None;
    // The last frame, and where its inside starts, while no word has come after it.
    let mut open_frame = None;
    // The added space ends the last word.
    for (at, character) in line.text.char_indices().chain([(line.text.len(), ' ')]) {
        let word_so_far = &line.text[word_start.unwrap_or(at)..at];
        if continues_word(word_so_far, character) {
            word_start = word_start.or(Some(at));
            open_frame = None;
            continue;
        }
        if let Some(start) = word_start.take() {
            pieces.push(line.part(start..at));
        }
        let Some(frame) = frame_of(character) else { continue };
        if let Some((left_frame, inside)) = open_frame
            && is_blank_card(left_frame, at - inside, frame)
        {
            pieces.push(line.part(inside..at));
        }
        open_frame = Some((frame, at + character.len_utf8()));
    }
    pieces
}

fn continues_word(word_so_far: &str, character: char) -> bool {
    match character {
        ',' => false,
        // A colon ends a label such as `a:`, but `::` may be the back of a card.
        ':' => word_so_far.is_empty() || word_so_far.starts_with(':'),
        _ => !character.is_whitespace() && frame_of(character).is_none(),
    }
}

/// `[]` and `|  |` are blank cards, but `||` is one thick bar.
fn is_blank_card(left: Frame, width: usize, right: Frame) -> bool {
    match (left, right) {
        (Frame::Opener, Frame::Closer) => true,
        (Frame::Bar, Frame::Bar) => width > 0,
        _ => false,
    }
}

/// Cuts apart cards that have no space between them, such as `** 3****`.
/// Gives nothing if the pieces do not look like such a row. The first piece may be a label.
pub fn unglued<'a>(glued: &[Piece<'a>], size: usize) -> Vec<Piece<'a>> {
    let has_words = glued.iter().skip(1).any(|piece| piece.text.contains(char::is_lowercase));
    if glued.len() > size || has_words {
        return Vec::new();
    }
    let cut: Vec<Piece> =
        glued.iter().filter(|piece| piece.text.is_ascii()).flat_map(cut_into_cards).collect();
    let are_all_cards = cut
        .iter()
        .skip(1)
        .all(|piece| piece.text.len() == GLUED_CARD_WIDTH || piece.number().is_some());
    if are_all_cards { cut } else { Vec::new() }
}

fn cut_into_cards<'a>(glued: &Piece<'a>) -> Vec<Piece<'a>> {
    let runs =
        glued.text.as_bytes().chunk_by(|a, b| a == b || a.is_ascii_digit() && b.is_ascii_digit());
    let mut cards = Vec::new();
    let mut start = 0;
    for run in runs {
        // Numbers are aligned to the right, so `312` is 3 and 12.
        for card in run.rchunks(GLUED_CARD_WIDTH).rev() {
            cards.push(glued.part(start..start + card.len()));
            start += card.len();
        }
    }
    cards
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(pieces: Vec<Piece<'_>>) -> Vec<&str> {
        pieces.iter().map(|piece| piece.text).collect()
    }

    #[test]
    fn an_empty_frame_is_a_piece_and_a_double_bar_is_not() {
        let line = Piece { text: "a: [  ][ 3] || ::, 4", start: 0 };
        assert_eq!(texts(split(line)), ["a", "  ", "3", "::", "4"]);
    }

    #[test]
    fn glued_numbers_are_cut_from_the_right() {
        let glued = split(Piece { text: "a 312****", start: 0 });
        assert_eq!(texts(unglued(&glued, 4)), ["a", "3", "12", "**", "**"]);
    }
}
