//! Running one program: its terminal, clock, limits and sandbox.
//!
//! The processes:
//!
//! ```text
//! grade ── janitor              its own session; reads a pipe that only `grade` writes
//!       ├─ program ── children  a session and process group for each run
//!       └─ Python ── game       a warm parent, confined as a program is; its games share its group
//! ```
//!
//! Between `fork` and `exec` a child tells the janitor its process group, then confines itself.
//! A failure there comes back through a pipe as an `Err`: the grader's trouble.
//! Whatever the program does after that is an `Ending`: the student's result.
//!
//! A run ends with a kill of its group, which the system-call filter keeps anything from leaving.
//! If `grade` dies instead, the pipe closes, and the janitor kills the groups and removes the
//! scratch folder.

mod blocked_call;
mod census;
mod child;
mod containment;
mod disk;
mod environment;
mod fork;
mod helper;
pub mod inherited;
mod janitor;
mod launch;
mod layers;
mod limits;
mod pipes;
mod pty;
mod run_as;
mod runner;
#[cfg(target_os = "linux")]
mod sandbox;
mod scratch;
mod session;
mod spawn;
mod streams;
#[allow(unsafe_code)]
mod sys;
mod warm_parent;

pub use helper::Helper;
pub use launch::{Launch, Run};
pub use layers::Layers;
pub use limits::{Limits, MIB};
pub use pipes::{Captured, Pace};
pub use runner::Runner;
pub use scratch::Scratch;
pub use session::{Played, Session};
pub use warm_parent::{ForkedGame, WarmParent};
