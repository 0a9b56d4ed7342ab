//! Tells when to stop listening.
//!
//! One click sends one batch: a problem, or a whole contest. Each problem comes in a request of its
//! own, which names its batch and says how many problems the batch has.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// Once one batch is complete, the rest of another batch is awaited only this long. The user may have
/// cancelled that batch and clicked again.
const GRACE_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Batch {
    size: usize,
    requests: usize,
    /// The different problems that have arrived. Two requests may bring the same problem.
    origins: BTreeSet<String>,
}

#[derive(Default)]
pub struct Batches {
    by_id: BTreeMap<String, Batch>,
}

impl Batches {
    pub fn add(&mut self, id: &str, size: usize, origin: &str) {
        let batch = self.by_id.entry(id.into()).or_default();
        batch.size = size;
        batch.requests += 1;
        batch.origins.insert(origin.into());
    }

    /// `silence` is the time since the latest problem arrived.
    pub fn are_over(&self, silence: Duration) -> bool {
        let has_one_ended = self.by_id.values().any(|batch| batch.requests >= batch.size);
        has_one_ended && (self.gaps().is_empty() || silence > GRACE_TIME)
    }

    /// A line for each batch that is not complete.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for batch in self.by_id.values() {
            let arrived = batch.origins.len();
            if arrived < batch.size {
                gaps.push(format!("Only {arrived} of {} problems arrived.", batch.size));
            }
        }
        gaps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_problem_does_not_cut_a_contest_short() {
        let mut batches = Batches::default();
        batches.add("contest", 2, "A");
        assert!(!batches.are_over(Duration::MAX));
        batches.add("single", 1, "X");
        assert!(!batches.are_over(GRACE_TIME));
        assert!(batches.are_over(2 * GRACE_TIME));
        batches.add("contest", 2, "A");
        assert_eq!(batches.gaps(), ["Only 1 of 2 problems arrived."]);
        batches.add("contest", 2, "B");
        assert!(batches.are_over(Duration::ZERO));
    }
}
