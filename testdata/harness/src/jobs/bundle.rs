//! Judges the file that `--bundle` has printed on the problem's samples, and says how it went in
//! one line.

use super::job::{gather, Job};
use crate::cache::Cache;
use crate::cases::ready_stored;
use crate::error::Result;
use crate::flags::Flags;
use crate::judging::verdict::Verdict;
use crate::report::explain::is_built;
use crate::report::Console;
use crate::system;

pub fn judge(flags: &Flags) -> Result<u8> {
    system::catch_signals()?;
    let (cache, problem) = (Cache::open(&flags.cache)?, &flags.problems[0]);
    let (job, all) = (Job::new(flags, problem, &cache)?, gather(flags, problem)?);
    let mut samples = all.samples(problem.rules.is_interactive);
    samples.retain(|case| problem.programs[0].takes(&case.name));
    if samples.is_empty() {
        eprintln!("run_tests.sh: there is no sample, so the bundle was only compiled");
        return Ok(0);
    }
    let (console, mut has_passed) = (&mut Console::new(false), false);
    problem.obstacle.clone().map_or(Ok(()), Err)?;
    let programs = job.build(problem.programs.clone(), console)?;
    job.with_judge(&programs, &all.cases, console, &mut |judge, console| {
        if !is_built(&programs[0], Verdict::CompileError, console)? {
            return Ok(());
        }
        let plural = if samples.len() == 1 { "" } else { "s" };
        let mut verdict = Verdict::Accepted;
        let mut which = format!("{} sample{plural}", samples.len());
        for case in &samples {
            match judge.judge(&programs[0], &ready_stored(case, problem.limits))?.verdict {
                Verdict::Accepted => {}
                Verdict::Unchecked => verdict = Verdict::Unchecked,
                failure => {
                    (verdict, which) = (failure, case.name.clone());
                    break;
                }
            }
        }
        eprintln!("run_tests.sh: the bundle gets {} on {which}", verdict.code());
        has_passed = verdict.is_pass();
        Ok(())
    })?;
    Ok(u8::from(!has_passed))
}
