//! Putting each student's mark in the sheet, and noting what the instructor should know.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::cells::{is_excused, is_mark, is_not_assigned};
use super::columns::{Columns, GivenColumns};
use super::comments::with_comment;
use super::lms::Lms;
use super::names::ANONYMOUS;
use super::owners::{Owner, owners};
use super::remarks::{Remark, Remarks};
use super::roster::{Roster, SheetRow};
use super::status::remark_on_statuses;
use crate::class::sheet::{self, Row, Sheet};
use crate::report::Report;

pub struct Gradebook {
    roster: Roster,
}

pub struct FilledSheet {
    pub bytes: Vec<u8>,
    /// How many marks went in.
    pub marks: usize,
    /// The heading of the column that they went in.
    pub column: String,
    /// What the instructor should know, each with the people that it is about.
    pub remarks: BTreeMap<Remark, Vec<String>>,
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
        Ok(Self { roster: Roster { sheet, columns } })
    }

    /// The sheet as it was given.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.roster.sheet.with(&[])
    }

    pub fn is_moodles(&self) -> bool {
        self.roster.columns.lms == Lms::Moodle
    }

    /// The rows that surely go with each of `reports`, and the rows that go with none.
    pub fn rows_of(&self, reports: &[Report]) -> (Vec<Vec<SheetRow>>, Vec<SheetRow>) {
        let mut rows: Vec<Vec<SheetRow>> = reports.iter().map(|_| Vec::new()).collect();
        let mut absent = Vec::new();
        for (row, owner) in self.roster.students().zip(owners(&self.roster, reports)) {
            match owner {
                Owner::One(index) => rows[index].push(self.roster.read(row)),
                Owner::Nobody => absent.push(self.roster.read(row)),
                _ => {}
            }
        }
        (rows, absent)
    }

    /// `has_penalties` says that lateness is charged for, and so is no news.
    pub fn fill(&self, reports: &[Report], has_penalties: bool) -> Result<FilledSheet> {
        let roster = &self.roster;
        let owners = owners(roster, reports);
        let mut remarks = Remarks::default();
        let (mut marked_rows, mut new_rows) = (Vec::new(), Vec::new());
        for (row, owner) in roster.students().zip(&owners) {
            self.remark_on_owner(row, owner, reports, &mut remarks);
            let (Owner::One(index) | Owner::UnderAnotherName(index)) = *owner else { continue };
            marked_rows.push(row);
            if let Some(cell) = self.new_cell(row, &reports[index], &mut remarks) {
                let row = row.with(roster.columns.grade, cell);
                new_rows.push(with_comment(row, roster.columns.comments, &reports[index]));
            }
        }
        remark_on_statuses(roster, &marked_rows, has_penalties, &mut remarks);
        remark_on_unlisted(reports, &owners, &mut remarks);
        Ok(FilledSheet {
            bytes: roster.sheet.with(&new_rows)?,
            marks: new_rows.iter().filter(|row| !roster.grade_in(row).is_empty()).count(),
            column: roster.grade_in(roster.headings()).into(),
            remarks: remarks.finish(),
        })
    }

    fn remark_on_owner(&self, row: &Row, owner: &Owner, reports: &[Report], remarks: &mut Remarks) {
        let who = self.roster.who(row);
        match *owner {
            Owner::One(_) => {}
            Owner::UnderAnotherName(index) => {
                remarks.add(Remark::UnderAnotherName, handed_in_as(&who, &reports[index]));
            }
            Owner::SomeoneElses(index) => {
                remarks.add(Remark::SomeoneElses, handed_in_as(&who, &reports[index]));
            }
            Owner::Unclear(_) => remarks.add(Remark::Unclear, who),
            Owner::Nobody
                if is_not_assigned(self.roster.grade_in(row), self.roster.columns.lms) => {}
            Owner::Nobody => remarks.add(Remark::Absent, who),
        }
    }

    /// What goes in a row's grade cell. `None` leaves it as it is.
    fn new_cell(&self, row: &Row, report: &Report, remarks: &mut Remarks) -> Option<String> {
        let (lms, before) = (self.roster.columns.lms, self.roster.grade_in(row));
        let who = self.roster.who(row);
        if is_excused(before) {
            remarks.add(Remark::Excused, who);
            None
        } else if is_not_assigned(before, lms) {
            remarks.add(Remark::NotAssigned, who);
            None
        } else if let Some(score) = report.score {
            Some(self.mark_cell(row, self.scaled(score, report.max_score), remarks))
        } else if report.is_trouble {
            remarks.add(Remark::NotGraded, who);
            None
        } else if is_mark(before, lms) && lms == Lms::Moodle {
            remarks.add(Remark::KeptByMoodle, who_had(&who, before));
            None
        } else {
            if is_mark(before, lms) {
                remarks.add(Remark::Replaced, who_had(&who, before));
            }
            remarks.add(Remark::Undecided, who);
            Some(String::new())
        }
    }

    fn scaled(&self, score: f64, max_score: f64) -> f64 {
        match self.roster.columns.out_of {
            Some(out_of) if max_score > 0.0 => score * out_of / max_score,
            _ => score,
        }
    }

    /// A mark as the LMS will take it: within its maximum, and with two decimals at most.
    fn mark_cell(&self, row: &Row, mut mark: f64, remarks: &mut Remarks) -> String {
        let (columns, who) = (&self.roster.columns, self.roster.who(row));
        // Moodle drops a grade above its maximum, or a locked one, without a word.
        if columns.lms == Lms::Moodle
            && let Some(maximum) = columns.stated_maximum.or(columns.out_of)
            && mark > maximum
        {
            remarks.add(Remark::Capped, &who);
            mark = maximum;
        }
        if self.roster.is_locked(row) {
            remarks.add(Remark::Locked, &who);
        }
        let mark = (mark * 100.0).round() / 100.0;
        let before = self.roster.grade_in(row);
        if is_mark(before, columns.lms) && sheet::number(before) != Some(mark) {
            remarks.add(Remark::Replaced, who_had(&who, before));
        }
        self.roster.written(mark)
    }
}

