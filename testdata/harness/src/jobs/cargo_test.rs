//! Runs the workspace's own tests, and reports them as one verdict.

use crate::cache::Cache;
use crate::error::Result;
use crate::files;
use crate::judging::verdict::Verdict;
use crate::report::Console;
use crate::running::process;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

pub fn run(workspace: &Path, cache: &Cache, console: &mut Console) -> Result<()> {
    console.heading("cargo test --workspace");
    console.progress("building and running the tests");
    let (mut command, scratch) = (Command::new("cargo"), cache.scratch()?);
    // RUSTC stands for a judge's compiler, so it is only for solutions.
    command.args(["test", "--workspace"]).current_dir(workspace).env_remove("RUSTC");
    // Several tests only wait for a limit, so more may run at once than there are cores.
    command.env("RUST_TEST_THREADS", std::env::var_os("RUST_TEST_THREADS").unwrap_or("5".into()));
    let has_passed = process::run_logged(command, &scratch.0)?;
    let log = String::from_utf8_lossy(&files::read(&scratch.0.join("log"))?).into_owned();
    if has_passed {
        console.verdict(Verdict::Accepted, &format!("{} tests", count_passed(&log)), "");
    } else {
        console.verdict(Verdict::Fault, "cargo test", "");
        let lines: Vec<&str> = log.lines().filter(|line| !line.ends_with("... ok")).collect();
        lines[lines.len().saturating_sub(100)..].iter().for_each(|line| console.detail(line));
    }
    let skips: Vec<&str> = log.lines().filter(|line| line.starts_with("skipped for")).collect();
    for reason in BTreeSet::from_iter(&skips) {
        let count = skips.iter().filter(|&skip| skip == reason).count();
        console.notes(&[format!("{count} of the checks in these tests were {reason}")]);
    }
    Ok(())
}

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
