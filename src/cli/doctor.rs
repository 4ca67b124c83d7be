//! `grade doctor`

use anyhow::Result;

use super::args::Options;
use super::{Exit, show};
use crate::submission::{Builder, Language};
use crate::terminal::Runner;
use crate::text::one_line;

pub fn run(options: &Options) -> Result<Exit> {
    let runner = Runner::new(Vec::new())?;
    let builder = Builder::new(&runner, Vec::new());
    let line = |is_there: bool, name: &str, detail: &str| {
        format!("  {:8} {name:15} {}\n", if is_there { "ok" } else { "missing" }, one_line(detail))
    };
    let mut text = String::from("Languages (an executable needs none of them)\n");
    for language in Language::WITH_SOURCE {
        text += &match builder.locate(language) {
            Ok(path) => line(
                true,
                language.name(),
                &format!("{}{}", path.display(), age_warning(&builder, language)),
            ),
            Err(advice) => line(false, language.name(), &advice.to_string()),
        };
    }
    text += "\nSandbox\n";
    for layer in runner.layers().list() {
        text += &line(
            layer.active,
            layer.name,
            if layer.active { layer.guards } else { layer.without },
        );
    }
    if runner.layers().would_run_as_root() {
        text += &line(
            false,
            "another user",
            "programs would run as root, so none is run; start grade as an ordinary user",
        );
    }
    let clock = if runner.sets_clocks() {
        "each game gets its own clock"
    } else {
        "programs that seed from the time give one game a second (it needs Linux)"
    };
    show(&(text + &line(runner.sets_clocks(), "clock", clock)))?;
    Ok(if options.require_sandbox && runner.layers().shortfall().is_some() {
        Exit::Trouble
    } else {
        Exit::Passed
    })
}

/// What to add to a language's line if its toolchain is older than marks can rely on.
fn age_warning(builder: &Builder, language: Language) -> String {
    let installed = match builder.release(language) {
        Ok(installed) => installed,
        Err(error) => return format!(" ({error:#})"),
    };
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
