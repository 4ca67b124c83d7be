//! What format 1 stored must open for ever. These texts are frozen: add new ones beside them.

use crate::common::*;

#[test]
fn a_format_1_assignment_with_outcomes_still_opens() {
    let desk = Desk::new();
    desk.put(
        "coin/assignment.toml",
        "format = 1\ntitle = 'Coin'\n[checks.variety]\npoints = 2.5\nscript = 'toss'\n",
    );
    desk.put("coin/toss.in", "go\n")
        .put("coin/toss.snap", "---\ninput_file: \"toss.in\"\n---\n> go\nheads\n");
    let outcomes = r#"{"format": 1, "games": 3000, "unseen": 0.00033,
        "outcomes": [{"seen": 1490, "transcript": "> go\nheads"}, {"seen": 1510, "transcript": "> go\ntails"}]}"#;
    let coin = |sides: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() {{ srand(time(0)); printf(\"> \"); getchar(); puts({sides}); }}"
        )
    };
    desk.put("coin/toss.outcomes", outcomes)
        .put("coin.c", coin(r#"rand() % 2 ? "heads" : "tails""#));
    assert_eq!(desk.report(&["-a", "coin", "coin.c"])["score"], 12.5);
}

#[test]
fn a_format_1_results_folder_is_still_ours() {
    let desk = Desk::new();
    sum_assignment(&desk);
    desk.put("class/ada.sh", SUM_HALF)
        .put("out/results.json", "{}")
        .put("out/overrides.csv", "id,check,points,comment\nada.sh,negative,4,\n");
    desk.put("out/.playgrade/files.json", r#"{"format": 1, "files": {"results.json": []}}"#);
    desk.grade(&["class", "class", "-a", "sum", "--out", "out"]).assert().code(1);
    assert_eq!(desk.results()[0]["score"], 14.0);
}

#[test]
fn a_recorded_snapshot_still_knows_its_script() {
    let desk = Desk::new();
    let header =
        "---\ninfo:\n  script: \"8da0a5f631a7\"\n  varies: false\ninput_file: \"t.in\"\n---\n";
    desk.put("a/t.in", "1\n2\n3\n").put("a/t.snap", format!("{header}1\n2\n3\nthanks\n"));
    desk.put("p", "#!/bin/sh\nread a; read b; read c; echo thanks").allow_running("p");
    desk.grade(&["-a", "a", "p"]).assert().success();
}
