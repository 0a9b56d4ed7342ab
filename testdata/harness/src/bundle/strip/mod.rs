//! `--strip`: makes a bundle as small as it can be without a change in behaviour.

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

/// Takes a source that compiles, and returns one that does too.
pub fn strip(source: &str, compiler: Compiler) -> Outcome<String> {
    let compiled = |text: String| compiler.build(&text).map(|()| text);
    let tokens = tokenize(source);
    let used =
        unused::remove(&tokens, compiler).and_then(|rest| imports::remove_broken(rest, compiler));
    let stripped = used.and_then(|used| compiled(spacing::compact(&used))).or_else(|_| {
        tell("it does not compile without the code that seems unused, so that code stays");
        compiled(spacing::compact(&tokens))
    })?;
    if shows_positions(&tokenize(&stripped)) {
        tell("warning: `line!` and `column!` give positions in the stripped file");
    }
    Ok(stripped)
}

/// A macro's definition does not count: that is nearly always a `dbg!`, which prints to stderr.
fn shows_positions(tokens: &[Token]) -> bool {
    let outline = Outline::of(tokens);
    let calls =
        (0..tokens.len()).filter(|&at| tokens.has(at, "line !") || tokens.has(at, "column !"));
    calls.filter_map(|at| outline.around(at)).any(|item| outline.0[item].kind != "macro_rules")
}
