//! The names of Moo's checks. Their points and descriptions are in its manifest.

use crate::games::findings::Findings;
use crate::verdict::CheckId;

/// The assignment's name, and its folder under `fixtures/`.
pub const ASSIGNMENT: &str = "moo";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MooCheck {
    Runs,
    Secret,
    Bulls,
    Cows,
    Repeats,
    Cheat,
    Win,
    Count,
    Wording,
    Functions,
    Compact,
}

pub type MooFindings = Findings<MooCheck>;

impl MooCheck {
    /// The checks that are judged from games, which is all but `functions`.
    pub const PLAYED: [Self; 10] = [
        Self::Runs,
        Self::Secret,
        Self::Bulls,
        Self::Cows,
        Self::Repeats,
        Self::Cheat,
        Self::Win,
        Self::Count,
        Self::Wording,
        Self::Compact,
    ];

    /// The failures that can leave another check with nothing to see, the likeliest first.
    pub const BLOCKERS: [Self; 6] =
        [Self::Runs, Self::Secret, Self::Win, Self::Bulls, Self::Cows, Self::Cheat];
}

impl From<MooCheck> for CheckId {
    fn from(check: MooCheck) -> Self {
        Self::named(match check {
            MooCheck::Runs => "runs",
            MooCheck::Secret => "secret",
            MooCheck::Bulls => "bulls",
            MooCheck::Cows => "cows",
            MooCheck::Repeats => "repeats",
            MooCheck::Cheat => "cheat",
            MooCheck::Win => "win",
            MooCheck::Count => "count",
            MooCheck::Wording => "wording",
            MooCheck::Functions => "functions",
            MooCheck::Compact => "compact",
        })
    }
}
