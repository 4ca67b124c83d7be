//! Whether a program's lines say one of the solution's messages.

use super::content::{
    Content, content, content_in_order, content_of_all, is_comparative, is_negation,
};
use super::expected::Message;
use super::parts::Choice;
use super::tone::is_about_bad_input;
use super::words::{Phrase, Word};

/// Words that decide what the rest of a message means, so that they cannot be dropped or added.
const DECIDING_WORDS: [&str; 9] =
    ["win", "lose", "loser", "beat", "too", "first", "last", "best", "worst"];

/// Whether `lines` have all the words of `message`, none of another choice's, and the same negation.
pub fn says(lines: &[Phrase], message: &Message, choices: &[Choice]) -> bool {
    let (wanted, found) = (message.content(), content_of_all(lines));
    let rivals: Vec<&Message> = choices
        .iter()
        .map(|choice| &choice.message)
        .filter(|rival| *rival != message && !rival.is_empty())
        .collect();
    if wanted.is_empty() || !has_needed_words(&found, message, &rivals) {
        return false;
    }
    // A one-letter message must stand alone, because `e.g.` has an E in it too.
    let is_only_letters =
        wanted.iter().all(|word| word.len() == 1 && word.starts_with(char::is_alphabetic));
    if is_only_letters && found != wanted {
        return false;
    }
    if wanted.iter().any(|word| is_comparative(word))
        && !message.phrases.iter().all(|phrase| has_whole(lines, phrase))
    {
        return false;
    }
    let has_rivals_word = rivals
        .iter()
        .flat_map(|rival| message.words_against(rival))
        .any(|word| found.contains(&word) && !is_negation(&word) && word != "you");
    let has_twin = rivals.iter().any(|rival| rival.content() == wanted);
    !has_rivals_word
        && is_about_the_player(lines, &wanted)
        && has_same_negation(lines, &wanted)
        && (!has_twin || has_same_order(lines, message))
}

/// A program may say only what sets a message apart, as `Type: scalene` does for `The triangle is
/// scalene`. But "Player 1 loses" must not pass for "Player 1 wins".
fn has_needed_words(found: &Content, message: &Message, rivals: &[&Message]) -> bool {
    let wanted = message.content();
    let mut shared = wanted.clone();
    // `Invalid weight` beside `Size: small` and `Size: large` does not make "size" a telling word.
    let has_other_answers = rivals.iter().any(|rival| !is_about_bad_input(&rival.phrases));
    for rival in
        rivals.iter().filter(|rival| !has_other_answers || !is_about_bad_input(&rival.phrases))
    {
        shared = &shared & &rival.content();
    }
    let distinctive = &wanted - &shared;
    let rivals_words: Content = rivals.iter().flat_map(|rival| rival.content()).collect();
    let changes_the_meaning =
        wanted.symmetric_difference(found).any(|word| DECIDING_WORDS.contains(&word.as_str()));
    let own_words = &wanted - &rivals_words;
    // After the prompt `Weight`, a bare `Normal` says `Your weight is normal`.
    let beside_subject = &own_words - &message.subject;
    let is_subject_an_answer = !rivals_words.is_disjoint(&(&message.subject - &wanted));
    let last_resort = if is_subject_an_answer { &own_words } else { &beside_subject };
    for telling in [&distinctive, &own_words, last_resort] {
        let has_a_real_word = telling.iter().any(|word| {
            word.len() > 1 && word.starts_with(char::is_alphabetic) && !is_negation(word)
        });
        if has_a_real_word && !rivals.is_empty() && telling.is_subset(found) && !changes_the_meaning
        {
            return true;
        }
    }
    let without_heading = &wanted - &(&shared & &message.headings);
    if distinctive.iter().all(|word| is_negation(word)) {
        let is_only_heading = without_heading.iter().all(|word| is_negation(word));
        return if is_only_heading { &wanted } else { &without_heading }.is_subset(found);
    }
    // `X axis` is a part of `It is on the x axis`, and of no other message.
    let is_a_part_of_it_alone = found.len() > 1
        && found.is_subset(&wanted)
        && !(found - &rivals_words).iter().all(|word| is_negation(word));
    if is_a_part_of_it_alone && !rivals.is_empty() && !changes_the_meaning {
        return true;
    }
    without_heading.is_subset(found) || distinctive.is_subset(found) && found.is_subset(&wanted)
}

/// If the message is "You win", "Robot wins" must not pass for it. A bare "Won!" does.
fn is_about_the_player(lines: &[Phrase], wanted: &Content) -> bool {
    const OWN_RESULTS: [&str; 5] = ["you", "round", "game", "result", "outcome"];
    let is_result = |word: &String| word == "win" || word == "lose";
    if !wanted.contains("you") || !wanted.iter().any(is_result) {
        return true;
    }
    lines.iter().any(|line| {
        let words: Vec<String> = content_in_order(line).collect();
        let Some(result) = words.iter().position(is_result) else { return false };
        result == 0 || words[..result].iter().any(|word| OWN_RESULTS.contains(&word.as_str()))
    })
}

/// Whether a line is the phrase, or has it word for word after a word such as "Sorry".
fn has_whole(lines: &[Phrase], phrase: &Phrase) -> bool {
    let is_one_word = content(phrase).len() == 1;
    lines.iter().any(|line| {
        line == phrase || !is_one_word && line.windows(phrase.len()).any(|run| run == phrase)
    })
}

/// Only a negation in a clause with the message's own words counts. "It is odd, but not prime" does not deny "odd".
fn has_same_negation(lines: &[Phrase], wanted: &Content) -> bool {
    let but = Word::Plain("but".into());
    let mut is_negated = false;
    for clause in lines.iter().flat_map(|line| line.split(|word| *word == but)).map(content) {
        let is_about_it = clause.iter().any(|word| wanted.contains(word) && !is_negation(word))
            || wanted.iter().all(|word| is_negation(word));
        is_negated |= is_about_it && clause.iter().any(|word| is_negation(word));
    }
    is_negated == wanted.iter().any(|word| is_negation(word))
}

/// For messages that have the same words, such as "rock beats paper" and "paper beats rock", or
/// "meow" twice and three times. The order, the repeats and any echo then tell them apart.
fn has_same_order(lines: &[Phrase], message: &Message) -> bool {
    let wanted = message.content();
    let skeleton = |phrases: &[Phrase]| -> Vec<Word> {
        let matters = |word: &&Word| {
            matches!(word, Word::TypedText(_))
                || content_in_order(std::slice::from_ref(word)).any(|word| wanted.contains(&word))
        };
        phrases.iter().flatten().filter(matters).cloned().collect()
    };
    skeleton(lines) == skeleton(&message.phrases)
}

/// Whether `lines` are `message`, or the telling part of it, and nothing more but filler words and the program's `heading`.
pub fn is_exactly(
    lines: &[Phrase],
    heading: &Content,
    message: &Message,
    choices: &[Choice],
) -> bool {
    let wanted = message.content();
    let is_whole = !wanted.iter().any(|word| is_comparative(word))
        || message.phrases.iter().all(|phrase| lines.contains(phrase));
    let found = content_of_all(lines);
    let is_telling_part = (&found - heading).is_subset(&wanted) && says(lines, message, choices);
    !wanted.is_empty() && (found == wanted || is_telling_part) && is_whole
}
