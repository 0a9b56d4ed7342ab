//! Splits Rust source into tokens, so that nothing in a string or a comment is taken for code.
//!
//! Each token carries the white space and comments in front of it. So joining the tokens gives the
//! source back, byte for byte, and a change to one token leaves the layout of the rest alone.
//!
//! ```text
//! f(/* one */ "a b")     has the tokens     f     (     /* one */ "a b"     )
//! ```
//!
//! Reading past either end of the tokens gives an empty text, so code can look ahead freely.

use std::path::Path;
use std::rc::Rc;
use std::{env, fmt};

#[derive(Clone)]
pub struct Token {
    /// The white space and comments in front of the text.
    pub before: String,
    pub text: String,
    /// `None` if the bundler wrote the token.
    pub origin: Option<Origin>,
}

impl Token {
    /// Code that the bundler adds to its output. It is not split, and later steps do not read it.
    pub fn verbatim(code: &str) -> Token {
        Token { before: code.into(), text: String::new(), origin: None }
    }

    /// A message that starts with the token's file and line.
    pub fn error(&self, message: &str) -> String {
        match &self.origin {
            Some(origin) => format!("{origin}: {message}"),
            None => message.into(),
        }
    }
}

/// Where a token was read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub file: Rc<Path>,
    pub line: usize,
    /// The edition that the file is written for.
    pub edition: Rc<str>,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let here = env::current_dir().unwrap_or_default();
        let file = self.file.strip_prefix(here).unwrap_or(&self.file);
        write!(formatter, "{}:{}", file.display(), self.line)
    }
}

/// The last token has no text, and holds the white space and comments at the end of the source.
pub fn tokenize(source: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = source;
    loop {
        let (before, code) = rest.split_at(gap_length(rest));
        let (text, after) = code.split_at(token_length(code));
        tokens.push(Token { before: before.into(), text: text.into(), origin: None });
        if text.is_empty() {
            return tokens;
        }
        rest = after;
    }
}

/// The tokens of a piece of code that goes between other tokens, so without the empty last token.
pub fn tokenize_fragment(code: &str) -> Vec<Token> {
    let mut tokens = tokenize(code);
    tokens.pop();
    tokens
}

/// Whether these comments end inside a `/* */`, so that any code after them would be hidden.
pub fn has_open_comment(comments: &str) -> bool {
    !tokenize(&format!("{comments}\ncode")).has_word("code")
}

/// The length of the white space and comments at the start of `source`.
fn gap_length(source: &str) -> usize {
    let mut rest = source;
    // In Rust, a `/* */` comment can hold another.
    let mut open_comments = 0;
    while let Some(first) = rest.chars().next() {
        let length = match rest.as_bytes() {
            [b'/', b'*', ..] => {
                open_comments += 1;
                2
            }
            [b'*', b'/', ..] if open_comments > 0 => {
                open_comments -= 1;
                2
            }
            _ if open_comments > 0 || first.is_whitespace() => first.len_utf8(),
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            _ => break,
        };
        rest = &rest[length..];
    }
    source.len() - rest.len()
}

/// The length of the token at the start of `code`.
fn token_length(code: &str) -> usize {
    let (word, rest) = code.split_at(word_end(code, 0));
    if word.is_empty() {
        return non_word_length(code);
    }

    let hashes = rest.bytes().take_while(|&byte| byte == b'#').count();
    let opens_string = rest.as_bytes().get(hashes) == Some(&b'"');
    match word {
        "r" | "br" | "cr" if opens_string => word.len() + raw_string_length(rest, hashes),
        // A raw identifier, such as `r#mod`.
        "r" if hashes == 1 => word_end(code, "r#".len()),
        _ => word.len(),
    }
}

/// The length of a token that does not start with a letter, a digit or `_`.
fn non_word_length(code: &str) -> usize {
    match code.as_bytes() {
        [] => 0,
        // A string, or a character such as `'\n'` or `'a'`.
        [b'"', ..] | [b'\'', b'\\', ..] => quoted_length(code),
        [b'\'', ..] if code.chars().nth(2) == Some('\'') => quoted_length(code),
        // A lifetime, or a macro's variable.
        [b'\'' | b'$', ..] => word_end(code, 1),
        // These stay whole, as a single `:`, `>`, `.` or `!` has another meaning to the bundler.
        [b':', b':', ..] | [b'-' | b'=', b'>', ..] | [b'.', b'.', ..] | [b'!', b'=', ..] => 2,
        _ => 1,
    }
}

fn word_end(code: &str, start: usize) -> usize {
    match code[start..].find(|character| !is_identifier_char(character)) {
        Some(length) => start + length,
        None => code.len(),
    }
}

/// The length of a literal such as `##"text"##`, whose `r` is already read.
fn raw_string_length(code: &str, hashes: usize) -> usize {
    let text_start = hashes + 1;
    let closer = format!("\"{}", "#".repeat(hashes));
    match code[text_start..].find(&closer) {
        Some(text_length) => text_start + text_length + closer.len(),
        None => code.len(),
    }
}

