//! Which cases and solutions run, generated cases, the benchmark, and wrong commands.

use crate::checkout::{Checkout, ECHO};
use crate::support;

#[test]
fn a_case_with_no_expected_file_fails_and_shows_what_was_printed() {
    let checkout = Checkout::with_cat();
    checkout.write("cases/a.in", "hello");
    checkout.judge("cat", &[]).gives(&["FAIL"]).says("no expected output").says("hello");
    checkout.write("cases/a.ans", "hello");
    checkout.judge("cat", &[]).gives(&["AC"]);
}

#[test]
fn no_cases_is_a_failure() {
    let checkout = Checkout::with_cat();
    checkout.write("cases/notes.txt", "");
    checkout.judge("cat", &[]).gives(&["FAIL"]).says("no cases");
}

#[test]
fn cases_run_in_natural_order_with_figures_and_no_colour() {
    let checkout = Checkout::with_cat();
    let order =
        ["1", "2", "10", "99999999999999999999999", "a", "a-2", "a-10", "a09", "a10", "b$(x)*"];
    for name in order {
        checkout.case(&format!("cases/{name}"), "", "");
    }
    let run = checkout.judge("cat", &[]);
    assert_eq!(run.passed(), order);
    run.says(" ms ").says(" MB\n").never_says("\x1b");
    assert_eq!(
        checkout.judge("cat", &["a-*", "2.in", "2", "b$(x)*"]).passed(),
        ["2", "a-2", "a-10", "b$(x)*"]
    );
}

#[test]
fn paths_are_relative_to_the_callers_folder() {
    let checkout = Checkout::with_cat();
    checkout.case("else where/my cases/1", "a", "a");
    let run = |arguments: &[&str]| {
        support::run(checkout.command(arguments).current_dir(checkout.root.join("else where")), "")
    };
    run(&["--solution", "../cat", "--cases", "my cases"]).gives(&["AC"]);
    run(&["echo/", "my cases/1.in", "sample", "--solution", "../cat"]).gives(&["AC", "AC"]);
    for folder in ["../echo", "../testdata/echo/"] {
        run(&[folder, "--solution", "../cat"]).gives(&["AC"]);
    }
}

#[test]
fn it_may_be_started_with_sh() {
    let checkout = Checkout::with_cat();
    let command = ["-c", "sh run_tests.sh echo --solution cat"];
    support::run(checkout.shell().args(command), "").gives(&["AC"]);
}

#[test]
fn a_second_solution_runs_only_on_the_cases_that_the_settings_give_it() {
    let checkout = Checkout::with_echo();
    checkout.case("testdata/echo/huge", "8", "8");
    checkout.write("echo/src/bin/slow.rs", ECHO);
    checkout.write("testdata/echo/settings.txt", "cases for slow = samp* other\n");
    assert_eq!(checkout.run(&["echo"]).passed(), ["huge", "sample", "sample"]);
    assert_eq!(checkout.run(&["echo", "huge"]).passed(), ["huge"]);
    assert_eq!(checkout.run(&["echo", "--solution", "echo/src/bin/slow.rs"]).passed(), ["sample"]);
}

#[test]
fn a_wrong_solution_that_passes_fails_the_suite() {
    let checkout = Checkout::with_echo();
    checkout.script("testdata/echo/wrong/always-7", "echo 7");
    checkout.run(&["echo"]).gives(&["AC", "FAIL"]).says("passes every case");
    checkout.case("testdata/echo/eight", "8", "8");
    checkout.run(&["echo"]).gives(&["AC", "AC", "AC"]).says("rejected by eight");
}

