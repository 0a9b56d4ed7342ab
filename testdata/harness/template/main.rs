//! Input: n, then n integers. Output: their sum.

use scanner::Scanner;
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut input = Scanner::new(io::stdin().lock());
    // In an interactive problem, call `output.flush()?` after each question.
    let mut output = BufWriter::new(io::stdout().lock());

    let count: usize = input.token();
    let numbers: Vec<i64> = input.tokens(count);
    writeln!(output, "{}", numbers.iter().sum::<i64>())?;

    output.flush()
}

/// Whitespace-separated tokens of any `FromStr` type, grid rows and whole lines.
///
/// It reads a line only when it needs one, so it works on interactive problems. CRLF, blank lines,
/// a byte-order mark and a final Ctrl-Z are all skipped.
///
/// # Constraints
/// The input is UTF-8, and its lines end in LF or CRLF.
///
/// # Panics
/// If a token does not parse or a read fails; the message names the line. Also at the end of input,
/// except in `try_token`, which returns `None` there however often it is called.
///
/// # Complexity
/// Linear in the input, with no allocation per token. A long line is read in chunks.
///
/// # Example
/// ```
/// // In a contest: scanner::Scanner::new(std::io::stdin().lock())
/// let mut input = scanner::Scanner::new("2 1.5 2.5\n1 #.\ntwo words\n".as_bytes());
/// let count: usize = input.token();
/// assert_eq!(input.tokens::<f64>(count), [1.5, 2.5]);
/// assert_eq!((input.index(), input.bytes()), (0, b"#.".to_vec()));
/// assert_eq!(input.line(), "two words");
/// assert_eq!(input.try_token::<i32>(), None);
/// ```
pub mod scanner {
    use std::any::type_name;
    use std::io::{BufRead, ErrorKind};
    use std::mem;
    use std::str::FromStr;

    /// A longer line is read in chunks of about this size, which keeps the memory small.
    const CHUNK_BYTES: usize = 1 << 16;

    pub struct Scanner<R> {
        /// Dropped at the end of input, which a terminal reports only once.
        reader: Option<R>,
        /// `text[..end]` ends with the current line or chunk. The rest is a copy of the lines in the
        /// reader's buffer. Buffered lines are consumed only when they are parsed, so other code can
        /// continue with the same reader.
        text: String,
        position: usize,
        end: usize,
        line_continues: bool,
        line_number: usize,
    }

    impl<R: BufRead> Scanner<R> {
        pub fn new(reader: R) -> Scanner<R> {
            let (reader, text) = (Some(reader), String::new());
            Scanner { reader, text, position: 0, end: 0, line_continues: false, line_number: 0 }
        }

        /// The next token.
        #[inline(always)]
        #[track_caller]
        pub fn token<T: FromStr>(&mut self) -> T {
            match self.try_token() {
                Some(value) => value,
                None => panic!("the input ends before the next {}", type_name::<T>()),
            }
        }

        /// The next `count` tokens.
        #[track_caller]
        pub fn tokens<T: FromStr>(&mut self, count: usize) -> Vec<T> {
            // A closure would hide the caller's line from a panic.
            let mut tokens = Vec::new();
            while tokens.len() < count {
                tokens.push(self.token());
            }
            tokens
        }

        /// Reads a 1-based index, and returns it 0-based.
        #[track_caller]
        pub fn index(&mut self) -> usize {
            let number: usize = self.token();
            assert!(number > 0, "line {}: an index counts from 1, not 0", self.line_number);
            number - 1
        }

        /// The next token's bytes, such as a row of a grid.
        #[track_caller]
        pub fn bytes(&mut self) -> Vec<u8> {
            self.token::<String>().into_bytes()
        }

        /// The rest of the line, or the next line if only whitespace is left, without the line ending.
        #[track_caller]
        pub fn line(&mut self) -> String {
            // The separator after a token was skipped with that token, but belongs to the result.
            let has_rest = self.position < self.end || self.line_continues;
            let mut line = self.line_from(if has_rest { self.position - 1 } else { self.end });
            if line.bytes().all(|byte| byte <= b' ') {
                if self.end < self.text.len() {
                    self.enter_line(self.end);
                } else {
                    self.refill().expect("the input ends before the next line");
                }
                line = self.line_from(self.position);
            }
            line.truncate(line.trim_end_matches(&['\n', '\r', '\x1a'][..]).len());
            assert!(!line.contains('\r'), "line {}: a CR has no LF after it", self.line_number);
            line
        }

