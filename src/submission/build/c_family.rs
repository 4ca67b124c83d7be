//! Building C and C++, with `randomgrid` supplied and Visual Studio's habits allowed.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};

use super::{Builder, Compiled, OUTPUT, Options, linked};
use crate::submission::{Language, Source};
use crate::terminal::{Launch, Scratch};
use crate::text::pattern;

/// The files that the Memory Quiz handout says the instructor provides.
pub const RANDOMGRID: [(&str, &str); 2] = [
    ("randomgrid.h", include_str!("../../../reference/randomgrid.h")),
    ("randomgrid.c", include_str!("../../../reference/randomgrid.c")),
];

const WINDOWS: &str = "#include \"playgrade-windows.h\"\n";
const WINDOWS_HEADERS: [(&str, &str); 10] = [
    ("playgrade-windows.h", include_str!("windows.h")),
    ("windows.h", WINDOWS),
    ("Windows.h", WINDOWS),
    ("conio.h", WINDOWS),
    ("tchar.h", WINDOWS),
    ("stdafx.h", WINDOWS),
    ("StdAfx.h", WINDOWS),
    ("pch.h", ""),
    ("targetver.h", ""),
    ("SDKDDKVer.h", ""),
];

/// What was a warning until GCC 14 and Clang 16 stays one.
const LENIENT_C: [&str; 4] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
];

impl Builder<'_> {
    pub(super) fn compile_c(
        &self,
        language: Language,
        sources: &[Source],
        options: &Options,
        sanitize: bool,
        folder: &Scratch,
    ) -> Result<Compiled> {
        let (tool, support) = (self.toolchains.tool(language)?, self.support()?);
        let mut readable = vec![support];
        let mut args: Vec<String> = ["-pipe", "-o", OUTPUT].map(String::from).to_vec();
        let mentions = |name: &str| sources.iter().any(|source| source.text.contains(name));
        if language == Language::C {
            args.extend(LENIENT_C.map(String::from));
        }
        if mentions("scanf_s") || mentions("printf_s") {
            args.extend(["-include".into(), "playgrade-windows.h".into()]);
        }
        if sanitize {
            args.extend(
                ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
                    .map(String::from),
            );
        }
        for source in sources.iter().filter(|source| source.language.is_none()) {
            args.extend([
                "-iquote".into(),
                format!("./{}", &source.name[..source.name.len() - source.base_name().len()]),
            ]);
        }
        args.extend(["-idirafter".into(), support.to_string_lossy().into()]);
        // The entry point goes last, so that what is added to it runs after the others are set up.
        for source in sources.iter().rev() {
            folder.put(&source.name, with_int_main(source).as_bytes())?;
            put_under_included_names(source, sources, folder)?;
            if let Some(language) = source.language {
                let dialect = if language == Language::C { "c" } else { "c++" };
                args.extend(["-x".into(), dialect.into(), format!("./{}", source.name)]);
            }
        }
        args.extend(["-x", "none", "-lm"].map(String::from));
        if mentions("getRandomGrid") {
            let object = self.randomgrid_object()?;
            args.push(object.join("randomgrid.o").to_string_lossy().into());
            readable.push(object);
        }
        args.extend(
            if language == Language::C { &options.c_flags } else { &options.cpp_flags }
                .iter()
                .cloned(),
        );
        let built = linked(self.compile(&[tool], args, &readable, folder)?, &[tool], folder)?;
        Ok(built.map(|launch| Launch { sanitized: sanitize, ..launch }))
    }

    fn support(&self) -> Result<&Path> {
        once(&self.support, || {
            let folder = self.runner.scratch()?;
            for (name, text) in RANDOMGRID.iter().chain(&WINDOWS_HEADERS) {
                folder.put(name, text.as_bytes())?;
            }
            Ok(folder)
        })
    }

    /// A folder that holds `randomgrid.o`.
    pub fn randomgrid_object(&self) -> Result<&Path> {
        once(&self.randomgrid, || {
            let (folder, support) = (self.runner.scratch()?, self.support()?);
            let source = support.join("randomgrid.c").to_string_lossy().into_owned();
            let args = ["-c", "-fPIC", "-x", "c", &source].map(String::from).to_vec();
            match self.compile(&[self.toolchains.tool(Language::C)?], args, &[support], &folder)? {
                Some(words) => {
                    bail!("the C compiler cannot build the grader's own randomgrid.c:\n{words}")
                }
                None => Ok(folder),
            }
        })
    }
}

fn once(
    cell: &OnceLock<Result<Scratch, String>>,
    make: impl FnOnce() -> Result<Scratch>,
) -> Result<&Path> {
    let made = cell.get_or_init(|| make().map_err(|error| format!("{error:#}")));
    made.as_ref().map(Scratch::path).map_err(|error| anyhow!("{error}"))
}

/// `void main` as standard C++ wants it, with every line where it was.
fn with_int_main(source: &Source) -> String {
    let is_void = pattern!(r"(?-u)\bvoid(\s+(_t)?main\s*\((?u:[^)])*\)\s*\{)");
    let code = if is_void.is_match(&source.text) || source.text.contains("void main") {
        source.code()
    } else {
        String::new()
    };
    let Some(main) = is_void.find(&code) else { return source.text.clone() };
    let mut depth = 1;
    let length = code[main.end()..].find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    let end = length.map_or(code.len(), |length| main.end() + length);
    let body = pattern!(r"(?-u)\breturn(\s*);")
        .replace_all(&source.text[main.start() + 4..end], "return 0$1;");
    format!("{}int {body}{}", &source.text[..main.start()], &source.text[end..])
}

/// Windows finds `Moo.h` for `#include "moo.h"`.
fn put_under_included_names(source: &Source, sources: &[Source], folder: &Scratch) -> Result<()> {
    for found in pattern!(r#"(?-u)#\s*include\s*"([\w .-]+)""#).captures_iter(&source.text) {
        let named = |header: &&Source| header.base_name().eq_ignore_ascii_case(&found[1]);
        if let Some(header) = sources
            .iter()
            .find(named)
            .filter(|_| sources.iter().all(|s| s.base_name() != &found[1]))
        {
            let alias = Path::new(&header.name).with_file_name(&found[1]);
            folder.put(
                &alias.to_string_lossy(),
                format!("#include \"{}\"\n", header.base_name()).as_bytes(),
            )?;
        }
    }
    Ok(())
}

#[test]
fn void_main_returns_an_int_and_other_functions_are_left_alone() {
    let text =
        "void a() { return; }\nvoid main() { if (1) { return; } }\nvoid b() { return; }".into();
    assert_eq!(
        with_int_main(&Source { name: "a.cpp".into(), text, language: Some(Language::Cpp) }),
        "void a() { return; }\nint  main() { if (1) { return 0; } }\nvoid b() { return; }"
    );
}
