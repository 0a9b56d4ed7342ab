//! Name resolution. Where rustc would pick one meaning of a path, this gives every possible one.

use crate::load::Program;
use crate::mentions::Mention;
use crate::scopes::{scopes, Kind, Resolution, Scope, Target, Visibility};

pub struct Names<'a> {
    pub program: &'a Program<'a>,
    scopes: Vec<Scope>,
}

/// One name that is being looked up, for the `path` in the module `from`.
struct Query<'a> {
    name: &'a str,
    unwanted: Option<Kind>,
    from: usize,
    path: &'a Mention,
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Program) -> Names<'a> {
        let (mut names, mut has_grown) = (Names { program, scopes: scopes(program) }, true);
        // An import may go through others, so each round builds on the one before.
        while std::mem::take(&mut has_grown) {
            for module in 0..program.modules.len() {
                for index in 0..names.scopes[module].imports.len() {
                    let (_, path, known) = &names.scopes[module].imports[index];
                    let mut found = names.resolve(module, path);
                    found.merge(known.clone());
                    has_grown |= found != *known;
                    names.scopes[module].imports[index].2 = found;
                }
            }
        }
        names
    }

    pub fn resolve(&self, from: usize, path: &Mention) -> Resolution {
        let (owner, mut found) = (self.program.crate_of(from), Resolution::default());
        let names = &path.names[usize::from(path.is_global())..];
        for (index, name) in names.iter().enumerate() {
            let unwanted = match path.binds.as_deref() {
                _ if path.is_glob() || index + 1 < names.len() => Some(Kind::Value),
                binds => binds.is_none().then_some(Kind::Module),
            };
            let query = Query { name, unwanted, from, path };
            for target in std::mem::take(&mut found.targets) {
                match target.kind {
                    Kind::Module => found.merge(self.step(target.module, &query)),
                    _ => found.add(&target),
                }
            }
            if index == 0 && !path.is_global() {
                found.merge(self.step(from, &query));
            }
            if index == 0 && path.root().is_some() {
                let is_standard = ["std", "core", "alloc"].contains(&&**name);
                if let Some(&library) = owner.libraries.get(name) {
                    found.add_nameless(Kind::Module, self.program.crates[library].root);
                } else if is_standard || owner.package.dependencies.contains_key(name) {
                    found.add_nameless(Kind::Unknown, from);
                }
            }
        }
        found
    }

    /// Whether a path's first name is a bundled library, and no local name shadows it.
    pub fn starts_with_library(&self, from: usize, path: &Mention) -> bool {
        let libraries = &self.program.crate_of(from).libraries;
        let named = path.root().and_then(|name| libraries.get_key_value(name));
        named.map_or(false, |(name, &library)| {
            let local = self.step(from, &Query { name, unwanted: Some(Kind::Value), from, path });
            let root = (Kind::Module, self.program.crates[library].root);
            path.is_global() || local.targets.iter().all(|one| (one.kind, one.module) == root)
        })
    }

    fn step(&self, module: usize, query: &Query) -> Resolution {
        let module = match query.name {
            "self" => module,
            "super" => self.program.modules[module].parent.unwrap_or(module),
            "crate" | "$crate" => self.program.crate_of(module).root,
            _ => return self.look_up(module, query, &mut Vec::new()),
        };
        let mut found = Resolution::default();
        found.add_nameless(Kind::Module, module);
        found
    }

    fn look_up(&self, module: usize, query: &Query, seen: &mut Vec<usize>) -> Resolution {
        let (scope, mut found) = (&self.scopes[module], Resolution::default());
        if seen.contains(&module) {
            return found;
        }
        seen.push(module);
        let is_wanted = |target: &&Target| Some(target.kind) != query.unwanted;
        let is_visible = |visibility| self.is_visible(visibility, module, query.from);
        let defined = scope.definitions.get(query.name).into_iter().flatten();
        let defined =
            defined.filter(|(visibility, _)| is_visible(*visibility)).map(|(_, target)| target);
        defined.filter(is_wanted).for_each(|target| found.add(target));

        for (_, import, link) in scope.imports.iter().filter(|import| is_visible(import.0)) {
            if module == query.from && import == query.path {
                continue;
            }
            let (targets, mut through) = (link.targets.iter(), Resolution::default());
            let mut is_used = targets.clone().any(|target| self.has_method(target, query.name));
            if import.binds.as_deref() == Some(query.name) {
                targets.filter(is_wanted).for_each(|target| through.add(target));
                is_used |= link.targets.is_empty();
            } else if import.binds.as_deref() == Some("*") {
                targets.for_each(|target| match target.kind {
                    Kind::Module => through.merge(self.look_up(target.module, query, seen)),
                    // A glob of an enum or of another crate could import any name.
                    _ => is_used = true,
                });
            }
            if is_used || !through.modules.is_empty() {
                found.modules.extend(link.modules.iter().chain([&module]));
                found.merge(through);
            }
        }
        found
    }

    fn has_method(&self, target: &Target, name: &str) -> bool {
        let traits = self.scopes[target.module].definitions.get(name);
        name.starts_with('.') && traits.into_iter().flatten().any(|(_, one)| one == target)
    }

    fn is_visible(&self, visibility: Visibility, module: usize, from: usize) -> bool {
        match visibility {
            Visibility::Private => self.program.ancestors(from).any(|outer| outer == module),
            Visibility::Crate => {
                self.program.modules[from].owner == self.program.modules[module].owner
            }
            Visibility::Public => true,
        }
    }
}
