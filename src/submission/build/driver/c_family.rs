//! A driver in C or C++.

use crate::submission::definitions::{mains_in, without_main};
use crate::submission::file::base_name;
use crate::submission::language::Language;
use crate::submission::source::Source;
use crate::text::{pattern, replace};

const NAME: &str = ".driver";

/// The driver after the student's chief file, as one unit. It can then use classes and static
/// functions that no header declares, and the compiler holds its declarations against the student's.
pub fn in_one_unit(
    language: Language,
    sources: &[Source],
    driver: &Source,
    end_mark: &str,
) -> Vec<Source> {
    let mut sources = without_mains(sources);
    let chief = sources[0].clone();
    sources[0].language = None;
    // What the chief file has included must not be included again, as it may have no guard.
    let is_there = |name: &str| {
        name.eq_ignore_ascii_case(chief.base_name())
            || included_by(&chief.text).any(|own| own == name)
    };
    let start = format!("#include \"{}\"\n", chief.name);
    sources.insert(0, unit(language, &start, driver, end_mark, is_there));
    sources
}

/// The driver as a unit of its own, for when a name of its own is also one of the student's.
pub fn apart(
    language: Language,
    sources: &[Source],
    driver: &Source,
    end_mark: &str,
) -> Vec<Source> {
    let mut sources = without_mains(sources);
    sources.insert(0, unit(language, "", driver, end_mark, |_| false));
    sources
}

/// A `char *` where the handout has a `const char *` changes no call.
pub fn without_const(source: &Source) -> Source {
    let code = source.code();
    let edits = pattern!(r"\bconst\b").find_iter(&code).map(|word| (word.range(), String::new()));
    Source { text: replace(&source.text, edits.collect()), ..source.clone() }
}

fn without_mains(sources: &[Source]) -> Vec<Source> {
    sources.iter().map(|source| Source { text: without_main(source), ..source.clone() }).collect()
}

fn include() -> &'static regex::Regex {
    pattern!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#)
}

/// The base names of the files that are included in quotes.
fn included_by(text: &str) -> impl Iterator<Item = &str> {
    include().captures_iter(text).map(|found| base_name(found.extract::<1>().1[0]))
}

/// `start`, and then the driver, made to print `end_mark` when its `main` returns or it calls `exit`.
fn unit(
    language: Language,
    start: &str,
    driver: &Source,
    end_mark: &str,
    is_there: impl Fn(&str) -> bool,
) -> Source {
    let code = driver.code();
    let mut edits = Vec::new();
    for main in mains_in(&code) {
        let guard = "__attribute__((cleanup(playgrade_end))) char playgrade_guard = 0;";
        edits.push((main.body.start..main.body.start, guard.to_owned()));
    }
    for call in pattern!(r"(?-u)\b(std::)?exit\s*\(").find_iter(&code) {
        edits.push((call.range(), "playgrade_exit(".into()));
    }
    let mut headers = String::new();
    for found in include().captures_iter(&driver.text) {
        let (name, directive) = (&found[1], found.get_match());
        // The student's file may have another name than the one that the driver includes.
        if !is_there(base_name(name)) && Language::of(name).is_none() {
            headers += &format!("#if __has_include(\"{name}\")\n#include \"{name}\"\n#endif\n");
        }
        edits.push((directive.range(), String::new()));
    }
    let text = format!(
        "{start}#include <stdio.h>\n#include <stdlib.h>\n{headers}\
         static void playgrade_end(char *unused) {{ (void)unused; fputs(\"{end_mark}\", stdout); }}\n\
         __attribute__((noreturn, unused)) static void playgrade_exit(int status) {{ playgrade_end(0); exit(status); }}\n\
         #line 1 {:?}\n{}",
        driver.base_name(),
        replace(&driver.text, edits)
    );
    Source { name: NAME.into(), text, language: Some(language) }
}
