//! Looking words up in `thesaurus.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::content::content_in_order;
use super::words::phrase_of;

const THESAURUS: &str = include_str!("thesaurus.txt");
/// No entry has more words than this, once its small words are gone.
const LONGEST_ENTRY: usize = 3;
/// `sing` is no form of `s`.
const SHORTEST_STEM: usize = 3;

/// What kind of line of the thesaurus a word stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Alike,
    Opposites,
    Scale,
    Rank,
}

/// One side of one line of the thesaurus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub line: usize,
    pub kind: Kind,
    pub is_first_side: bool,
}

static GROUPS: LazyLock<HashMap<Vec<String>, Vec<Group>>> = LazyLock::new(|| {
    let mut groups: HashMap<Vec<String>, Vec<Group>> = HashMap::new();
    for (line, text) in THESAURUS.lines().enumerate() {
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let kind = if text.contains('>') {
            Kind::Rank
        } else if text.contains('~') {
            Kind::Scale
        } else if text.contains('|') {
            Kind::Opposites
        } else {
            Kind::Alike
        };
        for (side, entries) in text.split(['>', '~', '|']).enumerate() {
            for entry in entries.split(',') {
                let group = Group { line, kind, is_first_side: side == 0 };
                groups.entry(stems_of(entry)).or_default().push(group);
            }
        }
    }
    groups
});

pub fn stems_of(text: &str) -> Vec<String> {
    content_in_order(&phrase_of(text.trim())).map(|word| stem(&word)).collect()
}

/// A word without its ending, so that `approve`, `approved` and `approving` are one.
pub fn stem(word: &str) -> String {
    let mut stem = word;
    for ending in ["ly", "ing", "ed", "e"] {
        stem = stem.strip_suffix(ending).filter(|rest| rest.len() >= SHORTEST_STEM).unwrap_or(stem);
    }
    let mut letters: Vec<char> = stem.chars().collect();
    // `stopped` has one p more than `stop`.
    if matches!(letters[..], [_, _, .., a, b] if a == b && a.is_alphabetic()) {
        letters.pop();
    }
    letters.into_iter().collect()
}

/// The longest entry that these stems start with: its number of words, and its groups.
pub fn entry_at_start(stems: &[String]) -> Option<(usize, &'static [Group])> {
    let mut lengths = (1..=LONGEST_ENTRY.min(stems.len())).rev();
    lengths.find_map(|length| Some((length, GROUPS.get(&stems[..length])?.as_slice())))
}

/// Whether the first side of the line with this index is good news, and the second bad.
pub fn is_about_news(line: usize) -> bool {
    static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| THESAURUS.lines().collect());
    LINES[line].starts_with('+')
}

/// Whether two words are on one side of some line.
pub fn are_alike(one: &str, other: &str) -> bool {
    let groups = |word| GROUPS.get(&[stem(word)][..]).map_or(&[][..], Vec::as_slice);
    groups(one).iter().any(|group| groups(other).contains(group))
}

#[test]
fn every_entry_can_be_found_and_none_is_its_own_opposite() {
    for (stems, groups) in GROUPS.iter() {
        assert!((1..=LONGEST_ENTRY).contains(&stems.len()), "{stems:?} {groups:?}");
        for group in groups {
            let opposite = Group { is_first_side: !group.is_first_side, ..*group };
            assert!(!groups.contains(&opposite), "{stems:?}");
        }
    }
}

#[test]
fn endings_do_not_matter() {
    assert!(are_alike("approving", "accept") && are_alike("stop", "saved"));
    assert!(!are_alike("approved", "declined"));
}
