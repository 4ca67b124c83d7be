//! Precompiled C++ headers, which a class's programs share.
//!
//! Reading `<iostream>` is half of a small program's build. A header is only ever precompiled for a
//! program that includes it itself, before any code of its own, so a missing `#include` still fails.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

use super::compilers::{CompilerAnswer, Compilers};
use crate::submission::language::Language;
use crate::submission::source::Source;
use crate::terminal::Scratch;
use crate::text::pattern;

/// The headers that are slow to read. The library's own, so their order makes no difference.
const SLOW_HEADERS: [&str; 12] = [
    "algorithm",
    WHOLE_LIBRARY,
    "chrono",
    "cmath",
    "fstream",
    "iomanip",
    "iostream",
    "map",
    "random",
    "set",
    "sstream",
    "vector",
];
/// C's headers that may come before those. Any other name with a dot may be the course's own.
const C_HEADERS: [&str; 7] =
    ["assert.h", "ctype.h", "math.h", "stdio.h", "stdlib.h", "string.h", "time.h"];
/// Precompiling waits until the builds that wanted it could have paid for it. A further set of
/// headers costs more than `<iostream>` alone, and saves less.
const BUILDS_BEFORE_THE_FIRST: usize = 4;
const BUILDS_BEFORE_ANOTHER: usize = 12;
/// GCC's header that includes all the others. Reading it takes half as long as precompiling it.
const WHOLE_LIBRARY: &str = "bits/stdc++.h";
const BUILDS_BEFORE_THE_WHOLE_LIBRARY: usize = 2;
/// Each takes 20 to 100 MB of the scratch disk.
const MOST_PRECOMPILED: usize = 8;
const HEADER: &str = "playgrade-headers.h";

type Headers = BTreeSet<&'static str>;

#[derive(Default)]
pub struct Precompiled {
    /// By the compiler's flags, which must be the same for a header and for what uses it.
    by_flags: Mutex<BTreeMap<Vec<String>, Shelf>>,
}

#[derive(Default)]
struct Shelf {
    times_wanted: BTreeMap<Headers, usize>,
    /// `None` while it is being made, and for good if that failed.
    made: BTreeMap<Headers, Option<Scratch>>,
}

impl Precompiled {
    /// A header to give to `-include`, if one is ready that holds only what `source` starts with.
    pub fn header_for(
        &self,
        compilers: &Compilers,
        source: &Source,
        flags: &[String],
    ) -> Option<PathBuf> {
        let wanted = leading_slow_headers(source);
        let to_make = self.shelves().entry(flags.into()).or_default().next_to_make(&wanted);
        // The lock is not held meanwhile, so other builds go on without it.
        if let Some(headers) = to_make {
            let folder = precompile(compilers, &headers, flags).ok().flatten();
            self.shelves().get_mut(flags)?.made.insert(headers, folder);
        }
        self.shelves().get(flags)?.best_for(&wanted)
    }

    fn shelves(&self) -> MutexGuard<'_, BTreeMap<Vec<String>, Shelf>> {
        self.by_flags.lock().expect("no build panicked")
    }
}

impl Shelf {
    /// Counts a wish for `wanted`. Gives the headers that are now worth making, and claims them.
    fn next_to_make(&mut self, wanted: &Headers) -> Option<Headers> {
        // `<iostream>` alone comes first, because it serves nearly everyone.
        let mut candidates = Vec::new();
        if wanted.contains("iostream") && wanted.len() > 1 {
            candidates.push(Headers::from(["iostream"]));
        }
        if !wanted.is_empty() {
            candidates.push(wanted.clone());
        }
        for headers in &candidates {
            *self.times_wanted.entry(headers.clone()).or_default() += 1;
        }
        let to_make = candidates.into_iter().find(|headers| self.is_worth_making(headers))?;
        self.made.insert(to_make.clone(), None);
        Some(to_make)
    }

    fn is_worth_making(&self, headers: &Headers) -> bool {
        let builds_needed = if headers.contains(WHOLE_LIBRARY) {
            BUILDS_BEFORE_THE_WHOLE_LIBRARY
        } else if self.made.is_empty() {
            BUILDS_BEFORE_THE_FIRST
        } else {
            BUILDS_BEFORE_ANOTHER
        };
        self.times_wanted[headers] >= builds_needed
            && !self.made.contains_key(headers)
            && self.made.len() < MOST_PRECOMPILED
    }

    fn best_for(&self, wanted: &Headers) -> Option<PathBuf> {
        let usable = self
            .made
            .iter()
            .filter(|(headers, folder)| folder.is_some() && headers.is_subset(wanted));
        let (_, folder) = usable.max_by_key(|(headers, _)| headers.len())?;
        Some(folder.as_ref()?.path().join(HEADER))
    }
}

fn precompile(
    compilers: &Compilers,
    headers: &Headers,
    flags: &[String],
) -> Result<Option<Scratch>> {
    let folder = compilers.runner.scratch()?;
    let text: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
    folder.put(HEADER, text.as_bytes())?;
    let mut args = flags.to_vec();
    args.extend(["-x", "c++-header", HEADER, "-o", &format!("{HEADER}.gch")].map(String::from));
    let answer =
        compilers.compile(&[compilers.toolchains.tool(Language::Cpp)?], args, &[], &folder)?;
    Ok(matches!(answer, CompilerAnswer::Accepted { .. }).then_some(folder))
}

/// The slow headers among the `#include <...>` lines that come before anything else in the file.
fn leading_slow_headers(source: &Source) -> Headers {
    let mut headers = Headers::new();
    for line in source.code().lines().filter(|line| !line.trim().is_empty()) {
        let Some(found) = pattern!(r"^\s*#\s*include\s*<([^>]+)>\s*$").captures(line) else {
            break;
        };
        let name = &found[1];
        if let Some(slow) = SLOW_HEADERS.iter().find(|header| **header == name) {
            headers.insert(slow);
        } else if name.contains('.') && !C_HEADERS.contains(&name) {
            break;
        }
    }
    if headers.contains(WHOLE_LIBRARY) { [WHOLE_LIBRARY].into() } else { headers }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_headers_before_any_code_or_macro_count() {
        let text = "// Moo\n#include <vector>\n\n#include <cstdlib> /* rand */\n//#include <map>\n#define int long\n#include <iostream>";
        assert_eq!(leading_slow_headers(&Source::named("a.cpp", text)), ["vector"].into());
    }

    #[test]
    fn nothing_is_put_ahead_of_a_header_of_the_courses() {
        let text = "#include <time.h>\n#include <map>\n#include <course.h>\n#include <iostream>";
        assert_eq!(leading_slow_headers(&Source::named("a.cpp", text)), ["map"].into());
    }

    #[test]
    fn the_whole_library_is_one_set_and_is_made_for_its_second_user() {
        let text = "#include <iostream>\n#include <bits/stdc++.h>";
        let wanted = leading_slow_headers(&Source::named("a.cpp", text));
        let mut shelf = Shelf::default();
        assert_eq!(shelf.next_to_make(&wanted), None);
        assert_eq!(shelf.next_to_make(&wanted), Some([WHOLE_LIBRARY].into()));
    }

    #[test]
    fn a_lone_program_precompiles_nothing_and_a_class_starts_with_iostream() {
        let (mut shelf, wanted) = (Shelf::default(), Headers::from(["iostream", "vector"]));
        let made: Vec<usize> =
            (0..13).map(|_| shelf.next_to_make(&wanted).map_or(0, |set| set.len())).collect();
        assert_eq!(made, [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2, 0]);
    }
}
