//! How an output is judged: by lines, exactly, with a tolerance, or by a checker.

use crate::checkout::{is_installed, judge_script, Checkout};
use crate::support::Run;

/// Each row is an expected text, an output, and its verdict.
#[track_caller]
fn assert_verdicts(options: &[&str], table: &[(&str, &str, &str)]) -> Run {
    let checkout = Checkout::new();
    checkout.script("cat", "exec cat");
    let mut verdicts = Vec::new();
    for (index, &(expected, actual, verdict)) in table.iter().enumerate() {
        checkout.case(&format!("cases/{index}"), actual, expected);
        verdicts.push(verdict);
    }
    let run = checkout.judge("cat", options);
    run.gives(&verdicts);
    run
}

#[test]
fn line_ends_and_trailing_blanks_do_not_matter() {
    assert_verdicts(
        &[],
        &[
            ("1\r\n2\r\n", "1\n2\n", "AC"),
            ("1\n2\n", "1 \n2", "AC"),
            ("1\n\n \n", "1\r\n", "AC"),
            ("\u{feff}1\r\n\x1a", "1\n", "AC"),
            ("", "\n", "AC"),
            ("1\r\r2\r", "1\n\n2\n", "AC"),
            ("1\r2\r\n", "1\n2\n", "AC"),
            ("1\r2\r", "1\n3\n", "WA"),
            ("a\rb\n", "a\rb\n", "AC"),
            ("\u{feff}a\x1a", "\u{feff}a\x1a", "AC"),
        ],
    );
}

#[test]
fn everything_else_does() {
    assert_verdicts(
        &[],
        &[
            ("1 23", "12 3", "WA"),
            ("7", "007", "WA"),
            ("9007199254740993", "9007199254740992", "WA"),
            ("1 2", "1\n2", "WA"),
            ("1 2", "1  2", "WA"),
            ("1\n2", "1\n\n2", "WA"),
            ("1", " 1", "WA"),
            ("1", "", "WA"),
            ("1", "1\n1", "WA"),
        ],
    )
    .says("actual    the end of the output")
    .says("expected  the end of the output");
}

#[test]
fn exact_makes_the_unseen_byte_visible() {
    assert_verdicts(
        &["--exact"],
        &[("1\n", "1\n", "AC"), ("2\r\n", "2\n", "WA"), ("3\n", "3 \n", "WA"), ("4\n", "4", "WA")],
    )
    .says("expected  \"2\\r\\n\"")
    .says("actual    \"3 \\n\"")
    .says("actual    \"4\"");
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    assert_verdicts(
        &["--float=1e-6"],
        &[
            ("0.5 yes", "0.5000009  yes", "AC"),
            ("0.5", "0.500001", "AC"),
            ("1000000.0", "1000000.9", "AC"),
            ("2", "2e0", "AC"),
            ("0", "-0", "AC"),
            ("0.5", "0.500002", "WA"),
            ("1000000.0", "1000001.1", "WA"),
            ("0.5", "NaN", "WA"),
            ("0.5", "inf", "WA"),
            ("0.5", "abc", "WA"),
            ("0.5 yes", "0.5 no", "WA"),
            ("0.5 0.5", "0.5", "WA"),
            ("0.5", "0.5 0.5", "WA"),
            ("9007199254740993", "9007199254740992", "WA"),
        ],
    );
}

#[test]
fn shows_the_one_wrong_line_of_a_thousand_and_little_else() {
    let expected: String = (1..=1000).map(|line| line.to_string() + "\n").collect();
    let run = assert_verdicts(&[], &[(&expected, &expected.replace("\n500\n", "\n5oo\n"), "WA")]);
    run.says("line 500, column 2").says("expected  \"500\"").says("actual    \"5oo\"");
    run.says("1 of 1000 lines differs");
    assert_eq!(run.stdout.lines().count(), 7);
}

#[test]
fn shows_the_wrong_part_of_a_long_line() {
    let line = |middle: &str| format!("{0}{middle}{0}", "\u{e9} ".repeat(5000));
    let run = assert_verdicts(&[], &[(&line("right"), &line("wr\x1b[2Jong"), "WA")]);
    run.says("\u{e9} right").says("wr\\u{1b}[2Jong").never_says("\x1b");
    assert!(run.stdout.len() < 600);
}

