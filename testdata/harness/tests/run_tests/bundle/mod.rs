//! `--bundle`: the one file must do what Cargo's build of the many does.

mod editions;
mod joining;
mod reporting;
mod strip;

use crate::checkout::Checkout;
use crate::support::{self, Run};
use std::process::Command;

/// Writes files, each of which follows a line `--- PATH`.
fn write_files(checkout: &Checkout, files: &str) {
    for file in files.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        checkout.write(path, text);
    }
}

/// Builds and runs a one-file program, far from the files that it was made of.
fn output_of_source(source: &str, edition: &str) -> String {
    let alone = Checkout::new();
    alone.write("alone.rs", source);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", edition, "-A", "warnings", "alone.rs"]).current_dir(&alone.root);
    support::output_of(&mut rustc, "");
    support::output_of(&mut Command::new(alone.root.join("alone")), "")
}

/// Checks that Cargo's build of the package `app`, its bundle and its stripped bundle all print the
/// expected output. Every test and every module that is not needed has the word UNUSED in it.
#[track_caller]
fn assert_bundles(checkout: &Checkout, file: &str, edition: &str, expected: &str) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--target-dir", "target"]);
    let built = support::run(cargo.current_dir(checkout.root.join("app")), "");
    // Cargo 1.63 cannot read an inherited dependency. The bundle is still checked.
    if !built.stderr.contains("feature `workspace-inheritance` is required") {
        assert_eq!(built.stdout, expected, "{}", built.stderr);
    }

    for strip in [Strip::No, Strip::Yes] {
        let Run { stdout: source, stderr, status, .. } =
            run_bundler(checkout, file, edition, strip);
        assert_eq!(status, Some(0), "{stderr}");
        assert!(!stderr.contains("unused"), "{stderr}");
        assert!(!source.contains("UNUSED"), "{source}");
        assert_eq!(output_of_source(&source, edition), expected, "{source}");
    }
}

enum Strip {
    No,
    Yes,
}

/// As an edition, this leaves the choice to the bundler.
const DEFAULT_EDITION: &str = "";

/// Calls the bundler as the shell does, which saves building it again for each checkout.
fn run_bundler(checkout: &Checkout, file: &str, edition: &str, strip: Strip) -> Run {
    let strip = match strip {
        Strip::No => "",
        Strip::Yes => "yes",
    };
    checkout.write("scratch/.keep", "");
    let mut bundler = Command::new(env!("CARGO_BIN_EXE_bundle"));
    bundler.args([file, file, edition, strip, "rustc", "scratch", "cache"]);
    support::run(bundler.current_dir(&checkout.root), "")
}

/// Bundles the main file of the package `app`.
fn bundle_app(checkout: &Checkout) -> Run {
    run_bundler(checkout, "app/src/main.rs", DEFAULT_EDITION, Strip::No)
}

const WORKSPACE: &str = r#"
--- Cargo.toml
[workspace]
members = ["app"]
resolver = "2"
--- app/Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2021"
[dependencies]
lib = { path = "../lib" }
--- lib/Cargo.toml
[package]
name = "lib"
version = "0.1.0"
edition = "2021"
"#;

/// A checkout with the packages `app` and `lib`, and these files laid over them.
fn project(files: &str) -> Checkout {
    let checkout = Checkout::new();
    write_files(&checkout, WORKSPACE);
    write_files(&checkout, files);
    checkout
}
