//! Builds the clock library that `grade` carries and preloads into students' programs.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    // include_dir does not notice new files by itself.
    println!("cargo::rerun-if-changed=fixtures");
    println!("cargo::rerun-if-changed=src/judge/solution/referee");
    println!("cargo::rerun-if-changed=src/terminal/clock.c");
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        return;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let (object, library) = (out.join("clock.o"), out.join("clock.so"));
    let compiler = cc::Build::new().opt_level(2).debug(false).get_compiler();
    // In two steps, because zig's `-nostdlib`, with which wheels are built, also hides the C headers.
    let mut compile = compiler.to_command();
    compile.args(["-c", "-fPIC", "-fno-stack-protector", "-U_FORTIFY_SOURCE"]);
    run(compile.args(["src/terminal/clock.c", "-o"]).arg(&object));
    // Without the C library it names no symbol version, so it loads under any glibc.
    run(compiler.to_command().args(["-shared", "-nostdlib"]).arg(&object).arg("-o").arg(library));
}

fn run(compiler: &mut Command) {
    let status = compiler.status().expect("building playgrade needs a C compiler");
    assert!(status.success(), "src/terminal/clock.c did not build");
}
