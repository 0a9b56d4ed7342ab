//! Does one job on each problem that the command names.

use super::cargo_test;
use super::job::{gather, Job};
use crate::cache::Cache;
use crate::error::Result;
use crate::flags::Flags;
use crate::report::Console;
use crate::system;
use std::ffi::OsString;

/// A word that names both a problem and a case of the first problem means the case.
pub fn separate_problems_from_cases(flags: &mut Flags) {
    if flags.problems.iter().all(|problem| problem.word.is_empty()) {
        return;
    }
    let Flags { problems, wanted, .. } = &*flags;
    let cases = gather(flags, &problems[0]).map_or(Vec::new(), |all| all.cases);
    let is_case = |word: &OsString| cases.iter().any(|case| *word == *case.name);
    let is_problem =
        |word: &OsString| problems.iter().any(|it| it.word == *word) && !word.is_empty();
    flags.wanted =
        wanted.iter().filter(|word| is_case(word) || !is_problem(word)).cloned().collect();
    flags.problems.retain(|problem| !is_case(&problem.word));
}

/// Does a job that gives verdicts, and returns the exit status.
pub fn for_each_problem(flags: &Flags, work: fn(&Job, &mut Console) -> Result<()>) -> Result<u8> {
    system::catch_signals()?;
    let (cache, console) = (Cache::open(&flags.cache)?, &mut Console::new(flags.is_verbose));
    for problem in &flags.problems {
        console.notes(&problem.notes);
        let result = Job::new(flags, problem, &cache).and_then(|job| work(&job, console));
        console.show_fault(result)?;
    }
    if let Some(workspace) = &flags.cargo_test {
        let result = cargo_test::run(workspace, &cache, console);
        console.show_fault(result)?;
    }
    console.finish()
}
