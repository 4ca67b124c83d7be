//! Small changes to a solution, each of which is a mistake that a student might make.

use std::ops::Range;

use serde::Serialize;

use super::comments::{without_comments, without_python_comments};
use super::entry_point::is_aside;
use super::language::Language;
use super::provided::Provided;
use super::source::Source;
use super::student_files::Submission;
use crate::text::pattern;

/// Each operator or word, and what it is changed to.
const CHANGES: [(&str, &str); 23] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("+", "-"),
    ("-", "+"),
    ("*", "/"),
    ("/", "*"),
    ("//", "/"),
    ("%", "/"),
    ("+=", "-="),
    ("-=", "+="),
    ("*=", "+="),
    ("&&", "||"),
    ("||", "&&"),
    ("and", "or"),
    ("or", "and"),
    ("true", "false"),
    ("false", "true"),
    ("True", "False"),
    ("False", "True"),
];

#[derive(Clone, Serialize)]
pub struct Mutant {
    pub file: String,
    pub line: usize,
    pub from: String,
    pub to: String,
    /// The line before the change and after it, without its indentation.
    #[serde(skip)]
    pub lines: (String, String),
    /// The whole file after the change.
    #[serde(skip)]
    text: String,
}

impl Mutant {
    /// The solution with this change.
    pub fn applied_to(&self, solution: &Submission) -> Submission {
        let mut files = solution.files.clone();
        for file in files.iter_mut().filter(|file| file.name == self.file) {
            file.bytes = self.text.clone().into_bytes();
        }
        Submission { files, unreadable: None }
    }
}

/// Every mutant of the solution's own sources in Python, Java, C and C++. `drivers` are left alone.
pub fn mutants_of(solution: &Submission, provided: &Provided, drivers: &[&Source]) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for file in solution.files.iter().filter(|file| !provided.takes_the_place_of(&file.name)) {
        let Some(source) = Source::read(file) else { continue };
        let is_the_solutions = solution.files.len() == 1 || !is_aside(&source);
        if is_the_solutions && drivers.iter().all(|driver| driver.text != source.text) {
            mutants.extend(
                changes_in(&source)
                    .into_iter()
                    .map(|(span, to)| mutant(&file.name, &source.text, span, to)),
            );
        }
    }
    mutants
}

fn mutant(file: &str, text: &str, span: Range<usize>, to: String) -> Mutant {
    let line = text[..span.start].matches('\n').count();
    let changed = [&text[..span.start], &to, &text[span.end..]].concat();
    let line_in = |text: &str| text.lines().nth(line).unwrap_or_default().trim().to_owned();
    Mutant {
        file: file.into(),
        line: line + 1,
        from: text[span].into(),
        to,
        lines: (line_in(text), line_in(&changed)),
        text: changed,
    }
}

fn changes_in(source: &Source) -> Vec<(Range<usize>, String)> {
    let code = match source.language {
        Some(Language::Python) => without_python_comments(&source.text),
        Some(Language::C | Language::Cpp | Language::Java) | None => without_comments(&source.text),
        Some(Language::JavaScript | Language::Rust | Language::Executable) => return Vec::new(),
    };
    let left_alone = no_behaviour_in(&code, source.language == Some(Language::Python));
    let token =
        pattern!(r"[\p{L}_]\w*|[0-9][\w.]*|<<=?|>>=?|->|\+\+|--|\*\*|//=?|&&|\|\||[-+*/%<>=!]=?");
    let mut changes = Vec::new();
    for found in token.find_iter(&code) {
        if left_alone.iter().any(|span| span.contains(&found.start())) {
            continue;
        }
        let operator =
            CHANGES.iter().find(|(from, _)| *from == found.as_str()).map(|(_, to)| to.to_string());
        changes
            .extend(operator.or_else(|| next_number(found.as_str())).map(|to| (found.range(), to)));
    }
    changes
}

/// The stretches of code whose changes would not compile, or would be no mistake that a check should catch.
fn no_behaviour_in(code: &str, is_python: bool) -> Vec<Range<usize>> {
    let in_any_language = pattern!(
        r"(?m)^\s*(#\s*(include|pragma|if\w*)|import|from|using|package)\b.*|__name__\s*==|\b(time|exit|sleep)\s*\([^()]*\)"
    );
    let in_c_and_java = pattern!(
        r"(?x)
          \b(char|int|long|float|double|void|FILE|struct\ \w+)\s*\*+    # a pointer
        | \b(char|int|long|float|double)\s+\w+(\[[0-9]+\])+             # the size of an array
        | \w<[\w\s:,?\[\]<>]*>                                          # a generic type
        | \breturn\s+[01]\s*;\s*\}\s*\z                                 # the end of main
        | scanf\s*\([^;{}]*\)\s*[!=]=\s*[0-9]\s*\)\s*return\s+[0-9]     # giving up at the end of the input"
    );
    let mut spans: Vec<Range<usize>> =
        in_any_language.find_iter(code).map(|found| found.range()).collect();
    if !is_python {
        spans.extend(in_c_and_java.find_iter(code).map(|found| found.range()));
    }
    spans
}

/// `18` for `17`, and `1.5` for `0.5`.
fn next_number(token: &str) -> Option<String> {
    let found = pattern!(r"^(0|[1-9][0-9]*)(\.[0-9]*)?([fFlL]?)$").captures(token)?;
    let whole: u64 = found[1].parse().ok()?;
    Some(format!("{}{}", whole.checked_add(1)?, &token[found[1].len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(name: &str, text: &str) -> String {
        let changes = changes_in(&Source::named(name, text)).into_iter();
        changes.map(|(span, to)| format!("{}:{to}", &text[span])).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comparisons_constants_and_operators_change_but_not_text_or_types() {
        let c = "#include <stdio.h>\nint f(char *s, vector<int> v) { /* 1 */ return v[0] >= 1.5 && s != \"2 < 3\"; }";
        assert_eq!(changes("a.cpp", c), "0:1 >=:> 1.5:2.5 &&:|| !=:==");
        let python = "from math import *\nx = y // 2 or 'a + b'  # 7\n\"\"\"\n1 + 1\n\"\"\"\nprint(f'1 {x + 3:5.2f}')";
        assert_eq!(changes("a.py", python), "//:/ 2:3 or:and +:- 3:4");
    }
}
