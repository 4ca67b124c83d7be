//! Building a student's work into a program, in a scratch folder and in the sandbox.

mod c_family;
mod executable;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::toolchain::{Tool, Toolchains, launch_with};
use super::{File, Language, Source, Work};
use crate::terminal::{Launch, Limits, Run, Runner, Scratch};
use crate::text::{first_lines, pattern};
use crate::transcript::{Ending, clean::clean};
pub use c_family::RANDOMGRID;

/// An assignment's own flags for each compiler.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Options {
    c_flags: Vec<String>,
    cpp_flags: Vec<String>,
    java_flags: Vec<String>,
    rust_flags: Vec<String>,
}

impl Options {
    /// These options without those that make warnings errors, if there are any.
    pub fn lenient(&self) -> Option<Self> {
        let kept = |flags: &[String]| {
            flags
                .iter()
                .filter(|flag| !flag.starts_with("-Werror") && *flag != "-pedantic-errors")
                .cloned()
                .collect()
        };
        Some(Self {
            c_flags: kept(&self.c_flags),
            cpp_flags: kept(&self.cpp_flags),
            ..self.clone()
        })
        .filter(|lenient| lenient != self)
    }
}

pub enum Build {
    Ready(Program),
    /// The compiler's own words.
    Failed(String),
}

pub struct Program {
    launch: Launch,
    language: Language,
    /// A static executable ignores the preloaded clock.
    pub is_static: bool,
    pub data: Vec<File>,
    folder: Scratch,
}

impl Program {
    /// How to start it for the game with this seed.
    pub fn launch(&self, seed: u32) -> Launch {
        let mut launch = self.launch.clone();
        if self.language == Language::JavaScript {
            // Node does not seed from anything that the clock library replaces. 0 means unseeded.
            launch.args.insert(0, format!("--random-seed={}", (seed >> 1).max(1)).into());
        }
        launch
    }

    /// `text` with the student's files under their own names, not the scratch folder's.
    pub fn unscratched(&self, text: &str) -> String {
        unscratched(&self.folder, text)
    }
}

fn unscratched(folder: &Scratch, text: &str) -> String {
    text.replace(&format!("{}/", folder.path().display()), "")
}

/// Builds programs. One serves a whole class.
pub struct Builder<'a> {
    runner: &'a Runner,
    toolchains: Toolchains,
    support: OnceLock<Result<Scratch, String>>,
    randomgrid: OnceLock<Result<Scratch, String>>,
}

