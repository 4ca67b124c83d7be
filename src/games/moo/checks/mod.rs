//! From the facts of Moo games to verdicts. One mistake costs one check: each check is judged only
//! on what the failures before it leave intact, so their order matters.

mod cheat;
mod compact;
mod count;
mod moment;
mod observations;
mod repeats;
mod runs;
mod scores;
mod secret;
mod win;
mod wording;

pub use compact::{CompactGames, judge as compact};
pub use moment::AnswerKey;
pub use observations::Observations;
pub use wording::judge as wording;

use super::check::{MooCheck, MooFindings};
use crate::terminal::Limits;

/// Judges the played checks but `compact` and `wording`. `independent_secrets` is how many
/// different seeds gave a secret, or 0 if the program ignores them.
pub fn behaviour(seen: &Observations, limits: &Limits, independent_secrets: usize) -> MooFindings {
    let mut findings = MooFindings::default();
    runs::judge(seen, limits, &mut findings);
    if seen.any_guess_is_answered() {
        secret::judge(seen, independent_secrets, &mut findings);
        runs::judge_refusals(seen, &mut findings);
        scores::judge(seen, &mut findings);
        repeats::judge(seen, &mut findings);
        cheat::judge(seen, &mut findings);
        win::judge(seen, &mut findings);
        count::judge(seen, &mut findings);
        secret::doubt_if_many_are_unknown(seen, &mut findings);
    }
    findings
}

/// Whether a check that reads scores did not pass, which a better slot might explain.
pub fn has_wrong_or_unread_score(findings: &MooFindings) -> bool {
    [MooCheck::Bulls, MooCheck::Cows, MooCheck::Repeats, MooCheck::Cheat]
        .into_iter()
        .any(|check| findings.verdict(check).is_some())
}
