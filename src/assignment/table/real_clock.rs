//! Programs that ignore the clock that they are given, such as static binaries.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::Table;

impl Table<'_> {
    /// Whether so few different games in so many suggest that the program reads the real clock.
    pub fn suspects_real_clock(&self, different: usize, games: usize) -> bool {
        different <= games.div_ceil(2) && different as u64 <= self.started.elapsed().as_secs() + 2
    }

    /// Whether the program may never have been given its clock.
    pub fn is_unclocked(&self) -> bool {
        self.program.is_static || !self.runner.sets_clocks()
    }

    /// Calls `differs` once in each of the next seconds, to replay an earlier game's seed. If the
    /// game ever differs, the program follows the real clock, and it gets ten seconds' worth.
    pub fn follow_real_clock(&self, mut differs: impl FnMut() -> Result<bool>) -> Result<bool> {
        let mut follows = false;
        for second in 0..10 {
            if second >= 3 && !follows && !self.is_unclocked() {
                break;
            }
            let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH)?;
            // `time` reads a coarse clock, which turns a few milliseconds late.
            std::thread::sleep(Duration::from_millis(1020 - u64::from(now.subsec_millis())));
            follows |= differs()?;
        }
        self.on_real_clock.store(follows, Relaxed);
        Ok(follows)
    }
}
