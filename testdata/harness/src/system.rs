//! The calls that `std` does not offer, for 64-bit Linux and macOS. All `unsafe` is here.

use std::io;
use std::os::raw::{c_int, c_long};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

#[cfg(not(all(any(target_os = "linux", target_os = "macos"), target_pointer_width = "64")))]
compile_error!("the harness runs on 64-bit Linux and macOS; on Windows, use WSL");

/// SIGHUP, SIGINT, SIGQUIT and SIGTERM.
const STOP_REQUESTS: [c_int; 4] = [1, 2, 3, 15];
const SIGKILL: c_int = 9;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;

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
    fn setpgid(pid: c_int, group: c_int) -> c_int;
    fn kill(pid: c_int, signal: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    fn raise(signal: c_int) -> c_int;
}

static STOP_REQUEST: AtomicI32 = AtomicI32::new(0);

/// `wanted`, or the most of `resource` that the system allows if that is less.
pub fn allowed(resource: Resource, wanted: u64) -> u64 {
    let mut limit = Rlimit::default();
    // SAFETY: the pointer is to a live value with the layout of `struct rlimit`.
    unsafe { getrlimit(resource as c_int, &mut limit) };
    wanted.min(limit.hard)
}

/// Makes `command` start in a process group of its own, under `limits`.
pub fn confine(command: &mut Command, limits: [(Resource, u64); 4]) {
    let limits = limits.map(|(resource, wanted)| (resource, allowed(resource, wanted)));
    // SAFETY: between fork and exec this makes only plain system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            for (resource, value) in limits {
                setrlimit(resource as c_int, &Rlimit { soft: value, hard: value });
            }
            match setpgid(0, 0) {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            }
        });
    }
}

/// Waits for a child, and returns its status, CPU time and peak resident bytes.
pub fn wait(pid: u32) -> io::Result<(ExitStatus, Duration, u64)> {
    let (mut status, mut usage) = (0, Rusage::default());
    // SAFETY: both pointers are to live values with the layouts that wait4 expects.
    while unsafe { wait4(pid as c_int, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let duration =
        |time: Timeval| Duration::new(time.seconds as u64, time.microseconds as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let cpu = duration(usage.user) + duration(usage.system);
    Ok((ExitStatus::from_raw(status), cpu, usage.peak_resident as u64 * unit))
}

pub fn kill_group(leader: u32) {
    // SAFETY: kill takes no pointers.
    unsafe { kill(-(leader as c_int), SIGKILL) };
}

/// Holds back Ctrl-C and its like: they do not reach the child's group, which must die first.
pub fn defer_stop_requests() {
    extern "C" fn remember(number: c_int) {
        STOP_REQUEST.store(number, Ordering::Relaxed);
    }
    for number in STOP_REQUESTS {
        // SAFETY: the handler only stores to an atomic.
        unsafe {
            if signal(number, remember as extern "C" fn(c_int) as usize) == SIG_IGN {
                signal(number, SIG_IGN);
            }
        }
    }
}

pub fn stop_requested() -> bool {
    STOP_REQUEST.load(Ordering::Relaxed) != 0
}

/// Dies by the signal that was held back, if any, so that the shell knows to stop too.
pub fn obey_stop_request() {
    let number = STOP_REQUEST.load(Ordering::Relaxed);
    if number != 0 {
        // SAFETY: neither call takes a pointer.
        unsafe {
            signal(number, SIG_DFL);
            raise(number);
        }
    }
}
