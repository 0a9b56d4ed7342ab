//! `generate SEED SIZE [FAMILY]` prints one query: a few squares whose roots are near SIZE.
//!
//! The family `from-one` asks for 1 to 10^SIZE, and `from-one-upright` forbids turning too.
//! `many` prints SIZE queries like the default one, with roots up to 60.

/// SplitMix64, so that a seed gives the same bytes on every machine.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }
}

fn main() {
    let argument = |index| std::env::args().nth(index);
    let number = |index| argument(index).and_then(|word| word.parse::<u64>().ok());
    let (seed, size) = number(1).zip(number(2)).expect("usage: generate SEED SIZE [FAMILY]");
    let mut random = Random(seed);
    match argument(3).as_deref() {
        None => println!("{}", short_query(&mut random, size)),
        Some("many") => {
            (0..size).for_each(|index| println!("{}", short_query(&mut random, 1 + index % 60)))
        }
        Some("from-one") => println!("1 {}", 10u64.pow(size as u32)),
        Some("from-one-upright") => println!("1 {} upright", 10u64.pow(size as u32)),
        Some(family) => panic!("there is no family {family}"),
    }
}

/// Its ends are squares or lie between them, and now and then it holds no square.
fn short_query(random: &mut Random, size: u64) -> String {
    let first = size - random.below(size / 4 + 1);
    let last = first + random.below((size / 2 + 1).min(7));
    let low = first * first + random.below(2) * random.below(2 * first);
    let high = low.max(last * last + random.below(2) * random.below(2 * last));
    format!("{low} {high}{}", ["", " upright"][random.below(2) as usize])
}
