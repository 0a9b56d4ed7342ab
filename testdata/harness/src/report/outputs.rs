//! Shows an expected and an actual output together, and marks the lines that differ.
//!
//! ```text
//! 2 of 3 lines differ
//!      expected  actual
//!   1  YES       YES
//! > 2  NO        YES
//! > 3  7         (no line)
//! ```
//!
//! Of long outputs, only the first lines that differ are shown. Outputs that are too wide to stand
//! side by side follow each other, if they are small.

use crate::excerpt::{self, printable};
use crate::files;
use crate::judging::compare::{self, Mode};
use std::path::Path;

/// Two columns fit a terminal if they have this many characters together.
const NARROW: usize = 64;
/// A column is at least as wide as the longer title.
const TITLE_WIDTH: usize = "expected".len();
/// Of outputs that are too long to show whole, this many differing lines are shown.
const MOST_ROWS: usize = 10;
/// Longer outputs would take too long to go through.
const LARGEST: u64 = 256 << 10;

/// The lines that have the same number in the two outputs, ready to print.
struct Row {
    number: usize,
    /// `>` if the lines differ, and otherwise a space.
    mark: char,
    expected: String,
    actual: String,
}

/// `mode` is `None` if a checker has judged, so that a line that differs need not be wrong.
pub fn show(expected: &Path, actual: &Path, mode: Option<Mode>) -> Vec<String> {
    match (read_unless_large(expected), read_unless_large(actual)) {
        (Some(expected), Some(actual)) => show_texts(&expected, &actual, mode),
        _ => Vec::new(),
    }
}

fn read_unless_large(file: &Path) -> Option<String> {
    if files::length(file) > LARGEST {
        return None;
    }
    let bytes = files::read(file).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn show_texts(expected: &str, actual: &str, mode: Option<Mode>) -> Vec<String> {
    let lines = Lines::split(expected, actual, mode.map_or(false, |mode| mode.exact));
    let count = lines.count();
    let differing = match mode {
        Some(mode) => lines.differing(mode),
        None => Vec::new(),
    };

    let mut shown = Vec::new();
    if count > 1 && !differing.is_empty() {
        let verb = if differing.len() == 1 { "differs" } else { "differ" };
        shown.push(format!("{} of {count} lines {verb}", differing.len()));
    }

    let is_small = excerpt::is_small(expected) && excerpt::is_small(actual);
    let mut rows = Vec::new();
    if is_small {
        for index in 0..count {
            rows.push(lines.row(index, differing.contains(&index)));
        }
    } else {
        for &index in differing.iter().take(MOST_ROWS) {
            rows.push(lines.row(index, true));
        }
    }

    if width(&rows, |row| &row.expected) + width(&rows, |row| &row.actual) <= NARROW {
        // The verdict has already shown the first difference.
        let is_only_the_first = rows.len() == 1 && differing.len() == 1;
        if !rows.is_empty() && !is_only_the_first {
            shown.extend(side_by_side(&rows, count));
        }
        if rows.len() < differing.len() {
            shown.push("  ...".into());
        }
    } else if is_small {
        shown.extend(one_after_the_other(&rows));
    }
    shown
}

/// The lines of both outputs, with their line ends.
struct Lines<'a> {
    expected: Vec<&'a str>,
    actual: Vec<&'a str>,
}

impl<'a> Lines<'a> {
    fn split(mut expected: &'a str, mut actual: &'a str, is_exact: bool) -> Lines<'a> {
        if !is_exact {
            expected = expected.trim_end();
            actual = actual.trim_end();
        }
        // An expected output may have been saved with a lone CR at the end of each line.
        let line_end = if is_exact || expected.contains('\n') { '\n' } else { '\r' };
        Lines {
            expected: expected.split_inclusive(line_end).collect(),
            actual: actual.split_inclusive('\n').collect(),
        }
    }

    fn count(&self) -> usize {
        self.expected.len().max(self.actual.len())
    }

    /// The indices of the lines that differ, or that only one output has.
    fn differing(&self, mode: Mode) -> Vec<usize> {
        // Under --tokens, outputs in different layouts cannot be compared by line.
        if mode.tokens && self.expected.len() != self.actual.len() {
            return Vec::new();
        }
        let mut indices = Vec::new();
        for index in 0..self.count() {
            let differs = match (self.expected.get(index), self.actual.get(index)) {
                (Some(wanted), Some(got)) => wanted != got && compare::differ(wanted, got, mode),
                _ => true,
            };
            if differs {
                indices.push(index);
            }
        }
        indices
    }

    fn row(&self, index: usize, differs: bool) -> Row {
        Row {
            number: index + 1,
            mark: if differs { '>' } else { ' ' },
            expected: cell(&self.expected, index),
            actual: cell(&self.actual, index),
        }
    }
}

