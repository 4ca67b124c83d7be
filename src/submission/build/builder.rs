//! Choosing how a project is built.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::c_family::CBuild;
use super::c_support::CSupport;
use super::compilers::Compilers;
use super::driver::{Joining, plain_words_for};
use super::job::{BuildJob, Compiled};
use super::options::{BuildOptions, Purpose};
use super::program::{Build, Program};
use super::{driver, executable, interpreted, java, rust};
use crate::submission::language::Language;
use crate::submission::project::Project;
use crate::submission::provided::Provided;
use crate::submission::source::Source;
use crate::submission::toolchain::{Release, Toolchains};
use crate::terminal::Runner;

/// A driver that does not build with a student's code is tried in other ways, up to this many in all.
const MOST_DRIVER_BUILDS: usize = 5;

/// Builds programs. One serves a whole class.
pub struct Builder<'a> {
    compilers: Compilers<'a>,
    c_support: CSupport,
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner) -> Self {
        Self {
            compilers: Compilers { runner, toolchains: Toolchains::new(runner.layers()) },
            c_support: CSupport::default(),
        }
    }

    /// Where a language's compiler or interpreter is, or what to install.
    pub fn locate(&self, language: Language) -> Result<&Path> {
        Ok(&self.compilers.toolchains.tool(language)?.path)
    }

    pub fn release(&self, language: Language) -> Result<Release> {
        self.compilers.toolchains.tool(language)?.release()
    }

    pub fn build(&self, project: &Project, options: &BuildOptions) -> Result<Build> {
        self.build_sources(project, &project.sources, options, Purpose::Play)
    }

    /// Builds `project` from these sources in place of its own.
    pub fn build_sources(
        &self,
        project: &Project,
        sources: &[Source],
        options: &BuildOptions,
        purpose: Purpose,
    ) -> Result<Build> {
        let Some(driver) = &project.driver else {
            return self.build_as_given(project, sources, &project.provided, options, purpose);
        };
        // With `main` gone, some functions are unused, and that warning is not the student's doing.
        let options = &options.lenient().unwrap_or(options.clone());
        let mut joining = Joining::new(project, sources, driver);
        let mut complaints: Vec<String> = Vec::new();
        while complaints.len() < MOST_DRIVER_BUILDS {
            let complaint = match self.build_as_given(
                project,
                &joining.joined(project),
                &joining.provided,
                options,
                purpose,
            )? {
                Build::Failed(complaint) => complaint,
                ready => return Ok(ready),
            };
            let mended = joining.mended(project.language, &complaint);
            complaints.push(complaint);
            let Some(mended) = mended else { break };
            joining = mended;
        }
        // A later complaint may be only about the grader's mending, unless it names a function.
        let telling = complaints
            .iter()
            .rposition(|complaint| plain_words_for(complaint, driver, sources).is_some());
        Ok(Build::Failed(complaints.swap_remove(telling.unwrap_or(0))))
    }

    fn build_as_given(
        &self,
        project: &Project,
        sources: &[Source],
        provided: &Provided,
        options: &BuildOptions,
        purpose: Purpose,
    ) -> Result<Build> {
        let folder = self.compilers.runner.scratch()?;
        let has_driver = project.driver.is_some();
        let job = BuildJob { sources, provided, has_driver, options, purpose, folder: &folder };
        let mut launch = match self.compile(project, job)? {
            Compiled::Ready(launch) => launch,
            Compiled::Refused(words) => return Ok(Build::Failed(words)),
        };
        // For a program that looks for its data beside itself.
        for file in &project.data {
            folder.put(&file.name, &file.bytes)?;
        }
        launch.readable.push(folder.path().into());
        Ok(Build::Ready(Program {
            launch,
            language: project.language,
            is_static: project.executable.as_ref().is_some_and(executable::is_static),
            data: project.data.clone(),
            end_mark: has_driver.then_some(driver::END_MARK),

            folder,
        }))
    }

    fn compile(&self, project: &Project, job: BuildJob) -> Result<Compiled> {
        let toolchains = &self.compilers.toolchains;
        match project.language {
            Language::C | Language::Cpp => self.c_build(job).compile(project.language),
            Language::Python => interpreted::python(toolchains, job).map(Compiled::Ready),
            Language::Java => java::compile(&self.compilers, job),
            Language::JavaScript => interpreted::javascript(toolchains, job).map(Compiled::Ready),
            Language::Rust => rust::compile(&self.compilers, job),
            Language::Executable => {
                let Some(given) = &project.executable else {
                    bail!("there is no executable to run")
                };
                executable::prepare(toolchains, given, job.folder).map(Compiled::Ready)
            }
        }
    }

    /// What the C or C++ compiler says of variables that may be read before they are set.
    pub fn unset_variable_warnings(
        &self,
        Project { sources, provided, .. }: &Project,
        options: &BuildOptions,
    ) -> Result<String> {
        let folder = self.compilers.runner.scratch()?;
        let job = BuildJob {
            sources,
            provided,
            has_driver: false,
            options,
            purpose: Purpose::Play,
            folder: &folder,
        };
        self.c_build(job).unset_variable_warnings()
    }

    /// The object file of one provided source of C or C++, if it compiles alone.
    pub fn provided_object(&self, provided: &Provided, unit: &Source) -> Result<Option<PathBuf>> {
        self.c_support.provided_object(&self.compilers, provided, unit)
    }

    fn c_build<'b>(&'b self, job: BuildJob<'b>) -> CBuild<'b> {
        CBuild { compilers: &self.compilers, support: &self.c_support, job }
    }
}
