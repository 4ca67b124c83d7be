//! The judges of a folder of `NAME.in` files: the typed scripts' and the piped tests'.

use anyhow::{Result, bail, ensure};

use super::interface::Judge;
use super::piped::{PipedJudge, PipedTest};
use super::script::{ScriptJudge, TypedScript, VARIETY, Variety};
use crate::assignment::{Folder, Manifest};

/// The judges, in the order in which they are to play.
pub fn judges(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Vec<Box<dyn Judge>>> {
    let names = folder.scripts();
    refuse_stray_files(folder, manifest, &names)?;
    let comparison = manifest.comparison(strict);
    let (mut typed, mut piped) = (Vec::new(), Vec::new());
    for name in names {
        match folder.answer_file(name) {
            Some(answer) => piped.push(PipedTest::load(folder, manifest, name, &answer)),
            None => typed.push(TypedScript::load(folder, manifest, &comparison, name)?),
        }
    }
    let variety = Variety::choose(&typed, manifest)?;
    let mut judges: Vec<Box<dyn Judge>> = Vec::new();
    // Hidden checks play last. Without Landlock, a program could otherwise keep a hidden input in a
    // file, and print it in a check that its student can see.
    for hidden in [false, true] {
        let scripts =
            typed.extract_if(.., |script| manifest.is_hidden(script.name()) == hidden).collect();
        judges.push(Box::new(ScriptJudge::new(scripts, variety.clone(), hidden)));
        let tests =
            piped.extract_if(.., |test| manifest.is_hidden(test.name()) == hidden).collect();
        judges.push(Box::new(PipedJudge::new(tests, comparison.clone())));
    }
    Ok(judges)
}

fn refuse_stray_files(folder: &Folder, manifest: &Manifest, scripts: &[&str]) -> Result<()> {
    ensure!(
        !scripts.is_empty(),
        "it has no scripts: files named NAME.in, each with a NAME.snap, NAME.out or NAME.ans"
    );
    ensure!(
        !scripts.contains(&VARIETY),
        "a script cannot be named {VARIETY}.in, which is the name of a check of its own"
    );
    let data_files = manifest.named_files();
    for file in folder.files.keys() {
        let Some((name, "snap" | "out" | "ans")) = file.rsplit_once('.') else { continue };
        if !scripts.contains(&name) && !data_files.contains(file) {
            bail!("{file} has no .in file to go with it; add one, or delete it");
        }
    }
    Ok(())
}
