//! Building an instructor's driver with a student's functions and classes.
//!
//! Each language's file gives the sources to build in place of the student's. The driver in them
//! prints [`END_MARK`] as it ends, which shows that the student's code did not end the run first.

mod c_family;
mod faults;
mod java;
mod python;

use crate::submission::language::Language;
use crate::submission::project::Project;
use crate::submission::source::Source;

pub use faults::{is_nearly, plain_words_for};

pub const END_MARK: &str = "[[the driver has finished]]";

/// The languages in which a driver can be written.
pub const DRIVER_LANGUAGES: [Language; 4] =
    [Language::Python, Language::Java, Language::C, Language::Cpp];

/// The sources of the first way to build it. `sources` are the student's.
pub fn joined(project: &Project, sources: &[Source], driver: &Source) -> Vec<Source> {
    match project.language {
        Language::Python => python::joined(project, sources, driver, END_MARK),
        Language::Java => java::joined(sources, driver, END_MARK),
        _ => c_family::in_one_unit(project.language, sources, driver, END_MARK),
    }
}

/// The sources of another way, if the compiler's `complaint` about the first suggests one.
pub fn joined_otherwise(
    project: &Project,
    sources: &[Source],
    driver: &Source,
    complaint: &str,
) -> Option<Vec<Source>> {
    match project.language {
        Language::Python => None,
        Language::Java => {
            Some(java::joined(&java::with_class_renamed(sources, complaint)?, driver, END_MARK))
        }
        // Built apart, a misdeclared function would link, and might give the right result by chance.
        _ if plain_words_for(complaint, driver, sources).is_none() => {
            Some(c_family::apart(project.language, sources, driver, END_MARK))
        }
        Language::C if complaint.contains("const") => {
            let sources: Vec<Source> = sources.iter().map(c_family::without_const).collect();
            Some(joined(project, &sources, &c_family::without_const(driver)))
        }
        _ => None,
    }
}
