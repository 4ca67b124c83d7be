//! The checks of Memory Quiz.

use crate::verdict::CheckId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum QuizCheck {
    Runs,
    Sizes,
    Grid,
    Flip,
    Match,
    Turns,
    Win,
    Forfeit,
    Wording,
    /// The bonus: the student's own `checkRandomGrid`.
    CheckGrid,
}

impl QuizCheck {
    /// These get their verdict at size 4. A failure of one at 6 or 8 alone is a failure of `sizes`.
    pub const AT_EACH_SIZE: [Self; 8] = [
        Self::Runs,
        Self::Grid,
        Self::Flip,
        Self::Match,
        Self::Turns,
        Self::Win,
        Self::Forfeit,
        Self::Wording,
    ];

    /// The failures that can leave another check with nothing to see, the likeliest first.
    pub const BLOCKERS: [Self; 5] = [Self::Runs, Self::Grid, Self::Flip, Self::Match, Self::Win];
}

impl From<QuizCheck> for CheckId {
    fn from(check: QuizCheck) -> Self {
        Self::named(match check {
            QuizCheck::Runs => "runs",
            QuizCheck::Sizes => "sizes",
            QuizCheck::Grid => "grid",
            QuizCheck::Flip => "flip",
            QuizCheck::Match => "match",
            QuizCheck::Turns => "turns",
            QuizCheck::Win => "win",
            QuizCheck::Forfeit => "forfeit",
            QuizCheck::Wording => "wording",
            QuizCheck::CheckGrid => "check-grid",
        })
    }
}
