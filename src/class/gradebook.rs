//! Filling in the sheet that an LMS exported.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::sheet::{self, Row, Sheet, loose_id};
use crate::report::Report;
use crate::text::pattern;

/// What the instructor said about the sheet, if anything.
pub struct Columns<'a> {
    pub id: Option<&'a str>,
    pub grade: Option<&'a str>,
    pub out_of: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Lms {
    Canvas,
    Moodle,
    Other,
}

pub struct Gradebook {
    sheet: Sheet,
    lms: Lms,
    /// The rows that are students.
    students: Vec<usize>,
    id: usize,
    grade: usize,
    grade_heading: String,
    out_of: Option<f64>,
    /// Moodle drops a grade above its maximum, or a locked one, without a word.
    cap: Option<f64>,
    changeable: Option<usize>,
    decimal_comma: bool,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    /// The heading of the column that they went in.
    pub column: String,
    /// What the instructor should know, each with the people that it is about.
    pub remarks: Vec<(&'static str, Vec<String>)>,
}

fn is_excused(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("EX")
}

/// A mark need not be a number: `B+`, `complete`.
fn is_mark(cell: &str) -> bool {
    !cell.is_empty() && !is_excused(cell)
}

/// `Participant 7301`, in any language.
fn participant(cell: &str) -> Option<&str> {
    Some(pattern!(r"^[^0-9]+([0-9]+)$").captures(cell)?.get(1)?.as_str())
}

/// Moodle's headings are translated. Its maximum is the one column with the same number in every
/// row, and the grade comes just before it.
fn moodle_maximum(heading: &Row, rows: &[Row]) -> Option<usize> {
    let is_constant = |&column: &usize| {
        let first = rows.first().and_then(|row| sheet::number(row.cell(column)));
        first.is_some() && rows.iter().all(|row| sheet::number(row.cell(column)) == first)
    };
    let word = |row: &Row| row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let are_participants = heading.cells.len() >= 8
        && rows.iter().all(|row| participant(row.cell(0)).is_some() && word(row) == word(&rows[0]));
    heading
        .find("Maximum Grade")
        .or_else(|| (3..heading.cells.len()).rev().find(is_constant).filter(|_| are_participants))
}

impl Gradebook {
    pub fn open(path: &Path, title: &str, given: &Columns) -> Result<Self> {
        Self::read(Sheet::open(path)?, title, given)
            .with_context(|| format!("cannot fill in {}", path.display()))
    }

