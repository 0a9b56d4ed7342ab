//! The seed and the size of each case. They depend on the case's number, and never on the clock.
//!
//! The sizes come from a ladder, which for a top of 1000 is:
//!
//! ```text
//! 1 2 3 ... 31 32   36 40 45 50 56 63 70 78 87 97 100   200 400 800 1000
//! ```
//!
//! A sweep climbs the ladder from size 1. The first sweep goes to the top. Most of the later ones
//! turn back early, since small cases are the quickest to run and to read.

use crate::running::program::DEFAULT_SIZE;

/// Every size up to this one is a rung. A brute force with `1 << n` must be found too slow before
/// that overflows, because it would then give a wrong answer at once.
const EVERY_SIZE_UP_TO: u64 = 32;

/// From there to `DEFAULT_SIZE`, a rung is this part larger than the one below. Then they double.
const GROWTH: u64 = 8;

/// How many quarters of the ladder each sweep climbs, in turn.
const QUARTERS: [usize; 16] = [4, 1, 2, 1, 3, 1, 2, 1, 3, 1, 2, 1, 3, 1, 2, 1];

/// A sweep climbs at least this many rungs. Even a brute force that takes n! steps is quick there.
const SHORTEST_SWEEP: usize = 8;

/// Multiples of a large prime meet every size of a rung, and are spread over a wide one.
const SPREAD: u128 = 2_654_435_761;

/// The later stages have this many cases of the largest size in a row. Among them, the `random`
/// snippet makes one whose values are all huge.
const LARGEST_IN_A_ROW: usize = 8;

/// The time stage has one core, so it may stop after this many.
const FEWEST_TIMED: u64 = 4;

/// Added to the seed in the check stage, so that it does not repeat the inputs of the time stage.
const CHECK_SEEDS: u64 = 500_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Compare,
    Time,
    Check,
}

/// The generator's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub seed: u64,
    pub size: u64,
}

impl Origin {
    pub fn command_line(self) -> String {
        format!("generate {} {}", self.seed, self.size)
    }
}

/// The sizes `lowest..=highest`, of which a sweep tries one.
#[derive(Clone, Copy)]
struct Rung {
    lowest: u64,
    highest: u64,
}

/// The cases of one stage: those of `opening`, and then those of `cycle` again and again.
pub struct Plan {
    pub stage: Stage,
    /// This many cases run, however long they take.
    pub fewest_cases: u64,
    seed: u64,
    opening: Vec<u64>,
    cycle: Vec<Rung>,
}

impl Plan {
    /// Sweeps of the sizes from 1 to `top`.
    pub fn compare(seed: u64, top: u64) -> Plan {
        let rungs = ladder(top);
        let mut cycle = Vec::new();
        for quarters in QUARTERS {
            let count = SHORTEST_SWEEP.max(rungs.len() * quarters / 4).min(rungs.len());
            cycle.extend_from_slice(&rungs[..count]);
        }
        let fewest_cases = rungs.len() as u64;
        Plan { stage: Stage::Compare, fewest_cases, seed, opening: Vec::new(), cycle }
    }

    /// The largest size, with one climb through the sizes that were not `compared`.
    pub fn time(seed: u64, compared: u64, largest: u64) -> Plan {
        let mut opening = vec![largest; LARGEST_IN_A_ROW];
        opening.extend(climb(largest).into_iter().filter(|&size| size > compared));
        let cycle = vec![Rung { lowest: largest, highest: largest }];
        Plan { stage: Stage::Time, fewest_cases: FEWEST_TIMED, seed, opening, cycle }
    }

    /// The smallest sizes, where most bad indexes are, and the largest, where most overflows are.
    /// Then come the sizes between. If the stage `is_brief`, those run only while there is time.
    pub fn check(seed: u64, largest: u64, is_brief: bool) -> Plan {
        let mut opening = climb(largest);
        let between = opening.split_off(SHORTEST_SWEEP.min(opening.len()));
        opening.extend([largest; LARGEST_IN_A_ROW]);
        let both_ends = opening.len();
        opening.extend(between);

        let fewest_cases = if is_brief { both_ends } else { opening.len() } as u64;
        let cycle = vec![Rung { lowest: largest, highest: largest }];
        Plan { stage: Stage::Check, fewest_cases, seed: seed + CHECK_SEEDS, opening, cycle }
    }

