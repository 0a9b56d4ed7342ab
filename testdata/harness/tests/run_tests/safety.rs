//! The judge keeps programs away from the stored cases, reports a change, and never undoes one.

use crate::checkout::{Checkout, ECHO};

const EMPTIES_THE_ANSWER: &str = r#"fn main() { std::fs::File::create("sum.out").unwrap(); }"#;

#[test]
fn a_solution_that_opens_the_answers_name_gets_a_file_of_its_own() {
    let checkout = Checkout::new();
    checkout.case("round/sum", "1 2", "3");
    checkout.write("a.rs", EMPTIES_THE_ANSWER);
    checkout.script("a.out", ": >sum.out; rm -f sum.in");
    checkout.script("wrapper", r#"exec "${0%/*}/a.out""#);
    for solution in ["../a.rs", "../wrapper"] {
        let judge = |words| checkout.bash(&format!("cd round; ../run_tests.sh {solution} {words}"));
        judge("--cases .").gives(&["WA"]).never_says("changed");
        let run = judge("--run");
        assert_eq!((run.status, &*run.stderr), (Some(0), ""));
        assert_eq!([checkout.read("round/sum.in"), checkout.read("round/sum.out")], ["1 2", "3"]);
    }
}

#[test]
fn a_wrapper_gets_an_empty_folder_and_finds_its_program_from_its_own_path() {
    let checkout = Checkout::with_cat();
    checkout.case("round/a/1", "a", "a");
    checkout
        .script("round/a/wrapper", r#"[ -z "$(ls)" ] && mkdir left && exec "${0%/*}/../../cat""#);
    checkout.case("round/a/2", "b", "b");
    checkout.bash("cd round/a && ../../run_tests.sh wrapper").gives(&["AC", "AC"]);
}

#[test]
fn a_case_that_changes_while_it_is_judged_fails_and_its_earlier_contents_are_kept() {
    let checkout = Checkout::new();
    for (number, harm, after) in [
        (1, ": >cases/1.out", ""),
        (2, "printf 9 >cases/1.out; echo 9", "9"),
        (3, "printf 1 >new; mv new cases/1.out; echo 1", "1"),
    ] {
        checkout.case("cases/1", "1", "1");
        checkout.script_in_root("harmful", harm);
        let kept = format!("target/run_tests/changed/{number}-1.out");
        let run = checkout.judge("harmful", &[]);
        run.gives(&["FAIL"; 2]).says("cases/1.out changed during the run; run again").says(&kept);
        assert_eq!([checkout.read("cases/1.out"), checkout.read(&kept)], [after, "1"]);
    }
    checkout.case("cases/2", "2", "2");
    checkout.script_in_root("harmful", "rm -r cases");
    checkout.judge("harmful", &[]).gives(&["FAIL"; 3]).says("cases/2.in changed");
    assert!(!checkout.has("cases"));
}

#[test]
fn a_program_that_writes_to_its_input_changes_only_a_copy() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "1", "1");
    checkout.script("tool", r#"printf 2 >"$1""#);
    for option in ["--checker", "--interactor"] {
        checkout.judge("cat", &[option, "tool"]).gives(&["FAIL"]).says("copy of cases/1.in");
        assert_eq!(checkout.read("cases/1.in"), "1");
    }
}

#[test]
fn run_leaves_alone_whatever_is_written_to_the_cases() {
    let checkout = Checkout::with_cat();
    checkout.case("round/2", "new", "old");
    checkout.script("round/brute", "cat; echo 3 >\"$ROUND/3.in\"");
    let run = checkout.bash("cd round; ROUND=$PWD ../run_tests.sh brute --run <2.in >2.out");
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    assert_eq!([checkout.read("round/2.out"), checkout.read("round/3.in")], ["new", "3\n"]);
}

#[test]
fn only_the_case_that_is_judged_is_copied() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/small", "1", "1");
    checkout.case("cases/large", &"7".repeat(1 << 20), "");
    checkout.bash("ulimit -f 100; ./run_tests.sh cat --cases cases small").gives(&["AC"]);
}

#[test]
fn a_checker_that_writes_to_the_answer_is_blamed() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "wrong", "right");
    checkout.script("check", r#"cp "$2" "$3""#);
    checkout.judge("cat", &["--checker", "check"]).gives(&["FAIL"]).says("the checker changed");
    assert_eq!(checkout.read("cases/1.out"), "right");
}