    fn read(sheet: Sheet, title: &str, given: &Columns) -> Result<Self> {
        let kind = |at: usize| {
            let heading = &sheet.rows[at];
            let has = |name| heading.find(name).is_some();
            match () {
                () if has("ID") && has("Section") && (has("Student") || has("LastName")) => {
                    Some(Lms::Canvas)
                }
                () if has("Identifier") && has("Grade") => Some(Lms::Moodle),
                () if given.id.is_some_and(has) => Some(Lms::Other),
                () => moodle_maximum(heading, &sheet.rows[at + 1..]).map(|_| Lms::Moodle),
            }
        };
        let Some((at, lms)) = (0..sheet.rows.len().min(10)).find_map(|at| Some((at, kind(at)?)))
        else {
            let headings = sheet.rows.first().map(|row| row.cells.join(", ")).unwrap_or_default();
            bail!(
                "it is not a Canvas or Moodle sheet; name two of its columns with --id-column and --grade-column. Its first row is: {headings}"
            )
        };
        let (heading, below) = (&sheet.rows[at], &sheet.rows[at + 1..]);
        let column = |name: &str| {
            heading.find(name).with_context(|| {
                format!("it has no column `{name}`; its columns are: {}", heading.cells.join(", "))
            })
        };
        let maximum = moodle_maximum(heading, below).filter(|_| lms == Lms::Moodle);
        let id = match (given.id, lms) {
            (Some(name), _) => column(name)?,
            (None, Lms::Canvas) => column("ID")?,
            (None, _) => heading.find("Identifier").unwrap_or(0),
        };
        let grade = match (given.grade, lms) {
            (Some(name), Lms::Canvas) => {
                column(name).or_else(|_| canvas_column(heading, name, None))?
            }
            (Some(name), _) => column(name).or_else(|missing| {
                // Blackboard and Brightspace add the maximum to a heading, in brackets.
                let is_named = |cell: &str| {
                    cell.split(['[', '<'])
                        .next()
                        .is_some_and(|start| start.trim().eq_ignore_ascii_case(name))
                };
                let mut named = (0..heading.cells.len()).filter(|&at| is_named(heading.cell(at)));
                named.next().filter(|_| named.next().is_none()).ok_or(missing)
            })?,
            (None, Lms::Canvas) => {
                let id = column("ID")?;
                let is_marked = |row: &Row, at| !row.cell(id).is_empty() && is_mark(row.cell(at));
                canvas_column(
                    heading,
                    title,
                    Some(&|at| below.iter().any(|row| is_marked(row, at))),
                )?
            }
            (None, Lms::Moodle) => heading
                .find("Grade")
                .or(maximum.map(|maximum| maximum - 1))
                .context("name its grade column with --grade-column")?,
            (None, Lms::Other) => bail!("name its grade column with --grade-column"),
        };
        ensure!(id != grade, "the id and the grade cannot be the same column");
        // Canvas's maxima are in a row that has no id. Its label is translated.
        let stated = match lms {
            Lms::Canvas => below
                .iter()
                .take(3)
                .filter(|row| row.cell(heading.find("ID").unwrap_or(id)).is_empty())
                .map(|row| row.cell(grade))
                .find(|cell| cell.starts_with(char::is_numeric)),
            Lms::Moodle => maximum.zip(below.first()).map(|(column, row)| row.cell(column)),
            Lms::Other => pattern!(r"(?:Total Pts|MaxPoints): ?([0-9][0-9.,]*)")
                .captures(heading.cell(grade))
                .map(|found| found.extract::<1>().1[0]),
        };
        let out_of = given.out_of.or(stated.and_then(sheet::number)).filter(|&most| most > 0.0);
        ensure!(
            out_of.is_some() || lms == Lms::Other && stated.is_none(),
            "its maximum grade, `{}`, is not a number above 0; give one with --out-of",
            stated.unwrap_or_default()
        );
        let has_decimals = |mark: char| {
            below
                .iter()
                .flat_map(|row| &row.cells)
                .any(|cell| cell.contains(mark) && sheet::number(cell).is_some())
        };
        let decimal_comma = has_decimals(',') || sheet.delimiter == b';' && !has_decimals('.');
        let students = (at + 1..sheet.rows.len())
            .filter(|&row| !sheet.rows[row].cell(id).is_empty())
            .collect();
        Ok(Self {
            lms,
            students,
            id,
            grade,
            grade_heading: heading.cell(grade).into(),
            out_of,
            cap: stated.and_then(sheet::number).or(out_of).filter(|_| lms == Lms::Moodle),
            changeable: heading.find("Grade can be changed"),
            decimal_comma,
            sheet,
        })
    }

