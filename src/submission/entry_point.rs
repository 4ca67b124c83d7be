//! Which of a student's source files the program starts in.

use anyhow::{Result, bail};

use super::file;
use super::language::Language;
use super::source::Source;
use crate::text::pattern;

/// How the message starts when a hand-in holds several programs.
pub const SEVERAL_PROGRAMS: &str = "there is more than one program here";

pub fn several_programs<'a>(names: impl Iterator<Item = &'a str>) -> String {
    format!("{SEVERAL_PROGRAMS}: {}; keep only the one to grade", file::list(names))
}

/// The index of the one source where the program starts. Between two, it does not guess.
pub fn find(sources: &[Source]) -> Result<Option<usize>> {
    let mut starts = possible_starts(sources);
    prefer(&mut starts, |start| !is_aside(&sources[start]));
    prefer(&mut starts, |start| {
        !sources.iter().any(|other| only_tries_out(&sources[start], other))
    });
    prefer(&mut starts, |start| !is_helper(&sources[start], sources));
    prefer(&mut starts, |start| !has_only_a_test_main(&sources[start]));
    match starts[..] {
        // With no `main` anywhere, the compiler's own words say so best.
        [] => Ok(sources.iter().position(|source| source.language.is_some())),
        [start] => Ok(Some(start)),
        _ => bail!(several_programs(starts.iter().map(|&start| &*sources[start].name))),
    }
}

/// The indexes of the sources that have an entry point. Copies of one file count once.
fn possible_starts(sources: &[Source]) -> Vec<usize> {
    let mut starts: Vec<usize> = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let is_copy = starts.iter().any(|&start| sources[start].text == source.text);
        if !is_copy && has_entry_point(source) {
            starts.push(index);
        }
    }
    starts
}

/// Keeps only the better starts, if there are any.
fn prefer(starts: &mut Vec<usize>, is_better: impl Fn(usize) -> bool) {
    if starts.iter().any(|&start| is_better(start)) {
        starts.retain(|&start| is_better(start));
    }
}

pub fn has_entry_point(source: &Source) -> bool {
    source.language.is_some_and(|language| language.has_entry_point(&source.code()))
}

/// A student's own tests, a build script, or a starter kit's untouched skeleton.
pub fn is_aside(source: &Source) -> bool {
    let is_named_as_a_test = pattern!(
        r"^([Tt]est(s|er)?$|test_|Test[A-Z])|(_tests?|_tester|\.test|\.spec|Tests?|Tester)$"
    );
    let uses_a_test_library = pattern!(r"(?m)^(import|from) (unittest|pytest|org\.junit)\b");
    is_named_as_a_test.is_match(source.stem())
        || ["setup.py", "conftest.py", "build.rs"].contains(&source.base_name())
        || uses_a_test_library.is_match(&source.text)
        || is_untouched_skeleton(source)
}

fn is_untouched_skeleton(source: &Source) -> bool {
    let Some(language) = source.language else { return false };
    let (_, skeleton) = language.empty_program();
    source.text == skeleton
}

/// Whether another file uses this one. A helper may have a `main` of its own, to test itself.
fn is_helper(source: &Source, all: &[Source]) -> bool {
    let Some(language) = source.language else { return false };
    all.iter().any(|user| {
        user.name != source.name
            && user.language.is_some()
            && !is_aside(user)
            && !only_tries_out(user, source)
            && user.pulls_in(source, language)
    })
}

/// Whether `user` only makes assertions about a program that does the reading itself.
fn only_tries_out(user: &Source, program: &Source) -> bool {
    let reads_input = pattern!(r"\binput *\(|stdin|System\.in\b");
    user.text.contains("assert")
        && program.language.is_some_and(|language| user.pulls_in(program, language))
        && !reads_input.is_match(&user.text)
        && reads_input.is_match(&program.text)
}

/// Whether a C or C++ file's `main` is compiled only on request, as under `#ifdef TEST`.
fn has_only_a_test_main(source: &Source) -> bool {
    if !source.language.is_some_and(Language::is_c_family) {
        return false;
    }
    // For each `#if` that is open, whether its lines are left out unless something is defined.
    let mut open_conditions: Vec<bool> = Vec::new();
    for line in source.code().lines() {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        if directive.starts_with("if") {
            open_conditions.push(!directive.starts_with("ifndef") && !directive.contains('!'));
        } else if directive.starts_with("endif") {
            open_conditions.pop();
        } else if directive.starts_with("else") {
            if let Some(is_left_out) = open_conditions.last_mut() {
                *is_left_out = !*is_left_out;
            }
        } else if Language::C.has_entry_point(line) && !open_conditions.contains(&true) {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start_of(files: &[(&str, &str)]) -> Option<String> {
        let source = |&(name, text): &(&str, &str)| Source {
            name: name.into(),
            text: text.into(),
            language: Language::of(name),
        };
        let sources: Vec<Source> = files.iter().map(source).collect();
        Some(sources[find(&sources).ok()??].name.clone())
    }

    #[test]
    fn the_file_that_nothing_uses_is_the_program() {
        let guarded = "def f(): pass\nif __name__ == '__main__': f()";
        let python = [("funcs.py", guarded), ("run.py", "from funcs import *")];
        assert_eq!(start_of(&python).unwrap(), "run.py");
        let java = [
            ("Die.java", "class Die { static void main(String[] a) {} } // see Pig"),
            ("Pig.java", "class Pig { static void main(String[] a) { new Die(); } }"),
        ];
        assert_eq!(start_of(&java).unwrap(), "Pig.java");
        let c = [("a.c", "#ifdef TEST\nint main() {}\n#endif"), ("b.c", "int main() {}")];
        assert_eq!(start_of(&c).unwrap(), "b.c");
    }

    #[test]
    fn a_program_is_not_a_helper_of_its_own_tests() {
        let program = ("add.py", "if __name__ == '__main__': input()");
        for test in [("tests.py", "import add"), ("try_it.py", "import add\nassert add")] {
            assert_eq!(start_of(&[program, test]).unwrap(), "add.py");
        }
    }

    #[test]
    fn between_two_programs_nothing_is_guessed() {
        assert_eq!(start_of(&[("a.py", "print(1)"), ("b.py", "print(2)")]), None);
        assert_eq!(start_of(&[("a.py", "import b"), ("b.py", "import a")]), None);
    }
}
