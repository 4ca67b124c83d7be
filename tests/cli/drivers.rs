//! Checks that call a student's functions and classes.

use predicates::str::contains;
use serde_json::Value;

use crate::common::*;

/// An assignment in `hw/`, with a check for each driver, recorded from `solution`.
fn assignment(drivers: &[(&str, &str)], settings: &str, (name, solution): (&str, &str)) -> Desk {
    let desk = Desk::new();
    let mut manifest = "format = 1\n".to_owned();
    for (file, text) in drivers {
        manifest += &format!(
            "checks.{}.driver = '{file}'\n",
            file.split(['.', '_']).next().unwrap().to_lowercase()
        );
        desk.put(&format!("hw/{file}"), text);
    }
    desk.put("hw/assignment.toml", manifest + settings).put(&format!("key/{name}"), solution);
    desk.grade(&["record", "hw", "--reference", "key"]).assert().success();
    desk
}

fn graded(desk: &Desk, files: &[(&str, &str)]) -> Value {
    let _ = std::fs::remove_dir_all(desk.path("student"));
    for (name, text) in files {
        desk.put(&format!("student/{name}"), text);
    }
    desk.report(&["-a", "hw", "student"])
}

const PYTHON: &str = "def twice(n):\n    return 2 * n\ndef half(n):\n    return n // 2\n";

fn python(settings: &str) -> Desk {
    let drivers = [
        ("twice_driver.py", "from funcs import twice\nprint(twice(21))"),
        ("half_driver.py", "import funcs\nprint(funcs.half(4321))"),
    ];
    assignment(&drivers, settings, ("solution.py", PYTHON))
}

#[test]
fn an_unguarded_script_of_any_name_gives_its_functions() {
    let script = format!(
        "print('Welcome')\nTWO = 2\n{}while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass\nprint(twice(n))\nprint(half(8))\n",
        PYTHON.replace("2 * n", "TWO * n")
    );
    let report = graded(
        &python("compare.wording = 'marked'"),
        &[("my homework-1.py", &script), ("scratch.py", "print(1)")],
    );
    assert_eq!((lost(&report), &report["score"]), (vec![], &report["max_score"]));
}

#[test]
fn a_missing_or_misdeclared_python_function_costs_only_its_own_check() {
    let desk = python("");
    let report = graded(&desk, &[("funcs.py", &PYTHON.replace("half", "Half"))]);
    assert_eq!(lost(&report), ["half"]);
    assert!(message(&report, "half").starts_with("`half` is missing (there is a `Half`"));
    let report = graded(&desk, &[("funcs.py", &PYTHON.replace("twice(n)", "twice(n, m)"))]);
    assert_eq!(lost(&report), ["twice"]);
    assert!(
        message(&report, "twice").starts_with("`twice` is not declared as the assignment asks")
    );
}

#[test]
fn a_unittest_file_is_a_driver_and_an_early_exit_does_not_pass_it() {
    let tests = "import unittest, funcs\nclass T(unittest.TestCase):\n    def test_twice(self):\n        self.assertEqual(funcs.twice(2), 4)\nunittest.main()\n";
    let desk = assignment(&[("unit.py", tests)], "exit_status = 0", ("funcs.py", PYTHON));
    let chatty = PYTHON.replace("return 2 * n", "print('debug'); return 2 * n");
    assert!(lost(&graded(&desk, &[("a.py", &chatty)])).is_empty());
    let report = graded(&desk, &[("a.py", &PYTHON.replace("2 * n", "3 * n"))]);
    assert!(
        message(&report, "unit").starts_with("the test `test_twice` failed")
            && report.to_string().contains("6 != 4")
    );
    for wrong in ["return n", "import os; os._exit(0)"] {
        assert_eq!(
            lost(&graded(&desk, &[("a.py", &PYTHON.replace("return 2 * n", wrong))])),
            ["unit"]
        );
    }
}

