//! What an instructor hands out or uploads.

use std::fs;

use predicates::str::contains;
use serde_json::Value;

use crate::common::*;

#[test]
fn the_starter_kit_builds_and_checks_with_its_own_grade() {
    for (game, source, solution) in [
        ("memoryquiz", "memoryquiz.c", "memoryquiz/s02.c"),
        ("moo", "moo.cpp", "moo/assignment1.cpp"),
    ] {
        if has("make") && can_build(source) {
            let desk = Desk::new();
            desk.grade(&["export", "starter", "-a", game, "--out", "kit", "--with-grade"])
                .assert()
                .success();
            desk.command("make", &["-C", "kit"]).assert().success();
            desk.command("make", &["-C", "kit", "check"])
                .assert()
                .failure()
                .stdout(contains(" 0 / 100"));
            desk.put(&format!("kit/{source}"), sample(solution))
                .command("make", &["-C", "kit", game, "check"])
                .assert()
                .success();
            desk.grade(&["export", "starter", "-a", game, "--out", "kit"])
                .assert()
                .code(2)
                .stderr(contains("nothing was written"));
        }
    }
}

#[test]
fn the_starter_kit_has_no_hidden_check_and_no_solution() {
    let desk = Desk::new();
    desk.copy_folder("examples/tip", "tip").copy_folder("examples/programs/tip", "tip");
    desk.grade(&["export", "starter", "-a", "tip", "--out", "kit"]).assert().success();
    let mut files: Vec<_> = fs::read_dir(desk.path("kit/assignment"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    files.sort();
    assert_eq!(files, ["assignment.toml", "dinner.in", "dinner.snap", "no-tip.in", "no-tip.snap"]);
    desk.grade(&["-a", "kit/assignment", "tip/solution.c"])
        .assert()
        .success()
        .stdout(contains("8 / 8"));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_gradescope_zip_grades_a_laid_out_submission() {
    let tip = repo("examples/tip");
    let cases = [
        ("moo", "moo.c", sample("moo/p1.c"), 95.0),
        ("moo", "moo.pdf", "%PDF".into(), 0.0),
        (tip.to_str().unwrap(), "a.c", "int main() {}".into(), 0.0),
    ];
    for (assignment, file, content, score) in cases {
        let desk = Desk::new();
        upload(&desk, assignment);
        assert!(
            desk.read("source/setup.sh").contains("g++")
                && desk.path("source/lib/libc.so.6").exists()
        );
        desk.put(&format!("submission/{file}"), content)
            .command("bash", &["run_autograder"])
            .assert()
            .success();
        let results: Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
        assert_eq!((&results["score"], text(&results["output_format"])), (&score.into(), "text"));
        assert_eq!(
            results["tests"]
                .as_array()
                .unwrap()
                .iter()
                .map(|test| test["score"].as_f64().unwrap())
                .sum::<f64>(),
            score
        );
    }
}

#[test]
fn the_graders_trouble_is_no_zero_on_gradescope() {
    let desk = Desk::new();
    let output = desk
        .put("moo.c", sample("moo/hw1.c"))
        .grade(&["--format", "gradescope", "moo.c"])
        .env("PATH", "/nowhere")
        .output()
        .unwrap();
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(results["score"].is_null() && text(&results["output"]).contains("gcc"));
}

#[test]
fn completions_and_the_man_page_know_every_command() {
    let desk = Desk::new();
    desk.grade(&["export", "completions", "bash"])
        .assert()
        .success()
        .stdout(contains("--gradebook"));
    desk.grade(&["export", "man"])
        .assert()
        .success()
        .stdout(contains(".SH \"GRADE CLASS\""))
        .stdout(contains(r"\-\-with\-grade"));
}

#[test]
fn the_starter_kit_has_no_arguments_of_the_solution() {
    let desk = Desk::new();
    sum_assignment(&desk);
    let manifest = "format = 1\nchecks.negative.hidden = true\nreference_args.negative = ['--secret', '73311']";
    desk.put("sum/assignment.toml", manifest);
    desk.grade(&["export", "starter", "-a", "sum", "--out", "kit"]).assert().success();
    let handed_out = desk.read("kit/assignment/assignment.toml");
    assert!(!handed_out.contains("73311") && !handed_out.contains("negative"), "{handed_out}");
}

/// Exports `assignment`, and lays it out as Gradescope does.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn upload(desk: &Desk, assignment: &str) {
    desk.grade(&["export", "gradescope", "-a", assignment, "--out", "up.zip"]).assert().success();
    let mut zip = zip::ZipArchive::new(fs::File::open(desk.path("up.zip")).unwrap()).unwrap();
    zip.extract(desk.path("source")).unwrap();
    fs::copy(desk.path("source/run_autograder"), desk.path("run_autograder")).unwrap();
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn gradescopes_setup_replaces_ubuntu_2204s_old_toolchains() {
    let desk = Desk::new();
    upload(&desk, "moo");
    // Each command that would change the machine only writes down how it was called.
    for command in ["apt-get", "curl", "sha256sum", "tar", "ln", "gcc-12", "g++-12"] {
        let name = format!("bin/{command}");
        desk.put(&name, format!("#!/bin/sh\necho {command} \"$@\"\n")).allow_running(&name);
    }
    for (name, script) in [
        ("bin/gcc", "echo 11"),
        ("bin/g++", "echo 11"),
        ("bin/apt-cache", "[ $2 = openjdk-17-jdk-headless ]"),
    ] {
        desk.put(name, format!("#!/bin/sh\n{script}\n")).allow_running(name);
    }
    desk.command("/bin/bash", &["source/setup.sh"])
        .env("PATH", format!("{}:/usr/bin:/bin", desk.path("bin").display()))
        .env("TMPDIR", desk.path(""))
        .assert()
        .success()
        .stdout(contains("recommends g++-12"))
        .stdout(contains("recommends openjdk-17-jdk-headless"))
        .stdout(contains("tar -xzf node-v22"));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn in_docker_a_hand_in_can_neither_read_the_assignment_nor_write_the_results() {
    const DOCKERS_CAPABILITIES: &str = "-all,+chown,+dac_override,+fsetid,+fowner,+mknod,+net_raw,+setgid,+setuid,+setfcap,+setpcap,+net_bind_service,+sys_chroot,+kill,+audit_write";
    if !needs("root", rustix::process::geteuid().is_root()) || !has("setpriv") {
        return;
    }
    for without in ["", "landlock"] {
        let desk = Desk::new();
        desk.put("a/t.in", "go\n").put("a/t.snap", "---\n---\n? go\n1 -1 -1 -1\n");
        upload(&desk, "a");
        let body = format!(
            r#"printf("? "); getchar(); printf("%d %d %d %d", getuid() != 0, open({:?}, O_RDONLY), open({:?}, O_WRONLY), creat({:?}, 0666));"#,
            desk.path("source/assignment/t.snap"),
            desk.path("results/results.json"),
            desk.path("results/more")
        );
        desk.put(
            "submission/a.c",
            format!("#include <fcntl.h>\n#include <unistd.h>\n{}", c_main(&body)),
        );
        let done = desk
            .command("setpriv", &["--bounding-set", DOCKERS_CAPABILITIES, "bash", "run_autograder"])
            .env("PLAYGRADE_WITHOUT", without)
            .output()
            .unwrap();
        let results: Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
        assert_eq!(results["score"], 10.0, "{results:#}");
        let warnings = String::from_utf8_lossy(&done.stderr);
        assert!(
            !warnings.contains("wait detection") && !warnings.contains("process count"),
            "{warnings}"
        );
    }
}

#[test]
fn root_that_cannot_become_another_user_runs_nothing() {
    if needs("root", rustix::process::geteuid().is_root()) && has("setpriv") {
        Desk::new()
            .command("setpriv", &["--bounding-set", "-setuid", GRADE, MOO])
            .assert()
            .code(2)
            .stderr(contains("start it as an ordinary user"));
    }
}

#[test]
fn a_kit_says_why_its_skeleton_is_in_c_and_where_its_commands_work() {
    let desk = Desk::new();
    sum_assignment(&desk);
    let export = ["export", "starter", "-a", "sum", "--out", "kit"];
    desk.grade(&export).assert().success().stderr(contains("set `file_name`"));
    desk.grade(&["-a", "assignment", "kit/main.c"])
        .assert()
        .stderr(contains("starter kit's folder"));
}
