//! What each address shows, and what each form does.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use askama::Template;

use super::fields::{Fields, with_field};
use super::form::{self, FormRow};
use super::items::{CLASS_PAGE, Items, question_address};
use super::pages::{Frame, GroupPage, MarkingPage, QuestionPage, TroublePage};
use crate::class::{Change, Marks, Publisher, ResultsFolder, add_answer, regrade_answered};
use crate::report::Report;
use crate::report::html::{self, Index, Pages, StudentPage};
use crate::report::mistakes::shared_mistakes;
use crate::report::questions::class_questions;
use crate::terminal::Runner;
use crate::text::{count, one_line, printable};

/// More changes than this are counted, and not listed.
const MOST_CHANGES_NAMED: usize = 8;

pub struct Site {
    pub out: PathBuf,
    /// Who is marking, unless a form says otherwise.
    pub marker: String,
    pub runner: Runner,
    pub jobs: usize,
    pub warn: fn(&str),
}

pub enum Reply {
    Page(String),
    /// Nothing was saved, and the page says why.
    Refused(String),
    Missing(String),
    /// An address after the key.
    GoTo(String),
}

/// A save that did not go through, to be shown again with what was typed.
#[derive(Default)]
struct Refusal {
    why: String,
    changes: Vec<Change>,
}

impl Site {
    /// Brings the files up to date with whatever was decided or answered by hand.
    pub fn catch_up(&self) -> Result<()> {
        let mut publisher = Publisher::open(&self.out)?;
        self.regrade(&mut publisher);
        self.publish(&mut publisher).map(drop)
    }

    pub fn show(&self, page: &str, query: &Fields) -> Reply {
        match self.render(page, query, &Refusal::default()) {
            Ok(Some(reply)) => reply,
            Ok(None) => Reply::Missing(trouble(
                "There is no such page. It may have been settled meanwhile.",
            )),
            Err(error) => Reply::Refused(trouble(&format!("{error:#}"))),
        }
    }

    pub fn save(&self, page: &str, query: &Fields, form: &Fields) -> Reply {
        let changes = match page {
            "student" => form::changes_for_student(form),
            "group" => form::changes_for_group(form),
            "question" => Vec::new(),
            _ => return Reply::Missing(trouble("There is no such form.")),
        };
        let error = match self.apply(page, query, form, &changes) {
            Ok(address) => return Reply::GoTo(address),
            Err(error) => error,
        };
        let refusal = Refusal { why: printable(&format!("{error:#}")), changes };
        match self.render(page, query, &refusal) {
            Ok(Some(Reply::Page(html))) => Reply::Refused(html),
            _ => Reply::Refused(trouble(&format!(
                "{}\nGo back to find what you typed.",
                refusal.why
            ))),
        }
    }

    /// Gives the address to go on to, which holds a notice of what changed.
    fn apply(
        &self,
        page: &str,
        query: &Fields,
        form: &Fields,
        changes: &[Change],
    ) -> Result<String> {
        let by = Some(one_line(form.get("by").trim()))
            .filter(|name| !name.is_empty())
            .unwrap_or(self.marker.clone());
        let mut publisher = Publisher::open(&self.out)?;
        let before = publisher.folder.marks()?;
        let mut notice = Vec::new();
        if page == "question" {
            let questions = class_questions(&before.results.submissions);
            let asked = questions.iter().find(|asked| asked.key == query.get("key"));
            let asked = asked
                .context("someone has just settled this question, so your answer was not saved")?;
            ensure!(["yes", "no"].contains(&form.get("answer")), "answer yes or no");
            add_answer(&publisher, asked.question, form.get("answer") == "yes", &by)?;
            notice.extend(self.regrade(&mut publisher));
        } else if !changes.is_empty() {
            let is_blank = page == "group" && changes[0].entry.is_empty();
            ensure!(!is_blank, "give points or a comment");
            publisher.decide(changes, &by)?;
        }
        let after = self
            .publish(&mut publisher)
            .context("it is saved, but the class's files could not be written")?;
        let has_saved = page == "question" || !changes.is_empty();
        notice.insert(
            0,
            if has_saved { what_changed(&before, &after) } else { "Nothing was changed.".into() },
        );
        notice.extend(
            after.warnings.iter().filter(|warning| !before.warnings.contains(warning)).cloned(),
        );
        let here = after.report(query.get("id")).map(|report| Pages::Served.student(report));
        let address = match here {
            Some(here) if form.has("stay") => here,
            _ if page == "group" => CLASS_PAGE.into(),
            _ => Items::of(&after).around(&here.unwrap_or_default()).next,
        };
        Ok(with_field(&address, "notice", &notice.join("\n")))
    }