    pub fn case(&self, number: u64) -> Origin {
        let seed = self.seed + number;
        let index = number as usize;
        if index < self.opening.len() {
            return Origin { seed, size: self.opening[index] };
        }
        let index = index - self.opening.len();
        let rung = self.cycle[index % self.cycle.len()];
        let cycles_done = (index / self.cycle.len()) as u128;
        let width = u128::from(rung.highest - rung.lowest + 1);
        Origin { seed, size: rung.highest - (cycles_done * SPREAD % width) as u64 }
    }
}

/// The largest size on the ladder that is below this one, or 0.
pub fn size_below(size: u64) -> u64 {
    ladder(size).last().map_or(0, |rung| rung.lowest - 1)
}

/// One size from each rung.
fn climb(top: u64) -> Vec<u64> {
    ladder(top).iter().map(|rung| rung.highest).collect()
}

fn ladder(top: u64) -> Vec<Rung> {
    let mut rungs = Vec::new();
    let mut size = 0;
    while size < top {
        let next = if size < EVERY_SIZE_UP_TO {
            size + 1
        } else if size < DEFAULT_SIZE {
            DEFAULT_SIZE.min(size + size / GROWTH)
        } else {
            2 * size
        };
        rungs.push(Rung { lowest: size + 1, highest: next.min(top) });
        size = next;
    }
    rungs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(plan: &Plan, cases: u64) -> Vec<u64> {
        (0..cases).map(|number| plan.case(number).size).collect()
    }

    fn count(sizes: &[u64], wanted: u64) -> usize {
        sizes.iter().filter(|&&size| size == wanted).count()
    }

    #[test]
    fn the_first_sweep_climbs_to_the_top() {
        for top in [1, 2, 20, 100, 200_000, 1_000_000_000_000_000_000] {
            let plan = Plan::compare(7, top);
            let sweep = sizes(&plan, plan.fewest_cases);
            assert_eq!((sweep[0], sweep[sweep.len() - 1]), (1, top));
            assert!(sweep.windows(2).all(|pair| pair[0] < pair[1] && pair[1] <= 2 * pair[0]));
            assert!((1..=top.min(32)).all(|size| sweep.contains(&size)));
            assert_eq!(plan.case(5).seed, 12);
        }
    }

    #[test]
    fn every_size_gets_its_turn_and_small_ones_most_often() {
        let sizes = sizes(&Plan::compare(0, 100), 4000);
        assert!((1..=100).all(|size| sizes.contains(&size)));
        assert!(sizes.iter().all(|size| (1..=100).contains(size)));
        assert!(count(&sizes, 3) > 10 * count(&sizes, 50));
    }

    #[test]
    fn the_time_stage_starts_and_ends_with_the_largest_size() {
        let timed = sizes(&Plan::time(0, 100, 1000), 14);
        assert_eq!(timed[..8], [1000; 8]);
        assert_eq!(timed[8..], [200, 400, 800, 1000, 1000, 1000]);
    }

    #[test]
    fn the_checks_always_get_the_smallest_sizes_and_the_largest() {
        let always = |is_brief| {
            let plan = Plan::check(0, 1000, is_brief);
            sizes(&plan, plan.fewest_cases)
        };
        assert_eq!(always(true), [[1, 2, 3, 4, 5, 6, 7, 8], [1000; 8]].concat());
        assert!((1..=32).all(|size| always(false).contains(&size)));
        assert_eq!(Plan::check(0, 1000, true).case(99).size, 1000);
        assert_ne!(Plan::check(0, 1, true).case(0), Plan::time(0, 1, 1).case(0));
    }

    #[test]
    fn the_size_below_is_one_that_the_first_sweep_has_tried() {
        assert_eq!([1, 2, 33, 36, 37, 200].map(size_below), [0, 1, 32, 32, 36, 100]);
    }
}
