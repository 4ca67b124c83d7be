//! `grade class`

use anyhow::{Result, ensure};

use super::args::{Class, Options};
use super::{Exit, show, tell};
use crate::class::gradebook::{self, Filled, GivenColumns, Gradebook};
use crate::class::out::OutFolder;
use crate::class::overrides::Overrides;
use crate::class::{self, page_names};
use crate::grader::Rubric;
use crate::report::{self, Format, Results};
use crate::submission::lms;
use crate::text::{count, one_line};

const ALWAYS: [&str; 3] = ["results.json", "grades.csv", "index.html"];
const GRADEBOOK: &str = "gradebook.csv";

pub fn run(args: &Class, options: &Options) -> Result<Exit> {
    ensure!(
        options.format != Format::Gradescope,
        "--format gradescope is for one submission; see `grade export gradescope`"
    );
    let named = options.named_rubric()?;
    let runner = options.runner()?;
    let grader = options.grader(&runner);

    // Everything that can be refused is looked at before the first game.
    let real = |path: &std::path::Path| path.canonicalize().or_else(|_| std::path::absolute(path));
    ensure!(
        !real(&args.path)?.starts_with(real(&args.out)?) || args.path.is_file(),
        "--out must not be the folder of submissions, nor hold it"
    );
    let not_students: Vec<_> = [
        Some(&args.out),
        args.gradebook.as_ref(),
        options
            .assignment
            .as_ref()
            .filter(|_| named.as_ref().is_some_and(|named| named.assignment.folder.path.is_some())),
    ]
    .into_iter()
    .flatten()
    .filter_map(|path| {
        real(path).ok().filter(|path| !real(&args.path).is_ok_and(|class| class.starts_with(path)))
    })
    .collect();
    let unpacked = runner.scratch()?;
    let known_ids = args.gradebook.as_deref().map(gradebook::possible_ids).transpose()?;
    let download = lms::read(&args.path, &unpacked, &not_students, &known_ids.unwrap_or_default())?;
    let rubric = match named {
        Some(rubric) => rubric,
        None => {
            Rubric::open(class::recognise(&grader, &download.hand_ins)?.as_ref(), options.strict)?
        }
    };
    let assignment = &rubric.assignment;
    let columns = GivenColumns {
        id: args.id_column.as_deref(),
        grade: args.grade_column.as_deref(),
        out_of: args.out_of,
    };
    let gradebook = args
        .gradebook
        .as_deref()
        .map(|path| Gradebook::open(path, assignment.title(), &columns))
        .transpose()?;
    let pages = page_names(&download.hand_ins);
    let names = ALWAYS
        .into_iter()
        .chain(gradebook.as_ref().map(|_| GRADEBOOK))
        .map(String::from)
        .chain(pages.iter().cloned());
    let mut out = OutFolder::open(&args.out, &names.collect::<Vec<_>>())?;
    let overrides = Overrides::read(&args.out, assignment, &download.hand_ins)?;

    let (mut reports, reused) =
        class::grade_all(&grader, &rubric, &download.hand_ins, &out, options.jobs())?;
    reports.iter_mut().for_each(|report| overrides.apply(report, assignment));
    for report in reports.iter().filter(|report| overrides.is_outdated(report)) {
        let who = format!("{} ({})", report.name, report.id);
        tell(
            "warning",
            &format!("{who} handed in other files; their rows in overrides.csv still apply"),
        );
    }
    if let Some(gradebook) = &gradebook {
        gradebook.add_statuses(&mut reports);
    }
    let results = Results::new(Some(assignment), reports);
    let contents = [
        results.render(Format::Json)?.into_bytes(),
        report::csv::render(&results, &assignment.checks)?,
        report::html::index(&results, &assignment.checks, &pages)?.into_bytes(),
    ];
    let mut files: Vec<(String, Vec<u8>)> =
        ALWAYS.into_iter().map(String::from).zip(contents).collect();
    for (report, page) in results.submissions.iter().zip(pages) {
        files.push((page, report::html::feedback(report, &results.title)?.into_bytes()));
    }
    let filled = gradebook.map(|gradebook| gradebook.fill(&results.submissions)).transpose()?;
    files.extend(filled.iter().map(|filled| (GRADEBOOK.into(), filled.bytes.clone())));
    for name in out.publish(&files)? {
        tell(
            "warning",
            &format!("a file had been edited, and is kept as {}", args.out.join(name).display()),
        );
    }
    if filled.is_none() && args.out.join(GRADEBOOK).exists() {
        tell(
            "warning",
            &format!(
                "{} is from an earlier run; give --gradebook to fill it in again",
                args.out.join(GRADEBOOK).display()
            ),
        );
    }

    let summary = summary(args, &results, download.layout, reused, filled.as_ref());
    match options.format {
        Format::Text => show(&summary)?,
        format => {
            tell("done", summary.trim_end());
            show(&results.render(format)?)?;
        }
    }
    let exit = |report: &report::Report| match report.has_passed() {
        _ if report.is_trouble && report.score.is_none() => Exit::Trouble,
        true => Exit::Passed,
        false => Exit::Failed,
    };
    Ok(results.submissions.iter().map(exit).max().unwrap_or(Exit::Passed))
}

fn summary(
    args: &Class,
    results: &Results,
    layout: &str,
    reused: usize,
    filled: Option<&Filled>,
) -> String {
    let all = &results.submissions;
    let passed = all.iter().filter(|report| report.has_passed()).count();
    let mut lines = vec![
        format!(
            "{}: {} from {layout} ({} graded now, {reused} unchanged)",
            results.title,
            count(all.len(), "submission"),
            all.len() - reused
        ),
        format!("{passed} passed every required check."),
    ];
    let mut list = |heading: &str, people: Vec<String>| {
        if !people.is_empty() {
            lines.extend([String::new(), format!("{heading}:")]);
            lines.extend(people.iter().map(|person| format!("  {person}")));
        }
    };
    let doubt =
        |report: &report::Report| format!("{} ({}): {}", report.name, report.id, report.doubt());
    list(
        "Needs a human look; settle each in overrides.csv and run this again",
        all.iter().filter(|report| report.needs_review && !report.is_trouble).map(doubt).collect(),
    );
    list(
        "Not graded, because of the grader's own trouble; mend the cause and run this again",
        all.iter().filter(|report| report.needs_review && report.is_trouble).map(doubt).collect(),
    );
    filled
        .iter()
        .flat_map(|filled| &filled.remarks)
        .for_each(|(remark, people)| list(remark.heading(), people.clone()));
    lines.extend([String::new(), format!("Open {}", args.out.join("index.html").display())]);
    let sheet = args.out.join(GRADEBOOK);
    lines.extend(filled.map(|filled| match filled.marks {
        0 => format!("No mark went into {}; see the lists above", sheet.display()),
        marks => format!(
            "Upload {}, which has {} under `{}`",
            sheet.display(),
            count(marks, "mark"),
            filled.column
        ),
    }));
    lines.iter().map(|line| one_line(line) + "\n").collect()
}
