//! Canvas's download: one flat folder, in which Canvas has renamed some files.

use std::collections::HashSet;

use super::hand_in::{Claim, HandIn, source_code};
use crate::submission::folder::FileOnDisk;
use crate::submission::language::Language;
use crate::text::pattern;

/// With nothing else to go by, a number shorter than this is taken for part of a group's name.
const USUAL_ID_DIGITS: usize = 4;

/// `quillada_LATE_4021_88317_moo-1.cpp`
pub fn claim(path: &str) -> Option<Claim> {
    UserIds::default().claim(path)
}

/// What is known of a download's user ids. It tells them from other numbers in a file's name: in
/// `team_101_4021_88317_2_moo.c`, the user could be 101, 4021 or 88317.
#[derive(Default)]
pub struct UserIds<'a> {
    in_gradebook: Option<&'a HashSet<String>>,
    /// Learnt from the names that can be read in only one way, or else that the gradebook settles.
    usual_lengths: Option<IdLengths>,
    /// The digits in most of the gradebook's ids, for when no name shows the usual lengths.
    usual_known_length: Option<usize>,
}

/// The digits in a user's id and in a file's id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct IdLengths {
    user: usize,
    file: usize,
}

impl IdLengths {
    /// `None` for a page that Canvas wrote, which has no file id.
    fn of(claim: &Claim) -> Option<Self> {
        Some(Self { user: claim.id.len(), file: claim.order?.to_string().len() })
    }
}

impl<'a> UserIds<'a> {
    pub fn learn<'p>(
        paths: impl Iterator<Item = &'p str>,
        in_gradebook: &'a HashSet<String>,
    ) -> Self {
        let mut unambiguous = Vec::new();
        let mut settled_by_gradebook = Vec::new();
        for path in paths {
            let mut readings = readings(path);
            if let [only] = &readings[..] {
                unambiguous.extend(IdLengths::of(only));
            }
            readings.retain(|claim| in_gradebook.contains(&claim.id));
            if let [only] = &readings[..] {
                settled_by_gradebook.extend(IdLengths::of(only));
            }
        }
        let numeric_ids = in_gradebook.iter().filter(|id| id.parse::<u64>().is_ok());
        Self {
            in_gradebook: Some(in_gradebook),
            usual_lengths: median(unambiguous).or(median(settled_by_gradebook)),
            usual_known_length: median(numeric_ids.map(String::len).collect()),
        }
    }

    /// The likeliest reading: one whose id is in the gradebook, and then one with usual lengths.
    pub fn claim(&self, path: &str) -> Option<Claim> {
        let mut readings = readings(path);
        if readings.iter().any(|claim| self.is_known(claim)) {
            readings.retain(|claim| self.is_known(claim));
        }
        let least_off = readings.iter().map(|claim| self.digits_off(claim)).min()?;
        readings.retain(|claim| self.digits_off(claim) == least_off);
        // A group may be named after its members' ids, and Canvas's own pair comes after the name.
        // With no such pair, the earliest id is taken.
        let last_pair =
            readings.iter().rposition(|claim| self.is_known(claim) && has_two_long_ids(claim));
        readings.into_iter().nth(last_pair.unwrap_or(0))
    }

    fn is_known(&self, claim: &Claim) -> bool {
        self.in_gradebook.is_some_and(|ids| ids.contains(&claim.id))
    }

    /// By how many digits a reading's ids differ from the usual lengths.
    fn digits_off(&self, claim: &Claim) -> usize {
        let Some(usual) = self.usual_lengths else {
            return match self.usual_known_length {
                Some(usual) if self.is_known(claim) => claim.id.len().abs_diff(usual),
                _ => USUAL_ID_DIGITS.saturating_sub(claim.id.len()),
            };
        };
        let file_digits_off = IdLengths::of(claim).map_or(0, |own| own.file.abs_diff(usual.file));
        claim.id.len().abs_diff(usual.user) + file_digits_off
    }
}

fn has_two_long_ids(claim: &Claim) -> bool {
    IdLengths::of(claim).is_some_and(|own| own.user.min(own.file) >= USUAL_ID_DIGITS)
}

