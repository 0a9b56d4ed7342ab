//! What `--bundle` prints, and its exit status.

use super::{bundle_app, output_of_source, project, write_files};
use crate::checkout::{repository, Checkout};
use crate::support::{self, Run};
use std::process::Command;

const USES_SNIPPETS: &str = r#"
--- sum/Cargo.toml
[package]
name = "sum"
version = "0.1.0"
edition = "2021"
[dependencies]
snippets = { path = "../library" }
--- sum/src/main.rs
fn main() { println!("{}", snippets::scanner::Scanner::new(&b"7"[..]).index()); }
--- testdata/sum/sample.in
"#;

#[test]
fn a_problem_that_uses_the_snippets_gets_only_those_that_it_needs() {
    let checkout = Checkout::new();
    write_files(&checkout, USES_SNIPPETS);
    let mut copy = Command::new("cp");
    copy.arg("-R").args([repository().join("testdata/snippets"), checkout.root.join("library")]);
    support::output_of(&mut copy, "");

    let run = checkout.run(&["sum", "--bundle"]);
    assert_eq!(run.status, Some(0));
    let size = format!("run_tests.sh: sum/src/main.rs is {} bytes as one file", run.stdout.len());
    assert_eq!(run.stderr.lines().next(), Some(size.as_str()));
    assert_eq!(output_of_source(&run.stdout, "2021"), "6\n");
    assert_eq!(run.stdout.matches("\npub mod ").count(), 2, "{}", run.stdout);

    let stripped = checkout.run(&["sum", "--bundle", "--strip"]).stdout;
    assert_eq!(output_of_source(&stripped, "2021"), "6\n");
    assert!(stripped.len() < run.stdout.len() / 2, "{stripped}");
    checkout.run(&["sum", "--strip"]).is_refused("--strip is for --bundle");
}

/// Runs `--bundle` on this main file, and checks the exit status and a part of stderr.
#[track_caller]
fn assert_reports(checkout: &Checkout, main: &str, status: i32, note: &str) -> Run {
    checkout.write("app/src/main.rs", main);
    let run = checkout.run(&["app/src/main.rs", "--bundle"]);
    assert_eq!(run.status, Some(status), "{run:?}");
    assert!(run.stderr.contains(note), "{run:?}");
    assert_eq!(run.stdout.is_empty(), status != 0);
    run
}

/// These steps are one test, so that the bundler is built once.
#[test]
fn a_bundle_is_printed_only_if_it_compiles_and_with_what_the_user_should_know() {
    let checkout = project("\n--- lib/src/lib.rs\npub mod a { pub fn f() {} }");
    check_failures(&checkout);
    check_size_warnings(&checkout);
    check_other_notes(&checkout);
    check_registry_crate(&checkout);
    check_registry_crate_with_another_name(&checkout);
}

fn check_failures(checkout: &Checkout) {
    let wrong_name = "fn main() { lib::a::g() }";
    assert_reports(checkout, wrong_name, 1, "does not compile as one file:\nerror[E0425]");
    assert_reports(checkout, "mod gone; fn main() {}", 1, "cannot bundle app/src/main.rs: ");

    checkout.write("a.py", "");
    checkout.run(&["a.py", "--bundle"]).is_refused("--bundle is for Rust");
}

fn check_size_warnings(checkout: &Checkout) {
    let run = assert_reports(checkout, &program_of_size(50_000), 0, "is 50000 bytes");
    assert!(!run.stderr.contains("too large"));

    let one_judge = "too large for SPOJ (50,000 bytes); --strip makes it smaller";
    assert_reports(checkout, &program_of_size(50_001), 0, one_judge);

    let more_judges = "for SPOJ (50,000 bytes), Codeforces and DMOJ (64 KB); --strip";
    assert_reports(checkout, &program_of_size(65_536), 0, more_judges);
}

fn program_of_size(bytes: usize) -> String {
    let code = "fn main() {} //";
    let padding = "-".repeat(bytes - code.len() - "\n".len());
    format!("{code}{padding}\n")
}

fn check_other_notes(checkout: &Checkout) {
    let hidden = "macro_rules! call { ($m:ident) => { lib::$m::f() } } fn main() { call!(a) }";
    assert_reports(checkout, hidden, 0, "the modules that seem unused, so they all stay");

    assert_reports(checkout, "fn main() { let gen = 1; }", 0, "edition 2024");

    checkout.write("app/build.rs", "fn main() {}");
    assert_reports(checkout, "fn main() {}", 0, "its package has a build script");
}

