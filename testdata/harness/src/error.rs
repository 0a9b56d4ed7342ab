//! Why a job cannot go on. None of these is ever the solution's fault.

use std::io;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A wrong command or setting: one line on stderr, and exit status 2.
    Refused(String),
    /// Trouble with a file or the machine: a FAIL.
    Fault(String),
    /// This signal asked the run to end.
    Stopped(u8),
}

pub type Result<T> = std::result::Result<T, Error>;

/// ENOSPC and EDQUOT.
const DISK_FULL: [i32; 2] = [28, if cfg!(target_os = "macos") { 69 } else { 122 }];

/// Adds to an error what was being done, and to which file.
pub fn about<'a>(action: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Error + 'a {
    move |error| {
        let is_full = DISK_FULL.contains(&error.raw_os_error().unwrap_or(0));
        let cause = if is_full { "the disk is full: " } else { "" };
        Error::Fault(format!("{cause}cannot {action} {}: {error}", path.display()))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Fault(error.to_string())
    }
}
