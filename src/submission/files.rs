//! One student's files, read from a file, a folder or a zip.

use std::fs;
use std::io::{Cursor, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Language;
use super::archive::{self, Allowance};
use crate::text::{self, pattern, shell_word};

/// A zip inside a zip is common enough. A third is refused.
const DEEPEST_ZIP: usize = 2;

#[derive(Clone, Debug)]
pub struct File {
    /// A relative path, with `/` between its parts.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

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
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let may_run = metadata.permissions().mode() & 0o111 != 0;
        if may_run && fs::File::open(path).is_err() {
            return Ok(Self { files: Vec::new(), unreadable: Some(path.canonicalize()?) });
        }
        let mut submission = Self::gather(&[(name.clone(), path.canonicalize()?)])?;
        match Language::of(&name) {
            Some(language) if language.is_c_family() => submission.add_headers(path)?,
            None if !may_run
                && !archive::is_zip(&name)
                && super::source::is_runnable(&submission.files[0].bytes) =>
            {
                bail!(
                    "{shown} may not be run; allow it with: chmod +x {}",
                    shell_word(&path.to_string_lossy())
                )
            }
            _ => {}
        }
        Ok(submission)
    }

    /// Files on disk, under the names that the student gave them.
    pub fn gather(paths: &[(String, PathBuf)]) -> Result<Self> {
        let (mut submission, mut allowance) = (Self::default(), Allowance::STUDENT);
        for (name, path) in paths {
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

    fn add(&mut self, file: File, allowance: &mut Allowance, depth: usize) -> Result<()> {
        if !archive::is_zip(&file.name) {
            self.files.push(file);
            return Ok(());
        }
        ensure!(depth < DEEPEST_ZIP, "zip files are nested more than {DEEPEST_ZIP} deep");
        let mut inner = Vec::new();
        let unzipped = archive::unzip(Cursor::new(&file.bytes), allowance, |name, content| {
            let mut bytes = Vec::new();
            content.read_to_end(&mut bytes)?;
            inner.extend((!name.ends_with('/')).then(|| File { name: name.into(), bytes }));
            Ok(())
        });
        unzipped.with_context(|| format!("cannot open {}", file.base_name()))?;
        inner.into_iter().try_for_each(|mut entry| {
            // Apart from what lies beside the zip, which may have the same names.
            if depth > 0 || self.files.iter().any(|other| other.name == entry.name) {
                entry.name = format!("{}/{}", file.name, entry.name);
            }
            self.add(entry, allowance, depth + 1)
        })
    }

    /// A lone source file brings the headers beside it that it includes.
    fn add_headers(&mut self, path: &Path) -> Result<()> {
        let mut next = 0;
        while let Some(code) = self.files.get(next).map(|file| text::decode(&file.bytes)) {
            for found in
                pattern!(r#"(?-u)#\s*include\s*"([\w -]+\.(h|hpp|hh))""#).captures_iter(&code)
            {
                let header = path.with_file_name(&found[1]);
                let is_new = self.files.iter().all(|file| file.name != found[1]);
                if is_new && header.symlink_metadata().is_ok_and(|header| header.is_file()) {
                    self.files.push(File { name: found[1].into(), bytes: fs::read(header)? });
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// A hash of exactly what is graded.
    pub fn fingerprint(&self) -> String {
        text::fingerprint(self.files.iter().map(|file| (&*file.name, &*file.bytes)))
    }
}

/// Everything under `folder` but clutter, by relative name. Links are listed and not followed.
pub fn walk(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let (mut found, mut pending) = (Vec::new(), vec![(String::new(), folder.to_owned())]);
    while let Some((prefix, folder)) = pending.pop() {
        for entry in
            fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?
        {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if archive::is_clutter(&name)
                || archive::is_tool_folder(&name, |path| folder.join(path).exists())
            {
                continue;
            }
            if entry.file_type()?.is_dir() {
                pending.push((format!("{prefix}{name}/"), entry.path()));
            } else {
                found.push((format!("{prefix}{name}"), entry.path()));
            }
        }
    }
    found.sort();
    Ok(found)
}
