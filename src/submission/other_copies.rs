//! Hand-ins that hold two versions of one file.

use super::definitions::{defined_in, names_in};
use super::entry_point::is_aside;
use super::problem_set::{is_marked_old, is_named};
use super::request::Request;
use super::source::Source;

/// The names of the sources that could have been chosen as well as `chosen` was.
pub fn of(chosen: &Source, all: &[Source], request: &Request) -> Vec<String> {
    let could_be_it = |other: &Source| match (&request.entry.program, &request.entry.driver) {
        (Some(program), _) => is_named(&other.name, program),
        (None, Some(driver)) => {
            let called = &(&names_in(driver) - &defined_in(driver)) & &defined_in(chosen);
            !called.is_empty() && called.is_subset(&defined_in(other)) && other.text != driver.text
        }
        // Between two whole programs, nothing is chosen.
        (None, None) => false,
    };
    let is_rival = |other: &&Source| {
        other.text != chosen.text
            && other.language.is_some()
            && !is_marked_old(&other.name)
            && !is_aside(other)
            && could_be_it(other)
    };
    all.iter().filter(is_rival).map(|other| other.name.clone()).collect()
}
