//! One file has one edition, but a library may be written for another edition than the solution.
//!
//! Some code compiles in both and means something else: `[1].into_iter()` gives references in 2018
//! and values in 2021. rustc has lints that find such code before a move to a newer edition. So the
//! bundle is compiled in the older of the two editions, with those lints on.
//!
//! Editions are years of four digits, so they can be compared as strings.

use crate::compiler::Compiler;
use crate::diagnostics::has_error;
use crate::origins::by_line;
use crate::tokens::{Token, Tokens};
use crate::write::Bundle;
use std::collections::BTreeSet;

/// A change of meaning that can leave a program compiling.
struct SilentChange {
    /// The edition that made the change.
    edition: &'static str,
    lint: &'static str,
}

const SILENT_CHANGES: [SilentChange; 9] = [
    SilentChange { edition: "2021", lint: "array_into_iter" },
    SilentChange { edition: "2021", lint: "non_fmt_panics" },
    SilentChange { edition: "2021", lint: "rust_2021_incompatible_closure_captures" },
    SilentChange { edition: "2021", lint: "rust_2021_incompatible_or_patterns" },
    SilentChange { edition: "2021", lint: "rust_2021_prelude_collisions" },
    SilentChange { edition: "2024", lint: "boxed_slice_into_iter" },
    SilentChange { edition: "2024", lint: "if_let_rescope" },
    SilentChange { edition: "2024", lint: "rust_2024_prelude_collisions" },
    SilentChange { edition: "2024", lint: "tail_expr_drop_order" },
];
/// Code of 2015 is checked as 2018. No silent change came with 2018, and a bundle's macros need it.
const OLDEST_CHECKED_EDITION: &str = "2018";
const UNKNOWN_LINT: &str = "E0602";

/// The editions, other than the bundle's, that some of its code is written for.
pub fn others<'a>(bundle: &'a Bundle, built_as: &str) -> BTreeSet<&'a str> {
    let origins = bundle.tokens.iter().filter_map(|token| token.origin.as_ref());
    origins.map(|origin| &*origin.edition).filter(|&edition| edition != built_as).collect()
}

pub fn warnings(bundle: &Bundle, compiler: Compiler) -> Vec<String> {
    let mut warnings = Vec::new();
    for written_for in others(bundle, compiler.edition) {
        warnings.extend(warnings_for(bundle, written_for, compiler));
    }
    warnings
}

/// The warnings about the code that is written for one edition.
fn warnings_for(bundle: &Bundle, written_for: &str, compiler: Compiler) -> Vec<String> {
    if let Some(warnings) = changed_places(&bundle.tokens, written_for, compiler) {
        return warnings;
    }

    // The solution may not compile in a library's older edition. The libraries alone do, but their
    // macros are then not checked where the solution calls them.
    let mut libraries = bundle.libraries.clone();
    libraries.push(Token::verbatim("\nfn main() {}\n"));
    let found = changed_places(&libraries, written_for, compiler);
    let is_complete = found.is_some() && !bundle.exports_macros;

    let mut warnings = found.unwrap_or_default();
    if !is_complete {
        let built_as = compiler.edition;
        warnings.push(format!(
            "warning: code for edition {written_for} is built as {built_as}, and not all of it \
             could be checked for a change of meaning; judge the bundle before you submit it"
        ));
    }
    warnings
}

/// A warning for each place whose meaning may change, or `None` if the lints cannot run.
fn changed_places(tokens: &[Token], written_for: &str, compiler: Compiler) -> Option<Vec<String>> {
    let built_as = compiler.edition;
    let older = written_for.min(built_as).max(OLDEST_CHECKED_EDITION);
    let newer = written_for.max(built_as);
    let lints = lints_between(older, newer);

    let older_compiler = Compiler { edition: older, ..compiler };
    let diagnostics = older_compiler.lint(&tokens.source(), &lints).ok()?;
    let lacks_a_lint = diagnostics.iter().any(|diagnostic| diagnostic.code == UNKNOWN_LINT);
    if lacks_a_lint || has_error(&diagnostics) {
        return None;
    }

    let origins = by_line(tokens);
    // One line may be reported several times, and the set keeps each warning once.
    let mut warnings = BTreeSet::new();
    for diagnostic in &diagnostics {
        let origin = match diagnostic.spans.first().and_then(|span| origins.get(&span.line)) {
            Some(origin) => origin,
            None => continue,
        };
        if &*origin.edition == written_for && lints.contains(&diagnostic.code.as_str()) {
            warnings.insert(format!(
                "warning: {origin} is written for edition {written_for}, and may behave \
                 differently in this {built_as} bundle; rewrite it to mean the same in both. \
                 rustc says: {}",
                diagnostic.message
            ));
        }
    }
    Some(warnings.into_iter().collect())
}

/// The lints for the changes that came after the edition `older`, and no later than `newer`.
fn lints_between(older: &str, newer: &str) -> Vec<&'static str> {
    let is_between = |change: &&SilentChange| older < change.edition && change.edition <= newer;
    SILENT_CHANGES.iter().filter(is_between).map(|change| change.lint).collect()
}
