//! Limits that the grader inherits from its shell (`ulimit`), and has to pass on to programs.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::limits::{Limits, MIB, MOST_OPEN_FILES};
use crate::transcript::{Ending, Limit};

/// The descriptors that the grader holds whatever it does, and those that each job may add.
const OWN_DESCRIPTORS: u64 = 40;
const DESCRIPTORS_PER_JOB: u64 = 32;
const MOST_JOBS: u64 = 64;
/// The virtual memory that a program's code and libraries take, besides the memory that it uses.
const MAPPED_LIBRARIES: u64 = 64 * MIB;
/// No compiler or runtime is stopped by limits as high as these.
const AMPLE_DATA: u64 = 8192 * MIB;
const AMPLE_PROCESSES: u64 = 1024;

/// Each limit with its name in a message, its option of `ulimit`, and that option's unit.
const ULIMITS: [(Resource, &str, char, u64); 7] = [
    (Resource::As, "virtual memory", 'v', 1024),
    (Resource::Data, "data", 'd', 1024),
    (Resource::Stack, "the stack", 's', 1024),
    (Resource::Nproc, "processes", 'u', 1),
    (Resource::Nofile, "open files", 'n', 1),
    (Resource::Fsize, "file size", 'f', 1024),
    (Resource::Cpu, "CPU time", 't', 1),
];

/// A shell's soft limit is only a default, which any process may raise as far as the hard one.
pub(super) fn raise_soft_limits() {
    for (resource, ..) in ULIMITS {
        if resource != Resource::Stack {
            let maximum = getrlimit(resource).maximum;
            let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
        }
    }
}

/// How many programs can run at once before the grader runs out of file descriptors.
pub fn most_jobs() -> usize {
    let descriptors = getrlimit(Resource::Nofile).maximum.unwrap_or(u64::MAX);
    (descriptors.saturating_sub(OWN_DESCRIPTORS) / DESCRIPTORS_PER_JOB).clamp(1, MOST_JOBS) as usize
}

/// The inherited limit that may be why a program ended like this, in words.
pub fn limit_behind(ending: Ending, limits: &Limits) -> Option<String> {
    needs_behind(ending, limits)
        .into_iter()
        .find_map(|(resource, needed)| describe_if_below(resource, needed))
}

/// The resources whose lack could explain an ending, each with the amount that is promised.
fn needs_behind(ending: Ending, limits: &Limits) -> Vec<(Resource, u64)> {
    // Any ending may come of too little memory: a program can catch the error, and exit or go on.
    let memory =
        vec![(Resource::As, limits.memory + MAPPED_LIBRARIES), (Resource::Data, limits.memory)];
    match ending {
        Ending::Waiting | Ending::Exited(0) | Ending::CutShort => memory,
        Ending::Over(Limit::Cpu) => {
            [vec![(Resource::Cpu, limits.cpu.as_secs() + 1)], memory].concat()
        }
        Ending::Over(Limit::FileSize) => {
            [vec![(Resource::Fsize, limits.file_size)], memory].concat()
        }
        _ => [memory, vec![(Resource::Nproc, limits.processes)]].concat(),
    }
}

/// The inherited limit on the stack, in words, if it is below what a program is promised.
pub fn short_stack(limits: &Limits) -> Option<String> {
    describe_if_below(Resource::Stack, limits.stack)
}

/// The inherited limit on a file's size, in words, if it is below so many bytes.
pub fn short_files(bytes: u64) -> Option<String> {
    describe_if_below(Resource::Fsize, bytes)
}

/// Every inherited limit that is low enough to stop some compiler or runtime, in words.
pub fn low_limits() -> Vec<String> {
    let ample = [
        (Resource::As, u64::MAX),
        (Resource::Data, AMPLE_DATA),
        (Resource::Nproc, AMPLE_PROCESSES),
        (Resource::Nofile, MOST_OPEN_FILES),
        (Resource::Fsize, Limits::COMPILER.file_size),
        (Resource::Cpu, Limits::COMPILER.cpu.as_secs()),
    ];
    ample.into_iter().filter_map(|(resource, ample)| describe_if_below(resource, ample)).collect()
}

fn describe_if_below(resource: Resource, needed: u64) -> Option<String> {
    let limit = getrlimit(resource).maximum.filter(|&limit| limit < needed)?;
    let (_, name, option, unit) = ULIMITS.into_iter().find(|(listed, ..)| *listed == resource)?;
    Some(format!("a limit on {name} (ulimit -{option} {})", limit / unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_little_memory_may_be_behind_any_ending() {
        let limits = Limits::default();
        for ending in [
            Ending::Exited(0),
            Ending::Waiting,
            Ending::CutShort,
            Ending::Over(Limit::Cpu),
            Ending::Exception,
        ] {
            let needs = needs_behind(ending, &limits);
            assert!(needs.contains(&(Resource::Data, limits.memory)));
            assert!(needs.contains(&(Resource::As, limits.memory + MAPPED_LIBRARIES)));
        }
    }
}
