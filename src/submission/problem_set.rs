//! Finding one program among the several of a problem set.

use anyhow::{Result, bail};

use super::entry_point::{has_entry_point, is_aside};
use super::file;
use super::request::Request;
use super::source::Source;
use crate::text::pattern;

/// The index of the source that is the program named `wanted`. Its own name is the best match, and
/// then that name in another language or with the number that a download adds.
pub fn find(wanted: &str, sources: &[Source]) -> Option<usize> {
    let programs = (0..sources.len()).filter(|&at| sources[at].language.is_some());
    let named = programs
        .filter(|&at| is_named(&sources[at].name, wanted) || hints_at(&sources[at], wanted));
    named.min_by_key(|&at| {
        let source = &sources[at];
        let has_other_name = !source.base_name().eq_ignore_ascii_case(file::base_name(wanted));
        (
            is_marked_old(&source.name),
            !is_named(&source.name, wanted),
            has_other_name,
            source.name.len(),
        )
    })
}

/// As `smith_cash.c` and `cash/main.c` do at `cash.c`.
fn hints_at(source: &Source, wanted: &str) -> bool {
    let wanted = file::base_name(wanted).split('.').next().unwrap_or_default().to_lowercase();
    let path = source.name.to_lowercase();
    let is_its_main =
        path.split('/').rev().nth(1) == Some(&wanted) && source.stem().eq_ignore_ascii_case("main");
    let has_it_as_a_word =
        source.stem().to_lowercase().split(['_', '-', ' ']).any(|word| word == wanted);
    (is_its_main || has_it_as_a_word) && has_entry_point(source) && !is_aside(source)
}

/// Whether a path says that its file is not the one to grade.
pub fn is_marked_old(path: &str) -> bool {
    pattern!(r"(?i)(^|[/_ -])(old|backups?|bak|archive|drafts?|previous|unused)([/_ .-]|$)")
        .is_match(path)
}

/// Whether the file at `path` may be the program named `wanted`.
pub fn is_named(path: &str, wanted: &str) -> bool {
    let stem = |path: &str| {
        let name = file::base_name(path).to_lowercase();
        name.split('.').next().unwrap_or_default().to_owned()
    };
    let (own, wanted) = (stem(path), stem(wanted));
    own.strip_prefix(&wanted)
        .is_some_and(|rest| pattern!(r"^(-[0-9]+| ?\([0-9]+\))?$").is_match(rest))
}

/// Leaves out the hand-in's other programs, whose faults are not this one's.
pub fn drop_other_programs(sources: &mut Vec<Source>, main: &Source, request: &Request) {
    sources.retain(|source| {
        let Some(language) = source.language else { return true };
        let is_other = request.other_programs.iter().any(|other| is_named(&source.name, other));
        let is_program = is_other || has_entry_point(source);
        // Python and JavaScript read a file only if it is imported.
        !is_program || language.is_interpreted() || main.pulls_in(source, language)
    });
}

pub fn missing<T>(wanted: &str, sources: &[Source]) -> Result<T> {
    if sources.is_empty() {
        bail!("{wanted} is missing");
    }
    bail!(
        "{wanted} is missing; there is only {}",
        file::list(sources.iter().map(|source| &*source.name))
    )
}

#[test]
fn a_program_keeps_its_name_through_a_download_and_in_another_language() {
    let sources = ["old/cash.py", "Cash.py", "mario (1).c", "cashier.py"]
        .map(|name| Source::named(name, "x"));
    assert_eq!([find("cash.py", &sources), find("mario.py", &sources)], [Some(1), Some(2)]);
    assert_eq!(find("credit.py", &sources), None);
}
