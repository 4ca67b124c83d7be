//! Making calls through the harness, and reading its answers.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::play::{GameHost, Setup, what_went_wrong};
use crate::submission::Program;
use crate::terminal::Limits;
use crate::transcript::Ending;
use crate::verdict::{Status, Verdict};

/// A few calls in C take milliseconds, and a runaway's games have already cost their share.
const TIME_FOR_CALLS: Duration = Duration::from_secs(1);
/// Each answer starts with one random number from this range, so that nothing that the student's
/// function prints can be taken for an answer.
const MARKS: Range<i32> = 100_000_000..1_000_000_000;

/// How one function is reached.
pub(super) enum Callable {
    /// Through the game's own build, as the harness's function with this number.
    InGame(usize),
    /// Through a build of its own.
    Apart(Box<Program>),
    /// It is not, for this reason.
    No(String),
}

/// The functions that the judges asked for, by name. Empty unless the program is C or C++ source.
#[derive(Default)]
pub struct Callables(BTreeMap<&'static str, Callable>);

/// What one call returned, and what it left in its first ten cells.
#[derive(Debug, PartialEq)]
pub struct Answer {
    pub returned: bool,
    pub cells: Vec<i32>,
}

/// The verdict of a check that calls functions, for a program in another language.
pub fn skipped() -> Verdict {
    Verdict::new(Status::Skipped, "only for C and C++ source")
}

impl Callables {
    pub(super) fn insert(&mut self, name: &'static str, callable: Callable) {
        self.0.insert(name, callable);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Why `name` cannot be called, if it cannot.
    pub fn obstacle(&self, name: &str) -> Option<&str> {
        match self.0.get(name)? {
            Callable::No(why) => Some(why),
            _ => None,
        }
    }

    /// Calls `name` once for each row of cells, typing `lines` when it asks. Gives the answers
    /// that came, and what went wrong if not all did.
    pub fn call(
        &self,
        host: &GameHost,
        name: &str,
        rows: &[Vec<i32>],
        lines: &[String],
    ) -> Result<(Vec<Answer>, Option<String>)> {
        let (program, number) = match &self.0[name] {
            Callable::InGame(number) => (host.program, *number),
            Callable::Apart(program) => (&**program, 0),
            Callable::No(why) => return Ok((Vec::new(), Some(why.clone()))),
        };
        let (mark, seed) = (rand::random_range(MARKS), host.first_seed(name));
        let limits = Limits {
            cpu: host.limits.cpu.min(TIME_FOR_CALLS),
            wall: host.limits.wall.min(TIME_FOR_CALLS),
            ..host.limits
        };
        let env = vec![("PLAYGRADE_CALLS".into(), request(mark, seed, number, rows))];
        let setup = Setup { env, limits: Some(limits), ..Setup::unscripted() };
        let run = host
            .for_program(program)
            .type_lines_once(&setup, seed, lines)?
            .context("the harness was not run")?;
        let answers: Vec<Answer> =
            run.text().lines().filter_map(|line| answer_in(line, mark)).collect();
        if answers.len() >= rows.len() {
            return Ok((answers, None));
        }
        let what = match what_went_wrong(run.ending, &limits) {
            Some(what) => what,
            None if run.ending == Ending::Waiting => {
                "it waits for more input than it should".into()
            }
            None => "it ends the program".into(),
        };
        Ok((answers, Some(format!("when `{name}` is called, {what}"))))
    }
}

/// The calls, in the form that `harness.c` reads.
fn request(mark: i32, seed: u32, function: usize, rows: &[Vec<i32>]) -> String {
    // The harness reads the seed into an `int`.
    let mut request = format!("{mark} {} {function} ", seed >> 2);
    for row in rows {
        request += &format!("{} ", row.len());
        for cell in row {
            request += &format!("{cell} ");
        }
    }
    request
}

fn answer_in(line: &str, mark: i32) -> Option<Answer> {
    let after_mark = line.strip_prefix(&format!("{mark} "))?;
    let mut numbers = after_mark.split(' ').filter_map(|number| number.parse::<i32>().ok());
    Some(Answer { returned: numbers.next()? != 0, cells: numbers.collect() })
}

#[test]
fn only_a_line_with_the_mark_is_an_answer() {
    assert_eq!(request(77, 8, 1, &[vec![4, -5]]), "77 2 1 2 4 -5 ");
    assert_eq!(answer_in("77 1 4 -5", 77), Some(Answer { returned: true, cells: vec![4, -5] }));
    assert_eq!(answer_in("7 1 4 -5", 77), None);
}
