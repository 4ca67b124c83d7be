//! Submissions as they come.

use predicates::str::contains;

use crate::common::*;

fn full_marks(desk: &Desk, path: &str) {
    assert_eq!(lost(&desk.report(&["--", path])), [""; 0], "{path}");
}

#[test]
fn odd_names_and_encodings_cost_nothing() {
    let source = format!("/* José */\n{}", sample("moo/hw1.c"));
    let latin: Vec<u8> = source.chars().map(|c| c as u8).collect();
    for (name, bytes) in [
        ("my moo (1).c", utf16(&source)),
        ("MOO.C", latin),
        ("-moo.c.c", source.replace('\n', "\r").into()),
    ] {
        full_marks(Desk::new().put(name, bytes), name);
    }
}

#[test]
fn a_zip_of_several_files_and_clutter_is_one_program() {
    let source = sample("moo/hw1.c");
    let (functions, main) = source.split_at(source.find("int main").unwrap());
    let header = "#include <stdio.h>\n#include <stdlib.h>\n#include <stdbool.h>\n#include <time.h>\n#define SECRET_SIZE 10\n#define GUESS_SIZE 4
        void initialize_secret(int[]); void read_guess(int[]); bool no_match(int[], int[]);";
    let main = format!("#include \"game.h\"\n{main}");
    let zip = zipped(&[
        ("hw/main.c", main.as_bytes()),
        ("hw/game.c", functions.as_bytes()),
        ("hw/Game.h", header.as_bytes()),
        ("hw/CMakeFiles/probe.c", b"int main() {}"),
        ("__MACOSX/hw/._main.c", b"\0\x05\x16\x07"),
    ]);
    full_marks(Desk::new().put("hw.zip", zip), "hw.zip");
}

#[test]
fn a_stray_randomgrid_is_replaced_by_the_graders() {
    let desk = Desk::new();
    desk.put("lab/memoryquiz.c", sample("memoryquiz/s02.c"))
        .put("lab/randomgrid.o", b"\x7fELF from another machine");
    full_marks(
        desk.put("lab/randomgrid.h", "void getRandomGrid(int grid[256][256], int size);"),
        "lab",
    );
}

#[test]
fn visual_studio_habits_cost_nothing() {
    let changes = [
        (
            "#include <stdio.h>",
            "#include \"stdafx.h\"\n#include \"pch.h\"\n#include <conio.h>\n#include <Windows.h>",
        ),
        ("int main(void)", "void main()"),
        ("scanf(", "scanf_s("),
        ("return 1;", "Sleep(2000); printf(\"Press any key to exit\"); _getch(); getch(); return;"),
    ];
    for name in ["MOO.CPP", "moo.c"].into_iter().filter(|name| can_build(&name.to_lowercase())) {
        full_marks(Desk::new().put(name, changed("moo/hw1.c", &changes)), name);
    }
}

#[test]
fn java_may_have_a_package_and_any_class_name() {
    if has("javac") {
        let desk = Desk::new();
        sum_assignment(&desk);
        let source = "package edu.hw1;\nclass Help {}\npublic class Adder { static class Inner {}
            public static void main(String[] a) throws Exception { var in = new java.util.Scanner(System.in); Thread.sleep(9000); System.out.println(in.nextInt() + in.nextInt()); } }";
        desk.put("sum (2).java", source).grade(&["-a", "sum", "sum (2).java"]).assert().success();
    }
}

#[test]
fn functions_are_called_and_not_only_looked_for() {
    let desk = Desk::new();
    let renamed = changed(
        "moo/hw1.c",
        &[("initialize_secret", "deal"), ("read_guess", "ask"), ("no_match", "differs")],
    );
    let cases = [
        (
            "void initialize_secret(int s[]) {} void read_guess(int g[]) {} bool no_match(int s[], int g[]) { return true; }",
            "left ? ? ?",
        ),
        (
            "void initialize_secret(int s[]) { deal(s); } void read_guess(char g[]) {} void noMatch() {}",
            "`read_guess` cannot be called as",
        ),
        ("void noMatch() {}", "there is a `noMatch`"),
    ];
    for (functions, words) in cases {
        let report = desk.put("moo.c", format!("{renamed}{functions}")).report(&["moo.c"]);
        assert_eq!(lost(&report), ["functions"]);
        assert!(text(&check(&report, "functions")["message"]).contains(words), "{report:#}");
    }
}

#[test]
fn what_cannot_be_graded_is_named_and_is_no_zero() {
    let desk = Desk::new();
    desk.put("moo.exe", b"MZ\x90\0")
        .put("mac", b"\xcf\xfa\xed\xfe")
        .put("locked", SUM_RIGHT)
        .put("moo.pdf", "%PDF")
        .put("empty.c", "");
    desk.put("two/a.c", "int main() {}")
        .put("two/b.py", "print(1)")
        .put("hello.c", "int main() { return 0; }");
    let refusals = [
        ("nowhere", "no file or folder named nowhere"),
        ("moo.exe", "a Windows program"),
        ("mac", "a macOS program"),
        ("locked", "chmod +x locked"),
        ("moo.pdf", "found no program, only moo.pdf"),
        ("empty.c", "empty.c is empty"),
        ("two", "a.c, b.py"),
        ("hello.c", "--assignment"),
    ];
    for (path, words) in refusals {
        desk.grade(&[path]).assert().code(2).stderr(contains(words));
        assert!(desk.report(&[path])["score"].is_null());
    }
}

#[test]
fn only_a_source_needs_a_compiler() {
    let desk = Desk::new();
    desk.put("moo.c", sample("moo/hw1.c"))
        .grade(&["moo.c"])
        .env("PATH", "/nowhere")
        .assert()
        .code(2)
        .stderr(contains("apt install gcc"));
    desk.grade(&[MOO]).env("PATH", "/nowhere").assert().success();
}

#[test]
fn a_wrapper_script_may_be_allowed_the_program_that_it_starts() {
    let desk = Desk::new();
    desk.put("run", format!("#!/bin/sh\r\n'{MOO}'\r\n")).allow_running("run");
    desk.grade(&["run", "--allow-read", MOO]).assert().success();
}

#[test]
fn a_program_keeps_its_data_and_is_told_from_its_own_tests() {
    if has("python3") {
        let desk = Desk::new();
        sum_assignment(&desk);
        desk.put("hw/add.py", "if __name__ == '__main__':\n    print(sum(map(int, input().split())) + int(open('data/zero.txt').read()))");
        desk.put("hw/test_add.py", "import add\nprint('tests ok')").put("hw/data/zero.txt", "0");
        desk.grade(&["-a", "sum", "hw"]).assert().success();
    }
}

#[test]
fn a_missing_interpreter_is_no_zero() {
    let desk = Desk::new();
    desk.put("p", "#!/usr/bin/env no-such-language\n").allow_running("p");
    desk.grade(&["-a", "moo", "p"]).assert().code(2).stderr(contains("needs `no-such-language`"));
}
