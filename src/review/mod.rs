//! `grade review`: the class's pages with forms, served to this machine only.
//!
//! The server keeps nothing in memory. Each request reads the folder afresh, and each save takes
//! its turn at `overrides.csv` or `answers.toml`. So several markers, several servers and an editor
//! can be at work at once, and a kill loses nothing that was saved.

mod fields;
mod form;
mod guard;
mod items;
mod pages;
mod saving;
mod server;
mod showing;
mod site;

pub use saving::Marking;
pub use server::Server;
pub use site::Site;
