//! `generate SEED SIZE [FAMILY]` prints one input. SIZE grows from 1. Take every choice from
//! `random`, and --stress will shrink a failing input by editing them.

fn main() {
    let argument = |index| std::env::args().nth(index);
    let number = |index| argument(index).and_then(|word| word.parse::<u64>().ok());
    let (seed, size) = number(1).zip(number(2)).expect("usage: generate SEED SIZE [FAMILY]");
    let mut random = random::Random::new(seed);

    let largest = match argument(3).as_deref() {
        None => 10 * size as i64,
        Some("huge") => 1_000_000_000_000,
        Some(family) => panic!("there is no family {family}"),
    };
    let numbers: Vec<String> =
        (0..size).map(|_| random.between(-largest, largest).to_string()).collect();
    println!("{size}\n{}", numbers.join(" "));
}

/// Seeded random numbers, shuffles and trees for test generators.
///
/// It is SplitMix64, so a seed gives the same bytes on every machine. Under `--stress` it also
/// writes down its draws and replays edited ones, which lets the judge shrink a failing input
/// without breaking the generator's rules. The judge lowers draws, so let a low one be simple.
///
/// # Constraints
/// Take every random choice from it. Shrinking follows the first `Random` that a program makes.
/// A range of n numbers favours its low end by up to n / 2^64, which shows only near 10^18.
///
/// # Panics
/// On an empty range, or an adopted choice that is above its `most`.
///
/// # Complexity
/// Constant for a number, and linear for a shuffle or a tree.
///
/// # Example
/// ```
/// let mut random = random::Random::new(7);
/// assert!((-5..=5).contains(&random.between(-5, 5)) && random.below(3) < 3);
/// let mut order: Vec<usize> = (0..10).collect();
/// random.shuffle(&mut order);
/// assert_eq!(random.tree(10).len(), 9);
/// ```
pub mod random {
    use std::env;
    use std::fs::{self, File};
    use std::io::Write;
    use std::sync::atomic::{AtomicBool, Ordering};

    pub struct Random {
        state: u64,
        /// The draws that the judge dictates. They are never too few for a simpler input, so
        /// running out is an error. That also ends a loop that waits for a draw that will not come.
        replay: Option<std::vec::IntoIter<u64>>,
        /// Unbuffered, as a generator may exit without dropping anything.
        record: Option<File>,
    }

    impl Random {
        pub fn new(seed: u64) -> Random {
            static IS_FIRST: AtomicBool = AtomicBool::new(true);
            let is_first = IS_FIRST.swap(false, Ordering::Relaxed);
            let path = |name| env::var_os(name).filter(|_| is_first);
            let replay = path("RANDOM_REPLAY").map(|path| {
                let text = fs::read_to_string(path).expect("cannot read RANDOM_REPLAY");
                let draws: Result<Vec<u64>, _> = text.lines().map(str::parse).collect();
                draws.expect("RANDOM_REPLAY holds a number on each line").into_iter()
            });
            let record = path("RANDOM_RECORD")
                .map(|path| File::create(path).expect("cannot write RANDOM_RECORD"));
            Random { state: seed, replay, record }
        }

        /// A number from 0 up to `bound`, which is left out.
        #[track_caller]
        pub fn below(&mut self, bound: usize) -> usize {
            assert!(bound > 0, "no number is below 0");
            self.up_to(bound as u64 - 1) as usize
        }

        /// A number from `low` to `high`, both included.
        #[track_caller]
        pub fn between(&mut self, low: i64, high: i64) -> i64 {
            assert!(low <= high, "no number is from {} to {}", low, high);
            low.wrapping_add(self.up_to(high.wrapping_sub(low) as u64) as i64)
        }

        /// Every order is equally likely.
        pub fn shuffle<T>(&mut self, items: &mut [T]) {
            for last in 1..items.len() {
                items.swap(last, last - self.below(last + 1));
            }
        }

        /// The edges of a tree on `0..nodes`, each as (parent, child), in random order and with
        /// random labels, so the root may be any node. Its depth is about as likely to be near
        /// `nodes` as near its logarithm, since solutions fail at both ends.
        pub fn tree(&mut self, nodes: usize) -> Vec<(usize, usize)> {
            let reach = 1 << self.below((usize::BITS - nodes.leading_zeros()) as usize + 1);
            let links: Vec<(usize, usize)> =
                (1..nodes).map(|node| (node - 1 - self.below(node.min(reach)), node)).collect();
            let mut labels: Vec<usize> = (0..nodes).collect();
            self.shuffle(&mut labels);
            let mut edges: Vec<(usize, usize)> =
                links.iter().map(|&(parent, child)| (labels[parent], labels[child])).collect();
            self.shuffle(&mut edges);
            edges
        }

        /// Returns `choice`, a number up to `most` that was picked by other means, as a draw that the
        /// judge may shrink.
        #[track_caller]
        pub fn adopt(&mut self, choice: u64, most: u64) -> u64 {
            // A replay would lower such a choice, and so make another input than the one recorded.
            assert!(choice <= most, "the choice {} is above {}", choice, most);
            let draw = match &mut self.replay {
                Some(draws) => draws.next().expect("RANDOM_REPLAY has run out").min(most),
                None => choice,
            };
            if let Some(file) = &mut self.record {
                let line = format!("{} {}\n", draw, most);
                file.write_all(line.as_bytes()).expect("cannot write RANDOM_RECORD");
            }
            draw
        }

        fn up_to(&mut self, most: u64) -> u64 {
            self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            let mixed = mixed ^ mixed >> 31;
            self.adopt(most.checked_add(1).map_or(mixed, |count| mixed % count), most)
        }
    }
}
