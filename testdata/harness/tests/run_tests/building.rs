//! Compiling and caching.

use crate::checkout::{is_installed, Checkout, ECHO};
use crate::support;

#[test]
fn a_source_that_stops_compiling_does_not_run_its_old_binary() {
    let checkout = Checkout::with_echo();
    checkout.run(&["echo"]).gives(&["AC"]);
    checkout.write("echo/src/main.rs", "fn main() { missing() }");
    checkout.run(&["echo"]).gives(&["CE"]).says("cannot find function `missing`");
    checkout.run(&["echo"]).gives(&["CE"]).never_says("warning");
    checkout.write("echo/src/main.rs", ECHO);
    checkout.run(&["echo"]).gives(&["AC"]);
}

#[test]
fn a_change_in_an_included_file_is_noticed() {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "1");
    checkout.write("1950 A.v2.rs", "mod part; fn main() { println!(\"{}\", part::VALUE) }");
    checkout.write(
        "a.cpp",
        "#include <cstdio>\n#include \"my part.h\"\nint main() { printf(\"%d\", VALUE); }",
    );
    for (value, verdict) in [(1, "AC"), (2, "WA")] {
        checkout.write("part.rs", format!("pub const VALUE: u8 = {value};"));
        checkout.judge("1950 A.v2.rs", &[]).gives(&[verdict]);
        if is_installed("c++") {
            checkout.write("my part.h", format!("#define VALUE {value}"));
            checkout.judge("a.cpp", &[]).gives(&[verdict]);
        }
    }
}

#[test]
fn rustc_from_the_environment_builds_submissions_alone_and_once() {
    let checkout = Checkout::with_echo();
    checkout.write("testdata/echo/check.rs", "fn main() {}");
    checkout.script("old rustc", r#"echo "$@" >>calls; exec rustc "$@""#);
    for _ in 0..2 {
        let mut command = checkout.command(&["echo"]);
        // This also has the script build its own helper, as it does for a user.
        command.env("RUSTC", checkout.root.join("old rustc")).env_remove("RUN_TESTS_HELPER");
        support::run(&mut command, "").gives(&["AC"]);
    }
    let calls = checkout.read("calls");
    let builds: Vec<&str> = calls.lines().filter(|&call| call != "--version").collect();
    assert!(builds.len() == 1 && builds[0].starts_with("-O --edition 2021"), "{calls}");
    assert!(builds[0].contains("echo/src/main.rs"));
}

#[test]
fn debug_catches_an_overflow() {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "0");
    checkout.write("a.rs", "fn main() { println!(\"{}\", 255 + std::env::args().count() as u8) }");
    checkout.judge("a.rs", &[]).gives(&["AC"]);
    checkout.judge("a.rs", &["--debug"]).gives(&["RE"]).says("attempt to add with overflow");
    checkout.judge("a.rs", &[]).gives(&["AC"]);
}

#[test]
fn python_is_run_and_its_syntax_is_checked() {
    if is_installed("python3") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "21", "42");
        checkout.write("$(a).py", "print(2 * int(input()))");
        checkout.judge("$(a).py", &[]).gives(&["AC"]);
        checkout.write("$(a).py", "print(");
        checkout.judge("$(a).py", &[]).gives(&["CE"]).says("SyntaxError");
    }
}

#[test]
fn debug_names_undefined_behaviour_in_cpp() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "int main(int n, char**) { volatile int sum = 2147483647 + n; }");
        checkout.judge("a.cpp", &["--debug"]).gives(&["RE"]).says("signed integer overflow");
        checkout.write("a.cpp", "int main() { __builtin_abort(); }");
        checkout.judge("a.cpp", &[]).gives(&["RE"]).says("note: --debug may show");
    }
}

