//! Naming the mistake behind a failure, where one known mistake explains all that was seen.

use crate::submission::{Project, Source};
use crate::text::pattern;

/// A wrong way of counting that students really write.
pub struct Miscount<Facts> {
    /// The count that it shows in a game with these facts.
    pub shows: fn(&Facts) -> i64,
    /// What the student is told.
    pub cause: &'static str,
}

/// The causes of the miscounts that give, in every game, the count that the program showed.
pub fn causes_that_fit<Facts>(
    miscounts: &[Miscount<Facts>],
    games: &[(Facts, Option<i64>)],
) -> Vec<&'static str> {
    let mut causes = Vec::new();
    for miscount in miscounts {
        if games.iter().all(|(facts, shown)| *shown == Some((miscount.shows)(facts))) {
            causes.push(miscount.cause);
        }
    }
    causes
}

/// The cause of games that are all alike, if the program uses `rand` and not `srand`.
pub fn missing_srand(project: &Project) -> Option<&'static str> {
    let code = if project.language.is_c_family() {
        project.sources.iter().map(Source::code).collect()
    } else {
        project.text()
    };
    // An executable lists the functions that it uses between zero bytes.
    let uses_rand = pattern!(r"(?-u)\brand *\(|\x00rand\x00").is_match(&code);
    if uses_rand && !code.contains("srand") {
        Some("`srand` is never called, so `rand` gives the same numbers in every run")
    } else {
        None
    }
}

#[test]
fn a_miscount_must_fit_every_game() {
    let miscounts: [Miscount<i64>; 2] = [
        Miscount { shows: |turns| turns + 1, cause: "one too high" },
        Miscount { shows: |turns| turns * 2, cause: "doubled" },
    ];
    assert_eq!(causes_that_fit(&miscounts, &[(1, Some(2))]), ["one too high", "doubled"]);
    assert_eq!(causes_that_fit(&miscounts, &[(1, Some(2)), (5, Some(6))]), ["one too high"]);
    assert!(causes_that_fit(&miscounts, &[(1, Some(2)), (5, None)]).is_empty());
}
