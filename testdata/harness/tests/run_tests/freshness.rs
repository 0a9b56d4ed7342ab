//! No result comes from a stale build or a stale generated case, and the cache does not grow for ever.

use crate::checkout::{is_installed, Checkout, ECHO};
use crate::support;

const PRINTS_THE_SEED: &str = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#;

#[test]
fn a_compiled_generators_case_is_cached_until_a_data_file_changes() {
    let checkout = Checkout::with_cat();
    let generator = r#"use std::{env, fs, io::Write};
    fn main() {
        let calls = fs::OpenOptions::new().append(true).open(env::var("CHECKOUT").unwrap() + "/calls");
        calls.unwrap().write_all(b".").unwrap();
        print!("{}", fs::read_to_string(env::args().nth(3).unwrap()).unwrap());
    }"#;
    checkout.write("testdata/echo/generate.rs", generator);
    for file in [
        "testdata/echo/cargo.txt",
        "testdata/echo/params.toml",
        "testdata/echo/more/.notes.md",
        "echo/base.in",
        "echo/README.md",
        "testdata/echo/sample.in",
    ] {
        checkout.write("calls", "");
        checkout.write("testdata/echo/generated.txt", format!("made small 1 1 {file} right"));
        let judge = || checkout.run(&["echo", "made", "--solution", "cat"]);
        checkout.write(file, "right");
        judge().gives(&["AC"]);
        for edited in ["src/main.rs", "main.py", ".main.py.swp"] {
            checkout.write(&format!("echo/{edited}"), file);
        }
        judge().gives(&["AC"]);
        assert_eq!(checkout.read("calls"), ".");
        checkout.write(file, "wrong");
        judge().gives(&["WA"]);
    }
}

#[test]
fn a_generated_case_follows_the_flags_of_its_generator() {
    let checkout = Checkout::with_cat();
    checkout.write("testdata/echo/generate.rs", r#"fn main() { print!("{}", cfg!(big)) }"#);
    checkout.write("testdata/echo/generated.txt", "made small 1 1 - false");
    for (flags, verdict) in [("", "AC"), ("--cfg big", "WA")] {
        checkout
            .bash(&format!("RUSTFLAGS='{flags}' ./run_tests.sh echo made --solution cat"))
            .gives(&[verdict]);
    }
}

#[test]
fn a_header_is_followed_wherever_the_compiler_finds_it() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "#include <value.h>\nint main() { return VALUE; }");
        let judge = || {
            let mut command = checkout.command(&["a.cpp", "--cases", "cases"]);
            support::run(command.env("CPLUS_INCLUDE_PATH", "first:second #$"), "")
        };
        for (folder, value, verdict) in
            [("second #$", 0, "AC"), ("second #$", 1, "RE"), ("first", 0, "AC")]
        {
            checkout.write(&format!("{folder}/value.h"), format!("#define VALUE {value}"));
            judge().gives(&[verdict]);
        }
    }
}

