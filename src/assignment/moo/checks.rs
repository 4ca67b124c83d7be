//! From the facts of Moo games to verdicts. One mistake costs one check: each check is judged only
//! on what the failures before it leave intact.

use std::collections::{BTreeSet, HashMap, HashSet};

use playgrade::moo::{CHEAT, Digits};

use super::Moo;
use super::facts::Game;
use super::moment::{Moment, NAMES, moments};
use super::reader::{Dialect, Turn};
use super::reply::{Reply, Slot};
use super::scoring::{BULLS, COWS, Case, MISCOUNTS, MISTAKES, is_distinct, spaced};
use super::wording::Kind;
use crate::assignment::endings::{broken, unanswered};
use crate::assignment::verdict::{Evidence, Findings, Status, Verdict};
use crate::assignment::wording::misworded;
use crate::terminal::Limits;
use crate::text::count;
use crate::transcript::Ending;
use crate::transcript::clean::without_key_prompt;
use crate::transcript::tokens::shape;

/// If each digit is in one secret in five, one is missing from this many with a chance of at most
/// 10 x 0.8^73, which is under one in a million.
pub const SECRETS_NEEDED: usize = 73;

pub struct Checks<'a> {
    moo: &'a Moo,
    dialect: &'a Dialect,
    pub findings: Findings,
    /// Replies, by game and lines typed, to which a fault added a line or from which it took one.
    reshaped: HashSet<(usize, usize)>,
    games: &'a [Game<'a>],
    /// The games in which one secret held throughout and a score has one right value.
    sound: Vec<(usize, &'a Game<'a>)>,
}

