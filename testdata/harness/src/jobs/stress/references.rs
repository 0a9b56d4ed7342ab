//! Which reference answers at which size, and whether its answers are worth comparing with.

use super::plan::{self, Origin};
use crate::cases::{Collection, Sample, MOST_SAMPLES};
use crate::error::{Error, Result};
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{Judge, OUTPUT};
use crate::running::limits::Limits;
use crate::running::program::{with_role, Program, Role};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

/// What to do about a reference that prints nothing.
const SILENT_ADVICE: &str = "if it writes its answer to a file, give --output-file NAME";

pub struct Reference<'a> {
    pub program: &'a Program,
    /// The largest size that it may still get.
    pub reach: u64,
    /// The size that proved too much for it, if one did.
    pub stopped_at: Option<u64>,
    has_printed: AtomicBool,
}

impl Reference<'_> {
    pub fn note_answer(&self, answer: &Path) {
        if !self.has_printed() && !files::is_blank(answer) {
            self.has_printed.store(true, Ordering::Relaxed);
        }
    }

    /// Whether any of its answers so far had more than white space.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Ordering::Relaxed)
    }

    pub fn never_prints(&self) -> Error {
        let name = self.program.name();
        Error::Fault(format!("the reference {name} never prints anything\n{SILENT_ADVICE}"))
    }

    /// A wrong reference's answer, once saved, would fail every right solution. So it must not give
    /// a wrong answer to a sample. A sample may be too large for it, so TLE is allowed. A crash is
    /// allowed too, unless this reference `is_largest` and passes no sample.
    fn check_on_samples(
        &self,
        is_largest: bool,
        samples: &[Sample],
        limits: Limits,
        judge: &Judge,
    ) -> Result<()> {
        let mut first_crash = None;
        let mut has_passed = false;
        for sample in samples {
            let mut report = judge.judge(self.program, &sample.files.ready(limits))?;
            let output = judge.path(OUTPUT);
            match report.verdict {
                Verdict::Accepted => {
                    has_passed = true;
                    self.note_answer(&output);
                }
                Verdict::WrongAnswer => {
                    if files::is_blank(&output) && !judge.rules.is_interactive {
                        report.reasons.push(format!("it printed nothing; {SILENT_ADVICE}"));
                    }
                    return Err(self.blame("is wrong on", sample, &report));
                }
                Verdict::RuntimeError if is_largest && first_crash.is_none() => {
                    first_crash = Some(self.blame("failed on", sample, &judge.with_errors(report)));
                }
                Verdict::TimeLimit => break,
                _ => {}
            }
        }
        match first_crash {
            Some(crash) if !has_passed => Err(crash),
            _ => Ok(()),
        }
    }

    fn blame(&self, what: &str, sample: &Sample, report: &Report) -> Error {
        let name = self.program.name();
        let reasons = report.reasons.join("\n");
        Error::Fault(format!(
            "the reference {name} {what} {}\n{reasons}\nFix the reference or the expected output. \
            If some cases are named sample*, the reference is tested on those alone, so rename a \
            case that is not meant for it. To test only speed and crashes, give --no-answer.",
            sample.name
        ))
    }
}

pub struct References<'a> {
    pub all: Vec<Reference<'a>>,
}

impl<'a> References<'a> {
    pub fn new(programs: &'a [Program]) -> References<'a> {
        let mut all = Vec::new();
        for program in with_role(programs, Role::Reference) {
            let has_printed = AtomicBool::new(false);
            all.push(Reference {
                program,
                reach: program.largest_size,
                stopped_at: None,
                has_printed,
            });
        }
        References { all }
    }

    /// The largest size that a reference may get. `None` if there is no reference.
    pub fn reach(&self) -> Option<u64> {
        self.all.iter().map(|reference| reference.reach).max()
    }

    /// The references that can take this size answer in turn.
    pub fn whose_turn(&self, origin: Origin) -> Option<&Reference<'a>> {
        let mut able = Vec::new();
        for reference in &self.all {
            if origin.size <= reference.reach {
                able.push(reference);
            }
        }
        let turn = origin.seed.checked_rem(able.len() as u64)?;
        Some(able[turn as usize])
    }

    /// Keeps this size, and all larger ones, from a reference.
    pub fn stop(&mut self, program: &Program, size: u64) {
        for reference in &mut self.all {
            if reference.program.source == program.source {
                reference.reach = reference.reach.min(plan::size_below(size));
                reference.stopped_at = Some(size);
            }
        }
    }

    pub fn check_on_samples(&self, all: &Collection, limits: Limits, judge: &Judge) -> Result<()> {
        let mut samples = all.samples(false);
        samples.truncate(MOST_SAMPLES);
        for reference in &self.all {
            let is_largest = Some(reference.reach) == self.reach();
            reference.check_on_samples(is_largest, &samples, limits, judge)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_references_that_can_take_a_size_answer_in_turn() {
        let role = Role::Reference;
        let programs =
            [9, 3, 5].map(|largest_size| Program { role, largest_size, ..Program::default() });
        let references = References::new(&programs);
        let turns = |size| {
            [0, 1, 2, 3].map(|seed| references.whose_turn(Origin { seed, size }).unwrap().reach)
        };
        assert_eq!([turns(3), turns(4), turns(6)], [[9, 3, 5, 9], [9, 5, 9, 5], [9; 4]]);
        assert!(references.whose_turn(Origin { seed: 1, size: 10 }).is_none());
        assert!(References::new(&[]).whose_turn(Origin { seed: 1, size: 1 }).is_none());
    }
}
