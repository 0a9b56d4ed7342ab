//! Seeded numbers, arrays, strings, trees and graphs for test generators.
//!
//! Uniform data misses most bugs. So each call, other than `below`, `between` and `shuffle`, also
//! chooses a shape, such as a sorted array or a star.
//!
//! It is SplitMix64, so a seed gives the same bytes on every machine. Under `--stress` it records
//! each number that it draws. The local judge shrinks a failing input by replaying fewer and
//! smaller draws, so write your generator such that smaller draws give a simpler input.
//!
//! # Constraints
//! Take every random choice from one `Random`: only the first one in a program is recorded.
//! A range of n numbers has a modulo bias of up to n / 2^64, which matters only near 10^18.
//!
//! # Panics
//! If no result fits the arguments, as with an empty range or too many edges.
//!
//! # Complexity
//! Linear in the result, apart from sorting.
//!
//! # Example
//! ```
//! # use snippets::random;
//! let mut random = random::Random::new(7);
//! let nodes = random.value(1, 1000) as usize;
//! assert_eq!(random.tree(nodes).len(), nodes - 1);
//! assert!(random.array(nodes, -5, 5).iter().all(|weight| weight.abs() <= 5));
//! ```

use std::collections::{HashMap, HashSet};
use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

/// How far from an end of its range, or from zero, a number still counts as near.
const NEAR: i64 = 8;

/// `shape` takes their square roots in turn. In this order, each mixes well with the next.
const PRIMES: [f64; 8] = [3.0, 2.0, 13.0, 5.0, 11.0, 17.0, 7.0, 19.0];

