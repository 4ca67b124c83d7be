//! The kit that an instructor hands out. No solution and no hidden script is in it.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{marking_flags, packed, this_program};
use crate::assignment::manifest::{self, JudgeName};
use crate::assignment::{Assignment, Folder};
use crate::cli::args::Options;
use crate::cli::{NewFile, show, write_new};
use crate::submission::{Builder, Language, RANDOMGRID};
use crate::text::one_line;

pub fn write(
    assignment: &Assignment,
    out: &Path,
    with_grade: bool,
    options: &Options,
) -> Result<()> {
    let (mut files, name) = packed(&without_hidden(assignment)?);
    let (source, skeleton) = skeleton(assignment);
    ensure!(
        source.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)),
        "make cannot build a file named `{source}`; change `file_name`"
    );
    let mut objects = "";
    if assignment.manifest.judge == JudgeName::MemoryQuiz {
        let runner = options.runner()?;
        let object = std::fs::read(Builder::new(&runner).object("randomgrid")?)?;
        files.extend(RANDOMGRID.map(|(name, text)| NewFile::new(name, text)));
        files.push(NewFile::new("randomgrid.o", object));
        objects = " randomgrid.o";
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
    let built_in = assignment.skeleton().filter(|(name, _)| {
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

/// The folder without its hidden checks' scripts, files and settings, and without the manifest's comments.
fn without_hidden(assignment: &Assignment) -> Result<Folder> {
    let mut folder = assignment.folder.clone();
    let hidden: Vec<&str> =
        assignment.checks.iter().filter(|check| check.hidden).map(|check| &*check.id).collect();
    let Some(text) = folder.text(manifest::FILE).filter(|_| !hidden.is_empty()) else {
        return Ok(folder);
    };
    let is_script = |id: &str| assignment.judge.script(id).is_some_and(|script| script.name == id);
    folder.files.retain(|file, _| {
        !file.rsplit_once('.').is_some_and(|(stem, _)| hidden.contains(&stem) && is_script(stem))
            || assignment.manifest.named_files().contains(file)
    });
    let variety_is_left = folder.files.keys().any(|file| file.ends_with(".outcomes"));
    let mut settings: toml::Table = text.parse()?;
    settings.entry("title").or_insert(assignment.title().into());
    if let Some(checks) = settings.get_mut("checks").and_then(toml::Value::as_table_mut) {
        checks.retain(|id, _| {
            !(hidden.contains(&id) && is_script(id)) && (id != "variety" || variety_is_left)
        });
        for (id, check) in
            checks.iter_mut().filter_map(|(id, check)| Some((id, check.as_table_mut()?)))
        {
            let names_hidden = |value: &toml::Value| {
                value
                    .as_str()
                    .is_some_and(|script| hidden.contains(&script.trim_end_matches(".in")))
            };
            check.retain(|key, value| {
                !(key == "script" && names_hidden(value)
                    || hidden.contains(&&**id) && ["hint", "description"].contains(&key))
            });
        }
    }
    // They fix the solution's game, which may give a hidden one away. Only `record` uses them.
    settings.remove("reference_args");
    folder.files.insert(manifest::FILE.into(), settings.to_string().into_bytes());
    let still_named = manifest::Manifest::of(&folder)?.named_files();
    folder.files.retain(|file, _| {
        still_named.contains(file) || !assignment.manifest.named_files().contains(file)
    });
    ensure!(
        !folder.scripts().is_empty(),
        "every check is hidden, so students would have nothing to run"
    );
    Ok(folder)
}
