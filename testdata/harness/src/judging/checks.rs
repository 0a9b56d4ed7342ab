//! Runs a case again with the checks of `--debug`, which find overflows and bad indexes. The plain
//! build has already decided the limits and the answer.

use super::verdict::{Report, Verdict};
use super::{Judge, ReadyCase, ERRORS, OUTPUT, RESULTS};
use crate::error::Result;
use crate::running::process::Limits;
use crate::running::program::Program;
use crate::{excerpt, files, traces};

/// AddressSanitizer usually takes two or three times the time and the memory.
const CHECKS_FACTOR: u32 = 4;

/// The checks make each stack frame larger, and do not know a program's own allocator.
const FALSE_ALARMS: [&str; 3] =
    ["Sanitizer: stack-overflow", "has overflowed its stack", "not malloc()-ed"];

impl Judge<'_> {
    /// Returns the plain build's report, unless a check trips.
    pub(super) fn run_checks(
        &self,
        solution: &Program,
        case: &ReadyCase,
        mut plain: Report,
    ) -> Result<Report> {
        let checked = match &solution.with_checks {
            Some(checked) => checked,
            None => return Ok(plain),
        };
        let (real, aside) = (case.limits, self.path("plain"));
        let memory = (u64::from(CHECKS_FACTOR) * real.memory).max(256 << 20);
        let limits = Limits { time: CHECKS_FACTOR * real.time, memory, ..real };
        let case = ReadyCase { files: case.files.clone(), limits, ..*case };
        files::move_files(&RESULTS, self.scratch, &aside)?;
        let report = self.run(checked, &case, &self.path(OUTPUT))?;

        let errors = excerpt::both_ends(&self.path(ERRORS));
        let place = traces::place(&errors);
        if report.verdict == Verdict::RuntimeError
            && !FALSE_ALARMS.iter().any(|it| errors.contains(it))
        {
            if !self.excused.borrow().contains(&place) {
                let tripped = (plain.is_pass() && !self.rules.is_debug).then_some(place);
                return Ok(Report { usage: plain.usage, tripped, ..report });
            }
        } else if plain.is_pass() && !report.is_pass() {
            let cause = report.reasons.concat();
            plain.reasons.push(format!("the checks of --debug could not finish: {cause}"));
            if self.rules.is_debug {
                plain.verdict = Verdict::Fault;
            }
        }
        files::move_files(&RESULTS, &aside, self.scratch)?;
        Ok(plain)
    }

    /// Some solutions overflow on purpose, as a hash does. So the check at `place` is excused if it
    /// also trips on this case, which the solution answers correctly. Returns a note if it is.
    pub fn excuse(
        &self,
        place: &str,
        solution: &Program,
        case: &ReadyCase,
    ) -> Result<Option<String>> {
        let report = self.on_copy(case, &|copy| {
            self.run_checks(solution, copy, self.judge_plain_build(solution, case, copy)?)
        })?;
        Ok((case.has_answer() && report.tripped.as_deref() == Some(place)).then(|| {
            self.excused.borrow_mut().push(place.into());
            format!(
                "a check of --debug trips at {place}, but also where the answer is right, so it \
                fails no case; it may hide a later overflow"
            )
        }))
    }
}
