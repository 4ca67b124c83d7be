//! `grade doctor`

use anyhow::Result;

use super::args::Options;
use super::exit::Exit;
use super::output::show;
use crate::submission::{Builder, Language, Release};
use crate::terminal::Runner;
use crate::text::one_line;

pub fn run(options: &Options) -> Result<Exit> {
    let runner = Runner::new(Vec::new())?;
    show(&format!("{}\n{}", languages(&runner), sandbox(&runner)))?;
    let lacks_required_sandbox = options.require_sandbox && runner.layers().shortfall().is_some();
    Ok(if lacks_required_sandbox { Exit::Trouble } else { Exit::Passed })
}

fn languages(runner: &Runner) -> String {
    let builder = Builder::new(runner);
    let mut text = String::from("Languages (an executable needs none of them)\n");
    for language in Language::WITH_SOURCE {
        text += &match (builder.locate(language), builder.release(language)) {
            (Ok(path), Ok(release)) => {
                let warning = age_warning(language, release);
                present(language.name(), &format!("{}{warning}", path.display()))
            }
            (Ok(_), Err(why)) => {
                line("broken", language.name(), &format!("{why:#}").replace('\n', " "))
            }
            (Err(advice), _) => missing(language.name(), &advice.to_string()),
        };
    }
    text
}

fn sandbox(runner: &Runner) -> String {
    let mut text = String::from("Sandbox\n");
    for layer in runner.layers().list() {
        text += &if layer.active {
            present(layer.name, layer.guards)
        } else {
            missing(layer.name, layer.without)
        };
    }
    if runner.layers().would_run_as_root() {
        text += &missing(
            "another user",
            "programs would run as root, so none is run; start grade as an ordinary user",
        );
    }
    if runner.sets_clocks() {
        text += &present("clock", "each game gets its own clock");
    } else {
        text += &missing(
            "clock",
            "programs that seed from the time give one game a second (it needs Linux)",
        );
    }
    text
}

fn present(name: &str, detail: &str) -> String {
    line("ok", name, detail)
}

fn missing(name: &str, detail: &str) -> String {
    line("missing", name, detail)
}

fn line(status: &str, name: &str, detail: &str) -> String {
    format!("  {status:8} {name:15} {}\n", one_line(detail))
}

/// What to add to a language's line if its toolchain is older than marks can rely on.
fn age_warning(language: Language, installed: Release) -> String {
    match language.oldest_release() {
        Some((major, minor)) if (installed.major, installed.minor) < (major, minor) => {
            format!(
                " (too old: a program that fails gets no mark; install {major}.{minor} or later)"
            )
        }
        _ if language.is_c_family() && !installed.fills_unset_variables() => {
            " (old: only main's unset variables read as zero; install GCC 12 or later)".into()
        }
        _ => String::new(),
    }
}
