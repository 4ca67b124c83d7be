//! Which machines this very program runs on, for the exports that hold a copy of it.

use anyhow::{Result, ensure};

use crate::text::pattern;

/// What the wheel's `grade` is built for.
const OLDEST_GLIBC: u32 = 28;

pub fn refuse_unless_gradescopes(os: &str, arch: &str) -> Result<()> {
    ensure!(
        (os, arch) == ("linux", "x86_64"),
        "Gradescope runs x86-64 Linux and the zip holds this program, which is for {arch} {os}; export it from such a machine or container"
    );
    Ok(())
}

/// What to tell an instructor who puts `program` in a starter kit.
pub fn where_it_runs(os: &str, arch: &str, program: &[u8]) -> Result<String> {
    ensure!(
        os == "linux",
        "--with-grade would give students a program that runs only on {arch} {os}; leave it out and hand out the wheel, or export from Linux"
    );
    let Some(minor) = newest_glibc_in(program) else {
        return Ok(format!("The kit's grade runs on {arch} Linux.\n"));
    };
    let mut text = format!("The kit's grade runs on {arch} Linux with glibc 2.{minor} or later.");
    if minor > OLDEST_GLIBC {
        text += &format!(" Export with the wheel's grade for one that runs on 2.{OLDEST_GLIBC}.");
    }
    Ok(text + "\n")
}

/// `N` of the newest `GLIBC_2.N` that a program asks for.
fn newest_glibc_in(program: &[u8]) -> Option<u32> {
    let file = elf::ElfBytes::<elf::endian::AnyEndian>::minimal_parse(program).ok()?;
    let (names, _) = file.section_data(&file.section_header_by_name(".dynstr").ok()??).ok()?;
    let names = String::from_utf8_lossy(names);
    pattern!(r"GLIBC_2\.([0-9]+)")
        .captures_iter(&names)
        .filter_map(|found| found[1].parse().ok())
        .max()
}

#[test]
fn no_export_holds_a_program_for_another_platform() {
    assert!(refuse_unless_gradescopes("linux", "x86_64").is_ok());
    assert!(refuse_unless_gradescopes("linux", "aarch64").is_err());
    assert!(refuse_unless_gradescopes("macos", "x86_64").is_err());
    assert!(where_it_runs("macos", "aarch64", &[]).is_err());
    assert_eq!(
        where_it_runs("linux", "aarch64", &[]).unwrap(),
        "The kit's grade runs on aarch64 Linux.\n"
    );
}
