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
/// records each number that it draws. The judge shrinks a failing input by replaying fewer and
/// smaller draws, so write your generator such that smaller draws give a simpler input.
///
/// # Constraints
/// Take every random choice from one `Random`: only the first one in a program is recorded.
/// A range of n numbers has a modulo bias of up to n / 2^64, which matters only near 10^18.
///
/// # Panics
/// On an empty range, or if `adopt` gets a `choice` above `most`.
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
        /// The draws that the judge replays. A simpler input never needs more draws, so running out
        /// is an error. The error also ends a retry loop that would otherwise never finish.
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
                draws.expect("RANDOM_REPLAY must have one number on each line").into_iter()
            });
            let record = path("RANDOM_RECORD")
                .map(|path| File::create(path).expect("cannot write RANDOM_RECORD"));
            Random { state: seed, replay, record }
        }

        /// A number in `0..bound`.
        #[track_caller]
        pub fn below(&mut self, bound: usize) -> usize {
            assert!(bound > 0, "the range 0..0 is empty");
            self.up_to(bound as u64 - 1) as usize
        }

        /// A number in `low..=high`.
        #[track_caller]
        pub fn between(&mut self, low: i64, high: i64) -> i64 {
            assert!(low <= high, "the range {}..={} is empty", low, high);
            low.wrapping_add(self.up_to(high.wrapping_sub(low) as u64) as i64)
        }

        /// Every order is equally likely.
        pub fn shuffle<T>(&mut self, items: &mut [T]) {
            for last in 1..items.len() {
                items.swap(last, last - self.below(last + 1));
            }
        }

        /// The edges of a tree on `0..nodes`, each as (parent, child), in random order and with
        /// random labels, so the root may be any node. Deep and shallow trees are about equally
        /// likely, since solutions fail on both.
        pub fn tree(&mut self, nodes: usize) -> Vec<(usize, usize)> {
            let window = 1 << self.below((usize::BITS - nodes.leading_zeros()) as usize + 1);
            let unlabelled: Vec<(usize, usize)> =
                (1..nodes).map(|node| (node - 1 - self.below(node.min(window)), node)).collect();
            let mut labels: Vec<usize> = (0..nodes).collect();
            self.shuffle(&mut labels);
            let mut edges: Vec<(usize, usize)> =
                unlabelled.iter().map(|&(parent, child)| (labels[parent], labels[child])).collect();
            self.shuffle(&mut edges);
            edges
        }

        /// Records your own `choice` from `0..=most` as a draw, so that the judge can shrink it.
        /// Returns `choice`, or the replayed value while the judge is shrinking.
        #[track_caller]
        pub fn adopt(&mut self, choice: u64, most: u64) -> u64 {
            // A replay would clamp a larger choice, and so not reproduce the recorded input.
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
