//! Tries a solution on one generated input after another, and keeps the smallest that it fails.

use super::references::References;
use crate::cases::{ready_stored, Collection};
use crate::error::Result;
use crate::excerpt;
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{Judge, ReadyCase, DIALOGUE, RESULTS};
use crate::report::explain::dialogue_end;
use crate::report::Console;
use crate::running::process::Limits;
use crate::running::program::{with_role, Program, Role};
use crate::system;
use std::path::PathBuf;
use std::time::Duration;

/// A failure with this `excess` will happen again, even on a machine that is less busy.
pub const CLEAR_EXCESS: f64 = 1.0;

/// A reference gets this part of the run's time for one input, and at least a second.
const PATIENCE: u64 = 10;

/// The most time for the steps up to the largest size, or for the search for an excuse.
pub const EXTRA_TIME: Duration = Duration::from_secs(5);

/// How many random inputs may show that a check is harmless.
const EXCUSE_TRIES: u64 = 50;

pub enum Try {
    Passed(Report),
    Failed,
    /// The reference was stopped, or the solution failed less clearly than on the input that is kept.
    Skipped,
}

/// What tells one generated input from another.
#[derive(PartialEq)]
pub struct Input {
    pub hash: u64,
    pub bytes: u64,
}

pub struct Failure<'a> {
    /// It holds the input, the answer, and what the solution left.
    pub folder: PathBuf,
    pub report: Report,
    pub origin: String,
    pub reference: Option<&'a Program>,
    pub excess: f64,
    pub seed: u64,
    pub size: u64,
    pub bytes: u64,
}

pub struct Trial<'a> {
    pub console: &'a mut Console,
    pub smallest: Option<Failure<'a>>,
    pub judge: &'a Judge<'a>,
    pub limits: Limits,
    pub references: References<'a>,
    pub generator_limits: Limits,
    reference_limits: Limits,
    /// The current input.
    pub input: PathBuf,
    next_seed: u64,
    /// The seed and size that the current input came from, before its draws were edited.
    pub origin: (u64, u64),
    pub deadline: Duration,
}

