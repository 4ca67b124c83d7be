//! The report for a terminal.

use anstyle::{AnsiColor, Style};

use super::check_report::CheckReport;
use super::decision::Adjustment;
use super::student_report::Report;
use crate::text::{one_line, printable};
use crate::transcript::diff::{Line, Side};
use crate::verdict::Status;

const GREEN: Style = AnsiColor::Green.on_default();
const RED: Style = AnsiColor::Red.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// The column of ids is at least this wide, so that most reports line up alike.
const NARROWEST_IDS: usize = 9;
/// Details start under a check's id.
const DETAILS_MARGIN: &str = "        ";

pub fn render(report: &Report, title: &str) -> String {
    let mut out = format!("{BOLD}{} - {title}{BOLD:#}\n\n", report.shown_name());
    out += &whole_mark_changes(report);
    let id_widths = report.checks.iter().map(|check| one_line(&check.id).chars().count());
    let width = id_widths.fold(NARROWEST_IDS, usize::max);
    let (with_comment, others): (Vec<_>, Vec<_>) =
        report.checks.iter().partition(|check| check.comment.is_some());
    for check in with_comment.into_iter().chain(others) {
        let style = label_style(check);
        let (label, id) = (check.label(), one_line(&check.id));
        // The longest label takes up one of the two spaces after it.
        let gap = if label.len() > 4 { " " } else { "  " };
        out += &format!("  {style}{label:4}{style:#}{gap}{id:width$}  {}\n", check.summary());
        let details = details(check);
        if !details.is_empty() {
            out += &format!("\n{}\n", indented(&details, DETAILS_MARGIN));
        }
    }
    for note in &report.notes {
        if !out.ends_with("\n\n") {
            out.push('\n');
        }
        out += &format!("  Note: {}", indented(&printable(note), DETAILS_MARGIN).trim_start());
    }
    format!("{}\n\n  {BOLD}{}{BOLD:#}\n", out.trim_end(), report.mark())
}

/// What a person said of the whole mark, what changed it, and why there may be none.
fn whole_mark_changes(report: &Report) -> String {
    let mut lines = Vec::new();
    lines.extend(report.total.iter().map(|total| format!("From your instructor: {}", total.words)));
    if report.total_set().is_some() && !report.checks.is_empty() {
        lines.push("That mark replaces the points of the checks below.".into());
    }
    lines.extend(report.adjustments.iter().map(Adjustment::text));
    lines.extend(report.error.iter().map(|error| format!("This could not be graded: {error}")));
    if lines.is_empty() { String::new() } else { indented(&lines.join("\n"), "  ") + "\n" }
}

fn label_style(check: &CheckReport) -> Style {
    match check.status {
        Status::Passed => GREEN,
        Status::Failed if !check.extra => RED.bold(),
        Status::Undecided => YELLOW.bold(),
        _ => DIM,
    }
}

/// Everything after the summary, in colour. Each line of a student's text is indented within it,
/// so that none can pass for a line of the report.
fn details(check: &CheckReport) -> String {
    let mut blocks = Vec::new();
    if let Some(finding) = check.finding_under_comment() {
        blocks.push(format!("The grader found: {finding}\n"));
    }
    if let Some((_summary, rest)) = check.message.split_once('\n') {
        blocks.push(indented(rest, "  "));
    }
    if let Some(state) = &check.state {
        blocks.push(indented(state, "  "));
    }
    blocks.push(exchange_with_key(check));
    blocks.push(questions(check));
    if let Some(game) = &check.recorded {
        blocks.push(format!("This program's randomness cannot be pinned, so a replay draws another game.\nThe recorded game was:\n{}", indented(game, "  ")));
    }
    blocks.push(advice(check));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// The turn that went wrong, and what the signs in its diff mean.
fn exchange_with_key(check: &CheckReport) -> String {
    let mut exchange = diff_lines(&check.exchange);
    if check.exchange.iter().any(|line| line.side != Side::Both) {
        let expected = if check.expected_is_example {
            "one of the solution's games, for example"
        } else {
            "the right answer"
        };
        exchange += &format!("{DIM}(- is {expected}, + is this program's){DIM:#}\n");
    }
    exchange
}

fn questions(check: &CheckReport) -> String {
    let mut text = String::new();
    for question in check.open_questions() {
        text += &format!("{}\n{}", question.text(), indented(&question.example.text(), "  "));
    }
    if !text.is_empty() {
        text += &format!(
            "{DIM}(- is the solution's, + is this program's){DIM:#}\nPrint what the solution prints, and nobody has to decide.\n"
        );
    }
    text
}

fn advice(check: &CheckReport) -> String {
    let lines = [
        check.crash.as_ref().map(|crash| format!("The error is in {crash}")),
        check.cause.as_ref().map(|cause| format!("Every wrong answer fits one cause: {cause}.")),
        check.hint.as_ref().map(|hint| format!("Hint: {hint}")),
        check.replay.as_ref().map(|command| format!("Replay it: {}", one_line(command))),
    ];
    lines.into_iter().flatten().map(|line| line + "\n").collect()
}

/// A diff, in colour.
pub fn diff_lines(lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines {
        let style = match line.side {
            Side::Both => Style::new(),
            Side::Expected => GREEN,
            Side::Actual => RED,
        };
        let signed = format!("{} {}", line.sign(), line.text);
        text += &format!("{style}{}{style:#}\n", signed.trim_end());
        if !line.marks.is_empty() {
            text += &format!("  {}\n", line.marks.replace('^', &format!("{YELLOW}^{YELLOW:#}")));
        }
    }
    text
}

/// The summary and the details, with no colour.
pub fn plain(check: &CheckReport) -> String {
    let coloured = format!("{}\n\n{}", check.summary(), details(check));
    anstream::adapter::strip_str(&coloured).to_string().trim_end().into()
}

fn indented(text: &str, margin: &str) -> String {
    let mut indented = String::new();
    for line in text.lines() {
        indented += format!("{margin}{line}").trim_end();
        indented.push('\n');
    }
    indented
}
