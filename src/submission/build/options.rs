//! What an assignment may choose about a build.

use serde::Deserialize;

/// An assignment's own flags for each compiler.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct BuildOptions {
    pub(super) c_flags: Vec<String>,
    pub(super) cpp_flags: Vec<String>,
    pub(super) java_flags: Vec<String>,
    pub(super) rust_flags: Vec<String>,
    pub unset_variables: UnsetVariables,
    /// A language and a country, such as `de` and `DE`. It is a key of the manifest's top level.
    #[serde(skip)]
    pub locale: Option<(String, String)>,
}

/// What a local variable holds in C or C++ if the program never sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnsetVariables {
    #[default]
    Zero,
    /// A fixed pattern that is useless as a number, a pointer or the end of a string.
    Strict,
}

/// Why a program is built.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    /// To find memory errors. Only C and C++ are built differently for it.
    Sanitize,
}

impl BuildOptions {
    /// These options without those that make warnings errors, if there are any.
    pub fn lenient(&self) -> Option<Self> {
        let mut lenient = self.clone();
        lenient.c_flags.retain(|flag| !makes_warnings_errors(flag));
        lenient.cpp_flags.retain(|flag| !makes_warnings_errors(flag));
        if lenient == *self { None } else { Some(lenient) }
    }
}

fn makes_warnings_errors(flag: &str) -> bool {
    flag.starts_with("-Werror") || flag == "-pedantic-errors"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lenient_options_keep_the_warnings() {
        let c_flags = vec!["-Wall".into(), "-Werror=vla".into()];
        let lenient = BuildOptions { c_flags, ..BuildOptions::default() }.lenient().unwrap();
        assert_eq!(lenient.c_flags, ["-Wall"]);
        assert_eq!(lenient.lenient(), None);
    }
}
