//! A program's environment variables. Nothing of the instructor's own is passed on.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use super::launch::Run;
use super::limits::{Limits, MIB};

const KIB: u64 = 1024;
/// Java does not start with a heap or a stack beyond these.
const JAVAS_SMALLEST_HEAP: u64 = 8 * MIB;
const JAVAS_LARGEST_STACK: u64 = 1024 * MIB;

const FIXED: [(&str, &str); 9] = [
    ("PATH", "/usr/local/bin:/usr/bin:/bin"),
    ("TERM", "dumb"),
    ("LANG", "C.UTF-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // Each release warns of other things, on the screen that is compared.
    ("PYTHONWARNINGS", "ignore"),
    ("NODE_NO_WARNINGS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    // The leak checker needs ptrace, and the clock is loaded ahead of the sanitizer.
    ("ASAN_OPTIONS", "detect_leaks=0:verify_asan_link_order=0:handle_abort=1:handle_sigill=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// `clock` is the library that a run with a seed preloads.
pub fn environment<'a>(run: Run<'a>, clock: Option<&Path>) -> BTreeMap<&'a str, OsString> {
    let mut env: BTreeMap<_, OsString> =
        FIXED.into_iter().map(|(name, value)| (name, value.into())).collect();
    env.insert("HOME", run.folder.into());
    env.insert("TMPDIR", run.folder.into());
    env.insert("JAVA_TOOL_OPTIONS", java_options(&run.limits).into());
    if let Some(seed) = run.seed {
        env.insert("PLAYGRADE_SEED", seed.to_string().into());
        env.insert("PLAYGRADE_LINES", run.lines_file().into());
        env.insert("PLAYGRADE_THREAD_STACK", run.limits.thread_stack().to_string().into());
        if let Some(clock) = clock {
            env.insert("LD_PRELOAD", clock.into());
        }
    }
    env.extend(run.launch.env.iter().map(|(name, value)| (&**name, value.clone())));
    env
}

/// Java would size its heap and its threads by the machine, not by the limits.
fn java_options(limits: &Limits) -> String {
    // The other half of the memory is for Java itself.
    let heap = (limits.memory / 2).max(JAVAS_SMALLEST_HEAP) / KIB;
    let stack = limits.thread_stack().min(JAVAS_LARGEST_STACK) / KIB;
    format!(
        "-Xmx{heap}k -Xss{stack}k -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=1 \
         -XX:-UsePerfData -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. \
         -Duser.language=en -Duser.country=US"
    )
}
