//! One case, from its seed to its verdict: generate the input, ask a reference, judge the solution.
//!
//! Each worker has a `Trial`, whose folder holds the `input` and the `answer` of its latest case.

use super::plan::{Origin, Stage};
use super::references::Reference;
use crate::error::{Error, Result};
use crate::excerpt;
use crate::files::{self, Fingerprint};
use crate::judging::verdict::{Checks, Report};
use crate::judging::{Judge, ReadyCase, DIALOGUE};
use crate::report::explain::dialogue_end;
use crate::running::limits::Limits;
use crate::running::program::{with_role, Program, Role};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A reference gets this part of the run's time for one input, and at least a second.
const PATIENCE: u64 = 10;

/// How many inputs of one size a reference gets before the case is skipped as too slow.
const TRIES_WHEN_SLOW: u64 = 3;

/// Added to the seed for each of those tries. It is prime, so it changes the seed's remainders.
const RETRY_SEEDS: u64 = 1_000_003;

/// How much of an input is shown when a tool fails on it.
const INPUT_LINES: usize = 30;

pub struct Trial<'a> {
    pub judge: Judge<'a>,
    /// The solution's.
    pub limits: Limits,
    pub reference_limits: Limits,
}

/// A case on which the solution has run.
pub struct Judged<'a> {
    pub origin: Origin,
    pub input: Fingerprint,
    /// The reference that gave the answer, if there is an answer.
    pub reference: Option<&'a Program>,
    pub report: Report,
}

pub enum Outcome<'a> {
    Judged(Judged<'a>),
    /// The solution has already passed this input.
    Repeated(Origin),
    /// The reference was stopped on every input that it got.
    TooSlow(&'a Program, Origin),
}

impl<'a> Trial<'a> {
    /// `seconds` is the length of the run.
    pub fn new(judge: Judge<'a>, limits: Limits, seconds: u64) -> Trial<'a> {
        let time = Duration::from_secs(seconds.max(PATIENCE) / PATIENCE).min(Limits::TOOL.time);
        Trial { judge, limits, reference_limits: Limits { time, ..Limits::TOOL } }
    }

    pub fn solution(&self) -> &'a Program {
        &self.judge.programs[0]
    }

    pub fn input(&self) -> PathBuf {
        self.judge.path("input")
    }

    pub fn run_case(
        &self,
        stage: Stage,
        planned: Origin,
        reference: Option<&Reference<'a>>,
        is_repeated: &dyn Fn(Fingerprint) -> bool,
    ) -> Result<Outcome<'a>> {
        let mut origin = planned;
        let mut tries = 1;
        loop {
            let input = self.generate(origin)?;
            if is_repeated(input) {
                return Ok(Outcome::Repeated(origin));
            }
            let answered_by = self.ask(reference, origin)?;
            match reference {
                // The other stages can do without an answer.
                Some(slow) if answered_by.is_none() && stage == Stage::Compare => {
                    if tries == TRIES_WHEN_SLOW {
                        return Ok(Outcome::TooSlow(slow.program, planned));
                    }
                    tries += 1;
                    origin.seed += RETRY_SEEDS;
                }
                _ => {
                    let report = self.judge_solution(stage, origin)?;
                    let judged = Judged { origin, input, reference: answered_by, report };
                    return Ok(Outcome::Judged(judged));
                }
            }
        }
    }

    /// Writes the input. If the generator fails, so does the run.
    pub fn generate(&self, origin: Origin) -> Result<Fingerprint> {
        self.run_generator(origin, &[], Limits::TOOL)?.or_blame(&origin.command_line())?;
        files::fingerprint(&self.input())
    }

    pub fn run_generator(
        &self,
        origin: Origin,
        variables: &[(&str, &Path)],
        limits: Limits,
    ) -> Result<Report> {
        let generator = with_role(self.judge.programs, Role::Generator)[0];
        let mut command = generator.command()?;
        command.arg(origin.seed.to_string()).arg(origin.size.to_string());
        for (name, value) in variables {
            command.env(name, value);
        }
        self.judge.generate(generator, command, &self.judge.scratch, limits)
    }

    /// Writes the answer to the input, and returns the program that gave it. There is no answer if
    /// there is no reference, or if it needs too much time or memory.
    pub fn ask(
        &self,
        reference: Option<&Reference<'a>>,
        origin: Origin,
    ) -> Result<Option<&'a Program>> {
        let answer = self.judge.path("answer");
        files::remove(&answer);
        let reference = match reference {
            Some(reference) => reference,
            None => return Ok(None),
        };
        let program = reference.program;
        let mut report = self.judge.answer(program, &self.judge.scratch, self.reference_limits)?;
        if report.is_pass() {
            reference.note_answer(&answer);
            return Ok(Some(program));
        }
        if report.verdict.is_over_a_limit() {
            files::remove(&answer);
            return Ok(None);
        }
        if report.verdict.blames_the_solution() && origin.size > 1 {
            let size = origin.size;
            let setting = format!("reference up to {} = {}", size - 1, program.name());
            let advice = format!("if size {size} is too much for it, settings.txt can say");
            report.reasons.push(format!("{advice}: {setting}"));
        }
        Err(self.blame(&format!("the reference {}", program.name()), report, origin))
    }

    /// Judges the solution on the input, in the way of this stage.
    pub fn judge_solution(&self, stage: Stage, origin: Origin) -> Result<Report> {
        let mut case = ReadyCase::of_stress(&self.judge.scratch, self.limits);
        match stage {
            // An MLE here is judged again alone, and exactly.
            Stage::Compare => case.limits.allows_rough_peak = true,
            // The solution runs on, to show how far over the limit it is.
            Stage::Time => case.limits.overtime = self.limits.time,
            Stage::Check => {}
        }
        let report = match stage {
            Stage::Compare | Stage::Time => self.judge.judge_plain(self.solution(), &case)?,
            Stage::Check => self.judge.judge_with_checks(self.solution(), &case)?,
        };
        let is_about_the_solution = report.is_pass()
            || report.verdict.blames_the_solution()
            || report.checks == Checks::Unfinished;
        if is_about_the_solution {
            Ok(report)
        } else {
            Err(self.blame("the judging of a random case", report, origin))
        }
    }

    /// The FAIL for a tool, with the input and the dialogue.
    fn blame(&self, tool: &str, mut report: Report, origin: Origin) -> Error {
        let title = format!("input, from {}:", origin.command_line());
        let input = excerpt::head(&excerpt::start(&self.input()), INPUT_LINES);
        report.reasons.extend(excerpt::titled(&title, input));
        report.reasons.extend(dialogue_end(&self.judge.path(DIALOGUE)));
        report.blame(tool)
    }
}
