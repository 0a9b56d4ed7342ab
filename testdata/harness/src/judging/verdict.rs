//! Verdicts, and the verdict on a run's limits and exit status.

use crate::error::{Error, Result};
use crate::running::limits::{Limits, MEGABYTE};
use crate::running::process::Outcome;
use crate::running::usage::Usage;
use crate::system::{SIGSEGV, SIGXCPU};
use std::os::unix::process::ExitStatusExt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Accepted,
    /// Nothing was found wrong, but there is no answer to compare with.
    Unchecked,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The case, a tool or the machine is at fault, not the solution.
    Fault,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::Unchecked => "OK",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::Fault => "FAIL",
        }
    }

    pub fn is_pass(self) -> bool {
        matches!(self, Verdict::Accepted | Verdict::Unchecked)
    }

    pub fn is_over_a_limit(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    pub fn blames_the_solution(self) -> bool {
        !self.is_pass() && self != Verdict::Fault
    }
}

/// What the checked build has added to a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Checks {
    /// It passed, or it did not run.
    #[default]
    FoundNothing,
    Tripped,
    /// It needed too much time, memory or stack.
    Unfinished,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub verdict: Verdict,
    pub usage: Usage,
    pub reasons: Vec<String>,
    /// What a checker or an interactor said when it accepted.
    pub comment: Vec<String>,
    /// Whether the output was compared with the answer, and differs.
    pub differs: bool,
    pub checks: Checks,
    /// How many bytes the solution wrote to stderr.
    pub stderr_bytes: u64,
}

impl Report {
    pub fn new(verdict: Verdict, reasons: Vec<String>) -> Report {
        Report { verdict, reasons, ..Report::default() }
    }

    pub fn because(verdict: Verdict, reason: impl Into<String>) -> Report {
        Report::new(verdict, vec![reason.into()])
    }

    pub fn pass() -> Report {
        Report::new(Verdict::Accepted, Vec::new())
    }

    /// `errors` is the end of the program's stderr.
    pub fn of_run(outcome: &Outcome, limits: Limits, errors: &str) -> Report {
        let report = find_failure(outcome, limits, errors).unwrap_or_default();
        Report { usage: outcome.usage, ..report }
    }

    pub fn is_pass(&self) -> bool {
        self.verdict.is_pass()
    }

    /// For a tool's run: any failure is that tool's fault.
    pub fn or_blame(&self, tool: &str) -> Result<()> {
        if self.is_pass() {
            Ok(())
        } else {
            Err(self.blame(tool))
        }
    }

    pub fn blame(&self, tool: &str) -> Error {
        Error::Fault(format!("{tool} failed\n{}", self.reasons.join("\n")))
    }
}

/// The first that holds decides. A crash comes before a limit if it caused the limit to be passed.
fn find_failure(outcome: &Outcome, limits: Limits, errors: &str) -> Option<Report> {
    let failure = |verdict, cause: String| Some(Report::because(verdict, cause));
    if let Some(stream) = &outcome.full_stream {
        let cause = format!("more than {} MB on {stream}", limits.output / MEGABYTE);
        return failure(Verdict::OutputLimit, cause);
    }
    if let Some(cause) = stack_overflow(outcome, limits, errors) {
        return failure(Verdict::RuntimeError, cause);
    }
    // In a checked build, printing the backtrace after a panic may itself pass a limit.
    if !outcome.status.success() && errors.contains("\nstack backtrace:") {
        return failure(Verdict::RuntimeError, ending(outcome)?);
    }
    if outcome.usage.resident > limits.memory {
        let cause = format!("more than {} MB of memory", limits.memory / MEGABYTE);
        return failure(Verdict::MemoryLimit, cause);
    }
    if outcome.usage.cpu > limits.time || outcome.status.signal() == Some(SIGXCPU) {
        let cause = format!("more than {} ms of CPU time", limits.time.as_millis());
        return failure(Verdict::TimeLimit, cause);
    }
    if outcome.waited_too_long {
        let seconds = limits.waiting_time().as_secs_f64();
        let cause = format!("not done after {seconds:.1} s on the clock; is it waiting?");
        return failure(Verdict::TimeLimit, cause);
    }
    if outcome.status.success() && has_thread_panicked(errors) {
        return failure(Verdict::RuntimeError, "a thread panicked".into());
    }
    failure(Verdict::RuntimeError, ending(outcome)?)
}

