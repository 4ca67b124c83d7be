//! Getting a built program or a script ready to run.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::submission::binary;
use crate::submission::file::File;
use crate::submission::language::Language;
use crate::submission::project::Executable;
use crate::submission::toolchain::{SYSTEM_FOLDERS, Toolchains, launch_with};
use crate::terminal::{Launch, Scratch};
use crate::text;

pub fn prepare(
    toolchains: &Toolchains,
    executable: &Executable,
    folder: &Scratch,
) -> Result<Launch> {
    match executable {
        Executable::InPlace(path) => {
            Ok(Launch { readable: vec![path.clone()], ..launch_with(path, &[]) })
        }
        Executable::Copied(file) if binary::is_script(&file.bytes) => {
            prepare_script(toolchains, file, folder)
        }
        Executable::Copied(file) => prepare_binary(file, folder),
    }
}

pub fn is_static(executable: &Executable) -> bool {
    matches!(executable, Executable::Copied(file) if binary::is_static(&file.bytes))
}

fn prepare_binary(file: &File, folder: &Scratch) -> Result<Launch> {
    let File { name, bytes } = file;
    if binary::is_elf(bytes) && !binary::is_for_this_machine(bytes) {
        bail!("{name} was built for another processor; give its source file instead");
    }
    if let Some(loader) = binary::loader(bytes)
        && !loader.exists()
    {
        bail!(
            "{name} needs {}, which this machine lacks; give its source file instead",
            loader.display()
        );
    }
    // A copy has a run bit even if a zip lost it, and is all of the folder that it can see.
    let copy = folder.put(file.base_name(), bytes)?;
    let sanitized = regex::bytes::Regex::new("__[atm]san_init")?.is_match(bytes);
    Ok(Launch { sanitized, ..launch_with(&copy, &[]) })
}

fn prepare_script(toolchains: &Toolchains, file: &File, folder: &Scratch) -> Result<Launch> {
    let name = file.base_name();
    let text = text::decode(&file.bytes);
    // A shell archive's payload must stay as it is.
    let has_payload = file.bytes.contains(&0);
    let copy = folder.put(name, if has_payload { &file.bytes } else { text.as_bytes() })?;
    let languages = languages_named_in(&text);
    let tools: Vec<_> =
        languages.into_iter().filter_map(|language| toolchains.tool(language).ok()).collect();
    let first_line = text.lines().next().unwrap_or_default();
    // The script's own path to an interpreter may be the student's, or outside the sandbox.
    if let Some(&language) = languages_named_in(first_line).first()
        && language.is_interpreted()
    {
        return Ok(Launch {
            args: vec![copy.into()],
            edits_lines: language == Language::JavaScript,
            ..launch_with(&toolchains.tool(language)?.path, &tools)
        });
    }
    let interpreter = interpreter_in(first_line);
    let is_there =
        SYSTEM_FOLDERS.iter().any(|folder| Path::new(folder).join(interpreter).is_file());
    ensure!(is_there, "{name} needs `{interpreter}`, which this machine lacks");
    Ok(launch_with(&copy, &tools))
}

/// The languages that a script seems to run, the interpreted ones first.
fn languages_named_in(text: &str) -> Vec<Language> {
    let mut languages = Language::WITH_SOURCE.to_vec();
    languages.retain(|language| {
        language.facts().word_in_scripts.is_some_and(|word| text.contains(word))
    });
    languages.sort_by_key(|language| !language.is_interpreted());
    languages
}

/// The command that a `#!` line runs, past `env` and its flags.
fn interpreter_in(first_line: &str) -> &str {
    let mut words = first_line.strip_prefix("#!").unwrap_or_default().split_whitespace();
    words.find(|word| !word.starts_with('-') && !word.ends_with("/env")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scripts_interpreter_is_found_behind_env() {
        assert_eq!(interpreter_in("#!/bin/sh -e"), "/bin/sh");
        assert_eq!(interpreter_in("#! /usr/bin/env -S ruby -w"), "ruby");
    }

    #[test]
    fn interpreters_come_before_java() {
        assert_eq!(languages_named_in("java A | node b"), [Language::JavaScript, Language::Java]);
    }
}
