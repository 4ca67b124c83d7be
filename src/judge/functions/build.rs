//! Building a program together with a way to call each of its functions.

use anyhow::Result;

use super::calls::{Callable, Callables};
use super::function::Function;
use crate::submission::{Build, BuildOptions, Builder, Project, Purpose, Source, is_nearly};

/// The index of the source where the program starts.
const MAIN_FILE: usize = 0;

/// Builds the game, and a way to call each function. No function stops the game being built.
pub fn build(
    builder: &Builder,
    project: &Project,
    options: &BuildOptions,
    functions: Vec<Function>,
) -> Result<(Build, Callables)> {
    let mut callables = Callables::default();
    if functions.is_empty() {
        return Ok((builder.build(project, options)?, callables));
    }
    // The harness's own warnings must not be errors, and the student's must stay so.
    let lenient_options = options.lenient();
    let harnessed = Harnessed {
        builder,
        project,
        options: lenient_options.as_ref().unwrap_or(options),
        code: project.sources.iter().map(Source::code).collect(),
    };
    let mut present = Vec::new();
    for function in functions {
        if harnessed.code.iter().any(|code| mentions(code, function.name)) {
            present.push(function);
        } else {
            callables.insert(function.name, Callable::No(absence(function.name, &harnessed.code)));
        }
    }
    // Usually each function's likeliest adapter fits, and then one build does for everything.
    if !present.is_empty() && lenient_options.is_none() {
        let likeliest: Vec<&str> = present.iter().map(|function| &*function.adapters[0]).collect();
        if let game @ Build::Ready(_) = harnessed.build(MAIN_FILE, &likeliest)? {
            for (number, function) in present.iter().enumerate() {
                callables.insert(function.name, Callable::InGame(number));
            }
            return Ok((game, callables));
        }
    }
    let game = builder.build(project, options)?;
    if let Build::Ready(_) = game {
        for function in &present {
            callables.insert(function.name, harnessed.build_apart(function)?);
        }
    }
    Ok((game, callables))
}

/// Builds a project with a harness added to one of its files.
struct Harnessed<'a> {
    builder: &'a Builder<'a>,
    project: &'a Project,
    options: &'a BuildOptions,
    /// Each source without its comments.
    code: Vec<String>,
}

impl Harnessed<'_> {
    fn build(&self, file: usize, adapters: &[&str]) -> Result<Build> {
        let mut sources = self.project.sources.clone();
        sources[file].text += &harness(adapters);
        self.builder.build_sources(self.project, &sources, self.options, Purpose::Play)
    }

    /// Tries each adapter in each file that may have the function, until one compiles.
    fn build_apart(&self, function: &Function) -> Result<Callable> {
        for (file, source) in self.project.sources.iter().enumerate() {
            let is_header = source.language.is_none();
            if is_header || file != MAIN_FILE && !mentions(&self.code[file], function.name) {
                continue;
            }
            for adapter in &function.adapters {
                if let Build::Ready(program) = self.build(file, &[adapter])? {
                    return Ok(Callable::Apart(program.into()));
                }
            }
        }
        Ok(Callable::No(format!(
            "`{}` cannot be called as `{}`",
            function.name, function.declaration
        )))
    }
}

/// The text to add to a student's file.
fn harness(adapters: &[&str]) -> String {
    let mut cases = String::new();
    for (number, adapter) in adapters.iter().enumerate() {
        cases += &format!("if (pg_function == {number}) {{ {adapter} }}\n");
    }
    // Only when needed: a header added after the student's code could clash with its names.
    let mut includes = String::new();
    for header in ["vector", "array"] {
        if cases.contains(&format!("std::{header}<")) {
            includes += &format!("#include <{header}>\n");
        }
    }
    format!("\n\n{includes}{}", include_str!("harness.c").replace("/* ADAPTERS */", &cases))
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

fn mentions(code: &str, name: &str) -> bool {
    identifiers(code).any(|identifier| identifier == name)
}

/// The message for a function that is not there, with the name that may have been meant for it.
fn absence(name: &str, code: &[String]) -> String {
    let mut all_names = code.iter().flat_map(|code| identifiers(code));
    match all_names.find(|other| is_nearly(other, name)) {
        Some(near) => format!("`{name}` is missing (there is a `{near}`; the name must match)"),
        None => format!("`{name}` is missing"),
    }
}

#[test]
fn a_missing_function_is_matched_with_a_near_name() {
    let code = ["bool noMatch(int s[]);".to_owned()];
    assert_eq!(
        absence("no_match", &code),
        "`no_match` is missing (there is a `noMatch`; the name must match)"
    );
    assert_eq!(absence("read_guess", &code), "`read_guess` is missing");
}
