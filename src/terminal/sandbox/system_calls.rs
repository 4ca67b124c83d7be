//! The system calls that a program is refused: those that reach past Landlock.

use std::collections::BTreeMap;
use std::io;
use std::sync::OnceLock;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

/// Stands for the program's own id, which is known only after `fork`.
const OWN_ID: u32 = 0x7fff_fabc;

/// Calls too new for the `libc` crate. From 424 on, all architectures share their numbers.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
const F_SETOWN_EX: c_int = 15;
/// The `ioctl` requests FIOSETOWN and SIOCSPGRP.
const SET_OWNER_REQUESTS: [u32; 2] = [0x8901, 0x8902];
/// The bits of a socket's type that are the same in SOCK_DGRAM and SOCK_RAW, which acts like it.
const DATAGRAM_MASK: u64 = 0xe;
/// x32 reaches the same calls by numbers with this bit set, which seccompiler lets through.
const X32_BIT: u32 = 1 << 30;
/// Where a filter finds these in the kernel's `seccomp_data`.
const CALL_NUMBER_OFFSET: u32 = 0;
const FIRST_ARGUMENT_OFFSET: u32 = 16;

const REFUSAL: SeccompAction = SeccompAction::Errno(EPERM as u32);

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network.
    SYS_socket, SYS_io_uring_setup,
    // Leaving the process group, which is how a run is killed.
    SYS_setsid, SYS_setpgid,
    // Other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_open, SYS_perf_event_open,
    SYS_setpriority, SYS_ioprio_set, SYS_sched_setscheduler, SYS_sched_setattr, SYS_sched_setaffinity,
    // What Landlock lets anyone do to a file that they own.
    SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_fchown, SYS_fchownat, SYS_truncate, FILE_SETATTR,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT,
    SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, REMOVEXATTRAT,
    SYS_open_by_handle_at, SYS_openat2, SYS_inotify_add_watch, SYS_fanotify_init,
    // Things that would outlast the game or fill a disk at once.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget, SYS_semctl,
    SYS_mq_open, SYS_add_key, SYS_request_key, SYS_keyctl, SYS_fallocate,
];

#[cfg(target_arch = "x86_64")]
const REFUSED_HERE: &[c_long] =
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const REFUSED_HERE: &[c_long] = &[];

pub struct Filter {
    program: BpfProgram,
    template: &'static BpfProgram,
}

impl Filter {
    /// `None` on a processor that seccompiler does not know.
    pub fn new(scoped_signals: bool) -> Option<Self> {
        static PROGRAMS: [OnceLock<Option<BpfProgram>>; 2] = [const { OnceLock::new() }; 2];
        let template = PROGRAMS[usize::from(scoped_signals)]
            .get_or_init(|| compile(scoped_signals).ok())
            .as_ref()?;
        Some(Self { program: template.clone(), template })
    }

    /// Confines the calling process.
    pub fn enter(&mut self) -> io::Result<()> {
        let id = std::process::id();
        for (step, template) in self.program.iter_mut().zip(self.template) {
            if template.k == OWN_ID {
                step.k = id;
            } else if template.k == OWN_ID.wrapping_neg() {
                step.k = id.wrapping_neg();
            }
        }
        seccompiler::apply_filter(&self.program).map_err(|_| io::Error::last_os_error())
    }
}

fn compile(scoped_signals: bool) -> Result<BpfProgram> {
    let mut rules = ArgumentRules::default();
    // Runtimes talk to themselves over stream pairs. A datagram pair could send to any address.
    rules.refuse(SYS_socketpair, 1, &[(MaskedEq(DATAGRAM_MASK), SOCK_DGRAM as u32)])?;
    // Another process's limits. 0 means the caller.
    rules.refuse(SYS_prlimit64, 0, &[(Ne, 0)])?;
    rules.refuse_changes_to_files()?;
    if !scoped_signals {
        rules.refuse_signals_to_others()?;
    }
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules.by_call, SeccompAction::Allow, REFUSAL, processor)?;
    let mut program = outright_refusals();
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}

/// The calls that are refused only with some arguments.
#[derive(Default)]
struct ArgumentRules {
    by_call: BTreeMap<i64, Vec<SeccompRule>>,
}

