//! `--stress` finds out what its generator and its references can do.

use crate::checkout::{is_installed, repository, Checkout};
use crate::stress::{stress, with_sizes};
use crate::support::Run;

#[test]
fn a_generator_that_proves_little_fails_with_the_cause() {
    let checkout = with_sizes();
    let own_seed = "echo $(od -An -N1 -tu1 /dev/urandom) $$";
    for (generator, size, cause) in [
        ("echo $2 >input.txt", "50", "it printed nothing"),
        ("echo 1 2", "50", "inputs repeat"),
        // It changes now and then, as the clock does.
        ("echo $(($1 / 5))", "50", "inputs repeat"),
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
    for (generator, size) in [
        ("echo $2 $2", &[][..]),
        ("seq $2", &["--size", "50"]),
        ("echo $1 $2", &["--size", "999"]),
        (&grows, &["--size", "300"]),
    ] {
        checkout.script("testdata/echo/generate", generator);
        let run = stress(&checkout, "exec cat", &[&["--seconds", "1"], size].concat());
        assert_eq!(run.says(" sizes ").status, Some(0), "{run:?}");
    }
}

#[test]
fn the_summary_names_no_size_if_the_generator_ignores_it() {
    let checkout = with_sizes();
    for generator in ["echo $1", "od -An -N4 -tx1 /dev/urandom"] {
        checkout.script("testdata/echo/generate", generator);
        let run = stress(&checkout, "exec cat", &["--seconds", "1"]);
        assert_eq!(run.says(" random cases\n").never_says("size").status, Some(0));
    }
}

#[test]
fn a_reference_that_never_prints_is_blamed_and_nothing_is_saved() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/brute", "cat >out.txt");
    let is_blamed = |solution| {
        stress(&checkout, solution, &["--seconds", "1"]).gives(&["FAIL"]).says("--output-file");
        assert!(!checkout.has("testdata/echo/stress-1.in"));
    };
    is_blamed("exec cat");
    checkout.bash("rm testdata/echo/sample.*");
    is_blamed("exec cat");
    is_blamed("echo other >out.txt");
    let options = ["--seconds", "1", "--output-file", "out.txt"];
    stress(&checkout, "echo other >out.txt", &options).gives(&["WA"]);

    // An answer may be empty for some inputs.
    checkout.script("testdata/echo/brute", "read n; [ $n -lt 9 ] || echo $n");
    stress(&checkout, "exec cat", &["--seconds", "1"]).gives(&["WA"]);
}

#[test]
fn only_different_inputs_are_counted() {
    stress(&with_sizes(), "exec cat", &["--seconds", "2", "--size", "1"])
        .gives(&["AC"])
        .says("AC    1 random case,");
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
    let run = stress(&checkout, "exec cat", &["--time-limit", "200"]);
    run.gives(&["FAIL"]).says("brute failed").says("raise --seconds").never_says("up to");
}

/// The brute force hangs on one seed in three, and on every input of size 4.
#[test]
fn an_input_that_is_too_slow_for_the_reference_is_skipped() {
    let checkout = with_sizes();
    checkout.script("testdata/echo/generate", "echo $2 $(($1 % 3))");
    let brute = r#"read n rest; while [ "$rest" = 0 ] || [ $n = 4 ]; do :; done; echo $n"#;
    checkout.script("testdata/echo/brute", brute);
    let solution = "read n rest; echo $((n >= 6 ? 0 : n))";
    stress(&checkout, solution, &["--seconds", "1", "--seed", "2"]).says("\nWA ");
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

/// The reference prints its input n, by way of `expression`, in which n is a `u8`.
fn with_rust_reference(expression: &str) -> Checkout {
    let checkout = with_sizes();
    let read = "let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();";
    let brute = format!("fn main() {{\n{read}\nprintln!(\"{{}}\", {expression});\n}}");
    checkout.bash("rm testdata/echo/brute");
    checkout.write("testdata/echo/brute.rs", brute);
    checkout
}

#[test]
fn a_reference_that_overflows_is_blamed_and_its_answer_is_not_saved() {
    let checkout = with_rust_reference("n * 32 / 32");
    let run = stress(&checkout, "exec cat", &["--seconds", "2", "--size", "8"]);
    run.says("FAIL  the reference brute.rs").says("with overflow").never_says("reference up to");
    run.says("expected  \"0\"").says("actual    \"8\"");
    assert!(run.status == Some(1) && !checkout.has("testdata/echo/stress-1.in"));

    // A crash needs no answer to prove it.
    stress(&checkout, "read n; [ $n != 8 ] && echo $n", &["--seconds", "1"]).says("\nRE ");
    assert!(checkout.has("testdata/echo/stress-1.no-answer"));
    assert!(!checkout.has("testdata/echo/stress-1.out"));
}

#[test]
fn ctrl_c_while_shrinking_saves_no_answer_that_overflowed() {
    let checkout = with_rust_reference("n * 32 / 32");
    // Once the checked reference is built, the search is over.
    let generator = "[ -e checked ] && touch shrinking && sleep 60; echo $2";
    checkout.script_in_root("testdata/echo/generate", generator);
    let run = interrupt(&checkout, "touch checked", "shrinking");
    assert!(run.says("with overflow").status > Some(128));
    assert!(!checkout.has("testdata/echo/stress-1.in"));
}

#[test]
fn ctrl_c_while_the_checked_reference_is_built_still_shows_the_failure() {
    let checkout = with_rust_reference("n % 8");
    let run = interrupt(&checkout, "touch building; sleep 60", "building");
    assert!(run.says("\nWA ").says("actual    \"8\"").says("nothing is saved").status > Some(128));
    assert!(!checkout.has("testdata/echo/stress-1.in"));
}

/// Stresses `cat`, and presses Ctrl-C when `file` appears. `lines` run before a checked build.
fn interrupt(checkout: &Checkout, lines: &str, file: &str) -> Run {
    checkout.script("cat", "exec cat");
    let rustc = format!(
        r#"case "$*" in *overflow-checks*) (cd "$CHECKOUT"; {lines}) ;; esac
        PATH=${{PATH#*:}} exec rustc "$@""#
    );
    checkout.script("bin/rustc", &rustc);
    checkout.bash(&format!(
        "PATH=$PWD/bin:$PATH ./run_tests.sh echo --stress --seconds 600 --solution cat &
        await {file}; kill -INT -- -$!; wait $!"
    ))
}

#[test]
fn an_error_in_a_thread_is_no_success() {
    let checkout = with_sizes();
    let rust = "fn main() { let _ = std::thread::spawn(|| panic!()).join(); }";
    let python = |line| {
        format!("import sys, threading\ndef work(): {line}\nthreading.Thread(target=work).start()")
    };
    let mut programs = vec![("a.rs", rust.to_string())];
    if is_installed("python3") {
        programs.push(("raises.py", python("1 // 0")));
        programs.push(("exits.py", python("sys.exit(3)")));
    }
    checkout.script("cat", "exec cat");
    checkout.write("cases/1.in", "1");
    for (name, text) in programs {
        checkout.write(name, text);
        checkout.judge(name, &["--no-answer"]).gives(&["RE"]);
        checkout.run(&["echo", "--solution", "cat", "--checker", name]).gives(&["FAIL"]);
        stress(&checkout, "exec cat", &["--reference", name]).gives(&["FAIL"]).says("failed on");
    }
}
