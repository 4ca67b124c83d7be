//! Finding a language's compiler or interpreter, and the files that it needs to read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use rustix::fs::Access;

use super::Language;
use crate::terminal::Launch;

pub struct Tool {
    pub path: PathBuf,
    readable: Vec<PathBuf>,
}

/// Each tool is looked for once, on first use.
#[derive(Default)]
pub struct Toolchains([OnceLock<Option<Tool>>; 6]);

impl Toolchains {
    pub fn tool(&self, language: Language) -> Result<&Tool> {
        let (names, package) = (commands(language), language.debian_package());
        let found = self.0[language as usize].get_or_init(|| find(language, names));
        found.as_ref().with_context(|| {
            format!("{} needs `{}`, which is not on the PATH; on Debian or Ubuntu: sudo apt install {package}", language.name(), names[0])
        })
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

fn find(language: Language, names: &[&str]) -> Option<Tool> {
    let search = std::env::var_os("PATH")?;
    // A relative entry could name a folder of students' files.
    let folders: Vec<PathBuf> =
        std::env::split_paths(&search).filter(|folder| folder.is_absolute()).collect();
    let candidates =
        names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    candidates.filter(|path| rustix::fs::access(path, Access::EXEC_OK).is_ok()).find_map(|path| {
        let real =
            path.canonicalize().ok().filter(|real| real.is_file() && !real.ends_with("ccache"))?;
        // pyenv, nvm and rustup put a stand-in on the PATH, which reads all over the home folder.
        let is_plain = path.starts_with("/usr/bin") && !real.ends_with("rustup");
        let path = match language {
            Language::Java => real,
            _ if is_plain => path,
            Language::Python => ask(&path, &["-I", "-c", "import sys; print(sys.executable)"])?,
            Language::JavaScript => ask(&path, &["-p", "process.execPath"])?,
            Language::Rust => ask(&path, &["--print", "sysroot"])?.join("bin/rustc"),
            _ => path,
        };
        // A virtual environment's interpreter is a link to the one that it was made from.
        let mut readable = [installation(&path), installation(&path.canonicalize().ok()?)].concat();
        readable.sort();
        readable.dedup();
        Some(Tool { path, readable })
    })
}

fn ask(tool: &Path, args: &[&str]) -> Option<PathBuf> {
    // Not in the current folder, where a student's file could choose the toolchain.
    let answer =
        Command::new(tool).args(args).current_dir("/").stdin(Stdio::null()).output().ok()?;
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
