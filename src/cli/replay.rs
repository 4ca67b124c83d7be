//! `grade replay`

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};

use super::args::{Options, Replay};
use super::{Exit, built, show, tell};
use crate::assignment::endings::trouble;
use crate::assignment::table::{Setup, Table};
use crate::assignment::{Assignment, Play};
use crate::grader::Grader;
use crate::grader::token::Game;
use crate::report::text;
use crate::submission::{Submission, Work};
use crate::terminal::Pace;
use crate::text::{first_lines, printable};
use crate::transcript::{Ending, Transcript};

pub fn run(args: &Replay, options: &Options) -> Result<Exit> {
    let (mut assignment, submission) = (options.named_assignment()?, Submission::open(&args.path)?);
    let (work, runner) = (Work::choose(&submission)?, options.runner()?);
    let grader = options.grader(&runner);
    let (setup, lines, input) = match &args.game.game {
        Game::Lines(lines) => (Setup::game(), &lines[..], None),
        Game::Check(check) => {
            if assignment.is_none() {
                assignment =
                    Some(Assignment::open(grader.recognise(&work)?.as_ref(), options.strict)?);
            }
            let assignment = assignment.as_ref().expect("it was just set");
            let script = assignment.judge.script(check).filter(|script| script.name == *check);
            match script.map(|script| (script.setup.clone(), &script.play)) {
                Some((setup, Play::Typed(dialogue))) => (setup, &dialogue.lines[..], None),
                Some((setup, Play::Piped { input, .. })) => (setup, &[][..], Some(input)),
                None => return judge_again(&grader, assignment, &submission, check, args),
            }
        }
    };
    let manifest = assignment.as_ref().map(|assignment| &assignment.manifest);
    let program = built(
        &grader,
        &work,
        &manifest.map(|manifest| manifest.build.clone()).unwrap_or_default(),
    )?;
    let table = Table::new(
        &runner,
        &program,
        manifest.map(|manifest| manifest.limits()).unwrap_or_default(),
        options.seed,
        1,
    );
    let seed = args.game.seed;
    let game = match input {
        _ if args.play => by_hand(&table, &setup, seed, lines)?,
        Some(input) => {
            let (game, errors) = table
                .pipe(&setup, seed, input, Pace::AtOnce)?
                .context("the program was not run")?;
            show(&printable(&format!("{}\n{errors}", first_lines(&game.opening, 2000))))?;
            game
        }
        None => {
            let game = table.type_lines(&setup, &[seed], lines)?.remove(0).transcript;
            show(&(printable(&first_lines(&game.text(), 2000)) + "\n"))?;
            let is_other = |again: crate::terminal::Played| again.transcript.text() != game.text();
            if table.is_unclocked()
                || !game.ending.is_broken()
                    && table.type_lines(&setup, &[seed; 2], lines)?.into_iter().any(is_other)
            {
                tell(
                    "note",
                    "this program's randomness cannot be pinned, so this may not be the game that failed; the report shows the recorded one",
                );
            }
            game
        }
    };
    if let Some(trouble) = trouble(game.ending, &setup.limits.unwrap_or(table.limits)) {
        show(&format!("\n[{trouble}]\n"))?;
    }
    Ok(Exit::Passed)
}

/// A check that calls functions, or misses an outcome, has no game to show, so it is judged again.
fn judge_again(
    grader: &Grader,
    assignment: &Assignment,
    submission: &Submission,
    id: &str,
    args: &Replay,
) -> Result<Exit> {
    ensure!(
        assignment.checks.iter().any(|check| check.id == id),
        "{} has no check `{id}`; name the assignment with -a",
        assignment.title()
    );
    ensure!(!args.play, "`{id}` is not a game, so it cannot be played by hand");
    let report =
        grader.grade(assignment, submission, &args.path.to_string_lossy(), 1)?.for_student();
    let check = report
        .checks
        .iter()
        .find(|check| check.id == id)
        .with_context(|| report.error.clone().unwrap_or_default())?;
    show(&format!("{} {id}: {}\n", check.label(), text::plain(check)))?;
    Ok(Exit::Passed)
}

fn by_hand(table: &Table, setup: &Setup, seed: u32, lines: &[String]) -> Result<Transcript> {
    if !lines.is_empty() {
        tell("note", &format!("the grader typed: {}", crate::text::clip(&lines.join(" / "), 400)));
    }
    let mut seat = table.seat(setup, seed, table.limits)?;
    let mut typed = io::stdin().lines();
    loop {
        show(&printable(seat.game().last_reply()))?;
        let Some(line) =
            (seat.game().ending == Ending::Waiting).then(|| typed.next()).flatten().transpose()?
        else {
            break;
        };
        if !io::stdin().is_terminal() {
            show(&(printable(&line) + "\n"))?;
        }
        seat.say(&line)?;
    }
    if !seat.game().last_reply().ends_with('\n') {
        show("\n")?;
    }
    Ok(seat.game().clone())
}
