//! The steps from a download to a folder of results.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::enrolment::enrol;
use super::file_names::{
    self, FEEDBACK_ZIP, GRADEBOOK, GRADES, INDEX, OVERRIDES, RESULTS, SHEET_COPY, SUBMISSIONS,
};
use super::gradebook::{self, GivenColumns, Gradebook};
use super::grading::{self, ClassReports};
use super::identical::Twins;
use super::last_run::LastRun;
use super::out::{self, OutFolder};
use super::overrides::{OTHER_FILES, Overrides};
use super::publishing::{Published, Publisher};
use super::record::{self, ClassRecord, Conditions, RecordedAssignment, Student};
use super::results_folder::ResultsFolder;
use super::summary::GradedClass;
use super::unpacked;
use crate::assignment::Assignment;
use crate::grader::{Grader, Rubric};
use crate::submission::Submission;
use crate::submission::lms::{self, Download, HandIn, Layout};
use crate::terminal::Scratch;
use crate::text::shell_word;

/// What the instructor asked for.
pub struct ClassRequest<'a> {
    /// A folder or a zip.
    pub submissions: &'a Path,
    pub out: &'a Path,
    pub gradebook: Option<&'a Path>,
    pub columns: GivenColumns,
    pub strict: bool,
    pub jobs: usize,
    /// Shows a warning at once, since a later step may yet fail.
    pub warn: fn(&str),
}

/// With no `rubric`, the assignment is recognised from the hand-ins.
pub fn grade_class(
    request: &ClassRequest,
    grader: &Grader,
    rubric: Option<Rubric>,
) -> Result<GradedClass> {
    // Everything that can be refused is looked at before the first game.
    refuse_out_around_submissions(request)?;
    let scratch = grader.runner.scratch()?;
    let download = read_download(request, rubric.as_ref(), &scratch)?;
    let rubric = match rubric {
        Some(rubric) => rubric,
        None => {
            warn_of_forgotten_assignment(request);
            Rubric::open(grading::recognise(grader, &download.hand_ins)?.as_ref(), request.strict)?
        }
    };
    let assignment = &rubric.assignment;
    let gradebook = match request.gradebook {
        Some(path) => Some(Gradebook::open(path, assignment.title(), &request.columns)?),
        None => None,
    };
    let mut record = ClassRecord {
        format: record::FORMAT,
        assignment: recorded(assignment)?,
        conditions: Conditions {
            settings: grader.settings,
            strict: request.strict,
            allow_read: grader.runner.shared().into(),
        },
        layout: download.layout,
        columns: gradebook.as_ref().map(|_| request.columns.clone()),
        students: enrol(&download, gradebook.as_ref(), assignment),
        bases: BTreeMap::new(),
    };
    refuse_to_forget_times(request, &record)?;
    let names = names_to_write(request, &record.students);
    let out = OutFolder::open(request.out, &names)?;
    let _claim = out::claim_for_grading(request.out)?;
    let overrides_path = request.out.join(OVERRIDES);
    Overrides::create(&overrides_path)?;
    Overrides::read(&overrides_path, &assignment.checks, &record.ids())?;

    let ClassReports { reports, reused } =
        grading::grade_all(grader, &rubric, &download.hand_ins, &out, request.jobs)?;
    for (student, report) in record.students.iter_mut().zip(reports) {
        student.set_verdicts(report);
    }

    // Markers may have been at work meanwhile, so the folder is read again.
    let turn = out::wait_for_turn(request.out)?;
    let mut out = OutFolder::open(request.out, &names)?;
    let last_run = LastRun::read(request.out);
    record.bases =
        last_run.bases(&Overrides::read(&overrides_path, &assignment.checks, &record.ids())?);
    unpack(request, &mut out, &download.hand_ins, &mut record.students)?;
    if let Some(gradebook) = &gradebook {
        out.replace(SHEET_COPY, &gradebook.bytes()?)?;
    }
    let mut publisher =
        Publisher::new(ResultsFolder { path: request.out.canonicalize()?, record }, out, turn);
    let published = publisher.publish()?;
    warn_of(request, &published);
    let changes = last_run.changes_in(&published.marks.results.submissions);
    Ok(GradedClass {
        record: publisher.folder.record,
        published,
        reused,
        changes,
        out: request.out.into(),
    })
}

fn recorded(assignment: &Assignment) -> Result<RecordedAssignment> {
    Ok(RecordedAssignment {
        name: assignment.name.clone(),
        title: assignment.title().into(),
        folder: assignment.folder.path.as_deref().map(Path::canonicalize).transpose()?,
        fingerprint: assignment.folder.fingerprint_without_answers(),
        checks: assignment.checks.clone(),
        late: assignment.manifest.late_policy(),
    })
}

