//! Letting a person type at a program, which stays in its sandbox.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::output::show;
use crate::play::{GameHost, Setup, what_went_wrong};
use crate::text::printable;
use crate::transcript::Ending;

pub fn play_by_hand(host: &GameHost, setup: &Setup, seed: u32) -> Result<Ending> {
    let mut live = host.start(setup, seed, host.limits)?;
    let mut keyboard = io::stdin().lines();
    show(&printable(live.transcript().last_reply()))?;
    while live.transcript().ending == Ending::Waiting
        && let Some(line) = keyboard.next().transpose()?
    {
        // A terminal has already shown what was typed.
        if !io::stdin().is_terminal() {
            show(&(printable(&line) + "\n"))?;
        }
        live.type_line(&line)?;
        show(&printable(live.transcript().last_reply()))?;
    }
    if !live.transcript().last_reply().ends_with('\n') {
        show("\n")?;
    }
    Ok(live.transcript().ending)
}

/// Says so if a game crashed or went over a limit.
pub fn tell_ending(ending: Ending, host: &GameHost, setup: &Setup) -> Result<()> {
    match what_went_wrong(ending, &host.limits_for(setup)) {
        Some(what) => show(&format!("\n[{what}]\n")),
        None => Ok(()),
    }
}
