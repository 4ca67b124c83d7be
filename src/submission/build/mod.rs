//! Building a student's work into a program, in a scratch folder and in the sandbox.

mod c_family;
mod c_flags;
mod executable;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::toolchain::{Release, Tool, Toolchains, launch_with};
use super::{File, Language, Library, Project, Source};
use crate::terminal::{Launch, Limits, Pace, Run, Runner, Scratch};
use crate::text::{first_lines, pattern};
use crate::transcript::{Ending, clean::clean};

/// An assignment's own flags for each compiler.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct BuildOptions {
    c_flags: Vec<String>,
    cpp_flags: Vec<String>,
    java_flags: Vec<String>,
    rust_flags: Vec<String>,
    pub unset_variables: UnsetVariables,
    /// A language and a country, such as `de` and `DE`. It is a key of the manifest's top level.
    #[serde(skip)]
    pub locale: Option<(String, String)>,
}

/// What a local variable holds in C or C++ if the program never sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnsetVariables {
    #[default]
    Zero,
    /// A fixed pattern that is useless as a number, a pointer or the end of a string.
    Strict,
}

/// Why a program is built.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    /// To find memory errors. Only C and C++ are built differently for it.
    Sanitize,
}

impl BuildOptions {
    fn flags_for(&self, language: Language) -> &[String] {
        if language == Language::C { &self.c_flags } else { &self.cpp_flags }
    }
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
    toolchains: Toolchains<'a>,
    libraries: Vec<&'static Library>,
    support: OnceLock<Scratch>,
    objects: Mutex<HashMap<&'static str, Scratch>>,
}