#[test]
fn a_hidden_driver_is_in_no_kit_and_no_message() {
    let desk = python("checks.half.hidden = true");
    desk.grade(&["export", "starter", "-a", "hw", "--out", "kit"]).assert().success();
    assert!(
        desk.path("kit/assignment/twice_driver.py").exists() && desk.path("kit/main.py").exists()
    );
    let kit = desk.command("grep", &["-r", "-e", "4321", "-e", "half", "kit"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&kit.stdout), "");
    let report = graded(&desk, &[("a.py", &PYTHON.replace("n // 2", "1 / 0"))]);
    assert_eq!(lost(&report), ["half"]);
    assert!(!report.to_string().contains("4321") && !report.to_string().contains("half_driver"));
}

#[test]
fn an_edited_driver_must_be_recorded_again() {
    let desk = python("");
    desk.put("hw/half_driver.py", "import funcs\nprint(funcs.half(10))");
    desk.grade(&["-a", "hw", "key"]).assert().code(2).stderr(contains("the driver has changed"));
}

const C: &str = "#include <stdio.h>\n#include <stdlib.h>\nint twice(int n) { return 2 * n; }\ndouble half(int n) { return n / 2.0; }\n";

#[test]
fn c_functions_are_called_past_the_students_main() {
    let drivers = [
        (
            "twice.c",
            "#include <stdio.h>\n#include <assert.h>\n#include \"funcs.h\"\nint twice(int);\nstatic void check(int n) { assert(twice(n) == n + n); }\nint main(void) { puts(\"testing\"); check(2); return 0; }",
        ),
        (
            "half.c",
            "#include <stdio.h>\ndouble half(int);\nint main(void) { printf(\"%.1f\\n\", half(5)); }",
        ),
    ];
    let desk = assignment(&drivers, "", ("solution.c", C));
    let with_main = format!("{C}int check = 0;\nvoid main() {{ puts(\"mine\"); not_written(); }}");
    assert!(
        lost(&graded(&desk, &[("lab 3.c", &with_main), ("other.c", "int main() { oops }")]))
            .is_empty()
    );

    let report = graded(&desk, &[("a.c", &C.replace("twice(", "doubled("))]);
    assert_eq!(lost(&report), ["twice"]);
    assert!(message(&report, "twice").starts_with("`twice` is missing"));

    let report = graded(&desk, &[("a.c", &C.replace("double half", "int half"))]);
    assert_eq!(lost(&report), ["half"]);
    assert!(message(&report, "half").starts_with("`half` is not declared as"));

    let report = graded(&desk, &[("a.c", &C.replace("return 2 * n", "exit(0)"))]);
    assert!(message(&report, "twice").contains("exited before the driver had finished"));
}

#[test]
fn a_provided_header_does_not_spread_one_fault_or_punish_a_pasted_copy() {
    let header = "#ifndef BOX\n#define BOX\ntypedef struct { int side; } Box;\nint area(const Box *box);\nvoid grow(Box *box);\n#endif\n";
    let code = "#include \"box.h\"\nint area(const Box *b) { return b->side * b->side; }\nvoid grow(Box *b) { b->side++; }\n";
    let driver = |call: &str| {
        format!(
            "#include <stdio.h>\n#include \"box.h\"\nconst int N = 3;\nint main(void) {{ Box b = {{N}}; printf(\"%d\", {call}); }}"
        )
    };
    let desk = Desk::new();
    desk.put(
        "hw/assignment.toml",
        "format = 1\nprovide = ['box.h']\nchecks.area.driver = 'a.c'\nchecks.grow.driver = 'g.c'",
    )
    .put("hw/box.h", header)
    .put("hw/a.c", driver("area(&b)"))
    .put("hw/g.c", driver("(grow(&b), b.side)"))
    .put("key.c", code);
    desk.grade(&["record", "hw", "--reference", "key.c"]).assert().success();
    for right in [
        code.replace("const ", ""),
        code.replace("#include \"box.h\"", "typedef struct { int side; } Box;"),
        code.replace("\"box.h\"", "\"../lib/box.h\"\n#define N 100"),
    ] {
        assert_eq!(
            lost(&graded(&desk, &[("src/box.c", &right), ("lib/box.h", "out of date")])),
            [""; 0],
            "{right}"
        );
    }
    let report =
        graded(&desk, &[("box.c", &code.replace("grow(Box *b) { b->", "grow(Box b) { b."))]);
    assert_eq!(lost(&report), ["grow"]);
    assert!(message(&report, "grow").starts_with("`grow` is not declared as"));
}

