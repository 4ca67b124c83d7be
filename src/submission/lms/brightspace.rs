//! Brightspace's download: a folder for each upload, named for its student and its time.

use super::hand_in::{Claim, HandIn, source_code};
use crate::submission::folder::FileOnDisk;
use crate::submission::language::Start;
use crate::text::pattern;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// `51234-90817 - Ada Quill - Feb 3, 2031 205 PM/moo.cpp`
pub fn claim(path: &str) -> Option<Claim> {
    let form = pattern!(r"^([0-9]+)-[0-9]+ - ([^/]+?) ?- ([^/]*?[0-9]{4}[^/]*?)(?:/| - )(.+)$");
    let (_, [id, name, time, file]) = form.captures(path)?.extract();
    match sortable(time) {
        Some(order) => Some(Claim { order: Some(order), ..Claim::new(id, name, file) }),
        // Uploads that cannot be ordered are all kept, so a person has to choose between programs.
        None => Some(Claim::new(id, name, &format!("{time}/{file}"))),
    }
}

/// A time such as `Feb 3, 2031 205 PM`, `3 February 2031 1405` or `2031-02-03 14_05`, as the number
/// 203102031405. `None` if the month is not in English.
fn sortable(time: &str) -> Option<u64> {
    let forms = [
        pattern!(r"^(?<month>[A-Za-z]{3})[A-Za-z]*\.? (?<day>[0-9]{1,2}),? (?<year>[0-9]{4})"),
        pattern!(r"^(?<day>[0-9]{1,2})\.? (?<month>[A-Za-z]{3})[A-Za-z]*\.?,? (?<year>[0-9]{4})"),
        pattern!(r"^(?<year>[0-9]{4})-(?<month>[0-9]{2})-(?<day>[0-9]{2})"),
    ];
    let date = forms.iter().find_map(|form| form.captures(time))?;
    let month = month_number(&date["month"])?;
    let clock = twenty_four_hour_clock(&time[date.get_match().end()..])?;
    format!("{}{month:02}{:0>2}{clock}", &date["year"], &date["day"]).parse().ok()
}

fn month_number(month: &str) -> Option<usize> {
    match MONTHS.iter().position(|name| name.eq_ignore_ascii_case(month)) {
        Some(index) => Some(index + 1),
        None => month.parse().ok(),
    }
}

/// `205 PM` as `1405`.
fn twenty_four_hour_clock(time: &str) -> Option<String> {
    let form =
        pattern!(r"(?<hour>[0-9]{1,2})[_:.h]?(?<minute>[0-9]{2})\s?(?:(?<half>[AaPp])\.?[Mm])?");
    let clock = form.captures(time)?;
    let hour: u64 = clock["hour"].parse().ok()?;
    let hour = match clock.name("half").map(|half| half.as_str()) {
        Some("P" | "p") => hour % 12 + 12,
        Some(_) => hour % 12,
        None => hour,
    };
    Some(format!("{hour:02}{}", &clock["minute"]))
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
    fn a_time_is_read_with_the_day_or_the_month_first() {
        for time in [
            "Feb 3, 2031 205 PM",
            "3 February, 2031 2_05 p.m.",
            "03 Feb 2031 1405",
            "2031-02-03 1405",
        ] {
            assert_eq!(sortable(time), Some(2031_0203_1405), "{time}");
        }
        assert_eq!(sortable("Jan 30, 2031 1205 AM"), Some(2031_0130_0005));
        assert_eq!(sortable("3 février 2031 1405"), None);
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
