//! A library's exported macros. `#[macro_export]` would put each at the root of the bundle, among
//! the solution's names. So it is removed, and modules called `__macros` re-export the macro up to
//! the root of its library.

use crate::items::Item;
use crate::layout::Layout;
use crate::tokens::{Token, Tokens};
use crate::Outcome;

/// A glob cannot import a macro with one of these names, as `std` has the same name.
const STANDARD: &str = "assert assert_eq dbg eprint eprintln format print println vec";
/// A `use` cannot import a macro with one of these names, as an attribute has the same name.
const ATTRIBUTES: [&str; 9] =
    ["allow", "cold", "deny", "expect", "ignore", "inline", "link", "path", "warn"];

/// Such a macro is copied under another name, and that copy is re-exported. An old rustc needs this
/// for `std`'s names too.
fn needs_alias(name: &str) -> bool {
    ATTRIBUTES.contains(&name) || STANDARD.split(' ').any(|standard| standard == name)
}

/// The macros that a library exports from a kept module and from the modules within it.
pub fn exported<'a>(layout: &Layout<'a>, module: usize) -> Vec<&'a str> {
    if !layout.kept.contains(&module) || layout.program.modules[module].owner == 0 {
        return Vec::new();
    }
    let items = layout.program.items(module).iter();
    let inner = items.clone().filter_map(|item| item.child).flat_map(|one| exported(layout, one));
    items.filter_map(Item::exported_macro).chain(inner).collect()
}

/// The text of an exported macro, in which `crate` and features are those of its caller.
pub fn definition(
    layout: &Layout,
    mut item: Item,
    name: &str,
    defined_in: usize,
) -> Outcome<Vec<Token>> {
    if item.attribute("macro_export").map_or(false, |inside| inside.has_word("local_inner_macros"))
    {
        item.prefix_paths(|path| {
            let is_bare = path.names.len() == 1 && path.names[0] != "macro_rules";
            (path.calls_macro && is_bare).then(|| "$crate".into())
        });
    }
    item.remove_attribute("macro_export");
    if needs_alias(name) {
        let mut copy = item.tokens.clone();
        copy[0].before = "\n".into();
        copy[item.keyword() + 2].text = format!("__{name}");
        item.tokens.extend(copy);
    }
    let call = format!("{name} !");
    let calls = |item: &Item| {
        item.exported_macro().is_none()
            && (0..item.tokens.len()).any(|at| item.tokens.has(at, &call))
    };
    let modules = layout.kept.iter().map(|&module| &layout.program.modules[module]);
    let callers = modules.filter(|module| module.items.iter().any(calls));
    let mut texts = callers.map(|caller| layout.relocate(&item.tokens, defined_in, caller.owner));
    let text = texts.next().unwrap_or_else(|| layout.relocate(&item.tokens, defined_in, 0));
    if texts.any(|other| other.source() != text.source()) {
        return Err(format!(
            "`crate` or a feature in {name}! differs between its callers; \
             write `$crate`, and test the feature outside the macro"
        ));
    }
    Ok(text)
}

/// The `__macros` that ends a module.
pub fn exports(layout: &Layout, module: usize) -> String {
    if exported(layout, module).is_empty() {
        return String::new();
    }
    let (mut text, module) = (String::new(), &layout.program.modules[module]);
    for item in &module.items {
        let path = match (item.exported_macro(), item.child) {
            (Some(name), _) if needs_alias(name) => format!("__{name} as {name}"),
            (Some(name), _) => name.to_string(),
            (_, Some(child)) if !exported(layout, child).is_empty() => {
                format!("super::{}::__macros::*", item.tokens.at(item.keyword() + 1))
            }
            _ => continue,
        };
        for cfg in item.attributes("cfg") {
            let condition = cfg.inside;
            text +=
                &format!("#[{}] ", layout.relocate(condition, module.owner, module.owner).source());
        }
        text += &format!("pub(crate) use {path};\n");
    }
    let at_root = if module.parent.is_none() { "pub(crate) use self::__macros::*;\n" } else { "" };
    format!("\npub(crate) mod __macros {{\n{text}}}\n{at_root}")
}

/// The imports that replace, in each module, its crate's `#[macro_use] extern crate`.
pub fn imports(layout: &Layout, module: usize) -> String {
    let (owner, mut text) = (layout.program.crate_of(module), String::new());
    for library in owner.macro_sources.iter().map(|name| owner.libraries[name]) {
        let macros = exported(layout, layout.program.crates[library].root);
        if !macros.is_empty() {
            let names = STANDARD.split(' ').filter(|name| macros.contains(name)).chain(["*"]);
            let (path, names) = (layout.path_of(library), Vec::from_iter(names).join(", "));
            text += &format!("\n#[allow(unused_imports)]\nuse {path}::__macros::{{{names}}};\n");
        }
    }
    text
}
