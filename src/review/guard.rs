//! Keeping other users of this machine, and other web pages, away from the marks.
//!
//! The key is in the path and not in a cookie, because a browser sends a cookie to every port of
//! the machine, and so to any other user's server.

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};

use crate::text::fingerprint;

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

pub fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// The page that a request may have, which is its path after the key. Otherwise, why it may not.
pub fn admit<'a>(key: &str, path: &'a str, headers: &HeaderMap) -> Result<&'a str, &'static str> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    // Another site can point its own name at this machine. The port may differ, through `ssh -L`.
    let host = header(HOST).unwrap_or_default();
    if !OWN_NAMES.contains(&host.rsplit_once(':').map_or(host, |(name, _)| name)) {
        return Err("This server answers only at 127.0.0.1.");
    }
    if header(ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
        return Err("Another page may not use this server.");
    }
    match path.trim_start_matches('/').split_once('/') {
        Some((given, page)) if is_same_key(given, key) => Ok(page),
        _ => Err("Use the whole address that `grade review` printed, with its key."),
    }
}

/// Hashes are compared, so that the time taken says nothing of how much of the key was right.
fn is_same_key(given: &str, key: &str) -> bool {
    fingerprint([(given, &[][..])]) == fingerprint([(key, &[][..])])
}
