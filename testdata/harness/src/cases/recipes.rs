//! Reads generated.txt, whose lines are `NAME KIND SEED SIZE FAMILY ANSWER`.

use super::{Case, Kind, Source};
use crate::error::{Error, Result};
use crate::files;
use std::path::Path;

pub const LIST: &str = "generated.txt";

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
    let with_name = |cause| Error::Refused(format!("{}{cause}", files::short(file)));
    let bytes = if file.symlink_metadata().is_ok() { files::read(file)? } else { Vec::new() };
    parse(&bytes, cases).map_err(with_name)
}

fn parse(bytes: &[u8], cases: &mut Vec<Case>) -> std::result::Result<(), String> {
    let text = String::from_utf8_lossy(bytes).replace(['\u{feff}', '\x1a'], "");
    // Text that is copied from a web page may have no-break spaces.
    let text = text.replace('\u{a0}', " ");
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        let at_line = |cause| format!(", line {}: {cause}", index + 1);
        if let Some(case) = parse_line(line).map_err(at_line)? {
            if cases.iter().any(|other| other.name == case.name) {
                return Err(at_line(format!("there is already a case '{}'", case.name)));
            }
            cases.push(case);
        }
    }
    Ok(())
}

fn parse_line(line: &str) -> std::result::Result<Option<Case>, String> {
    let is_blank = |letter: char| letter.is_ascii_whitespace();
    let mut rest = line.trim_start_matches(is_blank);
    if rest.is_empty() || rest.starts_with('#') {
        return Ok(None);
    }
    let fields = [(); 5].map(|()| {
        let (field, after) = rest.split_once(is_blank).unwrap_or((rest, ""));
        rest = after.trim_start_matches(is_blank);
        field.to_string()
    });
    let answer = without_comment(rest).trim_end_matches(is_blank);
    files::check_utf8("the file", &(fields.concat() + answer))?;
    if answer.is_empty() || fields[0].contains('/') || fields.concat().contains('#') {
        return Err("a case is 'NAME KIND SEED SIZE FAMILY ANSWER'".into());
    }
    let [name, kind, seed, size, family] = fields;
    let kind = match &*kind {
        "small" => Kind::Small,
        "large" => Kind::Large,
        "bench" => Kind::Bench,
        _ => return Err(format!("KIND is small, large or bench, not '{kind}'")),
    };
    let recipe = Recipe {
        seed: number("SEED", &seed, 18)?,
        size: number("SIZE", &size, 9)?,
        family: (family != "-").then_some(family),
        answer: (answer != "reference").then(|| answer.into()),
    };
    Ok(Some(Case { name, kind, source: Source::Generated(recipe) }))
}

/// A `#` is part of an answer when a digit follows it or punctuation touches it, as in
/// `Case #1: 5` and `#..#`, unless two spaces or a tab come before it.
fn without_comment(answer: &str) -> &str {
    let is_punctuation = |letter: char| letter.is_ascii_punctuation();
    let starts_comment = |&(at, _): &(usize, &str)| {
        let after = answer[at..].trim_start_matches('#');
        let is_text = answer[..at].ends_with(is_punctuation)
            || after.starts_with(|letter: char| letter.is_ascii_digit() || is_punctuation(letter));
        !is_text || answer[..at].ends_with("  ") || answer[..at].ends_with('\t')
    };
    let end = match answer.strip_prefix("reference").map(str::trim_start) {
        Some(rest) if rest.starts_with('#') => answer.find('#'),
        _ => answer.match_indices('#').find(starts_comment).map(|(at, _)| at),
    };
    &answer[..end.unwrap_or(answer.len())]
}

fn number(what: &str, text: &str, digits: usize) -> std::result::Result<u64, String> {
    let is_plain = text.len() <= digits && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| is_plain).ok_or_else(|| {
        format!("{what} must be a whole number from 0 up, of at most {digits} digits, not '{text}'")
    })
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
            ("\r\na small 1 2 - # 3", ", line 2: a case is"),
            ("a small 1 2 # no family", ", line 1: a case is"),
            ("a/b small 1 2 - 3", "a case is"),
            ("a small +1 2 - 3", "SEED must be"),
            ("a small 1 1000000000 - 3", "SIZE must be"),
            ("a small 1 2 - 3\ra large 1 2 - 3", "line 2: there is already a case 'a'"),
        ] {
            assert!(cases(text).unwrap_err().contains(cause), "{text:?}");
        }
        for bytes in [&b"\xff\xfe#\0"[..], b"a small 1 1 - caf\xe9"] {
            assert!(cases(bytes).unwrap_err().contains("line 1: the file is not UTF-8"));
        }
    }
}
