//! What is shown with a verdict.

use crate::checkout::{is_installed, judge_script, or_skip, Checkout};

#[test]
fn a_small_failure_is_shown_whole_with_each_difference_marked() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "a\nB\nC\n", "a\nb\nc\n");
    let shown = [
        "--ignore-case would accept this; in settings.txt: compare = ignore-case",
        "input:",
        "  a",
        "  B",
        "  C",
        "2 of 3 lines differ",
        "     expected  actual",
        "  1  a         a",
        "> 2  b         B",
        "> 3  c         C",
    ];
    checkout.judge("cat", &[]).gives(&["WA"]).says(&shown.join("\n      "));
}

#[test]
fn a_crash_shows_what_was_printed_and_both_ends_of_stderr() {
    judge_script("echo before; echo finding >&2; seq 100000 >&2; exit 3", "", &[])
        .gives(&["RE"])
        .says("it printed:\n        before\n")
        .says("stderr:\n        finding\n")
        .says(" 100000\n")
        .never_says(" 50000\n");
}

#[test]
fn verbose_shows_all_of_a_case_that_passes() {
    let checkout = Checkout::new();
    let long: String = (1..=20_000).map(|line| format!("{line}\n")).collect();
    checkout.case("cases/1", &long, &long);
    checkout.script("both", "cat; seq 20000 >&2");
    let run = checkout.judge("both", &["-v"]);
    run.gives(&["AC"]).says("input:\n").says("output:\n").says("stderr:\n").never_says("expected");
    assert_eq!(run.stdout.matches("        10000\n").count(), 3);
}

#[test]
fn warnings_are_shown_once_and_only_with_a_failure() {
    let checkout = Checkout::new();
    checkout.write("a.rs", "fn main() { let forgotten = 1; }");
    checkout.write("a.cpp", "int main() { int forgotten = 1; }");
    checkout.case("cases/1", "", "");
    checkout.case("cases/2", "", "2");
    checkout.case("cases/3", "", "3");
    let mut solutions = vec!["a.rs"];
    if is_installed("c++") {
        solutions.push("a.cpp");
    }
    for solution in solutions {
        checkout.judge(solution, &["1"]).gives(&["AC"]).never_says("forgotten");
        let run = checkout.judge(solution, &[]);
        assert_eq!(run.gives(&["AC", "WA", "WA"]).stdout.matches("unused variable").count(), 1);
    }
}

#[test]
fn debug_names_the_users_line_for_a_panic_inside_std() {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "");
    let main = "fn main() {\nlet all = vec![200u8; 1 + std::env::args().count()];\n\
        let sum = all.iter().sum::<u8>() + all[0];\nprintln!(\"{sum}\");\n}";
    checkout.write("a.rs", main);
    let run = checkout.judge("a.rs", &["--debug", "--memory-limit", "8"]);
    run.gives(&["RE"]).says("add with overflow").says("a.rs:3:").never_says("stack backtrace");
}

/// Whether c++ has AddressSanitizer and can name a line with it.
fn has_address_sanitizer(checkout: &Checkout) -> bool {
    let lines = "echo 'int main() { __builtin_abort(); }' >probe.cpp &&
        c++ -g1 -fsanitize=address probe.cpp && ASAN_OPTIONS=handle_abort=1 ./a.out";
    cfg!(target_os = "linux")
        && or_skip(checkout.bash(lines).stderr.contains("/probe.cpp:1"), "AddressSanitizer")
}

#[test]
fn debug_names_the_reason_and_the_users_line_for_a_bad_index_in_cpp() {
    let checkout = Checkout::new();
    if has_address_sanitizer(&checkout) {
        let main = "#include <cstdio>\n#include <vector>\nint main() {\nint kind = getchar() - '0';\n\
            std::vector<int> all(3); int* volatile leaked = new int[3]();\n\
            if (kind == 1) return all[kind + 2];\nif (kind == 2) return leaked[kind + 1];\nleaked = 0;\n}";
        checkout.write("my a.cpp", main);
        for kind in ["0", "1", "2"] {
            checkout.case(&format!("cases/{kind}"), kind, "");
        }
        let run = checkout.judge("my a.cpp", &["--debug"]);
        run.gives(&["AC", "RE", "RE"])
            .says("an index is out of range: Assertion '__n < this->size()'");
        run.says("/my a.cpp:6\n")
            .says("heap-buffer-overflow")
            .says("/my a.cpp:7\n")
            .never_says("#0");
    }
}

