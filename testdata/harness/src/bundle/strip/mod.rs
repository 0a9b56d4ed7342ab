//! `--strip`: makes a bundle as small as it can be without a change in behaviour.
//!
//! `unused` removes the items that rustc reports as dead, `imports` removes the imports of those
//! items, and `spacing` removes comments and white space. If the result does not compile, only the
//! comments and white space go.

mod imports;
mod outline;
mod spacing;
mod unseen;
mod unused;

use crate::compiler::Compiler;
use crate::report::tell;
use crate::tokens::{tokenize, Token, Tokens};
use crate::Outcome;
use outline::Outline;

/// Takes a source that compiles, and returns a smaller source that compiles too.
pub fn strip(source: &str, compiler: Compiler) -> Outcome<String> {
    let tokens = tokenize(source);
    let stripped = match without_unused_code(&tokens, compiler) {
        Ok(stripped) => stripped,
        Err(_) => {
            tell("it does not compile without the code that seems unused, so that code stays");
            compact_and_build(&tokens, compiler)?
        }
    };

    if shows_positions(&tokenize(&stripped)) {
        tell("warning: `line!` and `column!` give positions in the stripped file");
    }
    Ok(stripped)
}

fn without_unused_code(tokens: &[Token], compiler: Compiler) -> Outcome<String> {
    let tokens = unused::remove(tokens, compiler)?;
    let tokens = imports::remove_broken(tokens, compiler)?;
    compact_and_build(&tokens, compiler)
}

fn compact_and_build(tokens: &[Token], compiler: Compiler) -> Outcome<String> {
    let source = spacing::compact(tokens);
    compiler.build(&source)?;
    Ok(source)
}

/// Whether the code calls `line!` or `column!`. A call in a macro's definition does not count: that
/// macro is nearly always a `dbg!`, which prints to stderr.
fn shows_positions(tokens: &[Token]) -> bool {
    let outline = Outline::of(tokens);
    let is_call = |&index: &usize| tokens.has(index, "line !") || tokens.has(index, "column !");
    let calls = (0..tokens.len()).filter(is_call);
    let mut callers = calls.filter_map(|call| outline.entry_around(call));
    callers.any(|caller| caller.keyword != "macro_rules")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_in_a_macros_definition_gets_no_warning() {
        assert!(shows_positions(&tokenize("fn f() { column!(); }")));
        assert!(!shows_positions(&tokenize("macro_rules! dbg { () => { line!() } }")));
    }
}