pub struct Random {
    seed: u64,
    state: u64,
    shapes_chosen: usize,
    /// The draws to replay. A simpler input never needs more draws, so running out is an error.
    /// The error also ends a retry loop that would otherwise never finish.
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
        Random { seed, state: seed, shapes_chosen: 0, replay, record }
    }

    /// A uniform number in `0..bound`.
    #[track_caller]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "the range 0..0 is empty");
        self.up_to(bound as u64 - 1) as usize
    }

    /// A uniform number in `low..=high`.
    #[track_caller]
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        check_range(low, high);
        low.wrapping_add(self.up_to(high.wrapping_sub(low) as u64) as i64)
    }

    /// Every order is equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, last - self.below(last + 1));
        }
    }

    /// A number in `low..=high`: uniform, at or near an end, near zero, or of a random length.
    #[track_caller]
    pub fn value(&mut self, low: i64, high: i64) -> i64 {
        check_range(low, high);
        let (centre, radius) = match self.shape(10) {
            0 => (0.clamp(low, high), NEAR),
            1 => {
                let digits = low.unsigned_abs().max(high.unsigned_abs()).to_string().len();
                (0.clamp(low, high), 10i64.pow(self.below(digits) as u32))
            }
            2 | 3 => return self.uniform(low, high),
            4 => (low, NEAR),
            5 => (low, 0),
            6 => (high, NEAR),
            _ => (high, 0),
        };
        let (low, high) = around(centre, radius, low, high);
        self.uniform(low, high)
    }

    /// Numbers in `low..=high`: uniform, in a narrow range, consecutive, of a few values, or all
    /// equal. They are often sorted, in either direction.
    #[track_caller]
    pub fn array(&mut self, len: usize, low: i64, high: i64) -> Vec<i64> {
        check_range(low, high);
        let (shape, order) = (self.shape(8), self.shape(3));
        let mut items: Vec<i64> = match shape {
            0 | 1 => (0..len).map(|_| self.uniform(low, high)).collect(),
            2 => {
                let (low, high) = around(self.value(low, high), NEAR, low, high);
                (0..len).map(|_| self.uniform(low, high)).collect()
            }
            3 => {
                let (low, high) = around(self.value(low, high), len as i64, low, high);
                let mut items: Vec<i64> = (low..=high).rev().cycle().take(len).collect();
                self.shuffle(&mut items);
                items
            }
            4 => {
                let few = [low, high, self.value(low, high)];
                (0..len).map(|_| few[self.below(few.len())]).collect()
            }
            5 => (0..len).map(|_| self.value(low, high)).collect(),
            6 => vec![self.value(low, high); len],
            _ => vec![[high, high, low][order]; len],
        };
        if order > 0 {
            items.sort_unstable();
        }
        if order > 1 {
            items.reverse();
        }
        items
    }

    /// An order of `0..len`: random, the identity, reversed, rotated by one, or one random cycle.
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut items: Vec<usize> = (0..len).collect();
        match self.shape(6) {
            0 | 1 => self.shuffle(&mut items),
            2 => {}
            3 => items.reverse(),
            4 => items.rotate_left(len.min(1)),
            // Sattolo's algorithm.
            _ => (1..len).for_each(|last| items.swap(last, self.below(last))),
        }
        items
    }

    /// Letters of `alphabet`: uniform, of two letters, periodic, a palindrome, or one letter
    /// throughout, perhaps with a single exception.
    #[track_caller]
    pub fn string(&mut self, len: usize, alphabet: &str) -> String {
        let mut alphabet: Vec<char> = alphabet.chars().collect();
        assert!(!alphabet.is_empty(), "the alphabet is empty");
        let (shape, last) = (self.shape(8), len.saturating_sub(1));
        let period = match shape {
            0..=3 => len,
            4 => 2 + self.below(NEAR as usize),
            _ => 1,
        };
        if shape == 2 {
            alphabet.truncate(2);
        }
        let start: Vec<_> = (0..period).map(|_| alphabet[self.below(alphabet.len())]).collect();
        let mut letters: Vec<char> = start.into_iter().cycle().take(len).collect();
        if shape == 3 {
            (0..len / 2).for_each(|index| letters[last - index] = letters[index]);
        } else if shape == 7 && len > 0 {
            letters[self.value(0, last as i64) as usize] = alphabet[self.below(alphabet.len())];
        }
        letters.into_iter().collect()
    }

    /// The edges of a tree on `0..nodes`, each as (parent, child): random and of any depth, a path,
    /// a star, a caterpillar, a binary tree or a broom. Any node may be the root.
    pub fn tree(&mut self, nodes: usize) -> Vec<(usize, usize)> {
        let edges = self.unlabelled_tree(nodes);
        self.relabel(nodes, edges)
    }

    /// Edges on `0..nodes`, with no loop or repeated edge. Some may form a tree of any shape. The
    /// others are uniform, or fill a dense part.
    #[track_caller]
    pub fn graph(&mut self, nodes: usize, edges: usize) -> Vec<(usize, usize)> {
        let in_tree = [0, nodes.min(edges + 1)][self.shape(2)];
        self.graph_around_tree(in_tree, nodes, edges)
    }

    /// As `graph`, but connected.
    #[track_caller]
    pub fn connected_graph(&mut self, nodes: usize, edges: usize) -> Vec<(usize, usize)> {
        assert!(edges + 1 >= nodes, "{} edges cannot connect {} nodes", edges, nodes);
        self.graph_around_tree(nodes, nodes, edges)
    }

    /// Pairs with `left <= right < len`: uniform, all short, all long, or with many equal ends.
    #[track_caller]
    pub fn intervals(&mut self, count: usize, len: usize) -> Vec<(usize, usize)> {
        assert!(len > 0 || count == 0, "no interval fits in a length of 0");
        let (shape, near) = (self.shape(4), len.min(NEAR as usize));
        let interval = |_| {
            let (one, other) = match shape {
                0 => (self.below(len), self.below(len)),
                1 => {
                    let left = self.below(len);
                    (left, left + self.below(near.min(len - left)))
                }
                2 => (self.below(near), len - 1 - self.below(near)),
                _ => (self.value(0, len as i64 - 1) as usize, self.below(len)),
            };
            (one.min(other), one.max(other))
        };
        (0..count).map(interval).collect()
    }

    /// Sizes of at least 1 that add up to `total`: random, even, or with one large part.
    #[track_caller]
    pub fn split(&mut self, total: usize, parts: usize) -> Vec<usize> {
        let is_possible = parts <= total && (parts > 0 || total == 0);
        assert!(is_possible, "{} cannot be split into {} parts of at least 1", total, parts);
        let (shape, spare) = (self.shape(3), total - parts);
        let mut cuts: Vec<usize> = match shape {
            0 => (1..parts).map(|_| self.below(spare + 1)).collect(),
            1 => (1..parts).map(|at| spare / parts * at + at.min(spare % parts)).collect(),
            _ => {
                let large = self.value(0, parts.max(1) as i64 - 1) as usize;
                (1..parts).map(|part| if part > large { spare } else { 0 }).collect()
            }
        };
        cuts.extend_from_slice(&[0, spare]);
        cuts.sort_unstable();
        cuts.windows(2).take(parts).map(|cut| cut[1] - cut[0] + 1).collect()
    }

    /// Records your own `choice` from `0..=most` as a draw, so that `--stress` can shrink it.
    /// Returns `choice`, or the replayed value during the shrinking.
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

    /// One of `count` shapes. A run has time for few large inputs, and independent draws would miss
    /// some shapes. So the first choices are the seed times an irrational number, modulo 1, which
    /// spreads consecutive seeds evenly over the shapes and over their combinations.
    fn shape(&mut self, count: u64) -> usize {
        self.shapes_chosen += 1;
        match PRIMES.get(self.shapes_chosen - 1) {
            Some(prime) => {
                let step = prime.sqrt().fract() * u64::MAX as f64;
                let choice = self.seed.wrapping_mul(step as u64) / (u64::MAX / count + 1);
                self.adopt(choice, count - 1) as usize
            }
            None => self.up_to(count - 1) as usize,
        }
    }

    /// As `between`, but a smaller draw gives a shorter number: 0, 1, 2 and so on, and then -1, -2.
    fn uniform(&mut self, low: i64, high: i64) -> i64 {
        let simplest = 0.clamp(low, high);
        let (draw, above) = (self.up_to(high.abs_diff(low)), high.abs_diff(simplest));
        if draw <= above {
            simplest + draw as i64
        } else {
            simplest.wrapping_sub((draw - above) as i64)
        }
    }

    /// Each node comes after its parent.
    fn unlabelled_tree(&mut self, nodes: usize) -> Vec<(usize, usize)> {
        let shape = self.shape(7);
        // The nearer a node is to its parent, the deeper the tree.
        let window = 1 << self.below((usize::BITS - nodes.leading_zeros()) as usize + 1);
        let mut parent = |node: usize| match shape {
            0 => node - 1 - self.below(node.min(window)),
            1 => self.below(node),
            2 => node - 1,
            3 => 0,
            4 => (node - 1) / 2 * 2,
            5 => (node - 1) / 2,
            _ => (node - 1).min(nodes / 2),
        };
        (1..nodes).map(|node| (parent(node), node)).collect()
    }

    #[track_caller]
    fn graph_around_tree(
        &mut self,
        in_tree: usize,
        nodes: usize,
        edges: usize,
    ) -> Vec<(usize, usize)> {
        let pairs = |nodes: usize| nodes * nodes.saturating_sub(1) / 2;
        assert!(edges <= pairs(nodes), "{} nodes cannot have {} different edges", nodes, edges);
        let mut all = self.unlabelled_tree(in_tree);
        let in_tree: HashSet<(usize, usize)> = all.iter().copied().collect();
        let fewest = (0..nodes).find(|&part| pairs(part) >= edges).unwrap_or(nodes);
        let part = [nodes, fewest][self.shape(2)];
        // This shuffles the part's pairs only as far as it must, and stores only those that moved.
        // No pair comes twice, so a nearly complete graph is as quick as any other.
        let (mut moved, mut taken) = (HashMap::new(), 0);
        while all.len() < edges {
            let index = taken + self.below(pairs(part) - taken);
            let first = moved.get(&taken).copied().unwrap_or(taken);
            let pair = moved.insert(index, first).unwrap_or(index);
            // The pairs are numbered round a circle: its neighbours first, then those 2 apart.
            let (from, to) = (pair % part, (pair + pair / part + 1) % part);
            if !in_tree.contains(&(from.min(to), from.max(to))) {
                all.push((from, to));
            }
            taken += 1;
        }
        self.relabel(nodes, all)
    }

    /// Half of the time it keeps the labels, since a path in order is the worst case of some
    /// solutions, such as a disjoint-set union with no balancing.
    fn relabel(&mut self, nodes: usize, mut edges: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
        let mut labels: Vec<usize> = (0..nodes).collect();
        match self.shape(4) {
            0 => {}
            1 => edges.reverse(),
            _ => {
                self.shuffle(&mut labels);
                self.shuffle(&mut edges);
            }
        }
        edges.into_iter().map(|(from, to)| (labels[from], labels[to])).collect()
    }

    fn up_to(&mut self, most: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let mixed = mixed ^ mixed >> 31;
        self.adopt(most.checked_add(1).map_or(mixed, |count| mixed % count), most)
    }
}

#[track_caller]
fn check_range(low: i64, high: i64) {
    assert!(low <= high, "the range {}..={} is empty", low, high);
}

/// The part of `low..=high` that is within `radius` of `centre`.
fn around(centre: i64, radius: i64, low: i64, high: i64) -> (i64, i64) {
    (centre.saturating_sub(radius).max(low), centre.saturating_add(radius).min(high))
}
