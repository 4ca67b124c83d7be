//! Splitting a line into words and numbers, without its punctuation, letter case or plurals.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::text::pattern;

/// Words that any sentence may have or lack without a change of meaning.
const FILLERS: [&str; 30] = [
    "they", "these", "do", "doe", "did", "will", "contain", "at", "a", "an", "the", "is", "are",
    "was", "it", "its", "s", "this", "that", "your", "number", "of", "to", "be", "has", "have",
    "in", "for", "and", "re",
];
/// All of these are read as "not".
const NEGATIONS: [&str; 7] = ["not", "no", "nope", "never", "nor", "neither", "non"];
/// Other words for how a game comes out, each with the word that it is read as.
const RESULTS: [(&str, &str); 12] = [
    ("missed", "miss"),
    ("push", "draw"),
    ("victory", "win"),
    ("defeat", "lose"),
    ("stalemate", "draw"),
    ("won", "win"),
    ("winner", "win"),
    ("lost", "lose"),
    ("loss", "lose"),
    ("tie", "draw"),
    ("tied", "draw"),
    ("drawn", "draw"),
];
/// Names for whoever plays against the player.
const OPPONENTS: [&str; 10] =
    ["computer", "cpu", "pc", "i", "dealer", "house", "opponent", "machine", "bot", "ai"];
/// Each of these is read as "not" and its opposite.
const NEGATED: [(&str, &str); 5] = [
    ("unable", "able"),
    ("invalid", "valid"),
    ("impossible", "possible"),
    ("incorrect", "correct"),
    ("illegal", "legal"),
];
/// Words with which a program turns input down.
const COMPLAINTS: [&str; 6] = ["faulty", "invalid", "error", "wrong", "incorrect", "illegal"];
/// "Go higher" and "your guess is higher" mean opposite things, so such a message must match whole.
const COMPARATIVES: [&str; 12] = [
    "higher", "lower", "bigger", "smaller", "larger", "greater", "less", "more", "above", "below",
    "over", "under",
];
const SPELLED_NUMBERS: [&str; 4] = ["zero", "one", "two", "three"];

/// One word of a line, with what varies from game to game taken out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Word {
    /// A word, or a number that is only a name, as in "Player 1".
    Plain(String),
    AnyNumber,
    /// A number that repeats one that was typed.
    TypedNumber,
    /// Repeats the whole of the line that was typed this many turns ago.
    TypedText(usize),
}

/// A line as its words.
pub type Phrase = Vec<Word>;

/// The words that carry a phrase's meaning.
pub type Content = BTreeSet<String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// The digits after its decimal point.
    pub decimals: usize,
    pub text: String,
}

