//! The value of a `cfg` condition in a bundle: true, false, or up to the judge.
//!
//! The features are known, and a judge builds no tests. The rest depends on the judge's machine.
//!
//! ```text
//! not(test)          Some(true)
//! all(unix, test)    Some(false), whatever `unix` is
//! any(unix, test)    None
//! ```

use crate::tokens::{comma_separated, string_value, Token, Tokens};
use std::collections::BTreeSet;

/// `None` if the value depends on the judge.
pub fn evaluate_cfg(condition: &[Token], features: &BTreeSet<String>) -> Option<bool> {
    let mut operands = Vec::new();
    if condition.at(1) == "(" {
        for operand in comma_separated(condition.inside(1)) {
            operands.push(evaluate_cfg(operand, features));
        }
    }
    let are_all_known = !operands.contains(&None);

    match condition.at(0) {
        "test" | "doctest" | "doc" => Some(false),
        "feature" => {
            // feature = "name"
            let name = string_value(condition.at(2))?;
            Some(features.contains(&name))
        }
        "not" => operands.first()?.map(|value| !value),
        "all" if operands.contains(&Some(false)) => Some(false),
        "all" if are_all_known => Some(true),
        "any" if operands.contains(&Some(true)) => Some(true),
        "any" if are_all_known => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;

    #[test]
    fn a_condition_is_true_false_or_up_to_the_judge() {
        let features = BTreeSet::from(["on".to_string()]);
        for (condition, value) in [
            ("not(test)", Some(true)),
            ("all(unix, test,)", Some(false)),
            ("all(unix, not(test))", None),
            ("all(feature = \"on\", not(feature = \"off\"))", Some(true)),
            ("any(unix, test)", None),
            ("any(unix, feature = \"on\")", Some(true)),
            ("any(test, doc)", Some(false)),
        ] {
            assert_eq!(evaluate_cfg(&tokenize(condition), &features), value, "{condition}");
        }
    }
}
