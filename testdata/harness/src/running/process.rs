//! Runs one program under limits, and leaves none of its processes behind.

use super::usage::{signal_tree, Group, Usage};
use crate::error::{about, Result};
use crate::files;
use crate::system::{self, Resource};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

/// A program is stopped only this far past its memory limit. The stack may grow to that limit, and
/// a stack overflow must have time to crash, or it would be reported as MLE.
const MEMORY_GRACE: u64 = 32 << 20;

#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
    /// How far past `time` a program may run before it is stopped. It gets TLE all the same.
    pub overtime: Duration,
}

impl Limits {
    /// For generators and references.
    pub const TOOL: Limits = Limits {
        time: Duration::from_secs(60),
        memory: 4096 << 20,
        output: 1024 << 20,
        overtime: Duration::ZERO,
    };

    /// For the checker or interactor of a solution that has these limits.
    pub fn for_checker(&self) -> Limits {
        Limits {
            time: Duration::from_secs(10).max(5 * self.time),
            memory: self.memory.max(2 << 30),
            output: self.output.max(64 << 20),
            overtime: Duration::ZERO,
        }
    }

    /// How long a program may be idle. It is generous, so that a slow disk does not cause a TLE.
    pub fn waiting_time(&self) -> Duration {
        3 * self.time + Duration::from_secs(5)
    }

    /// The longest that a dialogue may take on the clock.
    pub fn dialogue_time(&self) -> Duration {
        self.waiting_time() + self.for_checker().time
    }

    pub fn stack(&self) -> u64 {
        system::allowed(Resource::StackBytes, self.memory)
    }
}

pub struct Outcome {
    pub status: ExitStatus,
    pub usage: Usage,
    pub waited_too_long: bool,
    /// The stream that has passed the output limit, if one has.
    pub full_stream: Option<String>,
}

/// A file that a program writes, and its name in a verdict.
pub type Stream = (String, PathBuf);

pub struct Process {
    pub child: Child,
    /// The latest sample.
    pub group: Group,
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
    pub fn start(mut command: Command, limits: Limits, streams: Vec<Stream>) -> Result<Process> {
        system::check_stop_request()?;
        let resources = [
            (Resource::StackBytes, limits.memory),
            (Resource::FileBytes, limits.output + 1),
            (Resource::CoreBytes, 0),
            // In case the runner is itself killed, and can no longer watch.
            (Resource::CpuSeconds, (limits.time + limits.overtime).as_secs() + 2),
        ];
        system::set_limits(&mut command, &resources, true);
        let child = command.spawn().map_err(about("start", command.get_program().as_ref()))?;
        system::running_groups().push(child.id());
        let (group, seen, waited, is_excused, has_ended) = Default::default();
        let sampled_at = system::time_awake();
        Ok(Process {
            child,
            group,
            seen,
            limits,
            streams,
            sampled_at,
            next_sample: sampled_at + system::TICK,
            waited,
            is_excused,
            has_ended,
        })
    }

    pub fn finish(mut self) -> Result<Outcome> {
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
        if let Some((status, cpu, resident)) = system::try_wait(self.child.id())? {
            system::signal_group(self.child.id(), system::SIGKILL);
            (self.has_ended, self.group) = (true, Group::default());
            let usage = self.seen.max(Usage { cpu, resident });
            let (waited_too_long, full_stream) = (self.has_waited_too_long(), self.full_stream());
            return Ok(Some(Outcome { status, usage, waited_too_long, full_stream }));
        }
        let now = system::time_awake();
        if now >= self.next_sample {
            self.group = Group::sample(self.child.id());
            self.seen = self.group.raise(self.seen);
            // Waiting for a processor on a busy machine is not idle time.
            if !std::mem::take(&mut self.is_excused) && !self.group.is_running() {
                self.waited += now - self.sampled_at;
            }
            (self.sampled_at, self.next_sample) = (now, next_sample(now, system::time_awake()));
            if self.seen.cpu > self.limits.time + self.limits.overtime
                || self.seen.resident > self.limits.memory + MEMORY_GRACE
                || self.has_waited_too_long()
                || self.full_stream().is_some()
            {
                self.kill();
            }
        }
        Ok(None)
    }

    pub fn kill(&mut self) {
        if !self.has_ended {
            signal_tree(self.child.id(), system::SIGKILL);
            system::signal_group(self.child.id(), system::SIGKILL);
        }
    }

    fn has_waited_too_long(&self) -> bool {
        self.waited > self.limits.waiting_time()
    }

    fn full_stream(&self) -> Option<String> {
        let is_over = |stream: &&Stream| files::length(&stream.1) > self.limits.output;
        self.streams.iter().find(is_over).map(|stream| stream.0.clone())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.has_ended {
            self.kill();
            let _ = self.child.wait();
        }
        system::running_groups().retain(|&leader| leader != self.child.id());
    }
}

/// Sampling may take a sixth of the time at most. On macOS it runs `ps`, which takes longer than a
/// tick, and a dialogue would otherwise wait for that after every line.
fn next_sample(started: Duration, ended: Duration) -> Duration {
    ended + system::TICK.max(5 * (ended - started))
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
