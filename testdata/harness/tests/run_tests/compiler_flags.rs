//! RUSTFLAGS, CXXFLAGS and CFLAGS in settings.txt.

use crate::checkout::{is_installed, Checkout};
use crate::contest::{in_contest, with_contest};

/// It passes the template's sample only with `--cfg local`.
const NEEDS_LOCAL: &str = r#"#![allow(unknown_lints, unexpected_cfgs)]
    fn main() { println!("{}", if cfg!(local) { 6 } else { 0 } + cfg!(other) as u8); }"#;

#[test]
fn a_template_carries_flags_and_each_problem_keeps_its_own() {
    let checkout = with_contest();
    checkout.write("mine/problem-template/testdata/settings.txt", "RUSTFLAGS = --cfg local # mine");
    in_contest(&checkout, "judge --new a b");
    for problem in ["a", "b"] {
        checkout.write(&format!("mine/{problem}/src/main.rs"), NEEDS_LOCAL);
    }
    in_contest(&checkout, "judge").gives(&["AC", "AC"]);
    checkout.write("mine/b/testdata/settings.txt", "");
    in_contest(&checkout, "judge").gives(&["AC", "WA"]);

    assert_eq!(in_contest(&checkout, "judge a --run").stdout, "6\n");
    assert_eq!(in_contest(&checkout, "RUSTFLAGS='--cfg other' judge a --run").stdout, "7\n");
    assert!(in_contest(&checkout, "judge a --bundle").stderr.contains("gets AC"));
    assert!(in_contest(&checkout, "judge b --bundle").stderr.contains("gets WA"));

    // With a library, Cargo builds them.
    for problem in ["a", "b"] {
        checkout.write(&format!("mine/{problem}/src/lib.rs"), "");
    }
    in_contest(&checkout, "judge").gives(&["AC", "WA"]);
    checkout.write("mine/a/testdata/settings.txt", "RUSTFLAGS = --cfg local --cfg other");
    in_contest(&checkout, "judge a").gives(&["WA"]).says("\"7\"");
}

#[test]
fn flags_stay_text_and_come_after_the_environments() {
    if is_installed("c++") && is_installed("cc") {
        let checkout = Checkout::with_echo();
        let flags = r#"-UTEXT -DTEXT="$(touch${IFS}hit)*`x`{a,b}""#;
        checkout.write("testdata/echo/settings.txt", format!("CXXFLAGS = {flags}\nCFLAGS={flags}"));
        checkout.case("testdata/echo/sample", "", "$(touch${IFS}hit)*`x`{a,b} 5");
        for file in ["a.cpp", "a.c"] {
            let main = r#"int main() { printf("%s %d", TEXT, MORE); }"#;
            checkout.write(file, format!("#include <stdio.h>\n{main}"));
            let variables = "CXXFLAGS='-DTEXT=0 -DMORE=5' CFLAGS='-DTEXT=0 -DMORE=5'";
            checkout
                .bash(&format!("{variables} ./run_tests.sh echo --solution {file}"))
                .gives(&["AC"]);
        }
        assert!(!checkout.has("hit"));
    }
}

#[test]
fn one_problem_can_turn_a_check_off() {
    let checkout = Checkout::with_echo();
    let main = "fn main() { print!(\"{}\", std::env::args().count() as u8 * 255 + 8) }";
    checkout.write("echo/src/main.rs", main);
    checkout
        .run(&["echo", "--debug"])
        .gives(&["RE"])
        .says("add -Coverflow-checks=off to RUSTFLAGS");
    checkout.write("testdata/echo/settings.txt", "RUSTFLAGS = -Coverflow-checks=off");
    checkout.run(&["echo", "--debug"]).gives(&["AC"]);
    checkout.write("echo/Cargo.toml", "[package]\nname = 'echo'\nversion = '0.1.0'\n[workspace]");
    checkout.write("echo/src/lib.rs", "");
    checkout.run(&["echo", "--debug"]).gives(&["AC"]);
}
