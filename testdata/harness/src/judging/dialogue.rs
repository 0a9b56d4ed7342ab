//! Relays the dialogue between a solution and an interactor, and writes a transcript.

use crate::error::Result;
use crate::running::process::{Limits, Outcome, Process};
use crate::system::{self, PollFd};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::io::OwnedFd;
use std::time::Duration;

/// How long both sides may be blocked.
const DEADLOCK_TIME: Duration = Duration::from_millis(2500);

/// Unless a side has exited with 0, the end of its output is held back until both sides have been
/// blocked for this long. The other side then first deals with all that was said, so "who ended
/// first" does not depend on the machine's speed.
const HOLD_TIME: Duration = Duration::from_millis(200);

/// Less CPU time than this, during a silence, is only a runtime's idle threads.
const IDLE_CPU: Duration = Duration::from_millis(50);

const SOLUTION: usize = 0;
const INTERACTOR: usize = 1;
const SPEAKERS: [&str; 2] = ["solution:    ", "interactor:  "];

pub struct Ending {
    pub solution: Outcome,
    pub interactor: Outcome,
    pub interactor_ended_first: bool,
    pub has_interactor_spoken: bool,
    /// Why the runner stopped both sides, if it did.
    pub timeout: Option<String>,
}

/// One side's output on its way to the other side.
struct Channel {
    from: Option<File>,
    to: Option<File>,
    pending: Vec<u8>,
    bytes: u64,
}

impl Channel {
    fn poll_fd(&self) -> PollFd {
        match (&self.from, &self.to) {
            (_, Some(to)) if !self.pending.is_empty() => PollFd::to_write(to),
            (Some(from), _) => PollFd::to_read(from),
            _ => PollFd::NONE,
        }
    }

    /// Writes what is pending, or else reads, and returns what it read. Output for a side that has
    /// ended is dropped, so that the writer does not die of SIGPIPE.
    fn step<'a>(&mut self, buffer: &'a mut [u8]) -> &'a [u8] {
        if let (Some(to), false) = (&mut self.to, self.pending.is_empty()) {
            if to.write_all(&self.pending).is_err() {
                self.to = None;
            }
            self.pending.clear();
            return &[];
        }
        let count = self.from.as_mut().and_then(|from| from.read(buffer).ok()).unwrap_or(0);
        if count == 0 {
            self.from = None;
        }
        if self.to.is_some() {
            self.pending.extend_from_slice(&buffer[..count]);
        }
        self.bytes += count as u64;
        &buffer[..count]
    }
}

