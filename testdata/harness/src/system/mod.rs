//! The calls that `std` does not offer, for 64-bit Linux and macOS. All `unsafe` is here.

mod pipe;
mod signals;
mod spawn;

pub use pipe::Pipe;
pub use signals::*;
pub use spawn::{spawn, Memory, StandardFiles};

use crate::error::Result;
use std::ffi::CString;
use std::io;
use std::os::raw::{c_char, c_int, c_long};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::io::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

#[cfg(not(all(any(target_os = "linux", target_os = "macos"), target_pointer_width = "64")))]
compile_error!("the harness runs on 64-bit Linux and macOS; on Windows, use WSL");

const fn linux_or_macos(linux: c_int, macos: c_int) -> c_int {
    if cfg!(target_os = "linux") {
        linux
    } else {
        macos
    }
}

const WNOHANG: c_int = 1;
const RUSAGE_SELF: c_int = 0;
const LOCK_NB: c_int = 4;
/// glibc then takes `!(a|b)` and similar patterns, as bash does.
const EXTENDED_PATTERNS: c_int = linux_or_macos(32, 0);
/// A pipe that is ready for writing takes this many bytes without blocking.
pub const PIPE_BUF: usize = linux_or_macos(4096, 512) as usize;

/// Linux gives a peak in kilobytes, and macOS in bytes.
const RESIDENT_UNIT: u64 = linux_or_macos(1024, 1) as u64;
const SC_PAGESIZE: c_int = linux_or_macos(30, 29);
const SC_PHYS_PAGES: c_int = linux_or_macos(85, 200);

/// Each has the number of its `RLIMIT_` constant.
#[derive(Clone, Copy)]
pub enum Resource {
    CpuSeconds = 0,
    FileBytes = 1,
    StackBytes = 3,
    CoreBytes = 4,
}

#[repr(C)]
#[derive(Default)]
struct Rlimit {
    soft: u64,
    hard: u64,
}

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(target_os = "linux")]
    microseconds: c_long,
    #[cfg(target_os = "macos")]
    microseconds: i32,
}

impl Timeval {
    fn duration(&self) -> Duration {
        Duration::from_secs(self.seconds as u64) + Duration::from_micros(self.microseconds as u64)
    }
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user: Timeval,
    system: Timeval,
    peak_resident: c_long,
    others: [c_long; 13],
}

extern "C" {
    fn getrlimit(resource: c_int, limit: *mut Rlimit) -> c_int;
    fn setrlimit(resource: c_int, limit: *const Rlimit) -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Rusage) -> c_int;
    fn getrusage(who: c_int, usage: *mut Rusage) -> c_int;
    fn getpgid(pid: c_int) -> c_int;
    fn kill(pid: c_int, signal: c_int) -> c_int;
    fn sysconf(name: c_int) -> c_long;
    fn flock(file: c_int, operation: c_int) -> c_int;
    fn isatty(file: c_int) -> c_int;
    fn fnmatch(pattern: *const c_char, name: *const c_char, flags: c_int) -> c_int;
    fn utimes(file: *const c_char, times: *const [Timeval; 2]) -> c_int;
    #[cfg(target_env = "gnu")]
    fn mallopt(option: c_int, value: c_int) -> c_int;
    #[cfg(target_env = "gnu")]
    fn malloc_trim(spare: usize) -> c_int;
}

fn limit_of(resource: Resource) -> Rlimit {
    let mut limit = Rlimit::default();
    // SAFETY: the pointer is to a live value with the layout of `struct rlimit`.
    unsafe { getrlimit(resource as c_int, &mut limit) };
    limit
}

/// `wanted`, or the most of `resource` that the system allows if that is less.
pub fn allowed(resource: Resource, wanted: u64) -> u64 {
    wanted.min(limit_of(resource).hard)
}

/// A soft limit, as a Python solution raises its own stack.
fn soft_limit(resource: Resource, wanted: u64) -> Rlimit {
    let hard = limit_of(resource).hard;
    Rlimit { soft: wanted.min(hard), hard }
}

/// For a program that runs with no other limit.
pub fn set_stack(command: &mut Command, bytes: u64) {
    let limit = soft_limit(Resource::StackBytes, bytes);
    // SAFETY: between fork and exec this makes one plain system call.
    unsafe {
        command.pre_exec(move || {
            setrlimit(Resource::StackBytes as c_int, &limit);
            Ok(())
        });
    }
}

/// How a child has ended, and what it used.
pub struct Exit {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_resident: u64,
}