impl<'a> Trial<'a> {
    /// The solution is the first of the judge's programs.
    pub fn new(
        limits: Limits,
        seconds: u64,
        judge: &'a Judge,
        console: &'a mut Console,
    ) -> Trial<'a> {
        let time = Duration::from_secs(seconds.max(PATIENCE) / PATIENCE).min(Limits::TOOL.time);
        Trial {
            console,
            smallest: None,
            judge,
            // The solution runs on, to show how far over the limit it is.
            limits: Limits { overtime: limits.time, ..limits },
            references: References::new(with_role(judge.programs, Role::Reference)),
            generator_limits: Limits::TOOL,
            reference_limits: Limits { time, ..Limits::TOOL },
            input: judge.scratch.join("input"),
            next_seed: 0,
            origin: (0, 0),
            deadline: Duration::ZERO,
        }
    }

    /// Generates the current input. If the generator fails, so does the run.
    pub fn probe(&mut self, seed: u64, size: u64) -> Result<Input> {
        self.next_seed = seed;
        self.generate_next(size)?.or_blame(&self.command_line())?;
        let bytes = files::read(&self.input)?;
        Ok(Input { hash: files::hash(&bytes), bytes: bytes.len() as u64 })
    }

    pub fn generate_next(&mut self, size: u64) -> Result<Report> {
        self.origin = (self.next_seed, size);
        self.next_seed += 1;
        self.run_generator(size, &[])
    }

    fn command_line(&self) -> String {
        format!("generate {} {}", self.origin.0, self.origin.1)
    }

    pub fn run_generator(&mut self, size: u64, variables: &[(&str, &PathBuf)]) -> Result<Report> {
        let generator = with_role(self.judge.programs, Role::Generator)[0];
        let mut command = generator.command()?;
        command.args([self.origin.0.to_string(), size.to_string()]).envs(variables.iter().copied());
        self.judge.generate(generator, command, self.judge.scratch, self.generator_limits)
    }

    /// Gives the reference for this size, if there is one. It has answered the current input,
    /// unless it was stopped.
    fn ask_reference(&mut self, size: u64) -> Result<Option<&'a Program>> {
        let answer = self.judge.scratch.join("answer");
        let reference = self.references.whose_turn(self.origin.0, size);
        files::remove(&answer);
        if let Some(reference) = reference {
            let report = self.judge.answer(reference, self.judge.scratch, self.reference_limits)?;
            if is_over_a_limit(&report) && size > 1 {
                self.references.stop(reference, size);
                files::remove(&answer);
            } else {
                self.trust(reference, report, size)?;
                self.references.answered = self.references.answered.max(size);
            }
        }
        Ok(reference)
    }

    /// Fails if a reference did, with the way to keep that size from it.
    pub fn trust(&self, reference: &Program, mut report: Report, size: u64) -> Result<()> {
        let setting = format!("reference up to {} = {}", size.max(2) - 1, reference.name());
        report
            .reasons
            .push(format!("if size {size} is too much for it, settings.txt can say: {setting}"));
        self.or_blame(report, &format!("the reference {}", reference.name())).map(drop)
    }

    fn current_case(&self) -> ReadyCase {
        ReadyCase { is_from_stress: true, ..ReadyCase::in_folder(self.judge.scratch, self.limits) }
    }

    /// Judges the solution on the current input, and keeps that if it fails.
    pub fn try_input(&mut self, size: u64, how: &str) -> Result<Try> {
        let (reference, case) = (self.ask_reference(size)?, self.current_case());
        if reference.is_some() && !case.has_answer() {
            return Ok(Try::Skipped);
        }
        let report = self.judge.judge(&self.judge.programs[0], &case)?;
        if !report.verdict.blames_the_solution() {
            return self.or_blame(report, "the judging of a random case").map(Try::Passed);
        }
        let (excess, scratch) = (excess(&report, self.limits), self.judge.scratch);
        // Another check might have an excuse, which was never looked for.
        let is_other_check =
            |kept: &Report| report.tripped.is_some() && report.tripped != kept.tripped;
        if matches!(&self.smallest, Some(it) if excess < it.excess || is_other_check(&it.report)) {
            return Ok(Try::Skipped);
        }
        let (bytes, folder) = (files::length(&self.input), scratch.join("smallest"));
        files::move_files(&[&["input", "answer"], &RESULTS[..]].concat(), scratch, &folder)?;
        let (origin, seed) = (format!("{how} {}", self.command_line()), self.origin.0);
        self.smallest =
            Some(Failure { folder, report, origin, reference, excess, seed, size, bytes });
        Ok(Try::Failed)
    }

    /// Whether a stored or a random case excuses the check at `place`; see `Judge::excuse`.
    pub fn find_excuse(
        &mut self,
        place: &String,
        solution: &Program,
        all: &Collection,
    ) -> Result<bool> {
        let judge = self.judge;
        for case in all.cases.iter().filter(|case| case.has_answer()) {
            if judge.excuse(place, solution, &ready_stored(case, self.limits))? {
                return Ok(true);
            }
        }
        let are_built = judge.programs.iter().all(|program| program.failure.is_none());
        let can_generate = are_built && judge.tool(Role::Generator).is_some();
        let end = system::time_awake() + EXTRA_TIME;
        for seed in 0..EXCUSE_TRIES {
            // The larger the input, the likelier a hash is to wrap.
            let size = self.references.towards(self.references.reach().unwrap_or(0));
            if !can_generate || size == 0 || system::time_awake() >= end {
                break;
            }
            self.probe(seed, size)?;
            self.ask_reference(size)?;
            if judge.excuse(place, solution, &self.current_case())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As `Report::or_blame`, with the current input and the dialogue.
    fn or_blame(&self, mut report: Report, tool: &str) -> Result<Report> {
        if !report.is_pass() {
            let input = excerpt::head(&excerpt::start(&self.input), 30);
            let origin = self.smallest.as_ref().map(|failure| failure.origin.clone());
            let origin = origin.unwrap_or_else(|| format!("from {}", self.command_line()));
            report.reasons.extend(excerpt::titled(&format!("input, {origin}:"), input));
            report.reasons.extend(dialogue_end(&self.judge.scratch.join(DIALOGUE)));
        }
        report.or_blame(tool).map(|()| report)
    }
}

pub fn is_over_a_limit(report: &Report) -> bool {
    matches!(report.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// How far a failure is over its limit, from 0 up to `CLEAR_EXCESS`. That is twice the time limit,
/// since times vary much, but only a little more memory. Any other failure is clear.
fn excess(report: &Report, limits: Limits) -> f64 {
    let excess = match report.verdict {
        Verdict::TimeLimit if report.usage.cpu > limits.time => {
            (report.usage.cpu - limits.time).as_secs_f64() / limits.time.as_secs_f64()
        }
        Verdict::MemoryLimit => {
            report.usage.resident.saturating_sub(limits.memory) as f64
                / (limits.memory / 10).min(16 << 20) as f64
        }
        _ => CLEAR_EXCESS,
    };
    excess.min(CLEAR_EXCESS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::running::usage::Usage;

    #[test]
    fn a_tle_is_clear_at_twice_the_limit_or_when_the_solution_only_waits() {
        let at = |seconds| {
            let usage = Usage { cpu: Duration::from_secs(seconds), resident: 0 };
            excess(&Report { usage, ..Report::because(Verdict::TimeLimit, "") }, Limits::TOOL)
        };
        assert_eq!([75, 120, 130, 0].map(at), [0.25, CLEAR_EXCESS, CLEAR_EXCESS, CLEAR_EXCESS]);
    }
}