/// A build either gives a way to launch the program, or the compiler's complaint.
type Compiled = std::result::Result<Launch, String>;

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner) -> Self {
        Self {
            runner,
            toolchains: Toolchains::default(),
            support: OnceLock::new(),
            randomgrid: OnceLock::new(),
        }
    }

    /// Where a language's compiler or interpreter is, or what to install.
    pub fn locate(&self, language: Language) -> Result<&Path> {
        Ok(&self.toolchains.tool(language)?.path)
    }

    pub fn build(&self, work: &Work, options: &Options) -> Result<Build> {
        let build = self.build_sources(work, &work.sources, options, false)?;
        // A compile error is the student's only if an empty program does compile.
        if matches!(build, Build::Failed(_)) {
            let (name, text) = work.language.empty_program();
            let empty =
                Source { name: name.into(), text: text.into(), language: Some(work.language) };
            if let Build::Failed(words) = self.build_sources(work, &[empty], options, false)? {
                anyhow::bail!(
                    "the {} compiler cannot build even an empty program; look at it, and at the assignment's flags:\n{words}",
                    work.language.name()
                );
            }
        }
        Ok(build)
    }

    /// Builds `work` from these sources in place of its own. Only C and C++ can be sanitized.
    pub fn build_sources(
        &self,
        work: &Work,
        sources: &[Source],
        options: &Options,
        sanitize: bool,
    ) -> Result<Build> {
        let folder = self.runner.scratch()?;
        let mut is_static = false;
        let compiled = match (&work.executable, work.language) {
            (Some(executable), _) => {
                is_static = executable::is_static(executable);
                Ok(self.prepare_executable(executable, &folder)?)
            }
            (None, Language::C | Language::Cpp) => {
                self.compile_c(work.language, sources, options, sanitize, &folder)?
            }
            (None, Language::Java) => self.compile_java(sources, options, &folder)?,
            (None, Language::Rust) => self.compile_rust(sources, options, &folder)?,
            (None, interpreted) => {
                let tool = self.toolchains.tool(interpreted)?;
                put_all(sources, &folder)?;
                let args = vec![folder.path().join(&sources[0].name).into()];
                Ok(Launch { args, ..launch_with(&tool.path, &[tool]) })
            }
        };
        Ok(match compiled {
            Ok(mut launch) => {
                // For a program that looks for its data beside itself.
                work.data
                    .iter()
                    .try_for_each(|file| folder.put(&file.name, &file.bytes).map(drop))?;
                launch.readable.push(folder.path().into());
                Build::Ready(Program {
                    launch,
                    language: work.language,
                    is_static,
                    data: work.data.clone(),
                    folder,
                })
            }
            Err(words) => Build::Failed(words),
        })
    }

    fn compile_java(
        &self,
        sources: &[Source],
        options: &Options,
        folder: &Scratch,
    ) -> Result<Compiled> {
        let tool = self.toolchains.tool(Language::Java)?;
        let mut args = ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", "classes"]
            .map(String::from)
            .to_vec();
        args.extend(options.java_flags.iter().cloned());
        fs::create_dir(folder.path().join("classes"))?;
        fs::set_permissions(folder.path().join("classes"), fs::Permissions::from_mode(0o777))?;
        for source in sources.iter().filter(|source| source.language.is_some()) {
            // javac wants a public class in a file of its name, whatever the download called it.
            let public = java_classes(&source.code()).into_iter().find(|class| class.is_public);
            let name = public.map_or_else(
                || source.stem().replace(|c: char| !c.is_alphanumeric(), "_"),
                |class| class.name,
            );
            let name = Path::new(".")
                .join(&source.name)
                .with_file_name(name + ".java")
                .to_string_lossy()
                .into_owned();
            folder.put(&name[2..], source.text.as_bytes())?;
            args.push(name);
        }
        if let Some(words) = self.compile(&[tool], args, &[], folder)? {
            return Ok(Err(words));
        }
        let code = sources[0].code();
        let Some(main) = pattern!(r"(?-u)\bvoid\s+main\s*\(").find(&code) else {
            return Ok(Err("no class has a `main` method".into()));
        };
        let class = java_classes(&code[..main.start()])
            .pop()
            .map_or_else(|| sources[0].stem().into(), |class| class.name);
        let package = pattern!(r"(?m)^\s*package\s+([\w.]+)")
            .captures(&code)
            .map(|found| format!("{}.", &found[1]));
        let args = vec![
            "-cp".into(),
            folder.path().join("classes").into(),
            (package.unwrap_or_default() + &class).into(),
        ];
        Ok(Ok(Launch { args, ..launch_with(&tool.path.with_file_name("java"), &[tool]) }))
    }

    fn compile_rust(
        &self,
        sources: &[Source],
        options: &Options,
        folder: &Scratch,
    ) -> Result<Compiled> {
        let tools = [self.toolchains.tool(Language::Rust)?, self.toolchains.tool(Language::C)?];
        put_all(sources, folder)?;
        let mut args = ["--crate-name", "program", "-o", OUTPUT, "-Awarnings", "-Cstrip=debuginfo"]
            .map(String::from)
            .to_vec();
        if !options.rust_flags.iter().any(|flag| flag.starts_with("--edition")) {
            args.push("--edition=2021".into());
        }
        args.extend(options.rust_flags.iter().cloned().chain([format!("./{}", sources[0].name)]));
        linked(self.compile(&tools, args, &[], folder)?, &tools[1..], folder)
    }

    /// Runs the first of `tools`, and gives its words if it fails.
    fn compile(
        &self,
        tools: &[&Tool],
        args: Vec<String>,
        readable: &[&Path],
        folder: &Scratch,
    ) -> Result<Option<String>> {
        let mut launch = launch_with(&tools[0].path, tools);
        launch.args = args.into_iter().map(OsString::from).collect();
        launch.readable.extend(readable.iter().map(|path| path.to_path_buf()));
        let run =
            Run { launch: &launch, limits: Limits::COMPILER, folder: folder.path(), seed: None };
        let done = self.runner.pipe(run, &[])?;
        let words = unscratched(folder, &(done.errors + &clean(&done.output)));
        // A full disk is not the student's mistake.
        let out_of_space =
            done.ending != Ending::Exited(0) && rustix::fs::statvfs(folder.path())?.f_bavail == 0;
        anyhow::ensure!(!out_of_space, "the disk that holds {} is full", folder.path().display());
        Ok(match done.ending {
            Ending::Exited(0) => None,
            Ending::Over(_) => Some("the compiler ran out of time or memory on this code".into()),
            _ => Some(first_lines(&pattern!(r"(?m)(^| )\./").replace_all(&words, "$1"), 30)),
        })
    }
}

/// The built program's name, which no student's file is likely to have.
const OUTPUT: &str = "a.program";

fn put_all(sources: &[Source], folder: &Scratch) -> Result<()> {
    sources.iter().try_for_each(|source| folder.put(&source.name, source.text.as_bytes()).map(drop))
}

/// The launch of what a linker has just written, unless it complained.
fn linked(complaint: Option<String>, tools: &[&Tool], folder: &Scratch) -> Result<Compiled> {
    if let Some(words) = complaint {
        return Ok(Err(words));
    }
    let program = folder.path().join(OUTPUT);
    // The sandbox refuses the linker's own chmod.
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755))
        .context("the compiler wrote no program")?;
    Ok(Ok(launch_with(&program, tools)))
}

struct JavaClass {
    name: String,
    is_public: bool,
}

/// The classes that are not inside another.
fn java_classes(code: &str) -> Vec<JavaClass> {
    let declared = pattern!(
        r"\b(public\s+)?(?:(?:final|abstract)\s+)*(?:class|enum|interface|record)\s+([\w$]+)"
    );
    let is_outer = |at: usize| code[..at].matches('{').count() == code[..at].matches('}').count();
    let outer = declared.captures_iter(code).filter(|found| is_outer(found.get_match().start()));
    outer
        .map(|found| JavaClass { name: found[2].into(), is_public: found.get(1).is_some() })
        .collect()
}
