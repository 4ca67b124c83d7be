//! Builds the clock library that `grade` carries and preloads into students' programs.

use std::{env, path::PathBuf};

fn main() {
    // include_dir does not notice new files by itself.
    println!("cargo::rerun-if-changed=fixtures");
    println!("cargo::rerun-if-changed=src/judge/solution/referee");
    println!("cargo::rerun-if-changed=src/terminal/clock.c");
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        return;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut compiler = cc::Build::new().opt_level(2).debug(false).get_compiler().to_command();
    // Without the C library it names no symbol version, so it loads under any glibc.
    compiler.args(["-shared", "-fPIC", "-nostdlib", "-fno-stack-protector", "-U_FORTIFY_SOURCE"]);
    compiler.args(["src/terminal/clock.c", "-o"]).arg(out.join("clock.so"));
    let status = compiler.status().expect("building playgrade needs a C compiler");
    assert!(status.success(), "src/terminal/clock.c did not compile");
}
