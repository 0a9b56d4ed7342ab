//! `--add`, `--run`, and problems that use files.

use crate::checkout::{is_installed, Checkout};
use crate::support;

#[test]
fn the_first_case_that_is_added_replaces_the_templates_sample_and_no_other() {
    let checkout = Checkout::new();
    checkout.run(&["--new", "a", "edited", "same"]);
    let add = |name, case| support::run(&mut checkout.command(&[name, "--add"]), case);
    add("a", "1\r\n5\r\n---\r\n5").says("saved as testdata/a/sample.in");
    add("a", "1\n6\n---\n6\n").says("saved as testdata/a/sample-2.in");
    add("a", "1\n6\n").is_refused("a line '---' must separate");
    support::run(&mut checkout.command(&["a", "--add"]), b"\xff\xfe1\0").is_refused("is not UTF-8");
    add("a", "---\n").is_refused("the case is empty");
    assert_eq!(checkout.bash("cd testdata/a; cat sample.* sample-*").stdout, "1\n5\n5\n1\n6\n6\n");

    checkout.write("testdata/edited/sample.out", "mine");
    add("edited", "1\n---\n1").says("sample-2.in");
    assert_eq!(checkout.read("testdata/edited/sample.out"), "mine");

    add("same", "3\n1 2 3\n---\n6\n");
    add("same", "1\n---\n1");
    assert_eq!(checkout.bash("cat testdata/same/*.out | sort").stdout, "1\n6\n");
}

#[test]
fn an_added_case_takes_a_given_name_and_is_no_sample_beside_a_judges_own() {
    let checkout = Checkout::with_echo();
    let add = |words: &[&str]| {
        support::run(&mut checkout.command(&[&["echo", "--add"], words].concat()), "9\n---\n9")
    };
    add(&["my big.in"]).says("saved as testdata/echo/my big.in");
    checkout.write("testdata/echo/lone.ans", "mine");
    for taken in ["my big", "sample", "lone"] {
        add(&[taken]).is_refused(&format!("there is already a case '{taken}'"));
    }
    for bad in ["../a", ".a", ""] {
        add(&[bad]).is_refused("needs a case's name");
    }
    assert_eq!(checkout.read("testdata/echo/sample.in"), "7\n");

    checkout.write("testdata/echo/origin.txt", "atcoder abc305_a");
    checkout.case("testdata/echo/sample-1", "1", "1");
    add(&[]).says("saved as testdata/echo/added-1.in");
    checkout.script("testdata/echo/generate", "echo $1 | tr 9 8");
    checkout.script("testdata/echo/brute", "tr 9 0");
    checkout.run(&["echo", "--stress", "--seconds", "1"]).says(" passed, 0 failed");
}

#[test]
fn a_case_is_added_where_the_others_are_found() {
    let checkout = Checkout::new();
    checkout.script("round/cat", "exec cat");
    checkout.write("round/data/A/in/1.txt", "");
    checkout.write("round/data/A/out/1.txt", "");
    let add_four_at_once = r"for n in 1 2 3 4; do
            printf '%s\n' $n --- $n | ./run_tests.sh round/cat --add &
        done
        wait";
    checkout.bash(add_four_at_once);
    assert_eq!(
        checkout.run(&["round/cat"]).passed(),
        ["A/1", "A/sample", "A/sample-2", "A/sample-3", "A/sample-4"]
    );
}

#[test]
fn a_terminal_is_asked_for_each_half() {
    if is_installed("python3") {
        let checkout = Checkout::with_echo();
        let typist = "import os, pty, subprocess
keyboard, terminal = pty.openpty()
os.write(keyboard, b'---\\n\\x04yes\\n\\x04')
subprocess.run(['./run_tests.sh', 'echo', '--add'], stdin=terminal)";
        checkout.write("typist.py", typist);
        assert!(checkout.bash("python3 typist.py").stderr.contains("Paste the expected output"));
        assert_eq!(checkout.bash("cat testdata/echo/sample-2.*").stdout, "---\nyes\n");
    }
}

