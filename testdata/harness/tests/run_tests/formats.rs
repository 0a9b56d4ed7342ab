//! tests/format-N/ holds problems as a release made them and a user filled them in. Never edit them:
//! they stand for what people have stored.

use crate::checkout::Checkout;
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
