//! The `scanner` snippet.

use snippets::random::Random;
use snippets::scanner::Scanner;
use std::any::type_name;
use std::fmt::Debug;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::panic::{self, AssertUnwindSafe};
use std::str::FromStr;

/// Returns one line for each read, and panics on any further read.
struct Typist(Vec<&'static str>);

impl Read for Typist {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "a real terminal would wait here");
        self.0.remove(0).as_bytes().read(buffer)
    }
}

#[test]
fn random_tokens_between_random_blanks() {
    for seed in 0..500 {
        let mut random = Random::new(seed);
        let numbers: Vec<i64> =
            (0..random.below(30)).map(|_| random.below(1 << 40) as i64 - (1 << 39)).collect();
        let mut text = ["", "\u{feff}", "\n"][random.below(3)].to_string();
        for number in &numbers {
            text += &format!(
                "{}{number}",
                [" ", "\t", "\n", "\r\n", " \r\n\r\n "][random.below(5)]
            );
        }
        text += ["", "\n", "\x1a"][random.below(3)];
        let mut input =
            Scanner::new(BufReader::with_capacity(1 + random.below(9), text.as_bytes()));
        assert_eq!(std::iter::from_fn(|| input.try_token()).collect::<Vec<i64>>(), numbers);
    }
}

#[test]
fn reads_no_line_before_it_is_needed() {
    let mut input = Scanner::new(BufReader::new(Typist(vec!["1 \u{e9}\n", "2.5\n"])));
    assert_eq!(
        (input.token::<u8>(), input.token::<char>(), input.token::<f64>()),
        (1, '\u{e9}', 2.5)
    );
}

#[test]
fn never_asks_again_after_the_end() {
    for typed in [vec!["7\n", ""], vec!["7", ""]] {
        let mut input = Scanner::new(BufReader::new(Typist(typed)));
        assert_eq!([(); 3].map(|()| input.try_token::<u8>()), [Some(7), None, None]);
    }
}

#[test]
#[should_panic(expected = "the input ends before the next u8")]
fn a_missing_token_is_named() {
    Scanner::new("1".as_bytes()).tokens::<u8>(2);
}

#[test]
#[should_panic(expected = "line 3: \"256\" is not a valid u8")]
fn a_bad_token_is_not_taken_for_the_end() {
    Scanner::new("\n\n256".as_bytes()).try_token::<u8>();
}

/// A scanner whose reader buffers only `capacity` bytes.
fn buffered(capacity: usize, text: &[u8]) -> Scanner<BufReader<&[u8]>> {
    Scanner::new(BufReader::with_capacity(capacity, text))
}

/// Tokens that a hand-written integer parser tends to get wrong.
fn odd_tokens(random: &mut Random) -> Vec<String> {
    let listed =
        "+5 -0 +0 007 -007 1e3 1.0 0x10 1_000 - + --1 -+1 1- 12345678-1 \u{663} \u{ff15}";
    let mut tokens: Vec<String> = listed.split(' ').map(String::from).collect();
    for bits in [7, 8, 31, 32, 63, 64, 65] {
        for limit in [1i128 << bits, -1 << bits] {
            tokens.extend((-2..=1).map(|offset| (limit + offset).to_string()));
        }
    }
    for length in 1..=26 {
        let digits: String = (0..length).map(|_| random.below(10).to_string()).collect();
        // The neighbours of 0 and 9 in ASCII, a sign, and a character that is not ASCII.
        for stranger in ['/', ':', '-', '\u{b9}'] {
            let mut spoiled = digits.clone();
            spoiled.insert(random.below(length + 1), stranger);
            tokens.push(spoiled);
        }
        tokens.extend([format!("-{digits}"), digits, "9".repeat(length)]);
        tokens.push(format!("{:0length$}", 42));
    }
    tokens
}

