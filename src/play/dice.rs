//! The same dice as the reference programs use, whose throws never change from release to release.

#[path = "../../reference/dice.rs"]
mod shared_with_references;

pub(crate) use shared_with_references::Dice;
