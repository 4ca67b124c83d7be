//! Which LMS a sheet comes from, and which of its columns hold what.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::assignment_columns::{all_assignment_columns, columns_like, maximum_in_heading};
use super::cells::{is_mark, participant};
use super::lms::Lms;
use crate::class::sheet::{self, Row, Sheet};

/// A sheet may have a title or a few notes above its headings.
const MOST_ROWS_ABOVE_HEADINGS: usize = 10;
/// Canvas puts the points possible in one of this many rows under the headings.
const CANVAS_PREAMBLE_ROWS: usize = 3;
/// Moodle's sheet has at least this many columns in any language, so a narrower one is not Moodle's.
const FEWEST_MOODLE_COLUMNS: usize = 8;
/// Moodle's maximum grade comes after the id, the status and the grade, if not later.
const EARLIEST_MOODLE_MAXIMUM: usize = 3;

/// What the instructor said about the sheet, if anything.
#[derive(Clone, Serialize, Deserialize)]
pub struct GivenColumns {
    pub id: Option<String>,
    pub grade: Option<String>,
    pub out_of: Option<f64>,
}

pub struct Columns {
    pub lms: Lms,
    /// The index of the row of headings.
    pub heading_row: usize,
    pub id: usize,
    pub grade: usize,
    /// One column with the whole name, or two with its halves, or none.
    pub name: Vec<usize>,
    /// Moodle's column that tells of drafts and late hand-ins.
    pub status: Option<usize>,
    /// Moodle's column that says whether a grade can be changed.
    pub changeable: Option<usize>,
    /// Moodle's columns for the time of the hand-in, and for feedback.
    pub handed_in: Option<usize>,
    pub comments: Option<usize>,
    /// The maximum grade that the sheet itself gives.
    pub stated_maximum: Option<f64>,
    /// What marks are scaled to.
    pub out_of: Option<f64>,
}

/// A sheet from its headings down.
struct Table<'a> {
    heading: &'a Row,
    rows: &'a [Row],
}

impl Columns {
    pub fn find(sheet: &Sheet, title: &str, given: &GivenColumns) -> Result<Self> {
        let Some((heading_row, lms)) = find_headings(sheet, given) else {
            let headings = sheet.rows.first().map(|row| row.cells.join(", ")).unwrap_or_default();
            bail!(
                "it is not a sheet from Canvas, Moodle, Blackboard or Brightspace; name two of its columns with --id-column and --grade-column. Its first row is: {headings}"
            )
        };
        let table = Table::at(sheet, heading_row);
        let id = table.id_column(lms, given.id.as_deref())?;
        let grade = table.grade_column(lms, title, given.grade.as_deref())?;
        ensure!(id != grade, "the id and the grade cannot be the same column");
        let stated = table.stated_maximum(lms, grade);
        let stated_maximum = stated.and_then(sheet::number);
        let out_of = given.out_of.or(stated_maximum).filter(|&most| most > 0.0);
        let may_go_unscaled = stated.is_none() && !matches!(lms, Lms::Canvas | Lms::Moodle);
        ensure!(
            out_of.is_some() || may_go_unscaled,
            "its maximum grade, `{}`, is not a number above 0; give one with --out-of",
            stated.unwrap_or_default()
        );
        Ok(Self {
            lms,
            heading_row,
            id,
            grade,
            name: table.name_columns(lms),
            status: if lms == Lms::Moodle { table.moodle_status(grade) } else { None },
            changeable: table.heading.find("Grade can be changed"),
            handed_in: table.heading.find("Last modified (submission)"),
            comments: if lms == Lms::Moodle { table.moodle_comments() } else { None },
            stated_maximum,
            out_of,
        })
    }
}

/// The index of the row of headings, and whose headings they are.
fn find_headings(sheet: &Sheet, given: &GivenColumns) -> Option<(usize, Lms)> {
    for row in 0..sheet.rows.len().min(MOST_ROWS_ABOVE_HEADINGS) {
        if let Some(lms) = Table::at(sheet, row).lms(given) {
            return Some((row, lms));
        }
    }
    None
}

impl<'a> Table<'a> {
    fn at(sheet: &'a Sheet, heading_row: usize) -> Self {
        Self { heading: &sheet.rows[heading_row], rows: &sheet.rows[heading_row + 1..] }
    }

