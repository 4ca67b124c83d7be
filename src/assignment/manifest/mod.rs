//! `assignment.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::check::Check;
use crate::submission::{BuildOptions, Language};
use crate::terminal::{Limits, MIB};
use crate::text::{fingerprint, nearest, pattern};
use crate::transcript::compare::{Comparison, Tolerance};

mod values;

use values::{Amount, DataFile, Locale, MaskPattern, Positive};

pub const FILE: &str = "assignment.toml";
/// The `judge` of an assignment that is made of scripts. Any other is the name of a built-in game.
pub const SCRIPTED: &str = "scripted";
const FORMAT: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Manifest {
    #[serde(skip)]
    text: String,
    #[serde(rename = "format")]
    _format: i64,
    pub title: Option<String>,
    judge: Option<Spanned<String>>,
    /// `None` accepts them all.
    pub languages: Option<Vec<Language>>,
    pub file_name: Option<String>,
    locale: Option<Locale>,
    pub repeats: Option<Spanned<Repeats>>,
    pub args: Vec<String>,
    pub files: Vec<DataFile>,
    pub exit_status: Option<u8>,
    compare: Option<Spanned<Compare>>,
    pub build: BuildOptions,
    limits: LimitSettings,
    pub checks: BTreeMap<Spanned<String>, CheckSettings>,
    /// What `record` passes to the reference for each script, to fix its game.
    pub reference_args: BTreeMap<String, Vec<String>>,
}

