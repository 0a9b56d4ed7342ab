//! Runs one program under limits, and leaves none of its processes behind.

use crate::system::{self, Resource};
use crate::usage::Usage;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);

/// A program is stopped only this far past its memory limit. The stack may grow to that limit, and
/// one that overflows must get to crash, or it would be taken for MLE.
const MEMORY_GRACE: u64 = 32 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Limits {
    /// Wide, so that a busy machine or a slow first launch fails nothing. It ends a program that
    /// waits for ever.
    pub fn wall_time(&self) -> Duration {
        3 * self.time + Duration::from_secs(5)
    }

    pub fn stack(&self) -> u64 {
        system::allowed(Resource::StackBytes, self.memory)
    }
}

pub struct Job<'a> {
    pub program: &'a Path,
    pub arguments: &'a [OsString],
    pub input: &'a Path,
    pub output: &'a Path,
    pub errors: &'a Path,
    pub limits: Limits,
}

pub struct Outcome {
    pub status: ExitStatus,
    pub usage: Usage,
    pub waited_too_long: bool,
}

impl Job<'_> {
    pub fn run(&self) -> io::Result<Outcome> {
        system::defer_stop_requests();
        let leader = self.start()?;
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(system::wait(leader)));
        let (started, mut seen, mut waited_too_long) = (Instant::now(), Usage::default(), false);
        let ended = loop {
            if let Ok(ended) = receiver.recv_timeout(POLL) {
                break ended;
            }
            seen = seen.max(Usage::of_group(leader));
            waited_too_long = started.elapsed() > self.limits.wall_time();
            let is_over = seen.cpu > self.limits.time
                || seen.resident > self.limits.memory + MEMORY_GRACE
                || self.flooded_stream().is_some();
            if is_over || waited_too_long || system::stop_requested() {
                system::kill_group(leader);
            }
        };
        system::kill_group(leader);
        system::obey_stop_request();
        let (status, cpu, resident) = ended?;
        Ok(Outcome { status, usage: seen.max(Usage { cpu, resident }), waited_too_long })
    }

    /// The stream that has passed the output limit, if either has.
    pub fn flooded_stream(&self) -> Option<&'static str> {
        let is_over =
            |path| fs::metadata(path).map_or(false, |file| file.len() > self.limits.output);
        [("stdout", self.output), ("stderr", self.errors)]
            .into_iter()
            .find(|stream| is_over(stream.1))
            .map(|stream| stream.0)
    }

    fn start(&self) -> io::Result<u32> {
        let mut command = Command::new(self.program);
        command
            .args(self.arguments)
            // Printing a backtrace takes enough time and memory to distort the figures.
            .env_remove("RUST_BACKTRACE")
            .stdin(File::open(self.input).map_err(about("read", self.input))?)
            .stdout(create(self.output)?)
            .stderr(create(self.errors)?);
        let limits = [
            (Resource::StackBytes, self.limits.stack()),
            (Resource::FileBytes, self.limits.output + 1),
            (Resource::CoreBytes, 0),
            // In case this helper is itself killed, and can no longer watch.
            (Resource::CpuSeconds, self.limits.time.as_secs() + 2),
        ];
        system::confine(&mut command, limits);
        Ok(command.spawn().map_err(about("start", self.program))?.id())
    }
}

fn create(path: &Path) -> io::Result<File> {
    // Some file systems flush a file that was truncated and written again, which takes longer than
    // a small case does. A new file is spared that.
    if path.is_file() {
        fs::remove_file(path).map_err(about("replace", path))?;
    }
    File::create(path).map_err(about("write", path))
}

/// Adds to an error what was being done, and to which file.
pub fn about<'a>(action: &'a str, path: &'a Path) -> impl Fn(io::Error) -> io::Error + 'a {
    move |error| {
        io::Error::new(error.kind(), format!("cannot {action} {}: {error}", path.display()))
    }
}
