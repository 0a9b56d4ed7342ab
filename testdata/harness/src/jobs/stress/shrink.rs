//! Shrinks the random choices behind a failing input, as Hypothesis does. Every smaller input then
//! comes from the generator, and so keeps the problem's rules.
//!
//! The generator records each number that it draws, and can replay an edited list of them:
//!
//! ```text
//! draws 3 | 52 7 90     give the input   3 / 52 7 90
//! draws 2 | 52 90       give the input   2 / 52 90      an item is deleted, and its count lowered
//! draws 2 | 0 90        give the input   2 / 0 90       a draw is lowered
//! ```
//!
//! An edit is kept if the solution still fails. Nothing is known of what a draw means. But draws with one upper bound are most often of one
//! kind: the items of a list, or the lengths of the lists. The passes rely on that.

use crate::error::Result;
use crate::files::hash;
use std::collections::BTreeSet;
use std::ops::Range;

/// How many draws may come before a grid, for choices such as its density.
const LONGEST_HEADER: usize = 8;

/// An item of a list has up to this many draws, as a weighted edge does.
const LONGEST_ITEM: usize = 3;

/// A list's length is looked for among this many draws just before it, and at the input's start.
const COUNTERS: usize = 2;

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
        shrinker.lower_equal_draws()?;
        shrinker.lower_each_draw()?;
        if !shrinker.best.is_simpler_than(&before) {
            return Ok(shrinker.best);
        }
    }
}

struct Shrinker<'a> {
    replayer: &'a mut dyn Replayer,
    best: Choices,
    /// A hash of each attempt so far.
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
        let made = match self.replayer.generate(size, &draws)? {
            Some(made) => made,
            None => return Ok(false),
        };
        if made.is_simpler_than(&self.best) && self.replayer.fails(&made)? {
            self.best = made;
            return Ok(true);
        }
        self.last = Some(made);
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
        let new_bounds = self.last.take().unwrap_or_default().bounds;
        let mut recentred = Vec::new();
        for (&index, &new_bound) in kept.iter().zip(&new_bounds) {
            let narrowed_by = self.best.bounds[index].saturating_sub(new_bound);
            recentred.push(self.best.draws[index].saturating_sub(narrowed_by / 2));
        }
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
            // The grid must stay square, so a row goes with a column: its own, the last or the first.
            let last = side - 1;
            for (row, column) in [(line, line), (line, last), (last, line), (line, 0), (0, line)] {
                let is_kept = |index: usize| match index.checked_sub(start) {
                    Some(cell) => cell / side != row && cell % side != column,
                    None => true,
                };
                if self.attempt_smaller(last as u64, &is_kept)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Deletes runs of items, the longest runs first.
    fn delete_items(&mut self) -> Result<()> {
        for item_length in 1..=LONGEST_ITEM {
            for count in halvings(self.used() / item_length) {
                let length = count * item_length;
                let mut start = 0;
                while start + length <= self.best.draws.len() && start < self.used() {
                    if !self.delete_counted(start..start + length, count as u64)? {
                        start += count;
                    }
                }
            }
        }
        Ok(())
    }

    /// Deletes `count` items, and lowers what counts them: an earlier draw, or else SIZE.
    fn delete_counted(&mut self, span: Range<usize>, count: u64) -> Result<bool> {
        if !self.replayer.has_time() {
            return Ok(false);
        }
        let size = self.best.size;
        for counter in self.likely_counters(span.start) {
            let mut draws = self.without(span.clone());
            if draws[counter] >= count {
                draws[counter] -= count;
                if self.attempt(size, draws)? {
                    return Ok(true);
                }
            }
        }
        Ok(size > count && self.attempt_smaller(size - count, &|index| !span.contains(&index))?)
    }

    /// The nearest draws of another kind before this item, and then the first draws of all.
    fn likely_counters(&self, item: usize) -> Vec<usize> {
        let bounds = &self.best.bounds;
        let of_another_kind = (0..item).rev().filter(|&index| bounds[index] != bounds[item]);
        of_another_kind.take(COUNTERS).chain(0..COUNTERS.min(item)).collect()
    }

    /// Deletes from one draw up to the next of its kind, which may be a whole test or query.
    fn delete_groups(&mut self) -> Result<()> {
        let mut start = 0;
        while start < self.used() && self.replayer.has_time() {
            let bounds = &self.best.bounds;
            let end = (start + 1..bounds.len()).find(|&end| bounds[end] == bounds[start]);
            let span = start..end.unwrap_or(bounds.len());
            let is_deleted = self.delete_counted(span.clone(), 1)?
                || self.attempt(self.best.size, self.without(span))?;
            if !is_deleted {
                start += 1;
            }
        }
        Ok(())
    }

    /// A draw is lowered together with the later draws that equal it, as the bug may need them to be
    /// equal.
    fn lower_equal_draws(&mut self) -> Result<()> {
        let mut first = 0;
        while first < self.best.draws.len() && self.replayer.has_time() {
            let Choices { draws, bounds, .. } = &self.best;
            let is_equal =
                |&index: &usize| draws[index] == draws[first] && bounds[index] == bounds[first];
            let group: Vec<usize> = (first..draws.len()).filter(is_equal).collect();
            if group.len() > 1 {
                self.lower(&group)?;
            }
            first += 1;
        }
        Ok(())
    }

    fn lower_each_draw(&mut self) -> Result<()> {
        let mut index = 0;
        while index < self.best.draws.len() && self.replayer.has_time() {
            self.lower(&[index])?;
            index += 1;
        }
        Ok(())
    }

    /// Finds the least value of these draws that still fails, by bisection.
    fn lower(&mut self, group: &[usize]) -> Result<()> {
        let fails_at_zero = self.attempt_value(group, 0)?;
        // The middle of a range such as -100 to 100 is its shortest number.
        let middle = self.best.bounds.get(group[0]).map_or(0, |bound| bound / 2);
        let fails_in_middle = self.attempt_value(group, middle)?;
        if fails_at_zero || fails_in_middle {
            return Ok(());
        }
        let mut passing = 0;
        let mut failing = self.best.draws[group[0]];
        while passing + 1 < failing {
            let half = passing + (failing - passing) / 2;
            if self.attempt_value(group, half)? {
                failing = half;
            } else {
                passing = half;
            }
        }
        Ok(())
    }

    fn attempt_value(&mut self, group: &[usize], value: u64) -> Result<bool> {
        let mut draws = self.best.draws.clone();
        for &index in group {
            // An earlier attempt may have made the list shorter.
            if let Some(draw) = draws.get_mut(index) {
                *draw = value;
            }
        }
        self.attempt(self.best.size, draws)
    }
}

/// The powers of two up to `most`, the largest first.
fn halvings(most: usize) -> impl Iterator<Item = usize> {
    (0..usize::BITS).rev().map(|power| 1 << power).filter(move |&step| step <= most)
}

#[cfg(test)]
#[path = "shrink_tests.rs"]
mod tests;
