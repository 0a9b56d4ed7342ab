//! Signals, and waiting for them.
//!
//! Ctrl-C and Ctrl-Z do not reach a program in its own process group, and they must not interrupt
//! the saving of a file. So the handler only notes the request, and wakes each thread that waits in
//! `pause`. The end of a child wakes them too.

use super::{linux_or_macos, signal_group};
use crate::error::{Error, Result};
use std::cell::Cell;
use std::fs::File;
use std::io;
use std::os::raw::{c_int, c_short};
use std::os::unix::io::{AsRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGQUIT: c_int = 3;
pub const SIGKILL: c_int = 9;
pub const SIGSEGV: c_int = 11;
pub const SIGPIPE: c_int = 13;
pub const SIGTERM: c_int = 15;
pub const SIGXCPU: c_int = 24;
const SIGXFSZ: c_int = 25;
pub(super) const SIGCHLD: c_int = linux_or_macos(17, 20);
const SIGCONT: c_int = linux_or_macos(18, 19);
const SIGSTOP: c_int = linux_or_macos(19, 17);
const SIGTSTP: c_int = linux_or_macos(20, 18);
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const POLLIN: c_short = 1;
const POLLOUT: c_short = 4;

/// How often a running program is sampled.
pub const TICK: Duration = Duration::from_millis(10);

/// A busy machine may delay a tick by this much. A longer gap is a suspension.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// How many threads may run programs at once. The end of each program wakes them all, so more would
/// gain little.
pub const MOST_WORKERS: usize = 8;

extern "C" {
    fn signal(signal: c_int, handler: usize) -> usize;
    fn raise(signal: c_int) -> c_int;
    fn poll(polled: *mut PollFd, count: usize, milliseconds: c_int) -> c_int;
    fn read(file: c_int, bytes: *mut u8, count: usize) -> isize;
    fn write(file: c_int, bytes: *const u8, count: usize) -> isize;
}

/// A `struct pollfd`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PollFd {
    file: c_int,
    events: c_short,
    returned_events: c_short,
}

impl PollFd {
    pub const NONE: PollFd = PollFd { file: -1, events: 0, returned_events: 0 };

    pub fn to_read(file: &File) -> PollFd {
        PollFd { file: file.as_raw_fd(), events: POLLIN, returned_events: 0 }
    }

    pub fn to_write(file: &File) -> PollFd {
        PollFd { file: file.as_raw_fd(), events: POLLOUT, returned_events: 0 }
    }

    pub fn is_ready(&self) -> bool {
        self.returned_events != 0
    }
}

/// The two ends of a socket. A byte in it ends a `pause`, even one that starts after the signal.
struct SelfPipe {
    reader: AtomicI32,
    writer: AtomicI32,
    has_byte: AtomicBool,
}

impl SelfPipe {
    #[allow(clippy::declare_interior_mutable_const)] // It only fills the array.
    const CLOSED: SelfPipe = SelfPipe {
        reader: AtomicI32::new(-1),
        writer: AtomicI32::new(-1),
        has_byte: AtomicBool::new(true),
    };

    fn open(&self) -> io::Result<()> {
        if self.reader.load(SeqCst) < 0 {
            let (reader, writer) = UnixStream::pair()?;
            reader.set_nonblocking(true)?;
            self.reader.store(reader.into_raw_fd(), SeqCst);
            self.writer.store(writer.into_raw_fd(), SeqCst);
            self.has_byte.store(false, SeqCst);
        }
        Ok(())
    }

    fn wake(&self) {
        if !self.has_byte.swap(true, SeqCst) {
            // SAFETY: the pointer is to one live byte, and a handler may call write.
            unsafe { write(self.writer.load(SeqCst), &0, 1) };
        }
    }

    fn drain(&self) {
        // SAFETY: the pointer is to one live byte.
        unsafe { read(self.reader.load(SeqCst), &mut 0, 1) };
        self.has_byte.store(false, SeqCst);
    }
}

/// One for each worker, or a worker would take the byte that another waits for. Any other thread
/// uses the first.
static SELF_PIPES: [SelfPipe; MOST_WORKERS] = [SelfPipe::CLOSED; MOST_WORKERS];

thread_local! {
    static WORKER: Cell<usize> = const { Cell::new(0) };
}

