//! One program's output on its way to the other program.
//!
//! A channel takes turns: it reads a piece, and then writes that piece. Each step waits until its
//! pipe is ready, so a program that does not read can never block the runner.

use crate::system::PollFd;
use std::fs::File;
use std::io::{Read, Write};

/// A pipe becomes `None` when it is closed.
pub struct Channel {
    from: Option<File>,
    to: Option<File>,
    /// What was read, and is not written yet.
    pending: Vec<u8>,
    pub bytes_read: u64,
}

impl Channel {
    pub fn between(from: File, to: File) -> Channel {
        Channel { from: Some(from), to: Some(to), pending: Vec::new(), bytes_read: 0 }
    }

    /// Whether the next step is to write, and not to read.
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// The pipe that must be ready before the next step.
    pub fn poll_fd(&self) -> PollFd {
        match (&self.from, &self.to) {
            (_, Some(to)) if self.has_pending() => PollFd::to_write(to),
            (Some(from), _) => PollFd::to_read(from),
            _ => PollFd::NONE,
        }
    }

    /// Returns what it read. Output for a program that has ended is still read, and then dropped, so
    /// that the writer does not die of SIGPIPE.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> &'a [u8] {
        let count = match &mut self.from {
            Some(from) => from.read(buffer).unwrap_or(0),
            None => 0,
        };
        if count == 0 {
            self.from = None;
        }
        self.bytes_read += count as u64;

        let said = &buffer[..count];
        if self.to.is_some() {
            self.pending.extend_from_slice(said);
        }
        said
    }

    pub fn write_pending(&mut self) {
        if let Some(to) = &mut self.to {
            if to.write_all(&self.pending).is_err() {
                self.to = None;
            }
        }
        self.pending.clear();
    }

    /// Whether the writer's output has ended. The reader learns of that only after `close`.
    pub fn is_all_read(&self) -> bool {
        self.from.is_none()
    }

    /// Ends the reader's input.
    pub fn close(&mut self) {
        self.to = None;
    }

    pub fn is_closed(&self) -> bool {
        self.from.is_none() && self.to.is_none()
    }
}