/// Lists the submissions that no row goes with, not even doubtfully.
fn remark_on_unlisted(reports: &[Report], owners: &[Owner], remarks: &mut Remarks) {
    let mut accounted_for: HashSet<usize> = HashSet::new();
    for owner in owners {
        match owner {
            Owner::Nobody => {}
            Owner::One(index) | Owner::UnderAnotherName(index) | Owner::SomeoneElses(index) => {
                accounted_for.insert(*index);
            }
            Owner::Unclear(several) => accounted_for.extend(several),
        }
    }
    for (index, report) in reports.iter().enumerate() {
        if !accounted_for.contains(&index) {
            let remark =
                if report.name == ANONYMOUS { Remark::Anonymous } else { Remark::Unlisted };
            remarks.add(remark, report.name_and_id());
        }
    }
}

fn handed_in_as(who: &str, report: &Report) -> String {
    format!("{who}, handed in as {}", report.name)
}

fn who_had(who: &str, mark: &str) -> String {
    format!("{who}, who had {mark}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const CANVAS: &str = "Student,ID,Section,Sum (51)\nPoints Possible,,,20\n";
    const MOODLE: &str = "Identifier,Full name,Status,Group,Grade,Maximum grade\n";

    /// A report with a score out of 10.
    fn report(id: &str, name: &str, score: impl Into<Option<f64>>) -> Report {
        Report {
            id: id.into(),
            name: name.into(),
            score: score.into(),
            max_score: 10.0,
            ..Report::default()
        }
    }

    /// Asserts each student's grade cell after filling in, and the headings of the remarks made.
    fn assert_filled(sheet: &str, reports: &[Report], grades: &[&str], remarks: &[Remark]) {
        let sheet = Sheet::parse(sheet.as_bytes());
        let given = GivenColumns { id: None, grade: None, out_of: None };
        let columns = Columns::find(&sheet, "Sum", &given).unwrap();
        let gradebook = Gradebook { roster: Roster { sheet, columns } };
        let filled = gradebook.fill(reports, false).unwrap();
        let after = Roster { sheet: Sheet::parse(&filled.bytes), ..gradebook.roster };
        assert_eq!(Vec::from_iter(after.students().map(|row| after.grade_in(row))), grades);
        assert_eq!(Vec::from_iter(filled.remarks.into_keys()), remarks);
    }

    #[test]
    fn marks_are_scaled_and_an_excused_student_stays_excused() {
        let sheet = format!("{CANVAS}Ann Oak,1,A,\nBen Ash,2,A,EX\nCy Yew,3,A,4\n");
        let reports =
            [report("1", "oakann", 3.333), report("2", "ashben", 5.0), report("9", "x", 1.0)];
        let remarks = [Remark::Absent, Remark::Unlisted, Remark::Excused];
        assert_filled(&sheet, &reports, &["6.67", "EX", "4"], &remarks);
    }

    #[test]
    fn an_undecided_mark_blanks_an_earlier_one_but_the_graders_trouble_does_not() {
        let sheet = format!("{CANVAS}Ann Oak,1,A,7\nBen Ash,2,A,8\n");
        let trouble = Report { is_trouble: true, ..report("2", "ashben", None) };
        let remarks = [Remark::NotGraded, Remark::Undecided, Remark::Replaced];
        assert_filled(&sheet, &[report("1", "oakann", None), trouble], &["", "8"], &remarks);
    }

    #[test]
    fn moodle_gets_no_mark_above_its_maximum_or_under_another_name() {
        let sheet = format!("{MOODLE}Participant 1,Ann Oak,,,,20\nParticipant 2,Ben Ash,,,,20\n");
        let reports = [report("1", "Ann Oak", 12.0), report("2", "Cy Yew", 5.0)];
        assert_filled(&sheet, &reports, &["20", ""], &[Remark::SomeoneElses, Remark::Capped]);
    }

    #[test]
    fn a_groups_very_name_wins_over_one_that_differs_in_punctuation() {
        let sheet = format!(
            "{MOODLE}Participant 1,Ann Oak,,Team C,,10
            Participant 2,Ben Ash,,Team C++,,10
            Participant 3,Cy Yew,,Team C#,,10
            Participant 4,Di Fir,,Team: D,,10"
        );
        let reports =
            [report("7", "Team C++", 2.0), report("8", "Team C", 1.0), report("9", "Team D", 4.0)];
        assert_filled(&sheet, &reports, &["1", "2", "", "4"], &[Remark::Absent]);
    }

    #[test]
    fn a_translated_status_is_read_or_else_held_against_the_commonest() {
        let reports = [report("1", "Ann", 1.0), report("2", "Ben", 2.0), report("3", "Cy", 3.0)];
        for (usual, other, remarks) in [
            ("Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)", &[Remark::Draft][..]),
            ("Remis pour évaluation", "Remis pour évaluation - 2 jours en retard", &[Remark::Late]),
            ("Abgegeben - 1 Tag zu spät", "Abgegeben", &[Remark::Late]),
            ("Leadva", "Piszkozat", &[Remark::UnusualStatus]),
            ("Leadva", "Leadva", &[]),
            ("Submitted for grading", "Submitted for grading - Graded", &[]),
        ] {
            let sheet = format!(
                "{MOODLE}Participant 1,Ann,{usual},,,10
                Participant 2,Ben,{usual},,,10
                Participant 3,Cy,{other},,,10"
            );
            assert_filled(&sheet, &reports, &["1", "2", "3"], remarks);
        }
    }

    #[test]
    fn a_name_in_the_same_order_wins_unless_the_download_turns_names_round() {
        let sheet =
            "Username,Last Name,First Name,Sum Points Grade\n#a,Wei,Li,\n#b,Li,Wei,\n#c,Roe,Sam,\n";
        for (names, grades, remarks) in [
            (["Li Wei", "Wei Li", "Sam Roe"], ["1", "2", "3"], &[][..]),
            (["Wei, Li", "Li, Wei", "Roe, Sam"], ["1", "2", "3"], &[]),
            (["Li Wei", "Al Yew", "Sam Roe"], ["1", "", "3"], &[Remark::Absent, Remark::Unlisted]),
            (["Wei Li", "Li Wei", "Roe Sam"], ["", "", "3"], &[Remark::Unclear]),
        ] {
            let [first, second, third] = names;
            let reports =
                [report("11", first, 1.0), report("12", second, 2.0), report("13", third, 3.0)];
            assert_filled(sheet, &reports, &grades, remarks);
        }
    }
}
