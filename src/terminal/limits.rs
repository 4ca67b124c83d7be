//! What one run of a program may use.

use std::time::Duration;

use rustix::process::Resource;

pub const MIB: u64 = 1 << 20;

/// A later thread's stack is this fraction of the first thread's.
const THREAD_STACK_DIVISOR: u64 = 8;
/// How far the kernel's limits lie beyond the ones that the grader watches.
const SPARE_PROCESSES: u64 = 8;
const SPARE_MEMORY: u64 = 512 * MIB;
pub(super) const MOST_OPEN_FILES: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// For the program and its children together.
    pub cpu: Duration,
    /// Time asleep in one reply. Time spent waiting for input or for a processor is not counted.
    pub wall: Duration,
    /// These five are in bytes.
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
    pub file_size: u64,
    /// All the files in the program's folder together.
    pub disk: u64,
    /// Processes and threads at once.
    pub processes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(3),
            wall: Duration::from_secs(4),
            memory: 512 * MIB,
            stack: 256 * MIB,
            output: MIB,
            file_size: 16 * MIB,
            disk: 256 * MIB,
            processes: 64,
        }
    }
}

impl Limits {
    pub const COMPILER: Self = Self {
        cpu: Duration::from_secs(30),
        wall: Duration::from_secs(10),
        memory: 1024 * MIB,
        stack: 64 * MIB,
        output: 4 * MIB,
        file_size: 256 * MIB,
        disk: 1024 * MIB,
        processes: 128,
    };

    /// The stack of each thread but the first, and of every thread in Java. Each is reserved in
    /// full when its thread starts, so they cannot all be as large as the first.
    pub(super) fn thread_stack(&self) -> u64 {
        (self.stack / THREAD_STACK_DIVISOR).max(MIB)
    }

    /// The number of processes and threads at which the kernel refuses another.
    pub(super) fn process_backstop(&self) -> u64 {
        self.processes + SPARE_PROCESSES
    }

    /// The kernel's limits. They lie a little beyond the ones that the grader watches, so that the
    /// grader sees a limit passed, and can name it, before a call fails inside the program.
    pub(super) fn backstops(
        &self,
        sanitized: bool,
        other_tasks: Option<u64>,
    ) -> Vec<(Resource, u64)> {
        let mut limits = vec![
            (Resource::Cpu, self.cpu.as_secs() + 1),
            (Resource::Fsize, self.file_size),
            (Resource::Core, 0),
            (Resource::Nofile, MOST_OPEN_FILES),
            (Resource::Stack, self.stack),
        ];
        if let Some(others) = other_tasks {
            limits.push((Resource::Nproc, others + self.process_backstop()));
        }
        if !sanitized {
            // Not the address space, of which Java and Node reserve gigabytes.
            let stacks = self.process_backstop() * self.thread_stack();
            limits.push((Resource::Data, 2 * self.memory + SPARE_MEMORY + stacks));
        }
        limits
    }
}
