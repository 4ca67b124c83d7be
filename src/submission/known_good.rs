//! A right program in each language, for telling the machine's faults from a student's.
//!
//! Each reads a line, keeps it in a file, reads it back and prints it. They use only what every
//! standard of their language has, because they are built with the assignment's flags.

use super::file::File;
use super::language::Language;
use super::project::{Executable, Project};
use super::source::Source;

const C: &str = r#"#include <stdio.h>
int main(void)
{
    char line[80];
    FILE *file = fopen("kept", "w+");
    if (!file || !fgets(line, 80, stdin) || fputs(line, file) < 0 || fseek(file, 0, SEEK_SET))
        return 1;
    return !fgets(line, 80, file) || fputs(line, stdout) < 0;
}
"#;

const CPP: &str = r#"#include <fstream>
#include <iostream>
#include <string>
int main()
{
    std::string line, kept;
    std::fstream file("kept", std::ios::in | std::ios::out | std::ios::trunc);
    std::cin >> line;
    file << line << std::endl;
    file.seekg(0);
    file >> kept;
    std::cout << kept << std::endl;
}
"#;

const PYTHON: &str = r#"import random, time
with open("kept", "w") as file:
    file.write(input())
print(open("kept").read())
"#;

const JAVA: &str = r#"import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

final class Main {
    public static void main(String[] args) throws Exception {
        Path file = Paths.get("kept");
        Files.write(file, new java.util.Scanner(System.in).nextLine().getBytes("UTF-8"));
        System.out.println(Files.readAllLines(file).get(0));
    }
}
"#;

const JAVASCRIPT: &str = r#"const files = require("fs").promises;
const lines = require("readline").createInterface({ input: process.stdin });
lines.once("line", async (line) => {
  await files.writeFile("kept", line);
  console.log(await files.readFile("kept", "utf8"));
  lines.close();
});
"#;

const RUST: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    std::fs::write("kept", line).unwrap();
    print!("{}", std::fs::read_to_string("kept").unwrap());
}
"#;

const SHELL: &str = "#!/bin/sh\nread -r line\necho \"$line\" >kept\ncat kept\n";

pub fn program(language: Language) -> Project {
    let (name, text) = match language {
        Language::C => ("main.c", C),
        Language::Cpp => ("main.cpp", CPP),
        Language::Python => ("main.py", PYTHON),
        Language::Java => ("Main.java", JAVA),
        Language::JavaScript => ("main.js", JAVASCRIPT),
        Language::Rust => ("main.rs", RUST),
        Language::Executable => {
            let script = File { name: "main.sh".into(), bytes: SHELL.into() };
            return Project::prebuilt(Executable::Copied(script));
        }
    };
    let source = Source { name: name.into(), text: text.into(), language: Some(language) };
    Project::of_sources(language, vec![source])
}
