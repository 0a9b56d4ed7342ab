//! Refuses code that would work here but not on a judge, or that rustc would blame on another file.

use crate::files::INCLUDE_MACROS;
use crate::load::Program;
use crate::tokens::{string_value, Token, Tokens};
use crate::Outcome;

/// An unmatched bracket would match a bracket from another file, and rustc would blame that file.
pub fn check_brackets(tokens: &[Token]) -> Outcome<()> {
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        // This skips each group, with its closing bracket.
        index = tokens.after(index);

        let is_never_closed = index > tokens.len();
        let was_never_opened = matches!(token.text.as_str(), ")" | "]" | "}");
        if is_never_closed || was_never_opened {
            return Err(token.error(&format!(
                "this `{}` has no matching bracket; check the brackets and quotes near it",
                token.text
            )));
        }
    }
    Ok(())
}

/// Refuses `cfg(feature = $name)`. A bundle has no features, so each must be replaced by its value,
/// and only a call of the macro would tell which feature is meant.
pub fn check_features_are_named(tokens: &[Token]) -> Outcome<()> {
    for (index, token) in tokens.iter().enumerate() {
        let condition = match token.text.as_str() {
            "cfg" if tokens.at(index + 1) == "!" => tokens.inside(index + 2),
            "cfg" | "cfg_attr" if tokens.at(index + 1) == "(" => tokens.inside(index + 1),
            _ => continue,
        };
        for start in 0..condition.len() {
            let name = condition.at(start + 2);
            if condition.has(start, "feature =") && name.starts_with('$') {
                return Err(token.error(&format!(
                    "`feature = {name}` takes its feature from a macro's argument, which cannot \
                     be followed; write the feature's name in the condition"
                )));
            }
        }
    }
    Ok(())
}

/// Refuses `my_cfg!(feature = "on")`, in code whose own conditions have been replaced. The macro may
/// put its argument in a condition, and in a bundle every feature is off.
pub fn check_no_feature_is_passed(tokens: &[Token], program: &Program) -> Outcome<()> {
    // The index after the outermost macro call so far.
    let mut call_end = 0;
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "!" {
            call_end = call_end.max(tokens.after(index + 1));
        }
        if index >= call_end || token.text != "feature" {
            continue;
        }
        // The macro may supply the `=` itself, as for `my_cfg!(feature, "on")`.
        let name = tokens.at(index + 2);
        let is_unknown = tokens.at(index + 1) == "=" && name.starts_with('$');
        if is_unknown || is_feature_on(name, program) {
            let argument = tokens[index..index + 3].source();
            return Err(token.error(&format!(
                "`{}` is passed to a macro, which cannot be followed; write the feature's name \
                 directly in `cfg!(...)` or `#[cfg(...)]`",
                argument.trim_start()
            )));
        }
    }
    Ok(())
}

/// Any crate counts, since an exported macro uses the features of the crate that calls it.
fn is_feature_on(literal: &str, program: &Program) -> bool {
    match string_value(literal) {
        Some(name) => program.crates.iter().any(|owner| owner.package.features.contains(&name)),
        None => false,
    }
}

/// Refuses code that needs the user's files or environment, which a judge does not have.
pub fn check_self_contained(tokens: &[Token]) -> Outcome<()> {
    for (index, token) in tokens.iter().enumerate() {
        if let Some(cause) = outside_need(tokens, index) {
            // Both `mod name;` and `name!(...)` end with their third token or group.
            let end = tokens.after(index + 2).min(tokens.len());
            let rest = tokens[index + 1..end].source();
            return Err(token.error(&format!("`{}{rest}` {cause}", token.text)));
        }
    }
    Ok(())
}

/// Why the code that starts at `index` cannot be in a bundle. Each `mod` and `include!` that could
/// be followed has been replaced by now.
fn outside_need(tokens: &[Token], index: usize) -> Option<&'static str> {
    let name = tokens.at(index);
    if name == "mod" && tokens.at(index + 2) == ";" {
        return Some("is in a function or a macro; move it to the top level of a module");
    }

    let is_macro_call = tokens.at(index + 1) == "!";
    if !is_macro_call {
        return None;
    }
    if INCLUDE_MACROS.contains(&name) {
        return Some(
            "names no file that can be found, or is in a macro; check the path, \
             and use it outside any macro",
        );
    }

    // Other uses of `option_env!` are meant to differ on a judge, as with ONLINE_JUDGE.
    let argument = tokens.at(index + 3);
    let asks_cargo = name == "option_env" && argument.starts_with("\"CARGO");
    if name == "env" || asks_cargo {
        return Some("needs a variable that a judge does not set; write its value instead");
    }
    None
}