#[test]
fn the_whole_suite_ends_with_cargo_test_which_never_sees_rustc() {
    let checkout = Checkout::with_echo();
    let path = format!("{}/bin:{}", checkout.root.display(), std::env::var("PATH").unwrap());
    let suite = || support::run(checkout.command(&[]).env("PATH", &path).env("RUSTC", "rustc"), "");
    checkout.script("bin/cargo", r#"[ "$* ${RUSTC-unset}" = "test --workspace unset" ]"#);
    suite().gives(&["AC", "AC"]);
    checkout.script("bin/cargo", "echo skipped for lack of c++; echo skipped for lack of c++");
    suite().says("note: 2 of the checks in these tests were skipped for lack of c++");
    checkout.script("bin/cargo", "echo it broke; exit 101");
    suite().gives(&["AC", "FAIL"]).says("it broke");
}

fn with_generated_cases() -> Checkout {
    let checkout = Checkout::with_cat();
    checkout.script_in_root("testdata/echo/generate", r#"echo >>calls; echo "$@""#);
    checkout.script("testdata/echo/brute", "exec cat");
    let list = "plain small 1 2 - reference\r\nbig large 3 4 wide 3 4 wide\r\nslow bench 5 6 - reference\r\n";
    checkout.write("testdata/echo/generated.txt", list);
    checkout
}

#[test]
fn scripts_make_their_cases_again_in_each_run() {
    let checkout = with_generated_cases();
    let judge = |cases: &[&str]| checkout.run(&[&["echo", "--solution", "cat"], cases].concat());
    assert_eq!(judge(&[]).passed(), ["big", "plain", "sample"]);
    assert_eq!(judge(&["slow", "big"]).passed(), ["big", "slow"]);
    assert_eq!(checkout.read("calls").len(), 4);
    checkout.script("testdata/echo/brute", "echo other");
    judge(&[]).gives(&["AC", "WA", "AC"]);
    checkout.script("testdata/echo/generate", "echo half; exit 3");
    judge(&["plain"]).gives(&["FAIL"]).says("the generator failed");
    judge(&["plain"]).gives(&["FAIL"]);
}

#[test]
fn the_benchmark_runs_the_large_cases_and_checks_both_programs() {
    let checkout = with_generated_cases();
    assert_eq!(checkout.run(&["--bench"]).never_says("ratio").passed(), ["big", "slow"]);
    checkout.run(&["--bench", "echo", "--solution", "cat"]).gives(&["AC", "AC"]).says("ratio");
    checkout.script("wrong", "echo 5 6");
    checkout
        .run(&["--bench", "echo", "--solution", "wrong"])
        .gives(&["WA", "AC"])
        .says("big (wrong)");
}

#[test]
fn a_wrong_command_is_refused_in_one_line() {
    let checkout = Checkout::with_cat();
    for (arguments, cause) in [
        ("nothing", "there is no problem 'nothing'; the problems are: echo"),
        ("echo cat", "there is no case 'cat' (for a program, use --solution FILE)"),
        ("--solution cat testdata/echo/sample.in", "(for your own cases, use --cases FOLDER)"),
        ("harness", "there is no problem 'harness'"),
        ("echo missing", "there is no case 'missing'"),
        ("echo --fast", "unknown option --fast"),
        ("echo --time-limit", "--time-limit needs a value"),
        ("echo --time-limit 2s", "--time-limit, in milliseconds, must be a whole number"),
        ("echo --memory-limit 0", "--memory-limit, in megabytes, must be a whole number from 1 up"),
        ("echo --float tiny", "--float needs a tolerance"),
        ("echo --float 1e6", "--float needs a tolerance below 1"),
        ("echo --exact --float 0.1", "give only one of"),
        ("echo --solution gone.rs", "there is no file gone.rs"),
        ("echo --solution Cargo.toml", "nor in a language that run_tests.sh knows (.rs .cpp"),
        ("echo --cases gone", "gone is not a folder"),
        ("echo --seconds 3", "--seconds is for --stress"),
        ("echo --stress --bench", "do not go together"),
        ("echo --stress", "there is no reference"),
        ("--stress", "needs a PROBLEM"),
        ("--solution cat", "name a PROBLEM"),
        ("echo --solution cat --solution echo/src/main.rs", "--solution is given twice"),
        ("echo/src/main.rs --solution cat", "both name a solution"),
        ("echo --debug=no", "--debug takes no value"),
        ("echo --exact --tokens", "give only one of"),
        ("echo --checker cat --ignore-case", "give only one of"),
        ("echo --edition 2020", "--edition is 2015, 2018, 2021 or 2024"),
        ("echo --input-file ../sample.in", "with no folder"),
        ("echo --interactor cat --output-file a", "takes no input-file or output-file"),
        ("echo --template cat", "--template is for --init, --new, --listen"),
        ("--new a --time-limit 5", "--time-limit does not go with --new"),
        ("--snippet --debug", "--debug does not go with --snippet"),
        ("echo --run sample", "--run takes no cases"),
        ("--listen echo", "--listen takes no names"),
        ("--add", "--add needs a PROBLEM"),
        ("echo --add one two", "--add takes one name and one --cases folder"),
        ("echo --add --cases echo --cases testdata", "--add takes one name and one --cases folder"),
        ("echo --stress sample", "--stress makes its own cases"),
        ("echo --stress --cases testdata/echo", "--stress makes its own cases"),
        ("echo --stress --reference cat --no-answer", "only one of --reference and --no-answer"),
        ("echo --stress --size 0", "--size must be a whole number from 1 to 10^18"),
        (
            "echo --stress --size 1000000000000000001",
            "--size must be a whole number from 1 to 10^18",
        ),
        ("echo --time-limit 1000000000", "of at most 9 digits"),
        ("echo -- --debug", "there is no case '--debug'"),
        ("--new a --template testdata/harness/launch.py", "launch.py is not Rust"),
    ] {
        checkout.run(&arguments.split(' ').collect::<Vec<_>>()).is_refused(cause);
    }
    assert_eq!(checkout.run(&["--help"]).says("--stress").status, Some(0));
    assert!(checkout.run(&["--help"]).stdout.lines().count() <= 24);
}

#[test]
fn an_option_that_is_given_twice_takes_its_second_value_and_says_so() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "1.05", "1");
    let run = checkout.judge("cat", &["--float", "0.001", "--float=0.1"]);
    assert_eq!(run.passed(), ["1"]);
    assert!(run.stderr.contains("--float is given twice, and 0.1 takes the place of 0.001"));
    checkout.judge("cat", &["--float", "0.1", "--float=0.1"]).gives(&["AC"]);
}

