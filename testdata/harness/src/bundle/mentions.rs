//! Finds the names that some code mentions, with no knowledge of what they mean.
//!
//! ```text
//! use a::{b, c as d};    a::b, which binds `b`, and a::c, which binds `d`
//! grid.len()             grid, and the method .len
//! Grid::new()            Grid::new, and the method .new, as a trait may give it
//! "{LIMIT}"              LIMIT, as this may be a format string
//! ```
//!
//! Local variables and most keywords are found too. At worst, they keep an unused module.

use crate::tokens::{is_identifier_char, is_name, Token, Tokens};

/// The keywords that may come before a path's leading `::`, and so must not start a path.
const KEYWORDS: [&str; 15] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut",
    "return", "where", "while",
];

/// A path, a single name or a method.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    /// A leading `::` gives an empty first name. A method is the single name `.method`.
    pub names: Vec<String>,
    /// In a `use`, the name that the path is imported as, or `*`.
    pub binds: Option<String>,
    pub calls_macro: bool,
}

pub struct Located {
    /// The index of the path's first token.
    pub start: usize,
    pub mention: Mention,
}

impl Mention {
    pub fn is_method(&self) -> bool {
        self.names[0].starts_with('.')
    }

    /// Whether the path starts with `::`.
    pub fn is_global(&self) -> bool {
        self.names[0].is_empty()
    }

    /// Whether the path is in a `use`.
    pub fn is_import(&self) -> bool {
        self.binds.is_some()
    }

    /// Whether the path is in a `use`, and ends with `*`.
    pub fn is_glob(&self) -> bool {
        self.binds.as_deref() == Some("*")
    }

    /// The names, without the empty one that stands for a leading `::`.
    pub fn segments(&self) -> &[String] {
        if self.is_global() {
            &self.names[1..]
        } else {
            &self.names
        }
    }

    /// The first name, if that could be the name of a crate.
    pub fn root(&self) -> Option<&String> {
        if self.names.len() > 1 || self.is_import() {
            self.segments().first()
        } else {
            None
        }
    }

    /// The path as it is written in a `use`.
    pub fn as_import(&self) -> String {
        let path = self.names.join("::");
        match &self.binds {
            Some(glob) if glob == "*" => path + "::*",
            Some(alias) if self.names.last() != Some(alias) => format!("{path} as {alias}"),
            _ => path,
        }
    }
}

/// A `use` gives one mention for each name that it imports.
pub fn mentions(tokens: &[Token]) -> Vec<Mention> {
    located_mentions(tokens).into_iter().map(|located| located.mention).collect()
}

pub fn located_mentions(tokens: &[Token]) -> Vec<Located> {
    let mut reader = Reader { tokens, found: Vec::new() };
    let mut index = 0;
    while index < tokens.len() {
        index = reader.read(index);
    }
    reader.found
}

/// Each method that starts with `read` returns the index of the first token that it did not read.
struct Reader<'a> {
    tokens: &'a [Token],
    found: Vec<Located>,
}

