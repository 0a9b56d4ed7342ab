//! Makes a failure worth saving: clear of its limit, and as small as time allows.

use super::failure::{Keeper, CLEAR_EXCESS};
use super::plan::Origin;
use super::shrink::{self, Choices, Replayer};
use super::stages::Request;
use crate::error::{Error, Result};
use crate::running::limits::Limits;
use crate::running::program::DEFAULT_SIZE;
use crate::{files, system};
use std::fs;
use std::path::Path;
use std::time::Duration;

/// How many inputs of the largest size are tried for a clearer failure.
const TRIES_AT_LARGEST: u32 = 3;

/// How many other seeds to try for each size, when that is the only way to shrink.
const SEEDS_ALONE: u64 = 150;

/// The same, when the generator's draws can be edited afterwards.
const SEEDS_BEFORE_EDITS: u64 = 10;

/// Those seeds then get this part of the time.
const PART_BEFORE_EDITS: u32 = 8;

/// Editing the draws may go on for this long, however short the run is. It usually ends sooner.
const LEAST_TIME_FOR_EDITS: Duration = Duration::from_secs(10);

/// A longer record of draws would take too long to shrink, and too much of the runner's memory.
const LONGEST_RECORD: u64 = 1 << 20;

/// The input grows until it clearly fails, or else it shrinks. A large input that is over a limit
/// stays as it is, since a smaller one would test less.
pub fn refine(keeper: &mut Keeper, request: Request) -> Result<()> {
    keeper.confirm_first_answer()?;
    let mut refiner = Refiner {
        latest_seed: keeper.smallest.origin.seed,
        generator_limits: Limits::TOOL,
        deadline: Duration::ZERO,
        keeper,
    };
    refiner.grow_until_clear(request.largest)?;

    let kept = &refiner.keeper.smallest;
    let is_large = kept.origin.size > DEFAULT_SIZE && kept.report.verdict.is_over_a_limit();
    if kept.excess >= CLEAR_EXCESS && !is_large {
        // Half of the run's time, and a little more for a very short run.
        refiner.shrink(Duration::from_secs(request.seconds / 2 + 2))?;
    }
    keeper.explain_with_checks()
}

struct Refiner<'a, 'b, 'c> {
    keeper: &'c mut Keeper<'a, 'b>,
    latest_seed: u64,
    generator_limits: Limits,
    deadline: Duration,
}

