//! The flags that make every release of GCC or Clang build a program the same way.

use super::options::UnsetVariables;
use crate::submission::language::Language;
use crate::submission::source::Source;
use crate::submission::toolchain::Release;
use crate::text::pattern;

/// Compilers differ in these by distribution or by processor.
const EVERYWHERE: [&str; 4] =
    ["-fno-stack-protector", "-fsigned-char", "-ffp-contract=off", "-pthread"];

/// What was a warning until GCC 14 and Clang 16 stays one.
const LENIENT_C: [&str; 4] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
];

/// The first GCC that refuses old C's loose `return`s and untyped parameters.
const FIRST_GCC_WITH_STRICT_C: u32 = 14;
/// The first GCC that crashes a C++ function that ends with no `return`.
const FIRST_GCC_WITH_TRAPS: u32 = 13;

/// An assignment's own flags come after these, and so win over them.
pub fn pinned(language: Language, compiler: Release, unset: UnsetVariables) -> Vec<&'static str> {
    let mut flags = EVERYWHERE.to_vec();
    flags.extend(if language == Language::C { for_c(compiler) } else { for_cpp(compiler) });
    if compiler.fills_unset_variables() {
        flags.push(match unset {
            UnsetVariables::Zero => "-ftrivial-auto-var-init=zero",
            UnsetVariables::Strict => "-ftrivial-auto-var-init=pattern",
        });
    }
    flags
}

fn for_c(compiler: Release) -> Vec<&'static str> {
    let mut flags = vec!["-std=gnu17"];
    flags.extend(LENIENT_C);
    if compiler.is_clang {
        flags.push("-Wno-return-type");
    } else if compiler.major >= FIRST_GCC_WITH_STRICT_C {
        flags.extend(["-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type"]);
    }
    flags
}

fn for_cpp(compiler: Release) -> Vec<&'static str> {
    // From GCC 15 the library aborts at `v[i]` past the end, even where that is only read.
    let mut flags = vec!["-std=gnu++17", "-D_GLIBCXX_NO_ASSERTIONS"];
    // Newer compilers crash a function that ends with no `return`, even if nobody uses its result.
    if compiler.is_clang {
        flags.push("-fno-strict-return");
    } else if compiler.major >= FIRST_GCC_WITH_TRAPS {
        flags.push("-fno-unreachable-traps");
    }
    flags
}

/// The C++ headers that a program uses without naming, because up to GCC 12 others brought them in.
pub fn implied_headers(sources: &[Source]) -> Vec<&'static str> {
    let mut headers = Vec::new();
    for source in sources {
        let includes_strings =
            source.text.contains("<iostream>") || source.text.contains("<string>");
        let uses_sized_integers =
            pattern!(r"(?-u)\b(u?int\w*(8|16|32|64|max|ptr)_t|U?INT\d+_M(IN|AX)|SIZE_MAX)\b");
        if includes_strings && uses_sized_integers.is_match(&source.text) {
            headers.push("cstdint");
        }
        if source.text.contains("<functional>") {
            headers.push("algorithm");
        }
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gcc(major: u32) -> Release {
        Release { major, minor: 0, is_clang: false }
    }

    #[test]
    fn a_flag_is_given_only_to_releases_that_know_it() {
        let flags = |language, major| pinned(language, gcc(major), UnsetVariables::Zero).join(" ");
        assert!(!flags(Language::C, 11).contains("auto-var-init"));
        assert!(flags(Language::C, 12).contains("auto-var-init=zero"));
        assert!(!flags(Language::C, 13).contains("return-mismatch"));
        assert!(flags(Language::C, 14).contains("-Wno-return-mismatch"));
        assert!(!flags(Language::Cpp, 12).contains("unreachable"));
        assert!(flags(Language::Cpp, 13).contains("-fno-unreachable-traps"));
    }
}
