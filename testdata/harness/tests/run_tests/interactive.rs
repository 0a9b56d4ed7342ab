//! Interactive problems, and the manual's examples of a checker and an interactor.

use crate::checkout::{is_installed, repository, Checkout};
use crate::support::Run;

/// The interactor says the input, and wants it back.
fn with_interactor() -> Checkout {
    let checkout = Checkout::with_echo();
    let body = r#"secret=$(cat "$1"); echo $secret; read reply || exit 2
        [ "$reply" = $secret ] || { echo "not $reply" >&2; exit 1; }"#;
    checkout.script("testdata/echo/interact", body);
    checkout
}

fn talk(checkout: &Checkout, solution: &str, options: &[&str]) -> Run {
    checkout.script("solution", solution);
    checkout.run(&[&["echo", "--solution", "solution"], options].concat())
}

#[test]
fn a_dialogue_gets_its_verdict_in_kattis_order() {
    let checkout = with_interactor();
    talk(&checkout, "read n; echo $n", &[]).gives(&["AC"]);
    talk(&checkout, "read n; echo 8; exec sleep 1000", &[])
        .gives(&["WA"])
        .says("not 8")
        .says("interactor:  7\n        solution:    8\n");
    talk(&checkout, "true", &[]).gives(&["WA"]);
    talk(&checkout, "exit 5", &[]).gives(&["RE"]).says("exit status 5");
    talk(&checkout, "read n; echo $n; cat; exit 5", &[]).gives(&["RE"]);
    talk(&checkout, "while :; do :; done", &["--time-limit", "100"]).gives(&["TLE"]);
    talk(&checkout, "read n; echo $n; exec yes", &["--output-limit", "1"]).gives(&["OLE"]);
    checkout.script("broken", "cat; exit 3");
    talk(&checkout, "exit 5", &["--interactor", "broken"]).gives(&["FAIL"]).says("with RE");
}

#[test]
fn the_limits_are_the_solutions_alone() {
    let checkout = with_interactor();
    let work =
        "i=0; while [ $i -lt 150000 ]; do i=$((i + 1)); done; seq 100000; exec >&-; read sum";
    checkout.script("testdata/echo/interact", work);
    talk(&checkout, "exec wc -l", &["--time-limit", "60"]).gives(&["AC"]);
}

#[test]
fn two_sides_that_wait_are_asked_about_a_flush() {
    let run = talk(&with_interactor(), "read n; printf $n; read more", &["--time-limit", "600000"]);
    run.gives(&["TLE"]).says("is a flush missing?").says("solution:    7\n");
}

#[test]
fn what_the_interactor_writes_is_judged_if_there_is_an_answer() {
    let checkout = with_interactor();
    checkout.script(
        "testdata/echo/interact",
        r#"read reply; echo "$reply" >"$2"; [ $# = "$(cat "$1")" ]"#,
    );
    checkout.write("testdata/echo/sample.in", "3");
    checkout.write("testdata/echo/unanswered.in", "2");
    talk(&checkout, "echo 7", &[]).gives(&["AC", "OK"]);
    talk(&checkout, "echo 8", &[]).gives(&["WA", "OK"]).says("expected  \"7\"");
}

#[test]
fn stress_needs_no_reference_and_saves_no_answer() {
    let checkout = with_interactor();
    checkout.script("testdata/echo/generate", "echo $2");
    checkout.bash("cp testdata/harness/tests/format-4/testdata/c/brute.rs testdata/echo");
    talk(&checkout, "read n; echo 1", &["--stress", "--seconds", "99999", "--size", "2"])
        .says("\n1 passed, 1 failed");
    assert_eq!(checkout.read("testdata/echo/stress-1.in"), "2\n");
    assert!(!checkout.has("testdata/echo/stress-1.out"));
    talk(&checkout, "read n; echo 1", &["stress-1"]).gives(&["WA"]);

    checkout.write("testdata/echo/settings.txt", "reference up to 100 = brute");
    let run = talk(&checkout, "read n; echo $n", &["--stress", "--seconds", "1"]);
    assert_eq!(run.says("\nAC ").status, Some(0));
}

/// The first block of code in that language after the heading, in docs/problems.md.
fn example(heading: &str, language: &str) -> String {
    let page = std::fs::read_to_string(repository().join("docs/problems.md")).unwrap();
    let section = page.split_once(&format!("## {heading}")).unwrap().1;
    let block = section.split_once(&format!("```{language}\n")).unwrap().1;
    block.split_once("```").unwrap().0.into()
}

#[test]
fn the_manuals_wrapper_runs_a_kattis_validator() {
    let checkout = Checkout::with_echo();
    let validator = r#"[ -d "$3" ] || exit 1; read reply; [ $reply = $(cat "$2") ] && exit 42
        echo "not $reply" >"$3/judgemessage.txt"; exit 43"#;
    checkout.script("kattis/validator", validator);
    let bare = talk(&checkout, "echo 7", &["--checker", "kattis/validator"]);
    bare.gives(&["WA"]).says("also rejects the expected output");
    checkout.script("kattis/right", "exit 42");
    talk(&checkout, "echo 7", &["--checker", "kattis/right"]).gives(&["FAIL"]).says("a wrapper");

    let wrapper = example("Kattis", "sh");
    checkout.script("kattis/checker", &wrapper);
    checkout.script("kattis/interactor", &wrapper.replace(r#"<"$2""#, ""));
    for role in ["checker", "interactor"] {
        let options = [&*format!("--{role}"), &format!("kattis/{role}")];
        talk(&checkout, "echo 7", &options).gives(&["AC"]);
        talk(&checkout, "echo 8", &options).gives(&["WA"]).says("not 8");
    }
}

#[test]
fn the_manuals_checkers_and_interactor_work() {
    if is_installed("python3") {
        let checkout = Checkout::with_echo();
        checkout.write("check.rs", example("Checkers", "rust"));
        checkout.write("check.py", example("Checkers", "python"));
        checkout.case("testdata/echo/sample", "12\n", "3 4\n");
        for (output, verdict) in
            [("6 2", "AC"), ("1 12", "WA"), ("5 2", "WA"), ("x", "WA"), ("", "WA")]
        {
            for checker in ["check.rs", "check.py"] {
                talk(&checkout, &format!("echo {output}"), &["--checker", checker])
                    .gives(&[verdict]);
            }
        }
        checkout.write("testdata/echo/interact.py", example("Interactors", "python"));
        let search = "low=1 high=1000; while :; do guess=$(((low + high) / 2)); echo $guess; read hint
            case $hint in higher) low=$((guess + 1)) ;; lower) high=$((guess - 1)) ;; *) exit ;; esac; done";
        for (solution, verdict) in
            [(search, "AC"), ("seq 1000; cat", "WA"), ("echo x; cat", "WA"), ("", "WA")]
        {
            talk(&checkout, solution, &[]).gives(&[verdict]);
        }
    }
}

