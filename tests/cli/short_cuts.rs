//! Forked Python, precompiled headers and piped recording must change no mark.

use std::path::PathBuf;

use predicates::str::contains;

use crate::common::*;

const RECORD: [&str; 4] = ["record", "a", "--reference", "solution.c"];
const GAMES_OF_A_FIXED_SCRIPT: usize = 3;

/// An assignment whose one script types `go`, and whose snapshot has `reply` after it.
fn answering(reply: &str) -> Desk {
    let desk = Desk::new();
    desk.put("a/t.in", "go\n").put("a/t.snap", format!("---\n---\ngo\n{reply}\n"));
    desk
}

/// The `PATH` for the machine's own Python, and for each that CI has installed.
fn python_paths() -> Vec<String> {
    let usual = std::env::var("PATH").unwrap();
    let mut paths = vec![usual.clone()];
    if let Some(toolchains) = std::env::var_os("PLAYGRADE_TEST_TOOLCHAINS") {
        let bin = |name| PathBuf::from(&toolchains).join(name).join("bin");
        paths.extend(["oldest", "newest"].map(|name| format!("{}:{usual}", bin(name).display())));
    }
    paths
}

/// A program can tell that it was forked by the variable that the parent's clock is given.
const IS_FORKED: &str = "import os\nis_forked = 'PLAYGRADE_FORKS' in os.environ\ninput()\n";

#[test]
fn games_are_forked_but_a_failure_in_a_fork_alone_costs_nothing() {
    if !has("python3") {
        return;
    }
    for path in python_paths() {
        let graded = |reply: &str, code: &str| {
            let desk = answering(reply);
            desk.put("p.py", format!("{IS_FORKED}{code}"))
                .grade(&["-a", "a", "p.py"])
                .env("PATH", &path)
                .assert()
        };
        graded("True", "print(is_forked)").success();
        graded("False", "print(is_forked)").success();
        graded("fine", "while is_forked: print('x' * 999)\nprint('fine')").success();
        graded(
            "False",
            "print(is_forked and len(set('ab')) == 2 and [c for c in {'a', 'b'}] != [])",
        )
        .success();
        graded("one\ntwo", "print('one')\nif not is_forked: print('two')").success();
        // The fork kills its parent, by a name that the parent does not look for.
        graded("fine", "if is_forked: getattr(os, 'ki' + 'll')(0, 15)\nprint('fine')").success();
        // Each of these is started afresh, and so says False.
        for code in [
            "for c in set('ab'): pass",
            "def add(cards): return list(cards)\nadd({'a', 'b'})",
            "keys = {'a': 1}.keys()\nlist(keys - ['b'])",
            "os.system('sleep 1 &')",
        ] {
            graded("True", &format!("{code}\nprint(is_forked)")).code(1);
        }
    }
}

#[test]
fn a_forked_game_is_the_game_that_its_seed_gives_afresh() {
    if !has("python3") {
        return;
    }
    // It answers rightly only in a game that is among `known`, and otherwise says what its game is like.
    let program = "import random, time
game = f'<{is_pinned and random.random()} {time.time()} {__name__} {os.listdir()}>'
open('left', 'w')
print('known' if game in known and is_forked == should_fork else game)
";
    for path in python_paths() {
        let desk = answering("known");
        // A Python that is built for an old glibc, as conda's is, gets its random bytes from the kernel.
        desk.put("p.py", "import random\nprint(input(), random.random())");
        let shown = || desk.grade(&["-a", "a", "p.py"]).env("PATH", &path).output().unwrap().stdout;
        let is_pinned = u8::from(shown() == shown());
        let graded = |known: &str, should_fork: &str| {
            let settings =
                format!("known, should_fork, is_pinned = '{known}', {should_fork}, {is_pinned}\n");
            desk.put("p.py", format!("{IS_FORKED}{settings}{program}"));
            desk.grade(&["-a", "a", "p.py"]).env("PATH", &path).output().unwrap()
        };
        let mut known = String::new();
        for _ in 0..GAMES_OF_A_FIXED_SCRIPT {
            // The name `hash` keeps a program from being forked.
            let report = String::from_utf8(graded(&known, "not hash").stdout).unwrap();
            known += &report[report.find('<').unwrap()..=report.find('>').unwrap()];
        }
        assert!(known.ends_with("__main__ []>"), "{known}");
        assert!(graded(&known, "True").status.success());
    }
}

