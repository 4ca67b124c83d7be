//! C code that a course provides, and that is built with a student's program.

pub struct Library {
    /// Its files are `NAME.h` and `NAME.c`.
    pub name: &'static str,
    pub header: &'static str,
    pub source: &'static str,
    /// It is linked only into a program that mentions this function.
    pub function: &'static str,
    /// The files of a hand-in that it takes the place of, in lower case.
    pub replaces: &'static [&'static str],
}

impl Library {
    /// The name and the text of its header and of its source.
    pub fn files(&self) -> [(String, &'static str); 2] {
        [(format!("{}.h", self.name), self.header), (format!("{}.c", self.name), self.source)]
    }
}