        /// The next token, or `None` at the end of input.
        #[inline(always)]
        #[track_caller]
        pub fn try_token<T: FromStr>(&mut self) -> Option<T> {
            let word = loop {
                while self.position >= self.text.len() {
                    self.refill()?;
                }
                let start = self.position;
                let length = find(&self.text.as_bytes()[start..], WHITESPACE);
                self.position += length + 1;
                if start >= self.end {
                    self.enter_line(start + length);
                }
                if length > 0 {
                    break &self.text[start..start + length];
                }
            };
            let (line, wanted) = (self.line_number, type_name::<T>());
            match word.parse() {
                Ok(value) => Some(value),
                Err(_) => panic!("line {}: {:?} is not a valid {}", line, word, wanted),
            }
        }

        fn line_from(&mut self, start: usize) -> String {
            let mut line = self.text[start..self.end].to_string();
            while self.line_continues && self.refill().is_some() {
                line += &self.text[self.position..self.end];
            }
            self.position = self.end;
            line
        }

        /// Consumes the next buffered line, and moves `end` past it. Its newline is at `index` or later.
        #[inline(always)]
        fn enter_line(&mut self, index: usize) {
            let rest = &self.text.as_bytes()[index..];
            let end = index + 1 + if rest[0] == b'\n' { 0 } else { find(rest, NEWLINE) };
            if let Some(reader) = &mut self.reader {
                reader.consume(end - self.end);
            }
            (self.end, self.line_number) = (end, self.line_number + 1);
        }

        /// Reads to the end of the line. In a long line, it stops at the first whitespace after a chunk.
        #[cold]
        fn refill(&mut self) -> Option<()> {
            let starts_line = !mem::take(&mut self.line_continues);
            self.line_number += usize::from(starts_line);
            let mut bytes = mem::take(&mut self.text).into_bytes();
            bytes.clear();
            self.end = 0;
            while let Some(reader) = &mut self.reader {
                let buffered = match reader.fill_buf() {
                    Ok(buffered) => &buffered[..buffered.len().min(CHUNK_BYTES)],
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    Err(error) => panic!("line {}: {}", self.line_number, error),
                };
                let stop =
                    find(buffered, if self.end < CHUNK_BYTES { NEWLINE } else { WHITESPACE });
                let (taken, rest) = buffered.split_at(buffered.len().min(stop + 1));
                let (length, ends_line) = (taken.len(), taken.ends_with(b"\n"));
                // Copy ahead only ASCII lines, so that invalid UTF-8 is reported on its own line.
                let ascii = if ends_line { &rest[..find(rest, NOT_ASCII)] } else { &[] };
                let ahead =
                    ascii.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
                bytes.extend_from_slice(&buffered[..length + ahead]);
                reader.consume(length);
                self.end += length;
                if length == 0 {
                    self.reader = None;
                } else if stop < length {
                    self.line_continues = !ends_line;
                    break;
                }
            }
            self.text = String::from_utf8(bytes).unwrap_or_else(|_| {
                panic!("line {}: stream did not contain valid UTF-8", self.line_number)
            });
            self.position = if starts_line && self.text.starts_with('\u{feff}') { 3 } else { 0 };
            (self.end > 0).then_some(())
        }
    }

    /// Classes of bytes, as `(flip, bound)`. A byte is in the class if `byte ^ flip < bound`.
    const WHITESPACE: (u8, u8) = (0, b' ' + 1);
    const NEWLINE: (u8, u8) = (b'\n', 1);
    const NOT_ASCII: (u8, u8) = (0x80, 0x80);

    /// The index of the first byte in a class, or else the length. It tests eight bytes at once (SWAR):
    /// the lowest byte whose top bit is turned on by the subtraction is the first byte in the class.
    #[inline(always)]
    fn find(bytes: &[u8], (flip, bound): (u8, u8)) -> usize {
        let broadcast = |byte| u64::from_le_bytes([byte; 8]);
        let (mut index, mut eight) = (0, [0; 8]);
        for group in bytes.chunks_exact(8) {
            eight.copy_from_slice(group);
            let word = u64::from_le_bytes(eight) ^ broadcast(flip);
            let found = word.wrapping_sub(broadcast(bound)) & !word & broadcast(0x80);
            if found != 0 {
                return index + found.trailing_zeros() as usize / 8;
            }
            index += 8;
        }
        index + bytes[index..].iter().take_while(|&&byte| byte ^ flip >= bound).count()
    }
}
