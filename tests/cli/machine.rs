//! A strained machine gives the true mark or none, and never saves a wrong one.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};

use crate::common::*;

const CLASS: &str = "class class -a a --out out";

/// Runs `grade` with these arguments, after some commands in the same shell.
fn after(desk: &Desk, commands: &str, args: &str) -> Assert {
    desk.command("bash", &["-c", &format!("{commands} && exec {GRADE} {args}")]).assert()
}

/// Runs `grade` with a disk of this size for its scratch files. `None` where none can be mounted.
fn on_small_disk(desk: &Desk, size: &str, args: &str) -> Option<Assert> {
    let flags = if rustix::process::geteuid().is_root() { "-m" } else { "-rm" };
    fs::create_dir_all(desk.path("small")).unwrap();
    let mount = format!("mount -t tmpfs -o size={size} none small");
    let run = |script: &str| desk.command("unshare", &[flags, "sh", "-c", script]).assert();
    let can_mount = has("unshare") && needs("mount namespaces", run(&mount).try_success().is_ok());
    can_mount.then(|| run(&format!("{mount} && TMPDIR=$PWD/small exec {GRADE} {args}")))
}

fn saved_results(desk: &Desk) -> usize {
    fs::read_dir(desk.path("out/.playgrade/saved")).unwrap().count()
}

fn full_disk_class(programs: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.put("a/t.in", "hi\n")
        .put("a/t.out", "saved hi\n")
        .put("a/assignment.toml", "format = 1\nlimits.wall_seconds = 2");
    for program in programs {
        desk.put(
            &format!("class/{program}"),
            fs::read(case(&format!("machine/full-disk/{program}"))).unwrap(),
        );
    }
    desk
}

#[test]
fn a_student_who_fills_the_disk_costs_a_classmate_nothing() {
    let desk = full_disk_class(&["filler.c", "right.c"]);
    if let Some(done) = on_small_disk(&desk, "8m", &format!("{CLASS} -j2")) {
        done.code(2).stdout(contains("small was full"));
        assert!(desk.results()[0]["score"].is_null());
        assert_eq!((&desk.results()[1]["score"], saved_results(&desk)), (&10.0.into(), 1));
    }
}

#[test]
fn a_disk_too_small_to_build_on_gives_no_score() {
    let desk = full_disk_class(&["table.c"]);
    if let Some(done) = on_small_disk(&desk, "240k", CLASS) {
        done.code(2).stdout(contains("/small"));
        assert!(desk.results()[0]["score"].is_null() && saved_results(&desk) == 0);
        let too_small_to_start = on_small_disk(&desk, "4k", CLASS).unwrap();
        too_small_to_start.code(2).stderr(contains("/small for scratch files"));
    }
}

/// A class of one right Node program.
fn node_class() -> Desk {
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "hi").put("class/ada.js", "console.log('hi')");
    desk
}

#[test]
fn an_inherited_limit_gives_no_score_and_is_named() {
    if !has("node") {
        return;
    }
    let desk = node_class();
    after(&desk, "ulimit -v 500000", CLASS).code(2).stdout(contains("ulimit -v 500000"));
    assert!(desk.results()[0]["score"].is_null() && saved_results(&desk) == 0);
    // Only root's other processes are not counted against so low a limit.
    if needs("root", rustix::process::geteuid().is_root()) {
        after(&desk, "ulimit -u 4", CLASS).code(2).stdout(contains("ulimit -u 4"));
        assert_eq!(saved_results(&desk), 0);
    }
    after(&desk, "ulimit -S -v 500000", CLASS).success();
}

#[test]
fn a_harmless_inherited_limit_leaves_a_wrong_program_its_mark() {
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "hi").put("p.c", c_main("return *(volatile int *)0;"));
    after(&desk, "ulimit -s 8192 -v 30000000000 -f 1000000", "-a a p.c")
        .code(1)
        .stdout(contains("0 / 10"));
}

#[test]
fn a_short_inherited_stack_is_not_the_students_fault() {
    let args = format!("-a {0}/deep {0}/d.c", case("hand-ins/stack-limit"));
    after(&Desk::new(), "ulimit -s 8192", &args).code(2).stderr(contains("ulimit -s 8192"));
}

#[test]
fn few_descriptors_mean_fewer_jobs() {
    let desk = Desk::new();
    desk.put("a/t.in", "1 2\n").put("a/t.out", "3");
    for student in 0..24 {
        desk.put(&format!("class/{student}.sh"), SUM_RIGHT);
    }
    after(&desk, "ulimit -n 48", &format!("{CLASS} -j8")).success();
}

