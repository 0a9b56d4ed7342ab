//! Reads a solution and the libraries that it names into a tree of modules, without their tests.

use crate::conditions::evaluate_cfg;
use crate::files::Place;
use crate::items::{split, Item};
use crate::packages::{Dependency, Package};
use crate::tokens::{tokenize, Token, Tokens};
use crate::Outcome;
use std::collections::BTreeMap;
use std::path::Path;

/// The solution is the first crate, and its root the first module.
pub struct Program<'a> {
    packages: &'a [Package],
    pub crates: Vec<Crate<'a>>,
    pub modules: Vec<Module>,
}

pub struct Crate<'a> {
    pub package: &'a Package,
    pub edition: String,
    pub root: usize,
    /// Its path dependencies, by their names in its code.
    pub libraries: BTreeMap<String, usize>,
    /// The libraries that it imports with `#[macro_use] extern crate`.
    pub macro_sources: Vec<String>,
}

pub struct Module {
    /// The index of its crate.
    pub owner: usize,
    pub parent: Option<usize>,
    pub items: Vec<Item>,
}

impl<'a> Program<'a> {
    pub fn load(source: &Path, edition: &str, packages: &'a [Package]) -> Outcome<Program<'a>> {
        let mut program = Program { packages, crates: Vec::new(), modules: Vec::new() };
        program.add_crate(source, edition.into(), &packages[0])?;
        Ok(program)
    }

    pub fn crate_of(&self, module: usize) -> &Crate<'a> {
        &self.crates[self.modules[module].owner]
    }

    pub fn items(&self, module: usize) -> &[Item] {
        &self.modules[module].items
    }

    /// A module and the modules that contain it.
    pub fn ancestors(&self, module: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(module), |&inner| self.modules[inner].parent)
    }

    fn add_crate(&mut self, file: &Path, edition: String, package: &'a Package) -> Outcome<usize> {
        let (owner, root) = (self.crates.len(), self.modules.len());
        let place = Place::new(file, &edition);
        let (libraries, macro_sources) = Default::default();
        self.crates.push(Crate { package, edition, root, libraries, macro_sources });
        self.modules.push(Module { owner, parent: None, items: Vec::new() });
        self.add_items(root, &place.read()?, &place)?;
        let modules = root..self.modules.len();

        let mut dependencies = package.dependencies.clone();
        if owner == 0 && package.manifest.library_file().is_file() {
            dependencies.insert(package.manifest.library_name(), Dependency::Path(0));
        }
        for (name, dependency) in dependencies {
            let mut items = modules.clone().flat_map(|module| self.items(module));
            let is_named = items.any(|item| item.tokens.has_word(&name));
            if let (true, Dependency::Path(index)) = (is_named, dependency) {
                let library = self.library(&self.packages[index])?;
                self.crates[owner].libraries.insert(name, library);
            }
        }
        for item in self.modules[modules].iter_mut().flat_map(|module| &mut module.items) {
            self.crates[owner].make_paths_explicit(item);
            self.crates[owner].replace_extern_crate(item, owner);
        }
        Ok(owner)
    }

    fn library(&mut self, package: &'a Package) -> Outcome<usize> {
        let manifest = &package.manifest;
        let is_known = |&one: &usize| self.crates[one].package.manifest.folder == manifest.folder;
        match (1..self.crates.len()).find(is_known) {
            Some(known) => Ok(known),
            None => self.add_crate(&manifest.library_file(), manifest.edition(), package),
        }
    }

    fn add_items(&mut self, module: usize, tokens: &[Token], place: &Place) -> Outcome<()> {
        let Package { features, manifest, .. } = self.crate_of(module).package;
        let folder = &manifest.folder;
        for mut item in split(tokens) {
            item.expand_cfg_attr(features);
            if item.is_disabled(features) {
                item.clear();
            } else if item.is("mod") {
                self.add_child(module, &mut item, place)?;
            } else if item.tokens.has(0, "include !") {
                if let Some(place) = place.included(item.tokens.inside(2), folder) {
                    let mut included = place.read()?;
                    included[0].before.insert_str(0, &item.tokens[0].before);
                    self.add_items(module, &included, &place)?;
                    continue;
                }
            } else if !item.is("macro_rules") {
                item.remove_disabled_members(features);
                item.tokens = place.with_includes(&item.tokens, folder)?;
            }
            self.modules[module].items.push(item);
        }
        Ok(())
    }

    fn add_child(&mut self, parent: usize, item: &mut Item, place: &Place) -> Outcome<()> {
        let (tokens, place) = place.module(item)?;
        let features = &self.crate_of(parent).package.features;
        if tokens.has(0, "# ! [ cfg") && evaluate_cfg(tokens.inside(4), features) == Some(false) {
            item.clear();
            return Ok(());
        }
        item.tokens.truncate(item.keyword() + 2);
        item.tokens.push(Token { before: " ".into(), text: "{".into(), origin: None });
        item.remove_attribute("path");
        let (owner, child) = (self.modules[parent].owner, self.modules.len());
        item.child = Some(child);
        self.modules.push(Module { owner, parent: Some(parent), items: Vec::new() });
        self.add_items(child, &tokens, &place)
    }
}

impl Crate<'_> {
    /// In edition 2015, a `use` and a leading `::` start at the crate's root implicitly.
    fn make_paths_explicit(&self, item: &mut Item) {
        let starts_elsewhere = |name: &String| {
            ["std", "core", "alloc", "self", "super", "crate"].contains(&&**name)
                || name.starts_with('$')
                || self.package.dependencies.contains_key(name)
        };
        if self.edition == "2015" {
            item.prefix_paths(|path| match path.root().filter(|name| !starts_elsewhere(name)) {
                Some(_) if path.is_global() || path.binds.is_some() => Some("crate".into()),
                _ => None,
            });
        }
    }

    /// A bundled library is no longer a crate, so its `extern crate` becomes a `use`.
    fn replace_extern_crate(&mut self, item: &mut Item, own_index: usize) {
        let keyword = item.keyword();
        let (name, alias) = (item.tokens.at(keyword + 2), item.tokens.at(keyword + 4));
        let library = if name == "self" { Some(&own_index) } else { self.libraries.get(name) };
        if let Some(&library) = library.filter(|_| item.is("extern crate")) {
            let name = if alias.is_empty() || alias == "_" { name } else { alias }.to_string();
            item.tokens.truncate(keyword + 1);
            item.tokens[keyword].text = "use".into();
            item.tokens.extend(tokenize(&format!(" ::{name};")));
            self.macro_sources.extend(item.attribute("macro_use").map(|_| name.clone()));
            self.libraries.insert(name, library);
            item.remove_attribute("macro_use");
        }
    }
}
