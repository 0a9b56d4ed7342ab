//! One case, from its seed to its verdict: generate the input, ask a reference, judge the solution.
//!
//! Each worker has a `Trial`, whose folder holds the `input` and the `answer` of its latest case.

use super::plan::{Origin, Stage};
use super::references::Reference;
use crate::error::{Error, Result};
use crate::excerpt;
use crate::files::{self, Fingerprint};
use crate::judging::verdict::{Checks, Report, Verdict};
use crate::judging::{Judge, ReadyCase, DIALOGUE};
use crate::report::explain::dialogue_end;
use crate::running::limits::Limits;
use crate::running::program::{with_role, Program, Role};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// For one input, a reference gets the run's time divided by this, and at least a second.
const REFERENCE_TIME_DIVISOR: u64 = 10;

/// How many inputs of one size a reference gets before the case is skipped as too slow.
const TRIES_WHEN_SLOW: u64 = 3;

/// Added to the seed for each of those tries. It is prime, so it changes the seed's remainders.
const RETRY_SEEDS: u64 = 1_000_003;

/// How much of an input is shown when a tool fails on it.
const INPUT_LINES: usize = 30;

/// How the solution is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Run {
    /// The plain build. Its peak memory may be a little too high, so an MLE must be run again.
    Quick,
    /// The plain build, with exact figures. It runs past the time limit, to show how slow it is.
    Exact,
    /// The plain build, and then the checked one.
    Checked,
}

pub struct Trial<'a> {
    pub judge: Judge<'a>,
    pub solution_limits: Limits,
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

impl Outcome<'_> {
    pub fn is_failure(&self) -> bool {
        matches!(self, Outcome::Judged(judged) if judged.report.verdict.blames_the_solution())
    }
}

impl<'a> Trial<'a> {
    /// `seconds` is the length of the run.
    pub fn new(judge: Judge<'a>, solution_limits: Limits, seconds: u64) -> Trial<'a> {
        let seconds_for_input = (seconds / REFERENCE_TIME_DIVISOR).max(1);
        let time = Duration::from_secs(seconds_for_input).min(Limits::TOOL.time);
        Trial { judge, solution_limits, reference_limits: Limits { time, ..Limits::TOOL } }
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
        let run = match stage {
            Stage::Compare => Run::Quick,
            Stage::Time => Run::Exact,
            Stage::Check => Run::Checked,
        };
        let mut origin = planned;
        let mut tries = 1;
        loop {
            let input = self.generate(origin)?;
            if is_repeated(input) {
                return Ok(Outcome::Repeated(origin));
            }
            let answered_by = self.ask(reference, origin)?;
            match (reference, answered_by) {
                // The reference was too slow, and only this stage cannot do without an answer.
                (Some(reference), None) if stage == Stage::Compare => {
                    if tries == TRIES_WHEN_SLOW {
                        return Ok(Outcome::TooSlow(reference.program, planned));
                    }
                    tries += 1;
                    origin.seed += RETRY_SEEDS;
                }
                _ => {
                    let report = self.judge_solution(run, origin)?;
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
        if report.verdict != Verdict::Fault && origin.size > 1 {
            let size = origin.size;
            let setting = format!("reference up to {} = {}", size - 1, program.name());
            let advice = format!("if size {size} is too much for it, settings.txt can say");
            report.reasons.push(format!("{advice}: {setting}"));
        }
        Err(self.blame(&format!("the reference {}", program.name()), report, origin))
    }

    /// Judges the solution on the input.
    pub fn judge_solution(&self, run: Run, origin: Origin) -> Result<Report> {
        let mut case = ReadyCase::of_stress(&self.judge.scratch, self.solution_limits);
        case.limits.allows_rough_peak = run == Run::Quick;
        if run == Run::Exact {
            case.limits.overtime = case.limits.time;
        }
        let report = match run {
            Run::Quick | Run::Exact => self.judge.judge_plain(self.solution(), &case)?,
            Run::Checked => self.judge.judge_with_checks(self.solution(), &case)?,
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
