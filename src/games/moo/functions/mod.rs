//! Moo's `functions` check: the handout's three functions, called one by one.

mod adapters;
mod calls;

pub use adapters::wanted;
pub use calls::judge;
