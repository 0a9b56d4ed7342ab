//! The sizes that a stress run tries, and when.

/// The smallest sizes get this many cases in a sweep. They are the quickest to run and to read.
const MOST_REPEATS: u64 = 12;

/// The largest size if nothing says otherwise. Up to here, a failure is worth shrinking.
pub const SMALL: u64 = 100;

/// A sweep plans with this part of the cases that there seems to be time for, as larger ones are
/// slower.
const CAUTION: f64 = 0.8;

/// Goes through a range of sizes, again and again.
#[derive(Default)]
pub struct Sweep {
    size: u64,
    repeats: u64,
}

/// A share of the time, and its lowest and highest size, given the sizes that can be compared and
/// the largest size.
pub type Phase = (f64, fn(u64, u64) -> (u64, u64));

pub const ALL_COMPARED: [Phase; 1] = [(1.0, |compared, _| (1, compared))];

/// With `--size`, the question is also whether the solution is fast enough, and whether it
/// overflows. That size then follows a quick look at small ones.
pub const UP_TO_A_SIZE: [Phase; 4] = [
    (0.1, |compared, _| (1, compared.min(SMALL))),
    (0.5, |_, largest| (largest, largest)),
    (0.3, |compared, _| (1, compared)),
    (0.1, |compared, largest| (largest.min(compared + 1), largest)),
];

impl Sweep {
    /// Every size gets its turn if there is time for `cases_left`. If not, the repeats are dropped,
    /// and then the sizes grow by a factor. So the small ones are tried, and `high` is reached.
    pub fn next(&mut self, (low, high): (u64, u64), cases_left: f64) -> u64 {
        self.size = self.size.clamp(low, high);
        let (cases_left, sizes_left) = ((CAUTION * cases_left).max(1.0), high - self.size);
        let can_repeat = cases_left > 1.5 * sizes_left.min(SMALL) as f64;
        let wanted =
            if can_repeat { (3 * MOST_REPEATS / self.size).clamp(1, MOST_REPEATS) } else { 1 };
        if self.repeats >= wanted {
            let factor = (high as f64 / self.size as f64).powf(1.0 / cases_left);
            // The small addition makes up for rounding.
            let grown = ((self.size as f64 * factor + 1e-3) as u64).max(self.size + 1);
            self.size = if sizes_left == 0 { low } else { grown.min(high) };
            self.repeats = 0;
        }
        self.repeats += 1;
        self.size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes of a run that has time for this many cases.
    fn sizes(compared: u64, largest: u64, cases: u32) -> Vec<u64> {
        let run = |&(share, range): &Phase| {
            let (cases, mut sweep) = ((share * f64::from(cases)).ceil() as u32, Sweep::default());
            (0..cases)
                .map(move |done| sweep.next(range(compared, largest), f64::from(cases - done)))
        };
        let phases = if compared < largest { &UP_TO_A_SIZE[..] } else { &ALL_COMPARED };
        phases.iter().flat_map(run).collect()
    }

    fn count(sizes: &[u64], size: u64) -> usize {
        sizes.iter().filter(|&&it| it == size).count()
    }

    #[test]
    fn every_size_gets_its_turn_and_small_ones_most_often() {
        for (largest, cases) in
            [(1, 5), (20, 30), (20, 1000), (100, 130), (100, 1400), (1000, 1400)]
        {
            let sizes = sizes(largest, largest, cases);
            assert!((1..=largest).all(|size| sizes.contains(&size)), "{sizes:?}");
            assert!(sizes[0] == 1 && count(&sizes, 1) >= count(&sizes, largest), "{sizes:?}");
        }
        let sizes = sizes(100, 100, 1400);
        assert!(count(&sizes, 3) > 10 * count(&sizes, 50));
    }

    #[test]
    fn slow_programs_reach_the_largest_size_and_miss_no_tiny_one() {
        for cases in [10, 40, 70] {
            let sizes = sizes(100, 100, cases);
            assert!(sizes[..3] == [1, 2, 3] && sizes.contains(&100), "{sizes:?}");
        }
    }

    #[test]
    fn past_the_references_the_largest_size_comes_early_and_gets_a_third_of_the_time() {
        for (compared, largest) in [(1, 2), (8, 20), (100, 101), (100, 200_000)] {
            let sizes = sizes(compared, largest, 1000);
            assert!(3 * count(&sizes, largest) >= sizes.len(), "{sizes:?}");
            assert_eq!(sizes.iter().find(|&&size| size > compared), Some(&largest));
            assert!((1..=largest.min(100)).all(|size| sizes.contains(&size)), "{sizes:?}");
        }
    }
}