/// `None` while the child is running.
pub fn try_wait(pid: u32) -> io::Result<Option<Exit>> {
    let mut status = 0;
    let mut usage = Rusage::default();
    // SAFETY: both pointers are to live values with the layouts that wait4 expects.
    match unsafe { wait4(pid as c_int, &mut status, WNOHANG, &mut usage) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => Ok(Some(Exit {
            status: ExitStatus::from_raw(status),
            cpu: usage.user.duration() + usage.system.duration(),
            peak_resident: usage.peak_resident as u64 * RESIDENT_UNIT,
        })),
    }
}

/// The most bytes that the runner itself has ever held.
pub fn own_peak() -> u64 {
    let mut usage = Rusage::default();
    // SAFETY: the pointer is to a live value with the layout of `struct rusage`.
    unsafe { getrusage(RUSAGE_SELF, &mut usage) };
    usage.peak_resident as u64 * RESIDENT_UNIT
}

/// Waits for a child that is about to end.
pub fn wait(pid: u32) {
    // SAFETY: both pointers are to live values with the layouts that wait4 expects.
    unsafe { wait4(pid as c_int, &mut 0, 0, &mut Rusage::default()) };
}

pub fn signal_process(pid: u32, number: c_int) {
    // SAFETY: kill takes no pointers.
    unsafe { kill(pid as c_int, number) };
}

pub fn signal_group(leader: u32, number: c_int) {
    // SAFETY: kill takes no pointers.
    unsafe { kill(-(leader as c_int), number) };
}

pub fn group_of(pid: u32) -> Option<u32> {
    // SAFETY: getpgid takes no pointers.
    u32::try_from(unsafe { getpgid(pid as c_int) }).ok()
}

/// The machine's memory in bytes, or 0 if the system does not say.
pub fn physical_memory() -> u64 {
    // SAFETY: sysconf takes no pointers.
    let ask = |name| unsafe { sysconf(name) }.max(0) as u64;
    ask(SC_PHYS_PAGES) * ask(SC_PAGESIZE)
}

/// Each has the number of its `LOCK_` constant.
#[derive(Clone, Copy)]
pub enum Lock {
    Shared = 1,
    Exclusive = 2,
}

/// Locks a file or a folder until it is closed.
pub fn try_lock(file: &dyn AsRawFd, lock: Lock) -> io::Result<()> {
    // SAFETY: flock takes no pointers.
    match unsafe { flock(file.as_raw_fd(), lock as c_int | LOCK_NB) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Waits for the lock. On a file system that has no locks, it goes on without one.
pub fn lock(file: &dyn AsRawFd, lock: Lock) -> Result<()> {
    while matches!(try_lock(file, lock), Err(error) if error.kind() == io::ErrorKind::WouldBlock) {
        pause();
        check_stop_request()?;
    }
    Ok(())
}

pub fn is_terminal(file: c_int) -> bool {
    // SAFETY: isatty takes no pointers.
    unsafe { isatty(file) == 1 }
}

/// Whether a name matches a shell pattern.
pub fn matches_pattern(pattern: &str, name: &str) -> bool {
    match (CString::new(pattern), CString::new(name)) {
        // SAFETY: both pointers are to live strings that end in a NUL.
        (Ok(pattern), Ok(name)) => unsafe {
            fnmatch(pattern.as_ptr(), name.as_ptr(), EXTENDED_PATTERNS) == 0
        },
        _ => false,
    }
}

/// A child's peak memory starts from what the runner holds, so large blocks must go back to the
/// system when they are freed. glibc would otherwise learn to keep them.
pub fn keep_heap_small() {
    #[cfg(target_env = "gnu")]
    {
        const M_MMAP_THRESHOLD: c_int = -3;
        const LARGE_BLOCK: c_int = 64 << 10;
        // SAFETY: mallopt takes no pointers.
        unsafe { mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK) };
    }
}

/// Gives back the small blocks too, after a job that needed many of them.
pub fn release_free_memory() {
    // SAFETY: malloc_trim takes no pointers.
    #[cfg(target_env = "gnu")]
    let _ = unsafe { malloc_trim(0) };
}

/// Sets a file's modification time to 1970.
pub fn backdate(file: &Path) {
    if let Ok(file) = CString::new(file.as_os_str().as_bytes()) {
        // SAFETY: the pointers are to a string that ends in a NUL, and to two `struct timeval`.
        unsafe { utimes(file.as_ptr(), &Default::default()) };
    }
}
