//! Changing some rows of the file, and leaving every other as it is.

use anyhow::{Context, Result, bail, ensure};

use super::row::{Entry, Headings, Override, Ruling, ruling_in};
use crate::assignment::Check;
use crate::class::sheet::Row;
use crate::report::csv::defused;

/// A marker's change to one decision.
#[derive(Clone)]
pub struct Change {
    pub student: String,
    pub check: String,
    /// The hash of the entry that the marker was shown.
    pub was: String,
    /// How many rows the marker was shown for this student and check. Only `adjust` can have several.
    pub rows_shown: usize,
    /// An empty one takes the decision back.
    pub entry: Entry,
    /// The files and the verdict that the marker was shown.
    pub basis: String,
}

/// The edits that some changes come to.
#[derive(Default)]
pub(super) struct Edits {
    /// A row with no cells is removed.
    pub changed: Vec<Row>,
    pub added: Vec<Vec<String>>,
}

/// It is an error if someone else has changed one of the rows since the marker saw it.
pub(super) fn edits(
    lines: &[Row],
    rows: &[Override],
    changes: &[Change],
    by: &str,
    checks: &[Check],
) -> Result<Edits> {
    let heading_row =
        lines.iter().find(|row| Headings::of(row).is_some()).context("no headings")?;
    let (heading_row, headings) = with_all_headings(heading_row);
    let mut edits = Edits { changed: vec![heading_row], added: Vec::new() };
    // Every conflict is looked for first, because the marker's next try overwrites what they were told of.
    let olds = earlier_rows(rows, changes, checks)?;
    for (change, old) in changes.iter().zip(olds) {
        let line = old.and_then(|old| lines.iter().find(|line| line.line == old.line));
        if change.entry.is_empty() {
            edits.changed.extend(line.map(|line| with_cells(line, Vec::new())));
            continue;
        }
        ruling_in(&change.check, &change.entry, checks).with_context(|| change.check.clone())?;
        let cells = cells_for(change, by, &headings, line);
        match line {
            Some(line) => edits.changed.push(with_cells(line, cells)),
            None => edits.added.push(cells),
        }
    }
    Ok(edits)
}

fn with_cells(row: &Row, cells: Vec<String>) -> Row {
    let mut row = row.clone();
    row.cells = cells;
    row
}

/// The row that each change replaces, if there is one.
fn earlier_rows<'a>(
    rows: &'a [Override],
    changes: &[Change],
    checks: &[Check],
) -> Result<Vec<Option<&'a Override>>> {
    let (mut olds, mut conflicts) = (Vec::new(), Vec::new());
    for change in changes {
        match earlier_row(rows, change, checks) {
            Ok(old) => olds.push(old),
            Err(conflict) => conflicts.push(conflict.to_string()),
        }
    }
    ensure!(
        conflicts.is_empty(),
        "{}\nSave again if yours should still count.",
        conflicts.join("\n")
    );
    Ok(olds)
}

fn earlier_row<'a>(
    rows: &'a [Override],
    change: &Change,
    checks: &[Check],
) -> Result<Option<&'a Override>> {
    let own: Vec<&Override> = rows
        .iter()
        .filter(|row| row.student == change.student && row.check == change.check)
        .collect();
    let shown = own.iter().find(|row| row.entry.hash() == change.was);
    // A form that is sent twice finds its own entry there already.
    if let Some(row) = shown.or(own.iter().find(|row| row.entry == change.entry)) {
        return Ok(Some(row));
    }
    let adds_an_adjustment = change.was.is_empty()
        && matches!(Ruling::on(&change.check, checks), Some(Ruling::Adjust(_)));
    match own.last() {
        Some(other) if !adds_an_adjustment || own.len() > change.rows_shown => {
            let who = if other.by.is_empty() { "Someone" } else { &other.by };
            let Entry { points, comment } = &other.entry;
            bail!(
                "{who} has just decided `{}` for {}: {points} {comment}",
                change.check,
                change.student
            )
        }
        _ => Ok(None),
    }
}

/// The row of headings with any that a person's own file lacks.
fn with_all_headings(row: &Row) -> (Row, Headings) {
    let mut whole = row.clone();
    // `for` comes first, because it is checked. So a comment whose comma spills into it is noticed.
    for name in ["comment", "for", "by"] {
        if whole.find(name).is_none() {
            whole.cells.push(name.into());
        }
    }
    let headings = Headings::of(&whole).expect("it had the other headings");
    (whole, headings)
}

/// Cells under headings of the instructor's own are kept.
fn cells_for(change: &Change, by: &str, headings: &Headings, old: Option<&Row>) -> Vec<String> {
    let mut cells = old.map(|row| row.cells.clone()).unwrap_or_default();
    for (column, text) in [
        (Some(headings.id), defused(&change.student)),
        (Some(headings.check), defused(&change.check)),
        (Some(headings.points), change.entry.points.clone()),
        (headings.comment, defused(&change.entry.comment)),
        (headings.by, defused(by)),
        (headings.basis, defused(&change.basis)),
    ] {
        let column = column.expect("every heading was added");
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }
    cells
}
