//! Running programs as another user, when the grader is root.

use std::io;

use rustix::process::{self, Gid, Uid};
use rustix::thread::{self, CapabilitiesSecureBits as SecureBits, CapabilitySet};

use crate::terminal::run_as::RunAs;
use crate::terminal::sys;

/// Spare ids are this plus a thread's or a process's id, which puts them far above people's ids.
const FIRST_SPARE_ID: u32 = 0x7000_0000;
const NOBODY: u32 = 65534;

/// The user and group that a program runs as.
#[derive(Clone, Copy)]
pub struct OtherUser {
    pub user: u32,
    /// The same for all programs of one grader, and the only group that may enter its scratch folder.
    pub group: u32,
}

impl OtherUser {
    /// A thread plays one game at a time, so each running game has a spare user of its own.
    pub fn for_this_thread(run_as: RunAs) -> Option<Self> {
        match run_as {
            RunAs::SpareUser => Some(Self {
                user: FIRST_SPARE_ID + thread::gettid().as_raw_pid() as u32,
                group: FIRST_SPARE_ID + std::process::id(),
            }),
            RunAs::Nobody => Some(Self { user: NOBODY, group: NOBODY }),
            RunAs::Grader | RunAs::Namespace => None,
        }
    }

    /// Turns the calling process into this user.
    pub fn switch(self, keeps_a_capability: bool) -> io::Result<()> {
        if keeps_a_capability {
            thread::set_capabilities_secure_bits(
                SecureBits::NO_SETUID_FIXUP | SecureBits::NO_ROOT | SecureBits::NO_ROOT_LOCKED,
            )?;
        }
        let (user, group) = (Uid::from_raw(self.user), Gid::from_raw(self.group));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(group, group, group)?;
        Ok(thread::set_thread_res_uid(user, user, user)?)
    }

    /// Does `look` with this user's right to see into this user's processes.
    ///
    /// Docker takes away root's right to see into other users' processes, but lets one thread
    /// read files under another user's id.
    pub fn look_as<T>(self, look: impl FnOnce() -> T) -> T {
        let own = thread::capabilities(None).ok();
        let Some(own) = own.filter(|own| !own.effective.contains(CapabilitySet::SYS_PTRACE)) else {
            return look();
        };
        sys::read_files_as(self.user, self.group);
        // The change drops some capabilities, and one may look only at a process that has no more.
        let _ = thread::set_capabilities(None, own);
        let seen = look();
        sys::read_files_as(process::geteuid().as_raw(), process::getegid().as_raw());
        seen
    }
}

/// The capability that lets another user reach an interpreter in root's home folder.
///
/// It opens every other file too, so it is given only where Landlock bounds what can be opened.
pub fn capability_to_reach_tools(
    run_as: RunAs,
    has_landlock: bool,
    has_seccomp: bool,
) -> CapabilitySet {
    let own = thread::capabilities(None).map_or(CapabilitySet::empty(), |own| own.permitted);
    if !run_as.is_another_user() || !has_landlock || !own.contains(CapabilitySet::SETPCAP) {
        CapabilitySet::empty()
    } else if own.contains(CapabilitySet::DAC_READ_SEARCH) {
        CapabilitySet::DAC_READ_SEARCH
    } else if has_seccomp {
        // Docker offers only this one. It allows writing too, which both layers together prevent.
        own & CapabilitySet::DAC_OVERRIDE
    } else {
        CapabilitySet::empty()
    }
}

/// Whether the grader is root, and not an ordinary user who is only called root, as under
/// `unshare --map-root-user`. That user is alone in a namespace, with no other id to switch to.
pub fn is_root() -> bool {
    let map = std::fs::read_to_string("/proc/self/uid_map").unwrap_or_default();
    let numbers: Vec<&str> = map.split_whitespace().collect();
    let is_only_called_root = matches!(numbers[..], ["0", outside, "1"] if outside != "0");
    process::geteuid().is_root() && !is_only_called_root
}
