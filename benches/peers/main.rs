//! The grader beside its peers, sandbox on: `cargo bench --bench peers [-- PART...]`.
//!
//! The parts are `one`, `languages`, `class`, `scale`, `soak` and `games`; all run if none is named. It needs
//! Linux, git, `g++`, `javac` and `python3`. It installs check50 and pexpect, and builds the first release, under `target/`.

mod first_release;
mod games;
mod languages;
mod measure;
mod soak;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use measure::{Cost, GRADE, cost, median, repo, row, succeed};
use serde_json::Value;

const RUNS: usize = 7;
const CLASS: usize = 200;

fn main() {
    let parts: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    let desk = tempfile::tempdir().unwrap();
    println!("| work | baseline | grade | ratio | target |\n| --- | --- | --- | --- | --- |");
    if wanted("one") {
        one_program(desk.path());
    }
    if wanted("languages") {
        languages::run(desk.path());
    }
    if wanted("class") || wanted("scale") {
        classes(desk.path(), wanted("scale"));
    }
    if wanted("games") {
        games::run();
    }
    if wanted("soak") {
        soak::run(desk.path());
    }
}

fn peers() -> PathBuf {
    let venv = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    if !venv.join("bin/check50").exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(&venv));
        succeed(Command::new(venv.join("bin/pip")).args([
            "install",
            "check50==3.5.0",
            "pexpect==4.9.0",
        ]));
    }
    venv.join("bin")
}

fn one_program(desk: &Path) {
    let peers = peers();
    for (game, title, source) in
        [("moo", "Moo", "moo/MooGame.cpp"), ("memoryquiz", "Memory Quiz", "memoryquiz/s02.c")]
    {
        let folder = desk.join(game);
        fs::create_dir(&folder).unwrap();
        measure::compile(&repo("tests/submissions").join(source), &folder.join(game));
        let in_folder = |program: &Path| {
            let mut command = Command::new(program);
            command.current_dir(&folder).env("PYTHONDONTWRITEBYTECODE", "1");
            command
        };
        // Without --dev, check50 uploads the files.
        let check50 = || {
            cost(
                in_folder(&peers.join("check50"))
                    .arg("--dev")
                    .arg(repo("benches/baselines").join(game))
                    .args(["-o", "ansi"]),
            )
        };
        let grade_with = |program: &Path| {
            cost(in_folder(program).args(["--require-sandbox", "--format", "json", game]))
        };
        let grade = || grade_with(GRADE.as_ref());
        let (before, now) = first_release::in_turns(3 * RUNS, grade_with, |cost| cost.wall);
        row(
            &format!("a whole prebuilt {title}"),
            format!("first release: {before:.3} s"),
            format!("{now:.3} s"),
            format!("{:.2}", now / before),
            "at most 1",
        );
        // In turns, so that a change in the machine's speed falls on both.
        let runs: Vec<(Cost, [Cost; 3])> =
            (0..RUNS).map(|_| (check50(), [grade(), grade(), grade()])).collect();
        let ours = || runs.iter().flat_map(|run| &run.1);
        let (theirs, wall) =
            (median(runs.iter().map(|run| run.0.wall)), median(ours().map(|cost| cost.wall)));
        let report =
            &serde_json::from_str::<Value>(&runs[0].1[0].output).unwrap()["submissions"][0];
        assert!(report["score"].as_f64() >= report["max_score"].as_f64());
        let [games, lines] =
            ["games", "lines"].map(|key| report["diagnostics"][key].as_f64().unwrap());
        let work = format!("a whole prebuilt {title} ({games} games, {lines} lines)");
        row(
            &work,
            format!("check50: {theirs:.2} s"),
            format!("{wall:.3} s"),
            format!("{:.1} times faster", theirs / wall),
            "25",
        );
        if game == "moo" {
            let lines = (lines / games).round().to_string();
            let pexpect = |_| {
                let played = cost(
                    in_folder(&peers.join("python"))
                        .arg(repo("benches/baselines/bare_pexpect.py"))
                        .args(["./moo", "40", &lines]),
                );
                serde_json::from_str::<Value>(&played.output).unwrap()["cpu_ms_per_game"]
                    .as_f64()
                    .unwrap()
            };
            let (theirs, cpu) = (
                median((0..RUNS).map(pexpect)),
                1000.0 * median(ours().map(|cost| cost.cpu)) / games,
            );
            row(
                &format!("CPU for a game of {lines} lines"),
                format!("tuned pexpect: {theirs:.1} ms"),
                format!("{cpu:.1} ms"),
                format!("{:.2}", cpu / theirs),
                "at most 1",
            );
        }
    }
}

/// The C++ Moo samples, right and wrong, each copy made different.
fn make_class(folder: &Path, students: usize) -> Vec<PathBuf> {
    let mut samples: Vec<PathBuf> = fs::read_dir(repo("tests/submissions/moo"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    samples.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    samples.sort();
    fs::create_dir(folder).unwrap();
    let hand_in = |number: usize| {
        let (path, source) = (
            folder.join(format!("{number}.cpp")),
            fs::read_to_string(&samples[number % samples.len()]).unwrap(),
        );
        fs::write(&path, format!("{source}\nint student_{number} = {number};\n")).unwrap();
        path
    };
    (0..students).map(hand_in).collect()
}

fn classes(desk: &Path, scale: bool) {
    let (sources, jobs) = (
        make_class(&desk.join("class"), CLASS),
        std::thread::available_parallelism().unwrap().get(),
    );
    let grade = |class: &str, out: &str| {
        cost(Command::new(GRADE).current_dir(desk).args([
            "class",
            class,
            "-a",
            "moo",
            "--require-sandbox",
            "--out",
            out,
        ]))
    };
    let only_compile = || {
        let (next, start) = (AtomicUsize::new(0), Instant::now());
        std::thread::scope(|scope| {
            for job in 0..jobs {
                let (next, sources) = (&next, &sources);
                scope.spawn(move || {
                    while let Some(source) = sources.get(next.fetch_add(1, Relaxed)) {
                        succeed(
                            Command::new("g++")
                                .arg(source)
                                .arg("-o")
                                .arg(desk.join(format!("built{job}"))),
                        );
                    }
                });
            }
        });
        start.elapsed().as_secs_f64()
    };
    let runs: Vec<(f64, f64)> =
        (0..3).map(|run| (only_compile(), grade("class", &format!("out{run}")).wall)).collect();
    let (compiling, first) =
        (median(runs.iter().map(|run| run.0)), median(runs.iter().map(|run| run.1)));
    row(
        &format!("a class of {CLASS} C++ sources"),
        format!("only g++: {compiling:.1} s"),
        format!("{first:.1} s"),
        format!("{:.2}", first / compiling),
        "at most 1.15",
    );
    let again = median((0..RUNS).map(|_| grade("class", "out0").wall));
    row(
        "the same class again",
        format!("{first:.1} s"),
        format!("{again:.3} s"),
        format!("{:.0} times faster", first / again),
        "50",
    );
    if scale {
        make_class(&desk.join("large"), 10 * CLASS);
        let large = grade("large", "out-large");
        let ours = format!("{:.0} s, {:.0} MB", large.wall, large.peak_megabytes);
        row(
            "ten times the class (one run)",
            format!("{first:.1} s"),
            ours,
            format!("{:.1}", large.wall / first),
            "at most 11; under 200 MB",
        );
    }
}
