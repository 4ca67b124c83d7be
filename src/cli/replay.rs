//! `grade replay`

use anyhow::{Context, Result, ensure};

use super::args::{Options, ReplayArgs};
use super::by_hand::{play_by_hand, tell_ending};
use super::exit::Exit;
use super::output::{show, tell};
use super::prepare;
use crate::assignment::Manifest;
use crate::grader::token::Target;
use crate::grader::{Grader, Rubric};
use crate::play::{GameHost, Input, Setup};
use crate::report::text;
use crate::submission::{Project, Submission};
use crate::terminal::Pace;
use crate::text::{clip, first_lines, printable};
use crate::transcript::Ending;
use crate::verdict::CheckId;

/// A program that prints without end must not flood the terminal.
const MOST_LINES_SHOWN: usize = 2000;
/// How much of the grader's own input is quoted to someone who plays by hand.
const MOST_TYPED_CHARACTERS_SHOWN: usize = 400;

pub fn run(args: &ReplayArgs, options: &Options) -> Result<Exit> {
    let mut rubric = prepare::named_rubric(options)?;
    let submission = Submission::open(&args.path)?;
    let project = match (&rubric, &args.game.target) {
        (Some(rubric), Target::Check(check)) => {
            Project::choose(&submission, rubric.request_of(check))?
        }
        (Some(rubric), Target::Lines(_)) => Project::choose(&submission, &rubric.requests[0])?,
        (None, _) => Grader::project_in(&submission)?,
    };
    let runner = prepare::runner(options)?;
    let grader = prepare::grader(options, &runner);
    let (setup, input) = match &args.game.target {
        Target::Lines(lines) => (
            rubric.as_ref().map_or_else(Setup::unscripted, Rubric::setup_for_lines),
            Input::Typed(lines.clone()),
        ),
        Target::Check(check) => {
            let rubric = match &mut rubric {
                Some(named) => named,
                None => rubric.insert(prepare::recognised_rubric(options, &grader, &project)?),
            };
            match rubric.script(check) {
                Some(script) if script.name == *check => {
                    (script.setup.clone(), script.input.clone())
                }
                _ => return judge_again(&grader, rubric, &submission, check, args),
            }
        }
    };
    let no_manifest = Manifest::default();
    let manifest = rubric.as_ref().map_or(&no_manifest, |rubric| &rubric.assignment.manifest);
    let program = prepare::program(&grader, &project, &manifest.build)?;
    let host = GameHost::new(&runner, &program, manifest.limits(), options.seed, 1);
    replay(&host, &setup, &input, args)?;
    Ok(Exit::Passed)
}

fn replay(host: &GameHost, setup: &Setup, input: &Input, args: &ReplayArgs) -> Result<()> {
    let seed = args.game.seed;
    let ending = match input {
        _ if args.play => {
            tell_what_was_typed(input);
            play_by_hand(host, setup, seed)?
        }
        Input::Piped(bytes) => pipe_again(host, setup, seed, bytes)?,
        Input::Typed(lines) => type_again(host, setup, seed, lines)?,
    };
    tell_ending(ending, host, setup)
}

fn pipe_again(host: &GameHost, setup: &Setup, seed: u32, input: &[u8]) -> Result<Ending> {
    let run = host.pipe(setup, seed, input, Pace::AtOnce)?.context("the program was not run")?;
    show(&printable(&format!("{}\n{}", first_lines(&run.output, MOST_LINES_SHOWN), run.errors)))?;
    Ok(run.ending)
}

fn type_again(host: &GameHost, setup: &Setup, seed: u32, lines: &[String]) -> Result<Ending> {
    let game = host.type_lines_once(setup, seed, lines)?.context("the program was not run")?;
    show(&(printable(&first_lines(&game.text(), MOST_LINES_SHOWN)) + "\n"))?;
    let mut may_be_another_game = host.may_lack_clock();
    if !may_be_another_game && !game.ending.is_broken() {
        // If the same seed gives another game now, it may have given another then.
        let twice_more = host.type_lines(setup, &[seed; 2], lines)?;
        may_be_another_game = twice_more.iter().any(|again| again.transcript.text() != game.text());
    }
    if may_be_another_game {
        tell(
            "note",
            "this program's randomness cannot be pinned, so this may not be the game that failed; the report shows the recorded one",
        );
    }
    Ok(game.ending)
}

/// A check that calls functions, or misses an outcome, has no game to show, so it is judged again.
fn judge_again(
    grader: &Grader,
    rubric: &Rubric,
    submission: &Submission,
    id: &CheckId,
    args: &ReplayArgs,
) -> Result<Exit> {
    ensure!(
        rubric.assignment.checks.iter().any(|check| check.id == *id),
        "{} has no check `{id}`; name the assignment with -a",
        rubric.assignment.title()
    );
    ensure!(!args.play, "`{id}` is not a game, so it cannot be played by hand");
    let report = grader.grade(rubric, submission, &args.path.to_string_lossy(), 1)?.for_student();
    let check = report
        .checks
        .iter()
        .find(|check| check.id == *id)
        .with_context(|| report.error.clone().unwrap_or_default())?;
    show(&format!("{} {id}: {}\n", check.label(), text::plain(check)))?;
    Ok(Exit::Passed)
}

fn tell_what_was_typed(graders_input: &Input) {
    if let Input::Typed(lines) = graders_input
        && !lines.is_empty()
    {
        let typed = clip(&lines.join(" / "), MOST_TYPED_CHARACTERS_SHOWN);
        tell("note", &format!("the grader typed: {typed}"));
    }
}
