//! The items of one file at every depth, except those inside functions and macros.

use crate::items::split;
use crate::tokens::{is_name, Token, Tokens};
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Entry {
    /// Its tokens, from its first attribute on.
    pub range: Range<usize>,
    /// Such as `fn`, `impl` or `macro_rules`. Empty for a macro's call.
    pub kind: String,
    /// The index of the token after that keyword, which is its name if it has one.
    pub name: usize,
    /// The index of the module, `impl` or trait that it is in.
    pub parent: Option<usize>,
}

impl Entry {
    pub fn has_members(&self) -> bool {
        matches!(&*self.kind, "mod" | "impl" | "trait")
    }
}

/// An item comes before those that are in it.
pub struct Outline(pub Vec<Entry>);

impl Outline {
    pub fn of(tokens: &[Token]) -> Outline {
        let mut outline = Outline(Vec::new());
        outline.add(tokens, 0..tokens.len(), None);
        outline
    }

    fn add(&mut self, tokens: &[Token], range: Range<usize>, parent: Option<usize>) {
        let mut end = range.start;
        for item in split(&tokens[range]) {
            let start = end;
            end += item.tokens.len();
            if item.tokens.has(0, "# ! [") {
                continue;
            }
            let mut keyword = start + item.keyword();
            while is_qualifier(tokens, keyword) {
                keyword += 1;
            }
            let kind = tokens.at(keyword);
            let kind = if item.is_macro() && kind != "macro_rules" { "" } else { kind };
            let name = keyword + 1 + usize::from(matches!(tokens.at(keyword + 1), "mut" | "!"));
            self.0.push(Entry { range: start..end, kind: kind.into(), name, parent });
            let index = self.0.len() - 1;
            if self.0[index].has_members() {
                let mut body = tokens.seek(keyword, &["{"]);
                // Earlier braces are generic arguments.
                while tokens.after(body) < end {
                    body = tokens.seek(tokens.after(body), &["{"]);
                }
                self.add(tokens, (body + 1).min(end - 1)..end - 1, Some(index));
            }
        }
    }

    /// The trait that an item is a member of.
    pub fn trait_of(&self, item: usize) -> Option<usize> {
        self.0[item].parent.filter(|&parent| self.0[parent].kind == "trait")
    }

    pub fn members(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        (parent..self.0.len()).filter(move |&item| self.0[item].parent == Some(parent))
    }

    /// The index of the innermost item that holds a token.
    pub fn around(&self, token: usize) -> Option<usize> {
        self.0.iter().rposition(|entry| entry.range.contains(&token))
    }
}

/// Whether a token stands before an item's keyword, as in `const unsafe extern "C" fn`.
fn is_qualifier(tokens: &[Token], index: usize) -> bool {
    match tokens.at(index) {
        "const" => is_name(tokens.at(index + 1)) && tokens.at(index + 2) != ":",
        word => matches!(word, "unsafe" | "async" | "extern") || word.starts_with('"'),
    }
}

/// Finds the token that starts at a byte offset of the tokens' source.
pub fn finder(tokens: &[Token]) -> impl Fn(usize) -> usize {
    let (mut ends, mut end) = (Vec::new(), 0);
    for token in tokens {
        end += token.before.len() + token.text.len();
        ends.push(end);
    }
    move |offset| ends.partition_point(|&end| end <= offset)
}

pub fn without(tokens: &[Token], ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<Token> {
    let removed: BTreeSet<usize> = ranges.into_iter().flatten().collect();
    let kept = tokens.iter().enumerate().filter(|(index, _)| !removed.contains(index));
    kept.map(|(_, token)| token.clone()).collect()
}
