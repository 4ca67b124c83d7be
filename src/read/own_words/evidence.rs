//! What a program's clauses show for and against one of the solution's messages.

use super::claims::{Claim, Claims, Clause, Idea, claims_of_all, claims_of_word};
use super::content::content;
use super::expected::Message;
use super::message_turn::MessageTurn;
use super::news::{is_good_news, sounds_like_good_news};
use super::parts::Choice;
use super::tone::{is_about_bad_input, is_refusal, sounds_empty};
use super::words::{Phrase, has_number};

/// A program's clauses, held against one of the solution's messages.
pub struct Evidence<'a> {
    turn: &'a MessageTurn<'a>,
    message: &'a Message,
    /// All that the message claims.
    wanted: Claims,
    lines: &'a [Phrase],
    own: Vec<Clause>,
    /// All that the program's clauses claim.
    claimed: Claims,
    /// What the prompts are about, which any answer may name.
    subject: Claims,
    /// The words of the prompts by which two messages differ, as after `Heads or tails?`.
    options: Claims,
}

impl<'a> Evidence<'a> {
    pub fn new(turn: &'a MessageTurn, message: &'a Message, lines: &'a [Phrase]) -> Self {
        let own: Vec<Clause> = lines.iter().map(Clause::of).collect();
        let (mut subject, mut options) = (Claims::new(), Claims::new());
        for word in &message.subject {
            let claims = claims_of_word(word).into_iter();
            if is_an_option(word, turn) {
                options.extend(claims.filter(|claim| matches!(claim.idea, Idea::Word(_))));
            } else {
                subject.extend(claims.filter(|claim| !claim.is_a_verdict()));
            }
        }
        let (wanted, claimed) = (message.claims(), claims_of_all(&own));
        Self { turn, message, wanted, lines, own, claimed, subject, options }
    }

    /// Whether the clauses have something in common with the message, and nothing against it.
    pub fn is_plausible(&self) -> bool {
        // `Infinity` has no number either, but is not `Cannot divide by zero`.
        let values_count = self.message.value_count() > 0
            || sounds_empty(&self.message.phrases) && sounds_empty(self.lines);
        let is_told_from = |rival: &Choice| {
            self.is_told_by_words(&rival.message)
                || values_count && self.is_told_by_values(&rival.message)
        };
        (self.has_its_news() || self.turn.part.rivals(self.message).any(is_told_from))
            && self.has_every_name()
            && !self.denies_the_message()
    }

    /// A decision may come with any reason, as in `Sorry, too short`. Other news must come alone,
    /// because `Sorry, too slow` is not `Over the limit`.
    fn has_its_news(&self) -> bool {
        const DECISIONS: [&str; 3] = ["allowed", "valid", "win"];
        let decisions: Claims = DECISIONS.into_iter().flat_map(claims_of_word).collect();
        let is_a_decision = self
            .wanted
            .iter()
            .any(|claim| decisions.contains(claim) || decisions.contains(&claim.opposite()));
        let is_news = |term: &Claims| term.iter().any(|claim| claim.idea.is_about_news());
        let is_only_news = self.own.iter().flat_map(|clause| &clause.terms).all(is_news);
        let news = is_good_news(self.message);
        news.is_some()
            && news == sounds_like_good_news(self.lines)
            && (is_a_decision || is_only_news)
    }

    pub fn has_all_that_is_not_in(&self, rival: &Message) -> bool {
        let rivals = rival.claims();
        let is_in =
            |term: &Claims, claims: &Claims| term.iter().any(|claim| is_among(claim, claims));
        let mut terms = self.message.terms();
        terms.all(|term| is_in(term, &self.claimed) || is_in(term, &rivals))
    }

    /// Whether the clauses show that they are the message, and not `rival`.
    pub fn has_evidence_against(&self, rival: &Message) -> bool {
        self.is_told_by_values(rival) || self.is_told_by_news(rival) || self.is_told_by_words(rival)
    }

    /// The program's other replies where `rival` is right.
    fn ways_to_say(&self, rival: &Message) -> Vec<&[Phrase]> {
        let mut ways = self.turn.usage.ways_to_say(rival);
        ways.retain(|way| *way != self.as_used());
        ways
    }

    fn is_told_by_news(&self, rival: &Message) -> bool {
        let Some(is_good) = sounds_like_good_news(self.lines) else { return false };
        is_good_news(self.message) == Some(is_good)
            && is_good_news(rival) == Some(!is_good)
            && self.ways_to_say(rival).iter().all(|way| sounds_like_good_news(way) != Some(is_good))
    }

    pub fn is_told_by_words(&self, rival: &Message) -> bool {
        // `A common year` is no evidence for `A leap year` against `Not a leap year`.
        let (mut telling, rivals) = (self.wanted.clone(), rival.claims());
        telling.retain(|claim| !is_among(claim, &rivals) && !is_among(claim, &self.subject));
        // Nor is what the program says for the rival too.
        for line in self.ways_to_say(rival).into_iter().flatten().chain(&self.turn.usage.constant) {
            telling = &telling - &Clause::of(line).claims();
        }
        self.own.iter().any(|clause| self.is_evidence(clause, &telling))
    }