impl Number {
    /// The number as a name. `2` and `2.0` are one name.
    pub fn as_word(&self) -> Word {
        Word::Plain((self.value + 0.0).to_string())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Word(String),
    Number(Number),
}

/// The words and numbers of a line, each with its place in the line.
pub fn pieces(line: &str) -> Vec<(Piece, Range<usize>)> {
    let piece = pattern!(
        r"(?<number>(?:-[$€£]?)?(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)|\p{L}[\p{L}\p{M}]*(?:['’][tT]\b)?| [<>]=? "
    );
    let mut found = Vec::new();
    for captured in piece.captures_iter(line) {
        let span = captured.get_match().range();
        if captured.name("number").is_some() {
            found.push(number_at(line, span));
        } else {
            found.extend(
                words_at(line, span.clone())
                    .into_iter()
                    .map(|word| (Piece::Word(word), span.clone())),
            );
        }
    }
    found
}

fn number_at(line: &str, mut span: Range<usize>) -> (Piece, Range<usize>) {
    // In `1-6`, `Total-5` and `--5`, the dash is no minus sign.
    let follows_closely =
        line[..span.start].ends_with(|c: char| c.is_alphanumeric() || ".)-".contains(c));
    if follows_closely && line[span.clone()].starts_with('-') {
        span.start += 1;
    }
    let text = line[span.clone()].replace(['$', '€', '£'], "");
    let fraction = text.split_once('.').map_or("", |(_, fraction)| fraction);
    let number = Number {
        value: text.replace(',', "").parse().unwrap_or(f64::MAX),
        decimals: fraction.chars().take_while(char::is_ascii_digit).count(),
        text,
    };
    (Piece::Number(number), span)
}

/// Usually one word, but `isn't` gives `is` and `not`.
fn words_at(line: &str, span: Range<usize>) -> Vec<String> {
    let (written, after) = (line[span.clone()].trim(), &line[span.end..]);
    let is_one_capital = written.len() == 1 && written.starts_with(char::is_uppercase);
    if is_one_capital && let Some(sign) = pattern!(r"^([+-])(\s|[.!,]|$)").captures(after) {
        return vec![written.to_lowercase() + &sign[1]];
    }
    // A capital A that no word follows, or only a verb, is a grade or a choice, and not the filler word.
    let is_before_a_verb = pattern!(r"^ (is|was|has|wins|won|costs|and|or)\b").is_match(after);
    if written == "A" && (is_before_a_verb || !pattern!(r"^ \p{L}").is_match(after)) {
        return vec!["A".into()];
    }
    let (word, before) = (written.to_lowercase().replace('’', "'"), &line[..span.start]);
    let is_before_than = after.starts_with(" than") || after.starts_with(" then");
    let is_before_a_number = after.trim_start_matches([' ', '-']).starts_with(char::is_numeric);
    let is_between_numbers = before.ends_with(char::is_numeric) && is_before_a_number;
    match word.as_str() {
        "cannot" | "can't" | "cant" => vec!["can".into(), "not".into()],
        "won't" => vec!["will".into(), "not".into()],
        "isnt" | "arent" | "aren't" => vec!["is".into(), "not".into()],
        "dont" | "doesnt" | "didnt" => vec!["do".into(), "not".into()],
        "no" if pattern!(r"^\. ?of\b").is_match(after) => vec!["number".into()],
        "bigger" | "larger" if is_before_than => vec!["greater".into()],
        "smaller" if is_before_than => vec!["less".into()],
        "then" if pattern!(r"(?i)(er|less|more) $").is_match(before) && is_before_a_number => {
            vec!["than".into()]
        }
        ">" if is_between_numbers => ["is", "greater", "than"].map(String::from).into(),
        "<" if is_between_numbers => ["is", "less", "than"].map(String::from).into(),
        "to" if is_slip_for_too(line, after) => vec!["too".into()],
        // `There is 1 bag` and `There are 2 bags` are one line.
        "are" => vec!["is".into()],
        "were" => vec!["was".into()],
        _ => match word.strip_suffix("n't") {
            Some(verb) => vec![verb.into(), "not".into()],
            None => vec![singular(word)],
        },
    }
}

/// Beginners write `to low`. In `from low to high` they mean it.
fn is_slip_for_too(line: &str, after: &str) -> bool {
    pattern!(r"(?i)^ (low|high|small|big|large|little|short|long|young|old)\b").is_match(after)
        && !pattern!(r"(?i)\bfrom\b|\b(low|high|small|big|large|short|long|young|old)\w* to ")
            .is_match(line)
}

fn singular(word: String) -> String {
    if let Some(stem) =
        word.strip_suffix("es").filter(|stem| pattern!("(ss|x|ch|sh)$").is_match(stem))
    {
        return stem.into();
    }
    if let Some(stem) = word.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        return format!("{stem}y");
    }
    let keeps_its_s = word.len() <= 3 || word.ends_with("ss") || word == "this";
    match word.strip_suffix('s') {
        Some(stem) if !keeps_its_s => stem.into(),
        _ => word,
    }
}

/// A text's words, with each number as a name and each `#` left out.
pub fn phrase_of(text: &str) -> Phrase {
    let word = |(piece, _)| match piece {
        Piece::Word(word) => Word::Plain(word),
        Piece::Number(number) => number.as_word(),
    };
    pieces(text).into_iter().map(word).collect()
}

