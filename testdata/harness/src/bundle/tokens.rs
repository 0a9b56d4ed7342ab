//! Splits Rust source into tokens, so that nothing in a string or a comment is taken for code.

use std::path::Path;
use std::rc::Rc;
use std::{env, fmt};

#[derive(Clone)]
pub struct Token {
    /// The white space and comments in front of it.
    pub before: String,
    pub text: String,
    /// `None` if the bundler wrote it.
    pub origin: Option<Origin>,
}

impl Token {
    /// Text that the bundler adds to its output. It is not split into tokens.
    pub fn new(text: &str) -> Token {
        Token { before: text.into(), text: String::new(), origin: None }
    }

    /// A message that starts with the token's file and line.
    pub fn error(&self, message: &str) -> String {
        self.origin.as_ref().map_or(message.into(), |origin| format!("{origin}: {message}"))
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

/// The last token has no text, and holds the white space and comments at the end.
pub fn tokenize(mut rest: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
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

fn gap_length(source: &str) -> usize {
    let (mut rest, mut depth) = (source, 0);
    while let Some(first) = rest.chars().next() {
        (rest, depth) = match rest.as_bytes() {
            [b'/', b'*', ..] => (&rest[2..], depth + 1),
            [b'*', b'/', ..] if depth > 0 => (&rest[2..], depth - 1),
            _ if depth > 0 || first.is_whitespace() => (&rest[first.len_utf8()..], depth),
            [b'/', b'/', ..] => (rest.trim_start_matches(|c| c != '\n'), 0),
            _ => break,
        };
    }
    source.len() - rest.len()
}

fn token_length(code: &str) -> usize {
    let word_end =
        |from| code[from..].find(|c| !is_identifier_char(c)).map_or(code.len(), |end| from + end);
    let word = word_end(0);
    let hashes = code[word..].bytes().take_while(|&byte| byte == b'#').count();
    match (&code[..word], &code.as_bytes()[word + hashes..]) {
        ("r" | "br" | "cr", [b'"', ..]) => {
            let (start, closer) = (word + hashes + 1, format!("\"{}", "#".repeat(hashes)));
            code[start..].find(&closer).map_or(code.len(), |end| start + end + closer.len())
        }
        ("r", _) if hashes == 1 => word_end(2),
        ("", _) if hashes > 0 => 1,
        ("", [b'"', ..] | [b'\'', b'\\', ..]) => quoted_length(code),
        ("", [b'\'', ..]) if code.chars().nth(2) == Some('\'') => quoted_length(code),
        ("", [b'\'' | b'$', ..]) => word_end(1),
        ("", [b':', b':', ..] | [b'-' | b'=', b'>', ..] | [b'.', b'.', ..] | [b'!', b'=', ..]) => 2,
        ("", rest) => rest.len().min(1),
        _ => word,
    }
}

fn quoted_length(code: &str) -> usize {
    let (bytes, mut index) = (code.as_bytes(), 1);
    while index < bytes.len() && bytes[index] != bytes[0] {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(index + 1)
}

pub fn is_identifier_char(character: char) -> bool {
    character == '_'
        || character.is_alphanumeric()
        || !(character.is_ascii() || character.is_whitespace())
}

/// Whether a token is an identifier, a keyword or a macro's variable.
pub fn is_name(text: &str) -> bool {
    text.trim_start_matches('$')
        .starts_with(|first: char| is_identifier_char(first) && !first.is_numeric())
        && !text.contains('"')
}

/// The text of a string literal that names a file or a feature.
pub fn string_value(literal: &str) -> Option<String> {
    let inner = literal.trim_matches(['r', '#'].as_slice()).strip_prefix('"')?.strip_suffix('"')?;
    let is_raw = literal.starts_with('r');
    Some(if is_raw { inner.into() } else { inner.replace("\\\"", "\"").replace("\\\\", "\\") })
}

pub trait Tokens {
    /// A token's text, which is empty out of range.
    fn at(&self, index: usize) -> &str;
    /// The tokens between the bracket at `index` and its matching bracket.
    fn inside(&self, index: usize) -> &[Token];
    fn source(&self) -> String;
    fn has_word(&self, word: &str) -> bool;

    fn previous(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    /// Whether the tokens from `index` on are these words.
    fn has(&self, index: usize, words: &str) -> bool {
        words.split(' ').zip(index..).all(|(word, index)| self.at(index) == word)
    }

    /// The index after a token, or after the whole group that it opens.
    fn after(&self, index: usize) -> usize {
        let opens = matches!(self.at(index), "(" | "[" | "{");
        index + if opens { self.inside(index).len() + 2 } else { 1 }
    }

    /// The first of `stops` from `index` on that is in no group, or else the end.
    fn seek(&self, mut index: usize, stops: &[&str]) -> usize {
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
        let (rest, mut depth) = (self.get(index + 1..).unwrap_or(&[]), 1);
        let closes = |token: &Token| {
            depth += i32::from(matches!(&*token.text, "(" | "[" | "{"));
            depth -= i32::from(matches!(&*token.text, ")" | "]" | "}"));
            depth == 0
        };
        &rest[..rest.iter().position(closes).unwrap_or(rest.len())]
    }

    fn has_word(&self, word: &str) -> bool {
        self.iter().any(|token| token.text == word)
    }

    fn source(&self) -> String {
        self.iter().flat_map(|token| [&*token.before, &*token.text]).collect()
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
        assert_eq!(tokens.iter().map(|token| &token.text).collect::<Vec<_>>(), expected);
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
}
