//! The autograder zip for Gradescope.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

use super::{marking_flags, packed, this_program};
use crate::assignment::Assignment;
use crate::cli::args::Options;
use crate::cli::{NewFile, show, write_new};
use crate::submission::Language;
use crate::text::one_line;

pub fn write(assignment: &Assignment, out: &Path, options: &Options) -> Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "Gradescope runs x86-64 Linux and the zip holds this program, so export it from such a machine"
    );
    let (mut files, name) = packed(&assignment.folder);
    let languages = assignment.manifest.languages.as_deref().unwrap_or(&Language::WITH_SOURCE);
    let mut names: Vec<&str> = languages.iter().map(|language| language.name()).collect();
    names.retain(|name| *name != Language::Executable.name());
    let setup = include_str!("setup.sh").replace("LANGUAGES", &names.join(" "));
    let run =
        include_str!("run_autograder").replace("ASSIGNMENT", &(name + &marking_flags(options)));
    files.extend([
        NewFile::program("setup.sh", setup),
        NewFile::program("run_autograder", run),
        this_program()?,
    ]);
    files.extend(own_libraries()?);

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in &files {
        zip.start_file(
            &file.name,
            SimpleFileOptions::default().unix_permissions(file.mode()).compression_level(Some(1)),
        )?;
        zip.write_all(&file.bytes)?;
    }
    write_new(
        Path::new(""),
        &[NewFile::new(
            out.to_str().context("--out must be valid UTF-8")?,
            zip.finish()?.into_inner(),
        )],
    )?;
    show(&format!(
        "Wrote {}. Upload it as the assignment's autograder.\n",
        one_line(&out.to_string_lossy())
    ))
}

/// The loader and the libraries that this process runs on. Gradescope's own may be older.
fn own_libraries() -> Result<Vec<NewFile>> {
    let maps =
        fs::read_to_string("/proc/self/maps").context("cannot list this program's libraries")?;
    let paths: BTreeSet<&str> =
        maps.lines().filter_map(|line| Some(&line[line.find('/')?..])).collect();
    let library = |path: &str| {
        let name = path.rsplit('/').next().filter(|name| name.contains(".so"))?;
        // The file may carry a longer version than the name that programs ask for.
        let stem = name.split(['-', '.']).next()?;
        let known = [
            ("ld", "ld.so"),
            ("libc", "libc.so.6"),
            ("libm", "libm.so.6"),
            ("libgcc_s", "libgcc_s.so.1"),
        ];
        let name = known.into_iter().find(|(known, _)| *known == stem)?.1;
        Some(
            fs::read(path)
                .map(|bytes| NewFile::program(format!("lib/{name}"), bytes))
                .with_context(|| format!("cannot read {path}")),
        )
    };
    paths.into_iter().filter_map(library).collect()
}
