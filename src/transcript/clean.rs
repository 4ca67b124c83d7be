//! From the bytes that a program wrote to the text that a player reads.

use super::{Ending, Limit, last_line};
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

/// Whether `reply` stops at a line such as "Press Enter to continue", rather than at a prompt such
/// as "Type a guess and press Enter".
pub fn asks_for_key(reply: &str) -> bool {
    let line = last_line(reply).to_ascii_lowercase();
    asks_for_key_in_another_language(last_line(reply)) || (line.contains("enter") || line.contains("key") || line.contains("return"))
        && pattern!(r"(?-u)\b(press|hit|push|tap)\b[ -~]{0,8}\b(enter|return|key)\b|\b(enter|key)[]>)]? to (cont|go on|exit|close)")
            .is_match(&line)
        && !pattern!(r"(?-u)\b(and|then) +(press|hit|push|tap)|\b(after|when done|submit|confirm|send|again|or z+)\b")
            .is_match(&line)
}

/// The same request in the languages that courses most often use: a verb for pressing, close to a
/// name for the Enter key or for any key, with no "and" or "then" that would make it a prompt.
fn asks_for_key_in_another_language(line: &str) -> bool {
    const VERBS: [&str; 22] = [
        "puls",
        "presion",
        "pression",
        "oprim",
        "apert",
        "tecle",
        "appuy",
        "drück",
        "druk",
        "prem",
        "naciśnij",
        "wciśnij",
        "stiskn",
        "tryck",
        "tekan",
        "basın",
        "nhấn",
        "нажм",
        "натисн",
        "按",
        "押",
        "누르",
    ];
    const KEYS: [&str; 19] = [
        "enter",
        "entrée",
        "intro",
        "invio",
        "eingabe",
        "tecla",
        "touche",
        "tast",
        "toets",
        "klawisz",
        "kláves",
        "tangent",
        "tuş",
        "клавиш",
        "ввод",
        "回车",
        "任意键",
        "キー",
        "엔터",
    ];
    const AND_THEN: [&str; 9] =
        [" y ", " e ", " et ", " puis ", " und ", " en ", " и ", "后按", "て Enter"];
    let line = line.to_lowercase();
    VERBS.iter().any(|verb| line.contains(verb))
        && KEYS.iter().any(|key| line.contains(key))
        && !AND_THEN.iter().any(|word| line.contains(&word.to_lowercase()))
        // These verbs also start English words, as in "Enter the premium" and "Enter your pulse".
        && !line.trim_start().starts_with("enter")
        && !line.contains("your")
        && !line.contains(" the ")
}

/// A game's last reply without the prompt of a last wait for a key.
pub fn without_key_prompt(reply: &str) -> &str {
    let line = last_line(reply);
    if asks_for_key_in_another_language(line) {
        return &reply[..reply.trim_end().len() - line.len()];
    }
    let lower = line.to_ascii_lowercase();
    if !["enter", "key", "return"].iter().any(|word| lower.contains(word))
        || !pattern!(r"(?-u)\b(enter|return|key)\b").is_match(&lower)
        || pattern!(r"(?-u)again|another|y/n").is_match(&lower)
    {
        return reply;
    }
    // The prompt may share its line with the result, which ends in a count.
    let start = pattern!(r"(?-u)\d +[a-z]+?[ .!]*(press|hit|enter|type)")
        .captures(&lower)
        .and_then(|found| found.get(1))
        .map_or(0, |verb| verb.start());
    &reply[..reply.trim_end().len() - line.len() + start]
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
    fn a_pause_is_told_from_a_prompt() {
        assert!(asks_for_key("3 --\nPress Enter to continue..."));
        assert!(asks_for_key("Hit any key"));
        assert!(!asks_for_key("Type a guess and press Enter: "));
        assert!(!asks_for_key("Enter your move: "));
        for pause in ["Pulse Enter para salir", "Appuyez sur Entrée", "请按任意键继续. . ."]
        {
            assert!(asks_for_key(pause) && without_key_prompt(pause).is_empty(), "{pause}");
        }
        for prompt in ["Escribe un número y pulsa Enter:", "Please enter your pulse:"] {
            assert!(!asks_for_key(prompt), "{prompt}");
        }
    }

    #[test]
    fn only_the_key_prompt_leaves_the_last_reply() {
        assert_eq!(without_key_prompt("Done\nPress Enter to exit...\n"), "Done\n");
        assert_eq!(without_key_prompt("in 5 guessesPress any key"), "in 5 guesses");
        assert_eq!(without_key_prompt("Enter y to play again"), "Enter y to play again");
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
