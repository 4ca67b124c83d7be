//! Judging against several solutions, for a handout that allows more than one form.

use anyhow::Result;

use super::interface::{Judge, Trial};
use crate::assignment::Check;
use crate::play::Script;
use crate::verdict::{CheckId, Judgement, Status};

/// Holds one judge for each solution, and gives each check the best of their verdicts.
pub struct AnySolution {
    pub first: Box<dyn Judge>,
    pub others: Vec<Box<dyn Judge>>,
}

impl Judge for AnySolution {
    fn checks(&self) -> Vec<Check> {
        self.first.checks()
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let mut best = self.first.judge(trial)?;
        for judge in &self.others {
            if best.verdicts.values().all(|verdict| verdict.status == Status::Passed) {
                break;
            }
            for (check, verdict) in judge.judge(trial)?.verdicts {
                if best
                    .get(check.clone())
                    .is_some_and(|so_far| is_better(verdict.status, so_far.status))
                {
                    best.set(check, verdict);
                }
            }
        }
        Ok(best)
    }

    fn script(&self, check: &CheckId) -> Option<&Script> {
        self.first.script(check)
    }
}

fn is_better(status: Status, so_far: Status) -> bool {
    match status {
        Status::Passed => so_far != Status::Passed,
        Status::Undecided => matches!(so_far, Status::Failed | Status::Blocked),
        _ => false,
    }
}
