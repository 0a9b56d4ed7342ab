//! `generate SEED SIZE [FAMILY]` prints one query: a few squares whose roots are near SIZE.
//!
//! The family `from-one` asks for 1 to 10^SIZE, and `from-one-upright` forbids turning too.
//! `many` prints SIZE queries like the default one, with roots up to 60.

#[allow(dead_code)]
#[path = "../snippets/random.rs"]
mod random;

use random::Random;

/// Small enough for brute.rs to answer a hundred queries quickly.
const MANY_MAX_ROOT: u64 = 60;
/// The counting bound fails on short ranges. settings.txt relies on this limit too.
const MAX_SQUARES: u64 = 7;

fn main() {
    let argument = |index| std::env::args().nth(index);
    let number = |index| argument(index).and_then(|word| word.parse::<u64>().ok());
    let (seed, size) = number(1).zip(number(2)).expect("usage: generate SEED SIZE [FAMILY]");
    let mut random = Random::new(seed);
    match argument(3).as_deref() {
        None => println!("{}", short_query(&mut random, size)),
        Some("many") => (0..size)
            .for_each(|index| println!("{}", short_query(&mut random, 1 + index % MANY_MAX_ROOT))),
        Some("from-one") => println!("1 {}", 10u64.pow(size as u32)),
        Some("from-one-upright") => println!("1 {} upright", 10u64.pow(size as u32)),
        Some(family) => panic!("there is no family {family}"),
    }
}

/// LO and HI are squares or lie between squares. Sometimes the range has no square.
fn short_query(random: &mut Random, size: u64) -> String {
    let near_size = size - below(random, size / 4 + 1);
    // As a separate draw, the first root can shrink all the way to 1.
    let first = 1 + random.adopt(near_size - 1, size - 1);
    let last = first + below(random, (size / 2 + 1).min(MAX_SQUARES));
    let low = first * first + below(random, 2) * below(random, 2 * first);
    let high = low.max(last * last + below(random, 2) * below(random, 2 * last));
    format!("{low} {high}{}", ["", " upright"][random.below(2)])
}

fn below(random: &mut Random, bound: u64) -> u64 {
    random.below(bound as usize) as u64
}
