//! `--new`.

use crate::checkout::{is_installed, repository, Checkout};
use crate::contest::{in_contest, with_contest};
use crate::support;
use std::process::Command;

#[test]
fn a_new_problem_passes_its_sample_a_stress_run_and_cargo_at_once() {
    let checkout = Checkout::new();
    for name in ["1950A", "two-sum", "build", "match"] {
        assert_eq!(checkout.run(&["--new", name]).status, Some(0));
    }
    checkout.run(&["1950A"]).gives(&["AC"]);

    // An input that ends too soon is blamed on the line that reads it.
    checkout.case("short/list", "3 1 2", "3");
    let source = checkout.read("1950A/src/main.rs");
    let reading_line = 1 + source.lines().position(|line| line.contains(".tokens(")).unwrap();
    checkout.run(&["1950A", "--cases", "short"]).says(&format!("main.rs:{reading_line}:"));

    assert_eq!(checkout.run(&["1950A", "--stress", "--seconds", "1"]).status, Some(0));

    let cargo = |arguments: &[&str], input: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args(arguments).current_dir(&checkout.root).env("CARGO_TARGET_DIR", "target");
        support::output_of(&mut command, input)
    };
    cargo(&["build", "--quiet", "--workspace"], "");
    assert_eq!(cargo(&["run", "--quiet", "-p", "problem_1950a"], "2 20 22"), "42\n");

    let manifest = checkout.read("Cargo.toml");
    let (default_members, _) = manifest.split_once("\nmembers").unwrap();
    assert!(!default_members.contains("testdata"));
}

#[test]
fn the_template_is_short_answers_a_dialogue_and_takes_the_scanner_snippet() {
    let checkout = Checkout::new();
    checkout.run(&["--new", "a"]);
    assert!(checkout.read("a/src/main.rs").lines().count() < 50);

    let lines = r#""$0/run_tests.sh" --snippet scanner >>a/src/main.rs"#;
    support::output_of(checkout.shell().args(["-c", lines]).arg(repository()), "");
    checkout.case("testdata/a/spread", "\u{feff}\r\n 2\r\n\r\n20\t\r\n22\x1a", "42");
    checkout.run(&["a"]).gives(&["AC", "AC"]);

    checkout.script("talk", "echo 2 20; echo 22; read sum; [ $sum = 42 ]");
    checkout.run(&["a", "sample", "--interactor", "talk"]).gives(&["AC"]);
}

#[test]
fn python_tools_take_the_place_of_the_templates_with_no_other_edit() {
    if is_installed("python3") {
        let checkout = Checkout::new();
        checkout.run(&["--new", "a"]);
        checkout.write("testdata/a/generate.py", "print('2 20 22')");
        checkout.write("testdata/a/brute.py", "print(sum(map(int, open(0).read().split()[1:])))");
        checkout.script("wrong", "echo 0");
        checkout
            .run(&["a", "--stress", "--seconds", "1", "--solution", "wrong"])
            .gives(&["WA"])
            .says("2 20 22")
            .says("the answer is from brute.py");
    }
}

#[test]
fn the_paths_that_are_printed_exist_from_the_callers_folder() {
    let checkout = Checkout::new();
    let lines = r"mkdir -p a/b
        cd a/b
        ../../run_tests.sh --new c
        printf '%s\n' --- 1 | ../../run_tests.sh c --add";
    let root = checkout.root.canonicalize().unwrap();
    let run = checkout.bash(lines);
    run.says(&format!("  {}/c/src/main.rs: ", root.display()));
    run.says(&format!("saved as {}/testdata/c/sample.in", root.display()));
}

#[test]
fn members_may_be_listed_on_one_line_and_are_not_listed_twice() {
    let checkout = Checkout::new();
    checkout.write("Cargo.toml", "[workspace]\nmembers = [\"old\", \"a\"]\n");
    assert_eq!(checkout.run(&["--new", "a"]).status, Some(0));
    assert_eq!(
        checkout.read("Cargo.toml"),
        "[workspace]\nmembers = [\n    \"testdata/a\",\"old\", \"a\"]\n"
    );
}

#[test]
fn a_bad_or_taken_name_is_refused_and_nothing_changes() {
    let checkout = Checkout::with_echo();
    checkout.write("echo/src/bin/slow.rs", "");
    checkout.write("testdata/only_cases/1.in", "");
    checkout.run(&["--new", "a-b"]);
    let list_everything = "find . -type f -exec cksum {} +; find .";
    let listing = || support::output_of(checkout.shell().args(["-c", list_everything]), "");
    let before = listing();

    for name in ["a b", "../out", "a/b", ".hidden", "$(x)", "caf\u{e9}", "a\nb"] {
        let run = checkout.run(&["--new", name]);
        assert_eq!(run.status, Some(2), "{run:?}");
        assert!(run.stderr.contains("is not a name"), "{run:?}");
    }
    for name in ["echo", "ECHO", "only_cases", "harness", "testdata", "target"] {
        checkout.run(&["--new", name]).is_refused("is taken");
    }
    for name in ["a_b", "slow", "a_b_brute"] {
        checkout.run(&["--new", name]).is_refused("already has a package or program");
    }
    for name in ["src", "problem-template"] {
        checkout.run(&["--new", name]).is_refused("is reserved");
    }
    checkout.run(&["--new"]).is_refused("needs a name");
    assert_eq!(listing(), before);
}

