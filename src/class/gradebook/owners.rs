//! Whose submission goes with each row of a gradebook.

use std::collections::HashSet;

use super::lms::Lms;
use super::names::{
    ANONYMOUS, has_same_words_in_any_order, has_same_words_in_order, may_be_one_group,
    may_be_one_person,
};
use super::roster::Roster;
use crate::class::file_names::without_extension;
use crate::class::sheet::{Row, loose_id};
use crate::report::Report;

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
    /// `Quill Ada` for `Ada Quill`.
    NameInAnyOrder,
}

/// The owner of each student's row, in the order of the rows.
pub fn owners(roster: &Roster, reports: &[Report]) -> Vec<Owner> {
    let groups: HashSet<&str> =
        roster.students().flat_map(|row| possible_groups(roster, row)).collect();
    let teams_by_row: Vec<Vec<usize>> =
        roster.students().map(|row| teams_of(roster, row, reports, &groups)).collect();
    let order_counts = names_are_in_one_order(roster, reports);
    let mut individuals = Vec::new();
    for (index, report) in reports.iter().enumerate() {
        let is_a_team = teams_by_row.iter().any(|teams| teams.contains(&index));
        if !is_a_team {
            let has_own_row = roster.students().any(|row| roster.id_in(row) == report.id);
            let has_own_name = order_counts
                && roster.students().any(|row| fits(roster, row, report, Fit::SameName));
            individuals.push(Individual { index, report, has_own_row, has_own_name });
        }
    }
    let mut owners = Vec::new();
    for (row, teams) in roster.students().zip(teams_by_row) {
        owners.push(match teams[..] {
            [] => individual_owner(roster, row, &individuals),
            [team] => Owner::One(team),
            _ => Owner::Unclear(teams),
        });
    }
    owners
}

/// A submission that is not a team's.
struct Individual<'a> {
    index: usize,
    report: &'a Report,
    /// Some row has its very id, so it belongs to no other.
    has_own_row: bool,
    /// Some row has its name in the same order, so it belongs to none with another order.
    has_own_name: bool,
}

impl Individual<'_> {
    fn may_be_matched_by(&self, fit: Fit) -> bool {
        match fit {
            Fit::SameId => true,
            _ if self.has_own_row => false,
            Fit::LooseId | Fit::FileStem => true,
            Fit::SameName => self.has_own_name,
            Fit::NameInAnyOrder => !self.has_own_name,
        }
    }
}

/// Whether the download puts first and last names in the sheet's order, going by the names that
/// fit only one row. If it turns them round, the order would give Wei Li the mark of Li Wei.
fn names_are_in_one_order(roster: &Roster, reports: &[Report]) -> bool {
    let (mut in_order, mut turned_round) = (0, 0);
    for report in reports {
        if !fits_one_row(roster, report, Fit::NameInAnyOrder) {
            continue;
        }
        if fits_one_row(roster, report, Fit::SameName) {
            in_order += 1;
        } else {
            turned_round += 1;
        }
    }
    in_order >= turned_round
}

/// The submissions that are named for a row's group.
///
/// Moodle names a team's folder for its group, and numbers it with the group's id, which may also
/// be some participant's. So a team goes by its name alone.
///
/// `Team C` and `Team C++` are two groups. So a name that is only like a group's counts only if no
/// submission has that group's very name, and none of `all_groups` has the submission's.
fn teams_of(
    roster: &Roster,
    row: &Row,
    reports: &[Report],
    all_groups: &HashSet<&str>,
) -> Vec<usize> {
    let groups = possible_groups(roster, row);
    let (mut exact, mut alike) = (Vec::new(), Vec::new());
    for (index, report) in reports.iter().enumerate() {
        let name = report.name.as_str();
        if groups.contains(&name) {
            exact.push(index);
        } else if !all_groups.contains(name)
            && groups.iter().any(|group| may_be_one_group(group, name))
        {
            alike.push(index);
        }
    }
    if exact.is_empty() { alike } else { exact }
}

