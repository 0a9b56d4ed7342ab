//! Writes the kept modules as one file, with the libraries inside one more module:
//!
//! ```text
//! use crate::bundled::lib::gcd;
//! fn main() { ... }
//!
//! #[allow(unused)]
//! mod bundled {
//! pub mod lib { ... }
//! }
//! ```
//!
//! Nothing is indented, as that would change a string of several lines.

use crate::checks::{
    check_brackets, check_features_are_named, check_no_feature_is_passed, check_self_contained,
};
use crate::items::Item;
use crate::layout::Layout;
use crate::load::{SOLUTION, SOLUTION_ROOT};
use crate::mentions::mentions;
use crate::names::Names;
use crate::packages::Dependency;
use crate::prune::is_reexport;
use crate::tokens::{has_open_comment, tokenize, Token, Tokens};
use crate::{macros, Outcome};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Bundle {
    pub tokens: Vec<Token>,
    /// A copy of the part that holds the libraries.
    pub libraries: Vec<Token>,
    /// Whether any library exports a macro.
    pub exports_macros: bool,
    /// The lines of a Cargo.toml for the registry crates that the bundle uses, by name.
    pub registry: BTreeMap<String, String>,
}

struct Writer<'a> {
    names: &'a Names<'a>,
    layout: &'a Layout<'a>,
    /// The `extern crate` lines of the libraries. They work only at the root of the bundle.
    extern_crates: BTreeSet<String>,
    bundle: Bundle,
}

pub fn write(names: &Names, layout: &Layout) -> Outcome<Bundle> {
    let exports_macros = layout.kept.iter().any(|&module| macros::exports_any(layout, module));
    let bundle = Bundle { exports_macros, ..Bundle::default() };
    let mut writer = Writer { names, layout, extern_crates: BTreeSet::new(), bundle };

    let tokens = trim_start(writer.module(SOLUTION_ROOT)?);
    Ok(Bundle { tokens, ..writer.bundle })
}

