//! Guessing games, with three guesses at a secret from 1 to 8.

use super::messages::passes;
use super::*;

const GUESSES: [i32; 3] = [4, 7, 2];

/// What a game says for a low guess, a high one, a win and a loss. Each `#` is the count or the secret.
type Words<'a> = [&'a str; 4];

const USUAL: Words = ["Too low.", "Too high.", "Correct! Guesses used: #", "You lose. It was #."];

fn play([low, high, win, loss]: Words, secret: i32) -> Transcript {
    let mut turns = Vec::new();
    for (used, guess) in (1..).zip(GUESSES) {
        let hint = if guess < secret { low } else { high }.replace('#', &(3 - used).to_string());
        let reply = if guess == secret {
            win.replace('#', &used.to_string()) + "\n"
        } else if used == 3 {
            format!("{hint}\n{}\n", loss.replace('#', &secret.to_string()))
        } else {
            format!("{hint}\nGuess: ")
        };
        turns.push((guess.to_string(), reply));
        if guess == secret {
            break;
        }
    }
    let turns: Vec<(&str, &str)> =
        turns.iter().map(|(typed, reply)| (&**typed, &**reply)).collect();
    Transcript::of("Guess: ", &turns)
}

fn read(solution: Words, program: Words) -> Vec<Reading> {
    let all_games = |words| (1..=8).map(|secret| play(words, secret)).collect::<Vec<_>>();
    let (right, own) = (all_games(solution), all_games(program));
    let solution = Solution::learn(std::slice::from_ref(&right), &right, &Comparison::default());
    let (answers, games) = (Answers::default(), Vec::from_iter(own.iter().map(|game| (0, game))));
    let reader = Reader::learn(&solution, &answers, &games);
    own.iter().map(|game| reader.read(0, game)).collect()
}

fn with_hints<'a>(low: &'a str, high: &'a str) -> Words<'a> {
    [low, high, USUAL[2], USUAL[3]]
}

#[test]
fn a_hint_passes_in_its_usual_reading_and_never_the_other_way_round() {
    for (low, high) in [
        ("low", "high"),
        ("Higher!", "Lower!"),
        ("Nope, not enough", "Nope, too much"),
        ("That's below my number", "That's above my number"),
        ("Go up", "Go down"),
        ("nope, its a bigger number", "nope, its a smaller number"),
        ("The black cat is higher", "The black cat is lower"),
        ("The cat is in a higher room", "The cat is in a lower room"),
        ("Too low\nGuesses left: #", "Too high\nGuesses left: #"),
    ] {
        for solution in [USUAL, with_hints("The cat is higher.", "The cat is lower.")] {
            assert!(all_clear(&read(solution, with_hints(low, high))), "{low}");
            assert!(!all_clear(&read(solution, with_hints(high, low))), "{low}");
        }
    }
}

#[test]
fn only_a_sure_hint_fails_the_other_way_round() {
    assert!(has_contradiction(&read(USUAL, with_hints("Go lower", "Go higher"))));
    assert!(!has_contradiction(&read(USUAL, with_hints("Lower", "Higher"))));
}

#[test]
fn the_solutions_games_show_what_its_bare_hints_mean() {
    let sure = with_hints("Your guess is too low", "Your guess is too high");
    assert!(all_clear(&read(with_hints("Higher", "Lower"), sure)));
    assert!(has_contradiction(&read(with_hints("Higher", "Lower"), with_hints(sure[1], sure[0]))));
    // This solution describes the guess.
    assert!(!has_contradiction(&read(with_hints("Lower", "Higher"), sure)));
}

#[test]
fn a_win_at_the_last_guess_is_not_taken_for_a_loss_with_the_same_number() {
    let own = ["Too low", "Too high", "You win after # tries!", "Out of tries, I had #."];
    assert!(all_clear(&read(USUAL, own)));
}

#[test]
fn outside_a_guessing_game_a_bare_comparison_is_no_hint() {
    assert!(!passes(["Too low", "Too high"], ["Higher", "Lower"]));
    let faults = ["The speed is too low", "The ping is too high"];
    assert!(!passes(faults, ["The ping is too low", "The speed is too high"]));
}

#[test]
fn the_right_numbers_do_not_clear_a_win_and_a_loss_that_are_swapped() {
    let with_endings = |win, loss| read(USUAL, [USUAL[0], USUAL[1], win, loss]);
    assert!(all_clear(&with_endings("Well done\nAttempts = #", "Sorry, you lost\nAnswer = #")));
    assert!(
        !with_endings("Sorry, you lost\nAttempts = #", "Well done\nAnswer = #")
            .iter()
            .any(Reading::is_clear)
    );
}

#[test]
fn words_that_may_describe_the_guess_are_not_taken_for_advice() {
    for (low, high) in [
        ("Try again your number is smaller", "Try again your number is bigger"),
        ("Sorry try again you are below the number", "Sorry try again you are above the number"),
        ("Guess below target", "Guess above target"),
        ("Entered number is lower", "Entered number is greater"),
        ("The given number is lower", "The given number is higher"),
        ("Your input is lower", "Your input is higher"),
        ("Wrong guess your number is lower", "Wrong guess your number is higher"),
    ] {
        assert!(!has_contradiction(&read(USUAL, with_hints(low, high))), "{low}");
        assert!(!all_clear(&read(USUAL, with_hints(high, low))), "{low}");
    }
}
