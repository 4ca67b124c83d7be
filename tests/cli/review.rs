//! `grade review`: marking in a real browser, and what the server refuses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use predicates::str::contains;

use crate::browser::{ALT, Browser, CONTROL};
use crate::class::{class_of, grade_class};
use crate::common::*;

const WITH_STYLE: &str = "format = 1\n[checks.style]\nmanual = true\npoints = 5\n";

struct Review {
    server: Child,
    address: String,
}

impl Review {
    fn start(desk: &Desk, marker: &str) -> Self {
        // From another folder than the class was graded in.
        let mut server = Command::new(GRADE)
            .args(["review", "--by", marker, "."])
            .current_dir(desk.path("out"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { server, address: line.trim().trim_start_matches("Open ").into() }
    }

    /// The host with its port, and the key.
    fn parts(&self) -> (&str, &str) {
        self.address.trim_start_matches("http://").trim_end_matches('/').split_once('/').unwrap()
    }

    /// The whole response to a request whose first line and headers are `head`.
    fn send(&self, head: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(self.parts().0).unwrap();
        write!(
            stream,
            "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn give(&self, id: &str, check: &str, points: &str) -> String {
        let (host, key) = self.parts();
        let form = format!("student.0={id}&check.0={check}&points.0={points}");
        self.send(&format!("POST /{key}/student?id={id} HTTP/1.1\r\nHost: {host}"), &form)
    }
}

/// Every test ends its server with a kill, so each also shows that a kill loses nothing.
impl Drop for Review {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn scores(desk: &Desk) -> Vec<Option<f64>> {
    desk.results().iter().map(|report| report["score"].as_f64()).collect()
}

fn styled_class() -> Desk {
    let other_half = format!("{SUM_HALF}# Mine.");
    let desk = class_of(&[
        ("ada.sh", SUM_RIGHT.as_bytes()),
        ("bo.sh", SUM_HALF.as_bytes()),
        ("cy.sh", other_half.as_bytes()),
    ]);
    grade_class(desk.put("sum/assignment.toml", WITH_STYLE), &[])
        .code(1)
        .stdout(contains("grade review out"));
    desk
}

#[test]
fn a_marker_goes_through_the_open_items_by_keyboard_and_marks_a_group_at_once() {
    let desk = styled_class();
    let Some(mut browser) = Browser::start() else { return };
    let review = Review::start(&desk, "Tam");
    browser.open(&review.address);
    browser.wait_until("document.activeElement.id === 'start'");
    browser.leave_by(|browser| browser.press("Enter", 0));
    assert!(
        browser.text_of("h1").starts_with("ada.sh")
            && browser.text_of(".source").contains("read a b")
    );
    browser.type_text("4");
    browser.press("Tab", 0);
    browser.type_text("=Neat, \"very\" <b>");
    browser.leave_by(|browser| browser.press("Enter", 0));
    assert_eq!(browser.text_of(".notice"), "Saved. ada.sh: 20 so far -> 24 / 25");

    browser.leave_by(|browser| browser.press("n", ALT));
    assert!(browser.text_of("h1").starts_with("cy.sh"));
    browser.type_text("9");
    browser.leave_by(|browser| browser.press("Enter", 0));
    assert!(browser.text_of("[role=alert]").contains("from 0 to 5, not `9`"));
    assert_eq!(browser.run("document.activeElement.select(); document.activeElement.value"), "9");
    browser.type_text("2");
    browser.leave_by(|browser| browser.press("Enter", CONTROL));
    assert_eq!(browser.text_of("#mark"), "12 / 25");

    browser.open(&review.address);
    browser.follow("#mistakes a[href^=group]");
    browser.type_text("6");
    browser.leave_by(|browser| browser.press("Enter", 0));
    drop(review);
    assert_eq!(scores(&desk), [Some(24.0), None, Some(18.0)]);
    let file = desk.read("out/overrides.csv");
    assert!(file.contains("ada.sh,style,4,\"'=Neat, \"\"very\"\" <b>\",files "), "{file}");
    assert_eq!(file.matches(" failed,Tam\r\n").count(), 2, "{file}");
    assert!(
        desk.read("out/feedback/ada.sh.html").contains("</b> =Neat, &#34;very&#34; &#60;b&#62;")
    );
}

#[test]
fn a_question_is_answered_once_and_a_decision_that_it_outdates_is_confirmed() {
    let parity = |even: &str, odd: &str| {
        format!("#!/bin/sh\nread n; [ $((n % 2)) = 0 ] && echo {even} || echo {odd}\n")
    };
    let desk = class_of(&[
        ("ada.sh", parity("Even", "Impair").as_bytes()),
        ("bo.sh", parity("Even", "impair!").as_bytes()),
    ]);
    for (name, typed, answer) in [("small", "2", "Even"), ("negative", "-3", "Odd")] {
        desk.put(&format!("parity/{name}.in"), format!("{typed}\n"))
            .put(&format!("parity/{name}.out"), answer);
    }
    desk.put("parity/assignment.toml", "format = 1\ncompare.wording = 'free'")
        .put("parity/answers.toml", "# Kept.\n");
    let class = ["class", "class.zip", "-a", "parity", "--out", "out"];
    desk.grade(&class).assert().stdout(contains("(2 students)"));
    let Some(mut browser) = Browser::start() else { return };
    let review =
        Review::start(desk.put("out/overrides.csv", "id,check,points\nbo.sh,negative,5\n"), "Tam");
    browser.open(&format!("{}next", review.address));
    assert!(browser.text_of("h1").contains("`Odd` where the program says `Impair`"));
    browser.leave_by(|browser| browser.press("y", 0));
    assert_eq!(browser.text_of(".notice"), "Saved. ada.sh: 10 so far -> 20 / 20");
    assert!(browser.text_of(".warning").contains("changed from undecided to passed"));
    browser.press(" ", 0);
    browser.leave_by(|browser| browser.press("Enter", 0));
    assert_eq!(browser.text_of("#review li"), "Nobody.");
    drop(review);
    let answers = desk.read("parity/answers.toml");
    assert!(answers.starts_with("# Kept.\n") && answers.ends_with("same = true\nby = \"Tam\"\n"));
    assert!(!desk.stdout(&class).contains("confirm"));
    assert_eq!(scores(&desk), [Some(20.0), Some(15.0)]);
}

#[test]
fn two_markers_at_once_lose_nothing_and_never_overwrite_each_other_unawares() {
    let desk = styled_class();
    let (tam, uma) = (Review::start(&desk, "Tam"), Review::start(&desk, "Uma"));
    std::thread::scope(|scope| {
        for (review, check) in [(&tam, "style"), (&uma, "small"), (&tam, "negative")] {
            for id in ["ada.sh", "bo.sh", "cy.sh"] {
                scope.spawn(move || {
                    assert!(review.give(id, check, "1").starts_with("HTTP/1.1 303"))
                });
            }
        }
    });
    let refused = uma.give("bo.sh", "style", "3");
    assert!(refused.starts_with("HTTP/1.1 409") && refused.contains("Tam has just decided"));
    assert_eq!(scores(&desk), [Some(3.0); 3]);
}

#[test]
fn saving_again_after_a_conflict_replaces_the_other_markers_adjustment() {
    let desk = styled_class();
    let Some(mut browser) = Browser::start() else { return };
    let adjusted =
        |points: &str| format!("id,check,points\nada.sh,style,5\nada.sh,adjust,{points}\n");
    let review = Review::start(desk.put("out/overrides.csv", adjusted("-4")), "Tam");
    browser.open(&format!("{}student?id=ada.sh", review.address));
    desk.put("out/overrides.csv", adjusted("-2"));
    browser.run("document.querySelector('[data-check=adjust] [name^=points]').value = '-3'");
    browser.follow("#stay");
    assert!(browser.text_of("[role=alert]").contains("has just decided `adjust` for ada.sh: -2"));
    browser.follow("#stay");
    assert_eq!(browser.text_of("#mark"), "22 / 25");
}

#[test]
fn without_the_key_or_from_another_site_nothing_is_read_or_changed() {
    let desk = styled_class();
    let review = Review::start(&desk, "Tam");
    let (host, key) = review.parts();
    assert!(host.starts_with("127.0.0.1:") && key.len() == 32);
    let form = "student.0=ada.sh&check.0=style&points.0=5";
    for head in [
        format!("GET / HTTP/1.1\r\nHost: {host}"),
        format!("GET /{}/ HTTP/1.1\r\nHost: {host}", &key[1..]),
        format!("GET /{key}/ HTTP/1.1\r\nHost: elsewhere.invalid"),
        format!("POST /student?id=ada.sh HTTP/1.1\r\nHost: {host}"),
        format!(
            "POST /{key}/student?id=ada.sh HTTP/1.1\r\nHost: {host}\r\nOrigin: http://127.0.0.1:1"
        ),
        format!("POST /{key}/student?id=ada.sh HTTP/1.1\r\nHost: {host}\r\nOrigin: null"),
    ] {
        let response = review.send(&head, form);
        assert!(response.starts_with("HTTP/1.1 403") && !response.contains("ada"), "{head}");
    }
    let file = review.send(&format!("GET /{key}/../results.json HTTP/1.1\r\nHost: {host}"), "");
    assert!(file.starts_with("HTTP/1.1 404") && file.contains("frame-ancestors 'none'"));
    assert_eq!(scores(&desk), [None; 3]);
}

#[test]
fn a_folder_with_no_class_and_an_unknown_student_are_named() {
    let desk = styled_class();
    desk.grade(&["review", "sum"]).assert().code(2).stderr(contains("sum holds no class to mark"));
    desk.grade(&["play", "out", "di.sh"]).assert().code(2).stderr(contains("the id `di.sh`"));
}

#[test]
fn a_program_named_like_a_newer_command_is_still_graded() {
    let desk = class_of(&[]);
    desk.put("play", SUM_RIGHT)
        .allow_running("play")
        .grade(&["-a", "sum", "play"])
        .assert()
        .success();
}
