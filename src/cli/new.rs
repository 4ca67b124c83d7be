//! `grade new`

use anyhow::Result;

use super::args::{New, Options};
use super::{Exit, NewFile, built, show, write_new};
use crate::assignment::{Folder, manifest};
use crate::grader::Grader;
use crate::play::{GameHost, Setup};
use crate::submission::Submission;
use crate::terminal::Limits;
use crate::text::{last_lines, one_line, printable, shell_word};

pub fn run(args: &New, options: &Options) -> Result<Exit> {
    let dir = one_line(&shell_word(&args.dir.to_string_lossy()));
    if let Some(name) = &args.from {
        let files: Vec<NewFile> = Folder::built_in(name)
            .files
            .into_iter()
            .map(|(name, bytes)| NewFile::new(name, bytes))
            .collect();
        write_new(&args.dir, &files)?;
        // `-a moo` would mean the built-in.
        let dir = if crate::games::named(&dir).is_some() { format!("./{dir}") } else { dir };
        show(&format!(
            "Copied {name}. Change points in {}, or the wording in sample.snap. Then:\n  grade -a {dir} PROGRAM\n",
            manifest::FILE
        ))?;
        return Ok(Exit::Passed);
    }
    let opening = args.reference.as_deref().map(|path| opening(path, options)).transpose()?;
    let title = std::path::absolute(&args.dir)?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let text =
        include_str!("assignment.toml").replace("\"TITLE\"", &toml::Value::from(title).to_string());
    let mut files = vec![NewFile::new(manifest::FILE, text)];
    // A folder that has tests already needs no example.
    if !args.dir.is_dir() || Folder::on_disk(&args.dir)?.scripts().is_empty() {
        files.push(NewFile::new("example.in", "1\n2\n3\n"));
    }
    write_new(&args.dir, &files)?;
    let names: Vec<&str> = files.iter().map(|file| &*file.name).collect();
    let mut text = format!("Wrote {} in {dir}.\n", names.join(" and "));
    if let Some(opening) = opening.filter(|opening| !opening.trim().is_empty()) {
        text += &format!(
            "\nYour solution starts with:\n  {}\n",
            printable(&last_lines(&opening, 10)).replace('\n', "\n  ")
        );
    }
    let reference = args
        .reference
        .as_ref()
        .map_or("SOLUTION".into(), |path| one_line(&shell_word(&path.to_string_lossy())));
    let script =
        if files.len() > 1 { "example.in, or in any NAME.in beside it" } else { "a NAME.in" };
    show(&format!(
        "{text}\nPut what a player types in {script}. Then:\n  grade record {dir} --reference {reference}\n"
    ))?;
    Ok(Exit::Passed)
}

/// What the solution prints before it first waits.
fn opening(path: &std::path::Path, options: &Options) -> Result<String> {
    let (project, runner) = (Grader::project_in(&Submission::open(path)?)?, options.runner()?);
    let program = built(&options.grader(&runner), &project, &Default::default())?;
    let host = GameHost::new(&runner, &program, Limits::default(), options.seed, 1);
    Ok(host.start(&Setup::default(), 0, host.limits)?.transcript().opening.clone())
}
