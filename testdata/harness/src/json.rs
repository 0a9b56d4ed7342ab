//! Reads JSON.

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
        let fields = if let Json::Object(fields) = self { &fields[..] } else { &[] };
        fields.iter().find(|field| field.0 == name).map_or(&Json::Null, |field| &field.1)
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
    let mut parser = Parser { rest: text.trim_start_matches('\u{feff}'), values: 0, limit: None };
    let value = parser.value(0).filter(|_| parser.rest.trim_start().is_empty());
    value.ok_or_else(|| match parser.limit {
        Some(cause) => cause.into(),
        None => format!("it is not JSON, from byte {}", text.len() - parser.rest.len() + 1),
    })
}

struct Parser<'a> {
    rest: &'a str,
    values: usize,
    /// Why it stopped, if not for a fault in the text.
    limit: Option<&'static str>,
}

impl Parser<'_> {
    fn eat(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Json> {
        self.values += 1;
        let too_many = (self.values > MOST_VALUES).then_some("it has too many values");
        self.limit = (depth > DEEPEST).then_some("it is nested too deeply").or(too_many);
        if self.limit.is_some() {
            return None;
        }
        Some(if self.eat("\"") {
            Json::Text(self.text()?)
        } else if self.eat("[") {
            Json::List(self.items("]", |parser| parser.value(depth + 1))?)
        } else if self.eat("{") {
            Json::Object(self.items("}", |parser| {
                let name = parser.eat("\"").then(|| parser.text())??;
                parser.eat(":").then(|| Some((name, parser.value(depth + 1)?)))?
            })?)
        } else if self.eat("null") {
            Json::Null
        } else if self.eat("true") {
            Json::Bool(true)
        } else if self.eat("false") {
            Json::Bool(false)
        } else {
            let rest = self.rest.trim_start_matches(|letter| "0123456789+-.eE".contains(letter));
            let number = self.rest[..self.rest.len() - rest.len()].parse().ok()?;
            self.rest = rest;
            Json::Number(number)
        })
    }

    fn items<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() && !self.eat(",") {
                return None;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    /// After the opening quote.
    fn text(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let stop = self.rest.bytes().position(|byte| byte == b'"' || byte == b'\\')?;
            let (plain, rest) = self.rest.split_at(stop);
            text += plain;
            if let Some(rest) = rest.strip_prefix('"') {
                self.rest = rest;
                return Some(text);
            }
            // A letter past U+FFFF is two escapes in a row.
            let mut units = Vec::new();
            self.rest = rest;
            while self.rest.starts_with('\\') {
                units.push(self.escape()?);
            }
            text += &String::from_utf16_lossy(&units);
        }
    }

    fn escape(&mut self) -> Option<u16> {
        let digits = || self.rest.get(2..6).filter(|it| !it.starts_with('+'));
        let (unit, length) = match self.rest.get(1..2)? {
            "u" => (u16::from_str_radix(digits()?, 16).ok()?, 6),
            letter => (b"\"\\/\x08\x0c\n\r\t"["\"\\/bfnrt".find(letter)?].into(), 2),
        };
        self.rest = &self.rest[length..];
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
            assert_eq!(
                parse(opening.repeat(100_000).as_bytes()),
                Err("it is nested too deeply".into())
            );
        }
        let long = format!("[{}0]", "0,".repeat(MOST_VALUES));
        assert_eq!(parse(long.as_bytes()), Err("it has too many values".into()));
    }
}
