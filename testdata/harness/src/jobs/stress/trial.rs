//! Tries a solution on one generated input after another, and keeps the smallest that it fails.

use super::references::References;
use super::shrink::{self, Choices, Replayer};
use super::sizes::SMALL;
use crate::error::{Error, Result};
use crate::excerpt;
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{Judge, ReadyCase, DIALOGUE, RESULTS};
use crate::report::explain::dialogue_end;
use crate::report::Console;
use crate::running::process::Limits;
use crate::running::program::{with_role, Program, Role};
use crate::system;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// A longer record of draws would take too long to shrink, and too much of the runner's memory.
const LONGEST_RECORD: u64 = 1 << 20;

/// How many other seeds to try for each size: when that is the only way to shrink, and when not.
const TRIES_PER_SIZE: [u64; 2] = [150, 10];

/// A failure with this `excess` will happen again, even on a machine that is less busy.
pub const CLEAR_EXCESS: f64 = 1.0;

/// How many inputs of the largest size are tried for a clearer failure.
const TRIES_AT_LARGEST: usize = 3;

/// A reference gets this part of the run's time for one input, and at least a second.
const PATIENCE: u64 = 10;

/// The search for a case that excuses a check ends after this many inputs, or this much time.
const EXCUSE_LIMITS: (u64, Duration) = (50, Duration::from_secs(5));

pub enum Try {
    Passed(Report),
    Failed,
    /// The reference was stopped.
    TooLarge,
    /// A tool failed, or the solution failed less clearly than on the input that is kept.
    Skipped,
}

/// What tells one generated input from another.
#[derive(PartialEq)]
pub struct Input {
    pub hash: u64,
    pub bytes: u64,
}

pub struct Failure {
    /// It holds the input, the answer, and what the solution left.
    pub folder: PathBuf,
    pub report: Report,
    pub origin: String,
    pub reference: Option<String>,
    pub excess: f64,
    seed: u64,
    size: u64,
    bytes: u64,
}

pub struct Trial<'a> {
    pub console: &'a mut Console,
    pub smallest: Option<Failure>,
    pub judge: &'a Judge<'a>,
    programs: &'a [Program],
    pub limits: Limits,
    pub references: References<'a>,
    generator_limits: Limits,
    reference_limits: Limits,
    /// The current input.
    pub input: PathBuf,
    next_seed: u64,
    /// The seed and size that the current input came from, before its draws were edited.
    origin: (u64, u64),
    deadline: Duration,
}

