//! Finds the first place where an output differs from what was expected.
//!
//! Both texts are walked together, over the bytes that are equal. Where the bytes differ, the [`Mode`]
//! decides whether that matters. If it does not, the walk goes on after that line's end or that word.
//! So `"1 \r\n2"` matches `"1\n2"`, and neither text is ever split or copied.
//!
//! The runner is built without the optimiser, for a quick first verdict. So long stretches of equal
//! bytes are left to the system's `memcmp`, and the rest to plain loops.

use crate::excerpt;

/// The tolerances that a hint may suggest, strictest first.
const USUAL_TOLERANCES: [Option<f64>; 5] = [None, Some(1e-9), Some(1e-6), Some(1e-4), Some(1e-2)];

/// How many bytes one call of `memcmp` compares.
const BLOCK: usize = 256;
/// A block is tried only after this many bytes have matched one by one. Texts that differ a little
/// in every short line would otherwise pay for a useless call in each.
const BEFORE_BLOCK: usize = 16;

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

#[derive(Clone, Copy)]
struct Texts<'a> {
    expected: &'a [u8],
    actual: &'a [u8],
}

/// A place in each text. An offset past the end means that the text has no more lines or words.
#[derive(Debug, PartialEq)]
struct Offsets {
    expected: usize,
    actual: usize,
}

pub fn differ(expected: &str, actual: &str, mode: Mode) -> bool {
    let texts = tidy(expected.as_bytes(), actual.as_bytes(), mode);
    differing_offsets(texts, mode).is_some()
}

/// Returns the lines of a report on the first difference, or `None` if the outputs match.
pub fn first_difference(expected: &[u8], actual: &[u8], mode: Mode) -> Option<Vec<String>> {
    let texts = tidy(expected, actual, mode);
    let offsets = differing_offsets(texts, mode)?;
    let wanted = Place::of(texts.expected, offsets.expected, mode);
    let got = Place::of(texts.actual, offsets.actual, mode);

    let mut description = vec![
        format!("line {}, column {}", got.line + 1, got.column + 1),
        format!("expected  {}", wanted.shown),
        format!("actual    {}", got.shown),
    ];
    if let Some(lenient) = accepting_mode(texts, mode) {
        let flags = flags_for(lenient);
        let setting = flags.replace("--", "");
        description
            .push(format!("{flags} would accept this; in settings.txt: compare = {setting}"));
    }
    Some(description)
}

/// Many judges are more lenient than the default. This finds the strictest mode that accepts.
fn accepting_mode(texts: Texts, mode: Mode) -> Option<Mode> {
    if mode.exact {
        return None;
    }
    let choices = lenient_modes(mode);
    // Most often even the last choice rejects. One pass shows that, which matters for a long output.
    let most_lenient = *choices.last()?;
    if differing_offsets(texts, most_lenient).is_some() {
        return None;
    }
    choices.into_iter().find(|&choice| differing_offsets(texts, choice).is_none())
}

/// The modes that allow all that `mode` does, strictest first.
fn lenient_modes(mode: Mode) -> Vec<Mode> {
    let mut modes = Vec::new();
    for tolerance in USUAL_TOLERANCES {
        for ignore_case in [false, true] {
            for tokens in [false, true] {
                modes.push(Mode {
                    exact: false,
                    tokens: mode.tokens || tokens,
                    ignore_case: mode.ignore_case || ignore_case,
                    tolerance: mode.tolerance.or(tolerance),
                });
            }
        }
    }
    modes
}

/// The options of run_tests.sh that choose a lenient mode.
fn flags_for(mode: Mode) -> String {
    let mut flags = Vec::new();
    if mode.tokens {
        flags.push("--tokens".to_string());
    }
    if mode.ignore_case {
        flags.push("--ignore-case".to_string());
    }
    if let Some(tolerance) = mode.tolerance {
        flags.push(format!("--float {tolerance:e}"));
    }
    flags.join(" ")
}

/// Drops what does not count at the two ends of the texts.
fn tidy<'a>(expected: &'a [u8], actual: &'a [u8], mode: Mode) -> Texts<'a> {
    if mode.exact {
        return Texts { expected, actual };
    }
    // An editor may add a byte-order mark, or a final Ctrl-Z.
    let expected = expected.strip_prefix("\u{feff}".as_bytes()).unwrap_or(expected);
    let expected = trim_end(expected);
    let expected = expected.strip_suffix(b"\x1a").unwrap_or(expected);
    Texts { expected: trim_end(expected), actual: trim_end(actual) }
}

fn trim_end(text: &[u8]) -> &[u8] {
    let mut end = text.len();
    while end > 0 && text[end - 1].is_ascii_whitespace() {
        end -= 1;
    }
    &text[..end]
}

