//! Transcripts as insta `.snap` files.

use anyhow::{Result, bail};
use yaml_rust2::YamlLoader;

use crate::text::short_hash;

/// What `record` notes in a header, so that a snapshot is not used once its other files have changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// A hash of the script's lines.
    pub script: String,
    /// It is one of several outcomes.
    pub varies: bool,
    /// The solution ended. If not, it was left waiting, or an older `record` did not say.
    pub ends: bool,
    /// A hash of the masks that were applied to each reply. `None` if there were none, or if an
    /// older `record` applied them to the whole text.
    pub masks: Option<String>,
    /// A hash of the driver, if one ran.
    pub driver: Option<String>,
    /// The functions that the driver called printed words of their own.
    pub solution_prints: bool,
    /// The solution is random, but played this same game so many times.
    pub alike_in: Option<usize>,
}

impl Origin {
    pub fn new(script: &[String], varies: bool) -> Self {
        // Editors add and trim white space at the ends.
        let lines: Vec<&str> = script.iter().map(|line| line.trim_end()).collect();
        let hash = short_hash([lines.join("\n").trim_end()]);
        Self {
            script: hash,
            varies,
            ends: false,
            masks: None,
            driver: None,
            solution_prints: false,
            alike_in: None,
        }
    }

    pub fn hash_of_driver(text: &str) -> String {
        short_hash(text.split_whitespace())
    }

    /// `None` for a snapshot that insta or a person wrote.
    pub fn of(file: &str) -> Option<Self> {
        let documents = YamlLoader::load_from_str(parts(file).ok()?.header).ok()?;
        let info = &documents.first()?["info"];
        Some(Self {
            script: info["script"].as_str()?.into(),
            varies: info["varies"].as_bool()?,
            ends: info["ends"].as_bool().unwrap_or(false),
            masks: info["masks"].as_str().map(String::from),
            driver: info["driver"].as_str().map(String::from),
            solution_prints: info["solution_prints"].as_bool().unwrap_or(false),
            alike_in: info["alike_in"].as_i64().and_then(|games| games.try_into().ok()),
        })
    }
}

struct Parts<'a> {
    header: &'a str,
    body: &'a str,
}

/// Splits a file by hand, because insta itself can read a snapshot only from disk.
fn parts(file: &str) -> Result<Parts<'_>> {
    let Some(rest) = file.trim_start().strip_prefix("---") else {
        bail!("it does not start with a `---` line, so it is not a snapshot")
    };
    let mut lines = rest.split_inclusive('\n').skip(1);
    if !lines.any(|line| line.trim_end() == "---") {
        bail!("its header is not closed by a second `---` line");
    }
    let body_length: usize = lines.map(str::len).sum();
    let (header, body) = rest.split_at(rest.len() - body_length);
    Ok(Parts { header, body })
}

/// The transcript in a snapshot file.
pub fn body(file: &str) -> Result<&str> {
    let text = parts(file)?.body.trim_end();
    if text.is_empty() {
        bail!("it holds no transcript");
    }
    Ok(text)
}

/// The text of a snapshot file.
pub fn write(script_file: &str, origin: &Origin, transcript: &str) -> String {
    // A JSON string is also a YAML one.
    let script_file = serde_json::Value::from(script_file);
    let mut info = format!("  script: \"{}\"\n  varies: {}\n", origin.script, origin.varies);
    if origin.ends {
        info += "  ends: true\n";
    }
    if let Some(masks) = &origin.masks {
        info += &format!("  masks: \"{masks}\"\n");
    }
    if let Some(driver) = &origin.driver {
        info += &format!("  driver: \"{driver}\"\n");
    }
    if origin.solution_prints {
        info += "  solution_prints: true\n";
    }
    if let Some(games) = origin.alike_in {
        info += &format!("  alike_in: {games}\n");
    }
    format!("---\ninfo:\n{info}input_file: {script_file}\n---\n{}\n", transcript.trim_end())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_file_that_insta_would_take_for_empty_is_refused() {
        for file in ["", "text\n", "---\nsource: x\ntext\n", "---\n---\n\n"] {
            assert!(body(file).is_err(), "{file:?}");
        }
    }

    #[test]
    fn what_is_written_is_read_back_and_insta_reads_it_too() {
        let origin =
            Origin { ends: true, masks: Some("012".into()), ..Origin::new(&["1".into()], true) };
        let text = write("a.in", &origin, "one\n---\ntwo \n");
        assert_eq!(body(&text).unwrap(), "one\n---\ntwo");
        assert!(Origin::of(&text) == Some(origin));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        let theirs = insta::Snapshot::from_file(file.path()).unwrap();
        assert_eq!(theirs.as_text().unwrap().to_string(), "one\n---\ntwo");
    }

    #[test]
    fn every_fixture_reads_as_insta_reads_it() {
        for game in ["moo", "memoryquiz"] {
            let folder = format!("{}/fixtures/{game}", env!("CARGO_MANIFEST_DIR"));
            let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
            let snapshots: Vec<_> =
                files.filter(|path| path.extension().unwrap() == "snap").collect();
            assert!(snapshots.len() >= 5);
            for path in snapshots {
                let theirs =
                    insta::Snapshot::from_file(&path).unwrap().as_text().unwrap().to_string();
                assert_eq!(body(&std::fs::read_to_string(path).unwrap()).unwrap(), theirs);
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_snapshot_is_read_as_it_was_written(
            script_file in "[ -~é]{1,10}",
            transcript in "(---\n|[ -~é\n]){0,20}[a-z][ \n]{0,2}",
            masks in prop::option::of("[0-9a-f]{12}"),
            varies: bool,
            ends: bool,
        ) {
            let origin = Origin { ends, masks, ..Origin::new(&["1".into()], varies) };
            let file = write(&script_file, &origin, &transcript);
            prop_assert_eq!(body(&file).unwrap(), transcript.trim_end());
            prop_assert_eq!(Origin::of(&file), Some(origin));
        }
    }
}
