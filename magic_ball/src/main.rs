//! Magic Ball (Network Flow 24; Luogu P2765, LibreOJ 6003).
//!
//! For a judge with a checker, the textbook solution in bin/magic_ball_flow.rs is enough.
//!
//! Balls 1, 2, 3, ... go in order onto n pillars, and two touching balls must sum to a square.
//! Input: n, from 1 to 10,000. Output: the most balls that fit, then each pillar from the bottom.
//!
//! The answer is m = floor((n+1)^2 / 2) - 1. With one ball more, any two of the n+1 largest would
//! sum to a number strictly between n^2 and (n+1)^2, so each would need a pillar of its own.
//! To place m balls, divide all but the n largest into blocks. Ball u of block k carries k^2 - u,
//! which means that k^2 - u sits directly on it:
//!
//! ```text
//! n = 4     ball      1 2 3 4 | 5 6 7 | 8 9 10 11
//!           block        3    |   4   |   tops
//!           carries   8 7 6 5 | 11 10 9
//! ```
//!
//! Each block carries a range of larger balls. The ranges do not overlap, so no ball is carried
//! twice. README.md has the proof. Time is O(n^2), the size of the output. Memory is O(n).

use console::{Console, Stop};
use pillars::Arrangement;
use printer::Printer;
use std::io::Write;

/// Up to this n, every ball has at most eight digits, as `Printer` requires.
const MAX_PILLARS: u64 = 10_000;

const HELP: &str = "\
magic_ball: the most balls 1, 2, 3, ... on n pillars when touching balls sum to a square

usage: magic_ball < INPUT

Input:  n, from 1 to 10000. The input may hold several values of n.
Output: the number of balls, then a line per pillar, bottom to top, ordered by bottom ball.
";

fn main() {
    console::run("magic_ball", HELP, &[], solve);
}

fn solve(console: &mut Console) -> Result<(), Stop> {
    // A pillar holds at most one ball of each block, and one top ball.
    let mut printer = Printer::new(MAX_PILLARS as usize + 1);
    while console.has_word()? {
        let pillars = console.number("n", 1..=MAX_PILLARS)?;
        let arrangement = Arrangement::new(pillars as u32);
        writeln!(console.output, "{}", arrangement.balls())?;
        for bottom in arrangement.bottoms() {
            console.output.write_all(printer.line(arrangement.pillar(bottom)))?;
        }
    }
    Ok(())
}

/// The arrangement in the official tests, computed one ball at a time.
pub mod pillars {
    pub struct Arrangement {
        balls: u32,
        /// Block k holds the balls above `block_end[k - 1]`, up to `block_end[k]`.
        block_end: Vec<u32>,
    }

    impl Arrangement {
        pub fn new(pillars: u32) -> Arrangement {
            let balls = (pillars + 1).pow(2) / 2 - 1;
            let last = pillars as usize;
            let mut block_end = vec![0; last + 1];
            block_end[last] = balls - pillars;
            block_end[last - 1] = (pillars.pow(2) - 1).saturating_sub(balls);
            for block in (2..=last).rev() {
                block_end[block - 2] = block_end[block].saturating_sub(2 * block as u32 - 1);
            }
            Arrangement { balls, block_end }
        }

        pub fn balls(&self) -> u32 {
            self.balls
        }

        /// The bottom balls, in order. They are the gaps between the ranges that blocks carry.
        pub fn bottoms(&self) -> Vec<u32> {
            let mut bottoms = Vec::new();
            let mut next = 1;
            for (block, ends) in (1u32..).zip(self.block_end.windows(2)) {
                if ends[0] < ends[1] {
                    bottoms.extend(next..block.pow(2) - ends[1]);
                    next = block.pow(2) - ends[0];
                }
            }
            bottoms.extend(next..=self.balls);
            bottoms
        }

        /// The balls from `bottom` to the top of its pillar.
        pub fn pillar(&self, bottom: u32) -> impl Iterator<Item = u32> + '_ {
            // Numbers increase up a pillar, so the search for a ball's block never goes back.
            let mut block = 0;
            std::iter::successors(Some(bottom), move |&ball| {
                while *self.block_end.get(block)? < ball {
                    block += 1;
                }
                Some((block * block) as u32 - ball)
            })
        }
    }
}

/// Decimal output, four digits at a time: formatting is nearly all of this program's work.
pub mod printer {
    /// The numbers of up to four digits. A table of them fits in the processor's fast caches.
    const GROUPS: usize = 10_000;
    /// Eight digits and a space.
    const MAX_WIDTH: usize = 9;

    pub struct Printer {
        /// The digits of 0000 to 9999, one in each byte. The first digit is the lowest byte.
        digits: Vec<u32>,
        text: Vec<u8>,
    }

    impl Printer {
        /// A printer for lines of up to `max_numbers` numbers.
        pub fn new(max_numbers: usize) -> Printer {
            let digits_of = |group: u32| {
                u32::from_le_bytes([1000, 100, 10, 1].map(|unit| (group / unit % 10) as u8))
            };
            let digits = (0..GROUPS as u32).map(digits_of).collect();
            Printer { digits, text: vec![0; MAX_WIDTH * max_numbers] }
        }

        /// Formats a line of one or more numbers, each from 1 to 99,999,999.
        pub fn line(&mut self, numbers: impl Iterator<Item = u32>) -> &[u8] {
            let mut length = 0;
            let (digits, text) = (&self.digits[..GROUPS], &mut self.text[..]);
            for number in numbers {
                let high = digits[number as usize / GROUPS];
                let low = digits[number as usize % GROUPS];
                let padded = u64::from(high) | u64::from(low) << 32;
                // Leading zeros are the low bytes, so a shift drops them.
                let zeros = padded.trailing_zeros() as usize / 8;
                let ascii = (padded | u64::from_le_bytes(*b"00000000")) >> (8 * zeros);
                let slot = &mut text[length..length + MAX_WIDTH];
                slot[..8].copy_from_slice(&ascii.to_le_bytes());
                slot[8 - zeros] = b' ';
                length += MAX_WIDTH - zeros;
            }
            text[length - 1] = b'\n';
            &text[..length]
        }
    }
}

/// Command-line flags, buffered input and output, and errors that name the input line.
///
/// A submission cannot import a file, so all three have a copy. A test keeps the copies equal.
pub mod console {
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
}
