//! `answers.toml`: what a person has said about the questions that the grader could not settle.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::content::{content_in_order, is_comparative};
use super::drawings::is_drawing;
use super::said::WITH_THESE_SIGNS;
use super::words::phrase_of;
use crate::question::{Question, Topic};
use crate::text::one_line;

pub const ANSWERS_FILE: &str = "answers.toml";
const FORMAT: i64 = 1;

/// The file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswersFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(default)]
    answer: Vec<Spanned<Answer>>,
}

/// Either `question` with `allowed`, or `solution` and `program` with `same`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    question: Option<Topic>,
    allowed: Option<bool>,
    solution: Option<String>,
    program: Option<String>,
    same: Option<bool>,
    /// For people only.
    #[serde(rename = "comment")]
    _comment: Option<String>,
    /// Who decided.
    #[serde(rename = "by")]
    _by: Option<String>,
}

#[derive(Clone, Default)]
pub struct Answers(HashMap<String, bool>);

impl Answers {
    pub fn parse(text: &str) -> Result<Self> {
        // The version comes first, because a later format's keys are not mistakes.
        let keys: toml::Table = toml::from_str(text).map_err(|error| at_its_line(&error, text))?;
        let format = keys.get("format").and_then(toml::Value::as_integer).unwrap_or(FORMAT);
        ensure!(
            format == FORMAT,
            "{ANSWERS_FILE} has format {format}, and this grade reads format {FORMAT}; a newer grade may read it"
        );
        let file: AnswersFile = toml::from_str(text).map_err(|error| at_its_line(&error, text))?;
        let mut answers = HashMap::new();
        for entry in &file.answer {
            let place = place(text, entry.span().start);
            let (question, answer) = match entry.get_ref() {
                Answer {
                    question: Some(topic),
                    allowed: Some(allowed),
                    solution: None,
                    program: None,
                    same: None,
                    ..
                } => (Question::new(*topic, "", ""), *allowed),
                Answer {
                    solution: Some(solution),
                    program: Some(program),
                    same: Some(same),
                    question: None,
                    allowed: None,
                    ..
                } => (Question::new(Topic::SameMeaning, solution, program), *same),
                _ => bail!(
                    "{place}: an answer needs either `solution`, `program` and `same`, or `question` and `allowed`"
                ),
            };
            if answers.insert(grouping_key(&question), answer) == Some(!answer) {
                bail!("{place}: an earlier answer to the same question says the opposite");
            }
        }
        Ok(Self(answers))
    }

    pub fn to(&self, question: &Question) -> Option<bool> {
        if self.0.is_empty() { None } else { self.0.get(&grouping_key(question)).copied() }
    }
}

fn place(text: &str, offset: usize) -> String {
    format!(
        "{ANSWERS_FILE}, line {}",
        text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    )
}

fn at_its_line(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let message = error
        .message()
        .trim()
        .replace("expected a boolean", "expected true or false, without quotes");
    anyhow!("{}: {message}", place(text, error.span().map_or(0, |span| span.start)))
}

/// The file without its comments, and without the answers that quote words which are not in `public_text`.
pub fn answers_about(file: &str, public_text: &str) -> Result<String> {
    let mut file: toml::Table = file.parse()?;
    if let Some(toml::Value::Array(answers)) = file.get_mut("answer") {
        answers.retain(|answer| {
            let solution = answer.get("solution").and_then(toml::Value::as_str).unwrap_or_default();
            let mut parts = solution.split(" / ").flat_map(|line| line.split('#'));
            // Brackets stand for what the solution does not say, as in `(nothing)`.
            solution.starts_with('(') || parts.all(|part| public_text.contains(part.trim()))
        });
        for answer in answers.iter_mut().filter_map(toml::Value::as_table_mut) {
            answer.remove("comment");
            answer.remove("by");
        }
    }
    Ok(file.to_string())
}

/// The same for all questions that one answer settles.
pub fn grouping_key(question: &Question) -> String {
    match question.topic {
        Topic::SameMeaning if question.program.ends_with(WITH_THESE_SIGNS) => {
            format!("{}\n{}", without_spaces(&question.solution), without_spaces(&question.program))
        }
        Topic::SameMeaning => {
            format!("{}\n{}", essence(&question.solution), essence(&question.program))
        }
        whole_assignment => format!("{whole_assignment:?}"),
    }
}

