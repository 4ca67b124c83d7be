//! Which of a student's files are the program.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::file::{self, File};
use super::language::Language;
use super::provided::Provided;
use super::request::Request;
use super::source::Source;
use super::student_files::Submission;
use super::{binary, called_files, entry_point, other_copies, problem_set};
use crate::text::pattern;

/// One program, ready to be built.
pub struct Project {
    pub language: Language,
    /// The file where it starts comes first. Empty for an executable.
    pub sources: Vec<Source>,
    pub executable: Option<Executable>,
    /// Files that the program names, such as a word list. Each game gets a copy.
    pub data: Vec<File>,
    pub provided: Provided,
    /// It runs in place of the student's `main`. The first source is then the one that it calls most.
    pub driver: Option<Source>,
    /// What the handout calls the first source.
    pub handouts_name: Option<String>,
    /// The names of other files that may be the one that the student meant, in place of the first source.
    pub other_copies: Vec<String>,
}

pub enum Executable {
    Copied(File),
    /// It may be run but not read, so it cannot be copied.
    InPlace(PathBuf),
}

impl Project {
    pub fn choose(submission: &Submission, request: &Request) -> Result<Self> {
        if let (Some(path), None) = (&submission.unreadable, &request.entry.driver) {
            return Ok(Self::prebuilt(Executable::InPlace(path.clone())));
        }
        let files = request.provided.put_in_place_of(&submission.files);
        let all_sources: Vec<Source> = files.iter().filter_map(Source::read).collect();
        let sources = all_sources.clone();
        let mut sources = match &request.entry.driver {
            Some(driver) => called_files::choose(sources, driver, request)?,
            None => program_among(sources, request)?,
        };
        if sources.is_empty() {
            let file = executable_among(&submission.files, request)?;
            return Ok(Self::prebuilt(Executable::Copied(file.clone())));
        }
        let driver = request.entry.driver.clone();
        let mut language = driver.as_ref().unwrap_or(&sources[0]).language.unwrap_or(Language::C);
        if language.is_c_family() {
            treat_included_files_as_headers(&mut sources, language);
        }
        if sources.iter().any(|source| source.language == Some(Language::Cpp)) {
            language = Language::Cpp;
        }
        let mut data: Vec<File> = files.iter().filter_map(|file| as_data(file, &sources)).collect();
        data.retain(|file| {
            request.outputs.iter().all(|output| file::base_name(output) != file.base_name())
        });
        Ok(Self {
            data,
            other_copies: other_copies::of(&sources[0], &all_sources, request),
            provided: request.provided.clone(),
            driver,
            handouts_name: request.entry.program.clone().or(request.file_name.clone()),
            ..Self::of_sources(language, sources)
        })
    }

    pub fn of_sources(language: Language, sources: Vec<Source>) -> Self {
        Self {
            language,
            sources,
            executable: None,
            data: Vec::new(),
            provided: Provided::default(),
            driver: None,
            handouts_name: None,
            other_copies: Vec::new(),
        }
    }

    pub(super) fn prebuilt(executable: Executable) -> Self {
        Self { executable: Some(executable), ..Self::of_sources(Language::Executable, Vec::new()) }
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

/// The sources of the program that is asked for, with the one where it starts first. None, if it has no source.
fn program_among(mut sources: Vec<Source>, request: &Request) -> Result<Vec<Source>> {
    let wanted = request.entry.program.as_deref();
    let named = wanted.and_then(|wanted| problem_set::find(wanted, &sources));
    let start = match (wanted, named) {
        (_, Some(named)) => Some(named),
        (Some(wanted), None) if !request.other_programs.is_empty() && !sources.is_empty() => {
            return problem_set::missing(wanted, &sources);
        }
        _ => entry_point::find(&sources)?,
    };
    let Some(start) = start else { return Ok(Vec::new()) };
    let main = sources.remove(start);
    sources.retain(|source| is_built_with(source, &main, main.language.unwrap_or(Language::C)));
    if named.is_some() {
        problem_set::drop_other_programs(&mut sources, &main, request);
    }
    sources.insert(0, main);
    Ok(sources)
}

fn executable_among<'a>(files: &'a [File], request: &Request) -> Result<&'a File> {
    let Some(wanted) = &request.entry.program else { return only_executable(files) };
    let is_it = |file: &&File| {
        problem_set::is_named(&file.name, wanted) && binary::is_runnable(&file.bytes)
    };
    match files.iter().find(is_it) {
        Some(file) => Ok(file),
        None if request.other_programs.is_empty() => only_executable(files),
        None => problem_set::missing(wanted, &[]),
    }
}

