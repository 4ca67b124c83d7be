//! A sheet read as a list of students.

use super::cells::participant;
use super::columns::Columns;
use super::lms::Lms;
use super::status_words::{is_draft, is_late, own_deadline};
use crate::class::sheet::{Row, Sheet};
use crate::moment::Moment;
use crate::text::name_and_id;

/// What the sheet says of one student.
pub struct SheetRow {
    pub id: String,
    pub name: String,

    pub is_late: bool,
    pub is_draft: bool,
    pub handed_in: Option<Moment>,
    pub own_deadline: Option<Moment>,
}

pub struct Roster {
    pub sheet: Sheet,
    pub columns: Columns,
}

impl Roster {
    pub fn headings(&self) -> &Row {
        &self.sheet.rows[self.columns.heading_row]
    }

    /// The rows below the headings that have an id.
    pub fn students(&self) -> impl Iterator<Item = &Row> {
        let below_headings = &self.sheet.rows[self.columns.heading_row + 1..];
        below_headings.iter().filter(|row| !row.cell(self.columns.id).is_empty())
    }

    pub fn id_in<'a>(&self, row: &'a Row) -> &'a str {
        let cell = row.cell(self.columns.id);
        if self.columns.lms == Lms::Moodle && self.columns.id == 0 {
            participant(cell).unwrap_or(cell)
        } else {
            cell
        }
    }

    /// Empty if the sheet has no names.
    pub fn name_in(&self, row: &Row) -> String {
        let parts: Vec<&str> = self.columns.name.iter().map(|&column| row.cell(column)).collect();
        parts.join(" ")
    }

    pub fn read(&self, row: &Row) -> SheetRow {
        let (name, status) = (self.name_in(row), self.status_in(row));
        SheetRow {
            id: self.id_in(row).into(),

            name,
            is_late: is_late(status),
            is_draft: is_draft(status),
            handed_in: self.columns.handed_in.and_then(|column| Moment::read(row.cell(column))),
            own_deadline: own_deadline(status),
        }
    }

    /// How a remark names a row's student.
    pub fn who(&self, row: &Row) -> String {
        let mut name = self.name_in(row);
        if name.is_empty() {
            let first_column_but_the_id = if self.columns.id == 0 { 1 } else { 0 };
            name = row.cell(first_column_but_the_id).into();
        }
        name_and_id(&name, self.id_in(row))
    }

    pub fn status_in<'a>(&self, row: &'a Row) -> &'a str {
        self.columns.status.map_or("", |column| row.cell(column))
    }

    /// What is in a row's grade cell before it is filled in.
    pub fn grade_in<'a>(&self, row: &'a Row) -> &'a str {
        row.cell(self.columns.grade)
    }

    pub fn is_locked(&self, row: &Row) -> bool {
        self.columns.changeable.is_some_and(|column| row.cell(column) == "No")
    }

    /// A mark as this sheet writes numbers. Sheets with semicolons come from where `7,5` is usual.
    pub fn written(&self, mark: f64) -> String {
        let sheet = &self.sheet;
        let uses_decimal_comma =
            sheet.has_number_with(',') || (sheet.delimiter == b';' && !sheet.has_number_with('.'));
        if uses_decimal_comma { mark.to_string().replace('.', ",") } else { mark.to_string() }
    }
}
