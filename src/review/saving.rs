//! What each form does. Each save gives the address to go on to, with a notice of what changed.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::fields::with_field;
use super::items::{CLASS_PAGE, Items};
use crate::class::{Change, Marks, Publisher, add_answer, regrade_answered};
use crate::report::Report;
use crate::report::html::Pages;
use crate::report::questions::class_questions;
use crate::terminal::Runner;
use crate::text::count;

/// More changes than this are counted, and not listed.
const MOST_CHANGES_NAMED: usize = 8;

pub struct Marking {
    pub out: PathBuf,
    pub runner: Runner,
    pub jobs: usize,
    pub warn: fn(&str),
}

impl Marking {
    /// Brings the files up to date with whatever was decided or answered by hand.
    pub fn catch_up(&self) -> Result<()> {
        let mut publisher = Publisher::open(&self.out)?;
        self.regrade(&mut publisher);
        self.publish(&mut publisher).map(drop)
    }

    pub fn mark_student(
        &self,
        stem: &str,
        changes: &[Change],
        by: &str,
        stays: bool,
    ) -> Result<String> {
        let (marks, notice) = self.decide(changes, by)?;
        let here =
            marks.report(stem).map(|report| Pages::Served.student(report)).unwrap_or_default();
        let address = if stays { here } else { Items::of(&marks).around(&here).next };
        Ok(with_field(&address, "notice", &notice))
    }

    pub fn mark_group(&self, changes: &[Change], by: &str) -> Result<String> {
        ensure!(changes.iter().all(|change| !change.entry.is_empty()), "give points or a comment");
        Ok(with_field(CLASS_PAGE, "notice", &self.decide(changes, by)?.1))
    }

    pub fn answer(&self, key: &str, answer: &str, by: &str) -> Result<String> {
        ensure!(["yes", "no"].contains(&answer), "answer yes or no");
        let mut publisher = Publisher::open(&self.out)?;
        let before = publisher.folder.marks()?;
        let questions = class_questions(&before.results.submissions);
        let asked = questions.iter().find(|asked| asked.key == key);
        let asked = asked
            .context("someone has just settled this question, so your answer was not saved")?;
        add_answer(&publisher, asked.question, answer == "yes", by)?;
        let warning = self.regrade(&mut publisher);
        let after = self.publish(&mut publisher).context(SAVED_BUT_NOT_PUBLISHED)?;
        let notice = warning.unwrap_or(what_changed(&before, &after));
        Ok(with_field(&Items::of(&after).around(CLASS_PAGE).next, "notice", &notice))
    }

    /// Gives the marks as they then are, and the notice.
    fn decide(&self, changes: &[Change], by: &str) -> Result<(Marks, String)> {
        let mut publisher = Publisher::open(&self.out)?;
        let before = publisher.folder.marks()?;
        if changes.is_empty() {
            return Ok((before, "Nothing was changed.".into()));
        }
        publisher.decide(changes, by)?;
        let after = self.publish(&mut publisher).context(SAVED_BUT_NOT_PUBLISHED)?;
        let mut lines = vec![what_changed(&before, &after)];
        lines.extend(
            after.warnings.iter().filter(|warning| !before.warnings.contains(warning)).cloned(),
        );
        Ok((after, lines.join("\n")))
    }

    /// The answers are saved whatever becomes of this, so its trouble is only a warning, which it gives.
    fn regrade(&self, publisher: &mut Publisher) -> Option<String> {
        let error = regrade_answered(publisher, &self.runner, self.jobs).err()?;
        let warning = format!("Any answers are saved, but nobody could be graded again: {error:#}");
        (self.warn)(&warning);
        Some(warning)
    }

    fn publish(&self, publisher: &mut Publisher) -> Result<Marks> {
        let published = publisher.publish()?;
        published.set_aside.iter().for_each(|warning| (self.warn)(warning));
        Ok(published.marks)
    }
}

const SAVED_BUT_NOT_PUBLISHED: &str = "it is saved, but the class's files could not be written";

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