/// A build either gives a way to launch the program, or the compiler's complaint.
type Compiled = std::result::Result<Launch, String>;

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, libraries: Vec<&'static Library>) -> Self {
        Self {
            libraries,
            runner,
            toolchains: Toolchains::new(runner.layers()),
            support: OnceLock::new(),
            objects: Mutex::default(),
        }
    }

    /// Where a language's compiler or interpreter is, or what to install.
    pub fn locate(&self, language: Language) -> Result<&Path> {
        Ok(&self.toolchains.tool(language)?.path)
    }

    pub fn release(&self, language: Language) -> Result<Release> {
        self.toolchains.tool(language)?.release()
    }

    pub fn build(&self, project: &Project, options: &BuildOptions) -> Result<Build> {
        self.build_sources(project, &project.sources, options, Purpose::Play)
    }

    /// Builds `work` from these sources in place of its own.
    pub fn build_sources(
        &self,
        project: &Project,
        sources: &[Source],
        options: &BuildOptions,
        purpose: Purpose,
    ) -> Result<Build> {
        let folder = self.runner.scratch()?;
        let mut is_static = false;
        let compiled = match (&project.executable, project.language) {
            (Some(executable), _) => {
                is_static = executable::is_static(executable);
                Ok(self.prepare_executable(executable, &folder)?)
            }
            (None, Language::C | Language::Cpp) => {
                self.compile_c(project.language, sources, options, purpose, &folder)?
            }
            (None, Language::Java) => self.compile_java(sources, options, &folder)?,
            (None, Language::Rust) => self.compile_rust(sources, options, &folder)?,
            (None, interpreted) => {
                let tool = self.toolchains.tool(interpreted)?;
                put_all(sources, &folder)?;
                let args = vec![folder.path().join(&sources[0].name).into()];
                let mut launch = Launch { args, ..launch_with(&tool.path, &[tool]) };
                if interpreted == Language::JavaScript {
                    launch.edits_lines = true;
                    if let Some((language, country)) = &options.locale {
                        let locale = format!("{language}_{country}.UTF-8");
                        launch.env.push(("LANG".into(), locale.into()));
                    }
                }
                Ok(launch)
            }
        };
        Ok(match compiled {
            Ok(mut launch) => {
                // For a program that looks for its data beside itself.
                project
                    .data
                    .iter()
                    .try_for_each(|file| folder.put(&file.name, &file.bytes).map(drop))?;
                launch.readable.push(folder.path().into());
                Build::Ready(Program {
                    launch,
                    language: project.language,
                    is_static,
                    data: project.data.clone(),
                    folder,
                })
            }
            Err(words) => Build::Failed(words),
        })
    }

    fn compile_java(
        &self,
        sources: &[Source],
        options: &BuildOptions,
        folder: &Scratch,
    ) -> Result<Compiled> {
        let tool = self.toolchains.tool(Language::Java)?;
        let mut args = ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", "classes"]
            .map(String::from)
            .to_vec();
        args.extend(options.java_flags.iter().cloned());
        let classes = folder.path().join("classes");
        fs::create_dir(&classes)
            .and_then(|()| fs::set_permissions(&classes, fs::Permissions::from_mode(0o777)))
            .with_context(|| format!("cannot make the scratch folder {}", classes.display()))?;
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
        if let Err(words) = self.compile(&[tool], args, &[], folder)? {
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
        let mut args = Vec::new();
        if let Some((language, country)) = &options.locale {
            args.push(format!("-Duser.language={language}").into());
            args.push(format!("-Duser.country={country}").into());
        }
        args.extend(["-cp".into(), classes.into(), (package.unwrap_or_default() + &class).into()]);
        Ok(Ok(Launch { args, ..launch_with(&tool.path.with_file_name("java"), &[tool]) }))
    }

    fn compile_rust(
        &self,
        sources: &[Source],
        options: &BuildOptions,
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

    /// Runs the first of `tools`, and gives its words: as an error if it refused the code.
    fn compile(
        &self,
        tools: &[&Tool],
        args: Vec<String>,
        readable: &[PathBuf],
        folder: &Scratch,
    ) -> Result<Result<String, String>> {
        let mut launch = launch_with(&tools[0].path, tools);
        launch.args = args.into_iter().map(OsString::from).collect();
        launch.readable.extend_from_slice(readable);
        let run =
            Run { launch: &launch, limits: Limits::COMPILER, folder: folder.path(), seed: None };
        let done = self.runner.pipe(run, &[], Pace::AtOnce)?;
        let words = unscratched(folder, &(done.errors + &clean(&done.output)));
        let words = pattern!(r"(?m)(^| )\./").replace_all(&words, "$1").into_owned();
        let compiler = tools[0].path.display();
        match done.ending {
            Ending::Exited(0) => Ok(Ok(words)),
            Ending::Over(_) => {
                Ok(Err("the compiler ran out of time or memory on this code".into()))
            }
            Ending::Signal(signal) => bail!("{compiler} was killed by signal {signal}"),
            _ if words.trim().is_empty() => bail!("{compiler} failed without saying why"),
            _ => match complaint_about_the_machine(&words) {
                Some(line) => bail!(
                    "{compiler} could not work in {}: {line}",
                    self.runner.scratch_disk().display()
                ),
                None => Ok(Err(first_lines(&words, 30))),
            },
        }
    }
}

/// The line in which a compiler says that the fault is its own or the machine's, not the code's.
fn complaint_about_the_machine(words: &str) -> Option<&str> {
    const SIGNS: [&str; 10] = [
        "No space left on device",
        "Disk quota exceeded",
        "Too many open files",
        "Cannot allocate memory",
        "Resource temporarily unavailable",
        "Input/output error",
        "out of memory allocating",
        "insufficient memory for the Java Runtime",
        "signal terminated program",
        "internal compiler error",
    ];
    // A student's own words come back indented, or after these.
    const QUOTING: [&str; 4] = ["#error", "#warning", "assertion failed", "\""];
    words.lines().find(|line| {
        SIGNS.iter().any(|sign| line.contains(sign))
            && !line.starts_with([' ', '\t'])
            && !QUOTING.iter().any(|quoting| line.contains(quoting))
    })
}

/// The built program's name, which no student's file is likely to have.
const OUTPUT: &str = "a.program";

fn put_all(sources: &[Source], folder: &Scratch) -> Result<()> {
    sources.iter().try_for_each(|source| folder.put(&source.name, source.text.as_bytes()).map(drop))
}

/// The launch of what a linker has just written, unless it complained.
fn linked(said: Result<String, String>, tools: &[&Tool], folder: &Scratch) -> Result<Compiled> {
    if let Err(words) = said {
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
