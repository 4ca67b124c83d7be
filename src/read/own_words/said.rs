//! What a program said in one turn.

use std::collections::BTreeSet;

use super::words::Phrase;

pub const NOTHING: &str = "(nothing)";

/// Its lines, apart from its prompt.
#[derive(Clone, Default)]
pub struct Said {
    pub phrases: Vec<Phrase>,
    /// Each phrase as a person is shown it.
    pub texts: Vec<String>,
    /// The lines may stand for another part of the reply, so they contradict nothing in this one.
    pub is_borrowed: bool,
}

impl Said {
    pub fn without(&self, constant: &BTreeSet<Phrase>) -> Self {
        self.only(|phrase| !constant.contains(phrase))
    }

    pub fn only(&self, is_kept: impl Fn(&Phrase) -> bool) -> Self {
        let kept = self.phrases.iter().zip(&self.texts).filter(|(phrase, _)| is_kept(phrase));
        let (phrases, texts) = kept.map(|(phrase, text)| (phrase.clone(), text.clone())).unzip();
        Self { phrases, texts, is_borrowed: self.is_borrowed }
    }

    pub fn text(&self) -> String {
        if self.texts.is_empty() { NOTHING.into() } else { self.texts.join(" / ") }
    }
}