/// The words of a phrase that carry its meaning, in their order.
pub fn content_in_order(phrase: &[Word]) -> impl Iterator<Item = String> {
    let mut words = Vec::new();
    for word in phrase {
        if let Word::Plain(text) = word {
            words.extend(meaning_of(text));
            see_result_as_the_player(&mut words);
            see_size_as_height(&mut words);
        }
    }
    words.into_iter()
}

/// Reads "too small" as "too low", and "too big" as "too high".
fn see_size_as_height(words: &mut [String]) {
    match words {
        [.., too, size] if too == "too" && ["small", "little"].contains(&size.as_str()) => {
            *size = "low".into();
        }
        [.., too, size] if too == "too" && ["big", "large"].contains(&size.as_str()) => {
            *size = "high".into();
        }
        _ => {}
    }
}

/// If the words end in a result, such as "computer wins", makes it the player's: "you lose".
fn see_result_as_the_player(words: &mut Vec<String>) {
    let [.., who, result] = &words[..] else { return };
    let seen: &[&str] = match (who.as_str(), result.as_str()) {
        (who, "win") if OPPONENTS.contains(&who) => &["you", "lose"],
        (who, "lose") if OPPONENTS.contains(&who) => &["you", "win"],
        ("nobody", "win") => &["draw"],
        ("player", "win") => &["you", "win"],
        ("player", "lose") => &["you", "lose"],
        _ => return,
    };
    words.truncate(words.len() - 2);
    words.extend(seen.iter().map(|word| word.to_string()));
}

fn meaning_of(word: &str) -> Vec<String> {
    if FILLERS.contains(&word) {
        Vec::new()
    } else if NEGATIONS.contains(&word) {
        vec!["not".into()]
    } else if let Some((_, opposite)) = NEGATED.iter().find(|(negated, _)| *negated == word) {
        vec!["not".into(), opposite.to_string()]
    } else if let Some((_, usual)) = RESULTS.iter().find(|(other, _)| *other == word) {
        vec![usual.to_string()]
    } else if let Some(number) = SPELLED_NUMBERS.iter().position(|spelled| *spelled == word) {
        vec![number.to_string()]
    } else {
        vec![word.into()]
    }
}

pub fn content(phrase: &[Word]) -> Content {
    content_in_order(phrase).collect()
}

pub fn content_of_all(phrases: &[Phrase]) -> Content {
    phrases.iter().flat_map(|phrase| content_in_order(phrase)).collect()
}

pub fn has_number(phrases: &[Phrase]) -> bool {
    phrases.iter().flatten().any(|word| *word == Word::AnyNumber)
}

pub fn is_negation(word: &str) -> bool {
    word == "not" || word == "false"
}

pub fn is_complaint(phrase: &Phrase) -> bool {
    phrase
        .iter()
        .any(|word| matches!(word, Word::Plain(text) if COMPLAINTS.contains(&text.as_str())))
}

/// Whether these words call the input invalid.
pub fn is_about_bad_input(phrases: &[Phrase]) -> bool {
    let words = content_of_all(phrases);
    words.contains("error")
        || words.contains("faulty")
        || words.contains("out") && words.contains("range")
        || words.contains("not") && (words.contains("valid") || words.contains("possible"))
}

/// Whether these words turn something down.
pub fn is_refusal(phrases: &[Phrase]) -> bool {
    const REFUSALS: [&str; 14] = [
        "range",
        "bad",
        "must",
        "oops",
        "unrecognised",
        "unrecognized",
        "not",
        "sorry",
        "too",
        "denied",
        "refused",
        "rejected",
        "insufficient",
        "unknown",
    ];
    phrases.iter().any(is_complaint)
        || content_of_all(phrases).iter().any(|word| REFUSALS.contains(&word.as_str()))
}

/// `No songs`, `You did not add any` or `The list is empty`.
pub fn sounds_empty(lines: &[Phrase]) -> bool {
    const LACKS: [&str; 6] = ["no", "any", "anything", "nothing", "none", "empty"];
    lines
        .iter()
        .flatten()
        .any(|word| matches!(word, Word::Plain(word) if LACKS.contains(&word.as_str())))
}

