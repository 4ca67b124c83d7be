//! The copy of an assignment that students may have.

use anyhow::{Result, ensure};
use toml::{Table, Value};

use super::folder::{Folder, SOLUTION_FILE};
use super::manifest;
use super::opened::Assignment;
use crate::read::own_words::{ANSWERS_FILE, answers_about};

/// The folder without its hidden checks' scripts, files and settings, and without the manifest's comments.
pub fn without_hidden_checks(assignment: &Assignment) -> Result<Folder> {
    let mut folder = assignment.folder.clone();
    if !assignment.has_hidden_checks() {
        return Ok(folder);
    }
    let Some(text) = folder.text(manifest::FILE) else { return Ok(folder) };
    let data_files = assignment.manifest.named_files();
    folder
        .files
        .retain(|file, _| data_files.contains(file) || !is_of_hidden_script(assignment, file));

    drop_nudged_games(&mut folder, &data_files)?;
    if !data_files.contains(&ANSWERS_FILE.to_owned()) {
        drop_hidden_answers(&mut folder)?;
    }

    let has_variety =
        folder.files.keys().any(|file| file.ends_with(".outcomes") || file == SOLUTION_FILE);
    let settings = public_settings(assignment, text.parse()?, has_variety);
    folder.files.insert(manifest::FILE.into(), settings.to_string().into_bytes());

    // A data file goes too if only hidden checks used it.
    let still_used = folder.manifest()?.named_files();
    folder.files.retain(|file, _| still_used.contains(file) || !data_files.contains(file));
    ensure!(
        !folder.scripts().is_empty() || folder.files.contains_key(SOLUTION_FILE),
        "every check is hidden, so students would have nothing to run"
    );
    Ok(folder)
}

/// Takes the solution out of a folder, and the lists of inputs that only its judge reads.
pub fn withhold_solution(folder: &mut Folder) -> Result<()> {
    let Some(text) = folder.text(SOLUTION_FILE) else { return Ok(()) };
    let mut stored: serde_json::Value = serde_json::from_str(&text)?;
    stored["rules"].take();
    folder.files.insert(SOLUTION_FILE.into(), stored.to_string().into_bytes());
    let manifest = folder.manifest()?;
    for file in manifest.inputs.iter().flat_map(|inputs| inputs.files()) {
        if !manifest.named_files().iter().any(|given| given == file) {
            folder.files.remove(file);
        }
    }
    Ok(())
}

/// Keeps only the answers whose words are in the files that students get.
fn drop_hidden_answers(folder: &mut Folder) -> Result<()> {
    let Some(answers) = folder.text(ANSWERS_FILE) else { return Ok(()) };
    let mut public_text = String::new();
    for (name, bytes) in &folder.files {
        if name != manifest::FILE && name != ANSWERS_FILE {
            public_text += &crate::text::decode(bytes);
        }
    }
    folder.files.insert(ANSWERS_FILE.into(), answers_about(&answers, &public_text)?.into_bytes());
    Ok(())
}

/// The solution's games on nudged inputs may happen to be those of a hidden check.
fn drop_nudged_games(folder: &mut Folder, data_files: &[String]) -> Result<()> {
    for (name, bytes) in &mut folder.files {
        if name.ends_with(".study") && !data_files.contains(name) {
            let mut study: serde_json::Map<String, serde_json::Value> =
                serde_json::from_str(&crate::text::decode(bytes))?;
            study.insert("nudged".into(), serde_json::json!([]));
            *bytes = serde_json::to_vec(&study)?;
        }
    }
    Ok(())
}

/// Such a check is left out whole. A hidden check of another kind stays, and stays hidden.
fn is_hidden_script(assignment: &Assignment, id: &str) -> bool {
    assignment.is_hidden(id)
        && assignment.manifest.is_scripted()
        && assignment.folder.scripts().contains(&id)
}

fn is_of_hidden_script(assignment: &Assignment, file: &str) -> bool {
    let Some((stem, _)) = file.rsplit_once('.') else { return false };
    is_hidden_script(assignment, assignment.folder.script_and_solution(stem).0)
}

/// `has_variety` says whether a script whose games vary is left in the copy.
fn public_settings(assignment: &Assignment, mut settings: Table, has_variety: bool) -> Table {
    // The copy's folder has another name, which would otherwise become its title.
    settings.entry("title").or_insert(assignment.title().into());
    if let Some(Value::Table(checks)) = settings.get_mut("checks") {
        checks
            .retain(|id, _| !is_hidden_script(assignment, id) && (id != "variety" || has_variety));
        for (id, check) in checks.iter_mut() {
            if let Value::Table(check) = check {
                check.retain(|key, value| !gives_away(assignment, id, key, value));
            }
        }
    }
    // They fix the solution's game, which may give a hidden one away. Only `record` uses them.
    settings.remove("reference_args");
    settings
}

/// Whether a setting of the check `id` tells something about a hidden check.
fn gives_away(assignment: &Assignment, id: &str, key: &str, value: &Value) -> bool {
    match (key, value) {
        ("hint" | "description", _) => assignment.is_hidden(id),
        ("script", Value::String(script)) => assignment.is_hidden(script.trim_end_matches(".in")),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::check::Check;
    use crate::verdict::CheckId;

    fn copy_with(settings: &str) -> Result<Folder> {
        let names = ["open.in", "open.out", "secret.in", "secret.out", "key.txt", "words.txt"];
        let mut folder = Folder {
            name: "lab".into(),
            path: None,
            files: names.map(|name| (name.into(), Vec::new())).into(),
        };
        folder.files.insert(manifest::FILE.into(), format!("format = 1\n{settings}").into());
        let checks = ["open", "secret"].map(|id| Check::new(CheckId::named(id), "", 1.0));
        let manifest = folder.manifest()?;
        without_hidden_checks(&Assignment::new(folder, manifest, checks.into(), false)?)
    }

    #[test]
    fn nothing_of_a_hidden_script_is_left() {
        let copy = copy_with(
            "# The secret is 42.
            reference_args.secret = ['42']
            checks.open.files = ['words.txt']
            checks.secret = { hidden = true, hint = '42', files = ['key.txt', 'words.txt'] }",
        )
        .unwrap();
        assert_eq!(
            Vec::from_iter(copy.files.keys()),
            [manifest::FILE, "open.in", "open.out", "words.txt"]
        );
        let text = copy.text(manifest::FILE).unwrap();
        assert!(!text.contains("secret") && !text.contains("42"), "{text}");
        assert_eq!(copy.manifest().unwrap().title.unwrap(), "lab");
    }

    #[test]
    fn with_nothing_hidden_the_comments_stay() {
        let copy = copy_with("# Good luck.").unwrap();
        assert_eq!(copy.text(manifest::FILE).unwrap(), "format = 1\n# Good luck.");
    }

    #[test]
    fn a_copy_with_nothing_to_run_is_refused() {
        assert!(copy_with("checks.open.hidden = true\nchecks.secret.hidden = true").is_err());
    }
}
