//! Splits a module's tokens into items, and reads their kinds and attributes.

use crate::mentions::{mentions, Mention};
use crate::tokens::{is_name, string_value, tokenize, Token, Tokens};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub struct Item {
    pub tokens: Vec<Token>,
    /// For a module, its index. The tokens then end with its opening brace.
    pub child: Option<usize>,
}

/// An inner attribute is an item of its own.
pub fn split(mut tokens: &[Token]) -> Vec<Item> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        let (item, rest) = tokens.split_at(item_length(tokens).min(tokens.len()));
        items.push(Item { tokens: item.to_vec(), child: None });
        tokens = rest;
    }
    items
}

fn item_length(tokens: &[Token]) -> usize {
    if tokens.has(0, "# ! [") {
        return tokens.after(2);
    }
    let mut index = keyword_index(tokens);
    let is_constant = tokens.at(index) == "const" && tokens.at(index + 2) == ":";
    if is_constant || matches!(tokens.at(index), "use" | "static" | "type") {
        return tokens.seek(index, &[";"]) + 1;
    }
    loop {
        index = tokens.after(tokens.seek(index, &[";", "{"]));
        // Braces in a list of generic arguments are not the body.
        if !matches!(tokens.at(index), ">" | ",") {
            return index;
        }
    }
}

/// The first token after an item's attributes and visibility.
fn keyword_index(tokens: &[Token]) -> usize {
    let mut index = 0;
    while tokens.has(index, "# [") || tokens.has(index, "pub (") {
        index = tokens.after(index + 1);
    }
    index + usize::from(tokens.at(index) == "pub")
}

impl Item {
    pub fn keyword(&self) -> usize {
        keyword_index(&self.tokens)
    }

    /// Whether these words come first after its attributes and visibility.
    pub fn is(&self, words: &str) -> bool {
        self.tokens.has(self.keyword(), words)
    }

    /// Whether it is a macro's definition or a call of one.
    pub fn is_macro(&self) -> bool {
        let mut rest = self.tokens.iter().skip(self.keyword()).map(|token| &*token.text);
        !self.is("impl") && rest.find(|&text| !is_name(text) && text != "::") == Some("!")
    }

    pub fn is_extern_block(&self) -> bool {
        let brace = self.tokens.seek(self.keyword(), &["{", "fn"]);
        (self.is("extern") || self.is("unsafe extern")) && self.tokens.at(brace) == "{"
    }

    pub fn exported_macro(&self) -> Option<&str> {
        let is_exported = self.is("macro_rules !") && self.attribute("macro_export").is_some();
        is_exported.then(|| self.tokens.at(self.keyword() + 2))
    }

    /// Where each outer attribute of this name starts, and the tokens in its brackets.
    pub fn attributes<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (usize, &'a [Token])> {
        let starts = (0..self.keyword()).filter(|&index| self.tokens.has(index, "# ["));
        let all = starts.map(|index| (index, self.tokens.inside(index + 1)));
        all.filter(move |(_, inside)| inside.at(0) == name)
    }

    pub fn attribute<'a>(&'a self, name: &'a str) -> Option<&'a [Token]> {
        self.attributes(name).next().map(|(_, inside)| inside)
    }

    pub fn remove_attribute(&mut self, name: &str) {
        let found = self.attributes(name).next();
        if let Some((start, _)) = found {
            self.replace_attribute(start, "");
        }
    }

    fn replace_attribute(&mut self, start: usize, replacement: &str) {
        let mut tokens = tokenize(replacement);
        tokens.pop();
        let (before, end) = (self.tokens[start].before.clone(), self.tokens.after(start + 1));
        self.tokens.splice(start..end.min(self.tokens.len()), tokens);
        match self.tokens.get_mut(start) {
            Some(first) => first.before = before,
            None => self.tokens.push(Token::new(&before)),
        }
    }

    /// Replaces each `cfg_attr` that does not depend on the judge by the attributes that it gives.
    pub fn expand_cfg_attr(&mut self, features: &BTreeSet<String>) {
        let decided = self.attributes("cfg_attr").find_map(|(start, inside)| {
            let parts = comma_separated(inside.inside(1));
            let given = if evaluate_cfg(parts.first()?, features)? { &parts[1..] } else { &[] };
            let given = given.iter().map(|part| format!("#[{}] ", part.source().trim_start()));
            Some((start, given.collect::<String>()))
        });
        if let Some((start, given)) = decided {
            self.replace_attribute(start, &given);
            self.expand_cfg_attr(features);
        }
    }

