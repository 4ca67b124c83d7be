//! The pages that have a form. The others are the very pages that `grade class` writes.

use askama::Template;

use super::form::FormRow;
use super::items::Neighbours;
use crate::class::Entry;
use crate::report::Report;
use crate::report::listing::Listing;
use crate::report::mistakes::Mistake;
use crate::report::questions::ClassQuestion;

/// What every such page has at its top and under its form.
pub struct Frame<'a> {
    pub neighbours: Neighbours,
    /// What has just been saved.
    pub notice: &'a str,
    /// Why nothing was saved.
    pub refusal: String,
    /// Who is marking, unless their browser knows better.
    pub marker: &'a str,
}

#[derive(Template)]
#[template(path = "marking.html")]
pub struct MarkingPage<'a> {
    pub frame: Frame<'a>,
    pub title: &'a str,
    pub report: &'a Report,
    pub listings: Vec<Listing>,
    pub play_command: Option<String>,
    pub rows: Vec<FormRow>,
}

#[derive(Template)]
#[template(path = "group.html")]
pub struct GroupPage<'a> {
    pub frame: Frame<'a>,
    pub mistake: &'a Mistake<'a>,
    /// For each of the mistake's students, their row and whether it is ticked.
    pub members: Vec<(&'a Report, FormRow, bool)>,
    pub entry: Entry,
}

#[derive(Template)]
#[template(path = "question.html")]
pub struct QuestionPage<'a> {
    pub frame: Frame<'a>,
    pub asked: &'a ClassQuestion<'a>,
}

#[derive(Template)]
#[template(path = "trouble.html")]
pub struct TroublePage<'a> {
    pub message: &'a str,
}
