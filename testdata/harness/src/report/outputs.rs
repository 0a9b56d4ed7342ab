//! Shows an expected and an actual output together, and marks the lines that differ.

use crate::excerpt::{self, printable, titled};
use crate::files;
use crate::judging::compare::{self, Mode};
use std::path::Path;

/// Two columns fit a terminal if they have this many characters together.
const NARROW: usize = 64;
/// Of outputs that are too long to show whole, this many differing lines are shown.
const MOST_ROWS: usize = 10;
/// Longer outputs would take too long to go through.
const LARGEST: u64 = 256 << 10;

/// `mode` is `None` if a checker has judged, so that a line that differs need not be wrong.
pub fn show(expected: &Path, actual: &Path, mode: Option<Mode>) -> Vec<String> {
    let read = |file| {
        let bytes = (files::length(file) <= LARGEST).then(|| files::read(file))?.ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    };
    let texts = read(expected).zip(read(actual));
    texts.map_or(Vec::new(), |(expected, actual)| show_texts(&expected, &actual, mode))
}

fn show_texts(expected: &str, actual: &str, mode: Option<Mode>) -> Vec<String> {
    let is_exact = mode.map_or(false, |mode| mode.exact);
    let line_end = if is_exact || expected.trim_end().contains('\n') { '\n' } else { '\r' };
    let [wanted, got] = [(expected, line_end), (actual, '\n')].map(|(text, line_end)| {
        Vec::from_iter(if is_exact { text } else { text.trim_end() }.split_inclusive(line_end))
    });
    let count = wanted.len().max(got.len());
    // Under --tokens, outputs in different layouts cannot be compared by line.
    let mode = mode.filter(|mode| !mode.tokens || wanted.len() == got.len());
    let differs = |index: &usize| match (mode, wanted.get(*index), got.get(*index)) {
        (Some(mode), Some(one), Some(other)) => one != other && compare::differ(one, other, mode),
        _ => mode.is_some(),
    };
    let marked: Vec<usize> = (0..count).filter(differs).collect();
    let verb = if marked.len() == 1 { "differs" } else { "differ" };
    let has_count = count > 1 && !marked.is_empty();
    let mut shown =
        Vec::from_iter(has_count.then(|| format!("{} of {count} lines {verb}", marked.len())));

    let is_small = excerpt::is_small(expected) && excerpt::is_small(actual);
    let rows: Vec<usize> =
        if is_small { (0..count).collect() } else { marked[..marked.len().min(MOST_ROWS)].into() };
    let column = |lines: &[&str]| -> Vec<String> {
        let cell = |&index: &usize| {
            lines.get(index).map_or("(no line)".into(), |line| printable(line.trim_end()))
        };
        rows.iter().map(cell).collect()
    };
    let (left, right) = (column(&wanted), column(&got));
    let width =
        |cells: &[String]| cells.iter().map(|cell| cell.chars().count()).fold(8, usize::max);
    let mark = |index: &usize| if marked.contains(index) { '>' } else { ' ' };
    if width(&left) + width(&right) <= NARROW {
        // The verdict has already shown the first difference.
        if rows.is_empty() || rows.len() == 1 && marked.len() == 1 {
            return shown;
        }
        let (digits, width) = (count.to_string().len(), width(&left));
        shown.push(format!("  {:digits$}  {:width$}  actual", "", "expected"));
        for (row, index) in rows.iter().enumerate() {
            let (number, left, right) = (index + 1, &left[row], &right[row]);
            shown.push(format!("{} {number:digits$}  {left:width$}  {right}", mark(index)));
        }
        shown.extend((rows.len() < marked.len()).then(|| "  ...".into()));
    } else if is_small {
        for (title, cells) in [("expected output:", left), ("actual output:", right)] {
            let mut lines = titled(title, cells);
            marked.iter().for_each(|index| lines[index + 1].replace_range(..1, ">"));
            shown.extend(lines);
        }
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
        assert_eq!(
            shown(&format!("1\n{wide}\n3"), &format!("0\n{wide}\n0"), Mode::default()),
            rows
        );
        let long = "1\n".repeat(99);
        let rows =
            "2 of 101 lines differ|       expected  actual|>   1  1         0|> 101  1         2";
        assert_eq!(shown(&format!("1\n{long}1"), &format!("0\n{long}2"), Mode::default()), rows);
    }
}
