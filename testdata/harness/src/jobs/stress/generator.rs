//! Finds out whether the generator heeds its arguments. If it does not, a pass means little.

use super::plan::Origin;
use super::stages::Request;
use super::trial::Trial;
use crate::error::{Error, Result};
use crate::running::program::DEFAULT_SIZE;

/// The tiniest sizes may have only one input between them, so they prove nothing.
const TINY: u64 = 2;

/// Within this many seeds, even a generator with only two inputs changes twice in a row.
const SEEDS_FOR_A_CHANGE: u64 = 60;

/// How many seeds must show that SIZE is ignored: before the run fails for that, and before the
/// summary merely leaves the sizes out.
const SEEDS_TO_FAIL: u64 = 20;
const SEEDS_TO_DOUBT: u64 = 8;

/// An input of this size is quick to make, and surely longer than one of size 1.
const CLEARLY_LARGER: u64 = 1000;

/// Returns whether SIZE changes the input.
pub fn check(trial: &Trial, request: Request) -> Result<bool> {
    if request.largest <= TINY {
        return Ok(true);
    }
    // Three inputs settle the usual case. The same arguments come first and last, so that a
    // generator that reads the clock does not seem to follow SIZE.
    let large = Origin { seed: request.seed, size: request.largest };
    let first = trial.generate(large)?;
    let smaller = trial.generate(Origin { size: smaller_size(request), ..large })?;
    let has_seed_of_its_own = trial.generate(large)? != first;
    if !has_seed_of_its_own && smaller != first {
        return Ok(true);
    }

    if !varies(trial, request)? {
        let cause = "the generator's inputs repeat; seed it with SEED, its first argument";
        return Err(Error::Fault(cause.into()));
    }
    let seeds = if request.has_size { SEEDS_TO_FAIL } else { SEEDS_TO_DOUBT };
    let heeds_size = if has_seed_of_its_own {
        grows(trial, request, seeds)?
    } else {
        changes_with_size(trial, request, seeds)?
    };
    if request.has_size && !heeds_size {
        let cause = "the generator ignores SIZE, its second argument, or stops growing before it\n\
            give a --size that it reaches, and take its random numbers from SEED";
        return Err(Error::Fault(cause.into()));
    }
    Ok(heeds_size)
}

/// Whether SEED or SIZE changes the input. It must change twice in a row, since an input that comes
/// from the clock also changes now and then.
fn varies(trial: &Trial, request: Request) -> Result<bool> {
    let mut inputs = Vec::new();
    for step in 0..SEEDS_FOR_A_CHANGE {
        let size = if step % 2 == 0 { 1 } else { request.largest.min(DEFAULT_SIZE) };
        inputs.push(trial.generate(Origin { seed: request.seed + step, size })?);
        if let [.., first, second, third] = inputs[..] {
            if first != second && second != third {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// With `--size`, the input must still change between half of that size and all of it.
fn smaller_size(request: Request) -> u64 {
    if request.has_size {
        request.largest / 2
    } else {
        1
    }
}

fn changes_with_size(trial: &Trial, request: Request, seeds: u64) -> Result<bool> {
    for seed in request.seed..request.seed + seeds {
        let large = trial.generate(Origin { seed, size: request.largest })?;
        if large != trial.generate(Origin { seed, size: smaller_size(request) })? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Inputs that always differ can only be compared by length. If SIZE is ignored, the larger size
/// gives the longer input at most half of the time. Here it must do so about four times in five.
fn grows(trial: &Trial, request: Request, seeds: u64) -> Result<bool> {
    let wins_needed = seeds * 3 / 2;
    let losses_allowed = seeds * 2 / 5;
    let mut wins = 0;
    let mut losses = 0;
    while wins < wins_needed && losses < losses_allowed {
        let seed = request.seed + wins + losses;
        let small = trial.generate(Origin { seed, size: 1 })?;
        let large = trial.generate(Origin { seed, size: request.largest.min(CLEARLY_LARGER) })?;
        if large.bytes > small.bytes {
            wins += 1;
        } else {
            losses += 1;
        }
    }
    Ok(wins == wins_needed)
}