fn median<T: Copy + Ord>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

/// Every way of reading a path as a name, a user's id, a file's id and the file's own name.
fn readings(path: &str) -> Vec<Claim> {
    let anonymous = pattern!(
        r"^(?<late>LATE_)?anon_(?<id>[A-Za-z0-9]+)_(?:(?<order>[0-9]+)_(?<file>.+)|(?<page>(text|link)\.html))$"
    );
    let after_name = pattern!(
        r"^_(?<late>LATE_|late_)?(?<id>[0-9]+)_(?:(?<order>[0-9]+)_(?<file>.+)|(?<page>(text|link)\.html))$"
    );
    if let Some(found) = anonymous.captures(path) {
        return Vec::from_iter(reading("anon", &found));
    }
    let mut readings = Vec::new();
    for (name_end, _) in path.match_indices('_') {
        let (name, rest) = path.split_at(name_end);
        if name.contains('/') {
            break;
        }
        let Some(found) = after_name.captures(rest) else { continue };
        // The id comes straight after the word `LATE`, so that settles it.
        if found.name("late").is_some() {
            return Vec::from_iter(reading(name, &found));
        }
        readings.extend(reading(name, &found));
    }
    readings
}

fn reading(name: &str, found: &regex::Captures) -> Option<Claim> {
    Some(Claim {
        id: found["id"].into(),
        name: name.into(),
        late: found.name("late").is_some(),
        order: found.name("order").and_then(|order| order.as_str().parse().ok()),
        file: found.name("file").or(found.name("page"))?.as_str().into(),
        ..Claim::default()
    })
}

/// Canvas takes a file's first two numbers for the user's id and the id of one of their files, and
/// shows the feedback under that file's name. So a source file is chosen if there is one.
pub fn feedback_path(hand_in: &HandIn) -> Option<String> {
    let mut files = Vec::new();
    for path in &hand_in.stored_paths {
        let own = readings(path).into_iter().filter(|claim| claim.id == hand_in.id);
        files.extend(own.filter(|claim| claim.order.is_some()).map(|claim| (path, claim)));
    }
    files.retain(|(path, _)| can_hold_feedback(path));
    let (path, claim) = files.iter().max_by_key(|(path, _)| Language::of(path).is_some())?;
    let is_number = |part: &str| part.parse::<u64>().is_ok();
    if claim.name == "anon" || !is_number(&claim.id) {
        None
    } else if claim.name.split('_').any(is_number) {
        Some(format!("group_{}_{}_{}", claim.id, claim.order?, claim.file))
    } else {
        Some(path.to_string())
    }
}

/// Text under the name of a document, a picture or an archive other than a zip would not open.
fn can_hold_feedback(path: &str) -> bool {
    !pattern!(r"(?i)\.(pdf|docx?|odt|pages|ipynb|png|jpe?g|gif|heic|rar|7z|tar|t?gz|jar|exe)$")
        .is_match(path)
}

/// Canvas adds a number to a name that was used before, which would break an `#include`.
pub fn undo_renaming(hand_in: &mut HandIn) {
    let all_stored = std::mem::take(&mut hand_in.files);
    for stored in &all_stored {
        let file = FileOnDisk {
            name: original_name(&stored.name, &all_stored),
            path: stored.path.clone(),
        };
        let files = &mut hand_in.files;
        match files.iter().position(|earlier| earlier.name == file.name) {
            None => files.push(file),
            // `part-1.c` and `part-2.c` may be halves of one program. A folder keeps them apart.
            Some(earlier) if is_only_a_part(&files[earlier]) != is_only_a_part(&file) => {
                files.push(FileOnDisk { name: format!("{}/{}", files.len(), file.name), ..file });
            }
            Some(earlier) => {
                hand_in.notes.push(format!("{} replaced an earlier {}.", stored.name, file.name));
                files[earlier] = file;
            }
        }
    }
}

