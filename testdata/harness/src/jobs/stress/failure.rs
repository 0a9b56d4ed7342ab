//! Keeps the smallest failure so far, and confirms its answer.
//!
//! A brute force may overflow too, and its answer, once saved, would fail every right solution. So
//! a compiled reference runs again with the checks, on each failure that is kept.

use super::plan::{Origin, Plan};
use super::references::References;
use super::trial::{Judged, Run, Trial};
use crate::error::Result;
use crate::files::{self, Scratch};
use crate::jobs::job::Job;
use crate::judging::verdict::{Checks, Report, Verdict};
use crate::judging::{ReadyCase, ERRORS, RESULTS};
use crate::report::Console;
use crate::running::limits::Limits;
use crate::running::program::Program;

/// A failure is *clear* if it will happen again, even on a machine that is less busy. A TLE or an
/// MLE is clear only when it is far over its limit. Its `excess` then has this value.
pub const CLEAR_EXCESS: f64 = 1.0;

/// An MLE is clear when it passes the limit by a tenth, or by this much.
const CLEAR_MEMORY: u64 = 16 << 20;

/// The checks may slow a reference by this factor, as they keep its loops from being optimised.
const CHECKED_TIME_FACTOR: u32 = 20;

pub struct Failure<'a> {
    /// It holds the input, the answer, and what the solution left.
    pub folder: Scratch,
    pub report: Report,
    pub origin: Origin,
    /// If the generator's draws were edited, the arguments that gave the input before that.
    pub shrunk_from: Option<Origin>,
    pub bytes: u64,
    /// How far it is over its limit, from 0 up to `CLEAR_EXCESS`.
    pub excess: f64,
    pub answer: Answer<'a>,
}