impl<'a> Trial<'a> {
    /// The solution is the first of the programs.
    pub fn new(
        programs: &'a [Program],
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
            programs,
            // The solution runs on, to show how far over the limit it is.
            limits: Limits { overtime: limits.time, ..limits },
            references: References::new(with_role(programs, Role::Reference)),
            generator_limits: Limits::TOOL,
            reference_limits: Limits { time, ..Limits::TOOL },
            input: judge.scratch.join("input"),
            next_seed: 0,
            origin: (0, 0),
            deadline: Duration::ZERO,
        }
    }

    pub fn solution(&self) -> &'a Program {
        &self.programs[0]
    }

    /// Generates the current input. If the generator fails, so does the run.
    pub fn probe(&mut self, seed: u64, size: u64) -> Result<Input> {
        self.next_seed = seed;
        let report = self.generate_next(size)?;
        if !report.is_pass() {
            let reasons = report.reasons.join("\n");
            return Err(Error::Fault(format!("{} failed\n{reasons}", self.command_line())));
        }
        let bytes = files::read(&self.input)?;
        Ok(Input { hash: files::hash(&bytes), bytes: bytes.len() as u64 })
    }

    fn generate_next(&mut self, size: u64) -> Result<Report> {
        self.origin = (self.next_seed, size);
        self.next_seed += 1;
        self.run_generator(size, &[])
    }

    fn command_line(&self) -> String {
        format!("generate {} {}", self.origin.0, self.origin.1)
    }

    fn run_generator(&mut self, size: u64, variables: &[(&str, &PathBuf)]) -> Result<Report> {
        let generator = with_role(self.programs, Role::Generator)[0];
        let mut command = generator.command()?;
        command.args([self.origin.0.to_string(), size.to_string()]).envs(variables.iter().copied());
        self.judge.generate(generator, command, self.judge.scratch, self.generator_limits)
    }

    /// Answers the current input if a reference can take its size, and gives that reference's name.
    /// If the reference does not finish, the input cannot be tried.
    fn ask_reference(&mut self, size: u64) -> Result<std::result::Result<Option<String>, Try>> {
        files::remove(&self.judge.scratch.join("answer"));
        let reference = match self.references.whose_turn(self.origin.0, size) {
            Some(reference) => reference,
            None => return Ok(Ok(None)),
        };
        let report = self.judge.answer(reference, self.judge.scratch, self.reference_limits)?;
        Ok(if report.is_pass() {
            self.references.answered = self.references.answered.max(size);
            Ok(Some(reference.name()))
        } else if is_over_a_limit(&report) && size > 1 {
            self.references.stop(reference, size);
            Err(Try::TooLarge)
        } else {
            Err(self.tool_failed(&format!("the reference {} failed", reference.name()), report))
        })
    }

    fn current_case(&self) -> ReadyCase {
        ReadyCase { is_from_stress: true, ..ReadyCase::in_folder(self.judge.scratch, self.limits) }
    }

    /// Judges the solution on the current input, and keeps that if it fails.
    pub fn try_input(&mut self, size: u64, how: &str) -> Result<Try> {
        let reference = match self.ask_reference(size)? {
            Ok(name) => name,
            Err(skipped) => return Ok(skipped),
        };
        let report = self.judge.judge(self.solution(), &self.current_case())?;
        if report.is_pass() {
            return Ok(Try::Passed(report));
        } else if report.verdict == Verdict::Fault {
            return Ok(self.tool_failed("a random case", report));
        }
        let excess = excess(&report, self.limits);
        // Another check might have an excuse, which was never looked for.
        let is_other_check =
            |kept: &Report| report.tripped.is_some() && report.tripped != kept.tripped;
        if self
            .smallest
            .as_ref()
            .map_or(false, |it| excess < it.excess || is_other_check(&it.report))
        {
            return Ok(Try::Skipped);
        }
        let (bytes, folder) = (files::length(&self.input), self.judge.scratch.join("smallest"));
        files::move_files(
            &[&["input", "answer"], &RESULTS[..]].concat(),
            self.judge.scratch,
            &folder,
        )?;
        let (origin, seed) = (format!("{how} {}", self.command_line()), self.origin.0);
        self.smallest =
            Some(Failure { folder, report, origin, reference, excess, seed, size, bytes });
        Ok(Try::Failed)
    }

    /// Whether a random case shows that the check at `place` is harmless; see `Judge::excuse`.
    pub fn is_excused(&mut self, place: &str) -> Result<bool> {
        self.deadline = system::time_awake() + EXCUSE_LIMITS.1;
        for _ in 0..EXCUSE_LIMITS.0 {
            // The larger the input, the likelier a hash is to wrap.
            let size = self.references.reach().unwrap_or(0).min(self.references.next_step());
            if size == 0 || !self.has_time() || !self.generate_next(size)?.is_pass() {
                break;
            }
            if self.ask_reference(size)?.is_ok() {
                if let Some(note) =
                    self.judge.excuse(place, self.solution(), &self.current_case())?
                {
                    self.console.notes(&[note]);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Once there is a failure to show, an input on which a tool fails is skipped.
    fn tool_failed(&mut self, title: &str, report: Report) -> Try {
        if self.smallest.is_none() {
            self.console.report(title, &Report { verdict: Verdict::Fault, ..report });
            let input = excerpt::head(&excerpt::start(&self.input), 30);
            let title = format!("input, from {}:", self.command_line());
            self.console.details(&excerpt::titled(&title, input));
            self.console.details(&dialogue_end(&self.judge.scratch.join(DIALOGUE)));
        }
        Try::Skipped
    }

    /// Makes the failure worth saving: larger until it clearly fails, or else smaller. A large input
    /// that is over a limit stays as it is, since a smaller one would test less.
    pub fn refine(&mut self, largest: u64, time: Duration) -> Result<()> {
        let (mut size, mut tries) = (self.origin.1, 0);
        while self.smallest.as_ref().map_or(false, |it| it.excess < CLEAR_EXCESS)
            && tries < TRIES_AT_LARGEST
        {
            size = largest.min(2 * size);
            tries += usize::from(size == largest);
            self.console.progress(&format!("just over the limit; trying size {size}"));
            if self.generate_next(size)?.is_pass() {
                self.try_input(size, "from")?;
            }
        }
        match &self.smallest {
            None => Ok(()),
            Some(kept) if kept.excess < CLEAR_EXCESS => Ok(()),
            Some(kept) if kept.size > SMALL && is_over_a_limit(&kept.report) => Ok(()),
            _ => self.shrink(time),
        }
    }

    /// Edits the draws if the generator records them. Other seeds are tried in any case, as they can
    /// give inputs that no edit does.
    fn shrink(&mut self, time: Duration) -> Result<()> {
        let start = system::time_awake();
        // An edited draw may send the generator into a loop.
        self.generator_limits.time = self.limits.time.max(time / 4);
        let is_recorded = self.record()?.is_some();
        self.deadline = start + if is_recorded { time / 8 } else { time };
        self.try_other_seeds(TRIES_PER_SIZE[usize::from(is_recorded)])?;
        if let Some(choices) = self.record()? {
            self.deadline = start + time.max(Duration::from_secs(10));
            shrink::shrink(self, choices)?;
        }
        Ok(())
    }

    /// Sweeps the sizes up to the smallest that has failed, again and again, for an input of fewer
    /// bytes. It stops after `patience` unsuccessful tries for each size.
    fn try_other_seeds(&mut self, patience: u64) -> Result<()> {
        let (mut size, mut misses) = (1, 0);
        while let Some((smallest, bytes)) = self.smallest.as_ref().map(|it| (it.size, it.bytes)) {
            misses += 1;
            if !self.has_time() || misses > patience * smallest {
                break;
            }
            self.console
                .progress(&format!("failed at size {smallest}; looking for a smaller input"));
            if self.generate_next(size)?.is_pass()
                && files::length(&self.input) < bytes
                && matches!(self.try_input(size, "from")?, Try::Failed)
            {
                (misses, size) = (0, 1);
            } else {
                // Sizes just below the smallest are the likeliest to fail, so a sweep ends with them.
                size = if size >= smallest { 1 } else { size + (smallest - size) / 4 + 1 };
            }
        }
        Ok(())
    }

    /// The choices behind the smallest failure, if the generator records them and repeats itself.
    fn record(&mut self) -> Result<Option<Choices>> {
        let failing = match &self.smallest {
            Some(failure) => {
                self.origin = (failure.seed, failure.size);
                failure.folder.join("input")
            }
            None => return Ok(None),
        };
        let choices = self.run_recorded(self.origin.1, None)?;
        Ok(choices.filter(|_| files::are_equal(&failing, &self.input)))
    }

    fn run_recorded(&mut self, size: u64, replay: Option<&PathBuf>) -> Result<Option<Choices>> {
        let record = self.judge.scratch.join("record");
        files::remove(&record);
        let mut variables = vec![("RANDOM_RECORD", &record)];
        variables.extend(replay.map(|file| ("RANDOM_REPLAY", file)));
        if !self.run_generator(size, &variables)?.is_pass()
            || files::length(&record) > LONGEST_RECORD
        {
            return Ok(None);
        }
        let bytes = files::length(&self.input);
        let text = fs::read_to_string(&record).ok();
        Ok(text.and_then(|text| parse_record(&text, Choices { size, bytes, ..Choices::default() })))
    }
}

impl Replayer for Trial<'_> {
    fn generate(&mut self, size: u64, draws: &[u64]) -> Result<Option<Choices>> {
        let replay = self.judge.scratch.join("replay");
        let text: String = draws.iter().map(|draw| draw.to_string() + "\n").collect();
        files::write(&replay, text.as_bytes())?;
        self.run_recorded(size, Some(&replay))
    }

    fn fails(&mut self, choices: &Choices) -> Result<bool> {
        self.console.progress(&format!("shrinking the input, now near {} bytes", choices.bytes));
        Ok(matches!(self.try_input(choices.size, "shrunk from")?, Try::Failed))
    }

    fn has_time(&self) -> bool {
        system::time_awake() < self.deadline
    }
}

fn is_over_a_limit(report: &Report) -> bool {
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

/// Each line of the `random` snippet's record is a draw and its bound.
fn parse_record(text: &str, mut choices: Choices) -> Option<Choices> {
    for line in text.lines() {
        let (draw, bound) = line.split_once(' ')?;
        choices.draws.push(draw.parse().ok()?);
        choices.bounds.push(bound.parse().ok()?);
    }
    Some(choices)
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
