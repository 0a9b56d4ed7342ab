//! Decides which modules a solution needs. In doubt, a module stays.
//!
//! The search starts at the solution's root. A module is kept for one of three reasons:
//!
//! - A path in a kept module leads to it or through it.
//! - It contains a kept module.
//! - It has an effect although nothing names it. `effects` finds such modules.
//!
//! Each kept module can bring in more, so this repeats until nothing is added.

use crate::effects::has_effect;
use crate::items::Item;
use crate::load::SOLUTION_ROOT;
use crate::mentions::{mentions, Mention};
use crate::names::Names;
use crate::tokens::Tokens;
use std::collections::BTreeSet;

pub fn needed_modules(names: &Names) -> BTreeSet<usize> {
    let mut search = Search { names, kept: BTreeSet::new(), paths_in_macros: BTreeSet::new() };
    let mut wanted = vec![SOLUTION_ROOT];
    while !wanted.is_empty() {
        search.keep(wanted);
        wanted = search.needed_by_macros();
        wanted.extend(search.needed_for_effects());
    }
    search.kept
}

/// A `pub use` keeps no module by itself. It loses the names whose modules are left out.
pub fn is_reexport(module: usize, item: &Item) -> bool {
    if module == SOLUTION_ROOT || !item.is("use") {
        return false;
    }
    // `pub` or `pub(...)`
    matches!(item.tokens.previous(item.keyword()), "pub" | ")")
}

struct Search<'a> {
    names: &'a Names<'a>,
    kept: BTreeSet<usize>,
    /// A path in a macro takes its meaning from where the macro is called, which may be anywhere.
    paths_in_macros: BTreeSet<Mention>,
}

impl Search<'_> {
    /// Keeps these modules, their parents, and all that their paths lead to.
    fn keep(&mut self, mut wanted: Vec<usize>) {
        while let Some(module) = wanted.pop() {
            let is_new = self.kept.insert(module);
            if is_new {
                wanted.extend(self.names.program.modules[module].parent);
                for path in self.collect_paths(module) {
                    wanted.extend(self.names.needed_by(module, &path));
                }
            }
        }
    }

    /// The paths that a module uses. The paths in its macros are also added to `paths_in_macros`.
    fn collect_paths(&mut self, module: usize) -> BTreeSet<Mention> {
        let mut paths = BTreeSet::new();
        for item in self.names.program.items(module) {
            // `mod a;` is not a use of `a`.
            if item.child.is_some() || is_reexport(module, item) {
                continue;
            }
            let defines_macro = item.is("macro_rules");
            for path in mentions(&item.tokens) {
                // `$crate` means the same wherever the macro is called.
                if defines_macro && path.names[0] != "$crate" {
                    self.paths_in_macros.insert(path.clone());
                }
                paths.insert(path);
            }
        }
        paths
    }

    /// The modules, not kept yet, that a kept macro would need if some kept module called it.
    fn needed_by_macros(&self) -> Vec<usize> {
        let mut needed = Vec::new();
        for &caller in &self.kept {
            for path in &self.paths_in_macros {
                needed.extend(self.names.needed_by(caller, path));
            }
        }
        needed.retain(|module| !self.kept.contains(module));
        needed
    }

    /// The modules, not kept yet, that have an effect on the kept modules.
    fn needed_for_effects(&self) -> Vec<usize> {
        let program = self.names.program;
        let mut needed = Vec::new();
        for module in 0..program.modules.len() {
            // rustc does not load a crate that nothing names, so such a crate has no effect.
            let is_in_kept_crate = self.kept.contains(&program.crate_of(module).root);
            let is_candidate = is_in_kept_crate && !self.kept.contains(&module);
            if is_candidate && has_effect(self.names, module, &self.kept) {
                needed.push(module);
            }
        }
        needed
    }
}
