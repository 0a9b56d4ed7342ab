//! `--stress`.

use crate::checkout::Checkout;
use crate::support::{self, Run};

/// The input is SIZE, which the reference prints back.
pub fn with_sizes() -> Checkout {
    let checkout = Checkout::with_echo();
    checkout.script("testdata/echo/generate", "echo $2");
    checkout.script("testdata/echo/brute", "exec cat");
    checkout
}

/// The reference `tiny` fails on any size but 1.
fn with_two_references() -> Checkout {
    let checkout = with_sizes();
    checkout.script("testdata/echo/tiny", "read n; [ $n = 1 ] && echo 1");
    checkout.write(
        "testdata/echo/settings.txt",
        "reference up to 1 = tiny\nreference up to 3 = brute\n",
    );
    checkout
}

pub fn stress(checkout: &Checkout, solution: &str, options: &[&str]) -> Run {
    checkout.script("my solution", solution);
    checkout.run(&[&["echo", "--stress", "--solution", "my solution"], options].concat())
}

#[test]
fn a_right_solution_passes_and_nothing_is_saved() {
    let checkout = with_sizes();
    let run = stress(&checkout, "exec cat", &["--seconds", "1", "--seed", "42"]);
    assert_eq!(
        run.says("from seed 42").says(" passed, 0 failed\n").never_says("\r").status,
        Some(0)
    );
    assert!(!checkout.root.join("testdata/echo/stress-1.in").exists());
}

#[test]
fn a_failure_is_shrunk_saved_and_can_be_replayed() {
    let checkout = with_sizes();
    // Only the first input is long, and every input fails.
    checkout.script("testdata/echo/generate", "if [ $1 = 5 ]; then seq 100; else echo 3; fi");
    checkout.case("testdata/echo/stress-1", "mine", "mine");
    let run = stress(&checkout, "echo no", &["--seed", "5", "--seconds", "60", "--exact"]);
    run.gives(&["WA"]).says("saved as testdata/echo/stress-2.in").says("        3\n");
    run.says("the answer is from brute;");
    assert_eq!(
        [checkout.read("testdata/echo/stress-2.in"), checkout.read("testdata/echo/stress-2.out")],
        ["3\n"; 2]
    );
    assert_eq!(checkout.read("testdata/echo/stress-1.in"), "mine");

    let replay = run.stdout.lines().rev().nth(1).unwrap();
    assert!(replay.ends_with("echo stress-2 --solution 'my solution' --exact"), "{replay}");
    support::run(checkout.shell().args(["-c", replay]), "").gives(&["WA"]);
}

#[test]
fn sizes_grow_until_one_fails() {
    let checkout = with_sizes();
    let run = stress(&checkout, "read n; echo $((n % 2))", &["--seconds", "99999"]);
    assert_eq!(run.says("\n1 passed, 1 failed").status, Some(1));
    assert_eq!(checkout.read("testdata/echo/stress-1.in"), "2\n");
}

#[test]
fn no_reference_is_given_more_than_its_size() {
    let checkout = with_two_references();
    stress(&checkout, "read n; echo $((n % 3))", &["--seconds", "99999"])
        .says("\n2 passed, 1 failed")
        .says("WA ");
}

#[test]
fn a_reference_under_test_is_not_given_more_than_its_size_either() {
    let checkout = with_two_references();
    let run =
        checkout.run(&["echo", "--stress", "--seconds", "1", "--solution", "testdata/echo/tiny"]);
    assert_eq!(run.says("of sizes 1 to 1\n").never_says("no time").status, Some(0));
}

#[test]
fn a_run_that_cannot_reach_the_largest_size_says_so() {
    let run = stress(&with_sizes(), "sleep 3; cat", &["--seconds", "1"]);
    assert_eq!(
        run.says("1 to 1\n").says("only 1 case ran; there was no time to reach size 100").status,
        Some(0)
    );
}

#[test]
fn a_failing_tool_is_blamed_and_nothing_is_saved() {
    for (tool, blame) in [
        ("brute", "the reference brute failed"),
        ("generate", "generate 1 1 failed"),
        ("check", "the checker failed"),
    ] {
        let checkout = with_sizes();
        checkout.script(&format!("testdata/echo/{tool}"), "exit 101");
        stress(&checkout, "exec cat", &["--seed", "1"])
            .gives(&["FAIL"])
            .says(blame)
            .says("exit status 101");
        assert!(!checkout.root.join("testdata/echo/stress-1.in").exists());
    }
}

#[test]
fn a_reference_that_is_wrong_on_the_sample_is_blamed_and_nothing_is_saved() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/brute", "echo unfinished");
    stress(&checkout, "exec cat", &[]).gives(&["FAIL"]).says("brute is wrong on sample");
    assert!(!checkout.root.join("testdata/echo/stress-1.in").exists());

    stress(&checkout, "echo wrong too", &[]).gives(&["FAIL"]).says("brute is wrong on sample");
    checkout.script("testdata/echo/brute", "read n; [ $n != 7 ] && echo $n");
    stress(&checkout, "echo wrong", &[]).gives(&["FAIL"]).says("brute failed on sample");
    checkout.bash("cd testdata/echo; mv sample.in 1.in; mv sample.out 1.out");
    stress(&checkout, "echo wrong", &[]).gives(&["FAIL"]).says("brute failed on 1");
    assert!(!checkout.root.join("testdata/echo/stress-1.in").exists());
}

