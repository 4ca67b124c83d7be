//! `assignment.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use toml::Spanned;

use crate::submission::{BuildOptions, Language};
use crate::terminal::Limits;
use crate::transcript::compare::Comparison;

mod check_settings;
mod compare_settings;
mod errors;
mod inputs;
mod late;
mod limit_settings;
mod values;

pub use check_settings::CheckSettings;
use compare_settings::Compare;
pub use compare_settings::Wording;
pub use errors::FILE;
use errors::{at_line, explain, place, unknown_name};
use inputs::Inputs;
use late::LateSettings;
pub use late::{LatePolicy, Size};
use limit_settings::LimitSettings;
use values::{DataFile, Locale};

/// The `judge` of an assignment that is made of scripts.
pub const SCRIPTED: &str = "scripted";
/// The `judge` of one whose solution is its rules. Any other is the name of a built-in game.
pub const SOLUTION: &str = "solution";
const FORMAT: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Manifest {
    /// The file itself, for errors that point at a line.
    #[serde(skip)]
    text: String,
    /// `parse` checks it beforehand. It is here only so that the key is known.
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
    pub provide: Vec<DataFile>,
    program: Option<DataFile>,
    driver: Option<DataFile>,
    outputs: Vec<DataFile>,
    pub inputs: Option<Inputs>,
    /// `false` leaves that check out.
    pub variety: Option<bool>,
    compare: Option<Spanned<Compare>>,
    pub build: BuildOptions,
    limits: LimitSettings,
    late: Option<LateSettings>,
    pub checks: BTreeMap<Spanned<String>, CheckSettings>,
    /// What `record` passes to the reference for each script, to fix its game.
    pub reference_args: BTreeMap<String, Vec<String>>,
}

/// How cows are counted when a guess repeats a digit.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeats {
    Mastermind,
    EachGuessDigit,
}

impl Manifest {
    pub fn judge(&self) -> &str {
        self.judge.as_ref().map_or(SCRIPTED, |name| name.get_ref())
    }

    /// Whether each `NAME.in` is a check, as in any assignment but a built-in game.
    pub fn is_scripted(&self) -> bool {
        [SCRIPTED, SOLUTION].contains(&self.judge())
    }

    /// The error for a `judge` that is none of `known`.
    pub fn unknown_judge(&self, known: &[&str]) -> anyhow::Error {
        let offset = self.judge.as_ref().map_or(0, |name| name.span().start);
        at_line(&self.text, offset, &unknown_name(self.judge(), known))
    }

    pub fn parse(text: String) -> Result<Self> {
        // The version comes first: a later format's keys are not mistakes.
        let keys: toml::Table =
            toml::from_str(&text).map_err(|error| explain(&error, &text, place_for))?;
        if let Some(format) = keys.get("format").and_then(toml::Value::as_integer) {
            ensure!(
                format == FORMAT,
                "{FILE} has format {format}, and this grade reads format {FORMAT}; a newer grade may read it"
            );
        }
        let manifest: Self =
            toml::from_str(&text).map_err(|error| explain(&error, &text, place_for))?;
        ensure!(
            keys.contains_key("format"),
            "{FILE}, line 1: it must start with `format = {FORMAT}`"
        );
        let mut manifest = Self { text, ..manifest };
        manifest.build.locale =
            manifest.locale.take().map(|locale| (locale.language, locale.country));
        manifest.refuse_unused_keys()?;
        Ok(manifest)
    }

