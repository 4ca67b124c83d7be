//! Telling a student of a variable that is read before it is set.

use crate::submission::{Source, UnsetVariables};
use crate::text::pattern;

/// The most variables that one note names.
const MOST_NAMED: usize = 3;

/// Such as "`sum` (lab.c, line 7)", for each of the student's variables that the compiler warns of.
pub fn variables_in(warnings: &str, sources: &[Source]) -> Vec<String> {
    let warning = pattern!(
        r"(?m)^(.+?):([0-9]+):[0-9]+: (?:warning|error): (?:variable )?[‘']([^’'\n]+)[’'] (?:is|may be) (?:used )?uninitialized"
    );
    let mut variables: Vec<String> = Vec::new();
    for found in warning.captures_iter(warnings) {
        let (_, [file, line, name]) = found.extract();
        let is_new = variables.iter().all(|earlier| !earlier.starts_with(&format!("`{name}`")));
        if is_new && sources.iter().any(|source| source.name == file) {
            variables.push(format!("`{name}` ({file}, line {line})"));
        }
    }
    variables.truncate(MOST_NAMED);
    variables
}

/// Whether C++ code looks as if it might read an unset variable: a number that is added to before
/// anything is stored in it, or a character array that starts with no value.
///
/// Asking the compiler would more than double the time that a C++ class takes to build, so it is
/// asked only about such code.
pub fn is_worth_a_look(code: &str) -> bool {
    let declaration = pattern!(
        r"(?m)(?:^[ \t]+|[;{][ \t]*)(?:unsigned )?(int|long|short|float|double|bool|char) +([^;(){}]+);"
    );
    declaration.captures_iter(code).any(|found| {
        let rest = &code[found.get_match().end()..];
        found[2].split(',').filter(|variable| !variable.contains('=')).any(|variable| {
            let name = variable.split('[').next().unwrap_or_default().trim();
            &found[1] == "char" && variable.contains('[') || is_first_read(name, rest)
        })
    })
}

/// Whether the first use of `name` in `code` updates it, and so reads it.
fn is_first_read(name: &str, code: &str) -> bool {
    let mut words = pattern!(r"(?-u)\w+").find_iter(code);
    let Some(first) = words.find(|word| word.as_str() == name) else { return false };
    let (before, after) = (code[..first.start()].trim_end(), &code[first.end()..]);
    let statement = after.split(';').next().unwrap_or_default();
    before.ends_with("++")
        || before.ends_with("--")
        || pattern!(r"^\s*(\[[^\]]*\]\s*)*(\+\+|--|[-+*/]=|[<>!=]=|<[^<]|>[^>])").is_match(after)
        || statement.trim_start().starts_with('=')
            && pattern!(r"(?-u)\w+").find_iter(statement).any(|word| word.as_str() == name)
}

pub fn note(variables: &[String], setting: UnsetVariables) -> String {
    let what = match variables {
        [] => "This program's output depends on a variable, or a part of an array, that is never set (such as the '\\0' at the end of a string).".into(),
        _ => format!("A variable may be read while it is still unset: {}.", variables.join(", ")),
    };
    let effect = match setting {
        UnsetVariables::Zero => {
            "It reads as zero here, which costs nothing, but on another computer it may hold anything."
        }
        UnsetVariables::Strict => "In this assignment an unset variable does not read as zero.",
    };
    format!("{what} {effect} Give it a starting value.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_with_no_start_is_worth_a_look_and_an_input_is_not() {
        assert!(is_worth_a_look("{ int n, sum; cin >> n; sum += n; }"));
        assert!(is_worth_a_look("{ int seen[9]; seen[2]++; }"));
        assert!(is_worth_a_look("{ double total; total = total + 1; }"));
        assert!(!is_worth_a_look(
            "{ int n, i, sum = 0; cin >> n; for (i = 0; i < n; i++) sum++; }"
        ));
    }
}
