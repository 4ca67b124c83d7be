//! Reading zip files that strangers made.

use std::collections::HashSet;
use std::io::{Read, Seek};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::clutter::{is_clutter, is_tool_folder};
use crate::terminal::MIB;

/// How much an archive, with the archives inside it, may hold.
pub struct Allowance {
    most_files: usize,
    most_bytes: u64,
    files: usize,
    bytes: u64,
}

impl Allowance {
    pub const STUDENT: Self = Self::new(2_000, 100 * MIB);
    pub const CLASS: Self = Self::new(50_000, 2048 * MIB);

    const fn new(most_files: usize, most_bytes: u64) -> Self {
        Self { most_files, most_bytes, files: 0, bytes: 0 }
    }

    /// Counts one more file, of this size.
    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        self.files += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        ensure!(self.files <= self.most_files, "it holds more than {} files", self.most_files);
        ensure!(self.bytes <= self.most_bytes, "it holds more than {} MiB", self.most_bytes / MIB);
        Ok(())
    }
}

/// An entry that is safe to unpack.
struct CheckedEntry {
    index: usize,
    name: String,
    stated_size: u64,
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Hands each file to `keep`, with a relative name, and each folder, with a `/` after its name.
/// The whole archive is checked first.
pub fn unzip(
    archive: impl Read + Seek,
    allowance: &mut Allowance,
    mut keep: impl FnMut(&str, &mut dyn Read) -> Result<()>,
) -> Result<()> {
    let mut archive = ZipArchive::new(archive).context("it is not a readable zip file")?;
    for CheckedEntry { index, name, stated_size } in check_entries(&mut archive, allowance)? {
        let damaged = format!("cannot unpack `{name}`");
        let mut entry = archive.by_index(index).context(damaged.clone())?;
        keep(&name, &mut entry.by_ref().take(stated_size)).context(damaged.clone())?;
        // Reading on checks the checksum, and that the stated size was true.
        let bytes_beyond = entry.read(&mut [0]).context(damaged)?;
        ensure!(bytes_beyond == 0, "`{name}` is larger than it claims");
    }
    Ok(())
}

/// The entries that are not clutter. One unsafe entry refuses the whole archive.
fn check_entries(
    archive: &mut ZipArchive<impl Read + Seek>,
    allowance: &mut Allowance,
) -> Result<Vec<CheckedEntry>> {
    let all_names: HashSet<String> =
        archive.file_names().flatten().map(|name| name.replace('\\', "/")).collect();
    let mut checked = Vec::new();
    let mut seen = HashSet::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).context("the zip file is damaged")?;
        // Many tools write UTF-8 without saying so, and old Windows ones write backslashes.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name()?.replace('\\', "/"),
        };
        let parts = safe_parts(&name)?;
        if parts.is_empty() || is_left_out(&parts, &all_names) {
            continue;
        }
        if name.ends_with('/') {
            allowance.spend(0)?;
            checked.push(CheckedEntry { index, name: parts.join("/") + "/", stated_size: 0 });
            continue;
        }
        ensure!(!entry.is_symlink(), "`{name}` is a link");
        ensure!(!entry.encrypted(), "`{name}` needs a password");
        ensure!(seen.insert(parts.join("/")), "`{name}` is in it twice");
        allowance.spend(entry.size())?;
        checked.push(CheckedEntry { index, name: parts.join("/"), stated_size: entry.size() });
    }
    Ok(checked)
}

/// The parts of a path, if it stays inside the archive.
fn safe_parts(path: &str) -> Result<Vec<&str>> {
    let parts: Vec<&str> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
    let starts_with_a_drive = path.get(1..3) == Some(":/");
    let climbs_out = path.starts_with('/') || starts_with_a_drive || parts.contains(&"..");
    ensure!(!climbs_out && !path.contains('\0'), "the path `{path}` climbs out of the archive");
    Ok(parts)
}

/// Whether an entry, or a folder that it lies in, is clutter.
fn is_left_out(parts: &[&str], all_names: &HashSet<String>) -> bool {
    let mut parent = String::new();
    for part in parts {
        if is_clutter(part)
            || is_tool_folder(part, |path| all_names.contains(&format!("{parent}{path}")))
        {
            return true;
        }
        parent += part;
        parent += "/";
    }
    false
}

#[cfg(test)]
mod tests {
    use std::io::{self, Cursor, Write};

    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;

    fn zip_of(names: &[&str]) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(b"text").unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn names_in(zip: Vec<u8>, mut allowance: Allowance) -> Result<Vec<String>> {
        let mut names = Vec::new();
        unzip(Cursor::new(zip), &mut allowance, |name, content| {
            io::copy(content, &mut io::sink())?;
            names.push(name.to_owned());
            Ok(())
        })?;
        Ok(names)
    }

    #[test]
    fn names_are_tidied_and_clutter_is_left_out() {
        let zip = zip_of(&["./a.c", "src\\b.c", "__MACOSX/a.c", "env/pyvenv.cfg", "env/bin/c.py"]);
        assert_eq!(
            names_in(zip, Allowance::STUDENT).unwrap(),
            ["a.c", "src/b.c", "env/pyvenv.cfg"]
        );
    }

    #[test]
    fn an_allowance_may_be_used_up_but_not_passed() {
        assert!(names_in(zip_of(&["a", "b"]), Allowance::new(2, 8)).is_ok());
        assert!(names_in(zip_of(&["a", "b"]), Allowance::new(1, 8)).is_err());
        assert!(names_in(zip_of(&["a", "b"]), Allowance::new(2, 7)).is_err());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_name_leads_out_of_the_archive(name in r"(\.\.|\.|/|\\|C:|é|a){1,6}") {
            for name in names_in(zip_of(&[&name]), Allowance::STUDENT).unwrap_or_default() {
                prop_assert!(!name.starts_with('/') && name.split('/').all(|part| part != ".."));
            }
        }

        #[test]
        fn a_damaged_zip_never_panics(damage in prop::collection::vec(any::<(Index, u8)>(), 1..6)) {
            let mut zip = zip_of(&["a.c", "src/b.c"]);
            for (place, byte) in damage {
                *place.get_mut(&mut zip) = byte;
            }
            let _ = names_in(zip, Allowance::STUDENT);
        }
    }
}
