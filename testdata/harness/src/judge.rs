//! Judges one case: runs the solution, then compares its output or asks the checker.

use crate::compare::{self, Mode};
use crate::excerpt;
use crate::process::{about, Job, Limits};
use crate::verdict::{Report, Verdict};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

pub enum Method<'a> {
    Compare(Mode),
    Checker(&'a Path),
}

pub struct Case<'a> {
    pub input: &'a Path,
    pub expected: &'a Path,
    pub method: Method<'a>,
    pub limits: Limits,
    pub work: &'a Path,
}

type Objection = Option<(Verdict, Vec<String>)>;

impl Case<'_> {
    pub fn judge(&self, program: &Path) -> io::Result<Report> {
        let (output, errors) = (&self.work.join("stdout"), &self.work.join("stderr"));
        let job =
            Job { program, arguments: &[], input: self.input, output, errors, limits: self.limits };
        let mut report = Report::of_run(&job, &job.run()?);
        if report.verdict == Verdict::Accepted {
            if let Some((verdict, reasons)) = self.examine(output)? {
                report.fail(verdict, reasons, &job);
            }
        }
        if report.verdict != Verdict::Accepted {
            report.reasons.extend(encoding_note(self.input));
        }
        Ok(report)
    }

    fn examine(&self, output: &Path) -> io::Result<Objection> {
        if !self.expected.exists() {
            let mut reasons =
                vec!["no expected output: add a .out or .ans file beside the input".into()];
            reasons.extend(excerpt::titled("it printed:", excerpt::head(output)));
            return Ok(Some((Verdict::Fault, reasons)));
        }
        match self.method {
            Method::Compare(mode) => self.compare(output, mode),
            Method::Checker(checker) => self.ask(checker, output),
        }
    }

    fn compare(&self, output: &Path, mode: Mode) -> io::Result<Objection> {
        let expected = fs::read(self.expected).map_err(about("read", self.expected))?;
        let difference = compare::first_difference(&expected, &fs::read(output)?, mode);
        Ok(difference.map(|reasons| match expected[..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                (Verdict::Fault, vec!["the expected file is UTF-16; save it as UTF-8".into()])
            }
            _ => (Verdict::WrongAnswer, reasons),
        }))
    }

    /// The testlib convention: exit status 0 accepts, 1 and 2 reject, and all else is its own fault.
    fn ask(&self, checker: &Path, output: &Path) -> io::Result<Objection> {
        let job = Job {
            program: checker,
            arguments: &[self.input.into(), output.into(), self.expected.into()],
            input: Path::new("/dev/null"),
            output: &self.work.join("checker-stdout"),
            errors: &self.work.join("checker-stderr"),
            limits: Limits {
                time: Duration::from_secs(10).max(5 * self.limits.time),
                memory: self.limits.memory.max(2 << 30),
                output: 64 << 20,
            },
        };
        let outcome = job.run()?;
        let said = || [excerpt::head(job.errors), excerpt::head(job.output)].concat();
        Ok(match outcome.status.code() {
            Some(0) => None,
            Some(1) if ends_in_exception(job.errors) => {
                let reasons = excerpt::titled("the checker failed:", excerpt::tail(job.errors));
                Some((Verdict::Fault, reasons))
            }
            Some(1 | 2) => {
                let mut reasons = said();
                if reasons.is_empty() {
                    reasons.push("the checker rejects it, and does not say why".into());
                }
                Some((Verdict::WrongAnswer, reasons))
            }
            _ => {
                let cause = Report::of_run(&job, &outcome).reasons.swap_remove(0);
                Some((
                    Verdict::Fault,
                    [vec![format!("the checker failed: {cause}")], said()].concat(),
                ))
            }
        })
    }
}

/// Python exits with 1 when it crashes, which would pass for a rejection. A failed `assert` is one.
fn ends_in_exception(errors: &Path) -> bool {
    let text = String::from_utf8_lossy(&fs::read(errors).unwrap_or_default()).into_owned();
    text.rsplit_once("Traceback (most recent call last):")
        .map_or(false, |(_, trace)| !trace.contains("\nAssertionError"))
}

/// The input is passed on byte for byte, and an editor does not show these bytes.
fn encoding_note(input: &Path) -> Option<String> {
    let mut start = [0; 3];
    File::open(input).ok()?.read_exact(&mut start).ok()?;
    let oddity = match start {
        [0xef, 0xbb, 0xbf] => "starts with a byte-order mark",
        [0xff, 0xfe, _] | [0xfe, 0xff, _] => "is UTF-16",
        _ => return None,
    };
    Some(format!("note: the input {oddity}, which few programs can read; save it as plain UTF-8"))
}