#[test]
fn several_names_are_all_made_or_none_is() {
    let checkout = Checkout::new();
    checkout.write("mine.rs", "// mine\r\nfn main() {}");
    checkout.write("Cargo.toml.new", "mine");
    let before = checkout.read("Cargo.toml");
    checkout.run(&["--new", "a-b", "c", "a_b"]).is_refused("already has a package");
    assert!(!checkout.has("a-b"));
    assert!(!checkout.has("testdata/c"));
    assert_eq!(checkout.read("Cargo.toml"), before);

    checkout
        .run(&["--new", "a", "b", "--template", "mine.rs", "--edition", "2024"])
        .says("Created b");
    assert_eq!(checkout.read("b/src/main.rs"), checkout.read("mine.rs"));
    assert!(checkout.read("a/Cargo.toml").contains("edition = \"2024\""));
    assert_eq!(checkout.read("Cargo.toml.new"), "mine");
    let hidden_files = checkout.bash("ls -A | grep '^[.]'").stdout;
    assert_eq!(hidden_files, "");
}

#[test]
fn runs_at_once_lose_no_member() {
    let checkout = Checkout::new();
    checkout.bash("for name in a b c d a; do ./run_tests.sh --new $name & done; wait");
    let manifest = checkout.read("Cargo.toml");
    for name in ["a", "b", "c", "d"] {
        // The solution is in both lists of members, and its data in one.
        assert_eq!(manifest.matches(&format!("{name}\",")).count(), 3, "{manifest}");
    }
}

/// `mv` is stood in for by a script that signals the run each time that it is called.
#[test]
fn a_signal_leaves_no_half_of_a_problem() {
    let checkout = Checkout::new();
    checkout.script("bin/mv", r#"kill -TERM 0; PATH=${PATH#*:} exec mv "$@""#);
    checkout.bash("PATH=$PWD/bin:$PATH ./run_tests.sh --new a & wait");
    assert!(checkout.has("a/src/main.rs"));
    assert!(checkout.has("testdata/a/sample.out"));
    assert!(checkout.read("Cargo.toml").contains("\"testdata/a\""));
}

#[test]
fn a_packages_name_has_no_separator_that_rustc_would_warn_about() {
    Checkout::new().run(&["--new", "A-b__c-"]).says("as the Cargo package a-b_c:");
}

#[test]
fn a_workspace_with_no_list_of_members_gets_no_problem() {
    let checkout = Checkout::new();
    checkout.write("Cargo.toml", "[workspace]\n");
    checkout.run(&["--new", "a"]).is_refused("cannot find 'members = ['");
    assert!(!checkout.has("a"));
    assert!(!checkout.has("testdata/a"));
}

#[test]
fn a_copy_of_the_template_is_writable_and_has_no_origin_or_build_folder() {
    let checkout = with_contest();
    checkout.write("mine/problem-template/testdata/origin.txt", "codeforces 1A");
    checkout.write("mine/problem-template/build/CACHEDIR.TAG", "");
    in_contest(&checkout, "chmod a-w problem-template/src/main.rs; judge --new a");

    assert_eq!(in_contest(&checkout, "find a/src/main.rs -perm -u+w").stdout, "a/src/main.rs\n");
    assert!(!checkout.has("mine/a/testdata/origin.txt"));
    assert!(!checkout.has("mine/a/build"));
}

#[test]
fn a_template_that_cannot_give_what_is_asked_is_refused() {
    let checkout = Checkout::new();
    checkout.write("mine/problem-template/main.py", "");
    checkout.write("mine/other.rs", "");
    in_contest(&checkout, "judge --new a --template other.rs").is_refused("replaces main.rs");
    in_contest(&checkout, "judge --new a --edition 2018").is_refused("changes the edition");

    in_contest(&checkout, "ln -s gone problem-template/notes");
    in_contest(&checkout, "judge --new a").is_refused("notes is a link that leads nowhere");
    assert!(!checkout.has("mine/a"));
}

#[test]
fn a_path_that_was_written_for_a_rounds_depth_stays_as_it_is() {
    let checkout = with_contest();
    let manifest = "[dependencies]\ncommon = { path = '../common' }\n# path = '../gone'";
    checkout.write("mine/problem-template/Cargo.toml", manifest);
    checkout.write("mine/round/common/Cargo.toml", "");
    in_contest(&checkout, "cd round; judge --new a");
    assert_eq!(checkout.read("mine/round/a/Cargo.toml"), format!("{manifest}\n"));
}

#[test]
fn a_problem_is_not_made_again_inside_itself() {
    let checkout = with_contest();
    in_contest(&checkout, "judge --new c");
    in_contest(&checkout, "cd c; judge --new d c").is_refused("already inside the problem c");
    assert!(!checkout.has("mine/c/c") && !checkout.has("mine/c/d"));
}
