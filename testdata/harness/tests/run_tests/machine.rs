//! The machine's trouble is never blamed on the solution, and the judge's own use of it is not counted.

use crate::checkout::{is_installed, judge_script, or_skip, Checkout};
use crate::support::{self, Run};

/// Runs lines of bash in a user namespace, if this is Linux and it allows that.
fn unshared(checkout: &Checkout, flags: &str, lines: &str) -> Option<Run> {
    let unshare = |lines: &str| {
        let command = format!("unshare {flags} bash -c \"$0\"");
        support::run(checkout.shell().args(["-c", &command, lines]), "")
    };
    if cfg!(target_os = "linux") && or_skip(unshare("true").status == Some(0), "user namespaces") {
        Some(unshare(lines))
    } else {
        None
    }
}

/// Runs the judge with TMPDIR on a disk of its own.
fn on_disk(checkout: &Checkout, options: &str, arguments: &str) -> Option<Run> {
    let mount = format!("mkdir -p disk && mount -t tmpfs -o {options} none disk");
    unshared(checkout, "-Urm", &format!("{mount} && TMPDIR=disk ./run_tests.sh {arguments}"))
}

/// In the namespace, even root cannot list the folder.
#[test]
fn a_wrapper_among_the_cases_runs_below_a_folder_that_cannot_be_listed() {
    let checkout = Checkout::new();
    checkout.case("home/round/1", "a", "a");
    checkout.script("home/round/cat", "exec cat");
    checkout.script("home/round/wrapper", r#"exec "${0%/*}/cat""#);
    let lines =
        "chmod 111 home; cd home/round; ../../run_tests.sh wrapper; s=$?; chmod 755 ..; exit $s";
    if let Some(run) = unshared(&checkout, "--map-user=1 --map-group=1", lines) {
        run.gives(&["AC"]);
    }
}

#[test]
fn the_files_in_the_callers_folder_do_not_count_in_a_solutions_memory() {
    let checkout = Checkout::with_echo();
    checkout.write("testdata/echo/check.rs", "fn main() {}");
    checkout.bash("seq -f 'a note with a rather long name, number %g' 30000 | tr '\\n' '\\0' | xargs -0 touch");
    checkout.run(&["echo", "--memory-limit", "5"]).gives(&["AC"]);
}

#[test]
fn a_full_disk_is_named() {
    let checkout = Checkout::with_echo();
    checkout.script("careless", "cat 2>/dev/null; true");
    let long = "7\n".repeat(100_000);
    checkout.case("cases/1", &long, &long);
    checkout.case("cases/2", &long, "7\n");
    checkout.case("cases/3", "7", "7");
    if let Some(run) = on_disk(&checkout, "size=64k", "careless --cases cases") {
        run.gives(&["FAIL", "FAIL", "AC"]).says("the disk is full").says("/disk/");
        checkout.script_in_root("testdata/echo/generate", "cat cases/1.in 2>/dev/null; true");
        checkout.script("testdata/echo/brute", "exec cat");
        let run = on_disk(&checkout, "size=64k", "echo --stress --solution careless").unwrap();
        run.gives(&["FAIL"]).says("the disk is full");
        assert!(!checkout.has("testdata/echo/stress-1.in"));
    }
    checkout.script("talkative", "yes | head -c 300000");
    let run = checkout.bash("ulimit -f 250; ./run_tests.sh echo --solution talkative");
    run.gives(&["FAIL"]).says("ulimit -f");
}

#[test]
fn a_compiler_that_finds_the_disk_full_is_no_compile_error() {
    let checkout = Checkout::with_echo();
    checkout.script(
        "full",
        r#"[ "$1" = --version ] || { echo "error: No space left on device"; exit 1; }"#,
    );
    checkout.bash("RUSTC=./full ./run_tests.sh echo").gives(&["FAIL"]).says("the disk is full");
}

#[test]
fn a_disk_too_full_for_the_compilers_log_is_named() {
    let checkout = Checkout::with_echo();
    checkout.script(
        "full",
        r#"[ "$1" = --version ] || { cat /dev/zero >target/all 2>/dev/null; exit 1; }"#,
    );
    let lines = "mkdir target && mount -t tmpfs -o size=256k none target && RUSTC=./full ./run_tests.sh echo";
    if let Some(run) = unshared(&checkout, "-Urm", lines) {
        run.gives(&["FAIL"]).says("the disk is full");
    }
}

#[test]
fn a_disk_too_full_for_cargo_is_named() {
    let checkout = Checkout::with_echo();
    checkout.write("echo/Cargo.toml", "[package]\nname = 'echo'\nversion = '0.1.0'\n[workspace]");
    checkout.write("echo/src/lib.rs", "");
    checkout.script_in_root("bin/cargo", "cat /dev/zero >>target/all 2>/dev/null; exit 1");
    let lines = "mkdir target && mount -t tmpfs -o size=256k none target && PATH=$PWD/bin:$PATH ./run_tests.sh echo";
    if let Some(run) = unshared(&checkout, "-Urm", lines) {
        run.gives(&["FAIL"]).says("the disk is full");
    }
}

#[test]
fn a_build_that_fails_for_an_empty_program_too_is_no_compile_error() {
    let checkout = Checkout::with_echo();
    checkout.script("no toolchain", "echo 'toolchain 0.1 is not installed' >&2; exit 1");
    checkout.script("starved", r#"[ $# = 1 ] || { echo 'failed to map segment'; exit 1; }"#);
    for (file, variable) in [("a.rs", "RUSTC"), ("a.cpp", "CXX"), ("a.py", "PYTHON")] {
        checkout.write(file, "");
        let judge = |compiler: &str| {
            checkout
                .bash(&format!("{variable}='./{compiler}' ./run_tests.sh echo --solution {file}"))
        };
        judge("no toolchain").gives(&["FAIL"]).says("toolchain 0.1 is not installed");
        judge("starved").gives(&["FAIL"]).says("an empty program fails too").says("map segment");
    }
    checkout.write("a.rs", r#"fn main() { "out of memory" }"#);
    checkout.run(&["echo", "--solution", "a.rs"]).gives(&["CE"]);
}

/// On macOS, Python cannot change its stack limit.
#[test]
fn python_runs_where_nothing_may_be_executed_and_may_raise_its_stack() {
    if cfg!(target_os = "linux") && is_installed("python3") {
        let checkout = Checkout::with_echo();
        let raise =
            "from resource import *; setrlimit(RLIMIT_STACK, (int(input()),) * 2); print(7)";
        checkout.write("a.py", raise);
        let hard_limit = match checkout.bash("ulimit -H -s").stdout.trim().parse::<i64>() {
            Ok(kilobytes) => kilobytes * 1024,
            // Bash says "unlimited", which is -1 to Python.
            Err(_) => -1,
        };
        checkout.case("cases/1", &hard_limit.to_string(), "7");
        checkout.judge("a.py", &[]).gives(&["AC"]);
        if let Some(run) = on_disk(&checkout, "noexec", "a.py --cases cases") {
            run.gives(&["AC"]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_pages_of_a_family_count_once_each() {
    if is_installed("python3") {
        let checkout = Checkout::new();
        let family = "import os, time
is_shared, (wait, ready) = input() == 'shared', os.pipe()
held = is_shared and b'x' * (60 << 20)
for child in range(2):
    if os.fork() == 0:
        own = is_shared or b'y' * (60 << 20)
        os.write(ready, b'.')
        time.sleep(60)
    os.read(wait, 1)
time.sleep(0.5 if is_shared else 60)";
        checkout.write("a.py", family);
        checkout.case("cases/1", "shared", "");
        checkout.case("cases/2", "apart", "");
        checkout.judge("a.py", &["--memory-limit", "85"]).gives(&["AC", "MLE"]);
    }
}

#[test]
fn a_long_output_does_not_count_in_the_next_runs_memory() {
    let checkout = Checkout::with_cat();
    let long = "123456789\n".repeat(2_000_000);
    for (name, text) in [("1", &*long), ("2", &long[5_000_000..]), ("3", "")] {
        checkout.case(&format!("cases/{name}"), text, text);
    }
    checkout.judge("cat", &["--memory-limit", "12"]).gives(&["AC"; 3]);
}

/// The solution may wait for 5.3 s, and suspends the judge for longer. STOP is like a laptop's sleep.
#[test]
fn time_spent_suspended_is_not_the_solutions() {
    judge_script(
        "kill -STOP $PPID; sleep 6; kill -CONT $PPID; sleep 0.1",
        "",
        &["--time-limit", "100"],
    )
    .gives(&["AC"]);
}

/// It asks `ps`, because in Apple's bash `wait` does not return when a job is suspended.
#[test]
fn ctrl_z_suspends_the_solution_too() {
    let checkout = Checkout::new();
    checkout.case("cases/1", "", "");
    checkout.script_in_root(
        "solution",
        "kill -TSTP $PPID; until [ -e go ]; do sleep 0.05; done; touch woke",
    );
    let run = checkout.bash(
        "./run_tests.sh solution --cases cases & job=$!
        until ps -o stat= -p $job | grep -q T; do kill -0 $job || exit; sleep 0.05; done
        touch go; sleep 0.5; ls woke
        kill -CONT $job; while kill -0 $job; do sleep 0.05; done",
    );
    run.never_says("woke").says("1 passed, 0 failed");
}

#[test]
fn verdicts_that_cannot_be_written_are_no_pass() {
    let checkout = Checkout::with_cat();
    // The solution waits until nothing reads the verdicts.
    checkout.script_in_root("late", "until [ -e closed ]; do sleep 0.01; done; cat");
    let lines = "./run_tests.sh echo --solution late | { read; exec <&-; touch closed; }
        exit ${PIPESTATUS[0]}";
    assert_eq!(checkout.bash(lines).status, Some(141));
    if cfg!(target_os = "linux") {
        let run = checkout.bash("./run_tests.sh echo --solution cat >/dev/full");
        assert!(
            run.status != Some(0) && run.stderr.contains("cannot write the verdicts"),
            "{run:?}"
        );
    }
}

#[test]
fn ctrl_c_while_shrinking_saves_the_smallest_failure_so_far() {
    let checkout = Checkout::with_cat();
    checkout.script("testdata/echo/brute", "exec cat");
    let generator = r#"case "$1 $2" in
        "1 1") echo long ;;
        "2 1") echo 1 ;;
        *" 1") touch shrinking; sleep 60 ;;
        *) sleep 60 ;;
    esac"#;
    checkout.script_in_root("testdata/echo/generate", generator);
    checkout.script("wrong", "echo no");
    let run = checkout.bash(
        "./run_tests.sh echo --stress --seed 1 --seconds 600 --solution wrong &
        await shrinking; kill -INT -- -$!; wait $!",
    );
    assert!(run.says("saved as testdata/echo/stress-1.in").status > Some(128));
    let listing = checkout.bash("cd testdata/echo; cat stress-1.*; ls -A | grep -c .").stdout;
    assert_eq!(listing, "1\n1\n6\n");
}
