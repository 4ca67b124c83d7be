//! What a program said in one turn.

use std::collections::BTreeSet;

use super::words::Phrase;

pub const NOTHING: &str = "(nothing)";
/// It follows the text of such a line, so that an answer about the usual order does not cover it.
pub const IN_OTHER_ORDER: &str = " (with the two typed numbers in the other order)";
/// It follows a text whose signs are the answer, so that a yes to `Even: ✓` does not cover `Even: ✗`.
pub const WITH_THESE_SIGNS: &str = " (with just these signs)";

/// Its lines, apart from its prompt.
#[derive(Clone, Default)]
pub struct Said {
    pub phrases: Vec<Phrase>,
    /// Each phrase as a person is shown it.
    pub texts: Vec<String>,
    /// Its lines that have no words, such as `:)`.
    pub pictures: Vec<String>,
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
        Self { phrases, texts, pictures: self.pictures.clone(), is_borrowed: self.is_borrowed }
    }

    /// Its lines with their signs and capitals, which the phrases lack.
    pub fn look(&self) -> Vec<String> {
        [&self.texts[..], &self.pictures[..]].concat()
    }

    /// Whether a line has the typed numbers in the other order, so that its words alone mislead.
    pub fn is_reversed(&self) -> bool {
        self.texts.iter().any(|text| text.ends_with(IN_OTHER_ORDER))
    }

    pub fn text(&self) -> String {
        on_one_line(&self.texts)
    }

    pub fn text_with_pictures(&self) -> String {
        on_one_line(&self.look())
    }
}

fn on_one_line(texts: &[String]) -> String {
    if texts.is_empty() { NOTHING.into() } else { texts.join(" / ") }
}
