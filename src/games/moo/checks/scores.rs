//! `bulls`, `cows` and `repeats`.

use std::collections::HashMap;

use playgrade::moo::CHEAT;

use super::Checks;
use crate::games::moo::moment::{Moment, NAMES, moments};
use crate::games::moo::scoring::{BULLS, COWS, Case, MISTAKES, is_distinct};
use crate::read::numbers::Slot;
use crate::verdict::{Evidence, Status, Verdict};

/// How often words that once answered one count answer another.
fn clashes(of: usize, plain: &[Moment]) -> usize {
    let mut meant = HashMap::new();
    let mut clashes = |m: &Moment<'_>| {
        let without_prompt = m.reply().trim_end_matches(|c| c != '\n').to_owned();
        *meant.entry(without_prompt).or_insert(m.case.right()[of]) != m.case.right()[of]
    };
    plain.iter().filter(|m| !m.game.ended_at(m.lines) && clashes(m)).count()
}

impl Checks<'_> {
    pub(super) fn scores(&mut self) {
        // A win may be announced with no score.
        let is_judged = |m: &Moment| {
            is_distinct(&m.case.guess) && !self.reshaped.contains(&(m.number, m.lines))
        };
        let plain: Vec<Moment> = moments(&self.sound).into_iter().filter(is_judged).collect();
        let is_right = |m: &Moment, of: usize| {
            m.turn.value(of) == Some(m.case.right()[of])
                || (m.game.ended_at(m.lines) || m.turn.declares_win)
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
    pub(super) fn scored(&mut self, check: &'static str, m: &Moment) {
        // A reply that ends the game is read only as far as it is like the others.
        let is_unread_ending =
            m.game.ended_at(m.lines) && self.sound.iter().all(|(_, game)| game.turns.len() <= 2);
        if m.broke() || is_unread_ending || m.turn.is_refused {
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

    pub(super) fn repeats(&mut self) {
        let repeating: Vec<Moment> = moments(&self.sound)
            .into_iter()
            .filter(|m| !is_distinct(&m.case.guess) && m.case.guess != CHEAT)
            .collect();
        repeating.iter().for_each(|m| self.scored("repeats", m));
        self.always_breaks("repeats", &repeating);
    }

    /// A guess of a kind that always crashes the program fails its own check too.
    pub(super) fn always_breaks(&mut self, check: &'static str, moments: &[Moment]) {
        if let Some(m) = moments
            .first()
            .filter(|_| moments.iter().all(Moment::broke) && self.findings.has_passed("bulls"))
        {
            self.findings.observe(check, false, m.lines, || {
                m.failure("the program does not survive this guess")
            });
        }
    }
}
