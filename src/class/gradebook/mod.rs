//! Filling in the sheet that an LMS exported.

mod cells;
mod columns;
mod owners;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::sheet::{self, Row, Sheet};
use crate::report::Report;
use crate::text::pattern;
use cells::{is_excused, is_mark, is_not_assigned, participant};
pub use columns::GivenColumns;
use columns::{Columns, Lms};
use owners::Owner;

pub struct Gradebook {
    sheet: Sheet,
    columns: Columns,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    /// The heading of the column that they went in.
    pub column: String,
    /// What the instructor should know, each with the people that it is about.
    pub remarks: BTreeMap<Remark, Vec<String>>,
}

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    SomeoneElses,
    UnderAnotherName,
    Anonymous,
    Absent,
    Unlisted,
    Unclear,
    NotGraded,
    Undecided,
    KeptByMoodle,
    Excused,
    NotAssigned,
    Draft,
    Late,
    UnusualStatus,
    Capped,
    Replaced,
    Locked,
}

impl Remark {
    pub fn heading(self) -> &'static str {
        match self {
            Self::SomeoneElses => {
                "Left as it was, because the id and the name disagree; check that the sheet and the download are of one assignment"
            }
            Self::UnderAnotherName => {
                "Filled in by id, but handed in under another name. If that is a group's name, the download does not say who else is in the group, so give its other members the mark yourself"
            }
            Self::Anonymous => {
                "Not filled in, because an anonymous download does not say whose each file is. Enter these by their anonymous ids, or download again once the names are shown"
            }
            Self::Absent => "In the gradebook, with no submission",
            Self::Unlisted => "Handed in, but not in the gradebook",
            Self::Unclear => "Left as it was, because several submissions or rows fit",
            Self::NotGraded => "Left as it was, because the grader had trouble of its own",
            Self::Undecided => "Left blank until a person decides",
            Self::KeptByMoodle => {
                "No mark until a person decides, but Moodle skips a blank, so it keeps the earlier one"
            }
            Self::Excused => "Left as excused",
            Self::NotAssigned => "Left as N/A, which in Canvas means not assigned",
            Self::Draft => "Marked, but only a draft in Moodle",
            Self::Late => "Handed in late, which costs nothing here",
            Self::UnusualStatus => {
                "Marked, but with an unusual status in Moodle, which may mean a draft or a late hand-in"
            }
            Self::Capped => "Capped at the sheet's maximum",
            Self::Replaced => "An earlier mark is replaced",
            Self::Locked => "Locked in Moodle, which will ignore the mark",
        }
    }
}

/// The remarks that have been made so far.
#[derive(Default)]
struct Remarks(BTreeMap<Remark, Vec<String>>);

impl Remarks {
    fn add(&mut self, remark: Remark, who: impl Into<String>) {
        self.0.entry(remark).or_default().push(who.into());
    }
}

/// Every cell of a sheet, among which are its students' ids.
pub fn possible_ids(path: &Path) -> Result<HashSet<String>> {
    let rows = Sheet::open(path)?.rows;
    Ok(rows.iter().flat_map(|row| &row.cells).map(|cell| cell.trim().to_owned()).collect())
}

impl Gradebook {
    pub fn open(path: &Path, title: &str, given: &GivenColumns) -> Result<Self> {
        let sheet = Sheet::open(path)?;
        let columns = Columns::find(&sheet, title, given)
            .with_context(|| format!("cannot fill in {}", path.display()))?;
        Ok(Self { sheet, columns })
    }

    fn below_headings(&self) -> &[Row] {
        &self.sheet.rows[self.columns.heading_row + 1..]
    }

    fn students(&self) -> impl Iterator<Item = &Row> {
        self.below_headings().iter().filter(|row| !row.cell(self.columns.id).is_empty())
    }

