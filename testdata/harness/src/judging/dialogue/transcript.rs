//! Writes down a dialogue, with the speaker's name at the start of each line.
//!
//! ```text
//! interactor:  100
//! solution:    ? 50
//! interactor:  <
//! ```

use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

impl Speaker {
    fn label(self) -> &'static [u8] {
        match self {
            Speaker::Solution => b"solution:    ",
            Speaker::Interactor => b"interactor:  ",
        }
    }
}

pub struct Transcript<W> {
    file: W,
    /// The speaker of the last line, if that line has no end yet.
    unfinished: Option<Speaker>,
}

impl<W: Write> Transcript<W> {
    pub fn new(file: W) -> Transcript<W> {
        Transcript { file, unfinished: None }
    }

    /// What was said may start or end in the middle of a line.
    pub fn add(&mut self, speaker: Speaker, said: &[u8]) -> io::Result<()> {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            match self.unfinished {
                None => self.file.write_all(speaker.label())?,
                Some(earlier) if earlier == speaker => {}
                Some(_) => {
                    self.file.write_all(b"\n")?;
                    self.file.write_all(speaker.label())?;
                }
            }
            self.file.write_all(piece)?;
            self.unfinished = if piece.ends_with(b"\n") { None } else { Some(speaker) };
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::Speaker::*;
    use super::*;

    #[test]
    fn each_line_names_its_speaker_once() {
        let mut transcript = Transcript::new(Vec::new());
        for (speaker, said) in [(Interactor, "1\n2"), (Interactor, "3"), (Solution, "? 4\n")] {
            transcript.add(speaker, said.as_bytes()).unwrap();
        }
        assert_eq!(transcript.file, b"interactor:  1\ninteractor:  23\nsolution:    ? 4\n");
    }
}
