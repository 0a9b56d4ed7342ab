//! Checks that a generator heeds its arguments. If it does not, a pass means little.

use super::sizes::SMALL;
use super::trial::Trial;
use crate::error::{Error, Result};
use crate::excerpt;

/// Within this many seeds, even a generator with only two inputs changes twice in a row.
const SEEDS: u64 = 60;

/// `is_asked` tells whether the user gave the `largest` size.
pub fn check(trial: &mut Trial, largest: u64, is_asked: bool) -> Result<()> {
    // The tiniest sizes may have only one input.
    let cause = if largest <= 2 {
        return Ok(());
    } else if repeats_itself(trial, largest.min(SMALL))? {
        "the generator's inputs repeat; seed it with SEED, its first argument"
    } else if is_asked && ignores_size(trial, largest)? {
        "the generator ignores SIZE, its second argument, or stops growing before it\n\
        give a --size that it reaches, and take its random numbers from SEED"
    } else {
        return Ok(());
    };
    Err(Error::Fault(cause.into()))
}

/// An input from the clock does not change twice in a row. An input that is just SIZE is fine.
fn repeats_itself(trial: &mut Trial, size: u64) -> Result<bool> {
    let mut inputs = Vec::new();
    for seed in 0..SEEDS {
        inputs.push(trial.probe(seed, size)?);
        if matches!(&inputs[..], [.., first, second, third] if first != second && second != third) {
            return Ok(false);
        }
    }
    Ok(excerpt::start(&trial.input).trim() != size.to_string())
}

/// If a seed always gives the same input, another size must change it. If the generator has a seed
/// of its own, its inputs must at least grow.
fn ignores_size(trial: &mut Trial, size: u64) -> Result<bool> {
    let (mut short, mut long) = (0, 0);
    for seed in 0..SEEDS {
        let (input, half) = (trial.probe(seed, size)?, trial.probe(seed, size / 2)?);
        if input != trial.probe(seed, size)? {
            (short, long) = (short + trial.probe(seed, 1)?.bytes, long + input.bytes);
        } else if input != half {
            return Ok(false);
        }
        // No chance could explain this, and large inputs are slow to make.
        if long > 100 * short {
            return Ok(false);
        }
    }
    Ok(2 * long <= 3 * short)
}
