//! The autograder zip for Gradescope.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;

use super::bundle::{assignment_files, grading_arguments, this_program};
use super::platform;
use crate::assignment::Assignment;
use crate::cli::args::Options;
use crate::cli::new_files::{NewFile, write_new};
use crate::cli::output::show;
use crate::submission::Language;
use crate::text::one_line;

pub fn write(assignment: &Assignment, out: &Path, options: &Options) -> Result<()> {
    platform::refuse_unless_gradescopes(OS, ARCH)?;
    let arguments = grading_arguments(&assignment.folder, options);
    let run_autograder = include_str!("run_autograder").replace("ASSIGNMENT", &arguments);
    let mut files = assignment_files(&assignment.folder);
    files.push(NewFile::program("setup.sh", setup_script(assignment)));
    files.push(NewFile::program("run_autograder", run_autograder));
    files.push(this_program()?);
    files.extend(own_libraries()?);

    let zip = zipped(&files)?;
    let name = out.to_str().context("--out must be valid UTF-8")?;
    write_new(Path::new(""), &[NewFile::new(name, zip)])?;
    show(&format!(
        "Wrote {}. Upload it as the assignment's autograder.\n",
        one_line(&out.to_string_lossy())
    ))
}

/// The script that installs the compilers for the languages that the assignment accepts.
fn setup_script(assignment: &Assignment) -> String {
    let languages = assignment.manifest.languages.as_deref().unwrap_or(&Language::WITH_SOURCE);
    let with_source = languages.iter().filter(|&&language| language != Language::Executable);
    let names: Vec<&str> = with_source.map(|language| language.name()).collect();
    include_str!("setup.sh").replace("LANGUAGES", &names.join(" "))
}

fn zipped(files: &[NewFile]) -> Result<Vec<u8>> {
    /// The grade program is large, and packing it harder takes long.
    const FASTEST: i64 = 1;
    let options = SimpleFileOptions::default().compression_level(Some(FASTEST));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.name, options.unix_permissions(file.mode()))?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The loader and the libraries that this process runs on. Gradescope's own may be older.
fn own_libraries() -> Result<Vec<NewFile>> {
    let maps =
        fs::read_to_string("/proc/self/maps").context("cannot list this program's libraries")?;
    // A line ends with the path of the mapped file, and each file has several lines.
    let paths: BTreeSet<&str> =
        maps.lines().filter_map(|line| Some(&line[line.find('/')?..])).collect();
    let mut libraries = Vec::new();
    for path in paths {
        if let Some(name) = library_name(path) {
            let bytes = fs::read(path).with_context(|| format!("cannot read {path}"))?;
            libraries.push(NewFile::program(format!("lib/{name}"), bytes));
        }
    }
    Ok(libraries)
}

/// The name that programs ask for a library by. Its file may have another, such as `libc-2.31.so`.
fn library_name(path: &str) -> Option<&'static str> {
    let file = path.rsplit('/').next()?;
    if !file.contains(".so") {
        return None;
    }
    match file.split(['-', '.']).next()? {
        "ld" => Some("ld.so"),
        "libc" => Some("libc.so.6"),
        "libm" => Some("libm.so.6"),
        "libgcc_s" => Some("libgcc_s.so.1"),
        // A grade that was built for a glibc before 2.34, as the wheel's is, needs these too.
        "libpthread" => Some("libpthread.so.0"),
        "libdl" => Some("libdl.so.2"),
        "librt" => Some("librt.so.1"),
        "libutil" => Some("libutil.so.1"),
        _ => None,
    }
}
