//! Finding out quickly whether any check catches a changed solution.

use anyhow::Result;

use super::rubric::Rubric;
use super::stages::{Grader, accepted_project};
use crate::judge::Trial;
use crate::report::Report;
use crate::submission::Submission;
use crate::verdict::Status;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    DoesNotBuild,
    Caught,
    Survives,
}

impl Grader<'_> {
    /// A mutant is caught if it does not pass some check that the solution passed in `solutions_report`.
    pub fn fate_of(
        &self,
        rubric: &Rubric,
        mutant: &Submission,
        solutions_report: &Report,
    ) -> Result<Fate> {
        let passed =
            || solutions_report.checks.iter().filter(|check| check.status == Status::Passed);
        for (entry, request) in rubric.requests.iter().enumerate() {
            let project = accepted_project(mutant, request, &rubric.assignment)?;
            let built = self.build(rubric, entry, &project)?;
            let Some(host) = self.host_for(rubric, &built, 1) else {
                return Ok(Fate::DoesNotBuild);
            };
            // A mutant's fate is only advice, so what a fork shows is not played again.
            let host = host.with_forks();
            let trial = Trial { stops_at_first_loss: true, ..built.trial(&host, &self.builder) };
            for judge in rubric.judges_of(entry) {
                let judgement = judge.judge(&trial);
                if host.forks_are_in_doubt() {
                    return Ok(Fate::Caught);
                }
                let judgement = judgement?;
                let mut verdicts = passed().filter_map(|check| judgement.get(check.id.clone()));
                if verdicts.any(|verdict| verdict.status != Status::Passed) {
                    return Ok(Fate::Caught);
                }
            }
        }
        Ok(Fate::Survives)
    }
}
