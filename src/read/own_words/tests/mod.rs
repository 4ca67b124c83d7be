//! The whole reader, on made-up games.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::question::Topic;
use crate::transcript::compare::Comparison;
use crate::transcript::{Ending, Transcript};

const INPUTS: [i32; 6] = [2, 3, 7, 12, 25, 40];

fn games(prompt: &str, reply: impl Fn(i32) -> String) -> Vec<Transcript> {
    INPUTS
        .iter()
        .map(|&n| Transcript::of(prompt, &[(&n.to_string(), &(reply(n) + "\n"))]))
        .collect()
}

fn readings(solution: &[Transcript], program: &[Transcript], answers: &str) -> Vec<Reading> {
    let scripts: Vec<_> = solution.iter().map(|game| vec![game.clone()]).collect();
    let solution = Solution::learn(&scripts, solution, &Comparison::default());
    let (answers, games) =
        (Answers::parse(answers).unwrap(), Vec::from_iter(program.iter().enumerate()));
    let reader = Reader::learn(&solution, &answers, &games);
    games.iter().map(|(script, game)| reader.read(*script, game)).collect()
}

fn squares(reply: impl Fn(i32) -> String) -> Vec<Reading> {
    readings(
        &games("Number: ", |n| format!("The square is {}", n * n)),
        &games("Give me one> ", reply),
        "",
    )
}

fn parities(even: &str, odd: &str, answers: &str) -> Vec<Reading> {
    readings(&either("It is even.", "It is odd."), &either(even, odd), answers)
}

fn all_clear(readings: &[Reading]) -> bool {
    readings.iter().all(Reading::is_clear)
}

fn has_contradiction(readings: &[Reading]) -> bool {
    readings.iter().any(|reading| reading.contradiction.is_some())
}

#[test]
fn the_right_value_in_other_words_is_clear_and_misworded() {
    let readings = squares(|n| format!("{n} squared makes {}!", n * n));
    assert!(all_clear(&readings) && readings.iter().all(|reading| reading.misworded.is_some()));
}

#[test]
fn a_wrong_value_and_a_constant_are_contradictions_and_an_echo_is_no_answer() {
    assert!(has_contradiction(&squares(|n| format!("Square: {}", n + n))));
    assert!(has_contradiction(&squares(|_| "Square: 49".into())));
    assert!(!squares(|n| format!("Square: {n}")).iter().any(Reading::is_clear));
}

#[test]
fn a_further_number_is_one_question_for_the_assignment() {
    let readings = squares(|n| format!("Square {}, cube {}", n * n, n * n * n));
    assert!(!has_contradiction(&readings));
    assert_eq!(readings[2].questions[0].1.topic, Topic::FurtherNumbers);
}

#[test]
fn a_message_passes_by_its_telling_word_and_fails_by_its_rivals() {
    assert!(all_clear(&parities("Your number is EVEN", "Your number is ODD", "")));
    assert!(has_contradiction(&parities("Your number is odd", "Your number is even", "")));
}

#[test]
fn the_word_that_sets_a_message_apart_is_enough_unless_another_decides_its_meaning() {
    let sizes = either("The box is small.", "The box is large.");
    assert!(all_clear(&readings(&sizes, &either("Size: small", "Size: large"), "")));
    assert!(has_contradiction(&readings(&sizes, &either("Size: large", "Size: small"), "")));
    assert!(has_contradiction(&readings(&sizes, &either("It is large", "It is small"), "")));
    assert!(!all_clear(&readings(
        &either("Red wins", "Blue wins"),
        &either("Red loses", "Blue loses"),
        ""
    )));
    assert!(!all_clear(&readings(
        &either("Too low", "Too high"),
        &either("Aim low", "Aim high"),
        ""
    )));
}

fn either(even: &str, odd: &str) -> Vec<Transcript> {
    games("Number: ", |n| if n % 2 == 0 { even } else { odd }.into())
}

