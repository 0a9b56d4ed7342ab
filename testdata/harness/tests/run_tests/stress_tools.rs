//! `--stress` finds out what its generator and its references can do.

use crate::checkout::{repository, Checkout};
use crate::stress::{stress, with_sizes};

#[test]
fn a_generator_that_proves_little_fails_with_the_cause() {
    let checkout = with_sizes();
    let own_seed = "echo $(od -An -N1 -tu1 /dev/urandom) $$";
    for (generator, size, cause) in [
        ("echo $2 >input.txt", "50", "it printed nothing"),
        ("echo 1 2", "50", "inputs repeat"),
        ("seq $2", "50", "inputs repeat"),
        // It changes now and then, as the clock does.
        ("echo $2 $(($1 / 5))", "50", "inputs repeat"),
        ("echo $1", "200000", "ignores SIZE"),
        ("echo $1 $(($2 < 10 ? $2 : 10))", "200000", "ignores SIZE"),
        (own_seed, "200000", "ignores SIZE"),
    ] {
        checkout.script("testdata/echo/generate", generator);
        stress(&checkout, "exec cat", &["--seconds", "1", "--size", size])
            .gives(&["FAIL"])
            .says(cause);
    }
    let grows = format!("{own_seed}; seq $2");
    for (generator, size) in
        [("echo $1", &[][..]), ("echo $1 $2", &["--size", "999"]), (&grows, &["--size", "30"])]
    {
        checkout.script("testdata/echo/generate", generator);
        let run = stress(&checkout, "exec cat", &[&["--seconds", "1"], size].concat());
        assert_eq!(run.status, Some(0), "{run:?}");
    }
}

#[test]
fn only_different_inputs_are_counted() {
    stress(&with_sizes(), "exec cat", &["--seconds", "2", "--size", "1"])
        .gives(&["AC"])
        .says("AC    1 random");
}

#[test]
fn a_reference_that_is_too_slow_is_stopped_and_the_run_goes_on() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/brute", "read n; while [ $n -gt 7 ]; do :; done; echo $n");
    let run = stress(&checkout, "exec cat", &["--seconds", "1", "--size", "8"]);
    run.says(" 1 to 7\n").says("brute was stopped at size 8,");
    assert_eq!(run.status, Some(0));

    let slow = "read n; while [ $n -gt 150000 ]; do :; done; echo $n";
    let options = ["--reference", "testdata/echo/brute", "--size", "200000", "--seconds", "1"];
    stress(&checkout, slow, &[&options[..], &["--time-limit", "200"]].concat()).says("\nTLE ");

    checkout.script("testdata/echo/brute", "while :; do :; done");
    stress(&checkout, "exec cat", &["--time-limit", "200"]).gives(&["FAIL"]).says("brute failed");
}

/// The brute force is slow from size 20 on, and quick but wrong from 32 on, as `1 << n` makes it.
#[test]
fn a_reference_is_stopped_before_it_overflows() {
    let checkout = with_sizes();
    let brute = "read n; [ $n -lt 32 ] || exit 0; while [ $n -gt 19 ]; do :; done; echo $n";
    checkout.script("testdata/echo/brute", brute);
    let run = stress(&checkout, "sleep 0.1; cat", &["--seconds", "1", "--size", "64"]);
    assert_eq!(run.status, Some(0), "{run:?}");
}

#[test]
fn the_size_that_was_asked_for_always_runs() {
    let options = ["--size", "90", "--seconds", "1"];
    let run = stress(&with_sizes(), "read n; sleep 0.6; [ $n != 90 ] && echo $n", &options);
    assert_eq!(run.says("\nRE ").status, Some(1));
}

#[test]
fn a_checker_judges_past_the_references() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/check", r#"cmp "$1" "$2""#);
    let wrong = "read n; echo $((n > 100 ? 0 : n))";
    stress(&checkout, wrong, &["--size", "5000", "--seconds", "1"]).says("\nWA ");
}

/// The generator is the one in the manual.
#[test]
fn the_recipe_for_many_tests_keeps_to_its_size() {
    let checkout = Checkout::new();
    checkout.run(&["--new", "a"]);
    let manual = std::fs::read_to_string(repository().join("docs/snippets.md")).unwrap();
    let recipe = manual.split("```").find(|block| block.contains("random.split(")).unwrap();
    let template = checkout.read("testdata/a/generate.rs");
    let start = template.split("    // Also").next().unwrap();
    checkout
        .write("testdata/a/generate.rs", format!("{start}{}}}", recipe.trim_start_matches("rust")));
    let cases: String = (1..20).map(|seed| format!("c{seed} small {seed} 50 - 50\n")).collect();
    checkout.write("testdata/a/generated.txt", cases);
    checkout.script("sum", "awk 'NR > 1 && NF == 1 { sum += $1 } END { print sum }'");
    checkout.run(&["a", "c*", "--solution", "sum"]).gives(&["AC"; 19]);
}

#[test]
fn a_reference_that_overflows_is_blamed_and_its_answer_is_not_saved() {
    let checkout = with_sizes();
    let brute = r#"fn main() {
        let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        println!("{}", n * 32 / 32);
    }"#;
    checkout.bash("rm testdata/echo/brute");
    checkout.write("testdata/echo/brute.rs", brute);
    let run = stress(&checkout, "exec cat", &["--seconds", "2", "--size", "8"]);
    run.says("FAIL  the reference brute.rs")
        .says("with overflow")
        .says("reference up to 7 = brute.rs");
    assert!(run.status == Some(1) && !checkout.has("testdata/echo/stress-1.in"));
}