    /// The numbers themselves have been checked, so it is enough that they are there, or that words
    /// stand in their place.
    pub fn is_told_by_values(&self, rival: &Message) -> bool {
        let lines = self.as_used();
        if rival.value_count() == 0 {
            self.message.phrases.chunks(1).all(has_number) && has_number(lines)
        } else {
            self.message.value_count() == 0 && !lines.is_empty() && !has_number(lines)
        }
    }

    /// The lines as the program's usage has them: whole, and without its constant ones.
    fn as_used(&self) -> &[Phrase] {
        if self.lines == self.turn.clauses.phrases { &self.turn.said.phrases } else { self.lines }
    }

    fn is_evidence(&self, clause: &Clause, telling: &Claims) -> bool {
        let claims = clause.claims();
        let ranks: Claims = self.wanted.iter().filter(|claim| claim.is_a_rank()).cloned().collect();
        if claims.is_disjoint(telling) {
            return false;
        }
        if ranks.is_empty() || self.is_understood(clause) {
            return true;
        }
        // A strange word may name someone else, as in `Robot wins`, or turn a rank round, as in `Red trails`.
        let names_whose = |term: &Claims| term.is_disjoint(&ranks) && !term.is_disjoint(telling);
        !claims.is_disjoint(&ranks)
            && (clause.is_about_the_player || clause.terms.iter().any(names_whose))
    }

    pub fn is_all_understood(&self) -> bool {
        self.own.iter().all(|clause| self.is_understood(clause))
    }

    /// Whether the clause has only the message's own words, or others for them.
    fn is_understood(&self, clause: &Clause) -> bool {
        clause.terms.iter().all(|term| !term.is_disjoint(&self.wanted))
    }

    /// What the program claims that `rival` does and the message does not. A word that several
    /// messages have, such as `film`, is only what they are about.
    pub fn words_of(&self, rival: &Message) -> Claims {
        let is_a_topic = |claim: &Claim| {
            let choices = self.turn.part.choices.iter();
            let times = choices.filter(|choice| is_among(claim, &choice.message.claims())).count();
            !claim.is_a_verdict() && times > 1 || is_among(claim, &self.subject)
        };
        let mut words = &rival.claims() & &self.claimed;
        words.retain(|claim| !is_among(claim, &self.wanted) && !is_a_topic(claim));
        words
    }

    /// `Declined, since you have no overdraft` denies `Approved with an overdraft`.
    pub fn denies(&self, rival: &Message) -> bool {
        let (agreed, rivals) = (&self.claimed & &self.wanted, rival.claims());
        agreed.iter().any(|claim| claim.is_a_verdict() && rivals.contains(&claim.opposite()))
    }

    pub fn denies_the_message(&self) -> bool {
        let news = is_good_news(self.message);
        if news.is_some() && sounds_like_good_news(self.lines) == news.map(|is_good| !is_good) {
            return true;
        }
        // `Not a multiple of 20` agrees with `It must be a multiple of 20`.
        if self.message.content().contains("must") {
            return false;
        }
        let is_denied = |claim: &Claim| {
            // `We cannot give you a loan` does not deny `Loan declined`.
            let may_be_denied = claim.is_a_verdict()
                || claim.is_affirmed && !is_among(claim, &self.subject) && news != Some(false);
            let opposite = claim.opposite();
            may_be_denied && self.claimed.contains(&opposite) && !self.wanted.contains(&opposite)
        };
        self.wanted.iter().any(is_denied) || self.answers_in_place_of_a_complaint()
    }

    /// `Not large` is an answer, where the solution turns the input down.
    fn answers_in_place_of_a_complaint(&self) -> bool {
        let mut answers = self.turn.rivals().filter(|rival| !is_refusal(&rival.phrases));
        let is_denied = |term: &Claims| {
            term.iter().any(|claim| claim.is_a_verdict() && !claim.idea.is_about_news())
                && term.iter().any(|claim| self.claimed.contains(&claim.opposite()))
        };
        is_about_bad_input(&self.message.phrases)
            && answers.any(|answer| answer.terms().any(is_denied))
    }

    /// `Discount: 10%` needs its 10, and `Heads, well done` its side. A complaint need not name the limits.
    fn has_every_name(&self) -> bool {
        let prompt = self.turn.pair.expected.answers.as_deref().unwrap_or_default();
        let offers_a_choice = content(prompt).contains("or");
        let is_needed = |claim: &Claim| {
            claim.is_a_name() && !is_refusal(&self.message.phrases)
                || offers_a_choice && self.options.contains(claim)
        };
        let is_there = |term: &Claims| term.iter().any(|claim| is_among(claim, &self.claimed));
        let terms = self.message.terms();
        terms.filter(|term| term.iter().any(is_needed)).all(is_there)
    }
}

/// Whether one message has this word of a prompt where another of its kind has another.
fn is_an_option(word: &str, turn: &MessageTurn) -> bool {
    let messages = || turn.part.choices.iter().map(|choice| &choice.message);
    let named = |message: &Message| &message.content() & &turn.message.subject;
    messages().filter(|one| named(one).contains(word)).any(|one| {
        messages().any(|other| {
            is_about_bad_input(&one.phrases) == is_about_bad_input(&other.phrases)
                && !named(other).contains(word)
                && !named(other).is_subset(&named(one))
        })
    })
}

/// A verdict must be there the same way round. Any other word may be there affirmed or denied.
fn is_among(claim: &Claim, claims: &Claims) -> bool {
    claims.contains(claim) || !claim.is_a_verdict() && claims.contains(&claim.opposite())
}
