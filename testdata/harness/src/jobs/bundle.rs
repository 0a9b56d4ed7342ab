//! Judges the file that `--bundle` has printed on the problem's samples, and says how it went in
//! one line.

use super::job::Job;
use crate::cache::Cache;
use crate::cases::ready_stored;
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::judging::verdict::Verdict;
use crate::report::Console;
use crate::running::program::BuildFailure;
use crate::system;

pub fn judge(flags: &Flags) -> Result<u8> {
    system::catch_signals()?;
    let (cache, problem) = (Cache::open(&flags.cache)?, &flags.problems[0]);
    let (status, result) = match Job::new(flags, problem, &cache).and_then(|it| judge_samples(&it))
    {
        Ok(judged) => judged,
        Err(Error::Refused(cause) | Error::Fault(cause)) => {
            (1, format!("the bundle was not judged: {}", cause.lines().next().unwrap_or("")))
        }
        Err(stopped) => return Err(stopped),
    };
    eprintln!("run_tests.sh: {result}");
    Ok(status)
}

/// Returns the exit status and the message.
fn judge_samples(job: &Job) -> Result<(u8, String)> {
    let (all, problem) = (job.gather()?, job.problem);
    let mut samples = all.samples(problem.rules.is_interactive);
    samples.retain(|case| problem.programs[0].takes(&case.name));
    if samples.is_empty() {
        return Ok((0, "there is no sample, so the bundle was only compiled".into()));
    }
    // Nothing is printed through the console, as each failure is returned.
    let console = &mut Console::new(false);
    let programs = job.build(problem.programs.clone(), console)?;
    for program in &programs {
        if let Some(
            BuildFailure::Setup(log) | BuildFailure::Machine(log) | BuildFailure::Source(log),
        ) = &program.failure
        {
            return Err(Error::Fault(format!("{} was not built: {log}", program.name())));
        }
    }
    let judge = job.judge(&programs, &all.cases)?;
    let mut code = Verdict::Accepted.code();
    for case in &samples {
        let report = judge.judge(&programs[0], &ready_stored(case, problem.limits))?;
        if !report.is_pass() {
            return Ok((1, format!("the bundle gets {} on {}", report.verdict.code(), case.name)));
        } else if report.verdict == Verdict::Unchecked {
            code = report.verdict.code();
        }
    }
    let plural = if samples.len() == 1 { "" } else { "s" };
    Ok((0, format!("the bundle gets {code} on {} sample{plural}", samples.len())))
}
