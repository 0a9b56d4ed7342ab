//! Finds the modules that change a program although nothing names them.
//!
//! ```text
//! mod printing { impl Display for crate::Grid { ... } }
//! ```
//!
//! No path leads to `printing`, but a program that prints a `Grid` needs that module. So a module
//! stays if it has an `impl` whose trait and types are all kept.

use crate::items::Item;
use crate::mentions::{mentions, Mention};
use crate::names::Names;
use crate::scopes::{Kind, Target};
use crate::tokens::{Token, Tokens};
use std::collections::BTreeSet;
use std::ptr;

/// An item with one of these attributes affects the program even if nothing names it.
const GLOBAL_ATTRIBUTES: [&str; 4] =
    ["global_allocator", "no_mangle", "export_name", "link_section"];

/// What stands between `impl` and its body or its `where`.
pub struct ImplHeader<'a> {
    /// For `impl<T: Ord> Sum for Heap<T>`, this is `<T: Ord`.
    generics: &'a [Token],
    /// The rest, which has the trait and the type.
    pub subject: &'a [Token],
}

/// Whether a module that is not kept can still change the kept modules.
pub fn has_effect(names: &Names, module: usize, kept: &BTreeSet<usize>) -> bool {
    let candidate = Candidate { names, module, kept };
    names.program.items(module).iter().any(|item| candidate.item_has_effect(item))
}

/// A module that may be left out.
struct Candidate<'a> {
    names: &'a Names<'a>,
    module: usize,
    kept: &'a BTreeSet<usize>,
}

impl<'a> Candidate<'a> {
    fn item_has_effect(&self, item: &'a Item) -> bool {
        // A macro has an effect only where it is called.
        if item.is("macro_rules") {
            return false;
        }
        if GLOBAL_ATTRIBUTES.iter().any(|attribute| item.tokens.has_word(attribute)) {
            return true;
        }

        let sources = if item.is_macro() { self.call_and_its_macros(item) } else { vec![item] };
        for source in sources {
            if impl_headers(&source.tokens).iter().any(|header| self.impl_applies(header, item)) {
                return true;
            }
        }
        false
    }

    /// Whether an `impl` is about kept code only. It is in `item`, or in a macro that `item` calls.
    fn impl_applies(&self, header: &ImplHeader, item: &Item) -> bool {
        let mut names_bundled_type = false;
        for targets in self.resolve_paths(header.subject, header.generics) {
            if targets.iter().any(|target| target.kind == Kind::Type) {
                names_bundled_type = true;
                if !targets.iter().any(|target| self.is_kept_type(target)) {
                    return false;
                }
            }
        }
        if names_bundled_type || !item.is_macro() {
            return true;
        }

        // If an `impl` in a macro names no type, the macro's arguments give the types. An alias is
        // not followed, so it may stand for a kept type.
        let arguments = self.resolve_paths(&item.tokens, &[]);
        let mut targets = arguments.iter().flatten();
        targets.any(|target| self.is_kept_type(target) || target.kind == Kind::Alias)
    }

    fn is_kept_type(&self, target: &Target) -> bool {
        target.kind == Kind::Type && self.kept.contains(&target.module)
    }

    /// What each path in `tokens` may mean. Methods and the names in `generics` are skipped.
    fn resolve_paths(&self, tokens: &[Token], generics: &[Token]) -> Vec<BTreeSet<Target>> {
        let mut meanings = Vec::new();
        for path in mentions(tokens) {
            if !path.is_method() && !generics.has_word(&path.names[0]) {
                meanings.push(self.names.resolve(self.module, &path).targets);
            }
        }
        meanings
    }

    /// A macro's call, and each macro that the call may expand, directly or through other macros.
    fn call_and_its_macros(&self, call: &'a Item) -> Vec<&'a Item> {
        let mut found = vec![call];
        let mut unread = vec![call];
        while let Some(item) = unread.pop() {
            for path in mentions(&item.tokens).iter().filter(|path| path.calls_macro) {
                for definition in self.macro_definitions(path) {
                    if !found.iter().any(|&known| ptr::eq(known, definition)) {
                        found.push(definition);
                        unread.push(definition);
                    }
                }
            }
        }
        found
    }

    /// The macros that a path may call. They are in the modules that the path leads to, or in the
    /// modules around the call.
    fn macro_definitions(&self, path: &Mention) -> Vec<&'a Item> {
        let program = self.names.program;
        let name = &path.names[path.names.len() - 1];
        let definition = format!("macro_rules ! {name}");

        let mut homes = self.names.needed_by(self.module, path);
        homes.extend(program.ancestors(self.module));
        let items = homes.into_iter().flat_map(|home| program.items(home));
        items.filter(|item| item.is(&definition)).collect()
    }
}

/// The header of each `impl` block, at any depth.
pub fn impl_headers(tokens: &[Token]) -> Vec<ImplHeader<'_>> {
    let mut headers = Vec::new();
    for index in 0..tokens.len() {
        // Elsewhere, `impl` starts a type, as in `fn f() -> impl Ord`.
        if tokens.at(index) == "impl" && can_start_item(tokens, index) {
            let end = tokens.seek(index, &["{", "where"]).min(tokens.len());
            let header = &tokens[index + 1..end];
            let (generics, subject) = header.split_at(generics_length(header));
            headers.push(ImplHeader { generics, subject });
        }
    }
    headers
}

fn can_start_item(tokens: &[Token], index: usize) -> bool {
    match tokens.previous(index) {
        "" | ";" | "{" | "}" | "]" | "unsafe" => true,
        // After a macro's repetition, `$(...)*`, or at the start of one.
        "*" | "+" => true,
        _ => tokens.has(index.saturating_sub(2), "$ ("),
    }
}

/// The number of tokens before the `>` that ends a header's generic parameters, or 0 without them.
fn generics_length(header: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in header.iter().enumerate() {
        match token.text.as_str() {
            "<" => depth += 1,
            ">" => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return index;
        }
    }
    header.len()
}
