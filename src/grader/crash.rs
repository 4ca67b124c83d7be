//! Reading a sanitizer's report for the student's file, the line and the kind of error.

use crate::submission::Source;
use crate::text::{clip, pattern};

pub const STACK_RAN_OUT: &str =
    "the stack ran out: recursion that is endless or too deep, or local arrays that are too large";
const LONGEST_CODE_LINE: usize = 120;

/// Such as `lab.c, line 12: a read or write outside a local array`, with that line of code.
///
/// Unless it `may_quote`, none of the report's own words are used.
pub fn locate(report: &str, sources: &[Source], may_quote: bool) -> Option<String> {
    let error = pattern!(
        r"(?m)^.*runtime error: (?<undefined>.*)|ERROR: AddressSanitizer: (?<memory>[\w-]+)"
    )
    .captures(report)?;
    let kind = match (error.name("memory").map(|name| name.as_str()), may_quote) {
        (Some(name), true) => format!("{} ({name})", in_plain_words(name)),
        (Some(name), false) => in_plain_words(name).into(),
        // Addresses differ from run to run, and mean nothing to a student.
        (None, true) => {
            pattern!(r" ?0x[0-9a-f]+").replace_all(error["undefined"].trim(), "").into_owned()
        }
        (None, false) => "an operation that C does not define".into(),
    };
    // The frames come innermost first, so the first that is the student's own is the place.
    let frames = report[error.get_match().start()..].lines();
    let (source, number, code) = frames.into_iter().find_map(|frame| place_in(frame, sources))?;
    Some(format!(
        "{}, line {number}: {kind}\n    {}",
        source.name,
        clip(code.trim(), LONGEST_CODE_LINE)
    ))
}

/// The student's file that a frame names, the number of the line, and that line.
fn place_in<'a>(frame: &str, sources: &'a [Source]) -> Option<(&'a Source, usize, &'a str)> {
    for source in sources {
        let Some((before, after)) = frame.split_once(&format!("{}:", source.base_name())) else {
            continue;
        };
        if before.is_empty() || before.ends_with([' ', '/']) {
            let number: usize = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            return Some((source, number, source.text.lines().nth(number.checked_sub(1)?)?));
        }
    }
    None
}

fn in_plain_words(kind: &str) -> &'static str {
    match kind {
        "SEGV" | "BUS" => "a read or write through a bad pointer",
        "stack-buffer-overflow" | "stack-buffer-underflow" | "dynamic-stack-buffer-overflow" => {
            "a read or write outside a local array"
        }
        "global-buffer-overflow" => "a read or write outside a global array",
        "heap-buffer-overflow" => "a read or write outside a vector or an allocated block",
        "heap-use-after-free" | "stack-use-after-return" | "stack-use-after-scope" => {
            "a use of memory that no longer exists"
        }
        "stack-overflow" => STACK_RAN_OUT,
        "FPE" => "a division by zero",
        "ABRT" => "an uncaught exception, a failed assertion or a call to abort",
        _ => "a memory error",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn located(report: &str, may_quote: bool) -> Option<String> {
        let source =
            Source { name: "lab.c".into(), text: "int a[2];\n  a[2] = 1;".into(), language: None };
        locate(report, &[source], may_quote)
    }

    #[test]
    fn the_place_is_the_innermost_frame_in_a_students_file() {
        let report =
            "ERROR: AddressSanitizer: SEGV on 0x0\n #0 in puts slab.c:9\n #1 in main ./lab.c:2";
        assert_eq!(
            located(report, true).unwrap(),
            "lab.c, line 2: a read or write through a bad pointer (SEGV)\n    a[2] = 1;"
        );
    }

    #[test]
    fn a_reports_own_words_can_be_withheld() {
        let report = "lab.c:2:3: runtime error: index 73311 out of bounds";
        assert!(located(report, true).unwrap().contains("73311"));
        assert!(!located(report, false).unwrap().contains("73311"));
    }
}
