//! Time, memory and output limits, crashes, and what is left running afterwards.

use crate::checkout::{is_installed, judge_script, Checkout};
use crate::support::{self, Run};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

/// Does what each case's input says. `dive` reads its caller's frame after the call, so that the
/// optimiser cannot make a loop of it.
const MISBEHAVE: &str = r#"
    use std::io::Write;
    fn dive(depth: u64, above: &[u64; 16]) -> u64 {
        let frame = above.map(|word| word.wrapping_mul(31) + depth % 7);
        if depth == 0 { frame[0] } else { above[dive(depth - 1, &frame) as usize % 16] }
    }
    fn main() {
        let mut order = String::new();
        std::io::stdin().read_line(&mut order).unwrap();
        let seed = std::array::from_fn(|index| (index * order.len()) as u64);
        match order.as_str() {
            "hoard" => loop { order.push_str(&"x".repeat(1 << 20)) },
            "overflow" => println!("{}", dive(u64::MAX, &seed)),
            "deep" => eprintln!("{}", dive(100_000, &seed)),
            "thread" => {
                let with_large_stack = std::thread::Builder::new().stack_size(256 << 20);
                with_large_stack.spawn(|| ()).unwrap().join().unwrap()
            }
            "flood" => loop { let _ = std::io::stdout().write_all(&[b'\n'; 4096]); },
            "flood stderr" => loop { let _ = std::io::stderr().write_all(&[b'x'; 4096]); },
            _ => panic!("no such order"),
        }
    }
"#;

fn misbehave(orders: &[&str], options: &[&str]) -> Run {
    let checkout = Checkout::new();
    checkout.write("misbehave.rs", MISBEHAVE);
    for (index, order) in orders.iter().enumerate() {
        checkout.case(&format!("cases/{index}"), order, "");
    }
    checkout.judge("misbehave.rs", options)
}

#[test]
fn memory_is_judged_by_resident_size_and_the_stack_may_use_it() {
    misbehave(&["hoard", "overflow", "deep", "thread", "panic"], &["--memory-limit", "48"])
        .gives(&["MLE", "RE", "AC", "AC", "RE"])
        .says("more than 48 MB of memory")
        .says("      stack overflow\n")
        .says("exit status 101")
        .says("no such order")
        .never_says("stack backtrace");
}

/// Four processes each see 60 MB. They share that memory if it was taken before the forks.
#[test]
#[cfg(target_os = "linux")]
fn the_memory_of_several_processes_adds_up_and_what_they_share_counts_once() {
    if !is_installed("python3") {
        return;
    }
    let source = "
import os, time
is_shared = input() == 'shared'
if is_shared: memory = b'x' * (60 << 20)
for _ in range(3):
    if os.fork() == 0: break
if not is_shared: memory = b'x' * (60 << 20)
time.sleep(1 if is_shared else 1000)
";
    let checkout = Checkout::new();
    checkout.write("forks.py", source);
    checkout.case("cases/1", "shared", "");
    checkout.case("cases/2", "apart", "");
    checkout
        .judge("forks.py", &["--memory-limit", "150", "--time-limit", "20000"])
        .gives(&["AC", "MLE"]);
}

#[test]
fn a_stack_overflow_names_a_hard_limit_that_is_below_the_memory_limit() {
    let checkout = Checkout::new();
    checkout.write("a.rs", MISBEHAVE);
    checkout.case("cases/1", "deep", "");
    let run = checkout.bash("ulimit -s 8192; ./run_tests.sh a.rs --cases cases");
    run.gives(&["RE"]).says("stack overflow; `ulimit -H -s` allows only 8 MB");
}

#[test]
fn endless_output_is_stopped_and_not_shown() {
    let run = misbehave(&["flood", "flood stderr"], &["--output-limit", "1"]);
    run.gives(&["OLE", "OLE"]).says("1 MB on stdout").says("1 MB on stderr");
    assert!(run.stdout.len() < 2000);

    let ignores_the_signal = "trap '' XFSZ; while :; do yes; done 2>/dev/null";
    judge_script(ignores_the_signal, "", &["--output-limit", "1"]).gives(&["OLE"]);
}

#[test]
fn a_right_output_of_10_mb_passes() {
    let expected = "123456789\n".repeat(1_000_000);
    judge_script("yes 123456789 | head -n 1000000", &expected, &[]).gives(&["AC"]);
}

#[test]
fn a_stack_overflow_in_cpp_is_named_too() {
    if !is_installed("c++") {
        return;
    }
    let source = "
        int dive(int depth) {
            volatile int frame[9] = {depth};
            return dive(depth + 1) + frame[0];
        }
        int main() { return dive(0); }
    ";
    let checkout = Checkout::new();
    checkout.write("deep.cpp", source);
    checkout.case("cases/1", "", "");
    let run = checkout.judge("deep.cpp", &["--memory-limit", "48"]);
    run.gives(&["RE"]).says("most likely a stack overflow");
}

#[test]
fn a_signal_is_named_with_the_end_of_stderr() {
    let run = judge_script("seq 1000 >&2; echo 1; kill -ABRT $$", "1", &[]);
    run.gives(&["RE"]).says("signal 6 (SIGABRT)").says(" 1000\n").never_says(" 900\n");
}

/// It takes a few milliseconds: over the limit, but most often done before the first look.
#[test]
fn a_run_that_ends_after_the_limit_is_too_slow_even_if_right() {
    let body = "i=0; while [ $i -lt 3000 ]; do i=$((i + 1)); done; echo 1";
    judge_script(body, "1", &["--time-limit", "1"]).gives(&["TLE"]).says("1 ms of CPU time");
}

