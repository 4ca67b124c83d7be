//! Every sample submission gets its label, and no wrong hint.

use serde_json::Value;

use crate::common::*;

/// Each sample that is given a cause, with words from the one that its label describes.
const CAUSES: [(&str, &str); 11] = [
    ("moo/moo1.c", "`srand` is never called"),
    ("moo/game.cpp", "never reset"),
    ("moo/pa1.cpp", "last position"),
    ("moo/mymoo.cpp", "bulls are also counted as cows"),
    ("moo/main.cpp", "off by one"),
    ("moo/assign_one.cpp", "cheat code is not counted"),
    ("memoryquiz/s01.c", "fixed at 4"),
    ("memoryquiz/s04.c", "only misses"),
    ("memoryquiz/s06.c", "rows and columns are swapped"),
    ("memoryquiz/s10.c", "size*2"),
    ("memoryquiz/s23.c", "one too high"),
];

fn labels(folder: &str) -> Vec<Value> {
    serde_json::from_str(&sample(&format!("{folder}/labels.json"))).unwrap()
}

fn departures(label: &Value, report: &Value) -> Vec<String> {
    let lists = |key: &str, check: &Value| label[key].as_array().unwrap().contains(&check["id"]);
    let departs = |check: &&Value| match text(&check["status"]) {
        "undecided" => true,
        "skipped" => !["functions", "check-grid"].contains(&text(&check["id"])),
        status if check["extra"] == true => (status == "passed") != lists("extra", check),
        status if lists("must_fail", check) => status != "failed",
        status => status != "passed" && !lists("may_fail", check),
    };
    assert!(checks(report).len() >= 10, "{report:#}");
    checks(report)
        .iter()
        .filter(departs)
        .map(|check| format!("{} {}: {}", label["file"], check["id"], check["message"]))
        .collect()
}

fn gets_its_labels(folder: &str) {
    these_get_their_labels(folder, |_| true);
}

