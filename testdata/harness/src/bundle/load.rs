//! Reads a solution and the libraries that it names into a tree of modules, without their tests.
//!
//! The crates are in one list, and the modules of all crates are in another. Every later step names
//! a crate or a module by its index. The solution and its root come first.

use crate::conditions::evaluate_cfg;
use crate::files::{Body, Place};
use crate::items::{split, Item};
use crate::mentions::Mention;
use crate::packages::{Dependency, Package, OWN_PACKAGE};
use crate::tokens::{tokenize, Token, Tokens};
use crate::Outcome;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// The index of the solution's crate.
pub const SOLUTION: usize = 0;
/// The index of the solution's root module.
pub const SOLUTION_ROOT: usize = 0;

/// The crates that every compiler has.
pub const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

pub struct Program<'a> {
    packages: &'a [Package],
    pub crates: Vec<Crate<'a>>,
    pub modules: Vec<Module>,
}

pub struct Crate<'a> {
    pub package: &'a Package,
    pub edition: String,
    /// The index of its root module.
    pub root: usize,
    /// The crates of its path dependencies, by their names in its code.
    pub libraries: BTreeMap<String, usize>,
    /// The names of the libraries that it imports with `#[macro_use] extern crate`.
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
        program.add_crate(source, edition, &packages[OWN_PACKAGE])?;
        Ok(program)
    }

    /// The index of the crate that a module is in.
    pub fn owner(&self, module: usize) -> usize {
        self.modules[module].owner
    }

    pub fn crate_of(&self, module: usize) -> &Crate<'a> {
        &self.crates[self.owner(module)]
    }

    pub fn items(&self, module: usize) -> &[Item] {
        &self.modules[module].items
    }

    /// A module and the modules that contain it.
    pub fn ancestors(&self, module: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(module), |&inner| self.modules[inner].parent)
    }

    /// Adds a crate and the libraries that it names. Returns the index of the crate.
    fn add_crate(&mut self, file: &Path, edition: &str, package: &'a Package) -> Outcome<usize> {
        let owner = self.crates.len();
        let root = self.add_module(owner, None);
        self.crates.push(Crate {
            package,
            edition: edition.into(),
            root,
            libraries: BTreeMap::new(),
            macro_sources: Vec::new(),
        });

        let place = Place::new(file, edition);
        self.add_items(root, &place.read()?, &place)?;
        let own_modules = root..self.modules.len();
        self.add_libraries(owner, own_modules.clone())?;

        for module in &mut self.modules[own_modules] {
            for item in &mut module.items {
                self.crates[owner].make_paths_explicit(item);
                self.crates[owner].replace_extern_crate(item, owner);
            }
        }
        Ok(owner)
    }

    /// Adds each path dependency whose name is somewhere in the crate's modules.
    fn add_libraries(&mut self, owner: usize, modules: Range<usize>) -> Outcome<()> {
        let package = self.crates[owner].package;
        let mut dependencies = package.dependencies.clone();
        // Cargo lets a program use the library of its own package.
        if owner == SOLUTION && package.manifest.library_file().is_file() {
            dependencies.insert(package.manifest.library_name(), Dependency::Path(OWN_PACKAGE));
        }

        for (name, dependency) in dependencies {
            if let Dependency::Path(index) = dependency {
                let mut items = modules.clone().flat_map(|module| self.items(module));
                if items.any(|item| item.tokens.has_word(&name)) {
                    let library = self.find_or_add_library(&self.packages[index])?;
                    self.crates[owner].libraries.insert(name, library);
                }
            }
        }
        Ok(())
    }

    fn find_or_add_library(&mut self, package: &'a Package) -> Outcome<usize> {
        let manifest = &package.manifest;
        for (index, known) in self.crates.iter().enumerate() {
            // The solution may be in the same package, but it is not that package's library.
            if index != SOLUTION && known.package.manifest.folder == manifest.folder {
                return Ok(index);
            }
        }
        self.add_crate(&manifest.library_file(), &manifest.edition(), package)
    }

    /// Adds an empty module, and returns its index.
    fn add_module(&mut self, owner: usize, parent: Option<usize>) -> usize {
        self.modules.push(Module { owner, parent, items: Vec::new() });
        self.modules.len() - 1
    }

    fn add_items(&mut self, module: usize, tokens: &[Token], place: &Place) -> Outcome<()> {
        let Package { features, manifest, .. } = self.crate_of(module).package;
        for mut item in split(tokens) {
            item.expand_cfg_attr(features);
            if item.is_disabled(features) {
                item.clear();
            } else if item.is("mod") {
                self.add_child(module, &mut item, place)?;
            } else if item.tokens.has(0, "include !") {
                if let Some(file) = place.included(item.tokens.inside(2), &manifest.folder) {
                    // The file's items take the place of the call, and get its comments.
                    let mut included = file.read()?;
                    included[0].before.insert_str(0, &item.tokens[0].before);
                    self.add_items(module, &included, &file)?;
                    continue;
                }
            } else if !item.is("macro_rules") {
                // A macro is left alone: its `include!` starts from the file that calls the macro.
                item.remove_disabled_members(features);
                item.tokens = place.expand_includes(&item.tokens, &manifest.folder)?;
            }
            self.modules[module].items.push(item);
        }
        Ok(())
    }

    /// Moves the contents of a `mod` item into a new module. The item keeps only `mod name {`.
    fn add_child(&mut self, parent: usize, item: &mut Item, place: &Place) -> Outcome<()> {
        let Body { tokens, place } = place.module_body(item)?;
        if tokens.has(0, "# ! [ cfg") {
            let features = &self.crate_of(parent).package.features;
            if evaluate_cfg(tokens.inside(4), features) == Some(false) {
                item.clear();
                return Ok(());
            }
        }

        item.tokens.truncate(item.keyword() + 2);
        item.tokens.push(Token { before: " ".into(), text: "{".into(), origin: None });
        item.remove_attribute("path");

        let child = self.add_module(self.owner(parent), Some(parent));
        item.child = Some(child);
        self.add_items(child, &tokens, &place)
    }
}

