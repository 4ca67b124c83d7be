//! Containment on Linux: Landlock for files, seccomp for the rest, and a process count of its own.

pub mod confinement;
mod files;
mod system_calls;
pub mod trial;
pub mod user;