/// Both processes have pipes for stdin and stdout. The limits are the solution's.
pub fn relay(mut sides: [Process; 2], transcript: File, limits: Limits) -> Result<Ending> {
    let mut channels = [SOLUTION, INTERACTOR].map(|side| Channel {
        from: sides[side].child.stdout.take().map(|pipe| OwnedFd::from(pipe).into()),
        to: sides[1 - side].child.stdin.take().map(|pipe| OwnedFd::from(pipe).into()),
        pending: Vec::new(),
        bytes: 0,
    });
    let mut transcript = Transcript { file: BufWriter::new(transcript), unfinished: None };
    let (mut outcomes, mut buffer) = ([None, None], [0; system::PIPE_BUF]);
    let (mut interactor_ended_first, mut timeout) = (false, None);
    let start = system::time_awake();
    let (mut active_at, mut cpu_then) = (start, Duration::ZERO);
    loop {
        let polled = system::pause_for_files([channels[0].poll_fd(), channels[1].poll_fd()]);
        let is_silent = !polled[0].is_ready() && !polled[1].is_ready();
        for side in [INTERACTOR, SOLUTION] {
            if polled[side].is_ready() {
                let said = channels[side].step(&mut buffer);
                if channels[side].bytes <= limits.output {
                    transcript.add(side, said)?;
                }
            }
            if outcomes[side].is_none() {
                let other = &sides[1 - side].group;
                let is_awaited = other.is_running() || (side == SOLUTION && other.is_sleeping);
                sides[side].is_excused |= is_awaited || !is_silent;
                outcomes[side] = sides[side].watch()?;
            }
        }
        let has_passed =
            |side: usize| outcomes[side].as_ref().map(|it: &Outcome| it.status.success());
        // Until it sees the end of the solution's output, it cannot know that the solution has ended.
        let has_seen_the_end = channels[SOLUTION].from.is_none() && channels[SOLUTION].to.is_none();
        if has_passed(INTERACTOR).is_some() && (outcomes[SOLUTION].is_none() || !has_seen_the_end) {
            interactor_ended_first = true;
        }
        let is_over_limit = channels[SOLUTION].bytes > limits.output;
        if is_over_limit || has_passed(INTERACTOR) == Some(false) {
            sides[SOLUTION].kill();
        }
        let (now, cpu) = (system::time_awake(), sides[0].seen.cpu + sides[1].seen.cpu);
        let is_busy =
            sides.iter().any(|side| side.group.is_running()) || sides[INTERACTOR].group.is_sleeping;
        if !is_silent || is_busy || cpu > cpu_then + IDLE_CPU {
            (active_at, cpu_then) = (now, cpu);
        }
        for (side, channel) in channels.iter_mut().enumerate() {
            if channel.from.is_none()
                && (has_passed(side) == Some(true) || now > active_at + HOLD_TIME)
            {
                channel.to = None;
            }
        }
        let is_drained = is_silent || channels.iter().all(|channel| channel.from.is_none());
        match outcomes {
            [None, None] if timeout.is_none() => {
                timeout = find_timeout(&channels, now - active_at, now - start, limits);
                if timeout.is_some() {
                    sides.iter_mut().for_each(Process::kill);
                }
            }
            // The pipes may still hold the last words.
            [Some(mut solution), Some(interactor)] if is_drained || is_over_limit => {
                transcript.file.flush()?;
                solution.full_stream =
                    is_over_limit.then(|| "stdout".into()).or(solution.full_stream);
                let has_interactor_spoken = channels[INTERACTOR].bytes > 0;
                return Ok(Ending {
                    solution,
                    interactor,
                    interactor_ended_first,
                    has_interactor_spoken,
                    timeout,
                });
            }
            _ => {}
        }
    }
}

fn find_timeout(
    channels: &[Channel; 2],
    blocked_for: Duration,
    elapsed: Duration,
    limits: Limits,
) -> Option<String> {
    if elapsed > limits.dialogue_time() {
        let seconds = limits.dialogue_time().as_secs_f64();
        return Some(format!("the dialogue did not end within {seconds:.1} s on the clock"));
    }
    let cause = match [SOLUTION, INTERACTOR].map(|side| channels[side].pending.is_empty()) {
        [true, true] => "is a flush missing?",
        [_, false] => {
            "the interactor's output is not being read; read each reply before asking more"
        }
        [false, true] => "the solution's output is not being read",
    };
    (blocked_for > DEADLOCK_TIME).then(|| format!("both sides are waiting; {cause}"))
}

struct Transcript<W> {
    file: W,
    /// The side whose last line has no end yet.
    unfinished: Option<usize>,
}

impl<W: Write> Transcript<W> {
    fn add(&mut self, side: usize, said: &[u8]) -> io::Result<()> {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.unfinished == Some(1 - side) {
                self.file.write_all(b"\n")?;
            }
            if self.unfinished != Some(side) {
                self.file.write_all(SPEAKERS[side].as_bytes())?;
            }
            self.file.write_all(piece)?;
            self.unfinished = (!piece.ends_with(b"\n")).then_some(side);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_names_its_speaker_once() {
        let mut transcript = Transcript { file: Vec::new(), unfinished: None };
        for (side, said) in [(INTERACTOR, "1\n2"), (INTERACTOR, "3"), (SOLUTION, "? 4\n")] {
            transcript.add(side, said.as_bytes()).unwrap();
        }
        assert_eq!(transcript.file, b"interactor:  1\ninteractor:  23\nsolution:    ? 4\n");
    }
}