#[test]
fn a_bug_at_a_single_size_is_found() {
    let checkout = with_sizes();
    let options = ["--size", "20", "--seconds", "600"];
    stress(&checkout, "read n; echo $((n == 9 ? 0 : n))", &options).says("WA ");
    assert_eq!(checkout.read("testdata/echo/stress-1.in"), "9\n");
}

#[test]
fn sizes_past_every_reference_get_ok_and_never_ac() {
    let checkout = with_sizes();
    checkout.write("testdata/echo/settings.txt", "reference up to 1 = brute");
    checkout.script("testdata/echo/check", r#"cmp "$2" "$3""#);
    let options = ["--size", "200000", "--seconds", "1"];
    let run = stress(&checkout, "echo 1", &options);
    run.says(" random cases, of sizes 1 to 1\nOK ")
        .says(" with no answer, of ")
        .says(" 2 to 200000\n");
    run.says("1 of the cases had size 200000\n").says(" ms of 2000 ms, at size ");
    assert_eq!(run.says(" MB of 256 MB, at size ").status, Some(0));

    let options = ["--size", "101", "--reference", "testdata/echo/brute", "--seconds", "1"];
    assert_eq!(stress(&checkout, "exec cat", &options).never_says("OK").status, Some(0));
}

#[test]
fn a_case_that_stress_saved_with_no_answer_gets_ok_and_no_other_does() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/check", r#"cmp "$2" "$3""#);
    let slow = "read n; while [ $n -gt 1000 ]; do :; done; echo $n";
    let run =
        stress(&checkout, slow, &["--size", "200000", "--seconds", "1", "--time-limit", "200"]);
    assert_eq!(checkout.read("testdata/echo/stress-1.in"), "200000\n");
    checkout.bash(run.never_says("may pass").stdout.lines().rev().nth(1).unwrap()).gives(&["TLE"]);
    checkout.write("testdata/echo/stress-2.in", "1");
    checkout.run(&["echo"]).gives(&["AC", "OK", "FAIL"]);
    checkout.write("testdata/echo/stress-1.out", "1");
    checkout.run(&["echo", "stress-1"]).gives(&["WA"]);
}

/// Memory stands in for time, which would depend on the machine. Size 1 takes a little too much.
#[test]
fn a_failure_at_the_edge_of_a_limit_grows_until_it_is_clear() {
    let checkout = with_sizes();
    let hungry = r#"fn main() {
        let size: usize = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        let held = vec![1u8; if size < 3 { 150 << 20 } else { 200 << 20 }];
        println!("{}", size * unsafe { std::ptr::read_volatile(&held[size]) } as usize);
    }"#;
    checkout.write("echo/src/main.rs", hungry);
    let stress = |size| {
        checkout.run(&[
            "echo",
            "--stress",
            "--memory-limit",
            "150",
            "--seconds",
            "1",
            "--size",
            size,
        ])
    };
    stress("2").gives(&["MLE"]).says("may pass another time");
    stress("9").gives(&["MLE"]).never_says("may pass");
    assert!(["3\n", "4\n"].contains(&&*checkout.read("testdata/echo/stress-2.in")));
}

#[test]
fn the_templates_generator_shrinks_three_equal_numbers_to_just_those() {
    let checkout = Checkout::new();
    checkout.run(&["--new", "a"]);
    let wrong = "awk 'NR == 2 { for (i = 1; i <= NF; i++) { sum += $i; if (++seen[$i] == 3) sum++ } print sum }'";
    checkout.script("wrong", wrong);
    let run =
        checkout.run(&["a", "--stress", "--seed", "1", "--seconds", "600", "--solution", "wrong"]);
    run.says("input, shrunk from generate ");
    assert_eq!(checkout.read("testdata/a/stress-1.in"), "3\n0 0 0\n");
}

#[test]
fn loose_files_are_stressed_and_the_case_is_saved_among_their_own() {
    let checkout = Checkout::new();
    checkout.script("round/my solution", "echo 1");
    checkout.script("round/make", "echo 2");
    checkout.script("round/slow", "exec cat");
    checkout.case("round/tests/1", "1", "1");
    let arguments =
        ["round/my solution", "--stress", "--generator", "round/make", "--seconds", "1"];
    checkout.run(&arguments).is_refused("give --reference");
    for _ in 0..2 {
        let run = checkout.run(&[&arguments[..], &["--reference", "round/slow"]].concat());
        run.gives(&["WA"]).says("saved as round/tests/stress-1.in");
        checkout.bash(run.stdout.lines().rev().nth(1).unwrap()).gives(&["WA"]);
    }
    checkout.run(&["round/my solution"]).gives(&["AC", "WA"]);
}

#[test]
fn a_reference_may_refuse_a_large_sample_and_is_tried_on_no_other_case() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/brute", "read n; [ $n -lt 500 ] && echo $n");
    checkout.case("testdata/echo/sample-large", "999", "999");
    checkout.case("testdata/echo/unfinished", "1", "2");
    stress(&checkout, "echo no", &["--seconds", "1"]).gives(&["WA"]);
    checkout.case("testdata/echo/Example", "1", "2");
    stress(&checkout, "echo no", &[]).gives(&["FAIL"]).says("wrong on Example");
}
