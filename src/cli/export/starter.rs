//! The kit that an instructor hands out. No hidden script is in it, and no solution unless that is asked for.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::bundle::{assignment_files, grading_arguments, this_program};
use super::platform;
use crate::assignment::manifest::SOLUTION;
use crate::assignment::student_copy::{withhold_solution, without_hidden_checks};
use crate::assignment::{Assignment, Folder, Manifest};
use crate::cli::args::Options;
use crate::cli::new_files::{NewFile, write_new};
use crate::cli::output::{show, tell};
use crate::cli::prepare;
use crate::games;
use crate::submission::{Builder, Language, Provided};
use crate::text::one_line;

pub fn write(
    assignment: &Assignment,
    out: &Path,
    with_grade: bool,
    with_solution: bool,
    options: &Options,
) -> Result<()> {
    let mut folder = without_hidden_checks(assignment)?;
    let has_solution = assignment.manifest.judge() == SOLUTION;
    ensure!(has_solution || !with_solution, "--with-solution is only for judge = \"{SOLUTION}\"");
    if !with_solution {
        withhold_solution(&mut folder)?;
    }
    let skeletons = skeletons(&folder)?;
    let sources: Vec<String> = skeletons.iter().map(|skeleton| skeleton.name.clone()).collect();
    let built_in =
        games::named(assignment.manifest.judge()).map(|game| (game.provide)()).unwrap_or_default();
    let provided = folder.provided(&assignment.manifest).and(built_in.clone());
    for name in sources.iter().chain(provided.files.iter().map(|file| &file.name)) {
        ensure!(
            name.chars().all(|c| c.is_ascii_alphanumeric() || "._-/".contains(c)),
            "make cannot build a file named `{name}`; change `file_name`, `program` or `provide`"
        );
    }
    let grade = if with_grade { "./grade" } else { "grade" };
    let makefile = makefile(&sources, &provided, grade, &grading_arguments(&folder, options));

    let mut files = assignment_files(&folder);
    files.extend(provided.files.iter().map(|file| NewFile::new(&file.name, file.bytes.clone())));
    files.extend(object_files(&built_in, options)?);
    files.extend(skeletons);
    files.push(NewFile::new("Makefile", makefile));
    let mut runs_on = None;
    if with_grade {
        let program = this_program()?;
        runs_on = Some(platform::where_it_runs(OS, ARCH, &program.bytes)?);
        files.push(program);
    }
    write_new(out, &files)?;
    if let Some(runs_on) = runs_on {
        show(&runs_on)?;
    }
    if is_c_for_want_of_a_language(&assignment.manifest, &sources) {
        tell("note", "the skeleton is in C; for another language, set `file_name` or `languages`");
    }
    if with_solution {
        tell(
            "note",
            "the kit holds your solution, and students can read it in assignment/solution.json",
        );
    } else if has_solution {
        tell(
            "note",
            "the kit leaves your solution out. A self-check sees only that the program starts, and plays any scripts; it lacks `rules` and `variety`. --with-solution adds them, and lets students read the solution.",
        );
    }
    show(&format!(
        "Wrote the starter kit to {}. Students edit {} and run `make check`.\n",
        one_line(&out.to_string_lossy()),
        sources.join(", ")
    ))
}

fn is_c_for_want_of_a_language(manifest: &Manifest, skeletons: &[String]) -> bool {
    let (usual_name, _) = Language::C.empty_program();
    manifest.file_name.is_none() && manifest.languages.is_none() && skeletons == [usual_name]
}

/// A built-in game's handout promises its library already compiled.
fn object_files(provided: &Provided, options: &Options) -> Result<Vec<NewFile>> {
    let mut files = Vec::new();
    for unit in provided.sources_in(Language::C) {
        let runner = prepare::runner(options)?;
        let builder = Builder::new(&runner);
        let object = builder
            .provided_object(provided, &unit)?
            .with_context(|| format!("the C compiler cannot build {}", unit.name))?;
        files.push(NewFile::new(object_name(&unit.name), std::fs::read(object)?));
    }
    Ok(files)
}

fn stem(source: &str) -> &str {
    source.rsplit_once('.').map_or("program", |(stem, _)| stem)
}

fn object_name(source: &str) -> String {
    format!("{}.o", stem(source))
}

fn makefile(sources: &[String], provided: &Provided, grade: &str, arguments: &str) -> String {
    let rules: String = sources.iter().map(|source| build_rule(source, provided)).collect();
    let hand_in = if let [only] = sources { only } else { "." };
    format!(
        "GRADE ?= {grade}\n\n{rules}check:\n\t$(GRADE) -a {arguments} {hand_in}\n\n.PHONY: check\n"
    )
}

/// Only C and C++ get a rule.
fn build_rule(source: &str, provided: &Provided) -> String {
    let compiler = match Language::of(source) {
        Some(Language::C) => "$(CC)",
        Some(Language::Cpp) => "$(CXX)",
        _ => return String::new(),
    };
    let objects: String = provided
        .sources_in(Language::C)
        .iter()
        .map(|unit| format!(" {}", object_name(&unit.name)))
        .collect();
    // A provided header may be included in angle brackets.
    let headers = if provided.files.is_empty() { "" } else { " -I." };
    format!("{}: {source}{objects}\n\t{compiler} -Wall -g{headers} -o $@ $^ -lm\n\n", stem(source))
}

/// A file to start from for each program that students are told of.
fn skeletons(folder: &Folder) -> Result<Vec<NewFile>> {
    let manifest = folder.manifest()?;
    let mut drivers = folder.scripts().into_iter().filter_map(|script| manifest.driver_of(script));
    let drivers_language = drivers.next().and_then(Language::of);
    let programs = manifest.programs();
    if programs.is_empty() {
        return Ok(vec![skeleton(&manifest, manifest.file_name.as_deref(), drivers_language)]);
    }
    Ok(programs.iter().map(|name| skeleton(&manifest, Some(name), drivers_language)).collect())
}

/// The file that students start from: a built-in game's own if it is in the right language, and
/// otherwise an empty program.
fn skeleton(
    manifest: &Manifest,
    name: Option<&str>,
    drivers_language: Option<Language>,
) -> NewFile {
    let built_in = accepted_built_in_skeleton(manifest);
    let wanted_name = name.or(built_in.map(|(name, _)| name));
    let mut accepted = manifest.languages.iter().flatten().copied();
    let first_accepted = accepted.find(|&language| language != Language::Executable);
    let language = wanted_name
        .and_then(Language::of)
        .or(drivers_language)
        .or(first_accepted)
        .unwrap_or(Language::C);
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
