//! The headers and objects that the grader supplies to C and C++ programs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, bail};

use super::c_provided;
use super::compilers::{CompilerAnswer, Compilers};
use super::precompiled::Precompiled;
use crate::submission::language::Language;
use crate::submission::provided::Provided;
use crate::submission::source::Source;
use crate::terminal::{Runner, Scratch};
use crate::text::fingerprint;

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
#[derive(Default)]
pub struct CSupport {
    folder: OnceLock<Scratch>,
    /// The folder that holds each object, by the object's name.
    objects: Mutex<HashMap<&'static str, Scratch>>,
    /// The same for provided sources, by a hash. `None` for one that does not compile alone.
    provided_objects: Mutex<HashMap<String, Option<Scratch>>>,
    pub precompiled: Precompiled,
}

impl CSupport {
    /// The folder of headers and sources.
    pub fn folder(&self, runner: &Runner) -> Result<&Path> {
        if let Some(made) = self.folder.get() {
            return Ok(made.path());
        }
        let folder = runner.scratch()?;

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

    /// The object of one provided source. `None` if that needs the student's headers or the assignment's flags.
    pub fn provided_object(
        &self,
        compilers: &Compilers,
        provided: &Provided,
        unit: &Source,
    ) -> Result<Option<PathBuf>> {
        const OBJECT: &str = "provided.o";
        let key =
            fingerprint(provided.files.iter().map(|file| (&*file.name, &*file.bytes))) + &unit.name;
        let mut objects = self.provided_objects.lock().expect("no build panicked");
        if !objects.contains_key(&key) {
            let folder = compilers.runner.scratch()?;
            let mut args = c_provided::put(provided, &folder)?;
            args.extend(
                ["-c", "-fPIC", "-o", OBJECT, &format!("{}/{}", c_provided::FOLDER, unit.name)]
                    .map(String::from),
            );
            let tool = compilers.toolchains.tool(unit.language.unwrap_or(Language::C))?;
            let answer = compilers.compile(&[tool], args, &[], &folder)?;
            objects.insert(
                key.clone(),
                matches!(answer, CompilerAnswer::Accepted { .. }).then_some(folder),
            );
        }
        Ok(objects[&key].as_ref().map(|folder| folder.path().join(OBJECT)))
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
