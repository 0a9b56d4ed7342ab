//! Removes the imports of items that are gone.
//!
//! One name in a `use` can stand for a function, a module and a macro at once. So it is left to
//! rustc to say which imports now lead nowhere.

use super::outline::{without, Offsets, Outline};
use crate::compiler::Compiler;
use crate::diagnostics::{check_no_errors, Diagnostic};
use crate::tokens::{Token, Tokens};
use crate::Outcome;
use std::ops::Range;

const UNRESOLVED_IMPORT: &str = "E0432";

pub fn remove_broken(mut tokens: Vec<Token>, compiler: Compiler) -> Outcome<Vec<Token>> {
    // Removing a `pub use` can break the imports that went through it, so this repeats.
    loop {
        let errors = compiler.lint(&tokens.source(), &[])?;
        let broken = unresolved_imports(&tokens, &errors);
        if broken.is_empty() {
            check_no_errors(&errors)?;
            return Ok(tokens);
        }
        tokens = without(&tokens, broken);
    }
}

fn unresolved_imports(tokens: &[Token], errors: &[Diagnostic]) -> Vec<Range<usize>> {
    let outline = Outline::of(tokens);
    let offsets = Offsets::of(tokens);
    let mut imports = Vec::new();
    for error in errors.iter().filter(|error| error.code == UNRESOLVED_IMPORT) {
        for span in &error.spans {
            imports.extend(import_at(tokens, &outline, offsets.token_at(span.offset)));
        }
    }
    imports
}

/// The tokens to remove for the import that has the token `place` in it. In the braces of a `use`,
/// they are one path and its comma. Outside braces, they are the whole `use`.
fn import_at(tokens: &[Token], outline: &Outline, place: usize) -> Option<Range<usize>> {
    let entry = outline.entry_around(place)?;
    if entry.keyword != "use" {
        return None;
    }

    let separator = (entry.name..place).rfind(|&index| matches!(tokens.at(index), "{" | ","));
    let start = match separator {
        Some(separator) => separator + 1,
        None => return Some(entry.range.clone()),
    };
    let mut end = tokens.seek(place, &[",", "}", ";"]);
    if tokens.at(end) == "," {
        end += 1;
    }
    Some(start..end)
}
