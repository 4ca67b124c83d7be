//! Solutions that answer by a sign.

use super::*;

fn parity(even: &str, odd: &str) -> Vec<Transcript> {
    games("Number: ", |n| if n % 2 == 0 { even } else { odd }.replace('N', &n.to_string()))
}

const SIGNED_ANSWERS: [(&str, &str); 6] = [
    ("Even: ✓", "Even: ✗"),
    ("N is even [+]", "N is even [-]"),
    ("Even\n:)", "Even\n:("),
    ("Even 👍", "Even 👎"),
    ("Even: ✓\nOdd: ✗", "Even: ✗\nOdd: ✓"),
    ("Sign: +", "Sign: -"),
];

#[test]
fn the_solutions_other_sign_is_a_contradiction() {
    for (even, odd) in SIGNED_ANSWERS {
        let read = |own_even, own_odd| readings(&parity(even, odd), &parity(own_even, own_odd), "");
        assert!(all_clear(&read(even, odd)), "{even}");
        assert!(read(odd, even).iter().all(|game| game.contradiction.is_some()), "{even}");
        assert!(has_contradiction(&read(even, even)), "{even}");
    }
}

#[test]
fn the_right_sign_passes_with_other_small_words_and_punctuation() {
    let program = parity("Is N even? ✓", "Is N even? ✗");
    assert!(all_clear(&readings(&parity("Even: ✓", "Even: ✗"), &program, "")));
}

#[test]
fn a_sign_that_is_only_added_never_passes_the_wrong_way_round() {
    for (even, odd) in [("Even *", "Even"), ("Stars: **", "Stars: *"), ("N = even", "N != even")] {
        let swapped = readings(&parity(even, odd), &parity(odd, even), "");
        assert!(!swapped.iter().any(Reading::is_clear), "{even}");
    }
}

#[test]
fn another_way_to_show_a_sign_is_one_question_and_a_yes_covers_only_that() {
    let solution = parity("Even: ✓", "Even: ✗");
    for (even, odd) in [("Even: +", "Even: -"), ("Even", "Odd"), ("Odd: ✗", "Odd: ✓"), ("✓", "✗")]
    {
        let asked = readings(&solution, &parity(even, odd), "");
        assert!(!has_contradiction(&asked), "{even}");
        assert!(asked.iter().all(|game| game.questions.len() == 1), "{even}");
        let yeses: Vec<_> = asked.iter().map(|game| how_to_answer(&game.questions[0].1)).collect();
        let read = |even, odd| readings(&solution, &parity(even, odd), &yeses.join("\n"));
        assert!(all_clear(&read(even, odd)), "{even}");
        assert!(!read(odd, even).iter().any(Reading::is_clear), "{even}");
    }
}

#[test]
fn both_signs_at_once_never_pass() {
    let both = "Even: ✓\nEven: ✗";
    let read = readings(&parity("Even: ✓", "Even: ✗"), &parity(both, both), "");
    assert!(!read.iter().any(Reading::is_clear));
}

#[test]
fn borders_and_typed_signs_are_no_answers() {
    let bordered = parity("=====\nEven\n==========", "====\nOdd\n========");
    assert!(all_clear(&readings(&bordered, &parity("Even", "Odd"), "")));
    let around_zero = |arrow: &str| -> Vec<Transcript> {
        let game = |n: i32| {
            let reply = format!("Result {arrow} {}\n", if n % 2 == 0 { "even" } else { "odd" });
            Transcript::of("Number: ", &[(&n.to_string(), &reply)])
        };
        [-8, -7, 7, 8].map(game).into()
    };
    assert!(all_clear(&readings(&around_zero("->"), &around_zero(":"), "")));
}

#[test]
fn a_random_game_is_taken_for_the_outcome_with_its_signs() {
    let tosses = |prompt: &str, draws: usize| {
        let toss = |coin: usize| if draws >> coin & 1 == 1 { "Coin: ▲\n" } else { "Coin: ▼\n" };
        Transcript::of(prompt, &[("go", &(0..5).map(toss).collect::<String>())])
    };
    let outcomes: Vec<Transcript> = (0..32).map(|draws| tosses("Ready? ", draws)).collect();
    let solution = Solution::learn(&[outcomes], &[], &Comparison::default());
    let (answers, game) = (Answers::default(), tosses("Type go: ", 29));
    let reading = Reader::learn(&solution, &answers, &[(0, &game)]).read(0, &game);
    assert!(reading.is_clear());
    assert_eq!(reading.outcomes, [29]);
}
