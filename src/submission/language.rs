//! The languages that the grader builds, and the facts about each.
//!
//! To add one, add its variant above `Executable`. The compiler's errors then lead to every other
//! place that needs it, so never match on a language with a wildcard arm.

use serde::Deserialize;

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
    /// A built program or a script, run as it is. It stays last, so that it counts the others.
    Executable,
}

/// Where a program starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// At the top of whichever file is run.
    AnyFile,
    /// In `main`, of which a program has only one.
    OnlyMain,
    /// In the `main` of whichever class is run. Helpers often have one too.
    AnyMain,
}

pub struct LanguageFacts {
    name: &'static str,
    /// In lower case.
    extensions: &'static [&'static str],
    /// The compilers or interpreters that will do, the best first.
    pub commands: &'static [&'static str],
    /// The word by which a script shows that it runs a program in this language.
    pub word_in_scripts: Option<&'static str>,
    pub start: Start,
    debian_package: &'static str,
    oldest_release: Option<(u32, u32)>,
    empty_program: (&'static str, &'static str),
    may_drop_early_input: bool,
}

const C: LanguageFacts = LanguageFacts {
    name: "C",
    extensions: &["c"],
    commands: &["gcc", "cc", "clang"],
    word_in_scripts: None,
    start: Start::OnlyMain,
    debian_package: "gcc",
    oldest_release: Some((8, 0)),
    empty_program: (
        "main.c",
        "#include <stdio.h>\n\nint main(void)\n{\n    /* TODO */\n    return 0;\n}\n",
    ),
    may_drop_early_input: false,
};

const CPP: LanguageFacts = LanguageFacts {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    commands: &["g++", "c++", "clang++"],
    word_in_scripts: None,
    start: Start::OnlyMain,
    debian_package: "g++",
    oldest_release: Some((8, 0)),
    empty_program: (
        "main.cpp",
        "#include <iostream>\n\nint main()\n{\n    // TODO\n    return 0;\n}\n",
    ),
    may_drop_early_input: false,
};

const PYTHON: LanguageFacts = LanguageFacts {
    name: "Python",
    extensions: &["py"],
    commands: &["python3", "python"],
    word_in_scripts: Some("python"),
    start: Start::AnyFile,
    debian_package: "python3",
    oldest_release: Some((3, 10)),
    empty_program: ("main.py", "# TODO\n"),
    may_drop_early_input: false,
};

const JAVA: LanguageFacts = LanguageFacts {
    name: "Java",
    extensions: &["java"],
    commands: &["javac"],
    word_in_scripts: Some("java"),
    start: Start::AnyMain,
    debian_package: "default-jdk-headless",
    oldest_release: Some((17, 0)),
    empty_program: (
        "Main.java",
        "class Main {\n    public static void main(String[] args) {\n        // TODO\n    }\n}\n",
    ),
    may_drop_early_input: true,
};

const JAVASCRIPT: LanguageFacts = LanguageFacts {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    commands: &["node", "nodejs"],
    word_in_scripts: Some("node"),
    start: Start::AnyFile,
    debian_package: "nodejs",
    oldest_release: Some((18, 0)),
    empty_program: ("main.js", "// TODO\n"),
    may_drop_early_input: true,
};

const RUST: LanguageFacts = LanguageFacts {
    name: "Rust",
    extensions: &["rs"],
    commands: &["rustc"],
    word_in_scripts: None,
    start: Start::OnlyMain,
    debian_package: "rustc",
    oldest_release: Some((1, 56)),
    empty_program: ("main.rs", "fn main() {\n    // TODO\n}\n"),
    may_drop_early_input: false,
};

/// Where an executable needs a package or a starter file, C's will do.
const EXECUTABLE: LanguageFacts = LanguageFacts {
    name: "an executable",
    extensions: &[],
    start: Start::AnyFile,
    oldest_release: None,
    ..C
};

impl Language {
    /// Its length comes from the enum, so it does not compile with a language left out.
    pub const WITH_SOURCE: [Self; Self::Executable as usize] =
        [Self::C, Self::Cpp, Self::Python, Self::Java, Self::JavaScript, Self::Rust];

    pub(super) fn facts(self) -> &'static LanguageFacts {
        match self {
            Self::C => &C,
            Self::Cpp => &CPP,
            Self::Python => &PYTHON,
            Self::Java => &JAVA,
            Self::JavaScript => &JAVASCRIPT,
            Self::Rust => &RUST,
            Self::Executable => &EXECUTABLE,
        }
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// What to install for it on Debian or Ubuntu.
    pub fn debian_package(self) -> &'static str {
        self.facts().debian_package
    }

    /// The oldest release whose language is the one that students are taught today. On an older
    /// one, a program that does not build or that crashes may well be right.
    pub fn oldest_release(self) -> Option<(u32, u32)> {
        self.facts().oldest_release
    }

    /// A file name, and the least program that builds.
    pub fn empty_program(self) -> (&'static str, &'static str) {
        self.facts().empty_program
    }

    /// Whether its usual ways of reading lose piped lines that come before they are asked for.
    pub fn may_drop_early_input(self) -> bool {
        self.facts().may_drop_early_input
    }

    /// Whether its programs must wait for a runtime to start, which takes far longer than a game.
    pub fn starts_slowly(self) -> bool {
        matches!(self, Self::Python | Self::Java | Self::JavaScript)
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether files in the two languages can make one program.
    pub fn mixes_with(self, other: Self) -> bool {
        self == other || self.is_c_family() && other.is_c_family()
    }

    /// Whether its files are run as they are, with nothing to compile.
    pub(super) fn is_interpreted(self) -> bool {
        self.facts().start == Start::AnyFile
    }

    /// The language of a source file, by its name. Notepad adds `.txt`.
    pub fn of(file_name: &str) -> Option<Self> {
        let name = file_name.to_lowercase();
        let (_, extension) = name.trim_end_matches(".txt").rsplit_once('.')?;
        Self::WITH_SOURCE
            .into_iter()
            .find(|language| language.facts().extensions.contains(&extension))
    }

    /// Whether `code`, which has no comments, could be where a program starts.
    pub(super) fn has_entry_point(self, code: &str) -> bool {
        match self.facts().start {
            Start::AnyFile => true,
            // Visual Studio calls it `_tmain`.
            Start::OnlyMain | Start::AnyMain => pattern!(r"(?-u)\b(_t)?main\s*\(").is_match(code),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_file_names_keep_their_language() {
        assert_eq!(Language::of("MOO.CPP"), Some(Language::Cpp));
        assert_eq!(Language::of("moo.c.c"), Some(Language::C));
        assert_eq!(Language::of("moo.py.txt"), Some(Language::Python));
        assert_eq!(Language::of("notes.txt"), None);
    }

    #[test]
    fn each_empty_program_is_a_program_in_its_language() {
        for language in Language::WITH_SOURCE {
            let (name, text) = language.empty_program();
            assert_eq!(Language::of(name), Some(language));
            assert!(language.has_entry_point(text));
        }
    }
}
