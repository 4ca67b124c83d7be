//! An assignment's files, from disk or from the copies inside `grade`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::manifest::{self, Manifest, Wording};
use crate::read::own_words::{ANSWERS_FILE, Answers};
use crate::submission::{DRIVER_LANGUAGES, Entry, File, Provided, Source};
use crate::text;
use crate::transcript::END_OF_INPUT;
use crate::transcript::clean::clean;
use crate::transcript::snapshot::{self, Origin};

static FIXTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures");

/// Where `record` keeps the solution for judge = "solution".
pub const SOLUTION_FILE: &str = "solution.json";
/// Only these belong to an assignment, so a solution left in its folder is never handed out.
const EXTENSIONS: [&str; 7] = ["in", "snap", "outcomes", "study", "files", "out", "ans"];
/// The extensions of the files that `record` writes for each solution.
const RECORDED_EXTENSIONS: [&str; 4] = ["snap", "outcomes", "study", "files"];
/// A terminal drops what is typed on one line beyond this.
const LONGEST_LINE: usize = 4000;

#[derive(Clone)]
pub struct Folder {
    pub name: String,
    /// As the user gave it. `None` for a built-in.
    pub path: Option<PathBuf>,
    /// Each file's contents, by its name.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Folder {
    /// The folder of this name under `fixtures/`.
    pub fn built_in(name: &str) -> Self {
        let mut files = BTreeMap::new();
        for file in FIXTURES.get_dir(name).into_iter().flat_map(Dir::files) {
            let file_name = file.path().file_name().unwrap_or_default();
            files.insert(file_name.to_string_lossy().into(), file.contents().into());
        }
        Self { name: name.into(), path: None, files }
    }

    pub fn is_built_in(&self) -> bool {
        self.path.is_none()
    }

    /// A folder with no manifest is a scripted assignment with every default.
    pub fn manifest(&self) -> Result<Manifest> {
        match self.text(manifest::FILE) {
            Some(text) => Manifest::parse(text),
            None => Ok(Manifest::default()),
        }
    }

    /// The file that makes a script a piped test, if there is one.
    pub fn answer_file(&self, script: &str) -> Option<String> {
        if self.files.contains_key(&format!("{script}.snap")) {
            return None;
        }
        [format!("{script}.out"), format!("{script}.ans")]
            .into_iter()
            .find(|file| self.files.contains_key(file))
    }

    pub fn on_disk(path: &Path) -> Result<Self> {
        let entries =
            fs::read_dir(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut files = BTreeMap::new();
        for entry in entries {
            let file_name = entry?.file_name().to_string_lossy().into_owned();
            if let Some(name) = name_in_assignment(&file_name, path) {
                files.insert(name, read(&path.join(file_name))?);
            }
        }
        let name = path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into();
        let mut folder = Self { name, path: Some(path.into()), files };
        let manifest = folder.manifest()?;
        for name in manifest.named_files() {
            let base_name = name.rsplit('/').next().unwrap_or_default();
            let bytes = read(&path.join(&name)).with_context(|| manifest.place_of(base_name))?;
            folder.files.insert(name, bytes);
        }
        if let Some(inputs) = &manifest.inputs {
            // A starter kit may lack these. The judge says so if it needs one.
            for name in
                inputs.files().chain([SOLUTION_FILE]).filter(|name| path.join(name).exists())
            {
                folder.files.insert(name.into(), read(&path.join(name))?);
            }
        }
        // A check with a driver is a script in which nothing need be typed.
        for (id, _) in manifest.checks.iter().filter(|(_, check)| check.driver.is_some()) {
            folder.files.entry(format!("{id}.in")).or_default();
        }
        if manifest.wording() != Wording::Exact {
            let answers = Self::answers_path(path)?;
            if answers.symlink_metadata().is_ok() {
                folder.files.insert(ANSWERS_FILE.into(), read(&answers)?);
            }
        }
        Ok(folder)
    }

    /// The answers file in the folder at `path`, under whatever name an editor gave it.
    pub fn answers_path(path: &Path) -> Result<PathBuf> {
        let mut found = None;
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.trim_end_matches(".txt") == ANSWERS_FILE {
                ensure!(
                    found.replace(entry.path()).is_none(),
                    "{} has two files named like {ANSWERS_FILE}; keep one",
                    path.display()
                );
            }
        }
        Ok(found.unwrap_or(path.join(ANSWERS_FILE)))
    }

