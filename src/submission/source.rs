//! Which of a student's files are the program.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::language::without_comments;
use super::{File, Language, Library, Submission, entry_point};
use crate::text::{self, pattern};

pub const SEVERAL_PROGRAMS: &str = "there is more than one program here";

/// A source file or a header, decoded.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// `None` for a header, or a file that another one includes.
    pub language: Option<Language>,
}

impl Source {
    /// The text without comments or literals.
    pub fn code(&self) -> String {
        without_comments(&self.text)
    }

    pub fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub(super) fn stem(&self) -> &str {
        self.base_name().rsplit_once('.').map_or(self.base_name(), |(stem, _)| stem)
    }
}

/// One program, ready to be built.
pub struct Project {
    pub language: Language,
    /// The file where it starts comes first. Empty for an executable.
    pub sources: Vec<Source>,
    pub executable: Option<Executable>,
    /// Files that the program names, such as a word list. Each game gets a copy.
    pub data: Vec<File>,
}

pub enum Executable {
    Copied(File),
    InPlace(PathBuf),
}

impl Project {
    pub fn choose(submission: &Submission, libraries: &[&Library]) -> Result<Self> {
        if let Some(path) = &submission.unreadable {
            return Ok(Self::prebuilt(Executable::InPlace(path.clone())));
        }
        let mut sources: Vec<Source> =
            submission.files.iter().filter_map(|file| as_source(file, libraries)).collect();
        let Some(main) = entry_point::find(&sources)? else {
            return Ok(Self::prebuilt(Executable::Copied(executable(&submission.files)?.clone())));
        };
        let main = sources.remove(main);
        let mut language = main.language.unwrap_or(Language::C);
        let related =
            |other: Language| other == language || other.is_c_family() && language.is_c_family();
        // A second copy of the program, as in a backup folder, would be defined twice.
        sources.retain(|source| source.language.is_none_or(related) && source.text != main.text);
        let would_break_the_build = |source: &Source| {
            language.is_c_family() && language.has_entry_point(&source.code())
                || source.text.contains("org.junit")
        };
        sources.retain(|source| !(entry_point::is_aside(source) && would_break_the_build(source)));
        sources.insert(0, main);
        for at in 1..sources.len() {
            if language.is_c_family()
                && sources.iter().any(|other| language.pulls_in(other, sources[at].stem()))
            {
                sources[at].language = None;
            }
        }
        if sources.iter().any(|source| source.language == Some(Language::Cpp)) {
            language = Language::Cpp;
        }
        let is_data = |file: &&File| {
            pattern!(r"(?i-u)\.(txt|dat|csv|json)$").is_match(&file.name)
                && sources.iter().any(|source| source.text.contains(file.base_name()))
        };
        let data = submission.files.iter().filter(is_data);
        // Under the path by which the program opens it, if that has folders.
        let as_opened = |file: &File| {
            let mut paths = [&*file.name]
                .into_iter()
                .chain(file.name.match_indices('/').map(|(slash, _)| &file.name[slash + 1..]));
            let name = paths
                .find(|path| sources.iter().any(|source| source.text.contains(path)))
                .unwrap_or(file.base_name());
            File { name: name.into(), bytes: file.bytes.clone() }
        };
        let data = data.map(as_opened).collect();
        Ok(Self { language, sources, executable: None, data })
    }

    pub(super) fn prebuilt(executable: Executable) -> Self {
        Self {
            language: Language::Executable,
            sources: Vec::new(),
            executable: Some(executable),
            data: Vec::new(),
        }
    }

    /// The name of the file where the program starts.
    pub fn name(&self) -> String {
        match &self.executable {
            Some(Executable::Copied(file)) => file.base_name().into(),
            Some(Executable::InPlace(path)) => {
                path.file_name().unwrap_or_default().to_string_lossy().into()
            }
            None => self.sources[0].base_name().into(),
        }
    }

    /// Whether it is written with curses, and so draws a whole screen in place of lines of text.
    pub fn uses_curses(&self) -> bool {
        let import =
            pattern!(r"(?m)^\s*(#\s*include\s*<(\w+/)?n?cursesw?\.h>|(import|from) curses\b)");
        self.sources.iter().any(|source| import.is_match(&source.text))
    }

    /// All the text in the program, source or not.
    pub fn text(&self) -> String {
        match &self.executable {
            Some(Executable::Copied(file)) => String::from_utf8_lossy(&file.bytes).into(),
            _ => self.sources.iter().flat_map(|source| [&source.text, "\n"]).collect(),
        }
    }
}

fn as_source(file: &File, libraries: &[&Library]) -> Option<Source> {
    let name = file.base_name().to_lowercase();
    let mut language = Language::of(&name);
    // The grader supplies these itself.
    let supplied = ["stdafx.cpp", "pch.cpp"].contains(&&*name)
        || libraries.iter().any(|library| library.replaces.contains(&&*name));
    let is_header = [".h", ".hpp", ".hh"].iter().any(|extension| name.ends_with(extension));
    // Eclipse adds these. The program is built without modules, and runs the same.
    let describes_a_module = ["module-info.java", "package-info.java"].contains(&&*name);
    if supplied || describes_a_module || language.is_none() && !is_header {
        return None;
    }
    let text = text::decode(&file.bytes);
    // `.C` is C++ on Unix and C on Windows.
    if file.name.ends_with(".C") && pattern!(r"iostream|namespace|std::").is_match(&text) {
        language = Some(Language::Cpp);
    }
    let name = file.name.trim_end_matches(".txt").to_owned();
    (is_header || !text.trim().is_empty()).then_some(Source { name, text, language })
}

pub(super) fn several<'a>(names: impl Iterator<Item = &'a str>) -> String {
    format!("{SEVERAL_PROGRAMS}: {}; keep only the one to grade", list(names))
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    text::clip(&names.collect::<Vec<_>>().join(", "), 300)
}

/// A script, or an ELF file that is not an object file.
pub(super) fn is_runnable(bytes: &[u8]) -> bool {
    bytes.starts_with(b"#!")
        || bytes.starts_with(b"\x7fELF") && bytes.get(16) != Some(&1)
        || cfg!(target_os = "macos") && is_for_macos(bytes)
}

fn is_for_macos(bytes: &[u8]) -> bool {
    // A universal binary starts as a Java class does, but then counts a few processors.
    matches!(
        bytes,
        [0xcf | 0xce, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 1..=8, ..]
    )
}

fn executable(files: &[File]) -> Result<&File> {
    let runnable: Vec<&File> = files.iter().filter(|file| is_runnable(&file.bytes)).collect();
    match runnable[..] {
        [file] => return Ok(file),
        [_, _, ..] => bail!(several(runnable.iter().map(|file| &*file.name))),
        [] => {}
    }
    for File { name, bytes } in files {
        let system = match &bytes[..] {
            [b'M', b'Z', ..] => "Windows",
            bytes if is_for_macos(bytes) => "macOS",
            _ if Language::of(name).is_some() || bytes.is_empty() && files.len() == 1 => {
                bail!("{name} is empty")
            }
            _ => continue,
        };
        bail!("{name} is a {system} program, which cannot run here; give its source file instead");
    }
    if files.is_empty() {
        bail!("there are no files to grade");
    }
    bail!(
        "found no program, only {}; give a source file in C, C++, Python, Java, JavaScript or Rust, an executable, or a zip",
        list(files.iter().map(|file| &*file.name))
    )
}
