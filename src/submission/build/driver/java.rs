//! A driver in Java. It and all the student's classes are put in one package, the unnamed one.

use std::collections::BTreeSet;

use crate::submission::build::java::{outer_class_names, package_of};
use crate::submission::definitions::{mains_in, renamed, without_main};
use crate::submission::source::Source;
use crate::text::{pattern, replace};

/// Closes the `try` that is put around the body of the driver's `main`. A crash prints no mark.
const END_OF_MAIN: &str = "} catch (Throwable crash) { PlaygradeEnd.hasCrashed = true; throw crash; } \
    finally { if (!PlaygradeEnd.hasCrashed) PlaygradeEnd.mark(); } ";

pub fn joined(sources: &[Source], driver: &Source, end_mark: &str) -> Vec<Source> {
    let all = || sources.iter().chain([driver]);
    let packages: BTreeSet<String> = all().filter_map(package_of).collect();
    let classes: BTreeSet<String> = sources.iter().flat_map(outer_class_names).collect();
    let mut driver = Source { text: marking_its_end(driver, end_mark), ..driver.clone() };
    // Both are often called `Main`.
    for class in outer_class_names(&driver).iter().filter(|class| classes.contains(*class)) {
        driver = renamed(&driver, class, &format!("{class}Driver"));
    }
    driver.name = format!(".driver/{}", driver.base_name());
    let students =
        sources.iter().map(|source| Source { text: without_main(source), ..source.clone() });
    [driver].into_iter().chain(students).map(|source| without_packages(source, &packages)).collect()
}

/// If javac misses a class whose static methods the driver calls: the sources with the student's
/// chief class under that name. In Java, a file of another name holds a class of another name.
pub fn with_class_renamed(sources: &[Source], complaint: &str) -> Option<Vec<Source>> {
    let wanted = &pattern!(r"symbol: +variable (\p{Lu}\w*)").captures(complaint)?[1];
    let own = outer_class_names(&sources[0]).into_iter().next().filter(|own| own != wanted)?;
    Some(sources.iter().map(|source| renamed(source, &own, wanted)).collect())
}

fn without_packages(source: Source, packages: &BTreeSet<String>) -> Source {
    let code = source.code();
    let mut edits: Vec<_> = pattern!(r"\bpackage[ \t]+[\w.]+[ \t]*;")
        .find_iter(&code)
        .map(|line| (line.range(), String::new()))
        .collect();
    for import in pattern!(r"\bimport[ \t]+([\w.]+)\.(\w+|\*)[ \t]*;").captures_iter(&code) {
        if packages.contains(&import[1]) {
            edits.push((import.get_match().range(), String::new()));
        }
    }
    Source { text: replace(&source.text, edits), ..source }
}

fn marking_its_end(driver: &Source, end_mark: &str) -> String {
    let code = driver.code();
    let mut edits = Vec::new();
    for main in mains_in(&code) {
        edits.push((main.body.start..main.body.start, " try {".to_owned()));
        edits.push((main.body.end..main.body.end, END_OF_MAIN.into()));
    }
    for call in pattern!(r"(?-u)\bSystem\s*\.\s*exit\b").find_iter(&code) {
        edits.push((call.range(), "PlaygradeEnd.exit".into()));
    }
    // The driver may have replaced `System.out`, to read what the student's code prints.
    format!(
        "{}\nclass PlaygradeEnd {{ static boolean hasCrashed;\n\
         static void mark() {{ System.out.flush(); java.io.PrintStream out = new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)); out.print(\"{end_mark}\"); out.flush(); }}\n\
         static void exit(int status) {{ mark(); System.exit(status); }}\n}}\n",
        replace(&driver.text, edits)
    )
}
