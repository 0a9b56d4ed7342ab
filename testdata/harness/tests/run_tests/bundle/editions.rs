//! A bundle has one edition, and its parts may be written for others.

use super::{bundle, output_of_source, project};
use crate::checkout::Checkout;

const LIBRARY: &str = "pub mod safe { pub fn one() -> usize { [1].iter().count() } }
pub mod changed {
    pub fn size() -> usize { [0u8].into_iter().map(|item| std::mem::size_of_val(&item)).sum() }
}";

fn set_edition(checkout: &Checkout, package: &str, line: &str) {
    let file = format!("{package}/Cargo.toml");
    checkout.write(&file, checkout.read(&file).replace("edition = \"2021\"", line));
}

/// The warnings about editions, other than the one about 2024.
fn warnings(checkout: &Checkout, main: &str) -> Vec<String> {
    checkout.write("app/src/main.rs", main);
    let run = bundle(checkout, "app/src/main.rs", "", "");
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let lines = run.stderr.lines().filter(|line| line.contains("for edition"));
    lines.map(String::from).collect()
}

#[test]
fn only_a_place_that_changes_its_meaning_gets_a_warning() {
    for (package, own) in [("lib", "2018"), ("app", "2021")] {
        let checkout = project("");
        checkout.write("lib/src/lib.rs", LIBRARY);
        set_edition(&checkout, package, "edition = '2018'");
        let own_call = "fn main() { lib::safe::one(); [0].into_iter(); }";
        assert_eq!(warnings(&checkout, own_call), [""; 0]);
        let found = warnings(&checkout, "fn main() { lib::changed::size(); }");
        let expected = format!("lib/src/lib.rs:3 is written for edition {own}");
        assert!(found.len() == 1 && found[0].contains(&expected), "{found:?}");
    }
}

#[test]
fn a_library_is_checked_even_if_the_solution_needs_its_own_edition() {
    let checkout = project("");
    checkout.write("lib/src/lib.rs", LIBRARY);
    set_edition(&checkout, "lib", "");
    let main = "fn main() { let _ = u8::try_from(lib::changed::size()); }";
    let found = warnings(&checkout, main);
    assert!(found.len() == 1 && found[0].contains("lib/src/lib.rs:3 is"), "{found:?}");

    checkout
        .write("lib/src/lib.rs", "#[macro_export] macro_rules! all { () => { [0].into_iter() } }");
    let found = warnings(&checkout, "fn main() { lib::all!(); }");
    assert!(found.len() == 1 && found[0].contains("lib/src/lib.rs:1 is"), "{found:?}");
    let found = warnings(&checkout, "fn main() { let _ = u8::try_from(lib::all!().count()); }");
    assert!(found.len() == 1 && found[0].contains("not all of it could be checked"), "{found:?}");
}

#[test]
fn a_package_with_no_edition_is_bundled_as_2015() {
    let checkout = project("\n--- lib/src/lib.rs\npub fn f() -> u8 { 7 }");
    set_edition(&checkout, "app", "");
    let only_2015 = "extern crate lib; fn main() { let async = lib::f(); print!(\"{}\", async) }";
    checkout.write("app/src/main.rs", only_2015);
    assert_eq!(output_of_source(&bundle(&checkout, "app/src/main.rs", "", "").stdout, "2015"), "7");
    checkout.write("app/src/main.rs", "fn main() { u8::try_from(7).unwrap(); }");
    assert_eq!(bundle(&checkout, "app/src/main.rs", "", "").status, Some(1));
}
