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
    assert_eq!(run.says("of sizes 1 to 1\n").status, Some(0));
}

#[test]
fn the_first_sweep_finishes_however_short_the_run() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/brute", "sleep 0.2; exec cat");
    let options = ["--seconds", "1", "--size", "200000"];
    stress(&checkout, "read n; echo $((n >= 65 ? 0 : n))", &options).says("\nWA ");
}

#[test]
fn a_run_of_few_cases_says_so_with_one_count() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/generate", "sleep 0.1; echo $(($2 < 5 ? 5 : $2))");
    checkout.write("testdata/echo/settings.txt", "reference up to 8 = brute");
    let run = stress(&checkout, "exec cat", &["--seconds", "1"]);
    run.says("AC    4 random cases").says("only 4 cases ran").says("\n4 passed, 0 failed");
}

#[test]
fn sizes_that_give_the_same_input_do_not_end_the_sweep() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/generate", "echo $(($2 < 2 ? 2 : $2))");
    stress(&checkout, "read n; echo $((n >= 3 ? 0 : n))", &["--seconds", "1"]).says("\nWA ");
    assert_eq!(checkout.read("testdata/echo/stress-1.in"), "3\n");
}

/// The case of size 4 fails, and so does that of size 5, which ends much sooner.
#[test]
fn a_seed_meets_the_same_first_failure_whichever_case_ends_first() {
    let checkout = with_sizes();
    let solution = "read n; case $n in 4) sleep 1; echo no ;; 5) exit 1 ;; *) echo $n ;; esac";
    let run = stress(&checkout, solution, &["--seconds", "1", "--seed", "10"]);
    run.says("\nWA ").says("from generate 13 4:").says("\n3 passed, 1 failed");
}

#[test]
fn a_sample_that_fails_is_the_result_unless_a_random_case_fails() {
    let checkout = with_sizes();
    checkout.case("testdata/echo/sample", "999\n", "999\n");
    let run = stress(&checkout, "read n; echo $((n % 999))", &["--seconds", "1"]);
    assert_eq!(run.says("\nAC ").says("\nWA    sample ").status, Some(1));
    assert!(!checkout.has("testdata/echo/stress-1.in"));
    let run = stress(&checkout, "read n; echo $((n % 9))", &["--seconds", "1"]);
    run.says("\nWA    stress-1 ").never_says("sample");
}

#[test]
fn a_size_may_be_as_large_as_a_number_in_an_input() {
    let checkout = with_sizes();
    let largest = "1000000000000000000";
    let options = ["--size", largest, "--reference", "testdata/echo/brute", "--seconds", "1"];
    stress(&checkout, "read n; echo $((n % 1000000000000000000))", &options).says("\nWA ");
    assert_eq!(checkout.read("testdata/echo/stress-1.in").trim(), largest);
    stress(&checkout, "exec cat", &["--size", "1000000000000000001"]).is_refused("10^18");
}

/// The solution spins the first time that it sees the input 3, as if the machine were busy.
#[test]
fn a_tle_counts_only_if_it_happens_again_with_nothing_else_running() {
    let checkout = with_sizes();
    let solution = r#"read n
        if [ $n = 3 ] && mkdir "$CHECKOUT/spun" 2>/dev/null; then while :; do :; done; fi
        echo $n"#;
    let run = stress(&checkout, solution, &["--seconds", "1", "--time-limit", "200"]);
    assert!(run.status == Some(0) && checkout.has("spun"), "{run:?}");
}

/// Two runs of the largest size would find each other's folder.
#[test]
fn the_time_stage_runs_one_program_at_a_time() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/generate", "echo $2 $1");
    let solution = r#"read n seed; echo $n $seed; [ $n = 5000 ] || exit 0
        mkdir "$CHECKOUT/busy" && sleep 0.1 && rmdir "$CHECKOUT/busy""#;
    let run = stress(&checkout, solution, &["--seconds", "1", "--size", "5000"]);
    assert_eq!(run.says("of the cases had size 5000").status, Some(0));
}

#[test]
fn ctrl_c_and_a_kill_leave_no_program_running() {
    let checkout = with_sizes();
    checkout.script_in_root("slow", "echo $$ >>pids; touch started; exec sleep 60");
    for signal in ["INT", "TERM"] {
        let run = checkout.bash(&format!(
            "rm -f started; mkdir -p tmp
            TMPDIR=tmp ./run_tests.sh echo --stress --solution slow &
            await started; kill -{signal} $!; wait $!; status=$?
            for pid in $(cat pids); do kill -0 $pid 2>/dev/null && echo alive; done
            ls tmp; exit $status"
        ));
        assert!(run.never_says("alive").never_says("run_tests.").status > Some(128));
    }
    assert!(!checkout.has("testdata/echo/stress-1.in"));
}

#[test]
fn a_solution_that_writes_to_its_input_saves_nothing() {
    if cfg!(target_os = "linux") {
        let checkout = with_sizes();
        let run = stress(&checkout, "echo more >>/dev/stdin; echo no", &["--seconds", "1"]);
        run.gives(&["FAIL"]).says("changed its input");
        assert!(!checkout.has("testdata/echo/stress-1.in"));
    }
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
    let run = stress(&checkout, "read n; echo $((n == 7 ? 7 : 1))", &options);
    run.says(" random case, of sizes 1 to 1\nOK ").says(" with no answer, of ").says(" 200000\n");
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

#[test]
fn a_solution_cannot_be_its_own_reference() {
    let checkout = with_sizes();
    let run = stress(&checkout, "exec cat", &["--reference", "my solution"]);
    run.is_refused("my solution is the solution, so it cannot be its own reference");
}