fn check_registry_crate(checkout: &Checkout) {
    write_files(checkout, VENDORED);
    checkout.write("app/Cargo.toml", checkout.read("app/Cargo.toml") + "\nread-in = \"1\"\n");

    let main = "use read_in::input;\nfn main() { input(); lib::a::f() }";
    let note = "read-in is not a path dependency, so it stays as it is";
    let run = assert_reports(checkout, main, 0, note);
    assert!(run.stdout.starts_with("use read_in::input;\n"));

    checkout.write("app/src/main.rs", "fn idle() {} fn main() { read_in::input() }");
    let stripped = checkout.run(&["app/src/main.rs", "--bundle", "--strip"]);
    assert_eq!(stripped.stdout, "fn main(){read_in::input()}\n", "{}", stripped.stderr);
}

/// This goes on with the crate that `check_registry_crate` added.
fn check_registry_crate_with_another_name(checkout: &Checkout) {
    checkout.case("app/src/tests/1", "", "");
    let manifest = checkout.read("vendor/read-in/Cargo.toml");
    checkout.write("vendor/read-in/Cargo.toml", format!("{manifest}\n[lib]\nname = 'other_name'"));
    checkout.bash("rm -r target/run_tests/bundle");

    let main = "fn main() { other_name::input() }";
    let run = assert_reports(checkout, main, 0, "read-in is not a path dependency");
    assert!(run.stderr.ends_with("the bundle gets AC on 1 sample\n"), "{run:?}");

    let wrong_name = "fn main() { other_name::output() }";
    assert_reports(checkout, wrong_name, 1, "does not compile as one file:\nerror[E0425]");
}

/// `module_path!` is one way in which a bundle can compile and behave differently.
#[test]
fn the_printed_file_is_judged_on_the_samples_by_the_problems_settings() {
    let checkout =
        project("\n--- lib/src/lib.rs\npub fn name() -> &'static str { module_path!() }");
    let main = r#"fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{}", if line == "name" { lib::name() } else { "YES" });
    }"#;
    checkout.write("app/src/main.rs", main);
    checkout.write("testdata/app/settings.txt", "compare = ignore-case");
    let stderr_with_status = |status| {
        let run = checkout.run(&["app", "--bundle"]);
        assert_eq!(run.status, Some(status), "{run:?}");
        assert!(run.stdout.starts_with("fn main"), "{run:?}");
        run.stderr
    };

    assert!(stderr_with_status(0).ends_with("no sample, so the bundle was only compiled\n"));

    checkout.case("testdata/app/sample-1", "other", "Yes");
    checkout.case("testdata/app/stress-1", "name", "lib");
    assert!(stderr_with_status(0).ends_with("\nrun_tests.sh: the bundle gets AC on 1 sample\n"));

    checkout.case("testdata/app/sample-2", "name", "lib");
    checkout.run(&["app"]).gives(&["AC"; 3]);
    assert!(stderr_with_status(1).ends_with("\nrun_tests.sh: the bundle gets WA on sample-2\n"));

    checkout.write("testdata/app/settings.txt", "interactor = interact");
    assert!(stderr_with_status(2).contains("it needs an interactor"));

    checkout.write("testdata/app/check.rs", "not begun");
    checkout.write("testdata/app/settings.txt", "");
    assert!(stderr_with_status(1).contains("check.rs does not compile"));
}

/// A registry of one crate, which needs no network.
const VENDORED: &str = r#"
--- .cargo/config.toml
source.crates-io.replace-with = "vendored"
source.vendored.directory = "vendor"
--- vendor/read-in/.cargo-checksum.json
{"files": {}}
--- vendor/read-in/Cargo.toml
[package]
name = "read-in"
version = "1.0.0"
--- vendor/read-in/src/lib.rs
pub fn input() {}
"#;

#[test]
fn a_mistake_is_reported_in_the_file_that_has_it() {
    let checkout = project(
        r#"
--- app/src/main.rs
macro_rules! libraries_come_first { () => {} }
#[test]
fn left_out() {
}
fn main() {
    let _: u8 = lib::a::text();
}
--- lib/src/lib.rs
pub mod a;
--- lib/src/a.rs
pub fn text() -> &'static str { "two
lines" }
pub fn wrong() -> u8 { true }
"#,
    );
    let run = bundle_app(&checkout);
    assert_eq!(run.status, Some(1));
    assert_eq!(run.stdout, "");
    for text in
        ["--> app/src/main.rs:6\n", "6 |     let _: u8", "--> lib/src/a.rs:3\n", "3 | pub fn wrong"]
    {
        assert!(run.stderr.contains(text), "{}", run.stderr);
    }
    assert!(!run.stderr.contains("bundle.rs"), "{}", run.stderr);
}
