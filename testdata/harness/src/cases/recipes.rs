//! Reads generated.txt, whose lines are `NAME KIND SEED SIZE FAMILY ANSWER`.
//!
//! ```text
//! tiny    small  1  5       -     reference    # a reference gives the answer
//! a-path  large  7  100000  path  Case #1: 5   # the answer is the rest of the line
//! ```

use super::{Case, Kind, Source};
use crate::error::{Error, Result};
use crate::files;
use std::path::Path;

pub const LIST: &str = "generated.txt";

/// A seed or a size up to this fits a signed 64-bit integer.
const LARGEST_NUMBER: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub seed: u64,
    pub size: u64,
    pub family: Option<String>,
    /// `None` asks a reference.
    pub answer: Option<String>,
}

impl Recipe {
    /// Where an answer is optional, `-` means that there is none.
    pub fn has_dash(&self) -> bool {
        self.answer.as_deref() == Some("-")
    }
}

/// Adds the cases that the file lists, if it is there.
pub fn read(file: &Path, cases: &mut Vec<Case>) -> Result<()> {
    // A link that leads nowhere counts as being there, and so gives an error.
    if file.symlink_metadata().is_err() {
        return Ok(());
    }
    let bytes = files::read(file)?;
    parse(&bytes, cases).map_err(|cause| Error::Refused(format!("{}, {cause}", files::short(file))))
}

fn parse(bytes: &[u8], cases: &mut Vec<Case>) -> std::result::Result<(), String> {
    for (index, line) in decode(bytes).split('\n').enumerate() {
        if let Err(cause) = add_line(line, cases) {
            return Err(format!("line {}: {cause}", index + 1));
        }
    }
    Ok(())
}

/// The text with plain spaces and line ends, however it was saved.
fn decode(bytes: &[u8]) -> String {
    let text = match std::str::from_utf8(bytes) {
        Ok(text) => text.to_string(),
        // A NUL marks each bad byte, as a line that has one is refused.
        Err(_) => String::from_utf8_lossy(bytes).replace(char::REPLACEMENT_CHARACTER, "\0"),
    };
    // An editor may add a byte-order mark, or a Ctrl-Z.
    let text = text.replace(['\u{feff}', '\x1a'], "");
    // Text that is copied from a web page may have no-break spaces.
    let text = text.replace('\u{a0}', " ");
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

fn add_line(line: &str, cases: &mut Vec<Case>) -> std::result::Result<(), String> {
    let line = line.trim_start_matches(is_blank);
    if line.is_empty() || line.starts_with('#') {
        return Ok(());
    }
    let case = parse_case(line)?;
    if cases.iter().any(|other| other.name == case.name) {
        return Err(format!("there is already a case '{}'", case.name));
    }
    cases.push(case);
    Ok(())
}

fn parse_case(line: &str) -> std::result::Result<Case, String> {
    let mut rest = line;
    let name = take_field(&mut rest);
    let kind = take_field(&mut rest);
    let seed = take_field(&mut rest);
    let size = take_field(&mut rest);
    let family = take_field(&mut rest);
    let answer = without_comment(rest).trim_end_matches(is_blank);

    // Only the comment may be in another encoding.
    let before_answer = &line[..line.len() - rest.len()];
    files::check_utf8("the file", before_answer.as_bytes())?;
    files::check_utf8("the file", answer.as_bytes())?;
    let has_early_comment = before_answer.contains('#');
    if answer.is_empty() || has_early_comment || name.contains('/') {
        return Err("a case is 'NAME KIND SEED SIZE FAMILY ANSWER'".into());
    }

    let kind = match kind {
        "small" => Kind::Small,
        "large" => Kind::Large,
        "bench" => Kind::Bench,
        _ => return Err(format!("KIND is small, large or bench, not '{kind}'")),
    };
    let recipe = Recipe {
        seed: number("SEED", seed)?,
        size: number("SIZE", size)?,
        family: if family == "-" { None } else { Some(family.into()) },
        answer: if answer == "reference" { None } else { Some(answer.into()) },
    };
    Ok(Case { name: name.into(), kind, source: Source::Generated(recipe) })
}

/// Takes the first word off `rest`, and the blanks after that word.
fn take_field<'a>(rest: &mut &'a str) -> &'a str {
    let (field, after) = rest.split_once(is_blank).unwrap_or((rest, ""));
    *rest = after.trim_start_matches(is_blank);
    field
}

