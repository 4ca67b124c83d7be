//! Reading zip files that strangers made.

use std::collections::HashSet;
use std::io::{Read, Seek};

use anyhow::{Context, Result, bail, ensure};

use crate::terminal::MIB;

/// How much an archive, with the archives inside it, may still hold.
pub struct Allowance {
    files: usize,
    bytes: u64,
    stated: (usize, u64),
}

impl Allowance {
    pub const STUDENT: Self = Self::new(2_000, 100 * MIB);
    pub const CLASS: Self = Self::new(50_000, 2048 * MIB);

    const fn new(files: usize, bytes: u64) -> Self {
        Self { files, bytes, stated: (files, bytes / MIB) }
    }

    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        let (files, mib) = self.stated;
        self.files = self
            .files
            .checked_sub(1)
            .with_context(|| format!("it holds more than {files} files"))?;
        self.bytes = self
            .bytes
            .checked_sub(bytes)
            .with_context(|| format!("it holds more than {mib} MiB"))?;
        Ok(())
    }
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// What editors, build tools and file managers leave behind. Some of it has a `main` of its own.
pub fn is_clutter(name: &str) -> bool {
    const NAMES: [&str; 7] = [
        "__MACOSX",
        "__pycache__",
        "node_modules",
        "site-packages",
        "CMakeFiles",
        "Thumbs.db",
        "desktop.ini",
    ];
    name.starts_with('.')
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
        || NAMES.contains(&name)
}

/// Whether a tool made the folder `name`, given a test for what lies beside it or inside it.
///
/// A virtual environment may have any name, and may even be the project's own folder, so it is
/// known by its marker, and only its usual sub-folders are left out.
pub fn is_tool_folder(name: &str, exists: impl Fn(&str) -> bool) -> bool {
    const ENVIRONMENT_PARTS: [&str; 8] =
        ["bin", "scripts", "lib", "lib64", "include", "share", "etc", "conda-meta"];
    let is_in_environment = exists("pyvenv.cfg") || exists("conda-meta/history");
    is_in_environment && ENVIRONMENT_PARTS.contains(&&*name.to_lowercase())
        || exists(&format!("{name}/CACHEDIR.TAG"))
}

fn is_in_tool_folder(parts: &[&str], all_names: &HashSet<String>) -> bool {
    (0..parts.len()).any(|depth| {
        let parent: String = parts[..depth].iter().flat_map(|part| [part, "/"]).collect();
        is_tool_folder(parts[depth], |path| all_names.contains(&format!("{parent}{path}")))
    })
}

/// Hands each file to `keep`, with a relative name, and each folder, with a `/` after its name.
/// The whole archive is checked first.
pub fn unzip(
    archive: impl Read + Seek,
    allowance: &mut Allowance,
    mut keep: impl FnMut(&str, &mut dyn Read) -> Result<()>,
) -> Result<()> {
    let mut archive = zip::ZipArchive::new(archive).context("it is not a readable zip file")?;
    let (mut wanted, mut seen) = (Vec::new(), HashSet::new());
    let all_names: HashSet<String> =
        archive.file_names().flatten().map(|name| name.replace('\\', "/")).collect();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).context("the zip file is damaged")?;
        // Many tools write UTF-8 without saying so, and old Windows ones write backslashes.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name()?.replace('\\', "/"),
        };
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        let rooted = name.starts_with('/') || name.get(1..3) == Some(":/");
        if rooted || parts.contains(&"..") || name.contains('\0') {
            bail!("the path `{name}` climbs out of the archive");
        }
        if parts.is_empty()
            || parts.iter().any(|part| is_clutter(part))
            || is_in_tool_folder(&parts, &all_names)
        {
            continue;
        }
        if name.ends_with('/') {
            allowance.spend(0)?;
            wanted.push((index, parts.join("/") + "/", 0));
            continue;
        }
        ensure!(!entry.is_symlink(), "`{name}` is a link");
        ensure!(!entry.encrypted(), "`{name}` needs a password");
        ensure!(seen.insert(parts.join("/")), "`{name}` is in it twice");
        allowance.spend(entry.size())?;
        wanted.push((index, parts.join("/"), entry.size()));
    }
    for (index, name, size) in wanted {
        let damaged = || format!("cannot unpack `{name}`");
        let mut entry = archive.by_index(index).with_context(damaged)?;
        keep(&name, &mut entry.by_ref().take(size)).with_context(damaged)?;
        // Reading on checks the checksum, and that the stated size was true.
        ensure!(
            entry.read(&mut [0]).with_context(damaged)? == 0,
            "`{name}` is larger than it claims"
        );
    }
    Ok(())
}