/// `moo.c` for `moo-1.c`. In place of the digit there may be a UUID.
fn original_name(stored_name: &str, all_stored: &[FileOnDisk]) -> String {
    let added =
        pattern!(r"-([0-9]|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?<extension>\.[^/]*)$");
    // The number is the student's own if their code asks for it.
    if added.is_match(stored_name) && is_asked_for(stored_name, all_stored) {
        return stored_name.into();
    }
    added.replace(stored_name, "$extension").into_owned()
}

fn is_asked_for(name: &str, files: &[FileOnDisk]) -> bool {
    let quoted = format!("{name}\"");
    files.iter().filter_map(source_code).any(|(_, code)| code.contains(&quoted))
}

/// Whether a file is source that no program starts in.
fn is_only_a_part(file: &FileOnDisk) -> bool {
    source_code(file).is_some_and(|(language, code)| !language.has_entry_point(&code))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::folder::write_files;

    #[test]
    fn a_number_is_taken_off_a_name_unless_the_code_asks_for_it() {
        let root = tempfile::tempdir().unwrap();
        let main = "#include \"b-2.h\"\nint main() {}";
        let files = write_files(
            root.path(),
            &[("a.c", main), ("a-1.c", main), ("b-2.h", ""), ("a-2.c", "int x;")],
        );
        let mut hand_in = HandIn { files, ..HandIn::default() };
        undo_renaming(&mut hand_in);
        assert_eq!(hand_in.file_names(), ["a.c", "b-2.h", "2/a.c"]);
        assert_eq!(hand_in.notes, ["a-1.c replaced an earlier a.c."]);
    }

    #[test]
    fn feedback_never_takes_the_name_of_a_file_that_would_not_open_as_text() {
        let path_among = |files: &[&str]| {
            let stored_paths = files.iter().map(|file| format!("ada_4021_88317_{file}")).collect();
            feedback_path(&HandIn { id: "4021".into(), stored_paths, ..HandIn::default() })
        };
        assert_eq!(path_among(&["a.zip", "b.pdf"]).unwrap(), "ada_4021_88317_a.zip");
        assert_eq!(path_among(&["b.pdf"]), None);
    }

    #[test]
    fn digits_in_a_groups_or_a_files_name_are_no_id() {
        let paths = [
            ("team_101_4021_88317_moo.c", "4021"),
            ("group3_4023_88319_moo.c", "4023"),
            ("group_4_4025_text.html", "4025"),
            ("ada_4003_88314_900001_2_sum.c", "4003"),
            ("class_2031_LATE_4007_88320_moo.c", "4007"),
            ("year_2031_4008_88321_moo.c", "4008"),
        ];
        let no_gradebook = HashSet::new();
        let ids = UserIds::learn(paths.iter().map(|(path, _)| *path), &no_gradebook);
        for (path, id) in paths {
            assert_eq!(ids.claim(path).unwrap().id, id, "{path}");
        }
        let gradebook = HashSet::from(["17".to_owned()]);
        assert_eq!(
            UserIds::learn([].into_iter(), &gradebook).claim("ada_17_9000_2031_a.c").unwrap().id,
            "17"
        );
    }

    /// The id in the first of `paths`.
    fn first_id(paths: &[&str], gradebook: &[&str]) -> String {
        let gradebook = gradebook.iter().map(|&id| id.to_owned()).collect();
        UserIds::learn(paths.iter().copied(), &gradebook).claim(paths[0]).unwrap().id
    }

    #[test]
    fn between_two_known_ids_the_usual_lengths_decide() {
        let paths = ["ada_4021_9000_88317_s.py", "bo_4022_9001_77_s.py"];
        assert_eq!(first_id(&paths, &["4021", "4022", "9000"]), "4021");
        assert_eq!(
            first_id(&["ada_400021_2031_8831_s.py"], &["400021", "400022", "2031"]),
            "400021"
        );
    }

    #[test]
    fn if_nothing_decides_the_last_long_pair_with_a_known_id_is_taken() {
        let gradebook = ["4021", "4022", "12"];
        assert_eq!(first_id(&["team_4022_4021_88317_s.py"], &gradebook), "4021");
        assert_eq!(first_id(&["ada_4021_4022_3_s.py"], &gradebook), "4021");
    }
}
