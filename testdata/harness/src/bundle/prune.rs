//! Decides which modules a solution needs. In doubt, a module stays.

use crate::items::Item;
use crate::load::SOLUTION_ROOT;
use crate::mentions::{mentions, Mention};
use crate::names::Names;
use crate::scopes::{Kind, Target};
use crate::tokens::{Token, Tokens};
use std::collections::BTreeSet;

/// An item with one of these attributes affects the program even if nothing names it.
const GLOBAL_ATTRIBUTES: [&str; 4] =
    ["global_allocator", "no_mangle", "export_name", "link_section"];

pub fn needed_modules(names: &Names) -> BTreeSet<usize> {
    let modules = &names.program.modules;
    let (mut kept, mut wanted) = (BTreeSet::new(), vec![SOLUTION_ROOT]);
    // A path in a macro takes its meaning from where the macro is called, which may be anywhere.
    let mut in_macros = BTreeSet::new();
    loop {
        while let Some(module) = wanted.pop() {
            if !kept.insert(module) {
                continue;
            }
            wanted.extend(modules[module].parent);
            let mut own = BTreeSet::new();
            for item in modules[module].items.iter().filter(|item| !is_reexport(module, item)) {
                let found = mentions(&item.tokens).into_iter();
                for mention in found.filter(|_| item.child.is_none()) {
                    if item.is("macro_rules") && mention.names[0] != "$crate" {
                        in_macros.insert(mention.clone());
                    }
                    own.insert(mention);
                }
            }
            wanted.extend(own.iter().flat_map(|mention| needs(names, module, mention)));
        }
        for &module in &kept {
            wanted.extend(in_macros.iter().flat_map(|mention| needs(names, module, mention)));
        }
        let candidates = (0..modules.len()).filter(|module| !kept.contains(module));
        let candidates =
            candidates.filter(|&module| kept.contains(&names.program.crate_of(module).root));
        wanted.extend(candidates.filter(|&module| has_effect(names, module, &kept)));
        wanted.retain(|module| !kept.contains(module));
        if wanted.is_empty() {
            return kept;
        }
    }
}

/// A `pub use` keeps no module by itself. It loses the names whose modules are left out.
pub fn is_reexport(module: usize, item: &Item) -> bool {
    module != SOLUTION_ROOT
        && item.is("use")
        && matches!(item.tokens.previous(item.keyword()), "pub" | ")")
}

/// The modules that a path in a module depends on.
pub fn needs(names: &Names, module: usize, mention: &Mention) -> BTreeSet<usize> {
    let (program, mut needed) = (names.program, names.resolve(module, mention).modules);
    if mention.names.len() > 1 || !mention.calls_macro && mention.binds.is_none() {
        return needed;
    }
    // `#[macro_use]` makes macros visible without a path.
    let (name, owner) = (&mention.names[0], program.modules[module].owner);
    for source in &program.crates[owner].macro_sources {
        let path = vec![String::new(), source.clone(), name.clone()];
        let path = Mention { names: path, ..Mention::default() };
        needed.extend(names.resolve(module, &path).modules);
    }
    let modules = program.modules.iter().filter(|other| other.owner == owner);
    let items = modules.flat_map(|other| &other.items);
    for (item, child) in items.filter_map(|item| Some((item, item.child?))) {
        let inner = &program.modules[child].items;
        let has_macro_use = item.attribute("macro_use").is_some()
            || inner.iter().any(|item| item.tokens.has(0, "# ! [ macro_use"));
        if has_macro_use && inner.iter().any(|item| item.is(&format!("macro_rules ! {name}"))) {
            needed.insert(child);
        }
    }
    needed
}

/// Whether a module that nothing names can still change the program: above all, by an `impl` whose
/// trait and types are all kept.
fn has_effect(names: &Names, module: usize, kept: &BTreeSet<usize>) -> bool {
    let targets = |tokens: &[Token], generics: &[Token]| -> Vec<BTreeSet<Target>> {
        let paths = mentions(tokens).into_iter();
        let paths = paths.filter(|path| !path.is_method() && !generics.has_word(&path.names[0]));
        paths.map(|path| names.resolve(module, &path).targets).collect()
    };
    // `None` for a path that names no bundled type or trait.
    let is_kept = |targets: &BTreeSet<Target>| {
        let types = targets.iter().filter(|target| target.kind == Kind::Type);
        types.map(|target| kept.contains(&target.module)).max()
    };
    let may_be_kept = |targets: &BTreeSet<Target>| {
        is_kept(targets) == Some(true) || targets.iter().any(|target| target.kind == Kind::Alias)
    };
    names.program.items(module).iter().filter(|item| !item.is("macro_rules")).any(|item| {
        let is_effective = |(generics, header)| {
            let all_kept = targets(header, generics).iter().filter_map(is_kept).min();
            // If an `impl` in a macro names no type, the macro's arguments give the types.
            all_kept.unwrap_or_else(|| {
                !item.is_macro() || targets(&item.tokens, &[]).iter().any(may_be_kept)
            })
        };
        GLOBAL_ATTRIBUTES.iter().any(|word| item.tokens.has_word(word))
            || with_macros(names, module, item).into_iter().flat_map(impl_headers).any(is_effective)
    })
}

/// An item's tokens and, if it calls a macro, the tokens of each macro that the call may expand.
fn with_macros<'a>(names: &Names<'a>, module: usize, item: &'a Item) -> Vec<&'a [Token]> {
    let (mut all, mut next) = (vec![&item.tokens[..]], 0);
    while item.is_macro() && next < all.len() {
        for call in mentions(all[next]).into_iter().filter(|one| one.calls_macro) {
            let definition = format!("macro_rules ! {}", call.names[call.names.len() - 1]);
            let homes = names.program.ancestors(module).chain(needs(names, module, &call));
            for other in homes.flat_map(|home| names.program.items(home)) {
                let is_new = !all.iter().any(|&known| std::ptr::eq(known, &other.tokens[..]));
                if is_new && other.is(&definition) {
                    all.push(&other.tokens);
                }
            }
        }
        next += 1;
    }
    all
}

/// The generic parameters of each `impl` block, and the trait and type that follow them.
pub fn impl_headers(tokens: &[Token]) -> impl Iterator<Item = (&[Token], &[Token])> {
    let starts_item = |index: usize| {
        matches!(tokens.previous(index), "" | ";" | "{" | "}" | "]" | "unsafe" | "*" | "+")
            || tokens.has(index.saturating_sub(2), "$ (")
    };
    let starts =
        (0..tokens.len()).filter(move |&index| tokens.at(index) == "impl" && starts_item(index));
    starts.map(|start| {
        let header = &tokens[start + 1..tokens.seek(start, &["{", "where"]).min(tokens.len())];
        let mut depth = 0;
        let generics = header.iter().take_while(|token| {
            depth += i32::from(token.text == "<") - i32::from(token.text == ">");
            depth > 0
        });
        header.split_at(generics.count())
    })
}
