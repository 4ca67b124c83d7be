//! One student's files, read from a file, a folder or a zip.

use std::fs;
use std::io::{Cursor, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::archive::{self, Allowance};
use super::binary;
use super::file::File;
use super::folder::{FileOnDisk, walk};
use super::language::Language;
use crate::text::{self, pattern, shell_word};

/// A zip inside a zip is common enough. A third is refused.
const DEEPEST_ZIP: usize = 2;
/// The permission bits that let the owner, the group or others run a file.
const RUN_BITS: u32 = 0o111;

#[derive(Default)]
pub struct Submission {
    pub files: Vec<File>,
    /// An executable that may be run but not read.
    pub unreadable: Option<PathBuf>,
}

impl Submission {
    /// What is named on the command line.
    pub fn open(path: &Path) -> Result<Self> {
        let shown = path.display();
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("there is no file or folder named {shown}")
            }
            other => other.with_context(|| format!("cannot open {shown}"))?,
        };
        if metadata.is_dir() {
            return Self::gather(&walk(path)?);
        }
        ensure!(metadata.is_file(), "{shown} is not an ordinary file");
        Self::open_file(path, metadata.permissions().mode() & RUN_BITS != 0)
    }

    fn open_file(path: &Path, may_run: bool) -> Result<Self> {
        if may_run && fs::File::open(path).is_err() {
            return Ok(Self { files: Vec::new(), unreadable: Some(path.canonicalize()?) });
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut submission =
            Self::gather(&[FileOnDisk { name: name.clone(), path: path.canonicalize()? }])?;
        if let Some(language) = Language::of(&name) {
            if language.is_c_family() {
                submission.add_headers(path)?;
            }
        } else if !may_run
            && !archive::is_zip(&name)
            && binary::is_runnable(&submission.files[0].bytes)
        {
            bail!(
                "{} may not be run; allow it with: chmod +x {}",
                path.display(),
                shell_word(&path.to_string_lossy())
            );
        }
        Ok(submission)
    }

    /// Reads files on disk, under the names that the student gave them.
    pub fn gather(files: &[FileOnDisk]) -> Result<Self> {
        let mut submission = Self::default();
        let mut allowance = Allowance::STUDENT;
        for FileOnDisk { name, path } in files {
            let metadata =
                fs::symlink_metadata(path).with_context(|| format!("cannot read {name}"))?;
            // A link could point at a classmate's work or at the instructor's files.
            ensure!(metadata.is_file(), "`{name}` is a link or a device, not a file");
            allowance.spend(metadata.len()).context("the submission is too large")?;
            let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
            submission.add(File { name: name.clone(), bytes }, &mut allowance, 0)?;
        }
        submission.files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(submission)
    }

    /// Adds a file, or what is in it if it is a zip. `depth` counts the zips that it came out of.
    fn add(&mut self, file: File, allowance: &mut Allowance, depth: usize) -> Result<()> {
        if !archive::is_zip(&file.name) {
            self.files.push(file);
            return Ok(());
        }
        ensure!(depth < DEEPEST_ZIP, "zip files are nested more than {DEEPEST_ZIP} deep");
        let entries = files_in_zip(&file, allowance)
            .with_context(|| format!("cannot open {}", file.base_name()))?;
        for mut entry in entries {
            // The zip's name becomes a folder, to keep its files apart from others of the same name.
            if depth > 0 || self.has_file(&entry.name) {
                entry.name = format!("{}/{}", file.name, entry.name);
            }
            self.add(entry, allowance, depth + 1)?;
        }
        Ok(())
    }

    fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }

    /// A lone source file brings the headers beside it that it includes, and they bring theirs.
    fn add_headers(&mut self, source: &Path) -> Result<()> {
        let include = pattern!(r#"(?-u)#\s*include\s*"([\w -]+\.(h|hpp|hh))""#);
        let mut files_searched = 0;
        while let Some(file) = self.files.get(files_searched) {
            let code = text::decode(&file.bytes);
            for found in include.captures_iter(&code) {
                let name = &found[1];
                let header = source.with_file_name(name);
                if !self.has_file(name)
                    && header.symlink_metadata().is_ok_and(|header| header.is_file())
                {
                    self.files.push(File { name: name.into(), bytes: fs::read(header)? });
                }
            }
            files_searched += 1;
        }
        Ok(())
    }

    /// A hash of exactly what is graded.
    pub fn fingerprint(&self) -> String {
        text::fingerprint(self.files.iter().map(|file| (&*file.name, &*file.bytes)))
    }
}

fn files_in_zip(zip: &File, allowance: &mut Allowance) -> Result<Vec<File>> {
    let mut files = Vec::new();
    archive::unzip(Cursor::new(&zip.bytes), allowance, |name, content| {
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes)?;
        if !name.ends_with('/') {
            files.push(File { name: name.into(), bytes });
        }
        Ok(())
    })?;
    Ok(files)
}
