//! Test folders as people download them, and cases that are named by their files.

use crate::checkout::{Checkout, ECHO};
use crate::support;

#[test]
fn each_layout_is_read_in_natural_order() {
    let checkout = Checkout::with_cat();
    for (folder, input, answer, names) in [
        ("kattis", "data/secret/g#/1.in", "data/secret/g#/1.ans", "data/secret/g#/1"),
        ("checker", "in/x_#.in", "out/x_#.out", "x_#"),
        ("atcoder", "A/in/#.txt", "A/out/#.txt", "A/#"),
        ("polygon", "tests/#", "tests/#.a", "tests/#"),
        ("themis", "#/SUM.INP", "#/SUM.OUT", "#/SUM"),
        ("cf", "in#.txt", "ans#.txt", "in#"),
        ("rank", "input/input#.txt", "output/output#.txt", "input#"),
    ] {
        for number in ["10", "9"] {
            for file in [input, answer] {
                checkout.write(&format!("{folder}/{}", file.replace('#', number)), number);
            }
        }
        checkout.write(&format!("{folder}/__MACOSX/1.in"), "");
        checkout.write(&format!("{folder}/._1.in"), "");
        let judge = || checkout.run(&["--solution", "cat", "--cases", folder]);
        let names = ["9", "10"].map(|number| names.replace('#', number));
        assert_eq!(judge().gives(&["AC", "AC"]).never_says("note").passed(), names);
        let named = format!("{folder}/{}", input.replace('#', "9"));
        checkout.run(&["echo", "--solution", "cat", &named]).gives(&["AC"]);

        std::fs::remove_file(checkout.root.join(folder).join(answer.replace('#', "9"))).unwrap();
        judge().gives(&["FAIL", "AC"]).says("no expected output");
    }
    checkout
        .run(&["cat", "--cases", "checker/in"])
        .gives(&["FAIL", "AC"])
        .says("checker/out/x_9.out");
}

#[test]
fn every_folder_that_is_named_runs_and_none_runs_twice() {
    let checkout = Checkout::with_cat();
    checkout.case("failing/1", "a", "b");
    checkout.case("cases/1", "a", "a");
    checkout.write("empty/notes.txt", "");
    let run = checkout.judge("cat", &["--cases", "failing", "--cases", "./cases/"]);
    run.gives(&["AC", "WA"]).says("cases/1 ").says("failing/1 ");
    let run = checkout.judge("cat", &["--cases", "empty"]);
    run.gives(&["FAIL", "AC"]).says("no cases in empty; a case is NAME.in").says("01.a");
}

#[test]
fn every_case_in_a_folder_runs_and_other_files_are_named() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/secret/2", "a", "a");
    checkout.case("cases/secret/group/deep/1", "a", "b");
    checkout.write("cases/secret/other/notes.txt", "");
    for file in ["2.ans", "3.out", "1950"] {
        checkout.write(&format!("cases/secret/{file}"), "c");
    }
    checkout.script("cases/secret/a.out", "");
    checkout.bash("ln -s .. cases/secret/group/loop");
    checkout.judge("cat", &[]).is_refused("2.out and cases/secret/2.ans differ");
    checkout.write("cases/secret/2.ans", "a");
    checkout
        .run(&["cat", "--cases", "cases/secret"])
        .gives(&["AC", "WA"])
        .says("left out cases/secret/3.out, with no input")
        .says("left out cases/secret/1950, with no answer");
    checkout.judge("cat", &[]).gives(&["AC", "WA"]);
}

#[test]
fn two_cases_never_look_alike() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "a", "a");
    checkout.write("cases/in/1.txt", "b");
    checkout.write("cases/out/1.txt", "b");
    assert_eq!(checkout.judge("cat", &[]).passed(), ["cases/1.in", "cases/in/1.txt"]);
}

#[test]
fn a_file_that_is_named_is_run_and_not_its_namesake() {
    let checkout = Checkout::with_cat();
    checkout.case("sample", "mine", "other");
    checkout.case("more/sample", "more", "more");
    let judge = |cases: &[&str]| checkout.run(&[&["echo", "--solution", "cat"], cases].concat());
    judge(&["sample.in"]).gives(&["WA"]).says("./sample.in").says("mine");
    judge(&["sample", "sample.in", "more/sample.in"]).gives(&["AC", "WA", "AC"]);
    assert_eq!(judge(&["sample", "testdata/echo/sample.in"]).passed(), ["sample"]);
}

#[test]
fn a_source_takes_its_problems_cases_or_those_beside_it() {
    let checkout = Checkout::with_echo();
    checkout.script("echo/mine", "echo 8");
    checkout.run(&["echo/mine"]).gives(&["WA"]).says("sample");

    checkout.write("round/main.rs", ECHO);
    checkout.case("round/other problem/1", "1", "2");
    let judge = || {
        support::run(checkout.command(&["main.rs"]).current_dir(checkout.root.join("round")), "")
    };
    judge().gives(&["FAIL"]).says("no cases in ., nor in its test,");
    checkout.case("round/own", "1", "1");
    assert_eq!(judge().gives(&["AC"]).passed(), ["own"]);
    checkout.case("round/test/a", "1", "1");
    assert_eq!(judge().passed(), ["./own", "a"]);
    checkout.case("round/data/secret/a", "1", "1");
    assert_eq!(judge().passed(), ["./own", "data/secret/a", "test/a"]);
}