/// An adapted Moo is recognised as the built-in one, which lacks its points, manual checks and lateness.
fn warn_of_forgotten_assignment(request: &ClassRequest) {
    let last_run = ResultsFolder::open(request.out).ok();
    if let Some(folder) = last_run.and_then(|last| last.record.assignment.folder) {
        (request.warn)(&format!(
            "{} was last graded with -a {}; give that again to keep its marks",
            request.out.display(),
            shell_word(&folder.to_string_lossy())
        ));
    }
}

/// Moodle's times are only in its sheet, so without it every late penalty would be lifted.
fn refuse_to_forget_times(request: &ClassRequest, record: &ClassRecord) -> Result<()> {
    let needs_sheet = record.assignment.late.is_some() && record.layout == Layout::Moodle;
    let had_sheet =
        || ResultsFolder::open(request.out).is_ok_and(|last| last.record.columns.is_some());
    ensure!(
        !needs_sheet || record.columns.is_some() || !had_sheet(),
        "this class's late penalties come from the times in Moodle's worksheet; give it again with --gradebook"
    );
    Ok(())
}

/// Writes each hand-in under `submissions/`, and notes which are identical.
fn unpack(
    request: &ClassRequest,
    out: &mut OutFolder,
    hand_ins: &[HandIn],
    students: &mut [Student],
) -> Result<()> {
    let opened = students.iter().filter(|student| student.verdicts.sha256.is_some());
    out.expect_hand_ins(&Vec::from_iter(opened.map(|student| &*student.stem)))?;
    let mut twins = Twins::default();
    for (index, (hand_in, student)) in hand_ins.iter().zip(&mut *students).enumerate() {
        // One that cannot be opened has that as its error.
        let Ok(submission) = Submission::gather(&hand_in.files) else { continue };
        let files = unpacked::writable(&submission);
        if let Some(name) = out.unpack(&student.stem, &files)? {
            let kept = request.out.join(name);
            (request.warn)(&format!("a folder had been edited, and is kept as {}", kept.display()));
        }
        student.files = files.iter().map(|file| file.name.clone()).collect();
        twins.add(index, &submission, &hand_in.stored_paths);
    }
    twins.note_in(students);
    Ok(())
}

/// A path with its links followed, as far as it exists.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

fn refuse_out_around_submissions(request: &ClassRequest) -> Result<()> {
    let is_inside_out = real_path(request.submissions)?.starts_with(real_path(request.out)?);
    ensure!(
        !is_inside_out || request.submissions.is_file(),
        "--out must not be the folder of submissions, nor hold it"
    );
    Ok(())
}

fn read_download(
    request: &ClassRequest,
    rubric: Option<&Rubric>,
    unpacked: &Scratch,
) -> Result<Download> {
    let known_ids = match request.gradebook {
        Some(path) => gradebook::possible_ids(path)?,
        None => HashSet::new(),
    };
    lms::read(request.submissions, unpacked, &instructors_paths(request, rubric)?, &known_ids)
}

/// The results, the gradebook and the assignment may lie among the students' folders, and must not
/// be taken for students. One that holds the whole class cannot be left out.
fn instructors_paths(request: &ClassRequest, rubric: Option<&Rubric>) -> Result<Vec<PathBuf>> {
    let class = real_path(request.submissions)?;
    let assignment = rubric.and_then(|rubric| rubric.assignment.folder.path.as_deref());
    let mut paths = Vec::new();
    for path in [Some(request.out), request.gradebook, assignment].into_iter().flatten() {
        if let Ok(path) = real_path(path)
            && !class.starts_with(&path)
        {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn names_to_write(request: &ClassRequest, students: &[Student]) -> Vec<String> {
    let mut names = Vec::from([RESULTS, GRADES, INDEX, FEEDBACK_ZIP].map(String::from));
    if request.gradebook.is_some() {
        names.push(GRADEBOOK.into());
    }
    for Student { stem, .. } in students {
        names.extend(file_names::pages_of(stem));
        names.push(format!("{SUBMISSIONS}/{stem}"));
    }
    names
}

fn warn_of(request: &ClassRequest, published: &Published) {
    for warning in published.marks.warnings.iter().chain(&published.set_aside) {
        (request.warn)(warning);
    }
    for report in &published.marks.results.submissions {
        if report.decisions.iter().any(|decision| decision.outdated.as_deref() == Some(OTHER_FILES))
        {
            let who = report.name_and_id();
            (request.warn)(&format!(
                "{who} handed in other files; their rows in {OVERRIDES} still apply"
            ));
        }
    }
    let gradebook = request.out.join(GRADEBOOK);
    if request.gradebook.is_none() && gradebook.exists() {
        (request.warn)(&format!(
            "{} is from an earlier run; give --gradebook to fill it in again",
            gradebook.display()
        ));
    }
}
