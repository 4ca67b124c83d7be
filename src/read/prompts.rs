//! Questions that are no part of a game: a pause, a name, "play again?".

use crate::text::pattern;
use crate::transcript::{Ending, Transcript, last_line};

/// Whether `reply` stops at a pause such as "Press Enter to continue", and not at a prompt such as
/// "Type a guess and press Enter".
pub fn asks_for_key(reply: &str) -> bool {
    let line = last_line(reply);
    asks_for_key_in_english(&line.to_ascii_lowercase()) || asks_for_key_in_another_language(line)
}

fn asks_for_key_in_english(line: &str) -> bool {
    let request = pattern!(
        r"(?-u)\b(press|hit|push|tap)\b[ -~]{0,8}\b(enter|return|key)\b|\b(enter|key)[]>)]? to (cont|go on|exit|close)"
    );
    let wants_more_than_a_key = pattern!(
        r"(?-u)\b(and|then) +(press|hit|push|tap)|\b(after|when done|submit|confirm|send|again|or z+)\b"
    );
    // Most lines name no key, and this spares them the patterns.
    has_any(line, &["enter", "key", "return"])
        && request.is_match(line)
        && !wants_more_than_a_key.is_match(line)
}

/// The same request in the languages that courses most often use: a verb for pressing, a name for
/// the Enter key or for any key, and no "and" or "then" that would make it a prompt.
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
        [" y ", " e ", " et ", " puis ", " und ", " en ", " и ", "后按", "て enter"];
    let line = line.to_lowercase();
    // The verbs also start English words, as in "Enter the premium" and "Enter your pulse".
    let is_english = line.trim_start().starts_with("enter") || has_any(&line, &["your", " the "]);
    !is_english && has_any(&line, &VERBS) && has_any(&line, &KEYS) && !has_any(&line, &AND_THEN)
}

fn has_any(line: &str, pieces: &[&str]) -> bool {
    // Every reply comes here, and looking for one byte is far quicker than looking for a word.
    let may_have = |piece: &str| line.as_bytes().contains(&piece.as_bytes()[0]);
    pieces.iter().any(|piece| may_have(piece) && line.contains(piece))
}

/// A game's last reply without the prompt of a last wait for a key.
pub fn without_key_prompt(reply: &str) -> &str {
    let line = last_line(reply);
    let line_start = reply.trim_end().len() - line.len();
    if asks_for_key_in_another_language(line) {
        return &reply[..line_start];
    }
    let line = line.to_ascii_lowercase();
    let names_a_key = has_any(&line, &["enter", "key", "return"])
        && pattern!(r"(?-u)\b(enter|return|key)\b").is_match(&line);
    if !names_a_key || has_any(&line, &["again", "another", "y/n"]) {
        return reply;
    }
    // The prompt may share its line with a result that ends in a count: "in 5 guessesPress any key".
    let after_a_count = pattern!(r"(?-u)\d +[a-z]+?[ .!]*(press|hit|enter|type)").captures(&line);
    let prompt_start = after_a_count.and_then(|found| found.get(1)).map_or(0, |verb| verb.start());
    &reply[..line_start + prompt_start]
}

/// Whether `reply` stops at a last pause, or at an offer of another game.
pub fn asks_to_leave(reply: &str) -> bool {
    let line = last_line(reply).to_ascii_lowercase();
    let offers_another_game =
        has_any(&line, &["play", "another", "new game", "more", "y/n", "yes"])
            && pattern!(
                r"(?-u)play (it )?again|replay|(another|new|one more) (game|round)|y/n|yes/no"
            )
            .is_match(&line);
    asks_for_key(reply) || offers_another_game
}

/// Whether the game is plainly over after `turn`, though the program may still wait.
///
/// Any yes-or-no question counts, so this is only for games that never ask one.
pub fn is_over(game: &Transcript, turn: usize) -> bool {
    // "Starting a new game" may be an opening, and no game is over before it has begun.
    game.ending_after(turn) != Ending::Waiting || turn > 0 && asks_to_leave(game.reply(turn))
}

/// What the grader calls itself when a program asks for a name.
pub const PLAYER_NAME: &str = "Ada";

pub fn asks_for_name(reply: &str) -> bool {
    has_any(&last_line(reply).to_ascii_lowercase(), &["your name", "name:", "name?"])
}