#[test]
fn waiting_is_not_cpu_time_but_cannot_go_on_for_ever() {
    judge_script("sleep 0.6; echo 1", "1", &["--time-limit", "400"]).gives(&["AC"]);
    judge_script("exec sleep 1000", "", &["--time-limit", "200"])
        .gives(&["TLE"])
        .says("on the clock");
}

#[test]
fn flags_override_the_limits_in_the_settings() {
    let checkout = Checkout::with_echo();
    checkout.script("two megabytes", "echo 7; yes '' | head -c 2000000");
    checkout.write("testdata/echo/settings.txt", "output-limit = 1\n");
    checkout.run(&["echo", "--solution", "two megabytes"]).gives(&["OLE"]);
    checkout.run(&["echo", "--solution", "two megabytes", "--output-limit", "3"]).gives(&["AC"]);
}

/// A solution that starts a child, and writes down both. Both loop, deaf to TERM and INT.
fn with_stubborn_family() -> Checkout {
    let checkout = Checkout::new();
    let body = "
        trap '' TERM INT
        (while :; do :; done) &
        echo $$ $! >ids.new
        mv ids.new ids
        while :; do :; done
    ";
    checkout.script_in_root("stubborn", body);
    checkout.case("cases/1", "", "");
    checkout
}

fn assert_none_left(checkout: &Checkout) {
    for id in checkout.read("ids").split_whitespace() {
        assert!(ends_soon(id), "process {id} is left");
    }
}

/// A killed process may take a moment to go, or stay a zombie until it is reaped.
fn ends_soon(id: &str) -> bool {
    for _ in 0..1000 {
        sleep(Duration::from_millis(20));
        if matches!(state_of(id), None | Some('Z')) {
            return true;
        }
    }
    false
}

/// The letter for a process's state, or `None` if there is no such process.
fn state_of(id: &str) -> Option<char> {
    if cfg!(target_os = "linux") {
        let stat = std::fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let (_, after_name) = stat.rsplit_once(')')?;
        after_name.trim().chars().next()
    } else {
        let ps = support::run(Command::new("ps").args(["-o", "stat=", "-p", id]), "");
        ps.stdout.trim().chars().next()
    }
}

#[test]
fn no_process_is_left_after_the_time_limit() {
    let checkout = with_stubborn_family();
    checkout.judge("stubborn", &["--time-limit", "200"]).gives(&["TLE"]);
    assert_none_left(&checkout);
}

#[test]
fn no_process_is_left_after_a_pass() {
    let checkout = with_stubborn_family();
    checkout.script_in_root("leaves one", "sleep 1000 & echo $! >ids");
    checkout.judge("leaves one", &[]).gives(&["AC"]);
    assert_none_left(&checkout);
}

#[test]
fn no_process_is_left_after_ctrl_c_or_term_and_no_more_cases_run() {
    // Job control gives the run a process group of its own, as a terminal would.
    let terminal = "
        set -m
        ./run_tests.sh --solution stubborn --cases cases --time-limit 100000 &
        until [ -f ids ] || ! kill -0 $!; do sleep 0.02; done
        kill -$0 -- -$!
        wait $!
    ";
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let checkout = with_stubborn_family();
        checkout.case("cases/2", "", "");
        let run = support::run(checkout.shell().args(["-c", terminal, signal]), "");
        run.never_says("passed");
        assert_eq!(run.status, Some(status));
        assert_none_left(&checkout);
    }
}

#[test]
fn no_process_is_left_in_a_group_of_its_own() {
    let checkout = with_stubborn_family();
    checkout.script_in_root("wrapper", "exec bash -c 'set -m; ./stubborn >/dev/null 2>&1; true'");
    for mode in ["--run", "--cases cases --time-limit 99999"] {
        let lines = format!("rm ids; ./run_tests.sh wrapper {mode} & await ids; kill $!; wait $!");
        checkout.bash(&lines);
        assert_none_left(&checkout);
    }
}

#[test]
fn no_process_is_left_after_term_to_run() {
    let checkout = with_stubborn_family();
    checkout.script_in_root("wrapper", "./stubborn >/dev/null 2>&1; true");
    let run = checkout.bash("./run_tests.sh wrapper --run & await ids; kill -TERM $!; wait $!");
    assert_eq!(run.status, Some(143));
    assert_none_left(&checkout);
}

#[test]
fn a_limit_that_is_given_again_overrides_the_first_and_says_so() {
    let two_megabytes = "yes '' | head -c 2000000";
    let run = judge_script(two_megabytes, "", &["--output-limit=1", "--output-limit=3"]);
    assert_eq!(run.status, Some(0), "{run:?}");
    assert!(run.stderr.contains("3 takes the place of 1"), "{run:?}");
}

/// Any process holds more than a megabyte, and this one is most often done before the first look.
#[test]
fn a_run_that_ends_over_the_memory_limit_is_too_large_even_if_right() {
    judge_script("exec bash -c 'echo 1'", "1", &["--memory-limit", "1"]).gives(&["MLE"]);
}

#[test]
fn a_script_needs_no_first_line_and_one_that_cannot_start_is_named() {
    let checkout = Checkout::with_cat();
    checkout.bash("echo cat >bare; echo '#!/no/such/shell' >lost; chmod +x bare lost");
    checkout.run(&["echo", "--solution", "bare"]).gives(&["AC"]);
    for role in ["--solution", "--checker"] {
        checkout.run(&["echo", role, "lost"]).gives(&["FAIL"]).says("cannot start").says("No such");
    }
}
