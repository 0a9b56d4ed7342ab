//! Does one job on each problem that the command names.

use super::cargo_test;
use super::job::Job;
use crate::cache::Cache;
use crate::error::{Error, Result, REFUSED};
use crate::excerpt::printable;
use crate::files;
use crate::flags::Flags;
use crate::judging::verdict::Verdict;
use crate::report::Console;
use crate::system;

/// Does a job that gives verdicts, and returns the exit status.
pub fn for_each_problem(flags: &Flags, work: fn(&Job, &mut Console) -> Result<()>) -> Result<u8> {
    system::catch_signals()?;
    let cache = Cache::open(&flags.cache)?;
    let console = &mut Console::new(flags.is_verbose);
    let mut failed = Vec::new();
    let mut is_any_refused = false;

    for problem in &flags.problems {
        let failed_before = console.failed;
        let result = match &problem.obstacle {
            Some(error) => Err(error.clone()),
            None => Job::new(flags, problem, &cache).and_then(|job| work(&job, console)),
        };
        let name = match &problem.folder {
            Some(folder) if flags.problems.len() > 1 => files::short(folder),
            _ => {
                console.show_fault(result)?;
                continue;
            }
        };
        // A mistake in one of several problems does not end the run.
        if let Err(Error::Refused(cause)) = result {
            console.verdict(Verdict::Fault, &format!("{name} was not judged"), "");
            eprintln!("run_tests.sh: {cause}");
            is_any_refused = true;
        } else {
            console.show_fault(result)?;
        }
        if console.failed > failed_before {
            failed.push(name);
        }
    }

    if let Some(workspace) = &flags.cargo_test {
        let result = cargo_test::run(workspace, &cache, console);
        console.show_fault(result)?;
    }
    if !failed.is_empty() {
        console.line(&printable(&format!("failed: {}", failed.join(" "))));
    }
    let status = console.finish()?;
    Ok(if is_any_refused { REFUSED } else { status })
}
