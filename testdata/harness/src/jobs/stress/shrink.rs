//! Shrinks the random choices behind a failing input, as Hypothesis does. Every smaller input then
//! comes from the generator, and so keeps the problem's rules.
//!
//! Nothing is known of what a draw means. But draws with one upper bound are most often of one
//! kind: the items of a list, or the lengths of the lists. The passes rely on that.

use crate::error::Result;
use crate::files::hash;
use std::collections::BTreeSet;
use std::ops::Range;

/// How many draws may come before a grid, for choices such as its density.
const LONGEST_HEADER: usize = 8;

/// All that a generator made one input from.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub size: u64,
    pub draws: Vec<u64>,
    /// The most that each draw could have been.
    pub bounds: Vec<u64>,
    /// The length of the input.
    pub bytes: u64,
}

impl Choices {
    fn is_simpler_than(&self, other: &Choices) -> bool {
        (self.draws.len(), self.bytes, self.size, &self.draws)
            < (other.draws.len(), other.bytes, other.size, &other.draws)
    }
}

/// Replays edited draws through the generator and the solution.
pub trait Replayer {
    /// Runs the generator on these draws. `None` if it fails, or wants more of them.
    fn generate(&mut self, size: u64, draws: &[u64]) -> Result<Option<Choices>>;
    /// Whether the solution fails on the input that was generated last.
    fn fails(&mut self, choices: &Choices) -> Result<bool>;
    fn has_time(&self) -> bool;
}

/// Goes on until no pass finds a simpler failure, or time is up.
pub fn shrink(replayer: &mut dyn Replayer, start: Choices) -> Result<Choices> {
    let mut shrinker = Shrinker { replayer, best: start, tried: BTreeSet::new(), last: None };
    loop {
        let before = shrinker.best.clone();
        shrinker.lower_size()?;
        shrinker.delete_rows_and_columns()?;
        shrinker.delete_items()?;
        shrinker.delete_groups()?;
        shrinker.lower_draws()?;
        if !shrinker.best.is_simpler_than(&before) {
            return Ok(shrinker.best);
        }
    }
}

struct Shrinker<'a> {
    replayer: &'a mut dyn Replayer,
    best: Choices,
    tried: BTreeSet<u64>,
    /// What the generator made of the latest attempt.
    last: Option<Choices>,
}

