//! The kit that an instructor hands out. No solution and no hidden script is in it.

use std::path::Path;

use anyhow::{Result, ensure};

use super::bundle::{assignment_files, grading_arguments, this_program};
use crate::assignment::student_copy::without_hidden_checks;
use crate::assignment::{Assignment, Manifest};
use crate::cli::args::Options;
use crate::cli::new_files::{NewFile, write_new};
use crate::cli::output::show;
use crate::cli::prepare;
use crate::games;
use crate::submission::{Builder, Language, Library};
use crate::text::one_line;

pub fn write(
    assignment: &Assignment,
    out: &Path,
    with_grade: bool,
    options: &Options,
) -> Result<()> {
    let folder = without_hidden_checks(assignment)?;
    let skeleton = skeleton(&assignment.manifest);
    let source = skeleton.name.clone();
    ensure!(
        source.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)),
        "make cannot build a file named `{source}`; change `file_name`"
    );
    let library = games::named(assignment.manifest.judge()).and_then(|game| game.library);
    let grade = if with_grade { "./grade" } else { "grade" };
    let makefile = makefile(&source, library, grade, &grading_arguments(&folder, options));

    let mut files = assignment_files(&folder);
    if let Some(library) = library {
        files.extend(library_files(library, options)?);
    }
    files.extend([skeleton, NewFile::new("Makefile", makefile)]);
    if with_grade {
        files.push(this_program()?);
    }
    write_new(out, &files)?;
    show(&format!(
        "Wrote the starter kit to {}. Students edit {source} and run `make check`.\n",
        one_line(&out.to_string_lossy())
    ))
}

/// A library's own files, and its object file as compiled here.
fn library_files(library: &'static Library, options: &Options) -> Result<Vec<NewFile>> {
    let runner = prepare::runner(options)?;
    let object = std::fs::read(Builder::new(&runner, vec![library]).object(library.name)?)?;
    let mut files = Vec::new();
    files.extend(library.files().map(|(name, text)| NewFile::new(name, text)));
    files.push(NewFile::new(format!("{}.o", library.name), object));
    Ok(files)
}

fn makefile(source: &str, library: Option<&Library>, grade: &str, arguments: &str) -> String {
    let build = build_rule(source, library);
    format!(
        "GRADE ?= {grade}\n\n{build}check:\n\t$(GRADE) -a {arguments} {source}\n\n.PHONY: check\n"
    )
}

/// Only C and C++ get a rule.
fn build_rule(source: &str, library: Option<&Library>) -> String {
    let compiler = match Language::of(source) {
        Some(Language::C) => "$(CC)",
        Some(Language::Cpp) => "$(CXX)",
        _ => return String::new(),
    };
    let program = source.rsplit_once('.').map_or("program", |(stem, _)| stem);
    let object = library.map(|library| format!(" {}.o", library.name)).unwrap_or_default();
    format!("{program}: {source}{object}\n\t{compiler} -Wall -g -o $@ $^ -lm\n\n")
}

/// The file that students start from: a built-in game's own if it is in the right language, and
/// otherwise an empty program.
fn skeleton(manifest: &Manifest) -> NewFile {
    let built_in = accepted_built_in_skeleton(manifest);
    let wanted_name = manifest.file_name.as_deref().or(built_in.map(|(name, _)| name));
    let mut accepted = manifest.languages.iter().flatten().copied();
    let first_accepted = accepted.find(|&language| language != Language::Executable);
    let language = wanted_name.and_then(Language::of).or(first_accepted).unwrap_or(Language::C);
    let (usual_name, text) = match built_in {
        Some((name, text)) if Language::of(name) == Some(language) => (name, text),
        _ => language.empty_program(),
    };
    NewFile::new(wanted_name.unwrap_or(usual_name), text)
}

/// The name and text of a built-in game's skeleton, unless the manifest rules out its language.
fn accepted_built_in_skeleton(manifest: &Manifest) -> Option<(&'static str, &'static str)> {
    let (name, text) = games::named(manifest.judge())?.skeleton;
    let language = Language::of(name).unwrap_or(Language::C);
    let is_accepted =
        manifest.languages.as_ref().is_none_or(|accepted| accepted.contains(&language));
    if is_accepted { Some((name, text)) } else { None }
}