impl ArgumentRules {
    /// Refuses `call` if its argument at this index, from 0, meets all of the tests.
    fn refuse(&mut self, call: c_long, argument: u8, tests: &[(SeccompCmpOp, u32)]) -> Result<()> {
        let mut conditions = Vec::new();
        for (test, value) in tests.iter().cloned() {
            conditions.push(SeccompCondition::new(
                argument,
                SeccompCmpArgLen::Dword,
                test,
                value.into(),
            )?);
        }
        self.by_call.entry(call).or_default().push(SeccompRule::new(conditions)?);
        Ok(())
    }

    fn refuse_changes_to_files(&mut self) -> Result<()> {
        // Before Linux 6.2, Landlock lets a program empty any file that it may open without writing.
        // `openat2` is refused outright, because a filter cannot see its flags.
        for without_writing in [O_RDONLY, O_ACCMODE] {
            let empties =
                [(MaskedEq((O_ACCMODE | O_TRUNC) as u64), (without_writing | O_TRUNC) as u32)];
            #[cfg(target_arch = "x86_64")]
            self.refuse(SYS_open, 1, &empties)?;
            self.refuse(SYS_openat, 2, &empties)?;
        }
        // With no path, `utimensat` acts on a file that is already open, as `touch` does.
        let has_a_path = SeccompCondition::new(1, SeccompCmpArgLen::Qword, Ne, 0)?;
        self.by_call.insert(SYS_utimensat, vec![SeccompRule::new(vec![has_a_path])?]);
        Ok(())
    }

    fn refuse_signals_to_others(&mut self) -> Result<()> {
        // 0 and minus its own id both mean the program's own group.
        self.refuse(SYS_kill, 0, &[(Ne, 0), (Ne, OWN_ID), (Ne, OWN_ID.wrapping_neg())])?;
        for call in [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
            self.refuse(call, 0, &[(Ne, OWN_ID)])?;
        }
        // A descriptor can be told to signal any process.
        for request in SET_OWNER_REQUESTS {
            self.refuse(SYS_ioctl, 1, &[(Eq, request)])?;
        }
        for request in [F_SETOWN, F_SETOWN_EX] {
            self.refuse(SYS_fcntl, 1, &[(Eq, request as u32)])?;
        }
        // A call with no rules is refused whatever its arguments.
        self.by_call.insert(SYS_pidfd_send_signal, Vec::new());
        Ok(())
    }
}

/// The start of the filter, for the calls that are always refused.
///
/// The kernel compiles a filter each time it is installed, at a cost that grows with its length.
/// seccompiler spends five steps on a call, so these are written by hand, with one step each.
fn outright_refusals() -> BpfProgram {
    let calls = [REFUSED, REFUSED_HERE].concat();
    let mut program = vec![
        // Loading an argument first stops the kernel from working out every call's answer in
        // advance, which takes longer than a whole game's calls do.
        step(BPF_LD | BPF_W | BPF_ABS, 0, FIRST_ARGUMENT_OFFSET),
        step(BPF_LD | BPF_W | BPF_ABS, 0, CALL_NUMBER_OFFSET),
        step(BPF_JMP | BPF_JGE, calls.len() + 1, X32_BIT),
    ];
    // A match jumps to the refusal, which is the last step. Any other call jumps over it.
    for (index, &call) in calls.iter().enumerate() {
        program.push(step(BPF_JMP | BPF_JEQ, calls.len() - index, call as u32));
    }
    program.push(step(BPF_JMP | BPF_JA, 0, 1));
    program.push(step(BPF_RET, 0, REFUSAL.into()));
    program
}

fn step(operation: u32, steps_skipped_if_true: usize, value: u32) -> sock_filter {
    sock_filter { code: operation as u16, jt: steps_skipped_if_true as u8, jf: 0, k: value }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_outright_match_lands_on_the_refusal() {
        let program = outright_refusals();
        let jumps = program.iter().enumerate().filter(|(_, step)| step.jt > 0);
        let targets: Vec<_> = jumps.map(|(index, step)| index + 1 + usize::from(step.jt)).collect();
        assert_eq!(targets, vec![program.len() - 1; 1 + REFUSED.len() + REFUSED_HERE.len()]);
    }
}
