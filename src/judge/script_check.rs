//! What a typed script and a piped test share: each is one `NAME.in`, and one check.

use crate::assignment::{Check, Folder, Manifest, Wording};
use crate::play::Setup;
use crate::read::own_words::Answers;
use crate::submission::File;
use crate::transcript::Ending;
use crate::transcript::compare::Comparison;
use crate::verdict::{CheckId, Status, Verdict};

pub const DEFAULT_POINTS: f64 = 10.0;

/// How an assignment holds a program's text against the solution's.
#[derive(Clone)]
pub struct Rules {
    pub comparison: Comparison,
    pub wording: Wording,
    pub answers: Answers,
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
