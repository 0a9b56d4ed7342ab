//! Finds the paths in a run of tokens.

use crate::tokens::{is_identifier_char, is_name, Token, Tokens};

/// The keywords that may come before a path's leading `::`.
const KEYWORDS: &str = "as break const dyn else for if impl in let match mut return where while";

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    /// A leading `::` gives an empty first name. A method is the single name `.method`.
    pub names: Vec<String>,
    /// In a `use`, the name that it imports, or `*`.
    pub binds: Option<String>,
    pub calls_macro: bool,
}

impl Mention {
    fn of(name: String) -> Mention {
        Mention { names: vec![name], ..Mention::default() }
    }

    pub fn is_method(&self) -> bool {
        self.names[0].starts_with('.')
    }

    pub fn is_global(&self) -> bool {
        self.names[0].is_empty()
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

    /// Its first name, if that could be a crate's.
    pub fn root(&self) -> Option<&String> {
        let is_path = self.names.len() > 1 || self.binds.is_some();
        self.names.get(usize::from(self.is_global())).filter(|_| is_path)
    }
}

/// Each path, with the index of its first token. A `use` gives one for each imported name.
pub fn mentions(tokens: &[Token]) -> Vec<(usize, Mention)> {
    let (mut found, mut next) = (Vec::new(), 0);
    while next < tokens.len() {
        let (start, text, previous) = (next, tokens.at(next), tokens.previous(next));
        next += 1;
        if text == "use" {
            next = use_tree(tokens, next, next, Vec::new(), &mut found);
        } else if previous == "." && is_name(text) {
            found.push((start, Mention::of(format!(".{text}"))));
        } else if text.ends_with(['"', '#'].as_slice()) {
            // A format string can name a constant.
            let words =
                text.split('{').skip(1).flat_map(|rest| rest.split(|c| !is_identifier_char(c)));
            found.extend(
                words.filter(|word| is_name(word)).map(|word| (start, Mention::of(word.into()))),
            );
        } else if text == "::" || is_name(text) && !KEYWORDS.split(' ').any(|word| word == text) {
            let mut names = vec![text.replace("::", "")];
            next -= usize::from(text == "::");
            while tokens.at(next) == "::" && is_name(tokens.at(next + 1)) {
                names.push(tokens.at(next + 1).into());
                next += 2;
            }
            next = next.max(start + 1);
            if let [_, .., last] = &names[..] {
                found.push((start, Mention::of(format!(".{last}"))));
            }
            // In `<T>::new` and `<T>::Item::new` the `::` does not start a path.
            let is_module = names.len() > 2 && names[1].starts_with(char::is_lowercase);
            if text != "::" || is_module || previous != ">" && names.len() > 1 {
                let calls_macro = tokens.at(next) == "!";
                found.push((start, Mention { names, binds: None, calls_macro }));
            }
        }
    }
    found
}

/// Continues from `next` a path that began at `start` with `names`. Returns where the path ends.
fn use_tree(
    tokens: &[Token],
    start: usize,
    mut next: usize,
    mut names: Vec<String>,
    found: &mut Vec<(usize, Mention)>,
) -> usize {
    while tokens.at(next) == "::" || is_name(tokens.at(next)) && tokens.at(next) != "as" {
        if tokens.at(next) != "::" || names.is_empty() {
            names.push(tokens.at(next).replace("::", ""));
        }
        next += 1;
    }
    if tokens.at(next) == "{" {
        let end = tokens.after(next);
        while next + 2 < end {
            next += 1;
            let start = if names.is_empty() { next } else { start };
            next = use_tree(tokens, start, next, names.clone(), found);
        }
        return end;
    }
    if names.len() > 1 && tokens.previous(next) == "self" {
        names.pop();
    }
    let (binds, end) = match tokens.at(next) {
        "*" => (Some("*".into()), next + 1),
        "as" => (Some(tokens.at(next + 1).into()), next + 2),
        _ => (names.last().cloned(), next),
    };
    if !names.is_empty() {
        found.push((start, Mention { names, binds, calls_macro: false }));
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(source: &str) -> String {
        let spell = |(start, Mention { names, binds, .. })| {
            format!(
                "{start}:{}{}",
                names.join("/"),
                binds.map_or("".into(), |name| format!("={name}"))
            )
        };
        mentions(&crate::tokens::tokenize(source))
            .into_iter()
            .map(spell)
            .collect::<Vec<_>>()
            .join(" ")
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
