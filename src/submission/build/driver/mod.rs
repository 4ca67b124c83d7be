//! Building an instructor's driver with a student's functions and classes.
//!
//! Each language's file gives the sources to build in place of the student's. The driver in them
//! prints [`END_MARK`] as it ends, which shows that the student's code did not end the run first.

mod c_family;
mod faults;
mod java;
mod python;

use c_family::Layout;

use crate::submission::definitions::{names_in, renamed};
use crate::submission::language::Language;
use crate::submission::project::Project;
use crate::submission::provided::Provided;
use crate::submission::source::Source;
use crate::text::decode;

pub use faults::{is_nearly, plain_words_for};

pub const END_MARK: &str = "[[the driver has finished]]";

/// The languages in which a driver can be written.
pub const DRIVER_LANGUAGES: [Language; 4] =
    [Language::Python, Language::Java, Language::C, Language::Cpp];

/// One way to build a driver with a student's code.
#[derive(Clone)]
pub struct Joining {
    pub sources: Vec<Source>,
    pub provided: Provided,
    driver: Source,
    layout: Layout,
}

impl Joining {
    pub fn new(project: &Project, sources: &[Source], driver: &Source) -> Self {
        Self {
            sources: sources.to_vec(),
            provided: project.provided.clone(),
            driver: driver.clone(),
            layout: Layout::OneUnit,
        }
    }

    /// The sources to build.
    pub fn joined(&self, project: &Project) -> Vec<Source> {
        match project.language {
            Language::Python => python::joined(project, &self.sources, &self.driver, END_MARK),
            Language::Java => java::joined(&self.sources, &self.driver, END_MARK),
            language => {
                c_family::joined(language, &self.sources, &self.driver, self.layout, END_MARK)
            }
        }
    }

    /// Another way, if the compiler's `complaint` about this one suggests one.
    pub fn mended(mut self, language: Language, complaint: &str) -> Option<Self> {
        if language == Language::Java {
            return Some(Self {
                sources: java::with_class_renamed(&self.sources, complaint)?,
                ..self
            });
        }
        let conflict = faults::conflicting_name(complaint);
        let is_function = |name: &String| {
            self.sources.iter().any(|source| c_family::defines_function(source, name))
        };
        match conflict {
            Some(name) if is_function(&name) && !names_in(&self.driver).contains(&name) => {
                // It is misdeclared, but that is for the checks that call it.
                for source in self.sources.iter_mut().filter(|source| source.language.is_some()) {
                    *source = renamed(source, &name, &format!("{name}_as_written"));
                }
            }
            Some(name) if !is_function(&name) && self.layout == Layout::OneUnit => {
                self.layout = Layout::OneUnitWithoutHeaders
            }
            Some(_) if language == Language::C && complaint.contains("const") => self.drop_const(),
            // Built apart, a misdeclared function would link, and might give the right result by chance.
            _ if self.layout != Layout::Apart
                && plain_words_for(complaint, &self.driver, &self.sources).is_none() =>
            {
                self.layout = Layout::Apart;
            }
            _ => return None,
        }
        Some(self)
    }

    /// A `char *` where the handout has a `const char *` changes no call.
    fn drop_const(&mut self) {
        for source in self.sources.iter_mut().chain([&mut self.driver]) {
            *source = renamed(source, "const", "");
        }
        for file in self
            .provided
            .files
            .iter_mut()
            .filter(|file| file.name.ends_with(".h") || file.name.ends_with(".c"))
        {
            file.bytes = renamed(&Source::named(&file.name, &decode(&file.bytes)), "const", "")
                .text
                .into_bytes();
        }
    }
}
