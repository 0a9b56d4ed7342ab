//! Where each library goes in the bundle, and how its code must be rewritten for that place.
//!
//! The library `lib` becomes the module `crate::bundled::lib`. So in its code:
//!
//! ```text
//! crate::gcd               becomes   crate::bundled::lib::gcd
//! pub(crate)               becomes   pub(in crate::bundled::lib)
//! cfg(feature = "on")      becomes   cfg(all()), which is true
//! cfg(feature = "off")     becomes   cfg(any()), which is false
//! ```

use crate::load::{Program, SOLUTION, SOLUTION_ROOT};
use crate::tokens::{string_value, Token, Tokens};
use crate::Outcome;
use std::collections::{BTreeMap, BTreeSet};

pub struct Layout<'a> {
    pub program: &'a Program<'a>,
    /// The modules that are in the bundle.
    pub kept: BTreeSet<usize>,
    /// The name of the module that holds the libraries.
    pub wrapper: String,
    /// Each kept library, under each name that a kept crate uses for it.
    pub libraries: BTreeMap<&'a str, usize>,
}

impl<'a> Layout<'a> {
    pub fn new(program: &'a Program, kept: BTreeSet<usize>) -> Outcome<Layout<'a>> {
        let libraries = kept_libraries(program, &kept)?;
        Ok(Layout { program, kept, wrapper: free_wrapper_name(program), libraries })
    }

    /// The name of a library's module. Its other names are aliases.
    pub fn name_of(&self, library: usize) -> &'a str {
        let first = self.libraries.iter().find(|(_, &known)| known == library);
        first.map_or("", |(name, _)| name)
    }

    pub fn path_of(&self, library: usize) -> String {
        format!("crate::{}::{}", self.wrapper, self.name_of(library))
    }

    /// Rewrites code of the crate `owner` for its place in the bundle.
    pub fn relocate(&self, tokens: &[Token], owner: usize) -> Vec<Token> {
        self.relocate_macro(tokens, owner, owner)
    }

    /// In an exported macro, `$crate` means the crate that defines the macro, while `crate` and the
    /// features belong to the crate that calls the macro.
    pub fn relocate_macro(&self, tokens: &[Token], definer: usize, caller: usize) -> Vec<Token> {
        let mut result = Vec::new();
        // Outside a condition, `feature = ...` is ordinary code.
        let mut condition_end = 0;
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let mut next = index + 1;
            let mut token = token.clone();
            match token.text.as_str() {
                "$crate" if definer != SOLUTION => {
                    token.text = format!("${}", self.path_of(definer));
                }
                "crate" if caller != SOLUTION => {
                    token.text = self.crate_keyword(tokens, index, caller);
                }
                "cfg" | "cfg_attr" => {
                    let bracket = if tokens.at(next) == "!" { next + 1 } else { next };
                    condition_end = condition_end.max(tokens.after(bracket));
                }
                "feature" if index < condition_end && tokens.at(next) == "=" => {
                    let name = index + 2;
                    token.text = self.feature_condition(tokens.at(name), caller).into();
                    next = name + 1;
                }
                _ => {}
            }
            result.push(token);
            index = next;
        }
        result
    }

    /// What stands for the keyword `crate` at `index`, in a library's code.
    fn crate_keyword(&self, tokens: &[Token], index: usize, library: usize) -> String {
        if tokens.previous(index) == "extern" {
            "crate".into()
        } else if tokens.has(index.saturating_sub(2), "pub ( crate )") {
            // A library's private method must stay private, or it could shadow a trait's method.
            format!("in {}", self.path_of(library))
        } else {
            self.path_of(library)
        }
    }

    /// What stands for `feature = literal` in a crate: a condition that is always true or false.
    fn feature_condition(&self, literal: &str, owner: usize) -> &'static str {
        let name = string_value(literal).unwrap_or_default();
        if self.program.crates[owner].package.features.contains(&name) {
            "all()"
        } else {
            "any()"
        }
    }
}

fn kept_libraries<'a>(
    program: &'a Program,
    kept: &BTreeSet<usize>,
) -> Outcome<BTreeMap<&'a str, usize>> {
    let mut libraries = BTreeMap::new();
    for user in program.crates.iter().filter(|user| kept.contains(&user.root)) {
        for (name, &library) in &user.libraries {
            if !kept.contains(&program.crates[library].root) {
                continue;
            }
            let first_with_name = *libraries.entry(name.as_str()).or_insert(library);
            if first_with_name != library {
                return Err(format!("two libraries are called {name}; rename one with `package`"));
            }
        }
    }
    Ok(libraries)
}

/// `bundled`, with as many `_` as it takes to differ from every word in the solution's root.
fn free_wrapper_name(program: &Program) -> String {
    let mut name = "bundled".to_string();
    while program.items(SOLUTION_ROOT).iter().any(|item| item.tokens.has_word(&name)) {
        name.push('_');
    }
    name
}