/// How Moo's cows are counted when a guess repeats a digit.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeats {
    Mastermind,
    EachGuessDigit,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Care {
    Exact,
    Ignore,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Compare {
    white_space: Option<Care>,
    letter_case: Option<Care>,
    tolerance: Option<Amount>,
    absolute_tolerance: Option<Spanned<Amount>>,
    masks: Vec<MaskPattern>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct LimitSettings {
    cpu_seconds: Option<Positive>,
    wall_seconds: Option<Positive>,
    memory_mb: Option<Positive>,
    stack_mb: Option<Positive>,
    output_kb: Option<Positive>,
    file_mb: Option<Positive>,
    disk_mb: Option<Positive>,
    processes: Option<Positive>,
    variety_seconds: Option<Positive>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CheckSettings {
    points: Option<Amount>,
    description: Option<String>,
    hint: Option<String>,
    extra: Option<bool>,
    hidden: Option<bool>,
    pub args: Option<Vec<String>>,
    pub files: Vec<DataFile>,
    pub exit_status: Option<u8>,
    /// The script that `variety` plays.
    pub script: Option<Spanned<String>>,
}

impl CheckSettings {
    pub fn apply_to(&self, check: &mut Check) {
        check.points = self.points.as_ref().map_or(check.points, |points| points.0);
        check.extra = self.extra.unwrap_or(check.extra);
        // `variety` is hidden if its script is, whatever the manifest says of `variety` itself.
        check.hidden |= self.hidden.unwrap_or(false);
        check.hint = self.hint.clone().or(check.hint.take());
        if let Some(description) = &self.description {
            check.description.clone_from(description);
        }
    }
}

impl Manifest {
    pub fn judge(&self) -> &str {
        self.judge.as_ref().map_or(SCRIPTED, |name| name.get_ref())
    }

    pub fn is_scripted(&self) -> bool {
        self.judge() == SCRIPTED
    }

    /// The error for a `judge` that is none of `known`.
    pub fn unknown_judge(&self, known: &[&str]) -> anyhow::Error {
        let offset = self.judge.as_ref().map_or(0, |name| name.span().start);
        at_line(&self.text, offset, &unknown_name(self.judge(), known))
    }

    pub fn parse(text: String) -> Result<Self> {
        // The version comes first: a later format's keys are not mistakes.
        let keys: toml::Table = toml::from_str(&text).map_err(|error| explain(&error, &text))?;
        if let Some(format) = keys.get("format").and_then(toml::Value::as_integer) {
            ensure!(
                format == FORMAT,
                "{FILE} has format {format}, and this grade reads format {FORMAT}; a newer grade may read it"
            );
        }
        let manifest: Self = toml::from_str(&text).map_err(|error| explain(&error, &text))?;
        ensure!(
            keys.contains_key("format"),
            "{FILE}, line 1: it must start with `format = {FORMAT}`"
        );
        let mut manifest = Self { text, ..manifest };
        manifest.build.locale = manifest.locale.take().map(|locale| (locale.0, locale.1));
        manifest.refuse_unused_keys()?;
        Ok(manifest)
    }

    /// A key that the judge would ignore is a mistake, not a harmless extra.
    fn refuse_unused_keys(&self) -> Result<()> {
        for (id, check) in &self.checks {
            let for_scripts =
                check.args.is_some() || !check.files.is_empty() || check.exit_status.is_some();

            ensure!(
                self.is_scripted() || !for_scripts,
                "{}: `args`, `files` and `exit_status` are only for scripted checks",
                self.place(id.span())
            );
            ensure!(
                check.script.is_none() || id.get_ref() == "variety",
                "{}: `script` is only for the check `variety`",
                self.place(id.span())
            );
        }
        if let Some(Compare { tolerance: Some(_), absolute_tolerance: Some(absolute), .. }) =
            self.compare.as_ref().map(Spanned::get_ref)
        {
            bail!(
                "{}: give `tolerance` or `absolute_tolerance`, not both",
                self.place(absolute.span())
            );
        }
        let for_scripts = self.compare.is_some()
            || self.exit_status.is_some()
            || !self.args.is_empty()
            || !self.files.is_empty();
        ensure!(
            self.is_scripted() || !for_scripts,
            "{FILE}: `compare`, `args`, `files` and `exit_status` are only for judge = \"scripted\""
        );
        Ok(())
    }

    /// `assignment.toml, line 7`
    pub fn place(&self, span: Range<usize>) -> String {
        place(&self.text, span.start)
    }

    /// The place of the first line that mentions `text`, comments aside.
    pub fn place_of(&self, text: &str) -> String {
        let is_live = |&(at, _): &(usize, &str)| {
            self.text[..at].chars().rev().take_while(|&c| c != '\n').all(|c| c != '#')
        };
        place(&self.text, self.text.match_indices(text).find(is_live).map_or(0, |(at, _)| at))
    }

    pub fn check(&self, id: &str) -> Option<&CheckSettings> {
        self.checks.get(id)
    }

    pub fn exit_status_of(&self, script: &str) -> Option<u8> {
        self.check(script).and_then(|check| check.exit_status).or(self.exit_status)
    }

    pub fn is_hidden(&self, id: &str) -> bool {
        self.check(id).is_some_and(|check| check.hidden == Some(true))
    }

    pub fn named_files(&self) -> Vec<String> {
        let of_checks = self.checks.values().flat_map(|check| &check.files);
        self.files.iter().chain(of_checks).map(|file| file.0.clone()).collect()
    }

    pub fn limits(&self) -> Limits {
        let (set, default) = (&self.limits, Limits::default());
        let time = |given: &Option<Positive>, default| {
            given.as_ref().map_or(default, |s| Duration::from_secs_f64(s.0))
        };
        let size = |given: &Option<Positive>, unit: u64, default| {
            given.as_ref().map_or(default, |n| (n.0 * unit as f64) as u64)
        };
        let file_size = size(&set.file_mb, MIB, default.file_size);
        Limits {
            cpu: time(&set.cpu_seconds, default.cpu),
            wall: time(&set.wall_seconds, default.wall),
            memory: size(&set.memory_mb, MIB, default.memory),
            output: size(&set.output_kb, 1024, default.output),
            stack: size(&set.stack_mb, MIB, default.stack),
            file_size,
            disk: size(&set.disk_mb, MIB, default.disk.max(4 * file_size)),
            processes: size(&set.processes, 1, default.processes),
        }
    }

    /// The limits for a piped test. Those that the manifest leaves unset grow with the test.
    pub fn piped_limits(&self, input: usize, output: usize) -> Limits {
        let (set, mut limits, bytes) = (&self.limits, self.limits(), (input + output) as u64);
        if set.cpu_seconds.is_none() {
            limits.cpu += Duration::from_secs(bytes / MIB / 2);
        }
        if set.memory_mb.is_none() {
            limits.memory += 30 * bytes;
        }
        if set.output_kb.is_none() {
            limits.output += 3 * output as u64;
        }
        limits
    }

    /// The CPU time that all of `variety`'s games may take together.
    pub fn variety_time(&self) -> Duration {
        Duration::from_secs_f64(
            self.limits.variety_seconds.as_ref().map_or(30.0, |seconds| seconds.0),
        )
    }

    /// A hash of the masks, by which a snapshot notices that they have changed.
    pub fn masks_hash(&self) -> Option<String> {
        let masks = &self.compare.as_ref()?.get_ref().masks;
        let hash = fingerprint(masks.iter().map(|mask| ("", mask.text.as_bytes())));
        (!masks.is_empty()).then(|| hash[..12].into())
    }

    pub fn comparison(&self, strict: bool) -> Comparison {
        let default = Compare::default();
        let set = self.compare.as_ref().map_or(&default, Spanned::get_ref);
        let exact_white_space = strict || set.white_space == Some(Care::Exact);
        let ignore_case = set.letter_case == Some(Care::Ignore);
        Comparison {
            exact_white_space,
            ignore_case,
            tolerance: match (&set.tolerance, &set.absolute_tolerance) {
                (Some(share), _) => Some(Tolerance::Scaled(share.0)),
                (None, Some(amount)) => Some(Tolerance::Absolute(amount.get_ref().0)),
                (None, None) => None,
            },
            masks: set
                .masks
                .iter()
                .map(|mask| mask.ignoring(ignore_case, !exact_white_space))
                .collect(),
        }
    }
}

fn place(text: &str, offset: usize) -> String {
    format!("{FILE}, line {}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1)
}

/// The table that knows `key`, for a key that was put in another.
fn table_of(key: &str) -> Option<&'static str> {
    ["compare", "build", "limits", "checks.NAME"].into_iter().find(|table| {
        let tried = toml::from_str::<Manifest>(&format!("[{table}]\n{key} = []"));
        // Any key but the table's own is refused before its value is looked at.
        tried.err().is_none_or(|error| error.message().starts_with("invalid"))
            && toml::from_str::<Manifest>(&format!("{key} = []"))
                .is_err_and(|error| error.message().starts_with("unknown"))
    })
}

/// serde's message, with the line and the nearest valid name.
fn explain(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let offset = error.span().map_or(0, |span| span.start);
    let mut names =
        pattern!("`([^`]*)`").captures_iter(error.message()).map(|found| found.extract::<1>().1[0]);
    let typed = names.next().filter(|_| error.message().starts_with("unknown"));
    let valid: Vec<&str> = names.collect();
    let message = match typed {
        Some(typed) if !valid.is_empty() => match table_of(typed) {
            Some(table) => format!("`{typed}` is not known here; it belongs under [{table}]"),
            None => unknown_name(typed, &valid),
        },
        _ => error.message().trim().replace("expected f64", "expected a number"),
    };
    at_line(text, offset, &message)
}

fn unknown_name(typed: &str, valid: &[&str]) -> String {
    let near = nearest(typed, valid.iter().copied()).unwrap_or_default();
    format!(
        "`{typed}` is not known here; did you mean `{near}`? The choices are {}",
        valid.join(", ")
    )
}

/// An error that names and quotes the line at `offset`.
fn at_line(text: &str, offset: usize, message: &str) -> anyhow::Error {
    let line = text.lines().nth(text.bytes().take(offset).filter(|&byte| byte == b'\n').count());
    anyhow!("{}: {message}\n    {}", place(text, offset), line.unwrap_or_default().trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Manifest::parse(text.into()).err().expect("a refusal").to_string()
    }

    #[test]
    fn a_mistake_is_given_its_line_and_the_nearest_key() {
        let message = error("format = 1\r\n[checks.a]\r\npionts = 3\r\n");
        assert!(message.starts_with(
            "assignment.toml, line 3: `pionts` is not known here; did you mean `points`?"
        ));

        assert!(error("format = 1\ncpu_seconds = 5").contains("it belongs under [limits]"));
        assert!(error("format = 1\nchecks.a.points = '5'").contains("expected a number"));
    }

    #[test]
    fn values_that_cannot_work_are_refused_at_their_line() {
        for line in [
            "limits.cpu_seconds = 0",
            "checks.a.points = -1",
            "checks.a.points = nan",
            "compare.masks = ['(']",
            "files = ['../key']",
            "locale = 'German'",
            "compare = { tolerance = 1, absolute_tolerance = 1 }",
        ] {
            assert!(error(&format!("format = 1\n{line}")).contains("line 2"), "{line}");
        }
    }

    #[test]
    fn a_mask_ignores_what_the_comparison_does() {
        let text = r"compare = { letter_case = 'ignore', masks = ['took \d+ ms', 'id [ x]+;'] }";
        let manifest: Manifest = toml::from_str(text).unwrap();
        assert_eq!(manifest.comparison(false).masked("Took  3ms, idx x;"), "░, ░");
        assert_eq!(manifest.comparison(true).masked("Took 3 ms, took 3ms"), "░, took 3ms");
    }

    #[test]
    fn a_later_format_is_not_taken_for_a_mistake() {
        assert!(error("format = 2\nnew_key = 1").contains("a newer grade"));
        assert!(error("title = 'A'").contains("format = 1"));
    }
}
