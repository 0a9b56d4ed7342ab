//! Does one job on each problem that the command names.

use super::cargo_test;
use super::job::Job;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::excerpt::printable;
use crate::files;
use crate::flags::Flags;
use crate::judging::verdict::Verdict;
use crate::report::Console;
use crate::system;

/// Does a job that gives verdicts, and returns the exit status.
pub fn for_each_problem(flags: &Flags, work: fn(&Job, &mut Console) -> Result<()>) -> Result<u8> {
    system::catch_signals()?;
    let (cache, console) = (Cache::open(&flags.cache)?, &mut Console::new(flags.is_verbose));
    let (mut failed, mut is_refused, has_several) = (Vec::new(), false, flags.problems.len() > 1);
    for problem in &flags.problems {
        let (name, before) = (problem.folder.as_deref().map(files::short), console.failed);
        let result = match &problem.obstacle {
            Some(error) => Err(error.clone()),
            None => Job::new(flags, problem, &cache).and_then(|job| work(&job, console)),
        };
        match (result, &name) {
            (Err(Error::Refused(cause)), Some(name)) if has_several => {
                console.verdict(Verdict::Fault, &format!("{name} was not judged"), "");
                eprintln!("run_tests.sh: {cause}");
                is_refused = true;
            }
            (result, _) => drop(console.show_fault(result)?),
        }
        failed.extend(name.filter(|_| has_several && console.failed > before));
    }
    if let Some(workspace) = &flags.cargo_test {
        let result = cargo_test::run(workspace, &cache, console);
        console.show_fault(result)?;
    }
    if !failed.is_empty() {
        console.line(&printable(&format!("failed: {}", failed.join(" "))));
    }
    console.finish().map(|status| if is_refused { 2 } else { status })
}