/// Walks both texts, and returns where they first differ in a way that matters.
fn differing_offsets(texts: Texts, mode: Mode) -> Option<Offsets> {
    let Texts { expected, actual } = texts;
    let by_words = mode.tokens || mode.tolerance.is_some();
    let mut at = Offsets { expected: 0, actual: 0 };
    loop {
        let mut equal =
            equal_length(&expected[at.expected..], &actual[at.actual..], mode.ignore_case);
        if at.expected + equal == expected.len() && at.actual + equal == actual.len() {
            return None;
        }
        if by_words {
            // A word is compared whole, so go back to its start.
            while equal > 0 && !expected[at.expected + equal - 1].is_ascii_whitespace() {
                equal -= 1;
            }
        }
        at.expected += equal;
        at.actual += equal;
        if mode.exact {
            return Some(at);
        }

        let wanted = Word::after(expected, at.expected, mode.tokens);
        let got = Word::after(actual, at.actual, mode.tokens);
        if wanted.start == wanted.end && got.start == got.end {
            // Both lines have ended, so only the blanks at their ends differed.
            if wanted.has_text_ended && got.has_text_ended {
                return None;
            }
            at = Offsets { expected: wanted.end + 1, actual: got.end + 1 };
            if wanted.has_text_ended || got.has_text_ended {
                return Some(at);
            }
        } else if !by_words {
            return Some(at);
        } else if words_agree(wanted.bytes, got.bytes, mode) {
            at = Offsets { expected: wanted.end, actual: got.end };
        } else {
            return Some(Offsets {
                expected: wanted.offset_to_show(mode),
                actual: got.offset_to_show(mode),
            });
        }
    }
}

/// How many bytes at the start of two texts are equal.
fn equal_length(one: &[u8], other: &[u8], ignore_case: bool) -> usize {
    let most = one.len().min(other.len());
    let mut length = 0;
    while length < most {
        if one[length] == other[length] {
            // Only one place in every BLOCK starts a try, so a try that fails is not repeated.
            let end = length + BLOCK;
            if length % BLOCK == BEFORE_BLOCK
                && end <= most
                && one[length..end] == other[length..end]
            {
                length = end;
            } else {
                length += 1;
            }
        } else if ignore_case && one[length].eq_ignore_ascii_case(&other[length]) {
            length += 1;
        } else {
            break;
        }
    }
    length
}

/// It is empty at the end of a line, and at the end of the text.
struct Word<'a> {
    bytes: &'a [u8],
    start: usize,
    end: usize,
    /// Whether the text ended before a word or a line's end was found.
    has_text_ended: bool,
}

impl Word<'_> {
    /// The next word from `start` on. It is on the same line, unless `crosses_lines`.
    fn after(text: &[u8], mut start: usize, crosses_lines: bool) -> Word<'_> {
        while start < text.len() && text[start].is_ascii_whitespace() {
            if text[start] == b'\n' && !crosses_lines {
                break;
            }
            start += 1;
        }
        let mut end = start;
        while end < text.len() && !text[end].is_ascii_whitespace() {
            end += 1;
        }
        Word { bytes: &text[start..end], start, end, has_text_ended: start == text.len() }
    }

    /// Where lines count, a missing word is shown on its line. Otherwise the output has ended early.
    fn offset_to_show(&self, mode: Mode) -> usize {
        if mode.tokens && self.has_text_ended {
            self.start + 1
        } else {
            self.start
        }
    }
}

fn words_agree(expected: &[u8], actual: &[u8], mode: Mode) -> bool {
    if expected == actual || (mode.ignore_case && expected.eq_ignore_ascii_case(actual)) {
        return true;
    }
    match mode.tolerance {
        Some(tolerance) => is_close(expected, actual, tolerance),
        None => false,
    }
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    // Two integers must agree as text: a count is not a measurement, and a float would round it.
    if is_integer(expected) && is_integer(actual) {
        return is_zero(expected) && is_zero(actual);
    }
    match (finite_number(expected), finite_number(actual)) {
        (Some(wanted), Some(got)) => {
            // Parsing and subtracting both round. An error of exactly the tolerance must still pass.
            let rounding = 4.0 * f64::EPSILON.min(tolerance);
            // The tolerance is absolute up to 1, and relative from there on.
            let scale = wanted.abs().max(1.0);
            (wanted - got).abs() <= (tolerance + rounding) * scale
        }
        _ => false,
    }
}

fn is_integer(word: &[u8]) -> bool {
    word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-'))
}

fn is_zero(word: &[u8]) -> bool {
    word == b"0" || word == b"-0"
}

fn finite_number(word: &[u8]) -> Option<f64> {
    let number: f64 = std::str::from_utf8(word).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

/// An offset as the user is shown it. Lines and columns count from 0 here.
struct Place {
    line: usize,
    column: usize,
    shown: String,
}

impl Place {
    fn of(text: &[u8], offset: usize, mode: Mode) -> Place {
        // Find the line that has the offset. It runs from `start` to `end`, where its LF is.
        let mut line = 0;
        let mut start = 0;
        let mut end = 0;
        while end < text.len() && (end < offset || text[end] != b'\n') {
            if text[end] == b'\n' {
                line += 1;
                start = end + 1;
            }
            end += 1;
        }

        if start == text.len() {
            return Place::end_of_output(line);
        }
        if offset > text.len() {
            // The last line has no LF, and what is missing would come after that line.
            return Place::end_of_output(line + 1);
        }

        let with_line_end = &text[start..text.len().min(end + 1)];
        let content = if mode.exact { with_line_end } else { trim_end(with_line_end) };
        let column = (offset - start).min(content.len());
        Place { line, column, shown: excerpt::around(content, column) }
    }

    fn end_of_output(line: usize) -> Place {
        Place { line, column: 0, shown: "the end of the output".into() }
    }
}

#[cfg(test)]
#[path = "compare_tests.rs"]
mod tests;
