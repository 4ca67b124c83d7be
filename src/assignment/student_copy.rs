//! The copy of an assignment that students may have.

use anyhow::{Result, ensure};

use super::folder::Folder;
use super::manifest;
use super::opened::Assignment;

/// The folder without its hidden checks' scripts, files and settings, and without the manifest's comments.
pub fn without_hidden_checks(assignment: &Assignment) -> Result<Folder> {
    let mut folder = assignment.folder.clone();
    let hidden: Vec<&str> =
        assignment.checks.iter().filter(|check| check.hidden).map(|check| &*check.id).collect();
    let Some(text) = folder.text(manifest::FILE).filter(|_| !hidden.is_empty()) else {
        return Ok(folder);
    };
    let is_script =
        |id: &str| assignment.manifest.is_scripted() && assignment.folder.scripts().contains(&id);
    folder.files.retain(|file, _| {
        !file.rsplit_once('.').is_some_and(|(stem, _)| hidden.contains(&stem) && is_script(stem))
            || assignment.manifest.named_files().contains(file)
    });
    let variety_is_left = folder.files.keys().any(|file| file.ends_with(".outcomes"));
    let mut settings: toml::Table = text.parse()?;
    settings.entry("title").or_insert(assignment.title().into());
    if let Some(checks) = settings.get_mut("checks").and_then(toml::Value::as_table_mut) {
        checks.retain(|id, _| {
            !(hidden.contains(&id) && is_script(id)) && (id != "variety" || variety_is_left)
        });
        for (id, check) in
            checks.iter_mut().filter_map(|(id, check)| Some((id, check.as_table_mut()?)))
        {
            let names_hidden = |value: &toml::Value| {
                value
                    .as_str()
                    .is_some_and(|script| hidden.contains(&script.trim_end_matches(".in")))
            };
            check.retain(|key, value| {
                !(key == "script" && names_hidden(value)
                    || hidden.contains(&&**id) && ["hint", "description"].contains(&key))
            });
        }
    }
    // They fix the solution's game, which may give a hidden one away. Only `record` uses them.
    settings.remove("reference_args");
    folder.files.insert(manifest::FILE.into(), settings.to_string().into_bytes());
    let still_named = folder.manifest()?.named_files();
    folder.files.retain(|file, _| {
        still_named.contains(file) || !assignment.manifest.named_files().contains(file)
    });
    ensure!(
        !folder.scripts().is_empty(),
        "every check is hidden, so students would have nothing to run"
    );
    Ok(folder)
}
