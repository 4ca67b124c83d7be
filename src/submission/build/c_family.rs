//! Building C and C++, with the course's libraries supplied and Visual Studio's habits allowed.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{BuildOptions, Builder, Compiled, OUTPUT, Purpose, UnsetVariables, c_flags, linked};
use crate::submission::{Language, Source};
use crate::terminal::{Launch, Scratch};
use crate::text::pattern;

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

/// Compiled once, and linked into the programs that need them.
const EXTRAS: [(&str, &str); 2] =
    [("keys.c", include_str!("keys.c")), ("fresh_stack.c", include_str!("fresh_stack.c"))];

impl Builder<'_> {
    pub(super) fn compile_c(
        &self,
        language: Language,
        sources: &[Source],
        options: &BuildOptions,
        purpose: Purpose,
        folder: &Scratch,
    ) -> Result<Compiled> {
        let tool = self.toolchains.tool(language)?;
        let mut readable = vec![self.support()?.to_owned()];
        for source in sources {
            folder.put(&source.name, with_int_main(source).as_bytes())?;
            put_under_included_names(source, sources, folder)?;
        }
        let mut args = self.c_arguments(language, sources, options, purpose)?;
        args.extend(["-o".into(), OUTPUT.into()]);
        // The entry point goes last, so that what is added to it runs after the others are set up.
        for (number, source) in sources.iter().enumerate().rev() {
            if source.language == Some(language) {
                args.extend(input_arguments(source));
            } else if source.language.is_some() {
                // A C file in a C++ program needs the flags of its own language.
                let object = format!("{OUTPUT}.{number}.o");
                let mut own_args = self.c_arguments(Language::C, sources, options, purpose)?;
                own_args.extend(input_arguments(source));
                own_args.extend(["-c".into(), "-o".into(), object.clone()]);
                if let Err(words) = self.compile(&[tool], own_args, &readable, folder)? {
                    return Ok(Err(words));
                }
                args.extend(["-x".into(), "none".into(), object]);
            }
        }
        args.extend(["-x", "none", "-lm"].map(String::from));
        for name in self.extras_for(language, sources, options)? {
            let object = self.object(name)?;
            args.push(object.to_string_lossy().into());
            readable.push(object);
        }
        args.extend(options.flags_for(language).iter().cloned());
        let built = linked(self.compile(&[tool], args, &readable, folder)?, &[tool], folder)?;
        Ok(built.map(|launch| Launch { sanitized: purpose == Purpose::Sanitize, ..launch }))
    }

    /// What the compiler says of variables that may be read before they are set. It follows
    /// variables only when it optimises, so this is a run of its own, whose output is not used.
    pub fn unset_variable_warnings(
        &self,
        sources: &[Source],
        options: &BuildOptions,
    ) -> Result<String> {
        let (folder, readable) = (self.runner.scratch()?, [self.support()?.to_owned()]);
        for source in sources {
            folder.put(&source.name, with_int_main(source).as_bytes())?;
            put_under_included_names(source, sources, &folder)?;
        }
        let mut warnings = String::new();
        for source in sources {
            let Some(language) = source.language else { continue };
            let mut args = self.c_arguments(language, sources, options, Purpose::Play)?;
            args.extend(input_arguments(source));
            args.extend(options.flags_for(language).iter().cloned());
            args.extend(["-S", "-o", "/dev/null", "-O1", "-Wuninitialized"].map(String::from));
            if !self.release(language)?.is_clang {
                args.push("-Wmaybe-uninitialized".into());
            }
            let tool = self.toolchains.tool(language)?;
            let (Ok(words) | Err(words)) = self.compile(&[tool], args, &readable, &folder)?;
            warnings += &words;
        }
        Ok(warnings)
    }

    /// The arguments that come before the names of the files.
    fn c_arguments(
        &self,
        language: Language,
        sources: &[Source],
        options: &BuildOptions,
        purpose: Purpose,
    ) -> Result<Vec<String>> {
        let mut args = vec!["-pipe"];
        args.extend(c_flags::pinned(language, self.release(language)?, options.unset_variables));
        if mentions(sources, "scanf_s") || mentions(sources, "printf_s") {
            args.extend(["-include", "playgrade-windows.h"]);
        }
        if language == Language::Cpp {
            for header in c_flags::implied_headers(sources) {
                args.extend(["-include", header]);
            }
        }
        if purpose == Purpose::Sanitize {
            args.extend(["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
        }
        let mut args: Vec<String> = args.into_iter().map(String::from).collect();
        for header in sources.iter().filter(|source| source.language.is_none()) {
            let its_folder = &header.name[..header.name.len() - header.base_name().len()];
            args.extend(["-iquote".into(), format!("./{its_folder}")]);
        }
        args.extend(["-idirafter".into(), self.support()?.to_string_lossy().into()]);
        Ok(args)
    }

    /// The grader's own files that this program is linked with, less their extension.
    fn extras_for(
        &self,
        language: Language,
        sources: &[Source],
        options: &BuildOptions,
    ) -> Result<Vec<&'static str>> {
        let mut names = Vec::new();
        for library in &self.libraries {
            if mentions(sources, library.function) {
                names.push(library.name);
            }
        }
        if pattern!(r"(?-u)getche?\b")
            .is_match(&sources.iter().map(|s| &*s.text).collect::<String>())
        {
            names.push("keys");
        }
        if options.unset_variables == UnsetVariables::Zero
            && !self.release(language)?.fills_unset_variables()
        {
            names.push("fresh_stack");
        }
        Ok(names)
    }

    /// The folder of headers and sources that the grader supplies.
    fn support(&self) -> Result<&Path> {
        if let Some(made) = self.support.get() {
            return Ok(made.path());
        }
        let folder = self.runner.scratch()?;
        for (name, text) in self.libraries.iter().flat_map(|library| library.files()) {
            folder.put(&name, text.as_bytes())?;
        }
        for (name, text) in WINDOWS_HEADERS.iter().chain(&EXTRAS) {
            folder.put(name, text.as_bytes())?;
        }
        Ok(self.support.get_or_init(|| folder).path())
    }

    /// The path of `NAME.o`, built from the grader's own `NAME.c`.
    pub fn object(&self, name: &'static str) -> Result<PathBuf> {
        let mut objects = self.objects.lock().expect("no build panicked");
        if !objects.contains_key(name) {
            let (folder, support) = (self.runner.scratch()?, self.support()?);
            let source = support.join(format!("{name}.c")).to_string_lossy().into_owned();
            let args = ["-c", "-fPIC", "-x", "c", &source].map(String::from).to_vec();
            let tool = self.toolchains.tool(Language::C)?;
            if let Err(words) = self.compile(&[tool], args, &[support.to_owned()], &folder)? {
                bail!("the C compiler cannot build the grader's own {name}.c:\n{words}");
            }
            objects.insert(name, folder);
        }
        Ok(objects[name].path().join(format!("{name}.o")))
    }
}

fn mentions(sources: &[Source], name: &str) -> bool {
    sources.iter().any(|source| source.text.contains(name))
}

fn input_arguments(source: &Source) -> [String; 3] {
    let dialect = if source.language == Some(Language::C) { "c" } else { "c++" };
    ["-x".into(), dialect.into(), format!("./{}", source.name)]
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
