//! The bundler as a whole, on small projects. tests/run_tests/bundle/ also compiles its bundles.

use crate::tokens::Tokens;
use crate::write::Bundle;
use crate::{join, Keep, Outcome};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

const APP: &str = "[package]\nname = 'app'\n[dependencies]\nlib.path = 'lib'\n";
const LIB: &str = "[package]\nname = 'lib'\nedition = '2021'\n";

/// Bundles the first of these files, in a package that depends on the one in lib/.
fn bundle_files(files: &[(&str, &str)]) -> Outcome<Bundle> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!("bundle-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let root = env::temp_dir().join(name);
    let usual = [("Cargo.toml", APP), ("lib/Cargo.toml", LIB), ("lib/src/lib.rs", "")];
    for (path, text) in usual.iter().chain(files) {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
    let outcome =
        join(&crate::manifest::resolve_folder(&root.join(files[0].0)), "2021", Keep::NeededModules);
    fs::remove_dir_all(root).unwrap();
    outcome
}

fn source(main: &str, lib: &str) -> String {
    bundle_files(&[("main.rs", main), ("lib/src/lib.rs", lib)]).unwrap().tokens.source()
}

#[test]
fn a_solution_of_one_file_is_left_as_it_is() {
    let main =
        "//! lib::a\n#![allow(x)]\npub use a::*;\npub(crate) mod a { fn f() { crate::g(lib, $crate::h) } }\n";
    assert_eq!(source(main, "pub mod a {}"), main);
}

#[test]
fn a_library_follows_the_solution_and_loses_only_what_is_not_needed() {
    let lib =
        "//! Mine.\n#![no_std]\n\n/// Of a.\npub mod a {}\n// Of b.\npub mod b { pub fn f() {} }\n\
               pub use {a::*, b::{self as c, f, *}};\n";
    let expected = "use crate::bundled::lib::f;\n\n#[allow(unused)]\nmod bundled {\npub mod lib {\n//! Mine.\n\n\
                    // Of b.\npub mod b { pub fn f() {} }\npub use {b as c, b::f, b::*};\n}\n}\n";
    assert_eq!(source("use lib::f;", lib), expected);
}

#[test]
fn what_is_left_out_leaves_no_comment_open_and_no_docs_behind() {
    assert_eq!(source("// A.\n#[test] fn a() {} fn b() {}", ""), "// A.\n fn b() {}\n");
    assert_eq!(source("fn b() {}\n/// A.\n\n#[test] fn a() {}", ""), "fn b() {}\n");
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
fn a_module_stays_only_for_a_reason() {
    for (main, lib, stays) in [
        ("let m = 1;", "pub mod m {}", false),
        ("", "mod m { #[global_allocator] static A: B = B; }", true),
        ("A", "pub use m::*; mod m { make!(A); }", true),
        ("u8", "pub use m::*; mod m { make!(u8); }", false),
        ("A", "pub use m::*; mod m { thread_local! { pub static A: B = B; } }", true),
        ("B", "pub use m::*; mod m { thread_local! { pub static A: B = B; } }", false),
        ("f", "pub use m::*; mod m { pub(crate) fn f() {} pub fn g() { fn f() {} } }", false),
        ("f", "pub use m::*; mod m { extern \"C\" { pub fn f(); } }", true),
        ("f", "pub use m::*; mod m { unsafe impl A for B { fn f() {} } struct B; }", false),
        ("A", "pub use m::A; mod m { make_a!(); }", true),
        ("A::new()", "pub use m::T; mod m { pub trait T { fn new(); } }", false),
        ("A::zero()", "pub use m::*; mod m { pub trait T { fn zero(); } }", true),
        ("a.zero()", "pub use m::U; mod m { pub trait T { fn zero(); } pub trait U {} }", false),
        ("", "pub use m::*; mod m { pub fn f() {} } macro_rules! call { () => { f() } }", true),
        ("", "mod m { #![macro_use] macro_rules! a {} } a!();", true),
        ("", "#[macro_use] mod m { macro_rules! a {} } fn f(a: u8) {}", false),
        ("", "mod m { macro_rules! a {} } a!();", false),
        ("", "struct A; mod m { const _: () = { impl super::A {} }; }", true),
        ("", "struct A; mod m { fn f(_: impl Into<super::A>) {} }", false),
        ("", "struct A; mod m { macro_rules! a { () => { $(impl $t {})* } } a!(super::A); }", true),
        ("", "struct A; mod m { macro_rules! a { () => { b!(); } } macro_rules! b { () => { a!(); impl crate::A {} } } a!(); }", true),
        ("", "mod a { pub fn f() { self::super::m::g() } } use a::f; mod m {}", true),
        ("", "trait A {} mod m { struct T; trait B {} impl<T: B> crate::A for T {} }", true),
        ("", "trait A {} mod m { struct B<T>(T); impl<T> crate::A for B<T> {} }", false),
        ("", "use n::*; mod n { pub(crate) use crate::m::*; } mod m { pub(crate) struct A; } type B = A;", true),
        ("", "struct A; mod m { type B = crate::A; macro_rules! a { () => { impl $t {} } } a!(B); }", true),
        ("", "mod m { pub struct A; } mod n { pub use crate::m::A; }", false),
    ] {
        let text = source(&format!("use lib::*; fn main() {{ {main} }}"), lib);
        assert_eq!(text.contains("mod m {"), stays, "{text}");
    }
}

#[test]
fn what_one_file_cannot_hold_is_refused_by_name() {
    let exported = "#[macro_export] macro_rules! m { () => { crate::A } } fn f() { m!() }";
    let two_names = [LIB, "[dependencies]\nlib = { path = '../b', package = 'b' }"].concat();
    let procedural = [LIB, "[lib]\nproc-macro = true"].concat();
    for (main, files, cause) in [
        ("mod gone;", &[][..], "main.rs:1: `mod gone` is not found: cannot read"),
        ("mod a; use a::*;", &[("a.rs", "\nfn f() {")], "a.rs:2: this `{` has no matching bracket"),
        (
            "mod a; use a::*;",
            &[("a.rs", "fn f() {}\n\n}")],
            "a.rs:3: this `}` has no matching bracket",
        ),
        ("mod open {", &[], "`mod open` is not closed"),
        ("#[path = \"main.rs\"] mod again;", &[], "main.rs includes itself"),
        ("include!(\"main.rs\");", &[], "main.rs includes itself"),
        ("const A: u8 = include!(\"a\");", &[("a", "include!(\"a\")")], "a includes itself"),
        (
            "#[cfg_attr(unix, path = \"b.rs\")] mod a;",
            &[("a.rs", "")],
            "has its path in a cfg_attr",
        ),
        ("fn f() { #[path = \"/a.rs\"] mod a; }", &[], "`mod a;` is in a function or a macro"),
        ("const A: B = include_str!(\"gone\");", &[], "`include_str!(\"gone\")` names no file"),
        ("const A: B = include_str!(env!(\"a\"));", &[("a", "")], "names no file"),
        ("macro_rules! m { () => { include!(\"a\") } }", &[("a", "")], "or is in a macro"),
        ("const A: B = env!(\"HOME\");", &[], "`env!(\"HOME\")` needs a variable"),
        ("const A: B = option_env!(\"CARGO_PKG_NAME\");", &[], "needs a variable"),
        ("lib::m!();", &[("lib/src/lib.rs", exported)], "`crate` or a feature in m! differs"),
        ("use lib::a;", &[("lib/build.rs", "")], "the library lib has a build script"),
        ("use lib::a;", &[("lib/Cargo.toml", &procedural)], "lib has procedural macros"),
        ("", &[("lib/Cargo.toml", "[package")], "Cargo.toml is not valid TOML"),
        (
            "use lib::a;",
            &[
                ("lib/Cargo.toml", &two_names),
                ("lib/src/lib.rs", "use lib::b;"),
                ("b/Cargo.toml", LIB),
                ("b/src/lib.rs", ""),
            ],
            "two libraries are called lib",
        ),
    ] {
        let error = bundle_files(&[&[("main.rs", main)], files].concat()).err().expect(main);
        assert!(error.contains(cause), "{error}");
    }
    let harmless = "fn f(env: u8) { option_env!(\"ONLINE_JUDGE\"); env != include }\n";
    assert_eq!(source(harmless, ""), harmless);
}

#[test]
fn only_the_registry_crates_that_kept_code_uses_are_listed() {
    let app =
        [APP, "in-put = '0.4'\nidle = '1'\n[dev-dependencies]\ndev = { git = 'g', rev = 'r' }"]
            .concat();
    let lib = [LIB, "[dependencies]\nidle = '1'\nmacros = { version = '2', features = ['a'], default-features = false }"].concat();
    let bundle = bundle_files(&[
        ("examples/a.rs", "extern crate dev; use {in_put::input, lib::f};"),
        ("Cargo.toml", &app),
        ("lib/Cargo.toml", &lib),
        ("lib/src/lib.rs", "#[macro_use] extern crate macros; mod m { use idle::a; }"),
    ])
    .unwrap();
    assert!(bundle
        .tokens
        .source()
        .contains("#[macro_use] extern crate macros;\n#[allow(unused)]\nmod bundled"));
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
    let (patched, workspace) = (format!("{app}{patch}"), format!("[workspace]\n{patch}"));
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
        assert_eq!(
            bundle_files(&files).unwrap().tokens.source().contains("#[cfg(all())] fn on"),
            is_on
        );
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
        assert_eq!(bundle_files(&files).unwrap().tokens.source(), expected);
    }
}

#[test]
fn a_chain_of_libraries_is_followed_to_its_end() {
    let next =
        |name| format!("dependencies.{name} = {{ path = '../{name}', default-features = false }}");
    let (lib, b) = (
        format!("package.name = 'lib'\n{}", next("b")),
        format!("package.name = 'b'\n{}", next("c")),
    );
    let files = [
        ("main.rs", "use lib::f;"),
        ("lib/Cargo.toml", &lib),
        ("lib/src/lib.rs", "pub use b::f;"),
        ("b/Cargo.toml", &b),
        ("b/src/lib.rs", "pub use c::f;"),
        ("c/Cargo.toml", "package.name = 'c'"),
        ("c/src/lib.rs", "pub fn f() {}"),
    ];
    assert!(bundle_files(&files).unwrap().tokens.source().contains("pub mod c {\npub fn f() {}"));
}

#[test]
fn only_a_librarys_root_loses_its_settings() {
    let main = "#![recursion_limit = \"9\"]\nuse m::*;\nmod m { #![cfg(unix)] #![deny(x)] }\n";
    assert_eq!(source(main, ""), main);
}

#[test]
fn an_extern_crate_that_the_solution_has_too_stands_once() {
    let text = source("extern crate alloc; use lib::*;", "extern crate alloc; extern crate core;");
    assert_eq!(["alloc;", "core;"].map(|name| text.matches(name).count()), [1, 1]);
}

#[test]
fn a_library_may_hold_a_module_of_its_own_name() {
    let text = source("use lib::lib; type B = lib::A;", "pub mod lib { pub struct A; }");
    assert!(text.starts_with("use crate::bundled::lib::lib; type B = lib::A;"), "{text}");
}
