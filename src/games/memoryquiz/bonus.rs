//! The bonus, `check-grid`: the student's `checkRandomGrid`, called on right and wrong grids.

use anyhow::Result;
use playgrade::{check_random_grid, random_grid};

use crate::judge::functions::{Callables, Function, declared_parameters, skipped};
use crate::play::GameHost;
use crate::submission::{Language, Project};
use crate::text::pattern;
use crate::verdict::Verdict;

const NAME: &str = "checkRandomGrid";

/// The cells are the size, then the cards row by row.
const SIZE: &str = "pg_cells[0]";

pub fn wanted(project: &Project) -> Function {
    let declared = declared_parameters(project, NAME);
    let code: String = project
        .sources
        .iter()
        .filter(|_| !declared.is_empty())
        .map(|source| source.code())
        .collect();
    // The handout does not give the array's width, so it is taken from the declaration.
    let width = pattern!(r"(?-u)[\])]\s*\[([\w +*-]+)\]");
    let widths = width
        .captures_iter(&declared)
        .chain(width.captures_iter(&code).take(2))
        .map(|found| found[1].to_owned());
    let is_parameter = |width: &str| {
        declared.split(',').any(|part| {
            !part.contains('[') && part.replace(')', " ").split_whitespace().last() == Some(width)
        })
    };
    let fixed = |width: String| match is_parameter(&width) {
        true => (format!("int pg_grid[{SIZE}][{SIZE}];"), SIZE.to_owned()),
        false => {
            let rows = if declared.contains('&') { &width } else { "256" };
            (format!("static int pg_grid[{rows}][{width}];"), width)
        }
    };
    let mut grids: Vec<(String, String)> = widths.chain(["256".into()]).map(fixed).collect();
    let rows = "static int pg_rows[8][8]; int *pg_grid[8]; for (pg_at = 0; pg_at < 8; pg_at++) pg_grid[pg_at] = pg_rows[pg_at];";
    grids.insert(
        if declared.contains("**") || !declared.contains("][") && declared.contains("[]") {
            0
        } else {
            grids.len()
        },
        (rows.into(), "8".into()),
    );
    if project.language == Language::Cpp && code.contains("vector") {
        let vectors =
            format!("std::vector<std::vector<int> > pg_grid({SIZE}, std::vector<int>({SIZE}));");
        grids.insert(
            if declared.contains("vector") { 0 } else { grids.len() },
            (vectors, "8".into()),
        );
    }
    let size_first =
        pattern!(r"(?-u)^\s*(const +)?(int|unsigned|size_t)( +\w+)*\s*,").is_match(&declared);
    let arguments =
        if size_first { format!("{SIZE}, pg_grid") } else { format!("pg_grid, {SIZE}") };
    let adapter = |(grid, width): (String, String)| {
        format!(
            "{grid} if ({SIZE} > (int)({width})) return 1;\n\
             for (pg_at = 0; pg_at < {SIZE} * {SIZE}; pg_at++) pg_grid[pg_at / {SIZE}][pg_at % {SIZE}] = pg_cells[1 + pg_at];\n\
             return {NAME}({arguments}) ? 1 : 0;"
        )
    };
    let mut adapters: Vec<String> = grids.into_iter().map(adapter).collect();
    adapters.dedup();
    Function {
        name: NAME,
        declaration: "bool checkRandomGrid(int grid[256][256], int size)",
        adapters,
    }
}

/// Changes that spoil a grid: which card becomes which, once for each entry.
const SPOILERS: [&[(i32, i32)]; 13] = [
    &[(8, 9)],
    &[(1, 0)],
    &[(3, -1)],
    // Out of range, though still in pairs.
    &[(8, 9), (8, 9)],
    &[(1, 0), (1, 0)],
    // One card three times, then four times.
    &[(2, 1)],
    &[(8, 7)],
    &[(7, 8)],
    &[(5, 4), (5, 4)],
    &[(8, 1), (8, 1)],
    // With the right sum.
    &[(1, 2), (8, 7)],
    &[(3, 4), (3, 4), (6, 5), (6, 5)],
    &[(1, 0), (1, 0), (8, 9), (8, 9)],
];

fn trials(host: &GameHost) -> Vec<Vec<Vec<i32>>> {
    let mut deals = host.seeds(NAME).map(|seed| random_grid(4, seed.into()));
    let mut grids: Vec<_> = deals.by_ref().take(6).collect();
    for (changes, mut grid) in SPOILERS.into_iter().zip(deals.by_ref()) {
        for &(from, to) in changes {
            grid.iter_mut()
                .flatten()
                .filter(|card| **card == from)
                .take(1)
                .for_each(|card| *card = to);
        }
        grids.push(grid);
    }
    // A wrong card in each place in turn, for a loop that stops short.
    for (place, mut grid) in (0..16).zip(deals) {
        grid[place / 4][place % 4] = grid[place / 4][place % 4] % 8 + 1;
        grids.push(grid);
    }
    grids
}

/// The verdict, and a note if larger grids are judged otherwise.
pub fn judge(host: &GameHost, callables: &Callables) -> Result<(Verdict, Option<String>)> {
    if callables.is_empty() {
        return Ok((skipped(), None));
    }
    let cells = |grid: &Vec<Vec<i32>>| [vec![grid.len() as i32], grid.concat()].concat();
    let ask = |grid| {
        callables
            .call(host, NAME, &[cells(grid)], &[])
            .map(|(answers, problem)| (answers.first().map(|answer| answer.returned), problem))
    };
    let grids = trials(host);
    let (answers, _) =
        callables.call(host, NAME, &grids.iter().map(cells).collect::<Vec<_>>(), &[])?;
    for (at, grid) in grids.iter().enumerate() {
        let truth = check_random_grid(grid, 4);
        if answers.get(at).is_some_and(|answer| answer.returned == truth.is_ok()) {
            continue;
        }
        // Once more on its own: a function that is called once in a game may keep a global tally.
        let what = match (ask(grid)?, &truth) {
            ((Some(accepted), _), _) if accepted == truth.is_ok() => continue,
            ((_, Some(problem)), _) if callables.obstacle(NAME).is_some() => {
                return Ok((Verdict::failed(problem), None));
            }
            ((_, Some(problem)), _) => format!("{problem}; the grid was"),
            (_, Ok(())) => format!("`{NAME}` rejects this valid grid"),
            (_, Err(why)) => format!("`{NAME}` accepts this grid, though {why}"),
        };
        let rows: Vec<String> =
            grid.iter().map(|row| row.iter().map(|card| format!("{card:3}")).collect()).collect();
        return Ok((Verdict::failed(format!("{what}:\n{}", rows.join("\n"))), None));
    }
    let larger = [random_grid(6, 1), random_grid(8, 1)];
    let rejects_larger = ask(&larger[0])?.0 != Some(true) || ask(&larger[1])?.0 != Some(true);
    let note = format!(
        "`{NAME}` does not accept valid grids of size 6 and 8, whose cards run to size*size/2. The bonus is scored at size 4."
    );
    Ok((Verdict::passed(), rejects_larger.then_some(note)))
}