    /// A hash of all but the answers, which may change while a class is marked.
    pub fn fingerprint_without_answers(&self) -> String {
        let files = self.files.iter().filter(|(name, _)| *name != ANSWERS_FILE);
        text::fingerprint(files.map(|(name, bytes)| (name.as_str(), bytes.as_slice())))
    }

    /// Which program a script runs, and with which driver.
    pub fn entry(&self, manifest: &Manifest, script: &str) -> Result<Entry> {
        let mut entry =
            Entry { program: manifest.program_of(script).map(String::from), driver: None };
        if let Some(name) = manifest.driver_of(script) {
            let driver = Source::named(name, &self.text(name).unwrap_or_default());
            ensure!(
                driver.language.is_some_and(|language| DRIVER_LANGUAGES.contains(&language)),
                "{}: a driver must be a source file in Python, Java, C or C++",
                manifest.place_of(name)
            );
            entry.driver = Some(driver);
        }
        Ok(entry)
    }

    pub fn provided(&self, manifest: &Manifest) -> Provided {
        let names = manifest.provide.iter().map(|file| &file.0);
        Provided::replacing_copies(
            names
                .map(|name| File { name: name.clone(), bytes: self.files[name].clone() })
                .collect(),
        )
    }

    /// The name of a file that `record` writes for a script from one of the solutions, counted from 1.
    pub fn recorded_name(script: &str, solution: usize, extension: &str) -> String {
        if solution == 1 {
            format!("{script}.{extension}")
        } else {
            format!("{script}@{solution}.{extension}")
        }
    }

    /// A JSON file that `record` wrote, if the folder has it.
    pub fn recorded_json<T: DeserializeOwned>(
        &self,
        name: &str,
        known_format: u64,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let damaged = format!("cannot read {name}; make it again with `grade record`");
        let json: serde_json::Value = serde_json::from_str(&text).context(damaged.clone())?;
        let format = json["format"].as_u64().context(damaged.clone())?;
        ensure!(
            format == known_format,
            "{name} has format {format}, and this grade reads format {known_format}; a newer grade may read it"
        );
        serde_json::from_value(json).context(damaged).map(Some)
    }

    /// What a person has said about the grader's questions.
    pub fn answers(&self) -> Result<Answers> {
        Answers::parse(&self.text(ANSWERS_FILE).unwrap_or_default())
    }

