//! From the facts of Moo games to verdicts. One mistake costs one check: each check is judged only
//! on what the failures before it leave intact.

mod ending;
mod scores;

use std::collections::{BTreeSet, HashSet};

use playgrade::moo::{CHEAT, Digits};

use super::Moo;
use super::facts::Game;
use super::moment::{Moment, moments};
use super::reader::{Dialect, Turn};
use super::scoring::{is_distinct, spaced};
use super::wording::Kind;
use crate::games::findings::Findings;
use crate::games::wording::misworded;
use crate::judge::runs::{bad_ending, unanswered};
use crate::read::numbers::Reply;
use crate::read::prompts::without_key_prompt;
use crate::terminal::Limits;
use crate::transcript::Ending;
use crate::transcript::tokens::shape;
use crate::verdict::{Evidence, Status, Verdict};

/// If each digit is in one secret in five, one is missing from this many with a chance of at most
/// 10 x 0.8^73, which is under one in a million.
pub const SECRETS_NEEDED: usize = 73;

pub struct Checks<'a> {
    moo: &'a Moo,
    dialect: &'a Dialect,
    pub findings: Findings<&'static str>,
    /// Replies, by game and lines typed, to which a fault added a line or from which it took one.
    reshaped: HashSet<(usize, usize)>,
    games: &'a [Game<'a>],
    /// The games in which one secret held throughout and a score has one right value.
    sound: Vec<(usize, &'a Game<'a>)>,
}

