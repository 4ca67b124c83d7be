//! `overrides.csv`: what people have decided about checks, whole marks and deadlines.

mod basis;
mod editing;
mod ids;
mod row;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

pub use basis::{OTHER_FILES, basis_of, basis_of_files, what_changed};
pub use editing::Change;
pub use ids::Ids;
use row::Headings;
pub use row::{ADJUST, EXTENSION, Entry, Extension, Override, Ruling, TOTAL};

use super::sheet::{Row, Sheet};
use crate::assignment::Check;

/// It starts with the byte-order mark that makes Excel read and save UTF-8.
const EMPTY_FILE: &str = "\u{feff}id,check,points,comment\r\n";

pub struct Overrides {
    pub rows: Vec<Override>,
    /// The file, for changing it.
    sheet: Sheet,
}

impl Overrides {
    /// Leaves an empty file to fill in, if there is none.
    pub fn create(path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() {
            return Ok(());
        }
        fs::write(path, EMPTY_FILE).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn read(path: &Path, checks: &[Check], ids: &Ids) -> Result<Self> {
        let sheet = if path.exists() { Sheet::open(path)? } else { Sheet::parse(&[]) };
        Self::of(sheet, &path.display().to_string(), checks, ids)
    }

    /// `name` is what errors call the file.
    fn of(sheet: Sheet, name: &str, checks: &[Check], ids: &Ids) -> Result<Self> {
        if sheet.rows.is_empty() {
            return Ok(Self { rows: Vec::new(), sheet: Sheet::parse(EMPTY_FILE.as_bytes()) });
        }
        let mut all = sheet.rows.iter().enumerate();
        let Some((heading_row, headings)) =
            all.find_map(|(at, row)| Some((at, Headings::of(row)?)))
        else {
            bail!("{name} needs the headings id, check, points and comment")
        };
        // A title may stand above the headings. A decision is there because a sort moved them.
        if let Some(line) =
            sheet.rows[..heading_row].iter().find(|line| ids.find(line.cell(headings.id)).is_ok())
        {
            bail!(
                "{name}, line {}: this row is above the headings; move them to the top",
                line.line
            );
        }
        let mut rows: Vec<Override> = Vec::new();
        for line in &sheet.rows[heading_row + 1..] {
            let place = || format!("{name}, line {}", line.line);
            refuse_open_quote(&sheet, line, &headings, checks, ids).with_context(place)?;
            let row = Override::read(line, &headings, checks, ids).with_context(place)?;
            refuse_repeat(&row, &rows).with_context(place)?;
            rows.push(row);
        }
        Ok(Self { rows, sheet })
    }

    /// The file with `changes` made. It is read back first, so that a save never leaves it unusable.
    pub fn with(
        &self,
        changes: &[Change],
        by: &str,
        checks: &[Check],
        ids: &Ids,
    ) -> Result<Vec<u8>> {
        let edits = editing::edits(&self.sheet.rows, &self.rows, changes, by, checks)?;
        let bytes = self.sheet.with_added(&edits.changed, &edits.added)?;
        Self::of(Sheet::parse(&bytes), "this would not fit the file", checks, ids)?;
        Ok(bytes)
    }

    pub fn of_student<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Override> {
        self.rows.iter().filter(move |row| row.student == id)
    }
}

/// A student may have several adjustments, but the very same one twice is a slip.
fn refuse_repeat(new: &Override, earlier: &[Override]) -> Result<()> {
    for old in earlier.iter().filter(|old| old.student == new.student && old.check == new.check) {
        let is_another_adjustment =
            matches!(new.ruling, Ruling::Adjust(_)) && old.entry != new.entry;
        ensure!(is_another_adjustment, "an earlier line has the same id and check");
    }
    Ok(())
}

/// A quote that is left open would make the rows after it a part of this student's comment.
fn refuse_open_quote(
    sheet: &Sheet,
    row: &Row,
    headings: &Headings,
    checks: &[Check],
    ids: &Ids,
) -> Result<()> {
    let is_a_row = |line: &str| {
        let cell =
            |column| line.split(char::from(sheet.delimiter)).nth(column).unwrap_or_default().trim();
        let check = cell(headings.check);
        ids.find(cell(headings.id)).is_ok()
            && (Ruling::on(check, checks).is_some() || check == EXTENSION)
    };
    let holds_a_row =
        row.cells.iter().flat_map(|cell| cell.split(['\n', '\r']).skip(1)).any(is_a_row);
    ensure!(
        !holds_a_row && !sheet.has_open_quote(row),
        "a quote is opened here and not closed; close it, or write a quote inside a comment as \"\""
    );
    Ok(())
}