/// Whether these words are only politeness, as `Thanks for playing, bye!` is.
pub fn is_farewell(words: &Content) -> bool {
    const POLITENESS: [&str; 11] = [
        "bye", "goodbye", "good", "thank", "you", "playing", "see", "later", "nice", "day",
        "exiting",
    ];
    ["bye", "goodbye", "thank", "exiting"].iter().any(|word| words.contains(*word))
        && words.iter().all(|word| POLITENESS.contains(&word.as_str()))
}

pub fn is_comparative(word: &str) -> bool {
    COMPARATIVES.contains(&word)
}

/// Whether a line's meaning is in its symbols, as in `  ###` or `_ a _ _`, and not in its words.
pub fn is_drawing(line: &str) -> bool {
    const OF_SENTENCES: &str = ",:;!?$€£%()'’\"=/°";
    // On a board such as `O..` or `. K .`, the dots are empty squares.
    if pattern!(r"^[XOxo. ]{3,}$|^ *(\p{L}? *\. *){2,}\p{L}? *$").is_match(line)
        && !line.trim().is_empty()
    {
        return true;
    }
    // A minus sign, a decimal point and a full stop are no part of a drawing.
    let line = pattern!(r"-?[0-9]+(\.[0-9]+)?|[\p{L}]\.+( |$)").replace_all(line, "0");
    let visible = line.chars().filter(|c| !c.is_whitespace()).count();
    let symbols = line
        .chars()
        .filter(|&c| !c.is_whitespace() && !c.is_alphanumeric() && !OF_SENTENCES.contains(c))
        .count();
    let has_words = pattern!(r"\p{L}\p{Ll}{2}").is_match(&line);
    let is_a_sum = pattern!(r"0\s*[-+*x^]+\s*0").is_match(&line);
    let has_blanks_to_fill = line.matches('_').count() >= 2;
    symbols > 0 && symbols == visible
        || has_blanks_to_fill
        || symbols >= 2 && !has_words && !is_a_sum
}

/// Whether a game's text holds a drawing, or a table whose columns are lined up with spaces.
pub fn has_layout(text: &str) -> bool {
    const FEWEST_ROWS: usize = 3;
    let lines: Vec<&str> = text.lines().collect();
    let is_row = |line: &&str| is_drawing(line) || pattern!(r"\S(  +|\t)\S").is_match(line);
    lines.windows(FEWEST_ROWS).any(|rows| rows.iter().all(is_row))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn split(line: &str) -> String {
        let text = |(piece, _): (Piece, _)| match piece {
            Piece::Word(word) => word,
            Piece::Number(number) => number.value.to_string(),
        };
        pieces(line).into_iter().map(text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn case_plurals_and_contractions_are_taken_out() {
        assert_eq!(split("It ISN'T 3 Squares!"), "it is not 3 square");
        assert_eq!(split("A guess of less: grade A, or B+."), "a guess of less grade A or b+");
    }

    #[test]
    fn a_dash_is_a_sign_only_where_it_can_be() {
        assert_eq!(split("From 1-6: -4.50, -$2 and 1,234.5"), "from 1 6 -4.5 -2 and 1234.5");
    }

    #[test]
    fn a_drawing_is_told_from_a_sentence() {
        for drawing in ["  ###", "*", "Word: _ a _ _", "-GG-G", "X | O | X", "O..", "OXO", ". K ."]
        {
            assert!(is_drawing(drawing), "{drawing}");
        }
        for sentence in ["*** You win! ***", "Total: $-4.50", "3 + 4 * 2 = 11", "E", "75%", "No..."]
        {
            assert!(!is_drawing(sentence), "{sentence}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn every_piece_lies_in_its_line(line in r"[-$0-9a-zA-Z.,' é<]{0,30}|\PC{0,20}") {
            for (_, span) in pieces(&line) {
                prop_assert!(line.get(span).is_some_and(|text| !text.is_empty()));
            }
        }
    }
}
