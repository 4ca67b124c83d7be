//! The headers and objects that the grader supplies to C and C++ programs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, bail};

use super::compilers::{CompilerAnswer, Compilers};
use crate::submission::language::Language;
use crate::submission::library::Library;
use crate::terminal::{Runner, Scratch};

const WINDOWS: &str = "#include \"playgrade-windows.h\"\n";
const WINDOWS_HEADERS: [(&str, &str); 10] = [
    ("playgrade-windows.h", include_str!("windows.h")),
    ("windows.h", WINDOWS),
    ("Windows.h", WINDOWS),
    ("conio.h", WINDOWS),
    ("tchar.h", WINDOWS),
    ("stdafx.h", WINDOWS),
    ("StdAfx.h", WINDOWS),
    ("pch.h", ""),
    ("targetver.h", ""),
    ("SDKDDKVer.h", ""),
];

/// Compiled once, and linked into the programs that need them.
const EXTRAS: [(&str, &str); 2] =
    [("keys.c", include_str!("keys.c")), ("fresh_stack.c", include_str!("fresh_stack.c"))];

/// Each part is made on first use, and kept for the whole class.
pub struct CSupport {
    pub libraries: Vec<&'static Library>,
    folder: OnceLock<Scratch>,
    /// The folder that holds each object, by the object's name.
    objects: Mutex<HashMap<&'static str, Scratch>>,
}

impl CSupport {
    pub fn new(libraries: Vec<&'static Library>) -> Self {
        Self { libraries, folder: OnceLock::new(), objects: Mutex::default() }
    }

    /// The folder of headers and sources.
    pub fn folder(&self, runner: &Runner) -> Result<&Path> {
        if let Some(made) = self.folder.get() {
            return Ok(made.path());
        }
        let folder = runner.scratch()?;
        for (name, text) in self.libraries.iter().flat_map(|library| library.files()) {
            folder.put(&name, text.as_bytes())?;
        }
        for (name, text) in WINDOWS_HEADERS.iter().chain(&EXTRAS) {
            folder.put(name, text.as_bytes())?;
        }
        Ok(self.folder.get_or_init(|| folder).path())
    }

    /// The path of `NAME.o`, built from the grader's own `NAME.c`.
    pub fn object(&self, compilers: &Compilers, name: &'static str) -> Result<PathBuf> {
        let mut objects = self.objects.lock().expect("no build panicked");
        if !objects.contains_key(name) {
            objects.insert(name, self.compile_object(compilers, name)?);
        }
        Ok(objects[name].path().join(format!("{name}.o")))
    }

    fn compile_object(&self, compilers: &Compilers, name: &str) -> Result<Scratch> {
        let folder = compilers.runner.scratch()?;
        let support = self.folder(compilers.runner)?;
        let source = support.join(format!("{name}.c")).to_string_lossy().into_owned();
        let args = ["-c", "-fPIC", "-x", "c", &source].map(String::from).to_vec();
        let tool = compilers.toolchains.tool(Language::C)?;
        if let CompilerAnswer::Refused(words) =
            compilers.compile(&[tool], args, &[support.to_owned()], &folder)?
        {
            bail!("the C compiler cannot build the grader's own {name}.c:\n{words}");
        }
        Ok(folder)
    }
}
