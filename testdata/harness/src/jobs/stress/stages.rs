//! Runs the three stages in order, until the solution fails or the time is up.
//!
//! The workers go on by themselves while cases pass. Anything else halts them, and is then dealt
//! with here, with no other program running.

use super::generator;
use super::plan::{Plan, Stage};
use super::references::References;
use super::summary::Summary;
use super::trial::{Judged, Outcome, Run, Trial};
use super::workers::{self, Finished, Work};
use crate::error::{check_disk_was_never_full, Error, Result};
use crate::files::Fingerprint;
use crate::judging::verdict::Checks;
use crate::report::Console;
use crate::running::limits::Limits;
use crate::running::program::{Program, DEFAULT_SIZE};
use crate::system;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

/// The stages that run divide the time in these proportions.
const COMPARE_SHARE: u32 = 40;
const TIME_SHARE: u32 = 35;
const CHECK_SHARE: u32 = 25;
const BRIEF_CHECK_SHARE: u32 = 2;

/// What the user has asked for.
#[derive(Clone, Copy)]
pub struct Request {
    pub seed: u64,
    pub seconds: u64,
    pub largest: u64,
    /// Whether `largest` was given as `--size`.
    pub has_size: bool,
    pub is_debug: bool,
}

impl Request {
    /// With neither `--size` nor `--debug`, the run is mostly about wrong answers.
    fn has_brief_checks(self) -> bool {
        !self.has_size && !self.is_debug
    }
}

/// The first failure. Its files are in the folder of this worker.
pub struct Found<'a> {
    pub worker: usize,
    pub failure: Judged<'a>,
}

pub struct Search<'a, 'b> {
    request: Request,
    trials: &'b mut [Trial<'a>],
    references: &'b mut References<'a>,
    /// The inputs that have passed. The check stage starts afresh, as it runs another build.
    passed_inputs: Mutex<BTreeSet<Fingerprint>>,
    ledger: Ledger<'a, 'b>,
}

/// It takes the outcomes in the order of their cases.
struct Ledger<'a, 'b> {
    summary: Summary,
    /// For each reference whose latest case was too slow, by its source: the size of that case.
    slow_at: BTreeMap<&'a Path, u64>,
    console: &'b mut Console,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        request: Request,
        trials: &'b mut [Trial<'a>],
        references: &'b mut References<'a>,
        console: &'b mut Console,
    ) -> Search<'a, 'b> {
        let ledger = Ledger { summary: Summary::default(), slow_at: BTreeMap::new(), console };
        Search { request, trials, references, passed_inputs: Mutex::default(), ledger }
    }

    pub fn run(&mut self) -> Result<Option<Found<'a>>> {
        system::prepare_workers(self.trials.len())?;
        let found = self.run_stages()?;
        self.ledger.console.passed = self.ledger.summary.passed();
        Ok(found)
    }

    pub fn print_summary(self, limits: Limits) {
        let Ledger { summary, console, .. } = self.ledger;
        summary.print(self.references, limits, console);
    }

    fn run_stages(&mut self) -> Result<Option<Found<'a>>> {
        let Request { seed, largest, has_size, .. } = self.request;
        let has_checks = self.trials[0].solution().checked_build().is_some();
        let [compare_ends, time_ends, check_ends] = deadlines(self.request, has_checks);

        if let Some(found) = self.run_stage(self.compare_plan(), compare_ends)? {
            return Ok(Some(found));
        }
        self.fail_if_references_are_silent()?;
        self.ledger.summary.names_sizes = generator::check(&self.trials[0], self.request)?;
        let compared = self.ledger.summary.largest_size;

        if has_size {
            if let Some(found) = self.run_stage(Plan::time(seed, compared, largest), time_ends)? {
                return Ok(Some(found));
            }
        }
        if !has_checks {
            return Ok(None);
        }
        let largest = if has_size { largest } else { compared };
        self.ledger.summary.checks.largest_size = largest;
        self.passed_inputs = Mutex::default();
        self.run_stage(Plan::check(seed, largest, self.request.has_brief_checks()), check_ends)
    }

    fn compare_top(&self) -> u64 {
        self.references.reach().unwrap_or(DEFAULT_SIZE).min(self.request.largest)
    }

    fn compare_plan(&self) -> Plan {
        Plan::compare(self.request.seed, self.compare_top())
    }

    fn run_stage(&mut self, mut plan: Plan, deadline: Duration) -> Result<Option<Found<'a>>> {
        let mut first = 0;
        while let Some(halt) = self.run_workers(&plan, first, deadline) {
            // One worker may have filled the disk for a moment, and so spoiled another's case.
            check_disk_was_never_full()?;
            first = halt.number + 1;
            match halt.result? {
                Outcome::Judged(failure) => {
                    if let Some(found) = self.confirm_alone(plan.stage, halt.worker, failure)? {
                        return Ok(Some(found));
                    }
                }
                Outcome::TooSlow(reference, origin) => {
                    self.stop_reference(reference, origin.size)?;
                    if self.compare_top() == 0 {
                        break;
                    }
                    plan = self.compare_plan();
                }
                Outcome::Repeated(_) => {}
            }
        }
        Ok(None)
    }

    fn run_workers(
        &mut self,
        plan: &Plan,
        first: u64,
        deadline: Duration,
    ) -> Option<Finished<Result<Outcome<'a>>>> {
        let stage = plan.stage;
        let top = self.compare_top();
        let Search { trials, references, passed_inputs, ledger, .. } = self;
        let passed_inputs = &*passed_inputs;
        let is_repeated = |input| passed_inputs.lock().expect("no thread panics").contains(&input);
        let work = Work {
            first,
            is_wanted: &|number| number < plan.fewest_cases || system::time_awake() < deadline,
            run: &|trial: &Trial<'a>, number| {
                let origin = plan.case(number);
                let reference = match stage {
                    Stage::Compare | Stage::Time => references.whose_turn(origin),
                    Stage::Check => None,
                };
                trial.run_case(stage, origin, reference, &is_repeated)
            },
            needs_its_files: |result| result.as_ref().map_or(true, Outcome::is_failure),
            take: &mut |result| match result {
                Ok(outcome) if !outcome.is_failure() => {
                    match ledger.record(stage, outcome, top, passed_inputs) {
                        Continue(()) => Continue(()),
                        Break(too_slow) => Break(Ok(too_slow)),
                    }
                }
                failure => Break(failure),
            },
        };
        let count = if stage == Stage::Time { 1 } else { trials.len() };
        workers::run(&mut trials[..count], work)
    }

    /// Programs that run together slow each other down, so a TLE or an MLE must happen again with
    /// nothing else running.
    fn confirm_alone(
        &mut self,
        stage: Stage,
        worker: usize,
        mut judged: Judged<'a>,
    ) -> Result<Option<Found<'a>>> {
        if stage != Stage::Time && judged.report.verdict.is_over_a_limit() {
            let trial = &self.trials[worker];
            judged.report = trial.judge_solution(Run::Exact, judged.origin)?;
            if stage == Stage::Check && judged.report.is_pass() {
                judged.report = trial.judge_solution(Run::Checked, judged.origin)?;
            }
        }
        if judged.report.verdict.blames_the_solution() {
            return Ok(Some(Found { worker, failure: judged }));
        }
        self.ledger.record_judged(stage, judged, &self.passed_inputs);
        Ok(None)
    }

    /// Two cases in a row may have been too slow. The reference is stopped at the smaller size.
    fn stop_reference(&mut self, reference: &'a Program, size: u64) -> Result<()> {
        let earlier = self.ledger.slow_at.remove(&*reference.source);
        self.references.stop(reference, earlier.unwrap_or(size).min(size));
        if self.compare_top() > 0 || self.ledger.summary.passed() > 0 {
            return Ok(());
        }
        let name = reference.name();
        let seconds = self.trials[0].reference_limits.time.as_secs();
        Err(Error::Fault(format!(
            "the reference {name} failed: it needs more than {seconds} s, or too much memory, even \
            at size 1\nraise --seconds, since a reference gets a tenth of that time for one input"
        )))
    }

    /// Two programs that both write to a file would otherwise agree on an empty output.
    fn fail_if_references_are_silent(&self) -> Result<()> {
        let all = &self.references.all;
        let is_interactive = self.trials[0].judge.rules.is_interactive;
        if is_interactive || all.is_empty() || all.iter().any(|reference| reference.has_printed()) {
            return Ok(());
        }
        Err(all[0].never_prints())
    }
}