#[test]
fn debug_works_with_a_compiler_that_has_no_sanitizer_library() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "int main(int n, char**) { volatile int sum = 2147483647 + n; }");
        let compiler =
            r#"case $* in *trap-on-error*) ;; *-fsanitize=*) exit 1 ;; esac; exec c++ "$@""#;
        checkout.script("compiler", compiler);
        checkout.bash("CXX=./compiler ./run_tests.sh a.cpp --cases cases --debug").gives(&["RE"]);
    }
}

#[test]
fn cxxflags_come_last_and_a_change_in_them_is_noticed() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "201703");
        checkout.write("a.cpp", "#include <cstdio>\nint main() { printf(\"%ld\", __cplusplus); }");
        for (flags, verdict) in [("-O0 -std=c++17", "AC"), ("-O0 -std=c++14", "WA")] {
            let mut command = checkout.command(&["--solution", "a.cpp", "--cases", "cases"]);
            support::run(command.env("CXXFLAGS", flags), "").gives(&[verdict]);
        }
    }
}

#[test]
fn cxx_may_be_a_command_and_cxxflags_may_name_a_library() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "int one(); int main() { return one(); }");
        for variables in [
            "CXX='env c++' CXXFLAGS='-L. -lone'",
            "CXXFLAGS='-Wl,-L. -lone'",
            "LIBRARY_PATH=$PWD CXXFLAGS=-lone",
        ] {
            for (value, verdict) in [(0, "AC"), (1, "RE")] {
                checkout.write("one.cpp", format!("int one() {{ return {value}; }}"));
                let library = "c++ -c one.cpp && ar rcs libone.a one.o";
                let lines = format!("{library} && {variables} ./run_tests.sh a.cpp --cases cases");
                checkout.bash(&lines).gives(&[verdict]);
            }
        }
    }
}

#[test]
fn a_missing_compiler_is_not_blamed_on_the_source() {
    let checkout = Checkout::with_echo();
    for (file, variable) in [("a.rs", "RUSTC"), ("a.cpp", "CXX"), ("a.py", "PYTHON")] {
        checkout.write(file, "");
        let mut command = checkout.command(&["echo", "--solution", file]);
        support::run(command.env(variable, "not installed"), "")
            .is_refused(&format!("'not installed'; install it, or name another in {variable}"));
    }
}

#[test]
fn the_users_werror_does_not_apply_to_the_judges_own_warnings() {
    if is_installed("c++") {
        let checkout = Checkout::new();
        checkout.case("cases/1", "", "");
        checkout.write("a.cpp", "int main() { int forgotten = 1; }");
        checkout.bash("CXXFLAGS=-Werror ./run_tests.sh a.cpp --cases cases").gives(&["AC"]);
    }
}

#[test]
fn a_runner_that_cannot_be_built_is_reported_with_the_compilers_words() {
    let checkout = Checkout::with_cat();
    checkout.script("bin/rustc", "echo no linker >&2; exit 1");
    let run = checkout.bash("RUN_TESTS_HELPER= PATH=$PWD/bin:$PATH ./run_tests.sh echo");
    assert_eq!(run.status, Some(2));
    assert_eq!(run.stderr, "run_tests.sh: cannot build the runner:\nno linker\n");
}

/// The compiler is a stand-in that tells its library's version, and builds nothing.
#[test]
fn debug_turns_on_the_index_checks_of_each_libcpp() {
    let checkout = Checkout::with_echo();
    checkout.write("a.cpp", "");
    for (version, flag) in [
        ("", "-D_GLIBCXX_ASSERTIONS"),
        ("14000", "-D_LIBCPP_DEBUG=0"),
        ("170006", "-D_LIBCPP_ENABLE_ASSERTIONS=1"),
        ("180100", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"),
    ] {
        let body = format!(
            r#"case $* in --version) ;; *-dM*) echo '#define _LIBCPP_VERSION {version}' ;;
            *-fsanitize*) printf '%s\n' "$@"; exit 1 ;; esac"#
        );
        checkout.script("compiler", &body);
        checkout.bash("CXX=./compiler ./run_tests.sh echo --solution a.cpp --debug").says(flag);
    }
}
