//! The status column of Moodle's sheet, which alone knows of drafts and late hand-ins.

use std::collections::HashMap;

use super::remarks::{Remark, Remarks};
use super::roster::Roster;
use super::status_words::{is_draft, is_late};
use crate::class::sheet::Row;

/// Points out drafts and late hand-ins. A status that cannot be read may be either, so it is pointed
/// out too, unless it is the one that most students have.
pub fn remark_on_statuses(
    roster: &Roster,
    marked_rows: &[&Row],
    has_penalties: bool,
    remarks: &mut Remarks,
) {
    let statuses = marked_rows.iter().map(|row| roster.status_in(row));
    let usual = commonest(statuses.filter(|status| !is_draft(status) && !is_late(status)));
    for row in marked_rows {
        let status = roster.status_in(row);
        let who = format!("{}: {status}", roster.who(row));
        if is_draft(status) {
            remarks.add(Remark::Draft, who);
        } else if is_late(status) {
            if !has_penalties {
                remarks.add(Remark::Late, who);
            }
        } else if Some(status) != usual && !status.starts_with("Submitted for grading") {
            remarks.add(Remark::UnusualStatus, who);
        }
    }
}

/// `None` if there is a tie, since either status may then be the unusual one.
fn commonest<'a>(statuses: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for status in statuses {
        *counts.entry(status).or_default() += 1;
    }
    let most = *counts.values().max()?;
    counts.retain(|_, count| *count == most);
    if counts.len() == 1 { counts.into_keys().next() } else { None }
}
