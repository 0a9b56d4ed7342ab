//! Counts the random cases that passed, and says exactly what was tried.

use crate::judging::verdict::{Report, Verdict};
use crate::report::Console;
use crate::running::process::Limits;
use std::collections::BTreeMap;

/// Fewer cases than this are weak evidence.
const FEW_CASES: u64 = 100;

#[derive(Default)]
pub struct Summary {
    pub passed: u64,
    /// The number of cases of each size.
    counts: BTreeMap<u64, u64>,
    /// The cases up to this size got AC, and the larger ones OK.
    largest_accepted: u64,
    /// Microseconds, size and the bytes of input.
    slowest: (u64, u64, u64),
    /// Resident bytes and size.
    heaviest: (u64, u64),
}

impl Summary {
    pub fn add(&mut self, size: u64, input_bytes: u64, report: &Report) {
        self.passed += 1;
        *self.counts.entry(size).or_default() += 1;
        if report.verdict == Verdict::Accepted {
            self.largest_accepted = self.largest_accepted.max(size);
        }
        self.slowest = self.slowest.max((report.usage.cpu.as_micros() as u64, size, input_bytes));
        self.heaviest = self.heaviest.max((report.usage.resident, size));
    }

    pub fn cases_of_size(&self, size: u64) -> u64 {
        self.counts.get(&size).copied().unwrap_or(0)
    }

    /// The run was to try every size up to `compared`, and to reach `largest`.
    pub fn print(&self, compared: u64, largest: u64, limits: Limits, console: &mut Console) {
        let accepted = self.print_line(Verdict::Accepted, 1, self.largest_accepted, console);
        let unchecked =
            self.print_line(Verdict::Unchecked, self.largest_accepted + 1, largest, console);
        if largest > compared {
            console.detail(&format!(
                "{} of the cases had size {largest}",
                self.cases_of_size(largest)
            ));
        }
        let ((time, size, bytes), limit) = (self.slowest, limits.time.as_millis());
        let time = time.saturating_add(999) / 1000;
        console.detail(&format!(
            "slowest: {time} ms of {limit} ms, at size {size}, on an input of {bytes} bytes"
        ));
        let ((bytes, size), limit) = (self.heaviest, limits.memory >> 20);
        let megabytes = (bytes + (1 << 20) - 1) >> 20;
        console.detail(&format!("most memory: {megabytes} MB of {limit} MB, at size {size}"));

        let missed = (1..=compared).filter(|&size| self.cases_of_size(size) == 0);
        let missed: Vec<String> = missed.take(4).map(|size| size.to_string()).collect();
        let (cases, mut gaps) = (if accepted > 0 { accepted } else { unchecked }, Vec::new());
        let plural = if cases == 1 { "" } else { "s" };
        gaps.extend((cases < FEW_CASES).then(|| format!("only {cases} case{plural} ran")));
        if self.cases_of_size(largest) == 0 {
            gaps.push(format!("there was no time to reach size {largest}"));
        } else if !missed.is_empty() {
            gaps.push(format!("some sizes were missed, such as {}", missed.join(", ")));
        }
        if !gaps.is_empty() {
            console.notes(&[format!("{}; raise --seconds, or use faster tools", gaps.join("; "))]);
        }
    }

    /// Returns the number of cases from size `low` to `high`.
    fn print_line(&self, verdict: Verdict, low: u64, high: u64, console: &mut Console) -> u64 {
        let (mut cases, mut sizes, mut first, mut last) = (0, 0, high, low);
        for (&size, count) in self.counts.iter().filter(|(&size, _)| low <= size && size <= high) {
            (cases, sizes, first, last) = (cases + count, sizes + 1, first.min(size), size);
        }
        if cases > 0 {
            let kind = if verdict == Verdict::Unchecked { " with no answer" } else { "" };
            let which = match sizes > last - first {
                true => format!("sizes {first} to {last}"),
                false => format!("{sizes} sizes from {first} to {last}"),
            };
            console.verdict(verdict, &format!("{cases} random cases{kind}, of {which}"), "");
        }
        cases
    }
}
