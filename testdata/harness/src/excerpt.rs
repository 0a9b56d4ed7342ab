//! Short pieces of a program's output that are safe to put on a terminal.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const LINES: usize = 8;
const COLUMNS: usize = 200;
const BYTES: u64 = 8192;

/// The first lines of a file.
pub fn head(path: &Path) -> Vec<String> {
    let mut lines = read_lines(path, |_| 0).unwrap_or_default();
    if lines.len() > LINES {
        lines.splice(LINES.., ["...".into()]);
    }
    lines
}

/// The last lines of a file.
pub fn tail(path: &Path) -> Vec<String> {
    let mut lines = read_lines(path, |length| length.saturating_sub(BYTES)).unwrap_or_default();
    if lines.len() > LINES {
        lines.splice(..lines.len() - LINES, ["...".into()]);
    }
    lines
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

fn read_lines(path: &Path, start: impl Fn(u64) -> u64) -> io::Result<Vec<String>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(start(file.metadata()?.len())))?;
    file.take(BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_end().trim_start_matches('\n').lines().map(printable).collect())
}

fn printable(line: &str) -> String {
    let mut shown = String::new();
    for (column, character) in line.chars().enumerate() {
        if column == COLUMNS {
            return shown + "...";
        } else if character.is_control() && character != '\t' {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}
