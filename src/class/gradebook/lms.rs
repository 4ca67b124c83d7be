//! The learning management systems whose sheets are known.

#[derive(Clone, Copy, PartialEq)]
pub enum Lms {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Other,
}
