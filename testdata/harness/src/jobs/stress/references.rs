//! Which reference answers at which size, and whether its answers can be trusted.

use super::sizes::SMALL;
use crate::cases::{ready_stored, Case, Collection, MOST_SAMPLES};
use crate::error::{Error, Result};
use crate::judging::verdict::{Report, Verdict};
use crate::judging::Judge;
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

    /// `size`, or the next step towards it. A brute force with `1 << n` must be found too slow
    /// before that overflows, or it would give a wrong answer at once.
    pub fn towards(&self, size: u64) -> u64 {
        let step = if self.answered < SMALL { self.answered / 8 + 1 } else { self.answered };
        size.min(if self.reach() >= Some(size) { self.answered + step } else { size })
    }

    /// The references that can take this size answer in turn.
    pub fn whose_turn(&self, seed: u64, size: u64) -> Option<&'a Program> {
        let able: Vec<_> =
            self.all.iter().filter(|it| size <= it.1 && size == self.towards(size)).collect();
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
pub fn check_on_samples(
    reference: &Program,
    all: &Collection,
    limits: Limits,
    judge: &Judge,
) -> Result<()> {
    let is_largest = judge.programs.iter().all(|it| it.largest_size <= reference.largest_size);
    let (mut crash, mut has_passed) = (None, false);
    for case in all.samples(false).into_iter().take(MOST_SAMPLES) {
        let report = judge.judge(reference, &ready_stored(case, limits))?;
        match report.verdict {
            Verdict::Accepted => has_passed = true,
            Verdict::WrongAnswer => return Err(blame(reference, "is wrong on", case, &report)),
            Verdict::RuntimeError if is_largest => {
                crash = crash.or(Some((case, judge.with_errors(report))));
            }
            Verdict::TimeLimit => break,
            _ => {}
        }
    }
    let crash = crash.filter(|_| !has_passed);
    crash.map_or(Ok(()), |(case, report)| Err(blame(reference, "failed on", case, &report)))
}

fn blame(reference: &Program, what: &str, case: &Case, report: &Report) -> Error {
    let (name, reasons) = (reference.name(), report.reasons.join("\n"));
    Error::Fault(format!(
        "the reference {name} {what} {}\n{reasons}\nFix the reference or the expected output. If \
        the case is too large for the reference, rename the case so that its name does not start \
        with 'sample'. To test only speed and crashes, give --no-answer.",
        case.name
    ))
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
