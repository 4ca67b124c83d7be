//! The users that a program may be run as.

/// Who a program runs as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum RunAs {
    /// The user who started the grader.
    Grader,
    /// That user in a new user namespace, where the kernel counts the program's processes apart.
    Namespace,
    /// Under root: an unused id for each running game, whose processes are counted apart too.
    SpareUser,
    /// Under root, in a container that has only the first 65,536 ids.
    Nobody,
}

impl RunAs {
    pub fn is_another_user(self) -> bool {
        matches!(self, Self::SpareUser | Self::Nobody)
    }
}