impl Writer<'_> {
    /// The code inside a module. For the solution's root, that is the whole bundle.
    fn module(&mut self, module: usize) -> Outcome<Vec<Token>> {
        let items = self.layout.program.items(module);
        let holds_libraries = module == SOLUTION_ROOT && !self.layout.libraries.is_empty();
        let libraries_index = holds_libraries.then(|| item_after_libraries(items));

        let mut tokens = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let mut item = item.clone();
            self.prune(module, &mut item)?;

            if libraries_index == Some(index) {
                // A `//!` comment must come before every item.
                tokens.push(take_comments_before_docs(&mut item));
                self.bundle.libraries = self.wrapped_libraries()?;
                tokens.extend_from_slice(&self.bundle.libraries);
            }

            let child = item.child;
            tokens.extend(self.item(module, item)?);
            if let Some(child) = child {
                tokens.extend(self.module(child)?);
                tokens.push(Token::verbatim("}"));
            }
        }

        tokens.push(Token::verbatim(&macros::imports(self.layout, module)));
        tokens.push(Token::verbatim(&macros::exports(self.layout, module)));
        Ok(tokens)
    }

    /// `mod bundled`, after the `extern crate` lines that the libraries need.
    fn wrapped_libraries(&mut self) -> Outcome<Vec<Token>> {
        // Those lines are found while the libraries are written.
        let mut libraries = Vec::new();
        for (name, &library) in &self.layout.libraries {
            libraries.extend(self.library(name, library)?);
        }

        let extern_crates = self.missing_extern_crates();
        let wrapper = &self.layout.wrapper;
        let opening = format!("\n\n{extern_crates}#[allow(unused)]\nmod {wrapper} {{\n");

        let mut tokens = vec![Token::verbatim(&opening)];
        tokens.extend(libraries);
        tokens.push(Token::verbatim("}"));
        Ok(tokens)
    }

    /// A library's module, or an alias if `name` is only another name for some module.
    fn library(&mut self, name: &str, library: usize) -> Outcome<Vec<Token>> {
        // Such a name comes from `extern crate self as name`.
        if library == SOLUTION {
            return Ok(vec![Token::verbatim(&format!("pub(crate) use crate as {name};\n"))]);
        }
        let module_name = self.layout.name_of(library);
        if name != module_name {
            return Ok(vec![Token::verbatim(&format!("pub use self::{module_name} as {name};\n"))]);
        }

        let library = &self.layout.program.crates[library];
        if let Some(part) = library.package.cargo_only_part() {
            return Err(format!(
                "the library {name} has {part}, which a judge cannot run; \
                 copy the code that you need into a plain library"
            ));
        }
        let mut tokens = vec![Token::verbatim(&format!("pub mod {name} {{\n"))];
        tokens.extend(trim_start(self.module(library.root)?));
        tokens.push(Token::verbatim("}\n"));
        Ok(tokens)
    }

    /// The libraries' `extern crate` lines, without the lines that the solution has already.
    fn missing_extern_crates(&self) -> String {
        let mut lines = self.extern_crates.clone();
        for item in self.layout.program.items(SOLUTION_ROOT) {
            if item.is("extern crate") {
                let ending = item.tokens[item.keyword() + 1..].source() + "\n";
                lines.retain(|line| !line.ends_with(&ending));
            }
        }
        lines.into_iter().collect()
    }

    /// Removes from an item whatever the bundle leaves out, or has in another place.
    fn prune(&mut self, module: usize, item: &mut Item) -> Outcome<()> {
        let program = self.layout.program;
        let is_library_root = module != SOLUTION_ROOT && module == program.crate_of(module).root;

        if let Some(child) = item.child {
            if !self.layout.kept.contains(&child) {
                item.clear();
            }
        } else if is_library_root && is_crate_setting(item) {
            item.clear();
        } else if item.is("extern crate") {
            let name = item.tokens.at(item.keyword() + 2);
            self.record_registry_crate(module, name)?;
            // The root of the bundle has `std` already.
            if is_library_root && name != "std" {
                self.move_extern_crate(item, program.owner(module));
            }
        } else if is_reexport(module, item) {
            self.prune_reexport(module, item);
        }
        Ok(())
    }

    /// Moves an `extern crate` of a library to the root of the bundle.
    fn move_extern_crate(&mut self, item: &mut Item, library: usize) {
        item.tokens[0].before.clear();
        let line = self.layout.relocate(&item.tokens, library).source() + "\n";
        self.extern_crates.insert(line);
        item.clear();
    }

    /// Removes from a `pub use` each path that needs a module that is left out.
    fn prune_reexport(&self, module: usize, item: &mut Item) {
        let keyword = item.keyword();
        let paths = mentions(&item.tokens[keyword..]);
        let mut kept_paths = Vec::new();
        for path in &paths {
            if self.names.needed_by(module, path).is_subset(&self.layout.kept) {
                kept_paths.push(path.as_import());
            }
        }

        if kept_paths.is_empty() {
            item.clear();
        } else if kept_paths.len() < paths.len() {
            let list = kept_paths.join(", ");
            item.tokens.truncate(keyword + 1);
            item.tokens.extend(tokenize(&format!(" {{{list}}};")));
        }
    }

    /// An item's code in the bundle. For a module, the code ends with the opening brace.
    fn item(&mut self, module: usize, mut item: Item) -> Outcome<Vec<Token>> {
        if item.child.is_none() {
            check_brackets(&item.tokens)?;
        }
        check_self_contained(&item.tokens)?;
        check_features_are_named(&item.tokens)?;
        for path in mentions(&item.tokens) {
            if let Some(name) = path.root() {
                self.record_registry_crate(module, name)?;
            }
        }

        let keyword = item.keyword();
        item.prefix_paths(|path| {
            let is_bundled = self.names.starts_with_library(module, path);
            is_bundled.then(|| format!("crate::{}", self.layout.wrapper))
        });
        // A macro that is no longer exported can be re-exported only within the crate.
        let is_public_use = item.is("use") && item.tokens.previous(keyword) == "pub";
        if is_public_use && self.bundle.exports_macros {
            item.tokens[keyword - 1].text += "(crate)";
        }

        let owner = self.layout.program.owner(module);
        let code = match item.exported_macro() {
            Some(name) if owner != SOLUTION => {
                macros::definition(self.layout, item.clone(), name, owner)?
            }
            _ => self.layout.relocate(&item.tokens, owner),
        };
        check_no_feature_is_passed(&code, self.layout.program)?;
        Ok(code)
    }

    /// Records that the bundle uses the crate `name`, if that is a dependency from a registry.
    fn record_registry_crate(&mut self, module: usize, name: &str) -> Outcome<()> {
        match self.layout.program.crate_of(module).package.dependencies.get(name) {
            Some(Dependency::Registry(line)) => {
                self.bundle.registry.entry(name.into()).or_insert_with(|| line.clone());
                Ok(())
            }
            Some(Dependency::Patched) => Err(format!(
                "{name} is replaced by a path in [patch], which is not followed; give that path in \
                 [dependencies] instead"
            )),
            Some(Dependency::Path(_)) | None => Ok(()),
        }
    }
}

/// The index of the solution's item that the libraries are written in front of.
///
/// The libraries come last, unless the solution's own macros would then be in scope in them. The
/// last item has no code: it holds the comments at the end of the file.
fn item_after_libraries(items: &[Item]) -> usize {
    let may_define_macro =
        |item: &Item| item.is_macro() || (item.is("mod") && item.has_attribute("macro_use"));
    items.iter().position(may_define_macro).unwrap_or(items.len() - 1)
}

/// Takes the comments in front of an item, up to the item's own `///` comment.
fn take_comments_before_docs(item: &mut Item) -> Token {
    let before = &mut item.tokens[0].before;
    let mut comments = String::new();
    for line in before.split_inclusive('\n') {
        if line.starts_with("///") && !has_open_comment(&comments) {
            break;
        }
        comments += line;
    }
    before.replace_range(..comments.len(), "\n");
    Token::verbatim(comments.trim_end())
}

/// Whether an item is like `#![no_std]`. Only `allow` and `cfg` stay when a crate becomes a module.
fn is_crate_setting(item: &Item) -> bool {
    item.tokens.has(0, "# ! [") && !matches!(item.tokens.at(3), "allow" | "cfg")
}

/// Removes the white space at the start. Each item that was left out may hold some of that space.
fn trim_start(mut tokens: Vec<Token>) -> Vec<Token> {
    for token in &mut tokens {
        token.before = token.before.trim_start().into();
        if !token.before.is_empty() || !token.text.is_empty() {
            break;
        }
    }
    tokens
}
