//! What a status in Moodle's sheet says, in the commonest languages.

use crate::moment::Moment;
use crate::text::pattern;

/// How a draft's status starts, in the commonest languages: `Draft (not submitted)`.
const WORDS_FOR_DRAFT: &[&str] = &[
    "draft",
    "entwurf",
    "brouillon",
    "borrador",
    "esborrany",
    "rascunho",
    "bozza",
    "concept",
    "utkast",
    "kladde",
    "luonnos",
    "wersja robocza",
    "taslak",
    "черновик",
    "чернетка",
    "مسودة",
    "草稿",
    "下書き",
    "초안",
];

/// `Submitted for grading - 3 days late`, in the commonest languages.
pub fn is_late(status: &str) -> bool {
    let late = pattern!(
        r"(?x) \b( late | zu\ spät | verspätet | retard | retraso | tarde | atraso | atrasad[oa]
            | ritardo | te\ laat | f[öo]r\ sent | myöhässä | po\ terminie | опозданием )\b
        | 迟交 | 遲交 | 遅く | 遅れ"
    );
    late.is_match(&status.to_lowercase())
}

pub fn is_draft(status: &str) -> bool {
    let status = status.to_lowercase();
    WORDS_FOR_DRAFT.iter().any(|word| status.starts_with(word))
}

/// The time in `Submitted for grading - Extension granted until: Monday, 3 February 2031, 2:05 PM`.
pub fn own_deadline(status: &str) -> Option<Moment> {
    Moment::read(status.split_once("Extension granted until")?.1.trim_start_matches(':'))
}
