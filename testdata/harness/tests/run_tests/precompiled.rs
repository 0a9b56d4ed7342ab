//! The precompiled `bits/stdc++.h`, which must never change a result.

use crate::checkout::{is_installed, Checkout};
use crate::support::Run;

/// The compiler's own header is a small stand-in, so that the tests are quick. The compiler logs
/// each header that it precompiles in `made`, and each that it uses in `used`.
fn with_small_header() -> Option<Checkout> {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "");
    let header = "#include <cstdio>\n#include <part>\n#ifdef MORE\n#define VALUE 1\n#else\n#define VALUE PART\n#endif\n";
    checkout.write("system/bits/stdc++.h", header);
    checkout.write("system/part", "#define PART 0");
    let compiler = r#"case $* in *header.hpp*) echo >>made; [ ! -e broken ] || exit 1; esac
        g++ "$@" -isystem "$PWD/system" 2>errors; status=$?
        grep '^! ' errors >>used; cat errors >&2; exit $status"#;
    checkout.script("compiler", compiler);
    (cfg!(target_os = "linux") && is_installed("g++")).then_some(checkout)
}

fn judge(checkout: &Checkout, flags: &str, start: &str) -> Run {
    checkout.write("a.cpp", format!("{start}\nint main() {{ printf(\" \"); return VALUE; }}"));
    checkout.bash(&format!("CXX=./compiler CXXFLAGS='{flags}' ./run_tests.sh a.cpp --cases cases"))
}

fn count(checkout: &Checkout, log: &str) -> usize {
    checkout.read(log).lines().count()
}

const INCLUDE: &str = "#include <bits/stdc++.h>\n";

#[test]
fn it_is_made_once_and_changes_no_result() {
    if let Some(checkout) = with_small_header() {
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
}

#[test]
fn only_a_few_are_kept_and_a_build_can_do_without() {
    if let Some(checkout) = with_small_header() {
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
}