#[test]
fn a_yes_or_no_may_be_said_in_other_words() {
    let rides = either("You may ride.", "You may not ride.");
    assert!(all_clear(&readings(&rides, &either("ACCESS GRANTED", "ACCESS DENIED"), "")));
    assert!(has_contradiction(&readings(&rides, &either("Rejected", "Accepted"), "")));
    let leaps = either("It is a leap year.", "It is not a leap year.");
    assert!(all_clear(&readings(&leaps, &either("Leap: yes", "Leap: no"), "")));
    assert!(has_contradiction(&readings(&leaps, &either("Leap: no", "Leap: yes"), "")));
    let fits = either("The packet fits.", "The packet does not fit.");
    assert!(all_clear(&readings(
        &fits,
        &either("The packet goes in", "The packet won't go in"),
        ""
    )));
    assert!(all_clear(&readings(&leaps, &either("True", "False"), "")));
    let answers_another_question = either("Is it a common year?\nYes", "Is it a common year?\nNo");
    for unclear in [
        either("False", "True"),
        answers_another_question,
        either("Not a common year", "A common year"),
    ] {
        let readings = readings(&leaps, &unclear, "");
        assert!(!all_clear(&readings) && !has_contradiction(&readings));
    }
}

fn passes(solution: [&str; 2], program: [&str; 2]) -> bool {
    all_clear(&readings(&either(solution[0], solution[1]), &either(program[0], program[1]), ""))
}

#[test]
fn one_clause_may_say_the_message_if_no_other_speaks_against_it() {
    let parity = ["It is even.", "It is odd."];
    assert!(passes(parity, ["It is even, no remainder", "It is not even, so it is odd"]));
    assert!(passes(parity, ["Even", "Not even"]));
    assert!(!passes(parity, ["It is even, and it is odd", "It is odd"]));
    assert!(!passes(parity, ["Is it an even one? No", "Is it an odd one? No"]));
    let prime = ["It is prime.", "It is not prime."];
    assert!(!passes(prime, ["That one is prime", "That one is prime, that one is not prime"]));
    assert!(!passes(prime, ["That one is prime, that one is not prime", "That one is not prime"]));
}

#[test]
fn a_slip_of_spelling_passes_but_another_word_does_not() {
    assert!(passes(["Underweight", "Overweight"], ["You are under weight", "Overwieght"]));
    assert!(!passes(["Underweight", "Overweight"], ["You are over weight", "Underwieght"]));
    assert!(!passes(["Typical", "Rare"], ["Atypical", "Rare"]));
}

#[test]
fn an_order_to_go_higher_says_too_low_but_a_comparison_may_not() {
    let hints = ["Too low", "Too high"];
    assert!(passes(hints, ["Go higher!", "Try a smaller number"]));
    assert!(passes(hints, ["That is too small", "Too big"]));
    assert!(!passes(hints, ["Go lower", "Go higher"]));
    assert!(!passes(hints, ["Your guess is higher", "Your guess is lower"]));
}

#[test]
fn tone_counts_only_where_the_solution_gives_good_or_bad_news() {
    assert!(passes(["You may ride.", "You may not ride."], ["Enjoy!", "Sorry, too short"]));
    assert!(passes(["You win.", "You lose."], ["Congratulations!", "Bad luck"]));
    assert!(!passes(["You win.", "You lose."], ["Bad luck", "Congratulations!"]));
    assert!(!passes(["They clash.", "They do not clash."], ["Great!", "Sorry!"]));
}

#[test]
fn a_complaint_among_the_answers_does_not_make_their_heading_a_needed_word() {
    let sizes = |[large, extra, invalid]: [&'static str; 3]| {
        games("Weight: ", move |n| {
            if n < 5 {
                invalid
            } else if n < 20 {
                large
            } else {
                extra
            }
            .into()
        })
    };
    let solution = sizes(["Size: large", "Size: extra large", "Invalid weight"]);
    let passes = |own| all_clear(&readings(&solution, &sizes(own), ""));
    assert!(passes(["A large egg", "An extra large egg", "No such egg exists"]));
    assert!(!passes(["An extra large egg", "A large egg", "No such egg exists"]));
    assert!(!passes(["A large egg", "An extra large egg", "It is not large"]));
}

