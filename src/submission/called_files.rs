//! Which of a student's files hold the functions that a driver calls.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::definitions::{defined_in, names_in};
use super::entry_point::{has_entry_point, is_aside};
use super::language::Language;
use super::problem_set;
use super::request::Request;
use super::source::Source;

/// The sources to build with `driver`. The one that it calls most comes first.
pub fn choose(mut sources: Vec<Source>, driver: &Source, request: &Request) -> Result<Vec<Source>> {
    let language = driver.language.unwrap_or(Language::C);
    // A starter kit has the driver in it, and is often handed in whole.
    sources.retain(|source| {
        source.language.unwrap_or(Language::C).mixes_with(language) && source.text != driver.text
    });
    if sources.is_empty() {
        bail!("there is no {} source here, so its functions cannot be called", language.name());
    }
    let called = &names_in(driver) - &defined_in(driver);
    let is_called = |source: &Source| defined_in(source).intersection(&called).count();
    let named =
        request.entry.program.as_ref().and_then(|wanted| problem_set::find(wanted, &sources));
    let likeliest = (0..sources.len()).min_by_key(|&at| {
        let source = &sources[at];
        let is_expected = called.contains(source.stem())
            || request.file_name.as_deref() == Some(source.base_name());
        (
            is_called(source) == 0,
            is_aside(source) || problem_set::is_marked_old(&source.name),
            !is_expected,
            Reverse(is_called(source)),
            source.language.is_none(),
            source.name.len(),
        )
    });
    let mut chosen = vec![sources.remove(named.or(likeliest).unwrap_or(0))];
    // Files without a `main` first, since they cannot be other programs.
    sources.sort_by_key(has_entry_point);
    for source in sources {
        if source.language.is_none()
            || language.is_interpreted()
            || is_needed(&source, &chosen, &called)
        {
            chosen.push(source);
        }
    }
    Ok(chosen)
}

/// A second copy of a function would not link, and another program may not even compile.
fn is_needed(source: &Source, chosen: &[Source], called: &BTreeSet<String>) -> bool {
    let defined = defined_in(source);
    let compiled = || chosen.iter().filter(|other| other.language.is_some());
    let is_included = compiled().any(|other| other.pulls_in(source, Language::C));
    let is_copy =
        compiled().any(|other| !defined.is_empty() && defined.is_subset(&defined_in(other)));
    let is_used =
        chosen.iter().any(|other| !(&names_in(other) - &defined_in(other)).is_disjoint(&defined));
    let has_called = chosen
        .iter()
        .fold(called.clone(), |left, other| &left - &defined_in(other))
        .intersection(&defined)
        .next()
        .is_some();
    let is_helper = !has_entry_point(source) && !is_aside(source);
    is_included || !is_copy && (is_used || has_called || is_helper)
}

#[test]
fn the_called_file_comes_first_and_other_programs_and_copies_are_left_out() {
    let driver = Source::named("driver.c", "int main() { twice(2); }");
    let twice = "int twice(int n) { return add(n, n); } int main() {}";
    let files = [
        ("broken.c", "int main() { oops }"),
        ("hw.c", twice),
        ("old/hw.c", twice),
        ("util.c", "int add(int a, int b) {}"),
    ];
    let sources = files.map(|(name, text)| Source::named(name, text)).to_vec();
    let chosen = choose(sources, &driver, &Request::default()).unwrap();
    assert_eq!(Vec::from_iter(chosen.iter().map(|source| &*source.name)), ["hw.c", "util.c"]);
}
