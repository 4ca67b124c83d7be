//! Brightspace's download: a folder for each upload, named for its student and its time.

use std::path::{Path, PathBuf};

use super::{Claim, HandIn, source_code};
use crate::submission::Language;
use crate::text::pattern;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// `51234-90817 - Ada Quill - Feb 3, 2031 205 PM/moo.cpp`
pub(super) fn claim(path: &str) -> Option<Claim> {
    let found = pattern!(r"^([0-9]+)-[0-9]+ - ([^/]+?) ?- ([^/]*?[0-9]{4}[^/]*?)(?:/| - )(.+)$")
        .captures(path)?;
    let (_, [id, name, time, file]) = found.extract();
    let (order, file) = match sortable(time) {
        Some(order) => (Some(order), file.into()),
        // Uploads that cannot be ordered are all kept, so a person has to choose between programs.
        None => (None, format!("{time}/{file}")),
    };
    Some(Claim { id: id.into(), name: name.into(), order, file, ..Claim::default() })
}

/// A time such as `Feb 3, 2031 205 PM`, `3 February 2031 1405` or `2031-02-03 14_05`, as the number
/// 203102031405. `None` if the month is not in English.
fn sortable(time: &str) -> Option<u64> {
    let dates = [
        pattern!(r"^(?<month>[A-Za-z]{3})[A-Za-z]*\.? (?<day>[0-9]{1,2}),? (?<year>[0-9]{4})"),
        pattern!(r"^(?<day>[0-9]{1,2})\.? (?<month>[A-Za-z]{3})[A-Za-z]*\.?,? (?<year>[0-9]{4})"),
        pattern!(r"^(?<year>[0-9]{4})-(?<month>[0-9]{2})-(?<day>[0-9]{2})"),
    ];
    let date = dates.iter().find_map(|form| form.captures(time))?;
    let by_name = MONTHS.iter().position(|month| month.eq_ignore_ascii_case(&date["month"]));
    let month = by_name.map(|index| index as u64 + 1).or(date["month"].parse().ok())?;
    let clock = pattern!(r"([0-9]{1,2})[_:.h]?([0-9]{2})\s?(?:([AaPp])\.?[Mm])?")
        .captures(&time[date.get_match().end()..])?;
    let mut hour: u64 = clock[1].parse().ok()?;
    if let Some(half) = clock.get(3) {
        hour = hour % 12 + if half.as_str().eq_ignore_ascii_case("p") { 12 } else { 0 };
    }
    format!("{}{month:02}{:0>2}{hour:02}{}", &date["year"], &date["day"], &clock[2]).parse().ok()
}

/// An upload adds to the earlier ones, as when a forgotten header is sent a minute later. The files
/// come in the order of their uploads, and a later one replaces an earlier one of its name.
pub(super) fn merge_uploads(hand_in: &mut HandIn) {
    let mut merged: Vec<(String, PathBuf)> = Vec::new();
    for (name, path) in std::mem::take(&mut hand_in.files) {
        let is_replaced = |(earlier_name, earlier_path): &mut (String, PathBuf)| {
            // `moo_v2.c` replaces `moo.c` too, if it came in a later upload and both have a `main`.
            *earlier_name == name
                || upload_of(earlier_path, earlier_name) != upload_of(&path, &name)
                    && has_main(earlier_name, earlier_path)
                    && has_main(&name, &path)
        };
        for (earlier, _) in merged.extract_if(.., is_replaced) {
            hand_in.notes.push(format!("{name} replaced the {earlier} of an earlier upload."));
        }
        merged.push((name, path));
    }
    hand_in.files = merged;
}

/// The folder of the upload that a file came in.
fn upload_of<'a>(path: &'a Path, name: &str) -> Option<&'a Path> {
    path.ancestors().nth(name.split('/').count())
}

/// Any Python or JavaScript file can be run, so there a new one may only be a module. Java's
/// helpers often have a `main` too.
fn has_main(name: &str, path: &Path) -> bool {
    source_code(name, path).is_some_and(|(language, code)| {
        (language.is_c_family() || language == Language::Rust) && language.has_entry_point(&code)
    })
}

#[test]
fn a_time_is_read_with_the_day_or_the_month_first() {
    for time in
        ["Feb 3, 2031 205 PM", "3 February, 2031 2_05 p.m.", "03 Feb 2031 1405", "2031-02-03 1405"]
    {
        assert_eq!(sortable(time), Some(2031_0203_1405), "{time}");
    }
    assert_eq!(sortable("Jan 30, 2031 1205 AM"), Some(2031_0130_0005));
    assert_eq!(sortable("3 février 2031 1405"), None);
}