/// Each token must give the value that `str::parse` gives, or else panic and name its line.
fn assert_parses_like_std<T: FromStr + PartialEq + Debug + 'static>() {
    for capacity in (1..=64).chain([8192]) {
        let mut random = Random::new(capacity as u64);
        let mut tokens = odd_tokens(&mut random);
        random.shuffle(&mut tokens);
        let (mut text, mut line, mut expected) = (String::new(), 1, Vec::new());
        for token in &tokens {
            let message = format!("line {line}: {token:?} is not a valid {}", type_name::<T>());
            expected.push(token.parse::<T>().map_err(|_| message));
            let separator = [" ", "\t", "  ", "\n", "\r\n", " \n\n"][random.below(6)];
            text = text + token + separator;
            line += separator.matches('\n').count();
        }
        let mut input = buffered(capacity, text.trim_end().as_bytes());
        for expected in expected {
            let read = panic::catch_unwind(AssertUnwindSafe(|| input.token::<T>()));
            let read = read.map_err(|payload| *payload.downcast::<String>().unwrap());
            assert_eq!(read, expected, "a buffer of {capacity} bytes");
        }
        assert_eq!(input.try_token::<T>(), None);
    }
}

#[test]
fn odd_signed_tokens_parse_as_they_do_in_std() {
    assert_parses_like_std::<i32>();
    assert_parses_like_std::<i64>();
}

#[test]
fn odd_unsigned_tokens_parse_as_they_do_in_std() {
    assert_parses_like_std::<u32>();
    assert_parses_like_std::<u64>();
    assert_parses_like_std::<usize>();
}

#[test]
fn other_types_get_the_token_as_it_was_written() {
    assert_parses_like_std::<i8>();
    assert_parses_like_std::<f64>();
    assert_parses_like_std::<String>();
}

/// Lines of words and blanks. A few are long enough to be read in chunks.
fn random_lines(random: &mut Random) -> Vec<String> {
    let parts =
        [" ", "  ", "\t", "7", "!", "\x7f", "abcdefghi", "\u{e9}", "\u{4e2d}", "\u{a0}"];
    let line = |random: &mut Random| {
        let length = if random.below(150) == 0 { 70_000 } else { random.below(9) };
        (0..length).map(|_| parts[random.below(parts.len())]).collect()
    };
    (0..random.below(12)).map(|_| line(random)).collect()
}

#[test]
fn tokens_and_lines_mix_in_any_order() {
    let is_blank = |character| character == ' ' || character == '\t';
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let lines = random_lines(&mut random);
        let ending = ["\n", "\r\n"][random.below(2)];
        let mut text: String = lines.iter().map(|line| line.clone() + ending).collect();
        if lines.last().map_or(false, |line| !line.is_empty()) && random.below(2) == 0 {
            text.truncate(text.len() - ending.len());
        }
        let mut input = buffered([1, 3, 16, 8192, 1 << 20][random.below(5)], text.as_bytes());
        for line in &lines {
            let mut rest = line.as_str();
            let words = line.split(is_blank).filter(|word| !word.is_empty());
            let taken = random.below(words.clone().count() + 1);
            for word in words.take(taken) {
                assert_eq!(input.bytes(), word.as_bytes(), "seed {seed}");
                rest = &rest.trim_start_matches(is_blank)[word.len()..];
            }
            if taken == 0 || !rest.chars().all(is_blank) {
                assert!(input.line() == rest, "seed {seed}");
            }
        }
        assert_eq!(input.try_token::<String>(), None);
    }
}

#[test]
fn a_line_loses_only_its_ending() {
    let mut input = buffered(64, "\u{feff} a \r\n1 b\n2 \r\n\nc\x1a".as_bytes());
    assert_eq!(input.line(), " a ");
    assert_eq!((input.index(), input.line()), (0, " b".into()));
    assert_eq!((input.index(), input.line(), input.line()), (1, "".into(), "c".into()));
}

