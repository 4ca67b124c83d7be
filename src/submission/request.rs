//! What an assignment asks for from a hand-in.

use super::provided::Provided;
use super::source::Source;

/// Which program of a hand-in a check runs. The default is its only one, from its own start.
#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    /// The name of its file, in a problem set of several programs.
    pub program: Option<String>,
    /// The instructor's program, which calls the student's functions and runs in place of their `main`.
    pub driver: Option<Source>,
}

#[derive(Clone, Default)]
pub struct Request {
    pub entry: Entry,
    /// The names of the assignment's other programs.
    pub other_programs: Vec<String>,
    /// What the handout calls the student's file.
    pub file_name: Option<String>,
    pub provided: Provided,
    /// The files that a run must write. A copy in the hand-in is left out.
    pub outputs: Vec<String>,
}
