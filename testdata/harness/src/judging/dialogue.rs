//! Carries the talk between a solution and an interactor, and writes it down.

use crate::error::Result;
use crate::running::process::{Outcome, Process};
use crate::system::{self, PollFd};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::io::OwnedFd;
use std::time::Duration;

/// How long both sides may wait in silence.
pub const PATIENCE: Duration = Duration::from_millis(2500);

/// The end of a side's output is held back until that side has ended, so that the other cannot end
/// first because of it. A side that closes its output and goes on is given this long.
const HOLD: Duration = Duration::from_millis(200);

/// Less work than this in a silence is a runtime's idle threads, and not thought.
const IDLING: Duration = Duration::from_millis(50);

const SOLUTION: usize = 0;
const INTERACTOR: usize = 1;
const SPEAKERS: [&str; 2] = ["solution:    ", "interactor:  "];

pub struct Ending {
    pub solution: Outcome,
    pub interactor: Outcome,
    pub interactor_ended_first: bool,
    pub is_deadlock: bool,
}

/// One side's words on their way to the other.
struct Line {
    from: Option<File>,
    to: Option<File>,
    waiting: Vec<u8>,
    closed_at: Duration,
    carried: u64,
}

impl Line {
    fn poll_fd(&self) -> PollFd {
        match (&self.from, &self.to) {
            (_, Some(to)) if !self.waiting.is_empty() => PollFd::to_write(to),
            (Some(from), _) => PollFd::to_read(from),
            _ => PollFd::NONE,
        }
    }

    /// Does what it wished to, and returns what it read. Words for a side that has gone are
    /// dropped, so that the speaker does not die of SIGPIPE.
    fn step<'a>(&mut self, buffer: &'a mut [u8]) -> &'a [u8] {
        if let (Some(to), false) = (&mut self.to, self.waiting.is_empty()) {
            if to.write_all(&self.waiting).is_err() {
                self.to = None;
            }
            self.waiting.clear();
            return &[];
        }
        let count = self.from.as_mut().and_then(|from| from.read(buffer).ok()).unwrap_or(0);
        if count == 0 {
            (self.from, self.closed_at) = (None, system::time_awake());
        }
        if self.to.is_some() {
            self.waiting.extend_from_slice(&buffer[..count]);
        }
        self.carried += count as u64;
        &buffer[..count]
    }
}

/// Both processes have pipes for stdin and stdout. The solution may say `most` bytes.
pub fn relay(mut sides: [Process; 2], transcript: File, most: u64) -> Result<Ending> {
    let mut lines = [SOLUTION, INTERACTOR].map(|side| Line {
        from: sides[side].child.stdout.take().map(|pipe| OwnedFd::from(pipe).into()),
        to: sides[1 - side].child.stdin.take().map(|pipe| OwnedFd::from(pipe).into()),
        waiting: Vec::new(),
        closed_at: Duration::ZERO,
        carried: 0,
    });
    let mut transcript = Transcript { file: BufWriter::new(transcript), unfinished: None };
    let (mut outcomes, mut buffer) = ([None, None], [0; system::PIPE_BUF]);
    let (mut interactor_ended_first, mut is_deadlock) = (false, false);
    let (mut silent_since, mut work_done) = (system::time_awake(), Duration::ZERO);
    let groups = [sides[0].child.id(), sides[1].child.id()];
    loop {
        let polled = system::pause(&groups, [lines[0].poll_fd(), lines[1].poll_fd()]);
        let is_silent = !polled[0].is_ready() && !polled[1].is_ready();
        for side in [INTERACTOR, SOLUTION] {
            if polled[side].is_ready() {
                let said = lines[side].step(&mut buffer);
                if lines[side].carried <= most {
                    transcript.add(side, said)?;
                }
            }
            if outcomes[side].is_none() {
                let other = &sides[1 - side].group;
                let is_awaited = other.is_running() || (side == SOLUTION && other.is_sleeping);
                sides[side].is_excused |= is_awaited || !is_silent;
                outcomes[side] = sides[side].watch()?;
                if let (INTERACTOR, Some(outcome), None) =
                    (side, &outcomes[side], &outcomes[SOLUTION])
                {
                    interactor_ended_first = true;
                    if !outcome.status.success() {
                        sides[SOLUTION].kill();
                    }
                }
            }
        }
        let now = system::time_awake();
        for (line, outcome) in lines.iter_mut().zip(&outcomes) {
            if line.from.is_none() && (outcome.is_some() || now > line.closed_at + HOLD) {
                line.to = None;
            }
        }
        let is_over_limit = lines[SOLUTION].carried > most;
        if is_over_limit {
            sides[SOLUTION].kill();
        }
        let work = sides[0].seen.cpu + sides[1].seen.cpu;
        let is_busy =
            sides.iter().any(|side| side.group.is_running()) || sides[INTERACTOR].group.is_sleeping;
        if !is_silent || is_busy || work > work_done + IDLING {
            (silent_since, work_done) = (now, work);
        }
        let is_drained = is_silent || lines.iter().all(|line| line.from.is_none());
        match outcomes {
            [None, None] if now > silent_since + PATIENCE => {
                is_deadlock = true;
                sides.iter_mut().for_each(Process::kill);
            }
            // The pipes may still hold the last words.
            [Some(mut solution), Some(interactor)] if is_drained || is_over_limit => {
                transcript.file.flush()?;
                solution.full_stream =
                    is_over_limit.then(|| "stdout".into()).or(solution.full_stream);
                return Ok(Ending { solution, interactor, interactor_ended_first, is_deadlock });
            }
            _ => {}
        }
    }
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
