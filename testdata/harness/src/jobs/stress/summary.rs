//! Counts the random cases that passed, and says exactly what was tried.

use super::plan::Stage;
use super::references::References;
use super::trial::Judged;
use crate::judging::verdict::{Report, Verdict};
use crate::report::{counted, Console};
use crate::running::limits::{Limits, MEGABYTE};
use std::collections::BTreeMap;
use std::time::Duration;

/// Fewer cases than this are weak evidence.
const FEW_CASES: u64 = 100;

#[derive(Default)]
pub struct Summary {
    /// Whether SIZE changes the input. If it does not, no size is named.
    pub names_sizes: bool,
    /// The largest that has passed, before the check stage.
    pub largest_size: u64,
    pub checks: CheckedCases,
    accepted: Cases,
    unanswered: Cases,
    /// It counts an input that repeats too.
    tries: u64,
    slowest: Slowest,
    heaviest: Heaviest,
    stderr_bytes: u64,
}

/// Different inputs.
#[derive(Default)]
struct Cases {
    count: u64,
    count_by_size: BTreeMap<u64, u64>,
}

#[derive(Default)]
struct Slowest {
    cpu: Duration,
    size: u64,
    input_bytes: u64,
}

#[derive(Default)]
struct Heaviest {
    resident: u64,
    size: u64,
}

/// The cases of the check stage.
#[derive(Default)]
pub struct CheckedCases {
    /// The size that the checks must reach, or 0 if that stage did not run.
    pub largest_size: u64,
    has_reached_largest: bool,
    finished: Cases,
    unfinished: u64,
    first_unfinished: Option<Report>,
}

impl Summary {
    pub fn passed(&self) -> u64 {
        self.accepted.count + self.unanswered.count
    }

    /// For an input that is new to the solution, or to its checked build.
    pub fn add(&mut self, stage: Stage, judged: Judged) {
        let Judged { origin, input, report, .. } = judged;
        let size = origin.size;
        self.add_try(stage, size);
        if stage == Stage::Check {
            self.checks.finished.add(size);
            return;
        }
        if report.verdict == Verdict::Accepted {
            self.accepted.add(size);
        } else {
            self.unanswered.add(size);
        }
        if report.usage.cpu >= self.slowest.cpu {
            self.slowest = Slowest { cpu: report.usage.cpu, size, input_bytes: input.bytes };
        }
        if report.usage.resident >= self.heaviest.resident {
            self.heaviest = Heaviest { resident: report.usage.resident, size };
        }
        self.stderr_bytes = self.stderr_bytes.max(report.stderr_bytes);
    }

    /// Notes that a size was tried. An input that has passed before is a try, but not a new case.
    pub fn add_try(&mut self, stage: Stage, size: u64) {
        if stage == Stage::Check {
            self.checks.has_reached_largest |= size == self.checks.largest_size;
        } else {
            self.tries += 1;
            self.largest_size = self.largest_size.max(size);
        }
    }

    pub fn print(&self, references: &References, limits: Limits, console: &mut Console) {
        self.print_cases(Verdict::Accepted, &self.accepted, console);
        for reference in &references.all {
            if let Some(size) = reference.stopped_at {
                let name = reference.program.name();
                let place =
                    if self.names_sizes { format!(" at size {size}") } else { String::new() };
                console
                    .detail(&format!("{name} was stopped{place}, as it was too slow or too large"));
            }
        }
        self.print_cases(Verdict::Unchecked, &self.unanswered, console);
        if self.names_sizes {
            if let Some(count) = self.unanswered.count_by_size.get(&self.largest_size) {
                console.detail(&format!("{count} of the cases had size {}", self.largest_size));
            }
        }
        self.print_usage(limits, console);
        self.checks.print(self.names_sizes, console);
        if self.tries < FEW_CASES {
            let cases = counted(self.passed(), "case");
            console.note(&format!("only {cases} ran; raise --seconds, or use faster tools"));
        }
        // Each line above stands for many cases.
        console.passed = self.passed();
    }

    fn print_cases(&self, verdict: Verdict, cases: &Cases, console: &mut Console) {
        if cases.count == 0 {
            return;
        }
        let mut line = counted(cases.count, "random case");
        if verdict == Verdict::Unchecked {
            line += " with no answer";
        }
        if self.names_sizes {
            line += &format!(", of {}", cases.describe_sizes());
        }
        console.verdict(verdict, &line, "");
    }

    fn print_usage(&self, limits: Limits, console: &mut Console) {
        let at = |size| if self.names_sizes { format!(", at size {size}") } else { String::new() };
        let milliseconds = (self.slowest.cpu.as_micros() + 999) / 1000;
        console.detail(&format!(
            "slowest: {milliseconds} ms of {} ms{}, on an input of {} bytes",
            limits.time.as_millis(),
            at(self.slowest.size),
            self.slowest.input_bytes
        ));
        let megabytes = (self.heaviest.resident + MEGABYTE - 1) / MEGABYTE;
        let limit = limits.memory / MEGABYTE;
        console.detail(&format!(
            "most memory: {megabytes} MB of {limit} MB{}",
            at(self.heaviest.size)
        ));
        console.mention_stderr(self.stderr_bytes);
    }
}

impl Cases {
    fn add(&mut self, size: u64) {
        self.count += 1;
        *self.count_by_size.entry(size).or_default() += 1;
    }

    fn describe_sizes(&self) -> String {
        let first = self.count_by_size.keys().min().unwrap_or(&0);
        let last = self.count_by_size.keys().max().unwrap_or(&0);
        let count = self.count_by_size.len() as u64;
        if count == last - first + 1 {
            format!("sizes {first} to {last}")
        } else {
            format!("{count} sizes from {first} to {last}")
        }
    }
}

impl CheckedCases {
    pub fn add_unfinished(&mut self, report: Report) {
        self.unfinished += 1;
        self.first_unfinished.get_or_insert(report);
    }

    fn print(&self, names_sizes: bool, console: &mut Console) {
        if self.finished.count > 0 {
            let mut line =
                format!("the checked build passed {}", counted(self.finished.count, "case"));
            if names_sizes {
                line += &format!(", of {}", self.finished.describe_sizes());
            }
            console.detail(&line);
        }
        match &self.first_unfinished {
            Some(report) if !self.has_reached_largest => {
                console.verdict(Verdict::Fault, "the checked build finished no large case", "");
                console.details(&report.reasons);
            }
            Some(_) => {
                let cases = counted(self.unfinished, "case");
                console.detail(&format!("the checks could not finish on {cases}"));
            }
            None => {}
        }
    }
}
