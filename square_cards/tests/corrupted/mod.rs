//! The solution's simplex method, with results that are corrupted on request. The search must stay
//! exact despite rounding errors, and real queries almost never test that.

use crate::hall::Demands;
use crate::solution::simplex;
use std::cell::Cell;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// Every count and dual value is this number, in every branch, and is reported as solved.
    Permanent(f64),
    /// The first basis and all its copies are useless, until a restart.
    FirstBasis,
}

thread_local! {
    static FAULT: Cell<Option<Fault>> = const { Cell::new(None) };
    static CORRUPTED_BRANCHES: Cell<usize> = const { Cell::new(0) };
}

/// Returns the result of `work`, and how many branches got corrupted results.
pub fn with_fault<T>(fault: Fault, work: impl FnOnce() -> T) -> (T, usize) {
    FAULT.with(|cell| cell.set(Some(fault)));
    let result = work();
    FAULT.with(Cell::take);
    (result, CORRUPTED_BRANCHES.with(Cell::take))
}

#[derive(Clone)]
pub struct Relaxation<'a> {
    pub lower: Vec<i64>,
    pub upper: Vec<i64>,
    real: simplex::Relaxation<'a>,
    fault: Option<Fault>,
}

impl<'a> Relaxation<'a> {
    pub fn new(demands: &'a Demands, upper: i64) -> Relaxation<'a> {
        let real = simplex::Relaxation::new(demands, upper);
        let (lower, upper) = (real.lower.clone(), real.upper.clone());
        Relaxation { lower, upper, real, fault: FAULT.with(Cell::get) }
    }

    pub fn solve(&mut self, budget: i64) -> (Vec<f64>, bool) {
        CORRUPTED_BRANCHES.with(|cell| cell.set(cell.get() + usize::from(self.fault.is_some())));
        match self.fault {
            Some(Fault::Permanent(value)) => (vec![value; self.upper.len()], true),
            Some(Fault::FirstBasis) => (vec![0.0; self.upper.len()], false),
            None => {
                (self.real.lower, self.real.upper) = (self.lower.clone(), self.upper.clone());
                self.real.solve(budget)
            }
        }
    }

    pub fn restart(&mut self) {
        self.fault = self.fault.filter(|fault| matches!(fault, Fault::Permanent(_)));
        self.real.restart();
    }

    pub fn duals(&self) -> Vec<(usize, f64)> {
        match self.fault {
            Some(Fault::Permanent(value)) => (1..16).map(|set| (set, value)).collect(),
            _ => self.real.duals(),
        }
    }
}
