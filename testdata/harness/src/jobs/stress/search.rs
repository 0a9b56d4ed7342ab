//! Spends a run's time on the sizes, until the solution fails or the time is up.

use super::generator;
use super::shrink::Replayer;
use super::sizes::{Phase, Sweep, ALL_COMPARED, UP_TO_A_SIZE};
use super::summary::Summary;
use super::trial::{Trial, Try, EXTRA_TIME};
use crate::cases::Collection;
use crate::error::Result;
use crate::flags::Flags;
use crate::system;
use std::collections::BTreeSet;

/// A longer run repeats its phases, so that none waits long for its turn.
const ROUND_SECONDS: u64 = 10;

struct Search<'a, 'b> {
    all: &'b Collection,
    trial: &'b mut Trial<'a>,
    seed: u64,
    largest: u64,
    summary: Summary,
    /// A hash of each input so far.
    seen: BTreeSet<u64>,
}

/// If the solution fails, the trial then has that failure.
pub fn search(
    flags: &Flags,
    all: &Collection,
    trial: &mut Trial,
    seed: u64,
    largest: u64,
) -> Result<()> {
    let (summary, seen) = Default::default();
    let mut search = Search { all, trial, seed, largest, summary, seen };
    let (seconds, is_asked) = (flags.seconds, flags.size.is_some());
    let rounds = (seconds + ROUND_SECONDS - 1) / ROUND_SECONDS;
    let phases = if is_asked { &UP_TO_A_SIZE[..] } else { &ALL_COMPARED };
    let mut phases = (0..rounds).flat_map(|_| phases);
    while let Some(phase) = phases.next().filter(|_| search.goes_on()) {
        search.run_phase(phase, seconds as f64 / rounds as f64)?;
    }
    search.trial.deadline = system::time_awake() + EXTRA_TIME;
    while is_asked && search.goes_on() && !search.summary.tried.contains_key(&largest) {
        let step = search.trial.references.towards(largest);
        search.try_size(if search.trial.has_time() { step } else { largest })?;
    }
    let compared = search.compared();
    if search.goes_on() {
        generator::check(search.trial, largest, is_asked)?;
        search.summary.print(compared, largest, search.trial);
    }
    search.trial.console.passed = search.summary.passed;
    Ok(())
}

impl Search<'_, '_> {
    fn goes_on(&self) -> bool {
        self.trial.smallest.is_none()
    }

    /// With no reference, all sizes are alike.
    fn compared(&self) -> u64 {
        self.trial.references.reach().unwrap_or(u64::MAX).min(self.largest)
    }

    fn run_phase(&mut self, &(share, sizes): &Phase, seconds: f64) -> Result<()> {
        let (mut now, mut sweep) = (system::time_awake().as_secs_f64(), Sweep::default());
        let (end, mut seconds_per_case) = (now + seconds * share, 0.0);
        while now < end && self.goes_on() {
            let cases_left = (end - now) / seconds_per_case;
            let size = sweep.next(sizes(self.compared(), self.largest), cases_left);
            self.try_size(self.trial.references.towards(size))?;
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
                Try::Skipped => return Ok(()),
                Try::Failed => return self.drop_excused_failure(),
            }
        }
        self.seen.insert(input.hash);
        self.summary.tried.insert(size, tries + 1);
        Ok(())
    }

    /// Drops the failure if it is only a check that also trips where the answer is right.
    fn drop_excused_failure(&mut self) -> Result<()> {
        let solution = &self.trial.judge.programs[0];
        if let Some(place) = self.trial.smallest.as_ref().and_then(|it| it.report.tripped.clone()) {
            if self.trial.find_excuse(&place, solution, self.all)? {
                self.trial.smallest = None;
            }
        }
        Ok(())
    }
}
