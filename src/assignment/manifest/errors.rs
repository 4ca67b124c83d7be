//! Errors that point at their line in the manifest, and say what was probably meant.

use anyhow::anyhow;

use crate::text::{nearest, pattern};

pub const FILE: &str = "assignment.toml";

/// `assignment.toml, line 7`
pub fn place(text: &str, offset: usize) -> String {
    format!("{FILE}, line {}", lines_before(text, offset) + 1)
}

/// An error that names and quotes the line at `offset`.
pub fn at_line(text: &str, offset: usize, message: &str) -> anyhow::Error {
    let line = text.lines().nth(lines_before(text, offset)).unwrap_or_default();
    anyhow!("{}: {message}\n    {}", place(text, offset), line.trim())
}

fn lines_before(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub fn unknown_name(typed: &str, valid: &[&str]) -> String {
    let near = nearest(typed, valid.iter().copied()).unwrap_or_default();
    format!(
        "`{typed}` is not known here; did you mean `{near}`? The choices are {}",
        valid.join(", ")
    )
}

/// serde's message, with the line and the nearest valid name. `place_for` says where a
/// misplaced key belongs.
pub fn explain(
    error: &toml::de::Error,
    text: &str,
    place_for: fn(&str) -> Option<String>,
) -> anyhow::Error {
    // serde writes: unknown field `pionts`, expected one of `points`, `hint`
    let said = error.message();
    let quoted = pattern!("`[^`]*`").find_iter(said);
    let names: Vec<&str> = quoted.map(|name| name.as_str().trim_matches('`')).collect();
    let message = match &names[..] {
        [typed, valid @ ..] if said.starts_with("unknown") && !valid.is_empty() => {
            // An unknown value, or a key that needs quotes, belongs nowhere else.
            let is_a_key =
                said.starts_with("unknown field") && pattern!(r"^[a-z_]+$").is_match(typed);
            match place_for(typed).filter(|_| is_a_key) {
                Some(place) => format!("`{typed}` is not known here; it belongs {place}"),
                None => unknown_name(typed, valid),
            }
        }
        _ => said.trim().replace("expected f64", "expected a number"),
    };
    at_line(text, error.span().map_or(0, |span| span.start), &message)
}
