//! Reading what a program writes, without ever blocking.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::fs::Mode;
use rustix::io::Errno;

/// The least room that a read is given.
const READ_BYTES: usize = 4096;

/// A pipe for a program to write to: the grader's end, which never blocks, and the program's.
pub fn output_pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    let (ours, theirs) = io::pipe()?;
    prepare_own_end(ours.as_fd())?;
    Ok((ours.into(), theirs.into()))
}

pub fn prepare_own_end(end: BorrowedFd) -> io::Result<()> {
    // So that a program running as a spare user can open `/dev/stdout` again.
    let _ = rustix::fs::fchmod(end, Mode::from_raw_mode(0o666));
    Ok(rustix::io::ioctl_fionbio(end, true)?)
}

/// Reads what is there, stopping once `bytes` is longer than `room`. Says whether more may come.
pub fn drain(stream: &OwnedFd, bytes: &mut Vec<u8>, room: usize) -> io::Result<bool> {
    while bytes.len() <= room {
        bytes.reserve(READ_BYTES);
        match rustix::io::read(stream, rustix::buffer::spare_capacity(bytes)) {
            Ok(0) | Err(Errno::IO) => return Ok(false),
            Err(Errno::AGAIN) => break,
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(true)
}
