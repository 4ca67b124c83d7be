//! Canvas's download: one flat folder, in which Canvas has renamed some files.

use std::fs;
use std::path::Path;

use super::{Claim, HandIn};
use crate::submission::Language;
use crate::text::{self, pattern};

/// `quillada_LATE_4021_88317_moo-1.cpp`
pub(super) fn claim(path: &str) -> Option<Claim> {
    let anonymous = pattern!(
        r"^(?<late>LATE_)?(?<name>anon)_(?<id>[A-Za-z0-9]+)_(?:(?<order>[0-9]+)_(?<file>.+)|(?<page>(text|link)\.html))$"
    );
    // The 1 in `group_1_4001_88310_moo.cpp` is no id.
    let numbered = pattern!(
        r"^(?<name>[^/0-9]*_[0-9]{1,2})_(?<id>[0-9]{3,})_(?<order>[0-9]{3,})_(?<file>.+)$"
    );
    let named = pattern!(
        r"^(?<name>[^/]*?)_(?<late>LATE_|late_)?(?<id>[0-9]+)_(?:(?<order>[0-9]+)_(?<file>.+)|(?<page>(text|link)\.html))$"
    );
    let found = [anonymous, numbered, named].iter().find_map(|form| form.captures(path))?;
    Some(Claim {
        id: found["id"].into(),
        name: found["name"].into(),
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
            stored.iter().filter_map(|(name, path)| code(name, path)).any(|c| c.1.contains(&quoted))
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

fn code(name: &str, path: &Path) -> Option<(Language, String)> {
    let is_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
    Some((Language::of(name).filter(|_| is_file)?, text::decode(&fs::read(path).ok()?)))
}

/// Whether a file is source that no program starts in.
fn is_part(name: &str, path: &Path) -> bool {
    code(name, path).is_some_and(|(language, code)| !language.has_entry_point(&code))
}