    fn has(&self, heading: &str) -> bool {
        self.heading.find(heading).is_some()
    }

    fn has_assignments_as_in(&self, lms: Lms) -> bool {
        !all_assignment_columns(self.heading, lms).is_empty()
    }

    fn column(&self, name: &str) -> Result<usize> {
        self.heading.find(name).with_context(|| {
            format!("it has no column `{name}`; its columns are: {}", self.heading.cells.join(", "))
        })
    }

    /// `None` if the first row is not a row of headings.
    fn lms(&self, given: &GivenColumns) -> Option<Lms> {
        let has_given_id = given.id.as_ref().is_some_and(|id| self.has(id));
        if self.has("ID") && self.has("Section") && (self.has("Student") || self.has("LastName")) {
            Some(Lms::Canvas)
        } else if self.has("Identifier") && self.has("Grade") {
            Some(Lms::Moodle)
        } else if self.has_assignments_as_in(Lms::Blackboard)
            && (has_given_id || self.has("Username"))
        {
            Some(Lms::Blackboard)
        } else if self.has_assignments_as_in(Lms::Brightspace)
            && (has_given_id || self.has("Username") || self.has("OrgDefinedId"))
        {
            Some(Lms::Brightspace)
        } else if has_given_id {
            Some(Lms::Other)
        } else if self.moodle_maximum().is_some() {
            Some(Lms::Moodle)
        } else {
            None
        }
    }

    fn id_column(&self, lms: Lms, given: Option<&str>) -> Result<usize> {
        match (given, lms) {
            (Some(name), _) => self.column(name),
            (None, Lms::Canvas) => self.column("ID"),
            (None, Lms::Blackboard | Lms::Brightspace) => {
                self.column("Username").or_else(|_| self.column("OrgDefinedId"))
            }
            (None, Lms::Moodle | Lms::Other) => Ok(self.heading.find("Identifier").unwrap_or(0)),
        }
    }

    fn name_columns(&self, lms: Lms) -> Vec<usize> {
        for halves in [["First Name", "Last Name"], ["FirstName", "LastName"]] {
            if let [Some(first), Some(last)] = halves.map(|half| self.heading.find(half)) {
                return vec![first, last];
            }
        }
        for heading in ["Student", "Full name", "Name"] {
            if let Some(column) = self.heading.find(heading) {
                return vec![column];
            }
        }
        // In a translated Moodle sheet the name comes second. Under blind marking it is left out,
        // and the status comes second, which is the same for most students.
        const SECOND: usize = 1;
        let is_translated = lms == Lms::Moodle && !self.has("Identifier");
        if is_translated && !self.is_mostly_one_value(SECOND) { vec![SECOND] } else { Vec::new() }
    }

    fn is_mostly_one_value(&self, column: usize) -> bool {
        let values: HashSet<&str> = self.rows.iter().map(|row| row.cell(column)).collect();
        2 * values.len() <= self.rows.len()
    }

    /// In a translated sheet, the status follows the e-mail address.
    fn moodle_status(&self, grade: usize) -> Option<usize> {
        let first_row = self.rows.first()?;
        if let Some(named) = self.heading.find("Status") {
            return Some(named);
        }
        let email = (0..grade).find(|&column| first_row.cell(column).contains('@'))?;
        let status = email + 1;
        if status < grade { Some(status) } else { None }
    }

    /// In a translated sheet it is the last column, if that is empty. The one before it, the time
    /// of the grade, has a dash where there is no time.
    fn moodle_comments(&self) -> Option<usize> {
        const AFTER_THE_MAXIMUM: usize = 4;
        if self.has("Identifier") {
            return self.heading.find("Feedback comments");
        }
        let last = self.heading.cells.len() - 1;
        let is_empty = self.rows.iter().all(|row| row.cell(last).is_empty());
        (is_empty && last >= self.moodle_maximum()? + AFTER_THE_MAXIMUM).then_some(last)
    }