    fn id_in<'a>(&self, row: &'a Row) -> &'a str {
        let cell = row.cell(self.columns.id);
        if self.columns.lms == Lms::Moodle && self.columns.id == 0 {
            participant(cell).unwrap_or(cell)
        } else {
            cell
        }
    }

    /// Empty if the sheet has no names.
    fn name_in(&self, row: &Row) -> String {
        let parts: Vec<&str> = self.columns.name.iter().map(|&column| row.cell(column)).collect();
        parts.join(" ")
    }

    /// How a remark names a row's student.
    fn who(&self, row: &Row) -> String {
        let mut name = self.name_in(row);
        if name.is_empty() {
            name = row.cell(usize::from(self.columns.id == 0)).into();
        }
        format!("{name} ({})", self.id_in(row))
    }

    fn status_in<'a>(&self, row: &'a Row) -> &'a str {
        self.columns.status.map_or("", |column| row.cell(column))
    }

    /// Adds what only Moodle's sheet knows of a hand-in: that it is a draft, or that it was late.
    pub fn add_statuses(&self, reports: &mut [Report]) {
        const DRAFT: &str = "Moodle has this as a draft that was never submitted.";
        for (row, owner) in self.students().zip(self.owners(reports)) {
            let Owner::One(at) = owner else { continue };
            let report = &mut reports[at];
            report.late |= is_late(self.status_in(row));
            if is_draft(self.status_in(row)) && !report.notes.iter().any(|note| note == DRAFT) {
                report.notes.push(DRAFT.into());
            }
        }
    }

    pub fn fill(&self, reports: &[Report]) -> Result<Filled> {
        let (mut remarks, mut new_cells) = (Remarks::default(), Vec::new());
        let mut accounted_for = HashSet::new();
        let mut marked_rows = Vec::new();
        for (row, owner) in self.students().zip(self.owners(reports)) {
            let who = self.who(row);
            let as_handed_in = |at: usize| format!("{who}, handed in as {}", reports[at].name);
            let at = match owner {
                Owner::One(at) => at,
                Owner::UnderAnotherName(at) => {
                    remarks.add(Remark::UnderAnotherName, as_handed_in(at));
                    at
                }
                Owner::SomeoneElses(at) => {
                    remarks.add(Remark::SomeoneElses, as_handed_in(at));
                    accounted_for.insert(at);
                    continue;
                }
                Owner::Unclear(several) => {
                    remarks.add(Remark::Unclear, who);
                    accounted_for.extend(several);
                    continue;
                }
                Owner::Nobody => {
                    if !is_not_assigned(row.cell(self.columns.grade), self.columns.lms) {
                        remarks.add(Remark::Absent, who);
                    }
                    continue;
                }
            };
            accounted_for.insert(at);
            marked_rows.push(row);
            new_cells
                .extend(self.new_cell(row, &reports[at], &mut remarks).map(|cell| (row, cell)));
        }
        self.remark_on_statuses(&marked_rows, &mut remarks);
        for (_, report) in reports.iter().enumerate().filter(|(at, _)| !accounted_for.contains(at))
        {
            let remark = if report.name == "anon" { Remark::Anonymous } else { Remark::Unlisted };
            remarks.add(remark, format!("{} ({})", report.name, report.id));
        }
        if remarks.0.contains_key(&Remark::Anonymous) {
            remarks.0.remove(&Remark::Absent);
        }
        Ok(Filled {
            bytes: self.sheet.with(self.columns.grade, &new_cells)?,
            marks: new_cells.iter().filter(|(_, mark)| !mark.is_empty()).count(),
            column: self.sheet.rows[self.columns.heading_row].cell(self.columns.grade).into(),
            remarks: remarks.0,
        })
    }

    /// What goes in a row's grade cell. `None` leaves it as it is.
    fn new_cell(&self, row: &Row, report: &Report, remarks: &mut Remarks) -> Option<String> {
        let (lms, who, before) = (self.columns.lms, self.who(row), row.cell(self.columns.grade));
        let who_had = format!("{who}, who had {before}");
        if is_excused(before) {
            remarks.add(Remark::Excused, who);
            return None;
        } else if is_not_assigned(before, lms) {
            remarks.add(Remark::NotAssigned, who);
            return None;
        }
        let Some(score) = report.score else {
            if report.is_trouble {
                remarks.add(Remark::NotGraded, who);
                return None;
            } else if is_mark(before, lms) && lms == Lms::Moodle {
                remarks.add(Remark::KeptByMoodle, who_had);
                return None;
            } else if is_mark(before, lms) {
                remarks.add(Remark::Replaced, who_had);
            }
            remarks.add(Remark::Undecided, who);
            return Some(String::new());
        };
        let mut mark = match self.columns.out_of {
            Some(out_of) if report.max_score > 0.0 => score * out_of / report.max_score,
            _ => score,
        };
        // Moodle drops a grade above its maximum, or a locked one, without a word.
        if let Some(cap) = self.columns.stated_maximum.or(self.columns.out_of)
            && lms == Lms::Moodle
            && mark > cap
        {
            remarks.add(Remark::Capped, &who);
            mark = cap;
        }
        if self.columns.changeable.is_some_and(|column| row.cell(column) == "No") {
            remarks.add(Remark::Locked, who);
        }
        let mark = (mark * 100.0).round() / 100.0;
        if is_mark(before, lms) && sheet::number(before) != Some(mark) {
            remarks.add(Remark::Replaced, who_had);
        }
        let decimal_mark = if self.uses_decimal_comma() { "," } else { "." };
        Some(mark.to_string().replace('.', decimal_mark))
    }

    fn uses_decimal_comma(&self) -> bool {
        self.sheet.has_number_with(',')
            || self.sheet.delimiter == b';' && !self.sheet.has_number_with('.')
    }

    /// A translated status cannot be read, but one that most students lack can be pointed out.
    fn remark_on_statuses(&self, rows: &[&Row], remarks: &mut Remarks) {
        let is_english = self.sheet.rows[self.columns.heading_row].find("Status").is_some();
        for row in rows {
            let status = self.status_in(row);
            let who = format!("{}: {status}", self.who(row));
            let sharing_it = rows.iter().filter(|other| self.status_in(other) == status).count();
            if is_draft(status) {
                remarks.add(Remark::Draft, who);
            } else if is_late(status) {
                remarks.add(Remark::Late, who);
            } else if !is_english && 2 * sharing_it <= rows.len() {
                remarks.add(Remark::UnusualStatus, who);
            }
        }
    }
}

/// `Submitted for grading - 3 days late`
fn is_late(status: &str) -> bool {
    pattern!(r"(?-u)\blate\b").is_match(status)
}

/// `Draft (not submitted)`
fn is_draft(status: &str) -> bool {
    status.starts_with("Draft")
}
