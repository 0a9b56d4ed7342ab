//! Name resolution. Where rustc would pick one meaning of a path, this gives all the meanings.
//!
//! A path is followed one name at a time, and each name is looked up in every module that the name
//! before it may mean. The result also has the modules on the way:
//!
//! ```text
//! mod prelude { pub use crate::math::*; }
//! mod math { pub fn gcd() {} }
//! ```
//!
//! Here `prelude::gcd` means the function in `math`, and needs both modules.

use crate::items::Item;
use crate::load::{Program, STANDARD_CRATES};
use crate::mentions::Mention;
use crate::scopes::{scopes, Import, Kind, Resolution, Scope, Target, Visibility};
use crate::tokens::Tokens;
use std::collections::BTreeSet;
use std::mem;

pub struct Names<'a> {
    pub program: &'a Program<'a>,
    scopes: Vec<Scope>,
}

/// One name of a path, while that name is looked up.
struct Query<'a> {
    name: &'a str,
    /// What the name cannot mean at its place in the path.
    unwanted: Option<Kind>,
    /// The module in which the path is written.
    from: usize,
    path: &'a Mention,
}

impl Query<'_> {
    fn accepts(&self, target: &Target) -> bool {
        Some(target.kind) != self.unwanted
    }
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Program) -> Names<'a> {
        let mut names = Names { program, scopes: scopes(program) };
        // An import may go through other imports, so each round builds on the round before.
        while names.resolve_imports() {}
        names
    }

    /// Resolves every import once more. Returns whether that found anything new.
    fn resolve_imports(&mut self) -> bool {
        let mut has_grown = false;
        for module in 0..self.scopes.len() {
            for index in 0..self.scopes[module].imports.len() {
                let import = &self.scopes[module].imports[index];
                let mut found = self.resolve(module, &import.path);
                found.merge(import.resolution.clone());
                if found != import.resolution {
                    self.scopes[module].imports[index].resolution = found;
                    has_grown = true;
                }
            }
        }
        has_grown
    }

    /// What a path may mean when it is written in the module `from`.
    pub fn resolve(&self, from: usize, path: &Mention) -> Resolution {
        let mut found = Resolution::default();
        for (index, name) in path.segments().iter().enumerate() {
            let query = Query { name, unwanted: unwanted_kind(path, index), from, path };
            if index == 0 {
                found = self.resolve_first_name(&query);
                continue;
            }
            for target in mem::take(&mut found.targets) {
                match target.kind {
                    Kind::Module => found.merge(self.step(target.module, &query)),
                    // `Grid::new` is not followed further than `Grid`.
                    _ => found.add(target),
                }
            }
        }
        found
    }

    /// The modules that a path depends on when it is written in the module `from`.
    pub fn needed_by(&self, from: usize, path: &Mention) -> BTreeSet<usize> {
        let mut needed = self.resolve(from, path).modules;

        // `#[macro_use]` makes a macro visible by its bare name, to a call and to a `use`.
        if let [name] = &path.names[..] {
            if path.calls_macro || path.is_import() {
                needed.extend(self.macro_use_from_libraries(from, name));
                needed.extend(self.macro_use_from_modules(from, name));
            }
        }
        needed
    }

    /// Whether a path's first name is a bundled library, and no local name shadows the library.
    pub fn starts_with_library(&self, from: usize, path: &Mention) -> bool {
        let name = match path.root() {
            Some(name) => name,
            None => return false,
        };
        let root = match self.program.crate_of(from).libraries.get(name) {
            Some(&library) => self.program.crates[library].root,
            None => return false,
        };
        if path.is_global() {
            return true;
        }

        let local = self.step(from, &Query { name, unwanted: Some(Kind::Value), from, path });
        local.targets.iter().all(|target| target.kind == Kind::Module && target.module == root)
    }

    /// The first name of a path may be a name in the module, or a crate, or both.
    fn resolve_first_name(&self, query: &Query) -> Resolution {
        let mut found = Resolution::default();
        if !query.path.is_global() {
            found = self.step(query.from, query);
        }

        if let Some(name) = query.path.root() {
            let owner = self.program.crate_of(query.from);
            let is_standard = STANDARD_CRATES.contains(&name.as_str());
            if let Some(&library) = owner.libraries.get(name) {
                found.add(Target::nameless(Kind::Module, self.program.crates[library].root));
            } else if is_standard || owner.package.dependencies.contains_key(name) {
                found.add(Target::nameless(Kind::Unknown, query.from));
            }
        }
        found
    }

    /// Follows one name of a path from a module.
    fn step(&self, module: usize, query: &Query) -> Resolution {
        let next = match query.name {
            "self" => module,
            "super" => self.program.modules[module].parent.unwrap_or(module),
            "crate" | "$crate" => self.program.crate_of(module).root,
            _ => return self.look_up(module, query, &mut Vec::new()),
        };
        let mut found = Resolution::default();
        found.add(Target::nameless(Kind::Module, next));
        found
    }

    /// Finds a name among a module's definitions and imports. Glob imports can form a cycle, so
    /// `seen` has the modules that were searched already.
    fn look_up(&self, module: usize, query: &Query, seen: &mut Vec<usize>) -> Resolution {
        let mut found = Resolution::default();
        if seen.contains(&module) {
            return found;
        }
        seen.push(module);

        let scope = &self.scopes[module];
        for definition in scope.definitions_of(query.name) {
            let is_visible = self.is_visible(definition.visibility, module, query.from);
            if is_visible && query.accepts(&definition.target) {
                found.add(definition.target.clone());
            }
        }

        for import in &scope.imports {
            // An import must not be resolved through itself.
            let is_the_query = module == query.from && import.path == *query.path;
            if is_the_query || !self.is_visible(import.visibility, module, query.from) {
                continue;
            }
            if let Some(imported) = self.look_through(import, query, seen) {
                found.merge(imported);
                found.modules.insert(module);
                found.modules.extend(&import.resolution.modules);
            }
        }
        found
    }

    /// What a name means through one import. `None` if the name cannot come from that import. An
    /// empty result says that the name may come from there, but its meaning is not known.
    fn look_through(
        &self,
        import: &Import,
        query: &Query,
        seen: &mut Vec<usize>,
    ) -> Option<Resolution> {
        let targets = &import.resolution.targets;
        let mut found = Resolution::default();
        let mut may_give_name = self.has_trait_with_method(targets, query.name);

        if import.path.binds.as_deref() == Some(query.name) {
            // An import that leads nowhere may name something that a macro defines.
            may_give_name |= targets.is_empty();
            for target in targets {
                if query.accepts(target) {
                    found.add(target.clone());
                }
            }
        } else if import.path.is_glob() {
            for target in targets {
                match target.kind {
                    Kind::Module => found.merge(self.look_up(target.module, query, seen)),
                    // A glob of an enum or of another crate could import any name.
                    _ => may_give_name = true,
                }
            }
        }

        if may_give_name || !found.modules.is_empty() {
            Some(found)
        } else {
            None
        }
    }

    /// Whether `name` is a `.method` of one of the targets.
    fn has_trait_with_method(&self, targets: &BTreeSet<Target>, name: &str) -> bool {
        if !name.starts_with('.') {
            return false;
        }
        targets.iter().any(|target| {
            let traits = self.scopes[target.module].definitions_of(name);
            traits.iter().any(|definition| definition.target == *target)
        })
    }

    /// Whether the module `from` can see something that `module` has.
    fn is_visible(&self, visibility: Visibility, module: usize, from: usize) -> bool {
        match visibility {
            Visibility::Private => self.program.ancestors(from).any(|outer| outer == module),
            Visibility::Crate => self.program.owner(from) == self.program.owner(module),
            Visibility::Public => true,
        }
    }

    /// The modules that give a macro to `from` by `#[macro_use] extern crate`.
    fn macro_use_from_libraries(&self, from: usize, macro_name: &str) -> BTreeSet<usize> {
        let mut modules = BTreeSet::new();
        for library in &self.program.crate_of(from).macro_sources {
            // ::library::macro_name
            let names = vec![String::new(), library.clone(), macro_name.into()];
            modules.extend(self.resolve(from, &Mention { names, ..Mention::default() }).modules);
        }
        modules
    }

    /// The modules that may give a macro to `from` by `#[macro_use] mod`.
    fn macro_use_from_modules(&self, from: usize, macro_name: &str) -> Vec<usize> {
        let program = self.program;
        let owner = program.owner(from);
        let definition = format!("macro_rules ! {macro_name}");

        let mut modules = Vec::new();
        for parent in program.modules.iter().filter(|module| module.owner == owner) {
            for item in &parent.items {
                if let Some(child) = item.child {
                    let body = program.items(child);
                    if has_macro_use(item, body) && body.iter().any(|inner| inner.is(&definition)) {
                        modules.push(child);
                    }
                }
            }
        }
        modules
    }
}

/// A module and a function often have the same name. The place of that name in a path, at `index`,
/// rules out one of the two, except at the end of a `use`, which imports both.
fn unwanted_kind(path: &Mention, index: usize) -> Option<Kind> {
    let is_last = index + 1 == path.segments().len();
    if !is_last || path.is_glob() {
        Some(Kind::Value)
    } else if path.is_import() {
        None
    } else {
        Some(Kind::Module)
    }
}

/// The attribute may be on the `mod` item, or inside the module's body.
fn has_macro_use(module: &Item, body: &[Item]) -> bool {
    let is_inner_attribute = |item: &Item| item.tokens.has(0, "# ! [ macro_use");
    module.has_attribute("macro_use") || body.iter().any(is_inner_attribute)
}
