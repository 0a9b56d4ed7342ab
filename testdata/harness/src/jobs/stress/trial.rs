//! Tries a solution on one generated input after another, and keeps the smallest that it fails.

use super::shrink::{self, Choices, Replayer};
use super::sizes::SMALL;
use crate::error::Result;
use crate::excerpt;
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{Judge, ReadyCase, Unanswered, DIALOGUE, ERRORS, OUTPUT};
use crate::report::explain::report_tool;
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

pub enum Try {
    Passed(Report),
    Failed,
    /// A tool failed, or the solution failed less clearly than on the input that is kept.
    Skipped,
}

pub struct Failure {
    /// It holds the input, the answer, and what the solution left.
    pub folder: PathBuf,
    pub report: Report,
    pub origin: String,
    pub reference: Option<String>,
    pub unanswered: Unanswered,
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
    /// For the generator and the references.
    tool_limits: Limits,
    /// The current input.
    input: PathBuf,
    next_seed: u64,
    /// The seed and size that the current input came from, before its draws were edited.
    origin: (u64, u64),
    deadline: Duration,
    /// The notes on the latest pass, so that they are not printed again for each case.
    remarks: Vec<String>,
}

impl<'a> Trial<'a> {
    /// The solution is the first of the programs.
    pub fn new(
        programs: &'a [Program],
        limits: Limits,
        judge: &'a Judge,
        console: &'a mut Console,
    ) -> Result<Trial<'a>> {
        files::create_folder(&judge.scratch.join("smallest"))?;
        Ok(Trial {
            console,
            smallest: None,
            judge,
            programs,
            // The solution runs on, to show how far over the limit it is.
            limits: Limits { overtime: limits.time, ..limits },
            tool_limits: Limits::TOOL,
            input: judge.scratch.join("input"),
            next_seed: 0,
            origin: (0, 0),
            deadline: Duration::ZERO,
            remarks: Vec::new(),
        })
    }

    pub fn try_seed(&mut self, seed: u64, size: u64) -> Result<Try> {
        self.next_seed = seed;
        let report = self.generate_next(size)?;
        if !report.is_pass() {
            report_tool(&self.command_line(), &report, self.console);
            return Ok(Try::Skipped);
        }
        self.try_input(size, "from")
    }

    pub fn input_bytes(&self) -> u64 {
        files::length(&self.input)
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
        self.judge.generate(generator, command, self.judge.scratch, self.tool_limits)
    }

    /// Judges the solution on the current input, and keeps that if it fails.
    fn try_input(&mut self, size: u64, how: &str) -> Result<Try> {
        let references = with_role(self.programs, Role::Reference);
        let sizes: Vec<u64> = references.iter().map(|it| it.largest_size).collect();
        let reference = whose_turn(&sizes, self.origin.0, size).map(|index| references[index]);
        let name = reference.map(Program::name);
        files::remove(&self.judge.scratch.join("answer"));
        if let (Some(reference), Some(name)) = (reference, &name) {
            let mut report = self.judge.answer(reference, self.judge.scratch, self.tool_limits)?;
            if report.verdict == Verdict::TimeLimit {
                report.reasons.push(format!(
                    "if size {size} is too large for it, lower --size, or put a line such as \
                    'reference up to 12 = brute' in settings.txt"
                ));
            }
            if !report.is_pass() {
                return Ok(self.tool_failed(&format!("the reference {name} failed"), report));
            }
        }
        let mut ready = ReadyCase::in_folder(self.judge.scratch, self.limits);
        if reference.is_none() && !references.is_empty() {
            ready.unanswered = Unanswered::LimitsOnly;
        }
        let report = self.judge.judge(&self.programs[0], &ready)?;
        match report.verdict {
            Verdict::Accepted | Verdict::Unchecked => {
                if report.reasons != self.remarks {
                    self.console.details(&report.reasons);
                    self.remarks = report.reasons.clone();
                }
                return Ok(Try::Passed(report));
            }
            Verdict::Fault => {
                let other = name.unwrap_or_else(|| "the interactor".into());
                let who = format!("the checker or {other}");
                return Ok(self.tool_failed(&who, report));
            }
            _ => {}
        }
        let (excess, unanswered) =
            (excess(&report, self.limits), self.judge.rules.unanswered(&ready));
        if self.smallest.as_ref().map_or(false, |kept| excess < kept.excess) {
            return Ok(Try::Skipped);
        }
        let (bytes, folder) = (files::length(ready.input()), self.judge.scratch.join("smallest"));
        for file in ["input", "answer", OUTPUT, ERRORS, DIALOGUE] {
            if fs::rename(self.judge.scratch.join(file), folder.join(file)).is_err() {
                files::remove(&folder.join(file));
            }
        }
        let (origin, seed) = (format!("{how} {}", self.command_line()), self.origin.0);
        self.smallest = Some(Failure {
            folder,
            report,
            origin,
            reference: name,
            unanswered,
            excess,
            seed,
            size,
            bytes,
        });
        Ok(Try::Failed)
    }

    /// Once there is a failure to show, an input on which a tool fails is skipped.
    fn tool_failed(&mut self, title: &str, report: Report) -> Try {
        if self.smallest.is_none() {
            self.console.report(title, &Report { verdict: Verdict::Fault, ..report });
            let input = excerpt::head(&excerpt::start(&self.input), 30);
            let title = format!("input, from {}:", self.command_line());
            self.console.details(&excerpt::titled(&title, input));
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
            Some(kept) if kept.excess < CLEAR_EXCESS => Ok(()),
            Some(kept)
                if kept.size > SMALL
                    && [Verdict::TimeLimit, Verdict::MemoryLimit]
                        .contains(&kept.report.verdict) =>
            {
                Ok(())
            }
            _ => self.shrink(time),
        }
    }

    /// Edits the draws if the generator records them. Other seeds are tried in any case, as they can
    /// give inputs that no edit does.
    fn shrink(&mut self, time: Duration) -> Result<()> {
        let start = system::time_awake();
        // An edited draw may send a tool into a loop.
        self.tool_limits.time = self.limits.time.max(time / 4);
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

/// The references that can take this size answer in turn.
fn whose_turn(largest_sizes: &[u64], seed: u64, size: u64) -> Option<usize> {
    let able: Vec<usize> =
        (0..largest_sizes.len()).filter(|&it| largest_sizes[it] >= size).collect();
    seed.checked_rem(able.len() as u64).map(|turn| able[turn as usize])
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

    #[test]
    fn the_references_that_can_take_a_size_answer_in_turn() {
        let turns = |size| [0, 1, 2, 3].map(|seed| whose_turn(&[9, 3, 5], seed, size).unwrap());
        assert_eq!([turns(3), turns(4), turns(6)], [[0, 1, 2, 0], [0, 2, 0, 2], [0; 4]]);
        assert_eq!(whose_turn(&[], 1, 1), None);
    }
}
