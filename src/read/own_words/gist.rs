//! The verdicts and the hint in a text, for telling roughly which message or which game it goes with.

use super::claims::{Claim, Claims, Clause, Idea};
use super::hint::hint_in;
use super::reply::Reply;
use super::sentences::clauses_of;

pub fn gist_of(text: &str) -> Claims {
    let clauses = clauses_of(text);
    let mut gist: Claims = clauses.iter().flat_map(|clause| Clause::of(clause).claims()).collect();
    gist.retain(Claim::is_a_verdict);
    if let Some(hint) = hint_in(&clauses) {
        gist.retain(|claim| claim.idea.is_about_news());
        gist.insert(Claim { idea: Idea::TooLow, is_affirmed: hint.is_too_low });
    }
    gist
}

pub fn gist_in(reply: &Reply) -> Claims {
    reply.without_prompt().iter().flat_map(|line| gist_of(&line.with_blanks(&line.form))).collect()
}
