//! Running a command and saying what it cost.

use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const GRADE: &str = env!("CARGO_BIN_EXE_grade");

pub struct Cost {
    /// Both in seconds. The CPU time includes every child's.
    pub wall: f64,
    pub cpu: f64,
    /// Of the command's own process.
    pub peak_megabytes: f64,
    /// Its open descriptors, ten times a second.
    pub descriptors: Vec<usize>,
    pub output: String,
}

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
}

pub fn compile(source: &Path, program: &Path) {
    let compiler = if source.extension().unwrap() == "c" { "gcc" } else { "g++" };
    succeed(
        Command::new(compiler)
            .arg("-I")
            .arg(repo("reference"))
            .arg(source)
            .arg(repo("reference/randomgrid.c"))
            .arg("-o")
            .arg(program),
    );
}

fn children_cpu() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let ticks: f64 = stat
        .rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(13)
        .take(2)
        .map(|field| field.parse::<f64>().unwrap())
        .sum();
    ticks / rustix::param::clock_ticks_per_second() as f64
}

pub fn cost(command: &mut Command) -> Cost {
    let (mut file, cpu_before, start) =
        (tempfile::tempfile().unwrap(), children_cpu(), Instant::now());
    let mut child = command.stdout(file.try_clone().unwrap()).spawn().unwrap();
    let (own, done) = (PathBuf::from(format!("/proc/{}", child.id())), AtomicBool::new(false));
    let watch = || {
        let (mut peak, mut descriptors) = (0.0, Vec::new());
        while !done.load(Relaxed) {
            let status = fs::read_to_string(own.join("status")).unwrap_or_default();
            let kilobytes = status
                .split("VmHWM:")
                .nth(1)
                .and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok());
            peak = kilobytes.map_or(peak, |kilobytes| kilobytes / 1024.0);
            descriptors.extend(fs::read_dir(own.join("fd")).map(Iterator::count));
            std::thread::sleep(Duration::from_millis(100));
        }
        (peak, descriptors)
    };
    std::thread::scope(|scope| {
        let watcher = scope.spawn(watch);
        let (status, wall) = (child.wait().unwrap(), start.elapsed().as_secs_f64());
        done.store(true, Relaxed);
        // 1 is only a failed check.
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?}: {status}");
        let (mut output, (peak_megabytes, descriptors)) = (String::new(), watcher.join().unwrap());
        file.rewind().and_then(|()| file.read_to_string(&mut output)).unwrap();
        Cost { wall, cpu: children_cpu() - cpu_before, peak_megabytes, descriptors, output }
    })
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn row(work: &str, baseline: String, ours: String, ratio: String, target: &str) {
    println!("| {work} | {baseline} | {ours} | {ratio} | {target} |");
}