#[test]
fn an_old_copy_is_passed_over_and_between_two_copies_a_person_decides() {
    let (desk, wrong) = (python(""), PYTHON.replace("2 * n", "n"));
    assert!(lost(&graded(&desk, &[("backup/funcs.py", &wrong), ("lab3.py", PYTHON)])).is_empty());
    let report = graded(&desk, &[("lab3.py", &wrong), ("lab3_final.py", PYTHON)]);
    assert_eq!(lost(&report), ["twice undecided"]);
    assert!(
        message(&report, "twice")
            .starts_with("lab3.py was graded, but the student may have meant lab3_final.py")
    );
}

#[test]
fn a_cpp_class_is_found_in_one_file_or_in_a_header_and_a_source() {
    if !has("g++") {
        return;
    }
    let class =
        "class Counter { int n = 0; public: void add() { n++; } int count() { return n; } };\n";
    let driver = "#include <cstdio>\n#include \"Counter.h\"\nint main() { Counter c; c.add(); std::printf(\"%d\\n\", c.count()); }";
    let desk = assignment(
        &[("counts.cpp", driver)],
        "",
        ("solution.cpp", &format!("{class}int main() {{}}")),
    );
    let header = class.replace("{ n++; }", ";");
    let split = [
        ("Counter.h", &*header),
        ("Counter.cpp", "#include \"Counter.h\"\nvoid Counter::add() { ++n; }"),
        ("main.cpp", "#include \"Counter.h\"\nint main() {}"),
    ];
    assert!(lost(&graded(&desk, &split)).is_empty());
    let report = graded(&desk, &[("a.cpp", &class.replace("count()", "total()"))]);
    assert!(message(&report, "counts").starts_with("`count` is missing"));
}

#[test]
fn a_java_package_and_another_class_name_do_not_get_in_the_way() {
    if !has("javac") {
        return;
    }
    let class = "public class Funcs { static int twice(int n) { return 2 * n; } }";
    let driver = "public class Main { public static void main(String[] a) { System.out.println(Funcs.twice(4)); System.exit(0); } }";
    let desk = assignment(&[("Main.java", driver)], "", ("Funcs.java", class));
    let own = "package edu.lab3;\npublic class Main { static int twice(int n) { return n + n; }\n public static void main(String[] a) { missing(); } }";
    assert!(lost(&graded(&desk, &[("src/edu/lab3/Main.java", own)])).is_empty());
    let report = graded(&desk, &[("Funcs-2.java", &class.replace("int n", "int n, int m"))]);
    assert!(message(&report, "main").starts_with("`twice` is not declared as"));
}

#[test]
fn a_missing_file_is_reported_without_the_drivers_end_mark() {
    if !has("python3") {
        return;
    }
    let driver = [("save_driver.py", "import funcs\nfuncs.save()\nprint('saved')")];
    let solution = ("solution.py", "def save():\n    open('out.txt', 'w').write('42')\n");
    let desk = assignment(&driver, "outputs = ['out.txt']", solution);
    let report = graded(&desk, &[("funcs.py", "def save():\n    pass\n")]);
    assert_eq!(message(&report, "save"), "the program did not write out.txt");
    assert_eq!(
        check(&report, "save")["exchange"],
        serde_json::json!([{"side": "both", "text": "saved"}])
    );
}
