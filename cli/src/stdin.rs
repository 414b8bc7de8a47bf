//! Whether something is being sent to standard input.

/// A pipe that was closed with nothing in it does not count, since CI systems give a command one.
#[cfg(unix)]
pub fn has_input() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{FileType, fstat};

    let stdin = std::io::stdin();
    let has_bytes = || rustix::io::ioctl_fionread(&stdin).is_ok_and(|bytes| bytes > 0);
    let is_open = || {
        let mut polled = [PollFd::new(&stdin, PollFlags::IN)];
        poll(&mut polled, Some(&Timespec::default())) == Ok(0)
    };
    match fstat(&stdin).map(|stat| FileType::from_raw_mode(stat.st_mode)) {
        Ok(FileType::Fifo) => is_open() || has_bytes(),
        Ok(FileType::RegularFile) => has_bytes(),
        _ => false,
    }
}

#[cfg(not(unix))]
pub fn has_input() -> bool {
    false
}