/// How often words that once answered one count answer another.
fn clashes(of: usize, plain: &[Moment]) -> usize {
    let mut meant = HashMap::new();
    let mut clashes = |m: &Moment<'_>| {
        let without_prompt = m.reply().trim_end_matches(|c| c != '\n').to_owned();
        *meant.entry(without_prompt).or_insert(m.case.right()[of]) != m.case.right()[of]
    };
    plain.iter().filter(|m| !m.game.ended_at(m.lines) && clashes(m)).count()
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
            checks.scores();
            checks.repeats();
            checks.cheat();
            checks.win();
            checks.count();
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
            let fault =
                broken(transcript, limits).filter(|_| lines == transcript.exchanges.len()).or(mute);
            if fault.is_some() || game.broke_at(lines) {
                self.reshaped.insert((number, lines));
            }
            self.findings.observe("runs", fault.is_none(), lines, || fault.expect("a fault"));
        }
        answered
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

    fn scores(&mut self) {
        // A win may be announced with no score.
        let is_judged = |m: &Moment| {
            is_distinct(&m.case.guess) && !self.reshaped.contains(&(m.number, m.lines))
        };
        let plain: Vec<Moment> = moments(&self.sound).into_iter().filter(is_judged).collect();
        let is_right = |m: &Moment, of: usize| {
            m.turn.value(of) == Some(m.case.right()[of])
                || m.game.ended_at(m.lines)
                    && m.turn.score[of].as_ref().is_none_or(|read| read.1.is_none())
        };
        let swapped = plain.iter().all(|m| {
            m.game.ended_at(m.lines)
                || [COWS, BULLS].map(|of| m.turn.value(of)) == m.case.right().map(Some)
        });
        for of in [BULLS, COWS] {
            let check = NAMES[of].0;
            // Where all that is wrong is that no number was found, the count may be in other words.
            let is_tally =
                matches!(self.dialect.slots[of], Some(Slot::Words(..) | Slot::Marks(..)));
            let mut wrong = plain.iter().filter(|m| !is_right(m, of)).peekable();
            let only_unread = wrong.peek().is_some()
                && !is_tally
                && wrong.all(|m| {
                    m.turn.score[of].as_ref().is_none_or(|read| read.1.is_none())
                        && m.reply().to_lowercase().contains(NAMES[of].1)
                });
            if self.dialect.slots[of].is_none() || only_unread && clashes(of, &plain) == 0 {
                self.unread(of, &plain);
                continue;
            }
            // Cows are often worked out from the bulls.
            let intact = |m: &&Moment| {
                of == BULLS || swapped || self.dialect.slots[BULLS].is_none() || is_right(m, BULLS)
            };
            for m in plain.iter().filter(intact) {
                self.findings
                    .observe(check, is_right(m, of), m.lines, || m.misscored(of, self.moo));
            }
            self.reshaped.extend(
                plain
                    .iter()
                    .filter(|m| m.turn.value(of).is_none() && !m.is_win())
                    .map(|m| (m.number, m.lines)),
            );
            let fits = |rule: fn(&Case) -> i64| {
                plain.iter().all(|m| {
                    m.turn.value(of) == Some(rule(&m.case)) || m.is_win() && is_right(m, of)
                })
            };
            self.findings.explain(
                check,
                MISTAKES
                    .iter()
                    .filter(|wrong| plain.len() >= 20 && wrong.of == of && fits(wrong.rule))
                    .map(|wrong| wrong.cause),
            );
        }
    }

    /// With no slot, the count is missing if the same words answer different counts.
    fn unread(&mut self, of: usize, plain: &[Moment]) {
        let all_replies = self
            .games
            .iter()
            .flat_map(|game| &game.transcript.exchanges)
            .map(|exchange| &exchange.reply);
        if let Some(m) = plain.first().filter(|_| 4 * clashes(of, plain) > plain.len()) {
            self.findings.decide(NAMES[of].0, m.lines, m.misscored(of, self.moo));
            self.reshaped.extend(moments(&self.sound).iter().map(|m| (m.number, m.lines)));
        } else if plain.len() >= 10
            || !self.findings.has_failed("runs")
                && !self.findings.has_failed("secret")
                && all_replies.count() > 4 * self.games.len()
        {
            let message = format!(
                "the grader could not tell which part of the reply gives the {}",
                NAMES[of].0
            );
            let verdict = Verdict::new(Status::Undecided, message);
            let game = self.games.iter().find(|game| game.turns.len() > 1);
            self.findings.decide(
                NAMES[of].0,
                0,
                Verdict { evidence: game.map(|game| Evidence::at(game.transcript, 2)), ..verdict },
            );
        }
    }

    /// Holds a score against the parts of scoring that are known to work.
    fn scored(&mut self, check: &'static str, m: &Moment) {
        // A reply that ends the game is read only as far as it is like the others.
        let is_unread_ending =
            m.game.ended_at(m.lines) && self.sound.iter().all(|(_, game)| game.turns.len() <= 2);
        if m.broke() || is_unread_ending {
            return;
        }
        let readable = [BULLS, COWS].into_iter().filter(|&of| self.dialect.slots[of].is_some());
        if readable.clone().count() > 0
            && readable.clone().all(|of| m.turn.value(of).is_none())
            && !m.is_win()
        {
            self.reshaped.insert((m.number, m.lines));
            return self.findings.observe(check, false, m.lines, || {
                m.departure("the guess was not scored", self.moo)
            });
        }
        let bulls_right = m.turn.value(BULLS) == Some(m.case.right()[BULLS]);
        let cows_right = m
            .turn
            .value(COWS)
            .is_some_and(|cows| m.case.cow_range(self.moo.repeats).contains(&cows));
        let excused =
            check == "cheat" && self.findings.has_failed("repeats") || m.game.ended_at(m.lines);
        for of in readable {
            let works = self.findings.has_passed(NAMES[of].0) && (of == BULLS || bulls_right);
            self.findings.observe(
                check,
                [bulls_right, cows_right][of] || !works || excused,
                m.lines,
                || m.misscored(of, self.moo),
            );
        }
    }

    fn repeats(&mut self) {
        let repeating: Vec<Moment> = moments(&self.sound)
            .into_iter()
            .filter(|m| !is_distinct(&m.case.guess) && m.case.guess != CHEAT)
            .collect();
        repeating.iter().for_each(|m| self.scored("repeats", m));
        self.always_breaks("repeats", &repeating);
    }

    /// A guess of a kind that always crashes the program fails its own check too.
    fn always_breaks(&mut self, check: &'static str, moments: &[Moment]) {
        if let Some(m) = moments
            .first()
            .filter(|_| moments.iter().all(Moment::broke) && self.findings.has_passed("bulls"))
        {
            self.findings.observe(check, false, m.lines, || {
                m.failure("the program does not survive this guess")
            });
        }
    }

    fn cheat(&mut self) {
        let all = moments(&self.sound);
        let cheats: Vec<Moment> = all.iter().copied().filter(|m| m.case.guess == CHEAT).collect();
        // If other guesses end the game too, the fault is in the ending.
        let ends_early =
            all.iter().any(|m| m.case.guess != CHEAT && !m.is_win() && m.game.ended_at(m.lines));
        for m in cheats.iter().filter(|m| !m.broke()) {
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

    fn win(&mut self) {
        // A program that crashes after it has shown the secret did end the game.
        for m in
            moments(&self.sound).iter().filter(|m| !m.broke() || m.is_win() && m.shows_secret())
        {
            let ended = m.game.ended_at(m.lines) || m.broke();
            if ended != m.is_win() || ended && !m.shows_secret() {
                self.reshaped.insert((m.number, m.lines));
            }
            // The game may rightly follow a count of bulls that is wrong.
            let follows_bulls = m.turn.value(BULLS).is_some_and(|bulls| (bulls >= 4) == ended);
            let refused = !is_distinct(&m.case.guess)
                && m.turn.value(BULLS).is_none()
                && self.findings.has_failed("repeats");
            if m.is_win() && ended {
                self.findings.observe("win", m.shows_secret(), m.lines, || m.misshown(self.moo));
            } else if ended == m.is_win()
                || m.case.guess == CHEAT && self.findings.has_failed("cheat")
                || refused
            {
                continue;
            } else if !(follows_bulls
                && ["bulls", "repeats"].iter().any(|check| self.findings.has_failed(check)))
            {
                let what = if ended {
                    "the game ended before four bulls"
                } else {
                    "the game went on after four bulls"
                };
                self.findings.observe("win", false, m.lines, || m.departure(what, self.moo));
            }
        }
    }

    fn count(&mut self) {
        let mut counts = Vec::new();
        let wins = moments(&self.sound).into_iter().filter(|m| m.is_win() && !m.broke());
        for m in wins {
            let (reply, guesses) =
                (Reply::split(without_key_prompt(m.reply()), &[]), m.lines as i64);
            let is_score = |at: usize| {
                m.turn
                    .score
                    .iter()
                    .flatten()
                    .any(|read| read.1.as_ref().is_some_and(|span| span.contains(&at)))
            };
            let numbers = reply.tokens.iter().filter(|token| !is_score(token.start));
            let numbers: Vec<_> = numbers
                .filter_map(|token| Some((token.value()?.min(1 << 40) as i64, token)))
                .collect();
            let is_new = |line| !self.dialect.habits.is_ordinary(reply.line(line));
            // A count in the closing words outranks a running one.
            let closing = numbers.iter().any(|(_, token)| is_new(token.line));
            let nearest = numbers
                .iter()
                .filter(|(_, token)| is_new(token.line) == closing)
                .min_by_key(|(value, _)| value.abs_diff(guesses));
            if !m.game.ended && !closing {
                continue;
            }
            // A guess that another fault left unscored may have gone uncounted with it.
            let unscored = m.game.turns[..m.lines - 1]
                .iter()
                .filter(|turn| self.dialect.fit > 0.0 && turn.score.iter().all(Option::is_none))
                .count() as i64;
            let in_words = guesses == 1
                && ["first", "single", "one"]
                    .iter()
                    .any(|word| reply.text.to_lowercase().contains(word));
            let right = in_words
                || nearest.is_some_and(|(value, _)| (guesses - unscored..=guesses).contains(value));
            let expected = count(m.lines, "guess");
            self.findings.observe("count", right, m.lines, || match nearest {
                Some((value, token)) => m.correction(
                    &format!("expected {expected}, got {value}"),
                    token.span(),
                    guesses.to_string(),
                ),
                None => {
                    m.departure(&format!("expected {expected}, but no count was shown"), self.moo)
                }
            });
            if nearest.is_none() && !right {
                self.reshaped.insert((m.number, m.lines));
            }
            let cheats = m.game.turns.iter().filter(|turn| turn.guess == CHEAT).count() as i64;
            counts.push((guesses, cheats, nearest.map(|(value, _)| *value)));
        }
        let fitting = MISCOUNTS.iter().filter(|(rule, _)| {
            counts.iter().all(|&(guesses, cheats, shown)| shown == Some(rule(guesses, cheats)))
        });
        self.findings.explain("count", fitting.map(|(_, cause)| *cause));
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