#[test]
fn problems_that_share_a_folder_each_get_their_own_cases() {
    let checkout = Checkout::new();
    checkout.script("round/A.sh", "exec cat");
    checkout.script("round/B.sh", "exec cat");
    support::run(&mut checkout.command(&["round/A.sh", "--add"]), "1\n---\n1").says("A_1.in");
    checkout.case("round/B_1", "1", "2");
    checkout.script("round/C.sh", "exec cat");
    checkout.run(&["round/C.sh"]).gives(&["AC", "WA"]).says("none is named after C.sh");
    checkout.run(&["round/A.sh", "B_1"]).gives(&["WA"]);
    for name in ["big_1", "gen_1", "n_max"] {
        checkout.case(&format!("round/{name}"), "1", "1");
    }
    support::run(&mut checkout.command(&["round/B.sh", "--add"]), "1\n---\n3").says("B_2.in");
    let run = checkout.run(&["round/A.sh"]);
    assert_eq!(run.gives(&["AC"; 4]).passed(), ["A_1", "big_1", "gen_1", "n_max"]);
    run.says("left out round/B_1.in, round/B_2.in, named after other source files\n4 passed");

    checkout.write("package/src/bin/a.rs", ECHO);
    checkout.case("package/tests/a/1", "1", "1");
    checkout.case("package/tests/b/1", "1", "2");
    checkout.run(&["package/src/bin/a.rs"]).gives(&["AC", "WA"]);
    checkout.write("package/src/bin/b.rs", "");
    assert_eq!(checkout.run(&["package/src/bin/a.rs"]).gives(&["AC"]).passed(), ["a/1"]);
}

#[test]
fn a_case_is_left_to_another_file_only_if_the_names_prove_it() {
    let checkout = Checkout::new();
    checkout.script("round/a.sh", "exec cat");
    for other in ["b.py", "C.java", "a2.py", "test.py"] {
        checkout.write(&format!("round/{other}"), "");
    }
    let judge = || checkout.run(&["round/a.sh"]);
    checkout.case("round/test/n_1000", "1", "2");
    judge().gives(&["WA"]);
    for name in ["A1", "a2", "B1", "c", "d-1", "tests/e"] {
        checkout.case(&format!("round/{name}"), "1", "1");
    }
    let run = judge();
    assert_eq!(run.passed(), ["./A1", "./a2", "./d-1", "round/tests/e"]);
    run.says("\nWA    round/test/n_1000").says("left out round/B1.in, round/c.in, named");
}

#[test]
fn an_input_with_no_answer_fails_wherever_it_lies() {
    for (input, answer, lone) in [
        ("c/1.in", "c/1.out", "c/more/2.in"),
        ("c/01", "c/01.a", "c/more/deep/02"),
        ("c/in1.txt", "c/ans1.txt", "c/more/in2.txt"),
        ("c/1.in", "c/1.out", "c/more/in/2.txt"),
    ] {
        let checkout = Checkout::with_cat();
        for file in [input, answer, lone] {
            checkout.write(file, "1");
        }
        checkout.run(&["cat", "--cases", "c"]).gives(&["AC", "FAIL"]).says("no expected output");
    }
    let checkout = Checkout::with_cat();
    checkout.script("round/a.sh", "exec cat");
    checkout.case("round/test/1", "1", "1");
    checkout.write("round/big.in", "1");
    checkout.run(&["round/a.sh"]).gives(&["FAIL", "AC"]);
}

#[test]
fn a_file_that_a_problems_tool_reads_is_no_case() {
    let checkout = Checkout::with_cat();
    checkout.write("testdata/echo/lists/words.in", "7\n");
    checkout.write("testdata/echo/extra/2.in", "1");
    checkout.script("testdata/echo/check", r#"cmp "$2" testdata/echo/lists/w* # nothing extra"#);
    let judge =
        |options: &[&str]| checkout.run(&[&["echo", "--solution", "cat"], options].concat());
    judge(&[]).gives(&["FAIL", "AC"]).says("FAIL  extra/2 ").says("lists/words.in, as data");
    checkout.bash("rm -r testdata/echo/extra");
    judge(&["--no-answer"]).gives(&["AC"]);
}

#[test]
fn a_packages_tests_of_its_validators_are_skipped_with_a_note() {
    let checkout = Checkout::with_cat();
    checkout.write("cases/problem.xml", "");
    checkout.case("cases/data/secret/1", "a", "a");
    let kattis = ["data/invalid_input", "data/invalid_output", "data/valid_output"];
    for folder in kattis.iter().chain(&["files/tests/checker-tests", "files/tests"]) {
        checkout.case(&format!("cases/{folder}/1"), "a", "b");
    }
    let run = checkout.judge("cat", &[]);
    run.gives(&["AC"])
        .says("left out cases/data/invalid_input, ")
        .says("left out cases/files/tests,");
    checkout.run(&["cat", "--cases", "cases/data/valid_output"]).gives(&["WA"]);
}

#[test]
fn a_kattis_package_is_told_once_that_its_yaml_is_not_read() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/data/secret/1", "0.5", "0.6");
    checkout.case("cases/data/secret/2", "0.5", "0.7");
    checkout.judge("cat", &[]).never_says("YAML");
    checkout.write("cases/problem.yaml", "validator_flags: float_tolerance 1e-6");
    let run = checkout.judge("cat", &[]);
    assert_eq!(
        run.never_says("--ignore-case").stdout.matches("YAML files are not read").count(),
        1
    );
}