#[test]
fn replies_that_are_left_to_a_checker_are_never_passed_in_silence() {
    let checkout = with_interactor();
    checkout.script("testdata/echo/interact", r#"cat "$1"; read reply; echo "$reply" >"$2""#);
    checkout.script("testdata/echo/generate", "echo $2");
    let stress = |options: &[&str]| {
        talk(&checkout, "echo 7", &[&["--stress", "--seconds", "1"], options].concat())
    };
    assert_eq!(stress(&[]).says("\nOK ").never_says("AC").status, Some(0));
    checkout.script("check", r#"cmp "$1" "$2""#);
    stress(&["--checker", "check"]).gives(&["WA"]).says("the checker got the output as ANSWER");
    checkout.script("testdata/echo/brute", "head -n 1");
    stress(&[]).gives(&["WA"]).says("the answer is from brute");
}

#[test]
fn inputs_with_no_answer_all_run() {
    let checkout = with_interactor();
    checkout.write("testdata/echo/01", "8");
    talk(&checkout, "echo 7", &[]).gives(&["WA", "AC"]);
}

#[test]
fn a_case_needs_no_answer_however_it_is_made() {
    let checkout = with_interactor();
    for case in ["5\n", "5\n---\n"] {
        crate::support::run(&mut checkout.command(&["echo", "--add"]), case).says("sample-2.in");
    }
    assert!(!checkout.has("testdata/echo/sample-2.out"));
    checkout.script("testdata/echo/interact", r#"echo log >"$2"; [ $# = 2 ]"#);
    checkout.script("testdata/echo/generate", "echo 1");
    checkout.write("testdata/echo/generated.txt", "bare small 1 1 - -\nfull small 1 1 - log");
    talk(&checkout, "true", &["bare", "full", "sample-2"]).gives(&["OK", "WA", "OK"]);
}

/// The solution may wait for 5.3 s on its own account.
#[test]
#[cfg(target_os = "linux")]
fn a_slow_interactor_is_neither_a_deadlock_nor_the_solutions_waiting() {
    let checkout = with_interactor();
    checkout.script("testdata/echo/interact", "sleep 5.6; echo 7; read reply");
    talk(&checkout, "read n; echo $n", &["--time-limit", "100"]).gives(&["AC"]);
}

/// The interactor reads the reply only after the solution has ended.
#[test]
fn a_wrong_reply_is_wa_even_if_the_solution_then_crashes_first() {
    let checkout = with_interactor();
    let interactor = r#"until [ -s id ]; do :; done; while kill -0 $(cat id) 2>/dev/null; do :; done
        read reply; [ $reply = 7 ] || exit 1; read more; exit 2"#;
    checkout.script_in_root("testdata/echo/interact", interactor);
    for (reply, verdict) in [(8, "WA"), (7, "RE")] {
        checkout.write("id", "");
        talk(&checkout, &format!("echo {reply}; echo $$ >\"$CHECKOUT/id\"; exit 3"), &[])
            .gives(&[verdict]);
    }
}

#[test]
fn a_dialogue_that_never_ends_is_stopped_by_the_clock() {
    let checkout = with_interactor();
    checkout.script("testdata/echo/interact", "while read query; do sleep 0.2; echo no; done");
    talk(&checkout, "while echo why; do read reply; done", &["--time-limit", "200"])
        .gives(&["TLE"])
        .says("did not end within 15.6 s on the clock");
}

#[test]
fn two_sides_that_only_write_are_told_that_nobody_reads() {
    let checkout = with_interactor();
    checkout.script("testdata/echo/interact", "exec yes");
    let run = talk(&checkout, "exec yes", &["--time-limit", "600000"]);
    run.gives(&["TLE"]).says("output is not being read").never_says("flush");
}

#[test]
fn an_interactor_that_fails_on_a_line_of_debugging_shows_that_line() {
    if is_installed("python3") {
        let checkout = Checkout::with_echo();
        checkout.write("testdata/echo/interact.py", "int(input())");
        checkout.script("testdata/echo/generate", "echo $2");
        for options in [&[][..], &["--stress"]] {
            let run = talk(&checkout, "echo here low=1; cat", options);
            run.gives(&["FAIL"]).says("solution:    here low=1\n").never_says("Kattis");
        }
    }
}

#[test]
fn a_problem_with_no_cases_is_told_how_to_add_one() {
    let checkout = with_interactor();
    checkout.bash("rm testdata/echo/sample.*");
    talk(&checkout, "true", &[]).gives(&["FAIL"]).says("--add stores one").never_says("01.a");
}
