//! The checks for overflows and bad indexes, in `--stress` and on a case with no answer.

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
    checkout.run(&["echo"]).gives(&["AC", "RE"]).says("use a wider type");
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
fn a_check_that_trips_on_a_right_answer_is_re_until_it_is_turned_off() {
    let checkout = with_solution(HASH);
    let run = checkout.run(&["echo", "--stress", "--seconds", "1"]);
    run.says("\nRE ").says("a wider type").says("wrapping_mul").says("-Coverflow-checks=off");
    checkout.case("testdata/echo/sample", "9", "9");
    checkout.run(&["echo"]).gives(&["AC", "RE"]);
    checkout.bash("RUSTFLAGS=-Coverflow-checks=off ./run_tests.sh echo").gives(&["AC", "OK"]);
}

#[test]
fn a_check_never_hides_a_wrong_answer() {
    let checkout = with_solution(&format!("{HASH}\nlet n = n % 90;"));
    stress(&checkout, &[]).says("\nWA ");
    checkout.bash("rm testdata/echo/stress-1.*");
    stress(&checkout, &["--debug"]).says("\nWA ");
}

#[test]
fn only_debug_turns_on_debug_assertions() {
    let checkout = with_solution("debug_assert!(n < 0);");
    assert_eq!(stress(&checkout, &[]).says("the checked build passed").status, Some(0));
    stress(&checkout, &["--debug"]).says("\nRE ").says("n < 0");
}

#[test]
fn the_plain_build_decides_the_limits_and_checks_that_cannot_finish_are_no_pass() {
    // Only the checked build has a backtrace.
    let work = r#"let is_checked = std::env::var_os("RUST_BACKTRACE").is_some();
        let held = vec![1u8; if is_checked { n.min(400) as usize } else { 1 } << 20];
        assert!(unsafe { std::ptr::read_volatile(&held[0]) } == 1);"#;
    let checkout = with_solution(work);
    checkout.write("cases/1.in", "100");
    checkout.write("cases/2.in", "400");
    let run = checkout.judge("echo/src/main.rs", &["--no-answer", "--memory-limit", "20"]);
    run.gives(&["OK", "FAIL"]).says("could not finish").says("to turn the checks off");

    let run = stress(&checkout, &["--memory-limit", "20"]);
    run.says("\nAC ").says("\nFAIL  the checked build finished no large case");
    assert_eq!(run.says("to turn the checks off").status, Some(1));
}

#[test]
fn a_stack_that_only_the_checks_overflow_is_not_the_solutions_fault() {
    let work = r#"fn deep(n: u32) -> u32 { unsafe { std::ptr::read_volatile(&deep(n + 1)) + 1 } }
        if std::env::var_os("RUST_BACKTRACE").is_some() { deep(0); }"#;
    let checkout = with_solution(work);
    checkout.write("cases/1.in", "1");
    let run = checkout.judge("echo/src/main.rs", &["--no-answer", "--memory-limit", "20"]);
    run.gives(&["FAIL"]).says("could not finish: stack overflow");
}

#[test]
fn a_solution_that_does_not_compile_with_the_checks_is_searched_and_then_fails() {
    let checkout = with_solution("let n = n % 500;");
    let rustc = r#"case "$*" in *overflow-checks*main.rs*) echo "error: too large"; exit 1 ;; esac
        exec rustc "$@""#;
    checkout.script("picky", rustc);
    let run = checkout.bash("RUSTC=./picky ./run_tests.sh echo --stress --seconds 1");
    run.says("\nAC ").says("\nFAIL  echo/src/main.rs does not compile with the checks");
    assert_eq!(run.says("to turn the checks off").status, Some(1));
}

#[test]
fn a_panic_is_not_blamed_on_a_hash_that_comes_before_it() {
    let checkout = with_solution(&format!("{HASH}\nassert!(n < 1000, \"too large\");"));
    checkout.write("testdata/echo/a.in", "1000");
    checkout.run(&["echo", "a", "--no-answer"]).gives(&["RE"]).says("too large");
}

#[test]
fn cpp_that_works_on_every_judge_passes_the_checks() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        let source = "#include <cstdint>
            template <class T> T twice(T a) { return a + a; }
            template <int (*op)(int)> int apply(int a) {
                if constexpr (op != nullptr) return op(a); else return a;
            }
            alignas(8) char text[8];
            int main(int n, char**) { return apply<twice<int>>(*(uint16_t *)(text + n)); }";
        checkout.write("a.cpp", source);
        checkout.write("cases/1.in", "");
        checkout.judge("a.cpp", &["--no-answer"]).gives(&["OK"]);
    }
}

#[test]
fn the_flag_that_a_cpp_check_names_turns_it_off() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.write("cases/1.in", "");
        for body in [
            "volatile int sum = 2147483647 + n;",
            "std::vector<int> a(n); std::sort(&a[0], &a[n]);",
        ] {
            let includes = "#include <algorithm>\n#include <vector>";
            checkout.write("a.cpp", format!("{includes}\nint main(int n, char**) {{ {body} }}"));
            let run = checkout.judge("a.cpp", &["--no-answer"]);
            assert_eq!(run.stdout.contains("a wider type"), body.contains("sum"));
            let advice = run.gives(&["RE"]).stdout.split("this check off, add ").nth(1).unwrap();
            let flag = advice.split(' ').next().unwrap();
            let command = format!("CXXFLAGS={flag} ./run_tests.sh a.cpp --cases cases --no-answer");
            checkout.bash(&command).gives(&["OK"]);
        }
    }
}

#[test]
fn debug_shows_what_the_checked_build_prints_to_stderr() {
    let work = r#"#[cfg(debug_assertions)] eprintln!("n is {n}"); let n = n % 9;"#;
    let checkout = with_solution(work);
    checkout.case("testdata/echo/wrong", "10", "10");
    checkout.run(&["echo", "-v"]).gives(&["AC", "WA"]).never_says("n is");
    checkout.run(&["echo", "--debug"]).gives(&["AC", "WA"]).says("n is 10").never_says("n is 7");
    checkout.run(&["echo", "--debug", "-v"]).says("n is 7");
    stress(&checkout, &["--debug"]).says("\nWA ").says("n is 9");
}

#[test]
fn a_slow_solution_is_still_checked_at_the_small_sizes() {
    let work = "if n > 1000 { std::thread::sleep(std::time::Duration::from_millis(200)); }
        assert!(i32::MAX - 30 + n % 32 * (n < 32) as i32 != 3);";
    stress(&with_solution(work), &[]).says("\nRE ").says("add with overflow");
}
