//! `grade new`

use std::path::Path;

use anyhow::Result;

use super::args::{NewArgs, Options};
use super::exit::Exit;
use super::new_files::{NewFile, write_new};
use super::output::{pasteable, show};
use super::prepare;
use crate::assignment::{Folder, manifest};
use crate::games;
use crate::grader::Grader;
use crate::play::{GameHost, Setup};
use crate::submission::{BuildOptions, Submission};
use crate::terminal::Limits;
use crate::text::{last_lines, printable};

/// Enough of the solution's opening to show its first prompt, and a menu before it.
const OPENING_LINES_SHOWN: usize = 10;

pub fn run(args: &NewArgs, options: &Options) -> Result<Exit> {
    match &args.from {
        Some(name) => copy_built_in(name, &args.dir)?,
        None => start_scripted(args, options)?,
    }
    Ok(Exit::Passed)
}

fn copy_built_in(name: &str, dir: &Path) -> Result<()> {
    let built_in = Folder::built_in(name).files.into_iter();
    let files: Vec<NewFile> = built_in.map(|(name, bytes)| NewFile::new(name, bytes)).collect();
    write_new(dir, &files)?;
    let mut dir = pasteable(dir);
    // `-a` would take a built-in's bare name for the built-in.
    if games::named(&dir).is_some() {
        dir = format!("./{dir}");
    }
    show(&format!(
        "Copied {name}. Change points in {}, or the wording in sample.snap. Then:\n  grade -a {dir} PROGRAM\n",
        manifest::FILE
    ))
}

fn start_scripted(args: &NewArgs, options: &Options) -> Result<()> {
    // The solution is tried first, so that nothing is written if it does not compile.
    let opening = match &args.reference {
        Some(solution) => opening_of(solution, options)?,
        None => String::new(),
    };
    let mut files = vec![new_manifest(&args.dir)?];
    let has_scripts = args.dir.is_dir() && !Folder::on_disk(&args.dir)?.scripts().is_empty();
    if !has_scripts {
        files.push(NewFile::new("example.in", "1\n2\n3\n"));
    }
    write_new(&args.dir, &files)?;

    let dir = pasteable(&args.dir);
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    let mut text = format!("Wrote {} in {dir}.\n", names.join(" and "));
    if !opening.trim().is_empty() {
        let shown = printable(&last_lines(&opening, OPENING_LINES_SHOWN));
        text += &format!("\nYour solution starts with:\n  {}\n", shown.replace('\n', "\n  "));
    }
    let script = if has_scripts { "a NAME.in" } else { "example.in, or in any NAME.in beside it" };
    let reference = args.reference.as_deref().map_or("SOLUTION".into(), pasteable);
    show(&format!(
        "{text}\nPut what a player types in {script}. Then:\n  grade record {dir} --reference {reference}\n"
    ))
}

/// A manifest whose title is the folder's name.
fn new_manifest(dir: &Path) -> Result<NewFile> {
    let dir = std::path::absolute(dir)?;
    let title = dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let quoted_title = toml::Value::from(title).to_string();
    let text = include_str!("assignment.toml").replace("\"TITLE\"", &quoted_title);
    Ok(NewFile::new(manifest::FILE, text))
}

/// What the solution prints before it first waits.
fn opening_of(solution: &Path, options: &Options) -> Result<String> {
    let project = Grader::project_in(&Submission::open(solution)?)?;
    let runner = prepare::runner(options)?;
    let grader = prepare::grader(options, &runner);
    let program = prepare::program(&grader, &project, &BuildOptions::default())?;
    let host = GameHost::new(&runner, &program, Limits::default(), options.seed, 1);
    let game = host.start(&Setup::default(), 0, host.limits)?;
    Ok(game.transcript().opening.clone())
}