#[test]
fn a_broken_toolchain_gives_no_score() {
    let desk = Desk::new();
    desk.put("a/t.in", "")
        .put("a/t.out", "hi")
        .put("p.py", "print('hi')")
        .put("p.c", c_main(r#"puts("hi");"#));
    let python = "#!/bin/sh\ncase $1 in -I) echo $0;; --version) echo Python 3.12.1;; *) echo no encodings >&2; exit 1;; esac";
    let gcc = "#!/bin/sh\n[ $1 = --version ] && echo gcc 12.2.0 || { echo 'stdio.h: No such file' >&2; exit 1; }";
    desk.put("tools/bin/python3", python).allow_running("tools/bin/python3");
    desk.put("tools/bin/gcc", gcc).allow_running("tools/bin/gcc");
    for (program, tool) in [("p.py", "tools/bin/python3"), ("p.c", "tools/bin/gcc")] {
        after(&desk, "PATH=$PWD/tools/bin:$PATH", &format!("-a a {program}"))
            .code(2)
            .stderr(contains(tool));
    }
}

#[test]
fn a_compiler_that_does_not_start_is_named_by_doctor_and_kept_from_students() {
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "hi").put("class/ada.c", c_main(r#"puts("hi");"#));
    desk.put("class/bo.sh", "#!/bin/sh\necho hi");
    desk.put("tools/bin/gcc", "#!/bin/sh\necho oh dear; exit 4").allow_running("tools/bin/gcc");
    let broken = "PATH=$PWD/tools/bin:$PATH";
    after(&desk, broken, "doctor").stdout(contains("broken   C ")).stdout(contains("oh dear"));
    after(&desk, broken, CLASS).code(2);
    let zip = zip::ZipArchive::new(fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 1);
}

#[test]
fn a_low_limit_on_files_is_not_taken_for_a_full_disk() {
    let desk = Desk::new();
    desk.put("a/t.in", "")
        .put("a/t.out", "hi")
        .put("p.sh", "#!/bin/sh\necho ho")
        .allow_running("p.sh");
    after(&desk, "ulimit -f 100", "-a a p.sh")
        .code(2)
        .stderr(contains("ulimit -f 100").and(contains("is full").not()));
}

#[test]
fn a_program_cannot_pass_its_own_error_off_as_the_machines() {
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "hi").put("p.c", "#error No space left on device\n");
    assert_eq!(desk.report(&["-a", "a", "p.c"])["score"], 0.0);
}

#[test]
fn many_threads_for_a_moment_get_one_mark_every_time() {
    let desk = Desk::new();
    desk.copy_folder("tests/cases/machine/threads/a", "a");
    desk.command("cc", &["-pthread", &case("machine/threads/threads.c")]).assert().success();
    for copy in 0..16 {
        desk.put(&format!("class/{copy}"), fs::read(desk.path("a.out")).unwrap());
    }
    after(&desk, "true", &format!("{CLASS} -j2")).success();
}

#[test]
fn a_short_peak_of_memory_is_over_the_limit_every_time() {
    let desk = Desk::new();
    desk.put("a/t.in", "")
        .put("a/t.out", "")
        .put("a/assignment.toml", "format = 1\nlimits.memory_mb = 100");
    let peak = "volatile char *bytes = malloc(104 << 20); for (n = 0; n < 104 << 20; n += 4096) bytes[n] = 1;";
    desk.put("p.c", c_main(peak))
        .grade(&["-a", "a", "p.c"])
        .assert()
        .stdout(contains("more than 100 MB"));
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "hi");
    for student in 0..8 {
        desk.put(&format!("class/{student}.c"), c_main(r#"puts("hi");"#));
    }
    let mut nohup = Command::new("nohup");
    nohup.arg(GRADE).args(CLASS.split(' ')).current_dir(desk.path("")).stdout(Stdio::null());
    let mut grader = nohup.stdin(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the run to start", || desk.path("out/overrides.csv").exists().then_some(()));
    kill_process(Pid::from_child(&grader), Signal::HUP).unwrap();
    assert!(grader.wait().unwrap().success());
}

#[test]
fn a_damaged_record_of_the_output_folder_loses_nothing() {
    let desk = Desk::new();
    desk.put("a/t.in", "1 2\n").put("a/t.out", "3").put("class/ada.sh", SUM_RIGHT);
    after(&desk, "true", CLASS).success();
    desk.put("out/.playgrade/files.json", "")
        .put("out/overrides.csv", "id,check,points\nada.sh,t,4");
    after(&desk, "echo mine >out/grades.csv", CLASS).code(1);
    assert_eq!(desk.results()[0]["score"], 4.0);
    assert_eq!(desk.read("out/grades.edited-1.csv"), "mine\n");
}

#[test]
fn an_output_folder_that_cannot_be_written_is_named() {
    const NOBODY: u32 = 65534;
    let desk = Desk::new();
    desk.put("a/t.in", "").put("a/t.out", "3").put("class/ada.sh", SUM_HALF);
    desk.put("out/.playgrade/saved/x", "").put("out/feedback/x", "");
    desk.put("out/students/x", "").put("out/submissions/x", "");
    fs::set_permissions(desk.path("out/.playgrade"), fs::Permissions::from_mode(0o555)).unwrap();
    desk.command("cp", &[GRADE, "grade"]).assert().success();
    let mut grade = Command::new(desk.path("grade"));
    grade.args(CLASS.split(' ')).current_dir(desk.path(""));
    if rustix::process::geteuid().is_root() {
        grade.uid(NOBODY).gid(NOBODY);
    }
    assert_cmd::Command::from(grade)
        .assert()
        .code(2)
        .stderr(contains("cannot write out/.playgrade/lock"));
    fs::set_permissions(desk.path("out/.playgrade"), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Starts a command on a kernel that seems to refuse what macOS and an old gVisor refuse.
#[cfg(target_os = "linux")]
const REFUSING_KERNEL: &str = r#"#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#define REFUSE(call, offset, value) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 3), \
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset), BPF_JUMP(BPF_JMP | BPF_JEQ, value, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EINVAL)
#define SKIP_READS BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 32), BPF_JUMP(BPF_JMP | BPF_JEQ, 0, 5, 0)
int main(int count, char **words) {
    struct sock_filter steps[] = {REFUSE(SYS_prctl, 16, PR_SET_CHILD_SUBREAPER), SKIP_READS,
        REFUSE(SYS_prlimit64, 24, RLIMIT_DATA), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) || execv(words[1], words + 1);
}"#;

#[test]
#[cfg(target_os = "linux")]
fn a_kernel_that_refuses_the_data_limit_and_the_subreaper_still_grades() {
    let desk = Desk::new();
    desk.put("kernel.c", REFUSING_KERNEL).command("cc", &["kernel.c"]).assert().success();
    desk.command(desk.path("a.out"), &[GRADE, MOO]).assert().success();
}
