//! Letting C and C++ that Visual Studio accepts build here too.

use std::path::Path;

use anyhow::Result;

use crate::submission::definitions::end_of_block;
use crate::submission::source::Source;
use crate::terminal::Scratch;
use crate::text::pattern;

/// Writes the sources into `folder`, mended where only Visual Studio would take them.
pub fn put_sources(sources: &[Source], folder: &Scratch) -> Result<()> {
    for source in sources {
        folder.put(&source.name, with_int_main(source).as_bytes())?;
        put_under_included_names(source, sources, folder)?;
    }
    Ok(())
}

/// `void main` as standard C++ wants it, with every line where it was.
fn with_int_main(source: &Source) -> String {
    let void_main = pattern!(r"(?-u)\bvoid(\s+(_t)?main\s*\((?u:[^)])*\)\s*\{)");
    let text = &source.text;
    if !void_main.is_match(text) && !text.contains("void main") {
        return text.clone();
    }
    let code = source.code();
    let Some(heading) = void_main.find(&code) else { return text.clone() };
    let end = end_of_block(&code, heading.end());
    let after_void = &text[heading.start() + "void".len()..end];
    let function = pattern!(r"(?-u)\breturn(\s*);").replace_all(after_void, "return 0$1;");
    format!("{}int {function}{}", &text[..heading.start()], &text[end..])
}

/// Windows finds `Moo.h` for `#include "moo.h"`. Here a `moo.h` is added, which includes it.
fn put_under_included_names(source: &Source, sources: &[Source], folder: &Scratch) -> Result<()> {
    for found in pattern!(r#"(?-u)#\s*include\s*"([\w .-]+)""#).captures_iter(&source.text) {
        let included = &found[1];
        if sources.iter().any(|header| header.base_name() == included) {
            continue;
        }
        if let Some(header) =
            sources.iter().find(|header| header.base_name().eq_ignore_ascii_case(included))
        {
            let alias = Path::new(&header.name).with_file_name(included);
            let text = format!("#include \"{}\"\n", header.base_name());
            folder.put(&alias.to_string_lossy(), text.as_bytes())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::language::Language;

    #[test]
    fn void_main_returns_an_int_and_other_functions_are_left_alone() {
        let text =
            "void a() { return; }\nvoid main() { if (1) { return; } }\nvoid b() { return; }".into();
        assert_eq!(
            with_int_main(&Source { name: "a.cpp".into(), text, language: Some(Language::Cpp) }),
            "void a() { return; }\nint  main() { if (1) { return 0; } }\nvoid b() { return; }"
        );
    }
}
