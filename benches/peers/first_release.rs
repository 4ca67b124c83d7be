//! The first release, built from this repository's history, as a baseline.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Cost, GRADE, median, repo, succeed};

const COMMIT: &str = "db86741";

fn program() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("first-release");
    let program = folder.join("built/release/grade");
    if !program.exists() {
        fs::create_dir_all(&folder).unwrap();
        let archive = folder.join("source.tar");
        succeed(
            Command::new("git").current_dir(repo("")).args(["archive", COMMIT, "-o"]).arg(archive),
        );
        succeed(Command::new("tar").current_dir(&folder).args(["-xf", "source.tar"]));
        let build = ["build", "--release", "--locked", "--bin", "grade", "--target-dir", "built"];
        succeed(Command::new(env!("CARGO")).current_dir(&folder).args(build));
    }
    program
}

/// The median `figure` of the first release and of this one. They take turns at `work`, so that a
/// change in the machine's speed falls on both.
pub fn in_turns(runs: usize, work: impl Fn(&Path) -> Cost, figure: fn(&Cost) -> f64) -> (f64, f64) {
    let first = program();
    let turns: Vec<(Cost, Cost)> =
        (0..runs).map(|_| (work(&first), work(GRADE.as_ref()))).collect();
    (
        median(turns.iter().map(|turn| figure(&turn.0))),
        median(turns.iter().map(|turn| figure(&turn.1))),
    )
}