impl Crate<'_> {
    /// In edition 2015, `use a::b` and `::a::b` mean `crate::a::b`. The bundle has to say so.
    fn make_paths_explicit(&self, item: &mut Item) {
        if self.edition != "2015" {
            return;
        }
        item.prefix_paths(|path| self.implies_crate(path).then(|| "crate".into()));
    }

    /// Whether a path of edition 2015 starts at the crate's root, and does not say so.
    fn implies_crate(&self, path: &Mention) -> bool {
        let first = match path.root() {
            Some(first) if path.is_global() || path.is_import() => first.as_str(),
            _ => return false,
        };
        let is_explicit = matches!(first, "self" | "super" | "crate") || first.starts_with('$');
        let is_other_crate =
            STANDARD_CRATES.contains(&first) || self.package.dependencies.contains_key(first);
        !is_explicit && !is_other_crate
    }

    /// A bundled library is no longer a crate, so `extern crate name as alias;` becomes
    /// `use ::alias;`, and the alias becomes one more name of the library.
    fn replace_extern_crate(&mut self, item: &mut Item, own_index: usize) {
        if !item.is("extern crate") {
            return;
        }
        let keyword = item.keyword();
        let name = item.tokens.at(keyword + 2);
        let library = match self.libraries.get(name) {
            _ if name == "self" => own_index,
            Some(&library) => library,
            None => return,
        };
        let local_name = match item.tokens.at(keyword + 4) {
            "" | "_" => name.to_string(),
            alias => alias.to_string(),
        };

        item.tokens.truncate(keyword + 1);
        item.tokens[keyword].text = "use".into();
        item.tokens.extend(tokenize(&format!(" ::{local_name};")));

        if item.has_attribute("macro_use") {
            item.remove_attribute("macro_use");
            self.macro_sources.push(local_name.clone());
        }
        self.libraries.insert(local_name, library);
    }
}
