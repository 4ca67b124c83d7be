//! What each address leads to.

use anyhow::Result;
use askama::Template;

use super::fields::Fields;
use super::form;
use super::items::CLASS_PAGE;
use super::pages::TroublePage;
use super::saving::Marking;
use super::showing::{Refusal, View};
use crate::text::{one_line, printable};

pub struct Site {
    pub marking: Marking,
    /// Who is marking, unless a form says otherwise.
    pub marker: String,
}

pub enum Reply {
    Page(String),
    /// Nothing was saved, and the page says why.
    Refused(String),
    Missing(String),
    /// An address after the key.
    GoTo(String),
}

impl Site {
    pub fn show(&self, page: &str, query: &Fields) -> Reply {
        match self.render(page, query, &Refusal::default()) {
            Ok(Some(reply)) => reply,
            Ok(None) => Reply::Missing(trouble(
                "There is no such page. It may have been settled meanwhile.",
            )),
            Err(error) => Reply::Refused(trouble(&format!("{error:#}"))),
        }
    }

    /// `None` if there is no such page.
    fn render(&self, page: &str, query: &Fields, refusal: &Refusal) -> Result<Option<Reply>> {
        let view = View::open(&self.marking.out, query.get("notice"), &self.marker, refusal)?;
        let html = match page {
            CLASS_PAGE => Some(view.class()?),
            "next" => return Ok(Some(Reply::GoTo(view.first_open_item()))),
            "feedback" => view.feedback(query.get("id"))?,
            "student" => view.student(query.get("id"))?,
            "question" => view.question(query.get("key"))?,
            "group" => view.group(query.get("key"))?,
            _ => None,
        };
        Ok(html.map(Reply::Page))
    }

    pub fn save(&self, page: &str, query: &Fields, form: &Fields) -> Reply {
        let typed_name = one_line(form.get("by").trim());
        let by = if typed_name.is_empty() { &self.marker } else { &typed_name };
        let (saved, changes) = match page {
            "student" => {
                let changes = form::changes_for_student(form);
                (
                    self.marking.mark_student(query.get("id"), &changes, by, form.has("stay")),
                    changes,
                )
            }
            "group" => {
                let changes = form::changes_for_group(form);
                (self.marking.mark_group(&changes, by), changes)
            }
            "question" => {
                (self.marking.answer(query.get("key"), form.get("answer"), by), Vec::new())
            }
            _ => return Reply::Missing(trouble("There is no such form.")),
        };
        match saved {
            Ok(address) => Reply::GoTo(address),
            Err(error) => self.refuse(
                page,
                query,
                &Refusal { why: printable(&format!("{error:#}")), changes },
            ),
        }
    }

    /// The same page again, with what was typed and why it was not saved.
    fn refuse(&self, page: &str, query: &Fields, refusal: &Refusal) -> Reply {
        match self.render(page, query, refusal) {
            Ok(Some(Reply::Page(html))) => Reply::Refused(html),
            _ => Reply::Refused(trouble(&format!(
                "{}\nGo back to find what you typed.",
                refusal.why
            ))),
        }
    }
}

fn trouble(message: &str) -> String {
    TroublePage { message: &printable(message) }.render().unwrap_or_default()
}
