//! Runs one program under limits, and leaves none of its processes behind.
//!
//! The program leads a process group of its own. While it runs, the group is sampled at each tick,
//! and is killed once it is over a limit. When it ends, the system gives its exact CPU time and peak.

use super::limits::Limits;
use super::usage::{signal_tree, Group, Usage};
use crate::error::{about, Result};
use crate::files;
use crate::system::{self, Memory, Resource, StandardFiles};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

/// A program is stopped only this far past its memory limit. The stack may grow to that limit, and
/// a stack overflow must have time to crash, or it would be reported as MLE.
const MEMORY_GRACE: u64 = 32 << 20;

/// The system stops a program this many seconds of CPU after the runner should have. That matters
/// only if the runner is itself killed, and can no longer watch.
const CPU_GRACE: u64 = 2;

/// A program that borrows the runner's memory to start is charged at least the runner's own peak.
const LARGEST_PEAK_ERROR: u64 = 8 << 20;

/// A sample looks at every process of the machine. A small Python program ends within this time, so
/// where figures may be rough, it is not sampled at all.
const FIRST_SAMPLE_DELAY: Duration = Duration::from_millis(100);

/// After a sample, the runner rests for this many times as long as the sample took. On macOS a
/// sample runs `ps`, and a dialogue would otherwise wait for that after every line.
const REST_FACTOR: u32 = 5;

pub struct Outcome {
    pub status: ExitStatus,
    pub usage: Usage,
    pub waited_too_long: bool,
    /// The stream that has passed the output limit, if one has.
    pub full_stream: Option<String>,
}

/// A file that a program writes.
#[derive(Clone)]
pub struct Stream {
    /// What a verdict calls it.
    pub name: String,
    pub file: PathBuf,
}

impl Stream {
    pub fn new(name: &str, file: &Path) -> Stream {
        Stream { name: name.into(), file: file.into() }
    }
}

pub struct Process {
    pid: u32,
    /// The latest sample.
    pub group: Group,
    /// The most that any sample has shown.
    pub seen: Usage,
    limits: Limits,
    streams: Vec<Stream>,
    sampled_at: Duration,
    next_sample: Duration,
    waited: Duration,
    /// Whether its idle time since the latest sample does not count, as in an active dialogue.
    pub is_excused: bool,
    has_ended: bool,
}

impl Process {
    pub fn start(
        command: &Command,
        files: StandardFiles,
        limits: Limits,
        streams: Vec<Stream>,
    ) -> Result<Process> {
        system::check_stop_request()?;
        let resources = [
            (Resource::StackBytes, limits.memory),
            (Resource::FileBytes, limits.output + 1),
            (Resource::CoreBytes, 0),
            (Resource::CpuSeconds, (limits.time + limits.overtime).as_secs() + CPU_GRACE),
        ];
        let may_borrow = limits.allows_rough_peak && system::own_peak() <= LARGEST_PEAK_ERROR;
        let memory = if may_borrow { Memory::Borrowed } else { Memory::Copied };
        let pid = system::spawn(command, files, &resources, memory)
            .map_err(about("start", command.get_program().as_ref()))?;
        system::running_groups().push(pid);

        let now = system::time_awake();
        Ok(Process {
            pid,
            group: Group::default(),
            seen: Usage::default(),
            limits,
            streams,
            sampled_at: now,
            next_sample: now + system::TICK,
            waited: Duration::ZERO,
            is_excused: false,
            has_ended: false,
        })
    }

    pub fn finish(mut self) -> Result<Outcome> {
        if self.limits.allows_rough_peak {
            self.next_sample += FIRST_SAMPLE_DELAY;
        }
        loop {
            system::pause();
            if let Some(outcome) = self.watch()? {
                return Ok(outcome);
            }
        }
    }

    /// Stops it if it is over a limit, and returns its outcome if it has ended.
    pub fn watch(&mut self) -> Result<Option<Outcome>> {
        system::check_stop_request()?;
        if let Some(exit) = system::try_wait(self.pid)? {
            // It may have left children behind.
            system::signal_group(self.pid, system::SIGKILL);
            self.has_ended = true;
            self.group = Group::default();
            return Ok(Some(Outcome {
                status: exit.status,
                usage: self.seen.max(Usage { cpu: exit.cpu, resident: exit.peak_resident }),
                waited_too_long: self.has_waited_too_long(),
                full_stream: self.full_stream(),
            }));
        }
        let now = system::time_awake();
        if now >= self.next_sample {
            self.sample(now);
            if self.is_over_a_limit() {
                self.kill();
            }
        }
        Ok(None)
    }

    fn sample(&mut self, now: Duration) {
        self.group = Group::sample(self.pid);
        self.seen = self.group.raise(self.seen);
        // Waiting for a processor on a busy machine is not idle time.
        if !self.is_excused && !self.group.is_running() {
            self.waited += now - self.sampled_at;
        }
        self.is_excused = false;
        self.sampled_at = now;
        self.next_sample = next_sample(now, system::time_awake());
    }

    fn is_over_a_limit(&self) -> bool {
        self.seen.cpu > self.limits.time + self.limits.overtime
            || self.seen.resident > self.limits.memory + MEMORY_GRACE
            || self.has_waited_too_long()
            || self.full_stream().is_some()
    }

    pub fn kill(&mut self) {
        if !self.has_ended {
            signal_tree(self.pid, system::SIGKILL);
            system::signal_group(self.pid, system::SIGKILL);
        }
    }

    fn has_waited_too_long(&self) -> bool {
        self.waited > self.limits.waiting_time()
    }

    fn full_stream(&self) -> Option<String> {
        let is_over = |stream: &&Stream| files::length(&stream.file) > self.limits.output;
        self.streams.iter().find(is_over).map(|stream| stream.name.clone())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.has_ended {
            self.kill();
            system::wait(self.pid);
        }
        system::running_groups().retain(|&leader| leader != self.pid);
    }
}

fn next_sample(started: Duration, ended: Duration) -> Duration {
    ended + system::TICK.max(REST_FACTOR * (ended - started))
}

/// Returns whether a build tool passed. What it prints goes to `log` in the folder.
pub fn run_logged(mut command: Command, folder: &Path) -> Result<bool> {
    let log = files::create(&folder.join("log"))?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    Ok(wait_for(&mut command, system::SIGTERM)?.success())
}

/// Runs a program with no limits, in the runner's own process group, so that it can use the terminal.
/// If the run is asked to stop, the program and all its descendants get `signal`.
pub fn wait_for(command: &mut Command, signal: i32) -> Result<ExitStatus> {
    system::check_stop_request()?;
    let mut child = command.spawn().map_err(about("start", command.get_program().as_ref()))?;
    loop {
        system::pause();
        if let Err(stopped) = system::check_stop_request() {
            signal_tree(child.id(), signal);
            child.wait()?;
            return Err(stopped);
        }
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_sample_is_followed_by_a_long_pause() {
        let next = |ended| next_sample(Duration::from_millis(100), Duration::from_millis(ended));
        assert_eq!([next(101), next(150)], [111, 400].map(Duration::from_millis));
    }
}