#[test]
fn settings_that_cannot_be_read_are_not_taken_for_none() {
    let checkout = Checkout::with_cat();
    checkout.bash("ln -s gone testdata/echo/settings.txt");
    checkout
        .run(&["echo", "--solution", "cat"])
        .is_refused("cannot read testdata/echo/settings.txt");
}

#[test]
fn a_wrong_setting_is_refused_with_its_line() {
    let checkout = Checkout::with_cat();
    for (file, text, cause) in [
        ("generated.txt", "a small 1 2", "generated.txt, line 1: a case is 'NAME KIND"),
        ("generated.txt", "a huge 1 2 - 3", "KIND is small, large or bench"),
        ("generated.txt", "sample small 1 2 - 3", "there is already a case 'sample'"),
        ("settings.txt", "\ntime-limt = 5", "settings.txt, line 2: unknown setting 'time-limt'"),
        ("settings.txt", "time-limit = a[$(touch ran)]", "must be a whole number"),
        ("settings.txt", "time-limit 5", "a setting is 'name = value'"),
        ("settings.txt", "compare = float 1", "a tolerance below 1"),
        ("settings.txt", "t\0i\0", "settings.txt is not UTF-8"),
        ("settings.txt", "compare = words", "compare is lines, exact"),
        ("settings.txt", "compare = checker", "there is no check.rs"),
        ("settings.txt", "reference up to 5 = gone.rs", "there is no file"),
        ("settings.txt", "cases for gone = sample", "there is no echo/src/bin/gone.rs"),
    ] {
        checkout.write(&format!("testdata/echo/{file}"), text);
        checkout.run(&["echo", "--solution", "cat"]).is_refused(cause);
    }
    assert!(!checkout.root.join("ran").exists());
}

#[test]
fn large_cases_have_limits_of_their_own_and_flags_override_those_too() {
    let checkout = with_generated_cases();
    checkout.script("two megabytes", "cat; yes '' | head -c 2000000");
    checkout.write("testdata/echo/settings.txt", "output-limit\u{a0}= 1\rlarge-output-limit = 3\r");
    let judge = ["echo", "--solution", "two megabytes", "big", "plain", "slow"];
    checkout.run(&judge).gives(&["AC", "OLE", "AC"]);
    checkout.run(&[&judge[..], &["--output-limit", "1"]].concat()).gives(&["OLE"; 3]);
}

#[test]
fn a_case_that_is_at_fault_rejects_no_wrong_solution() {
    let checkout = Checkout::with_echo();
    checkout.script("testdata/echo/wrong/always-7", "echo 7");
    checkout.write("testdata/echo/unanswered.in", "8");
    checkout.run(&["echo"]).gives(&["AC", "FAIL", "FAIL"]).says("passes every case");
}

#[test]
fn a_run_in_which_nothing_ran_is_no_pass() {
    let checkout = Checkout::with_echo();
    checkout.write("echo/src/bin/slow.rs", ECHO);
    checkout.write("testdata/echo/settings.txt", "cases for slow = other\n");
    let run = checkout.run(&["echo", "--solution", "echo/src/bin/slow.rs"]);
    assert_eq!(run.says("left out slow.rs").says("0 passed, 0 failed").status, Some(1));
}

#[test]
fn the_count_runs_on_from_one_problem_to_the_next() {
    let checkout = Checkout::with_echo();
    checkout.write("other/src/main.rs", ECHO);
    checkout.case("testdata/other/sample", "1", "2");
    checkout.run(&["--bench"]).gives(&["AC", "WA"]);
}
