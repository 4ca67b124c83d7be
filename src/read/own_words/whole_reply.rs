//! The fourth test, as far as it looks at a whole reply. Each of its messages goes to [`check_message`].

use std::collections::BTreeSet;

use super::clauses::in_clauses;
use super::closeness::closeness;
use super::content::{content, content_of_all};
use super::expected::Message;
use super::finding::TurnFindings;
use super::message_turn::MessageTurn;
use super::messages::check_message;
use super::news::is_good_news;
use super::pairing::Pair;
use super::parts::share_out;
use super::said::Said;
use super::signs::check_signs;
use super::solution::Solution;
use super::tone::{is_complaint, is_refusal};
use super::usage::{PartUsage, Usage};
use super::words::Word;
use crate::read::difference::quoted;

/// `whole` is all that the program said, apart from its prompt and its computed text.
pub fn check_messages(
    solution: &Solution,
    usage: &Usage,
    pair: Pair,
    whole: &Said,
    findings: &mut TurnFindings,
) {
    if pair.expected.is_greeting() {
        return;
    }
    let earlier_questions = findings.questions.len();
    check_words(solution, usage, pair, whole, findings);
    if findings.contradiction.is_none() && pair.signs_differ() {
        // The question about the signs quotes the words too, so it takes the place of theirs.
        findings.questions.truncate(earlier_questions);
        check_signs(solution, pair, whole, findings);
    }
}

fn check_words(
    solution: &Solution,
    usage: &Usage,
    pair: Pair,
    whole: &Said,
    findings: &mut TurnFindings,
) {
    let expected = pair.expected;
    if let Some(what) = same_line_with_another_number(solution, pair) {
        return findings.contradict(what);
    }
    if let Some(complaint) = complaint_about_good_input(pair, whole) {
        findings.ask_if_same("(it accepts the input)", complaint);
    }
    let (parts, unknown) = (solution.parts(expected), PartUsage::default());
    let is_verbatim = has_solutions_words(pair) && !whole.is_reversed();
    let choices = parts.iter().flat_map(|part| &part.choices);
    let messages: Vec<&Message> = choices.map(|choice| &choice.message).collect();
    let clauses = share_out(&in_clauses(whole, &messages), &BTreeSet::new(), parts, expected);
    for (index, share) in share_out(whole, &usage.constant, parts, expected).iter().enumerate() {
        let usage = usage.parts.get(index).unwrap_or(&unknown);
        let turn = MessageTurn {
            solution,
            usage,
            pair,
            message: &expected.messages[index],
            part: &parts[index],
            whole: share,
            said: share.without(&usage.constant),
            clauses: &clauses[index],
            has_every_line: share.phrases == whole.phrases,
        };
        let needs_no_check = is_verbatim && !turn.signs_may_deny_its_words();
        if needs_no_check || check_message(&turn, findings) {
            doubt_spelling(&turn, findings);
        }
    }
}

/// The same words and numbers as the solution's reply, though maybe not its case or punctuation.
fn has_solutions_words(Pair { expected, reply }: Pair) -> bool {
    let right = expected.lines_before_prompt().flat_map(|line| &expected.reply.lines[line].form);
    let own = reply.without_prompt().iter().flat_map(|line| &line.form);
    let own_words = content_of_all(&reply.phrases(|_, shown| shown.number.as_word()));
    let has_every_name =
        expected.messages.iter().all(|message| message.content().is_subset(&own_words));
    right.eq(own) && has_every_name
}

/// A line of the solution's, such as `Player 1 wins`, that the program has with another number.
fn same_line_with_another_number(
    solution: &Solution,
    Pair { expected, reply }: Pair,
) -> Option<String> {
    let own_numbers = &reply.numbers;
    for right in &expected.reply.numbers {
        let is_fixed = expected.phrases[right.line][right.slot.word] == right.number.as_word();
        let is_in_message = expected.varying_lines.contains(&right.line)
            && expected.texts.iter().all(|text| text.line != right.line);
        let Some(own) = own_numbers.iter().find(|own| own.slot == right.slot) else { continue };
        let is_labelled = !content(&expected.reply.lines[right.line].form).is_empty();
        let differs = closeness(&right.number, &own.number, &solution.comparison).is_none();
        if is_fixed && differs && (is_in_message || is_labelled && expected.asks.is_none()) {
            return Some(format!(
                "expected {}, got {}",
                quoted(&expected.reply.lines[right.line].text),
                quoted(&reply.lines[own.line].text)
            ));
        }
    }
    None
}

/// A line such as "Invalid input", where the solution takes the input and moves on.
fn complaint_about_good_input<'a>(Pair { expected, .. }: Pair, whole: &'a Said) -> Option<&'a str> {
    let is_bad_news = is_refusal(&expected.phrases)
        || expected.messages.iter().any(|message| is_good_news(message) == Some(false))
        || content_of_all(&expected.phrases).contains("lose");
    if is_bad_news || expected.asks == expected.answers {
        return None;
    }
    let at = whole.phrases.iter().position(is_complaint)?;
    Some(&whole.texts[at])
}

/// Without games on other inputs, a message that was seen only once may really be computed text.
/// Its letter case and punctuation could then be behaviour.
fn doubt_spelling(turn: &MessageTurn, findings: &mut TurnFindings) {
    let Pair { expected, reply } = turn.pair;
    let is_seen_once =
        turn.part.choices.iter().any(|choice| choice.message == *turn.message && choice.times == 1);
    if turn.solution.is_explored || !is_seen_once || !expected.values.is_empty() {
        return;
    }
    for &line in &expected.varying_lines {
        if !turn.message.phrases.contains(&expected.phrases[line]) {
            continue;
        }
        let right = &expected.reply.lines[line];
        let body = right
            .text
            .split_once(':')
            .map_or(right.text.as_str(), |(_, body)| body)
            .trim()
            .trim_end_matches(['.', '!']);
        let is_about_words =
            right.form[right.heading().len()..].iter().all(|word| *word != Word::AnyNumber);
        let is_all_its_own = turn.rivals().all(|rival| {
            rival.content().is_disjoint(&content(&right.form[right.heading().len()..]))
        });
        if is_about_words
            && is_all_its_own
            && !turn.solution.comparison.ignore_case
            && !reply.text.contains(body)
        {
            return findings.ask_if_same(
                &format!("{} (spelled just so)", turn.right_text()),
                &turn.said.text(),
            );
        }
    }
}
