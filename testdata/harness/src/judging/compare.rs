//! Finds the first place where an output differs from what was expected.
//!
//! The runner is built without the optimiser, for a quick first verdict. So long stretches of equal
//! bytes are left to the system's `memcmp`, and the rest to plain loops.

use crate::excerpt;

/// The default ignores CR and spaces at the ends of lines, and blank lines at the end.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub struct Mode {
    pub exact: bool,
    /// Word by word, whatever lies between them.
    pub tokens: bool,
    pub ignore_case: bool,
    /// Word by word, with this absolute or relative tolerance.
    pub tolerance: Option<f64>,
}

pub fn differ(expected: &str, actual: &str, mode: Mode) -> bool {
    differing_places(tidy(expected.as_bytes(), actual.as_bytes(), mode), mode).is_some()
}

/// Returns the lines of a report on the first difference, or `None` if the outputs match.
pub fn first_difference(expected: &[u8], actual: &[u8], mode: Mode) -> Option<Vec<String>> {
    let texts = tidy(expected, actual, mode);
    let [wanted, got] = differing_places(texts, mode)?;
    let (wanted, got) = (Place::of(texts[0], wanted, mode), Place::of(texts[1], got, mode));
    let mut description = vec![
        format!("line {}, column {}", got.line + 1, got.column + 1),
        format!("expected  {}", wanted.shown),
        format!("actual    {}", got.shown),
    ];
    description.extend(accepting_flags(texts, mode).map(|flags| {
        format!("{flags} would accept this; in settings.txt: compare = {}", flags.replace("--", ""))
    }));
    Some(description)
}

/// Many judges are more lenient than the default. This finds the strictest options that accept.
fn accepting_flags(texts: [&[u8]; 2], mode: Mode) -> Option<String> {
    let mut choices = Vec::new();
    for tolerance in [None, Some(1e-9), Some(1e-6), Some(1e-4), Some(1e-2)] {
        for (tokens, ignore_case) in [(false, false), (true, false), (false, true), (true, true)] {
            let (tokens, ignore_case) = (tokens || mode.tokens, ignore_case || mode.ignore_case);
            let tolerance = mode.tolerance.or(tolerance);
            choices.push(Mode { tokens, ignore_case, tolerance, ..mode });
        }
    }
    let accepts = |other: &&Mode| differing_places(texts, **other).is_none();
    // One pass settles the usual case, which matters for a long output.
    choices.last().filter(|_| !mode.exact).filter(accepts)?;
    let found = choices.iter().find(accepts)?;
    let mut flags = Vec::from_iter(found.tokens.then(|| "--tokens".to_string()));
    flags.extend(found.ignore_case.then(|| "--ignore-case".into()));
    flags.extend(found.tolerance.map(|tolerance| format!("--float {tolerance:e}")));
    Some(flags.join(" "))
}

fn tidy<'a>(expected: &'a [u8], actual: &'a [u8], mode: Mode) -> [&'a [u8]; 2] {
    if mode.exact {
        return [expected, actual];
    }
    // An editor may add a byte-order mark, or a final Ctrl-Z.
    let expected = trim_end(expected.strip_prefix("\u{feff}".as_bytes()).unwrap_or(expected));
    [trim_end(expected.strip_suffix(b"\x1a").unwrap_or(expected)), trim_end(actual)]
}

fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !byte.is_ascii_whitespace()).map_or(0, |last| last + 1)]
}

/// Walks both texts, and returns the offset in each at which they first differ. An offset past the end
/// means that the text has no more lines or words.
fn differing_places([expected, actual]: [&[u8]; 2], mode: Mode) -> Option<[usize; 2]> {
    let by_words = mode.tokens || mode.tolerance.is_some();
    let (mut wanted, mut got) = (0, 0);
    loop {
        let mut equal = equal_length(&expected[wanted..], &actual[got..], mode.ignore_case);
        if wanted + equal == expected.len() && got + equal == actual.len() {
            return None;
        }
        while by_words && equal > 0 && !expected[wanted + equal - 1].is_ascii_whitespace() {
            equal -= 1;
        }
        (wanted, got) = (wanted + equal, got + equal);
        if mode.exact {
            return Some([wanted, got]);
        }
        let next =
            [skip_blanks(expected, wanted, mode.tokens), skip_blanks(actual, got, mode.tokens)];
        let words = [word_at(expected, next[0]), word_at(actual, next[1])];
        let has_ended = [next[0] == expected.len(), next[1] == actual.len()];
        if words[0].is_empty() && words[1].is_empty() {
            // Each is at the end of a line.
            match has_ended {
                [true, true] => return None,
                [false, false] => (wanted, got) = (next[0] + 1, next[1] + 1),
                _ => return Some([next[0] + 1, next[1] + 1]),
            }
        } else if !by_words {
            return Some([wanted, got]);
        } else if words_agree(words[0], words[1], mode) {
            (wanted, got) = (next[0] + words[0].len(), next[1] + words[1].len());
        } else {
            return Some(
                [0, 1].map(|side| next[side] + usize::from(mode.tokens && has_ended[side])),
            );
        }
    }
}

fn equal_length(one: &[u8], other: &[u8], ignore_case: bool) -> usize {
    const BLOCK: usize = 256;
    let (most, mut length) = (one.len().min(other.len()), 0);
    while length < most {
        if one[length] == other[length] {
            let end = length + BLOCK;
            let is_block =
                length % BLOCK == 16 && end <= most && one[length..end] == other[length..end];
            length = if is_block { end } else { length + 1 };
        } else if ignore_case && one[length].eq_ignore_ascii_case(&other[length]) {
            length += 1;
        } else {
            break;
        }
    }
    length
}

fn skip_blanks(text: &[u8], mut at: usize, past_lines: bool) -> usize {
    while at < text.len() && text[at].is_ascii_whitespace() && (past_lines || text[at] != b'\n') {
        at += 1;
    }
    at
}

fn word_at(text: &[u8], start: usize) -> &[u8] {
    let mut end = start;
    while end < text.len() && !text[end].is_ascii_whitespace() {
        end += 1;
    }
    &text[start..end]
}

fn words_agree(expected: &[u8], actual: &[u8], mode: Mode) -> bool {
    expected == actual
        || (mode.ignore_case && expected.eq_ignore_ascii_case(actual))
        || mode.tolerance.map_or(false, |tolerance| is_close(expected, actual, tolerance))
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    // Two integers must agree as text: a count is not a measurement, and a float would round it.
    let is_integer = |word: &[u8]| word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-'));
    let is_zero = |word: &[u8]| word == b"0" || word == b"-0";
    if is_integer(expected) && is_integer(actual) {
        return is_zero(expected) && is_zero(actual);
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

struct Place {
    line: usize,
    column: usize,
    shown: String,
}

impl Place {
    fn of(text: &[u8], offset: usize, mode: Mode) -> Place {
        let (mut line, mut start, mut end) = (0, 0, 0);
        while end < text.len() && (end < offset || text[end] != b'\n') {
            if text[end] == b'\n' {
                (line, start) = (line + 1, end + 1);
            }
            end += 1;
        }
        if offset > text.len() || start == text.len() {
            let line = line + usize::from(start < text.len());
            return Place { line, column: 0, shown: "the end of the output".into() };
        }
        let content = &text[start..text.len().min(end + 1)];
        let content = if mode.exact { content } else { trim_end(content) };
        let column = (offset - start).min(content.len());
        Place { line, column, shown: excerpt::around(content, column) }
    }
}

#[cfg(test)]
#[path = "compare_tests.rs"]
mod tests;
