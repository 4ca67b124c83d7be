//! The reference programs, their snapshots, and the promise that a seed is for ever.

use std::fs;

use playgrade::memoryquiz::{Game, MoveError, parse_move};
use playgrade::{GridError, check_random_grid, moo, random_grid};
use predicates::str::{contains, ends_with};
use proptest::prelude::*;

use crate::common::*;

#[test]
fn each_script_gives_its_snapshot() {
    for (game, reference) in [("moo", MOO), ("memoryquiz", MEMORYQUIZ)] {
        let (desk, fixtures) = (Desk::new(), repo("fixtures").join(game));
        desk.copy_folder(&format!("fixtures/{game}"), "copy");
        let names = fs::read_dir(&fixtures)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let scripts: Vec<String> =
            names.filter_map(|name| Some(name.strip_suffix(".in")?.into())).collect();
        scripts
            .iter()
            .for_each(|script| fs::remove_file(desk.path(&format!("copy/{script}.snap"))).unwrap());
        desk.grade(&["record", "copy", "--reference", reference]).assert().success();
        assert!(scripts.len() >= 5);
        for script in scripts {
            let played =
                insta::Snapshot::from_file(&desk.path(&format!("copy/{script}.snap"))).unwrap();
            insta::with_settings!({snapshot_path => &fixtures, prepend_module_to_snapshot => false}, {
                insta::assert_snapshot!(script, played.as_text().unwrap().to_string());
            });
        }
    }
}

#[test]
fn the_references_get_full_marks_even_when_white_space_counts() {
    let (moo, quiz) =
        (Desk::new().report(&["--strict", MOO]), Desk::new().report(&["--strict", MEMORYQUIZ]));
    assert_eq!((&moo["score"], &moo["max_score"]), (&95.0.into(), &90.0.into()));
    assert_eq!((&quiz["score"], &quiz["max_score"]), (&100.0.into(), &100.0.into()));
}

#[test]
fn seeds_give_the_same_games_for_ever() {
    assert_eq!([1, 7, 11].map(moo::secret), [[5, 3, 6, 0], [7, 1, 9, 8], [0, 3, 2, 5]]);
    assert_eq!(random_grid(4, 1), [[8, 7, 1, 5], [1, 2, 3, 3], [7, 4, 6, 8], [4, 2, 6, 5]]);
}

#[test]
fn c_and_cpp_deal_the_grid_that_rust_deals() {
    let desk = Desk::new();
    let main = r#"#include <stdio.h>
        #include <stdlib.h>
        #include "randomgrid.h"
        int grid[256][256];
        int main(int count, char **words) {
            int size = atoi(words[count - 1]);
            getRandomGrid(grid, size);
            for (int at = 0; at < size * size; at++) printf("%d ", grid[at / size][at % size]);
        }"#;
    desk.put("main.c", main)
        .copy_folder("reference", ".")
        .command("cc", &["-c", "randomgrid.c"])
        .assert()
        .success();
    for compiler in ["cc", "c++"].into_iter().filter(|compiler| has(compiler)) {
        desk.command(compiler, &["main.c", "randomgrid.o", "-o", "deal"]).assert().success();
        for (size, seed) in [(1, 0), (3, 5), (4, 1), (8, u64::MAX), (254, 99), (255, 1 << 40)] {
            let cards: String =
                random_grid(size, seed).concat().iter().map(|card| format!("{card} ")).collect();
            desk.command(desk.path("deal"), &[&size.to_string()])
                .env("PLAYGRADE_SEED", seed.to_string())
                .assert()
                .stdout(cards);
        }
    }
}

#[test]
fn a_wrong_grid_is_told_what_is_wrong() {
    let check = |cards: [i32; 4]| check_random_grid(&[cards[..2].into(), cards[2..].into()], 2);
    assert_eq!(check([1, 2, 2, 1]), Ok(()));
    assert_eq!(check([1, 2, 3, 1]), Err(GridError::Range { card: 3, highest: 2 }));
    assert_eq!(check([1, 2, 1, 1]), Err(GridError::NotTwice { card: 1, times: 3 }));
    assert_eq!(check_random_grid(&random_grid(3, 0), 3), Err(GridError::Size(3)));
    assert_eq!(check_random_grid(&random_grid(2, 0), 4), Err(GridError::Shape(4)));
    let test = |size| {
        Desk::new()
            .command(env!("CARGO_BIN_EXE_randomgridtest"), &["--seed", "1", size])
            .current_dir("/")
            .assert()
    };
    test("4").success().stdout(ends_with(" 4  2  6  5\nThe grid is valid.\n"));
    test("3").code(1).stdout(contains("must be even"));
}

#[test]
fn invalid_input_is_explained_and_costs_no_turn() {
    let desk = Desk::new();
    let moo = desk.command(MOO, &["--secret", "1678"]).write_stdin(b"12\n\xff\n1678\n").assert();
    moo.success().stdout(contains("A guess is four digits")).stdout(ends_with("in 1 guesses\n"));
    let quiz =
        desk.command(MEMORYQUIZ, &["--seed", "1"]).write_stdin("5\n4\na1a1\na1e1\n").assert();
    quiz.success()
        .stdout(contains("a1 is named twice"))
        .stdout(ends_with("e1 is not on the board.\nTurn: 1  Move? \n"));
    desk.command(MOO, &["--secret", "1123"]).assert().code(2).stderr(contains("distinct"));

    let (mut game, pair) = (Game::new(random_grid(4, 1)).unwrap(), parse_move("b3b4").unwrap());
    assert_eq!(game.turn_over(pair), Ok(true));
    assert_eq!((game.turn_over(pair), game.turns()), (Err(MoveError::AlreadyFound(pair[0])), 1));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_even_deal_is_valid(half in 1..8u8, seed: u64) {
        prop_assert_eq!(check_random_grid(&random_grid(2 * half, seed), 2 * usize::from(half)), Ok(()));
    }

    #[test]
    fn bulls_and_cows_are_the_shared_digits(seeds: [u64; 2]) {
        let [secret, guess] = seeds.map(moo::secret);
        let score = moo::score(secret, guess);
        prop_assert_eq!(score, moo::score(guess, secret));
        prop_assert_eq!(usize::from(score.bulls + score.cows), guess.iter().filter(|digit| secret.contains(digit)).count());
    }
}
