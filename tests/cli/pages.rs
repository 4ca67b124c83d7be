//! The class's pages, in a real browser.

use serde_json::json;

use crate::browser::Browser;
use crate::class::{class_of, grade_class};
use crate::common::*;

const SHOWN_NAMES: &str = "[...table.tBodies].filter((s) => !s.hidden).map((s) => s.rows[0].cells[0].textContent).join('|')";

fn open(browser: &mut Browser, desk: &Desk, page: &str) {
    browser.open(&format!("file://{}", desk.path(page).display()));
}

fn find(browser: &mut Browser, words: &str) -> serde_json::Value {
    browser.run("filter.select()");
    browser.type_text(words);
    browser.run(SHOWN_NAMES)
}

#[test]
fn a_students_text_and_file_names_stay_text() {
    let hostile = b"#!/bin/sh\necho '</pre><script>window.attacked=1</script>'";
    let desk = class_of(&[
        ("<img src=x onerror=attacked=1>/<b id=attacked>.sh", hostile),
        ("ada.sh", SUM_RIGHT.as_bytes()),
    ]);
    grade_class(&desk, &[]).code(1);
    assert!(!desk.read("out/feedback/ada.sh.html").contains("attacked"));
    let Some(mut browser) = Browser::start() else { return };
    open(&mut browser, &desk, "out/index.html");
    browser.run("lost.value = 'small'; lost.dispatchEvent(new Event('change')); table.querySelector('tbody button').click()");
    assert_eq!(browser.run(SHOWN_NAMES), "<img src=x onerror=attacked=1>");
    assert_eq!(browser.text_of("#students .actual"), "+ </pre><script>window.attacked=1</script>");
    assert_eq!(browser.run("typeof attacked"), "undefined");
    browser.follow("#students a[href^=students]");
    assert_eq!(browser.text_of("#source h2"), "<b id=attacked>.sh");
    assert!(browser.text_of(".source").contains("<script>window.attacked=1</script>"));
    assert_eq!(browser.run("typeof attacked"), "undefined");
}

#[test]
fn the_index_sorts_by_the_exact_score_and_finds_the_sheets_names_even_after_back() {
    let right = SUM_RIGHT.as_bytes();
    let desk = class_of(&[("núñezjosé_41_1_a.sh", right), ("quillada_42_2_a.sh", right)]);
    desk.put("sheet.csv", "Student,ID,Section,sum (1)\nPoints Possible,,,20\n\"Núñez, José\",41,A,\n\"Quill, Ada\",42,A,\n");
    desk.put("out/overrides.csv", "id,check,points\n41,total,17.95\n42,total,17.85");
    grade_class(&desk, &["--gradebook", "sheet.csv"]);
    let Some(mut browser) = Browser::start() else { return };
    open(&mut browser, &desk, "out/index.html");
    assert!(browser.text_of("h1 + p").contains("median 89.5%"));
    browser.run("table.tHead.querySelectorAll('button')[2].click()");
    assert_eq!(browser.run(SHOWN_NAMES), "Quill, Ada|Núñez, José");
    assert_eq!(find(&mut browser, "jose"), "Núñez, José");
    assert_eq!(find(&mut browser, "Quill, Ada"), "Quill, Ada");
    assert_eq!(find(&mut browser, "ada quill"), "Quill, Ada");

    // A page with such a listener is not kept alive, so Back loads it anew and fills its fields in.
    browser.run("addEventListener('unload', () => {})");
    open(&mut browser, &desk, "out/feedback/41.html");
    browser.run("history.back()");
    browser.wait_until("document.getElementById('filter')?.value === 'ada quill' && shown.textContent === '1 of 2 shown'");
}

#[test]
fn nothing_is_cut_off_in_print_or_on_a_phone() {
    let long = "x".repeat(150);
    let desk = class_of(&[
        ("ada.sh", format!("#!/bin/sh\necho {long}").as_bytes()),
        ("bo.sh", format!("#!/bin/sh\necho {long} ").as_bytes()),
    ]);
    desk.put(
        "out/overrides.csv",
        format!("id,check,points,comment\nada.sh,small,3,{long}\nada.sh,total,5,{long}"),
    );
    grade_class(&desk, &[]);
    let Some(mut browser) = Browser::start() else { return };
    let overflows = "[...document.querySelectorAll('html, section, pre, p')].filter((box) => box.scrollWidth > box.clientWidth + 1).length";
    for (media, width) in [("screen", 360), ("print", 700)] {
        browser.call("Emulation.setEmulatedMedia", json!({"media": media}));
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        for page in ["feedback/ada.sh.html", "students/ada.sh.html", "index.html"] {
            open(&mut browser, &desk, &format!("out/{page}"));
            browser.run("document.querySelector('#students tbody button')?.click()");
            assert!(browser.text_of("main").contains(&long), "{page}");
            assert_eq!(browser.run(overflows), 0, "{page} in {media}");
            assert!(browser.text_of("#key").contains("WAIT"));
        }
    }
    let folded = "document.querySelectorAll('details:not([open])').length";
    assert_eq!(browser.run(folded), 2);
    browser
        .run(&format!("addEventListener('beforeprint', () => (window.foldedOnPaper = {folded}))"));
    let pdf = browser.call("Page.printToPDF", json!({}));
    assert!(text(&pdf["data"]).starts_with("JVBER"), "a PDF in base64");
    assert_eq!(browser.run("foldedOnPaper"), 0);
}

#[test]
fn evidence_shows_the_whole_game_and_every_printed_command_works_as_pasted() {
    let desk = Desk::new();
    let adder = |sum: &str| {
        format!("#!/bin/sh\nprintf 'a? '; read a; printf 'b? '; read b; echo $(({sum}))\n")
    };
    desk.put("add/two.in", "20\n3\n").put("add/two.snap", "---\n---\na? 20\nb? 3\n23\n");
    desk.put("class/-o'neil $x/add.sh", adder("a - b"));
    desk.grade(&["class", "class", "-a", "add", "--out", "my out"]).assert().code(1);
    let Some(mut browser) = Browser::start() else { return };
    open(&mut browser, &desk, "my out/index.html");
    browser.run("table.querySelector('tbody button').click()");
    assert!(browser.text_of(".check").contains("Typed before this: 20"));
    browser.follow("#students a[href^=students]");
    assert_eq!(browser.text_of(".check details pre"), "a? 20\nb? 3\n17");

    let commands = browser.run("[...document.querySelectorAll('code')].map((code) => code.innerText).filter((text) => text.startsWith('grade'))");
    let [play, replay] = &commands.as_array().unwrap()[..] else { panic!("{commands}") };
    let pasted = |command: &serde_json::Value| {
        let script = format!("grade() {{ '{GRADE}' \"$@\"; }}; {}", text(command));
        let output =
            Desk::new().command("sh", &["-c", &script]).write_stdin("9\n4\n").assert().success();
        String::from_utf8_lossy(&output.get_output().stdout).into_owned()
    };
    assert_eq!(pasted(play), "a? 9\nb? 4\n5\n");
    assert!(pasted(replay).starts_with("a? 20\nb? 3\n17\n"));
}
