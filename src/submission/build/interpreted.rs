//! Getting Python and JavaScript ready to run. There is nothing to compile.

use anyhow::Result;

use super::job::BuildJob;
use crate::submission::language::Language;
use crate::submission::toolchain::{Tool, Toolchains, launch_with};
use crate::terminal::Launch;

pub fn python(toolchains: &Toolchains, job: BuildJob) -> Result<Launch> {
    launch_in(toolchains.tool(Language::Python)?, job)
}

pub fn javascript(toolchains: &Toolchains, job: BuildJob) -> Result<Launch> {
    let mut launch = launch_in(toolchains.tool(Language::JavaScript)?, job)?;
    launch.edits_lines = true;
    if let Some((language, country)) = &job.options.locale {
        launch.env.push(("LANG".into(), format!("{language}_{country}.UTF-8").into()));
    }
    Ok(launch)
}

fn launch_in(interpreter: &Tool, job: BuildJob) -> Result<Launch> {
    job.put_sources()?;
    job.put_provided_beside_main()?;
    let main = job.folder.path().join(&job.main_source().name);
    Ok(Launch { args: vec![main.into()], ..launch_with(&interpreter.path, &[interpreter]) })
}
