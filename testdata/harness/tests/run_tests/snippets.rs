//! `--snippet`, on the real repository: what it prints compiles, and does what its docs say.

use crate::checkout::{repository, Checkout};
use crate::support::{self, Run};
use std::fs;
use std::process::Command;

fn run_tests(arguments: &[&str]) -> Run {
    support::run(Command::new(repository().join("run_tests.sh")).args(arguments), "")
}

fn snippet(name: &str) -> String {
    run_tests(&["--snippet", name]).stdout
}

/// Compiles a program, which must give no warning, and returns a way to run it.
fn compile(checkout: &Checkout, source: &str) -> Command {
    checkout.write("pasted.rs", source);
    support::output_of(
        Command::new("rustc").args(["--edition", "2021", "pasted.rs"]).current_dir(&checkout.root),
        "",
    );
    Command::new(checkout.root.join("pasted"))
}

#[test]
fn each_snippet_brings_its_docs_and_its_example_runs() {
    let listing = run_tests(&["--snippet"]).stdout;
    let names: Vec<&str> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    let (mut modules, mut examples) = (String::new(), String::new());
    for released in ["scanner", "kuhn", "matching", "max_flow"] {
        assert!(names.contains(&released));
        let text = snippet(released);
        for section in ["Constraints", "Complexity", "Example"] {
            assert!(text.contains(&format!("/// # {section}\n")), "{released} has no {section}");
        }
        let example = text.split("/// ```\n").nth(1).unwrap().replace("///", "");
        assert!(example.contains("assert"));
        examples += &format!("{{\n{example}}}\n");
        modules += &text;
    }
    let checkout = Checkout::new();
    support::output_of(
        &mut compile(&checkout, &format!("{modules}fn main() {{\n{examples}}}")),
        "",
    );
    run_tests(&["--snippet", "console"]).is_refused("there is no snippet 'console'");
}

#[test]
fn the_library_checker_program_in_the_docs_works() {
    let page = fs::read_to_string(repository().join("docs/snippets.md")).unwrap();
    let main = page.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    let checkout = Checkout::new();
    let mut program = compile(&checkout, &(snippet("matching") + main));
    assert_eq!(
        support::output_of(&mut program, "3 12 4\r\n0 0\r\n0 11\r\n1 0\r\n2 0"),
        "2\n0 11\n1 0\n"
    );
    assert_eq!(support::output_of(&mut program, "1 1 0\n"), "0\n");
}

/// A judge takes one file, so each submission has its own copy of this module.
#[test]
fn the_copies_of_the_console_module_are_equal() {
    let sources = fs::read_dir(repository())
        .unwrap()
        .flat_map(|entry| fs::read_to_string(entry.unwrap().path().join("src/main.rs")));
    let module = |source: String| {
        Some(source.split("\npub mod console {").nth(1)?.split("\n}\n").next()?.to_string())
    };
    let copies: Vec<String> = sources.filter_map(module).collect();
    assert!(copies.len() > 1 && copies.iter().all(|copy| *copy == copies[0]));
}
