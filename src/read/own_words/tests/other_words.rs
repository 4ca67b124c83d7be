//! Messages that are said in other words than the solution's.

use super::messages::{either, passes, three_ways};
use super::*;

fn read(solution: [&str; 3], program: [&str; 3]) -> Vec<Reading> {
    readings(&three_ways("Amount: ", solution), &three_ways("Amount: ", program), "")
}

fn is_asked(readings: &[Reading]) -> bool {
    !all_clear(readings) && !has_contradiction(readings)
}

const CARD: [&str; 3] = ["Approved.", "Approved using overdraft.", "Declined."];
const PACKS: [&str; 3] =
    ["Pack A is the better buy.", "Pack B is the better buy.", "The packs are equally good."];
const LOAN: [&str; 3] = ["Loan approved.", "Loan referred to a manager.", "Loan declined."];

#[test]
fn what_sets_a_message_apart_may_be_said_in_other_words() {
    for (solution, program) in [
        (CARD, ["ok", "ok (overdraft)", "refused"]),
        (CARD, ["It went through", "Accepted, but you are overdrawn", "NOT APPROVED"]),
        (CARD, ["Approved, no overdraft needed", "Approved, overdraft needed", "Declined"]),
        (PACKS, ["A is cheaper", "B is cheaper", "Same"]),
        (PACKS, ["The first pack is cheaper than B", "Winner: B", "It's a tie"]),
        (LOAN, ["Congratulations!", "Our manager will call", "Sorry, we can't give you a loan"]),
    ] {
        assert!(all_clear(&read(solution, program)), "{program:?}");
    }
}

#[test]
fn no_other_order_of_right_replies_passes() {
    for (solution, [a, b, c]) in [
        (CARD, ["ok", "ok (overdraft)", "refused"]),
        (PACKS, ["A is cheaper", "B is cheaper", "Same"]),
        (LOAN, ["Congratulations!", "Our manager will call", "Sorry, we can't give you a loan"]),
    ] {
        for program in [[a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]] {
            assert!(!all_clear(&read(solution, program)), "{program:?}");
        }
    }
}

#[test]
fn a_swap_fails_only_if_every_word_is_understood() {
    assert!(has_contradiction(&read(
        PACKS,
        ["B is the better deal", "A is the better deal", "Tie"]
    )));
    assert!(is_asked(&read(PACKS, ["B is dearer", "A is dearer", "Tie"])));
    assert!(is_asked(&read(PACKS, ["B is a rip-off", "A is a rip-off", "Tie"])));
}

#[test]
fn the_right_name_does_not_pass_with_a_word_that_may_turn_it_round() {
    assert!(is_asked(&read(PACKS, ["A is more expensive", "B is more expensive", "Tie"])));
    assert!(is_asked(&read(PACKS, ["A is a rip-off", "B is a rip-off", "Tie"])));
    assert!(!passes(
        ["First is greater", "First is smaller"],
        ["Second is bigger", "Second is least"]
    ));
}

#[test]
fn a_reply_needs_something_in_common_with_its_message() {
    assert!(is_asked(&read(LOAN, ["Accepted", "Banana", "Refused"])));
    assert!(is_asked(&read(LOAN, ["Accepted", "Loan", "Refused"])));
    assert!(is_asked(&read(LOAN, ["Accepted", "No manager needed", "Refused"])));
    assert!(!passes(["Discount: 10%", "Full price"], ["15% off", "No discount"]));
}

#[test]
fn one_reply_for_two_messages_fails_where_it_means_the_other() {
    let readings = read(PACKS, ["A is cheaper", "B is cheaper", "B is cheaper"]);
    let failed = readings.iter().map(|reading| reading.contradiction.is_some());
    assert_eq!(Vec::from_iter(failed), [false, false, false, false, true, true]);
    let complaints = ["Invalid day", "Invalid month", "Valid"];
    assert!(is_asked(&read(complaints, ["Bad date", "Bad date", "OK"])));
}

#[test]
fn a_known_opposite_may_be_denied() {
    let leap = ["It is a leap year.", "It is not a leap year."];
    assert!(passes(leap, ["Not a common year", "A common year"]));
    assert!(!passes(leap, ["A common year", "Not a common year"]));
}

#[test]
fn a_comparison_counts_with_its_object() {
    let speed = ["Within the limit", "Over the limit"];
    assert!(passes(speed, ["Below the speed limit", "That is more than the limit"]));
    assert!(!passes(speed, ["That is more than the limit", "Below the speed limit"]));
}

#[test]
fn three_answers_at_once_fail_but_two_may_both_be_true() {
    let tempo = ["Largo", "Andante", "Allegro"];
    assert!(has_contradiction(&read(tempo, ["Largo\nAndante\nAllegro", "Andante", "Allegro"])));
    assert!(is_asked(&read(tempo, ["Largo", "Andante\nAllegro", "Allegro"])));
    let faults = ["Both are bad", "Weak signal", "Flat battery"];
    assert!(is_asked(&read(faults, ["Weak signal\nFlat battery", "Weak signal", "Flat battery"])));
}

fn fees(free: &str, fee: &str, is_free: fn(i32) -> bool) -> Vec<Transcript> {
    games("Kilos: ", |n| if is_free(n) { free.into() } else { format!("{fee} {}", n * 11) })
}