    /// Whether it is a test, or needs a feature that is off.
    pub fn is_disabled(&self, features: &BTreeSet<String>) -> bool {
        let is_false =
            |(_, inside): (_, &[Token])| evaluate_cfg(inside.inside(1), features) == Some(false);
        self.attributes("cfg").any(is_false) || self.attribute("test").is_some()
    }

    /// Puts in front of each path the module that `prefix` gives for it.
    pub fn prefix_paths(&mut self, mut prefix: impl FnMut(&Mention) -> Option<String>) {
        // The leaves of a `use` may share their start.
        let paths = mentions(&self.tokens).into_iter();
        let prefixes =
            BTreeMap::from_iter(paths.filter_map(|(at, path)| Some((at, prefix(&path)?))));
        for (start, prefix) in prefixes.into_iter().rev() {
            let first = &mut self.tokens[start];
            let (before, origin) = (std::mem::take(&mut first.before), first.origin.clone());
            if first.text != "::" {
                self.tokens.insert(start, tokenize("::").remove(0));
            }
            // As one token, a longer prefix is safe from later rewriting.
            self.tokens.insert(start, Token { before, text: prefix, origin });
        }
    }

    pub fn remove_disabled_members(&mut self, features: &BTreeSet<String>) {
        let brace = self.tokens.seek(self.keyword(), &["{"]);
        if self.is("impl") && self.tokens.at(brace) == "{" {
            let members = split(&self.tokens.split_off(brace + 1)).into_iter();
            let built = members.filter(|member| !member.is_disabled(features));
            self.tokens.extend(built.flat_map(|member| member.tokens));
        }
    }

    /// Removes the item and its own comments. Comments that a blank line separates from it stay.
    pub fn clear(&mut self) {
        let before = &mut self.tokens[0].before;
        let end = before.rfind("\n\n").or_else(|| before.find('\n')).unwrap_or(0);
        let is_doc_or_block = ["///", "/*"].iter().any(|mark| before[..end].contains(mark));
        before.truncate(if is_doc_or_block { 0 } else { end });
        if before.contains("//") {
            before.push('\n');
        }
        self.tokens.truncate(1);
        self.tokens[0].text.clear();
        self.child = None;
    }
}

/// The value of a `cfg` condition, unless it depends on the judge.
pub fn evaluate_cfg(condition: &[Token], features: &BTreeSet<String>) -> Option<bool> {
    let list = if condition.at(1) == "(" { condition.inside(1) } else { &[] };
    let parts =
        Vec::from_iter(comma_separated(list).iter().map(|part| evaluate_cfg(part, features)));
    match condition.at(0) {
        "test" | "doctest" | "doc" => Some(false),
        "feature" => Some(features.contains(&string_value(condition.at(2))?)),
        "not" => parts.first()?.map(|part| !part),
        "all" if parts.contains(&Some(false)) => Some(false),
        "any" if parts.contains(&Some(true)) => Some(true),
        name @ ("all" | "any") if !parts.contains(&None) => Some(name == "all"),
        _ => None,
    }
}

fn comma_separated(mut rest: &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let comma = rest.seek(0, &[","]).min(rest.len());
        parts.push(&rest[..comma]);
        rest = rest.get(comma + 1..).unwrap_or(&[]);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert_eq!(items.iter().map(|item| item.tokens.source()).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_condition_is_true_false_or_up_to_the_judge() {
        for (condition, value) in [
            ("not(test)", Some(true)),
            ("all(unix, test,)", Some(false)),
            ("all(unix, not(test))", None),
            ("all(feature = \"on\", not(feature = \"off\"))", Some(true)),
            ("any(unix, test)", None),
            ("any(unix, feature = \"on\")", Some(true)),
            ("any(test, doc)", Some(false)),
        ] {
            assert_eq!(
                evaluate_cfg(&tokenize(condition), &["on".into()].into()),
                value,
                "{condition}"
            );
        }
    }
}
