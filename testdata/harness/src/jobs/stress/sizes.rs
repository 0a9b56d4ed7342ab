//! The sizes that a stress run tries, and when.
//!
//! The sizes rise in steps from 1 to the largest, and then start again. Each step has 12 cases. If
//! the programs are too slow for that, the first pass skips cases, so that it still reaches the
//! largest size in time.

const CASES_PER_STEP: u64 = 12;

/// The part of the run's time in which the first pass should end.
const FIRST_PASS: f64 = 0.9;

pub struct Sizes {
    steps: Vec<u64>,
    /// Counts the skipped cases too, so that a seed has the same size on any machine.
    next_case: u64,
}

impl Sizes {
    pub fn up_to(largest: u64) -> Sizes {
        let next = |&size: &u64| (size < largest).then(|| largest.min(size + size / 8 + 1));
        Sizes { steps: std::iter::successors(Some(1), next).collect(), next_case: 0 }
    }

    /// The next case's number and size. `elapsed` is the part of the run's time that has passed.
    pub fn next(&mut self, elapsed: f64) -> (u64, u64) {
        let count = self.steps.len() as u64;
        // The square gives the small sizes more of the time.
        let step_due = ((elapsed / FIRST_PASS).powi(2) * count as f64) as u64;
        let case = self.next_case.max(step_due.min(count - 1) * CASES_PER_STEP);
        self.next_case = case + 1;
        (case, self.steps[(case / CASES_PER_STEP % count) as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::Sizes;

    fn sizes(largest: u64, cases: u32) -> Vec<u64> {
        let mut sizes = Sizes::up_to(largest);
        (0..cases).map(|case| sizes.next(f64::from(case) / f64::from(cases)).1).collect()
    }

    #[test]
    fn fast_programs_get_twelve_cases_of_each_size_and_then_start_again() {
        let steps: Vec<u64> = sizes(14, 10_000).into_iter().step_by(12).take(13).collect();
        assert_eq!(steps, [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 1, 2]);
    }

    #[test]
    fn slow_programs_reach_the_largest_size_and_mostly_get_small_ones() {
        for cases in [10, 40, 100] {
            let sizes = sizes(100, cases);
            assert!(sizes[0] == 1 && sizes.contains(&100), "{sizes:?}");
            assert!(
                sizes.iter().filter(|&&size| size <= 10).count() * 2 >= sizes.len(),
                "{sizes:?}"
            );
        }
    }
}
