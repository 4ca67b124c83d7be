//! What a clause affirms and denies, word by word, with the help of the thesaurus.

use std::collections::BTreeSet;

use super::content::{content_in_order, is_negation};
use super::thesaurus::{Group, Kind, entry_at_start, is_about_news, stem};
use super::words::{Phrase, Word};

/// Words that hold a sentence together, and say nothing of which answer it is.
const WEAK_WORDS: &str = "you we i my me our us them their there here he she him her his who which what \
    with by on from into onto as or so then now just also very really quite still yet already again today \
    all any some both each per after been being am had can may could would should ll ve m d get got go goe \
    went make made take took use using used give given enter entered say look like seem please sorry \
    thank oh wow well hmm ah result status verdict decision category type kind class outcome";
/// Each denies what follows it, as "not" does.
const SHORTFALLS: [&str; 5] = ["almost", "nearly", "without", "nobody", "hardly"];
const ABOVE: [&str; 8] =
    ["above", "over", "exceed", "beyond", "more", "greater", "higher", "faster"];
const BELOW: [&str; 6] = ["below", "under", "within", "less", "lower", "slower"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idea {
    /// The stem of a word, or of several that the thesaurus has as one entry.
    Word(String),
    /// The first side of a line of the thesaurus.
    Line(usize, Kind),
    /// Being above the thing with this stem, as in `over the limit`.
    Above(String),
    /// The hint of a guessing game.
    TooLow,
}

impl Idea {
    /// Whether it is good news if affirmed, and bad news if denied.
    pub fn is_about_news(&self) -> bool {
        matches!(self, Self::Line(line, _) if is_about_news(*line))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub idea: Idea,
    pub is_affirmed: bool,
}

pub type Claims = BTreeSet<Claim>;

impl Claim {
    pub fn opposite(&self) -> Self {
        Self { idea: self.idea.clone(), is_affirmed: !self.is_affirmed }
    }

    /// Whether it is an answer in itself, as "approved" is, where "book" may only be what a line is about.
    pub fn is_a_verdict(&self) -> bool {
        matches!(
            self.idea,
            Idea::Line(_, Kind::Opposites | Kind::Scale | Kind::Rank) | Idea::Above(_)
        )
    }

    pub fn is_a_rank(&self) -> bool {
        matches!(self.idea, Idea::Line(_, Kind::Rank))
    }

    /// Winning or losing.
    pub fn is_a_result(&self) -> bool {
        self.is_a_rank() && self.idea.is_about_news()
    }

    /// A number or a letter, as in `Player 1` and `Pack B`.
    pub fn is_a_name(&self) -> bool {
        let Idea::Word(word) = &self.idea else { return false };
        word.chars().count() == 1 || word.contains(char::is_numeric)
    }
}

#[derive(Clone)]
pub struct Clause {
    /// For each of its words that is not weak, all that the word may claim.
    pub terms: Vec<Claims>,
    pub is_about_the_player: bool,
}

impl Clause {
    pub fn of(phrase: &Phrase) -> Self {
        let words: Vec<String> = content_in_order(phrase).collect();
        let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let mut terms = Vec::from_iter(permission_in(phrase, &words));
        // A last "no" answers all that came before it, as in `Approved: no`.
        let mut is_affirmed = !words.last().is_some_and(|word| is_negation(word));
        let (mut at, mut is_an_object) = (0, false);
        while let Some(word) = words.get(at) {
            // `Above freezing` does not claim what `freezing` does.
            let entry = entry_at_start(&stems[at..]).filter(|_| !is_an_object);
            let length = entry.map_or(1, |(length, _)| length);
            let comparison = comparison_at_start(&words[at..], is_affirmed).filter(|_| length == 1);
            if let Some(comparison) = comparison {
                terms.push(comparison);
                is_an_object = true;
            } else if describes_a_number(phrase, &words[at..]) {
                // It claims nothing.
            } else if let Some((_, groups)) = entry {
                terms.push(term(&stems[at..at + length], groups, is_affirmed));
            } else if is_negation(word) || SHORTFALLS.contains(&word.as_str()) {
                is_affirmed = !is_affirmed;
            } else if !is_weak(word) && word != "too" && word != "than" {
                terms.push(term(&stems[at..=at], &[], is_affirmed));
            }
            // What follows is the one that came second, of which nothing is claimed.
            if word == "than" || word == "beat" {
                break;
            }
            // `Too young to vote` denies the voting.
            if at > 0 && words[at - 1] == "too" {
                is_affirmed = false;
            }
            at += length;
        }
        Self { terms, is_about_the_player: words.first().is_some_and(|word| word == "you") }
    }

    pub fn claims(&self) -> Claims {
        self.terms.iter().flatten().cloned().collect()
    }
}

pub fn claims_of_all(clauses: &[Clause]) -> Claims {
    clauses.iter().flat_map(Clause::claims).collect()
}

/// What one word claims, with no "not" before it.
pub fn claims_of_word(word: &str) -> Claims {
    let stems = [stem(word)];
    term(&stems, entry_at_start(&stems).map_or(&[], |(_, groups)| groups), true)
}

/// `The right digit was 4` does not say that the player was right.
fn describes_a_number(phrase: &Phrase, words: &[String]) -> bool {
    let [adjective, _] = words else { return false };
    ["right", "correct", "winning"].contains(&adjective.as_str())
        && phrase.last() == Some(&Word::AnyNumber)
}

fn is_weak(word: &str) -> bool {
    WEAK_WORDS.split_whitespace().any(|weak| weak == word)
}

fn term(stems: &[String], groups: &[Group], is_affirmed: bool) -> Claims {
    let mut claims = Claims::from([Claim { idea: Idea::Word(stems.join(" ")), is_affirmed }]);
    // `Not hot` may be warm.
    for group in groups.iter().filter(|group| is_affirmed || group.kind != Kind::Scale) {
        let idea = Idea::Line(group.line, group.kind);
        claims.insert(Claim { idea, is_affirmed: is_affirmed == group.is_first_side });
    }
    claims
}

/// `You may ride` claims what `allowed` does. `You may only have five` does not.
fn permission_in(phrase: &Phrase, words: &[String]) -> Option<Claims> {
    let may = words.iter().position(|word| word == "may" || word == "can")?;
    let is_hedged =
        ["only", "try"].iter().any(|hedge| phrase.contains(&Word::Plain((*hedge).into())));
    let is_the_players = may == 0 || words[may - 1] == "you";
    if !is_the_players || is_hedged {
        return None;
    }
    let is_denied = words.iter().any(|word| is_negation(word));
    let mut claims = claims_of_word(if is_denied { "denied" } else { "allowed" });
    claims.retain(Claim::is_a_verdict);
    Some(claims)
}

/// A comparison means nothing without its object, since `over the limit` is not `over the minimum`.
fn comparison_at_start(words: &[String], is_affirmed: bool) -> Option<Claims> {
    let (first, rest) = words.split_first()?;
    let is_above = ABOVE.contains(&first.as_str());
    if !is_above && !BELOW.contains(&first.as_str()) {
        return None;
    }
    // `Higher rate` compares nothing.
    let needs_than = first.ends_with("er") && !["over", "under"].contains(&first.as_str());
    if needs_than && rest.first().is_none_or(|next| next != "than") {
        return None;
    }
    let objects = rest.iter().filter(|word| *word != "than" && !is_weak(word));
    let claim = |word: &String| Claim {
        idea: Idea::Above(stem(word)),
        is_affirmed: is_affirmed == is_above,
    };
    let claims: Claims = objects.map(claim).collect();
    if claims.is_empty() { None } else { Some(claims) }
}