/// Rust says that its stack has overflowed. For C, a crash with nearly all of it in use is the sign.
fn stack_overflow(outcome: &Outcome, limits: Limits, errors: &str) -> Option<String> {
    let signal = outcome.status.signal()?;
    let megabytes = limits.stack() / MEGABYTE;
    let nearly_all = limits.stack() / 10 * 9;
    let mut cause = if errors.contains("has overflowed its stack") {
        "stack overflow".into()
    } else if signal == SIGSEGV && outcome.usage.resident >= nearly_all {
        format!("SIGSEGV, most likely a stack overflow past {megabytes} MB")
    } else {
        return None;
    };
    if limits.stack() < limits.memory {
        cause += &format!("; `ulimit -H -s` allows only {megabytes} MB of stack here");
    }
    Some(cause)
}

/// Rust exits with 0 if `main` ignores the result of a thread that it joins.
pub fn has_thread_panicked(errors: &str) -> bool {
    errors.lines().any(|line| {
        let is_panic = line.starts_with("thread '") && line.contains(" panicked at ");
        is_panic && !line.starts_with("thread 'main'")
    })
}

/// `None` for an exit status of 0.
fn ending(outcome: &Outcome) -> Option<String> {
    if let Some(signal) = outcome.status.signal() {
        return Some(format!("killed by signal {signal}{}", signal_name(signal)));
    }
    match outcome.status.code()? {
        0 => None,
        code => Some(format!("exit status {code}")),
    }
}

/// Only those that Linux and macOS number alike.
fn signal_name(signal: i32) -> &'static str {
    match signal {
        4 => " (SIGILL)",
        5 => " (SIGTRAP)",
        6 => " (SIGABRT)",
        8 => " (SIGFPE: a division by zero?)",
        9 => " (SIGKILL)",
        SIGSEGV => " (SIGSEGV: a bad index or pointer, or a stack overflow)",
        13 => " (SIGPIPE)",
        15 => " (SIGTERM)",
        25 => " (SIGXFSZ: it wrote a file past the output limit)",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::process::ExitStatus;
    use std::time::Duration;

    const LIMITS: Limits =
        Limits { time: Duration::from_secs(1), memory: 1 << 20, output: 1 << 20, ..Limits::TOOL };

    fn judged(status: i32, microseconds: u64, resident: u64, errors: &str) -> String {
        let usage = Usage { cpu: Duration::from_micros(microseconds), resident };
        let status = ExitStatus::from_raw(status);
        let outcome = Outcome { status, usage, waited_too_long: false, full_stream: None };
        let report = Report::of_run(&outcome, LIMITS, errors);
        assert_eq!(report.usage, usage);
        format!("{} {}", report.verdict.code(), report.reasons.concat())
    }

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        assert_eq!(judged(0, 1_000_000, 1 << 20, ""), "AC ");
        assert_eq!(judged(0, 1_000_001, 1 << 20, ""), "TLE more than 1000 ms of CPU time");
        assert_eq!(judged(9, 1_000_001, (1 << 20) + 1, ""), "MLE more than 1 MB of memory");
    }

    #[test]
    fn a_crash_is_told_from_the_limit_that_it_passed_on_the_way() {
        assert_eq!(judged(6, 0, 2 << 20, "'main' has overflowed its stack"), "RE stack overflow");
        assert_eq!(judged(0, 0, 0, "'main' has overflowed its stack"), "AC ");
        assert!(judged(11, 0, 950_000, "").contains("most likely a stack overflow past 1 MB"));
        assert!(judged(11, 0, 900_000, "").contains("a bad index"));
        assert_eq!(judged(101 << 8, 0, 2 << 20, "oops\nstack backtrace:"), "RE exit status 101");
        assert!(judged(0, 0, 2 << 20, "caught\nstack backtrace:").starts_with("MLE"));
    }
}
