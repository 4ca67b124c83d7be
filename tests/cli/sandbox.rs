//! Each guard, shown with a small program that ends by itself, as this user and as another.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};

use crate::common::*;

const NOBODY: u32 = 65534;
const PRELUDE: &str = "#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#define TRY(name, call) printf(name \" %s\\n\", (call) < 0 ? \"refused\" : \"allowed\")
#define NAP poll(0, 0, 200000)
";

/// A desk, and the user who sits at it.
struct Seat {
    desk: Desk,
    user: Option<u32>,
}

/// Root runs each test again as an ordinary user.
fn seats() -> Vec<Seat> {
    let users = [None, Some(NOBODY)]
        .into_iter()
        .filter(|user| user.is_none() || rustix::process::geteuid().is_root());
    let seat = |user| {
        let desk = Desk::new();
        // By a child process, so that no other test's fork inherits the open file.
        desk.command("cp", &[GRADE, "grade"]).assert().success();
        desk.command("mkdir", &["-m", "777", "scratch"]).assert().success();
        Seat { desk, user }
    };
    users.map(seat).collect()
}

impl Seat {
    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(self.desk.path("grade"));
        command
            .args(args)
            .current_dir(self.desk.path(""))
            .env("TMPDIR", self.desk.path("scratch"))
            .env("GRADEBOOK_TOKEN", "x");
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    fn grade(&self, args: &[&str]) -> assert_cmd::Command {
        self.command(args).into()
    }

    /// Whether this kernel has a layer. In CI it must.
    fn has(&self, layer: &str) -> bool {
        let doctor = String::from_utf8(self.command(&["doctor"]).output().unwrap().stdout).unwrap();
        needs(layer, doctor.contains(&format!("ok       {layer}")))
    }

    fn write(&self, body: &str) {
        self.desk.put("p.c", format!("{PRELUDE}int main() {{ {body} }}"));
    }

    /// What a C `main` prints with some layers off.
    fn run(&self, without: &str, body: &str) -> String {
        self.write(body);
        let done = self
            .grade(&["replay", "p.c", "--game", "1.1"])
            .env("PLAYGRADE_WITHOUT", without)
            .assert()
            .success();
        assert!(self.is_tidy());
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    }

    fn is_tidy(&self) -> bool {
        fs::read_dir(self.desk.path("scratch")).unwrap().next().is_none()
    }
}

#[test]
fn files_outside_the_game_are_out_of_reach() {
    for seat in seats().iter().filter(|seat| seat.has("Landlock") && seat.has("seccomp")) {
        let theirs = seat.desk.put("classmate.h", "int x;").path("classmate.h");
        std::os::unix::fs::chown(&theirs, seat.user, None).unwrap();
        let body = format!(
            r#"TRY("read", open({theirs:?}, O_RDONLY)); TRY("write", open({theirs:?}, O_WRONLY)); TRY("truncate", truncate({theirs:?}, 0));
            TRY("chmod", chmod({theirs:?}, 0)); TRY("delete", unlink({theirs:?})); TRY("create", creat({:?}, 0666));
            TRY("list", open("..", O_RDONLY)); TRY("environment", getenv("GRADEBOOK_TOKEN") ? 0 : -1);
            char name[40]; sprintf(name, "/proc/%d/environ", getppid()); TRY("proc", open(name, O_RDONLY));
            mkdir("a", 0300); mkdir("a/b", 0); TRY("own", creat("a/c", 0));"#,
            seat.desk.path("new")
        );
        for without in ["", "process-count"] {
            let said = seat.run(without, &body);
            assert_eq!(
                said.lines().filter(|line| !line.ends_with("refused")).collect::<Vec<_>>(),
                ["own allowed"]
            );
        }
        assert!(
            seat.run("landlock", &format!(r#"TRY("read", open({theirs:?}, O_RDONLY));"#))
                .contains("allowed")
        );
        seat.desk.put("thief.c", format!("#include {theirs:?}\nint main() {{}}"));
        seat.grade(&["-a", "moo", "thief.c"])
            .assert()
            .code(1)
            .stdout(contains("Permission denied"));
    }
}

#[test]
fn the_network_is_out_of_reach() {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let body = format!(
        r#"struct sockaddr_in to = {{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}};
        TRY("tcp", connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to)); to.sin_port = htons({});
        TRY("udp", sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&to, sizeof to));"#,
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port()
    );
    for seat in seats().iter().filter(|seat| seat.has("seccomp")) {
        assert_eq!(seat.run("", &body), "tcp refused\nudp refused\n");
        assert_eq!(seat.run("landlock", &body), "tcp refused\nudp refused\n");
        assert_eq!(seat.run("landlock,seccomp", &body), "tcp allowed\nudp allowed\n");
    }
}

