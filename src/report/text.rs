//! The report for a terminal.

use anstyle::{AnsiColor, Style};

use super::{CheckReport, Report};
use crate::text::one_line;
use crate::transcript::diff::{Line, Side};
use crate::verdict::Status;

const GREEN: Style = AnsiColor::Green.on_default();
const RED: Style = AnsiColor::Red.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn render(report: &Report, title: &str) -> String {
    let mut out = format!("{BOLD}{} - {title}{BOLD:#}\n\n", one_line(&report.name));
    let width = report
        .checks
        .iter()
        .map(|check| one_line(&check.id).chars().count())
        .max()
        .unwrap_or(0)
        .max(9);
    for check in &report.checks {
        let style = match check.status {
            Status::Passed => GREEN,
            Status::Failed if !check.extra => RED.bold(),
            Status::Undecided => YELLOW.bold(),
            _ => DIM,
        };
        let (label, id) = (check.label(), one_line(&check.id));
        out += &format!("  {style}{label:4}{style:#}  {id:width$}  {}\n", summary(check));
        let details = details(check);
        if !details.is_empty() {
            out += &format!("\n{}\n", indented(&details, "        "));
        }
    }
    for note in &report.notes {
        out += &format!(
            "{}  Note: {}",
            if out.ends_with("\n\n") { "" } else { "\n" },
            indented(&crate::text::printable(note), "        ").trim_start()
        );
    }
    format!("{}\n\n  {BOLD}{}{BOLD:#}\n", out.trim_end(), report.mark())
}

/// The first line of a check's message.
pub fn summary(check: &CheckReport) -> String {
    let first = check.message.lines().next().unwrap_or_default();
    match check.status {
        Status::Passed if check.extra => format!("extra credit, +{}: {first}", check.points),
        Status::Failed | Status::Blocked if check.extra => {
            format!("extra credit, not earned: {first}")
        }
        _ => first.into(),
    }
}

/// Everything after the summary, in colour. Each line of a student's text is indented within it,
/// so that none can pass for a line of the report.
fn details(check: &CheckReport) -> String {
    let mut blocks =
        vec![indented(check.message.split_once('\n').map_or("", |(_, rest)| rest), "  ")];
    blocks.extend(check.state.iter().map(|state| indented(state, "  ")));
    let mut exchange = diff_lines(&check.exchange);
    if check.exchange.iter().any(|line| line.side != Side::Both) {
        let expected = if check.expected_is_example {
            "one of the solution's games, for example"
        } else {
            "the right answer"
        };
        exchange += &format!("{DIM}(- is {expected}, + is this program's){DIM:#}\n");
    }
    blocks.push(exchange);
    blocks.extend(check.recorded.iter().map(|game| {
        format!("This program's randomness cannot be pinned, so a replay draws another game.\nThe recorded game was:\n{}", indented(game, "  "))
    }));
    let advice = [
        check.crash.as_ref().map(|crash| format!("The error is in {crash}")),
        check.cause.as_ref().map(|cause| format!("Every wrong answer fits one cause: {cause}.")),
        check.hint.as_ref().map(|hint| format!("Hint: {hint}")),
        check.comment.as_ref().map(|comment| format!("From your instructor: {comment}")),
        check.replay.as_ref().map(|command| format!("Replay it: {}", one_line(command))),
    ];
    blocks.push(advice.into_iter().flatten().map(|line| line + "\n").collect());
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

pub fn diff_lines(lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines {
        let style = match line.side {
            Side::Both => Style::new(),
            Side::Expected => GREEN,
            Side::Actual => RED,
        };
        text +=
            &format!("{style}{}{style:#}\n", format!("{} {}", line.sign(), line.text).trim_end());
        if !line.marks.is_empty() {
            text += &format!("  {}\n", line.marks.replace('^', &format!("{YELLOW}^{YELLOW:#}")));
        }
    }
    text
}

/// The summary and the details, with no colour.
pub fn plain(check: &CheckReport) -> String {
    anstream::adapter::strip_str(&format!("{}\n\n{}", summary(check), details(check)))
        .to_string()
        .trim_end()
        .into()
}

fn indented(text: &str, margin: &str) -> String {
    text.lines().map(|line| format!("{}\n", format!("{margin}{line}").trim_end())).collect()
}
