//! A function that a handout asks for, and how a student has declared it.

use crate::submission::Project;

pub struct Function {
    pub name: &'static str,
    /// The handout's declaration, for messages.
    pub declaration: &'static str,
    /// Ways to call it, the likeliest first. The first that compiles is used.
    ///
    /// An adapter is the body of a C function. It gets the call's numbers in `int *pg_cells`, may
    /// count with `pg_at`, and returns what the student's function did.
    pub adapters: Vec<String>,
}

/// The C statement `target = source` in a loop of `pg_at` from 0 up to `count`, for an adapter.
pub fn copy_cells(count: &str, target: &str, source: &str) -> String {
    format!("for (pg_at = 0; pg_at < {count}; pg_at++) {target} = {source};\n")
}

/// The text after the opening bracket in the student's declaration of `name`, up to its body.
/// Empty if there is none. A declaration is told from a call by the word `int`.
pub fn declared_parameters(project: &Project, name: &str) -> String {
    for source in &project.sources {
        for after_name in source.code().split(name).skip(1) {
            let Some(after_bracket) = after_name.trim_start().strip_prefix('(') else { continue };
            let parameters = after_bracket.split([';', '{']).next().unwrap_or_default();
            if parameters.contains("int") {
                return parameters.into();
            }
        }
    }
    String::new()
}
