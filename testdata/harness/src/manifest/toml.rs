//! Reads a Cargo.toml into a flat list, so that every way to spell a table looks the same.

/// Each value under its whole key. An array gives an entry for each element, and the header of a
/// table an empty one.
#[derive(Clone, Default)]
pub struct Table(pub Vec<(Vec<String>, String)>);

impl Table {
    pub fn parse(text: &str) -> Option<Table> {
        let (mut parser, mut header) = (Parser { rest: text, table: Table::default() }, Vec::new());
        while !parser.skip_whitespace().is_empty() {
            if parser.take("[") {
                parser.take("[");
                header = parser.key(&[], "]")?;
                parser.take("]");
                parser.table.0.push((header.clone(), String::new()));
            } else {
                let key = parser.key(&header, "=")?;
                parser.value(&key)?;
            }
        }
        Some(parser.table)
    }

    pub fn under(&self, name: &str) -> Table {
        let entries = self.0.iter().filter(|(key, _)| key.first().map_or(false, |key| key == name));
        Table(entries.map(|(key, value)| (key[1..].to_vec(), value.clone())).collect())
    }

    pub fn names(&self) -> std::collections::BTreeSet<String> {
        self.0.iter().filter_map(|(key, _)| key.first().cloned()).collect()
    }

    pub fn values(&self, wanted: &[&str]) -> Vec<String> {
        let entries = self.0.iter().filter(|(key, value)| key == wanted && !value.is_empty());
        entries.map(|(_, value)| value.clone()).collect()
    }

    pub fn value(&self, key: &[&str]) -> Option<String> {
        self.values(key).pop()
    }

    pub fn is(&self, key: &[&str], value: &str) -> bool {
        self.values(key) == [value]
    }
}

/// A path as a string in TOML, whose escapes are not quite Rust's.
pub fn quote(path: &std::path::Path) -> String {
    let text = path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", text.replace('\n', "\\n"))
}

struct Parser<'a> {
    rest: &'a str,
    table: Table,
}

impl Parser<'_> {
    fn skip_whitespace(&mut self) -> &str {
        while let Some(comment) = self.rest.trim_start().strip_prefix('#') {
            self.rest = comment.trim_start_matches(|c| c != '\n');
        }
        self.rest = self.rest.trim_start();
        self.rest
    }

    fn take(&mut self, mark: &str) -> bool {
        self.skip_whitespace();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn key(&mut self, table: &[String], closer: &str) -> Option<Vec<String>> {
        let mut key = [table, &[self.word(".=]")?]].concat();
        while self.take(".") {
            key.push(self.word(".=]")?);
        }
        self.take(closer).then_some(key)
    }

    fn value(&mut self, key: &[String]) -> Option<()> {
        if self.take("[") {
            while !self.take("]") {
                self.value(key)?;
                self.take(",");
            }
        } else if self.take("{") {
            while !self.take("}") {
                let key = self.key(key, "=")?;
                self.value(&key)?;
                self.take(",");
            }
        } else {
            let value = self.word(",]}#")?;
            self.table.0.push((key.to_vec(), value));
        }
        Some(())
    }

    /// A string, or else the bare text up to one of `stops` or the end of the line.
    fn word(&mut self, stops: &str) -> Option<String> {
        let mut word = String::new();
        if let Some(quote) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|mark| self.take(mark)) {
            // The quotes just inside the end of a long string belong to it.
            while !self.rest.starts_with(quote)
                || quote.len() == 3 && self.rest[1..].starts_with(quote)
            {
                let is_escape = quote.starts_with('"') && self.rest.starts_with('\\');
                let mut characters = self.rest.chars();
                word.push(characters.nth(usize::from(is_escape))?);
                self.rest = characters.as_str();
            }
            self.take(quote);
            return Some(word);
        }
        let rest = self.rest.trim_start_matches(|c| c != '\n' && !stops.contains(c));
        word += self.rest[..self.rest.len() - rest.len()].trim();
        self.rest = rest;
        (!word.is_empty()).then_some(word)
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
            assert!(table.names().iter().eq(["b"]) && table.is(&["b", "path"], "x # \"y"));
            assert_eq!(table.values(&["b", "list"]), ["1", "2"]);
        }
    }

    #[test]
    fn broken_text_is_refused() {
        for text in ["[a", "a", "a =", "a = [1", "a = { b", "a = \"b", "a = [}]"] {
            assert!(Table::parse(text).is_none(), "{text}");
        }
    }
}
