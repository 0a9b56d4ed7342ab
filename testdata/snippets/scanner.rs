//! Whitespace-separated tokens of any `FromStr` type, grid rows and whole lines.
//!
//! It reads a line only when it needs one, so it works on interactive problems. CRLF, blank lines,
//! a byte-order mark and a final Ctrl-Z are all skipped.
//!
//! # Constraints
//! The input is UTF-8, and its lines end in LF or CRLF. A generic caller needs the bound
//! `T: FromStr + 'static`, which lets the scanner recognise an integer type and parse it faster.
//!
//! # Panics
//! If a token does not parse or a read fails; the message names the line. Also at the end of input,
//! except in `try_token`, which returns `None` there however often it is called.
//!
//! # Complexity
//! Linear in the input, with no allocation per token. A long line is read in chunks.
//!
//! # Example
//! ```
//! # use snippets::scanner;
//! // In a contest: scanner::Scanner::new(std::io::stdin().lock())
//! let mut input = scanner::Scanner::new("2 1.5 2.5\n1 #.\ntwo words\n".as_bytes());
//! let count: usize = input.token();
//! assert_eq!(input.tokens::<f64>(count), [1.5, 2.5]);
//! assert_eq!((input.index(), input.bytes()), (0, b"#.".to_vec()));
//! assert_eq!(input.line(), "two words");
//! assert_eq!(input.try_token::<i32>(), None);
//! ```

use std::any::{type_name, Any};
use std::convert::{TryFrom, TryInto};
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
    pub fn token<T: FromStr + 'static>(&mut self) -> T {
        match self.try_token() {
            Some(value) => value,
            None => panic!("the input ends before the next {}", type_name::<T>()),
        }
    }

    /// The next `count` tokens.
    #[track_caller]
    pub fn tokens<T: FromStr + 'static>(&mut self, count: usize) -> Vec<T> {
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
            if self.end == self.text.len() {
                self.refill().expect("the input ends before the next line");
            }
            let start = self.position;
            // This consumes the line, if `refill` has not.
            self.skip(0);
            line = self.line_from(start);
        }
        line.truncate(line.trim_end_matches(&['\n', '\r', '\x1a'][..]).len());
        assert!(!line.contains('\r'), "line {}: a CR has no LF after it", self.line_number);
        line
    }

    /// The next token, or `None` at the end of input.
    #[inline(always)]
    #[track_caller]
    pub fn try_token<T: FromStr + 'static>(&mut self) -> Option<T> {
        let rest = loop {
            match self.text.as_bytes().get(self.position..) {
                None | Some([]) => self.refill()?,
                Some([0..=b' ', ..]) => self.skip(0),
                Some(rest) => break rest,
            }
        };
        if let Some((value, length)) = parse_integer(rest) {
            self.skip(length);
            return Some(value);
        }
        let (start, length) = (self.position, find(rest, WHITESPACE));
        self.skip(length);
        let word = &self.text[start..start + length];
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

    /// Skips `length` bytes and one more. If they start a buffered line, that line is consumed.
    #[inline(always)]
    fn skip(&mut self, length: usize) {
        let last = self.position + length;
        if let (true, Some(reader)) = (self.position >= self.end, &mut self.reader) {
            let rest = &self.text.as_bytes()[last..];
            let end = last + 1 + if rest[0] == b'\n' { 0 } else { find(rest, NEWLINE) };
            reader.consume(end - self.end);
            (self.end, self.line_number) = (end, self.line_number + 1);
        }
        self.position = last + 1;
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
    let mut index = 0;
    for group in bytes.chunks_exact(8) {
        let word = u64::from_le_bytes(group.try_into().unwrap()) ^ broadcast(flip);
        let found = word.wrapping_sub(broadcast(bound)) & !word & broadcast(0x80);
        if found != 0 {
            return index + found.trailing_zeros() as usize / 8;
        }
        index += 8;
    }
    index + bytes[index..].iter().take_while(|&&byte| byte ^ flip >= bound).count()
}

/// A word with this byte in all eight places.
fn broadcast(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The value and the length of the token that starts `bytes`, read eight digits at a time. It gives
/// `None`, and so leaves the token to `FromStr`, unless that is a plain integer that fits in `T`.
#[inline(always)]
fn parse_integer<T: 'static>(bytes: &[u8]) -> Option<(T, usize)> {
    const POWERS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];
    // Three groups of eight hold any 64-bit number.
    let bytes = bytes.get(..24)?;
    // A minus sign is read as a leading 0, which needs no unpredictable branch.
    let is_negative = convert::<T>(-1).is_some() && bytes[0] == b'-';
    let mut sign_flip = if is_negative { u64::from(b'-' ^ b'0') } else { 0 };
    let (mut magnitude, mut length) = (0u64, 0);
    for group in bytes.chunks_exact(8) {
        let count = find(group, WHITESPACE);
        let word = u64::from_le_bytes(group.try_into().unwrap()) ^ mem::take(&mut sign_flip);
        // The shift drops what follows the token. It is in two halves, as it may be all 64 bits.
        let digits = (word ^ broadcast(b'0')) << (32 - 4 * count) << (32 - 4 * count);
        magnitude = magnitude.checked_mul(POWERS[count])?.checked_add(combine(digits)?)?;
        length += count;
        if count < 8 {
            // A sign alone is not a number.
            if length == usize::from(is_negative) {
                break;
            }
            let number = i128::from(magnitude) * if is_negative { -1 } else { 1 };
            return Some((convert(number)?, length));
        }
    }
    None
}

/// Joins eight digits, one to a byte, into groups of two, four and eight. `None` if one is above 9.
#[inline(always)]
fn combine(digits: u64) -> Option<u64> {
    let above_nine = (digits | digits.wrapping_add(broadcast(6))) & broadcast(0xf0);
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (above_nine == 0).then_some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// The number, if `T` is a common integer type and holds it. The optimiser removes the type tests.
#[inline(always)]
fn convert<T: 'static>(number: i128) -> Option<T> {
    fn via<I: TryFrom<i128> + 'static, T: 'static>(number: i128) -> Option<T> {
        <dyn Any>::downcast_mut::<Option<T>>(&mut I::try_from(number).ok())?.take()
    }
    let unsigned = via::<u32, T>(number).or(via::<u64, T>(number)).or(via::<usize, T>(number));
    unsigned.or(via::<i32, T>(number)).or(via::<i64, T>(number))
}