fn cell(lines: &[&str], index: usize) -> String {
    match lines.get(index) {
        Some(line) => printable(line.trim_end()),
        None => "(no line)".into(),
    }
}

fn width(rows: &[Row], column: fn(&Row) -> &str) -> usize {
    let mut widest = TITLE_WIDTH;
    for row in rows {
        widest = widest.max(column(row).chars().count());
    }
    widest
}

fn side_by_side(rows: &[Row], line_count: usize) -> Vec<String> {
    let digits = line_count.to_string().len();
    let width = width(rows, |row| &row.expected);
    let mut table = vec![format!("  {:digits$}  {:width$}  actual", "", "expected")];
    for Row { number, mark, expected, actual } in rows {
        table.push(format!("{mark} {number:digits$}  {expected:width$}  {actual}"));
    }
    table
}

fn one_after_the_other(rows: &[Row]) -> Vec<String> {
    let mut shown = vec!["expected output:".to_string()];
    for row in rows {
        shown.push(format!("{} {}", row.mark, row.expected));
    }
    shown.push("actual output:".into());
    for row in rows {
        shown.push(format!("{} {}", row.mark, row.actual));
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &str, actual: &str, mode: Mode) -> String {
        show_texts(expected, actual, Some(mode)).join("|")
    }

    #[test]
    fn narrow_outputs_stand_side_by_side_and_a_mark_follows_the_comparison() {
        let mode = Mode { ignore_case: true, ..Mode::default() };
        let rows = "2 of 3 lines differ|     expected  actual|  1  YES       yes|\
            > 2  NO        yes|> 3  7         (no line)";
        for expected in ["YES\nNO\n7\n\n", "YES \r\nNO\r\n7", "YES\rNO\r7\r"] {
            assert_eq!(shown(expected, "yes\nyes\n", mode), rows);
        }
        assert!(!show_texts("1\n2", "2\n1", None).concat().contains('>'));
        assert!(!shown("1 2 3", "1\n2\n4", Mode { tokens: true, ..mode }).contains('>'));
    }

    #[test]
    fn wide_outputs_follow_each_other_and_long_ones_show_only_what_differs() {
        let wide = "x".repeat(40);
        let rows = format!(
            "2 of 3 lines differ|expected output:|> 1|  {wide}|> 3|actual output:|> 0|  {wide}|> 0"
        );
        let expected = format!("1\n{wide}\n3");
        let actual = format!("0\n{wide}\n0");
        assert_eq!(shown(&expected, &actual, Mode::default()), rows);

        let long = "1\n".repeat(99);
        let rows =
            "2 of 101 lines differ|       expected  actual|>   1  1         0|> 101  1         2";
        assert_eq!(shown(&format!("1\n{long}1"), &format!("0\n{long}2"), Mode::default()), rows);
    }

    #[test]
    fn dots_stand_for_the_differing_lines_that_are_left_out() {
        let rest = "7\n".repeat(50);
        for (wrong_lines, has_dots) in [(MOST_ROWS, false), (MOST_ROWS + 1, true)] {
            let expected = "1\n".repeat(wrong_lines) + &rest;
            let actual = "2\n".repeat(wrong_lines) + &rest;
            let table = shown(&expected, &actual, Mode::default());
            assert_eq!(table.matches('>').count(), MOST_ROWS);
            assert_eq!(table.ends_with("|  ..."), has_dots);
        }
    }

    #[test]
    fn a_large_output_is_not_read() {
        let file = std::env::temp_dir().join(format!("outputs-{}", std::process::id()));
        for (length, is_read) in [(LARGEST, true), (LARGEST + 1, false)] {
            std::fs::write(&file, "1".repeat(length as usize)).unwrap();
            assert_eq!(read_unless_large(&file).is_some(), is_read);
        }
        std::fs::remove_file(file).unwrap();
    }
}