/// What to type at a question that is no part of the game, if `reply` stops at one.
pub fn answer_to_side_question(reply: &str, is_opening: bool) -> Option<&'static str> {
    let line = last_line(reply).to_ascii_lowercase();
    if asks_for_key(reply) {
        Some("")
    } else if !is_opening {
        None
    } else if asks_for_name(reply) {
        Some(PLAYER_NAME)
    } else if has_any(&line, &["y/n", "y or n"]) {
        Some("y")
    } else if has_any(&line, &["yes/no", "yes or no"]) {
        Some("yes")
    } else if !line.contains("guess") {
        menu_item_that_plays(reply)
    } else {
        None
    }
}

/// The number of the item that starts the game, if `reply` has a menu that is not yet answered.
fn menu_item_that_plays(reply: &str) -> Option<&'static str> {
    const NUMBERS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let items = pattern!(r"(?im-u)^[ \[(]*(\d)[]).: -]+(play|start|new game)");
    let found = items.captures(reply)?;
    let number = NUMBERS.into_iter().find(|number| *number == &found[1])?;
    if number == "1" {
        return Some(number);
    }
    // Numbered rules may say "3. Play until you win", so a later item needs other signs of a menu.
    let is_menu = pattern!(r"(?im-u)^[ \[(]*\w[]).: -]+(quit|exit)").is_match(reply)
        || has_any(
            &last_line(reply).to_ascii_lowercase(),
            &["choice", "choose", "select", "option"],
        );
    // An answer stays in the reply, after its prompt, and the next prompt is the game's own.
    let is_answered = reply[found.get(0)?.end()..].lines().any(|line| {
        line.strip_suffix(number)
            .is_some_and(|prompt| prompt.is_empty() || prompt.trim_end().ends_with([':', '>', '?']))
    });
    (is_menu && !is_answered).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_told_from_a_prompt() {
        for pause in [
            "3 --\nPress Enter to continue...",
            "Hit any key",
            "Pulse Enter para salir",
            "Appuyez sur Entrée",
            "请按任意键继续. . .",
        ] {
            assert!(asks_for_key(pause), "{pause}");
        }
        for prompt in [
            "Type a guess and press Enter: ",
            "Enter your move: ",
            "Escribe un número y pulsa Enter:",
            "Please enter your pulse:",
        ] {
            assert!(!asks_for_key(prompt), "{prompt}");
        }
    }

    #[test]
    fn only_the_key_prompt_leaves_the_last_reply() {
        assert_eq!(without_key_prompt("Done\nPress Enter to exit...\n"), "Done\n");
        assert_eq!(without_key_prompt("Fin\nPulse Enter para salir"), "Fin\n");
        assert_eq!(without_key_prompt("in 5 guessesPress any key"), "in 5 guesses");
        assert_eq!(without_key_prompt("Enter y to play again"), "Enter y to play again");
    }

    #[test]
    fn a_name_and_a_menu_are_answered_only_at_the_opening() {
        assert_eq!(answer_to_side_question("What is your name? ", true), Some("Ada"));
        assert_eq!(answer_to_side_question("1. Play\n2. Quit\n> ", true), Some("1"));
        assert_eq!(answer_to_side_question("Play again (y/n)? ", false), None);
        assert_eq!(answer_to_side_question("Press Enter", false), Some(""));
    }

    #[test]
    fn an_offer_of_another_game_ends_one_but_not_at_the_opening() {
        let game = Transcript::of(
            "Starting a new game.\n",
            &[("1", "No.\nGuess? "), ("2", "Yes!\nPlay again? "), ("n", "")],
        );
        assert_eq!([0, 1, 2].map(|turn| is_over(&game, turn)), [false, false, true]);
    }

    #[test]
    fn the_item_that_plays_is_chosen_wherever_it_stands() {
        let menu = "1) How to play\n2) Start game\n3) Quit\nChoice: ";
        assert_eq!(answer_to_side_question(menu, true), Some("2"));
        assert_eq!(answer_to_side_question(&format!("{menu}2\n> "), true), None);
        assert_eq!(answer_to_side_question("1. Think\n2. Play until you win\n> ", true), None);
    }

    #[test]
    fn an_opening_question_gets_yes_as_it_spells_it() {
        assert_eq!(answer_to_side_question("Ready? (yes/no) ", true), Some("yes"));
        assert_eq!(answer_to_side_question("Ready, Y or N? ", true), Some("y"));
    }
}
