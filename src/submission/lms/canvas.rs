//! Canvas's download: one flat folder, in which Canvas has renamed some files.

use std::collections::HashSet;
use std::path::Path;

use super::{Claim, HandIn, source_code};
use crate::text::pattern;

/// With nothing else to go by, a number shorter than this is taken for part of a group's name.
const USUAL_ID_DIGITS: usize = 4;

/// `quillada_LATE_4021_88317_moo-1.cpp`
pub(super) fn claim(path: &str) -> Option<Claim> {
    Ids::default().claim(path)
}

/// What is known of a download's user ids. It tells them from other numbers in a file's name: in
/// `team_101_4021_88317_2_moo.c`, the user could be 101, 4021 or 88317.
#[derive(Default)]
pub(super) struct Ids<'a> {
    in_gradebook: Option<&'a HashSet<String>>,
    /// The digits of a user's id and of a file's id, in names that can be read in only one way.
    usual_lengths: Option<(usize, usize)>,
}

impl<'a> Ids<'a> {
    pub fn learn<'p>(
        paths: impl Iterator<Item = &'p str>,
        in_gradebook: &'a HashSet<String>,
    ) -> Self {
        let mut lengths = Vec::new();
        for path in paths {
            if let [Claim { id, order: Some(file_id), .. }] = &readings(path)[..] {
                lengths.push((id.len(), file_id.to_string().len()));
            }
        }
        lengths.sort_unstable();
        Self {
            in_gradebook: Some(in_gradebook),
            usual_lengths: lengths.get(lengths.len() / 2).copied(),
        }
    }

    pub fn claim(&self, path: &str) -> Option<Claim> {
        // Of equally likely readings, the one with the earliest id is taken.
        readings(path).into_iter().min_by_key(|claim| self.unlikeliness(claim))
    }

    fn unlikeliness(&self, claim: &Claim) -> (bool, usize) {
        let is_listed = self.in_gradebook.is_some_and(|ids| ids.contains(&claim.id));
        let distance = match (self.usual_lengths, claim.order) {
            (Some((user, file)), Some(file_id)) => {
                claim.id.len().abs_diff(user) + file_id.to_string().len().abs_diff(file)
            }
            (Some((user, _)), None) => claim.id.len().abs_diff(user),
            (None, _) => USUAL_ID_DIGITS.saturating_sub(claim.id.len()),
        };
        (!is_listed, distance)
    }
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
        if let Some(found) = after_name.captures(rest).filter(|_| !name.contains('/')) {
            // The id comes straight after the word `LATE`, so that settles it.
            if found.name("late").is_some() {
                return Vec::from_iter(reading(name, &found));
            }
            readings.extend(reading(name, &found));
        }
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

/// Canvas adds a number to a name that was used before, which would break an `#include`.
pub(super) fn undo_renaming(hand_in: &mut HandIn) {
    let stored = std::mem::take(&mut hand_in.files);
    for (stored_name, path) in &stored {
        let plain = pattern!(r"-([0-9]|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^/]*)$")
            .replace(stored_name, "$3");
        // The number is the student's own if their code asks for it.
        let is_asked_for = || {
            let quoted = format!("{stored_name}\"");
            stored
                .iter()
                .filter_map(|(name, path)| source_code(name, path))
                .any(|c| c.1.contains(&quoted))
        };
        let name = if plain != *stored_name && is_asked_for() { stored_name } else { &*plain };
        // `moo-1.c` replaces `moo.c`, but `part-1.c` and `part-2.c` may be halves of one program.
        match hand_in.files.iter().position(|(earlier, _)| earlier == name) {
            Some(at) if is_part(name, &hand_in.files[at].1) != is_part(name, path) => {
                hand_in.files.push((format!("{}/{name}", hand_in.files.len()), path.clone()));
            }
            Some(at) => {
                hand_in.files[at].1.clone_from(path);
                hand_in.notes.push(format!("{stored_name} replaced an earlier {name}."));
            }
            None => hand_in.files.push((name.into(), path.clone())),
        }
    }
}

/// Whether a file is source that no program starts in.
fn is_part(name: &str, path: &Path) -> bool {
    source_code(name, path).is_some_and(|(language, code)| !language.has_entry_point(&code))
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
    let ids = Ids::learn(paths.iter().map(|(path, _)| *path), &no_gradebook);
    for (path, id) in paths {
        assert_eq!(ids.claim(path).unwrap().id, id, "{path}");
    }
    let gradebook = HashSet::from(["17".to_owned()]);
    assert_eq!(
        Ids::learn([].into_iter(), &gradebook).claim("ada_17_9000_2031_a.c").unwrap().id,
        "17"
    );
}
