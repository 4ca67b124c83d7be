//! Blackboard's download: one flat folder, with a receipt beside the files of each attempt.

use std::fs;
use std::path::Path;

use super::hand_in::{Claim, HandIn};
use crate::text::{self, pattern};

/// `Moo_aquill_attempt_2031-02-03-14-05-09_moo.cpp`, and a receipt that ends `-09.txt`. The word
/// `attempt` is translated.
pub fn claim(path: &str) -> Option<Claim> {
    let form = pattern!(
        r"^[^/]*?_(?<id>[^/]+?)_[^_/0-9]+_(?<attempt>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<file>.+)|\.txt)$"
    );
    let found = form.captures(path)?;
    let file = found.name("file").map_or("", |file| file.as_str());
    Some(Claim { attempt: found["attempt"].into(), ..Claim::new(&found["id"], &found["id"], file) })
}

/// Lines of `label: value`. The labels are translated, so it is read by the order of its values.
struct Receipt {
    values: Vec<String>,
}

impl Receipt {
    fn of(hand_in: &HandIn) -> Option<Self> {
        let file = hand_in.files.iter().find(|file| file.name.is_empty())?;
        if file.path.is_symlink() {
            return None;
        }
        let text = text::decode(&fs::read(&file.path).ok()?);
        let labelled = text.lines().filter_map(|line| line.split_once(':'));
        Some(Self { values: labelled.map(|(_, value)| value.trim().to_owned()).collect() })
    }

    /// The first value is like `Ada Quill (aquill)`.
    fn name_and_username(&self) -> Option<(&str, &str)> {
        let (name, username) = self.values.first()?.strip_suffix(')')?.rsplit_once('(')?;
        Some((name.trim(), username))
    }

    /// A file's own name is the value before the name that it is stored under.
    fn original_name(&self, stored: &Path) -> Option<&str> {
        let stored = stored.file_name()?;
        let [original, _] =
            self.values.array_windows().find(|[_, value]| stored == value.as_str())?;
        let is_usable = !original.contains('/') && original.contains(char::is_alphanumeric);
        if is_usable { Some(original) } else { None }
    }
}

/// Takes from the receipt the student's name, and the files' names before Blackboard mangled them.
pub fn apply_receipt(hand_in: &mut HandIn) {
    let Some(receipt) = Receipt::of(hand_in) else { return };
    if let Some((name, username)) = receipt.name_and_username() {
        hand_in.name = name.into();
        // An assignment's title may hold `_`, and the receipt says where the username starts.
        if hand_in.id.ends_with(&format!("_{username}")) {
            hand_in.id = username.into();
        }
    }
    for file in hand_in.files.iter_mut().filter(|file| !file.name.is_empty()) {
        if let Some(original) = receipt.original_name(&file.path) {
            file.name = original.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::folder::write_files;

    #[test]
    fn a_receipt_is_the_file_with_no_name() {
        let file = claim("Moo_ada_intento_2031-02-03-14-05-09_a_b.c").unwrap();
        assert_eq!([file.id, file.attempt, file.file], ["ada", "2031-02-03-14-05-09", "a_b.c"]);
        assert_eq!(claim("Moo_ada_attempt_2031-02-03-14-05-09.txt").unwrap().file, "");
    }

    #[test]
    fn a_receipt_names_the_student_and_the_files() {
        let root = tempfile::tempdir().unwrap();
        let receipt = "Nom : Ada Quill (ada)\nOriginal: my lab.c\nStored: my20lab.c\n";
        let mut files = write_files(root.path(), &[("receipt", receipt), ("my20lab.c", "")]);
        files[0].name.clear();
        let mut hand_in = HandIn { id: "2_ada".into(), files, ..HandIn::default() };
        apply_receipt(&mut hand_in);
        assert_eq!([&hand_in.id, &hand_in.name], ["ada", "Ada Quill"]);
        assert_eq!(hand_in.file_names(), ["", "my lab.c"]);
    }
}
