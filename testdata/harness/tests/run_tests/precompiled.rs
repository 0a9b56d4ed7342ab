//! The precompiled `bits/stdc++.h`, which must never change a result.

use crate::checkout::{is_installed, Checkout};
use crate::support::Run;

const INCLUDE: &str = "#include <bits/stdc++.h>\n";

/// Stands in for the compiler's own header, so that the tests are quick.
const SMALL_HEADER: &str = "\
#include <cstdio>
#include <part>
#ifdef MORE
#define VALUE 1
#else
#define VALUE PART
#endif
";

/// It logs each header that it precompiles in `made`, and each that it uses in `used`. While there is
/// a file `broken`, it cannot precompile.
const COMPILER: &str = r#"
    case $* in *header.hpp*)
        echo >>made
        if [ -e broken ]; then exit 1; fi
    esac
    g++ "$@" -isystem "$PWD/system" 2>errors
    status=$?
    grep '^! ' errors >>used
    cat errors >&2
    exit $status
"#;

fn has_gcc() -> bool {
    cfg!(target_os = "linux") && is_installed("g++")
}

fn with_small_header() -> Checkout {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "");
    checkout.write("system/bits/stdc++.h", SMALL_HEADER);
    checkout.write("system/part", "#define PART 0");
    checkout.script("compiler", COMPILER);
    checkout
}

/// Judges a program that begins with `start`, and exits with the header's `VALUE`.
fn judge(checkout: &Checkout, flags: &str, start: &str) -> Run {
    checkout.write("a.cpp", format!("{start}\nint main() {{ printf(\" \"); return VALUE; }}"));
    checkout.bash(&format!("CXX=./compiler CXXFLAGS='{flags}' ./run_tests.sh a.cpp --cases cases"))
}

fn count(checkout: &Checkout, log: &str) -> usize {
    checkout.read(log).lines().count()
}

#[test]
fn it_is_made_once_and_changes_no_result() {
    if !has_gcc() {
        return;
    }
    let checkout = with_small_header();
    judge(&checkout, "", INCLUDE).gives(&["AC"]);
    judge(&checkout, "", &INCLUDE.repeat(2)).gives(&["AC"]);
    assert_eq!(count(&checkout, "used"), 2);
    judge(&checkout, "", &format!("// {INCLUDE}")).gives(&["CE"]);
    judge(&checkout, "", &format!("#define MORE\n{INCLUDE}")).gives(&["RE"]);
    judge(&checkout, "", INCLUDE).gives(&["AC"]);
    assert_eq!(count(&checkout, "made"), 1);

    checkout.write("system/part", "#define PART 1");
    judge(&checkout, "", INCLUDE).gives(&["RE"]);
    checkout.write("own/bits/stdc++.h", "#include <cstdio>\n#define VALUE 0");
    judge(&checkout, "-Iown", INCLUDE).gives(&["AC"]);
    checkout.write("first.h", format!("{INCLUDE}int once;"));
    judge(&checkout, "-include first.h", INCLUDE).gives(&["RE"]);
    assert_eq!(count(&checkout, "made"), 3);
}

#[test]
fn only_a_few_are_kept_and_a_build_can_do_without() {
    if !has_gcc() {
        return;
    }
    let checkout = with_small_header();
    for flags in ["-DA", "-DB", "-DC", "-DD"] {
        judge(&checkout, flags, INCLUDE).gives(&["AC"]);
    }
    assert_eq!(checkout.bash("ls target/run_tests/headers").stdout.lines().count(), 3);

    checkout.write("broken", "");
    for copies in [1, 2] {
        judge(&checkout, "-DA", &INCLUDE.repeat(copies)).gives(&["AC"]);
    }
    assert_eq!(count(&checkout, "made"), 5);
}
