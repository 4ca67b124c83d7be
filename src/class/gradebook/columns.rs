//! Which LMS a sheet comes from, and which of its columns hold what.

use anyhow::{Context, Result, bail, ensure};

use super::cells::{is_mark, participant};
use crate::class::sheet::{self, Row, Sheet};
use crate::text::pattern;

/// A sheet may have a title or a few notes above its headings.
const MOST_ROWS_ABOVE_HEADINGS: usize = 10;

/// What the instructor said about the sheet, if anything.
pub struct GivenColumns<'a> {
    pub id: Option<&'a str>,
    pub grade: Option<&'a str>,
    pub out_of: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lms {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Other,
}

pub struct Columns {
    pub lms: Lms,
    /// The index of the row of headings.
    pub heading_row: usize,
    pub id: usize,
    pub grade: usize,
    /// One column with the whole name, or two with its halves, or none.
    pub name: Vec<usize>,
    /// These two are Moodle's.
    pub status: Option<usize>,
    pub changeable: Option<usize>,
    /// The maximum grade that the sheet itself gives.
    pub stated_maximum: Option<f64>,
    /// What marks are scaled to.
    pub out_of: Option<f64>,
}

/// A sheet from its headings down.
struct Body<'a> {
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
        let body = Body::at(sheet, heading_row);
        let id = body.id_column(lms, given.id)?;
        let grade = body.grade_column(lms, title, given.grade)?;
        ensure!(id != grade, "the id and the grade cannot be the same column");
        let stated = body.stated_maximum(lms, grade);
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
            name: body.name_columns(lms),
            status: if lms == Lms::Moodle { body.moodle_status(grade) } else { None },
            changeable: body.heading.find("Grade can be changed"),
            stated_maximum,
            out_of,
        })
    }
}

fn find_headings(sheet: &Sheet, given: &GivenColumns) -> Option<(usize, Lms)> {
    (0..sheet.rows.len().min(MOST_ROWS_ABOVE_HEADINGS))
        .find_map(|row| Some((row, Body::at(sheet, row).lms(given)?)))
}

impl<'a> Body<'a> {
    fn at(sheet: &'a Sheet, heading_row: usize) -> Self {
        Self { heading: &sheet.rows[heading_row], rows: &sheet.rows[heading_row + 1..] }
    }

    fn has(&self, heading: &str) -> bool {
        self.heading.find(heading).is_some()
    }

    fn column(&self, name: &str) -> Result<usize> {
        self.heading.find(name).with_context(|| {
            format!("it has no column `{name}`; its columns are: {}", self.heading.cells.join(", "))
        })
    }

    /// `None` if the first row is not a row of headings.
    fn lms(&self, given: &GivenColumns) -> Option<Lms> {
        let has_items = |lms| !self.assignment_columns(lms).is_empty();
        let has_given_id = given.id.is_some_and(|id| self.has(id));
        if self.has("ID") && self.has("Section") && (self.has("Student") || self.has("LastName")) {
            Some(Lms::Canvas)
        } else if self.has("Identifier") && self.has("Grade") {
            Some(Lms::Moodle)
        } else if has_items(Lms::Blackboard) && (has_given_id || self.has("Username")) {
            Some(Lms::Blackboard)
        } else if has_items(Lms::Brightspace)
            && (has_given_id || self.has("Username") || self.has("OrgDefinedId"))
        {
            Some(Lms::Brightspace)
        } else if has_given_id {
            Some(Lms::Other)
        } else {
            self.moodle_maximum().map(|_| Lms::Moodle)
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
        let named =
            ["Student", "Full name", "Name"].iter().find_map(|name| self.heading.find(name));
        // Under blind marking Moodle leaves the names out, and the status comes second.
        let is_translated = lms == Lms::Moodle && !self.has("Identifier");
        match named {
            None if is_translated && !self.is_mostly_one_value(1) => vec![1],
            named => Vec::from_iter(named),
        }
    }

    fn is_mostly_one_value(&self, column: usize) -> bool {
        let values: std::collections::HashSet<&str> =
            self.rows.iter().map(|row| row.cell(column)).collect();
        2 * values.len() <= self.rows.len()
    }

    /// In a translated sheet, the status follows the e-mail address.
    fn moodle_status(&self, grade: usize) -> Option<usize> {
        let first_row = self.rows.first()?;
        let email = (0..grade).find(|&column| first_row.cell(column).contains('@'));
        self.heading
            .find("Status")
            .or(email.map(|email| email + 1).filter(|&status| status < grade))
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
            (Some(name), _) => {
                // Some LMSs add the maximum to a heading, in brackets.
                let is_named = |&column: &usize| {
                    let start = self.heading.cell(column).split(['[', '<']).next();
                    start.is_some_and(|start| start.trim().eq_ignore_ascii_case(name))
                };
                let named: Vec<usize> = (0..self.heading.cells.len()).filter(is_named).collect();
                match [named, self.columns_like(lms, name)].each_ref().map(Vec::as_slice) {
                    [&[only], _] | [_, &[only]] => Ok(only),
                    _ => self.column(name),
                }
            }
        }
    }