fn these_get_their_labels(folder: &str, is_chosen: impl Fn(&str) -> bool) {
    let mut wrong = Vec::new();
    for label in &labels(folder) {
        if !is_chosen(text(&label["file"])) || !can_build(text(&label["file"])) {
            continue;
        }
        let name = format!("{folder}/{}", text(&label["file"]));
        let report = frozen_report("tests", &[&format!("submissions/{name}")], &name);
        wrong.extend(departures(label, &report));
        let causes: Vec<&str> =
            checks(&report).iter().filter_map(|check| check["cause"].as_str()).collect();
        match CAUSES.iter().find(|(file, _)| *file == name) {
            Some((_, words)) if causes.len() == 1 && causes[0].contains(words) => {}
            None if causes.is_empty() => {}
            _ => wrong.push(format!("{name} was given the causes {causes:?}")),
        }
        let is_c = name.ends_with(".c") || name.ends_with(".cpp");
        assert_eq!(
            checks(&report).iter().any(|check| check["status"] == "skipped"),
            !is_c,
            "{name}"
        );
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_few_samples_of_each_game() {
    these_get_their_labels("moo", |file| {
        ["hw1.c", "p1.c", "game.cpp", "moo_game.py"].contains(&file)
    });
    these_get_their_labels("memoryquiz", |file| ["s02.c", "s06.c", "s10.c"].contains(&file));
}

#[test]
#[ignore = "slow"]
fn moo() {
    gets_its_labels("moo");
}

#[test]
#[ignore = "slow"]
fn memoryquiz() {
    gets_its_labels("memoryquiz");
}

#[test]
#[ignore = "slow"]
fn moo_in_unfamiliar_words() {
    gets_its_labels("unseen/moo");
}

#[test]
#[ignore = "slow"]
fn memoryquiz_in_unfamiliar_layouts() {
    gets_its_labels("unseen/memoryquiz");
}

#[test]
fn prebuilt_executables_get_the_same_labels() {
    // Somebody else's randomgrid, which knows nothing of the grader.
    let theirs = "#include <stdlib.h>\n#include <time.h>\nvoid getRandomGrid(int g[256][256], int n) { srand(time(0));
        for (int i = 0; i < n * n; i++) { int j = rand() % (i + 1); g[i / n][i % n] = g[j / n][j % n]; g[j / n][j % n] = i / 2 + 1; } }";
    let programs = [
        "moo/hw1.c",
        "moo/p1.c",
        "moo/task1.c",
        "memoryquiz/s02.c",
        "memoryquiz/s06.c",
        "memoryquiz/s18.c",
        "memoryquiz/s28.c",
    ];
    for (folder, file) in programs.map(|name| name.split_once('/').unwrap()) {
        let desk = Desk::new();
        desk.copy_folder("reference", ".")
            .put("theirs.c", theirs)
            .put("main.c", sample(&format!("{folder}/{file}")));
        desk.command("cc", &["main.c", "theirs.c"]).assert().success();
        let label = labels(folder).into_iter().find(|label| label["file"] == file).unwrap();
        assert_eq!(departures(&label, &desk.report(&["a.out"])), [""; 0]);
    }
}

#[test]
#[ignore = "slow"]
fn a_static_binary_is_graded_by_the_real_clock() {
    for (file, expected) in
        [("moo/hw1.c", &[][..]), ("moo/moo1.c", &["secret"]), ("memoryquiz/s19.c", &[])]
    {
        let desk = Desk::new();
        desk.put("main.c", sample(file)).command("cc", &["-static", "main.c"]).assert().success();
        let report = desk.report(&["a.out"]);
        assert_eq!(lost(&report), expected, "{file}");
        assert!(
            !expected.is_empty() || text(&report["notes"][0]).contains("saw fewer"),
            "{report:#}"
        );
    }
}

#[test]
fn a_fault_in_one_game_in_ten_is_caught_at_every_seed() {
    let desk = Desk::new();
    desk.put("moo.c", changed("moo/hw1.c", &[("else c++;", "else c += secret[0] != 7;")]));
    desk.put(
        "quiz.c",
        changed(
            "memoryquiz/s02.c",
            &[(r#"turns.\n", turns"#, r#"turns.\n", turns + (grid[0][0] == 3 && grid[0][1] > 2)"#)],
        ),
    );
    for seed in ["1", "2", "3"] {
        assert_eq!(lost(&desk.report(&["--seed", seed, "moo.c"])), ["cows"]);
        assert_eq!(lost(&desk.report(&["--seed", seed, "quiz.c"])), ["turns"]);
    }
}

#[test]
fn a_broken_cheat_code_blocks_nothing_even_in_other_words() {
    let desk = Desk::new();
    let reveal = r#"printf("Secret number revealed: %d %d %d %d\n",secret[0],secret[1],secret[2],secret[3]);"#;
    for broken in [
        ";",
        "exit(0);",
        r#"printf("It is %d %d %d %d\n",secret[3],secret[2],secret[1],secret[0]);"#,
    ] {
        desk.put(
            "moo.c",
            changed("moo/hw1.c", &[(reveal, broken), ("bulls = %d cows = %d", "%dA%dB")]),
        );
        assert_eq!(lost(&desk.report(&["moo.c"])), ["cheat", "wording"], "{broken}");
    }
}

#[test]
fn output_that_cannot_be_read_is_left_to_a_person() {
    let desk = Desk::new();
    desk.put(
        "moo.c",
        changed("moo/hw1.c", &[(r#"bulls = %d cows = %d\n",b,c"#, r#"code %d\n",b*50+c*7+11"#)]),
    );
    let report = desk.report(&["moo.c"]);
    assert_eq!(
        (text(&check(&report, "bulls")["status"]), &report["needs_review"]),
        ("undecided", &true.into())
    );
    assert!(report["score"].is_null());
    assert!(
        lost(&report).iter().all(|lost| lost == "wording" || lost.ends_with("undecided")),
        "{report:#}"
    );
}

#[test]
fn a_prebuilt_program_has_the_same_report_on_any_number_of_jobs() {
    let desk = Desk::new();
    desk.put("moo.c", sample("unseen/moo/m20.c"));
    assert_eq!(desk.report(&["-j", "1", "moo.c"]), desk.report(&["-j", "7", "moo.c"]));
}

#[test]
fn one_mistake_in_moo_costs_one_check() {
    let reveal = r#"revealed: %d %d %d %d\n",secret[0],secret[1],secret[2],secret[3]"#;
    let menu = r#"printf("1. Play\n2. Quit\n> "); scanf("%d", &n); if (n-- != 1) return 0; srand("#;
    let cases = [
        (reveal, r#"revealed: %d %d %d %d\n",secret[1],secret[2],secret[3],secret[4]"#, "cheat"),
        (reveal, r#"revealed: %d %d %d %d\n",secret[0],secret[1],secret[2],secret[2]"#, "cheat"),
        ("while(no_match(secret,guess))", "while(no_match(secret,guess) && n<10)", "win"),
        ("return b<4;", "return b+c!=4;", "win"),
        ("srand(", menu, "wording"),
    ];
    for (from, to, check) in cases {
        assert_eq!(
            lost(&Desk::new().put("moo.c", changed("moo/hw1.c", &[(from, to)])).report(&["moo.c"])),
            [check],
            "{to}"
        );
    }
}

#[test]
fn a_wrong_flipped_view_costs_only_flip() {
    let own_shuffle = |card: &str| {
        let source = sample("memoryquiz/s19.c");
        let (before, after) = source.rsplit_once("deck[i]);").unwrap();
        format!("{before}{card});{after}")
    };
    let no_view = changed("memoryquiz/s02.c", &[("showMove(grid, size, r1, c1, r2, c2);", "")]);
    let blind = |change| changed("memoryquiz/s19.c", &[change]);
    for source in [
        own_shuffle("deck[one]"),
        own_shuffle("deck[i] - 1"),
        no_view,
        blind(("i == one || i == two", "i == one && i == two")),
        blind((
            "- '1';\n        for (int i = 0; i < w * w;",
            "- '1';\n        for (int i = 0; i < 0;",
        )),
    ] {
        assert_eq!(lost(&Desk::new().put("q.c", &source).report(&["q.c"])), ["flip"], "{source}");
    }
}

#[test]
fn cards_that_are_not_numbers_are_left_to_a_person() {
    let letters = changed(
        "memoryquiz/s02.c",
        &[(r#""%2d ", grid[row][col]"#, r#"" %c ", 'A' + grid[row][col]"#)],
    );
    let report = Desk::new().put("q.c", letters).report(&["q.c"]);
    assert!(
        report["score"].is_null() && check(&report, "flip")["status"] == "undecided",
        "{report:#}"
    );
}

#[test]
fn a_compact_only_moo_that_loses_a_leading_zero_earns_no_extra() {
    let reading = r#"scanf("%d %d %d %d",&guess[0],&guess[1],&guess[2],&guess[3]);"#;
    let lossy = r#"int n; scanf("%d", &n); if (n && n < 1000) n *= 10; for (int i = 3; i >= 0; i--, n /= 10) guess[i] = n % 10;"#;
    let report =
        Desk::new().put("moo.c", changed("moo/hw1.c", &[(reading, lossy)])).report(&["moo.c"]);
    assert_eq!(check(&report, "compact")["status"], "failed");
}

#[test]
fn a_delay_that_polls_the_clock_is_a_sleep() {
    let delay = "for (long from = clock(); clock() < from + CLOCKS_PER_SEC / 2;); return b<4;";
    let desk = Desk::new();
    desk.put("moo.c", changed("moo/hw1.c", &[("return b<4;", delay)]));
    assert_eq!(lost(&desk.report(&["moo.c"])), [""; 0]);
}

#[test]
fn a_cheat_code_that_shows_the_guess_is_told_so() {
    let desk = Desk::new();
    let reveal = r#"revealed: %d %d %d %d\n",secret[0],secret[1],secret[2],secret[3]"#;
    desk.put("moo.c", changed("moo/hw1.c", &[(reveal, r#"revealed: 0 0 0 0\n""#)]));
    let report = desk.report(&["moo.c"]);
    assert_eq!(lost(&report), ["cheat"]);
    assert!(text(&check(&report, "cheat")["message"]).ends_with("but not the secret"));
}