#[test]
fn the_number_of_the_next_turn_is_no_further_number() {
    let rounds = |heading: fn(usize) -> String| -> Vec<Transcript> {
        let game = |&n: &i32| {
            let reply = |turn: usize| format!("Square: {}\n{}\nNumber: ", n * n, heading(turn + 1));
            let typed = n.to_string();
            Transcript::of("Number: ", &[(&typed, &reply(1)), (&typed, &reply(2)), ("0", "Bye\n")])
        };
        INPUTS.iter().map(game).collect()
    };
    let solution = rounds(|_| String::new());
    assert!(all_clear(&readings(&solution, &rounds(|turn| format!("Round {turn}")), "")));
    assert!(!all_clear(&readings(&solution, &rounds(|turn| format!("Round {}", turn * 50)), "")));
}

#[test]
fn a_random_game_with_unread_draws_fails_only_if_no_outcome_fits() {
    let game = |draws: [usize; 4], says: &dyn Fn(usize) -> String, last: &str| {
        let hits = 10 + draws.iter().filter(|&&draw| draw == 0).count();
        let mut replies = draws.map(|draw| format!("{}\nShoot: ", says(draw)));
        replies[3] = format!("{}\n{last} {hits}\n", says(draws[3]));
        Transcript::of("Shoot: ", &replies.each_ref().map(|reply| ("x", reply.as_str())))
    };
    let all_draws = (0..81).map(|n| [n % 3, n / 3 % 3, n / 9 % 3, n / 27]);
    let side = |draw: usize| ["Left", "Middle", "Right"][draw].to_owned();
    let outcomes: Vec<Transcript> =
        all_draws.clone().map(|draws| game(draws, &side, "Score:")).collect();
    let solution =
        Solution::learn(std::slice::from_ref(&outcomes), &outcomes, &Comparison::default());
    let played: Vec<Transcript> = all_draws
        .map(|draws| game(draws, &|draw| format!("Zone {}", 10 + draw), "Score:"))
        .collect();
    let answers = Answers::default();
    let reader =
        Reader::learn(&solution, &answers, &Vec::from_iter(played.iter().map(|game| (0, game))));
    assert!(!has_contradiction(&Vec::from_iter(played.iter().map(|game| reader.read(0, game)))));
}

#[test]
fn a_small_value_may_be_spelled_out() {
    let solution = games("Day: ", |n| format!("It is in week {}", n % 4 + 1));
    let spelled = |names: [&'static str; 4]| {
        let program = games("Day: ", |n| format!("The {} week", names[n as usize % 4]));
        all_clear(&readings(&solution, &program, ""))
    };
    assert!(spelled(["first", "second", "third", "fourth"]));
    assert!(!spelled(["second", "first", "third", "fourth"]));
}

#[test]
fn a_program_that_mixes_up_its_own_two_answers_fails_in_any_language() {
    let program =
        games("Zahl: ", |n| if n % 2 == 0 && n != 12 { "gerade" } else { "ungerade" }.into());
    let readings = readings(&either("Even", "Odd"), &program, "");
    let failed: Vec<bool> =
        readings.iter().map(|reading| reading.contradiction.is_some()).collect();
    assert_eq!(failed, [false, false, false, true, false, false]);
}

#[test]
fn unknown_words_for_one_message_are_a_question_though_the_other_is_right() {
    let readings = parities("It is even.", "Banana", "");
    assert!(!all_clear(&readings) && !has_contradiction(&readings));
}

#[test]
fn a_result_is_read_from_the_players_side() {
    let results = either("You win!", "You lose.");
    assert!(all_clear(&readings(&results, &either("Player wins", "The computer wins"), "")));
    assert!(has_contradiction(&readings(&results, &either("Computer wins", "Player wins"), "")));
    assert!(!has_contradiction(&readings(&results, &either("Robot loses", "Robot wins"), "")));
    assert!(!all_clear(&readings(&results, &either("Robot wins", "Robot loses"), "")));
}

#[test]
fn each_line_of_a_reply_is_judged_and_asked_about_on_its_own() {
    let two_lines = |even: &str, odd: &str, small: &str, large: &str| {
        games("Number: ", |n| {
            format!(
                "{}\n{}",
                if n % 2 == 0 { even } else { odd },
                if n < 10 { small } else { large }
            )
        })
    };
    let solution = two_lines("It is even.", "It is odd.", "It is small.", "It is large.");
    assert!(all_clear(&readings(
        &solution,
        &two_lines("Even!", "Odd!", "Size: small", "Size: large"),
        ""
    )));
    assert!(has_contradiction(&readings(
        &solution,
        &two_lines("Even", "Odd", "Large", "Small"),
        ""
    )));
    let asked = readings(&solution, &two_lines("Even", "Odd", "Tiny", "Huge"), "");
    let questions = asked.iter().flat_map(|reading| &reading.questions);
    let about: BTreeSet<&str> = questions.map(|(_, question)| question.program.as_str()).collect();
    assert_eq!(about, ["Huge", "Tiny"].into());
}

