//! `win` and `count`.

use playgrade::moo::CHEAT;

use super::Checks;
use crate::games::moo::moment::moments;
use crate::games::moo::scoring::{BULLS, MISCOUNTS, is_distinct};
use crate::read::numbers::Reply;
use crate::read::prompts::without_key_prompt;
use crate::text::count;
use crate::transcript::clean::before_crash;

impl Checks<'_> {
    pub(super) fn win(&mut self) {
        // A program that crashes after it has shown the secret did end the game.
        for m in
            moments(&self.sound).iter().filter(|m| !m.broke() || m.is_win() && m.shows_secret())
        {
            if m.turn.is_refused {
                continue;
            }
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

    pub(super) fn count(&mut self) {
        let mut counts = Vec::new();
        let wins = moments(&self.sound).into_iter().filter(|m| m.is_win() && !m.turn.is_refused);
        for m in wins {
            let (reply, guesses) =
                (Reply::split(without_key_prompt(before_crash(m.reply())), &[]), m.lines as i64);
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
            let is_new = |line| !self.dialect.usual_lines.is_usual(reply.line(line));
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
            if m.broke() && !right {
                // The crash may have come before the count.
                continue;
            }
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
}
