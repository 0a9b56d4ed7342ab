//! Why a job cannot go on. None of these is ever the solution's fault.

use std::io;
use std::path::Path;
use std::sync::Mutex;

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

/// The exit status after a wrong command or setting.
pub const REFUSED: u8 = 2;

/// As in a shell, a signal gives this exit status plus its number.
pub const SIGNALLED: u8 = 128;

const ENOSPC: i32 = 28;
const EDQUOT: i32 = if cfg!(target_os = "macos") { 69 } else { 122 };

/// The latest error that a full disk has caused, in any thread.
static FULL_DISK: Mutex<Option<Error>> = Mutex::new(None);

/// Adds to an error what was being done, and to which file.
pub fn about<'a>(action: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Error + 'a {
    move |error| {
        let cause = format!("cannot {action} {}: {error}", path.display());
        if !matches!(error.raw_os_error(), Some(ENOSPC | EDQUOT)) {
            return Error::Fault(cause);
        }
        let fault = Error::Fault(format!("the disk is full: {cause}"));
        *FULL_DISK.lock().expect("no thread panics") = Some(fault.clone());
        fault
    }
}

/// Fails if the disk has been full at any time in the run, even if there is room again.
pub fn check_disk_was_never_full() -> Result<()> {
    match &*FULL_DISK.lock().expect("no thread panics") {
        Some(fault) => Err(fault.clone()),
        None => Ok(()),
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Fault(error.to_string())
    }
}
