//! One reply in a snapshot, standing for all replies of its kind.

use anyhow::{Context, Result, bail};

use crate::transcript::compare::same_wording;

#[derive(Clone)]
pub struct Template {
    /// The script whose snapshot it is from.
    pub script: String,
    pub typed: String,
    pub reply: String,
    /// The reply with the game's values taken out. Equal wordings have equal keys.
    pub key: String,
}

impl Template {
    fn differs_from(&self, other: &Self) -> bool {
        !same_wording(&self.key, &other.key, false) && !same_wording(&other.key, &self.key, false)
    }
}

/// The one wording of a kind of reply, from all the replies of that kind in the snapshots.
///
/// Where they disagree, the one that was edited wins over those that are still as shipped. So one
/// edit is enough to change what is expected.
pub fn agreed(
    kind: &str,
    mut found: Vec<Template>,
    shipped: impl FnOnce() -> Result<Vec<Template>>,
) -> Result<Template> {
    if found.iter().any(|other| found[0].differs_from(other)) {
        let shipped = shipped()?;
        found.retain(|template| shipped.iter().all(|original| original.differs_from(template)));
    }
    if let Some(other) = found.iter().find(|other| found[0].differs_from(other)) {
        bail!(
            "{}.snap and {}.snap word {kind} in two ways, so no program could match both:\n{}\n{}",
            found[0].script,
            other.script,
            found[0].reply,
            other.reply
        );
    }
    found.into_iter().next().with_context(|| format!("no snapshot shows {kind}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn templates(replies: &[&str]) -> Vec<Template> {
        let template = |reply: &&str| Template {
            script: "s".into(),
            typed: String::new(),
            reply: (*reply).into(),
            key: (*reply).into(),
        };
        replies.iter().map(template).collect()
    }

    #[test]
    fn one_edit_wins_and_two_different_ones_are_refused() {
        let agreed_among =
            |replies| agreed("a score", templates(replies), || Ok(templates(&["bulls = 1"])));
        assert_eq!(agreed_among(&["bulls = 2", "Bulls: 0"]).unwrap().reply, "Bulls: 0");
        assert!(agreed_among(&["B 2", "Bulls: 0"]).is_err());
    }
}
