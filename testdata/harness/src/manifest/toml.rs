//! Reads a Cargo.toml into a flat list, so that every way to spell a table looks the same.
//!
//! ```text
//! [dependencies]                          dependencies              ""
//! a = { path = "..", tags = [1, 2] }      dependencies, a, path     ".."
//!                                         dependencies, a, tags     "1"
//!                                         dependencies, a, tags     "2"
//! ```
//!
//! Every value is kept as text. An array gives an entry for each element. A header gives an entry
//! with an empty value, so that a table with no keys can still be found.

use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone, Default)]
pub struct Table {
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    /// The names of the tables around the value, outermost first, and then its own name.
    key: Vec<String>,
    value: String,
}

impl Table {
    pub fn parse(text: &str) -> Option<Table> {
        let mut parser = Parser { rest: text, table: Table::default() };
        let mut header = Vec::new();
        while !parser.is_at_end() {
            if parser.take("[") {
                // `[[bin]]` is read as `[bin]`.
                parser.take("[");
                header = parser.key(&[], "]")?;
                parser.take("]");
                parser.table.push(header.clone(), String::new());
            } else {
                let key = parser.key(&header, "=")?;
                parser.value(&key)?;
            }
        }
        Some(parser.table)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The table that has this name in this one.
    pub fn under(&self, name: &str) -> Table {
        let mut inner = Table::default();
        for entry in &self.entries {
            if !entry.key.is_empty() && entry.key[0] == name {
                inner.push(entry.key[1..].to_vec(), entry.value.clone());
            }
        }
        inner
    }

    /// The first name of each key.
    pub fn names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for entry in &self.entries {
            if let Some(name) = entry.key.first() {
                names.insert(name.clone());
            }
        }
        names
    }

    pub fn values(&self, key: &[&str]) -> Vec<String> {
        let mut values = Vec::new();
        for entry in &self.entries {
            if entry.key == key && !entry.value.is_empty() {
                values.push(entry.value.clone());
            }
        }
        values
    }

    /// The last value that the key has.
    pub fn value(&self, key: &[&str]) -> Option<String> {
        self.values(key).pop()
    }

    /// Whether this is the key's only value.
    pub fn is(&self, key: &[&str], value: &str) -> bool {
        self.values(key) == [value]
    }

    pub fn push(&mut self, key: Vec<String>, value: String) {
        self.entries.push(Entry { key, value });
    }

    pub fn append(&mut self, mut other: Table) {
        self.entries.append(&mut other.entries);
    }

    pub fn remove(&mut self, key: &[&str]) {
        self.entries.retain(|entry| entry.key != key);
    }
}

/// A path as a string in TOML, whose escapes are not quite Rust's.
pub fn quote(path: &Path) -> String {
    let text = path.to_string_lossy();
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{escaped}\"")
}

/// The marks that can open a string. The long ones come first, as each starts with a short one.
const QUOTES: [&str; 4] = ["\"\"\"", "'''", "\"", "'"];

/// The characters that end a name, and a value, that has no quotes.
const AFTER_NAME: &str = ".=]";
const AFTER_VALUE: &str = ",]}#";

/// A method that returns `None` has found that the text is not TOML.
struct Parser<'a> {
    rest: &'a str,
    table: Table,
}

impl Parser<'_> {
    /// Skips comments too.
    fn skip_whitespace(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            let line_end = self.rest.find('\n').unwrap_or(self.rest.len());
            self.rest = self.rest[line_end..].trim_start();
        }
    }

    fn is_at_end(&mut self) -> bool {
        self.skip_whitespace();
        self.rest.is_empty()
    }

    /// Skips the mark if it comes next, and returns whether it did.
    fn take(&mut self, mark: &str) -> bool {
        self.skip_whitespace();
        let is_next = self.rest.starts_with(mark);
        if is_next {
            self.rest = &self.rest[mark.len()..];
        }
        is_next
    }

    /// Reads names with dots between them, and then `closer`. Returns them after those of `table`.
    fn key(&mut self, table: &[String], closer: &str) -> Option<Vec<String>> {
        let mut key = table.to_vec();
        key.push(self.word(AFTER_NAME)?);
        while self.take(".") {
            key.push(self.word(AFTER_NAME)?);
        }
        self.take(closer).then_some(key)
    }

    /// Reads a value, and stores each of its parts under `key`.
    fn value(&mut self, key: &[String]) -> Option<()> {
        if self.take("[") {
            while !self.take("]") {
                self.value(key)?;
                self.take(",");
            }
        } else if self.take("{") {
            while !self.take("}") {
                let inner_key = self.key(key, "=")?;
                self.value(&inner_key)?;
                self.take(",");
            }
        } else {
            let value = self.word(AFTER_VALUE)?;
            self.table.push(key.to_vec(), value);
        }
        Some(())
    }

    /// A string, or else the bare text up to one of `stops` or the end of the line.
    fn word(&mut self, stops: &str) -> Option<String> {
        for quote in QUOTES {
            if self.take(quote) {
                return self.string(quote);
            }
        }
        let is_stop = |character: char| character == '\n' || stops.contains(character);
        let end = self.rest.find(is_stop).unwrap_or(self.rest.len());
        let word = self.rest[..end].trim().to_string();
        self.rest = &self.rest[end..];
        (!word.is_empty()).then_some(word)
    }

    /// Reads the rest of a string that `quote` has opened. An escape gives the character after the
    /// backslash, which is enough for `\"` and `\\`.
    fn string(&mut self, quote: &str) -> Option<String> {
        let has_escapes = quote.starts_with('"');
        let mut string = String::new();
        while !self.is_at_closing(quote) {
            let mut characters = self.rest.chars();
            let mut character = characters.next()?;
            if has_escapes && character == '\\' {
                character = characters.next()?;
            }
            string.push(character);
            self.rest = characters.as_str();
        }
        self.take(quote);
        Some(string)
    }

    fn is_at_closing(&self, quote: &str) -> bool {
        if !self.rest.starts_with(quote) {
            return false;
        }
        // Of four or five quotes in a row, the last three close a long string.
        let is_long = quote.len() > 1;
        !is_long || !self.rest[1..].starts_with(quote)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_table_gives_the_same_entries() {
        for text in [
            "[a]\nb = { path = \"x # \\\"y\", list = [\"1\", '2'] } # [c]",
            "[ a . 'b' ]\npath='x # \"y'\nlist = [\n  1, # one\n  2,\n]\n[[bin]]\npath = 'z'",
            "text = \"\"\"\n[a.b]\n\"\"\"\"\na.b.path = '''x # \"y'''\na.\"b\".list = [1, 2]",
        ] {
            let table = Table::parse(text).unwrap().under("a");
            assert!(table.names().iter().eq(["b"]));
            assert!(table.is(&["b", "path"], "x # \"y"));
            assert_eq!(table.values(&["b", "list"]), ["1", "2"]);
        }
    }

    #[test]
    fn broken_text_is_refused() {
        for text in ["[a", "a", "a =", "a = [1", "a = { b", "a = \"b", "a = [}]"] {
            assert!(Table::parse(text).is_none(), "{text}");
        }
    }

    #[test]
    fn a_path_is_quoted_with_tomls_escapes() {
        assert_eq!(quote(Path::new("a\\b\"c\nd'\u{e9}")), "\"a\\\\b\\\"c\\nd'\u{e9}\"");
    }
}
