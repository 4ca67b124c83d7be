//! Telling a student of a variable that is read before it is set.

use anyhow::Result;

use super::replays::{Replays, ran_its_course};
use crate::report::{CheckReport, Report};
use crate::submission::{Build, Language, Source, UnsetVariables};
use crate::text::{pattern, printable};
use crate::verdict::SampleGame;

/// The most games that are played again to see whether unset variables change them.
const MOST_GAMES_REPLAYED: usize = 6;

/// The most variables that one note names.
const MOST_NAMED: usize = 3;

/// Adds a note if a C or C++ program reads a variable that it never set.
pub fn add_note(
    replays: &Replays,
    samples: &[SampleGame],
    always_looks: bool,
    report: &mut Report,
) -> Result<()> {
    let (project, options) = (replays.project, &replays.rubric.assignment.manifest.build);
    let compiler_fills_them = replays.builder.release(project.language)?.fills_unset_variables();
    let may_have_cost_points =
        !compiler_fills_them && report.checks.iter().any(CheckReport::is_lost);
    if may_have_cost_points {
        report.notes.push("This machine's compiler is older than GCC 12, so an unset variable outside `main` may hold anything here.".into());
    }
    let looks = always_looks
        || may_have_cost_points
        || project.language == Language::C
        || project.sources.iter().any(|source| is_worth_a_look(&source.code()));
    if !looks {
        return Ok(());
    }
    let warnings = replays.builder.unset_variable_warnings(project, options)?;
    let variables = variables_in(&warnings, &project.sources);
    if let Some(variable) = variables.first()
        && may_have_cost_points
        && options.unset_variables == UnsetVariables::Zero
    {
        report.leave_to_a_person(&format!("this may come only from the unset variable {variable}"));
    } else if !variables.is_empty()
        || compiler_fills_them && depends_on_unset_memory(replays, samples)?
    {
        report.notes.push(printable(&note(&variables, options.unset_variables)));
    }
    Ok(())
}

/// Whether a game changes when unset variables hold something else. This finds what a compiler
/// cannot see, such as an array that is only partly filled.
fn depends_on_unset_memory(replays: &Replays, samples: &[SampleGame]) -> Result<bool> {
    let mut options = replays.rubric.assignment.manifest.build.clone();
    options.unset_variables = match options.unset_variables {
        UnsetVariables::Zero => UnsetVariables::Strict,
        UnsetVariables::Strict => UnsetVariables::Zero,
    };
    let Build::Ready(other_build) = replays.builder.build(replays.project, &options)? else {
        return Ok(false);
    };
    let usable =
        samples.iter().filter(|sample| ran_its_course(sample) && !replays.is_hidden(sample));
    for sample in usable.take(MOST_GAMES_REPLAYED) {
        let output_of = |program| replays.output_of(program, sample.check.as_ref(), &sample.game);
        let usual = output_of(replays.host.program)?;
        if output_of(&other_build)? != usual {
            // A program whose games differ anyway shows nothing by differing here, so look again.
            return Ok(output_of(replays.host.program)? == usual
                && output_of(&other_build)? != usual
                && output_of(replays.host.program)? == usual);
        }
    }
    Ok(false)
}

/// Such as "`sum` (lab.c, line 7)", for each of the student's variables that the compiler warns of.
fn variables_in(warnings: &str, sources: &[Source]) -> Vec<String> {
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
fn is_worth_a_look(code: &str) -> bool {
    let declaration = pattern!(
        r"(?m)(?:^[ \t]+|[;{][ \t]*)(?:unsigned )?(int|long|short|float|double|bool|char) +([^;(){}]+);"
    );
    for found in declaration.captures_iter(code) {
        let (_, [type_name, variables]) = found.extract();
        let later_code = &code[found.get_match().end()..];
        for unset in variables.split(',').filter(|variable| !variable.contains('=')) {
            let is_string = type_name == "char" && unset.contains('[');
            let name = unset.split('[').next().unwrap_or_default().trim();
            if is_string || is_first_read(name, later_code) {
                return true;
            }
        }
    }
    false
}

/// Whether the first use of `name` in `code` updates it, and so reads it.
fn is_first_read(name: &str, code: &str) -> bool {
    let mut words = pattern!(r"(?-u)\w+").find_iter(code);
    let Some(first) = words.find(|word| word.as_str() == name) else { return false };
    let (before, after) = (code[..first.start()].trim_end(), &code[first.end()..]);
    let statement = after.split(';').next().unwrap_or_default();
    let is_stepped = before.ends_with("++") || before.ends_with("--");
    let is_updated_or_compared =
        pattern!(r"^\s*(\[[^\]]*\]\s*)*(\+\+|--|[-+*/]=|[<>!=]=|<[^<]|>[^>])").is_match(after);
    let is_assigned_from_itself = statement.trim_start().starts_with('=')
        && pattern!(r"(?-u)\w+").find_iter(statement).any(|word| word.as_str() == name);
    is_stepped || is_updated_or_compared || is_assigned_from_itself
}

fn note(variables: &[String], setting: UnsetVariables) -> String {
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
