//! Tells when to stop listening. One click sends one batch: a problem, or a contest.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// How long the rest of a batch is waited for, once another is complete. The user may have cancelled
/// it and clicked again.
const GRACE_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Batch {
    size: usize,
    requests: usize,
    origins: BTreeSet<String>,
}

#[derive(Default)]
pub struct Batches(BTreeMap<String, Batch>);

impl Batches {
    pub fn add(&mut self, id: &str, size: usize, origin: &str) {
        let batch = self.0.entry(id.into()).or_default();
        (batch.size, batch.requests) = (size, batch.requests + 1);
        batch.origins.insert(origin.into());
    }

    pub fn are_over(&self, silence: Duration) -> bool {
        self.0.values().any(|batch| batch.requests >= batch.size)
            && (self.gaps().is_empty() || silence > GRACE_TIME)
    }

    /// A line for each batch that is not complete.
    pub fn gaps(&self) -> Vec<String> {
        let open = self.0.values().filter(|batch| batch.origins.len() < batch.size);
        open.map(|it| format!("Only {} of {} problems arrived.", it.origins.len(), it.size))
            .collect()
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
        assert!(!batches.are_over(GRACE_TIME) && batches.are_over(2 * GRACE_TIME));
        batches.add("contest", 2, "A");
        assert_eq!(batches.gaps(), ["Only 1 of 2 problems arrived."]);
        batches.add("contest", 2, "B");
        assert!(batches.are_over(Duration::ZERO));
    }
}
