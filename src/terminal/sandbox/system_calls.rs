//! The system calls that a program is refused: those that reach past Landlock.

use std::collections::BTreeMap;
use std::io;
use std::sync::OnceLock;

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

fn compile(scoped_signals: bool) -> anyhow::Result<BpfProgram> {
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    let mut refuse = |call, argument, tests: &[(SeccompCmpOp, u32)]| -> anyhow::Result<()> {
        let condition = |(test, value): &(SeccompCmpOp, u32)| {
            SeccompCondition::new(
                argument,
                SeccompCmpArgLen::Dword,
                test.clone(),
                u64::from(*value),
            )
        };
        let rule = SeccompRule::new(tests.iter().map(condition).collect::<Result<_, _>>()?)?;
        rules.entry(call).or_default().push(rule);
        Ok(())
    };
    // Runtimes talk to themselves over stream pairs. A datagram pair could send to any address.
    refuse(SYS_socketpair, 1, &[(MaskedEq(0xe), SOCK_DGRAM as u32)])?;
    refuse(SYS_prlimit64, 0, &[(Ne, 0)])?;
    // Before Linux 6.2, Landlock lets a program empty any file that it may open without writing.
    // `openat2` is refused outright, because a filter cannot see its flags.
    for without_writing in [O_RDONLY, O_ACCMODE] {
        let flags = (MaskedEq((O_ACCMODE | O_TRUNC) as u64), (without_writing | O_TRUNC) as u32);
        #[cfg(target_arch = "x86_64")]
        refuse(SYS_open, 1, std::slice::from_ref(&flags))?;
        refuse(SYS_openat, 2, &[flags])?;
    }
    // With no path it acts on a file that is already open, as `touch` does.
    let by_path = SeccompCondition::new(1, SeccompCmpArgLen::Qword, Ne, 0)?;
    if !scoped_signals {
        refuse(SYS_kill, 0, &[(Ne, 0), (Ne, OWN_ID), (Ne, OWN_ID.wrapping_neg())])?;
        for call in [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
            refuse(call, 0, &[(Ne, OWN_ID)])?;
        }
        // A descriptor can be told to signal any process.
        const SET_OWNER: [u32; 2] = [0x8901, 0x8902];
        SET_OWNER.into_iter().try_for_each(|request| refuse(SYS_ioctl, 1, &[(Eq, request)]))?;
        [F_SETOWN, F_SETOWN_EX]
            .into_iter()
            .try_for_each(|request| refuse(SYS_fcntl, 1, &[(Eq, request as u32)]))?;
        rules.insert(SYS_pidfd_send_signal, Vec::new());
    }
    rules.insert(SYS_utimensat, vec![SeccompRule::new(vec![by_path])?]);
    let refusal = SeccompAction::Errno(EPERM as u32);
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        refusal.clone(),
        std::env::consts::ARCH.try_into()?,
    )?;

    // The kernel compiles a filter each time it is installed, at a cost that grows with its length.
    // seccompiler spends five steps on a call, so those that are always refused get one here.
    let always: Vec<u32> = REFUSED.iter().chain(REFUSED_HERE).map(|&call| call as u32).collect();
    let step = |code: u32, jt: usize, k| sock_filter { code: code as u16, jt: jt as u8, jf: 0, k };
    let mut program = vec![
        // Loading an argument first stops the kernel from working out every call's answer in
        // advance, which takes longer than a whole game's calls do.
        step(BPF_LD | BPF_W | BPF_ABS, 0, 16),
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        // x32 reaches the same calls by numbers with bit 30 set, which seccompiler lets through.
        step(BPF_JMP | BPF_JGE, always.len() + 1, 1 << 30),
    ];
    program.extend(
        always
            .iter()
            .enumerate()
            .map(|(at, &call)| step(BPF_JMP | BPF_JEQ, always.len() - at, call)),
    );
    program.extend([step(BPF_JMP | BPF_JA, 0, 1), step(BPF_RET, 0, refusal.into())]);
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}
