//! A class's open questions, each with all the students who raise it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::student_report::Report;
use crate::question::Question;
use crate::read::own_words::{grouping_key, how_to_answer};
use crate::text::short_hash;

pub struct ClassQuestion<'a> {
    /// As the first of the students raises it.
    pub question: &'a Question,
    /// Tells it from the others, in an address.
    pub key: String,
    pub students: Vec<&'a Report>,
}

impl ClassQuestion<'_> {
    /// The lines of `answers.toml` that say yes.
    pub fn answer(&self) -> String {
        how_to_answer(self.question)
    }
}

/// The questions that most students raise come first.
pub fn class_questions(reports: &[Report]) -> Vec<ClassQuestion<'_>> {
    let mut by_key: BTreeMap<String, ClassQuestion> = BTreeMap::new();
    for report in reports {
        for question in report.open_questions() {
            let key = short_hash([&*grouping_key(question)]);
            let group = ClassQuestion { question, key, students: Vec::new() };
            let students = &mut by_key.entry(grouping_key(question)).or_insert(group).students;
            if students.last().is_none_or(|last| last.id != report.id) {
                students.push(report);
            }
        }
    }
    let mut questions: Vec<ClassQuestion> = by_key.into_values().collect();
    questions.sort_by_key(|question| Reverse(question.students.len()));
    questions
}