#[test]
fn a_new_header_of_any_name_hides_the_one_that_was_read() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        let start = "#if __has_include(<mine/debug>)\n#include <mine/debug>\n#else\n#include \"lib/a.h\"\n#endif\n";
        checkout.write("a.cpp", format!("{start}int main() {{ return VALUE; }}"));
        checkout.write("lib/a.h", "#include \"ac/lib/all\"");
        for (file, value, verdict) in [
            ("two/ac/lib/all", 0, "AC"),
            ("one/ac/lib/all", 1, "RE"),
            ("lib/ac/lib/all", 0, "AC"),
            ("two/mine/debug", 1, "RE"),
        ] {
            checkout.write(file, format!("#define VALUE {value}"));
            let lines = "CXX='c++ -Ione' CXXFLAGS=-Itwo ./run_tests.sh a.cpp --cases cases";
            checkout.bash(lines).gives(&[verdict]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_precompiled_header_is_followed_and_the_list_of_headers_is_not_shown() {
    if is_installed("g++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        let main = "#include \"../lib/lib.h\"\n#include <cassert>\nint main() { return VALUE; }";
        checkout.write("round/a.cpp", main);
        let lines = "g++ -O2 -std=gnu++2a -DONLINE_JUDGE lib/lib.h &&
            CXX=g++ ./run_tests.sh round/a.cpp --cases cases";
        for (value, verdict) in [(0, "AC"), (1, "RE")] {
            checkout.write("lib/lib.h", format!("#define VALUE {value}\n"));
            checkout.bash(lines).gives(&[verdict]).never_says("warnings");
        }
    }
}

#[test]
fn a_file_that_is_saved_while_the_compiler_runs_is_built_next_time() {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "1");
    checkout.write("a.rs", r#"fn main() { print!(include_str!("value")) }"#);
    checkout.write("value", "1");
    checkout.script(
        "slow",
        r#"rustc "$@"; [ "$1" = --version ] || [ -e saved ] || { printf 2 >value; touch saved; }"#,
    );
    for verdict in ["AC", "WA"] {
        checkout.bash("RUSTC=./slow ./run_tests.sh a.rs --cases cases").gives(&[verdict]);
    }
}

#[test]
fn rustflags_and_the_variables_that_a_build_read_are_part_of_it() {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "true a");
    checkout.write("a.rs", r#"fn main() { print!("{} {}", cfg!(mine), env!("WORD")) }"#);
    for (variables, verdict) in [
        ("RUSTFLAGS='--cfg mine' WORD=a", "AC"),
        ("RUSTFLAGS='--cfg mine' WORD=b", "WA"),
        ("WORD=a", "WA"),
    ] {
        checkout.bash(&format!("{variables} ./run_tests.sh a.rs --cases cases")).gives(&[verdict]);
    }
}

#[test]
fn a_generated_case_follows_its_line_and_all_that_its_programs_load() {
    let checkout = Checkout::with_cat();
    let judge = || checkout.run(&["echo", "made", "--solution", "cat"]);
    checkout.script("testdata/echo/generate", r#"exec "$(dirname "$0")/../../real" "$@""#);
    checkout.script("real", "echo Case '#'$1: 5");
    for (seed, verdict) in [(1, "AC"), (2, "WA"), (1, "AC")] {
        let list = format!("# A comment\rmade small {seed} 1 - Case #1: 5 # another\r");
        checkout.write("testdata/echo/generated.txt", list);
        judge().gives(&[verdict]);
    }
    checkout.script("real", "echo 6");
    judge().gives(&["WA"]);
    if is_installed("python3") {
        checkout.write("testdata/echo/generated.txt", "made small 1 1 - reference");
        let brute = "import sys; sys.path.append(sys.path[0] + '/../../lib')\nimport shared";
        checkout.write("testdata/echo/brute.py", brute);
        for (answer, verdict) in [(5, "WA"), (6, "AC")] {
            checkout.write("lib/shared.py", format!("print({answer})"));
            judge().gives(&[verdict]);
        }
        checkout.write(
            "lib/shared.py",
            "import os; print(open(os.environ['CHECKOUT'] + '/data').read())",
        );
        checkout.write("lib/made.py", "import part");
        checkout.script_in_root("testdata/echo/generate", "exec python3 -B lib/made.py");
        for (data, part, verdict) in [("5", "5", "AC"), ("6", "5", "WA"), ("6", "6", "AC")] {
            for (file, text) in [("data", data), ("lib/part.py", &format!("print({part})"))] {
                if !checkout.has(file) || checkout.read(file) != text {
                    checkout.write(file, text);
                }
            }
            judge().gives(&[verdict]);
        }
    }
}

/// The checker holds the first run after its first case, while the solution is edited and run again.
#[test]
fn a_run_uses_one_program_throughout() {
    let mut edits = vec![("a.rs", "a.rs", ECHO)];
    if is_installed("python3") {
        edits.extend([("a.py", "a.py", "print(input())"), ("b.py", "part.py", "print(input())")]);
    }
    for (solution, edited, text) in edits {
        let checkout = Checkout::new();
        checkout.case("cases/1", "1\n", "1\n");
        checkout.case("cases/2", "2\n", "2\n");
        checkout.write("b.py", "import part");
        checkout.write("old", text);
        checkout.write("new", if solution == "a.rs" { "fn main() {}" } else { "#!/bin/sh\n" });
        checkout.script_in_root(
            "check",
            r#"touch held; until [ -e go ]; do sleep 0.01; done; cmp "$2" "$3""#,
        );
        let run = checkout.bash(&format!(
            "cp old {edited}; chmod +x {edited}; ./run_tests.sh {solution} --cases cases --checker check --time-limit 99999 >first &
            await held; cp new {edited}; ./run_tests.sh {solution} --cases cases; touch go; wait"
        ));
        run.says("0 passed, 2 failed");
        assert!(
            checkout.read("first").ends_with("2 passed, 0 failed\n"),
            "{}",
            checkout.read("first")
        );
    }
}

#[test]
fn the_cache_keeps_only_what_can_be_used_again() {
    let checkout = Checkout::with_echo();
    let count = |pattern: &str| {
        checkout.bash(&format!("cd target/run_tests; ls -d {pattern}")).stdout.lines().count()
    };
    checkout.write("testdata/echo/generate.rs", PRINTS_THE_SEED);
    checkout.write("testdata/echo/generated.txt", "a small 1 1 - 1\nb small 1 1 - 1");
    checkout.run(&["echo"]).gives(&["AC"; 3]);
    let leave_litter = "cd target/run_tests
        mkdir -p programs/old cases/gone/a runs/999999999.a
        for slot in programs/*; do mkdir $slot/building.a; done";
    checkout.bash(leave_litter);
    checkout.write("echo/src/main.rs", format!("{ECHO} // edited"));
    checkout.write("testdata/echo/generated.txt", "a small 2 1 - 2");
    checkout.run(&["echo"]).gives(&["AC"; 2]);
    let counts =
        || ["programs/*", "programs/*/*/", "cases/*", "cases/*/[0-9a-f]*/", "runs/*"].map(count);
    assert_eq!(counts(), [2, 2, 2, 2, 0]);
    checkout.bash("cd target/run_tests; mkdir cargo cargo-records; touch -t 200001010000 * */*");
    checkout.run(&["echo", "sample"]).gives(&["AC"]);
    assert_eq!((counts(), count("cargo*")), ([1, 1, 0, 0, 0], 0));
}

#[test]
fn an_executable_that_changes_is_not_judged_further() {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "");
    checkout.case("cases/2", "", "");
    checkout.script("changing", r#"echo '# edited' >>"$0""#);
    checkout.judge("changing", &[]).gives(&["AC", "FAIL"]).says("changing changed during the run");
}

#[test]
fn a_scripts_case_is_made_once_for_all_the_solutions_of_a_run() {
    let checkout = Checkout::with_echo();
    checkout.write("echo/src/bin/second.rs", ECHO);
    checkout.script_in_root("testdata/echo/generate", "echo >>calls; echo $1");
    checkout.write("testdata/echo/generated.txt", "a small 1 1 - 1\nb small 2 1 - 3");
    for calls in [2, 4] {
        checkout.run(&["echo", "a", "b"]).gives(&["AC", "WA", "AC", "WA"]);
        assert_eq!(checkout.read("calls").len(), calls);
    }
}

#[test]
fn a_second_source_in_the_flags_hides_no_header_and_no_reason() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("grader.cpp", "int solve(); int main() { return solve(); }");
        checkout.write("a.cpp", "#include \"value.h\"\nint solve() { return VALUE; }");
        let judge = |words: &str| {
            checkout
                .bash(&format!("CXXFLAGS=grader.cpp ./run_tests.sh a.cpp --cases cases {words}"))
        };
        for (value, verdict) in [(0, "AC"), (1, "RE")] {
            checkout.write("value.h", format!("#define VALUE {value}"));
            judge("").gives(&[verdict]);
        }
        checkout
            .write("grader.cpp", "#include <vector>\nint solve(); int main() { return solve(); }");
        checkout.write("check.cpp", "int main() {}");
        judge("--checker check.cpp").gives(&["FAIL"]).says("solve()");
    }
}

#[test]
fn a_header_that_was_only_asked_for_is_noticed_when_it_comes() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "#include \"lib.h\"");
        checkout
            .write("lib.h", "int main() {\n#if __has_include(\"debug.h\")\nreturn 1;\n#endif\n}");
        checkout.judge("a.cpp", &[]).gives(&["AC"]);
        checkout.write("debug.h", "");
        checkout.judge("a.cpp", &[]).gives(&["RE"]);
    }
}

#[test]
fn a_new_header_that_hides_one_of_the_system_is_noticed() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "#include \"cstdlib\"\nint main() { return EXIT_SUCCESS; }");
        checkout.judge("a.cpp", &[]).gives(&["AC"]);
        checkout.write("cstdlib", "#define EXIT_SUCCESS 1");
        checkout.judge("a.cpp", &[]).gives(&["RE"]);
    }
}

#[test]
fn a_folder_called_include_is_not_taken_for_the_systems() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "#include \"include/base.h\"");
        let base = "int main() {\n#if __has_include(\"local.h\")\nreturn 1;\n#endif\n}";
        checkout.write("include/base.h", base);
        checkout.judge("a.cpp", &[]).gives(&["AC"]);
        checkout.write("include/local.h", "");
        checkout.judge("a.cpp", &[]).gives(&["RE"]);
    }
}
