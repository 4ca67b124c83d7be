//! Made-up games for the unit tests: those of a right program, with a test's changes to its replies.

use playgrade::moo::{CHEAT, Digits, score};

use super::check::{ASSIGNMENT, MooCheck};
use super::checks::{self, AnswerKey, CompactGames, Observations};
use super::deduction::proper_secrets;
use super::reading::{Dialect, MooGame};
use super::scoring::{GuessForm, spaced};
use super::wording::MooWording;
use crate::assignment::Folder;
use crate::terminal::Limits;
use crate::transcript::{Ending, Exchange, Transcript};
use crate::verdict::{Judgement, Status, Verdict};

pub const PROMPT: &str = "Your Guess? ";
pub const SECRETS: [Digits; 4] = [[1, 6, 7, 8], [5, 0, 2, 4], [3, 9, 4, 1], [7, 2, 8, 5]];

/// The turn that a reply is for.
pub struct Asked {
    pub secret: Digits,
    pub guess: Digits,
    pub turn: usize,
}

/// A game for each of [`SECRETS`]. `edit` is given each right reply, and gives the program's.
pub fn games(edit: impl Fn(&Asked, String) -> String) -> Vec<Transcript> {
    games_with_secrets(&SECRETS, edit)
}

/// Games in which `words` makes the line of each score from its bulls and cows.
pub fn games_scored_as(words: fn(i64, i64) -> String) -> Vec<Transcript> {
    games(|asked, reply| {
        let right = score(asked.secret, asked.guess);
        let (_, rest) = reply.split_once('\n').unwrap();
        format!("{}\n{rest}", words(right.bulls.into(), right.cows.into()))
    })
}

pub fn compact_games(edit: impl Fn(&Asked, String) -> String) -> Vec<Transcript> {
    let mut games = games(edit);
    for exchange in games.iter_mut().flat_map(|game| &mut game.exchanges) {
        exchange.typed.retain(|c| c != ' ');
    }
    games
}

pub fn games_with_secrets(
    secrets: &[Digits],
    edit: impl Fn(&Asked, String) -> String,
) -> Vec<Transcript> {
    let opening = answer_key().wording.right_opening();
    let mut games = Vec::new();
    for (seed, &secret) in (0..).zip(secrets) {
        let mut exchanges = Vec::new();
        for (turn, guess) in (1..).zip(guesses_at(secret)) {
            let asked = Asked { secret, guess, turn };
            exchanges.push(Exchange { typed: spaced(&guess), reply: edit(&asked, reply(&asked)) });
        }
        let waits = exchanges.last().unwrap().reply.ends_with(PROMPT);
        let ending = if waits { Ending::Waiting } else { Ending::Exited(0) };
        games.push(Transcript { seed, opening: opening.clone(), exchanges, ending });
    }
    games
}

/// The cheat code, a spread of misses, a guess that repeats a digit, and the secret.
fn guesses_at(secret: Digits) -> Vec<Digits> {
    let [first, second, third, fourth] = secret;
    let mut guesses = vec![CHEAT];
    guesses.extend(proper_secrets().step_by(401).filter(|&guess| guess != secret));
    guesses.extend([[first, second, fourth, third], [first, first, second, second], secret]);
    guesses
}

fn reply(&Asked { secret, guess, turn }: &Asked) -> String {
    let right = score(secret, guess);
    let rest = if guess == secret {
        format!("The secret number was: {}\nYou did it in {turn} guesses\n", spaced(&secret))
    } else if guess == CHEAT {
        format!("Secret number revealed: {}\n{PROMPT}", spaced(&secret))
    } else {
        PROMPT.into()
    };
    format!("bulls = {} cows = {}\n{rest}", right.bulls, right.cows)
}

pub fn without_line(reply: &str, words: &str) -> String {
    reply.split_inclusive('\n').filter(|line| !line.contains(words)).collect()
}

/// A game that waits for its next guess.
pub fn unfinished(exchanges: &[(&str, &str)]) -> Transcript {
    Transcript { ending: Ending::Waiting, ..Transcript::of(PROMPT, exchanges) }
}

fn answer_key() -> AnswerKey {
    let wording = MooWording::load(&Folder::built_in(ASSIGNMENT), false).unwrap();
    AnswerKey { wording, repeats: None }
}

pub fn judged(games: &[Transcript]) -> Judgement {
    judged_with_compact(games, &[])
}

pub fn judged_with_compact(usual: &[Transcript], compact: &[Transcript]) -> Judgement {
    let (key, dialect) = (answer_key(), Dialect::learn(usual));
    let games = MooGame::read_all(usual, &dialect);
    let seen = Observations::new(&key, &dialect, &games);
    let mut findings = checks::behaviour(&seen, &Limits::default(), games.len());
    let trial = CompactGames {
        games: MooGame::read_all(compact, &dialect),
        twins: Vec::new(),
        usual_form: GuessForm::Spaced,
    };
    checks::compact(&seen, &trial, &mut findings);
    checks::wording(&seen, &mut findings);
    findings.conclude(&MooCheck::PLAYED, &MooCheck::BLOCKERS)
}

/// The checks that do not pass, but for `compact`, which needs games of its own.
pub fn lost(games: &[Transcript]) -> Vec<MooCheck> {
    let judgement = judged(games);
    let mut lost = MooCheck::PLAYED.to_vec();
    lost.retain(|&check| check != MooCheck::Compact && !judgement.is(check, Status::Passed));
    lost
}

/// Asserts that `check` fails and that no other is lost, and gives its verdict.
#[track_caller]
pub fn only_loss(games: &[Transcript], check: MooCheck) -> Verdict {
    assert_eq!(lost(games), [check]);
    let verdict = judged(games).get(check).unwrap().clone();
    assert_eq!(verdict.status, Status::Failed);
    verdict
}
