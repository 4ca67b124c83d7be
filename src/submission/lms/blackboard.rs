//! Blackboard's download: one flat folder, with a receipt beside the files of each attempt.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::hand_in::{Claim, HandIn};
use crate::moment::Moment;
use crate::text::{self, pattern};

/// `Moo_aquill_attempt_2031-02-03-14-05-09_moo.cpp`, and a receipt that ends `-09.txt`. The word
/// `attempt` is translated. If the title holds `_`, the id starts with the rest of the title.
pub fn claim(path: &str) -> Option<Claim> {
    let form = pattern!(
        r"^[^/]*?_(?<id>[^/]+?)_[^_/0-9]+_(?<attempt>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<file>.+)|\.txt)$"
    );
    let found = form.captures(path)?;
    let file = found.name("file").map_or("", |file| file.as_str());
    Some(Claim {
        attempt: found["attempt"].into(),
        time: Moment::read(&found["attempt"]),
        ..Claim::new(&found["id"], &found["id"], file)
    })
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

/// Gives the hand-ins their students' usernames and names, and their files' own names.
pub fn tidy(hand_ins: &mut [HandIn], known_ids: &HashSet<String>) {
    let mut usernames = known_ids.clone();
    for receipt in hand_ins.iter().filter_map(Receipt::of) {
        usernames.extend(receipt.name_and_username().map(|(_, username)| username.to_owned()));
    }
    // A stray file belongs to no attempt, and has no title in its name.
    let mut attempts: Vec<_> =
        hand_ins.iter_mut().filter(|hand_in| !hand_in.attempt.is_empty()).collect();
    let ids: Vec<&str> = attempts.iter().map(|hand_in| &*hand_in.id).collect();
    let title_length = rest_of_title(&ids, &usernames).len();
    for hand_in in &mut attempts {
        hand_in.id.drain(..title_length);
        hand_in.name.clone_from(&hand_in.id);
        apply_receipt(hand_in);
    }
}

/// The start of every id that is really the end of the title: `2_` in `2_aoak` and `2_bash`.
///
/// Usernames may start alike too, so known ones decide. If none is known, the title is all the whole
/// parts that several students share. One student alone says nothing about it.
fn rest_of_title<'a>(ids: &[&'a str], usernames: &HashSet<String>) -> &'a str {
    let Some(first) = ids.first() else { return "" };
    let mut titles = vec![""];
    titles.extend(first.match_indices('_').map(|(underscore, _)| &first[..=underscore]));
    titles.retain(|title| ids.iter().all(|id| id.starts_with(title) && id != title));
    let mut best = if ids.len() > 1 { titles.last().copied().unwrap_or_default() } else { "" };
    let mut most_known = 0;
    for title in titles {
        let known = ids.iter().filter(|id| usernames.contains(&id[title.len()..])).count();
        if known > most_known {
            best = title;
            most_known = known;
        }
    }
    best
}

/// Takes from the receipt the student's name, and the files' names before Blackboard mangled them.
fn apply_receipt(hand_in: &mut HandIn) {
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

    fn tidied_ids(ids: &[&str], known_ids: &[&str]) -> Vec<String> {
        let mut hand_ins = Vec::new();
        for &id in ids {
            hand_ins.push(HandIn { id: id.into(), attempt: "2031".into(), ..HandIn::default() });
        }
        tidy(&mut hand_ins, &known_ids.iter().map(|&id| id.to_owned()).collect());
        hand_ins.into_iter().map(|hand_in| hand_in.id).collect()
    }

    #[test]
    fn the_title_is_the_whole_parts_that_all_students_share() {
        assert_eq!(tidied_ids(&["2_aoak", "2_ash"], &[]), ["aoak", "ash"]);
        assert_eq!(tidied_ids(&["2_Sum_a_oak", "2_Sum_oak"], &[]), ["a_oak", "oak"]);
    }

    #[test]
    fn known_ids_decide_for_one_student_or_for_usernames_that_start_alike() {
        assert_eq!(tidied_ids(&["2_a_oak"], &["oak", "a_oak"]), ["a_oak"]);
        assert_eq!(tidied_ids(&["a_oak"], &[]), ["a_oak"]);
        assert_eq!(tidied_ids(&["2_s_1", "2_s_2"], &["s_2"]), ["s_1", "s_2"]);
    }
}
