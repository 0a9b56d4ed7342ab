//! Judges the file that `--bundle` has printed on the problem's samples, and says how it went in
//! one line.

use super::job::{gather, Job};
use crate::cache::Cache;
use crate::cases::Sample;
use crate::error::Result;
use crate::flags::Flags;
use crate::judging::verdict::Verdict;
use crate::judging::Judge;
use crate::report::explain::is_built;
use crate::report::{counted, Console};
use crate::running::limits::Limits;
use crate::system;

/// Returns the exit status.
pub fn judge(flags: &Flags) -> Result<u8> {
    system::catch_signals()?;
    let cache = Cache::open(&flags.cache)?;
    let problem = &flags.problems[0];
    let job = Job::new(flags, problem, &cache)?;
    let all = gather(flags, problem)?;

    let mut samples = all.samples(problem.rules.is_interactive);
    samples.retain(|sample| problem.programs[0].takes(sample.name));
    if samples.is_empty() {
        eprintln!("run_tests.sh: there is no sample, so the bundle was only compiled");
        return Ok(0);
    }
    if let Some(obstacle) = &problem.obstacle {
        return Err(obstacle.clone());
    }

    let console = &mut Console::new(false);
    let programs = job.build(problem.programs.clone(), console)?;
    let mut has_passed = false;
    job.with_judge(&programs, &all.cases, console, &mut |judge, console| {
        if is_built(&programs[0], Verdict::CompileError, console)? {
            has_passed = passes_samples(&samples, problem.limits, judge)?;
        }
        Ok(())
    })?;
    Ok(if has_passed { 0 } else { 1 })
}

fn passes_samples(samples: &[Sample], limits: Limits, judge: &Judge) -> Result<bool> {
    let say = |verdict: Verdict, cases: &str| {
        eprintln!("run_tests.sh: the bundle gets {} on {cases}", verdict.code());
    };
    let mut overall = Verdict::Accepted;
    for sample in samples {
        let verdict = judge.judge(&judge.programs[0], &sample.files.ready(limits))?.verdict;
        if !verdict.is_pass() {
            say(verdict, sample.name);
            return Ok(false);
        }
        if verdict == Verdict::Unchecked {
            overall = verdict;
        }
    }
    say(overall, &counted(samples.len() as u64, "sample"));
    Ok(true)
}
