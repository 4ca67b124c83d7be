//! Getting a built program or a script ready to run.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::Builder;
use crate::submission::Language;
use crate::submission::source::Executable;
use crate::submission::toolchain::launch_with;
use crate::terminal::{Launch, Scratch};
use crate::text;

impl Builder<'_> {
    pub(super) fn prepare_executable(
        &self,
        executable: &Executable,
        folder: &Scratch,
    ) -> Result<Launch> {
        let file = match executable {
            Executable::InPlace(path) => {
                return Ok(Launch { readable: vec![path.clone()], ..launch_with(path, &[]) });
            }
            Executable::Copied(file) => file,
        };
        if file.bytes.starts_with(b"#!") {
            return self.prepare_script(file.base_name(), &file.bytes, folder);
        }
        if let Some(elf) = Elf::read(&file.bytes) {
            ensure!(
                elf.is_for_this_machine(),
                "{} was built for another processor; give its source file instead",
                file.name
            );
            if let Some(loader) = elf.loader().filter(|loader| !loader.exists()) {
                bail!(
                    "{} needs {}, which this machine lacks; give its source file instead",
                    file.name,
                    loader.display()
                );
            }
        }
        // A copy has a run bit even if a zip lost it, and is all of the folder that it can see.
        let copy = folder.put(file.base_name(), &file.bytes)?;
        let sanitized = regex::bytes::Regex::new("__[atm]san_init")?.is_match(&file.bytes);
        Ok(Launch { sanitized, ..launch_with(&copy, &[]) })
    }

    fn prepare_script(&self, name: &str, bytes: &[u8], folder: &Scratch) -> Result<Launch> {
        // A shell archive's payload must stay as it is.
        let text = text::decode(bytes);
        let copy = folder.put(name, if bytes.contains(&0) { bytes } else { text.as_bytes() })?;
        let used = [
            (Language::Python, "python"),
            (Language::JavaScript, "node"),
            (Language::Java, "java"),
        ];
        let used = used.into_iter().filter(|(_, command)| text.contains(command));
        let tools: Vec<_> =
            used.clone().filter_map(|(language, _)| self.toolchains.tool(language).ok()).collect();
        let first_line = text.lines().next().unwrap_or_default();
        // The script's own path to an interpreter may be the student's, or outside the sandbox.
        if let Some((language, _)) = used.take(2).find(|(_, command)| first_line.contains(command))
        {
            return Ok(Launch {
                args: vec![copy.into()],
                edits_lines: language == Language::JavaScript,
                ..launch_with(self.locate(language)?, &tools)
            });
        }
        let mut words = first_line
            .get(2..)
            .unwrap_or_default()
            .split_whitespace()
            .filter(|word| !word.starts_with('-'));
        let interpreter = words.find(|word| !word.ends_with("/env")).unwrap_or_default();
        let is_there = ["/usr/local/bin", "/usr/bin", "/bin"]
            .iter()
            .any(|folder| Path::new(folder).join(interpreter).is_file());
        ensure!(is_there, "{name} needs `{interpreter}`, which this machine lacks");
        Ok(launch_with(&copy, &tools))
    }
}

pub(super) fn is_static(executable: &Executable) -> bool {
    matches!(executable, Executable::Copied(file) if Elf::read(&file.bytes).is_some_and(|elf| elf.loader().is_none()))
}

/// The three fields of an ELF file that the grader needs.
struct Elf<'a>(&'a [u8]);

impl<'a> Elf<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        bytes.starts_with(b"\x7fELF").then_some(Self(bytes))
    }

    fn number(&self, at: usize, length: usize) -> Option<usize> {
        Some(
            self.0
                .get(at..at.checked_add(length)?)?
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | usize::from(byte)),
        )
    }

    fn is_for_this_machine(&self) -> bool {
        let machine = match std::env::consts::ARCH {
            "x86_64" => 62,
            "aarch64" => 183,
            "riscv64" => 243,
            _ => return true,
        };
        cfg!(target_os = "linux") && self.number(18, 2) == Some(machine)
    }

    /// The dynamic loader that it names. A static program names none.
    fn loader(&self) -> Option<PathBuf> {
        const INTERPRETER: usize = 3;
        let (table, entry_size, entries) =
            (self.number(32, 8)?, self.number(54, 2)?, self.number(56, 2)?);
        let mut entries = (0..entries).map(|index| table.saturating_add(index * entry_size));
        let entry = entries.find(|&entry| self.number(entry, 4) == Some(INTERPRETER))?;
        let name = self.0.get(self.number(entry + 8, 8)?..)?.split(|&byte| byte == 0).next()?;
        Some(String::from_utf8_lossy(name).into_owned().into())
    }
}
