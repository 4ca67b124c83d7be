//! Playing games again under the compiler's sanitizers, to find the line of a memory error.

use std::cell::OnceCell;

use anyhow::Result;

use super::crash;
use super::replays::{Replays, ran_its_course};
use crate::report::Report;
use crate::submission::{Build, Purpose};
use crate::terminal::Layers;
use crate::text::{first_lines, printable};
use crate::transcript::Transcript;
use crate::verdict::{CheckId, SampleGame};

pub struct Sanitizer<'a> {
    replays: &'a Replays<'a>,
    /// Made on first use, since most programs never need it.
    build: OnceCell<Build>,
    /// Whether a sanitizer's own words may be shown. The program can forge them.
    may_quote: bool,
}

impl<'a> Sanitizer<'a> {
    pub fn new(replays: &'a Replays<'a>, layers: &Layers) -> Self {
        // Without Landlock, a hidden check's game can leave its input in a file for a replay to print.
        let may_quote =
            !layers.lets_games_share_files() || !replays.rubric.assignment.has_hidden_checks();
        Self { replays, build: OnceCell::new(), may_quote }
    }

    fn build(&self) -> Result<&Build> {
        if let Some(build) = self.build.get() {
            return Ok(build);
        }
        let Replays { builder, project, rubric, .. } = self.replays;
        let build = builder.build_sources(
            project,
            &project.sources,
            &rubric.assignment.manifest.build,
            Purpose::Sanitize,
        )?;
        Ok(self.build.get_or_init(|| build))
    }

    /// The first error that the sanitizers find in a game, with its line.
    pub fn first_error(
        &self,
        check: Option<&CheckId>,
        game: &Transcript,
    ) -> Result<Option<String>> {
        let Build::Ready(program) = self.build()? else { return Ok(None) };
        let output = self.replays.output_of(program, check, game)?;
        let error = crash::locate(&output, &self.replays.project.sources, self.may_quote);
        Ok(error.as_deref().map(printable))
    }

    /// Adds the note for `--sanitize`.
    pub fn add_note(&self, samples: &[SampleGame], report: &mut Report) -> Result<()> {
        let note = if !self.replays.project.language.is_c_family() {
            "--sanitize needs C or C++ source, so it did nothing here.".into()
        } else if let Build::Failed(words) = self.build()? {
            format!("The sanitizers are not available here:\n{}", first_lines(words, 3))
        } else if let Some(error) = self.first_visible_error(samples, report)? {
            format!("The sanitizers found an error, which costs no points: {error}")
        } else if self.replays.rubric.assignment.has_hidden_checks() {
            "The sanitizers found no error outside the hidden checks.".into()
        } else {
            "The sanitizers found no error.".into()
        };
        report.notes.push(note);
        Ok(())
    }

    /// An error in a hidden check is put with that check's result, where only the instructor sees it.
    fn first_visible_error(
        &self,
        samples: &[SampleGame],
        report: &mut Report,
    ) -> Result<Option<String>> {
        let mut first = None;
        for sample in samples.iter().filter(|sample| ran_its_course(sample)) {
            let check = sample.check.as_ref();
            if self.replays.is_hidden(sample) {
                let result = report.checks.iter_mut().find(|result| Some(&result.id) == check);
                if let Some(result) = result.filter(|result| result.crash.is_none()) {
                    result.crash = self.first_error(check, &sample.game)?;
                }
            } else if first.is_none() {
                first = self.first_error(check, &sample.game)?;
            }
        }
        Ok(first)
    }
}
