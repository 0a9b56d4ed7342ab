//! Verdicts, and the one that a run earns before its output is looked at.

use crate::excerpt;
use crate::process::{Job, Outcome};
use crate::usage::Usage;
use std::fmt;
use std::os::unix::process::ExitStatusExt;

const SIGSEGV: i32 = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// The case or the checker is at fault, not the solution.
    Fault,
}

pub struct Report {
    pub verdict: Verdict,
    pub usage: Usage,
    pub reasons: Vec<String>,
}

impl Report {
    pub fn fault(reason: String) -> Report {
        Report { verdict: Verdict::Fault, usage: Usage::default(), reasons: vec![reason] }
    }

    pub fn of_run(job: &Job, outcome: &Outcome) -> Report {
        let mut report =
            Report { verdict: Verdict::Accepted, usage: outcome.usage, reasons: vec![] };
        if let Some((verdict, reason)) = find_failure(job, outcome) {
            report.fail(verdict, vec![reason], job);
        }
        report
    }

    /// Debug output is noise beside a pass, so stderr is shown only here.
    pub fn fail(&mut self, verdict: Verdict, reasons: Vec<String>, job: &Job) {
        (self.verdict, self.reasons) = (verdict, reasons);
        self.reasons.extend(excerpt::titled("stderr:", excerpt::tail(job.errors)));
    }
}

fn find_failure(job: &Job, outcome: &Outcome) -> Option<(Verdict, String)> {
    let (limits, usage, signal) = (job.limits, outcome.usage, outcome.status.signal());
    let rust_says_so = || excerpt::tail(job.errors).concat().contains("has overflowed its stack");
    Some(if let Some(stream) = job.flooded_stream() {
        (Verdict::OutputLimit, format!("more than {} MB on {stream}", limits.output >> 20))
    } else if signal.is_some() && rust_says_so() {
        (Verdict::RuntimeError, "stack overflow".into())
    } else if signal == Some(SIGSEGV) && usage.resident >= limits.stack() / 10 * 9 {
        let megabytes = limits.stack() >> 20;
        (
            Verdict::RuntimeError,
            format!("SIGSEGV, most likely a stack overflow past {megabytes} MB"),
        )
    } else if usage.resident > limits.memory {
        (Verdict::MemoryLimit, format!("more than {} MB of memory", limits.memory >> 20))
    } else if usage.cpu > limits.time {
        (Verdict::TimeLimit, format!("more than {} ms of CPU time", limits.time.as_millis()))
    } else if outcome.waited_too_long {
        let seconds = limits.wall_time().as_secs_f64();
        (Verdict::TimeLimit, format!("not done after {seconds:.1} s on the clock; is it waiting?"))
    } else if let Some(signal) = signal {
        (Verdict::RuntimeError, format!("killed by signal {signal}{}", signal_name(signal)))
    } else {
        let code = outcome.status.code().filter(|&code| code != 0)?;
        (Verdict::RuntimeError, format!("exit status {code}"))
    })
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

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let code = match self.verdict {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::Fault => "FAIL",
        };
        writeln!(formatter, "{code} {} {}", self.usage.cpu.as_micros(), self.usage.resident >> 10)?;
        self.reasons.iter().try_for_each(|reason| writeln!(formatter, "{reason}"))
    }
}
