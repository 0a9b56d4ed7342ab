//! Command-line flags, buffered input and output, and errors that name the input line.
//!
//! A submission cannot import a file, so all three have a copy. A test keeps the copies equal.

use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Read, Stdout, Write};
use std::ops::RangeInclusive;
use std::{env, process};

/// The size of a pipe's buffer on Linux.
const BUFFER_BYTES: usize = 1 << 16;
/// Longer than any valid word, and short enough to quote in an error.
const LONGEST_WORD: usize = 40;
const CTRL_Z: u8 = 0x1a;

/// Why a program ends early.
pub enum Stop {
    Argument(OsString),
    Input { line: u64, cause: String },
    Output(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

pub struct Console {
    /// Flushed before each wait for input, so that a person at a terminal sees every answer.
    pub output: BufWriter<Stdout>,
    buffer: Vec<u8>,
    position: usize,
    filled: usize,
    ended: bool,
    line: u64,
    word: Vec<u8>,
}

/// Runs `solve` as the program `name`, which takes `--help` and the given `flags`.
pub fn run(
    name: &str,
    help: &str,
    flags: &[&str],
    solve: fn(&mut Console) -> Result<(), Stop>,
) {
    let mut console = Console {
        output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
        buffer: vec![0; BUFFER_BYTES],
        position: 0,
        filled: 0,
        ended: false,
        line: 1,
        word: Vec::new(),
    };
    let unknown = env::args_os().skip(1).find(|given| flags.iter().all(|flag| given != flag));
    let outcome = if has_flag("--help") || has_flag("-h") {
        console.output.write_all(help.as_bytes()).map_err(Stop::Output)
    } else if let Some(argument) = unknown {
        Err(Stop::Argument(argument))
    } else {
        console.skip_byte_order_mark().and_then(|()| solve(&mut console))
    };
    let flushed = console.output.flush().map_err(Stop::Output);
    let (status, message) = match outcome.and(flushed) {
        Ok(()) => return,
        Err(Stop::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return,
        Err(Stop::Output(error)) => (1, format!("cannot write the output: {error}")),
        Err(Stop::Input { line, cause }) => (1, format!("line {line}: {cause}")),
        Err(Stop::Argument(given)) => (2, format!("unknown argument {given:?}; see --help")),
    };
    // If stderr is closed too, only the exit status reports the error.
    let _ = writeln!(io::stderr(), "{name}: {message}");
    process::exit(status);
}

pub fn has_flag(flag: &str) -> bool {
    env::args_os().skip(1).any(|given| given == flag)
}

pub fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == CTRL_Z
}

impl Console {
    /// Moves to the next word, and returns whether there is one.
    #[inline]
    pub fn has_word(&mut self) -> Result<bool, Stop> {
        let (mut previous, mut after_ctrl_z) = (0, false);
        while let Some(byte) = self.peek()? {
            if !ends_word(byte) {
                if after_ctrl_z {
                    return self.refuse("text follows a Ctrl-Z, the end-of-file mark".into());
                }
                return Ok(true);
            }
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            after_ctrl_z |= byte == CTRL_Z;
            previous = byte;
            self.consume(1);
        }
        Ok(false)
    }

    /// Moves to the next word if it is on this line, and returns its first byte.
    #[inline]
    pub fn peek_on_line(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t') => self.consume(1),
                other => return Ok(other.filter(|&byte| !ends_word(byte))),
            }
        }
    }

    /// Reads the word that starts here. A word that is too long is truncated.
    pub fn word(&mut self) -> Result<String, Stop> {
        self.read_word()?;
        self.word_as_text()
    }

    /// Reads the word that starts here as a number. An error calls it `name`.
    pub fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Stop> {
        self.read_word()?;
        let append = |number: u64, &byte: &u8| {
            number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
        };
        match self.word.iter().try_fold(0, append) {
            Some(number) if range.contains(&number) => Ok(number),
            _ => {
                let ((low, high), word) = (range.into_inner(), self.word_as_text()?);
                self.refuse(format!(
                    "{name} must be a number from {low} to {high}, not {word:?}"
                ))
            }
        }
    }

    /// Returns an input error for the current line.
    pub fn refuse<T>(&self, cause: String) -> Result<T, Stop> {
        let line = self.line;
        Err(Stop::Input { line, cause })
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    /// The buffered bytes. The slice is empty only at the end of input.
    #[inline]
    pub fn unread(&mut self) -> Result<&[u8], Stop> {
        if self.position == self.filled {
            self.refill()?;
        }
        Ok(&self.buffer[self.position..self.filled])
    }

    pub fn consume(&mut self, bytes: usize) {
        self.position += bytes;
    }

    /// Like `consume`, for bytes that contain `lines` line endings.
    pub fn consume_lines(&mut self, lines: usize, bytes: usize) {
        self.line += lines as u64;
        self.consume(bytes);
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>, Stop> {
        Ok(self.unread()?.first().copied())
    }

    fn read_word(&mut self) -> Result<(), Stop> {
        self.word.clear();
        while let Some(byte) = self.peek()?.filter(|&byte| !ends_word(byte)) {
            if self.word.len() == LONGEST_WORD {
                self.word.extend_from_slice(b"...");
                break;
            }
            self.word.push(byte);
            self.consume(1);
        }
        Ok(())
    }

    fn word_as_text(&self) -> Result<String, Stop> {
        let has_utf16_mark = matches!(self.word[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if has_utf16_mark || self.word.contains(&0) {
            return self.refuse("the input is UTF-16 or binary; save it as UTF-8 text".into());
        }
        Ok(String::from_utf8_lossy(&self.word).into_owned())
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Stop> {
        self.output.flush()?;
        // A terminal reports the end of input only once, and another read would block.
        while self.position == self.filled && !self.ended {
            match io::stdin().read(&mut self.buffer) {
                Ok(bytes) => (self.position, self.filled, self.ended) = (0, bytes, bytes == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return self.refuse(format!("cannot read the input: {error}")),
            }
        }
        Ok(())
    }

    fn skip_byte_order_mark(&mut self) -> Result<(), Stop> {
        for (index, byte) in "\u{feff}".bytes().enumerate() {
            if self.peek()? == Some(byte) {
                self.consume(1);
            } else if index == 0 {
                break;
            } else {
                return self.refuse("the first character is not ASCII".into());
            }
        }
        Ok(())
    }
}
