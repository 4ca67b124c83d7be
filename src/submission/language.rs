//! The languages that the grader builds, and how each names its files and its entry point.

use serde::Deserialize;

use super::Source;
use crate::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    C,
    #[serde(rename = "c++", alias = "cpp")]
    Cpp,
    Python,
    Java,
    JavaScript,
    Rust,
    /// A built program or a script, run as it is.
    Executable,
}

impl Language {
    pub const WITH_SOURCE: [Self; 6] =
        [Self::C, Self::Cpp, Self::Python, Self::Java, Self::JavaScript, Self::Rust];

    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
            Self::Executable => "an executable",
        }
    }

    /// What to install for it on Debian or Ubuntu.
    pub fn debian_package(self) -> &'static str {
        match self {
            Self::C | Self::Executable => "gcc",
            Self::Cpp => "g++",
            Self::Python => "python3",
            Self::Java => "default-jdk-headless",
            Self::JavaScript => "nodejs",
            Self::Rust => "rustc",
        }
    }

    /// The oldest release whose language is the one that students are taught today. On an older
    /// one, a program that does not build or that crashes may well be right.
    pub fn oldest_release(self) -> Option<(u32, u32)> {
        match self {
            Self::C | Self::Cpp => Some((8, 0)),
            Self::Python => Some((3, 10)),
            Self::Java => Some((17, 0)),
            Self::JavaScript => Some((18, 0)),
            Self::Rust => Some((1, 56)),
            Self::Executable => None,
        }
    }

    /// A file name, and the least program that builds.
    pub fn empty_program(self) -> (&'static str, &'static str) {
        match self {
            Self::C | Self::Executable => (
                "main.c",
                "#include <stdio.h>\n\nint main(void)\n{\n    /* TODO */\n    return 0;\n}\n",
            ),
            Self::Cpp => (
                "main.cpp",
                "#include <iostream>\n\nint main()\n{\n    // TODO\n    return 0;\n}\n",
            ),
            Self::Python => ("main.py", "# TODO\n"),
            Self::Java => (
                "Main.java",
                "class Main {\n    public static void main(String[] args) {\n        // TODO\n    }\n}\n",
            ),
            Self::JavaScript => ("main.js", "// TODO\n"),
            Self::Rust => ("main.rs", "fn main() {\n    // TODO\n}\n"),
        }
    }

    /// Whether its usual ways of reading lose piped lines that come before they are asked for.
    pub fn may_drop_early_input(self) -> bool {
        matches!(self, Self::Java | Self::JavaScript)
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// The language of a source file, by its name. Notepad adds `.txt`.
    pub fn of(file_name: &str) -> Option<Self> {
        let name = file_name.to_lowercase();
        Some(match name.trim_end_matches(".txt").rsplit_once('.')?.1 {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" => Self::Python,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Whether `code`, which has no comments, could be where a program starts.
    pub(super) fn has_entry_point(self, code: &str) -> bool {
        match self {
            Self::Python | Self::JavaScript | Self::Executable => true,
            _ => pattern!(r"(?-u)\b(_t)?main\s*\(").is_match(code),
        }
    }

    /// Whether `user` pulls in the file whose name, less its extension, is `stem`.
    pub(super) fn pulls_in(self, user: &Source, stem: &str) -> bool {
        let code = if self == Self::Java { &user.code() } else { &user.text };
        let names = |line: &str| {
            line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).any(|word| word == stem)
        };
        code.lines().map(str::trim_start).filter(|line| names(line)).any(|line| match self {
            Self::C | Self::Cpp => line.starts_with('#') && line.contains(&format!("{stem}.c")),
            Self::Python => line.starts_with("import ") || line.starts_with("from "),
            Self::JavaScript => line.contains(&format!("/{stem}")),
            Self::Java => true,
            Self::Rust => line.contains("mod "),
            Self::Executable => false,
        })
    }
}

/// Code in a language like C, with its comments and literals blanked. Offsets stay the same.
pub fn without_comments(code: &str) -> String {
    let hidden = pattern!(r#"(?s)/\*.*?\*/|//[^\n]*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'"#);
    hidden.replace_all(code, |found: &regex::Captures| " ".repeat(found[0].len())).into_owned()
}

#[test]
fn odd_file_names_keep_their_language() {
    assert_eq!(Language::of("MOO.CPP"), Some(Language::Cpp));
    assert_eq!(Language::of("moo.c.c"), Some(Language::C));
    assert_eq!(Language::of("moo.py.txt"), Some(Language::Python));
    assert_eq!(Language::of("notes.txt"), None);
}
