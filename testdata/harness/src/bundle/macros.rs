//! A library's exported macros.
//!
//! `#[macro_export]` would put each of them at the root of the bundle, among the solution's names.
//! So the attribute is removed, and modules called `__macros` pass the macro up to the root of its
//! library, where its callers expect it:
//!
//! ```text
//! pub mod lib {
//!     mod io {
//!         macro_rules! input { ... }
//!         pub(crate) mod __macros { pub(crate) use input; }
//!     }
//!     pub(crate) mod __macros { pub(crate) use super::io::__macros::*; }
//!     pub(crate) use self::__macros::*;
//! }
//! ```

use crate::items::Item;
use crate::layout::Layout;
use crate::load::SOLUTION;
use crate::mentions::Mention;
use crate::tokens::{Token, Tokens};
use crate::Outcome;

/// A glob cannot import a macro with one of these names, as `std` has the same name.
const STANDARD_MACROS: [&str; 9] =
    ["assert", "assert_eq", "dbg", "eprint", "eprintln", "format", "print", "println", "vec"];
/// A `use` cannot import a macro with one of these names, as an attribute has the same name.
const ATTRIBUTES: [&str; 9] =
    ["allow", "cold", "deny", "expect", "ignore", "inline", "link", "path", "warn"];

/// A macro that a `use` cannot import is copied under this other name, and the copy is re-exported.
/// An old rustc needs a copy for the names of `std` too.
fn name_of_copy(name: &str) -> Option<String> {
    if ATTRIBUTES.contains(&name) || STANDARD_MACROS.contains(&name) {
        Some(format!("__{name}"))
    } else {
        None
    }
}

/// The macros that a library exports from a kept module and from the modules within it.
fn exported<'a>(layout: &Layout<'a>, module: usize) -> Vec<&'a str> {
    let mut names = Vec::new();
    if !layout.kept.contains(&module) || layout.program.owner(module) == SOLUTION {
        return names;
    }
    for item in layout.program.items(module) {
        if let Some(name) = item.exported_macro() {
            names.push(name);
        } else if let Some(child) = item.child {
            names.extend(exported(layout, child));
        }
    }
    names
}

pub fn exports_any(layout: &Layout, module: usize) -> bool {
    !exported(layout, module).is_empty()
}

/// The code in the bundle for the macro `name`, which the library `definer` exports.
pub fn definition(
    layout: &Layout,
    mut item: Item,
    name: &str,
    definer: usize,
) -> Outcome<Vec<Token>> {
    remove_export(&mut item);
    if let Some(other_name) = name_of_copy(name) {
        let mut copy = item.tokens.clone();
        copy[0].before = "\n".into();
        // macro_rules ! name
        copy[item.keyword() + 2].text = other_name;
        item.tokens.extend(copy);
    }

    // The bundle has one definition, so every caller must need the same code.
    let callers = calling_crates(layout, name);
    let first_caller = callers.first().copied().unwrap_or(SOLUTION);
    let code = layout.relocate_macro(&item.tokens, definer, first_caller);
    for &caller in callers.iter().skip(1) {
        if layout.relocate_macro(&item.tokens, definer, caller).source() != code.source() {
            return Err(format!(
                "`crate` or a feature in {name}! differs between its callers; \
                 write `$crate`, and test the feature outside the macro"
            ));
        }
    }
    Ok(code)
}

/// Removes `#[macro_export]`. With `local_inner_macros`, that attribute made each `helper!` in the
/// macro mean `$crate::helper!`, so now the macro has to say that.
fn remove_export(item: &mut Item) {
    let export = item.attribute("macro_export").unwrap_or_default();
    if export.has_word("local_inner_macros") {
        item.prefix_paths(|path| is_bare_call(path).then(|| "$crate".into()));
    }
    item.remove_attribute("macro_export");
}

fn is_bare_call(path: &Mention) -> bool {
    path.calls_macro && path.names.len() == 1 && path.names[0] != "macro_rules"
}

/// The crate of each kept module that calls a macro of this name.
fn calling_crates(layout: &Layout, name: &str) -> Vec<usize> {
    let call = format!("{name} !");
    let has_call = |item: &Item| (0..item.tokens.len()).any(|index| item.tokens.has(index, &call));

    let mut crates = Vec::new();
    for &module in &layout.kept {
        // A call in another exported macro is made by whichever crate calls that macro.
        let mut items = layout.program.items(module).iter();
        if items.any(|item| item.exported_macro().is_none() && has_call(item)) {
            crates.push(layout.program.owner(module));
        }
    }
    crates
}

/// The `__macros` that ends a module, or nothing if the module exports no macro.
pub fn exports(layout: &Layout, module: usize) -> String {
    if !exports_any(layout, module) {
        return String::new();
    }
    let program = layout.program;

    let mut code = "\npub(crate) mod __macros {\n".to_string();
    for item in program.items(module) {
        if let Some(path) = exported_path(layout, item) {
            // The `use` must exist only when the item does.
            for cfg in item.attributes("cfg") {
                let condition = layout.relocate(cfg.inside, program.owner(module));
                code += &format!("#[{}] ", condition.source());
            }
            code += &format!("pub(crate) use {path};\n");
        }
    }
    code += "}\n";

    if module == program.crate_of(module).root {
        code += "pub(crate) use self::__macros::*;\n";
    }
    code
}

/// What `__macros` imports for an item: one macro, or all the macros of an inner module.
fn exported_path(layout: &Layout, item: &Item) -> Option<String> {
    if let Some(name) = item.exported_macro() {
        return Some(match name_of_copy(name) {
            Some(copy) => format!("{copy} as {name}"),
            None => name.into(),
        });
    }
    if exports_any(layout, item.child?) {
        Some(format!("super::{}::__macros::*", item.module_name()))
    } else {
        None
    }
}

/// The imports that replace, in each module, its crate's `#[macro_use] extern crate`.
pub fn imports(layout: &Layout, module: usize) -> String {
    let owner = layout.program.crate_of(module);
    let mut code = String::new();
    for library_name in &owner.macro_sources {
        let library = owner.libraries[library_name];
        let macros = exported(layout, layout.program.crates[library].root);
        if macros.is_empty() {
            continue;
        }

        let mut names = STANDARD_MACROS.to_vec();
        names.retain(|name| macros.contains(name));
        names.push("*");
        let list = names.join(", ");
        let path = layout.path_of(library);
        code += &format!("\n#[allow(unused_imports)]\nuse {path}::__macros::{{{list}}};\n");
    }
    code
}