    /// The script that a file's stem belongs to, and the solution that it was recorded from,
    /// counted from 1. `sum@2` is the second solution's recording of `sum.in`.
    pub fn script_and_solution<'a>(&self, stem: &'a str) -> (&'a str, usize) {
        if !self.files.contains_key(&format!("{stem}.in"))
            && let Some((script, number)) = stem.rsplit_once('@')
            && let Ok(solution @ 2..) = number.parse()
        {
            return (script, solution);
        }
        (stem, 1)
    }

    /// The files that `record` wrote from one solution.
    pub fn recorded_from(&self, solution: usize) -> Vec<&str> {
        let names = self.files.keys().map(String::as_str);
        names
            .filter(|name| self.recorded_file(name).is_some_and(|(_, from)| from == solution))
            .collect()
    }

    /// For a file that `record` wrote, the name that it would have as the first solution's, and its own solution.
    fn recorded_file(&self, name: &str) -> Option<(String, usize)> {
        let (stem, extension) = name.rsplit_once('.')?;
        let (script, solution) = self.script_and_solution(stem);
        RECORDED_EXTENSIONS
            .contains(&extension)
            .then(|| (format!("{script}.{extension}"), solution))
    }

    /// How many solutions it was recorded from.
    pub fn solutions(&self) -> usize {
        let solutions = self.files.keys().filter_map(|name| Some(self.recorded_file(name)?.1));
        solutions.max().unwrap_or(1)
    }

    /// The folder as it would be if it had been recorded from this solution alone.
    pub fn of_solution(&self, solution: usize) -> Self {
        let mut files = BTreeMap::new();
        for (name, bytes) in &self.files {
            match self.recorded_file(name) {
                Some((plain_name, from)) if from == solution => {
                    files.insert(plain_name, bytes.clone())
                }
                Some(_) => None,
                None => files.insert(name.clone(), bytes.clone()),
            };
        }
        Self { name: self.name.clone(), path: self.path.clone(), files }
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.files.get(name).map(|bytes| text::decode(bytes))
    }

    /// The names of its `NAME.in` files, less the extension, with `2` before `10`.
    pub fn scripts(&self) -> Vec<&str> {
        // A file that the manifest gives to the program is no script, whatever it is called.
        let data_files = self.manifest().map(|manifest| manifest.named_files()).unwrap_or_default();
        let others = self.files.keys().filter(|name| !data_files.contains(name));
        let mut names: Vec<&str> = others.filter_map(|name| name.strip_suffix(".in")).collect();
        names.sort_by_key(|name| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let number = name[stem.len()..].parse::<u64>().ok();
            (stem, number)
        });
        names
    }

    /// The lines that a script types.
    pub fn lines(&self, script: &str) -> Result<Vec<String>> {
        let text = self.text(&format!("{script}.in")).unwrap_or_default();
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        if let Some(end) = lines.iter().position(|line| line.trim() == END_OF_INPUT) {
            ensure!(
                lines[end + 1..].iter().all(|line| line.trim().is_empty()),
                "{script}.in, line {}: nothing can be typed after {END_OF_INPUT}",
                end + 1
            );
            lines.truncate(end);
            lines.push(END_OF_INPUT.into());
        }
        for (number, line) in (1..).zip(&lines) {
            ensure!(
                line.len() <= LONGEST_LINE,
                "{script}.in, line {number}: a terminal takes at most {LONGEST_LINE} bytes on a line; pipe it in with a {script}.out file"
            );
            ensure!(
                !line.contains(|c: char| c.is_control() && c != '\t'),
                "{script}.in, line {number}: it holds a control character"
            );
        }
        Ok(lines)
    }

    /// The transcript in a script's snapshot.
    pub fn snapshot(&self, script: &str) -> Result<String> {
        let name = format!("{script}.snap");
        let file = self
            .text(&name)
            .with_context(|| format!("{script}.in has no {name}; make it with `grade record`"))?;
        let file = clean(file.as_bytes());
        Ok(snapshot::body(&file).with_context(|| format!("cannot read {name}"))?.into())
    }

    /// What a script's snapshot was recorded from, if it says.
    pub fn origin(&self, script: &str) -> Option<Origin> {
        Origin::of(&self.text(&format!("{script}.snap"))?)
    }

    pub fn fingerprint(&self) -> String {
        text::fingerprint(self.files.iter().map(|(name, bytes)| (&**name, &**bytes)))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The name that a file in `folder` goes by, or `None` if it is no part of the assignment.
fn name_in_assignment(file_name: &str, folder: &Path) -> Option<String> {
    if file_name.eq_ignore_ascii_case(manifest::FILE) {
        return Some(manifest::FILE.into());
    }
    // `a.out` is also what a compiler calls the solution.
    let is_compiled_solution = file_name == "a.out" && !folder.join("a.in").exists();
    if file_name.starts_with('.') || is_compiled_solution {
        return None;
    }
    // Windows hides extensions and ignores their case, so `one.IN.txt` is meant as `one.in`.
    let (stem, extension) = file_name.trim_end_matches(".txt").rsplit_once('.')?;
    let extension = extension.to_lowercase();
    if EXTENSIONS.contains(&extension.as_str()) {
        Some(format!("{stem}.{extension}"))
    } else {
        None
    }
}

#[test]
fn a_solution_is_no_part_of_an_assignment() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["t10.in", "t2.IN.txt", "a.out", "solution.c", ".t1.in"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let folder = Folder::on_disk(folder.path()).unwrap();
    assert_eq!(folder.files.len(), 2);
    assert_eq!(folder.scripts(), ["t2", "t10"]);
}
