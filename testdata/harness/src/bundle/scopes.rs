//! What each module defines and imports. `names` follows paths through these scopes.
//!
//! ```text
//! pub struct Grid;                   defines `Grid`, a type
//! trait Size { fn size(&self); }     defines `Size` and `.size`, which both lead to the trait
//! use crate::math::*;                imports `*`
//! make!(Heap);                       may define `Heap`
//! ```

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
    /// A `type`.
    Alias,
    /// A name that a macro may define, or something in a crate that is not bundled.
    Unknown,
}

/// Something that a path can refer to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub kind: Kind,
    /// For a module, its own index. Otherwise the module that contains the target.
    pub module: usize,
    /// Empty for a module, and for something in a crate that is not bundled.
    pub name: String,
}

impl Target {
    pub fn nameless(kind: Kind, module: usize) -> Target {
        Target { kind, module, name: String::new() }
    }
}

/// All that a path may refer to.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Resolution {
    pub targets: BTreeSet<Target>,
    /// The modules that must stay for the path to keep its meaning.
    pub modules: BTreeSet<usize>,
}

impl Resolution {
    pub fn add(&mut self, target: Target) {
        self.modules.insert(target.module);
        self.targets.insert(target);
    }

    pub fn merge(&mut self, other: Resolution) {
        self.targets.extend(other.targets);
        self.modules.extend(other.modules);
    }
}

#[derive(Clone, Copy)]
pub enum Visibility {
    Private,
    /// `pub(crate)`, and also `pub(super)` and `pub(in path)`, which allow no more than that.
    Crate,
    Public,
}

pub struct Definition {
    pub visibility: Visibility,
    pub target: Target,
}

pub struct Import {
    pub visibility: Visibility,
    pub path: Mention,
    pub resolution: Resolution,
}

#[derive(Default)]
pub struct Scope {
    /// A trait is also here under `.method` for each of its methods, as a call needs it in scope.
    definitions: BTreeMap<String, Vec<Definition>>,
    /// A `use` in a function counts for the whole module.
    pub imports: Vec<Import>,
}

/// A name that some tokens introduce.
struct Declaration {
    kind: Kind,
    /// The index of the name's token.
    index: usize,
}

/// A scope for each module. The imports are not resolved yet.
pub fn scopes(program: &Program) -> Vec<Scope> {
    let mut scopes: Vec<Scope> = program.modules.iter().map(|_| Scope::default()).collect();
    for module in 0..scopes.len() {
        for item in program.items(module) {
            let visibility = visibility_of(item);
            scopes[module].add_imports(item, visibility);
            scopes[module].add_definitions(module, item, visibility);

            // `#[macro_export]` puts a macro at the root of its crate.
            if let Some(name) = item.exported_macro() {
                let target = Target { kind: Kind::Value, module, name: name.into() };
                let root = program.crate_of(module).root;
                scopes[root].define(name, Visibility::Public, target);
            }
        }
    }
    scopes
}

impl Scope {
    pub fn definitions_of(&self, name: &str) -> &[Definition] {
        self.definitions.get(name).map_or(&[], Vec::as_slice)
    }

    fn add_imports(&mut self, item: &Item, visibility: Visibility) {
        // The `pub` of a function does not apply to a `use` in its body.
        let visibility = if item.is("use") { visibility } else { Visibility::Private };
        for path in mentions(&item.tokens) {
            if path.is_import() {
                self.imports.push(Import { visibility, path, resolution: Resolution::default() });
            }
        }
    }

    fn add_definitions(&mut self, module: usize, item: &Item, visibility: Visibility) {
        if let Some(child) = item.child {
            self.define(item.module_name(), visibility, Target::nameless(Kind::Module, child));
            return;
        }

        let tokens = &item.tokens;
        for Declaration { kind, index } in defined_by(item) {
            let name = tokens.at(index);
            let target = Target { kind, module, name: name.into() };
            if tokens.previous(index) == "trait" {
                let body = tokens.inside(tokens.seek(index, &["{"]));
                self.define_methods(body, visibility, &target);
            }
            self.define(name, visibility, target);
        }
    }

    /// Makes each member in the body of a trait lead to that trait.
    fn define_methods(&mut self, body: &[Token], visibility: Visibility, the_trait: &Target) {
        for member in declarations(body) {
            let name = body.at(member.index);
            // Every program calls some `new`, and nearly always a type's own.
            if name != "new" {
                self.define(&format!(".{name}"), visibility, the_trait.clone());
            }
        }
    }

    fn define(&mut self, name: &str, visibility: Visibility, target: Target) {
        let definitions = self.definitions.entry(name.into()).or_default();
        definitions.push(Definition { visibility, target });
    }
}

fn visibility_of(item: &Item) -> Visibility {
    // Each name in such an item has a visibility of its own, which is not read.
    if item.is_macro() || item.is_extern_block() {
        return Visibility::Public;
    }
    match item.tokens.previous(item.keyword()) {
        "pub" => Visibility::Public,
        ")" => Visibility::Crate,
        _ => Visibility::Private,
    }
}

/// The names that an item defines in its module.
fn defined_by(item: &Item) -> Vec<Declaration> {
    let mut declared = declarations(&item.tokens);
    if item.is_macro() || item.is_extern_block() {
        if declared.is_empty() && !item.is("macro_rules") {
            return macro_arguments(item);
        }
    } else if item.is("impl") || item.is("unsafe impl") {
        declared.clear();
    } else {
        // The first name is the item's own, and the others are inside the item.
        declared.truncate(1);
    }
    declared
}

/// A macro may define any name that it is given, except a part of a path or a built-in type.
fn macro_arguments(call: &Item) -> Vec<Declaration> {
    let tokens = &call.tokens;
    let mut arguments = Vec::new();
    for index in call.keyword() + 2..tokens.len() {
        let is_in_path = tokens.previous(index) == "::" || tokens.at(index + 1) == "::";
        if !is_in_path && !is_built_in_type(tokens.at(index)) {
            arguments.push(Declaration { kind: Kind::Unknown, index });
        }
    }
    arguments
}

/// Each name that a keyword introduces, at any depth.
fn declarations(tokens: &[Token]) -> Vec<Declaration> {
    let mut found = Vec::new();
    for index in 0..tokens.len() {
        let kind = match tokens.previous(index) {
            "struct" | "enum" | "union" | "trait" => Kind::Type,
            "fn" => Kind::Value,
            "const" | "static" | "mut" if tokens.at(index + 1) == ":" => Kind::Value,
            "type" => Kind::Alias,
            // This module is in a macro or a function, so its contents are not known.
            "mod" => Kind::Unknown,
            _ => continue,
        };
        if is_name(tokens.at(index)) {
            found.push(Declaration { kind, index });
        }
    }
    found
}

fn is_built_in_type(name: &str) -> bool {
    let width = name.strip_prefix(['i', 'u', 'f'].as_slice()).unwrap_or("");
    let is_number = matches!(width, "8" | "16" | "32" | "64" | "128" | "size");
    is_number || matches!(name, "bool" | "char" | "str" | "String")
}