#[test]
fn a_zero_may_stand_for_a_message_without_a_number() {
    let solution = fees("Shipping is free", "Shipping:", |n| n < 5);
    assert!(is_asked(&readings(&solution, &fees("Shipping: 0", "Shipping:", |n| n < 5), "")));
}

#[test]
fn a_programs_words_for_no_number_fail_where_a_number_is_due() {
    let solution = fees("Shipping is free", "Shipping:", |n| n < 5);
    assert!(has_contradiction(&readings(&solution, &fees("Gratis", "Porto", |n| n < 10), "")));
}

#[test]
fn words_in_place_of_numbers_may_deny_what_the_numbers_count() {
    let solution = fees("The list is empty.", "Songs:", |n| n < 5);
    assert!(all_clear(&readings(&solution, &fees("No songs", "Tracks =", |n| n < 5), "")));
    assert!(!all_clear(&readings(&solution, &fees("", "Tracks =", |n| n < 5), "")));
}

#[test]
fn one_line_for_two_parts_fails_if_it_is_the_reply_for_a_rival() {
    let bmi = |line: &str, heaviest: &str| {
        games("Kilos: ", |n| {
            let class = if n < 10 {
                "thin"
            } else if n < 30 {
                "plump"
            } else {
                heaviest
            };
            if n == 2 { "Invalid".into() } else { line.replace('#', &(n * 3).to_string()) + class }
        })
    };
    let solution = bmi("BMI: #\nCategory: ", "obese");
    assert!(all_clear(&readings(&solution, &bmi("BMI #, ", "obese"), "")));
    assert!(has_contradiction(&readings(&solution, &bmi("BMI #, ", "plump"), "")));
}

#[test]
fn a_parting_word_is_no_answer() {
    let solution = either("Even", "Odd");
    assert!(all_clear(&readings(&solution, &either("Even\nBye", "Odd"), "")));
    assert!(!all_clear(&readings(&solution, &either("Even", "Well\nBye"), "")));
}

#[test]
fn a_complaint_and_the_word_that_a_list_is_empty_may_not_be_swapped() {
    let tills = |complaint: &str, empty: &str| {
        let ending =
            |n: i32| if n < 5 { format!("{empty}\n") } else { format!("Total: {}\n", n * 3) };
        let game = |&n: &i32| {
            let reply = if n < 5 { format!("{complaint}\nPrice: ") } else { "Price: ".into() };
            Transcript::of("Price: ", &[(&n.to_string(), &reply), ("0", &ending(n))])
        };
        INPUTS.iter().map(game).collect::<Vec<_>>()
    };
    let solution = tills("A price cannot be negative.", "No items were entered.");
    for (complaint, empty) in [
        ("error", "empty"),
        ("Negative prices are not allowed.", "The basket is empty."),
        ("Oops, that is a typo.", "You didn't buy anything."),
    ] {
        assert!(all_clear(&readings(&solution, &tills(complaint, empty), "")), "{empty}");
        assert!(!all_clear(&readings(&solution, &tills(empty, complaint), "")), "{empty}");
    }
}

#[test]
fn the_lack_of_a_number_does_not_clear_words_that_say_something_else() {
    for (right, own) in [
        ("Cannot divide by zero", "The answer is zero"),
        ("Insufficient funds", "Withdrawal successful"),
        ("Free shipping", "Shipping charges apply"),
    ] {
        let (solution, program) =
            (fees(right, "Answer:", |n| n < 5), fees(own, "Answer:", |n| n < 5));
        assert!(is_asked(&readings(&solution, &program, "")), "{own}");
    }
}

#[test]
fn the_same_news_with_a_strange_word_clears_only_a_decision() {
    assert!(!passes(["Within the limit", "Over the limit"], ["OK", "Sorry, too slow"]));
    assert!(!passes(["Pass", "Fail"], ["Well done, merit", "Failed"]));
    assert!(passes(["Pass", "Fail"], ["Well done!", "Sorry"]));
}

#[test]
fn one_end_of_a_scale_is_not_said_by_denying_the_other() {
    assert!(!all_clear(&read(["Cold", "Warm", "Hot"], ["Not hot", "Warm", "Not cold"])));
    assert!(!all_clear(&read(["Solid", "Liquid", "Gas"], ["Above freezing", "Liquid", "Gas"])));
}

#[test]
fn a_comparison_from_the_other_side_is_a_question() {
    for (solution, program) in [
        (
            ["You are older than me", "You are younger than me"],
            ["I am younger than you", "I am older than you"],
        ),
        (["It is warmer", "It is colder"], ["Yesterday was colder", "Yesterday was warmer"]),
    ] {
        let readings =
            readings(&either(solution[0], solution[1]), &either(program[0], program[1]), "");
        assert!(is_asked(&readings), "{program:?}");
    }
}

#[test]
fn one_complaint_that_names_both_faults_is_a_question() {
    let both = "Wrong username or password";
    assert!(is_asked(&read(
        ["Unknown user", "Wrong password", "Welcome"],
        [both, both, "Welcome"]
    )));
}

#[test]
fn a_refusal_does_not_pass_for_one_with_another_reason() {
    let solution = ["Allowed", "Refused: unpaid fines", "Refused: loan limit reached"];
    let (fines, limit) =
        ("Not allowed. There are fines to pay.", "Not allowed. The limit is reached.");
    assert!(all_clear(&read(solution, ["Allowed", fines, limit])));
    assert!(!all_clear(&read(solution, ["Allowed", limit, fines])));
    assert!(!all_clear(&read(solution, ["Allowed", limit, limit])));
}