pub enum Answer<'a> {
    None,
    Confirmed(&'a Program),
    /// With the lines that say why not.
    Unconfirmed(&'a Program, Vec<String>),
    /// A check stopped the reference, with these lines.
    Refuted(&'a Program, Vec<String>),
}

impl Failure<'_> {
    /// Only a WA depends on the answer.
    pub fn is_proven(&self) -> bool {
        self.report.verdict != Verdict::WrongAnswer
            || matches!(self.answer, Answer::None | Answer::Confirmed(_))
    }

    pub fn case(&self, limits: Limits) -> ReadyCase {
        ReadyCase::of_stress(&self.folder.0, limits)
    }
}

pub struct Keeper<'a, 'b> {
    pub smallest: Failure<'a>,
    pub trial: &'b Trial<'a>,
    pub console: &'b mut Console,
    job: &'b Job<'b>,
    references: &'b References<'a>,
    /// The checked builds of the references, made when they are first needed.
    checked: Vec<Program>,
    /// How another input is judged: with the checks only if a check found the first failure.
    run: Run,
    /// No reference is known to be right above the size of the first failure.
    largest_answered: u64,
}

impl<'a, 'b> Keeper<'a, 'b> {
    /// Keeps the failure that the trial has just found. Its answer is not confirmed yet.
    pub fn new(
        job: &'b Job,
        trial: &'b Trial<'a>,
        references: &'b References<'a>,
        first: Judged<'a>,
        console: &'b mut Console,
    ) -> Result<Keeper<'a, 'b>> {
        let is_from_check = first.report.checks == Checks::Tripped;
        let run = if is_from_check { Run::Checked } else { Run::Exact };
        let largest_answered = if is_from_check { 0 } else { first.origin.size };
        let smallest = set_aside(trial, first.origin, first.reference, first.report)?;
        let checked = Vec::new();
        Ok(Keeper { smallest, trial, console, job, references, checked, run, largest_answered })
    }

    /// Fails if the answer is empty only because the reference never prints.
    pub fn check_reference_prints(&self, seed: u64) -> Result<()> {
        let reference = match self.references.whose_turn(self.smallest.origin) {
            Some(reference) if !self.trial.judge.rules.is_interactive => reference,
            _ => return Ok(()),
        };
        if matches!(self.smallest.answer, Answer::None) {
            return Ok(());
        }
        let plan = Plan::compare(seed, reference.reach);
        for number in 0..plan.fewest_cases {
            if reference.has_printed() {
                break;
            }
            let origin = plan.case(number);
            self.trial.generate(origin)?;
            if self.trial.ask(Some(reference), origin)?.is_none() {
                break;
            }
        }
        if reference.has_printed() {
            Ok(())
        } else {
            Err(reference.never_prints())
        }
    }

    pub fn confirm_first_answer(&mut self) -> Result<()> {
        if let Answer::Unconfirmed(reference, _) = self.smallest.answer {
            let case = self.smallest.case(self.trial.solution_limits);
            self.smallest.answer = self.confirm(reference, case)?;
        }
        Ok(())
    }

    /// Judges the trial's current input. Keeps it, and returns true, if it fails at least as clearly
    /// as the input that is kept now.
    pub fn offer(&mut self, origin: Origin, shrunk_from: Option<Origin>) -> Result<bool> {
        let mut reference = None;
        if origin.size <= self.largest_answered {
            reference = self.references.whose_turn(origin);
        }
        let answered_by = self.trial.ask(reference, origin)?;
        if reference.is_some() && answered_by.is_none() {
            return Ok(false);
        }
        let report = self.trial.judge_solution(self.run, origin)?;
        let is_clear_enough = excess(&report, self.trial.solution_limits) >= self.smallest.excess;
        if !report.verdict.blames_the_solution() || !is_clear_enough {
            return Ok(false);
        }

        let mut failure = set_aside(self.trial, origin, answered_by, report)?;
        failure.shrunk_from = shrunk_from;
        if let Answer::Unconfirmed(reference, _) = failure.answer {
            failure.answer = self.confirm(reference, failure.case(self.trial.solution_limits))?;
        }
        if self.smallest.is_proven() && !failure.is_proven() {
            return Ok(false);
        }
        self.smallest = failure;
        Ok(true)
    }

    fn confirm(&mut self, reference: &'a Program, mut case: ReadyCase) -> Result<Answer<'a>> {
        let trial = self.trial;
        let checked = match self.checked_build(reference)? {
            Some(checked) => checked,
            None => return Ok(Answer::Confirmed(reference)),
        };
        if checked.failure.is_some() {
            let mut reasons = vec!["it does not compile with the checks".to_string()];
            reasons.extend(checked.switches.how_to_turn_all_off());
            return Ok(Answer::Unconfirmed(reference, reasons));
        }
        case.limits = trial.reference_limits;
        case.limits.time *= CHECKED_TIME_FACTOR;
        let report = trial.judge.check_reference(checked, &case)?;
        Ok(if report.is_pass() {
            Answer::Confirmed(reference)
        } else if report.checks == Checks::Tripped {
            Answer::Refuted(reference, report.reasons)
        } else {
            Answer::Unconfirmed(reference, report.reasons)
        })
    }

    /// `None` if the reference's language has no checks.
    fn checked_build(&mut self, reference: &Program) -> Result<Option<&Program>> {
        let is_its_build = |checked: &&Program| checked.source == reference.source;
        if !self.checked.iter().any(|checked| is_its_build(&checked)) {
            if let Some(checked) = reference.checked_version() {
                self.checked.extend(self.job.build(vec![checked], self.console)?);
            }
        }
        Ok(self.checked.iter().find(is_its_build))
    }

    /// The search ran the plain build, and the checked build may say more about the failure.
    pub fn explain_with_checks(&mut self) -> Result<()> {
        let judge = &self.trial.judge;
        let solution = self.trial.solution();
        let failure = &mut self.smallest;
        let is_wanted = judge.can_checks_explain(solution, &failure.report);
        if !is_wanted || self.run == Run::Checked || solution.checked_build().is_none() {
            return Ok(());
        }
        let again = judge.judge_with_checks(solution, &failure.case(self.trial.solution_limits))?;
        if again.verdict.blames_the_solution() {
            files::move_files(&[ERRORS], &judge.scratch, &failure.folder.0)?;
        }
        let is_crash = failure.report.verdict == Verdict::RuntimeError;
        if is_crash && again.checks == Checks::Tripped {
            failure.report = again;
        }
        Ok(())
    }
}

/// Moves the files of the trial's latest case to a folder of their own.
fn set_aside<'a>(
    trial: &Trial,
    origin: Origin,
    reference: Option<&'a Program>,
    report: Report,
) -> Result<Failure<'a>> {
    let bytes = files::length(&trial.input());
    let folder = Scratch::new(&trial.judge.scratch, "failure")?;
    files::move_files(&["input", "answer"], &trial.judge.scratch, &folder.0)?;
    files::move_files(&RESULTS, &trial.judge.scratch, &folder.0)?;
    let answer = match reference {
        None => Answer::None,
        // An interactor need not write what the reference did.
        Some(_) if !folder.0.join("answer").exists() => Answer::None,
        // `confirm` replaces this, unless Ctrl-C comes first.
        Some(reference) => Answer::Unconfirmed(reference, vec!["the run was stopped first".into()]),
    };
    let excess = excess(&report, trial.solution_limits);
    Ok(Failure { folder, report, origin, shrunk_from: None, bytes, excess, answer })
}

/// A TLE is clear at twice the limit, since times vary much. Memory varies little. Any other
/// failure is always clear.
fn excess(report: &Report, limits: Limits) -> f64 {
    let usage = report.usage;
    let excess = match report.verdict {
        Verdict::TimeLimit if usage.cpu > limits.time => {
            (usage.cpu - limits.time).as_secs_f64() / limits.time.as_secs_f64()
        }
        Verdict::MemoryLimit => {
            let clear = CLEAR_MEMORY.min(limits.memory / 10);
            usage.resident.saturating_sub(limits.memory) as f64 / clear as f64
        }
        _ => CLEAR_EXCESS,
    };
    excess.min(CLEAR_EXCESS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::running::usage::Usage;
    use std::time::Duration;

    #[test]
    fn a_tle_is_clear_at_twice_the_limit_or_when_the_solution_only_waits() {
        let at = |seconds| {
            let usage = Usage { cpu: Duration::from_secs(seconds), resident: 0 };
            excess(&Report { usage, ..Report::because(Verdict::TimeLimit, "") }, Limits::TOOL)
        };
        assert_eq!([75, 120, 130, 0].map(at), [0.25, CLEAR_EXCESS, CLEAR_EXCESS, CLEAR_EXCESS]);
    }
}