/// The signal that has asked the run to end, or 0.
static STOP_REQUEST: AtomicI32 = AtomicI32::new(0);
static SUSPEND_REQUEST: AtomicBool = AtomicBool::new(false);
static ARE_WORKERS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// The leaders of the process groups that Ctrl-Z must suspend along with the runner.
pub fn running_groups() -> MutexGuard<'static, Vec<u32>> {
    static GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    GROUPS.lock().expect("no thread panics")
}

extern "C" fn on_signal(number: c_int) {
    match number {
        SIGCHLD | SIGXFSZ => {}
        SIGTSTP => SUSPEND_REQUEST.store(true, SeqCst),
        _ => request_stop(number),
    }
    for pipe in &SELF_PIPES {
        pipe.wake();
    }
}

pub fn catch_signals() -> io::Result<()> {
    SELF_PIPES[0].open()?;
    for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ, SIGCHLD] {
        // SAFETY: the handler only uses atomics and writes bytes.
        unsafe {
            let earlier = signal(number, on_signal as extern "C" fn(c_int) as usize);
            // What the caller ignores, as `nohup` does, stays ignored.
            if earlier == SIG_IGN && number != SIGCHLD {
                signal(number, SIG_IGN);
            }
        }
    }
    Ok(())
}

/// Rust ignores SIGPIPE, and a child would inherit that.
pub(super) fn restore_sigpipe() {
    // SAFETY: this takes no pointers.
    unsafe { signal(SIGPIPE, SIG_DFL) };
}

/// Prepares this many threads to call `become_worker`.
pub fn prepare_workers(count: usize) -> io::Result<()> {
    for pipe in &SELF_PIPES[..count] {
        pipe.open()?;
    }
    Ok(())
}

pub fn become_worker(index: usize) {
    WORKER.with(|worker| worker.set(index));
}

/// While this is set, every program is stopped as if the run had been asked to end.
pub fn set_workers_cancelled(are_cancelled: bool) {
    ARE_WORKERS_CANCELLED.store(are_cancelled, SeqCst);
}

pub fn request_stop(number: c_int) {
    STOP_REQUEST.store(number, SeqCst);
}

pub fn check_stop_request() -> Result<()> {
    match STOP_REQUEST.load(SeqCst) {
        0 if ARE_WORKERS_CANCELLED.load(SeqCst) => Err(Error::Stopped(SIGTERM as u8)),
        0 => Ok(()),
        number => Err(Error::Stopped(number as u8)),
    }
}

/// Waits for a signal or the next tick.
pub fn pause() {
    pause_for_files([PollFd::NONE; 2]);
}

/// Waits for a signal, a ready file or the next tick.
pub fn pause_for_files(files: [PollFd; 2]) -> [PollFd; 2] {
    let pipe = &SELF_PIPES[WORKER.with(Cell::get)];
    let woken = PollFd { file: pipe.reader.load(SeqCst), events: POLLIN, returned_events: 0 };
    let mut all = [files[0], files[1], woken];
    // SAFETY: the pointer is to as many live values as the count says.
    unsafe { poll(all.as_mut_ptr(), all.len(), TICK.as_millis() as c_int) };
    if all[2].is_ready() {
        pipe.drain();
    }
    if SUSPEND_REQUEST.swap(false, SeqCst) {
        suspend();
    }
    [all[0], all[1]]
}

/// Returns when the user resumes the run.
fn suspend() {
    let groups = running_groups();
    for &group in groups.iter() {
        signal_group(group, SIGSTOP);
    }
    // SAFETY: these take no pointers, and the same handler is put back.
    unsafe {
        let handler = signal(SIGTSTP, SIG_DFL);
        raise(SIGTSTP);
        signal(SIGTSTP, handler);
    }
    for &group in groups.iter() {
        signal_group(group, SIGCONT);
    }
}

/// A clock that stands still while the runner is suspended or the machine sleeps. It is read at
/// every tick, so a long gap between two readings means a suspension.
pub fn time_awake() -> Duration {
    struct Clock {
        read_at: Option<Instant>,
        awake: Duration,
    }
    static CLOCK: Mutex<Clock> = Mutex::new(Clock { read_at: None, awake: Duration::ZERO });

    let mut clock = CLOCK.lock().expect("no thread panics");
    let now = Instant::now();
    if let Some(read_at) = clock.read_at.replace(now) {
        clock.awake += LONGEST_GAP.min(now - read_at);
    }
    clock.awake
}
