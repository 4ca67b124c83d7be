//! The manifest's `[compare]`.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::values::{Amount, MaskPattern};
use crate::text::short_hash;
use crate::transcript::compare::{Comparison, Tolerance};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Care {
    Exact,
    Ignore,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WhiteSpace {
    Exact,
    Lines,
    Ignore,
}

/// What a right program loses for using its own words.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wording {
    /// Each check in which its words show.
    #[default]
    Exact,
    /// Only the check `wording`.
    Marked,
    Free,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Compare {
    pub wording: Wording,
    white_space: Option<WhiteSpace>,
    letter_case: Option<Care>,
    tolerance: Option<Amount>,
    absolute_tolerance: Option<Spanned<Amount>>,
    masks: Vec<MaskPattern>,
}

impl Compare {
    /// Where `absolute_tolerance` is given, if `tolerance` is given too.
    pub fn second_tolerance(&self) -> Option<Range<usize>> {
        match (&self.tolerance, &self.absolute_tolerance) {
            (Some(_), Some(absolute)) => Some(absolute.span()),
            _ => None,
        }
    }

    pub fn masks_hash(&self) -> Option<String> {
        if self.masks.is_empty() {
            return None;
        }
        Some(short_hash(self.masks.iter().map(|mask| mask.text.as_str())))
    }

    pub fn comparison(&self, strict: bool) -> Comparison {
        let ignore_line_ends = !strict && self.white_space == Some(WhiteSpace::Lines);
        let exact_white_space =
            strict || ignore_line_ends || self.white_space == Some(WhiteSpace::Exact);
        let ignore_case = self.letter_case == Some(Care::Ignore);
        let absolute_tolerance = self.absolute_tolerance.as_ref().map(Spanned::get_ref);
        let tolerance = match (&self.tolerance, absolute_tolerance) {
            (Some(Amount(share)), _) => Some(Tolerance::Scaled(*share)),
            (None, Some(Amount(amount))) => Some(Tolerance::Absolute(*amount)),
            (None, None) => None,
        };
        let masks =
            self.masks.iter().map(|mask| mask.ignoring(ignore_case, !exact_white_space)).collect();
        Comparison { exact_white_space, ignore_line_ends, ignore_case, tolerance, masks }
    }
}
