//! Forking a Python program's games from warm parents, in place of starting Python for each.
//!
//! This is only a short cut. Whoever uses it must play again without it if `is_in_doubt`, and must
//! see any failure again in a fresh Python.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};

use crate::terminal::{Launch, Limits, Runner, WarmParent};
use crate::transcript::Ending;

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
        ensure!(!self.is_in_doubt(), "a forked game ran away or was killed");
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

    /// `ending` is that of the parent's last game.
    pub fn give_back(&self, parent: Option<WarmParent>, ending: Ending) {
        // Limits and signals are where a fork is least like a fresh process.
        if matches!(ending, Ending::Over(_) | Ending::Signal(_)) {
            self.is_in_doubt.store(true, Relaxed);
        }
        self.idle.lock().expect("no game panicked").extend(parent);
    }

    pub fn was_used(&self) -> bool {
        self.was_used.load(Relaxed)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.is_in_doubt.load(Relaxed)
    }
}
