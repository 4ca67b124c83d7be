//! Messages and their rivals.

use std::collections::BTreeSet;

use super::*;

fn parities(even: &str, odd: &str, answers: &str) -> Vec<Reading> {
    readings(&either("It is even.", "It is odd."), &either(even, odd), answers)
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

pub fn either(even: &str, odd: &str) -> Vec<Transcript> {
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
        either("Not a short year", "A short year"),
    ] {
        let readings = readings(&leaps, &unclear, "");
        assert!(!all_clear(&readings) && !has_contradiction(&readings));
    }
}

pub fn passes(solution: [&str; 2], program: [&str; 2]) -> bool {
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
fn higher_says_too_low_or_too_high_if_it_is_clear_what_is_higher() {
    let hints = ["Too low", "Too high"];
    assert!(passes(hints, ["Go higher!", "Try a smaller number"]));
    assert!(passes(hints, ["That is too small", "Too big"]));
    assert!(passes(hints, ["My number is higher", "Your guess was higher than the number"]));
    assert!(!passes(hints, ["The number is higher", "The number is lower"]));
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

pub fn three_ways(prompt: &str, [low, middle, high]: [&str; 3]) -> Vec<Transcript> {
    let reply = |n| match n {
        ..5 => low,
        5..20 => middle,
        _ => high,
    };
    games(prompt, |n| reply(n).into())
}

#[test]
fn any_answer_may_name_what_the_prompt_asked_for() {
    let solution = three_ways("Month: ", ["Invalid month", "It is summer", "It is winter"]);
    let read = |own| readings(&solution, &three_ways("Month: ", own), "");
    assert!(all_clear(&read(["Invalid month", "That month is in summer", "A winter month"])));
    assert!(!all_clear(&read(["Invalid month", "A winter month", "That month is in summer"])));
    assert!(!all_clear(&read(["Invalid month", "Invalid summer month", "A winter month"])));
}

#[test]
fn an_answer_need_not_name_what_the_prompt_asked_for() {
    let solution = three_ways("Weight: ", ["You are thin", "Your weight is normal", "You are big"]);
    let read = |own| readings(&solution, &three_ways("Kilos: ", own), "");
    assert!(all_clear(&read(["Thin", "Normal", "Big"])));
    assert!(has_contradiction(&read(["Thin", "Normal", "Normal"])));
    assert!(!all_clear(&read(["Thin", "Weight", "Big"])));
}

#[test]
fn a_prompts_words_still_count_where_they_are_the_answers() {
    let solution = three_ways("Heads or tails? ", ["Heads, well done", "Tails, hard luck", "Edge"]);
    let own = ["Tails, not heads. Well done", "Tails, hard luck", "Edge"];
    assert!(!all_clear(&readings(&solution, &three_ways("Call: ", own), "")));
    let without_sides = ["Very well done", "Such hard luck", "Edge"];
    assert!(!all_clear(&readings(&solution, &three_ways("Call: ", without_sides), "")));
}

#[test]
fn to_may_be_a_slip_for_too() {
    assert!(passes(["Too low", "Too high"], ["To low", "Your guess is to high"]));
    assert!(!passes(["Too low", "Too high"], ["To high", "To low"]));
    assert!(passes(["Sorted: low, high", "Unsorted"], ["Sorted low to high", "Unsorted"]));
}

#[test]
fn the_only_denial_may_be_in_other_words_if_it_denies_the_same_thing() {
    let kinds = |none| three_ways("Sides: ", [none, "An acute triangle", "An obtuse triangle"]);
    let passes = |own| all_clear(&readings(&kinds("They do not form a triangle"), &kinds(own), ""));
    assert!(passes("Impossible triangle") && passes("Sorry, those can't make a triangle"));
    assert!(!passes("Not an acute triangle"));
    assert!(!passes("Not an impossible triangle"));
    assert!(!passes("Not a square"));
}

#[test]
fn two_typed_numbers_in_the_other_order_turn_a_comparison_round() {
    let comparing = |more: &str, less: &str| -> Vec<Transcript> {
        let game = |&n: &i32| {
            let (first, second) = (n.to_string(), (n % 4 + 13).to_string());
            let line = if n > 20 { more } else { less }.replace('A', &first).replace('B', &second);
            Transcript::of("One: ", &[(&first, "Another: "), (&second, &(line + "\n"))])
        };
        INPUTS.iter().map(game).collect()
    };
    let solution = comparing("A is greater than B", "A is less than B");
    let read = |more, less| readings(&solution, &comparing(more, less), "");
    assert!(all_clear(&read("A is greater than B", "B is bigger than A")));
    assert!(all_clear(&read("A > B", "A is less then B")));
    assert!(has_contradiction(&read("B is greater than A", "B is less than A")));
    assert!(has_contradiction(&read("A < B", "A > B")));
    let solution = comparing("A beats B", "A trails B");
    let unknown = readings(&solution, &comparing("B trails A", "B beats A"), "");
    assert!(!has_contradiction(&unknown));
    assert!(unknown[0].questions[0].1.program.contains("other order"));
    assert!(!readings(&solution, &comparing("B beats A", "B trails A"), "")[0].is_clear());
}

#[test]
fn a_constant_verdict_beside_a_right_value_fails_or_is_quoted() {
    let sizes = |small: &str, large: &str| {
        games("Side: ", |n| format!("Area: {}\n{}", n * n, if n < 10 { small } else { large }))
    };
    let read = |always| readings(&sizes("Small", "Large"), &sizes(always, always), "");
    assert!(has_contradiction(&read("Small")));
    assert_eq!(read("Small Large")[0].questions[0].1.program, "Small Large");
    assert_eq!(read("Thanks")[0].questions[0].1.program, "(nothing)");
    let with_a_flag = readings(&sizes("Small", "Large"), &sizes("Small?\n1", "Small?\n0"), "");
    assert!(!has_contradiction(&with_a_flag));
}

#[test]
fn an_answer_that_is_shown_by_a_sign_alone_is_a_question() {
    let signs = [
        ("Result: ✓", "Result: ✗"),
        ("Result\n:)", "Result\n:("),
        ("Even <--\nOdd", "Even\nOdd <--"),
        ("EVEN\nodd", "even\nODD"),
        ("  Even\nOdd", "Even\n  Odd"),
    ];
    for value in ["", "Square: SQUARE\n"] {
        let parity = |even: &str, odd: &str| {
            games("Number: ", |n| {
                value.replace("SQUARE", &(n * n).to_string()) + if n % 2 == 0 { even } else { odd }
            })
        };
        for (even, odd) in signs {
            let read = readings(&parity("Even", "Odd"), &parity(even, odd), "");
            assert!(!has_contradiction(&read), "{value}{even}");
            assert!(!all_clear(&read), "{value}{even}");
        }
    }
}

#[test]
fn a_cross_after_a_rivals_word_is_no_contradiction() {
    let signs = |small: &str, even: &str, odd: &str| {
        games("Number: ", |n| match n {
            3 => small.into(),
            _ if n % 2 == 0 => even.into(),
            _ => odd.into(),
        })
    };
    let solution = signs("Too small", "Even", "Odd");
    let read = |even, odd| readings(&solution, &signs("Too small", even, odd), "");
    for (even, odd) in [("Even: ✓", "Even: ✗"), ("Even\n:)", "Even\n:(")] {
        assert!(!has_contradiction(&read(even, odd)), "{odd}");
        assert!(!all_clear(&read(even, odd)), "{odd}");
    }
    assert!(has_contradiction(&read("Even: ✓", "Even: ✓")));
}

#[test]
fn a_yes_to_one_sign_covers_neither_another_sign_nor_the_bare_words() {
    let parity = |even: &str, odd: &str| {
        games("Number: ", |n| if n % 2 == 0 { even.into() } else { odd.into() })
    };
    let solution = parity("Even", "Odd");
    for (even, odd, bare) in [
        ("Even: ✓", "Even: ✗", "Even"),
        ("Even\n:)", "Even\n:(", "Even"),
        ("Result: ✓", "Result: ✗", "Result"),
        ("EVEN\nodd", "even\nODD", "Even\nOdd"),
    ] {
        let asked = readings(&solution, &parity(even, odd), "");
        let questions = asked.iter().flat_map(|reading| &reading.questions);
        let yeses: Vec<_> =
            questions.map(|(_, question)| answers::how_to_answer(question)).collect();
        let read = |even, odd| readings(&solution, &parity(even, odd), &yeses.join("\n"));
        assert!(all_clear(&read(even, odd)), "{even}");
        assert!(!read(odd, even).iter().any(Reading::is_clear), "{even}");
        assert!(!all_clear(&read(bare, bare)), "{even}");
    }
}
