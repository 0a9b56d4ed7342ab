//! Relays the dialogue between a solution and an interactor, and writes a transcript.
//!
//! The two programs are not joined directly. Every byte passes through the runner:
//!
//! ```text
//! solution  --stdout-->  runner  --stdin--->  interactor
//! solution  <--stdin---  runner  <--stdout--  interactor
//! ```
//!
//! So the runner can write down what was said, notice that each side waits for the other, and tell
//! which side ended first. That order decides who is blamed when both sides fail.

mod channel;
mod transcript;

use self::channel::Channel;
use self::transcript::{Speaker, Transcript};
use crate::error::Result;
use crate::files;
use crate::running::limits::Limits;
use crate::running::process::{Outcome, Process, Stream};
use crate::system::{self, Pipe, StandardFiles};
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// How long both sides may be blocked.
const DEADLOCK_TIME: Duration = Duration::from_millis(2500);

/// Unless a side has exited with 0, the end of its output is held back until both sides have been
/// blocked for this long. The other side then first deals with all that was said, so "who ended
/// first" does not depend on the machine's speed.
const HOLD_TIME: Duration = Duration::from_millis(200);

/// Less CPU time than this, during a silence, is only a runtime's idle threads.
const IDLE_CPU: Duration = Duration::from_millis(50);

pub struct Ending {
    pub solution: Outcome,
    pub interactor: Outcome,
    pub interactor_ended_first: bool,
    pub has_interactor_spoken: bool,
    /// Why the runner stopped both sides, if it did.
    pub timeout: Option<String>,
}

/// A running program, with the runner's ends of its pipes.
pub struct Party {
    process: Process,
    stdin: File,
    stdout: File,
}

impl Party {
    /// Its stderr goes to the file `errors`.
    pub fn start(command: &Command, limits: Limits, errors: &Path) -> Result<Party> {
        let input = Pipe::new()?;
        let output = Pipe::new()?;
        let stderr = files::create(errors)?;
        let files = StandardFiles { stdin: input.reader, stdout: output.writer, stderr };
        let process = Process::start(command, files, limits, vec![Stream::new("stderr", errors)])?;
        Ok(Party { process, stdin: input.writer, stdout: output.reader })
    }
}

/// The limits are the solution's.
pub fn relay(
    solution: Party,
    interactor: Party,
    transcript: File,
    limits: Limits,
) -> Result<Ending> {
    let mut dialogue = Dialogue::new(solution, interactor, transcript, limits);
    loop {
        let is_silent = dialogue.exchange()?;
        dialogue.note_who_ended_first();
        dialogue.stop_solution_if_it_has_lost();

        let now = system::time_awake();
        dialogue.note_activity(now, is_silent);
        dialogue.pass_on_ends_of_output(now);
        dialogue.stop_both_if_out_of_time(now);

        if let Some(ending) = dialogue.take_ending(is_silent) {
            dialogue.transcript.flush()?;
            return Ok(ending);
        }
    }
}

struct Dialogue {
    solution: Side,
    interactor: Side,
    limits: Limits,
    transcript: Transcript<BufWriter<File>>,
    /// No more is read at once than a pipe can take without blocking.
    buffer: [u8; system::PIPE_BUF],
    started_at: Duration,
    /// When a side last spoke or worked.
    active_at: Duration,
    /// The CPU time that both sides together had used at `active_at`.
    cpu_when_active: Duration,
    interactor_ended_first: bool,
    timeout: Option<String>,
}

impl Dialogue {
    fn new(solution: Party, interactor: Party, transcript: File, limits: Limits) -> Dialogue {
        let questions = Channel::between(solution.stdout, interactor.stdin);
        let replies = Channel::between(interactor.stdout, solution.stdin);
        let now = system::time_awake();
        Dialogue {
            solution: Side { output: questions, process: solution.process, outcome: None },
            interactor: Side { output: replies, process: interactor.process, outcome: None },
            limits,
            transcript: Transcript::new(BufWriter::new(transcript)),
            buffer: [0; system::PIPE_BUF],
            started_at: now,
            active_at: now,
            cpu_when_active: Duration::ZERO,
            interactor_ended_first: false,
            timeout: None,
        }
    }

    /// Waits for up to one tick, moves what the pipes allow, and checks on both programs. Returns
    /// whether there was nothing to move.
    fn exchange(&mut self) -> Result<bool> {
        let pipes = [self.solution.output.poll_fd(), self.interactor.output.poll_fd()];
        let [solution_pipe, interactor_pipe] = system::pause_for_files(pipes);
        let is_silent = !solution_pipe.is_ready() && !interactor_pipe.is_ready();

        // A side is not idle while words are moving, or while it waits for the other side's work.
        if interactor_pipe.is_ready() {
            self.move_output(Speaker::Interactor)?;
        }
        self.interactor.watch(!is_silent || self.solution.is_running())?;

        if solution_pipe.is_ready() {
            self.move_output(Speaker::Solution)?;
        }
        self.solution.watch(!is_silent || self.is_interactor_busy())?;

        Ok(is_silent)
    }

