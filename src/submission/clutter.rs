//! What editors, build tools and file managers leave among a student's files.
//!
//! It is left out before anything is graded, because some of it has a `main` of its own.

const CLUTTER: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "CMakeFiles",
    "Thumbs.db",
    "desktop.ini",
];

/// The folders that Python's and conda's virtual environments are made of, in lower case.
const ENVIRONMENT_PARTS: [&str; 8] =
    ["bin", "scripts", "lib", "lib64", "include", "share", "etc", "conda-meta"];

/// VS Code's Code Runner saves the selected lines under this name, with the language's extension.
const CODE_RUNNER_STEM: &str = "tempCodeRunnerFile";

/// Whether a file or a folder is clutter by its name alone.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
        || name.split('.').next() == Some(CODE_RUNNER_STEM)
        || CLUTTER.contains(&name)
}

/// Whether a tool made the folder `name`. `exists` is given paths that start beside that folder.
///
/// A virtual environment may have any name, and may even be the project's own folder, so it is
/// known by its marker, and only its usual sub-folders are left out.
pub fn is_tool_folder(name: &str, exists: impl Fn(&str) -> bool) -> bool {
    let is_in_environment = exists("pyvenv.cfg") || exists("conda-meta/history");
    if is_in_environment && ENVIRONMENT_PARTS.contains(&&*name.to_lowercase()) {
        return true;
    }
    // Cargo and others mark their output like this.
    exists(&format!("{name}/CACHEDIR.TAG"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lib_folder_is_the_students_own_outside_an_environment() {
        assert!(is_tool_folder("Lib", |path| path == "pyvenv.cfg"));
        assert!(!is_tool_folder("src", |path| path == "pyvenv.cfg"));
        assert!(!is_tool_folder("lib", |_| false));
        assert!(is_tool_folder("target", |path| path == "target/CACHEDIR.TAG"));
    }

    #[test]
    fn code_runners_leftovers_are_clutter_in_any_language() {
        for name in ["tempCodeRunnerFile.c", "tempCodeRunnerFile.python", "tempCodeRunnerFile"] {
            assert!(is_clutter(name), "{name}");
        }
        assert!(!is_clutter("temp.c"));
    }
}