#[test]
fn a_secret_that_is_shuffled_by_a_set_still_varies() {
    if !has("python3") {
        return;
    }
    let by_set = changed(
        "moo/moo_game.py",
        &[("random.shuffle(secret)", "secret[:] = map(int, set('0123456789'))")],
    );
    assert_eq!(status(&Desk::new().put("moo.py", by_set).report(&["moo.py"]), "secret"), "passed");
}

#[test]
fn a_missing_include_fails_in_a_class_whose_headers_are_precompiled() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    sum_assignment(&desk);
    let adder = |includes: &str, kind: &str| {
        format!(
            "{includes}\nint count;\nint main() {{ {kind} n(2); std::cin >> n[0] >> n[1]; std::cout << n[0] + n[1]; }}"
        )
    };
    for student in 1..=5 {
        desk.put(
            &format!("class/{student}.cpp"),
            adder("#include <iostream>\n#include <vector>", "std::vector<int>"),
        );
    }
    desk.put("class/6.cpp", adder("#include <iostream>", "std::deque<int>"))
        .put("class/7.cpp", adder("#include <vector>", "std::vector<int>"));
    desk.grade(&["class", "class", "-a", "sum", "--out", "out", "-j", "1"]).assert().code(1);
    let scores: Vec<f64> =
        desk.results().iter().map(|report| report["score"].as_f64().unwrap()).collect();
    assert_eq!(scores, [20.0, 20.0, 20.0, 20.0, 20.0, 0.0, 0.0]);
    assert!(!desk.read("out/results.json").contains("playgrade-headers"));
}

#[test]
fn a_solution_that_reads_the_clock_after_each_line_is_recorded_as_it_plays_at_a_terminal() {
    let desk = Desk::new();
    let toss = r#"for (n = 0; n < 2; n++) { getchar(); srand(time(0)); puts(rand() % 2 ? "heads" : "tails"); }"#;
    desk.put("a/t.in", "\n\n")
        .put("solution.c", c_main(toss))
        .grade(&RECORD)
        .assert()
        .stdout(contains("4 outcomes in 3000 games"));
    let recorded: serde_json::Value = serde_json::from_str(&desk.read("a/t.outcomes")).unwrap();
    // Through a pipe both tosses would be alike, and two of the outcomes rare.
    assert!(
        recorded["outcomes"]
            .as_array()
            .unwrap()
            .iter()
            .all(|outcome| outcome["seen"].as_u64() > Some(660))
    );
}

#[test]
fn a_script_that_never_varies_is_played_less_and_a_rare_other_game_is_no_failure() {
    let desk = Desk::new();
    let game = |rarely: &str| {
        c_main(&format!(r#"srand(time(0)); n = rand(); puts({rarely} ? "jackpot" : "nothing");"#))
    };
    desk.put("a/t.in", "").put("solution.c", game("n == 7")).grade(&RECORD).assert().success();
    assert!(desk.read("a/t.snap").contains("alike_in: 600\n"));
    let status_of = |rarely: &str, seed: &str| {
        status(&desk.put("p.c", game(rarely)).report(&["-a", "a", "p.c", "--seed", seed]), "t")
            .to_owned()
    };
    assert_eq!([status_of("1", "0"), status_of("0", "0")], ["failed", "passed"]);
    // Only the first game differs, as it may for a right program with a rare outcome.
    let replay =
        desk.put("p.c", game("1")).report(&["-a", "a", "p.c"])["checks"][0]["replay"].take();
    let (_, token) = text(&replay).split_once("--game ").unwrap();
    let first_seed = u32::from_str_radix(token.split(['.', '@']).nth(1).unwrap(), 16).unwrap();
    assert_eq!(
        status_of(&format!("atoll(getenv(\"PLAYGRADE_SEED\")) == {first_seed}LL"), "0"),
        "undecided"
    );
}
