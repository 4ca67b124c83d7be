//! The ways in which a game can end.

/// A limit that a program can go over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    FileSize,
    Disk,
    Processes,
}

/// How a game stood when its transcript ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program was waiting for input.
    Waiting,
    Exited(i32),
    Signal(i32),
    /// An uncaught exception or a panic.
    Exception,
    /// The student's code ended the run before the driver that called it had finished.
    LeftDriver,
    Over(Limit),
    /// Stopped early to save time, after the program had run away in another game.
    CutShort,
}

impl Ending {
    /// Whether the program crashed or had to be stopped.
    pub fn is_broken(self) -> bool {
        !matches!(self, Self::Waiting | Self::Exited(_))
    }
}
