//! Spends a run's time on the sizes, until the solution fails or the time is up.

use super::generator;
use super::sizes::{Phase, Sweep, ALL_COMPARED, UP_TO_A_SIZE};
use super::summary::Summary;
use super::trial::{Trial, Try};
use crate::cases::Collection;
use crate::error::Result;
use crate::jobs::job::Job;
use crate::system;
use std::collections::BTreeSet;

/// A longer run repeats its phases, so that none waits long for its turn.
const ROUND_SECONDS: u64 = 10;

struct Search<'a, 'b> {
    job: &'b Job<'b>,
    all: &'b Collection,
    trial: &'b mut Trial<'a>,
    seed: u64,
    largest: u64,
    summary: Summary,
    /// A hash of each input so far.
    seen: BTreeSet<u64>,
    /// Whether the solution or a tool has failed.
    is_over: bool,
}

/// If the solution fails, the trial then has that failure.
pub fn search(
    job: &Job,
    all: &Collection,
    trial: &mut Trial,
    seed: u64,
    largest: u64,
) -> Result<()> {
    let (summary, seen, is_over) = Default::default();
    let mut search = Search { job, all, trial, seed, largest, summary, seen, is_over };
    let (seconds, is_asked) = (job.flags.seconds, job.flags.size.is_some());
    let rounds = (seconds + ROUND_SECONDS - 1) / ROUND_SECONDS;
    let phases = if is_asked { &UP_TO_A_SIZE[..] } else { &ALL_COMPARED };
    for phase in (0..rounds).flat_map(|_| phases) {
        search.run_phase(phase, seconds as f64 / rounds as f64)?;
    }
    while is_asked && !search.is_over && !search.summary.tried.contains_key(&largest) {
        search.try_size(largest)?;
    }
    let compared = search.compared();
    if !search.is_over {
        generator::check(search.trial, largest, is_asked)?;
        let Trial { references, limits, console, .. } = search.trial;
        search.summary.print(compared, largest, references, *limits, console);
    }
    search.trial.console.passed = search.summary.passed;
    Ok(())
}

impl Search<'_, '_> {
    /// With no reference, all sizes are alike.
    fn compared(&self) -> u64 {
        self.trial.references.reach().unwrap_or(u64::MAX).min(self.largest)
    }

    fn run_phase(&mut self, &(share, sizes): &Phase, seconds: f64) -> Result<()> {
        let (mut now, mut sweep) = (system::time_awake().as_secs_f64(), Sweep::default());
        let (end, mut seconds_per_case) = (now + seconds * share, 0.0);
        while now < end && !self.is_over {
            let cases_left = (end - now) / seconds_per_case;
            let mut size = sweep.next(sizes(self.compared(), self.largest), cases_left);
            if self.trial.references.reach() >= Some(size) {
                size = size.min(self.trial.references.next_step());
            }
            self.try_size(size)?;
            // The average follows the latest cases, as they slow down with the size.
            let seconds = system::time_awake().as_secs_f64() - now;
            let weight = if seconds_per_case == 0.0 { 1.0 } else { 0.25 };
            now += seconds;
            seconds_per_case += weight * (seconds - seconds_per_case);
        }
        Ok(())
    }

    fn try_size(&mut self, size: u64) -> Result<()> {
        let passed = self.summary.passed;
        self.trial.console.progress(&format!("{passed} passed, now at size {size}"));
        // A slower machine skips cases, and this still gives it the same seeds for each size.
        let tries = self.summary.tried.get(&size).copied().unwrap_or(0);
        let input = self.trial.probe(self.seed + (size - 1) % 1000 * 1000 + tries, size)?;
        if !self.seen.contains(&input.hash) {
            match self.trial.try_input(size, "from")? {
                Try::Passed(report) => self.summary.add(size, input.bytes, report),
                Try::TooLarge => return Ok(()),
                Try::Failed | Try::Skipped => {
                    self.is_over = !self.is_failure_excused()?;
                    return Ok(());
                }
            }
        }
        self.seen.insert(input.hash);
        self.summary.tried.insert(size, tries + 1);
        Ok(())
    }

    /// Drops the failure if it is only a check that also trips where the answer is right.
    fn is_failure_excused(&mut self) -> Result<bool> {
        let trial = &mut *self.trial;
        let place = match trial.smallest.as_ref().and_then(|it| it.report.tripped.clone()) {
            Some(place) => place,
            None => return Ok(false),
        };
        let (solution, judge) = (trial.solution(), trial.judge);
        let is_excused = self.job.is_excused(&place, solution, self.all, judge, trial.console)?
            || trial.is_excused(&place)?;
        if is_excused {
            trial.smallest = None;
        }
        Ok(is_excused)
    }
}
