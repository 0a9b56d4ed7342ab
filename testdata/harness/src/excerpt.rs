//! Short pieces of a program's output that are safe to put on a terminal.
//!
//! An output may be gigabytes long, or hold escape codes that clear the screen. So only the ends of a
//! file are read, `...` stands for whatever is left out, and control characters are spelled out.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// How many lines are shown from either end of a text, and how much of each line.
const LINES: usize = 8;
const COLUMNS: usize = 200;
/// How much is read from either end of a file.
const BYTES: u64 = 32_768;

/// A file within these bounds is small enough to show whole.
const WHOLE_LINES: usize = 30;
const WHOLE_BYTES: usize = 3000;

/// What sanitizers and Rust say when they stop a program. A long report or trace follows.
const FINDINGS: [&str; 4] = ["Sanitizer: ", "runtime error: ", " panicked at ", "Assertion "];
/// The first lines of such a report say what happened, and where.
const FINDING_LINES: usize = 4;

/// `around` shows about one terminal line, with the column a little before its middle.
const BYTES_AROUND: usize = 70;
const BYTES_BEFORE: usize = 30;

/// The most bytes that a character takes in UTF-8.
const LONGEST_CHARACTER: usize = 4;

/// The start of a file. It is empty if the file cannot be read.
pub fn start(path: &Path) -> String {
    read_from(path, 0).unwrap_or_default()
}

/// The end of a file. It is empty if the file cannot be read.
pub fn end(path: &Path) -> String {
    let offset = crate::files::length(path).saturating_sub(BYTES);
    read_from(path, offset).unwrap_or_default()
}

/// All of a file, or its two ends with a line between them.
pub fn both_ends(path: &Path) -> String {
    if crate::files::length(path) > BYTES {
        format!("{}\n...\n{}", start(path), end(path))
    } else {
        start(path)
    }
}

/// The first lines of a text.
pub fn head(text: &str, count: usize) -> Vec<String> {
    first_lines(&mut lines(text), count)
}

/// The last lines of a text.
pub fn tail(text: &str, count: usize) -> Vec<String> {
    let mut shown = first_lines(&mut lines(text).rev(), count);
    shown.reverse();
    shown
}

/// Up to `count` lines, and then dots if there are more.
fn first_lines(lines: &mut dyn Iterator<Item = &str>, count: usize) -> Vec<String> {
    let mut shown = Vec::new();
    for line in lines {
        if shown.len() == count {
            shown.push("...".into());
            break;
        }
        shown.push(clip(line));
    }
    shown
}

/// A program's stderr, under a title.
pub fn errors(stderr: &Path) -> Vec<String> {
    let text = crate::traces::fold(&both_ends(stderr));
    titled("stderr:", of_errors(&text))
}

/// The first and last lines of stderr, and the first finding between them.
fn of_errors(text: &str) -> Vec<String> {
    let all: Vec<&str> = lines(text).collect();
    let finding = match all.iter().position(|line| starts_finding(line)) {
        Some(first) => first..first + FINDING_LINES,
        None => 0..0,
    };

    let mut shown: Vec<String> = Vec::new();
    for (index, line) in all.iter().enumerate() {
        let is_near_an_end = index < LINES || index + LINES >= all.len();
        if is_near_an_end || finding.contains(&index) {
            shown.push(clip(line));
        } else if shown.last().map(String::as_str) != Some("...") {
            shown.push("...".into());
        }
    }
    shown
}

fn starts_finding(line: &str) -> bool {
    FINDINGS.iter().any(|words| line.contains(words))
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
    if lines.is_empty() {
        return lines;
    }
    let mut shown = vec![title.to_string()];
    for line in &lines {
        shown.push(format!("  {line}"));
    }
    shown
}

/// The part of `line` around `column`, quoted, with unseen bytes made visible.
pub fn around(line: &[u8], column: usize) -> String {
    let start = next_boundary(line, column.saturating_sub(BYTES_BEFORE));
    let end = next_boundary(line, start + BYTES_AROUND);
    let part = &line[start..end];
    let quoted = match std::str::from_utf8(part) {
        Ok(text) => format!("{text:?}"),
        Err(_) => format!("\"{}\"", part.escape_ascii()),
    };
    let before = if start > 0 { "..." } else { "" };
    let after = if end < line.len() { "..." } else { "" };
    format!("{before}{quoted}{after}")
}

/// The first place from `wanted` on where the line can be cut without splitting a character.
fn next_boundary(line: &[u8], wanted: usize) -> usize {
    for index in wanted..wanted + LONGEST_CHARACTER {
        if index >= line.len() {
            return line.len();
        }
        // In UTF-8, every byte of a character but the first starts with the bits 10.
        if line[index] >> 6 != 0b10 {
            return index;
        }
    }
    // This is not UTF-8, so any place will do.
    wanted
}

/// Spells out each control character but the tab.
pub fn printable(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for character in line.chars() {
        if character.is_control() && character != '\t' {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A printable line of at most `COLUMNS` characters.
fn clip(line: &str) -> String {
    match line.char_indices().nth(COLUMNS) {
        Some((cut, _)) => printable(&line[..cut]) + "...",
        None => printable(line),
    }
}

/// The lines of a text, without the empty lines at its two ends.
fn lines(text: &str) -> std::str::Lines<'_> {
    text.trim_end().trim_start_matches('\n').lines()
}

fn read_from(path: &Path, offset: u64) -> io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.take(BYTES).read_to_end(&mut bytes)?;

    let text = String::from_utf8_lossy(&bytes);
    if bytes.len() as u64 == BYTES {
        // The cut may be in the middle of a character.
        return Ok(text.trim_end_matches(char::REPLACEMENT_CHARACTER).into());
    }
    Ok(text.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(count: usize) -> String {
        (1..=count).map(|number| number.to_string() + "\n").collect()
    }

    #[test]
    fn dots_stand_only_where_something_is_left_out() {
        assert_eq!(head("1\n2\n", 2), ["1", "2"]);
        assert_eq!(tail("1\n2\n", 2), ["1", "2"]);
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
        assert!(whole(&numbers(30)).is_some());
        assert!(whole(&"x".repeat(3000)).is_some());
        assert!(whole(&numbers(31)).is_none());
        assert!(whole(&"x".repeat(3001)).is_none());
    }

    #[test]
    fn a_long_line_is_cut_around_the_column_and_between_letters() {
        let line = format!("{}x{}", "\u{20ac}".repeat(20), "-".repeat(60));
        let shown = format!("...\"{}x{}\"...", "\u{20ac}".repeat(9), "-".repeat(42));
        assert_eq!(around(line.as_bytes(), 61), shown);
        assert_eq!(around(b"a\xff", 0), "\"a\\xff\"");
    }

    #[test]
    fn a_character_that_the_cut_splits_does_not_look_like_bad_utf8() {
        let file = std::env::temp_dir().join(format!("excerpt-{}", std::process::id()));
        let before_cut = "x".repeat(BYTES as usize - 1);
        std::fs::write(&file, format!("{before_cut}\u{20ac}")).unwrap();
        assert_eq!(start(&file), before_cut);

        std::fs::write(&file, b"x\xe2").unwrap();
        assert_eq!(start(&file), "x\u{fffd}");
        std::fs::remove_file(file).unwrap();
    }
}
