//! A pipe whose ends no program inherits, except as its standard files.

use std::fs::File;
use std::io;
use std::os::raw::c_int;
use std::os::unix::io::FromRawFd;

pub struct Pipe {
    pub reader: File,
    pub writer: File,
}

impl Pipe {
    pub fn new() -> io::Result<Pipe> {
        let mut ends = [0; 2];
        // SAFETY: the pointer is to two live numbers. After a success they are new, open files.
        unsafe {
            if open_pipe(ends.as_mut_ptr()) != 0 {
                return Err(io::Error::last_os_error());
            }
            let [reader, writer] = ends.map(|end| File::from_raw_fd(end));
            // A clone is closed by an exec, which a pipe on macOS is not.
            Ok(Pipe { reader: reader.try_clone()?, writer: writer.try_clone()? })
        }
    }
}

#[cfg(target_os = "linux")]
unsafe fn open_pipe(ends: *mut c_int) -> c_int {
    /// Another worker may start a program before the ends are cloned.
    const O_CLOEXEC: c_int = 0o2000000;
    extern "C" {
        fn pipe2(ends: *mut c_int, flags: c_int) -> c_int;
    }
    pipe2(ends, O_CLOEXEC)
}

#[cfg(target_os = "macos")]
unsafe fn open_pipe(ends: *mut c_int) -> c_int {
    extern "C" {
        fn pipe(ends: *mut c_int) -> c_int;
    }
    pipe(ends)
}
