//! The kit that an instructor hands out. No solution and no hidden script is in it.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{marking_flags, packed, this_program};
use crate::assignment::Assignment;
use crate::assignment::student_copy::without_hidden_checks;
use crate::cli::args::Options;
use crate::cli::{NewFile, show, write_new};
use crate::games;
use crate::submission::{Builder, Language};
use crate::text::one_line;

pub fn write(
    assignment: &Assignment,
    out: &Path,
    with_grade: bool,
    options: &Options,
) -> Result<()> {
    let (mut files, name) = packed(&without_hidden_checks(assignment)?);
    let (source, skeleton) = skeleton(assignment);
    ensure!(
        source.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)),
        "make cannot build a file named `{source}`; change `file_name`"
    );
    let mut objects = String::new();
    if let Some(library) = games::named(assignment.manifest.judge()).and_then(|game| game.library) {
        let runner = options.runner()?;
        let object = std::fs::read(Builder::new(&runner, vec![library]).object(library.name)?)?;
        files.extend(library.files().map(|(name, text)| NewFile::new(name, text)));
        files.push(NewFile::new(format!("{}.o", library.name), object));
        objects = format!(" {}.o", library.name);
    }
    let stem = source.rsplit_once('.').map_or("program", |(stem, _)| stem);
    let build = |compiler: &str| {
        format!("{stem}: {source}{objects}\n\t{compiler} -Wall -g -o $@ $^ -lm\n\n")
    };
    let makefile = format!(
        "GRADE ?= {}\n\n{}check:\n\t$(GRADE) -a {name}{} {source}\n\n.PHONY: check\n",
        if with_grade { "./grade" } else { "grade" },
        match Language::of(&source) {
            Some(Language::C) => build("$(CC)"),
            Some(Language::Cpp) => build("$(CXX)"),
            _ => String::new(),
        },
        marking_flags(options),
    );
    files.extend([NewFile::new(&source, skeleton), NewFile::new("Makefile", makefile)]);
    files.extend(with_grade.then(this_program).transpose()?);
    write_new(out, &files)?;
    show(&format!(
        "Wrote the starter kit to {}. Students edit {source} and run `make check`.\n",
        one_line(&out.to_string_lossy())
    ))
}

/// The file that students start from: its name and its text.
fn skeleton(assignment: &Assignment) -> (String, String) {
    let manifest = &assignment.manifest;
    let accepted = manifest
        .languages
        .iter()
        .flatten()
        .copied()
        .find(|&language| language != Language::Executable);
    let built_in = games::named(manifest.judge()).map(|game| game.skeleton).filter(|(name, _)| {
        manifest
            .languages
            .as_ref()
            .is_none_or(|all| all.contains(&Language::of(name).unwrap_or(Language::C)))
    });
    let named = manifest.file_name.as_deref().or(built_in.map(|(name, _)| name));
    let language = named.and_then(Language::of).or(accepted).unwrap_or(Language::C);
    let (name, text) = built_in
        .filter(|(name, _)| Language::of(name) == Some(language))
        .unwrap_or(language.empty_program());
    (named.unwrap_or(name).into(), text.into())
}
