//! A file in memory, and the parts of its name.

use crate::text;

/// The most characters that a list of names takes in a message.
const LONGEST_LIST: usize = 300;

#[derive(Clone, Debug)]
pub struct File {
    /// A relative path, with `/` between its parts.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn base_name(&self) -> &str {
        base_name(&self.name)
    }
}

/// A path without its folders.
pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// A path as seen from inside each of its folders: `a/b/c` gives `b/c` and `c`.
pub fn inner_paths(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[slash + 1..])
}

/// Names of files, for a message.
pub fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    text::clip(&names.collect::<Vec<_>>().join(", "), LONGEST_LIST)
}
