//! Gathering what many games show about a game's checks, so that one mistake costs one check.

use std::collections::{BTreeMap, BTreeSet};

use crate::verdict::{CheckId, Judgement, Status, Verdict};

/// How much of a reply a fault has spoiled. What one check has charged for, no other looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    None,
    /// Its drawings are wrong, but its lines of text are all there.
    Drawings,
    /// It has gained or lost a line.
    Lines,
}

/// What has been seen of each check. `Check` is a game's own enum of them.
pub struct Findings<Check> {
    observed: BTreeSet<Check>,
    /// The checks that do not pass, each with the turn in which that showed.
    decided: BTreeMap<Check, (usize, Verdict)>,
    /// By the number of the game, and the turn.
    damage: BTreeMap<(usize, usize), Damage>,
}

impl<Check> Default for Findings<Check> {
    fn default() -> Self {
        Self { observed: BTreeSet::new(), decided: BTreeMap::new(), damage: BTreeMap::new() }
    }
}

impl<Check: Copy + Ord + Into<CheckId>> Findings<Check> {
    /// Records that a check was seen to hold. It passes if it is never seen to fail.
    pub fn saw_right(&mut self, check: Check) {
        self.observed.insert(check);
    }

    /// Records that a check failed in this turn of some game. The earliest failure makes the best
    /// example, so `failure` is called only if this one is earlier than any before.
    pub fn saw_wrong(&mut self, check: Check, turn: usize, failure: impl FnOnce() -> Verdict) {
        self.observed.insert(check);
        if self.decided.get(&check).is_none_or(|(earliest, _)| turn < *earliest) {
            self.decide(check, turn, failure());
        }
    }

    /// [`Self::saw_right`] or [`Self::saw_wrong`].
    pub fn observe(
        &mut self,
        check: Check,
        is_right: bool,
        turn: usize,
        failure: impl FnOnce() -> Verdict,
    ) {
        if is_right {
            self.saw_right(check);
        } else {
            self.saw_wrong(check, turn, failure);
        }
    }

    /// Sets a check's verdict. Only a failure in a turn before `turn` replaces it.
    pub fn decide(&mut self, check: Check, turn: usize, verdict: Verdict) {
        self.decided.insert(check, (turn, verdict));
    }

    /// `None` for a check that has passed so far, or has not been seen.
    pub fn verdict(&self, check: Check) -> Option<&Verdict> {
        self.decided.get(&check).map(|(_, verdict)| verdict)
    }

    pub fn has_failed(&self, check: Check) -> bool {
        self.verdict(check).is_some_and(|verdict| verdict.status == Status::Failed)
    }

    pub fn has_passed(&self, check: Check) -> bool {
        self.observed.contains(&check) && self.verdict(check).is_none()
    }

    /// Records that a fault has spoiled a reply, so that `wording` is not charged for it too.
    pub fn spoil(&mut self, game: usize, turn: usize, damage: Damage) {
        let worst = self.damage.entry((game, turn)).or_insert(damage);
        *worst = damage.max(*worst);
    }

    pub fn damage(&self, game: usize, turn: usize) -> Damage {
        self.damage.get(&(game, turn)).copied().unwrap_or(Damage::None)
    }

    /// Gives a failure its cause, if exactly one of `causes` explains everything.
    pub fn explain<'a>(&mut self, check: Check, causes: impl IntoIterator<Item = &'a str>) {
        let causes: BTreeSet<&str> = causes.into_iter().collect();
        if let Some((_, verdict)) = self.decided.get_mut(&check)
            && verdict.status == Status::Failed
            && causes.len() == 1
        {
            verdict.cause = causes.first().map(|cause| cause.to_string());
        }
    }

    /// The verdict of each of `checks`.
    ///
    /// A check that was never seen is blocked by the first of `blockers` that failed. If none did,
    /// or if something could not be read, the gap may be the grader's, so a person decides.
    pub fn conclude(&self, checks: &[Check], blockers: &[Check]) -> Judgement {
        let is_all_read =
            self.decided.values().all(|(_, verdict)| verdict.status != Status::Undecided);
        let blocker = blockers.iter().find(|&&blocker| self.has_failed(blocker));
        let mut judgement = Judgement::default();
        for &check in checks {
            let verdict = match (self.verdict(check), blocker) {
                (Some(verdict), _) => verdict.clone(),
                _ if self.observed.contains(&check) => Verdict::passed(),
                (_, Some(&blocker)) if is_all_read => Verdict::blocked_by(blocker),
                _ => not_enough_was_read(),
            };
            judgement.set(check, verdict);
        }
        judgement
    }
}

pub fn not_enough_was_read() -> Verdict {
    Verdict::undecided("the grader could not read enough of the output to judge this")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    enum Check {
        Runs,
        Win,
    }

    impl From<Check> for CheckId {
        fn from(check: Check) -> Self {
            Self::named(&format!("{check:?}"))
        }
    }

    fn status_of_win(findings: &Findings<Check>) -> Status {
        findings.conclude(&[Check::Win], &[Check::Runs]).get(Check::Win).unwrap().status
    }

    #[test]
    fn a_check_that_was_never_seen_does_not_pass() {
        let mut findings = Findings::default();
        assert_eq!(status_of_win(&findings), Status::Undecided);
        findings.saw_wrong(Check::Runs, 1, || Verdict::failed("crashed"));
        assert_eq!(status_of_win(&findings), Status::Blocked);
        findings.saw_right(Check::Win);
        assert_eq!(status_of_win(&findings), Status::Passed);
    }

    #[test]
    fn the_earliest_failure_is_kept_and_gets_a_cause_only_if_one_fits() {
        let mut findings = Findings::default();
        for turn in [5, 2, 3] {
            findings.saw_wrong(Check::Win, turn, || Verdict::failed(format!("turn {turn}")));
        }
        findings.explain(Check::Win, ["a", "b"]);
        assert_eq!(findings.verdict(Check::Win).unwrap().cause, None);
        findings.explain(Check::Win, ["a", "a"]);
        let verdict = findings.verdict(Check::Win).unwrap();
        assert_eq!((&*verdict.message, verdict.cause.as_deref()), ("turn 2", Some("a")));
    }

    #[test]
    fn a_reply_keeps_its_worst_damage() {
        let mut findings = Findings::<Check>::default();
        findings.spoil(0, 1, Damage::Lines);
        findings.spoil(0, 1, Damage::Drawings);
        assert_eq!([findings.damage(0, 1), findings.damage(0, 2)], [Damage::Lines, Damage::None]);
    }
}