impl Shrinker<'_> {
    /// The draws are padded with zeros. An input that needs more than the best one is not simpler.
    fn attempt(&mut self, size: u64, mut draws: Vec<u64>) -> Result<bool> {
        self.last = None;
        if size == 0 || !self.replayer.has_time() {
            return Ok(false);
        }
        draws.resize(self.best.draws.len(), 0);
        if !self.tried.insert(hash((size, &draws))) {
            return Ok(false);
        }
        match self.replayer.generate(size, &draws)? {
            Some(made) if made.is_simpler_than(&self.best) && self.replayer.fails(&made)? => {
                self.best = made;
                return Ok(true);
            }
            made => self.last = made,
        }
        Ok(false)
    }

    /// Keeps these draws of the best, at a lower size. Where that narrows a range from both ends,
    /// as for `between(-size, size)`, the same number is another draw, and that is tried too.
    fn attempt_smaller(&mut self, size: u64, is_kept: &dyn Fn(usize) -> bool) -> Result<bool> {
        if !self.replayer.has_time() {
            return Ok(false);
        }
        let kept: Vec<usize> = (0..self.best.draws.len()).filter(|&index| is_kept(index)).collect();
        if self.attempt(size, kept.iter().map(|&index| self.best.draws[index]).collect())? {
            return Ok(true);
        }
        let narrowed = self.last.take().unwrap_or_default().bounds;
        let recentre = |(&index, &bound): (&usize, &u64)| {
            self.best.draws[index].saturating_sub(self.best.bounds[index].saturating_sub(bound) / 2)
        };
        let recentred: Vec<u64> = kept.iter().zip(&narrowed).map(recentre).collect();
        Ok(!recentred.is_empty() && self.attempt(size, recentred)?)
    }

    fn without(&self, span: Range<usize>) -> Vec<u64> {
        [&self.best.draws[..span.start], &self.best.draws[span.end..]].concat()
    }

    /// How many draws there are before the last zeros.
    fn used(&self) -> usize {
        self.best.draws.iter().rposition(|&draw| draw != 0).map_or(0, |last| last + 1)
    }

    fn lower_size(&mut self) -> Result<()> {
        for step in halvings(self.best.size as usize) {
            while self.attempt_smaller(self.best.size.saturating_sub(step as u64), &|_| true)? {}
        }
        Ok(())
    }

    /// For draws that end in a SIZE x SIZE grid.
    fn delete_rows_and_columns(&mut self) -> Result<()> {
        // SIZE may be huge, but a grid has no more lines than draws.
        let lines = self.best.draws.len().min(self.best.size as usize);
        for line in (0..lines).rev() {
            let side = self.best.size as usize;
            let start = match self.best.draws.len().checked_sub(side.saturating_mul(side)) {
                Some(start) if start <= LONGEST_HEADER && line < side => start,
                _ => continue,
            };
            for (row, column) in
                [(line, line), (line, side - 1), (side - 1, line), (line, 0), (0, line)]
            {
                let is_kept = |at: usize| {
                    at < start || ((at - start) / side != row && (at - start) % side != column)
                };
                if self.attempt_smaller(side as u64 - 1, &is_kept)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Deletes runs of items of up to three draws, and lowers what counts them: SIZE or a draw.
    fn delete_items(&mut self) -> Result<()> {
        for stride in 1..=3 {
            for count in halvings(self.used() / stride) {
                let mut start = 0;
                while start + count * stride <= self.best.draws.len() && start < self.used() {
                    if !self.delete_counted(start..start + count * stride, count as u64)? {
                        start += count;
                    }
                }
            }
        }
        Ok(())
    }

    fn delete_counted(&mut self, span: Range<usize>, count: u64) -> Result<bool> {
        if !self.replayer.has_time() {
            return Ok(false);
        }
        let (size, bounds) = (self.best.size, &self.best.bounds);
        let unlike = (0..span.start).rev().filter(|&at| bounds[at] != bounds[span.start]).take(2);
        let counters: Vec<usize> = unlike.chain((0..2).filter(|&at| at < span.start)).collect();
        for counter in counters {
            let mut draws = self.without(span.clone());
            if draws[counter] >= count {
                draws[counter] -= count;
                if self.attempt(size, draws)? {
                    return Ok(true);
                }
            }
        }
        Ok(size > count && self.attempt_smaller(size - count, &|at| !span.contains(&at))?)
    }

    /// Deletes from one draw up to the next of its kind, which may be a whole test or query.
    fn delete_groups(&mut self) -> Result<()> {
        let mut start = 0;
        while start < self.used() && self.replayer.has_time() {
            let bounds = &self.best.bounds;
            let end = (start + 1..bounds.len()).find(|&end| bounds[end] == bounds[start]);
            let span = start..end.unwrap_or(bounds.len());
            if !self.delete_counted(span.clone(), 1)?
                && !self.attempt(self.best.size, self.without(span))?
            {
                start += 1;
            }
        }
        Ok(())
    }

    /// Each draw is first lowered together with the later draws that equal it,
    /// as the bug may need them to be equal.
    fn lower_draws(&mut self) -> Result<()> {
        for is_together in [true, false] {
            let mut index = 0;
            while index < self.best.draws.len() && self.replayer.has_time() {
                let key = |at: usize| (self.best.draws[at], self.best.bounds[at]);
                let all = index..self.best.draws.len();
                let group: Vec<usize> = all
                    .filter(|&at| at == index || (is_together && key(at) == key(index)))
                    .collect();
                if is_together == (group.len() > 1) {
                    self.lower(&group)?;
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn lower(&mut self, group: &[usize]) -> Result<()> {
        let set = |shrinker: &mut Self, value: u64| {
            let mut draws = shrinker.best.draws.clone();
            group
                .iter()
                .filter(|&&at| at < shrinker.best.draws.len())
                .for_each(|&at| draws[at] = value);
            shrinker.attempt(shrinker.best.size, draws)
        };
        // The middle of a range such as -100 to 100 is its shortest number.
        let has_fallen = set(self, 0)?;
        let middle = self.best.bounds.get(group[0]).map_or(0, |bound| bound / 2);
        if set(self, middle)? || has_fallen {
            return Ok(());
        }
        let (mut low, mut high) = (0, self.best.draws[group[0]]);
        while low + 1 < high {
            let half = low + (high - low) / 2;
            *if set(self, half)? { &mut high } else { &mut low } = half;
        }
        Ok(())
    }
}

/// The powers of two up to `most`, the largest first.
fn halvings(most: usize) -> impl Iterator<Item = usize> {
    (0..usize::BITS).rev().map(|power| 1 << power).filter(move |&step| step <= most)
}

#[cfg(test)]
#[path = "shrink_tests.rs"]
mod tests;
