//! Computed numbers, text and drawings.

use super::*;

fn squares(reply: impl Fn(i32) -> String) -> Vec<Reading> {
    readings(
        &games("Number: ", |n| format!("The square is {}", n * n)),
        &games("Give me one> ", reply),
        "",
    )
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
fn a_programs_own_complaint_in_place_of_the_numbers_fails() {
    let pay =
        |complaint: &'static str, label: &'static str, least: i32| {
            games("Hours: ", move |n| {
                if n < least { complaint.into() } else { format!("{label} {}", n * 9) }
            })
        };
    let solution = pay("Error: too few hours", "Total pay:", 3);
    assert!(all_clear(&readings(&solution, &pay("No pay, that is invalid", "You get", 3), "")));
    assert!(has_contradiction(&readings(&solution, &pay("Not valid", "You get", 4), "")));
}

#[test]
fn numbers_beside_each_others_units_fail_within_one_line() {
    let solution = games("Time: ", |n| format!("That is {} minutes and {} seconds.", n * 3, n + 9));
    let read = |reply: fn(i32) -> String| readings(&solution, &games("Time: ", reply), "");
    assert!(has_contradiction(&read(|n| format!("Answer: {} minutes {} seconds", n + 9, n * 3))));
    assert!(all_clear(&read(|n| format!("Answer: {} seconds, {} minutes", n + 9, n * 3))));
    assert!(all_clear(&read(|n| format!("minutes {} seconds {}", n * 3, n + 9))));
}

#[test]
fn a_zero_under_the_values_label_is_a_contradiction_but_a_fixed_rate_is_not() {
    let solution = games("Number: ", |n| format!("Fastest: {}", n * n));
    let read = |line: &str| readings(&solution, &games("Number: ", |_| line.into()), "");
    assert!(has_contradiction(&read("The quickest was 0")));
    assert!(!has_contradiction(&read("The quickest 10% are shown")));
}

#[test]
fn a_unit_in_every_label_names_no_number_but_another_word_for_a_label_does() {
    let report = |lines: [&'static str; 3]| {
        games("Number: ", move |n| {
            let values = [n * 100, n * 13, n * 17];
            let line = |(line, value): (&&str, i32)| line.replace('#', &value.to_string());
            lines.iter().zip(values).map(line).collect::<Vec<_>>().join("\n")
        })
    };
    let solution = report(["Total steps: #", "Average: #", "Maximum: #"]);
    let passes = |own| all_clear(&readings(&solution, &report(own), ""));
    assert!(passes(["# steps in all", "# steps a day", "# steps at the top"]));
    assert!(!passes(["Sum: #", "Largest: #", "Mean: #"]));
}

#[test]
fn labelled_numbers_beside_computed_text_are_values_after_a_stop_word_too() {
    let summaries = |[label, count]: [&str; 2], extra: usize| -> Vec<Transcript> {
        let game = |n: usize| {
            let word = "ab".repeat(n);
            let reply = format!("{label} {}\n{count} {}\n", word.to_uppercase(), n + extra);
            Transcript::of("Word: ", &[(&word, "Word: "), ("done", &reply)])
        };
        (2..22).map(game).collect()
    };
    let solution = summaries(["Loudly:", "Total vowels:"], 0);
    assert!(all_clear(&readings(&solution, &summaries(["Shouted", "Vowels ="], 0), "")));
    assert!(has_contradiction(&readings(&solution, &summaries(["Shouted", "Vowels ="], 1), "")));
}

#[test]
fn a_tables_last_row_may_hold_the_number_of_its_summary() {
    let table = |row: &'static str, summary: &'static str| {
        games("Days: ", move |n| {
            let rows = if n < 25 { 1 } else { 3 };
            // In one game, the last day is also what was typed.
            let day = |at: i32| if (n, at) == (25, 3) { n } else { n * at + 100 };
            let line = |at: i32| format!("{row} {}: {}\n", day(at), n * at + 500);
            (1..=rows).map(line).collect::<String>() + &format!("{summary} {}", day(rows))
        })
    };
    // No script has the solution's last game.
    let program = &table("t =", "Done at")[..5];
    assert!(all_clear(&readings(&table("Day", "Safe on day"), program, "")));
}
