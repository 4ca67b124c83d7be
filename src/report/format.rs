//! The choices of `--format`.

use anyhow::Result;

use super::results::Results;
use super::{gradescope, junit, text};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For scripts; the shape of a class's results.json
    Json,
    /// JUnit XML, for CI
    Junit,
    /// Gradescope's results.json
    Gradescope,
}

impl Format {
    /// Text has colour codes, which the output stream drops where they are not wanted.
    pub fn render(self, results: &Results) -> Result<String> {
        let reports = results.submissions.iter();
        Ok(match self {
            Self::Text => reports.map(|report| text::render(report, &results.title)).collect(),
            Self::Json => serde_json::to_string_pretty(&results.for_scripts())? + "\n",
            Self::Junit => junit::render(results)?,
            Self::Gradescope => reports.map(gradescope::render).collect(),
        })
    }
}
