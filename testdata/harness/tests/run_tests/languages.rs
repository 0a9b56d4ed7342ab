//! The languages that compile.sh describes.

use crate::checkout::{is_installed, repository, Checkout};

/// It is not C++, as it has a variable named `new`, and it needs the library of `math.h`.
const C_ECHO: &str = r#"
    #include <math.h>
    #include <stdio.h>
    int main(void) {
        int new;
        scanf("%d", &new);
        printf("%d", (int) sqrt(new * new));
    }
"#;

/// It prints the size that it is asked for.
const CXX_GENERATOR: &str = "
    #include <cstdio>
    int main(int, char** words) { std::puts(words[2]); }
";

/// Stands in for `go build -o PROGRAM SOURCE`. It makes a shell script of the source, unless that has
/// the word `mistake`, and adds a line to `builds`.
const GO_COMPILER: &str = r#"
    [ "$1" = build ] || exit 2
    echo >>builds
    if grep mistake "$4"; then exit 1; fi
    echo '#!/bin/sh' | cat - "$4" >"$3"
    chmod +x "$3"
"#;

#[test]
fn c_and_cxx_serve_as_solutions_and_tools() {
    if !is_installed("cc") || !is_installed("c++") {
        return;
    }
    let checkout = Checkout::new();
    checkout
        .bash("mkdir mine; cd mine; ../run_tests.sh --init; ../run_tests.sh --new a; rm -r a/src");
    checkout.case("mine/a/testdata/sample", "7", "7");
    checkout.write("mine/a/main.c", C_ECHO);
    checkout.write("mine/a/testdata/brute.c", C_ECHO);
    checkout.write("mine/a/testdata/generate.cxx", CXX_GENERATOR);
    checkout.write("mine/a/testdata/generated.txt", "made small 1 9 - reference");
    checkout.run(&["mine/a"]).gives(&["AC", "AC"]).says("main.c\n");
}

/// The edit is the one in the manual. A script stands in for the compiler.
#[test]
fn a_language_is_added_by_editing_one_file() {
    let checkout = Checkout::new();
    let manual = std::fs::read_to_string(repository().join("docs/contest.md")).unwrap();
    let edit = manual.split("```").find_map(|block| block.strip_prefix("sh\nlanguage ")).unwrap();

    // A checkout's shell/ is a link to the real one, which must not be edited.
    checkout.bash("cd testdata/harness; cp -RL shell copy; rm shell; mv copy shell");
    let file = "testdata/harness/shell/compile.sh";
    let both_languages = format!("\nlanguage {edit}\nlanguage rust");
    checkout.write(file, checkout.read(file).replace("\nlanguage rust", &both_languages));
    checkout.script("bin/go", GO_COMPILER);

    checkout.write("mine/problem-template/main.go", "cat");
    checkout.write("mine/problem-template/testdata/generate.go", "echo $2");
    checkout.write("mine/problem-template/testdata/generated.txt", "made small 1 5 - 5");
    let judge = |words: &str| {
        checkout.bash(&format!("PATH=$PWD/bin:$PATH; cd mine; ../run_tests.sh {words}"))
    };
    judge("--new a").says("a/main.go: the solution");
    // The solution and the generator are built again in every run.
    for builds in [2, 4] {
        judge("a").gives(&["AC"]);
        assert_eq!(checkout.read("mine/builds").lines().count(), builds);
    }
    judge("a a/main.go").is_refused("(for a program, use --solution FILE)");
    checkout.write("mine/a/main.go", "mistake");
    judge("a/main.go").gives(&["CE"]);
}