/// The heading of Moodle's group column is translated, so any cell may hold the group but those of
/// the id, the name and the grade.
fn possible_groups<'a>(roster: &Roster, row: &'a Row) -> Vec<&'a str> {
    let columns = &roster.columns;
    if columns.lms != Lms::Moodle {
        return Vec::new();
    }
    let mut cells = Vec::new();
    for column in 0..row.cells.len() {
        if column != columns.id && column != columns.grade && !columns.name.contains(&column) {
            cells.push(row.cell(column));
        }
    }
    cells
}

fn individual_owner(roster: &Roster, row: &Row, individuals: &[Individual]) -> Owner {
    for fit in [Fit::SameId, Fit::LooseId, Fit::FileStem, Fit::SameName, Fit::NameInAnyOrder] {
        let fitting: Vec<&Individual> = individuals
            .iter()
            .filter(|individual| individual.may_be_matched_by(fit))
            .filter(|individual| fits(roster, row, individual.report, fit))
            .collect();
        match fitting[..] {
            [] => continue,
            [only] if fit == Fit::SameId || fits_one_row(roster, only.report, fit) => {
                return checked_by_name(roster, row, only, fit);
            }
            _ => {
                return Owner::Unclear(fitting.iter().map(|individual| individual.index).collect());
            }
        }
    }
    Owner::Nobody
}

fn fits(roster: &Roster, row: &Row, report: &Report, fit: Fit) -> bool {
    let (id, lms) = (roster.id_in(row), roster.columns.lms);
    match fit {
        // The number in a Brightspace download is neither of the ids that its sheet has.
        Fit::SameId | Fit::LooseId
            if lms == Lms::Brightspace && has_another_name(roster, row, report) =>
        {
            false
        }
        Fit::SameId => report.id == id,
        Fit::LooseId => loose_id(&report.id) == loose_id(id),
        Fit::FileStem => {
            without_extension(&report.id).is_some_and(|stem| loose_id(stem) == loose_id(id))
        }
        Fit::SameName | Fit::NameInAnyOrder => fits_by_name(roster, row, &report.name, fit),
    }
}

fn fits_by_name(roster: &Roster, row: &Row, name: &str, fit: Fit) -> bool {
    match roster.columns.lms {
        Lms::Canvas | Lms::Moodle => false,
        // The instructor may have given a column of names as the ids.
        _ if name.to_lowercase() == roster.id_in(row).to_lowercase() => true,
        Lms::Brightspace if fit == Fit::SameName => {
            has_same_words_in_order(name, &roster.name_in(row))
        }
        Lms::Brightspace => has_same_words_in_any_order(name, &roster.name_in(row)),
        Lms::Blackboard | Lms::Other => false,
    }
}

fn fits_one_row(roster: &Roster, report: &Report, fit: Fit) -> bool {
    roster.students().filter(|row| fits(roster, row, report, fit)).count() == 1
}

fn has_another_name(roster: &Roster, row: &Row, report: &Report) -> bool {
    let is_anonymous = report.name == report.id || report.name == ANONYMOUS;
    // Under blind marking, Moodle calls everyone `Participant` in the download.
    let is_blind =
        roster.columns.lms == Lms::Moodle && row.cell(roster.columns.id).starts_with(&report.name);
    !is_anonymous && !is_blind && !may_be_one_person(&report.name, &roster.name_in(row))
}

fn checked_by_name(roster: &Roster, row: &Row, individual: &Individual, fit: Fit) -> Owner {
    let &Individual { index, report, .. } = individual;
    if matches!(fit, Fit::SameName | Fit::NameInAnyOrder) || !has_another_name(roster, row, report)
    {
        return Owner::One(index);
    }
    let mut names = roster.students().map(|other| roster.name_in(other));
    let is_a_classmates_name =
        names.any(|name| !name.is_empty() && may_be_one_person(&report.name, &name));
    // Moodle numbers participants anew for each assignment, so another's sheet has the same ids.
    if roster.columns.lms == Lms::Moodle || is_a_classmates_name {
        Owner::SomeoneElses(index)
    } else {
        Owner::UnderAnotherName(index)
    }
}
