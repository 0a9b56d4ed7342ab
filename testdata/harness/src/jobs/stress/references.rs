//! Tries a reference on the samples before its answers are trusted.

use crate::cases::{ready_stored, Case, Collection, MOST_SAMPLES};
use crate::error::Result;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::Judge;
use crate::report::Console;
use crate::running::process::Limits;
use crate::running::program::Program;

/// A wrong reference's answer, once saved, would fail every right solution. So the reference must
/// not give a wrong answer to a sample. A sample may be too large for it, so TLE is allowed. A crash
/// is allowed too, unless this is the reference for the largest sizes and it passes no sample.
pub fn passes_samples(
    reference: &Program,
    is_largest: bool,
    all: &Collection,
    limits: Limits,
    judge: &Judge,
    console: &mut Console,
) -> Result<bool> {
    let (mut crash, mut has_passed) = (None, false);
    for case in all.samples(false).into_iter().take(MOST_SAMPLES) {
        let report = judge.judge(reference, &ready_stored(case, limits))?;
        match report.verdict {
            Verdict::Accepted => {
                console.details(&report.reasons);
                has_passed = true;
            }
            Verdict::WrongAnswer => {
                blame(reference, "is wrong on", case, report, console);
                return Ok(false);
            }
            Verdict::RuntimeError if is_largest => {
                crash = crash.or(Some((case, judge.with_errors(report))));
            }
            Verdict::TimeLimit => break,
            _ => {}
        }
    }
    match crash {
        Some((case, report)) if !has_passed => blame(reference, "failed on", case, report, console),
        _ => return Ok(true),
    }
    Ok(false)
}

fn blame(reference: &Program, what: &str, case: &Case, report: Report, console: &mut Console) {
    let title = format!("the reference {} {what} {}", reference.name(), case.name);
    console.report(&title, &Report { verdict: Verdict::Fault, ..report });
    console.detail(
        "Fix the reference or the expected output. If the case is too large for the reference, \
        rename the case so that its name does not start with 'sample'. To test only speed and \
        crashes, give --no-answer.",
    );
}
