//! What an export holds so that grading works on another machine.

use anyhow::{Context, Result};

use crate::assignment::{FOLDER_IN_AN_EXPORT, Folder};
use crate::cli::args::Options;
use crate::cli::new_files::NewFile;

pub fn this_program() -> Result<NewFile> {
    let bytes = std::env::current_exe()
        .and_then(std::fs::read)
        .context("cannot read the grade program itself")?;
    Ok(NewFile::program("grade", bytes))
}

/// A built-in needs no files, because they are inside `grade`.
pub fn assignment_files(folder: &Folder) -> Vec<NewFile> {
    let mut files = Vec::new();
    if !folder.is_built_in() {
        for (name, bytes) in &folder.files {
            files.push(NewFile::new(format!("{FOLDER_IN_AN_EXPORT}/{name}"), bytes.clone()));
        }
    }
    files
}

/// What follows `grade -a` in an export. It has the options that change marks, so that the exported
/// grader gives the instructor's own.
pub fn grading_arguments(folder: &Folder, options: &Options) -> String {
    let mut arguments =
        if folder.is_built_in() { folder.name.clone() } else { FOLDER_IN_AN_EXPORT.into() };
    if options.seed != 0 {
        arguments += &format!(" --seed {}", options.seed);
    }
    if options.strict {
        arguments += " --strict";
    }
    arguments
}
