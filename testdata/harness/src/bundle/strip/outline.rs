//! The items of one file at every depth, except the items inside functions and macros.
//!
//! rustc reports a place as a byte offset. `Offsets` leads from there to a token, and `Outline`
//! from the token to its item. An item is named by its index in the outline:
//!
//! ```text
//! mod a {                  item 0
//!     impl Grid {          item 1, a member of 0
//!         fn new() {}      item 2, a member of 1
//!     }
//! }
//! ```

use crate::items::{split, Item};
use crate::tokens::{is_name, Token, Tokens};
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Entry {
    /// The item's tokens, from its first attribute on.
    pub range: Range<usize>,
    /// Such as `fn`, `impl` or `macro_rules`. Empty for a macro's call.
    pub keyword: String,
    /// The index of the token after the keyword, which is the item's name if it has one.
    pub name: usize,
    /// The module, `impl` or trait that the item is in.
    pub parent: Option<usize>,
}

impl Entry {
    /// `start` is the index of the item's first token in the file's `tokens`.
    fn new(tokens: &[Token], item: &Item, start: usize, parent: Option<usize>) -> Entry {
        let mut index = start + item.keyword();
        while is_qualifier(tokens, index) {
            index += 1;
        }
        let is_macro_call = item.is_macro() && tokens.at(index) != "macro_rules";
        let keyword = if is_macro_call { "" } else { tokens.at(index) };

        // `static mut NAME` and `macro_rules! name` have one more token before the name.
        let mut name = index + 1;
        if matches!(tokens.at(name), "mut" | "!") {
            name += 1;
        }
        Entry { range: start..start + item.tokens.len(), keyword: keyword.into(), name, parent }
    }

    pub fn has_members(&self) -> bool {
        matches!(self.keyword.as_str(), "mod" | "impl" | "trait")
    }

    pub fn is_macro_call(&self) -> bool {
        self.keyword.is_empty()
    }

    /// The tokens between the braces at the end of the item.
    fn body(&self, tokens: &[Token]) -> Range<usize> {
        let mut brace = tokens.seek(self.name, &["{"]);
        // Earlier braces are generic arguments.
        while tokens.after(brace) < self.range.end {
            brace = tokens.seek(tokens.after(brace), &["{"]);
        }
        let closing_brace = self.range.end - 1;
        (brace + 1).min(closing_brace)..closing_brace
    }
}

pub struct Outline {
    /// An item comes before its members.
    pub entries: Vec<Entry>,
}

impl Outline {
    pub fn of(tokens: &[Token]) -> Outline {
        let mut outline = Outline { entries: Vec::new() };
        outline.add_items(tokens, 0..tokens.len(), None);
        outline
    }

    fn add_items(&mut self, tokens: &[Token], range: Range<usize>, parent: Option<usize>) {
        let mut start = range.start;
        for item in split(&tokens[range]) {
            let is_inner_attribute = item.tokens.has(0, "# ! [");
            if !is_inner_attribute {
                self.add_with_members(tokens, Entry::new(tokens, &item, start, parent));
            }
            start += item.tokens.len();
        }
    }

    fn add_with_members(&mut self, tokens: &[Token], entry: Entry) {
        let item = self.entries.len();
        self.entries.push(entry);
        if self.entries[item].has_members() {
            let body = self.entries[item].body(tokens);
            self.add_items(tokens, body, Some(item));
        }
    }

    /// The trait that an item is a member of.
    pub fn trait_of(&self, item: usize) -> Option<usize> {
        self.entries[item].parent.filter(|&parent| self.entries[parent].keyword == "trait")
    }

    pub fn members(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        (parent..self.entries.len()).filter(move |&item| self.entries[item].parent == Some(parent))
    }

    /// The innermost item that holds a token.
    pub fn item_around(&self, token: usize) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.range.contains(&token))
    }

    pub fn entry_around(&self, token: usize) -> Option<&Entry> {
        self.item_around(token).map(|item| &self.entries[item])
    }
}

/// Whether a token stands before an item's keyword, as in `const unsafe extern "C" fn`.
fn is_qualifier(tokens: &[Token], index: usize) -> bool {
    match tokens.at(index) {
        // In `const NAME: u8`, the `const` is the keyword itself.
        "const" => is_name(tokens.at(index + 1)) && tokens.at(index + 2) != ":",
        "unsafe" | "async" | "extern" => true,
        other => other.starts_with('"'),
    }
}

/// Where each token ends in the source, in bytes.
pub struct Offsets {
    ends: Vec<usize>,
}

impl Offsets {
    pub fn of(tokens: &[Token]) -> Offsets {
        let mut ends = Vec::new();
        let mut end = 0;
        for token in tokens {
            end += token.before.len() + token.text.len();
            ends.push(end);
        }
        Offsets { ends }
    }

    /// The index of the token that has the byte at `offset`.
    pub fn token_at(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| end <= offset)
    }
}

/// The tokens that are in none of the ranges. The ranges may overlap.
pub fn without(tokens: &[Token], ranges: Vec<Range<usize>>) -> Vec<Token> {
    let removed: BTreeSet<usize> = ranges.into_iter().flatten().collect();
    let mut kept = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if !removed.contains(&index) {
            kept.push(token.clone());
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;

    #[test]
    fn the_members_of_an_impl_are_in_its_last_braces() {
        let outline = Outline::of(&tokenize("impl A<{ 1 }> { fn f() {} }"));
        let members = outline.members(0).map(|member| &outline.entries[member].keyword);
        assert_eq!(Vec::from_iter(members), ["fn"]);
    }
}
