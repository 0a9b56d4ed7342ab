//! Splits a module's tokens into items, and reads and edits their attributes.
//!
//! This is not a parser. An item ends at a `;` or at the end of its body, and its keyword is the
//! first token after its attributes and visibility. Other parts are found from the keyword:
//!
//! ```text
//! #[inline] pub(crate) fn gcd(a: u64, b: u64) -> u64 { ... }
//!                      ^  ^
//!                keyword  keyword + 1
//! ```

use crate::conditions::evaluate_cfg;
use crate::mentions::{located_mentions, Located, Mention};
use crate::tokens::{comma_separated, is_name, tokenize_fragment, Token, Tokens};
use std::collections::{BTreeMap, BTreeSet};
use std::mem;

#[derive(Clone)]
pub struct Item {
    pub tokens: Vec<Token>,
    /// For a `mod`, the index of that module. The tokens then end with the opening brace.
    pub child: Option<usize>,
}

/// An outer attribute, such as `#[cfg(unix)]`.
pub struct Attribute<'a> {
    /// The index of the `#` in the item.
    start: usize,
    /// The tokens between the square brackets.
    pub inside: &'a [Token],
}

impl<'a> Attribute<'a> {
    /// For `#[cfg(unix)]`, this is `unix`.
    fn arguments(&self) -> &'a [Token] {
        self.inside.inside(1)
    }
}

/// An inner attribute, such as `#![no_std]`, is an item of its own.
pub fn split(tokens: &[Token]) -> Vec<Item> {
    let mut items = Vec::new();
    let mut rest = tokens;
    while !rest.is_empty() {
        let length = item_length(rest).min(rest.len());
        items.push(Item { tokens: rest[..length].to_vec(), child: None });
        rest = &rest[length..];
    }
    items
}

/// The length of the first item. If that item is unfinished, the length may be past the end.
fn item_length(tokens: &[Token]) -> usize {
    if tokens.has(0, "# ! [") {
        return tokens.after(2);
    }

    // These items have no body, although they may have braces. A `const fn` is not one of them.
    let keyword = keyword_index(tokens);
    let is_constant = tokens.at(keyword) == "const" && tokens.at(keyword + 2) == ":";
    if is_constant || matches!(tokens.at(keyword), "use" | "static" | "type") {
        return tokens.seek(keyword, &[";"]) + 1;
    }

    let mut end = keyword;
    loop {
        let semicolon_or_body = tokens.seek(end, &[";", "{"]);
        end = tokens.after(semicolon_or_body);
        let was_generic_argument = matches!(tokens.at(end), ">" | ",");
        if !was_generic_argument {
            return end;
        }
    }
}

fn keyword_index(tokens: &[Token]) -> usize {
    let mut index = 0;
    while tokens.has(index, "# [") || tokens.has(index, "pub (") {
        index = tokens.after(index + 1);
    }
    if tokens.at(index) == "pub" {
        index += 1;
    }
    index
}

impl Item {
    /// The index of the first token after the attributes and the visibility.
    pub fn keyword(&self) -> usize {
        keyword_index(&self.tokens)
    }

    /// Whether these words come first after the attributes and the visibility.
    pub fn is(&self, words: &str) -> bool {
        self.tokens.has(self.keyword(), words)
    }

    /// Whether the item is a macro's definition or a macro's call: a path and then a `!`.
    pub fn is_macro(&self) -> bool {
        let mut index = self.keyword();
        // `impl !Send for T` is not a call.
        if self.tokens.at(index) == "impl" {
            return false;
        }
        while is_name(self.tokens.at(index)) || self.tokens.at(index) == "::" {
            index += 1;
        }
        self.tokens.at(index) == "!"
    }

    /// Whether the item is like `extern "C" { ... }`, and not like `extern "C" fn f() { ... }`.
    pub fn is_extern_block(&self) -> bool {
        if !self.is("extern") && !self.is("unsafe extern") {
            return false;
        }
        let brace_or_fn = self.tokens.seek(self.keyword(), &["{", "fn"]);
        self.tokens.at(brace_or_fn) == "{"
    }

    /// For `mod name`, the name.
    pub fn module_name(&self) -> &str {
        self.tokens.at(self.keyword() + 1)
    }

    /// For `#[macro_export] macro_rules! name`, the name.
    pub fn exported_macro(&self) -> Option<&str> {
        if self.is("macro_rules !") && self.has_attribute("macro_export") {
            Some(self.tokens.at(self.keyword() + 2))
        } else {
            None
        }
    }

