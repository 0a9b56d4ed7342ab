//! Runs the workspace's own tests, and reports them as one verdict.

use crate::cache::Cache;
use crate::error::Result;
use crate::files;
use crate::judging::verdict::Verdict;
use crate::report::Console;
use crate::running::process;
use std::collections::BTreeMap;
use std::env;
use std::path::Path;
use std::process::Command;

/// Several tests only wait for a limit, so more may run at once than there are cores.
const TEST_THREADS: &str = "5";

/// How much of the end of the log is shown after a failure.
const LOG_LINES: usize = 100;

pub fn run(workspace: &Path, cache: &Cache, console: &mut Console) -> Result<()> {
    console.heading("cargo test --workspace");
    console.progress("building and running the tests");
    let mut command = Command::new("cargo");
    command.args(["test", "--workspace"]).current_dir(workspace);
    // RUSTC stands for a judge's compiler, so it is only for solutions.
    command.env_remove("RUSTC");
    if env::var_os("RUST_TEST_THREADS").is_none() {
        command.env("RUST_TEST_THREADS", TEST_THREADS);
    }

    let scratch = cache.scratch()?;
    let has_passed = process::run_logged(command, &scratch.0)?;
    let log = files::read_text(&scratch.0.join("log"))?;
    if has_passed {
        console.verdict(Verdict::Accepted, &format!("{} tests", count_passed(&log)), "");
    } else {
        console.verdict(Verdict::Fault, "cargo test", "");
        let lines: Vec<&str> = log.lines().filter(|line| !line.ends_with("... ok")).collect();
        for line in &lines[lines.len().saturating_sub(LOG_LINES)..] {
            console.detail(line);
        }
    }
    mention_skips(&log, console);
    Ok(())
}

/// A test that lacks a tool prints `skipped for lack of TOOL`.
fn mention_skips(log: &str, console: &mut Console) {
    let mut counts: BTreeMap<&str, u64> = BTreeMap::new();
    for line in log.lines() {
        if line.starts_with("skipped for") {
            *counts.entry(line).or_default() += 1;
        }
    }
    for (reason, count) in counts {
        console.note(&format!("{count} of the checks in these tests were {reason}"));
    }
}

/// Each target ends with a line `test result: ok. 3 passed; ...`.
fn count_passed(log: &str) -> u64 {
    let results = log.lines().filter(|line| line.starts_with("test result"));
    results.filter_map(|line| line.split(' ').nth(3)?.parse::<u64>().ok()).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tests_of_every_target_are_counted() {
        let log = "test result: ok. 3 passed; 0 failed\ntest a b 7\ntest result: ok. 40 passed;";
        assert_eq!(super::count_passed(log), 43);
    }
}