    /// Each column that is an assignment's, with the words of that assignment's title.
    fn assignment_columns(&self, lms: Lms) -> Vec<(usize, String)> {
        let form = match lms {
            // `Moo (5150)`
            Lms::Canvas => pattern!(r"^(.*)\([0-9]+\)$"),
            // `Moo [Total Pts: 20 Score] |664617`
            Lms::Blackboard => pattern!(r"^(.*)\[[^\]]*\] *\|[0-9]+$"),
            // `Moo Points Grade <Numeric MaxPoints:20>`
            Lms::Brightspace => pattern!(r"^(.*) Points Grade *(?:<.*>)?$"),
            Lms::Moodle | Lms::Other => return Vec::new(),
        };
        (0..self.heading.cells.len())
            .filter_map(|column| {
                Some((column, words(&form.captures(self.heading.cell(column))?[1])))
            })
            .collect()
    }

    /// The assignment columns with exactly this title, or else those whose title holds it.
    fn columns_like(&self, lms: Lms, title: &str) -> Vec<usize> {
        let mut columns = self.assignment_columns(lms);
        columns.retain(|(_, heading)| heading.contains(&words(title)));
        if columns.iter().any(|(_, heading)| *heading == words(title)) {
            columns.retain(|(_, heading)| *heading == words(title));
        }
        columns.into_iter().map(|(column, _)| column).collect()
    }

    /// A column that is only like the title, or is the only one, may be another assignment's. It is
    /// taken only if it has no marks to lose.
    fn column_for_title(&self, lms: Lms, title: &str) -> Result<usize> {
        let all = self.assignment_columns(lms);
        let mut candidates = self.columns_like(lms, title);
        if candidates.is_empty() {
            candidates = all.iter().map(|(column, _)| *column).collect();
        }
        if let [column] = candidates[..] {
            let id = self.id_column(lms, None).unwrap_or(0);
            let has_marks = self
                .rows
                .iter()
                .any(|row| !row.cell(id).is_empty() && is_mark(row.cell(column), lms));
            if all.contains(&(column, words(title))) || !has_marks {
                return Ok(column);
            }
        }
        self.heading.find(title).with_context(|| {
            let choices: Vec<&str> =
                all.iter().map(|&(column, _)| self.heading.cell(column)).collect();
            format!(
                "cannot tell which column is `{title}`; name one with --grade-column: {}",
                choices.join(", ")
            )
        })
    }

    fn stated_maximum(&self, lms: Lms, grade: usize) -> Option<&'a str> {
        match lms {
            // It is in one of the first rows, which has no id. That row's label is translated.
            Lms::Canvas => {
                let id = self.heading.find("ID")?;
                let without_id = self.rows.iter().take(3).filter(|row| row.cell(id).is_empty());
                without_id
                    .map(|row| row.cell(grade))
                    .find(|cell| cell.starts_with(char::is_numeric))
            }
            Lms::Moodle => Some(self.rows.first()?.cell(self.moodle_maximum()?)),
            Lms::Blackboard | Lms::Brightspace | Lms::Other => {
                let maximum = pattern!(
                    r"(?:Total Pts|MaxPoints): ?([0-9][0-9.,]*)|\[[^\]:]*: ?([0-9][0-9.,]*)[^\]]*\] *\|"
                );
                let found = maximum.captures(self.heading.cell(grade))?;
                Some(found.get(1).or(found.get(2))?.as_str())
            }
        }
    }

    /// Moodle's headings are translated. Its maximum is the last column with the same number in
    /// every row, and the grade comes just before it.
    fn moodle_maximum(&self) -> Option<usize> {
        const FEWEST_COLUMNS: usize = 8;
        if let Some(named) = self.heading.find("Maximum Grade") {
            return Some(named);
        }
        let first = self.rows.first()?;
        let word = |row: &'a Row| row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit());
        let are_participants = self
            .rows
            .iter()
            .all(|row| participant(row.cell(0)).is_some() && word(row) == word(first));
        if self.heading.cells.len() < FEWEST_COLUMNS || !are_participants {
            return None;
        }
        (3..self.heading.cells.len()).rev().find(|&column| {
            let number = sheet::number(first.cell(column));
            number.is_some()
                && self.rows.iter().all(|row| sheet::number(row.cell(column)) == number)
        })
    }
}

/// A title's words in lower case, with a space on both sides of each.
fn words(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}