#[test]
fn stderr_is_shown_only_for_a_failed_case() {
    judge_script("echo debugging >&2; echo 1", "1", &[]).gives(&["AC"]).never_says("debugging");
    judge_script("echo debugging >&2; echo 2", "1", &[]).gives(&["WA"]).says("debugging");
}

#[test]
fn an_expected_file_in_utf16_is_the_fault_of_the_case() {
    let checkout = Checkout::with_echo();
    checkout.script("cat", "exec cat");
    checkout.write("testdata/echo/sample.out", b"\xff\xfe7\0\n\0");
    checkout.run(&["echo", "--solution", "cat"]).gives(&["FAIL"]).says("sample.out is not UTF-8");
}

#[test]
fn a_checker_follows_testlib_and_is_blamed_for_its_own_failure() {
    let checkout = Checkout::new();
    checkout.script("solution", "echo output");
    checkout.script("my checker", r#"echo "saw $(cat "$2") and $(cat "$3")" >&2; . "$1""#);
    // The checker ends by running the case's input.
    let endings = ["exit 0", "exit 1", "exit 2", "exit 3", "exit 101", "kill -9 $$"];
    for (index, ending) in endings.iter().enumerate() {
        checkout.case(&format!("cases/{index}"), ending, "answer");
    }
    checkout
        .judge("solution", &["--checker", "my checker"])
        .gives(&["AC", "WA", "WA", "FAIL", "FAIL", "FAIL"])
        .says("saw output and answer")
        .says("the checker failed: exit status 101");

    checkout.write("broken.rs", "fn main() {");
    checkout
        .judge("solution", &["--checker", "broken.rs"])
        .gives(&["FAIL"])
        .says("broken.rs does not compile");
}

#[test]
fn a_python_checker_that_crashes_is_blamed_though_it_exits_with_1() {
    if !is_installed("python3") {
        return;
    }
    let checkout = Checkout::new();
    checkout.script("solution", "true");
    // The checker ends by running the case's input.
    checkout.write("check.py", "import sys\nexec(open(sys.argv[1]).read())");
    let endings = ["pass", "sys.exit('no')", "assert False, 'no'", "sys.argv[9]"];
    for (index, ending) in endings.iter().enumerate() {
        checkout.case(&format!("cases/{index}"), ending, "");
    }

    let all = checkout.judge("solution", &["--checker", "check.py"]);
    all.gives(&["AC", "WA", "WA", "FAIL"]).says("IndexError");
    let failed_assert = checkout.judge("solution", &["--checker", "check.py", "2"]);
    failed_assert.says("      no\n").never_says("Traceback");
}

#[test]
fn a_failure_on_an_oddly_saved_input_says_so() {
    assert_verdicts(&[], &[("1", "\u{feff}2", "WA")])
        .says("the input starts with a byte-order mark");
    assert_verdicts(&[], &[("1", "222", "WA")]).never_says("note");

    let checkout = Checkout::with_echo();
    checkout.write("testdata/echo/sample.in", b"\xff\xfe7\0\n\0");
    checkout.script("crash", "exit 1");
    checkout.run(&["echo", "--solution", "crash"]).gives(&["RE"]).says("the input is not UTF-8");
}

#[test]
fn flags_replace_the_problems_checker_and_settings() {
    let checkout = Checkout::with_echo();
    checkout.script("near", "echo 7.01");
    let judge =
        |options: &[&str]| checkout.run(&[&["echo", "--solution", "near"], options].concat());

    checkout.script("testdata/echo/check", "exit 0");
    judge(&[]).gives(&["AC"]);
    judge(&["--exact"]).gives(&["WA"]);
    judge(&["--float", "0.0001"]).gives(&["WA"]);

    let settings = "testdata/echo/settings.txt";
    checkout.write(settings, "\u{feff}# saved on Windows\r\ncompare = lines\r\n");
    judge(&[]).gives(&["WA"]);

    checkout.write(settings, "compare=float 0.1 # no last newline");
    judge(&[]).gives(&["AC"]);
    judge(&["--exact"]).gives(&["WA"]);
}

#[test]
fn words_letter_case_and_a_tolerance_combine_as_flags_and_as_a_setting() {
    let table = |by_layout, by_case, by_everything| {
        [("a b", "a\nb", by_layout), ("Yes", "YES", by_case), ("A 1.0", "a\n1.01", by_everything)]
    };
    assert_verdicts(&[], &table("WA", "WA", "WA")).says("--tokens would accept this");
    assert_verdicts(&["--tokens"], &table("AC", "WA", "WA"));
    assert_verdicts(&["--ignore-case"], &table("WA", "AC", "WA"));
    assert_verdicts(&["--tokens", "--ignore-case", "--float", "0.1"], &table("AC", "AC", "AC"));

    let checkout = Checkout::with_cat();
    checkout.case("testdata/echo/sample", "a\n1.01", "A 1.0");
    checkout.write("testdata/echo/settings.txt", "compare = float 0.1, tokens");
    checkout.run(&["echo", "--solution", "cat"]).gives(&["WA"]);
    checkout.run(&["echo", "--solution", "cat", "--ignore-case"]).gives(&["AC"]);
    checkout.write("testdata/echo/settings.txt", "compare = ignore-case tokens float 0.1");
    checkout.run(&["echo", "--solution", "cat"]).gives(&["AC"]);
}

#[test]
fn a_score_is_a_wrong_answer_that_says_so() {
    let checkout = Checkout::with_cat();
    checkout.script("check", r#". "$1""#);
    checkout.case("cases/1", "echo 'partially correct (0)' >&2", "");
    checkout.case("cases/2", "echo points 0.5 >&2; exit 7", "");
    let run = checkout.judge("cat", &["--checker", "check"]);
    run.gives(&["WA", "WA"]).says("run_tests.sh has no scores").says("      points 0.5\n");
}

#[test]
fn a_wrapper_that_cannot_start_its_program_is_at_fault() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "7", "7");
    for wrapper in [
        r#"echo "python3: can't open file 'moved.py'" >&2; exit 2"#,
        "echo 'Error: Could not find or load main class Moved' >&2; exit 1",
        "echo No module named moved >&2; exit 1",
        "exec sh moved.sh",
    ] {
        checkout.script("tool", wrapper);
        checkout.judge("cat", &["--checker", "tool"]).gives(&["FAIL"]).says("oved");
        checkout.judge("cat", &["--interactor", "tool"]).gives(&["FAIL"]).says("oved");
    }

    // A solution's own words are no evidence.
    checkout.case("cases/1", "no such file", "7");
    checkout.script("tool", r#"cat "$2" >&2; cmp -s "$2" "$3""#);
    checkout.judge("cat", &["--checker", "tool"]).gives(&["WA"]).never_says("also rejects");
    checkout.script("tool", "exit 1");
    checkout.judge("cat", &["--checker", "tool"]).gives(&["WA"]).says("also rejects the expected");
}

#[test]
fn a_checkers_assert_cannot_be_turned_off() {
    if is_installed("python3") {
        let checkout = Checkout::with_cat();
        checkout.write("testdata/echo/check.py", "assert False");
        checkout.bash("PYTHONOPTIMIZE=1 ./run_tests.sh echo --solution cat").gives(&["WA"]);
    }
}

#[test]
fn verbose_shows_the_comment_that_comes_with_an_acceptance() {
    let checkout = Checkout::with_cat();
    checkout.script("tool", "echo ok in 3 queries >&2");
    for option in ["--checker", "--interactor"] {
        let mut arguments = vec!["echo", "--solution", "cat", option, "tool"];
        checkout.run(&arguments).gives(&["AC"]).never_says("3 queries");
        arguments.push("-v");
        checkout.run(&arguments).gives(&["AC"]).says("3 queries");
    }
}

#[test]
fn the_replacement_character_is_valid_text() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "\u{fffd}", "a\u{fffd}");
    checkout.judge("cat", &[]).gives(&["WA"]).never_says("UTF-8");

    let mut add = checkout.command(&["echo", "--add", "added"]);
    crate::support::run(&mut add, "\u{fffd}\n---\n\u{fffd}").says("saved as");
    checkout.script("testdata/echo/generate", "echo \u{fffd}");
    checkout.write("testdata/echo/generated.txt", "made small 1 1 - \u{fffd}");
    checkout.run(&["echo", "--solution", "cat"]).gives(&["AC"; 3]);
}
