//! Moo, the game of bulls and cows.
//!
//! `playing` types the guesses, `reading` works out what the replies say, and `checks` holds that
//! against the rules. `judge` takes a program through the three in turn.

mod check;
mod checks;
mod deduction;
mod functions;
mod judge;
#[cfg(test)]
mod made_up;
mod mistakes;
mod playing;
mod reading;
mod scoring;
mod wording;

use super::built_in::BuiltIn;
use crate::text::pattern;
use crate::transcript::Transcript;
use judge::MooJudge;

pub static GAME: BuiltIn = BuiltIn {
    name: check::ASSIGNMENT,
    load_judge: |folder, manifest, strict| Ok(Box::new(MooJudge::load(folder, manifest, strict)?)),
    takes_repeats: true,
    skeleton: ("moo.cpp", include_str!("skeleton.cpp")),
    provide: Default::default,
    is_mentioned_in: |text| {
        pattern!(r"(^|[^a-z])(moo|bulls?|cows?|initialize_secret)([^a-z]|$)").is_match(text)
    },
    trial_inputs: &[&["0 0 0 0", "1 2 3 4"], &["0000", "1234"]],
    is_played_in: cheat_code_shows_digits,
};

/// Whether the reply to the cheat code has four digits that the next reply lacks.
fn cheat_code_shows_digits(game: &Transcript) -> bool {
    if game.exchanges.len() != 2 || !game.exchanges[0].typed.starts_with('0') {
        return false;
    }
    pattern!(r"(?-u)\d([ ,-]*\d){3}").find_iter(game.reply(1)).any(|digits| {
        let is_echo = !digits.as_str().contains(|c| ('1'..='9').contains(&c));
        !is_echo && !game.reply(2).contains(digits.as_str())
    })
}

#[test]
fn an_echo_of_the_cheat_code_is_no_sign_of_moo() {
    let game = |reply| Transcript::of("", &[("0 0 0 0", reply), ("1 2 3 4", "No")]);
    assert!(cheat_code_shows_digits(&game("It is 1678")));
    assert!(!cheat_code_shows_digits(&game("You typed 0 0 0 0")));
}
