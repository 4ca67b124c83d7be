//! `grade verify`

use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde::Serialize;

use super::args::{Options, VerifyArgs};
use super::exit::Exit;
use super::output::{show, tell};
use super::prepare;
use crate::grader::{Fate, Grader, Rubric};
use crate::jobs;
use crate::report::{Format, Report};
use crate::submission::{Mutant, Source, Submission, mutants_of};
use crate::text::{clip, count, one_line};

const FORMAT: u32 = 1;
/// Of more mutants than this, an even sample is graded.
const MOST_MUTANTS: usize = 150;
const LONGEST_LINE_SHOWN: usize = 200;

#[derive(Serialize)]
struct Findings {
    format: u32,
    /// Those that build.
    mutants: usize,
    survivors: Vec<Mutant>,
    programs: Vec<Expectation>,
}

/// A program that was named on the command line, and how it did.
#[derive(Serialize)]
struct Expectation {
    path: String,
    should_pass: bool,
    passed: bool,
    #[serde(skip)]
    report: Report,
}

pub fn run(args: &VerifyArgs, options: &Options) -> Result<Exit> {
    ensure!(
        matches!(options.format, Format::Text | Format::Json),
        "verify prints only --format text or json"
    );
    let rubric = Rubric::open(&args.dir, options.strict)?;
    let runner = prepare::runner(options)?;
    let grader = prepare::grader(options, &runner);
    let right = [&args.reference].into_iter().chain(&args.pass).map(|path| (path, true));
    let mut programs = Vec::new();
    for (path, should_pass) in right.chain(args.fail.iter().map(|path| (path, false))) {
        programs.push(expectation(&grader, &rubric, path, should_pass, options)?);
    }
    let mut findings = Findings { format: FORMAT, mutants: 0, survivors: Vec::new(), programs };
    // If the solution itself loses points, so would every mutant.
    if findings.programs[0].passed {
        grade_mutants(&grader, &rubric, &args.reference, options, &mut findings)?;
    }
    match options.format {
        Format::Json => show(&(serde_json::to_string_pretty(&findings)? + "\n"))?,
        _ => show(&as_text(&findings))?,
    }
    let is_as_expected =
        findings.programs.iter().all(|program| program.passed == program.should_pass);
    Ok(if is_as_expected { Exit::Passed } else { Exit::Failed })
}

fn expectation(
    grader: &Grader,
    rubric: &Rubric,
    path: &Path,
    should_pass: bool,
    options: &Options,
) -> Result<Expectation> {
    let name = path.to_string_lossy().into_owned();
    let report = grader.grade(rubric, &Submission::open(path)?, &name, options.jobs())?;
    Ok(Expectation { path: name, should_pass, passed: report.has_passed(), report })
}

fn grade_mutants(
    grader: &Grader,
    rubric: &Rubric,
    path: &Path,
    options: &Options,
    findings: &mut Findings,
) -> Result<()> {
    let solution = Submission::open(path)?;
    let drivers: Vec<&Source> =
        rubric.requests.iter().flat_map(|request| &request.entry.driver).collect();
    let all = mutants_of(&solution, &rubric.requests[0].provided, &drivers);
    let chosen = all.len().min(MOST_MUTANTS);
    let mutants: Vec<&Mutant> = (0..chosen).map(|index| &all[index * all.len() / chosen]).collect();
    if chosen < all.len() {
        tell(
            "note",
            &format!(
                "the solution can be changed in {} ways, and {chosen} of them are tried",
                all.len()
            ),
        );
    }
    let progress = ProgressBar::new(chosen as u64);
    if progress.is_hidden() && chosen > 0 {
        tell(
            "note",
            &format!(
                "grading {} of the solution, less any that do not build",
                count(chosen, "changed version")
            ),
        );
    }
    let grade_one = |index: usize| {
        let fate = grader.fate_of(
            rubric,
            &mutants[index].applied_to(&solution),
            &findings.programs[0].report,
        );
        progress.inc(1);
        fate
    };
    let fates = jobs::run(chosen, options.jobs(), grade_one, |_| false);
    progress.finish_and_clear();
    for (mutant, fate) in mutants.into_iter().zip(fates?) {
        findings.mutants += usize::from(fate != Fate::DoesNotBuild);
        if fate == Fate::Survives {
            findings.survivors.push(mutant.clone());
        }
    }
    Ok(())
}

fn as_text(findings: &Findings) -> String {
    let mut text: String = findings.programs.iter().map(line_about).collect();
    if !findings.programs[0].passed {
        return text
            + "\nNo changes were tried, because the solution must pass first. Does `grade record` need to be run again?\n";
    }
    if findings.mutants == 0 {
        return text
            + "\nNo changes were tried. They need source in Python, Java, C or C++ that has a comparison, a constant or an operator.\n";
    }
    let caught = findings.mutants - findings.survivors.len();
    text += &format!(
        "\nThe checks catch {caught} of {} to the solution.\n",
        count(findings.mutants, "small change")
    );
    if !findings.survivors.is_empty() {
        text += "No check would catch these. Some change nothing. For each that is a mistake, add a script or a call that shows it.\n";
    }
    for Mutant { file, line, from, to, lines, .. } in &findings.survivors {
        let [before, after] =
            [&lines.0, &lines.1].map(|line| clip(&one_line(line), LONGEST_LINE_SHOWN));
        text += &format!(
            "\n  {}:{line}: `{from}` to `{to}`\n    - {before}\n    + {after}\n",
            one_line(file)
        );
    }
    text
}

fn line_about(Expectation { path, should_pass, passed, report }: &Expectation) -> String {
    let lost: Vec<&str> =
        report.checks.iter().filter(|check| check.is_lost()).map(|check| &*check.id).collect();
    let result = match &report.error {
        Some(error) => format!("cannot be graded: {error}"),
        None if *passed => "gets full marks".into(),
        None => format!("does not pass {}", lost.join(", ")),
    };
    let (label, but) = if passed == should_pass {
        ("ok  ", "")
    } else {
        ("FAIL", ", and that is not as it should be")
    };
    format!("  {label}  {}\n", one_line(&format!("{path} {result}{but}")))
}
