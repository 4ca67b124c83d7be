//! Finding a language's compiler or interpreter, and the files that it needs to read.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use rustix::fs::Access;

use super::language::Language;
use crate::terminal::{Launch, Layers};
use crate::text::{first_lines, pattern};

/// Where the system's own commands are, in the order in which a program looks for them.
pub const SYSTEM_FOLDERS: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// What a tool in `PREFIX/bin` reads in `PREFIX`.
const INSTALLED_PARTS: [&str; 8] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "ssl"];

/// The first releases that know `-ftrivial-auto-var-init=zero`.
const FIRST_GCC_TO_FILL: u32 = 12;
const FIRST_CLANG_TO_FILL: u32 = 16;
/// How much of a broken tool's answer is shown.
const ANSWER_LINES: usize = 5;

/// A compiler or an interpreter.
pub struct Tool {
    pub path: PathBuf,
    /// What it needs to read besides the system's files.
    readable: Vec<PathBuf>,
    release: OnceLock<Release>,
}

/// Which release of a compiler or an interpreter is installed.
#[derive(Clone, Copy)]
pub struct Release {
    pub major: u32,
    pub minor: u32,
    pub is_clang: bool,
}

impl Release {
    /// Whether a C or C++ compiler can give a value to variables that the program leaves unset.
    pub fn fills_unset_variables(self) -> bool {
        self.major >= if self.is_clang { FIRST_CLANG_TO_FILL } else { FIRST_GCC_TO_FILL }
    }

    /// Reads a tool's answer to `--version`, such as `Python 3.12.1`, `v20.1.0` or `javac 21`.
    fn parse(answer: &str) -> Option<Self> {
        let numbers = pattern!(r"(?:^|[ v])(?<major>[0-9]{1,4})(?:\.(?<minor>[0-9]{1,4})|\s*$)");
        let found = answer.lines().find_map(|line| numbers.captures(line))?;
        let minor = found.name("minor").map_or("0", |minor| minor.as_str());
        Some(Self {
            major: found["major"].parse().ok()?,
            minor: minor.parse().ok()?,
            is_clang: answer.contains("clang"),
        })
    }
}

impl Tool {
    pub fn release(&self) -> Result<Release> {
        if let Some(&known) = self.release.get() {
            return Ok(known);
        }
        let flag = if self.path.ends_with("javac") { "-version" } else { "--version" };
        let answer = run(&self.path, &[flag])
            .with_context(|| format!("cannot start {}", self.path.display()))?;
        let answer = String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned();
        let Some(release) = Release::parse(&answer) else {
            bail!(
                "{} does not work; `{flag}` gave:\n{}",
                self.path.display(),
                first_lines(&answer, ANSWER_LINES)
            );
        };
        Ok(*self.release.get_or_init(|| release))
    }
}

/// Each tool is looked for on first use, and kept once it is found.
pub struct Toolchains<'a> {
    layers: &'a Layers,
    found: HashMap<Language, OnceLock<Tool>>,
}

impl<'a> Toolchains<'a> {
    pub fn new(layers: &'a Layers) -> Self {
        let found = Language::WITH_SOURCE.map(|language| (language, OnceLock::new()));
        Self { layers, found: found.into() }
    }

    pub fn tool(&self, language: Language) -> Result<&Tool> {
        let slot = self.found.get(&language).context("an executable has no toolchain")?;
        if let Some(tool) = slot.get() {
            return Ok(tool);
        }
        let tool = self.look_for(language)?;
        Ok(slot.get_or_init(|| tool))
    }

    fn look_for(&self, language: Language) -> Result<Tool> {
        let name = language.name();
        let commands = language.facts().commands;
        let mut why_not = None;
        for path in on_the_path(commands) {
            let shown = path.display().to_string();
            let why = match resolve(language, path) {
                Some(tool) if self.can_reach(&tool.path) => return Ok(tool),
                Some(tool) => format!(
                    "{} is in a folder that only root may enter, and programs never run as root; install {name} for all users",
                    tool.path.display()
                ),
                None => format!("{shown} is on the PATH, but does not start"),
            };
            why_not.get_or_insert(why);
        }
        bail!(why_not.unwrap_or(format!(
            "{name} needs `{}`, which is not on the PATH; on Debian or Ubuntu: sudo apt install {}",
            commands[0],
            language.debian_package()
        )))
    }

    fn can_reach(&self, path: &Path) -> bool {
        self.layers.can_reach(path)
            && path.canonicalize().is_ok_and(|real| self.layers.can_reach(&real))
    }
}

