//! The steps from a download to a folder of results.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::file_names::{self, GRADEBOOK, GRADES, INDEX, OVERRIDES, RESULTS};
use super::gradebook::{self, FilledSheet, GivenColumns, Gradebook};
use super::grading::{self, ClassReports};
use super::out::{OutFile, OutFolder};
use super::overrides::Overrides;
use super::summary::GradedClass;
use crate::assignment::Assignment;
use crate::grader::{Grader, Rubric};
use crate::report::{self, Format, Report, Results};
use crate::submission::lms::{self, Download};
use crate::terminal::Scratch;

/// What the instructor asked for.
pub struct ClassRequest<'a> {
    /// A folder or a zip.
    pub submissions: &'a Path,
    pub out: &'a Path,
    pub gradebook: Option<&'a Path>,
    pub columns: GivenColumns<'a>,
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
    let unpacked = grader.runner.scratch()?;
    let Download { layout, hand_ins } = read_download(request, rubric.as_ref(), &unpacked)?;
    let rubric = match rubric {
        Some(rubric) => rubric,
        None => Rubric::open(grading::recognise(grader, &hand_ins)?.as_ref(), request.strict)?,
    };
    let assignment = &rubric.assignment;
    let gradebook = match request.gradebook {
        Some(path) => Some(Gradebook::open(path, assignment.title(), &request.columns)?),
        None => None,
    };
    let pages = file_names::feedback_pages(&hand_ins);
    let mut out = OutFolder::open(request.out, &names_to_write(request, &pages))?;
    let overrides = Overrides::read(request.out, assignment, &hand_ins)?;

    let ClassReports { mut reports, reused } =
        grading::grade_all(grader, &rubric, &hand_ins, &out, request.jobs)?;
    apply_overrides(request, &overrides, assignment, &mut reports);
    let mut filled = None;
    if let Some(gradebook) = &gradebook {
        gradebook.add_statuses(&mut reports);
        filled = Some(gradebook.fill(&reports)?);
    }
    let results = Results::new(Some(assignment), reports);
    publish(request, &mut out, &render(&results, assignment, &pages, filled.as_ref())?)?;
    Ok(GradedClass { results, layout, reused, filled, out: request.out.into() })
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

fn names_to_write(request: &ClassRequest, pages: &[String]) -> Vec<String> {
    let mut names = vec![RESULTS.into(), GRADES.into(), INDEX.into()];
    if request.gradebook.is_some() {
        names.push(GRADEBOOK.into());
    }
    names.extend_from_slice(pages);
    names
}

fn apply_overrides(
    request: &ClassRequest,
    overrides: &Overrides,
    assignment: &Assignment,
    reports: &mut [Report],
) {
    for report in reports {
        overrides.apply(report, assignment);
        if overrides.is_outdated(report) {
            let who = report.name_and_id();
            (request.warn)(&format!(
                "{who} handed in other files; their rows in {OVERRIDES} still apply"
            ));
        }
    }
}

fn render(
    results: &Results,
    assignment: &Assignment,
    pages: &[String],
    filled: Option<&FilledSheet>,
) -> Result<Vec<OutFile>> {
    let mut files = vec![
        OutFile::new(RESULTS, Format::Json.render(results)?),
        OutFile::new(GRADES, report::csv::render(results, &assignment.checks)?),
        OutFile::new(INDEX, report::html::index(results, &assignment.checks, pages)?),
    ];
    for (report, page) in results.submissions.iter().zip(pages) {
        files.push(OutFile::new(page, report::html::feedback(report, &results.title)?));
    }
    if let Some(filled) = filled {
        files.push(OutFile::new(GRADEBOOK, filled.bytes.clone()));
    }
    Ok(files)
}

fn publish(request: &ClassRequest, out: &mut OutFolder, files: &[OutFile]) -> Result<()> {
    for name in out.publish(files)? {
        let kept = request.out.join(name);
        (request.warn)(&format!("a file had been edited, and is kept as {}", kept.display()));
    }
    let gradebook = request.out.join(GRADEBOOK);
    if request.gradebook.is_none() && gradebook.exists() {
        (request.warn)(&format!(
            "{} is from an earlier run; give --gradebook to fill it in again",
            gradebook.display()
        ));
    }
    Ok(())
}
