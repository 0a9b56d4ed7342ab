//! Reads JSON, as Cargo, rustc and the browser extension write it.
//!
//! Looking into a value never fails. A missing field is `Null`, which has no fields of its own, so
//! `json.field("batch").field("id").text()` needs only one check, at its end.

/// Each level of nesting takes a call, and a text must not be able to use up the stack.
const DEEPEST: usize = 32;
/// Each value takes many times the memory of its text.
const MOST_VALUES: usize = 1_000_000;

#[derive(Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// `Null` if there is no such field.
    pub fn field(&self, name: &str) -> &Json {
        if let Json::Object(fields) = self {
            for (key, value) in fields {
                if key == name {
                    return value;
                }
            }
        }
        &Json::Null
    }

    /// Empty if this is not a list.
    #[allow(dead_code)] // Each program that shares this file uses a part of it.
    pub fn list(&self) -> &[Json] {
        match self {
            Json::List(items) => items,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }
}

pub fn parse(bytes: &[u8]) -> Result<Json, String> {
    let text = std::str::from_utf8(bytes).map_err(|_| "it is not UTF-8")?;
    let rest = text.trim_start_matches('\u{feff}');
    let mut parser = Parser { rest, value_count: 0, broken_limit: None };
    if let Some(value) = parser.value(0) {
        if parser.rest.trim_start().is_empty() {
            return Ok(value);
        }
    }
    if let Some(cause) = parser.broken_limit {
        return Err(cause.into());
    }
    let bytes_read = text.len() - parser.rest.len();
    Err(format!("it is not JSON, from byte {}", bytes_read + 1))
}

/// A method that returns `None` leaves `rest` at the place where it gave up.
struct Parser<'a> {
    rest: &'a str,
    value_count: usize,
    /// Why the parser gave up, if not for a fault in the text.
    broken_limit: Option<&'static str>,
}

impl Parser<'_> {
    /// Skips the word if it comes next, and returns whether it did.
    fn take(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_start();
        let is_next = self.rest.starts_with(word);
        if is_next {
            self.rest = &self.rest[word.len()..];
        }
        is_next
    }

    /// Skips a word that must come next.
    fn require(&mut self, word: &str) -> Option<()> {
        if self.take(word) {
            Some(())
        } else {
            None
        }
    }

    fn value(&mut self, depth: usize) -> Option<Json> {
        if depth > DEEPEST {
            self.broken_limit = Some("it is nested too deeply");
            return None;
        }
        self.value_count += 1;
        if self.value_count > MOST_VALUES {
            self.broken_limit = Some("it has too many values");
            return None;
        }

        let value = if self.take("\"") {
            Json::Text(self.text()?)
        } else if self.take("[") {
            Json::List(self.items(depth + 1)?)
        } else if self.take("{") {
            Json::Object(self.fields(depth + 1)?)
        } else if self.take("null") {
            Json::Null
        } else if self.take("true") {
            Json::Bool(true)
        } else if self.take("false") {
            Json::Bool(false)
        } else {
            Json::Number(self.number()?)
        };
        Some(value)
    }

    /// Reads the rest of a list, after its `[`.
    fn items(&mut self, depth: usize) -> Option<Vec<Json>> {
        let mut items = Vec::new();
        while !self.take("]") {
            if !items.is_empty() {
                self.require(",")?;
            }
            items.push(self.value(depth)?);
        }
        Some(items)
    }

    /// Reads the rest of an object, after its `{`.
    fn fields(&mut self, depth: usize) -> Option<Vec<(String, Json)>> {
        let mut fields = Vec::new();
        while !self.take("}") {
            if !fields.is_empty() {
                self.require(",")?;
            }
            self.require("\"")?;
            let name = self.text()?;
            self.require(":")?;
            fields.push((name, self.value(depth)?));
        }
        Some(fields)
    }

    fn number(&mut self) -> Option<f64> {
        let after = self.rest.trim_start_matches(|letter| "0123456789+-.eE".contains(letter));
        let length = self.rest.len() - after.len();
        let number = self.rest[..length].parse().ok()?;
        self.rest = after;
        Some(number)
    }

    /// Reads the rest of a string, after its opening quote.
    fn text(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let plain_length = self.rest.bytes().position(|byte| byte == b'"' || byte == b'\\')?;
            text += &self.rest[..plain_length];
            self.rest = &self.rest[plain_length..];
            if let Some(after) = self.rest.strip_prefix('"') {
                self.rest = after;
                return Some(text);
            }

            // A character past U+FFFF is two escapes in a row, so they are decoded together.
            let mut units = Vec::new();
            while self.rest.starts_with('\\') {
                units.push(self.escape()?);
            }
            text += &String::from_utf16_lossy(&units);
        }
    }

    /// Reads an escape, such as `\n` or `\u00e9`, as one unit of UTF-16.
    fn escape(&mut self) -> Option<u16> {
        let byte = match self.rest.as_bytes().get(1)? {
            b'u' => return self.unicode_escape(),
            b'"' => b'"',
            b'\\' => b'\\',
            b'/' => b'/',
            b'b' => b'\x08',
            b'f' => b'\x0c',
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            _ => return None,
        };
        self.rest = &self.rest[2..];
        Some(byte.into())
    }

    /// Reads `\u` and four hexadecimal digits.
    fn unicode_escape(&mut self) -> Option<u16> {
        let digits = self.rest.get(2..6)?;
        // Rust would accept a sign, and JSON does not.
        if digits.starts_with('+') {
            return None;
        }
        let unit = u16::from_str_radix(digits, 16).ok()?;
        self.rest = &self.rest[6..];
        Some(unit)
    }
}

#[cfg(test)]
mod tests {
    use super::Json::*;
    use super::*;

    #[test]
    fn every_kind_of_value_is_read() {
        let text = r#" { "a" : [null, true,false, -1.5e1, {}, []], "b": "é\n\"\\\/\b\f\r\t\u00e9\ud83d\ude00" } "#;
        let json = parse(text.as_bytes()).unwrap();
        let list = vec![Null, Bool(true), Bool(false), Number(-15.0), Object(vec![]), List(vec![])];
        assert_eq!(json.field("a"), &List(list));
        assert_eq!(json.field("b").text(), Some("é\n\"\\/\x08\x0c\r\té\u{1f600}"));
        assert_eq!(json.field("c").field("d"), &Null);
    }

    #[test]
    fn a_broken_text_is_refused() {
        for text in [
            "",
            "{",
            "[1,]",
            "[1 2]",
            "{\"a\" 1}",
            "{a:1}",
            "\"a",
            "\"\\é\"",
            "\"\\u12\"",
            "\"\\u+123\"",
            "1 1",
            "-",
        ] {
            assert!(parse(text.as_bytes()).unwrap_err().contains("not JSON"), "{text}");
        }
        assert_eq!(parse(b"[1,x]"), Err("it is not JSON, from byte 4".into()));
        assert_eq!(parse(b"\"\xff\""), Err("it is not UTF-8".into()));
    }

    #[test]
    fn no_text_can_use_up_the_stack_or_the_memory() {
        for opening in ["[", "{\"a\":"] {
            let deep = opening.repeat(100_000);
            assert_eq!(parse(deep.as_bytes()), Err("it is nested too deeply".into()));
        }
        let long = format!("[{}0]", "0,".repeat(MOST_VALUES));
        assert_eq!(parse(long.as_bytes()), Err("it has too many values".into()));
    }
}