fn on_the_path(commands: &[&str]) -> Vec<PathBuf> {
    let search = std::env::var_os("PATH").unwrap_or_default();
    // A relative entry could name a folder of students' files.
    let folders: Vec<PathBuf> =
        std::env::split_paths(&search).filter(|folder| folder.is_absolute()).collect();
    let mut found = Vec::new();
    for command in commands {
        for path in folders.iter().map(|folder| folder.join(command)) {
            // ccache poses as a compiler, and needs a cache that the sandbox hides.
            let is_real =
                path.canonicalize().is_ok_and(|real| real.is_file() && !real.ends_with("ccache"));
            if is_real && rustix::fs::access(&path, Access::EXEC_OK).is_ok() {
                found.push(path);
            }
        }
    }
    found
}

/// The tool behind a command on the PATH. `None` if it does not start.
fn resolve(language: Language, path: PathBuf) -> Option<Tool> {
    let real = path.canonicalize().ok()?;
    let is_systems_own = path.starts_with("/usr/bin") && !real.ends_with("rustup");
    let mut readable = Vec::new();
    let path = if language == Language::Java {
        // conda's JDK lies deep in its environment, and uses the libraries at the top of it.
        readable = installation(&path);
        real
    } else if is_systems_own {
        path
    } else {
        behind_stand_in(language, path)?
    };
    // A virtual environment's interpreter is a link to the one that it was made from.
    readable.extend([installation(&path), installation(&path.canonicalize().ok()?)].concat());
    readable.sort();
    readable.dedup();
    Some(Tool { path, readable, release: OnceLock::new() })
}

/// pyenv, nvm and rustup put a stand-in on the PATH, which reads all over the home folder. So the
/// command is asked where the tool itself is.
fn behind_stand_in(language: Language, command: PathBuf) -> Option<PathBuf> {
    match language {
        Language::Python => {
            ask_for_path(&command, &["-I", "-c", "import sys; print(sys.executable)"])
        }
        Language::JavaScript => ask_for_path(&command, &["-p", "process.execPath"]),
        Language::Rust => Some(ask_for_path(&command, &["--print", "sysroot"])?.join("bin/rustc")),
        Language::C | Language::Cpp | Language::Java | Language::Executable => Some(command),
    }
}

fn run(tool: &Path, args: &[&str]) -> std::io::Result<std::process::Output> {
    // Not in the current folder, where a student's file could choose the toolchain.
    Command::new(tool)
        .args(args)
        .current_dir("/")
        .env_remove("JAVA_TOOL_OPTIONS")
        .env_remove("_JAVA_OPTIONS")
        .stdin(Stdio::null())
        .output()
}

fn ask_for_path(tool: &Path, args: &[&str]) -> Option<PathBuf> {
    let answer = run(tool, args).ok()?;
    Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim()))
        .filter(|path| path.is_absolute())
}

/// The parts of `PREFIX` that `PREFIX/bin/tool` needs. Not all of it: it may be a home folder.
fn installation(tool: &Path) -> Vec<PathBuf> {
    let mut parts = Vec::new();
    if let Some(prefix) = own_prefix(tool) {
        for entry in fs::read_dir(prefix).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if INSTALLED_PARTS.contains(&&*name) || name.ends_with("-linux-gnu") {
                parts.push(entry.path());
            }
        }
    }
    parts.push(tool.to_owned());
    parts
}

/// The `PREFIX` of `PREFIX/bin/tool`, unless it is the system's, which every program may read.
fn own_prefix(tool: &Path) -> Option<&Path> {
    let folder = tool.parent()?;
    let prefix = folder.parent()?;
    let is_the_systems = prefix == Path::new("/") || prefix == Path::new("/usr");
    if folder.ends_with("bin") && !is_the_systems { Some(prefix) } else { None }
}

/// A launch of `program` that can use `tools`.
pub fn launch_with(program: &Path, tools: &[&Tool]) -> Launch {
    let mut folders: Vec<&Path> = tools.iter().filter_map(|tool| tool.path.parent()).collect();
    // In front, it would hide another tool's folder behind the system's commands.
    folders.retain(|folder| *folder != Path::new("/usr/bin"));
    folders.extend(SYSTEM_FOLDERS.map(Path::new));
    Launch {
        program: program.to_owned(),
        env: vec![("PATH".into(), std::env::join_paths(folders).unwrap_or_default())],
        readable: tools.iter().flat_map(|tool| tool.readable.clone()).collect(),
        ..Launch::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_read_from_each_tools_own_wording() {
        for (answer, expected) in [
            ("gcc (Debian 12.2.0-14) 12.2.0", (12, 2, false)),
            ("Ubuntu clang version 18.1.3", (18, 1, true)),
            ("v20.11.0", (20, 11, false)),
            ("javac 21\n", (21, 0, false)),
        ] {
            let release = Release::parse(answer).unwrap();
            assert_eq!((release.major, release.minor, release.is_clang), expected);
        }
        assert!(Release::parse("command not found").is_none());
    }
}