impl<'a> Checks<'a> {
    /// Judges everything but `compact` and `wording`. `independent` is how many different seeds
    /// the games had, or 0 if the program ignores them.
    pub fn judge(
        moo: &'a Moo,
        dialect: &'a Dialect,
        games: &'a [Game<'a>],
        limits: &Limits,
        independent: usize,
    ) -> Self {
        let mut checks = Self {
            moo,
            dialect,
            findings: Findings::default(),
            reshaped: HashSet::new(),
            games,
            sound: Vec::new(),
        };
        if checks.runs(limits) {
            checks.secret(independent);
            checks.refusals();
            checks.scores();
            checks.repeats();
            checks.cheat();
            checks.win();
            checks.count();
            checks.doubt_unknown_secrets();
        }
        checks
    }

    /// Whether a score was wrong or unread, which a better slot might explain.
    pub fn doubts_reading(&self) -> bool {
        ["bulls", "cows", "repeats", "cheat"]
            .iter()
            .any(|check| self.findings.verdict(check).is_some())
    }

    /// Says whether the program answered any guess.
    fn runs(&mut self, limits: &Limits) -> bool {
        let answers = |game: &Game, lines| {
            !game.transcript.reply(lines).trim().is_empty() && !game.broke_at(lines)
        };
        let answered =
            self.games.iter().any(|game| (1..=game.turns.len()).any(|lines| answers(game, lines)));
        for (number, game) in self.games.iter().enumerate() {
            let (transcript, lines) = (game.transcript, game.turns.len());
            let is_mute = lines > 0 && !answers(game, lines) && !game.broke_at(lines);
            let is_plain = |turn: &Turn| {
                is_distinct(&turn.guess)
                    && Some(turn.guess) != game.secret
                    && transcript.ending == Ending::Waiting
            };
            let mute = (is_mute && (!answered || is_plain(&game.turns[lines - 1])))
                .then(|| unanswered(transcript, lines));
            let fault = bad_ending(transcript, limits)
                .filter(|_| lines == transcript.exchanges.len())
                .or(mute);
            if fault.is_some() || game.broke_at(lines) {
                self.reshaped.insert((number, lines));
            }
            if lines > 0 || fault.is_some() {
                self.findings.observe("runs", fault.is_none(), lines, || fault.expect("a fault"));
            }
        }
        answered
    }

    /// Refusing valid guesses is one mistake. If it takes in the cheat code, `cheat` pays for it.
    /// Otherwise `runs` does, which asks that the program takes guesses.
    fn refusals(&mut self) {
        let Some(refusal) = &self.dialect.refusal else { return };
        let refused: Vec<Moment> =
            moments(&self.sound).into_iter().filter(|m| m.turn.is_refused).collect();
        self.reshaped.extend(refused.iter().map(|m| (m.number, m.lines)));
        let (check, example) = match refused.iter().find(|m| m.case.guess == CHEAT) {
            Some(cheat) => ("cheat", Some(cheat)),
            None => (
                "runs",
                refused.iter().filter(|m| is_distinct(&m.case.guess)).min_by_key(|m| m.lines),
            ),
        };
        if let Some(m) = example {
            let what = format!(
                "the guess was refused, as is every guess that {}, but such a guess is valid",
                refusal.guesses
            );
            self.findings.observe(check, false, m.lines, || m.departure(&what, self.moo));
        }
    }

    /// `secret` is judged on the secrets that were found. If many were not, though the scores are
    /// right wherever they can be checked, the ones that were missed may be the faulty ones.
    fn doubt_unknown_secrets(&mut self) {
        /// This many scores nearly always settle a proper secret.
        const ENOUGH_TURNS: usize = 12;
        let long_games = self.games.iter().filter(|game| game.turns.len() >= ENOUGH_TURNS);
        let unknown: Vec<&Game> = long_games.filter(|game| game.secret.is_none()).collect();
        let all_else_is_right =
            ["secret", "bulls", "cows"].iter().all(|check| self.findings.has_passed(check));
        if all_else_is_right && 10 * unknown.len() > self.games.len() {
            let message = format!(
                "in {} of {} games, no four distinct digits give the scores that the program gave",
                unknown.len(),
                self.games.len()
            );
            let evidence = Evidence::at(unknown[0].transcript, unknown[0].turns.len());
            self.findings.decide(
                "secret",
                0,
                Verdict::new(Status::Undecided, message).showing(evidence),
            );
        }
    }

    fn secret(&mut self, independent: usize) {
        let mut moving = false;
        for game in self.games.iter().filter(|game| game.secret.is_some()) {
            let Some((lines, first)) =
                game.reveals().next().or(game.secret.map(|secret| (game.turns.len(), secret)))
            else {
                continue;
            };
            let evidence = |lines| Evidence::at(game.transcript, lines);
            let secret = game.secret.unwrap_or(first);
            self.findings.observe("secret", is_distinct(&secret), lines, || {
                Verdict::failed(format!(
                    "the secret {} is not four distinct digits",
                    spaced(&secret)
                ))
                .showing(evidence(lines))
            });
            if let Some((lines, later)) =
                game.reveals().find(|&(_, later)| later != first && secret == first)
            {
                moving = true;
                let message = format!(
                    "the secret changed from {} to {} during the game",
                    spaced(&first),
                    spaced(&later)
                );
                self.findings.observe("secret", false, lines, || {
                    Verdict::failed(message).showing(evidence(lines))
                });
            }
        }
        let known = || self.games.iter().enumerate().filter(|(_, game)| game.secret.is_some());
        let secrets: BTreeSet<Digits> = known().filter_map(|(_, game)| game.secret).collect();
        let seeds = known().map(|(_, game)| game.transcript.seed).collect::<BTreeSet<_>>().len();
        let missing: Vec<u8> =
            (0..10).filter(|digit| secrets.iter().all(|secret| !secret.contains(digit))).collect();
        let message = match secrets.first() {
            Some(only) if secrets.len() == 1 && seeds >= 3 => Some(format!(
                "the secret was {} in all {seeds} games, though they started at different times",
                spaced(only)
            )),
            _ if !missing.is_empty() && independent.min(seeds) >= SECRETS_NEEDED => Some(format!(
                "none of {seeds} secrets had the digit {}",
                spaced(&missing).replace(' ', " or ")
            )),
            _ => None,
        };
        if let (Some(message), Some((_, game))) =
            (message.filter(|_| !self.findings.has_failed("secret")), known().next())
        {
            let lines = game.reveals().next().map_or(game.turns.len(), |(lines, _)| lines);
            self.findings.decide(
                "secret",
                lines,
                Verdict::failed(message).showing(Evidence::at(game.transcript, lines)),
            );
        }
        self.sound = known()
            .filter(|(_, game)| !moving && game.secret.as_ref().is_some_and(is_distinct))
            .collect();
        if moving {
            self.reshaped.extend(
                self.games.iter().enumerate().map(|(number, game)| (number, game.turns.len())),
            );
        }
    }

    fn cheat(&mut self) {
        let all = moments(&self.sound);
        let cheats: Vec<Moment> = all.iter().copied().filter(|m| m.case.guess == CHEAT).collect();
        // If other guesses end the game too, the fault is in the ending.
        let ends_early =
            all.iter().any(|m| m.case.guess != CHEAT && !m.is_win() && m.game.ended_at(m.lines));
        for m in cheats.iter().filter(|m| !m.broke() && !m.turn.is_refused) {
            let goes_on = !m.game.ended_at(m.lines);
            self.findings.observe("cheat", goes_on || ends_early, m.lines, || {
                m.departure("the cheat code ended the game", self.moo)
            });
            self.findings.observe("cheat", m.shows_secret(), m.lines, || m.misshown(self.moo));
            self.scored("cheat", m);
            if !goes_on || !m.shows_secret() {
                self.reshaped.insert((m.number, m.lines));
            }
        }
        self.always_breaks("cheat", &cheats);
        let mut gives_away = false;
        for m in all.iter().filter(|m| {
            m.case.guess != CHEAT
                && !m.is_win()
                && !m.game.ended_at(m.lines)
                && !m.broke()
                && m.shows_secret()
        }) {
            gives_away = true;
            self.reshaped.insert((m.number, m.lines));
            self.findings.observe("cheat", false, m.lines, || {
                m.departure("this is not the cheat code, but the secret was revealed", self.moo)
            });
        }
        // It may then be given away at a win too.
        let shows_twice = |m: &&Moment| {
            Reply::split(m.reply(), &[])
                .runs
                .iter()
                .filter(|run| run.digits == m.case.secret)
                .count()
                > 1
        };
        self.reshaped.extend(
            all.iter().filter(|_| gives_away).filter(shows_twice).map(|m| (m.number, m.lines)),
        );
    }

    pub fn wording(&mut self) {
        let (wording, takes_compact) = (&self.moo.wording, self.findings.has_passed("compact"));
        let mut seen = HashSet::new();
        for (number, game) in
            self.games.iter().enumerate().filter(|(_, game)| !game.turns.is_empty())
        {
            let opening = &game.transcript.opening;
            if seen.insert((Kind::Opening as u8, shape(opening)))
                && !(opening.is_empty() && self.findings.has_failed("runs"))
            {
                let right = wording.matches(Kind::Opening, opening, takes_compact);
                self.findings.observe("wording", right, 0, || {
                    misworded(game.transcript, 0, wording.opening(), wording.strict)
                });
            }
            for m in moments(&[(number, game)])
                .iter()
                .filter(|m| !self.reshaped.contains(&(number, m.lines)))
            {
                // With an unsound secret, the other checks did not look for lines gained or lost.
                let kind = Kind::of(m.case.guess, game.secret);
                if !is_distinct(&m.case.secret) && (kind != Kind::Score || game.ended_at(m.lines)) {
                    continue;
                }
                let reply =
                    if kind == Kind::Win { without_key_prompt(m.reply()) } else { m.reply() };
                self.findings.observe(
                    "wording",
                    wording.matches(kind, reply, takes_compact),
                    m.lines,
                    || {
                        misworded(
                            game.transcript,
                            m.lines,
                            wording.right_reply(&m.case, m.lines),
                            wording.strict,
                        )
                    },
                );
            }
        }
    }
}
