//! Moodle's download: a folder, or a prefix to each file's name, for each student.

use super::hand_in::{Claim, HandIn};
use crate::text::pattern;

/// `Ada Quill_7301_assignsubmission_file/moo.cpp`, with or without folders.
pub fn claim(path: &str) -> Option<Claim> {
    let form = pattern!(
        r"^(?<name>[^/]*?)(?:_(?<id>[0-9]+))?_assignsubmission_[a-z]+(?:_?/|_)(?<file>.+)$"
    );
    let found = form.captures(path)?;
    let name = &found["name"];
    let id = found.name("id").map_or(name, |id| id.as_str());
    Some(Claim::new(id, name, &found["file"]))
}

/// Where one participant's feedback goes in a zip. Each member of a team needs a copy.
pub fn feedback_path(hand_in: &HandIn, name: &str, participant: &str) -> Option<String> {
    participant.parse::<u64>().ok()?;
    // Moodle takes the second part between underscores for the participant.
    let name = name.replace(['_', '/', '\\'], " ");
    // An older Moodle ends its folders' names with `_`, and wants that back.
    let is_older = hand_in.stored_paths.iter().any(|path| path.contains("_file_/"));
    let end = if is_older { "_" } else { "" };
    Some(format!("{name}_{participant}_assignsubmission_file{end}/feedback.html"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_read_with_or_without_folders() {
        for separator in ["/", "_/", "_"] {
            let path = format!("Ada Quill_7301_assignsubmission_file{separator}a.c");
            assert_eq!(claim(&path), Some(Claim::new("7301", "Ada Quill", "a.c")));
        }
    }

    #[test]
    fn the_name_stands_in_for_a_missing_id() {
        assert_eq!(claim("Ada_assignsubmission_file/a.c"), Some(Claim::new("Ada", "Ada", "a.c")));
    }
}