impl Reader<'_> {
    fn read(&mut self, index: usize) -> usize {
        let text = self.tokens.at(index);
        let next = index + 1;
        if text == "use" {
            self.read_use_tree(next, next, Vec::new())
        } else if self.tokens.previous(index) == "." && is_name(text) {
            self.add_method(index, text);
            next
        } else if text.ends_with(['"', '#'].as_slice()) {
            self.add_format_arguments(index, text);
            next
        } else if text == "::" || (is_name(text) && !KEYWORDS.contains(&text)) {
            self.read_path(index)
        } else {
            next
        }
    }

    /// Reads a path that is not in a `use`.
    fn read_path(&mut self, start: usize) -> usize {
        let tokens = self.tokens;
        let is_global = tokens.at(start) == "::";
        let first_name = if is_global { "" } else { tokens.at(start) };

        let mut names = vec![first_name.to_string()];
        let mut end = if is_global { start } else { start + 1 };
        while tokens.at(end) == "::" && is_name(tokens.at(end + 1)) {
            names.push(tokens.at(end + 1).into());
            end += 2;
        }
        if end == start {
            // No name follows the `::`, as in `f::<T>`.
            return start + 1;
        }

        if let [_, .., last] = &names[..] {
            self.add_method(start, last);
        }

        // In `<T>::new` and `<T>::Item::new` the `::` does not start a path. In `impl<T> ::a::B`
        // it does, and the only sign is that `a` looks like the name of a module.
        let follows_type = is_global && tokens.previous(start) == ">";
        let starts_with_module = names.len() > 2 && names[1].starts_with(char::is_lowercase);
        if !follows_type || starts_with_module {
            let calls_macro = tokens.at(end) == "!";
            self.add(start, Mention { names, binds: None, calls_macro });
        }
        end
    }

    /// Reads a part of a `use` from `index` on. The path began at `start`, with `names`.
    fn read_use_tree(&mut self, start: usize, mut index: usize, mut names: Vec<String>) -> usize {
        let tokens = self.tokens;
        loop {
            match tokens.at(index) {
                "::" if names.is_empty() => names.push(String::new()),
                "::" => {}
                name if is_name(name) && name != "as" => names.push(name.into()),
                _ => break,
            }
            index += 1;
        }
        if tokens.at(index) == "{" {
            return self.read_use_list(start, index, &names);
        }

        // `a::{self}` means `a`.
        if names.len() > 1 && tokens.previous(index) == "self" {
            names.pop();
        }
        let (binds, end) = match tokens.at(index) {
            "*" => (Some("*".into()), index + 1),
            "as" => (Some(tokens.at(index + 1).into()), index + 2),
            _ => (names.last().cloned(), index),
        };
        if !names.is_empty() {
            self.add(start, Mention { names, binds, calls_macro: false });
        }
        end
    }

    /// Reads the braces in `use a::{b, c}`. Each path in them continues `names`.
    fn read_use_list(&mut self, start: usize, brace: usize, names: &[String]) -> usize {
        let end = self.tokens.after(brace);
        let closing_brace = end - 1;
        let mut index = brace + 1;
        while index < closing_brace {
            // In `use {a, b}`, each path has a start of its own.
            let path_start = if names.is_empty() { index } else { start };
            let comma = self.read_use_tree(path_start, index, names.to_vec());
            index = comma + 1;
        }
        end
    }

    /// A format string can name a constant, so each name after a `{` counts.
    fn add_format_arguments(&mut self, start: usize, literal: &str) {
        for after_brace in literal.split('{').skip(1) {
            for word in after_brace.split(|character| !is_identifier_char(character)) {
                if is_name(word) {
                    self.add_name(start, word.into());
                }
            }
        }
    }

    fn add_method(&mut self, start: usize, name: &str) {
        self.add_name(start, format!(".{name}"));
    }

    fn add_name(&mut self, start: usize, name: String) {
        self.add(start, Mention { names: vec![name], ..Mention::default() });
    }

    fn add(&mut self, start: usize, mention: Mention) {
        self.found.push(Located { start, mention });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;

    /// Each mention as `START:NAME/NAME`, and then `=NAME` if it binds one.
    fn spell(source: &str) -> String {
        let mut words = Vec::new();
        for Located { start, mention } in located_mentions(&tokenize(source)) {
            let path = mention.names.join("/");
            words.push(match mention.binds {
                Some(name) => format!("{start}:{path}={name}"),
                None => format!("{start}:{path}"),
            });
        }
        words.join(" ")
    }

    #[test]
    fn a_use_gives_its_leaves() {
        assert_eq!(spell("use a::{self, b::{c as d, *,}, e};"), "1:a=a 1:a/b/c=d 1:a/b=* 1:a/e=e");
        assert_eq!(spell("use {::a::b, c};"), "2:/a/b=b 7:c=c");
    }

    #[test]
    fn code_gives_its_paths_and_methods() {
        assert_eq!(spell("a::b::<C>::d(e.f)"), "0:.b 0:a/b 5:C 7:.d 10:e 12:.f");
        assert_eq!(spell("0..A as ::b::C"), "2:A 4:.C 4:/b/C");
        assert_eq!(spell("<T>::U::v; impl<T> ::w::X"), "1:T 3:.v 10:T 12:.X 12:/w/X");
        assert_eq!(spell("\"no {A:B$}\""), "0:A 0:B");
    }
}
