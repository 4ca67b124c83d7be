//! Finding a language's compiler or interpreter, and the files that it needs to read.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use rustix::fs::Access;

use super::Language;
use crate::terminal::{Launch, Layers};
use crate::text::{first_lines, pattern};

pub struct Tool {
    pub path: PathBuf,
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
        self.major >= if self.is_clang { 16 } else { 12 }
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
        let numbers = pattern!(r"(?:^|[ v])([0-9]{1,4})(?:\.([0-9]{1,4})|\s*$)");
        let Some(numbers) = answer.lines().find_map(|line| numbers.captures(line)) else {
            bail!(
                "{} does not work; `{flag}` gave:\n{}",
                self.path.display(),
                first_lines(&answer, 5)
            );
        };
        let release = Release {
            major: numbers[1].parse()?,
            minor: numbers.get(2).map_or(Ok(0), |minor| minor.as_str().parse())?,
            is_clang: answer.contains("clang"),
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
        let (name, commands) = (language.name(), commands(language));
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

/// The commands that will do, the best first.
fn commands(language: Language) -> &'static [&'static str] {
    match language {
        Language::C | Language::Executable => &["gcc", "cc", "clang"],
        Language::Cpp => &["g++", "c++", "clang++"],
        Language::Python => &["python3", "python"],
        Language::Java => &["javac"],
        Language::JavaScript => &["node", "nodejs"],
        Language::Rust => &["rustc"],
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
    // pyenv, nvm and rustup put a stand-in on the PATH, which reads all over the home folder.
    let is_plain = path.starts_with("/usr/bin") && !real.ends_with("rustup");
    let mut readable = Vec::new();
    let path = match language {
        Language::Java => {
            // conda's JDK lies deep in its environment, and uses the libraries at the top of it.
            readable = installation(&path);
            real
        }
        _ if is_plain => path,
        Language::Python => ask(&path, &["-I", "-c", "import sys; print(sys.executable)"])?,
        Language::JavaScript => ask(&path, &["-p", "process.execPath"])?,
        Language::Rust => ask(&path, &["--print", "sysroot"])?.join("bin/rustc"),
        _ => path,
    };
    // A virtual environment's interpreter is a link to the one that it was made from.
    readable.extend([installation(&path), installation(&path.canonicalize().ok()?)].concat());
    readable.sort();
    readable.dedup();
    Some(Tool { path, readable, release: OnceLock::new() })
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

fn ask(tool: &Path, args: &[&str]) -> Option<PathBuf> {
    let answer = run(tool, args).ok()?;
    Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim()))
        .filter(|path| path.is_absolute())
}

/// The parts of `PREFIX` that `PREFIX/bin/tool` needs. Not all of it: it may be a home folder.
fn installation(tool: &Path) -> Vec<PathBuf> {
    const PARTS: [&str; 8] =
        ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "ssl"];
    let prefix = tool.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let entries = prefix
        .filter(|prefix| !["/", "/usr"].map(Path::new).contains(prefix))
        .and_then(|p| fs::read_dir(p).ok());
    let needed = |name: &str| PARTS.contains(&name) || name.ends_with("-linux-gnu");
    let parts = entries
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| needed(&entry.file_name().to_string_lossy()));
    parts.map(|entry| entry.path()).chain([tool.to_owned()]).collect()
}

/// A launch of `program` that can use `tools`.
pub fn launch_with(program: &Path, tools: &[&Tool]) -> Launch {
    let folders = tools
        .iter()
        .filter_map(|tool| tool.path.parent())
        .filter(|folder| *folder != Path::new("/usr/bin"));
    let folders = folders.chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new));
    let search: OsString = std::env::join_paths(folders).unwrap_or_default();
    Launch {
        program: program.to_owned(),
        env: vec![("PATH".into(), search)],
        readable: tools.iter().flat_map(|tool| tool.readable.clone()).collect(),
        ..Launch::default()
    }
}
