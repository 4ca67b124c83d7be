//! What a typed script and a piped test share: each is one `NAME.in`, and one check.

use anyhow::Result;

use crate::assignment::{Check, DEFAULT_POINTS, Folder, Manifest, Wording};
use crate::play::{Input, Script, Setup};
use crate::read::own_words::Answers;
use crate::submission::{Entry, File};
use crate::text;
use crate::transcript::Ending;
use crate::transcript::clean::clean;
use crate::transcript::compare::Comparison;
use crate::verdict::{CheckId, Status, Verdict};

/// How an assignment holds a program's text against the solution's.
#[derive(Clone)]
pub struct Rules {
    pub comparison: Comparison,
    pub wording: Wording,
    pub answers: Answers,
}

impl Rules {
    pub fn load(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Self> {
        let wording = manifest.wording();
        let answers =
            if wording == Wording::Exact { Answers::default() } else { folder.answers()? };
        Ok(Self { comparison: manifest.comparison(strict), wording, answers })
    }
}

/// The folder's scripts, grouped by the program and the driver that they run.
pub fn by_entry<'a>(folder: &'a Folder, manifest: &Manifest) -> Result<Vec<(Entry, Vec<&'a str>)>> {
    let mut groups: Vec<(Entry, Vec<&str>)> = Vec::new();
    for script in folder.scripts() {
        let entry = folder.entry(manifest, script)?;
        match groups.iter_mut().find(|(other, _)| *other == entry) {
            Some((_, scripts)) => scripts.push(script),
            None => groups.push((entry, vec![script])),
        }
    }
    Ok(groups)
}

/// What is given to the program for a `NAME.in`, typed or piped.
pub fn script(folder: &Folder, manifest: &Manifest, name: &str) -> Result<Script> {
    let mut setup = setup(folder, manifest, name);
    let input = match folder.answer_file(name) {
        Some(answer) => {
            let stored = &folder.files[&format!("{name}.in")];
            // Text is passed on as UTF-8 with plain line ends. Anything else stays as it is.
            let as_text = text::decode(stored);
            let input = if as_text.contains('\0') { stored.clone() } else { as_text.into_bytes() };
            setup.limits =
                Some(manifest.piped_limits(input.len(), right_output(folder, &answer).len()));
            Input::Piped(input)
        }
        None => Input::Typed(folder.lines(name)?),
    };
    Ok(Script { name: CheckId::named(name), setup, input })
}

pub fn right_output(folder: &Folder, answer_file: &str) -> String {
    clean(folder.text(answer_file).unwrap_or_default().as_bytes())
}

/// What a report says of a check with a driver, unless the manifest describes it.
pub fn description_of_driver(manifest: &Manifest, script: &str) -> Option<String> {
    manifest
        .driver_of(script)
        .map(|driver| format!("gives the right results when {driver} calls it"))
}

pub fn check(name: &CheckId, description: &str) -> Check {
    Check::new(name.clone(), description, DEFAULT_POINTS)
}

/// The arguments and files of a script's runs.
pub fn setup(folder: &Folder, manifest: &Manifest, name: &str) -> Setup {
    let mut args = &manifest.args;
    let mut files: Vec<_> = manifest.files.iter().collect();
    if let Some(own) = manifest.check(name) {
        args = own.args.as_ref().unwrap_or(args);
        files.extend(&own.files);
    }
    Setup {
        args: args.clone(),
        files: files
            .into_iter()
            .map(|file| File { name: file.0.clone(), bytes: folder.files[&file.0].clone() })
            .collect(),
        ..Setup::default()
    }
}

/// What is wrong with how a run ended, if the manifest asks for an exit status.
pub fn wrong_exit_status(wanted: Option<u8>, ending: Ending) -> Option<String> {
    let wanted = i32::from(wanted?);
    match ending {
        Ending::Exited(status) if status == wanted => None,
        Ending::Exited(status) => Some(format!("expected exit status {wanted}, got {status}")),
        _ => Some(format!("expected exit status {wanted}, but the program still waits for input")),
    }
}

/// The verdict of a check that the budget left no time for.
pub fn out_of_time() -> Verdict {
    Verdict::new(
        Status::Blocked,
        "stopped early, because the program had already run out of time twice",
    )
}

#[test]
fn an_exit_status_counts_only_if_the_manifest_names_one() {
    assert_eq!(wrong_exit_status(None, Ending::Exited(3)), None);
    assert_eq!(wrong_exit_status(Some(3), Ending::Exited(3)), None);
    assert_eq!(
        wrong_exit_status(Some(0), Ending::Exited(3)).unwrap(),
        "expected exit status 0, got 3"
    );
}
