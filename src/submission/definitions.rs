//! What a source file defines, found from its text. That is enough to choose between a student's files.

use std::collections::BTreeSet;
use std::ops::Range;

use super::language::Language;
use super::source::Source;
use crate::text::pattern;

/// Words that are followed by brackets and a block, as a function's name is.
const STATEMENTS: [&str; 7] = ["if", "for", "while", "switch", "catch", "try", "synchronized"];

/// The names of the functions, methods and classes in a source, other than `main`.
pub fn defined_in(source: &Source) -> BTreeSet<String> {
    if source.language == Some(Language::Python) {
        let definition = pattern!(r"(?m)^\s*(?:def|class)\s+(\w+)");
        return definition.captures_iter(&source.text).map(|found| found[1].to_owned()).collect();
    }
    let definition = pattern!(
        r"(?-u)(\w+)\s*\((?u:[^(){};]*)\)[\w\s,]*\{|\b(?:class|struct|record|enum|interface)\s+(\w+)(?u:[^;{}()=]*)[{(]"
    );
    let code = source.code();
    let names = definition.captures_iter(&code).map(|found| found.extract::<1>().1[0].to_owned());
    names.filter(|name| name != "main" && !STATEMENTS.contains(&name.as_str())).collect()
}

/// Every name that a source mentions.
pub fn names_in(source: &Source) -> BTreeSet<String> {
    let code =
        if source.language == Some(Language::Python) { source.text.clone() } else { source.code() };
    pattern!(r"\w+").find_iter(&code).map(|name| name.as_str().to_owned()).collect()
}

/// A C, C++ or Java source with one name changed throughout its code.
pub fn renamed(source: &Source, old: &str, new: &str) -> Source {
    let code = source.code();
    let uses = pattern!(r"[\w$]+").find_iter(&code).filter(|word| word.as_str() == old);
    let text =
        crate::text::replace(&source.text, uses.map(|word| (word.range(), new.into())).collect());
    Source { text, ..source.clone() }
}

/// Where `main` is in C, C++ or Java.
pub struct Main {
    /// Where its heading starts.
    pub start: usize,
    /// What is between its braces.
    pub body: Range<usize>,
}

/// Each `main` in `code`, which has no comments.
pub fn mains_in(code: &str) -> Vec<Main> {
    let heading = pattern!(
        r"(?-u)\b((public|static|final|int|void|signed|auto)\s+)*(_t)?main\s*\((?u:[^(){};]*)\)[\w\s,.>-]*\{"
    );
    let main = |found: regex::Match| Main {
        start: found.start(),
        body: found.end()..end_of_block(code, found.end()),
    };
    heading.find_iter(code).map(main).collect()
}

/// The text of a C, C++ or Java source without its `main`, and with every other line where it was.
pub fn without_main(source: &Source) -> String {
    let blank = |main: Main| {
        let span = main.start..source.text.len().min(main.body.end + 1);
        (span.clone(), "\n".repeat(source.text[span].matches('\n').count()))
    };
    crate::text::replace(&source.text, mains_in(&source.code()).into_iter().map(blank).collect())
}

/// Where the `}` is that closes the block whose inside begins at `start`.
pub fn end_of_block(code: &str, start: usize) -> usize {
    let mut depth = 1;
    for (offset, character) in code[start..].char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 1 => return start + offset,
            '}' => depth -= 1,
            _ => {}
        }
    }
    code.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_and_classes_are_defined_but_calls_and_prototypes_are_not() {
        let text = "int later(int);\nstruct Node { int n; };\nint twice(int n) { if (n) { g(n); } }\nint main() {}";
        assert_eq!(Vec::from_iter(defined_in(&Source::named("a.c", text))), ["Node", "twice"]);
    }

    #[test]
    fn main_is_taken_out_and_the_lines_stay() {
        let text = "class A {\n public static void main(String[] a) throws E {\n f(\"}\"); }\n int f() {} }";
        assert_eq!(without_main(&Source::named("A.java", text)), "class A {\n \n\n int f() {} }");
    }
}