impl Refiner<'_, '_, '_> {
    fn grow_until_clear(&mut self, largest: u64) -> Result<()> {
        let mut size = self.keeper.smallest.origin.size;
        let mut tries_at_largest = 0;
        while self.keeper.smallest.excess < CLEAR_EXCESS && tries_at_largest < TRIES_AT_LARGEST {
            size = largest.min(2 * size);
            if size == largest {
                tries_at_largest += 1;
            }
            self.keeper.console.progress(&format!("just over the limit; trying size {size}"));
            self.try_next_seed(size, u64::MAX)?;
        }
        Ok(())
    }

    /// Edits the draws if the generator records them. Other seeds are tried in any case, as they can
    /// give inputs that no edit does.
    fn shrink(&mut self, time: Duration) -> Result<()> {
        let start = system::time_awake();
        // An edited draw may send the generator into a loop.
        self.generator_limits.time = self.keeper.trial.solution_limits.time.max(time / 4);

        if self.choices_of_smallest()?.is_some() {
            self.deadline = start + time / PART_BEFORE_EDITS;
            self.try_other_seeds(SEEDS_BEFORE_EDITS)?;
        } else {
            self.deadline = start + time;
            self.try_other_seeds(SEEDS_ALONE)?;
        }
        if let Some(choices) = self.choices_of_smallest()? {
            self.deadline = start + time.max(LEAST_TIME_FOR_EDITS);
            shrink::shrink(self, choices)?;
        }
        Ok(())
    }

    /// Sweeps the sizes up to the smallest that has failed, again and again, for an input of fewer
    /// bytes. It stops after this many unsuccessful seeds for each size.
    fn try_other_seeds(&mut self, seeds_per_size: u64) -> Result<()> {
        let mut size = 1;
        let mut misses = 0;
        loop {
            let smallest = self.keeper.smallest.origin.size;
            if !self.has_time() || misses >= seeds_per_size.saturating_mul(smallest) {
                return Ok(());
            }
            let progress = format!("failed at size {smallest}; looking for a smaller input");
            self.keeper.console.progress(&progress);

            if self.try_next_seed(size, self.keeper.smallest.bytes)? {
                misses = 0;
                size = 1;
            } else {
                misses += 1;
                // Sizes just below the smallest are the likeliest to fail, so the steps get shorter.
                size = if size >= smallest { 1 } else { size + (smallest - size) / 4 + 1 };
            }
        }
    }

    /// Returns whether a new input, of fewer bytes than `too_many_bytes`, is now kept.
    fn try_next_seed(&mut self, size: u64, too_many_bytes: u64) -> Result<bool> {
        self.latest_seed += 1;
        let origin = Origin { seed: self.latest_seed, size };
        let trial = self.keeper.trial;
        let report = trial.run_generator(origin, &[], self.generator_limits)?;
        if !report.is_pass() || files::length(&trial.input()) >= too_many_bytes {
            return Ok(false);
        }
        skip_fault(self.keeper.offer(origin, None))
    }

    /// `None` unless the generator records its draws, and makes the same input again.
    fn choices_of_smallest(&mut self) -> Result<Option<Choices>> {
        let choices = self.run_recorded(self.keeper.smallest.origin.size, None)?;
        let kept = self.keeper.smallest.folder.0.join("input");
        if files::are_equal(&kept, &self.keeper.trial.input()) {
            Ok(choices)
        } else {
            Ok(None)
        }
    }

    fn run_recorded(&mut self, size: u64, replay: Option<&Path>) -> Result<Option<Choices>> {
        let trial = self.keeper.trial;
        let record = trial.judge.path("record");
        files::remove(&record);
        let mut variables = vec![("RANDOM_RECORD", &*record)];
        if let Some(replay) = replay {
            variables.push(("RANDOM_REPLAY", replay));
        }
        let origin = Origin { size, ..self.keeper.smallest.origin };
        let report = trial.run_generator(origin, &variables, self.generator_limits)?;
        if !report.is_pass() || files::length(&record) > LONGEST_RECORD {
            return Ok(None);
        }
        Ok(read_record(&record, size, files::length(&trial.input())))
    }
}

impl Replayer for Refiner<'_, '_, '_> {
    fn generate(&mut self, size: u64, draws: &[u64]) -> Result<Option<Choices>> {
        let replay = self.keeper.trial.judge.path("replay");
        let mut text = String::new();
        for draw in draws {
            text += &format!("{draw}\n");
        }
        files::write(&replay, text.as_bytes())?;
        self.run_recorded(size, Some(&replay))
    }

    fn fails(&mut self, choices: &Choices) -> Result<bool> {
        let progress = format!("shrinking the input, now near {} bytes", choices.bytes);
        self.keeper.console.progress(&progress);
        let kept = &self.keeper.smallest;
        let origin = Origin { size: choices.size, ..kept.origin };
        let unedited = kept.shrunk_from.unwrap_or(kept.origin);
        skip_fault(self.keeper.offer(origin, Some(unedited)))
    }

    fn has_time(&self) -> bool {
        system::time_awake() < self.deadline
    }
}

/// There is a failure to show already, so an input on which a tool fails is skipped.
fn skip_fault(is_kept: Result<bool>) -> Result<bool> {
    match is_kept {
        Err(Error::Fault(_)) => Ok(false),
        other => other,
    }
}

/// Each line of the `random` snippet's record is a draw and its bound.
fn read_record(record: &Path, size: u64, bytes: u64) -> Option<Choices> {
    let mut choices = Choices { size, bytes, ..Choices::default() };
    for line in fs::read_to_string(record).ok()?.lines() {
        let (draw, bound) = line.split_once(' ')?;
        choices.draws.push(draw.parse().ok()?);
        choices.bounds.push(bound.parse().ok()?);
    }
    Some(choices)
}