#[test]
fn a_line_that_shares_a_word_with_a_later_summary_is_not_taken_for_it() {
    let shots = |goal: &str, summary: &str| -> Vec<Transcript> {
        let game = |&n: &i32| {
            let result = if n % 2 == 0 { goal } else { "Saved!" };
            let (first, last) =
                (format!("{result}\nShot: "), format!("{result}\n{summary} {}\n", n * n));
            Transcript::of("Shot: ", &[(&n.to_string(), &first), ("1", &last)])
        };
        INPUTS.iter().map(game).collect()
    };
    assert!(all_clear(&readings(
        &shots("Goal!", "Goals:"),
        &shots("It's a GOAL", "You scored"),
        ""
    )));
}

#[test]
fn a_time_without_its_leading_zero_does_not_pass() {
    let solution = games("Laps: ", |n| format!("Pace: {}:{:02}", n + 50, n * 3 % 11));
    assert!(!all_clear(&readings(
        &solution,
        &games("Laps: ", |n| format!("Took {}:{}", n + 50, n * 3 % 11)),
        ""
    )));
    let in_words = games("Laps: ", |n| format!("{} min {} s", n + 50, n * 3 % 11));
    assert!(all_clear(&readings(&solution, &in_words, "")));
}

#[test]
fn a_summary_after_computed_text_may_be_in_other_words() {
    let tags = |label: &str, summary: &str| -> Vec<Transcript> {
        let game = |(count, letter): (usize, char)| {
            let (word, last) = (format!("{letter}at"), format!("{summary} {}\n", count + 30));
            let reply = format!("{label} {}\nWord: ", word.to_uppercase());
            Transcript::of("Word: ", &[(&word, &reply), ("end", &last)])
        };
        ('a'..='t').enumerate().map(game).collect()
    };
    assert!(all_clear(&readings(&tags("Tag:", "Tags made:"), &tags("Yours is", "That makes"), "")));
}

#[test]
fn a_small_count_beside_computed_text_is_a_value_and_no_part_of_that_text() {
    let tags = |reply: fn(String, usize) -> String| -> Vec<Transcript> {
        let game = |(at, letter): (usize, char)| {
            let word = format!("{letter}at");
            Transcript::of("Word: ", &[(&word, &reply(word.to_uppercase(), at % 3 + 1))])
        };
        ('a'..='t').enumerate().map(game).collect()
    };
    let solution = tags(|tag, count| format!("Tag: {tag}\nWords: {count}\n"));
    let read = |reply| readings(&solution, &tags(reply), "");
    assert!(all_clear(&read(|tag, count| format!("It is {tag}, from {count} words\n"))));
    assert!(has_contradiction(&read(|tag, count| format!("It is {tag}\n{} words\n", count + 1))));
}

#[test]
fn a_last_complaint_may_be_in_other_words_but_an_answer_may_not_be_a_complaint() {
    let passes =
        |right, own| all_clear(&readings(&either("Fine", right), &either("Fine", own), ""));
    assert!(passes("That is not a possible reading.", "Invalid level"));
    assert!(!passes("It is not charged.", "Invalid level"));
}

#[test]
fn a_missing_remark_does_not_pass_beside_a_right_value() {
    let scores = |remark: &str| {
        games("Number: ", |n| format!("Score: {}\n{}", n * n, if n > 20 { remark } else { "" }))
    };
    assert!(all_clear(&readings(&scores("Perfect!"), &scores("Full marks"), "")));
    assert!(!all_clear(&readings(&scores("Perfect!"), &scores(""), "")));
}

#[test]
fn numbers_under_each_others_labels_fail_in_a_programs_own_sentences_too() {
    let solution = games("Pay: ", |n| format!("Tax: {}\nNet pay: {}", n * 3, n * 7));
    let program = games("Pay: ", |n| format!("Your tax is {}\nYour net is {}", n * 7, n * 3));
    assert!(has_contradiction(&readings(&solution, &program, "")));
    let borrows_a_word = games("Pay: ", |n| format!("Deducted: {}\nAfter tax: {}", n * 3, n * 7));
    assert!(all_clear(&readings(&solution, &borrows_a_word, "")));
}

