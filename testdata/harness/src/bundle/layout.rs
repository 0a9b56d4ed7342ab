//! Where each library goes in the bundle, and how its code must be rewritten for that place.

use crate::load::Program;
use crate::tokens::{string_value, Token, Tokens};
use crate::Outcome;
use std::collections::{BTreeMap, BTreeSet};

pub struct Layout<'a> {
    pub program: &'a Program<'a>,
    pub kept: BTreeSet<usize>,
    /// The name of the module that holds the libraries.
    pub wrapper: String,
    /// Each name that a kept crate uses for a kept library.
    pub libraries: BTreeMap<&'a str, usize>,
}

impl<'a> Layout<'a> {
    pub fn new(program: &'a Program, kept: BTreeSet<usize>) -> Outcome<Layout<'a>> {
        let mut libraries = BTreeMap::new();
        let owners = program.crates.iter().filter(|owner| kept.contains(&owner.root));
        for (name, &library) in owners.flat_map(|owner| &owner.libraries) {
            let is_kept = kept.contains(&program.crates[library].root);
            if is_kept && *libraries.entry(&**name).or_insert(library) != library {
                return Err(format!("two libraries are called {name}; rename one with `package`"));
            }
        }
        let mut wrapper = "bundled".to_string();
        while program.items(0).iter().any(|item| item.tokens.has_word(&wrapper)) {
            wrapper.push('_');
        }
        Ok(Layout { program, kept, wrapper, libraries })
    }

    /// The name of a library's module. Its other names are aliases.
    pub fn name_of(&self, library: usize) -> &'a str {
        self.libraries.iter().find(|(_, &known)| known == library).map_or("", |(name, _)| name)
    }

    pub fn path_of(&self, library: usize) -> String {
        format!("crate::{}::{}", self.wrapper, self.name_of(library))
    }

    /// Rewrites `$crate` for the crate that defines the tokens, and `crate` and features for the
    /// crate that uses them. The two crates differ only for an exported macro.
    pub fn relocate(&self, tokens: &[Token], defined_in: usize, used_in: usize) -> Vec<Token> {
        let features = &self.program.crates[used_in].package.features;
        let (mut result, mut index, mut condition_end) = (Vec::new(), 0, 0);
        while let Some(token) = tokens.get(index) {
            let text = match &*token.text {
                "$crate" if defined_in != 0 => format!("${}", self.path_of(defined_in)),
                "crate" if used_in != 0 && tokens.previous(index) != "extern" => {
                    // A library's private method must stay private, or it could shadow a trait's.
                    let is_visibility = tokens.has(index.saturating_sub(2), "pub ( crate )");
                    format!("{}{}", if is_visibility { "in " } else { "" }, self.path_of(used_in))
                }
                "feature" if index < condition_end && tokens.at(index + 1) == "=" => {
                    index += 2;
                    let name = string_value(tokens.at(index)).unwrap_or_default();
                    if features.contains(&name) { "all()" } else { "any()" }.into()
                }
                word => word.into(),
            };
            result.push(Token { text, ..token.clone() });
            if token.text == "cfg" || token.text == "cfg_attr" {
                let bracket = index + 1 + usize::from(tokens.at(index + 1) == "!");
                condition_end = condition_end.max(tokens.after(bracket));
            }
            index += 1;
        }
        result
    }
}
