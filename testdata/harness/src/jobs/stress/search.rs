//! Spends a run's time on the sizes, until the solution fails or the time is up.

use super::generator;
use super::shrink::Replayer;
use super::sizes::{Phase, Sweep, ALL_COMPARED, UP_TO_A_SIZE};
use super::summary::Summary;
use super::trial::{Trial, Try};
use crate::cases::{ready_stored, Collection};
use crate::error::Result;
use crate::flags::Flags;
use crate::system;
use std::collections::BTreeSet;
use std::time::Duration;

/// A longer run repeats its phases, so that none waits long for its turn.
const ROUND_SECONDS: u64 = 10;

/// The most time for each of the two searches that may go on past the run's end: the steps up to the
/// largest size, and the search for an excuse.
const EXTRA_TIME: Duration = Duration::from_secs(5);

/// How many random inputs may show that a check is harmless.
const EXCUSE_TRIES: u64 = 50;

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
    for phase in (0..rounds).flat_map(|_| phases) {
        search.run_phase(phase, seconds as f64 / rounds as f64)?;
    }
    search.trial.deadline = system::time_awake() + EXTRA_TIME;
    while is_asked && search.goes_on() && !search.summary.tried.contains_key(&largest) {
        let has_time = search.trial.has_time();
        search.try_size(if has_time {
            search.trial.references.towards(largest)
        } else {
            largest
        })?;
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
        let (trial, mut is_excused) = (&mut *self.trial, false);
        let place = match trial.smallest.as_ref().and_then(|it| it.report.tripped.clone()) {
            Some(place) => place,
            None => return Ok(()),
        };
        let (judge, solution) = (trial.judge, &trial.judge.programs[0]);
        for case in self.all.cases.iter().filter(|case| case.has_answer()) {
            is_excused = judge.excuse(&place, solution, &ready_stored(case, trial.limits))?;
        }
        trial.deadline = system::time_awake() + EXTRA_TIME;
        for seed in self.seed..self.seed + EXCUSE_TRIES {
            // The larger the input, the likelier a hash is to wrap.
            let size = trial.references.towards(trial.references.reach().unwrap_or(0));
            if !is_excused && size > 0 && trial.has_time() {
                trial.probe(seed, size)?;
                trial.ask_reference(size)?;
                is_excused = judge.excuse(&place, solution, &trial.current_case())?;
            }
        }
        trial.smallest = trial.smallest.take().filter(|_| !is_excused);
        Ok(())
    }
}