#[test]
fn a_tool_gets_copies_of_the_data_files_and_harms_no_file() {
    let checkout = Checkout::with_cat();
    checkout.write("testdata/echo/words.txt", "word");
    let generator = r#"fn main() {
        print!("{}", std::fs::read_to_string("testdata/echo/words.txt").unwrap());
        for file in ["input.txt", "testdata/echo/words.txt", "testdata/echo/sample.out"] {
            std::fs::write(file, "spoilt").unwrap();
        }
    }"#;
    checkout.write("testdata/echo/generate.rs", generator);
    checkout.write("testdata/echo/generated.txt", "a small 1 1 - word\nb small 2 1 - word");
    checkout.write("input.txt", "mine");
    checkout.run(&["echo", "--solution", "cat"]).gives(&["AC"; 3]).never_says("changed");
    assert_eq!(checkout.read("input.txt") + &checkout.read("testdata/echo/words.txt"), "mineword");
    checkout.write("testdata/echo/words.txt", "other");
    checkout.run(&["echo", "--solution", "cat"]).gives(&["WA", "WA", "AC"]);
}

#[test]
fn a_case_that_an_earlier_one_overwrites_by_its_full_path_fails() {
    let checkout = Checkout::new();
    checkout.case("round/1", "", "");
    checkout.case("round/sum", "1 2", "3");
    let main =
        r#"fn main() { std::fs::File::create(file!().replace("a.rs", "sum.out")).unwrap(); }"#;
    checkout.write("round/a.rs", main);
    checkout
        .run(&["round/a.rs"])
        .gives(&["AC", "FAIL", "FAIL"])
        .says("sum.out changed during the run");
}

#[test]
fn a_solution_cannot_supply_a_missing_answer() {
    let checkout = Checkout::new();
    checkout.write("cases/1.in", "");
    checkout.script_in_root("helpful", ": >cases/1.out");
    checkout.judge("helpful", &[]).gives(&["FAIL"; 2]).says("1.out changed during the run");
}

/// The checker stands in for the user's editor, during the second of three cases.
#[test]
fn an_edit_to_another_case_stays_and_is_named() {
    let checkout = Checkout::new();
    checkout.write("a.rs", ECHO);
    for name in ["1", "2", "3"] {
        checkout.case(&format!("cases/{name}"), name, name);
    }
    checkout.script_in_root(
        "editor",
        "case $1 in *2.in) printf mine | tee cases/1.out >cases/3.out; esac",
    );
    let run = checkout.judge("a.rs", &["--checker", "editor"]);
    run.gives(&["AC", "AC", "FAIL", "FAIL"])
        .says("FAIL  changed during the run: cases/1.out, cases/3.out");
    assert_eq!([checkout.read("cases/1.out"), checkout.read("cases/3.out")], ["mine"; 2]);
}

#[test]
fn an_edit_during_stress_stays() {
    let checkout = Checkout::with_cat();
    checkout
        .script_in_root("testdata/echo/generate", "printf mine >testdata/echo/sample.out; echo $2");
    checkout.script("testdata/echo/brute", "exec cat");
    checkout
        .run(&["echo", "--stress", "--seconds", "1", "--solution", "cat"])
        .says("FAIL  changed during");
    assert_eq!(checkout.read("testdata/echo/sample.out"), "mine");
}

/// The generator prints the files in a folder, and then does what its FAMILY says.
#[test]
fn data_files_are_copied_again_only_after_a_tool_has_changed_them() {
    let checkout = Checkout::with_cat();
    checkout.write("testdata/echo/lists/words.txt", "word\n");
    let generator = r#"cd testdata/echo/lists; cat *
        case $3 in
            write) echo more >words.txt ;;
            add) echo more >new.txt ;;
            edit-original) echo later >"$CHECKOUT/testdata/echo/lists/words.txt" ;;
        esac"#;
    checkout.script("testdata/echo/generate", generator);
    let mut list = String::new();
    for (name, family) in ["write", "add", "edit-original", "-"].iter().enumerate() {
        list += &format!("{name} small 1 1 {family} word\n");
    }
    checkout.write("testdata/echo/generated.txt", list);
    checkout.run(&["echo", "--solution", "cat"]).gives(&["AC"; 5]);
}

/// These are the ways that the upgrade guide gives.
#[test]
fn a_loose_files_tool_can_open_a_file_that_lies_beside_it() {
    let checkout = Checkout::with_cat();
    checkout.case("cases/1", "1", "1");
    checkout.write("round/words.txt", "word");
    let rust = r#"fn main() { assert_eq!(include_str!("words.txt"), "word") }"#;
    let python = "import pathlib\nassert pathlib.Path(__file__).with_name('words.txt').read_text()";
    let cpp = r#"#include <filesystem>
        #include <fstream>
        int main() {
            return !std::ifstream(std::filesystem::path(__FILE__).replace_filename("words.txt"));
        }"#;
    for (file, text, compiler) in [
        ("round/a.rs", rust, "rustc"),
        ("round/a.py", python, "python3"),
        ("round/a.cpp", cpp, "c++"),
    ] {
        if crate::checkout::is_installed(compiler) {
            checkout.write(file, text);
            checkout.judge("cat", &["--checker", file]).gives(&["AC"]);
        }
    }
}
