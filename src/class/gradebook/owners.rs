//! Whose submission goes with each row of a gradebook.

use super::Gradebook;
use super::cells::{may_be_one_person, name_words};
use super::columns::Lms;
use crate::class::sheet::{Row, loose_id};
use crate::report::Report;
use crate::submission::Language;

/// What a row was found to go with. Each number is the index of a submission.
pub enum Owner {
    Nobody,
    One(usize),
    /// The id fits, and the name does not. In Canvas that is what a group's hand-in looks like.
    UnderAnotherName(usize),
    /// The id fits, but the name shows that the id does not mean the same in the sheet.
    SomeoneElses(usize),
    /// Several submissions fit the row, or the one that does fits several rows.
    Unclear(Vec<usize>),
}

/// The ways in which a submission can fit a row, the surest first.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    SameId,
    /// But for what a spreadsheet adds or drops, such as leading zeros.
    LooseId,
    /// The id of a lone file has its extension.
    FileStem,
    /// Brightspace's download has no id that its sheet has.
    SameName,
}

impl Gradebook {
    /// The owner of each student's row, in the order of the rows.
    pub(super) fn owners(&self, reports: &[Report]) -> Vec<Owner> {
        let is_team: Vec<bool> = reports
            .iter()
            .map(|report| self.students().any(|row| self.is_in_team(row, report)))
            .collect();
        // A submission whose very id has a row belongs to no other.
        let has_own_row: Vec<bool> = reports
            .iter()
            .map(|report| self.students().any(|row| self.id_in(row) == report.id))
            .collect();
        let mut owners = Vec::new();
        for row in self.students() {
            let teams: Vec<usize> = (0..reports.len())
                .filter(|&at| is_team[at] && self.is_in_team(row, &reports[at]))
                .collect();
            owners.push(match teams[..] {
                [] => self.individual_owner(row, reports, &is_team, &has_own_row),
                [team] => Owner::One(team),
                _ => Owner::Unclear(teams),
            });
        }
        owners
    }

    /// Moodle names a team's folder for its group, and numbers it with the group's id, which may
    /// also be some participant's. The heading of the group column is translated, so any column
    /// will do but those of the id, the name and the grade.
    fn is_in_team(&self, row: &Row, report: &Report) -> bool {
        let columns = &self.columns;
        columns.lms == Lms::Moodle
            && (0..row.cells.len()).any(|column| {
                column != columns.id
                    && column != columns.grade
                    && !columns.name.contains(&column)
                    && is_same_group(row.cell(column), &report.name)
            })
    }

    fn individual_owner(
        &self,
        row: &Row,
        reports: &[Report],
        is_team: &[bool],
        has_own_row: &[bool],
    ) -> Owner {
        for fit in [Fit::SameId, Fit::LooseId, Fit::FileStem, Fit::SameName] {
            let fitting: Vec<usize> = (0..reports.len())
                .filter(|&at| !is_team[at] && (fit == Fit::SameId || !has_own_row[at]))
                .filter(|&at| self.fits(row, &reports[at], fit))
                .collect();
            match fitting[..] {
                [] => continue,
                [only] if fit == Fit::SameId || self.rows_that_fit(&reports[only], fit) == 1 => {
                    return self.checked_by_name(row, only, &reports[only], fit);
                }
                _ => return Owner::Unclear(fitting),
            }
        }
        Owner::Nobody
    }

    fn fits(&self, row: &Row, report: &Report, fit: Fit) -> bool {
        let id = self.id_in(row);
        match fit {
            // The number in a Brightspace download is neither of the ids that its sheet has.
            Fit::SameId | Fit::LooseId
                if self.columns.lms == Lms::Brightspace && self.has_another_name(row, report) =>
            {
                false
            }
            Fit::SameId => report.id == id,
            Fit::LooseId => loose_id(&report.id) == loose_id(id),
            Fit::FileStem => {
                let is_a_file = Language::of(&report.id).is_some() || report.id.ends_with(".zip");
                is_a_file
                    && report
                        .id
                        .rsplit_once('.')
                        .is_some_and(|(stem, _)| loose_id(stem) == loose_id(id))
            }
            Fit::SameName => match self.columns.lms {
                Lms::Canvas | Lms::Moodle => false,
                Lms::Brightspace if is_same_name(&report.name, &self.name_in(row)) => true,
                _ => report.name.to_lowercase() == id.to_lowercase(),
            },
        }
    }

    fn rows_that_fit(&self, report: &Report, fit: Fit) -> usize {
        self.students().filter(|row| self.fits(row, report, fit)).count()
    }

    fn has_another_name(&self, row: &Row, report: &Report) -> bool {
        let is_anonymous = report.name == report.id || report.name == "anon";
        // Under blind marking, Moodle calls everyone `Participant` in the download.
        let is_blind =
            self.columns.lms == Lms::Moodle && row.cell(self.columns.id).starts_with(&report.name);
        !is_anonymous && !is_blind && !may_be_one_person(&report.name, &self.name_in(row))
    }

    fn checked_by_name(&self, row: &Row, at: usize, report: &Report, fit: Fit) -> Owner {
        if fit == Fit::SameName || !self.has_another_name(row, report) {
            return Owner::One(at);
        }
        // Moodle numbers participants anew for each assignment, so another's sheet has the same ids.
        let is_a_classmates_name = self.students().any(|other| {
            let name = self.name_in(other);
            !name.is_empty() && may_be_one_person(&report.name, &name)
        });
        if self.columns.lms == Lms::Moodle || is_a_classmates_name {
            Owner::SomeoneElses(at)
        } else {
            Owner::UnderAnotherName(at)
        }
    }
}

/// Moodle drops some punctuation from a folder's name.
fn is_same_group(in_sheet: &str, in_download: &str) -> bool {
    let letters =
        |name: &'_ str| -> String { name.chars().filter(|c| c.is_alphanumeric()).collect() };
    in_sheet == in_download
        || !letters(in_sheet).is_empty() && letters(in_sheet) == letters(in_download)
}

/// The same words, in any order.
fn is_same_name(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (name_words(a), name_words(b));
    a.sort();
    b.sort();
    !a.is_empty() && a == b
}
