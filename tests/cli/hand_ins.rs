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

#[test]
fn an_eclipse_project_and_a_currency_work_in_java() {
    if has("javac") {
        assert_eq!(case_report("hand-ins/java-module-info", "add", "hw")["score"], 10.0);
        assert_eq!(case_report("hand-ins/java-currency", "cur", "C.java")["score"], 10.0);
        let desk = Desk::new();
        desk.put("a/assignment.toml", "format = 1\nlocale = 'en_GB'")
            .put("a/t.in", "2.5")
            .put("a/t.out", "£2.50");
        desk.grade(&["-a", "a", &case("hand-ins/java-currency/C.java")]).assert().success();
    }
}

#[test]
fn a_program_that_works_only_when_lines_come_one_by_one_passes_a_piped_test() {
    if has("javac") {
        assert_eq!(case_report("hand-ins/java-scanners-piped", "add", "Add.java")["score"], 10.0);
    }
    if has("node") {
        let source = "const lines = require('readline/promises').createInterface({input: process.stdin});
            (async () => { console.log(+await lines.question('') + +await lines.question('')); lines.close(); })()";
        let add = case("hand-ins/java-scanners-piped/add");
        Desk::new().put("add.js", source).grade(&["-a", &add, "add.js"]).assert().success();
    }
}

#[test]
fn a_virtual_environment_and_a_helpers_self_test_are_no_second_program() {
    if !has("python3") {
        return;
    }
    assert_eq!(case_report("hand-ins/python-venv", "add", "hw")["score"], 10.0);
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "False True 2");
    desk.grade(&["-a", "a", &case("hand-ins/guarded-module")]).assert().success();
    let files: [(&str, &[u8]); 3] = [
        ("pyvenv.cfg", b""),
        ("Scripts/activate_this.py", b"import os"),
        ("hw.py", b"print('False True 2')"),
    ];
    desk.put("hw.zip", zipped(&files)).grade(&["-a", "a", "hw.zip"]).assert().success();
    for (name, bytes) in files {
        desk.put(&format!("hw/{name}"), bytes);
    }
    std::os::unix::fs::symlink("Scripts", desk.path("hw/lib64")).unwrap();
    desk.grade(&["-a", "a", "hw"]).assert().success();
}

#[test]
fn a_last_press_enter_costs_nothing_in_any_language() {
    let (desk, add) = (Desk::new(), case("hand-ins/press-enter-piped/add"));
    let python = |last: &str| format!("print(int(input()) + int(input()))\n{last}");
    let java = "class A { public static void main(String[] a) { var in = new java.util.Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt()); in.nextLine(); System.out.println(\"Press Enter to exit\"); in.nextLine(); } }";
    desk.put("silent.py", python("input()"))
        .put("spanish.py", python("input('Pulse Enter para salir')"))
        .put("A.java", java);
    let [with_prompt, in_c] =
        ["add.py", "add.c"].map(|file| case(&format!("hand-ins/press-enter-piped/{file}")));
    for program in [&with_prompt, &in_c, "silent.py", "spanish.py", "A.java"]
        .into_iter()
        .filter(|file| can_build(file))
    {
        desk.grade(&["-a", &add, program]).assert().success();
    }
    if has("python3") {
        desk.put("reads-on.py", python("int(input())"))
            .grade(&["-a", &add, "reads-on.py"])
            .assert()
            .code(1);
    }
}

#[test]
fn a_program_that_reads_single_keys_is_typed_to_as_a_person_would() {
    for program in ["getch13.c", "rawcr.c"] {
        assert_eq!(case_report("hand-ins/single-keys", "a", program)["score"], 10.0, "{program}");
    }
    let desk = Desk::new();
    desk.put("a/t.in", "y\nn\n").put("a/t.snap", "---\n---\nGo? y\nyes\nGo? n\nno");
    let menu =
        r#"for (n = 0; n < 2; n++) { printf("Go? "); puts(getch() == 'y' ? "\nyes" : "\nno"); }"#;
    desk.put("p.c", format!("#include <conio.h>\n{}", c_main(menu)))
        .grade(&["-a", "a", "p.c"])
        .assert()
        .success();
}

#[test]
fn a_full_screen_program_is_left_to_a_person() {
    let desk = Desk::new();
    desk.put("moves.c", c_main(r#"printf("\033[5;1Hn? "); scanf("%d", &n); printf("\033[7;9H%d\033[7;1Htwice", 2 * n);"#));
    desk.put("curses.c", "#include <ncurses.h>\nint main() { initscr(); endwin(); }");
    for program in ["moves.c", "curses.c"] {
        let report = desk.report(&["-a", &case("hand-ins/single-keys/a"), program]);
        assert_eq!(lost(&report), ["vis undecided"]);
        assert!(message(&report, "vis").starts_with("this program draws a full screen"));
    }
}

#[test]
fn deep_recursion_has_room_unless_the_manifest_says_otherwise() {
    assert_eq!(case_report("hand-ins/stack-limit", "deep", "d.c")["score"], 10.0);
    let desk = Desk::new();
    desk.copy_folder("tests/cases/hand-ins/stack-limit/deep", "a")
        .put("a/assignment.toml", "format = 1\nlimits.stack_mb = 1");
    desk.grade(&["-a", "a", &case("hand-ins/stack-limit/d.c")])
        .assert()
        .code(1)
        .stdout(contains("endless or too deep"));
}
