//! Forking a Python program's games from warm parents, in place of starting Python for each.
//!
//! This is only a short cut. Before anything that a fork showed is marked or stored, it must be seen
//! again in a fresh Python. If the forks are in doubt, every game must be played again without them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};

use crate::terminal::{Launch, Limits, Runner, WarmParent};

#[derive(Default)]
pub struct Forks {
    /// One for each game that was running at once.
    idle: Mutex<Vec<WarmParent>>,
    is_refused: AtomicBool,
    was_used: AtomicBool,
    is_in_doubt: AtomicBool,
}

impl Forks {
    /// A parent for one game. `None` if this program's games cannot be forked.
    pub fn take(
        &self,
        runner: &Runner,
        launch: Launch,
        limits: Limits,
    ) -> Result<Option<WarmParent>> {
        // All will be played again, so there is no point in going on.
        ensure!(!self.is_in_doubt(), "a forked game may not have been like a fresh one");
        if self.is_refused.load(Relaxed) {
            return Ok(None);
        }
        let idle = self.idle.lock().expect("no game panicked").pop();
        let parent = match idle.filter(|parent| parent.launch == launch && parent.limits == limits)
        {
            Some(parent) => Some(parent),
            None => runner.start_warm_parent(launch, limits)?,
        };
        match parent {
            Some(_) => self.was_used.store(true, Relaxed),
            None => self.is_refused.store(true, Relaxed),
        }
        Ok(parent)
    }

    pub fn give_back(&self, parent: WarmParent) {
        self.idle.lock().expect("no game panicked").push(parent);
    }

    pub fn put_in_doubt(&self) {
        self.is_in_doubt.store(true, Relaxed);
    }

    pub fn was_used(&self) -> bool {
        self.was_used.load(Relaxed)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.is_in_doubt.load(Relaxed)
    }
}
