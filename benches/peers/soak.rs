//! The correct samples, graded 2,000 times with four jobs for every core. Nothing may change or leak.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::measure::{GRADE, compile, cost, median, repo};

/// For each of the two games.
const GRADINGS: usize = 1000;
/// Each sample is graded from source this often. After that, C and C++ are graded prebuilt.
const FROM_SOURCE: usize = 3;

pub fn run(desk: &Path) {
    let (jobs, scratch) =
        (4 * std::thread::available_parallelism().unwrap().get(), desk.join("scratch"));
    fs::create_dir(&scratch).unwrap();
    for game in ["moo", "memoryquiz"] {
        let (samples, class) =
            (repo("tests/submissions").join(game), desk.join(format!("soak-{game}")));
        let labels: Vec<Value> =
            serde_json::from_slice(&fs::read(samples.join("labels.json")).unwrap()).unwrap();
        let correct: Vec<&Value> =
            labels.iter().filter(|label| label["kind"] == "correct").collect();
        let source = |label: &Value| samples.join(label["file"].as_str().unwrap());
        let mut hand_ins: Vec<_> = correct
            .iter()
            .cycle()
            .take(FROM_SOURCE * correct.len())
            .map(|label| (*label, source(label)))
            .collect();
        let mut prebuilt = Vec::new();
        for label in correct.iter().filter(|label| {
            source(label).extension().is_some_and(|kind| kind == "c" || kind == "cpp")
        }) {
            let program = desk.join(format!("{game}{}", prebuilt.len()));
            compile(&source(label), &program);
            prebuilt.push((*label, program));
        }
        hand_ins.extend(prebuilt.iter().cycle().take(GRADINGS - hand_ins.len()).cloned());
        for (number, (_, file)) in hand_ins.iter().enumerate() {
            let folder = class.join(format!("{number:04}"));
            fs::create_dir_all(&folder)
                .and_then(|()| fs::copy(file, folder.join(file.file_name().unwrap())))
                .unwrap();
        }

        let mut grade = Command::new(GRADE);
        grade.arg("class").arg(&class).args([
            "-a",
            game,
            "--require-sandbox",
            "--format",
            "json",
            "-j",
            &jobs.to_string(),
        ]);
        let run = cost(grade.arg("--out").arg(class.with_extension("out")).env("TMPDIR", &scratch));
        let results: Value = serde_json::from_str(&run.output).unwrap();
        let reports = results["submissions"].as_array().unwrap();
        let is_right = |(label, _): &(&Value, _), report: &Value| {
            let as_labelled = |check: &Value| match check["status"].as_str() {
                Some("skipped") => true,
                status => {
                    (status == Some("passed"))
                        == (check["extra"] == false
                            || label["extra"].as_array().unwrap().contains(&check["id"]))
                }
            };
            report["error"].is_null()
                && report["checks"].as_array().unwrap().iter().all(as_labelled)
        };
        let changed: Vec<_> = hand_ins
            .iter()
            .zip(reports)
            .filter(|(hand_in, report)| !is_right(hand_in, report))
            .collect();
        let is_ours = |process: &fs::DirEntry| {
            fs::read_link(process.path().join("cwd"))
                .is_ok_and(|folder| folder.starts_with(&scratch))
        };
        let (processes, files) = (
            fs::read_dir("/proc").unwrap().flatten().filter(is_ours).count(),
            fs::read_dir(&scratch).unwrap().count(),
        );
        let halves = run.descriptors.split_at(run.descriptors.len() / 2);
        let [early, late] =
            [halves.0, halves.1].map(|counts| median(counts.iter().map(|&count| count as f64)));
        let games: u64 =
            reports.iter().filter_map(|report| report["diagnostics"]["games"].as_u64()).sum();
        println!(
            "\nsoak, {game}: {} gradings and {games} games in {:.0} s on {jobs} jobs; {} changed marks or failed starts; \
             {processes} processes and {files} files left; {early} descriptors open in the first half, {late} in the second",
            reports.len(),
            run.wall,
            changed.len()
        );
        assert!(changed.is_empty() && reports.len() == GRADINGS, "{:#?}", changed.first());
        assert!(processes + files == 0 && late < 1.5 * early);
    }
}
