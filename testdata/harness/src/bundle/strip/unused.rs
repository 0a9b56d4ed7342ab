//! Removes the items that rustc's `dead_code` lint reports.
//!
//! Code that stays may still refer to such an item. A function that a macro defines always stays,
//! for example, and so must whatever it calls. Names alone cannot tell which item is meant, so each
//! reported item gets a mark with its index in the outline:
//!
//! ```text
//! #[deprecated = "unused item 7"] fn helper() {}
//! ```
//!
//! rustc then warns about every reference to the item, and each warning repeats the mark. An item
//! stays if code that stays refers to it.

use super::outline::{without, Entry, Offsets, Outline};
use super::unseen;
use crate::compiler::Compiler;
use crate::diagnostics::{check_no_errors, Diagnostic};
use crate::tokens::{Token, Tokens};
use crate::Outcome;
use std::collections::BTreeSet;

/// The keywords of the items that an `impl` can be about.
const TYPES: [&str; 4] = ["struct", "enum", "union", "trait"];
const OTHER_REMOVABLE: [&str; 4] = ["fn", "const", "static", "type"];
/// The note of a `#[deprecated]`, before the item's index.
const MARK: &str = "unused item ";

/// Indexes into the outline.
type Items = BTreeSet<usize>;

/// The item `from` refers to the item `to`.
struct Reference {
    from: usize,
    to: usize,
    /// Whether `from` only implements `to`. Then `from` does not keep `to`: both are removed.
    implements: bool,
}

struct File<'a> {
    tokens: &'a [Token],
    outline: Outline,
    compiler: Compiler<'a>,
}

pub fn remove(tokens: &[Token], compiler: Compiler) -> Outcome<Vec<Token>> {
    let file = File { tokens, outline: Outline::of(tokens), compiler };
    let mut dead = &file.reported_as_dead()? - &file.possibly_needed();
    let references = file.references_to(&dead)?;

    // An item that turns out to be needed may need other items, so this repeats.
    loop {
        let removed = file.removed_with(&dead, &references);
        let needed = file.needed_without(&removed, &references);
        if dead.is_disjoint(&needed) {
            let ranges = removed.iter().map(|&item| file.entry(item).range.clone());
            return Ok(without(tokens, ranges.collect()));
        }
        dead = &dead - &needed;
    }
}

