//! The C code that calls each of the handout's functions, however the student has declared it.

use crate::judge::functions::{Function, copy_cells, declared_parameters};
use crate::submission::{Language, Project};

pub struct Signature {
    pub name: &'static str,
    declaration: &'static str,
    /// The length of each array that it takes. In a call's cells, one array follows the other.
    array_lengths: &'static [usize],
    /// Its answer is what it returns, and not what it leaves in its array.
    returns_answer: bool,
}

pub const SIGNATURES: [Signature; 3] = [
    Signature {
        name: "initialize_secret",
        declaration: "void initialize_secret(int secret[])",
        array_lengths: &[10],
        returns_answer: false,
    },
    Signature {
        name: "read_guess",
        declaration: "void read_guess(int guess[])",
        array_lengths: &[4],
        returns_answer: false,
    },
    Signature {
        name: "no_match",
        declaration: "bool no_match(int secret[], int guess[])",
        array_lengths: &[10, 4],
        returns_answer: true,
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    CArray,
    StdVector,
    StdArray,
}

/// The containers of a function's first and second parameters.
type Containers = [Container; 2];

pub fn wanted(project: &Project) -> Vec<Function> {
    let mut functions = Vec::new();
    for signature in &SIGNATURES {
        let mut choices = vec![declared_containers(&declared_parameters(project, signature.name))];
        choices.extend(containers_behind_a_typedef(project));
        let mut adapters: Vec<String> =
            choices.into_iter().map(|containers| adapter(signature, containers)).collect();
        adapters.dedup();
        let Signature { name, declaration, .. } = *signature;
        functions.push(Function { name, declaration, adapters });
    }
    functions
}

fn declared_containers(parameters: &str) -> Containers {
    let mut containers = [Container::CArray; 2];
    // The comma in `array<int, 4>` starts no parameter, and the piece after it has no `int`.
    let parameters = parameters.split(',').filter(|piece| piece.contains("int"));
    for (container, parameter) in containers.iter_mut().zip(parameters) {
        if parameter.contains("vector") {
            *container = Container::StdVector;
        } else if parameter.contains("array<") || parameter.contains("array <") {
            *container = Container::StdArray;
        }
    }
    containers
}

/// A typedef hides the container, so each one that the program mentions is worth a try.
fn containers_behind_a_typedef(project: &Project) -> Vec<Containers> {
    if project.language != Language::Cpp {
        return Vec::new();
    }
    let mut choices = vec![[Container::CArray; 2]];
    for (word, container) in [("vector", Container::StdVector), ("<array>", Container::StdArray)] {
        if project.sources.iter().any(|source| source.text.contains(word)) {
            choices.push([container; 2]);
        }
    }
    choices
}

/// Copies the cells into the containers `pg_0` and `pg_1`, and calls the function.
fn adapter(signature: &Signature, containers: Containers) -> String {
    let mut code = String::new();
    let mut first_cell = 0;
    for (number, &length) in signature.array_lengths.iter().enumerate() {
        code += &declare(containers[number], number, length);
        let (element, cell) =
            (format!("pg_{number}[pg_at]"), format!("pg_cells[{first_cell} + pg_at]"));
        code += &copy_cells(&length.to_string(), &element, &cell);
        first_cell += length;
    }
    let name = signature.name;
    if signature.returns_answer {
        code += &format!("return {name}(pg_0, pg_1) ? 1 : 0;\n");
    } else {
        let copy_back = copy_back(containers[0], signature.array_lengths[0]);
        code += &format!("{name}(pg_0);\n{copy_back}return 0;\n");
    }
    format!("\n{code}#undef pg_0\n#undef pg_1\n")
}

fn declare(container: Container, number: usize, length: usize) -> String {
    match container {
        // It has room after it, so that a write past its end harms nothing.
        Container::CArray => format!(
            "static struct {{ int pg_used[{length}], pg_spare[64]; }} pg_room{number};\n\
             #define pg_{number} pg_room{number}.pg_used\n"
        ),
        Container::StdVector => format!("std::vector<int> pg_{number}({length});\n"),
        Container::StdArray => format!("std::array<int, {length}> pg_{number};\n"),
    }
}

/// Copies `pg_0` back into the cells.
fn copy_back(container: Container, length: usize) -> String {
    let count = length.to_string();
    if container != Container::StdVector {
        return copy_cells(&count, "pg_cells[pg_at]", "pg_0[pg_at]");
    }
    // A function that appends to its vector leaves its answer at the end.
    let from_the_end = format!("pg_0[pg_0.size() - {length} + pg_at]");
    format!("if (pg_0.size() >= {length}) {}", copy_cells(&count, "pg_cells[pg_at]", &from_the_end))
}

#[test]
fn each_parameter_has_its_own_container() {
    assert_eq!(
        declared_containers("std::array<int, 10> &secret, vector<int> guess)"),
        [Container::StdArray, Container::StdVector]
    );
    assert_eq!(declared_containers("int *guess)"), [Container::CArray; 2]);
}
