//! `--no-answer`.

use crate::checkout::Checkout;
use crate::support;

#[test]
fn a_case_with_no_answer_is_judged_on_limits_and_crashes_and_any_other_is_compared() {
    let checkout = Checkout::new();
    checkout.script("obey", "exec sh");
    checkout.case("cases/1", "echo 1", "1");
    checkout.case("cases/2", "echo 1", "2");
    for (name, order) in [("3.in", "echo 1"), ("4.in", "exit 1"), ("5.in", "yes"), ("06", "true")] {
        checkout.write(&format!("cases/{name}"), order);
    }
    let options = ["--no-answer", "--output-limit", "1"];
    checkout.judge("obey", &options).gives(&["AC", "WA", "OK", "RE", "OLE", "OK"]);
    checkout.judge("obey", &["3"]).gives(&["FAIL"]).says("or give --no-answer");
    checkout.judge("obey", &["3", "--bench", "--no-answer"]).gives(&["OK"]);
}

#[test]
fn a_checker_gets_the_output_as_its_answer() {
    let checkout = Checkout::with_cat();
    checkout.write("cases/1.in", "good");
    checkout.write("cases/2.in", "bad");
    checkout.script("check", r#"cmp "$2" "$3" && grep -q good "$2""#);
    checkout.judge("cat", &["--no-answer", "--checker", "check"]).gives(&["OK", "WA"]);
    // testlib's usual checker reads the answer first, and exits with 3 if that is not valid.
    checkout.script("check", r#"grep -q good "$3" || exit 3"#);
    checkout.judge("cat", &["--no-answer", "--checker", "check"]).gives(&["OK", "WA"]);
}

#[test]
fn a_generated_or_added_case_may_have_none() {
    let checkout = Checkout::with_cat();
    checkout.write("testdata/echo/generate.rs", "fn main() { println!() }");
    checkout.write("testdata/echo/generated.txt", "a small 1 1 - -\nb large 1 999 - reference");
    support::run(&mut checkout.command(&["echo", "--add", "c", "--no-answer"]), "1").says("c.in");
    checkout.run(&["echo", "--solution", "cat", "--no-answer"]).gives(&["OK", "OK", "OK", "AC"]);
    checkout.run(&["echo", "--solution", "cat", "a"]).gives(&["WA"]).says("under --no-answer");
    checkout.run(&["echo", "--solution", "cat", "b"]).is_refused("--no-answer");
}

#[test]
fn stress_uses_no_reference_and_saves_no_answer() {
    let checkout = Checkout::with_cat();
    checkout.script("testdata/echo/generate", "echo $2");
    let stress = |options: &[&str]| checkout.run(&[&["echo", "--stress"], options].concat());
    stress(&["--solution", "cat"]).is_refused("--no-answer");
    checkout.script("testdata/echo/brute", "echo unfinished");
    let run = stress(&["--solution", "cat", "--no-answer", "--seconds", "1", "--size", "5000"]);
    assert_eq!(run.says("\nOK ").never_says("AC").status, Some(0));

    checkout.script("crash", "exit 3");
    let run = stress(&["--solution", "crash", "--no-answer", "--seconds", "1"]);
    checkout.bash(run.gives(&["RE"]).stdout.lines().rev().nth(1).unwrap()).gives(&["RE"]);
    assert!(
        checkout.has("testdata/echo/stress-1.in") && !checkout.has("testdata/echo/stress-1.out")
    );
    checkout.script("testdata/echo/check", "exit 1");
    stress(&["--solution", "cat", "--no-answer", "--seconds", "1"]).gives(&["WA"]);
    checkout.run(&["echo", "stress-1"]).gives(&["WA"]);
    checkout.script("testdata/echo/check", "exit 0");
    checkout.run(&["echo", "stress-1"]).gives(&["OK"]);
}
