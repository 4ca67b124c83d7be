//! Prompts, endings, and which outcome a random game is taken for.

use super::*;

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

#[test]
fn prompts_in_another_order_are_told_from_prompts_that_share_a_word() {
    let asking = |prompts: [&str; 3], factor: i32| -> Vec<Transcript> {
        let game = |n: &i32| {
            let total = format!("Total: {}\n", n * factor);
            let turns = [("1", prompts[1]), ("5", prompts[2]), (&n.to_string(), &total)];
            Transcript::of(prompts[0], &turns)
        };
        INPUTS.iter().map(game).collect()
    };
    let wants_other_inputs =
        |right, own| readings(&asking(right, 11), &asking(own, 13), "")[0].wants_other_inputs;
    let boxes = ["Boxes: ", "Kilos for each box: ", "Price: "];
    assert!(wants_other_inputs(boxes, ["Weight in kilos: ", "How many boxes? ", "Price: "]));
    assert!(wants_other_inputs(boxes, ["Kilos for each box: ", "Boxes: ", "Price: "]));
    let flight = ["Departure hour: ", "Departure minute: ", "Flight in minutes and hours: "];
    assert!(!wants_other_inputs(flight, ["Hour: ", "Minute: ", "Minutes flying: "]));
    let zones =
        ["Departure minute: ", "Flight length in minutes: ", "Minutes of departure delay: "];
    assert!(!wants_other_inputs(
        zones,
        ["Minute you leave: ", "Minutes flying: ", "Minutes late: "]
    ));
    let sides = ["Side a: ", "Side b: ", "Side c: "];
    assert!(!wants_other_inputs(sides, ["First side: ", "Second side: ", "Third side: "]));
}
