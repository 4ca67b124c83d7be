//! A class's open questions, each with all the students who raise it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::student_report::Report;
use crate::question::Question;
use crate::read::own_words::{grouping_key, how_to_answer};

pub struct ClassQuestion<'a> {
    /// As the first of the students raises it.
    pub question: &'a Question,
    /// Indices into the reports.
    pub students: Vec<usize>,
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
    for (student, report) in reports.iter().enumerate() {
        for question in report.checks.iter().flat_map(|check| check.open_questions()) {
            let group = by_key
                .entry(grouping_key(question))
                .or_insert(ClassQuestion { question, students: Vec::new() });
            if group.students.last() != Some(&student) {
                group.students.push(student);
            }
        }
    }
    let mut questions: Vec<ClassQuestion> = by_key.into_values().collect();
    questions.sort_by_key(|question| Reverse(question.students.len()));
    questions
}
