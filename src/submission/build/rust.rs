//! Building Rust, with `rustc` alone.

use anyhow::Result;

use super::compilers::{CompilerAnswer, Compilers, OUTPUT, launch_of_output};
use super::job::{BuildJob, Compiled};
use crate::submission::language::Language;

const FLAGS: [&str; 6] =
    ["--crate-name", "program", "-o", OUTPUT, "-Awarnings", "-Cstrip=debuginfo"];

pub fn compile(compilers: &Compilers, job: BuildJob) -> Result<Compiled> {
    let rustc = compilers.toolchains.tool(Language::Rust)?;
    let linker = compilers.toolchains.tool(Language::C)?;
    job.put_sources()?;
    job.put_provided_beside_main()?;
    let mut args = FLAGS.map(String::from).to_vec();
    // rustc refuses a second edition, so the assignment's cannot simply come later.
    if !job.options.rust_flags.iter().any(|flag| flag.starts_with("--edition")) {
        args.push("--edition=2021".into());
    }
    args.extend_from_slice(&job.options.rust_flags);
    args.push(format!("./{}", job.main_source().name));
    if let CompilerAnswer::Refused(words) =
        compilers.compile(&[rustc, linker], args, &[], job.folder)?
    {
        return Ok(Compiled::Refused(words));
    }
    Ok(Compiled::Ready(launch_of_output(linker, job.folder)?))
}
