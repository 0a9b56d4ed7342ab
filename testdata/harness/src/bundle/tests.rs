//! The bundler as a whole, on small projects. tests/run_tests/bundle/ also compiles its bundles.

use crate::manifest::resolve_folder;
use crate::tokens::Tokens;
use crate::write::Bundle;
use crate::{join, Keep, Outcome};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

const APP: &str = "[package]\nname = 'app'\n[dependencies]\nlib.path = 'lib'\n";
const LIB: &str = "[package]\nname = 'lib'\nedition = '2021'\n";

/// Bundles the first of these files, in a package that depends on the package in lib/. Each file is
/// a path and its text.
fn bundle_files(files: &[(&str, &str)]) -> Outcome<Bundle> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!("bundle-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let root = env::temp_dir().join(name);

    let usual = [("Cargo.toml", APP), ("lib/Cargo.toml", LIB), ("lib/src/lib.rs", "")];
    for (path, text) in usual.iter().chain(files) {
        let file = root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    let (solution, _) = files[0];
    let outcome = join(&resolve_folder(&root.join(solution)), "2021", Keep::NeededModules);
    fs::remove_dir_all(root).unwrap();
    outcome
}

fn source_of_files(files: &[(&str, &str)]) -> String {
    bundle_files(files).unwrap().tokens.source()
}

/// The bundle of a solution and a library that have one file each.
fn source(main: &str, lib: &str) -> String {
    source_of_files(&[("main.rs", main), ("lib/src/lib.rs", lib)])
}

/// Whether the library's module `m` is in the bundle when `main` has this body.
fn keeps_m(main_body: &str, lib: &str) -> bool {
    source(&format!("use lib::*; fn main() {{ {main_body} }}"), lib).contains("mod m {")
}

#[track_caller]
fn assert_refused(main: &str, other_files: &[(&str, &str)], cause: &str) {
    let files = [&[("main.rs", main)], other_files].concat();
    let error = bundle_files(&files).err().expect("the bundle is refused");
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_solution_of_one_file_is_left_as_it_is() {
    let main = "//! lib::a\n\
                #![allow(x)]\n\
                pub use a::*;\n\
                pub(crate) mod a { fn f() { crate::g(lib, $crate::h) } }\n";
    assert_eq!(source(main, "pub mod a {}"), main);
}

#[test]
fn a_library_follows_the_solution_and_loses_only_what_is_not_needed() {
    let lib = "\
//! Mine.
#![no_std]

/// Of a.
pub mod a {}
// Of b.
pub mod b { pub fn f() {} }
pub use {a::*, b::{self as c, f, *}};
";
    let expected = "\
use crate::bundled::lib::f;

#[allow(unused)]
mod bundled {
pub mod lib {
//! Mine.

// Of b.
pub mod b { pub fn f() {} }
pub use {b as c, b::f, b::*};
}
}
";
    assert_eq!(source("use lib::f;", lib), expected);
}

#[test]
fn what_is_left_out_leaves_no_comment_open_and_no_docs_behind() {
    assert_eq!(source("// A.\n#[test] fn a() {} fn b() {}", ""), "// A.\n fn b() {}\n");
    assert_eq!(source("fn b() {}\n/// A.\n\n#[test] fn a() {}", ""), "fn b() {}\n");
    assert_eq!(source("/* A.\n\nB. */ #[test] fn a() {} fn b() {}", ""), "fn b() {}\n");
}

#[test]
fn the_libraries_come_after_the_docs_and_before_the_solutions_macros() {
    for first in ["lib::m!(lib::A);", "#[macro_use] mod m {} use m::*; use lib::A;"] {
        let text = source(&format!("//! Docs.\n{first}"), "");
        assert!(text.starts_with("//! Docs.\n\n#[allow(unused)]\nmod bundled {"), "{text}");
        assert!(text.contains("bundled::lib::A"), "{text}");
    }
}

#[test]
fn a_module_stays_if_it_may_define_a_name_that_is_used() {
    assert!(!keeps_m("let m = 1;", "pub mod m {}"));
    assert!(keeps_m("A", "pub use m::*; mod m { make!(A); }"));
    assert!(!keeps_m("u8", "pub use m::*; mod m { make!(u8); }"));
    assert!(keeps_m("A", "pub use m::*; mod m { thread_local! { pub static A: B = B; } }"));
    assert!(!keeps_m("B", "pub use m::*; mod m { thread_local! { pub static A: B = B; } }"));
    let lib = "pub use m::*; mod m { pub(crate) fn f() {} pub fn g() { fn f() {} } }";
    assert!(!keeps_m("f", lib));
    assert!(keeps_m("f", "pub use m::*; mod m { extern \"C\" { pub fn f(); } }"));
    let lib = "pub use m::*; mod m { unsafe impl A for B { fn f() {} } struct B; }";
    assert!(!keeps_m("f", lib));
    assert!(keeps_m("A", "pub use m::A; mod m { make_a!(); }"));
    assert!(keeps_m("a::f", "pub use m::*; mod m { make! { fn g() {} pub mod a {} } }"));
}

#[test]
fn a_module_stays_if_a_path_goes_through_it() {
    assert!(keeps_m("", "mod a { pub fn f() { self::super::m::g() } } use a::f; mod m {}"));
    let lib = "use n::*; mod n { pub(crate) use crate::m::*; }
               mod m { pub(crate) struct A; } type B = A;";
    assert!(keeps_m("", lib));
    assert!(!keeps_m("", "mod m { pub struct A; } mod n { pub use crate::m::A; }"));
    assert!(keeps_m("f", "pub use m::*; mod m { pub use crate::*; pub fn f() {} }"));
    let lib = "pub use n::*; mod n { pub fn g() { use crate::m::f; } } mod m { pub fn f() {} }";
    assert!(!keeps_m("f", lib));
}

#[test]
fn a_trait_stays_if_one_of_its_methods_may_be_called() {
    assert!(!keeps_m("A::new()", "pub use m::T; mod m { pub trait T { fn new(); } }"));
    assert!(keeps_m("A::zero()", "pub use m::*; mod m { pub trait T { fn zero(); } }"));
    let lib = "pub use m::U; mod m { pub trait T { fn zero(); } pub trait U {} }";
    assert!(!keeps_m("a.zero()", lib));
}

#[test]
fn a_module_stays_for_a_macro() {
    let lib = "pub use m::*; mod m { pub fn f() {} } macro_rules! call { () => { f() } }";
    assert!(keeps_m("", lib));
    assert!(keeps_m("", "mod m { #![macro_use] macro_rules! a {} } a!();"));
    assert!(!keeps_m("", "#[macro_use] mod m { macro_rules! a {} } fn f(a: u8) {}"));
    assert!(!keeps_m("", "mod m { macro_rules! a {} } a!();"));
    assert!(keeps_m("", "#[macro_use] mod m { macro_rules! a {} } use a as b;"));
}

#[test]
fn a_module_that_nothing_names_stays_if_it_has_an_effect() {
    assert!(keeps_m("", "mod m { #[global_allocator] static A: B = B; }"));
    assert!(keeps_m("", "struct A; mod m { const _: () = { impl super::A {} }; }"));
    assert!(!keeps_m("", "struct A; mod m { fn f(_: impl Into<super::A>) {} }"));
    let lib = "trait A {} mod m { struct T; trait B {} impl<T: B> crate::A for T {} }";
    assert!(keeps_m("", lib));
    assert!(!keeps_m("", "trait A {} mod m { struct B<T>(T); impl<T> crate::A for B<T> {} }"));
    assert!(keeps_m("", "trait A {} mod m { trait B { type A; } impl crate::A for u8 {} }"));
}

#[test]
fn an_impl_in_a_macro_has_an_effect_where_the_macro_is_called() {
    let lib = "struct A; mod m { macro_rules! a { () => { $(impl $t {})* } } a!(super::A); }";
    assert!(keeps_m("", lib));
    let lib = "struct A;
               mod m { macro_rules! a { () => { b!(); } }
                       macro_rules! b { () => { a!(); impl crate::A {} } } a!(); }";
    assert!(keeps_m("", lib));
    let lib = "struct A;
               mod m { type B = crate::A; macro_rules! a { () => { impl $t {} } } a!(B); }";
    assert!(keeps_m("", lib));
    let lib = "struct A; mod m { macro_rules! a { () => { $(b)* impl crate::A {} } } a!(); }";
    assert!(keeps_m("", lib));
}

#[test]
fn a_broken_module_is_refused_by_name() {
    assert_refused("mod gone;", &[], "main.rs:1: `mod gone` is not found: cannot read");
    assert_refused("mod open {", &[], "`mod open` is not closed");
    assert_refused("impl A(", &[], "this `(` has no matching bracket");

    let main = "mod a; use a::*;";
    assert_refused(main, &[("a.rs", "\nfn f() {")], "a.rs:2: this `{` has no matching bracket");
    assert_refused(main, &[("a.rs", "fn f() {}\n\n}")], "a.rs:3: this `}` has no matching bracket");
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    assert_refused("#[path = \"main.rs\"] mod again;", &[], "main.rs includes itself");
    assert_refused("include!(\"main.rs\");", &[], "main.rs includes itself");

    let main = "const A: u8 = include!(\"a\");";
    assert_refused(main, &[("a", "include!(\"a\")")], "a includes itself");
}

#[test]
fn a_file_that_cannot_be_followed_is_refused_by_name() {
    let files = [("a.rs", ""), ("a", "")];
    for (main, cause) in [
        ("#[cfg_attr(unix, path = \"b.rs\")] mod a;", "has its path in a cfg_attr"),
        ("fn f() { #[path = \"/a.rs\"] mod a; }", "`mod a;` is in a function or a macro"),
        ("const A: B = include_str!(\"gone\");", "`include_str!(\"gone\")` names no file"),
        ("const A: B = include_str!(env!(\"a\"));", "names no file"),
        ("macro_rules! m { () => { include!(\"a\") } }", "or is in a macro"),
    ] {
        assert_refused(main, &files, cause);
    }
}

#[test]
fn a_variable_that_a_judge_does_not_set_is_refused() {
    assert_refused("const A: B = env!(\"HOME\");", &[], "`env!(\"HOME\")` needs a variable");
    assert_refused("const A: B = option_env!(\"CARGO_PKG_NAME\");", &[], "needs a variable");

    let harmless = "fn f(env: u8) { option_env!(\"ONLINE_JUDGE\"); env != include }\n";
    assert_eq!(source(harmless, ""), harmless);
}

#[test]
fn a_feature_that_a_macros_argument_names_is_refused() {
    let define = |body: &str| format!("macro_rules! m {{ ($f:literal) => {{ {body} }} }}\n");
    for body in ["cfg!(feature = $f)", "#[cfg(not(feature = $f))]", "#[cfg_attr(feature = $f, a)]"]
    {
        assert_refused(&define(body), &[], "main.rs:1: `feature = $f` takes its feature from");
    }

    let harmless = define("let cfg = 1; let feature = $f;");
    assert_eq!(source(&harmless, ""), harmless);
}

#[test]
fn a_feature_that_is_on_is_refused_as_a_macros_argument() {
    let manifest = format!("{LIB}[features]\ndefault = ['on']\n");
    let with_lib = |lib| [("lib/Cargo.toml", manifest.as_str()), ("lib/src/lib.rs", lib)];
    for lib in [
        r#"m!(feature = "on");"#,
        r#"m! { not(feature = "on") => a }"#,
        r#"#[macro_export] macro_rules! a { () => { m![unix, feature = "on"] } }"#,
    ] {
        let cause = r#"lib.rs:1: `feature = "on"` is passed to a macro"#;
        assert_refused("use lib::*;", &with_lib(lib), cause);
    }

    let apart = r#"m!(feature, "on");"#;
    assert_refused("use lib::*;", &with_lib(apart), r#"`feature, "on"` is passed to a macro"#);
    let passed_on = "macro_rules! a { ($f:literal) => { m!(feature = $f) } }";
    assert_refused("use lib::*;", &with_lib(passed_on), "`feature = $f` is passed to a macro");

    for (lib, bundled) in [
        ("macro_rules! a { ($x:tt) => { m!(feature, $x) } }", "m!(feature, $x)"),
        (r#"m!(feature = "off");"#, r#"m!(feature = "off");"#),
        (r#"m! { #[cfg(feature = "on")] a }"#, "m! { #[cfg(all())] a }"),
        (r#"fn f() { let feature = "on"; }"#, r#"let feature = "on";"#),
    ] {
        let files = [&[("main.rs", "use lib::*;")], &with_lib(lib)[..]].concat();
        assert!(source_of_files(&files).contains(bundled), "{lib}");
    }
}

#[test]
fn a_macro_that_means_two_things_is_refused() {
    let lib = "#[macro_export] macro_rules! m { () => { crate::A } } fn f() { m!() }";
    assert_refused("lib::m!();", &[("lib/src/lib.rs", lib)], "`crate` or a feature in m! differs");
}

#[test]
fn a_library_that_one_file_cannot_hold_is_refused_by_name() {
    let main = "use lib::a;";
    assert_refused(main, &[("lib/build.rs", "")], "the library lib has a build script");
    assert_refused("", &[("lib/Cargo.toml", "[package")], "Cargo.toml is not valid TOML");

    let procedural = format!("{LIB}[lib]\nproc-macro = true");
    assert_refused(main, &[("lib/Cargo.toml", &procedural)], "lib has procedural macros");

    let uses_another_lib = [LIB, "[dependencies]\nlib = { path = '../b', package = 'b' }"].concat();
    let files = [
        ("lib/Cargo.toml", uses_another_lib.as_str()),
        ("lib/src/lib.rs", "use lib::b;"),
        ("b/Cargo.toml", LIB),
        ("b/src/lib.rs", ""),
    ];
    assert_refused(main, &files, "two libraries are called lib");
}

#[test]
fn only_the_registry_crates_that_kept_code_uses_are_listed() {
    let app_dependencies = "in-put = '0.4'
        idle = '1'
        [dev-dependencies]
        dev = { git = 'g', rev = 'r' }";
    let lib_dependencies = "[dependencies]
        idle = '1'
        macros = { version = '2', features = ['a'], default-features = false }";
    let app = [APP, app_dependencies].concat();
    let lib = [LIB, lib_dependencies].concat();
    let bundle = bundle_files(&[
        ("examples/a.rs", "extern crate dev; use {in_put::input, lib::f};"),
        ("Cargo.toml", &app),
        ("lib/Cargo.toml", &lib),
        ("lib/src/lib.rs", "#[macro_use] extern crate macros; mod m { use idle::a; }"),
    ])
    .unwrap();

    let text = bundle.tokens.source();
    assert!(text.contains("#[macro_use] extern crate macros;\n#[allow(unused)]\nmod bundled"));
    assert_eq!(
        Vec::from_iter(bundle.registry.values()),
        [
            r#"dev = { default-features = true, features = [], git = "g", rev = "r" }"#,
            r#"in-put = { default-features = true, features = [], version = "0.4" }"#,
            r#"macros = { default-features = false, features = ["a"], version = "2" }"#,
        ]
    );
}

#[test]
fn a_crate_that_is_patched_by_a_path_is_refused_if_it_is_used() {
    let app = format!("{APP}mine = '1'\nalias = {{ package = 'mine', version = '1' }}\n");
    let patch = "[patch.crates-io]\nmine.path = 'mine'";
    let patched = format!("{app}{patch}");
    let workspace = format!("[workspace]\n{patch}");
    for files in [
        [("app/Cargo.toml", &*patched), ("Cargo.toml", "")],
        [("app/Cargo.toml", &app), ("Cargo.toml", &workspace)],
        [("app/Cargo.toml", &app), (".cargo/config.toml", patch)],
    ] {
        let error = |main| {
            let own = [("app/main.rs", main), ("app/lib/Cargo.toml", LIB)];
            bundle_files(&[own, files].concat()).err().unwrap_or_default()
        };
        assert!(error("use mine::f;").starts_with("mine is replaced by a path in [patch]"));
        assert!(error("extern crate alias;").starts_with("alias is replaced"));
        assert_eq!(error("fn main() {}"), "");
    }
}

#[test]
fn a_cfg_attr_is_expanded_unless_it_depends_on_the_judge() {
    for (main, expected) in [
        (
            "// A.\n#[cfg_attr(not(test), a, b(c, d),)] fn f() {}",
            "// A.\n#[a] #[b(c, d)] fn f() {}",
        ),
        ("#[a] #[cfg_attr(test, b)] fn f() {}", "#[a] fn f() {}"),
        ("#[cfg_attr(all(), cfg_attr(not(doc), a))] fn f() {}", "#[a] fn f() {}"),
        ("#[cfg_attr(unix, a)] fn f() {}", "#[cfg_attr(unix, a)] fn f() {}"),
    ] {
        assert_eq!(source(main, "").trim_end(), expected);
    }
}

#[test]
fn an_optional_library_is_on_only_if_a_feature_says_so() {
    for (features, is_on) in
        [("", false), ("'lib?/a'", false), ("'lib/a'", true), ("'lib', 'lib?/a'", true)]
    {
        let app = format!("{APP}lib.optional = true\n[features]\ndefault = [{features}]");
        let files = [
            ("src/main.rs", "#[cfg(feature = \"lib\")] use lib::*;"),
            ("Cargo.toml", &app),
            ("lib/src/lib.rs", "#[cfg(feature = \"a\")] fn on() {}"),
        ];
        assert_eq!(source_of_files(&files).contains("#[cfg(all())] fn on"), is_on);
    }
}

#[test]
fn the_solutions_own_features_are_as_they_were_when_it_was_judged() {
    for (file, dependencies, condition) in [
        ("src/main.rs", "", "any()"),
        ("src/main.rs", "a = '1'", "all()"),
        ("loose.rs", "a = '1'", "any()"),
    ] {
        let app = format!("features.default = ['local']\n[dependencies]\n{dependencies}");
        let files = [(file, "f!(cfg!(feature = \"local\"), feature = 1);"), ("Cargo.toml", &app)];
        let expected = format!("f!(cfg!({condition}), feature = 1);\n");
        assert_eq!(source_of_files(&files), expected);
    }
}

#[test]
fn a_chain_of_libraries_is_followed_to_its_end() {
    let depends_on =
        |name| format!("dependencies.{name} = {{ path = '../{name}', default-features = false }}");
    let lib = format!("package.name = 'lib'\n{}", depends_on("b"));
    let b = format!("package.name = 'b'\n{}", depends_on("c"));
    let files = [
        ("main.rs", "use lib::f;"),
        ("lib/Cargo.toml", &lib),
        ("lib/src/lib.rs", "pub use b::f;"),
        ("b/Cargo.toml", &b),
        ("b/src/lib.rs", "pub use c::f;"),
        ("c/Cargo.toml", "package.name = 'c'"),
        ("c/src/lib.rs", "pub fn f() {}"),
    ];
    assert!(source_of_files(&files).contains("pub mod c {\npub fn f() {}"));
}

#[test]
fn only_a_librarys_root_loses_its_settings() {
    let main = "#![recursion_limit = \"9\"]\nuse m::*;\nmod m { #![cfg(unix)] #![deny(x)] }\n";
    assert_eq!(source(main, ""), main);
}

#[test]
fn an_extern_crate_that_the_solution_has_too_stands_once() {
    let text = source("extern crate alloc; use lib::*;", "extern crate alloc; extern crate core;");
    assert_eq!(text.matches("alloc;").count(), 1);
    assert_eq!(text.matches("core;").count(), 1);
}

#[test]
fn a_library_may_hold_a_module_of_its_own_name() {
    let text = source("use lib::lib; type B = lib::A;", "pub mod lib { pub struct A; }");
    assert!(text.starts_with("use crate::bundled::lib::lib; type B = lib::A;"), "{text}");
}

#[test]
fn unfinished_code_is_left_for_rustc_to_report() {
    assert_eq!(source("impl A", ""), "impl A\n");
    assert_eq!(source("// A.\n#[cfg_attr(test, a)", ""), "// A.\n");
}

#[test]
fn the_comments_of_an_include_stay() {
    let files = [("main.rs", "// A.\ninclude!(\"a\");"), ("a", "fn f() {}")];
    assert!(source_of_files(&files).starts_with("// A.\nfn f() {}"));
}

#[test]
fn a_library_that_no_path_names_has_no_effect() {
    let main = "fn f(lib: u8) {}\n";
    assert_eq!(source(main, "#[global_allocator] static A: B = B;"), main);
}

#[test]
fn a_glob_of_a_registry_crate_may_give_any_name() {
    let manifest = [LIB, "[dependencies]\nother = '1'"].concat();
    let files = [
        ("main.rs", "use lib::f;"),
        ("lib/Cargo.toml", &manifest),
        ("lib/src/lib.rs", "pub use m::*; mod m { pub use other::*; }"),
    ];
    assert!(source_of_files(&files).contains("mod m {"));
}

#[test]
fn dollar_crate_means_only_the_crate_of_its_macro() {
    let lib = "macro_rules! a { () => { use $crate::m::f; } }";
    let text = source("use lib::*; mod m { fn own() {} }", lib);
    assert!(!text.contains("own"), "{text}");

    let edition_2015 = ("lib/Cargo.toml", "package.name = 'lib'");
    let text =
        source_of_files(&[("main.rs", "use lib::*;"), ("lib/src/lib.rs", lib), edition_2015]);
    assert!(text.contains("use $crate::bundled::lib::m::f;"), "{text}");
}

#[test]
fn an_exported_macro_that_calls_another_does_not_make_its_library_a_caller() {
    let lib = "#[macro_export] macro_rules! inner { () => { crate::A } }
               #[macro_export] macro_rules! outer { () => { inner!() } }";
    assert!(source("lib::inner!();", lib).contains("{ crate::A }"));
}

#[test]
fn only_a_librarys_macros_are_re_exported() {
    let main = "#[macro_export] macro_rules! own {}\n";
    assert_eq!(source(main, ""), main);
    assert!(!source("#[macro_use] extern crate lib;", "").contains("__macros"));
}

#[test]
fn an_extern_crate_of_a_bundled_crate_becomes_a_use() {
    assert!(source("extern crate lib as _;", "").starts_with("use crate::bundled::lib;"));

    let text = source("extern crate self as app;", "");
    assert!(text.starts_with("use crate::bundled::app;"), "{text}");
    assert!(text.contains("mod bundled {\npub(crate) use crate as app;"), "{text}");
}

#[test]
fn a_library_keeps_its_condition_and_its_extern_crate_std() {
    let lib = "#![cfg(unix)] extern crate std;";
    let text = source("use lib::*;", lib);
    assert!(text.contains(&format!("pub mod lib {{\n{lib}")), "{text}");
}

#[test]
fn the_libraries_do_not_part_a_macro_from_its_docs() {
    let text = source("use lib::*;\n/// Docs.\nmacro_rules! m {}", "");
    assert!(text.ends_with("/// Docs.\nmacro_rules! m {}\n"), "{text}");
}

#[test]
fn the_libraries_are_not_written_into_a_block_comment() {
    let comment = "/*\n/// Docs.\nfn old() {}\n*/";
    let text = source(&format!("use lib::*;\n{comment}"), "");
    assert!(text.contains(&format!("{comment}\n\n#[allow(unused)]\nmod bundled {{")), "{text}");
}
