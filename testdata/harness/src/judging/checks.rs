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
        checked: &Program,
        case: &ReadyCase,
        mut plain: Report,
    ) -> Result<Report> {
        let (real, aside) = (case.limits, self.path("plain"));
        let memory = (u64::from(CHECKS_FACTOR) * real.memory).max(256 << 20);
        let limits = Limits { time: CHECKS_FACTOR * real.time, memory, ..real };
        let case = ReadyCase { files: case.files.clone(), limits, ..*case };
        files::move_files(&RESULTS, self.scratch, &aside)?;
        let mut report = self.run(checked, &case, &self.path(OUTPUT))?;

        let errors = excerpt::both_ends(&self.path(ERRORS));
        let place = traces::place(&errors);
        let is_false_alarm = FALSE_ALARMS.iter().any(|it| errors.contains(it));
        if report.verdict == Verdict::RuntimeError && !is_false_alarm {
            if !self.excused.borrow().contains(&place) {
                let tripped = (plain.is_pass() && !self.rules.is_debug).then_some(place);
                let own = plain.reasons.first().map(|it| format!("without the checks: {it}"));
                report.reasons.extend(own.filter(|_| plain.verdict == Verdict::RuntimeError));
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
    /// also trips on this case, which the solution answers correctly. Returns whether it is.
    pub fn excuse(&self, place: &String, solution: &Program, case: &ReadyCase) -> Result<bool> {
        let is_excused = || self.excused.borrow().contains(place);
        if !is_excused() && case.has_answer() {
            let tripped = self.judge_builds(solution, case, true)?.tripped;
            self.excused.borrow_mut().extend(tripped.filter(|it| it == place));
        }
        Ok(is_excused())
    }
}
