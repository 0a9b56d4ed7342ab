//! What each module defines and imports.

use crate::items::Item;
use crate::load::Program;
use crate::mentions::{mentions, Mention};
use crate::tokens::{is_name, Token, Tokens};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Module,
    /// A struct, enum, union or trait.
    Type,
    /// A function, constant or macro.
    Value,
    Alias,
    /// A name that a macro may define, or something in a crate that is not bundled.
    Unknown,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub kind: Kind,
    /// For a module, its own index. Otherwise the module that contains it.
    pub module: usize,
    pub name: String,
}

/// What a path may refer to.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Resolution {
    pub targets: BTreeSet<Target>,
    /// The modules that must stay for the path to keep its meaning.
    pub modules: BTreeSet<usize>,
}

impl Resolution {
    pub fn add(&mut self, target: &Target) {
        self.modules.insert(target.module);
        self.targets.insert(target.clone());
    }

    pub fn add_nameless(&mut self, kind: Kind, module: usize) {
        self.add(&Target { kind, module, name: String::new() });
    }

    pub fn merge(&mut self, other: Resolution) {
        self.targets.extend(other.targets);
        self.modules.extend(other.modules);
    }
}

#[derive(Clone, Copy)]
pub enum Visibility {
    Private,
    Crate,
    Public,
}

#[derive(Default)]
pub struct Scope {
    /// A trait is also here under `.method` for each of its methods, as a call needs it in scope.
    pub definitions: BTreeMap<String, Vec<(Visibility, Target)>>,
    /// A `use` in a function counts for the whole module.
    pub imports: Vec<(Visibility, Mention, Resolution)>,
}

/// A scope for each module. The imports are not resolved yet.
pub fn scopes(program: &Program) -> Vec<Scope> {
    let mut scopes: Vec<Scope> = program.modules.iter().map(|_| Scope::default()).collect();
    for module in 0..scopes.len() {
        for item in program.items(module) {
            scopes[module].declare(module, item);
            if let Some(name) = item.exported_macro() {
                let target = Target { kind: Kind::Value, module, name: name.into() };
                scopes[program.crate_of(module).root].define(name, Visibility::Public, target);
            }
        }
    }
    scopes
}

impl Scope {
    fn declare(&mut self, module: usize, item: &Item) {
        let tokens = &item.tokens[..];
        let visibility = match tokens.previous(item.keyword()) {
            _ if item.is_macro() || item.is_extern_block() => Visibility::Public,
            "pub" => Visibility::Public,
            ")" => Visibility::Crate,
            _ => Visibility::Private,
        };
        for mention in mentions(tokens).into_iter().filter(Mention::is_import) {
            let visibility = if item.is("use") { visibility } else { Visibility::Private };
            self.imports.push((visibility, mention, Resolution::default()));
        }
        if let Some(module) = item.child {
            let target = Target { kind: Kind::Module, module, name: String::new() };
            return self.define(tokens.at(item.keyword() + 1), visibility, target);
        }
        for (kind, index) in defined_by(item) {
            let target = Target { kind, module, name: tokens.at(index).into() };
            if tokens.previous(index) == "trait" {
                let body = tokens.inside(tokens.seek(index, &["{"]));
                let members = declarations(body).into_iter().map(|(_, index)| body.at(index));
                // Every program calls some `new`, and nearly always a type's own.
                for member in members.filter(|&member| member != "new") {
                    self.define(&format!(".{member}"), visibility, target.clone());
                }
            }
            self.define(tokens.at(index), visibility, target);
        }
    }

    fn define(&mut self, name: &str, visibility: Visibility, target: Target) {
        self.definitions.entry(name.into()).or_default().push((visibility, target));
    }
}

/// The positions of the names that an item defines in its module.
fn defined_by(item: &Item) -> Vec<(Kind, usize)> {
    let (tokens, mut declared) = (&item.tokens[..], declarations(&item.tokens));
    if !item.is_macro() && !item.is_extern_block() {
        declared.truncate(usize::from(!item.is("impl") && !item.is("unsafe impl")));
    } else if declared.is_empty() && !item.is("macro_rules") {
        // A macro may define any name that it is given.
        let is_alone = |index| tokens.previous(index) != "::" && tokens.at(index + 1) != "::";
        let arguments = (item.keyword() + 2..tokens.len()).filter(|&index| is_alone(index));
        let names = arguments.filter(|&index| !is_built_in(tokens.at(index)));
        declared.extend(names.map(|index| (Kind::Unknown, index)));
    }
    declared
}

/// Where a keyword introduces a name, at any depth.
fn declarations(tokens: &[Token]) -> Vec<(Kind, usize)> {
    let kind = |index| match (tokens.previous(index), tokens.at(index + 1)) {
        ("struct" | "enum" | "union" | "trait", _) => Some(Kind::Type),
        ("fn", _) | ("const" | "static" | "mut", ":") => Some(Kind::Value),
        ("type", _) => Some(Kind::Alias),
        ("mod", _) => Some(Kind::Unknown),
        _ => None,
    };
    let names = (0..tokens.len()).filter(|&index| is_name(tokens.at(index)));
    names.filter_map(|index| Some((kind(index)?, index))).collect()
}

fn is_built_in(name: &str) -> bool {
    let width = name.strip_prefix(['i', 'u', 'f'].as_slice()).unwrap_or("");
    matches!(width, "8" | "16" | "32" | "64" | "128" | "size")
        || matches!(name, "bool" | "char" | "str" | "String")
}