#[test]
fn the_grader_cannot_be_signalled_or_limited() {
    let body = r#"struct rlimit limit; TRY("signal", kill(getppid(), SIGWINCH)); TRY("limit", prlimit(getppid(), RLIMIT_CORE, 0, &limit));
        TRY("itself", raise(SIGWINCH) ? -1 : kill(getpid(), SIGWINCH));"#;
    for seat in seats().iter().filter(|seat| seat.has("seccomp")) {
        for without in ["", "process-count", "landlock,process-count"] {
            assert_eq!(
                seat.run(without, body),
                "signal refused\nlimit refused\nitself allowed\n",
                "{without}"
            );
        }
    }
}

#[test]
fn no_child_outlives_its_game() {
    let body = r#"int ready[2]; char c; pipe(ready);
        if (!fork()) { setsid(); setpgid(0, 0); signal(SIGHUP, SIG_IGN); if (!fork()) { printf("%d\n", getpid()); write(ready[1], "x", 1); NAP; } _exit(0); }
        read(ready[0], &c, 1);"#;
    for seat in seats().iter().filter(|seat| seat.has("seccomp")) {
        let child: u32 = seat.run("", body).trim().parse().unwrap();
        assert!(!Path::new(&format!("/proc/{child}")).exists());
    }
}

#[test]
fn each_limit_has_its_own_message() {
    let runaways = [
        ("while (clock() < 30 * CLOCKS_PER_SEC);", "over 0.5 s of CPU time"),
        ("NAP;", "slept for 0.5 s"),
        ("if (!vfork()) { NAP; _exit(0); }", "slept for 0.5 s"),
        (
            "for (int n = 0; n < 15; n++) memset(malloc(1 << 24), 1, 1 << 24); NAP;",
            "more than 64 MB of memory",
        ),
        ("for (int n = 0; n < 99999; n++) puts(\"many\");", "more than 8 KB"),
        (
            "FILE *file = fopen(\"big\", \"w\"); for (int n = 0; n < 3000000; n++) fputc(0, file);",
            "file larger than 1 MB",
        ),
        (
            "for (int n = 0; n < 40; n++) { char name[9]; sprintf(name, \"%d\", n); write(creat(name, 0600), malloc(1 << 19), 1 << 19); }",
            "more than 3 MB of files",
        ),
        (
            "for (int n = 0; n < 40; n++) { write(creat(\"x\", 0600), malloc(1 << 19), 1 << 19); unlink(\"x\"); } NAP;",
            "more than 3 MB of files",
        ),
        ("for (int n = 0; n < 150 && fork(); n++); NAP;", "more than 10 processes"),
    ];
    let limits = "format = 1\n[limits]\ncpu_seconds = 0.5\nwall_seconds = 0.5\nmemory_mb = 64\noutput_kb = 8\nfile_mb = 1\ndisk_mb = 3\nprocesses = 10";
    for seat in seats() {
        seat.desk.put("a/assignment.toml", limits).put("a/piped.in", "").put("a/piped.out", "");
        for (body, message) in runaways {
            seat.write(body);
            seat.grade(&["-a", "a", "p.c"]).assert().code(1).stdout(contains(message));
            seat.grade(&["replay", "-a", "a", "p.c", "--game", "1.1"])
                .assert()
                .stdout(contains(message));
        }
    }
}

