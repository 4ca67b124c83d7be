//! One row of `overrides.csv`.

use anyhow::{Context, Result, bail, ensure};

use super::ids::Ids;
use crate::assignment::Check;
use crate::assignment::manifest::Size;
use crate::class::sheet::{self, Row};
use crate::moment::Moment;
use crate::text::{pattern, printable, short_hash, which_check};

/// In place of a check's id, these set the whole mark, change it, and move the deadline.
pub const TOTAL: &str = "total";
pub const ADJUST: &str = "adjust";
pub const EXTENSION: &str = "extension";
/// Past this, a number of days is more likely a date that a spreadsheet has turned into a number.
const LONGEST_EXTENSION: f64 = 366.0;

/// What a row decides. A row with `None` only adds its comment.
#[derive(Clone, Copy)]
pub enum Ruling {
    /// The check's place in the assignment, and its points.
    Check(usize, Option<f64>),
    Total(Option<f64>),
    Adjust(Size),
    Extension(Extension),
}

impl Ruling {
    /// A ruling on the check or the word `name` that changes nothing. `None` for an extension too.
    pub fn on(name: &str, checks: &[Check]) -> Option<Self> {
        match (checks.iter().position(|check| &*check.id == name), name) {
            (Some(at), _) => Some(Self::Check(at, None)),
            (None, TOTAL) => Some(Self::Total(None)),
            (None, ADJUST) => Some(Self::Adjust(Size::Points(0.0))),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Extension {
    Days(f64),
    Until(Moment),
}

pub struct Override {
    pub student: String,
    /// As the assignment spells it.
    pub check: String,
    pub ruling: Ruling,
    pub entry: Entry,
    pub by: String,
    /// The files and the verdict that it was made for, if the row says.
    pub basis: String,
    pub line: usize,
}

/// What a person types.
#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    pub points: String,
    pub comment: String,
}

impl Entry {
    pub fn new(points: &str, comment: &str) -> Self {
        Self { points: points.trim().into(), comment: printable(comment.replace('\r', "").trim()) }
    }

    /// By this a form says which entry it showed. It is empty for an empty one.
    pub fn hash(&self) -> String {
        if self.is_empty() { String::new() } else { short_hash([&*self.points, &self.comment]) }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Which column holds what.
#[derive(Clone, Copy)]
pub struct Headings {
    pub id: usize,
    pub check: usize,
    pub points: usize,
    pub comment: Option<usize>,
    pub by: Option<usize>,
    pub basis: Option<usize>,
    count: usize,
}

impl Headings {
    pub fn of(row: &Row) -> Option<Self> {
        Some(Self {
            id: row.find("id")?,
            check: row.find("check")?,
            points: row.find("points")?,
            comment: row.find("comment"),
            by: row.find("by"),
            basis: row.find("for"),
            count: row.cells.len(),
        })
    }

    /// Whether a comma in a comment has pushed its end into the next column, or past the last.
    fn is_spilled_in(&self, row: &Row) -> bool {
        let starts_with_space =
            |column: usize| row.cells.get(column).is_some_and(|cell| cell.starts_with(' '));
        let spills_into_by =
            self.by.is_some_and(|by| starts_with_space(by) && !row.cell(by).is_empty());
        spills_into_by && !starts_with_space(self.check)
            || row.cells.iter().skip(self.count).any(|cell| !cell.trim().is_empty())
    }
}

impl Override {
    pub fn read(row: &Row, headings: &Headings, checks: &[Check], ids: &Ids) -> Result<Self> {
        ensure!(
            !headings.is_spilled_in(row),
            "it has more cells than there are headings; put quotes around a cell that holds a comma, with no space before the first quote"
        );
        let text_in = |column: Option<usize>| column.map_or("", |at| as_typed(row.cell(at)));
        let student = ids.find(as_typed(row.cell(headings.id)))?;
        let basis = text_in(headings.basis);
        ensure!(
            basis.is_empty() || is_a_basis(basis),
            "`for` must be empty or like `files 3fa91c2e passed`, not `{basis}`; put quotes around a cell that holds a comma, with no space before the first quote"
        );
        let entry = Entry::new(as_typed(row.cell(headings.points)), text_in(headings.comment));
        let (check, ruling) = ruling_in(as_typed(row.cell(headings.check)), &entry, checks)?;
        Ok(Self {
            student: student.into(),
            check,
            ruling,
            entry,
            by: printable(text_in(headings.by)),
            basis: basis.into(),
            line: row.line,
        })
    }

    /// The same while it is the same decision. Other points make another, and a reworded comment does not.
    pub fn key(&self) -> String {
        let points = sheet::number(&self.entry.points)
            .map_or(self.entry.points.clone(), |points| points.to_string());
        short_hash([&*self.student, &self.check, &points])
    }
}

fn is_a_basis(text: &str) -> bool {
    pattern!(r"^files ([0-9a-f]{8}|none)( |$)").is_match(text)
}

/// A cell without the quote that keeps a spreadsheet from running it as a formula.
fn as_typed(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if rest.trim_start().starts_with(['=', '+', '-', '@']) => rest,
        _ => cell,
    }
}

/// The name as the assignment spells it, and what `entry` decides of it. A check's own name wins.
pub fn ruling_in(name: &str, entry: &Entry, checks: &[Check]) -> Result<(String, Ruling)> {
    let exact = checks.iter().position(|check| &*check.id == name);
    if let Some(at) = exact.or(checks.iter().position(|check| check.id.eq_ignore_ascii_case(name)))
    {
        let points = points_in(entry, checks[at].points)?;
        return Ok((checks[at].id.to_string(), Ruling::Check(at, points)));
    }
    let most = checks.iter().map(|check| check.points).sum();
    let ruling = match &*name.to_lowercase() {
        // A total above the maximum may be a bonus, and is only warned of. One far above it is a slip.
        TOTAL => Ruling::Total(points_in(entry, 2.0 * most)?),
        ADJUST => Ruling::Adjust(adjustment_in(&entry.points, most)?),
        EXTENSION => Ruling::Extension(extension_in(&entry.points)?),
        // `total` is never suggested, because a check's points would be a very low whole mark.
        _ => bail!(
            "there is no check `{name}`; {}",
            which_check(name, checks.iter().map(|check| &*check.id).chain(near_word(name)))
        ),
    };
    Ok((name.to_lowercase(), ruling))
}

/// `adjust` or `extension`, if `name` is only a slip away from it.
fn near_word(name: &str) -> Option<&'static str> {
    [ADJUST, EXTENSION]
        .into_iter()
        .find(|word| strsim::damerau_levenshtein(word, &name.to_lowercase()) <= 2)
}

fn points_in(entry: &Entry, most: f64) -> Result<Option<f64>> {
    let points = sheet::number(&entry.points).filter(|&points| points <= most);
    let is_only_a_comment = entry.points.is_empty() && !entry.comment.is_empty();
    ensure!(
        points.is_some() || is_only_a_comment,
        "the points must be a number from 0 to {most}, not `{}`",
        entry.points
    );
    Ok(points)
}

fn adjustment_in(text: &str, most: f64) -> Result<Size> {
    let form = pattern!(r"^(?<minus>[-−–])?\s*(?<number>[^%\s]*)\s*(?<per_cent>%)?$");
    let size = form.captures(text).and_then(|found| {
        let size = sheet::number(&found["number"])?;
        let signed = if found.name("minus").is_some() { -size } else { size };
        match found.name("per_cent") {
            Some(_) if size <= 100.0 => Some(Size::PerCent(signed)),
            None if size <= most => Some(Size::Points(signed)),
            _ => None,
        }
    });
    size.with_context(|| {
        format!("an adjustment is up to {most} points or 100%, such as -4 or -10%, not `{text}`")
    })
}

fn extension_in(text: &str) -> Result<Extension> {
    match (sheet::number(text), Moment::read_deadline(text)) {
        (Some(days), _) if days <= LONGEST_EXTENSION => Ok(Extension::Days(days)),
        (_, Some(deadline)) => Ok(Extension::Until(deadline)),
        _ => bail!(
            "an extension is a number of days, or a time such as 2027-02-03T23:59, not `{text}`"
        ),
    }
}