    fn grade_column(&self, lms: Lms, title: &str, given: Option<&str>) -> Result<usize> {
        match (given, lms) {
            (Some(name), _) if self.has(name) => self.column(name),
            (None, Lms::Moodle) => {
                let before_maximum = self.moodle_maximum().map(|maximum| maximum - 1);
                self.heading
                    .find("Grade")
                    .or(before_maximum)
                    .context("name its grade column with --grade-column")
            }
            (None, Lms::Other) => bail!("name its grade column with --grade-column"),
            (None, _) => self.column_for_title(lms, title),
            (Some(name), _) => self.column_nearly_named(lms, name),
        }
    }

    /// Some LMSs add the maximum to a heading, in brackets, and the instructor need not type that.
    fn column_nearly_named(&self, lms: Lms, name: &str) -> Result<usize> {
        let mut named = Vec::new();
        for (column, heading) in self.heading.cells.iter().enumerate() {
            let before_brackets = heading.split(['[', '<']).next().unwrap_or_default();
            if before_brackets.trim().eq_ignore_ascii_case(name) {
                named.push(column);
            }
        }
        if let [only] = named[..] {
            return Ok(only);
        }
        match &columns_like(self.heading, lms, name)[..] {
            [only] => Ok(only.column),
            _ => self.column(name),
        }
    }

    /// A column that is only like the title, or is the only one, may be another assignment's. It is
    /// taken only if it has no marks to lose.
    fn column_for_title(&self, lms: Lms, title: &str) -> Result<usize> {
        let all = all_assignment_columns(self.heading, lms);
        let alike = columns_like(self.heading, lms, title);
        let candidates = if alike.is_empty() { &all } else { &alike };
        if let [only] = &candidates[..]
            && (only.has_title(title) || !self.has_marks(lms, only.column))
        {
            return Ok(only.column);
        }
        if let Some(column) = self.heading.find(title) {
            return Ok(column);
        }
        let choices: Vec<&str> =
            all.iter().map(|choice| self.heading.cell(choice.column)).collect();
        bail!(
            "cannot tell which column is `{title}`; name one with --grade-column: {}",
            choices.join(", ")
        )
    }

    fn has_marks(&self, lms: Lms, column: usize) -> bool {
        let id = self.id_column(lms, None).unwrap_or(0);
        self.rows.iter().any(|row| !row.cell(id).is_empty() && is_mark(row.cell(column), lms))
    }

    fn stated_maximum(&self, lms: Lms, grade: usize) -> Option<&'a str> {
        match lms {
            Lms::Canvas => self.canvas_points_possible(grade),
            Lms::Moodle => Some(self.rows.first()?.cell(self.moodle_maximum()?)),
            Lms::Blackboard | Lms::Brightspace | Lms::Other => {
                maximum_in_heading(self.heading.cell(grade))
            }
        }
    }

    /// The label of that row is translated, so it is known by having a number and no id.
    fn canvas_points_possible(&self, grade: usize) -> Option<&'a str> {
        let id = self.heading.find("ID")?;
        for row in self.rows.iter().take(CANVAS_PREAMBLE_ROWS) {
            if row.cell(id).is_empty() && row.cell(grade).starts_with(char::is_numeric) {
                return Some(row.cell(grade));
            }
        }
        None
    }

    /// Moodle's headings are translated. Its maximum is the last column with the same number in
    /// every row, and the grade comes just before it.
    fn moodle_maximum(&self) -> Option<usize> {
        if let Some(named) = self.heading.find("Maximum Grade") {
            return Some(named);
        }
        let width = self.heading.cells.len();
        if width < FEWEST_MOODLE_COLUMNS || !self.lists_participants() {
            return None;
        }
        (EARLIEST_MOODLE_MAXIMUM..width).rev().find(|&column| self.is_all_one_number(column))
    }

    /// Whether every row starts with one and the same word and a number, as in `Participant 7301`.
    fn lists_participants(&self) -> bool {
        let mut words = HashSet::new();
        for row in self.rows {
            let Some(number) = participant(row.cell(0)) else { return false };
            words.insert(row.cell(0).strip_suffix(number));
        }
        words.len() == 1
    }

    fn is_all_one_number(&self, column: usize) -> bool {
        let mut numbers = self.rows.iter().map(|row| sheet::number(row.cell(column)));
        let Some(Some(first)) = numbers.next() else { return false };
        numbers.all(|number| number == Some(first))
    }
}
