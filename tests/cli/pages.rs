//! The class's pages, in a real browser.

use crate::class::{class_of, grade_class};
use crate::common::*;

/// Uses the page, and leaves what it saw in the title.
const VISITOR: &str = r#"<script>
const names = () => [...table.tBodies].filter((s) => !s.hidden).map((s) => s.rows[0].cells[0].textContent).join();
const seen = [names()];
const byScore = table.tHead.querySelectorAll("button")[2];
byScore.click(); byScore.click(); seen.push(names());
lost.value = "small"; lost.dispatchEvent(new Event("change")); seen.push(names());
const open = table.querySelector("tbody:not([hidden]) button");
open.click(); seen.push(open.getAttribute("aria-expanded"), table.querySelector(".actual").textContent);
seen.push(window.attacked ?? "safe", document.querySelector("section h2").textContent);
document.title = seen.join(" | ").replaceAll("<", "(").replaceAll(">", ")");
</script>"#;

#[test]
fn the_index_sorts_filters_and_shows_diffs_as_text() {
    let hostile = b"#!/bin/sh\necho '<script>window.attacked=1</script>'";
    let desk = class_of(&[
        ("<img src=x onerror=attacked=1>/a.sh", hostile),
        ("ada.sh", SUM_RIGHT.as_bytes()),
        ("bo.sh", SUM_HALF.as_bytes()),
    ]);
    grade_class(&desk, &[]).code(1);
    assert!(!desk.read("out/feedback/bo.sh.html").contains("ada"));
    if !has("chromium") {
        return;
    }
    desk.put(
        "visit.html",
        desk.read("out/index.html").replace("</body>", &format!("{VISITOR}</body>")),
    );
    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let mut browser = desk.command("chromium", &quiet.split(' ').collect::<Vec<_>>());
    browser
        .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
        .env("HOME", desk.path(""));
    let page = browser
        .args(["--user-data-dir=profile", "--dump-dom"])
        .arg(desk.path("visit.html"))
        .output()
        .unwrap()
        .stdout;
    let page = String::from_utf8(page).unwrap();
    let seen: Vec<&str> = page
        .split("<title>")
        .nth(1)
        .unwrap()
        .split("</title>")
        .next()
        .unwrap()
        .split(" | ")
        .collect();
    let img = "(img src=x onerror=attacked=1)";
    let (by_name, by_score) = (format!("{img},ada.sh,bo.sh"), format!("ada.sh,bo.sh,{img}"));
    assert_eq!(
        seen,
        [
            &by_name,
            &by_score,
            img,
            "true",
            "+ (script)window.attacked=1(/script)",
            "safe",
            "Needs a human look"
        ]
    );
}