impl File<'_> {
    fn reported_as_dead(&self) -> Outcome<Items> {
        // The lint takes whatever is public for used, even in a program.
        let mut private = self.tokens.to_vec();
        for (index, token) in private.iter_mut().enumerate() {
            if token.text == "pub" && self.tokens.at(index + 1) != "(" {
                token.text += "(crate)";
            }
        }

        let offsets = Offsets::of(&private);
        let mut dead = Items::new();
        for warning in self.warnings(&private, "dead_code")? {
            for span in warning.spans {
                dead.extend(self.removable_at(offsets.token_at(span.offset)));
            }
        }
        Ok(dead)
    }

    /// The item that a warning at the token `place` is about, if that item can be removed.
    fn removable_at(&self, place: usize) -> Option<usize> {
        let item = self.outline.item_around(place)?;
        let entry = self.entry(item);
        // A place after the name is a field, a variant, or an item within a function.
        if place > entry.name {
            return None;
        }
        let keyword = entry.keyword.as_str();
        if TYPES.contains(&keyword) || OTHER_REMOVABLE.contains(&keyword) {
            Some(item)
        } else {
            None
        }
    }

    /// The items that must stay because rustc would not report every reference to them.
    fn possibly_needed(&self) -> Items {
        let in_conditional_code = unseen::in_conditional_code(self.tokens, &self.outline);
        let in_nested_impls = unseen::in_nested_impls(self.tokens, &self.outline);

        let mut needed = Items::new();
        for (item, entry) in self.outline.entries.iter().enumerate() {
            let name = self.name(item);
            if in_conditional_code.contains(name) {
                self.add_with_trait(&mut needed, item);
            }
            let is_trait_member = self.outline.trait_of(item).is_some();
            if is_trait_member && in_nested_impls.contains(name) {
                needed.insert(item);
            }
            if unseen::has_outside_effect(self.tokens, entry) {
                needed.insert(item);
            }
        }
        needed
    }

    /// Every reference to a dead item, apart from imports.
    fn references_to(&self, dead: &Items) -> Outcome<Vec<Reference>> {
        let marked = self.with_marks(dead);
        let offsets = Offsets::of(&marked);

        let mut references = Vec::new();
        for warning in self.warnings(&marked, "deprecated")? {
            if let (Some(to), Some(span)) = (marked_item(&warning), warning.spans.first()) {
                let place = offsets.token_at(span.call_offset);
                references.extend(self.references_at(place, to));
            }
        }
        Ok(references)
    }

    /// The tokens with a `#[deprecated]` on each dead item. Every token keeps its index.
    fn with_marks(&self, dead: &Items) -> Vec<Token> {
        let mut marked = self.tokens.to_vec();

        // An item can be deprecated only once, so the user's own attributes go.
        for index in 0..marked.len() {
            if self.tokens.has(index, "# [ deprecated") {
                let end = self.tokens.after(index + 1);
                for token in &mut marked[index..end] {
                    token.text.clear();
                }
            }
        }

        // A dead member's trait is marked too, to find the `impl` blocks that define the member.
        let mut items = Items::new();
        for &item in dead {
            self.add_with_trait(&mut items, item);
        }
        for item in items {
            let first = &mut marked[self.entry(item).range.start];
            first.before += &format!("#[deprecated = \"{MARK}{item}\"]");
        }
        marked
    }

    /// What it means that the token at `place` refers to the item `to`.
    fn references_at(&self, place: usize, to: usize) -> Vec<Reference> {
        let from = match self.outline.item_around(place) {
            Some(from) if self.entry(from).keyword != "use" => from,
            _ => return Vec::new(),
        };
        let is_type = TYPES.contains(&self.entry(to).keyword.as_str());
        let implements = is_type && is_subject_of_impl(self.tokens, self.entry(from), place);

        let mut references = vec![Reference { from, to, implements }];
        if implements && is_before_for(self.tokens, place) {
            references.extend(self.implemented_members(from, to));
        }
        references
    }

    /// A reference from each member of an `impl` to the trait's member of the same name.
    fn implemented_members(&self, the_impl: usize, the_trait: usize) -> Vec<Reference> {
        let mut references = Vec::new();
        for from in self.outline.members(the_impl) {
            for to in self.outline.members(the_trait) {
                if self.name(from) == self.name(to) {
                    references.push(Reference { from, to, implements: true });
                }
            }
        }
        references
    }

    /// The dead items, the items that implement them, and the members of both.
    fn removed_with(&self, dead: &Items, references: &[Reference]) -> Items {
        let mut removed = dead.clone();
        for reference in references {
            if reference.implements && dead.contains(&reference.to) {
                removed.insert(reference.from);
            }
        }
        for item in removed.clone() {
            removed.extend(self.outline.members(item));
        }
        removed
    }

    /// The items that the rest of the code refers to, once the `removed` items are gone.
    fn needed_without(&self, removed: &Items, references: &[Reference]) -> Items {
        let mut needed = Items::new();
        for reference in references {
            if !reference.implements && !removed.contains(&reference.from) {
                self.add_with_trait(&mut needed, reference.to);
            }
        }
        needed
    }

    /// Adds an item and, if the item is a member of a trait, that trait.
    fn add_with_trait(&self, items: &mut Items, item: usize) {
        items.insert(item);
        items.extend(self.outline.trait_of(item));
    }

    fn entry(&self, item: usize) -> &Entry {
        &self.outline.entries[item]
    }

    fn name(&self, item: usize) -> &str {
        self.tokens.at(self.entry(item).name)
    }

    /// What one lint finds in a changed copy of the file's tokens.
    fn warnings(&self, tokens: &[Token], lint: &str) -> Outcome<Vec<Diagnostic>> {
        let mut diagnostics = self.compiler.lint(&tokens.source(), &[lint])?;
        check_no_errors(&diagnostics)?;
        diagnostics.retain(|diagnostic| diagnostic.code == lint);
        Ok(diagnostics)
    }
}

/// Whether a token names the trait or the type of an `impl`, not a bound or a type argument.
fn is_subject_of_impl(tokens: &[Token], entry: &Entry, place: usize) -> bool {
    if entry.keyword != "impl" {
        return false;
    }
    let earlier = tokens.get(entry.name..place).unwrap_or(&[]);
    let count = |text| earlier.iter().filter(|token| token.text == text).count();
    let is_in_angle_brackets = count("<") != count(">");
    !is_in_angle_brackets && !earlier.has_word("where")
}

/// In `impl Trait for Type`, whether a token is a part of `Trait`.
fn is_before_for(tokens: &[Token], place: usize) -> bool {
    let stop = tokens.seek(place, &["for", "where", "{"]);
    tokens.at(stop) == "for"
}

/// The item whose mark ends a warning's message.
fn marked_item(warning: &Diagnostic) -> Option<usize> {
    let (_, index) = warning.message.rsplit_once(MARK)?;
    index.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;

    #[test]
    fn an_impl_is_not_about_its_type_arguments_or_its_bounds() {
        let tokens = tokenize("impl Size<Argument> for Grid where Bound: Sized {}");
        let outline = Outline::of(&tokens);
        let is_subject = |name| {
            let place = tokens.iter().position(|token| token.text == name).unwrap();
            is_subject_of_impl(&tokens, &outline.entries[0], place)
        };
        assert!(is_subject("Size"));
        assert!(is_subject("Grid"));
        assert!(!is_subject("Argument"));
        assert!(!is_subject("Bound"));
    }
}
