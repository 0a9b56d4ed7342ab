//! tests/format-N/ holds problems as a release made them and a user filled them in. Never edit them:
//! they stand for what people have stored.

use crate::checkout::{is_installed, Checkout};
use crate::listen::{problem, Listener};

#[test]
fn a_problem_of_the_first_release_opens_whole() {
    let checkout = Checkout::new();
    checkout.bash("cp -R testdata/harness/tests/format-1/. .");
    let run = checkout.run(&["1950A"]);
    assert_eq!(
        run.gives(&["AC"; 8]).passed()[..5],
        ["big", "known", "random", "sample", "stress-1"]
    );
    run.says("is rejected by stress-1");
    checkout.run(&["--bench", "1950A"]).gives(&["AC", "AC"]);

    let options = [
        "--stress",
        "--seed",
        "1",
        "--seconds",
        "1",
        "--solution",
        "testdata/1950A/wrong/positive.rs",
    ];
    checkout.run(&[&["1950A"], &options[..]].concat()).says("saved as testdata/1950A/stress-");
    assert_eq!(checkout.run(&["--new", "1950B"]).status, Some(0));
    assert!(checkout.read("Cargo.toml").contains("\"testdata/1950A\""));
}

#[test]
fn problems_that_the_second_release_received_open_whole() {
    let checkout = Checkout::new();
    checkout.bash("cp -R testdata/harness/tests/format-2/. .");
    assert_eq!(
        checkout.run(&["2000A", "2000B"]).gives(&["AC"; 7]).passed(),
        ["huge", "random", "sample", "sample-1", "sample-2", "random", "sample"]
    );
    checkout.run(&["2000A", "--exact", "sample"]).gives(&["WA"]);
    checkout.run(&["2000A", "--stress", "--seconds", "1"]).says(" passed, 0 failed");
    let listener = Listener::start(&mut checkout.command(&[]));
    listener.send("", &problem("https://codeforces.com/problemset/problem/2000/A", "A", 1, ""));
    listener.finish().says("2000A is here already");
}

#[test]
fn a_contest_folder_of_the_third_release_opens_whole() {
    let checkout = Checkout::new();
    checkout.bash("cp -R testdata/harness/tests/format-3 mine");
    let in_round =
        |lines: &str| checkout.bash(&format!("cd mine/abc300; ../../run_tests.sh {lines}"));
    assert_eq!(
        in_round("abc300_a").gives(&["AC"; 5]).passed(),
        ["added-1", "random", "sample-1", "sample-2", "stress-1"]
    );
    in_round("abc300_a --stress --seconds 1").says(" passed, 0 failed");
    if is_installed("python3") {
        in_round("b").gives(&["AC"]);
    }
    in_round("--new c >/dev/null; ../../run_tests.sh c").gives(&["AC"]);
    assert!(checkout.has("mine/abc300/c/testdata/generate.rs"));

    let listener =
        Listener::start(checkout.command(&[]).current_dir(checkout.root.join("mine/abc300")));
    listener.send("", &problem("https://atcoder.jp/contests/abc300/tasks/abc300_a", "A", 1, ""));
    listener.finish().says("abc300_a is here already");
}

/// `a` has both kinds of `.no-answer` mark. `b` and `c` are solved in Python beside an unedited
/// main.rs, and only `b` has `.template-checksums`.
#[test]
fn problems_of_the_fourth_release_open_whole() {
    let checkout = Checkout::new();
    checkout.bash("cp -R testdata/harness/tests/format-4/. .");
    let judge = |problem: &str, words: &str| {
        checkout.bash(&format!("cd contest/round/{problem}; ../../../run_tests.sh {words}"))
    };
    judge("a", "").gives(&["AC", "OK", "OK", "AC"]).says("words");
    judge("a", "--stress --seconds 1").says(" passed, 0 failed");
    if is_installed("python3") {
        judge("b", "").gives(&["AC"]).says("== main.py");
        checkout.run(&["c"]).gives(&["AC"]).says("== c/main.py");
    }
}

/// The problems were sent as "C - Sum" and "D - Largest". The case `known` holds the answer to what
/// that release's `random.rs` makes from its seed.
#[test]
fn problems_of_the_fifth_release_open_whole() {
    let checkout = Checkout::new();
    checkout.bash("cp -R testdata/harness/tests/format-5/. .");
    let in_round =
        |lines: &str| checkout.bash(&format!("cd contest/round; ../../run_tests.sh {lines}"));
    assert_eq!(
        in_round("c").gives(&["AC", "AC", "AC", "AC", "OK"]).passed(),
        ["known", "sample-1", "shaped", "stress-1"]
    );
    in_round("c --stress --seconds 1").says(" passed, 0 failed");
    if is_installed("python3") {
        in_round("d").gives(&["AC"]).says("== arc058_b/main.py");
    }
    in_round("--new e");
    in_round("e --stress --seconds 1").says(" passed, 0 failed");
}
