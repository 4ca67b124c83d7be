//! The ways in which a download may be laid out, and telling which one it has.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::hand_in::{Claim, HandIn};
use super::{blackboard, brightspace, canvas, gradescope, moodle};
use crate::submission::folder::FileOnDisk;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Canvas,
    /// A file or a folder for each student. It stays last, so that it counts the others.
    Folder,
}

impl Layout {
    /// In the order in which they are tried. Canvas is last because its names are the least distinct.
    const OF_AN_LMS: [Self; Self::Folder as usize] =
        [Self::Moodle, Self::Blackboard, Self::Brightspace, Self::Gradescope, Self::Canvas];

    pub fn of(files: &[FileOnDisk]) -> Self {
        Self::OF_AN_LMS.into_iter().find(|layout| layout.fits(files)).unwrap_or(Self::Folder)
    }

    pub fn is_from_an_lms(path: &str) -> bool {
        Self::OF_AN_LMS.iter().any(|layout| layout.claim(path).is_some())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Brightspace => "Brightspace",
            Self::Gradescope => "Gradescope",
            Self::Canvas => "Canvas",
            Self::Folder => "a folder",
        }
    }

    /// What a path says, if this LMS wrote it.
    pub fn claim(self, path: &str) -> Option<Claim> {
        match self {
            Self::Moodle => moodle::claim(path),
            Self::Blackboard => blackboard::claim(path),
            Self::Brightspace => brightspace::claim(path),
            Self::Gradescope => gradescope::claim(path),
            Self::Canvas => canvas::claim(path),
            Self::Folder => None,
        }
    }

    /// Whether the LMS takes a zip of feedback and gives each file to its student.
    pub fn takes_feedback(self) -> bool {
        matches!(self, Self::Moodle | Self::Brightspace | Self::Canvas)
    }

    /// The path in that zip by which the LMS knows a hand-in's student, if there can be one.
    pub fn feedback_path(self, hand_in: &HandIn) -> Option<String> {
        match self {
            Self::Moodle => moodle::feedback_path(hand_in, &hand_in.name, &hand_in.id),
            Self::Brightspace => brightspace::feedback_path(hand_in),
            Self::Canvas => canvas::feedback_path(hand_in),
            Self::Blackboard | Self::Gradescope | Self::Folder => None,
        }
    }

    /// Whether it explains at least half of the files.
    fn fits(self, files: &[FileOnDisk]) -> bool {
        let claims: Vec<Claim> = files.iter().filter_map(|file| self.claim(&file.name)).collect();
        !claims.is_empty() && 2 * claims.len() >= files.len() && each_id_has_one_name(&claims)
    }
}

/// `ada_2031_10_a.c` and `bo_2031_10_a.c` only look like Canvas: one id has two names.
fn each_id_has_one_name(claims: &[Claim]) -> bool {
    let mut names = HashMap::new();
    claims.iter().all(|claim| *names.entry(&claim.id).or_insert(&claim.name) == &claim.name)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn layout_of(names: &[&str]) -> Layout {
        let files = names.iter().map(|&name| FileOnDisk { name: name.into(), path: name.into() });
        Layout::of(&files.collect::<Vec<_>>())
    }

    #[test]
    fn a_layout_must_explain_half_of_the_files_consistently() {
        assert_eq!(layout_of(&["ada_4021_88317_a.c", "notes.txt"]), Layout::Canvas);
        assert_eq!(layout_of(&["ada_4021_88317_a.c", "bo.c", "cy.c"]), Layout::Folder);
        assert_eq!(layout_of(&["ada_2031_10_a.c", "bo_2031_10_a.c"]), Layout::Folder);
        assert_eq!(layout_of(&[]), Layout::Folder);
    }

    /// A path that each LMS might write, with odd text and huge numbers where it allows them.
    fn odd_path() -> impl Strategy<Value = String> {
        prop_oneof![
            r"\PC{0,8}(_[0-9]{1,30})?_assignsubmission_file[_/]\PC{0,8}",
            r"\PC{0,8}_\PC{0,8}_attempt_2031(-[0-9]{2}){5}(\.txt|_\PC{0,8})",
            r"1-2 - \PC{0,8} - (Feb [0-9]{1,2}, |[0-9]{2} é )?[0-9]{4}(-[0-9]{2}){0,2} [0-9]{0,5}( PM)?/\PC{0,8}",
            r"submission_[0-9]{0,30}/\PC{0,8}",
            r"(anon|\PC{0,8})(_LATE|_[0-9]{1,30}){0,4}_(text\.html|\PC{0,8})",
        ]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_path_panics_and_an_id_comes_from_the_path(path in odd_path()) {
            for claim in Layout::OF_AN_LMS.iter().filter_map(|layout| layout.claim(&path)) {
                prop_assert!(path.contains(&claim.id));
            }
        }
    }
}
