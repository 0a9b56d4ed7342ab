//! Which problems, files and cases the words of a command mean.

use crate::checkout::{is_installed, Checkout, ECHO};
use crate::contest::{in_contest, with_contest};

/// Each problem is in the folder `round`, and has one case with its own name.
fn with_round(names: &[&str]) -> Checkout {
    let checkout = with_contest();
    for name in names {
        checkout.write(&format!("mine/round/{name}/main.rs"), ECHO);
        checkout.case(&format!("mine/round/{name}/testdata/of-{name}"), "1", "1");
    }
    checkout
}

#[test]
fn a_problem_is_found_by_its_ending_and_an_exact_name_wins() {
    let checkout =
        with_round(&["abc338_c", "1850D", "1850E1", "castle", "p11", "b", "x_b", "x_f", "1F"]);
    let judge = |words: &str| in_contest(&checkout, &format!("cd round; judge {words}"));
    assert_eq!(
        judge("c d e1 b 11").passed(),
        ["of-abc338_c", "of-1850D", "of-1850E1", "of-b", "of-p11"]
    );
    assert_eq!(judge("1").passed(), ["of-1850E1"]);
    assert_eq!(in_contest(&checkout, "judge round/C").passed(), ["of-abc338_c"]);
    judge("e").is_refused("there is no problem 'e'; the problems are: ");
    judge("f --run").is_refused("'f' fits several problems: 1F x_f");
    judge("c f").is_refused("'f' fits several problems: 1F x_f");
}

#[test]
fn a_round_is_judged_to_its_end_and_the_failed_problems_are_named() {
    let checkout = with_round(&["a", "b", "c", "d", "e"]);
    checkout.case("mine/round/e/testdata/of-e", "1", "2");
    in_contest(&checkout, "judge round")
        .gives(&["AC", "AC", "AC", "AC", "WA"])
        .says("failed: round/e\n4 passed");
    in_contest(&checkout, "judge round/e").never_says("failed:");
    in_contest(&checkout, "judge round --stress").is_refused("takes one problem");

    for file in ["a/Cargo.toml", "b/testdata/settings.txt", "c/testdata/generated.txt"] {
        checkout.write(&format!("mine/round/{file}"), "typo");
    }
    let run = in_contest(&checkout, "cd round; judge");
    assert_eq!(run.says("failed: a b c e\n1 passed, 4 failed\n").status, Some(2));
    let causes = ["not valid TOML", "settings.txt, line 1", "generated.txt, line 1"];
    assert!(causes.iter().all(|cause| run.stderr.contains(cause)), "{run:?}");
}

#[test]
fn a_problem_may_be_moved_out_of_the_contest_folder_and_linked_back() {
    let checkout = with_contest();
    in_contest(&checkout, "judge --new a; mkdir ../away; mv a ../away; ln -s ../away/a");
    for lines in ["judge a", "judge ../away/a", "cd a; judge", "judge a/src/main.rs"] {
        in_contest(&checkout, lines).gives(&["AC"]);
    }
}

#[test]
fn inside_a_problem_the_word_after_add_is_the_cases_name() {
    let checkout = with_contest();
    checkout.write("echo/src/main.rs", ECHO);
    checkout.case("testdata/echo/sample", "7", "7");
    in_contest(&checkout, "judge --new a");
    checkout.script("mine/a/big", "");
    let add =
        |words: &str| in_contest(&checkout, &format!("cd a; printf '1 5\n---\n5' | judge {words}"));
    add("--add sample").says("saved as testdata/sample.in");
    assert_eq!(checkout.read("mine/a/testdata/sample.out"), "5\n");
    add("--add sample").is_refused("there is already a case 'sample'");
    add("--add big").says("saved as testdata/big.in");
    add("--add echo").says("saved as testdata/echo.in");
    add("echo --add").says("testdata/echo/sample-2.in");
}

#[test]
fn the_main_file_that_was_edited_is_the_solution() {
    if is_installed("python3") {
        let checkout = with_contest();
        checkout.write("mine/problem-template/main.cpp", "not begun");
        checkout.write("mine/problem-template/main.py", "");
        in_contest(&checkout, "judge --new a");
        checkout.write("mine/problem-template/main.cpp", "changed later");
        let judge = |words: &str| in_contest(&checkout, &format!("cd a; judge {words}"));
        checkout.write("mine/a/main.py", "print(6)");
        judge("").gives(&["AC"]).says("== main.py").never_says("not judged");
        assert_eq!(judge("--run").stdout, "6\n");
        judge("--stress --seconds 1").says("== main.py");
        checkout.write("mine/a/src/main.rs", "fn main() {}");
        judge("sample").gives(&["WA"]).says("main.py is not judged").never_says("main.cpp");
        assert!(judge("--run").stderr.contains("main.py is not judged"));
    }
}

#[test]
fn a_file_in_an_unknown_language_is_named_as_such() {
    let checkout = with_contest();
    in_contest(&checkout, "judge --new a; touch b.zig a/b.zig");
    let cause = "nor in a language that the judge knows";
    for lines in ["judge b.zig", "judge a --solution b.zig", "cd a; judge b.zig"] {
        in_contest(&checkout, lines).is_refused(cause);
    }
    in_contest(&checkout, "judge a").never_says(cause);
    let run = in_contest(&checkout, "touch a/main.zig a/testdata/check.zig; judge a");
    assert_eq!(run.gives(&["AC"]).stdout.matches(cause).count(), 2);
}
