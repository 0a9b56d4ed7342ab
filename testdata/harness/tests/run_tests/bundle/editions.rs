//! A bundle has one edition, and its parts may be written for others.

use super::{bundle_app, output_of_source, project};
use crate::checkout::Checkout;

const LIBRARY: &str = "pub mod safe { pub fn one() -> usize { [1].iter().count() } }
pub mod changed {
    pub fn size() -> usize { [0u8].into_iter().map(|item| std::mem::size_of_val(&item)).sum() }
}";

fn set_edition(checkout: &Checkout, package: &str, line: &str) {
    let file = format!("{package}/Cargo.toml");
    checkout.write(&file, checkout.read(&file).replace("edition = \"2021\"", line));
}

/// The warnings about editions, other than the warning about 2024.
fn warnings(checkout: &Checkout, main: &str) -> Vec<String> {
    checkout.write("app/src/main.rs", main);
    let run = bundle_app(checkout);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let lines = run.stderr.lines().filter(|line| line.contains("for edition"));
    lines.map(String::from).collect()
}

#[track_caller]
fn assert_one_warning(checkout: &Checkout, main: &str, expected: &str) {
    let found = warnings(checkout, main);
    assert_eq!(found.len(), 1, "{found:?}");
    assert!(found[0].contains(expected), "{found:?}");
}

#[test]
fn only_a_place_that_changes_its_meaning_gets_a_warning() {
    for (older_package, library_edition) in [("lib", "2018"), ("app", "2021")] {
        let checkout = project("");
        checkout.write("lib/src/lib.rs", LIBRARY);
        set_edition(&checkout, older_package, "edition = '2018'");

        let own_call = "fn main() { lib::safe::one(); [0].into_iter(); }";
        assert_eq!(warnings(&checkout, own_call), Vec::<String>::new());

        let expected = format!("lib/src/lib.rs:3 is written for edition {library_edition}");
        assert_one_warning(&checkout, "fn main() { lib::changed::size(); }", &expected);
    }
}

#[test]
fn a_library_is_checked_even_if_the_solution_needs_its_own_edition() {
    let checkout = project("");
    checkout.write("lib/src/lib.rs", LIBRARY);
    set_edition(&checkout, "lib", "");
    let needs_2021 = "fn main() { let _ = u8::try_from(lib::changed::size()); }";
    assert_one_warning(&checkout, needs_2021, "lib/src/lib.rs:3 is");

    let exports_macro = "#[macro_export] macro_rules! all { () => { [0].into_iter() } }";
    checkout.write("lib/src/lib.rs", exports_macro);
    assert_one_warning(&checkout, "fn main() { lib::all!(); }", "lib/src/lib.rs:1 is");

    let needs_2021 = "fn main() { let _ = u8::try_from(lib::all!().count()); }";
    assert_one_warning(&checkout, needs_2021, "not all of it could be checked");
}

#[test]
fn a_package_with_no_edition_is_bundled_as_2015() {
    let checkout = project("\n--- lib/src/lib.rs\npub fn f() -> u8 { 7 }");
    set_edition(&checkout, "app", "");
    let only_2015 = "extern crate lib; fn main() { let async = lib::f(); print!(\"{}\", async) }";
    checkout.write("app/src/main.rs", only_2015);
    assert_eq!(output_of_source(&bundle_app(&checkout).stdout, "2015"), "7");

    checkout.write("app/src/main.rs", "fn main() { u8::try_from(7).unwrap(); }");
    assert_eq!(bundle_app(&checkout).status, Some(1));
}
