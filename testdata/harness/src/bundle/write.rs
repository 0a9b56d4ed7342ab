//! Writes the kept modules as one file, with the libraries inside one more module. Nothing is
//! indented, as that would change a string of several lines.

use crate::checks::{check_brackets, check_self_contained};
use crate::items::Item;
use crate::layout::Layout;
use crate::mentions::{mentions, Mention};
use crate::names::Names;
use crate::packages::Dependency;
use crate::prune::is_reexport;
use crate::tokens::{tokenize, Token, Tokens};
use crate::{macros, Outcome};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Bundle {
    pub tokens: Vec<Token>,
    /// A copy of the part that holds the libraries.
    pub libraries: Vec<Token>,
    /// Whether any library exports a macro.
    pub exports_macros: bool,
    /// The lines of a Cargo.toml for the registry crates that it uses, by name.
    pub registry: BTreeMap<String, String>,
}

struct Writer<'a> {
    names: &'a Names<'a>,
    layout: &'a Layout<'a>,
    /// Each `extern crate` of a library, which has to move to the root of the bundle.
    hoisted: BTreeSet<String>,
    bundle: Bundle,
}

pub fn write(names: &Names, layout: &Layout) -> Outcome<Bundle> {
    let exports_macros = layout.kept.iter().any(|&one| !macros::exported(layout, one).is_empty());
    let bundle = Bundle { exports_macros, ..Bundle::default() };
    let mut writer = Writer { names, layout, hoisted: BTreeSet::new(), bundle };
    Ok(Bundle { tokens: trim_start(writer.module(0)?), ..writer.bundle })
}

fn trim_start(mut tokens: Vec<Token>) -> Vec<Token> {
    for token in &mut tokens {
        token.before = token.before.trim_start().into();
        if !token.before.is_empty() || !token.text.is_empty() {
            break;
        }
    }
    tokens
}

impl Writer<'_> {
    fn module(&mut self, module: usize) -> Outcome<Vec<Token>> {
        let (mut tokens, items) = (Vec::new(), self.layout.program.items(module));
        // The libraries come last, unless the solution's own macros would then be in scope in them.
        let has_macro_use = |item: &Item| item.is("mod") && item.attribute("macro_use").is_some();
        let first_macro = items.iter().position(|item| item.is_macro() || has_macro_use(item));
        for (index, item) in items.iter().enumerate() {
            let mut item = self.pruned(module, item.clone())?;
            let starts_libraries = module == 0 && index == first_macro.unwrap_or(items.len() - 1);
            if starts_libraries && !self.layout.libraries.is_empty() {
                // A `//!` comment must come before every item.
                let before = &mut item.tokens[0].before;
                let docs = before.split_inclusive('\n').take_while(|line| !line.starts_with("///"));
                let docs: String = docs.collect();
                before.replace_range(..docs.len(), "\n");
                tokens.push(Token::verbatim(docs.trim_end()));
                self.bundle.libraries = self.libraries()?;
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

    fn libraries(&mut self) -> Outcome<Vec<Token>> {
        let (layout, mut tokens) = (self.layout, Vec::new());
        for (&name, &library) in &layout.libraries {
            let owner = &layout.program.crates[library];
            let ending = if library == 0 {
                format!("pub(crate) use crate as {name};\n")
            } else if layout.name_of(library) != name {
                format!("pub use self::{} as {name};\n", layout.name_of(library))
            } else if let Some(part) = owner.package.cargo_only_part() {
                return Err(format!(
                    "the library {name} has {part}, which a judge cannot run; \
                     copy the code that you need into a plain library"
                ));
            } else {
                tokens.push(Token::verbatim(&format!("pub mod {name} {{\n")));
                tokens.extend(trim_start(self.module(owner.root)?));
                "}\n".into()
            };
            tokens.push(Token::verbatim(&ending));
        }
        for own in layout.program.items(0).iter().filter(|item| item.is("extern crate")) {
            let ending = own.tokens[own.keyword() + 1..].source() + "\n";
            self.hoisted.retain(|line| !line.ends_with(&ending));
        }
        let hoisted: String = self.hoisted.iter().cloned().collect();
        let opening = format!("\n\n{hoisted}#[allow(unused)]\nmod {} {{\n", layout.wrapper);
        Ok([vec![Token::verbatim(&opening)], tokens, vec![Token::verbatim("}")]].concat())
    }

    /// Removes from an item whatever the bundle leaves out.
    fn pruned(&mut self, module: usize, mut item: Item) -> Outcome<Item> {
        let (kept, keyword) = (&self.layout.kept, item.keyword());
        let is_library_root = module != 0 && self.layout.program.modules[module].parent.is_none();
        let is_crate_attribute =
            item.tokens.has(0, "# ! [") && !matches!(item.tokens.at(3), "allow" | "cfg");
        if item.is("extern crate") {
            self.record_registry_crate(module, item.tokens.at(keyword + 2))?;
        }
        if item.child.map_or(is_library_root && is_crate_attribute, |child| !kept.contains(&child))
        {
            item.clear();
        } else if is_library_root && item.is("extern crate") && !item.is("extern crate std") {
            let owner = self.layout.program.modules[module].owner;
            item.tokens[0].before.clear();
            self.hoisted.insert(self.layout.relocate(&item.tokens, owner, owner).source() + "\n");
            item.clear();
        } else if is_reexport(module, &item) {
            let leaves = mentions(&item.tokens[keyword..]);
            let stays = |leaf: &&Mention| self.names.needed_by(module, leaf).is_subset(kept);
            let left = Vec::from_iter(leaves.iter().filter(stays).map(|leaf| leaf.as_import()));
            if left.is_empty() {
                item.clear();
            } else if left.len() < leaves.len() {
                item.tokens.truncate(keyword + 1);
                item.tokens.extend(tokenize(&format!(" {{{}}};", left.join(", "))));
            }
        }
        Ok(item)
    }

    fn item(&mut self, module: usize, mut item: Item) -> Outcome<Vec<Token>> {
        if item.child.is_none() {
            check_brackets(&item.tokens)?;
        }
        check_self_contained(&item.tokens)?;
        let (owner, keyword) = (self.layout.program.modules[module].owner, item.keyword());
        for name in mentions(&item.tokens).iter().filter_map(|path| path.root()) {
            self.record_registry_crate(module, name)?;
        }
        item.prefix_paths(|path| {
            let is_bundled = self.names.starts_with_library(module, path);
            is_bundled.then(|| format!("crate::{}", self.layout.wrapper))
        });
        // A macro that is no longer exported can be re-exported only within the crate.
        if self.bundle.exports_macros && item.is("use") && item.tokens.previous(keyword) == "pub" {
            item.tokens[keyword - 1].text += "(crate)";
        }
        match item.exported_macro().filter(|_| owner != 0) {
            Some(name) => macros::definition(self.layout, item.clone(), name, owner),
            None => Ok(self.layout.relocate(&item.tokens, owner, owner)),
        }
    }

    /// Records the crate that a path may start with, if it is not bundled.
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
            _ => Ok(()),
        }
    }
}
