//! The status column of Moodle's sheet, which alone knows of drafts and late hand-ins.

use super::remarks::{Remark, Remarks};
use super::roster::Roster;
use crate::class::sheet::Row;
use crate::text::pattern;

/// A translated status cannot be read, but one that most students lack can be pointed out.
pub fn remark_on_statuses(roster: &Roster, marked_rows: &[&Row], remarks: &mut Remarks) {
    let is_english = roster.headings().find("Status").is_some();
    for row in marked_rows {
        let status = roster.status_in(row);
        let who = format!("{}: {status}", roster.who(row));
        let sharing_it =
            marked_rows.iter().filter(|other| roster.status_in(other) == status).count();
        if is_draft(status) {
            remarks.add(Remark::Draft, who);
        } else if is_late(status) {
            remarks.add(Remark::Late, who);
        } else if !is_english && 2 * sharing_it <= marked_rows.len() {
            remarks.add(Remark::UnusualStatus, who);
        }
    }
}

/// `Submitted for grading - 3 days late`
pub fn is_late(status: &str) -> bool {
    pattern!(r"(?-u)\blate\b").is_match(status)
}

/// `Draft (not submitted)`
pub fn is_draft(status: &str) -> bool {
    status.starts_with("Draft")
}