    /// Moves a side's output one step on, and writes down what is new.
    fn move_output(&mut self, speaker: Speaker) -> io::Result<()> {
        let channel = match speaker {
            Speaker::Solution => &mut self.solution.output,
            Speaker::Interactor => &mut self.interactor.output,
        };
        if channel.has_pending() {
            channel.write_pending();
            return Ok(());
        }
        let said = channel.read(&mut self.buffer);
        if channel.bytes_read <= self.limits.output {
            self.transcript.add(speaker, said)?;
        }
        Ok(())
    }

    /// An interactor that sleeps will wake by itself, and the delay is not the solution's fault.
    fn is_interactor_busy(&self) -> bool {
        self.interactor.is_running() || self.interactor.process.group.is_sleeping
    }

    fn is_over_output_limit(&self) -> bool {
        self.solution.output.bytes_read > self.limits.output
    }

    fn note_who_ended_first(&mut self) {
        // The interactor cannot know that the solution has ended until its own input is closed.
        let could_know = self.solution.has_ended() && self.solution.output.is_closed();
        if self.interactor.has_ended() && !could_know {
            self.interactor_ended_first = true;
        }
    }

    fn stop_solution_if_it_has_lost(&mut self) {
        let has_interactor_failed = self.interactor.has_ended() && !self.interactor.has_passed();
        if has_interactor_failed || self.is_over_output_limit() {
            self.solution.process.kill();
        }
    }

    fn note_activity(&mut self, now: Duration, is_silent: bool) {
        let cpu = self.solution.process.seen.cpu + self.interactor.process.seen.cpu;
        let is_busy = self.solution.is_running() || self.is_interactor_busy();
        if !is_silent || is_busy || cpu > self.cpu_when_active + IDLE_CPU {
            self.active_at = now;
            self.cpu_when_active = cpu;
        }
    }

    fn pass_on_ends_of_output(&mut self, now: Duration) {
        let is_hold_over = now > self.active_at + HOLD_TIME;
        self.solution.pass_on_end_of_output(is_hold_over);
        self.interactor.pass_on_end_of_output(is_hold_over);
    }

    /// Once either side has ended, the other side's own limits are enough to stop it.
    fn stop_both_if_out_of_time(&mut self, now: Duration) {
        if self.solution.has_ended() || self.interactor.has_ended() || self.timeout.is_some() {
            return;
        }
        self.timeout = self.find_timeout(now);
        if self.timeout.is_some() {
            self.solution.process.kill();
            self.interactor.process.kill();
        }
    }

    fn find_timeout(&self, now: Duration) -> Option<String> {
        let longest = self.limits.dialogue_time();
        if now - self.started_at > longest {
            let seconds = longest.as_secs_f64();
            return Some(format!("the dialogue did not end within {seconds:.1} s on the clock"));
        }
        if now - self.active_at <= DEADLOCK_TIME {
            return None;
        }
        let cause = if self.interactor.output.has_pending() {
            "the interactor's output is not being read; read each reply before asking more"
        } else if self.solution.output.has_pending() {
            "the solution's output is not being read"
        } else {
            "is a flush missing?"
        };
        Some(format!("both sides are waiting; {cause}"))
    }

    /// `None` until the dialogue is over.
    fn take_ending(&mut self, is_silent: bool) -> Option<Ending> {
        if !self.solution.has_ended() || !self.interactor.has_ended() {
            return None;
        }
        // The pipes may still hold the last words, which belong in the transcript.
        let is_all_read =
            self.solution.output.is_all_read() && self.interactor.output.is_all_read();
        let is_drained = is_silent || is_all_read;
        if !is_drained && !self.is_over_output_limit() {
            return None;
        }

        let mut solution = self.solution.outcome.take()?;
        if self.is_over_output_limit() {
            solution.full_stream = Some("stdout".into());
        }
        Some(Ending {
            solution,
            interactor: self.interactor.outcome.take()?,
            interactor_ended_first: self.interactor_ended_first,
            has_interactor_spoken: self.interactor.output.bytes_read > 0,
            timeout: self.timeout.take(),
        })
    }
}

/// The solution or the interactor.
struct Side {
    output: Channel,
    process: Process,
    /// `None` until the program has ended.
    outcome: Option<Outcome>,
}

impl Side {
    /// Applies the program's limits, and notes its outcome if it has ended. The idle time of an
    /// excused program does not count.
    fn watch(&mut self, is_excused: bool) -> Result<()> {
        if !self.has_ended() {
            self.process.is_excused |= is_excused;
            self.outcome = self.process.watch()?;
        }
        Ok(())
    }

    fn is_running(&self) -> bool {
        self.process.group.is_running()
    }

    fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }

    fn has_passed(&self) -> bool {
        matches!(&self.outcome, Some(outcome) if outcome.status.success())
    }

    /// If this side's output has ended, closes the other side's input. See [`HOLD_TIME`] for when.
    fn pass_on_end_of_output(&mut self, is_hold_over: bool) {
        if self.output.is_all_read() && (self.has_passed() || is_hold_over) {
            self.output.close();
        }
    }
}
