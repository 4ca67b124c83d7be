//! From what the referee found to the verdicts on `rules` and `wording`.

use serde::Deserialize;

use super::playing::FollowedGame;
use crate::assignment::Wording;
use crate::judge::mismatch::{after_typed_line, wrong_reply};
use crate::judge::readings::with_example;
use crate::judge::script_check::Rules;
use crate::question::{Question, Topic};
use crate::read::own_words::{check_labels, grouping_key, refusal};
use crate::transcript::Transcript;
use crate::verdict::{Evidence, Status, Verdict};

/// One turn of one game, with what the solution could have said there.
#[derive(Deserialize)]
pub struct Place {
    game: usize,
    turn: usize,
    right_reply: String,
}

#[derive(Deserialize)]
struct Doubt {
    topic: Topic,
    solution: String,
    program: String,
    at: Place,
}

/// An output with several numbers, as the solution has it and as the program does.
#[derive(Deserialize)]
struct LabelledValues {
    solution: String,
    program: String,
    values: Vec<f64>,
    at: Place,
}

/// `Trial.findings`, in the referee.
#[derive(Deserialize)]
pub struct Findings {
    pub whole_games: usize,
    /// A reply that contradicts the solution.
    wrong: Option<Place>,
    /// A reply that was not explained, though it may be right.
    unexplained: Option<Place>,
    ran_out_of_steps: bool,
    /// The first reply that is not in the solution's words.
    pub misworded: Option<Place>,
    questions: Vec<Doubt>,
    labelled_values: Vec<LabelledValues>,
    pub missing_randomness: Option<String>,
    /// A game that a random program would seldom play twice.
    pub game_to_repeat: Option<usize>,
}

pub struct Verdicts<'a> {
    pub findings: &'a Findings,
    pub games: &'a [FollowedGame],
    pub rules: &'a Rules,
}

impl Verdicts<'_> {
    /// `None` if no game got far enough to show anything.
    pub fn on_rules(&self) -> Option<Verdict> {
        let findings = self.findings;
        if let Some(place) = &findings.wrong {
            return Some(self.wrong_reply(place));
        }
        if let Some(place) = &findings.unexplained {
            let why = match findings.ran_out_of_steps {
                true => {
                    "the search for draws that explain this reply ran out of steps, which proves nothing"
                }
                false => {
                    "this reply cannot be matched with the solution's, but that may be only a matter of its words or layout"
                }
            };
            let evidence = self.evidence(place);
            return Some(Verdict::undecided(after_typed_line(&evidence) + why).showing(evidence));
        }
        self.on_own_words().or((findings.whole_games > 0).then(Verdict::passed))
    }

    /// Students see the first reply that is not the solution's.
    pub fn on_wording(&self) -> Verdict {
        match &self.findings.misworded {
            Some(place) => {
                let evidence = Evidence {
                    is_example: true,
                    ..Evidence::at_end(&self.games[place.game].until(place.turn))
                };
                wrong_reply(evidence, &place.right_reply, &self.rules.comparison)
            }
            None if self.games.iter().any(|game| shows_words(&game.transcript)) => {
                Verdict::passed()
            }
            None => Verdict::new(
                Status::Blocked,
                "nothing to judge until the program gives a right reply",
            ),
        }
    }

    fn evidence(&self, place: &Place) -> Evidence {
        let game = &self.games[place.game];
        let replies = Some((place.right_reply.clone(), game.reply(place.turn)));
        Evidence { replies, ..Evidence::at_end(&game.until(place.turn)) }
    }

    fn wrong_reply(&self, place: &Place) -> Verdict {
        let mut evidence = self.evidence(place);
        evidence.state = self.game_so_far(&evidence);
        if self.findings.misworded.is_none() || self.rules.wording == Wording::Exact {
            return wrong_reply(evidence, &place.right_reply, &self.rules.comparison);
        }
        let message = "no random draws let the solution give this reply, in whatever words";
        Verdict::failed(after_typed_line(&evidence) + message).showing(evidence)
    }

    /// What came before the turn at fault, since that is what rules out other draws.
    fn game_so_far(&self, evidence: &Evidence) -> Option<String> {
        const LINES_SHOWN: usize = 40;
        let before = evidence.game.text_until(evidence.turn.checked_sub(1)?);
        let before_prompt = before.rsplit_once('\n')?.0;
        Some(format!("the game so far:\n{}", crate::text::last_lines(before_prompt, LINES_SHOWN)))
    }

    /// For games whose values are all right. `None` if their words leave no doubt.
    fn on_own_words(&self) -> Option<Verdict> {
        let mut asked: Vec<(Question, &Place)> = Vec::new();
        for LabelledValues { solution, program, values, at } in &self.findings.labelled_values {
            match check_labels(solution, program, values, &self.rules.answers) {
                Ok(questions) => asked.extend(questions.into_iter().map(|question| (question, at))),
                Err(what) => return Some(self.failure(at, &what)),
            }
        }
        for Doubt { topic, solution, program, at } in &self.findings.questions {
            asked.push((Question::new(*topic, solution, program), at));
        }
        let mut open: Vec<Question> = Vec::new();
        for (question, place) in
            asked.iter().filter(|(question, _)| self.rules.answers.to(question).is_none())
        {
            if open.iter().all(|other| grouping_key(other) != grouping_key(question)) {
                let game = self.games[place.game].until(place.turn);
                let mut question = question.clone();
                question.example.solution_reply.clone_from(&place.right_reply);
                open.push(with_example(&question, &game, game.exchanges.len()));
            }
        }
        // A yes to an open question may change which draws explain a game, so a no counts only after them.
        if !open.is_empty() {
            let message =
                "nothing contradicts the solution, but the program's own words leave a doubt";
            return Some(Verdict { questions: open, ..Verdict::undecided(message) });
        }
        let (refused, place) =
            asked.iter().find(|(question, _)| self.rules.answers.to(question) == Some(false))?;
        Some(self.failure(place, &refusal(refused)))
    }

    fn failure(&self, place: &Place, what: &str) -> Verdict {
        let evidence = self.evidence(place);
        Verdict::failed(after_typed_line(&evidence) + what).showing(evidence)
    }
}

/// A program that prints nothing has no wrong words, but no right ones either.
fn shows_words(game: &Transcript) -> bool {
    let mut replies = (0..=game.exchanges.len()).map(|turn| game.reply(turn));
    !game.ending_after(0).is_broken() && replies.any(|reply| !reply.trim().is_empty())
}