#[test]
fn a_move_that_the_computer_also_makes_is_no_echo() {
    const MOVES: [&str; 3] = ["rock", "paper", "scissors"];
    let all_games = |says: &str, shift: usize| -> Vec<Transcript> {
        let game = |at: usize| {
            let reply = format!("{says} {}\n", MOVES[(at / 3 + shift) % 3]);
            Transcript::of("Move: ", &[(MOVES[at % 3], &reply)])
        };
        (0..9).map(game).collect()
    };
    let solution = all_games("Computer plays", 0);
    assert!(all_clear(&readings(&solution, &all_games("I chose", 0), "")));
    let shifted = readings(&solution, &all_games("I chose", 1), "");
    assert!(shifted.iter().all(|reading| reading.contradiction.is_some()));
}

#[test]
fn a_menu_that_comes_again_is_part_of_the_prompt() {
    let game = |menu: &str, unknown: &str, total: &str, bye: &str| {
        let turns = [
            ("9", format!("{unknown}\n{menu}")),
            ("1", "How many? ".into()),
            ("5", menu.into()),
            ("2", format!("{total} 5\n{menu}")),
            ("0", bye.into()),
        ];
        [Transcript::of(
            menu,
            &Vec::from_iter(turns.iter().map(|(typed, reply)| (*typed, reply.as_str()))),
        )]
    };
    let solution =
        game("1) Add  2) Show  0) Quit\nChoice: ", "Unknown choice.", "Total:", "Goodbye.\n");
    let program = game("Press 1 to add\nPress 2 to see\n> ", "Sorry?!", "Your total is", "");
    assert!(all_clear(&readings(&solution, &program, "")));
}

#[test]
fn a_mark_on_another_square_is_no_mere_punctuation() {
    let boards =
        |even: &str, odd: &str| games("Move: ", |n| if n % 2 == 0 { even } else { odd }.into());
    assert!(has_contradiction(&readings(
        &boards("O..\n.X.", "X..\n..O"),
        &boards(".O.\n.X.", "X..\n..O"),
        ""
    )));
}

#[test]
fn one_message_for_both_or_both_at_once_never_passes() {
    assert!(!all_clear(&parities("Even", "Even", "")));
    assert!(!all_clear(&parities("Even. Odd.", "Even. Odd.", "")));
    assert!(!all_clear(&parities("Not even", "Not odd", "")));
}

#[test]
fn strange_words_are_asked_about_and_an_answer_settles_them() {
    let asked = parities("Pair", "Impair", "");
    assert!(!has_contradiction(&asked));
    let questions = asked.iter().flat_map(|reading| &reading.questions);
    let yes: String = questions.map(|(_, question)| how_to_answer(question) + "\n").collect();
    assert!(!yes.is_empty() && all_clear(&parities("Pair", "Impair", &yes)));
    assert!(has_contradiction(&parities("Pair", "Impair", &yes.replace("true", "false"))));
}

#[test]
fn asking_for_more_at_the_end_is_a_question() {
    let solution = games("Number: ", |n| format!("The square is {}", n * n));
    let mut program = games("Number: ", |n| format!("The square is {}\nAnother one?", n * n));
    for game in &mut program {
        game.ending = Ending::Waiting;
    }
    assert_eq!(readings(&solution, &program, "")[0].questions[0].1.topic, Topic::AsksForMore);
    assert!(all_clear(&readings(
        &solution,
        &program,
        "[[answer]]\nquestion = 'asks-for-more'\nallowed = true"
    )));
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn any_text_can_be_read_against_any_other(
        right in prop::collection::vec("(.|[-+.,:#*07 \n]|not |is ){0,16}", 3),
        given in prop::collection::vec("(.|[-+.,:#*07 \n]|not |is ){0,16}", 3),
    ) {
        let game = |texts: &[String]| [Transcript::of(&texts[0], &[("7", &texts[1]), ("né", &texts[2])])];
        prop_assert_eq!(readings(&game(&right), &game(&given), "").len(), 1);
    }
}