/// Linux keeps the first 4095 bytes of a typed line, and still passes on the end of the line.
#[test]
fn a_line_that_the_terminal_has_cut_is_refused() {
    if cfg!(target_os = "linux") && is_installed("python3") {
        let checkout = Checkout::with_echo();
        let typist = r"import os, pty, subprocess, sys
keyboard, terminal = pty.openpty()
judge = subprocess.Popen(['./run_tests.sh', 'echo', '--add', 'long'], stdin=terminal)
os.write(keyboard, b'7' * int(sys.argv[1]) + b'\n\x04yes\n\x04')
sys.exit(judge.wait())";
        checkout.write("typist.py", typist);

        let cut = checkout.bash("python3 typist.py 5000");
        assert_eq!(cut.status, Some(2), "{cut:?}");
        assert!(cut.stderr.contains("the terminal has cut a long line"), "{cut:?}");
        assert!(!checkout.has("testdata/echo/long.in"));

        checkout.bash("python3 typist.py 4094").says("saved as testdata/echo/long.in");
        assert_eq!(checkout.read("testdata/echo/long.in"), "7".repeat(4094) + "\n");
    }
}

#[test]
fn a_terminal_is_told_what_is_being_built() {
    if is_installed("python3") {
        let checkout = Checkout::with_echo();
        let watch = "python3 -c \"import pty; pty.spawn(['./run_tests.sh', 'echo'])\"";
        checkout.bash(watch).says("building main.rs").says("1 passed");
        checkout.bash(watch).never_says("building").says("1 passed");
    }
}

#[test]
fn run_passes_on_the_streams_and_the_status_with_the_judges_stack() {
    let checkout = Checkout::with_echo();
    let run = |arguments: &[&str]| support::run(&mut checkout.command(arguments), "typed");
    assert_eq!(support::output_of(&mut checkout.command(&["echo", "--run"]), "typed"), "typed");
    checkout.script("stack", "ulimit -s; echo aside >&2; exit 7");
    let stack = run(&["stack", "--run", "--memory-limit", "40"]);
    assert_eq!((stack.status, &*stack.stdout, &*stack.stderr), (Some(7), "40960\n", "aside\n"));
    checkout.script("files", "cat a.in >a.out");
    assert_eq!(
        run(&["files", "--run", "--input-file", "a.in", "--output-file", "a.out"]).stdout,
        "typed"
    );
    let status = |program| run(&[program, "--run", "--output-file", "other"]).status;
    checkout.script("quiet", "true");
    assert_eq!([status("quiet"), status("stack")], [Some(1), Some(7)]);
    checkout.write("echo/src/main.rs", "fn main() { missing() }");
    let broken = run(&["echo", "--run"]);
    assert!(
        broken.status == Some(1) && broken.stdout.is_empty() && broken.stderr.contains("missing")
    );
}

#[test]
fn files_take_the_place_of_the_streams_and_harm_none_of_the_users() {
    let checkout = Checkout::with_cat();
    checkout.case("testdata/echo/second", "skip", "7");
    checkout.write("ball.out", "7");
    checkout.write("testdata/echo/settings.txt", "input-file = ball.in\noutput-file = ball.out");
    checkout.script("files", "echo 7; grep -q skip ball.in || cat - ball.in >ball.out");
    checkout
        .run(&["echo", "--solution", "files"])
        .gives(&["AC", "WA"])
        .says("it did not write ball.out")
        .says("the input is in ball.in, and stdin is empty");
    assert!(checkout.read("ball.out") == "7" && !checkout.has("ball.in"));
    checkout.script("flood", "exec yes >ball.out");
    let run = checkout.run(&["echo", "sample", "--solution", "flood", "--output-limit", "1"]);
    run.gives(&["OLE"]).says("1 MB on ball.out");

    checkout.script("testdata/echo/generate", "echo $1");
    checkout.write("testdata/echo/generated.txt", "made small 5 1 - reference");
    for brute in ["exec cat", "cat ball.in >ball.out"] {
        checkout.script("testdata/echo/brute", brute);
        checkout.run(&["echo", "made", "--solution", "files"]).gives(&["AC"]);
    }
}

#[test]
fn the_users_variables_reach_the_solution_unchanged() {
    let checkout = Checkout::with_echo();
    checkout.script("show", r#"echo "$DEBUG $MODE $ROOT $FLAGS $name $script $CDPATH""#);
    let variables = "DEBUG=1 MODE='a \"$b' ROOT=c FLAGS=d name=e script=f CDPATH=g";
    let run = checkout.bash(&format!("{variables} ./run_tests.sh echo --run --solution show"));
    assert_eq!(run.stdout, "1 a \"$b c d e f g\n");
}