    /// Each outer attribute of this name.
    pub fn attributes(&self, name: &str) -> Vec<Attribute<'_>> {
        let mut attributes = Vec::new();
        for start in 0..self.keyword() {
            if self.tokens.has(start, "# [") && self.tokens.at(start + 2) == name {
                attributes.push(Attribute { start, inside: self.tokens.inside(start + 1) });
            }
        }
        attributes
    }

    /// The tokens between the square brackets of the first attribute of this name.
    pub fn attribute(&self, name: &str) -> Option<&[Token]> {
        self.attributes(name).first().map(|attribute| attribute.inside)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    pub fn remove_attribute(&mut self, name: &str) {
        if let Some(attribute) = self.attributes(name).first() {
            self.replace_attribute(attribute.start, "");
        }
    }

    /// The comments in front of the attribute stay.
    fn replace_attribute(&mut self, start: usize, replacement: &str) {
        let before = self.tokens[start].before.clone();
        let end = self.tokens.after(start + 1).min(self.tokens.len());
        self.tokens.splice(start..end, tokenize_fragment(replacement));
        match self.tokens.get_mut(start) {
            Some(first) => first.before = before,
            None => self.tokens.push(Token::verbatim(&before)),
        }
    }

    /// Replaces each `cfg_attr` that does not depend on the judge by the attributes that it gives.
    pub fn expand_cfg_attr(&mut self, features: &BTreeSet<String>) {
        for attribute in self.attributes("cfg_attr") {
            if let Some(given) = given_attributes(&attribute, features) {
                self.replace_attribute(attribute.start, &given);
                // The tokens have moved, and there may be a new `cfg_attr` among them.
                return self.expand_cfg_attr(features);
            }
        }
    }

    /// Whether the item is a test, or needs a feature that is off.
    pub fn is_disabled(&self, features: &BTreeSet<String>) -> bool {
        let is_false = |cfg: &Attribute| evaluate_cfg(cfg.arguments(), features) == Some(false);
        self.attributes("cfg").iter().any(is_false) || self.has_attribute("test")
    }

    /// Removes the disabled members of an `impl` block.
    pub fn remove_disabled_members(&mut self, features: &BTreeSet<String>) {
        let brace = self.tokens.seek(self.keyword(), &["{"]);
        if !self.is("impl") || self.tokens.at(brace) != "{" {
            return;
        }
        let body = self.tokens.split_off(brace + 1);
        for member in split(&body) {
            if !member.is_disabled(features) {
                self.tokens.extend(member.tokens);
            }
        }
    }

    /// Turns each `path` into `prefix::path`, if `prefix_for` gives a prefix for that path.
    pub fn prefix_paths(&mut self, prefix_for: impl Fn(&Mention) -> Option<String>) {
        // In `use a::{b, c}` two paths start at one token, which must get only one prefix.
        let mut prefixes = BTreeMap::new();
        for Located { start, mention } in located_mentions(&self.tokens) {
            if let Some(prefix) = prefix_for(&mention) {
                prefixes.insert(start, prefix);
            }
        }

        // This starts at the last path, so that a new token moves no path that is left.
        for (start, prefix) in prefixes.into_iter().rev() {
            let first = &mut self.tokens[start];
            let before = mem::take(&mut first.before);
            let origin = first.origin.clone();
            if first.text != "::" {
                self.tokens.splice(start..start, tokenize_fragment("::"));
            }
            // A prefix such as `crate::bundled` is one token, which no later step rewrites.
            self.tokens.insert(start, Token { before, text: prefix, origin });
        }
    }

    /// Removes the item and its own comments. Comments that a blank line separates from it stay.
    pub fn clear(&mut self) {
        self.tokens.truncate(1);
        self.child = None;

        let only = &mut self.tokens[0];
        only.text.clear();
        only.before = unrelated_comments(&only.before);
    }
}

/// What `#[cfg_attr(condition, a, b)]` stands for: `#[a] #[b]` or nothing. `None` if the condition
/// depends on the judge.
fn given_attributes(cfg_attr: &Attribute, features: &BTreeSet<String>) -> Option<String> {
    let arguments = comma_separated(cfg_attr.arguments());
    let (condition, attributes) = arguments.split_first()?;

    let mut given = String::new();
    if evaluate_cfg(condition, features)? {
        for attribute in attributes {
            given += &format!("#[{}] ", attribute.source().trim_start());
        }
    }
    Some(given)
}

/// The comments in front of an item that are not about that item. They are above a blank line,
/// or else at the end of the previous item's line.
fn unrelated_comments(before: &str) -> String {
    let blank_line = before.rfind("\n\n");
    let end = blank_line.or_else(|| before.find('\n')).unwrap_or(0);
    let comments = &before[..end];

    if comments.contains("///") || comments.contains("/*") {
        // A doc comment would pass to the next item, and a block comment may be cut in two.
        String::new()
    } else if comments.contains("//") {
        // The next item must not become part of the comment.
        format!("{comments}\n")
    } else {
        comments.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;

    #[test]
    fn each_kind_of_item_ends_where_it_should() {
        let expected = [
            "#![allow(x)]",
            "#[a] pub(crate) const A: B = B { c: [0; 1] };",
            "const fn f() -> [u8; 1] { [0] }",
            "const C: u8 = { 1 } + 2;",
            "use a::{b, c};",
            "struct S(u8);",
            "impl T<{ 1 }, { 2 }> for S {}",
            "m! { ; }",
            "m!({});",
            "",
        ];
        let items = split(&tokenize(&expected.concat()));
        let sources: Vec<String> = items.iter().map(|item| item.tokens.source()).collect();
        assert_eq!(sources, expected);
    }

    #[test]
    fn a_macro_and_an_extern_block_are_told_from_items_that_look_like_them() {
        let item = |code| split(&tokenize(code)).remove(0);
        assert!(item("a::b!();").is_macro());
        assert!(!item("impl !Send for A {}").is_macro());
        assert!(item("unsafe extern \"C\" { fn f(); }").is_extern_block());
        assert!(!item("extern \"C\" fn f() {}").is_extern_block());
    }
}
