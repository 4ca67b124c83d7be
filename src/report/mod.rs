//! One result type, and one file for each way of showing it.
//!
//! A student's text is made printable as it enters a [`Report`], so no format can forget to.

mod check_report;
pub mod csv;
mod decision;
mod format;
mod gradescope;
pub mod html;
mod junit;
pub mod listing;
pub mod mistakes;
pub mod questions;
mod results;
mod statistics;
mod student_report;
pub mod text;
mod whole_game;

pub use check_report::CheckReport;
pub use decision::{Adjustment, Decision, Total};
pub use format::Format;
pub use results::Results;
pub use student_report::{Diagnostics, Report};
pub use whole_game::WholeGame;
