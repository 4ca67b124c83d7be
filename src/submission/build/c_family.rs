//! Building C and C++, with the course's libraries supplied.

use std::path::PathBuf;

use anyhow::Result;

use super::c_support::CSupport;
use super::compilers::{CompilerAnswer, Compilers, OUTPUT, launch_of_output};
use super::job::{BuildJob, Compiled};
use super::options::{Purpose, UnsetVariables};
use super::{c_flags, c_provided, visual_studio};
use crate::submission::language::Language;
use crate::submission::source::Source;
use crate::submission::toolchain::{Release, Tool};
use crate::text::pattern;

/// One build of a C or C++ program.
pub struct CBuild<'a> {
    pub compilers: &'a Compilers<'a>,
    pub support: &'a CSupport,
    pub job: BuildJob<'a>,
}

impl CBuild<'_> {
    pub fn compile(&self, language: Language) -> Result<Compiled> {
        let tool = self.compilers.toolchains.tool(language)?;
        visual_studio::put_sources(self.job.sources, self.job.folder)?;
        let mut args = self.leading_arguments(language)?;
        args.extend(["-o".into(), OUTPUT.into()]);
        let (mut objects, mut sources) = (Vec::new(), self.job.sources.to_vec());
        for unit in c_provided::needed_by(self.job) {
            match self.support.provided_object(self.compilers, self.job.provided, &unit)? {
                Some(object) => objects.push(object),
                None => sources
                    .push(Source { name: format!("{}/{}", c_provided::FOLDER, unit.name), ..unit }),
            }
        }
        // The entry point goes last, so that what is added to it runs after the others are set up.
        for (number, source) in sources.iter().enumerate().rev() {
            if source.language == Some(language) {
                args.extend(input_arguments(source));
            } else if source.language.is_some() {
                let object = format!("{OUTPUT}.{number}.o");
                if let CompilerAnswer::Refused(words) = self.compile_as_c(tool, source, &object)? {
                    return Ok(Compiled::Refused(words));
                }
                args.extend(["-x".into(), "none".into(), object]);
            }
        }
        args.extend(["-x", "none", "-lm"].map(String::from));
        objects.extend(self.supplied_objects(language)?);
        if self.needs_fresh_stack(language)? && !cfg!(target_os = "macos") {
            args.push("-Wl,--wrap=main".into());
        }
        if self.job.has_driver {
            // A function that the driver does not reach may then call one that is missing.
            args.push(
                if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" }
                    .into(),
            );
        }
        args.extend(objects.iter().map(|object| object.to_string_lossy().into_owned()));
        args.extend_from_slice(self.assignments_flags(language));
        // Whatever goes wrong with a precompiled header, the plain way has the last word.
        if !self.builds_with_precompiled_header(tool, language, &sources, &args, &objects)?
            && let CompilerAnswer::Refused(words) = self.run(tool, args, &objects)?
        {
            return Ok(Compiled::Refused(words));
        }
        let mut launch = launch_of_output(tool, self.job.folder)?;
        launch.sanitized = self.job.purpose == Purpose::Sanitize;
        Ok(Compiled::Ready(launch))
    }

    /// `false` if no such header fits, or if the program does not build with it.
    fn builds_with_precompiled_header(
        &self,
        tool: &Tool,
        language: Language,
        sources: &[Source],
        args: &[String],
        objects: &[PathBuf],
    ) -> Result<bool> {
        let release = self.release(language)?;
        // `-include` reaches every source of a run, and a header of anyone's could hide one of the library's.
        let is_one_plain_file = sources[1..].iter().all(|other| other.language.is_none())
            && self.job.provided.files.iter().all(|file| file.name.contains('.'))
            && self.job.purpose == Purpose::Play;
        if language != Language::Cpp || release.is_clang || !is_one_plain_file {
            return Ok(false);
        }
        let pinned = c_flags::pinned(language, release, self.job.options.unset_variables);
        let mut flags: Vec<String> = pinned.into_iter().map(String::from).collect();
        // What is for the linker would make it run.
        let own_flags = self.assignments_flags(language).iter();
        flags.extend(
            own_flags.filter(|flag| !flag.starts_with("-l") && !flag.starts_with("-Wl,")).cloned(),
        );
        let Some(header) = self.support.precompiled.header_for(self.compilers, &sources[0], &flags)
        else {
            return Ok(false);
        };
        let readable = [objects, &Vec::from_iter(header.parent().map(PathBuf::from))].concat();
        // The linker makes the same program without its plugin, in two thirds of the time.
        let quicker =
            ["-fno-use-linker-plugin", "-include", &header.to_string_lossy()].map(String::from);
        let args = [&quicker, args].concat();
        Ok(matches!(self.run(tool, args, &readable), Ok(CompilerAnswer::Accepted { .. })))
    }

    /// A C file in a C++ program needs the flags of its own language, so it is compiled apart.
    fn compile_as_c(&self, tool: &Tool, source: &Source, object: &str) -> Result<CompilerAnswer> {
        let mut args = self.leading_arguments(Language::C)?;
        args.extend(input_arguments(source));
        args.extend(["-c", "-o", object].map(String::from));
        self.run(tool, args, &[])
    }

    /// The compiler follows variables only when it optimises, so this is a run of its own, whose
    /// output is not used.
    pub fn unset_variable_warnings(&self) -> Result<String> {
        visual_studio::put_sources(self.job.sources, self.job.folder)?;
        let mut warnings = String::new();
        for source in self.job.sources {
            let Some(language) = source.language else { continue };
            let mut args = self.leading_arguments(language)?;
            args.extend(input_arguments(source));
            args.extend_from_slice(self.assignments_flags(language));
            args.extend(["-S", "-o", "/dev/null", "-O1", "-Wuninitialized"].map(String::from));
            if !self.release(language)?.is_clang {
                args.push("-Wmaybe-uninitialized".into());
            }
            match self.run(self.compilers.toolchains.tool(language)?, args, &[])? {
                CompilerAnswer::Accepted { warnings: words } | CompilerAnswer::Refused(words) => {
                    warnings += &words
                }
            }
        }
        Ok(warnings)
    }

    /// Runs the compiler, which may read the supplied headers and `objects`.
    fn run(&self, tool: &Tool, args: Vec<String>, objects: &[PathBuf]) -> Result<CompilerAnswer> {
        let mut readable = vec![self.support.folder(self.compilers.runner)?.to_owned()];
        readable.extend_from_slice(objects);
        self.compilers.compile(&[tool], args, &readable, self.job.folder)
    }

    /// The arguments that come before the names of the files.
    fn leading_arguments(&self, language: Language) -> Result<Vec<String>> {
        let mut args = vec!["-pipe"];
        args.extend(c_flags::pinned(
            language,
            self.release(language)?,
            self.job.options.unset_variables,
        ));
        if self.mentions("scanf_s") || self.mentions("printf_s") {
            args.extend(["-include", "playgrade-windows.h"]);
        }
        if language == Language::Cpp {
            for header in c_flags::implied_headers(self.job.sources) {
                args.extend(["-include", header]);
            }
        }
        if self.job.purpose == Purpose::Sanitize {
            args.extend(["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
        }
        if self.job.has_driver {
            args.push("-ffunction-sections");
        }
        let mut args: Vec<String> = args.into_iter().map(String::from).collect();
        for header in self.job.sources.iter().filter(|source| source.language.is_none()) {
            let its_folder = header.name.strip_suffix(header.base_name()).unwrap_or_default();
            args.extend(["-iquote".into(), format!("./{its_folder}")]);
        }
        args.extend(c_provided::put(self.job.provided, self.job.folder)?);
        let support = self.support.folder(self.compilers.runner)?;
        args.extend(["-idirafter".into(), support.to_string_lossy().into()]);
        Ok(args)
    }

    /// The grader's own objects that this program is linked with.
    fn supplied_objects(&self, language: Language) -> Result<Vec<PathBuf>> {
        let mut names = Vec::new();

        let all_text: String = self.job.sources.iter().map(|source| &*source.text).collect();
        if pattern!(r"(?-u)getche?\b").is_match(&all_text) {
            names.push("keys");
        }
        if self.needs_fresh_stack(language)? {
            names.push("fresh_stack");
        }
        names.into_iter().map(|name| self.support.object(self.compilers, name)).collect()
    }

    /// Whether unset variables must read as zero, and the compiler is too old to see to that.
    fn needs_fresh_stack(&self, language: Language) -> Result<bool> {
        Ok(self.job.options.unset_variables == UnsetVariables::Zero
            && !self.release(language)?.fills_unset_variables())
    }

    fn assignments_flags(&self, language: Language) -> &[String] {
        let options = self.job.options;
        if language == Language::C { &options.c_flags } else { &options.cpp_flags }
    }

    fn release(&self, language: Language) -> Result<Release> {
        self.compilers.toolchains.tool(language)?.release()
    }

    fn mentions(&self, name: &str) -> bool {
        self.job.sources.iter().any(|source| source.text.contains(name))
    }
}

/// Names the language too, because the compiler would guess it from an extension such as `.C`.
fn input_arguments(source: &Source) -> [String; 3] {
    let dialect = if source.language == Some(Language::C) { "c" } else { "c++" };
    ["-x".into(), dialect.into(), format!("./{}", source.name)]
}
