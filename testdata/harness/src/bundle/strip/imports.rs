//! Removes the imports of items that are gone.

use super::outline::{finder, without, Outline};
use crate::compiler::Compiler;
use crate::diagnostics::check_no_errors;
use crate::tokens::{Token, Tokens};
use crate::Outcome;
use std::ops::Range;

const UNRESOLVED_IMPORT: &str = "E0432";

/// One name in a `use` can stand for a function, a module and a macro at once, so it is left to
/// rustc to say which imports now lead nowhere.
pub fn remove_broken(mut tokens: Vec<Token>, compiler: Compiler) -> Outcome<Vec<Token>> {
    loop {
        let (outline, token_at) = (Outline::of(&tokens), finder(&tokens));
        let errors = compiler.lint(&tokens.source(), &[])?;
        let unresolved = errors.iter().filter(|error| error.code == UNRESOLVED_IMPORT);
        let places = unresolved.flat_map(|error| &error.spans).map(|span| token_at(span.offset));
        let imports: Vec<_> =
            places.filter_map(|place| import_at(&tokens, &outline, place)).collect();
        if imports.is_empty() {
            return check_no_errors(&errors).map(|()| tokens);
        }
        tokens = without(&tokens, imports);
    }
}

/// The path around a token in the braces of a `use`, with its comma, or else the whole `use`.
fn import_at(tokens: &[Token], outline: &Outline, place: usize) -> Option<Range<usize>> {
    let entry = Some(&outline.0[outline.around(place)?]).filter(|entry| entry.kind == "use")?;
    let opener = (entry.name..place).rev().find(|&index| matches!(tokens.at(index), "{" | ","));
    let end = tokens.seek(place, &[",", "}", ";"]);
    Some(opener.map_or(entry.range.clone(), |at| at + 1..end + usize::from(tokens.at(end) == ",")))
}
