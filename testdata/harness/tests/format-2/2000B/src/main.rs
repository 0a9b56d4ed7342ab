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
/// On a token that does not parse or a read that fails, naming the line. Also at the end of input,
/// except for `try_token`, which returns `None` there however often it is called.
///
/// # Complexity
/// Linear in the input, with no allocation per token. A long line is held a piece at a time.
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

    const PIECE_BYTES: usize = 1 << 16;

    pub struct Scanner<R> {
        /// Dropped at the end of input, which a terminal reports only once.
        reader: Option<R>,
        /// Up to `end`, a line or a piece of a long one. Then a copy of the lines that the reader has
        /// at hand. It gives up each only when it is reached, so that other code can read on from it.
        text: String,
        position: usize,
        end: usize,
        line_goes_on: bool,
        line_number: usize,
    }

    impl<R: BufRead> Scanner<R> {
        pub fn new(reader: R) -> Scanner<R> {
            let (reader, text) = (Some(reader), String::new());
            Scanner { reader, text, position: 0, end: 0, line_goes_on: false, line_number: 0 }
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

        /// The next token, a number that counts from 1, as one that counts from 0.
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

        /// The rest of the line, or the next line if only blanks are left. Only its ending is cut off.
        #[track_caller]
        pub fn line(&mut self) -> String {
            // The blank after a token was passed with it, and is still a part of the line.
            let has_rest = self.position < self.end || self.line_goes_on;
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
                let length = find(&self.text.as_bytes()[start..], BLANK);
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
            while self.line_goes_on && self.refill().is_some() {
                line += &self.text[self.position..self.end];
            }
            self.position = self.end;
            line
        }

        /// Moves `end` past the next line of the copy, whose newline is not before `index`.
        #[inline(always)]
        fn enter_line(&mut self, index: usize) {
            let rest = &self.text.as_bytes()[index..];
            let end = index + 1 + if rest[0] == b'\n' { 0 } else { find(rest, NEWLINE) };
            if let Some(reader) = &mut self.reader {
                reader.consume(end - self.end);
            }
            (self.end, self.line_number) = (end, self.line_number + 1);
        }

        /// Reads to the end of the line or, once that has proved long, to a blank.
        #[cold]
        fn refill(&mut self) -> Option<()> {
            let starts_line = !mem::take(&mut self.line_goes_on);
            self.line_number += usize::from(starts_line);
            let mut bytes = mem::take(&mut self.text).into_bytes();
            bytes.clear();
            self.end = 0;
            while let Some(reader) = &mut self.reader {
                let at_hand = match reader.fill_buf() {
                    Ok(at_hand) => &at_hand[..at_hand.len().min(PIECE_BYTES)],
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    Err(error) => panic!("line {}: {}", self.line_number, error),
                };
                let stop = find(at_hand, if self.end < PIECE_BYTES { NEWLINE } else { BLANK });
                let (taken, rest) = at_hand.split_at(at_hand.len().min(stop + 1));
                let (length, ends_line) = (taken.len(), taken.ends_with(b"\n"));
                // Only lines of ASCII are copied ahead, so that any other is checked when it is needed.
                let ascii = if ends_line { &rest[..find(rest, NOT_ASCII)] } else { &[] };
                let ahead =
                    ascii.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
                bytes.extend_from_slice(&at_hand[..length + ahead]);
                reader.consume(length);
                self.end += length;
                if length == 0 {
                    self.reader = None;
                } else if stop < length {
                    self.line_goes_on = !ends_line;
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

    /// Each is the bytes that, after an xor with the first number, are below the second.
    const BLANK: (u8, u8) = (0, b' ' + 1);
    const NEWLINE: (u8, u8) = (b'\n', 1);
    const NOT_ASCII: (u8, u8) = (0x80, 0x80);

    /// Where the first byte of a kind is, or else the length. It tests eight bytes at once: only such a
    /// byte, or one after it, gains its top bit in the subtraction.
    #[inline(always)]
    fn find(bytes: &[u8], (flip, bound): (u8, u8)) -> usize {
        let spread = |byte| u64::from_le_bytes([byte; 8]);
        let (mut index, mut eight) = (0, [0; 8]);
        for chunk in bytes.chunks_exact(8) {
            eight.copy_from_slice(chunk);
            let word = u64::from_le_bytes(eight) ^ spread(flip);
            let found = word.wrapping_sub(spread(bound)) & !word & spread(0x80);
            if found != 0 {
                return index + found.trailing_zeros() as usize / 8;
            }
            index += 8;
        }
        index + bytes[index..].iter().take_while(|&&byte| byte ^ flip >= bound).count()
    }
}
