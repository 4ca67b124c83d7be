//! One result type, and one file for each way of showing it.
//!
//! A student's text is made printable as it enters a [`Report`], so no format can forget to.

mod check_report;
pub mod csv;
mod format;
mod gradescope;
pub mod html;
mod junit;
pub mod questions;
mod results;
mod statistics;
mod student_report;
pub mod text;

pub use check_report::CheckReport;
pub use format::Format;
pub use results::Results;
pub use student_report::{Diagnostics, Report};
