//! One file has one edition. This finds the code that means something else in that edition than in
//! its own, with the lints that rustc has for moving to a newer edition.

use crate::compiler::{errors_in, Compiler, Diagnostic};
use crate::origins::by_line;
use crate::tokens::{Token, Tokens};
use crate::write::Bundle;
use std::collections::BTreeSet;

/// The changes that can leave a program compiling, each with the edition that made it.
const SILENT_CHANGES: [(&str, &str); 9] = [
    ("2021", "array_into_iter"),
    ("2021", "non_fmt_panics"),
    ("2021", "rust_2021_incompatible_closure_captures"),
    ("2021", "rust_2021_incompatible_or_patterns"),
    ("2021", "rust_2021_prelude_collisions"),
    ("2024", "boxed_slice_into_iter"),
    ("2024", "if_let_rescope"),
    ("2024", "rust_2024_prelude_collisions"),
    ("2024", "tail_expr_drop_order"),
];
const UNKNOWN_LINT: &str = "E0602";

/// The editions, other than the bundle's, that some of its code is written for.
pub fn others<'a>(bundle: &'a Bundle, edition: &str) -> BTreeSet<&'a str> {
    let origins = bundle.tokens.iter().filter_map(|token| token.origin.as_ref());
    origins.map(|origin| &*origin.edition).filter(|&own| own != edition).collect()
}

pub fn warnings(bundle: &Bundle, compiler: Compiler) -> Vec<String> {
    let (edition, mut warnings) = (compiler.edition, Vec::new());
    for own in others(bundle, edition) {
        let mut places = changed_places(&bundle.tokens, own, compiler);
        let mut is_complete = places.is_some();
        if !is_complete {
            // The solution may not compile in a library's older edition. The libraries alone do,
            // but their macros are then not checked where the solution calls them.
            let main = Token::verbatim("\nfn main() {}\n");
            places = changed_places(&[&bundle.libraries[..], &[main]].concat(), own, compiler);
            is_complete = places.is_some() && !bundle.exports_macros;
        }
        warnings.extend(places.into_iter().flatten());
        if !is_complete {
            warnings.push(format!(
                "warning: code for edition {own} is built as {edition}, and not all of it could be \
                 checked for a change of meaning; judge the bundle before you submit it"
            ));
        }
    }
    warnings
}

/// A warning for each place in the code of edition `own`, or `None` if the lints cannot run.
fn changed_places(tokens: &[Token], own: &str, compiler: Compiler) -> Option<BTreeSet<String>> {
    let edition = compiler.edition;
    // No silent change came with 2018, and a bundle's macros need that edition.
    let (older, newer) = (own.min(edition).max("2018"), own.max(edition));
    let between = SILENT_CHANGES.iter().filter(|(year, _)| older < *year && *year <= newer);
    let lints: Vec<&str> = between.map(|(_, lint)| *lint).collect();
    let found = Compiler { edition: older, ..compiler }.lint(&tokens.source(), &lints).ok()?;
    if errors_in(&found).is_err() || found.iter().any(|one| one.code == UNKNOWN_LINT) {
        return None;
    }
    let origins = by_line(tokens);
    let warning = |Diagnostic { spans, message, .. }: &Diagnostic| {
        let origin = origins.get(&spans.first()?.line).filter(|origin| &*origin.edition == own)?;
        Some(format!(
            "warning: {origin} is written for edition {own}, and may behave differently in this \
             {edition} bundle; rewrite it to mean the same in both. rustc says: {message}"
        ))
    };
    Some(found.iter().filter(|one| lints.contains(&&*one.code)).filter_map(warning).collect())
}
