//! Calling a student's own C or C++ functions.
//!
//! A few lines are added to the end of the student's file, where static functions and any
//! compatible signature are in reach. They run before `main`, and only when the environment asks,
//! so one build is both the game and the harness, and `main` is left exactly as it was.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

use super::endings::trouble;
use super::table::{Setup, Table};
use super::verdict::{Status, Verdict};
use crate::submission::{Build, Builder, Options, Program, Purpose, Source, Work};
use crate::terminal::Limits;
use crate::transcript::Ending;

pub struct Function {
    pub name: &'static str,
    /// The handout's declaration, for messages.
    pub declaration: &'static str,
    /// Ways to call it, the likeliest first. Each is the body of `int call(int *pg_cells)`.
    pub adapters: Vec<String>,
}

enum Callable {
    /// Through the game's own build, as the harness's function with this number.
    Together(usize),
    Apart(Box<Program>),
    /// Why not.
    No(String),
}

/// Empty for a program that is not C or C++ source.
#[derive(Default)]
pub struct Callables(BTreeMap<&'static str, Callable>);

/// What one call returned, and what it left in its first cells.
pub struct Answer {
    pub returned: bool,
    pub cells: Vec<i32>,
}

/// Builds the game, and a way to call each function. No function stops the game being built.
pub fn build(
    builder: &Builder,
    work: &Work,
    options: &Options,
    functions: Vec<Function>,
) -> Result<(Build, Callables)> {
    let code: Vec<String> =
        work.sources.iter().filter(|_| !functions.is_empty()).map(Source::code).collect();
    let mentions = |code: &str, name: &str| identifiers(code).any(|word| word == name);
    let (named, missing): (Vec<_>, Vec<_>) =
        functions.into_iter().partition(|f| code.iter().any(|code| mentions(code, f.name)));
    let mut callables: BTreeMap<_, _> =
        missing.iter().map(|f| (f.name, Callable::No(absence(f, &code)))).collect();
    // The harness's own warnings must not be errors, and the student's must stay so.
    let lenient = options.lenient();
    let with_harness = |file: usize, adapters: &[&String]| {
        let mut sources = work.sources.clone();
        sources[file].text += &harness(adapters);
        builder.build_sources(work, &sources, lenient.as_ref().unwrap_or(options), Purpose::Play)
    };
    if !named.is_empty()
        && lenient.is_none()
        && let game @ Build::Ready(_) =
            with_harness(0, &named.iter().map(|f| &f.adapters[0]).collect::<Vec<_>>())?
    {
        callables.extend(
            named.iter().enumerate().map(|(number, f)| (f.name, Callable::Together(number))),
        );
        return Ok((game, Callables(callables)));
    }
    let game = builder.build(work, options)?;
    for function in named.iter().filter(|_| matches!(game, Build::Ready(_))) {
        let compiled = |&file: &usize| {
            work.sources[file].language.is_some()
                && (file == 0 || mentions(&code[file], function.name))
        };
        let mut callable = Callable::No(format!(
            "`{}` cannot be called as `{}`",
            function.name, function.declaration
        ));
        for (file, adapter) in (0..code.len())
            .filter(compiled)
            .flat_map(|file| function.adapters.iter().map(move |a| (file, a)))
        {
            if let Build::Ready(program) = with_harness(file, &[adapter])? {
                callable = Callable::Apart(program.into());
                break;
            }
        }
        callables.insert(function.name, callable);
    }
    Ok((game, Callables(callables)))
}

/// The verdict of a check that calls functions, for a program in another language.
pub fn skipped() -> Verdict {
    Verdict::new(Status::Skipped, "only for C and C++ source")
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

fn absence(function: &Function, code: &[String]) -> String {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let mut names = code.iter().flat_map(|code| identifiers(code));
    match names.find(|name| strsim::levenshtein(&plain(name), &plain(function.name)) <= 1) {
        Some(near) => {
            format!("`{}` is missing (there is a `{near}`; the name must match)", function.name)
        }
        None => format!("`{}` is missing", function.name),
    }
}

/// The parameters of each declaration of, or call to, `name`.
pub fn parameter_lists(work: &Work, name: &str) -> Vec<String> {
    let lists = |code: String| -> Vec<String> {
        let after = code.split(name).skip(1).filter_map(|rest| rest.trim_start().strip_prefix('('));
        after.map(|rest| rest.split([';', '{']).next().unwrap_or_default().into()).collect()
    };
    work.sources.iter().flat_map(|source| lists(source.code())).collect()
}

fn harness(adapters: &[&String]) -> String {
    let mut text = include_str!("harness.c").to_owned();
    let cases = adapters
        .iter()
        .enumerate()
        .map(|(number, body)| format!("if (pg_function == {number}) {{ {body} }}\n"));
    text = text.replace("/* ADAPTERS */", &cases.collect::<String>());
    // Only when needed: a header added after the student's code could clash with its names.
    let headers =
        ["vector", "array"].into_iter().filter(|header| text.contains(&format!("std::{header}<")));
    format!(
        "\n\n{}{text}",
        headers.map(|header| format!("#include <{header}>\n")).collect::<String>()
    )
}

impl Callables {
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
        table: &Table,
        name: &str,
        rows: &[Vec<i32>],
        lines: &[String],
    ) -> Result<(Vec<Answer>, Option<String>)> {
        let (program, number) = match &self.0[name] {
            Callable::Together(number) => (table.program, *number),
            Callable::Apart(program) => (&**program, 0),
            Callable::No(why) => return Ok((Vec::new(), Some(why.clone()))),
        };
        // Nothing that the function prints can be taken for an answer.
        let mark = rand::random_range(100_000_000..1_000_000_000);
        let seed: Vec<u32> = table.seeds(name).take(1).collect();
        let cells =
            rows.iter().flat_map(|row| [row.len() as i32].into_iter().chain(row.iter().copied()));
        let request = [mark, (seed[0] >> 2) as i32, number as i32].into_iter().chain(cells);
        let env =
            vec![("PLAYGRADE_CALLS".into(), request.map(|number| format!("{number} ")).collect())];
        // A few calls in C take milliseconds, and a runaway's games have already cost their share.
        let brief = Duration::from_secs(1);
        let limits = Limits {
            cpu: table.limits.cpu.min(brief),
            wall: table.limits.wall.min(brief),
            ..table.limits
        };
        let setup = Setup { env, limits: Some(limits), ..Setup::game() };
        let game = table.with(program).type_lines(&setup, &seed, lines)?.remove(0).transcript;
        let answer = |line: &str| {
            let mut numbers = line
                .strip_prefix(&format!("{mark} "))?
                .split(' ')
                .filter_map(|number| number.parse().ok());
            Some(Answer { returned: numbers.next()? != 0, cells: numbers.collect() })
        };
        let answers: Vec<Answer> = game.text().lines().filter_map(answer).collect();
        let problem = (answers.len() < rows.len()).then(|| {
            let ended = if game.ending == Ending::Waiting {
                "it waits for more input than it should"
            } else {
                "it ends the program"
            };
            format!(
                "when `{name}` is called, {}",
                trouble(game.ending, &limits).unwrap_or(ended.into())
            )
        });
        Ok((answers, problem))
    }
}
