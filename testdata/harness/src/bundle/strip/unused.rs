//! Removes the items that rustc's `dead_code` lint reports.
//!
//! Code that stays may still refer to such an item: a function that a macro defines, say. Names
//! alone cannot tell, so each reported item is marked `#[deprecated]`, and rustc's warnings then
//! give every reference to it. An item stays if code that stays refers to it.

use super::outline::{finder, without, Entry, Outline};
use super::unseen;
use crate::compiler::Compiler;
use crate::diagnostics::{check_no_errors, Diagnostic};
use crate::tokens::{Token, Tokens};
use crate::Outcome;
use std::collections::BTreeSet;

const TYPES: [&str; 4] = ["struct", "enum", "union", "trait"];
const OTHER_REMOVABLE: [&str; 4] = ["fn", "const", "static", "type"];
/// The note of a `#[deprecated]`, before the item's index.
const MARK: &str = "unused item ";

/// Indexes into the outline.
type Items = BTreeSet<usize>;

struct Reference {
    from: usize,
    to: usize,
    /// Whether `from` only implements `to`, and so goes with it and does not keep it.
    implements: bool,
}

struct File<'a> {
    tokens: &'a [Token],
    outline: Outline,
    compiler: Compiler<'a>,
}

pub fn remove(tokens: &[Token], compiler: Compiler) -> Outcome<Vec<Token>> {
    let file = File { tokens, outline: Outline::of(tokens), compiler };
    let mut dead = &file.dead_items()? - &file.possibly_needed();
    let references = file.references(&dead)?;
    loop {
        let removed = file.removed_with(&dead, &references);
        let needed = references.iter().filter(|it| !it.implements && !removed.contains(&it.from));
        let needed = file.with_traits(needed.map(|reference| reference.to));
        if dead.is_disjoint(&needed) {
            let ranges = removed.iter().map(|&item| file.outline.0[item].range.clone());
            return Ok(without(tokens, ranges));
        }
        dead = &dead - &needed;
    }
}

impl File<'_> {
    fn dead_items(&self) -> Outcome<Items> {
        // The lint takes whatever is public for used, even in a program.
        let mut private = self.tokens.to_vec();
        for (index, token) in private.iter_mut().enumerate() {
            if token.text == "pub" && self.tokens.at(index + 1) != "(" {
                token.text += "(crate)";
            }
        }
        let (warnings, token_at) = (self.warnings(&private, "dead_code")?, finder(&private));
        let spans = warnings.iter().flat_map(|warning| &warning.spans);
        Ok(spans.filter_map(|span| self.removable_at(token_at(span.offset))).collect())
    }

    fn removable_at(&self, place: usize) -> Option<usize> {
        let item = self.outline.around(place)?;
        let Entry { kind, name, .. } = &self.outline.0[item];
        let is_removable = TYPES.contains(&&**kind) || OTHER_REMOVABLE.contains(&&**kind);
        // A place after the name is a field, a variant, or an item within a function.
        (is_removable && place <= *name).then_some(item)
    }

    /// The items that must stay because rustc would not report every reference to them.
    fn possibly_needed(&self) -> Items {
        let File { tokens, outline, .. } = self;
        let conditional = unseen::in_conditional_code(tokens, outline);
        let implemented = unseen::in_nested_impls(tokens, outline);
        let all = 0..outline.0.len();
        let is_named = |&item: &usize| conditional.contains(self.name(item));
        let must_stay = |&item: &usize| {
            outline.trait_of(item).is_some() && implemented.contains(self.name(item))
                || unseen::has_outside_effect(tokens, &outline.0[item])
        };
        &self.with_traits(all.clone().filter(is_named)) | &all.filter(must_stay).collect()
    }

    /// Every reference to a dead item, apart from imports.
    fn references(&self, dead: &Items) -> Outcome<Vec<Reference>> {
        let mut marked = self.tokens.to_vec();
        // An item can be deprecated only once, so the user's own attributes go.
        for index in (0..marked.len()).filter(|&index| self.tokens.has(index, "# [ deprecated")) {
            let end = self.tokens.after(index + 1);
            marked[index..end].iter_mut().for_each(|token| token.text.clear());
        }
        // The trait of a dead member is marked too, to find the `impl` blocks that define it.
        for item in self.with_traits(dead.iter().copied()) {
            let first = &mut marked[self.outline.0[item].range.start];
            first.before += &format!("#[deprecated = \"{MARK}{item}\"]");
        }
        let (mut references, token_at) = (Vec::new(), finder(&marked));
        for warning in self.warnings(&marked, "deprecated")? {
            let to = warning.message.rsplit_once(MARK).and_then(|(_, index)| index.parse().ok());
            if let (Some(to), Some(span)) = (to, warning.spans.first()) {
                references.extend(self.references_at(token_at(span.call_offset), to));
            }
        }
        Ok(references)
    }

    /// What it means that the token at `place` refers to an item.
    fn references_at(&self, place: usize, to: usize) -> Vec<Reference> {
        let File { tokens, outline, .. } = self;
        let from = match outline.around(place) {
            Some(from) if outline.0[from].kind != "use" => from,
            _ => return Vec::new(),
        };
        let implements = TYPES.contains(&&*outline.0[to].kind) && self.is_subject(from, place);
        let mut references = vec![Reference { from, to, implements }];
        if implements && tokens.at(tokens.seek(place, &["for", "where", "{"])) == "for" {
            for from in outline.members(from) {
                let declared = outline.members(to).filter(|&to| self.name(to) == self.name(from));
                references.extend(declared.map(|to| Reference { from, to, implements }));
            }
        }
        references
    }

    /// Whether a token names the trait or the type of an `impl`, not a bound or a type argument.
    fn is_subject(&self, item: usize, place: usize) -> bool {
        let Entry { kind, name, .. } = &self.outline.0[item];
        let earlier = self.tokens.get(*name..place).unwrap_or(&[]);
        let count = |text| earlier.iter().filter(|token| token.text == text).count();
        kind == "impl" && count("<") == count(">") && count("where") == 0
    }

    /// The dead items, what implements them, and the members of both.
    fn removed_with(&self, dead: &Items, references: &[Reference]) -> Items {
        let impls = references.iter().filter(|it| it.implements && dead.contains(&it.to));
        let whole = Items::from_iter(impls.map(|it| it.from).chain(dead.clone()));
        whole.iter().flat_map(|&item| self.outline.members(item).chain([item])).collect()
    }

    fn with_traits(&self, items: impl Iterator<Item = usize>) -> Items {
        items.flat_map(|item| [item, self.outline.trait_of(item).unwrap_or(item)]).collect()
    }

    fn name(&self, item: usize) -> &str {
        self.tokens.at(self.outline.0[item].name)
    }

    fn warnings(&self, tokens: &[Token], lint: &str) -> Outcome<Vec<Diagnostic>> {
        let diagnostics = self.compiler.lint(&tokens.source(), &[lint])?;
        check_no_errors(&diagnostics)?;
        Ok(diagnostics.into_iter().filter(|diagnostic| diagnostic.code == lint).collect())
    }
}
