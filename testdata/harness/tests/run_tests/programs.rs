//! Which of a problem's files are its solution and its tools.

use crate::checkout::{is_installed, Checkout};
use crate::contest::{in_contest, with_contest};
use crate::support::Run;

/// The problem `a`, from a template that has these files too.
fn with_problem(files: &[(&str, &str)]) -> Checkout {
    let checkout = with_contest();
    for (file, text) in files {
        checkout.write(&format!("mine/problem-template/{file}"), text);
    }
    in_contest(&checkout, "judge --new a");
    checkout
}

fn inside(checkout: &Checkout, lines: &str) -> Run {
    in_contest(checkout, &format!("cd a; {lines}"))
}

#[test]
fn every_main_file_that_was_edited_is_judged() {
    if is_installed("python3") {
        let checkout = with_problem(&[("main.cpp", "not begun"), ("main.py", "")]);
        checkout.write("mine/problem-template/main.cpp", "changed later");
        let judge = |words: &str| inside(&checkout, &format!("judge {words}"));
        checkout.write("mine/a/main.py", "print(6)");
        judge("").gives(&["AC"]).says("== main.py");
        assert_eq!(judge("--run").stdout, "6\n");
        judge("--stress --seconds 1").says("== main.py");
        checkout.write("mine/a/src/main.rs", "fn main() {}");
        judge("sample").gives(&["WA", "AC"]).never_says("main.cpp");
        for mode in ["--run", "--stress", "--bundle", "--bench"] {
            judge(mode).is_refused("name one of these: src/main.rs main.py");
        }
        assert_eq!(judge("main.py --run").stdout, "6\n");
        judge("main.py --bench").says("ratio");
    }
}

#[test]
fn the_template_is_not_judged_in_place_of_another_source() {
    let checkout = with_problem(&[("src/part.rs", ""), ("old.py", ""), ("lib/deep/b.py", "")]);
    checkout.write("mine/problem-template/lib/deep/b.py", "changed later");
    checkout.write("mine/a/target/out/made.rs", "by a build");
    for (file, cause) in [
        ("a.cpp", "a.cpp is not a main file"),
        ("cpp/sol.cpp", "cpp/sol.cpp is not a main file"),
        ("src/mine/deep/main.py", "src/mine/deep/main.py is not a main file"),
        ("src/a.rs", "src/a.rs is not a main file"),
        ("Main.java", "Main.java is not an executable, nor in a language"),
    ] {
        checkout.write(&format!("mine/a/{file}"), "mine");
        inside(&checkout, "judge").is_refused(cause);
        inside(&checkout, &format!("rm {file}; touch notes.md; judge")).gives(&["AC"]);
    }
    checkout.write("mine/a/src/bin/mine.rs", "fn main() {}");
    inside(&checkout, "judge").gives(&["AC", "WA"]);
    inside(&checkout, "judge --bundle; s=$?; rm -r src/bin; exit $s")
        .is_refused("src/bin/mine.rs is not a");
    inside(&checkout, "echo // mine >src/part.rs; judge").gives(&["AC"]);
    inside(&checkout, "echo mine >old.py; judge").is_refused("old.py is not a main file");
    inside(&checkout, "echo >>src/main.rs; judge").gives(&["AC"]);
    inside(&checkout, "echo mine >src/main.c; judge").is_refused("src/main.c is not a main file");
    inside(&checkout, "echo mine >Main.java; judge").is_refused("Main.java is not an executable");
}

#[test]
fn formatting_and_a_clone_with_crlf_do_not_count_as_edits() {
    if is_installed("python3") && is_installed("rustfmt") && is_installed("git") {
        let checkout = with_problem(&[]);
        checkout.write("mine/a/main.py", "print(6)");
        let lines = "rm -r ../problem-template; touch rustfmt.toml
            rustfmt --edition 2021 src/main.rs testdata/{generate,brute}.rs
            cksum <testdata/generate.rs | grep -qf - testdata/.template-checksums &&
            cksum <testdata/brute.rs | grep -qf - testdata/.template-checksums && judge";
        inside(&checkout, lines).gives(&["AC"]).says("== main.py");

        let clone = |name: &str| {
            let commit =
                "git add -A && git -c user.name=a -c user.email=a@example.com commit -qm a";
            let clone = format!("git clone -q -c core.autocrlf=true . ../{name}");
            inside(&checkout, &format!("{{ git init && {commit} && {clone}; }} &>/dev/null"));
            in_contest(&checkout, &format!("judge {name}")).gives(&["AC"]).says("/main.py");
            checkout.read(&format!("mine/{name}/testdata/sample.in"))
        };
        assert_eq!(clone("b"), "3\n1 2 3\n");
        inside(&checkout, "rm .gitattributes");
        assert_eq!(clone("c"), "3\r\n1 2 3\r\n");
    }
}

#[test]
fn an_edited_tool_wins_then_any_language_but_rust_and_a_tie_is_refused() {
    if is_installed("python3") {
        let checkout = with_problem(&[("testdata/generate.py", "print('template')")]);
        checkout.write("mine/a/testdata/generated.txt", "made small 1 1 - none");
        checkout.script("mine/a/cat", "exec cat");
        let judge = |case: &str| inside(&checkout, &format!("judge {case} --solution cat"));
        judge("made").says("\"template\"");
        checkout.write("mine/a/testdata/generate.rs", r#"fn main() { print!("rust") }"#);
        judge("made").says("\"rust\"");
        checkout.script("mine/a/testdata/generate", "echo stale");
        judge("made").is_refused("keep only one of these: testdata/generate testdata/generate.rs");
        inside(&checkout, r#"rm testdata/generate; echo "print('own')" >testdata/generate.py"#);
        judge("made").says("\"own\"");
        checkout.write("mine/a/testdata/generate.cpp", "");
        judge("made").is_refused("testdata/generate.cpp testdata/generate.py");
        checkout
            .write("mine/a/testdata/generated.txt", "# A tool that is not needed is no obstacle.");
        judge("sample").gives(&["WA"]);
    }
}

#[test]
fn a_spare_copy_of_a_tool_is_not_the_tool() {
    let checkout = with_problem(&[]);
    checkout.write("mine/a/testdata/check.old.rs", "not a checker any more");
    inside(&checkout, "judge").gives(&["AC"]);
}

#[test]
fn a_file_in_an_unknown_language_is_refused_as_such() {
    let checkout = with_problem(&[]);
    in_contest(&checkout, "touch b.zig a/testdata/b.zig");
    let cause = "nor in a language that run_tests.sh knows";
    for lines in ["judge b.zig", "judge a --solution b.zig", "cd a; judge testdata/b.zig"] {
        in_contest(&checkout, lines).is_refused(cause);
    }
    inside(&checkout, "touch testdata/check.zig; judge").is_refused(cause);
    checkout.script("mine/a/testdata/check", "echo wrapped; exit 1");
    inside(&checkout, "judge").gives(&["WA"]).says("wrapped");
}
