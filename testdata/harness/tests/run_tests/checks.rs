//! A case with no answer runs with the checks of `--debug`.

use crate::checkout::{is_installed, Checkout};
use crate::support::Run;

/// It prints its input, n. On the way it does `work`, which may use n as an `i32`.
fn with_solution(work: &str) -> Checkout {
    let checkout = crate::stress::with_sizes();
    let read = "let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();";
    let main = format!("fn main() {{\n{read}\n{work}\nprintln!(\"{{n}}\");\n}}");
    checkout.write("echo/src/main.rs", main);
    checkout
}

fn stress(checkout: &Checkout, options: &[&str]) -> Run {
    checkout.run(&[&["echo", "--stress", "--size", "200000", "--seconds", "1"], options].concat())
}

#[test]
fn an_overflow_past_the_reference_is_found_and_fails_until_it_is_gone() {
    let checkout = with_solution("assert!(n * n != 3);");
    stress(&checkout, &[]).says("RE ").says("multiply with overflow").says("main.rs:3:");
    checkout.run(&["echo"]).gives(&["AC", "RE"]).says("a check of --debug found this");
    checkout.write("echo/src/main.rs", checkout.read("echo/src/main.rs").replace("i32", "i64"));
    checkout.run(&["echo"]).gives(&["AC", "OK"]);
}

#[test]
fn an_overflow_in_cpp_is_found_too() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.write("a.cpp", "int main(int n, char**) { volatile int sum = 2147483647 + n; }");
        checkout.write("cases/1.in", "");
        checkout.judge("a.cpp", &["--no-answer"]).gives(&["RE"]).says("signed integer overflow");
    }
}

/// The hash wraps from n = 8 on, and the sample has n = 7.
const HASH: &str = "assert!((0..n).fold(1, |hash: i32, _| hash * 17) != 0);";

#[test]
fn a_check_that_also_trips_on_a_right_answer_fails_no_case() {
    let checkout = with_solution(HASH);
    let run = stress(&checkout, &[]);
    assert_eq!((run.status, run.stdout.matches("fails no case").count()), (Some(0), 1), "{run:?}");

    checkout.write("testdata/echo/a.in", "1000");
    checkout.write("testdata/echo/a.no-answer", "");
    checkout.run(&["echo"]).gives(&["OK", "AC"]).says("fails no case");
    checkout.bash("rm testdata/echo/a.no-answer");
    checkout.write("testdata/echo/b.in", "2000");
    checkout.run(&["echo", "--no-answer"]).gives(&["RE", "RE", "AC"]);
    checkout.case("testdata/echo/sample", "9", "8");
    checkout.run(&["echo", "--no-answer"]).gives(&["RE", "RE", "WA"]);
    checkout.case("testdata/echo/sample", "9", "9");
    let run = checkout.run(&["echo", "--no-answer"]);
    assert_eq!(run.gives(&["OK", "OK", "AC"]).stdout.matches("fails no case").count(), 1);
    checkout.run(&["echo", "sample", "--debug"]).gives(&["RE"]);
}

#[test]
fn the_excuse_of_one_check_does_not_cover_another() {
    let checkout = with_solution(&format!("assert!(n * n != 3);\n{HASH}"));
    checkout.case("testdata/echo/sample", "9", "9");
    checkout.write("testdata/echo/a.in", "1000");
    checkout.write("testdata/echo/b.in", "50000");
    checkout.run(&["echo", "--no-answer"]).gives(&["OK", "RE", "AC"]).says("main.rs:3:");
}

#[test]
fn the_plain_build_decides_the_limits() {
    let work = "let held = vec![1u8; if cfg!(debug_assertions) { n as usize } else { 1 } << 20];
        assert!(unsafe { std::ptr::read_volatile(&held[0]) } == 1);";
    let checkout = with_solution(work);
    checkout.write("cases/1.in", "100");
    checkout.write("cases/2.in", "400");
    let judge = |words: &[&str]| {
        checkout
            .judge("echo/src/main.rs", &[&["--no-answer", "--memory-limit", "20"], words].concat())
    };
    judge(&["1"]).gives(&["OK"]).never_says("could not finish");
    judge(&["2"]).gives(&["OK"]).says("could not finish");
    judge(&["--debug"]).gives(&["OK", "FAIL"]).says("could not finish");
}

#[test]
fn a_panic_is_not_blamed_on_a_hash_that_comes_before_it() {
    let checkout = with_solution(&format!("{HASH}\nassert!(n < 1000, \"too large\");"));
    checkout.write("testdata/echo/a.in", "1000");
    checkout.run(&["echo", "a", "--no-answer"]).gives(&["RE"]).says("too large");
}