/// The line is long, as only a number with enough text after it is read eight digits at a time.
#[test]
fn the_rest_of_a_line_follows_a_number() {
    let rest = "\t and then more than three groups of eight bytes";
    let text = format!("first\n-12{rest}\r\n34\r\n{rest}\n");
    let mut input = buffered(8192, text.as_bytes());
    assert_eq!(input.line(), "first");
    assert_eq!((input.token::<i32>(), input.line()), (-12, rest.into()));
    assert_eq!((input.token::<u64>(), input.line()), (34, rest.into()));
}

#[test]
fn a_line_is_returned_without_waiting_for_the_next() {
    let mut input = Scanner::new(BufReader::new(Typist(vec!["3\n", "a ", "b\n", "c\n"])));
    assert_eq!((input.index(), input.line(), input.line()), (2, "a b".into(), "c".into()));
}

#[test]
fn the_reader_keeps_the_lines_that_were_not_needed() {
    let mut reader = "1 2\r\n3\n4 5\n6\n".as_bytes();
    assert_eq!(Scanner::new(&mut reader).tokens::<u8>(4), [1, 2, 3, 4]);
    assert_eq!(reader.lines().next().unwrap().unwrap(), "6");
}

#[test]
fn a_long_line_is_read_in_chunks() {
    let text = "1234567\t".repeat(1 << 17);
    let mut reader = text.as_bytes();
    assert_eq!(Scanner::new(&mut reader).token::<u32>(), 1234567);
    assert!(text.len() - reader.len() < 1 << 17);
}

#[test]
fn a_token_may_be_longer_than_a_chunk() {
    let text = format!("{} \u{feff}", "#".repeat(300_000));
    let mut input = buffered(8192, text.as_bytes());
    assert_eq!((input.bytes().len(), input.line()), (300_000, " \u{feff}".into()));
}

#[test]
fn files_joined_together_may_each_have_a_byte_order_mark() {
    assert_eq!(buffered(64, "\u{feff}1\n2\n\u{feff}3".as_bytes()).tokens::<u8>(3), [1, 2, 3]);
}

#[test]
#[should_panic(expected = "line 4: \"x\" is not a valid u8")]
fn a_long_line_counts_once() {
    let text = format!("1\n{}\n1\nx", "1 ".repeat(100_000));
    buffered(8192, text.as_bytes()).tokens::<u8>(100_003);
}

#[test]
#[should_panic(expected = "line 2: an index counts from 1, not 0")]
fn index_zero_is_refused() {
    buffered(64, b"\n0").index();
}

#[test]
#[should_panic(expected = "the input ends before the next line")]
fn a_missing_line_is_named() {
    let mut input = buffered(64, b"1 \n");
    input.index();
    input.line();
}

#[test]
#[should_panic(expected = "line 1: a CR has no LF after it")]
fn lines_that_end_in_cr_alone_are_not_taken_for_one() {
    let mut input = buffered(64, b"1\r2\ra\rb\r");
    assert_eq!(input.tokens::<u8>(2), [1, 2]);
    input.line();
}

#[test]
fn a_bad_byte_stops_only_its_own_line() {
    let mut input = buffered(64, b"1\n2\n3 \xff\n");
    assert_eq!(input.tokens::<u8>(2), [1, 2]);
    let panic = panic::catch_unwind(move || input.token::<u8>()).unwrap_err();
    assert_eq!(
        panic.downcast_ref::<String>().unwrap(),
        "line 3: stream did not contain valid UTF-8"
    );
}

/// Fails once, and is then at its end.
struct Fault(Option<ErrorKind>);

impl Read for Fault {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), |kind| Err(kind.into()))
    }
}

fn read_across(fault: ErrorKind) -> Vec<u8> {
    let reader = b"1\n2".chain(Fault(Some(fault))).chain(&b"3"[..]);
    Scanner::new(BufReader::new(reader)).tokens(2)
}

#[test]
fn an_interrupted_read_is_tried_again() {
    assert_eq!(read_across(ErrorKind::Interrupted), [1, 23]);
}

#[test]
#[should_panic(expected = "line 2: timed out")]
fn a_failed_read_is_not_taken_for_the_end() {
    read_across(ErrorKind::TimedOut);
}