    /// A key that the judge would ignore is a mistake, not a harmless extra.
    fn refuse_unused_keys(&self) -> Result<()> {
        for (id, check) in &self.checks {
            ensure!(
                !check.manual || !check.has_keys_for_scripts() && !check.has_keys_for_entries(),
                "{}: a manual check runs nothing, so it takes no keys for a script or a driver",
                self.place(id.span())
            );
            ensure!(
                self.is_scripted() || !check.has_keys_for_scripts(),
                "{}: `args`, `files` and `exit_status` are only for scripted checks",
                self.place(id.span())
            );
            ensure!(
                self.is_scripted() || !check.has_keys_for_entries(),
                "{}: `driver`, `program` and `outputs` are only for scripted checks",
                self.place(id.span())
            );
            ensure!(
                check.driver.is_none()
                    || !id.get_ref().starts_with('.') && !id.get_ref().contains(['/', '\\']),
                "{}: a driver's check is stored in a file of its name, so that cannot have a slash or start with a dot",
                self.place(id.span())
            );
            ensure!(
                check.script.is_none() || id.get_ref() == "variety",
                "{}: `script` is only for the check `variety`",
                self.place(id.span())
            );
        }
        match (self.judge() == SOLUTION, &self.inputs) {
            (true, None) => bail!(
                "{}: it needs `inputs`, such as inputs = [\"h\", \"s\"]",
                self.place_of(SOLUTION)
            ),
            (false, Some(_)) => bail!(
                "{}: `inputs` is only for judge = \"{SOLUTION}\", and the judge here is `{}`",
                self.place_of("inputs"),
                self.judge()
            ),
            (true, _) if self.driver.is_some() || !self.outputs.is_empty() => {
                bail!(
                    "{FILE}: with judge = \"{SOLUTION}\", `driver` and `outputs` must be under the check of a script"
                )
            }
            _ => {}
        }
        if let Some(span) = self.compare().and_then(Compare::second_tolerance) {
            bail!("{}: give `tolerance` or `absolute_tolerance`, not both", self.place(span));
        }
        ensure!(
            self.is_scripted()
                || self.driver.is_none() && self.outputs.is_empty() && self.variety.is_none(),
            "{FILE}: `driver`, `outputs` and `variety` are only for judge = \"scripted\""
        );
        let has_keys_for_scripts = self.compare.is_some()
            || self.exit_status.is_some()
            || !self.args.is_empty()
            || !self.files.is_empty();
        ensure!(
            self.is_scripted() || !has_keys_for_scripts,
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
        for (offset, _) in self.text.match_indices(text) {
            let line_so_far = self.text[..offset].rsplit('\n').next().unwrap_or_default();
            if !line_so_far.contains('#') {
                return place(&self.text, offset);
            }
        }
        place(&self.text, 0)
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

    /// The files of the folder that it names: data for the program, provided files and drivers.
    pub fn named_files(&self) -> Vec<String> {
        let of_checks =
            self.checks.values().flat_map(|check| check.files.iter().chain(&check.driver));
        names(self.files.iter().chain(&self.provide).chain(&self.driver).chain(of_checks))
    }

    pub fn driver_of(&self, script: &str) -> Option<&str> {
        let own = self.check(script).and_then(|check| check.driver.as_ref());
        own.or(self.driver.as_ref()).map(|DataFile(name)| &**name)
    }

    pub fn program_of(&self, script: &str) -> Option<&str> {
        let own = self.check(script).and_then(|check| check.program.as_ref());
        own.or(self.program.as_ref()).map(|DataFile(name)| &**name)
    }

    /// The different programs that it names.
    pub fn programs(&self) -> Vec<String> {
        names(self.program.iter().chain(self.checks.values().flat_map(|check| &check.program)))
    }

    /// The files that a run of this script must leave.
    pub fn outputs_of(&self, script: &str) -> Vec<String> {
        names(self.check(script).and_then(|check| check.outputs.as_ref()).unwrap_or(&self.outputs))
    }

    pub fn all_outputs(&self) -> Vec<String> {
        names(
            self.outputs
                .iter()
                .chain(self.checks.values().flat_map(|check| check.outputs.iter().flatten())),
        )
    }

    pub fn late_policy(&self) -> Option<LatePolicy> {
        self.late.as_ref().map(LateSettings::policy)
    }

    pub fn limits(&self) -> Limits {
        self.limits.limits()
    }

    /// The limits for a piped test. Those that the manifest leaves unset grow with the test.
    pub fn piped_limits(&self, input_bytes: usize, output_bytes: usize) -> Limits {
        self.limits.piped_limits(input_bytes as u64, output_bytes as u64)
    }

    /// The CPU time that all of `variety`'s games may take together.
    pub fn variety_time(&self) -> Duration {
        self.limits.variety_time()
    }

    /// A hash of the masks, by which a snapshot notices that they have changed.
    pub fn masks_hash(&self) -> Option<String> {
        self.compare()?.masks_hash()
    }

    pub fn wording(&self) -> Wording {
        self.compare().map_or(Wording::Exact, |compare| compare.wording)
    }

    pub fn comparison(&self, strict: bool) -> Comparison {
        self.compare().unwrap_or(&Compare::default()).comparison(strict)
    }

    fn compare(&self) -> Option<&Compare> {
        self.compare.as_ref().map(Spanned::get_ref)
    }
}

/// The different names, in order.
fn names<'a>(files: impl IntoIterator<Item = &'a DataFile>) -> Vec<String> {
    let names: BTreeSet<String> = files.into_iter().map(|DataFile(name)| name.clone()).collect();
    names.into_iter().collect()
}

/// Where `key` belongs, in words, for a key that was put elsewhere. serde is asked, by trying the key
/// in each table, so that there is no list of keys to keep up.
fn place_for(key: &str) -> Option<String> {
    let is_unknown_at_top = complaint_about(&format!("{key} = []"))
        .is_some_and(|complaint| complaint.starts_with("unknown"));
    if !is_unknown_at_top {
        return Some("above the first table".into());
    }
    let table =
        ["compare", "build", "limits", "late", "checks.NAME"].into_iter().find(|table| {
            // A table that knows the key takes the value, or calls the value invalid.
            complaint_about(&format!("[{table}]\n{key} = []"))
                .is_none_or(|complaint| complaint.starts_with("invalid"))
        })?;
    Some(format!("under [{table}]"))
}

fn complaint_about(text: &str) -> Option<String> {
    let error = toml::from_str::<Manifest>(text).err()?;
    Some(error.message().into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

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
        assert!(error("format = 1\n[compare]\ninputs = []").contains("above the first table"));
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
            "late = { due = 'Monday', per_day = 1 }",
            "late = { due = 2027-02-01, per_day = '110%' }",
            "late = { due = 2027-02-01 }",
            "checks.style = { manual = true, driver = 'a.py' }",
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

    const KEY: &str = "(title|judge|locale|files|limits\\.(cpu_seconds|file_mb)|compare\\.(masks|tolerance)|checks\\.a\\.(points|script)|[a-z`é]{1,4})";
    const VALUE: &str = r"-?[0-9]{1,8}|1e[0-9]{1,3}|nan|true|'[ -~é]{0,5}'|\['[a(*. /]{0,4}'\]";

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_setting_is_usable_or_is_refused_at_its_line(key in KEY, value in VALUE) {
            match Manifest::parse(format!("format = 1\n{key} = {value}\n")) {
                Ok(manifest) => {
                    manifest.piped_limits(1000, 1000);
                    prop_assert!(manifest.comparison(false).same_output("a 1", "a 1"));
                }
                Err(error) => prop_assert!(error.to_string().starts_with("assignment.toml, line 2"), "{error}"),
            }
        }

        #[test]
        fn text_without_a_format_is_refused(text in "[ -~é\n]{0,40}") {
            prop_assert!(Manifest::parse(text).is_err());
        }
    }
}
