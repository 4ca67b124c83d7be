//! Brightspace's download: a folder for each upload, named for its student and its time.

use super::hand_in::{Claim, HandIn, source_code};
use crate::moment::Moment;
use crate::submission::folder::FileOnDisk;
use crate::submission::language::Start;
use crate::text::pattern;

/// `51234-90817 - Ada Quill - Feb 3, 2031 205 PM/moo.cpp`
pub fn claim(path: &str) -> Option<Claim> {
    let form = pattern!(r"^([0-9]+)-[0-9]+ - ([^/]+?) ?- ([^/]*?[0-9]{4}[^/]*?)(?:/| - )(.+)$");
    let (_, [id, name, time, file]) = form.captures(path)?.extract();
    match Moment::read(time) {
        Some(time) => Some(Claim {
            order: time.clock.and_utc().timestamp().try_into().ok(),
            time: Some(time),
            ..Claim::new(id, name, file)
        }),
        // Uploads that cannot be ordered are all kept, so a person has to choose between programs.
        None => Some(Claim::new(id, name, &format!("{time}/{file}"))),
    }
}

/// Feedback is taken only in a folder of the very name that the download has.
pub fn feedback_path(hand_in: &HandIn) -> Option<String> {
    let latest = hand_in.stored_paths.last()?;
    let own_name = claim(latest)?.file;
    let folder = match latest.split_once('/') {
        Some((folder, _)) => folder,
        None => latest.strip_suffix(own_name.rsplit('/').next()?)?.strip_suffix(" - ")?,
    };
    Some(format!("{folder}/feedback.html"))
}

/// An upload adds to the earlier ones, as when a forgotten header is sent a minute later. The files
/// come in the order of their uploads, and a later one replaces an earlier one of its name.
pub fn merge_uploads(hand_in: &mut HandIn) {
    let uploaded = std::mem::take(&mut hand_in.files);
    for file in &uploaded {
        for earlier in hand_in.files.extract_if(.., |earlier| replaces(file, earlier)) {
            hand_in
                .notes
                .push(format!("{} replaced the {} of an earlier upload.", file.name, earlier.name));
        }
        hand_in.files.push(file.clone());
    }
    restore_replaced_names(&mut hand_in.files, &uploaded);
}

fn replaces(later: &FileOnDisk, earlier: &FileOnDisk) -> bool {
    if later.name == earlier.name {
        return true;
    }
    if upload_of(later) == upload_of(earlier) {
        return false;
    }
    let is_a_copy = without_copy_number(&later.name) == without_copy_number(&earlier.name);
    // `moo_v2.c` replaces `moo.c` too, if both have a `main`.
    is_a_copy || (is_a_program(earlier) && is_a_program(later))
}

/// `moo.c` for `moo (1).c` or `moo(1).c`, as a browser names a file that it downloads again.
fn without_copy_number(name: &str) -> String {
    let numbered = pattern!(r"( ?\([0-9]+\))+(?<extension>\.[^/]*)?$");
    numbered.replace(name, "$extension").into_owned()
}

/// A copy takes the name of the file that it replaced, because other files import it by that name.
fn restore_replaced_names(kept: &mut [FileOnDisk], uploaded: &[FileOnDisk]) {
    for index in 0..kept.len() {
        let original = without_copy_number(&kept[index].name);
        let was_uploaded = uploaded.iter().any(|file| file.name == original);
        if was_uploaded && kept.iter().all(|file| file.name != original) {
            kept[index].name = original;
        }
    }
}

/// What comes before a file's own name in its path, which is the same for all of one upload.
fn upload_of(file: &FileOnDisk) -> Option<&str> {
    file.path.to_str()?.strip_suffix(&file.name)
}

/// Whether a file is surely where a program starts. Any Python or JavaScript file can be run, so
/// there a new one may only be a module. Java's helpers often have a `main` too.
fn is_a_program(file: &FileOnDisk) -> bool {
    let Some((language, code)) = source_code(file) else { return false };
    language.facts().start == Start::OnlyMain && language.has_entry_point(&code)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::folder::write_files;

    /// Merges files whose paths are like `UPLOAD/NAME`.
    fn merged(files: &[(&str, &str)]) -> HandIn {
        let root = tempfile::tempdir().unwrap();
        let mut hand_in = HandIn { files: write_files(root.path(), files), ..HandIn::default() };
        for file in &mut hand_in.files {
            file.name = Claim::plain(&file.name).file;
        }
        merge_uploads(&mut hand_in);
        hand_in
    }

    #[test]
    fn a_later_program_replaces_an_earlier_one_and_a_module_is_added() {
        let main = "int main() {}";
        assert_eq!(
            merged(&[("1/a.c", main), ("1/a.h", ""), ("2/b.c", main)]).file_names(),
            ["a.h", "b.c"]
        );
        assert_eq!(merged(&[("1/a.py", ""), ("2/b.py", "")]).file_names(), ["a.py", "b.py"]);
    }

    #[test]
    fn a_browsers_copy_in_a_later_upload_replaces_the_file_and_takes_its_name() {
        let hand_in = merged(&[("1/s.py", ""), ("2/s (1).py", ""), ("3/s(2).py", "")]);
        assert_eq!(hand_in.file_names(), ["s.py"]);
        assert!(hand_in.files[0].path.ends_with("3/s(2).py"));
        assert_eq!(
            merged(&[("1/s (1).py", ""), ("1/s.py", "")]).file_names(),
            ["s (1).py", "s.py"]
        );
    }
}
