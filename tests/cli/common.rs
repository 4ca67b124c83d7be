//! What the tests share.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use assert_cmd::Command;
use serde_json::{Value, json};

pub const GRADE: &str = env!("CARGO_BIN_EXE_grade");
pub const MOO: &str = env!("CARGO_BIN_EXE_moo");
pub const MEMORYQUIZ: &str = env!("CARGO_BIN_EXE_memoryquiz");

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn sample(path: &str) -> String {
    fs::read_to_string(repo("tests/submissions").join(path)).unwrap()
}

/// A sample with each change made. A change that finds nothing to replace is a broken test.
pub fn changed(path: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(sample(path), |text, (from, to)| {
        assert!(text.contains(from), "{path} has no `{from}`");
        text.replace(from, to)
    })
}

/// Passes on whether something that a test needs is there. If it is not, the test says that it is
/// skipped, and in CI it fails.
pub fn needs(what: &str, is_there: bool) -> bool {
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "CI must have {what}");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        // Not `eprintln`, which the test harness shows only for a test that fails.
        let _ = writeln!(std::io::stderr(), "SKIPPED, in whole or in part: {test} needs {what}");
    }
    is_there
}

/// Whether an optional tool is installed.
pub fn has(tool: &str) -> bool {
    let search = std::env::var_os("PATH").unwrap();
    needs(tool, std::env::split_paths(&search).any(|folder| folder.join(tool).exists()))
}

/// The path of something under `tests/cases`.
pub fn case(path: &str) -> String {
    repo("tests/cases").join(path).to_str().unwrap().into()
}

/// The report of a program under `tests/cases/FOLDER` for an assignment beside it.
pub fn case_report(folder: &str, assignment: &str, program: &str) -> Value {
    let [assignment, program] = [assignment, program].map(|name| case(&format!("{folder}/{name}")));
    Desk::new().report(&["-a", &assignment, &program])
}

pub fn c_main(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(int count, char **words) {{ int n; {body} }}"
    )
}

pub fn message<'a>(report: &'a Value, id: &str) -> &'a str {
    text(&check(report, id)["message"])
}

pub fn status<'a>(report: &'a Value, id: &str) -> &'a str {
    text(&check(report, id)["status"])
}

pub fn can_build(file: &str) -> bool {
    let tools = [(".py", "python3"), (".java", "javac"), (".js", "node"), (".cpp", "g++")];
    tools.iter().all(|(extension, tool)| !file.ends_with(extension) || has(tool))
}

/// Waits for something that must happen. The deadline only keeps a broken test from hanging.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A folder to work in.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o777)).unwrap();
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn allow_running(&self, name: &str) -> &Self {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn copy_folder(&self, from: &str, name: &str) -> &Self {
        for entry in fs::read_dir(repo(from))
            .unwrap()
            .map(Result::unwrap)
            .filter(|entry| entry.path().is_file())
        {
            self.put(
                &format!("{name}/{}", entry.file_name().to_str().unwrap()),
                fs::read(entry.path()).unwrap(),
            );
        }
        self
    }

    pub fn command(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn grade(&self, args: &[&str]) -> Command {
        self.command(GRADE, args)
    }

    pub fn stdout(&self, args: &[&str]) -> String {
        String::from_utf8(self.grade(args).output().unwrap().stdout).unwrap()
    }

    /// The one submission of `grade --format json`.
    pub fn report(&self, args: &[&str]) -> Value {
        let results: Value =
            serde_json::from_str(&self.stdout(&[&["--format", "json"], args].concat())).unwrap();
        results["submissions"][0].clone()
    }

    /// The submissions in `out/results.json`.
    pub fn results(&self) -> Vec<Value> {
        serde_json::from_str::<Value>(&self.read("out/results.json")).unwrap()["submissions"]
            .as_array()
            .unwrap()
            .clone()
    }
}

/// Grades with the paths in `args` taken from a folder of the repository, so that they are the same
/// in every checkout, and holds the checks against the ones stored for `program`.
pub fn frozen_report(folder: &str, args: &[&str], program: &str) -> Value {
    let output = Command::new(GRADE)
        .current_dir(repo(folder))
        .args(["--format", "json"])
        .args(args)
        .output()
        .unwrap();
    let report = serde_json::from_slice::<Value>(&output.stdout).unwrap()["submissions"][0].clone();
    // A program whose games cannot be repeated fails in another game each time.
    if checks(&report).iter().all(|check| check["recorded"].is_null()) {
        let mark = json!({"checks": report["checks"], "max_score": report["max_score"], "score": report["score"]});
        insta::with_settings!({snapshot_path => "reports", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(program.replace('/', "_"), format!("{mark:#}"));
        });
    }
    report
}

pub fn checks(report: &Value) -> &[Value] {
    report["checks"].as_array().unwrap()
}

pub fn check<'a>(report: &'a Value, id: &str) -> &'a Value {
    checks(report)
        .iter()
        .find(|check| check["id"] == id)
        .unwrap_or_else(|| panic!("no {id} in {report:#}"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The required checks that did not pass: `cows`, or `cows blocked` for any status but `failed`.
pub fn lost(report: &Value) -> Vec<String> {
    assert!(report["error"].is_null(), "{report:#}");
    let lost = checks(report).iter().filter(|check| {
        check["extra"] == false && !["passed", "skipped"].contains(&text(&check["status"]))
    });
    lost.map(|check| {
        format!("{} {}", text(&check["id"]), text(&check["status"])).replace(" failed", "")
    })
    .collect()
}

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// An assignment in `sum/` that takes a moment to grade: two piped tests of 10 points.
pub fn sum_assignment(desk: &Desk) {
    desk.put("sum/small.in", "1 2\n")
        .put("sum/small.out", "3\n")
        .put("sum/negative.in", "-5 2\n")
        .put("sum/negative.ans", "-3\n");
}

/// 20 and 10 points in [`sum_assignment`].
pub const SUM_RIGHT: &str = "#!/bin/sh\nread a b; echo $((a + b))\n";
pub const SUM_HALF: &str = "#!/bin/sh\necho 3\n";
