//! Programs that ignore the clock that they are given, such as static binaries.
//!
//! Such a program plays the same game for a whole real second. That looks like a program that
//! never seeds, unless the grader waits for the next second and plays again.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::host::GameHost;

/// How many seconds it takes to rule the real clock out, and how many a program on it is given.
const SECONDS_TO_RULE_OUT: usize = 3;
const SECONDS_OF_GAMES: usize = 10;
/// `time` reads a coarse clock, which turns a few milliseconds late.
const CLOCK_LAG: Duration = Duration::from_millis(20);

/// Finds out whether a program follows the real clock, if its games so far suggest that.
///
/// `draws` holds each game's seed and what was random in it, such as its secret. `replay` plays a
/// seed again and gives what was drawn this time. It is called once in each of the next seconds.
pub fn reads_real_clock<Draw: Ord>(
    host: &GameHost,
    draws: &[(u32, Draw)],
    mut replay: impl FnMut(u32) -> Result<Vec<Draw>>,
) -> Result<bool> {
    let Some((seed, first_draw)) = draws.first() else { return Ok(false) };
    let different = draws.iter().map(|(_, draw)| draw).collect::<BTreeSet<_>>().len();
    if !is_suspect(different, draws.len(), host.age()) {
        return Ok(false);
    }
    let mut has_changed = false;
    for second in 0..SECONDS_OF_GAMES {
        if second >= SECONDS_TO_RULE_OUT && !has_changed && !host.may_lack_clock() {
            break;
        }
        wait_for_next_second()?;
        has_changed |= replay(*seed)?.iter().any(|draw| draw != first_draw);
    }
    host.edit_history().reads_real_clock = has_changed;
    Ok(has_changed)
}

/// Whether most games repeat, with no more different ones than real seconds have been touched.
fn is_suspect(different: usize, games: usize, played_for: Duration) -> bool {
    let seconds_touched = played_for.as_secs() as usize + 2;
    different <= games.div_ceil(2) && different <= seconds_touched
}

fn wait_for_next_second() -> Result<()> {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH)?;
    let into_this_second = Duration::from_millis(now.subsec_millis().into());
    std::thread::sleep(Duration::from_secs(1) - into_this_second + CLOCK_LAG);
    Ok(())
}

#[test]
fn only_about_one_game_a_second_is_suspect() {
    assert!(is_suspect(2, 44, Duration::from_millis(300)));
    assert!(!is_suspect(6, 44, Duration::from_millis(300)));
    assert!(!is_suspect(40, 44, Duration::from_secs(60)));
}
