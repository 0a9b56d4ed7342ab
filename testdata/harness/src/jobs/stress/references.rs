//! Which reference answers at which size, and whether its answers can be trusted.

use super::sizes::SMALL;
use crate::cases::{ready_stored, Case, Collection, MOST_SAMPLES};
use crate::error::Result;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::Judge;
use crate::report::Console;
use crate::running::process::Limits;
use crate::running::program::Program;
use std::collections::BTreeMap;

/// The references, with what the run has learned of how far they can go.
pub struct References<'a> {
    /// Each with the largest size that it may still get.
    all: Vec<(&'a Program, u64)>,
    /// The largest size that has been answered.
    pub answered: u64,
    /// The smallest size for which each reference was too slow or too large, by its name.
    pub stops: BTreeMap<String, u64>,
}

impl<'a> References<'a> {
    pub fn new(programs: Vec<&'a Program>) -> References<'a> {
        let all = programs.into_iter().map(|it| (it, it.largest_size)).collect();
        References { all, answered: 0, stops: BTreeMap::new() }
    }

    /// The largest size that a reference may get. `None` if there is no reference.
    pub fn reach(&self) -> Option<u64> {
        self.all.iter().map(|&(_, reach)| reach).max()
    }

    /// A reference gets larger sizes only step by step. A brute force with `1 << n` must be found
    /// too slow before that overflows, or it would give a wrong answer at once.
    pub fn next_step(&self) -> u64 {
        self.answered + if self.answered < SMALL { self.answered / 8 + 1 } else { self.answered }
    }

    /// The references that can take this size answer in turn.
    pub fn whose_turn(&self, seed: u64, size: u64) -> Option<&'a Program> {
        let able: Vec<_> =
            self.all.iter().filter(|it| size <= it.1.min(self.next_step())).collect();
        seed.checked_rem(able.len() as u64).map(|turn| able[turn as usize].0)
    }

    /// Its real limit lies between what has been answered and `size`, so this bisects.
    pub fn stop(&mut self, reference: &Program, size: u64) {
        for (_, reach) in self.all.iter_mut().filter(|it| it.0.source == reference.source) {
            *reach = (size - 1).min((self.answered + size) / 2);
        }
        self.stops.insert(reference.name(), size);
    }
}

/// A wrong reference's answer, once saved, would fail every right solution. So the reference must
/// not give a wrong answer to a sample. A sample may be too large for it, so TLE is allowed. A crash
/// is allowed too, unless this is the reference for the largest sizes and it passes no sample.
pub fn passes_samples(
    reference: &Program,
    is_largest: bool,
    all: &Collection,
    limits: Limits,
    judge: &Judge,
    console: &mut Console,
) -> Result<bool> {
    let (mut crash, mut has_passed) = (None, false);
    for case in all.samples(false).into_iter().take(MOST_SAMPLES) {
        let report = judge.judge(reference, &ready_stored(case, limits))?;
        match report.verdict {
            Verdict::Accepted => {
                console.details(&report.reasons);
                has_passed = true;
            }
            Verdict::WrongAnswer => {
                blame(reference, "is wrong on", case, report, console);
                return Ok(false);
            }
            Verdict::RuntimeError if is_largest => {
                crash = crash.or(Some((case, judge.with_errors(report))));
            }
            Verdict::TimeLimit => break,
            _ => {}
        }
    }
    match crash {
        Some((case, report)) if !has_passed => blame(reference, "failed on", case, report, console),
        _ => return Ok(true),
    }
    Ok(false)
}

fn blame(reference: &Program, what: &str, case: &Case, report: Report, console: &mut Console) {
    let title = format!("the reference {} {what} {}", reference.name(), case.name);
    console.report(&title, &Report { verdict: Verdict::Fault, ..report });
    console.detail(
        "Fix the reference or the expected output. If the case is too large for the reference, \
        rename the case so that its name does not start with 'sample'. To test only speed and \
        crashes, give --no-answer.",
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_references_that_can_take_a_size_answer_in_turn() {
        let programs = [9, 3, 5].map(|largest_size| Program { largest_size, ..Program::default() });
        let references = References { answered: 5, ..References::new(programs.iter().collect()) };
        let turns =
            |size| [0, 1, 2, 3].map(|seed| references.whose_turn(seed, size).unwrap().largest_size);
        assert_eq!([turns(3), turns(4), turns(6)], [[9, 3, 5, 9], [9, 5, 9, 5], [9; 4]]);
        assert!(references.whose_turn(1, 7).is_none());
        assert!(References::new(Vec::new()).whose_turn(1, 1).is_none());
    }
}
