//! From the bytes that a program wrote to the text that a player reads.

use super::{Ending, Limit};
use crate::text::pattern;

/// Decodes a whole reply, and drops escape codes and the complaints of `system("pause")`.
pub fn clean(bytes: &[u8]) -> String {
    let mut text = String::from_utf8_lossy(bytes).into_owned();
    if text.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
        text = anstream::adapter::strip_str(&text).to_string();
        text.retain(|c| !c.is_control() || c == '\n' || c == '\t');
    }
    if ["not found", "Picked up", "terminal", "TERM"].iter().any(|word| text.contains(word)) {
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

/// Whether a program draws at places of its choice. Clearing the screen and going to its top left
/// corner is not that: the text still comes in the order in which it is read.
pub fn moves_cursor(bytes: &[u8]) -> bool {
    bytes.contains(&0x1b)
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

/// Tells an uncaught exception from an ordinary exit, and names the limit behind it if any.
pub fn explain(ending: Ending, last_words: &str) -> Ending {
    let said = |signs: &[&str]| signs.iter().any(|sign| last_words.contains(sign));
    let thrown = || {
        said(&[
            "Traceback (most recent call last):",
            "\nSyntaxError: ",
            "\nIndentationError: ",
            "\nTabError: ",
            "Exception in thread \"",
            "\nNode.js v",
            " panicked at ",
            "ERROR: AddressSanitizer",
        ])
    };
    let ending = match ending {
        Ending::Exited(1..) if thrown() => Ending::Exception,
        // A shell script passes on its program's death as 128 plus the signal.
        Ending::Exited(status @ 129..=159)
            if said(&[
                "Segmentation fault",
                "Aborted",
                "Floating point exception",
                "Bus error",
            ]) =>
        {
            Ending::Signal(status - 128)
        }
        other => other,
    };
    match ending {
        Ending::Exception | Ending::Signal(_)
            if said(&[
                "MemoryError",
                "std::bad_alloc",
                "out of memory",
                "memory allocation of",
            ]) =>
        {
            Ending::Over(Limit::Memory)
        }
        Ending::Exception
            if said(&["can't start new thread", "unable to create native thread"]) =>
        {
            Ending::Over(Limit::Processes)
        }
        Ending::Exception if said(&["File too large", "EFBIG"]) => Ending::Over(Limit::FileSize),
        other => other,
    }
}

#[cfg(test)]
mod tests {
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
}