/// Under AddressSanitizer, each small block takes twice the memory, and freed ones are kept.
#[test]
fn the_checks_of_debug_do_not_count_against_the_limits() {
    let checkout = Checkout::new();
    if has_address_sanitizer(&checkout) {
        let main = "#include <cstdio>\nchar* volatile last;\n\
            int main() { int n; scanf(\"%d\", &n); while (n--) *(last = new char[24]) = 1; }";
        checkout.write("a.cpp", main);
        checkout.case("cases/1", "1000000", "");
        checkout.case("cases/2", "2000000", "");
        let options = ["--debug", "--memory-limit", "44", "--time-limit", "60000"];
        checkout.judge("a.cpp", &options).gives(&["AC", "MLE"]);
    }
}

#[test]
fn debug_allows_a_programs_own_allocator() {
    let checkout = Checkout::new();
    if has_address_sanitizer(&checkout) {
        let main =
            "#include <sstream>\n#include <vector>\nalignas(16) static char pool[1 << 20];\n\
            void* operator new(size_t size) { static size_t used; used += (size + 15) / 16 * 16;\n\
            return pool + sizeof pool - used; }\nvoid operator delete(void*) noexcept {}\n\
            int main(int n, char**) { std::vector<int> all; std::ostringstream text;\n\
            for (int i = 0; i < 999 * n; i++) all.push_back(i), text << i; }";
        checkout.write("a.cpp", main);
        checkout.case("cases/1", "", "");
        checkout.judge("a.cpp", &["--debug"]).gives(&["AC"]).never_says("could not finish");
    }
}

#[test]
fn a_python_traceback_is_the_users_own() {
    if is_installed("python3") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.py", "if __name__ == '__main__':\n    1 // 0");
        checkout.judge("a.py", &[]).gives(&["RE"]).says("a.py\", line 2").never_says("launch");
    }
}

#[test]
fn a_solution_of_several_files_is_told_that_a_judge_takes_one() {
    let checkout = Checkout::with_echo();
    checkout.run(&["echo"]).never_says("--bundle");
    checkout.write("echo/src/part.rs", "pub fn print() { println!(\"7\") }");
    checkout.write("echo/src/main.rs", "mod part; fn main() { part::print() }");
    for _ in 0..2 {
        assert_eq!(checkout.run(&["echo"]).gives(&["AC"]).stdout.matches("--bundle").count(), 1);
    }
}

#[test]
fn a_pass_that_wrote_to_stderr_says_how_much() {
    judge_script("echo 1234 >&2", "", &[]).gives(&["AC"]).says("it wrote 5 bytes to stderr");
    judge_script("true", "", &[]).gives(&["AC"]).never_says("stderr");
}

#[test]
fn the_templates_unused_parts_give_no_warning() {
    let checkout = Checkout::new();
    checkout.run(&["--new", "a"]);
    let main = checkout.read("a/src/main.rs").replace("input.tokens(count)", "vec![count as i64]");
    checkout.write("a/src/main.rs", main);
    checkout.run(&["a"]).gives(&["WA"]).never_says("warning");
}

#[test]
fn debug_keeps_address_sanitizer_under_static() {
    let checkout = Checkout::new();
    if has_address_sanitizer(&checkout) {
        checkout.write(
            "a.cpp",
            "int main(int n, char**) { int* volatile all = new int[3]; return all[n + 2] == 7; }",
        );
        checkout.case("cases/1", "", "");
        let run = checkout.bash("CXXFLAGS=-static ./run_tests.sh a.cpp --cases cases --debug");
        run.gives(&["RE"]).says("heap-buffer-overflow");
    }
}