/// The length of a string or a character, with both its quotes.
fn quoted_length(code: &str) -> usize {
    let bytes = code.as_bytes();
    let quote = bytes[0];
    let mut index = 1;
    while index < bytes.len() && bytes[index] != quote {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(index + 1)
}

/// Outside strings and comments, whatever is not ASCII is white space or part of a name.
pub fn is_identifier_char(character: char) -> bool {
    if character.is_ascii() {
        character == '_' || character.is_ascii_alphanumeric()
    } else {
        !character.is_whitespace()
    }
}

/// Whether a token is an identifier, a keyword or a macro's variable.
pub fn is_name(text: &str) -> bool {
    let can_start_name = |first: char| is_identifier_char(first) && !first.is_numeric();
    // A raw string starts with a letter too.
    text.trim_start_matches('$').starts_with(can_start_name) && !text.contains('"')
}

/// The text of a string literal that names a file or a feature.
pub fn string_value(literal: &str) -> Option<String> {
    let quoted = literal.trim_matches(['r', '#'].as_slice());
    let text = quoted.strip_prefix('"')?.strip_suffix('"')?;
    if literal.starts_with('r') {
        Some(text.into())
    } else {
        Some(text.replace("\\\"", "\"").replace("\\\\", "\\"))
    }
}

/// The parts of a list. A comma within brackets does not end a part.
pub fn comma_separated(list: &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    let mut start = 0;
    while start < list.len() {
        let end = list.seek(start, &[","]).min(list.len());
        parts.push(&list[start..end]);
        start = end + 1;
    }
    parts
}

/// Ways to read a run of tokens. A group is a pair of `()`, `[]` or `{}` and all that is in it.
pub trait Tokens {
    /// A token's text, which is empty if the index is out of range.
    fn at(&self, index: usize) -> &str;

    /// The tokens between the bracket at `index` and its matching bracket.
    fn inside(&self, index: usize) -> &[Token];

    fn source(&self) -> String;

    fn has_word(&self, word: &str) -> bool;

    /// The text of the token before `index`.
    fn previous(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    /// Whether the tokens from `start` on are these words, as in `has(0, "# ! [")`.
    fn has(&self, start: usize, words: &str) -> bool {
        words.split(' ').zip(start..).all(|(word, index)| self.at(index) == word)
    }

    /// The index after a token, or after the whole group that the token opens.
    fn after(&self, index: usize) -> usize {
        if matches!(self.at(index), "(" | "[" | "{") {
            let closer = index + 1 + self.inside(index).len();
            closer + 1
        } else {
            index + 1
        }
    }

    /// The index of the first of `stops` from `start` on that is in no group, or else the end.
    fn seek(&self, start: usize, stops: &[&str]) -> usize {
        let mut index = start;
        while !self.at(index).is_empty() && !stops.contains(&self.at(index)) {
            index = self.after(index);
        }
        index
    }
}

impl Tokens for [Token] {
    fn at(&self, index: usize) -> &str {
        self.get(index).map_or("", |token| &token.text)
    }

    fn inside(&self, index: usize) -> &[Token] {
        let rest = self.get(index + 1..).unwrap_or(&[]);
        let mut depth = 0;
        for (length, token) in rest.iter().enumerate() {
            match token.text.as_bytes() {
                b"(" | b"[" | b"{" => depth += 1,
                b")" | b"]" | b"}" if depth == 0 => return &rest[..length],
                b")" | b"]" | b"}" => depth -= 1,
                _ => {}
            }
        }
        rest
    }

    fn source(&self) -> String {
        let mut source = String::new();
        for token in self {
            source += &token.before;
            source += &token.text;
        }
        source
    }

    fn has_word(&self, word: &str) -> bool {
        self.iter().any(|token| token.text == word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_and_comments_hide_what_is_in_them() {
        let expected = [
            r#""a \" // \\""#,
            r###"r##"a "# \"##"###,
            r#"br"\""#,
            "'\"'",
            r"'\''",
            r"'\\'",
            "'é'",
            "'a",
            "'{'",
            "r#mod",
            "$crate",
            "::",
            "->",
            "!=",
            "..",
            "#",
            "#",
            "größe",
            "1u8",
            "",
        ];
        let source = expected.join(" /* \" /* ' */ é */ // \" /*\n");
        let tokens = tokenize(&source);
        let texts: Vec<&String> = tokens.iter().map(|token| &token.text).collect();
        assert_eq!(texts, expected);
        assert_eq!(tokens.source(), source);
    }

    #[test]
    fn unfinished_source_loses_nothing() {
        for source in ["\"a\\", "r#\"a\"", "/* /* */", "'", "'\\", "r#", "$", "*/", "#"] {
            assert_eq!(tokenize(source).source(), source);
        }
        assert!(tokenize("a*/b").has(0, "a * / b"));
    }

    #[test]
    fn a_string_gives_its_text() {
        assert_eq!(string_value(r#""r\\\"r""#).unwrap(), r#"r\"r"#);
        assert_eq!(string_value(r##"r#"a\\b"#"##).unwrap(), r"a\\b");
        assert_eq!(string_value("name"), None);
    }

    #[test]
    fn a_raw_string_is_not_a_name() {
        assert!(is_name("r#mod"));
        assert!(!is_name("r#\"mod\"#"));
    }
}
