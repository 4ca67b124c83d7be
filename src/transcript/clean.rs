//! From the bytes that a program wrote to the text that a player reads.

use super::ending::{Ending, Limit};
use crate::text::pattern;

/// Decodes a whole reply, and drops escape codes and the complaints of `system("pause")`.
pub fn clean(bytes: &[u8]) -> String {
    let mut text = String::from_utf8_lossy(bytes).into_owned();
    if text.contains(is_unwanted_control) {
        text = anstream::adapter::strip_str(&text).to_string();
        text.retain(|c| !is_unwanted_control(c));
    }
    // Looking for plain words first spares nearly every reply the pattern.
    if mentions(&text, &["not found", "Picked up", "terminal", "TERM"]) {
        let noise = pattern!(
            r"(?x-u) (/bin/|/usr/bin/)?(ba)?sh:\ ((line\ )?\d+:\ )?[!-~]+:\ (command\ )?not\ found\n
            | Picked\ up\ JAVA_TOOL_OPTIONS:[\ -~]*\n
            | '[a-z]+':\ unknown\ terminal\ type\.\n
            | TERM\ environment\ variable\ not\ set\.\n"
        );
        text = noise.replace_all(&text, "").into_owned();
    }
    text
}

fn is_unwanted_control(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
}

fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

/// Whether a program draws at places of its choice. Clearing the screen and going to its top left
/// corner is not that: the text still comes in the order in which it is read.
pub fn moves_cursor(bytes: &[u8]) -> bool {
    const ESCAPE: u8 = 0x1b;
    // It switches to the alternate screen, or goes to a row or a column beyond the first.
    bytes.contains(&ESCAPE)
        && pattern!(r"(?-u)\x1b\[(\?1049h|([2-9]|\d\d+)(;\d+)?[Hf]|\d*;([2-9]|\d\d+)[Hf])")
            .is_match(&String::from_utf8_lossy(bytes))
}

/// `reply` up to where a runtime starts to report a crash.
pub fn before_crash(reply: &str) -> &str {
    let report = pattern!(
        r#"(?m)Traceback \(most recent|Exception in thread "|terminate called|\*\*\* |^thread '|^(free|malloc|munmap_chunk)\(\)|^double free|^\S*\.[cm]?js:\d+$|^\S+: \S+:\d+: "#
    );
    report.find(reply).map_or(reply, |found| &reply[..found.start()])
}

/// `reply` without the program's own echo of `typed`, which line editors print.
pub fn without_echo<'a>(reply: &'a str, typed: &str) -> &'a str {
    reply.strip_prefix(typed).and_then(|rest| rest.strip_prefix('\n')).unwrap_or(reply)
}

/// What runtimes print about an exception that nothing caught.
const UNCAUGHT_EXCEPTION: &[&str] = &[
    "Traceback (most recent call last):",
    "\nSyntaxError: ",
    "\nIndentationError: ",
    "\nTabError: ",
    "Exception in thread \"",
    "\nNode.js v",
    " panicked at ",
    "ERROR: AddressSanitizer",
];
/// What a shell prints when a signal kills its program.
const KILLED_BY_SIGNAL: &[&str] =
    &["Segmentation fault", "Aborted", "Floating point exception", "Bus error"];
const OUT_OF_MEMORY: &[&str] =
    &["MemoryError", "std::bad_alloc", "out of memory", "memory allocation of"];
const OUT_OF_THREADS: &[&str] = &["can't start new thread", "unable to create native thread"];
const FILE_TOO_LARGE: &[&str] = &["File too large", "EFBIG"];

/// Tells an uncaught exception from an ordinary exit, and names the limit behind it if any.
pub fn explain(ending: Ending, last_words: &str) -> Ending {
    let ending = match ending {
        Ending::Exited(1..) if mentions(last_words, UNCAUGHT_EXCEPTION) => Ending::Exception,
        // A shell script passes on its program's death as 128 plus the signal.
        Ending::Exited(status @ 129..=159) if mentions(last_words, KILLED_BY_SIGNAL) => {
            Ending::Signal(status - 128)
        }
        other => other,
    };
    match ending {
        Ending::Exception | Ending::Signal(_) if mentions(last_words, OUT_OF_MEMORY) => {
            Ending::Over(Limit::Memory)
        }
        Ending::Exception if mentions(last_words, OUT_OF_THREADS) => Ending::Over(Limit::Processes),
        Ending::Exception if mentions(last_words, FILE_TOO_LARGE) => Ending::Over(Limit::FileSize),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn colour_and_shell_complaints_are_dropped() {
        let bytes = b"sh: 1: cls: not found\n\xa1\x1b[1;32m1\x1b[0m\t2\0\r\n\x1b]0;title\x07ok";
        assert_eq!(clean(bytes), "\u{fffd}1\t2\nok");
    }

    #[test]
    fn a_status_alone_is_no_crash() {
        assert_eq!(explain(Ending::Exited(1), "Bye"), Ending::Exited(1));
        assert_eq!(explain(Ending::Exited(139), "Bye"), Ending::Exited(139));
        let trace = "Traceback (most recent call last):";
        assert_eq!(explain(Ending::Exited(0), trace), Ending::Exited(0));
        assert_eq!(explain(Ending::Exited(1), trace), Ending::Exception);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_bytes_leave_a_control_character(bytes: Vec<u8>) {
            prop_assert!(!clean(&bytes).contains(is_unwanted_control));
        }

        #[test]
        fn coloured_text_is_the_text(text in "[ -~é░\t\n]{0,30}") {
            prop_assert_eq!(clean(format!("\x1b[1;31m{text}\x1b[0m").as_bytes()), text);
        }
    }
}