    fn id_in<'a>(&self, row: &'a Row) -> &'a str {
        let cell = row.cell(self.id);
        participant(cell).filter(|_| self.lms == Lms::Moodle && self.id == 0).unwrap_or(cell)
    }

    pub fn fill(&self, reports: &[Report]) -> Result<Filled> {
        // The id of a lone file has its extension.
        let stem = |id: &str| {
            id.rsplit_once('.')
                .filter(|_| crate::submission::Language::of(id).is_some() || id.ends_with(".zip"))
                .map(|(stem, _)| loose_id(stem))
        };
        let keys: Vec<[Option<String>; 4]> = reports
            .iter()
            .map(|Report { id, name, .. }| {
                // Brightspace's download has no id that its sheet has, only the name.
                [Some(id.clone()), Some(loose_id(id)), stem(id), Some(name.to_lowercase())]
            })
            .collect();
        // A submission whose very id has a row belongs to no other.
        let listed: HashSet<&str> =
            self.students.iter().map(|&row| self.id_in(&self.sheet.rows[row])).collect();
        let rows_with = |id: &str| {
            self.students.iter().filter(|&&row| self.id_in(&self.sheet.rows[row]) == id).count()
        };
        let (mut values, mut matched) = (Vec::new(), vec![false; reports.len()]);
        let [
            mut absent,
            mut ambiguous,
            mut undecided,
            mut excused,
            mut capped,
            mut replaced,
            mut locked,
        ] = [const { Vec::new() }; 7];
        for row in self.students.iter().map(|&row| &self.sheet.rows[row]) {
            let id = self.id_in(row);
            let who = format!("{} ({id})", row.cell(usize::from(self.id == 0)));
            let wanted = [id.to_owned(), loose_id(id), loose_id(id), id.to_lowercase()];
            let owners = |way: usize| {
                (0..reports.len())
                    .filter(|&at| {
                        keys[at][way].as_ref() == Some(&wanted[way])
                            && (way == 0 || !listed.contains(&*reports[at].id))
                            && (way < 3 || self.lms == Lms::Other)
                    })
                    .collect::<Vec<_>>()
            };
            let at =
                match (0..wanted.len()).map(owners).find(|owners| !owners.is_empty()).as_deref() {
                    // Two rows with one name cannot be told apart.
                    Some(&[at]) if keys[at][0].as_deref() == Some(id) || rows_with(id) == 1 => at,
                    several => {
                        several.into_iter().flatten().for_each(|&at| matched[at] = true);
                        if several.is_some() { &mut ambiguous } else { &mut absent }.push(who);
                        continue;
                    }
                };
            matched[at] = true;
            let mark = match reports[at].score {
                _ if is_excused(row.cell(self.grade)) => {
                    excused.push(who);
                    continue;
                }
                None => {
                    undecided.push(who.clone());
                    None
                }
                Some(score) => {
                    let most = reports[at].max_score;
                    let scaled = self
                        .out_of
                        .filter(|_| most > 0.0)
                        .map_or(score, |out_of| score * out_of / most);
                    let mark = self.cap.map_or(scaled, |cap| scaled.min(cap));
                    capped.extend((mark < scaled).then(|| who.clone()));
                    Some((mark * 100.0).round() / 100.0)
                }
            };
            let before = row.cell(self.grade);
            if is_mark(before) && (mark.is_none() || sheet::number(before) != mark) {
                replaced.push(format!("{who}, who had {before}"));
            }
            locked.extend(self.changeable.is_some_and(|at| row.cell(at) == "No").then_some(who));
            let mark = mark.map(|mark| mark.to_string()).unwrap_or_default();
            values.push((row, if self.decimal_comma { mark.replace('.', ",") } else { mark }));
        }
        let unlisted = reports
            .iter()
            .zip(matched)
            .filter(|(_, matched)| !matched)
            .map(|(report, _)| format!("{} ({})", report.name, report.id));
        let mut remarks = vec![
            ("In the gradebook, with no submission", absent),
            ("Handed in, but not in the gradebook", unlisted.collect()),
            ("Left as it was, because several submissions or rows fit", ambiguous),
            ("Left blank until a person decides", undecided),
            ("Left as excused", excused),
            ("Capped at the sheet's maximum", capped),
            ("An earlier mark is replaced", replaced),
            ("Locked in Moodle, which will ignore the mark", locked),
        ];
        remarks.retain(|(_, who)| !who.is_empty());
        Ok(Filled {
            bytes: self.sheet.with(self.grade, &values)?,
            marks: values.iter().filter(|(_, mark)| !mark.is_empty()).count(),
            column: self.grade_heading.clone(),
            remarks,
        })
    }
}

/// The assignment column, such as `Moo (5150)`, that `title` names. Unless the instructor gave that
/// name, a column that is only like it, or is the only one, must not be one that `has_marks`.
fn canvas_column(
    heading: &Row,
    title: &str,
    has_marks: Option<&dyn Fn(usize) -> bool>,
) -> Result<usize> {
    let words = |text: &str| {
        format!(
            " {} ",
            text.to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        )
    };
    let name = |column: usize| {
        Some(words(&pattern!(r"^(.*)\([0-9]+\)$").captures(heading.cell(column))?[1]))
    };
    let all: Vec<usize> =
        (0..heading.cells.len()).filter(|&column| name(column).is_some()).collect();
    let those = |fits: &dyn Fn(&str) -> bool| {
        all.iter()
            .copied()
            .filter(|&column| name(column).is_some_and(|name| fits(&name)))
            .collect::<Vec<_>>()
    };
    let exact = those(&|name| name == words(title));
    let tries = [
        exact.clone(),
        those(&|name| name.contains(&words(title))),
        those(&|_| all.len() == 1 && has_marks.is_some()),
    ];
    let is_safe =
        |column| exact == [column] || has_marks.is_none_or(|has_marks| !has_marks(column));
    match tries.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some(&[column]) if is_safe(column) => Ok(column),
        _ => heading.find(title).with_context(|| {
            let choices: Vec<&str> = all.iter().map(|&column| heading.cell(column)).collect();
            format!(
                "cannot tell which column is `{title}`; name one with --grade-column: {}",
                choices.join(", ")
            )
        }),
    }
}
