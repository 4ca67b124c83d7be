//! A driver in C or C++.

use std::collections::BTreeSet;

use crate::submission::definitions::{defined_in, mains_in, renamed, without_main};
use crate::submission::file::base_name;
use crate::submission::language::Language;
use crate::submission::source::Source;
use crate::text::{pattern, replace};

const NAME: &str = ".driver";

/// How the driver is compiled with the student's code.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// After the student's chief file. It can then use classes and static functions that no header
    /// declares, and the compiler holds its declarations against the student's.
    OneUnit,
    /// The same, for a student who has pasted a header in place of including it.
    OneUnitWithoutHeaders,
    /// As a unit of its own, for whatever else the two cannot agree on.
    Apart,
}

pub fn joined(
    language: Language,
    sources: &[Source],
    driver: &Source,
    layout: Layout,
    end_mark: &str,
) -> Vec<Source> {
    let mut sources = without_mains(sources);
    if layout == Layout::Apart {
        sources.insert(0, unit(language, "", driver, end_mark, |_| false));
        return sources;
    }
    let chief = sources[0].clone();
    sources[0].language = None;
    // What the chief file has included must not be included again, as it may have no guard.
    let is_there = |name: &str| {
        layout == Layout::OneUnitWithoutHeaders
            || name.eq_ignore_ascii_case(chief.base_name())
            || included_by(&chief.text).any(|own| own == name)
    };
    let start = format!("#include \"{}\"\n", chief.name);
    let driver = with_names_of_its_own(driver, &sources);
    sources.insert(0, unit(language, &start, &driver, end_mark, is_there));
    sources
}

/// The driver with another name for each of its helpers, variables and macros that the student has too.
fn with_names_of_its_own(driver: &Source, sources: &[Source]) -> Source {
    let mut driver = driver.clone();
    for name in &own_names(&driver) & &sources.iter().flat_map(own_names).collect() {
        driver = renamed(&driver, &name, &format!("{name}_of_driver"));
    }
    driver
}

/// The macros, variables and functions that a source defines. Of what is inside braces, only constants count.
fn own_names(source: &Source) -> BTreeSet<String> {
    let code = source.code();
    let definition = pattern!(
        r"(?m)^\s*#\s*define\s+(\w+)|\b(?:int|long|double|float|char|bool|void|size_t|string|auto)[\s*]+(\w+)\s*(?:[=;\[]|\([^;{}()]*\)\s*\{)"
    );
    let mut names = BTreeSet::new();
    for found in definition.captures_iter(&code) {
        let (before, [name]) = (&code[..found.get_match().start()], found.extract().1);
        let is_outermost = before.matches('{').count() == before.matches('}').count();
        let is_constant = !name.contains(char::is_lowercase);
        if (is_outermost || is_constant) && name != "main" && !before.trim_end().ends_with("extern")
        {
            names.insert(name.into());
        }
    }
    names
}

pub fn defines_function(source: &Source, name: &str) -> bool {
    defined_in(source).contains(name)
        && source.code().split(name).skip(1).any(|after| after.trim_start().starts_with('('))
}

fn without_mains(sources: &[Source]) -> Vec<Source> {
    sources.iter().map(|source| Source { text: without_main(source), ..source.clone() }).collect()
}

fn include() -> &'static regex::Regex {
    pattern!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#)
}

/// The base names of the files that are included in quotes.
fn included_by(text: &str) -> impl Iterator<Item = &str> {
    include().captures_iter(text).map(|found| base_name(found.extract::<1>().1[0]))
}

/// `start`, and then the driver, made to print `end_mark` when its `main` returns or it calls `exit`.
fn unit(
    language: Language,
    start: &str,
    driver: &Source,
    end_mark: &str,
    is_there: impl Fn(&str) -> bool,
) -> Source {
    let code = driver.code();
    let mut edits = Vec::new();
    for main in mains_in(&code) {
        let guard = "__attribute__((cleanup(playgrade_end))) char playgrade_guard = 0;";
        edits.push((main.body.start..main.body.start, guard.to_owned()));
    }
    for call in pattern!(r"(?-u)\b(std::)?exit\s*\(").find_iter(&code) {
        edits.push((call.range(), "playgrade_exit(".into()));
    }
    let mut headers = String::new();
    for found in include().captures_iter(&driver.text) {
        let (name, directive) = (&found[1], found.get_match());
        // The student's file may have another name than the one that the driver includes.
        if !is_there(base_name(name)) && Language::of(name).is_none() {
            headers += &format!("#if __has_include(\"{name}\")\n#include \"{name}\"\n#endif\n");
        }
        edits.push((directive.range(), String::new()));
    }
    let text = format!(
        "{start}#include <stdio.h>\n#include <stdlib.h>\n{headers}\
         static void playgrade_end(char *unused) {{ (void)unused; fputs(\"{end_mark}\", stdout); }}\n\
         __attribute__((noreturn, unused)) static void playgrade_exit(int status) {{ playgrade_end(0); exit(status); }}\n\
         #line 1 {:?}\n{}",
        driver.base_name(),
        replace(&driver.text, edits)
    );
    Source { name: NAME.into(), text, language: Some(language) }
}
