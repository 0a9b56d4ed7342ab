//! Finds what a program may need although rustc's lints, run here, do not show it.

use super::outline::{Entry, Outline};
use crate::conditions::evaluate_cfg;
use crate::effects::impl_headers;
use crate::tokens::{is_identifier_char, Token, Tokens};
use std::collections::BTreeSet;
use std::ops::Range;

/// The names in code under a `cfg` that depends on the judge, which rustc may not have seen here.
pub fn in_conditional_code<'a>(tokens: &'a [Token], outline: &Outline) -> BTreeSet<&'a str> {
    let words = |range: Range<usize>| {
        let texts = tokens[range].iter().map(|token| &token.text);
        texts.flat_map(|it| it.split(|c| !is_identifier_char(c))).filter(|word| !word.is_empty())
    };
    let mut ranges = Vec::new();
    for index in 0..tokens.len() {
        let is_condition = tokens.has(index, "[ cfg (") || tokens.has(index, "[ cfg_attr (");
        if is_condition && evaluate_cfg(tokens.inside(index + 2), &BTreeSet::new()).is_none() {
            let end = outline.around(index).map_or(tokens.len(), |it| outline.0[it].range.end);
            ranges.push(index..end);
        }
    }
    ranges.extend(calls_of_conditional_macros(tokens, &ranges));
    let mut names: BTreeSet<&str> = ranges.into_iter().flat_map(words).collect();
    // A macro or an import under another name leads to more names.
    loop {
        let count = names.len();
        for Entry { range, kind, name, .. } in &outline.0 {
            let is_alias =
                |index| tokens.previous(index) == "as" && names.contains(tokens.at(index));
            if kind == "macro_rules" && names.contains(tokens.at(*name))
                || kind == "use" && range.clone().any(is_alias)
            {
                names.extend(words(range.clone()));
            }
        }
        if names.len() == count {
            return names;
        }
    }
}

/// The arguments of each macro that may put them under a condition, as a `debug!` does. Such a macro
/// overlaps `conditional` code, or calls another such macro, or is one under another name.
fn calls_of_conditional_macros(
    tokens: &[Token],
    conditional: &[Range<usize>],
) -> Vec<Range<usize>> {
    let mut macros = BTreeSet::new();
    loop {
        let is_call = |&at: &usize| macros.contains(tokens.at(at)) && tokens.at(at + 1) == "!";
        let calls: Vec<_> = (0..tokens.len())
            .filter(is_call)
            .map(|at| at..tokens.after(at + 2).min(tokens.len()))
            .collect();
        let count = macros.len();
        for at in 0..tokens.len() {
            if tokens.has(at, "macro_rules !") {
                let end = tokens.after(at + 3);
                if conditional.iter().chain(&calls).any(|code| code.start < end && at < code.end) {
                    macros.insert(tokens.at(at + 2));
                }
            } else if tokens.at(at) == "as" && macros.contains(tokens.previous(at)) {
                macros.insert(tokens.at(at + 1));
            }
        }
        if macros.len() == count {
            return calls;
        }
    }
}

/// The names that an `impl` in a macro or a function may define. Only the `impl` blocks in the
/// outline can lose a member together with their trait.
pub fn in_nested_impls<'a>(tokens: &'a [Token], outline: &Outline) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for entry in outline.0.iter().filter(|entry| !entry.has_members()) {
        let is_defined = |&index: &usize| {
            entry.kind.is_empty() || matches!(tokens.previous(index), "fn" | "const" | "type")
        };
        names.extend((entry.name + 1..entry.range.end).filter(is_defined).map(|at| tokens.at(at)));
    }
    names
}

/// Whether a function holds an `impl` that is not about a type of its own. Such an `impl` applies
/// even if the function is never called.
pub fn has_outside_effect(tokens: &[Token], entry: &Entry) -> bool {
    let tokens = &tokens[entry.range.clone()];
    let is_own = |name: &Token| {
        let declares = |keyword| {
            tokens.windows(2).any(|pair| pair.has(0, keyword) && pair[1].text == name.text)
        };
        ["struct", "enum", "trait"].into_iter().any(declares)
    };
    !entry.has_members()
        && impl_headers(tokens).iter().any(|header| !header.subject.iter().any(is_own))
}
