//! Counts the random cases that passed, and says exactly what was tried.

use super::trial::Trial;
use crate::judging::verdict::{Report, Verdict};
use crate::report::Console;
use std::collections::BTreeMap;

/// Fewer cases than this are weak evidence.
const FEW_CASES: u64 = 100;

/// A number of cases for each size.
type Counts = BTreeMap<u64, u64>;

#[derive(Default)]
pub struct Summary {
    pub passed: u64,
    /// It counts an input that repeats too.
    pub tried: Counts,
    accepted: Counts,
    unchecked: Counts,
    /// Microseconds, size and the bytes of input.
    slowest: (u64, u64, u64),
    /// Resident bytes and size.
    heaviest: (u64, u64),
    stderr_bytes: u64,
    /// What was said about the first case that passed with a remark.
    remarks: Vec<String>,
}

impl Summary {
    pub fn add(&mut self, size: u64, input_bytes: u64, report: Report) {
        self.passed += 1;
        let is_accepted = report.verdict == Verdict::Accepted;
        let counts = if is_accepted { &mut self.accepted } else { &mut self.unchecked };
        *counts.entry(size).or_default() += 1;
        self.slowest = self.slowest.max((report.usage.cpu.as_micros() as u64, size, input_bytes));
        self.heaviest = self.heaviest.max((report.usage.resident, size));
        self.stderr_bytes = self.stderr_bytes.max(report.stderr_bytes);
        if self.remarks.is_empty() {
            self.remarks = report.reasons;
        }
    }

    /// The run was to reach the size `largest`, and the largest that can be `compared`.
    pub fn print(&self, compared: u64, largest: u64, trial: &mut Trial) {
        let Trial { references, limits, console, .. } = trial;
        print_line(Verdict::Accepted, &self.accepted, console);
        for (name, size) in &references.stops {
            console.detail(&format!("{name} was stopped at size {size}, which is too much for it"));
        }
        print_line(Verdict::Unchecked, &self.unchecked, console);
        if let Some(count) = self.unchecked.get(&largest) {
            console.detail(&format!("{count} of the cases had size {largest}"));
        }
        let ((time, size, bytes), limit) = (self.slowest, limits.time.as_millis());
        let time = time.saturating_add(999) / 1000;
        console.detail(&format!(
            "slowest: {time} ms of {limit} ms, at size {size}, on an input of {bytes} bytes"
        ));
        let ((bytes, size), limit) = (self.heaviest, limits.memory >> 20);
        let megabytes = (bytes + (1 << 20) - 1) >> 20;
        console.detail(&format!("most memory: {megabytes} MB of {limit} MB, at size {size}"));
        console.mention_stderr(self.stderr_bytes);
        console.details(&self.remarks);

        let (cases, mut gaps) = (self.tried.values().sum::<u64>(), Vec::new());
        let plural = if cases == 1 { "" } else { "s" };
        gaps.extend((cases < FEW_CASES).then(|| format!("only {cases} case{plural} ran")));
        if self.tried.range(compared..).next().is_none() {
            gaps.push(format!("there was no time to reach size {compared}"));
        }
        if !gaps.is_empty() {
            console.notes(&[format!("{}; raise --seconds, or use faster tools", gaps.join("; "))]);
        }
    }
}

fn print_line(verdict: Verdict, counts: &Counts, console: &mut Console) {
    if let Some((first, last)) = counts.keys().next().zip(counts.keys().last()) {
        let (cases, sizes) = (counts.values().sum::<u64>(), counts.len() as u64);
        let kind = if verdict == Verdict::Unchecked { " with no answer" } else { "" };
        let which = match sizes > last - first {
            true => format!("sizes {first} to {last}"),
            false => format!("{sizes} sizes from {first} to {last}"),
        };
        console.verdict(verdict, &format!("{cases} random cases{kind}, of {which}"), "");
    }
}