    /// The answers are saved whatever becomes of this, so its trouble is only a warning, which it gives.
    fn regrade(&self, publisher: &mut Publisher) -> Option<String> {
        let error = regrade_answered(publisher, &self.runner, self.jobs).err()?;
        let warning = format!("Nobody could be graded again for the new answers: {error:#}");
        (self.warn)(&warning);
        Some(warning)
    }

    fn publish(&self, publisher: &mut Publisher) -> Result<Marks> {
        let published = publisher.publish()?;
        published.set_aside.iter().for_each(|warning| (self.warn)(warning));
        Ok(published.marks)
    }

    /// `None` if there is no such page.
    fn render(&self, page: &str, query: &Fields, refusal: &Refusal) -> Result<Option<Reply>> {
        let folder = ResultsFolder::open(&self.out)?;
        let marks = folder.marks()?;
        let (reports, notice) = (&marks.results.submissions, query.get("notice"));
        let frame = |address: &str| Frame {
            neighbours: Items::of(&marks).around(address),
            notice,
            refusal: refusal.why.clone(),
            marker: &self.marker,
        };
        let html = match (page, marks.report(query.get("id"))) {
            (CLASS_PAGE, _) => {
                let mut index =
                    Index::new(&marks.results, &folder.record.assignment.checks, Pages::Served);
                (index.absent, index.notice) = (&marks.absent, notice);
                index.render()?
            }
            ("next", _) => return Ok(Some(Reply::GoTo(frame(CLASS_PAGE).neighbours.next))),
            ("feedback", Some(report)) => {
                html::feedback(&folder.for_student(report), &marks.results.title)?
            }
            ("student", Some(report)) => {
                let mut rows = form::rows_for(&folder, report);
                form::refill(&mut rows, &refusal.changes);
                let StudentPage { title, listings, play_command, .. } = folder.page_of(report);
                let frame = frame(&Pages::Served.student(report));
                MarkingPage { frame, title, report, listings, play_command, rows }.render()?
            }
            ("question", _) => {
                let questions = class_questions(reports);
                let Some(asked) = questions.iter().find(|asked| asked.key == query.get("key"))
                else {
                    return Ok(None);
                };
                QuestionPage { frame: frame(&question_address(&asked.key)), asked }.render()?
            }
            ("group", _) => {
                let mistakes = shared_mistakes(reports);
                let Some(mistake) = mistakes.iter().find(|mistake| mistake.key == query.get("key"))
                else {
                    return Ok(None);
                };
                let member = |report| member_of_group(&folder, report, &mistake.check.id, refusal);
                let members = mistake.students.iter().copied().map(member).collect();
                let entry =
                    refusal.changes.first().map(|change| change.entry.clone()).unwrap_or_default();
                GroupPage { frame: frame(CLASS_PAGE), mistake, members, entry }.render()?
            }
            _ => return Ok(None),
        };
        Ok(Some(Reply::Page(html)))
    }
}

/// Someone who has already been marked for the check is left out unless the marker ticks them.
fn member_of_group<'a>(
    folder: &ResultsFolder,
    report: &'a Report,
    check: &str,
    refusal: &Refusal,
) -> (&'a Report, FormRow, bool) {
    let row = FormRow::new(folder, report, check, form::decision_on(report, check));
    let was_ticked =
        refusal.changes.iter().any(|change| change.student == report.id && change.was == row.was);
    let is_ticked = if refusal.changes.is_empty() { row.entry.is_empty() } else { was_ticked };
    (report, row, is_ticked)
}

/// `Saved. Ada Quill: 10 / 20 -> 18 / 20`
fn what_changed(before: &Marks, after: &Marks) -> String {
    let mut changes = Vec::new();
    for report in &after.results.submissions {
        let old = before.report(&report.stem).map(Report::short_mark).unwrap_or_default();
        if old != report.short_mark() {
            changes.push(format!("{}: {old} -> {}", report.shown_name(), report.short_mark()));
        }
    }
    match changes.len() {
        0 => "Saved. No mark changed.".into(),
        1..=MOST_CHANGES_NAMED => format!("Saved. {}", changes.join("; ")),
        many => format!("Saved. {} changed.", count(many, "mark")),
    }
}

fn trouble(message: &str) -> String {
    TroublePage { message: &printable(message) }.render().unwrap_or_default()
}
