//! Does one job on each problem that the command names.

use super::cargo_test;
use super::job::{gather, Job};
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::excerpt::printable;
use crate::files;
use crate::flags::Flags;
use crate::judging::verdict::Verdict;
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
    let dropped = problems.iter().filter(|it| is_case(&it.word) && it.refusal.is_none());
    let names = dropped.flat_map(|it| &it.folder).map(|folder| files::short(folder) + "/");
    let names: Vec<String> = names.collect();
    flags.wanted =
        wanted.iter().filter(|word| is_case(word) || !is_problem(word)).cloned().collect();
    flags.problems.retain(|problem| !is_case(&problem.word));
    flags.problems[0].notes.extend((!names.is_empty()).then(|| {
        let choice = "words that name both a case and a problem are taken as cases";
        format!("{choice}; for the problems, write {}", names.join(" "))
    }));
}

/// Does a job that gives verdicts, and returns the exit status.
pub fn for_each_problem(flags: &Flags, work: fn(&Job, &mut Console) -> Result<()>) -> Result<u8> {
    system::catch_signals()?;
    let (cache, console) = (Cache::open(&flags.cache)?, &mut Console::new(flags.is_verbose));
    let (mut failed, mut is_refused, has_several) = (Vec::new(), false, flags.problems.len() > 1);
    for problem in &flags.problems {
        let (name, before) = (problem.folder.as_deref().map(files::short), console.failed);
        console.notes(&problem.notes);
        let result = match &problem.refusal {
            Some(cause) => Err(Error::Refused(cause.clone())),
            None => Job::new(flags, problem, &cache).and_then(|job| work(&job, console)),
        };
        match (result, &name) {
            (Err(Error::Refused(cause)), Some(name)) if has_several => {
                console.verdict(Verdict::Fault, &format!("{name} was not judged"), "");
                eprintln!("run_tests.sh: {cause}");
                is_refused = true;
            }
            (result, _) => console.show_fault(result)?,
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
