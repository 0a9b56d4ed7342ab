//! Runs numbered cases on several cores, and takes their results in the order of their numbers.
//!
//! If case 6 fails while case 5 still runs, its result waits. So the run meets the same first
//! failure with any number of cores, however busy they are.

use crate::system::{self, MOST_WORKERS};
use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::thread;

/// A worker needs room for a reference, which may take much more memory than a solution.
const LEAST_MEMORY: u64 = 2 << 30;

/// The checked build may take this many times the solution's memory limit.
const MEMORY_FACTOR: u64 = crate::judging::CHECKS_FACTOR as u64;

/// How many workers this machine has cores and memory for.
pub fn count(memory_limit: u64) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    count_for(cores, system::physical_memory(), memory_limit)
}

fn count_for(cores: usize, memory: u64, memory_limit: u64) -> usize {
    // A core is idle while its worker goes from one program to the next. One more fills those gaps.
    let wanted = cores + 1;
    let memory_of_one = LEAST_MEMORY.max(MEMORY_FACTOR * memory_limit);
    wanted.min((memory / memory_of_one) as usize).clamp(1, MOST_WORKERS)
}

/// The work to share. `W` is what one worker has for itself, and `R` is the result of a case.
pub struct Work<'a, W, R> {
    pub first: u64,
    /// Whether the case of this number should still be started.
    pub is_wanted: &'a (dyn Fn(u64) -> bool + Sync),
    pub run: &'a (dyn Fn(&W, u64) -> R + Sync),
    /// Whether this result is sure to halt the work, and needs the files that its worker now has.
    /// No case is started after it.
    pub needs_its_files: fn(&R) -> bool,
    /// Takes each result in order. It halts the work by giving the result back in a `Break`.
    pub take: &'a mut (dyn FnMut(R) -> ControlFlow<R> + Send),
}

pub struct Finished<R> {
    pub number: u64,
    pub worker: usize,
    pub result: R,
}

struct Queue<'a, W, R> {
    work: Work<'a, W, R>,
    next_to_start: u64,
    next_to_take: u64,
    /// The results that wait for an earlier case.
    waiting: BTreeMap<u64, Finished<R>>,
    is_closed: bool,
    halt: Option<Finished<R>>,
}

/// Returns the result that halted the work, if one did. No program is running afterwards.
pub fn run<W: Send, R: Send>(workers: &mut [W], work: Work<W, R>) -> Option<Finished<R>> {
    let run_case = work.run;
    let queue = Mutex::new(Queue {
        next_to_start: work.first,
        next_to_take: work.first,
        waiting: BTreeMap::new(),
        is_closed: false,
        halt: None,
        work,
    });
    let lock = || queue.lock().expect("no thread panics");
    thread::scope(|scope| {
        for (worker, own) in workers.iter_mut().enumerate() {
            scope.spawn(move || {
                system::become_worker(worker);
                let start_case = || lock().start_case();
                while let Some(number) = start_case() {
                    let result = run_case(own, number);
                    lock().finish_case(Finished { number, worker, result });
                }
            });
        }
    });
    system::set_workers_cancelled(false);
    queue.into_inner().expect("no thread panics").halt
}

impl<W, R> Queue<'_, W, R> {
    fn start_case(&mut self) -> Option<u64> {
        let number = self.next_to_start;
        if self.is_closed || !(self.work.is_wanted)(number) {
            return None;
        }
        self.next_to_start += 1;
        Some(number)
    }

    fn finish_case(&mut self, finished: Finished<R>) {
        self.is_closed |= (self.work.needs_its_files)(&finished.result);
        self.waiting.insert(finished.number, finished);
        while let Some(next) = self.waiting.remove(&self.next_to_take) {
            match (self.work.take)(next.result) {
                Continue(()) => self.next_to_take += 1,
                Break(result) => {
                    self.halt = Some(Finished { result, ..next });
                    self.is_closed = true;
                    // Only later cases are still running, and they no longer matter.
                    system::set_workers_cancelled(true);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn the_workers_fill_the_cores_and_fit_in_memory() {
        const GB: u64 = 1 << 30;
        assert_eq!(count_for(2, 16 * GB, GB / 4), 3);
        assert_eq!(count_for(64, 8 * GB, GB / 4), 4);
        assert_eq!(count_for(64, 8 * GB, GB), 2);
        assert_eq!(count_for(64, 512 * GB, GB), MOST_WORKERS);
        assert_eq!(count_for(4, 0, GB), 1);
    }

    /// Cases 3 and 5 fail, and case 3 cannot end before case 5 does.
    #[test]
    fn the_failure_with_the_lowest_number_halts_the_work() {
        let barrier = Barrier::new(2);
        let mut taken = Vec::new();
        let work = Work {
            first: 1,
            is_wanted: &|_| true,
            run: &|_: &(), number| {
                if number == 3 || number == 5 {
                    barrier.wait();
                }
                number
            },
            needs_its_files: |&number| number == 3 || number == 5,
            take: &mut |number| {
                taken.push(number);
                if number == 3 || number == 5 {
                    Break(number)
                } else {
                    Continue(())
                }
            },
        };
        let halt = run(&mut [(); 2], work).unwrap();
        assert_eq!((halt.number, halt.result), (3, 3));
        assert_eq!(taken, [1, 2, 3]);
    }
}
