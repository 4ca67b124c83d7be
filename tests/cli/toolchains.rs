//! The same mark under every compiler and runtime.

use std::path::PathBuf;

use predicates::str::contains;
use serde_json::Value;

use crate::common::*;

/// A folder with a sub-folder for each other toolchain to try, as `.ci/run` makes it.
const OTHERS: &str = "PLAYGRADE_TEST_TOOLCHAINS";

/// A PATH for this machine's own toolchain, and one for each of the others.
fn search_paths() -> Vec<String> {
    let own = std::env::var("PATH").unwrap();
    let others = std::env::var_os(OTHERS).map(PathBuf::from);
    let mut paths = vec![own.clone()];
    if needs(&format!("other toolchains in {OTHERS}"), others.is_some()) {
        for entry in others.unwrap().read_dir().unwrap() {
            paths.push(format!("{}/bin:{own}", entry.unwrap().path().display()));
        }
    }
    paths
}

fn passes_everywhere(desk: &Desk, args: &[&str]) {
    for path in search_paths() {
        desk.grade(args).env("PATH", path).assert().success();
    }
}

#[test]
fn older_habits_in_c_build() {
    for file in ["own_bool.c", "bare_return.c", "void_returns.c", "empty_prototype.c"] {
        passes_everywhere(&Desk::new(), &[&case(&format!("hand-ins/gcc15/{file}"))]);
    }
}

#[test]
fn older_habits_in_cpp_build_and_run() {
    let source = "#include <iostream>\n#include <vector>\nint show(int n) { std::cout << n; }
        int main() { std::vector<int> v; v.reserve(2); std::cin >> v[0] >> v[1]; int32_t sum = v[0] + v[1]; std::int64_t one = 1; show(sum * one); }";
    let desk = Desk::new();
    sum_assignment(&desk);
    if has("g++") {
        passes_everywhere(desk.put("p.cpp", source), &["-a", "sum", "p.cpp"]);
    }
}

#[test]
fn c_and_cpp_files_build_together() {
    let desk = Desk::new();
    sum_assignment(&desk);
    desk.put("hw/add.c", "typedef int bool; bool add(int a, int new) { return a + new; }");
    desk.put("hw/main.cpp", "#include <iostream>\nextern \"C\" int add(int, int);\nint main() { int a, b; std::cin >> a >> b; std::cout << add(a, b); }");
    if has("g++") {
        passes_everywhere(&desk, &["-a", "sum", "hw"]);
    }
}

#[test]
fn a_sleep_in_python_is_skipped() {
    let desk = Desk::new();
    desk.put("a/t.in", "")
        .put("a/t.out", "hi")
        .put("p.py", "import time\ntime.sleep(30)\nprint('hi', end='\\d'[:0])");
    if has("python3") {
        passes_everywhere(&desk, &["-a", "a", "p.py"]);
        passes_everywhere(&desk, &[&case("hand-ins/python310-sleep/moo.py")]);
    }
}

#[test]
fn todays_java_and_javascript_run() {
    for (tool, program) in [("javac", "java"), ("node", "index.js")] {
        let args =
            ["replay", &case(&format!("hand-ins/ubuntu2204/{program}")), "--game", "1.1.0_0_0_0"];
        for path in search_paths().into_iter().filter(|_| has(tool)) {
            Desk::new()
                .grade(&args)
                .env("PATH", path)
                .assert()
                .stdout(contains("Secret number revealed"));
        }
    }
}

#[test]
fn a_program_that_fails_on_a_runtime_that_is_too_old_gets_no_score() {
    let desk = Desk::new();
    sum_assignment(&desk);
    let javac = "#!/bin/sh\n[ $1 = -version ] && echo javac 11.0.2 || { echo 'error: records are a preview' >&2; exit 1; }";
    desk.put("tools/bin/javac", javac)
        .allow_running("tools/bin/javac")
        .put("A.java", "record A() {}");
    let grade = desk.grade(&["-a", "sum", "A.java"]).env("PATH", desk.path("tools/bin")).assert();
    grade.code(2).stderr(contains("release 11.0, which may be too old"));
}

fn notes(report: &Value) -> String {
    report["notes"].to_string()
}

#[test]
fn an_unset_variable_reads_as_zero_and_is_pointed_out() {
    let folder = case("hand-ins/unset-variable");
    let source = std::fs::read_to_string(format!("{folder}/student.c")).unwrap();
    let desk = Desk::new();
    for size in ["40", "300", "5000"] {
        passes_everywhere(
            desk.put("p.c", source.replace("300", size)),
            &["-a", &format!("{folder}/a"), "p.c"],
        );
    }
    assert!(notes(&desk.report(&["-a", &format!("{folder}/a"), "p.c"])).contains("never set"));
}

#[test]
fn every_byte_that_main_leaves_unset_is_zero() {
    let desk = Desk::new();
    sum_assignment(&desk);
    let source = r#"#include <stdio.h>
int main() {
  int sum, n, i;
  unsigned char unset[20000];
  for (i = 0; i < 20000; i++) sum += unset[i];
  while (scanf("%d", &n) == 1) sum += n;
  printf("%d", sum);
}"#;
    for file in ["p.c", "p.cpp"].into_iter().filter(|file| can_build(file)) {
        passes_everywhere(desk.put(file, source), &["-a", "sum", file]);
    }
}

#[test]
fn the_compiler_names_an_unset_variable_and_a_strict_manifest_fails_it() {
    let desk = Desk::new();
    sum_assignment(&desk);
    let source = "#include <stdio.h>\nint main() {\n  int n, sum;\n  while (scanf(\"%d\", &n) == 1) sum += n;\n  printf(\"%d\", sum);\n}";
    for file in ["p.c", "p.cpp"].into_iter().filter(|file| can_build(file)) {
        let report = desk.put(file, source).report(&["-a", "sum", file]);
        assert_eq!(report["score"], 20.0);
        assert!(notes(&report).contains(&format!("`sum` ({file}, line")), "{report:#}");
    }
    assert_eq!(
        notes(
            &desk.put("set.c", source.replace("sum;", "sum = 0;")).report(&["-a", "sum", "set.c"])
        ),
        "[]"
    );
    desk.put("sum/assignment.toml", "format = 1\nbuild.unset_variables = 'strict'");
    assert_eq!(desk.report(&["-a", "sum", "p.c"])["score"], 0.0);
}
