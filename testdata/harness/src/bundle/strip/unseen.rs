//! Finds what a program may need although rustc's lints, run here, do not show it.
//!
//! ```text
//! #[cfg(ONLINE_JUDGE)]
//! read_fast();
//! ```
//!
//! Here rustc skips this call, and reports `read_fast` as dead. The judge still needs the function.
//! rustc cannot help with such code, so this file goes by names alone, and may keep too much.

use super::outline::{Entry, Outline};
use crate::conditions::evaluate_cfg;
use crate::effects::impl_headers;
use crate::tokens::{is_identifier_char, Token, Tokens};
use std::collections::BTreeSet;
use std::ops::Range;

/// The names in code under a `cfg` that depends on the judge, which rustc may not have seen here.
pub fn in_conditional_code<'a>(tokens: &'a [Token], outline: &Outline) -> BTreeSet<&'a str> {
    let mut ranges = conditional_code(tokens, outline);
    ranges.extend(calls_of_conditional_macros(tokens, &ranges));

    let mut names = BTreeSet::new();
    for range in ranges {
        add_words(&mut names, &tokens[range]);
    }

    // A macro, or an import under another name, leads to more names.
    loop {
        let count_before = names.len();
        for entry in &outline.entries {
            if is_named_macro_or_alias(tokens, entry, &names) {
                add_words(&mut names, &tokens[entry.range.clone()]);
            }
        }
        if names.len() == count_before {
            return names;
        }
    }
}

/// The tokens from each condition that depends on the judge to the end of the item around it.
fn conditional_code(tokens: &[Token], outline: &Outline) -> Vec<Range<usize>> {
    // In a bundle, each feature has been replaced by its value.
    let no_features = BTreeSet::new();

    let mut ranges = Vec::new();
    for index in 0..tokens.len() {
        let is_condition = tokens.has(index, "[ cfg (") || tokens.has(index, "[ cfg_attr (");
        if is_condition && evaluate_cfg(tokens.inside(index + 2), &no_features).is_none() {
            let end = outline.entry_around(index).map_or(tokens.len(), |entry| entry.range.end);
            ranges.push(index..end);
        }
    }
    ranges
}

/// Words in strings count too, as a format string can name a constant.
fn add_words<'a>(words: &mut BTreeSet<&'a str>, tokens: &'a [Token]) {
    for token in tokens {
        let parts = token.text.split(|character| !is_identifier_char(character));
        words.extend(parts.filter(|part| !part.is_empty()));
    }
}

/// Whether an item is `macro_rules! name` or `use ... as name`, for one of these names.
fn is_named_macro_or_alias(tokens: &[Token], entry: &Entry, names: &BTreeSet<&str>) -> bool {
    let is_named = |index| names.contains(tokens.at(index));
    match entry.keyword.as_str() {
        "macro_rules" => is_named(entry.name),
        "use" => entry.range.clone().any(|index| tokens.previous(index) == "as" && is_named(index)),
        _ => false,
    }
}

/// The calls of each macro that may put its arguments under a condition, as a `debug!` does.
///
/// Such a macro overlaps `conditional` code, or calls such a macro, or is another name for one.
fn calls_of_conditional_macros(
    tokens: &[Token],
    conditional: &[Range<usize>],
) -> Vec<Range<usize>> {
    let mut macros = BTreeSet::new();
    loop {
        let count_before = macros.len();
        let calls = calls_of(tokens, &macros);

        for index in 0..tokens.len() {
            if tokens.has(index, "macro_rules !") {
                // macro_rules ! name { ... }
                let definition = index..tokens.after(index + 3);
                if overlaps_any(&definition, conditional) || overlaps_any(&definition, &calls) {
                    macros.insert(tokens.at(index + 2));
                }
            } else if tokens.at(index) == "as" && macros.contains(tokens.previous(index)) {
                macros.insert(tokens.at(index + 1));
            }
        }

        if macros.len() == count_before {
            return calls;
        }
    }
}

/// Each call of one of these macros, from its name to the end of its arguments.
fn calls_of(tokens: &[Token], macros: &BTreeSet<&str>) -> Vec<Range<usize>> {
    let mut calls = Vec::new();
    for index in 0..tokens.len() {
        if tokens.at(index + 1) == "!" && macros.contains(tokens.at(index)) {
            let end = tokens.after(index + 2).min(tokens.len());
            calls.push(index..end);
        }
    }
    calls
}

fn overlaps_any(range: &Range<usize>, others: &[Range<usize>]) -> bool {
    others.iter().any(|other| other.start < range.end && range.start < other.end)
}

/// The names that an `impl` in a macro or a function may define. Such an `impl` is not in the
/// outline, so it cannot lose a member when its trait loses that member.
pub fn in_nested_impls<'a>(tokens: &'a [Token], outline: &Outline) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for entry in outline.entries.iter().filter(|entry| !entry.has_members()) {
        for index in entry.name + 1..entry.range.end {
            // A macro may make a member from any of its arguments.
            if entry.is_macro_call() || matches!(tokens.previous(index), "fn" | "const" | "type") {
                names.insert(tokens.at(index));
            }
        }
    }
    names
}

/// Whether a function or a constant holds an `impl` that is not about a type or trait of its own.
/// Such an `impl` applies even if the function is never called.
pub fn has_outside_effect(tokens: &[Token], entry: &Entry) -> bool {
    if entry.has_members() {
        return false;
    }
    let code = &tokens[entry.range.clone()];
    for header in impl_headers(code) {
        let is_local = header.subject.iter().any(|token| declares_type(code, &token.text));
        if !is_local {
            return true;
        }
    }
    false
}

fn declares_type(tokens: &[Token], name: &str) -> bool {
    (0..tokens.len()).any(|index| {
        tokens.at(index) == name && matches!(tokens.previous(index), "struct" | "enum" | "trait")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;

    #[test]
    fn any_argument_of_a_macro_may_become_a_member() {
        let tokens = tokenize("implement!(size); fn f(count: u8) {}");
        let names = in_nested_impls(&tokens, &Outline::of(&tokens));
        assert!(names.contains("size"));
        assert!(!names.contains("count"));
    }
}
