//! Runs a case again in a second build, whose checks find overflows and bad indexes. The plain build
//! has already decided the limits and the answer.

use super::verdict::{Checks, Report, Verdict};
use super::{Judge, ReadyCase, DIALOGUE, ERRORS, OUTPUT, RESULTS};
use crate::error::Result;
use crate::running::limits::Limits;
use crate::running::program::Program;
use crate::{excerpt, files};

/// AddressSanitizer usually takes two or three times the time and the memory.
pub const CHECKS_FACTOR: u32 = 4;

/// AddressSanitizer needs much of this for itself, however small the memory limit is.
const LEAST_MEMORY: u64 = 256 << 20;

/// The checks make each stack frame larger, and do not know a program's own allocator.
const FALSE_ALARMS: [&str; 3] =
    ["Sanitizer: stack-overflow", "has overflowed its stack", "not malloc()-ed"];

impl Judge<'_> {
    /// Runs a reference's checked build, only to see whether a check trips.
    pub fn check_reference(&self, checked: &Program, case: &ReadyCase) -> Result<Report> {
        let report = self.on_copy(case, &|copy| self.run_checked(checked, copy))?;
        Ok(self.with_errors(report))
    }

    /// Adds the result of a solution's checked build to the report on its plain build.
    pub(super) fn add_checks(
        &self,
        checked: &Program,
        case: &ReadyCase,
        plain: Report,
    ) -> Result<Report> {
        let aside = self.path("plain");
        files::move_files(&RESULTS, &self.scratch, &aside)?;
        let case = ReadyCase { limits: wider(case.limits), ..case.clone() };
        let mut report = self.run_checked(checked, &case)?;
        report.usage = plain.usage;

        if report.checks == Checks::Tripped {
            if plain.verdict == Verdict::RuntimeError {
                report.reasons.insert(1, format!("without the checks: {}", plain.reasons.concat()));
            }
            return Ok(report);
        }
        files::move_files(&[OUTPUT, DIALOGUE], &aside, &self.scratch)?;
        // Under --debug, only the checked build prints the user's own messages.
        if !self.rules.is_debug {
            files::move_files(&[ERRORS], &aside, &self.scratch)?;
        }
        if report.checks == Checks::Unfinished && plain.is_pass() {
            return Ok(report);
        }
        Ok(plain)
    }

    /// Gives a pass, RE if a check trips, or FAIL if the checks cannot finish.
    fn run_checked(&self, checked: &Program, case: &ReadyCase) -> Result<Report> {
        let mut report = self.run(checked, case, &self.path(OUTPUT))?;
        if report.is_pass() {
            return Ok(report);
        }
        let errors = excerpt::both_ends(&self.path(ERRORS));
        let is_false_alarm = FALSE_ALARMS.iter().any(|words| errors.contains(words));
        if report.verdict == Verdict::RuntimeError && !is_false_alarm {
            report.checks = Checks::Tripped;
            report.reasons.extend(ways_out(checked, &errors));
            return Ok(report);
        }
        let cause = format!("the checks could not finish: {}", report.reasons.concat());
        let mut reasons = vec![cause];
        reasons.extend(checked.switches.how_to_turn_all_off());
        Ok(Report { checks: Checks::Unfinished, ..Report::new(Verdict::Fault, reasons) })
    }
}

fn wider(limits: Limits) -> Limits {
    let memory = u64::from(CHECKS_FACTOR) * limits.memory;
    Limits { time: CHECKS_FACTOR * limits.time, memory: memory.max(LEAST_MEMORY), ..limits }
}

/// There are none to give if the program stopped itself, as with a failed `debug_assert!`.
fn ways_out(checked: &Program, errors: &str) -> Vec<String> {
    let switch = match checked.switches.of_check_in(errors) {
        Some(switch) => switch,
        None => return Vec::new(),
    };
    let mut lines = vec!["a check found an error, which stderr shows below".to_string()];
    if switch.is_about_numbers() {
        lines.push("  if a number overflowed, use a wider type".into());
        let wrapping = "wrapping_add, wrapping_mul or an unsigned C++ type";
        lines.push(format!("  if it should wrap, use {wrapping}"));
    }
    lines.push(format!("  {}", checked.switches.how_to_turn_off(switch)));
    lines
}
