//! `generate SEED SIZE [FAMILY]` prints a random n in the upper half of 1 to SIZE. The family
//! `exactly` prints SIZE itself, and `each` prints every n up to it.

#[allow(dead_code)]
#[path = "../snippets/random.rs"]
mod random;

use random::Random;

fn main() {
    let argument = |index| std::env::args().nth(index);
    let number = |index| argument(index).and_then(|word| word.parse::<u64>().ok());
    let (seed, size) = number(1).zip(number(2)).expect("usage: generate SEED SIZE [FAMILY]");
    match argument(3).as_deref() {
        None => println!("{}", near_size(seed, size)),
        Some("exactly") => println!("{size}"),
        Some("each") => (1..=size).for_each(|pillars| println!("{pillars}")),
        Some(family) => panic!("there is no family {family}"),
    }
}

/// A hash of the seed picks n. `adopt` lets `--stress` shrink a failing n all the way to 1.
fn near_size(seed: u64, size: u64) -> u64 {
    let pillars = size - (seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % (size / 2).max(1);
    let fewest = size.min(1);
    fewest + Random::new(seed).adopt(pillars - fewest, size - fewest)
}