impl<'a> Ledger<'a, '_> {
    /// Halts the workers if a reference must be stopped. `top` is the largest size to compare.
    fn record(
        &mut self,
        stage: Stage,
        outcome: Outcome<'a>,
        top: u64,
        passed_inputs: &Mutex<BTreeSet<Fingerprint>>,
    ) -> ControlFlow<Outcome<'a>> {
        match outcome {
            Outcome::Judged(judged) => self.record_judged(stage, judged, passed_inputs),
            Outcome::Repeated(origin) => self.summary.add_try(stage, origin.size),
            Outcome::TooSlow(reference, origin) => {
                // One slow case is skipped, unless no larger size is left to try.
                if self.slow_at.contains_key(&*reference.source) || origin.size == top {
                    return Break(outcome);
                }
                self.slow_at.insert(&reference.source, origin.size);
            }
        }
        Continue(())
    }

    fn record_judged(
        &mut self,
        stage: Stage,
        judged: Judged,
        passed_inputs: &Mutex<BTreeSet<Fingerprint>>,
    ) {
        let size = judged.origin.size;
        if let Some(reference) = judged.reference {
            self.slow_at.remove(&*reference.source);
        }
        if judged.report.checks == Checks::Unfinished {
            self.summary.checks.add_unfinished(judged.report);
        } else if passed_inputs.lock().expect("no thread panics").insert(judged.input) {
            self.summary.add(stage, judged);
        } else {
            self.summary.add_try(stage, size);
        }
        let verb = if stage == Stage::Check { "checking" } else { "now at" };
        self.console.progress(&format!("{} passed, {verb} size {size}", self.summary.passed()));
    }
}

/// When each of the three stages stops starting cases.
fn deadlines(request: Request, has_checks: bool) -> [Duration; 3] {
    let time_share = if request.has_size { TIME_SHARE } else { 0 };
    let check_share = if !has_checks {
        0
    } else if request.has_brief_checks() {
        BRIEF_CHECK_SHARE
    } else {
        CHECK_SHARE
    };
    let unit = Duration::from_secs(request.seconds) / (COMPARE_SHARE + time_share + check_share);
    let compare_ends = system::time_awake() + COMPARE_SHARE * unit;
    let time_ends = compare_ends + time_share * unit;
    [compare_ends, time_ends, time_ends + check_share * unit]
}
