//! Makes a failure worth saving: clear of its limit, and as small as time allows.

use super::shrink::{self, Choices, Replayer};
use super::sizes::SMALL;
use super::trial::{is_over_a_limit, Trial, Try, CLEAR_EXCESS};
use crate::error::{Error, Result};
use crate::{files, system};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// A longer record of draws would take too long to shrink, and too much of the runner's memory.
const LONGEST_RECORD: u64 = 1 << 20;

/// How many other seeds to try for each size: when that is the only way to shrink, and when not.
const TRIES_PER_SIZE: [u64; 2] = [150, 10];

/// How many inputs of the largest size are tried for a clearer failure.
const TRIES_AT_LARGEST: usize = 3;

impl Trial<'_> {
    /// The input grows until it clearly fails, or else it shrinks. A large input that is over a
    /// limit stays as it is, since a smaller one would test less.
    pub fn refine(&mut self, largest: u64, time: Duration) -> Result<()> {
        let (mut size, mut tries) = (self.origin.1, 0);
        while self.smallest.as_ref().map_or(false, |it| it.excess < CLEAR_EXCESS)
            && tries < TRIES_AT_LARGEST
        {
            size = largest.min(2 * size);
            tries += usize::from(size == largest);
            self.console.progress(&format!("just over the limit; trying size {size}"));
            if self.generate_next(size)?.is_pass() {
                self.also_fails(size, "from")?;
            }
        }
        match &self.smallest {
            None => Ok(()),
            Some(kept) if kept.excess < CLEAR_EXCESS => Ok(()),
            Some(kept) if kept.size > SMALL && is_over_a_limit(&kept.report) => Ok(()),
            _ => self.shrink(time),
        }
    }

    /// There is a failure to show already, so an input on which a tool fails is skipped.
    fn also_fails(&mut self, size: u64, how: &str) -> Result<bool> {
        match self.try_input(size, how) {
            Err(Error::Fault(_)) => Ok(false),
            tried => Ok(matches!(tried?, Try::Failed)),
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
                && self.also_fails(size, "from")?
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
        self.also_fails(choices.size, "shrunk from")
    }

    fn has_time(&self) -> bool {
        system::time_awake() < self.deadline
    }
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
