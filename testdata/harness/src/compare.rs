//! Finds the first line where an output differs from what was expected.

use crate::excerpt;

#[derive(Clone, Copy)]
pub enum Mode {
    /// Ignores CR and spaces at the ends of lines, and blank lines at the end.
    Lines,
    Exact,
    /// Word by word within each line, with this absolute or relative tolerance.
    Float(f64),
}

/// Describes the first difference in three lines, if there is one.
pub fn first_difference(expected: &[u8], actual: &[u8], mode: Mode) -> Option<Vec<String>> {
    let (expected, actual) = match mode {
        Mode::Exact => (expected, actual),
        _ => (trim_end(without_editor_marks(expected)), trim_end(actual)),
    };
    let (mut expected, mut actual) = (lines(expected, mode), lines(actual, mode));
    let mut number = 0;
    loop {
        number += 1;
        let pair = (expected.next(), actual.next());
        let columns = match pair {
            (None, None) => return None,
            (Some(wanted), Some(got)) => differing_columns(wanted, got, mode),
            _ => Some((0, 0)),
        };
        if let Some((in_expected, in_actual)) = columns {
            let show = |line: Option<&[u8]>, column| {
                line.map_or("the end of the output".into(), |line| excerpt::around(line, column))
            };
            return Some(vec![
                format!("line {number}, column {}", in_actual + 1),
                format!("expected  {}", show(pair.0, in_expected)),
                format!("actual    {}", show(pair.1, in_actual)),
            ]);
        }
    }
}

/// An editor may add a byte-order mark, or a final Ctrl-Z.
fn without_editor_marks(text: &[u8]) -> &[u8] {
    let text = trim_end(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text));
    text.strip_suffix(b"\x1a").unwrap_or(text)
}

fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !byte.is_ascii_whitespace()).map_or(0, |last| last + 1)]
}

fn lines(text: &[u8], mode: Mode) -> impl Iterator<Item = &[u8]> {
    let tidy = move |line| if let Mode::Exact = mode { line } else { trim_end(line) };
    text.split_inclusive(|&byte| byte == b'\n').map(tidy)
}

/// Where in each of two lines they first differ.
fn differing_columns(expected: &[u8], actual: &[u8], mode: Mode) -> Option<(usize, usize)> {
    if expected == actual {
        return None;
    }
    if let Mode::Float(tolerance) = mode {
        // An empty word after the last makes a line that is too short or too long differ there.
        let mut pairs = words(expected).zip(words(actual));
        let (wanted, got) = pairs.find(|(wanted, got)| !is_close(wanted.1, got.1, tolerance))?;
        return Some((wanted.0, got.0));
    }
    let column = expected.iter().zip(actual).take_while(|(wanted, got)| wanted == got).count();
    Some((column, column))
}

/// Each word with its column, then an empty one.
fn words(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let placed = line.split(u8::is_ascii_whitespace).scan(0, |column, word| {
        *column += word.len() + 1;
        Some((*column - word.len() - 1, word))
    });
    placed.filter(|(_, word)| !word.is_empty()).chain([(line.len(), &[][..])])
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    // Two integers must agree as text: a count is not a measurement, and a float would round it.
    let is_integer = |word: &[u8]| word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-'));
    let is_zero = |word: &[u8]| word == b"0" || word == b"-0";
    if expected == actual || (is_integer(expected) && is_integer(actual)) {
        return expected == actual || (is_zero(expected) && is_zero(actual));
    }
    let value = |word| {
        std::str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|value| value.is_finite())
    };
    value(expected).zip(value(actual)).map_or(false, |(wanted, got)| {
        // The last term keeps an error of exactly the tolerance from failing by a rounding.
        (wanted - got).abs()
            <= (tolerance + 4.0 * f64::EPSILON.min(tolerance)) * wanted.abs().max(1.0)
    })
}