#[test]
fn the_kernel_caps_processes_even_for_root() {
    for seat in seats().iter().filter(|seat| seat.has("process count")) {
        // Unreaped children count, and the limit is read back in case the grader stops it first.
        let said = seat.run("", r#"struct rlimit most; getrlimit(RLIMIT_NPROC, &most); printf("%d %d\n", (int)most.rlim_cur, getuid() != 0);"#);
        assert_eq!(said, "72 1\n");
    }
}

fn processes_named(name: &str) -> usize {
    let stats = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| fs::read_to_string(entry.ok()?.path().join("stat")).ok());
    stats.filter(|stat| stat.contains(&format!("({name}) ")) && !stat.contains(") Z")).count()
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    for (number, seat) in seats().iter().enumerate() {
        seat.desk
            .put("a/assignment.toml", "format = 1\nlimits.wall_seconds = 150")
            .put("a/t.in", "")
            .put("a/t.out", "");
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let name = format!("pg{}-{number}{}", std::process::id(), signal.as_raw());
            seat.write(&format!(
                "prctl(PR_SET_NAME, {name:?}); signal(SIGHUP, SIG_IGN); fork(); NAP;"
            ));
            let mut grader =
                seat.command(&["-a", "a", "p.c"]).stdout(Stdio::null()).spawn().unwrap();
            eventually("the program to start", || (processes_named(&name) == 2).then_some(()));
            kill_process(Pid::from_child(&grader), signal).unwrap();
            assert!(!grader.wait().unwrap().success());
            let is_clean = || processes_named(&name) == 0 && seat.is_tidy();
            assert!(signal == Signal::KILL || is_clean());
            eventually("the janitor", || is_clean().then_some(()));
        }
    }
}

#[test]
fn without_a_layer_it_warns_once_and_grades_the_same() {
    for seat in seats() {
        seat.desk.put("moo.c", sample("moo/hw1.c"));
        for without in ["landlock", "seccomp", "process-count", "proc-syscall"] {
            let output = seat
                .grade(&["moo.c"])
                .env("PLAYGRADE_WITHOUT", without)
                .assert()
                .success()
                .get_output()
                .clone();
            assert_eq!(String::from_utf8_lossy(&output.stderr).matches("warning:").count(), 1);
            seat.grade(&["--require-sandbox", "moo.c"])
                .env("PLAYGRADE_WITHOUT", without)
                .assert()
                .code(2)
                .stdout("");
            seat.grade(&["doctor"])
                .env("PLAYGRADE_WITHOUT", without)
                .assert()
                .success()
                .stdout(contains("missing"));
        }
    }
}

#[test]
fn the_portable_path_plays_by_silence() {
    // The program writes each reply at once and never waits again, so load cannot split one.
    let seat = seats().remove(0);
    seat.write(r#"int n; printf("n? "); scanf("%d", &n); printf("%d\n", 2 * n); fflush(stdout); _exit(0);"#);
    let played = seat
        .grade(&["replay", "p.c", "--game", "1.1.21"])
        .env("PLAYGRADE_WITHOUT", "landlock,seccomp,process-count,proc")
        .assert();
    played.success().stdout(contains("21")).stderr(contains("a pause is taken for a prompt"));
}

#[test]
fn an_interpreter_in_a_home_folder_works() {
    if !needs("/usr/bin/python3", Path::new("/usr/bin/python3").exists()) {
        return;
    }
    for seat in seats() {
        sum_assignment(&seat.desk);
        seat.desk
            .command("/usr/bin/python3", &["-m", "venv", "--copies", "--without-pip", "home/.env"])
            .assert()
            .success();
        let secret = seat.desk.put("home/notes", "x").path("home/notes");
        let can_read = format!("os.system('cat {} 2>/dev/null') == 0", secret.display());
        seat.desk.put("sum.py", format!("import os, sys\nassert '.env' in sys.prefix and not {can_read}\nprint(sum(map(int, input().split())))"));
        if seat.has("Landlock") {
            seat.grade(&["-a", "sum", "sum.py"])
                .env("PATH", seat.desk.path("home/.env/bin"))
                .assert()
                .success();
        }
    }
}

#[test]
fn a_file_cannot_be_emptied_by_opening_it_to_read() {
    let body = r#"close(creat("a", 0600)); TRY("read", open("a", O_RDONLY | O_TRUNC)); TRY("write", open("a", O_WRONLY | O_TRUNC));"#;
    for seat in seats().iter().filter(|seat| seat.has("seccomp")) {
        assert_eq!(seat.run("landlock", body), "read refused\nwrite allowed\n");
    }
}

#[test]
fn no_program_runs_as_root_whichever_layer_is_missing() {
    for seat in seats() {
        for without in ["", "landlock", "process-count", "landlock,seccomp,process-count"] {
            assert_eq!(seat.run(without, r#"printf("%d\n", getuid() && geteuid());"#), "1\n");
        }
    }
}
