//! The extra credit, `compact`: each guess such as `4567` is treated as it is with spaces.

use playgrade::moo::CHEAT;

use super::facts::Game;
use super::moment::{Moment, NAMES, moments};
use super::reader::Dialect;
use super::scoring::{BULLS, COWS, is_distinct};
use crate::games::findings::Findings;
use crate::verdict::Verdict;

/// `twins` are the same games in the program's usual form. They are needed if it scores wrongly.
/// `is_usual_form` says that the program takes only compact guesses.
pub fn judge(
    findings: &mut Findings<&'static str>,
    dialect: &Dialect,
    games: &[Game],
    twins: &[Game],
    is_usual_form: bool,
) {
    let sound: Vec<_> = games
        .iter()
        .enumerate()
        .filter(|(_, game)| game.secret.as_ref().is_none_or(is_distinct))
        .collect();
    let unread = sound
        .iter()
        .find(|(_, game)| is_unread(game, dialect, findings, is_usual_form))
        .map(|(_, game)| (*game, 1));
    let all = moments(&sound);
    let misread = all.iter().find(|m| is_misread(m, twins, findings)).or_else(|| lost_zero(&all));
    let fault = misread.map(|m| (m.game, m.lines)).or(unread);
    let scores_are_judged =
        NAMES.iter().any(|(check, _)| findings.has_passed(check) || findings.has_failed(check));
    if let Some(exchange) = fault.and_then(|(game, lines)| game.transcript.exchanges.get(lines - 1))
    {
        let is_refused = misread.is_some_and(|m| m.turn.is_refused);
        let what = if is_refused { "was refused" } else { "was not read as one guess" };
        findings.decide("compact", 0, Verdict::failed(format!("`{}` {what}", exchange.typed)));
    } else if !games.is_empty() && (scores_are_judged || games.iter().all(|game| game.ended)) {
        findings.observe("compact", true, 0, Verdict::passed);
    }
}

/// The very first guess got nowhere.
fn is_unread(
    game: &Game,
    dialect: &Dialect,
    findings: &Findings<&'static str>,
    is_usual_form: bool,
) -> bool {
    let Some(first) = game.turns.first() else { return false };
    let is_scored =
        dialect.slots.iter().zip(&first.score).all(|(slot, read)| slot.is_none() || read.is_some());
    let is_lucky_win = game.ended && game.secret == Some(first.guess);
    // A game may stop after one guess because of its score, and that guess was then read.
    let has_written_score = first.score.iter().flatten().any(|(_, span)| span.is_some());
    !is_lucky_win
        && (game.turns.len() == 1 && !(has_written_score && is_usual_form)
            || !is_scored
            || game.secret.is_none() && findings.has_passed("cheat"))
}

/// Only what works with the program's usual input is asked of it here.
fn is_misread(m: &Moment, twins: &[Game], findings: &Findings<&'static str>) -> bool {
    let twin = twins
        .get(m.number)
        .filter(|twin| twin.secret == m.game.secret)
        .and_then(|twin| twin.turns.get(m.lines - 1));
    let is_as_usual = |of: usize| match twin.filter(|twin| twin.guess == m.case.guess) {
        _ if findings.has_passed(NAMES[of].0) && is_distinct(&m.case.guess) => {
            m.turn.value(of) == Some(m.case.right()[of])
        }
        Some(twin) => twin.value(of) == m.turn.value(of),
        None => true,
    };
    if m.turn.is_refused {
        true
    } else if m.is_win() {
        !m.game.ended && !m.broke() && findings.has_passed("win")
    } else if m.case.guess == CHEAT {
        findings.has_passed("cheat") && !m.shows_secret()
    } else if m.broke() || m.reply().trim().is_empty() {
        findings.has_passed("runs")
    } else {
        !m.game.ended_at(m.lines) && ![BULLS, COWS].into_iter().all(is_as_usual)
    }
}

/// A program that takes only compact guesses has no other form to be held against. Its reading is
/// at fault if the guesses that start with 0, and no others, are scored wrongly.
fn lost_zero<'a, 'b>(all: &'a [Moment<'b>]) -> Option<&'a Moment<'b>> {
    let plain = all.iter().filter(|m| is_distinct(&m.case.guess) && !m.game.ended_at(m.lines));
    let mut wrong =
        plain.filter(|m| [BULLS, COWS].map(|of| m.turn.value(of)) != m.case.right().map(Some));
    wrong
        .clone()
        .next()
        .filter(|_| wrong.all(|m| m.case.guess[0] == 0 && m.turn.value(BULLS).is_some()))
}