/// Whether `source` belongs to the program that starts in `main`, which is in `language`.
fn is_built_with(source: &Source, main: &Source, language: Language) -> bool {
    if source.language.is_some_and(|other| !other.mixes_with(language)) {
        return false;
    }
    // A second copy of the program, as in a backup folder, would be defined twice.
    if source.text == main.text {
        return false;
    }
    !(entry_point::is_aside(source) && would_break_the_build(source, language))
}

/// A second `main` does not link, and JUnit is not installed.
fn would_break_the_build(source: &Source, language: Language) -> bool {
    let has_a_second_main = language.is_c_family() && language.has_entry_point(&source.code());
    has_a_second_main || source.text.contains("org.junit")
}

/// After `#include "cards.c"`, compiling `cards.c` as well would define everything twice.
fn treat_included_files_as_headers(sources: &mut [Source], language: Language) {
    for index in 1..sources.len() {
        if sources.iter().any(|other| other.pulls_in(&sources[index], language)) {
            sources[index].language = None;
        }
    }
}

/// If `file` is data that the program names: the file, under the path by which it is opened.
fn as_data(file: &File, sources: &[Source]) -> Option<File> {
    if !pattern!(r"(?i-u)\.(txt|dat|csv|json)$").is_match(&file.name) {
        return None;
    }
    let mut longest_first = [&*file.name].into_iter().chain(file::inner_paths(&file.name));
    let name =
        longest_first.find(|path| sources.iter().any(|source| source.text.contains(path)))?;
    Some(File { name: name.into(), bytes: file.bytes.clone() })
}

/// The one file that can be run as it is. The error says why there is none.
fn only_executable(files: &[File]) -> Result<&File> {
    ensure!(!files.is_empty(), "there are no files to grade");
    let runnable: Vec<&File> =
        files.iter().filter(|file| binary::is_runnable(&file.bytes)).collect();
    match runnable[..] {
        [] => bail!(why_nothing_runs(files)),
        [file] => Ok(file),
        _ => bail!(entry_point::several_programs(runnable.iter().map(|file| &*file.name))),
    }
}

fn why_nothing_runs(files: &[File]) -> String {
    for File { name, bytes } in files {
        if let Some(system) = other_system(bytes) {
            return format!(
                "{name} is a {system} program, which cannot run here; give its source file instead"
            );
        }
        // A source file with anything in it would have been taken for the program.
        if Language::of(name).is_some() || (bytes.is_empty() && files.len() == 1) {
            return format!("{name} is empty");
        }
    }
    let [languages @ .., last_language] = Language::WITH_SOURCE.map(Language::name);
    format!(
        "found no program, only {}; give a source file in {} or {last_language}, an executable, or a zip",
        file::list(files.iter().map(|file| &*file.name)),
        languages.join(", ")
    )
}

fn other_system(bytes: &[u8]) -> Option<&'static str> {
    if binary::is_for_windows(bytes) {
        Some("Windows")
    } else if binary::is_for_macos(bytes) {
        Some("macOS")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(files: &[(&str, &str)]) -> Result<Project> {
        let files =
            files.iter().map(|&(name, text)| File { name: name.into(), bytes: text.into() });
        Project::choose(
            &Submission { files: files.collect(), unreadable: None },
            &Request::default(),
        )
    }

    #[test]
    fn an_included_file_is_not_compiled_and_a_backup_is_left_out() {
        let main = "#include \"cards.c\"\nint main() {}";
        let project =
            choose(&[("cards.c", "int x;"), ("main.c", main), ("old/main.c", main)]).unwrap();
        let sources: Vec<_> =
            project.sources.iter().map(|source| (&*source.name, source.language)).collect();
        assert_eq!(sources, [("main.c", Some(Language::C)), ("cards.c", None)]);
    }

    #[test]
    fn data_is_kept_under_the_path_that_the_program_opens() {
        let files =
            [("lab/a.py", "open('data/words.txt')"), ("lab/data/words.txt", ""), ("notes.txt", "")];
        let names: Vec<_> =
            choose(&files).unwrap().data.into_iter().map(|file| file.name).collect();
        assert_eq!(names, ["data/words.txt"]);
    }

    #[test]
    fn a_hand_in_with_no_program_is_told_why() {
        assert_eq!(choose(&[("a.c", " ")]).err().unwrap().to_string(), "a.c is empty");
        assert_eq!(
            choose(&[("a.pdf", "%PDF")]).err().unwrap().to_string(),
            "found no program, only a.pdf; give a source file in C, C++, Python, Java, JavaScript or Rust, an executable, or a zip"
        );
    }
}
