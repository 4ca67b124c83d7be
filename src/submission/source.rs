//! One source file or header of a student's.

use super::comments::without_comments;
use super::file::{self, File};
use super::language::Language;

use crate::text::{self, pattern};

const HEADER_EXTENSIONS: [&str; 3] = [".h", ".hpp", ".hh"];
/// Visual Studio's precompiled headers, for which the grader supplies its own.
const PRECOMPILED_HEADERS: [&str; 2] = ["stdafx.cpp", "pch.cpp"];
/// Eclipse adds these. The program is built without modules, and runs the same.
const MODULE_DESCRIPTIONS: [&str; 2] = ["module-info.java", "package-info.java"];

/// A source file or a header, decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// `None` for a header, or a file that another one includes.
    pub language: Option<Language>,
}

impl Source {
    /// A source in the language that its name says.
    pub fn named(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), language: Language::of(name) }
    }

    /// `None` if the file is not source, is blank, or is one that the grader supplies itself.
    pub(super) fn read(file: &File) -> Option<Self> {
        let base_name = file.base_name().to_lowercase();
        let mut language = Language::of(&base_name);
        let is_header = HEADER_EXTENSIONS.iter().any(|extension| base_name.ends_with(extension));
        if (language.is_none() && !is_header) || is_not_needed(&base_name) {
            return None;
        }
        let text = text::decode(&file.bytes);
        if !is_header && text.trim().is_empty() {
            return None;
        }
        // `.C` is C++ on Unix and C on Windows.
        if file.name.ends_with(".C") && pattern!(r"iostream|namespace|std::").is_match(&text) {
            language = Some(Language::Cpp);
        }
        Some(Self { name: file.name.trim_end_matches(".txt").to_owned(), text, language })
    }

    /// The text without comments or literals.
    pub fn code(&self) -> String {
        without_comments(&self.text)
    }

    pub fn base_name(&self) -> &str {
        file::base_name(&self.name)
    }

    /// The base name without its extension.
    pub(super) fn stem(&self) -> &str {
        self.base_name().rsplit_once('.').map_or(self.base_name(), |(stem, _)| stem)
    }

    /// Whether this file includes, imports or names `other`, in the way that `language` does so.
    pub(super) fn pulls_in(&self, other: &Self, language: Language) -> bool {
        let stem = other.stem();
        let mut lines = lines_with_word(&self.text, stem);
        match language {
            Language::C | Language::Cpp => {
                lines.any(|line| line.starts_with('#') && line.contains(&format!("{stem}.c")))
            }
            Language::Python => {
                lines.any(|line| line.starts_with("import ") || line.starts_with("from "))
            }
            Language::JavaScript => lines.any(|line| line.contains(&format!("/{stem}"))),
            // A class of the same package is used with no import.
            Language::Java => lines_with_word(&self.code(), stem).next().is_some(),
            Language::Rust => lines.any(|line| line.contains("mod ")),
            Language::Executable => false,
        }
    }
}

fn is_not_needed(base_name: &str) -> bool {
    PRECOMPILED_HEADERS.contains(&base_name) || MODULE_DESCRIPTIONS.contains(&base_name)
}

/// The lines that hold `word` as a whole name, without their indentation.
fn lines_with_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines()
        .map(str::trim_start)
        .filter(move |line| line.split(ends_a_name).any(|found| found == word))
}

fn ends_a_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_' && character != '-'
}
