//! Short pieces of a program's output that are safe to put on a terminal.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const LINES: usize = 8;
const COLUMNS: usize = 200;
/// How much is read from either end of a file.
const BYTES: u64 = 32_768;

/// A file within these bounds is small enough to show whole.
const WHOLE_LINES: usize = 30;
const WHOLE_BYTES: usize = 3000;

/// What sanitizers and Rust say when they stop a program. A long report or trace follows.
const FINDINGS: [&str; 4] = ["Sanitizer: ", "runtime error: ", " panicked at ", "Assertion "];

pub fn start(path: &Path) -> String {
    read(path, |_| 0).unwrap_or_default()
}

pub fn end(path: &Path) -> String {
    read(path, |length| length.saturating_sub(BYTES)).unwrap_or_default()
}

/// All of a text, or its two ends with a line between them.
pub fn both_ends(path: &Path) -> String {
    match crate::files::length(path) > BYTES {
        true => format!("{}\n...\n{}", start(path), end(path)),
        false => start(path),
    }
}

/// The first lines of a text.
pub fn head(text: &str, count: usize) -> Vec<String> {
    let mut lines: Vec<String> = lines(text).take(count + 1).map(clip).collect();
    if lines.len() > count {
        lines[count] = "...".into();
    }
    lines
}

/// The last lines of a text.
pub fn tail(text: &str, count: usize) -> Vec<String> {
    let mut last: Vec<String> = lines(text).rev().take(count + 1).map(clip).collect();
    if last.len() > count {
        last[count] = "...".into();
    }
    last.reverse();
    last
}

/// A program's stderr, under a title.
pub fn errors(stderr: &Path) -> Vec<String> {
    titled("stderr:", of_errors(&crate::traces::fold(&both_ends(stderr))))
}

/// The first and last lines of stderr, and the first finding between them.
fn of_errors(text: &str) -> Vec<String> {
    let all: Vec<&str> = lines(text).collect();
    let finding = all.iter().position(|line| FINDINGS.iter().any(|words| line.contains(words)));
    let mut shown: Vec<String> = Vec::new();
    for (index, line) in all.iter().enumerate() {
        let is_finding = finding.map_or(false, |first| (first..first + LINES / 2).contains(&index));
        if index < LINES || index + LINES >= all.len() || is_finding {
            shown.push(clip(line));
        } else if shown.last().map_or(true, |last| last != "...") {
            shown.push("...".into());
        }
    }
    shown
}

pub fn brief(text: &str) -> Vec<String> {
    head(text, LINES)
}

/// Every line of a text, if it is small.
pub fn whole(text: &str) -> Option<Vec<String>> {
    is_small(text).then(|| text.lines().map(printable).collect())
}

pub fn is_small(text: &str) -> bool {
    text.len() <= WHOLE_BYTES && text.lines().count() <= WHOLE_LINES
}

/// Indents `lines` under a title, unless there are none.
pub fn titled(title: &str, lines: Vec<String>) -> Vec<String> {
    let title = lines.first().map(|_| title.to_string());
    title.into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect()
}

/// The part of `line` around `column`, quoted, with unseen bytes made visible.
pub fn around(line: &[u8], column: usize) -> String {
    let starts_character =
        |index: &usize| line.get(*index).map_or(true, |byte| byte & 0xc0 != 0x80);
    let boundary =
        |index: usize| (index..index + 4).find(starts_character).unwrap_or(index).min(line.len());
    let start = boundary(column.saturating_sub(30));
    let end = boundary(start + 70);
    let quoted = match std::str::from_utf8(&line[start..end]) {
        Ok(text) => format!("{text:?}"),
        Err(_) => format!("\"{}\"", line[start..end].escape_ascii()),
    };
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("{}{quoted}{}", dots(start > 0), dots(end < line.len()))
}

pub fn printable(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for character in line.chars() {
        match character.is_control() && character != '\t' {
            true => shown.extend(character.escape_debug()),
            false => shown.push(character),
        }
    }
    shown
}

fn clip(line: &str) -> String {
    match line.char_indices().nth(COLUMNS) {
        Some((cut, _)) => printable(&line[..cut]) + "...",
        None => printable(line),
    }
}

fn lines(text: &str) -> std::str::Lines<'_> {
    text.trim_end().trim_start_matches('\n').lines()
}

fn read(path: &Path, start: impl Fn(u64) -> u64) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(start(file.metadata()?.len())))?;
    file.take(BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    // The cut may be in the middle of a character.
    let is_cut = bytes.len() as u64 == BYTES;
    Ok(text.trim_end_matches(|it| is_cut && it == char::REPLACEMENT_CHARACTER).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(count: usize) -> String {
        (1..=count).map(|number| number.to_string() + "\n").collect()
    }

    #[test]
    fn dots_stand_only_where_something_is_left_out() {
        assert_eq!([head("1\n2\n", 2), tail("1\n2\n", 2)], [["1", "2"]; 2]);
        assert_eq!(head("1\n2\n3", 2), ["1", "2", "..."]);
        assert_eq!(tail("1\n2\n3", 2), ["...", "2", "3"]);
        assert_eq!(head(&"\u{e9}".repeat(201), 1), ["\u{e9}".repeat(200) + "..."]);
        assert_eq!(of_errors(&numbers(16)).len(), 16);
    }

    #[test]
    fn a_finding_survives_in_the_middle_of_long_errors() {
        let text = numbers(40).replace("\n20\n", "\nERROR: AddressSanitizer: overflow\n");
        let shown = "1 2 3 4 5 6 7 8 ... ERROR: AddressSanitizer: overflow 21 22 23 ... \
            33 34 35 36 37 38 39 40";
        assert_eq!(of_errors(&text).join(" "), shown);
    }

    #[test]
    fn only_a_small_text_is_shown_whole() {
        assert_eq!(whole("\na\x1b\tb\r\n").unwrap(), ["", "a\\u{1b}\tb"]);
        assert!(whole(&numbers(30)).is_some() && whole(&"x".repeat(3000)).is_some());
        assert!(whole(&numbers(31)).is_none() && whole(&"x".repeat(3001)).is_none());
    }

    #[test]
    fn a_long_line_is_cut_around_the_column_and_between_letters() {
        let line = format!("{}x{}", "\u{20ac}".repeat(20), "-".repeat(60));
        let shown = format!("...\"{}x{}\"...", "\u{20ac}".repeat(9), "-".repeat(42));
        assert_eq!(around(line.as_bytes(), 61), shown);
        assert_eq!(around(b"a\xff", 0), "\"a\\xff\"");
    }
}
