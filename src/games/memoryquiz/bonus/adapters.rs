//! Ways to call the student's `checkRandomGrid`. The handout does not give the type of its grid.

use crate::judge::functions::{Function, copy_cells, declared_parameters};
use crate::submission::{Language, Project, Source};
use crate::text::pattern;

pub const NAME: &str = "checkRandomGrid";

/// A call's numbers are the size, and then the cards row by row.
const SIZE: &str = "pg_cells[0]";
/// The rows and columns of the array that `getRandomGrid` fills.
const HANDOUT_WIDTH: &str = "256";
const LARGEST_SIZE: &str = "8";
/// The declaration may name a `typedef`, so the first few arrays in the code are tried too.
const WIDTHS_FROM_CODE: usize = 2;

/// One type that the grid may have.
struct GridVariable {
    /// C code that declares `pg_grid`.
    declaration: String,
    /// The largest size that fits in it, as a C expression.
    width: String,
}

pub fn function(project: &Project) -> Function {
    let parameters = declared_parameters(project, NAME);
    let code: String = if parameters.is_empty() {
        String::new()
    } else {
        project.sources.iter().map(Source::code).collect()
    };
    let variables = grid_variables(&parameters, &code, project.language);
    let mut adapters: Vec<String> =
        variables.iter().map(|grid| adapter(grid, &parameters)).collect();
    adapters.dedup();
    Function {
        name: NAME,
        declaration: "bool checkRandomGrid(int grid[256][256], int size)",
        adapters,
    }
}

/// The likeliest first.
fn grid_variables(parameters: &str, code: &str, language: Language) -> Vec<GridVariable> {
    let mut widths = array_widths(parameters);
    widths.extend(array_widths(code).into_iter().take(WIDTHS_FROM_CODE));
    widths.push(HANDOUT_WIDTH);
    let mut variables: Vec<GridVariable> =
        widths.iter().map(|width| array(width, parameters)).collect();
    let takes_pointers =
        parameters.contains("**") || parameters.contains("[]") && !parameters.contains("][");
    variables.insert(if takes_pointers { 0 } else { variables.len() }, pointers_to_rows());
    if language == Language::Cpp && code.contains("vector") {
        let takes_vectors = parameters.contains("vector");
        variables.insert(if takes_vectors { 0 } else { variables.len() }, vectors());
    }
    variables
}

/// The `N` of each `grid[..][N]` or `(*grid)[N]`.
fn array_widths(code: &str) -> Vec<&str> {
    let arrays = pattern!(r"(?-u)[\])]\s*\[([\w +*-]+)\]").captures_iter(code);
    arrays.filter_map(|array| array.get(1)).map(|width| width.as_str()).collect()
}

fn array(width: &str, parameters: &str) -> GridVariable {
    // As in `(int size, int grid[size][size])`.
    if is_parameter(width, parameters) {
        return GridVariable {
            declaration: format!("int pg_grid[{SIZE}][{SIZE}];"),
            width: SIZE.into(),
        };
    }
    // A C++ reference to an array needs the exact number of rows.
    let rows = if parameters.contains('&') { width } else { HANDOUT_WIDTH };
    GridVariable {
        declaration: format!("static int pg_grid[{rows}][{width}];"),
        width: width.into(),
    }
}

fn is_parameter(name: &str, parameters: &str) -> bool {
    let mut scalars = parameters.split(',').filter(|parameter| !parameter.contains('['));
    scalars.any(|parameter| parameter.replace(')', " ").split_whitespace().last() == Some(name))
}

fn pointers_to_rows() -> GridVariable {
    let declaration = format!(
        "static int pg_rows[{LARGEST_SIZE}][{LARGEST_SIZE}]; int *pg_grid[{LARGEST_SIZE}]; {}",
        copy_cells(LARGEST_SIZE, "pg_grid[pg_at]", "pg_rows[pg_at]").trim_end()
    );
    GridVariable { declaration, width: LARGEST_SIZE.into() }
}

fn vectors() -> GridVariable {
    let declaration =
        format!("std::vector<std::vector<int> > pg_grid({SIZE}, std::vector<int>({SIZE}));");
    GridVariable { declaration, width: LARGEST_SIZE.into() }
}

/// A grid that is too large for the student's array counts as accepted.
fn adapter(GridVariable { declaration, width }: &GridVariable, parameters: &str) -> String {
    let is_size_first =
        pattern!(r"(?-u)^\s*(const +)?(int|unsigned|size_t)( +\w+)*\s*,").is_match(parameters);
    let arguments =
        if is_size_first { format!("{SIZE}, pg_grid") } else { format!("pg_grid, {SIZE}") };
    // The cells come as one list, row after row, behind the size.
    let (row, column) = (format!("pg_at / {SIZE}"), format!("pg_at % {SIZE}"));
    let cell = format!("pg_grid[{row}][{column}]");
    let fill_grid = copy_cells(&format!("{SIZE} * {SIZE}"), &cell, "pg_cells[1 + pg_at]");
    format!(
        "{declaration} if ({SIZE} > (int)({width})) return 1;\n{fill_grid}return {NAME}({arguments}) ? 1 : 0;"
    )
}

#[test]
fn the_declared_type_is_tried_first() {
    for (parameters, start) in [
        ("int grid[][MAX], int size)", "static int pg_grid[256][MAX];"),
        ("int n, int grid[n][n])", "int pg_grid[pg_cells[0]][pg_cells[0]];"),
        ("int **grid, int size)", "static int pg_rows[8][8];"),
    ] {
        let variables = grid_variables(parameters, "", Language::C);
        assert!(variables[0].declaration.starts_with(start), "{parameters}");
    }
}