/// A text without what cannot change its meaning: letter case, punctuation and filler words.
fn essence(text: &str) -> String {
    let phrase = phrase_of(text);
    let words: Vec<String> = content_in_order(&phrase).collect();
    if words.is_empty() || is_drawing(&text.replace('#', "")) {
        without_spaces(text)
    } else if words.iter().any(|word| is_comparative(word)) {
        // In "it is higher" and "your number is higher", only the filler words say which is meant.
        format!("{phrase:?}")
    } else {
        words.join(" ")
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The lines to add to the file to answer yes.
pub fn how_to_answer(question: &Question) -> String {
    entry(question, true)
}

/// The file's text with one more answer at its end. Every earlier line stays as it is.
pub fn with_answer(file: &str, question: &Question, is_yes: bool, by: &str) -> Result<String> {
    match Answers::parse(file)?.to(question) {
        Some(earlier) if earlier == is_yes => return Ok(file.into()),
        Some(_) => {
            bail!("someone has just given the opposite answer; to change it, edit {ANSWERS_FILE}")
        }
        None => {}
    }
    let before =
        if file.trim().is_empty() { &format!("format = {FORMAT}") } else { file.trim_end() };
    let text = format!("{before}\n\n{}\nby = {}\n", entry(question, is_yes), toml_string(by));
    Answers::parse(&text)?;
    Ok(text)
}

fn entry(question: &Question, is_yes: bool) -> String {
    match question.topic {
        Topic::SameMeaning => {
            let (solution, program) =
                (toml_string(&question.solution), toml_string(&question.program));
            format!("[[answer]]\nsolution = {solution}\nprogram = {program}\nsame = {is_yes}")
        }
        topic => format!("[[answer]]\nquestion = {}\nallowed = {is_yes}", serde_json::json!(topic)),
    }
}

/// `text` as a TOML string that fits on a line, and is safe to print.
fn toml_string(text: &str) -> String {
    let mut quoted = String::new();
    for c in text.chars() {
        let plain = c.to_string();
        match c {
            '"' | '\\' => quoted += &format!("\\{c}"),
            _ if one_line(&plain) != plain => quoted += &format!("\\u{:04X}", c as u32),
            _ => quoted.push(c),
        }
    }
    format!("\"{quoted}\"")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn same(solution: &str, program: &str) -> Question {
        Question::new(Topic::SameMeaning, solution, program)
    }

    #[test]
    fn an_answer_holds_for_every_spelling_of_its_words_but_not_for_other_comparisons() {
        let text = how_to_answer(&same("# is even.", "No remainder"))
            + "\n"
            + &how_to_answer(&same("Too low", "It is higher"));
        let answers = Answers::parse(&text).unwrap();
        assert_eq!(answers.to(&same("# is even", "# has NO remainders!")), Some(true));
        assert_eq!(answers.to(&same("Too low", "it is higher!")), Some(true));
        assert_eq!(answers.to(&same("Too low", "Your number is higher")), None);
    }

    #[test]
    fn a_topic_is_answered_once_whatever_the_words() {
        let answers =
            Answers::parse("[[answer]]\nquestion = 'asks-for-more'\nallowed = false").unwrap();
        assert_eq!(answers.to(&Question::new(Topic::AsksForMore, "Bye", "Again?")), Some(false));
    }

    #[test]
    fn an_added_answer_keeps_the_file_and_never_contradicts_it() {
        let file = with_answer("# Ours.", &same("a b", "c"), false, "Ada \"A\"").unwrap();
        assert!(file.starts_with("# Ours.\n") && file.contains(r#"by = "Ada \"A\"""#));
        assert_eq!(with_answer(&file, &same("a b", "c"), false, "Bo").unwrap(), file);
        assert!(with_answer(&file, &same("a b", "c"), true, "Bo").is_err());
    }

    #[test]
    fn a_mistake_is_given_its_line() {
        let error = |text: &str| Answers::parse(text).err().unwrap().to_string();
        let yes = how_to_answer(&same("a", "b"));
        assert!(error(&yes.replace("true", "'yes'")).starts_with("answers.toml, line 4"));
        assert!(
            error("\n[[answer]]\nsolution = 'a'")
                .starts_with("answers.toml, line 2: an answer needs")
        );
        assert!(
            error(&format!("{yes}\n{}", yes.replace("true", "false")))
                .contains("line 5: an earlier answer")
        );
        assert!(error("format = 2\nnew = 1").contains("a newer grade"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn the_printed_answer_answers_its_question(solution: String, program: String) {
            let question = same(&solution, &program);
            prop_assert_eq!(Answers::parse(&how_to_answer(&question)).unwrap().to(&question), Some(true));
        }
    }
}
