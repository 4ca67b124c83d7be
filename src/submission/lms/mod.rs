//! Who handed in which files, in a folder or in a download from an LMS.
//!
//! Each LMS has a file, which reads one path as a `Claim` and tidies the finished hand-ins.
//! `layout` lists them, and `download` takes a download through the steps.

mod blackboard;
mod brightspace;
mod canvas;
mod download;
mod gradescope;
mod hand_in;
mod layout;
mod moodle;

pub use download::{Download, read};
pub use hand_in::HandIn;
pub use layout::Layout;
pub use moodle::feedback_path as moodle_feedback_path;
