//! Which problems and cases the words of a command mean.

use crate::checkout::{Checkout, ECHO};
use crate::contest::{in_contest, with_contest};
use crate::listen::{problem, Listener};
use crate::support;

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
    judge("c f of-abc338_c").is_refused("there is no case 'f'");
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
fn words_are_problems_only_if_each_names_one() {
    let checkout = with_round(&["1", "2", "3"]);
    checkout.case("mine/round/1/testdata/2", "1", "1");
    checkout.case("mine/round/1/testdata/3", "1", "1");
    let judge = |words: &str| in_contest(&checkout, &format!("cd round; judge {words}"));
    assert_eq!(judge("1 2 3").passed(), ["2", "3", "of-1", "of-2", "of-3"]);
    assert_eq!(judge("1 2 of-1").passed(), ["2", "of-1"]);
    judge("2 3 'of-*'").is_refused("there is no case '3'");
}

#[test]
fn the_letter_of_a_title_selects_its_problem() {
    let checkout = with_contest();
    let listener = Listener::start(checkout.command(&[]).current_dir(checkout.root.join("mine")));
    for (url, title) in [
        ("atcoder.jp/contests/abc042/tasks/abc042_a", "A - One"),
        ("atcoder.jp/contests/abc042/tasks/arc058_a", "C - Three"),
        ("codeforces.net/contest/1/problem/D", "D. Plan E"),
        ("codeforces.net/contest/1/problem/E", "E. Other"),
        ("open.kattis.com/contests/x/problems/figs", "Problem F - Figs"),
    ] {
        listener.send("", &problem(&format!("https://{url}"), title, 4, ""));
    }
    listener.finish();
    // This one is as the fourth release stored it.
    checkout.write("mine/e_other/testdata/origin.txt", r#""https://a/" "Round" "E. Other""#);
    for (word, name) in
        [("a", "abc042_a"), ("c", "arc058_a"), ("D", "d_plan_e"), ("e", "e_other"), ("f", "figs")]
    {
        in_contest(&checkout, &format!("judge {word}")).says(&format!("== {name}/"));
    }
}

#[test]
fn with_no_words_the_current_folder_decides() {
    let checkout = Checkout::with_echo();
    let outside = Checkout::new();
    let manifest = checkout.read("Cargo.toml");
    let judge = |folder: &str, words: &[&str]| {
        support::run(checkout.command(words).current_dir(outside.root.join(folder)), "")
    };
    outside.bash("mkdir round");
    judge("round", &["--new", "a", "b", "c"]).says("Created a:\n  a/src/main.rs");
    assert!(!checkout.has("a") && checkout.read("Cargo.toml") == manifest);
    outside.write("round/b/src/main.rs", r#"fn main() { print!("6") }"#);
    outside.write("round/a/testdata/random.rs", "// as rustfmt may leave it");
    let run = judge("round", &[]);
    run.gives(&["FAIL", "AC", "FAIL"]).says("FAIL  a is not started\n== b/");
    judge("round/b/src", &[]).gives(&["AC"]);

    for folder in ["echo", "echo/src", "testdata/echo"] {
        let lines =
            format!(r#"cd {folder}; "$CHECKOUT/run_tests.sh" sample && "$CHECKOUT/run_tests.sh""#);
        assert_eq!(checkout.bash(&lines).passed(), ["sample"; 2]);
    }
}

#[test]
fn outside_the_repository_its_own_tests_never_run() {
    let checkout = Checkout::with_echo();
    let outside = Checkout::new();
    let judge = |words: &[&str]| {
        support::run(checkout.command(words).current_dir(outside.root.join("round")), "")
    };
    outside.case("round/test/1", "1", "2");
    judge(&[]).is_refused("no problem in this folder; name a source file, or start a problem");
    judge(&["--bench"]).is_refused("no problem in this folder");

    outside.write("round/a.cpp", "");
    outside.write("round/B.py", "");
    for (words, advice) in [
        (&[][..], "to judge a source file ("),
        (&[], "a.cpp"),
        (&["a"], "run_tests.sh' a.cpp\n"),
        (&["b"], "(B.py), name it: "),
        (&["c"], "B.py"),
    ] {
        judge(words).is_refused(advice);
    }
    judge(&["echo"]).gives(&["AC"]);
}

#[test]
fn the_advised_command_does_not_make_a_file_look_like_an_option() {
    let checkout = with_contest();
    in_contest(&checkout, "touch ./-a.cpp; judge").is_refused("name it: judge ./-a.cpp");
}
