//! Reading a sanitizer's report for the student's file, the line and the kind of error.

use crate::submission::Source;
use crate::text::{clip, pattern};

pub const STACK_RAN_OUT: &str =
    "the stack ran out: recursion that is endless or too deep, or local arrays that are too large";

/// Such as `moo.c, line 12: a read or write past the end of a local array`, with that line.
///
/// Unless it `may_quote`, none of the report's own words are used: the program can forge them.
pub fn locate(report: &str, sources: &[Source], may_quote: bool) -> Option<String> {
    let found = pattern!(r"(?m)^.*runtime error: (.*)|ERROR: AddressSanitizer: ([\w-]+)")
        .captures(report)?;
    let kind = match found.get(2).map(|kind| kind.as_str()) {
        name if !may_quote => {
            name.map_or("an operation that C does not define", in_plain_words).into()
        }
        Some(name) => format!("{} ({name})", in_plain_words(name)),
        None => pattern!(r" ?0x[0-9a-f]+").replace_all(found[1].trim(), "").into_owned(),
    };
    // The innermost frame that is the student's own.
    let place = |line: &str| {
        let (source, rest) = sources.iter().find_map(|source| {
            let name = format!("{}:", source.base_name());
            let (before, rest) = line.split_once(&name)?;
            (before.is_empty() || before.ends_with([' ', '/'])).then_some((source, rest))
        })?;
        let number: usize = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let code = source.text.lines().nth(number.checked_sub(1)?)?;
        Some(format!("{}, line {number}: {kind}\n    {}", source.name, clip(code.trim(), 120)))
    };
    report[found.get_match().start()..].lines().find_map(place)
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
