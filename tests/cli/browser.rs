//! A real Chromium, driven through its DevTools protocol on a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::common::*;

const QUIET: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
pub const ALT: u8 = 1;
pub const CONTROL: u8 = 2;

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    /// The one tab's.
    session: Value,
    calls: u64,
    _profile: Desk,
}

impl Browser {
    /// `None` if Chromium is not installed.
    pub fn start() -> Option<Self> {
        if !has("chromium") {
            return None;
        }
        let profile = Desk::new();
        let as_root = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
        // The protocol is spoken on descriptors 3 and 4.
        let command = format!(
            "exec chromium {QUIET} {as_root} --user-data-dir=profile --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1"
        );
        let mut process = Command::new("sh")
            .args(["-c", &command])
            .current_dir(profile.path(""))
            .env("HOME", profile.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser =
            Self { process, replies, session: Value::Null, calls: 0, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        Some(browser)
    }

    /// The result is null if the call failed, as it may while a page is being left.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].take();
            }
        }
    }

    pub fn run(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true}))["result"]["value"].take()
    }

    pub fn text_of(&mut self, selector: &str) -> String {
        text(&self.run(&format!("document.querySelector({})?.innerText", json!(selector)))).into()
    }

    pub fn wait_until(&mut self, condition: &str) {
        let script = format!("document.readyState === 'complete' && Boolean({condition})");
        eventually(condition, || (self.run(&script) == true).then_some(()));
    }

    /// Does something that leads to another page, and waits for that page.
    pub fn leave_by(&mut self, action: impl FnOnce(&mut Self)) {
        self.run("window.isOldPage = true");
        action(self);
        self.wait_until("!window.isOldPage");
    }

    pub fn open(&mut self, address: &str) {
        self.leave_by(|browser| _ = browser.call("Page.navigate", json!({"url": address})));
    }

    pub fn follow(&mut self, selector: &str) {
        let click = format!("document.querySelector({}).click()", json!(selector));
        self.leave_by(|browser| _ = browser.run(&click));
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// `key` is `Enter`, `Tab`, a space or a small letter.
    pub fn press(&mut self, key: &str, modifiers: u8) {
        let (code, number, text) = match key {
            "Enter" => (key.into(), 13, "\r"),
            "Tab" => (key.into(), 9, ""),
            " " => ("Space".into(), 32, key),
            _ => (format!("Key{}", key.to_uppercase()), key.to_uppercase().as_bytes()[0], key),
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "code": code, "windowsVirtualKeyCode": number, "text": text, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends, with all its helpers, when its pipe is closed.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