fn is_blank(letter: char) -> bool {
    letter.is_ascii_whitespace()
}

fn without_comment(answer: &str) -> &str {
    for (at, _) in answer.match_indices('#') {
        let (before, from_hash) = answer.split_at(at);
        if starts_comment(before, from_hash) {
            return before;
        }
    }
    answer
}

/// A `#` is part of an answer when a digit follows it or punctuation touches it, as in `Case #1: 5`
/// and `#..#`. But after two spaces, a tab or the word `reference`, it always starts a comment.
fn starts_comment(before: &str, from_hash: &str) -> bool {
    if before.ends_with("  ") || before.ends_with('\t') || before.trim_end() == "reference" {
        return true;
    }
    let is_punctuation = |letter: char| letter.is_ascii_punctuation();
    let after = from_hash.trim_start_matches('#');
    let has_digit_after = after.starts_with(|letter: char| letter.is_ascii_digit());
    let touches_punctuation = before.ends_with(is_punctuation) || after.starts_with(is_punctuation);
    !has_digit_after && !touches_punctuation
}

fn number(what: &str, text: &str) -> std::result::Result<u64, String> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
    match text.parse() {
        Ok(number) if is_plain && number <= LARGEST_NUMBER => Ok(number),
        _ => Err(format!("{what} must be a whole number from 0 to 10^18, not '{text}'")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(text: impl AsRef<[u8]>) -> std::result::Result<Vec<Case>, String> {
        let mut cases = Vec::new();
        parse(text.as_ref(), &mut cases).map(|()| cases)
    }

    #[test]
    fn line_ends_and_editors_marks_do_not_matter() {
        let text = "# NAME\na small 1 2 - reference\n\n\tb  bench 03 4 wide 5  6 \n";
        let recipe =
            Recipe { seed: 3, size: 4, family: Some("wide".into()), answer: Some("5  6".into()) };
        let last = Case { name: "b".into(), kind: Kind::Bench, source: Source::Generated(recipe) };
        assert_eq!(cases(text).unwrap()[1..], [last]);
        assert_eq!(cases(text.replace(' ', "\u{a0}")), cases(text));
        for ending in ["\r", "\r\n", "\r\r\n"] {
            assert_eq!(cases(format!("\u{feff}{}\x1a", text.replace('\n', ending))), cases(text));
        }
    }

    #[test]
    fn an_answer_is_kept_whole_and_a_comment_is_not() {
        for (line, answer) in [
            ("Case #1: 5", "Case #1: 5"),
            ("Case #1: 5 # by hand, see #2", "Case #1: 5 "),
            ("5 #why", "5 "),
            ("5# why", "5"),
            ("5 ## why", "5 "),
            ("5 #", "5 "),
            ("references #1", "references #1"),
            ("5  #1 is easy", "5  "),
            ("5\t#1 is easy", "5\t"),
            ("##.# .##", "##.# .##"),
            ("reference #1 only", "reference "),
        ] {
            assert_eq!(without_comment(line), answer);
        }
        assert_eq!(cases(b"# caf\xe9\na small 1 1 - 5 # caf\xe9"), cases("a small 1 1 - 5"));
    }

    #[test]
    fn a_bad_line_is_named() {
        for (text, cause) in [
            ("\r\na small 1 2 - # 3", "line 2: a case is"),
            ("a small 1 2 # no family", "line 1: a case is"),
            ("a/b small 1 2 - 3", "a case is"),
            ("a small +1 2 - 3", "SEED must be"),
            ("a small 1000000000000000001 2 - 3", "SEED must be"),
            ("a small 1 1000000000000000001 - 3", "SIZE must be"),
            ("a small 1 2 - 3\ra large 1 2 - 3", "line 2: there is already a case 'a'"),
        ] {
            assert!(cases(text).unwrap_err().contains(cause), "{text:?}");
        }
        for bytes in [&b"\xff\xfe#\0"[..], b"a small 1 1 - caf\xe9"] {
            assert!(cases(bytes).unwrap_err().contains("line 1: the file is not UTF-8"));
        }
    }
}
