//! Seeded numbers, arrays, strings, trees and graphs for test generators.
//!
//! Uniform data misses most bugs. So each call, other than `below`, `between`, `pick` and
//! `shuffle`, also chooses a shape, such as a sorted array or a star. The whole input has a
//! scale too: of seven consecutive seeds, one makes every value tiny and one makes every value
//! huge. `value`, `array`, `distinct`, `string` and `intervals` obey the scale.
//!
//! It is SplitMix64, so a seed gives the same bytes on every machine. Under `--stress` it records
//! each number that it draws. The local judge shrinks a failing input by replaying fewer and
//! smaller draws, so write your generator such that smaller draws give a simpler input.
//!
//! # Constraints
//! Take every random choice from one `Random`: only the first one in a program is recorded.
//! For different numbers call `distinct`, as `value` may give one number again and again.
//! A range of n numbers has a modulo bias of up to n / 2^64, which matters only near 10^18.
//!
//! # Panics
//! If no result fits the arguments, as with an empty range or too many edges.
//!
//! # Complexity
//! Time and memory are linear in the result, apart from sorting.
//!
//! # Example
//! ```
//! # use snippets::random;
//! let mut random = random::Random::new(7);
//! let nodes = random.value(1, 1000) as usize;
//! assert_eq!(random.tree(nodes).len(), nodes - 1);
//! assert!(random.array(nodes, -5, 5).iter().all(|weight| weight.abs() <= 5));
//! assert_eq!(random::join(&[3, 1, 2]), "3 1 2");
//! ```

use std::collections::{HashMap, HashSet};
use std::env;
use std::fmt::{Display, Write as _};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

/// How far from an end of its range, or from zero, a number still counts as near.
const NEAR: i64 = 8;

/// A huge value is in the last sixteenth of its range. Three such values up to 10^9 overflow an
/// `i32`, and there is still room for many different ones.
const HUGE_DIVISOR: u64 = 16;

/// After this many draws, the rest of the input is `Scale::Mixed`. Few inputs are so long, and a
/// loop that calls `value` until two results differ might otherwise never end.
const MOST_SCALED_DRAWS: u64 = 1 << 21;

/// Up to this many nodes for each edge, a table of all labels is quicker than a hash map.
const MOST_NODES_PER_EDGE: usize = 8;

/// `propose` takes their square roots in turn. In this order, each mixes well with the next.
const PRIMES: [f64; 8] = [3.0, 2.0, 13.0, 5.0, 11.0, 17.0, 7.0, 19.0];

/// The items with a space between each two, to print as one line.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut line = String::new();
    for item in items {
        write!(line, "{} ", item).expect("cannot format an item");
    }
    line.pop();
    line
}

pub struct Random {
    seed: u64,
    state: u64,
    shapes_chosen: usize,
    draws_made: u64,
    /// Chosen on first use, so a generator that has no use for it records no draw for it.
    scale: Option<Scale>,
    /// The draws to replay. A simpler input never needs more draws, so running out is an error.
    /// The error also ends a retry loop that would otherwise never finish.
    replay: Option<std::vec::IntoIter<u64>>,
    /// Unbuffered, as a generator may exit without dropping anything.
    record: Option<File>,
}

impl Random {
    pub fn new(seed: u64) -> Random {
        static IS_FIRST: AtomicBool = AtomicBool::new(true);
        let mut random = Random {
            seed,
            state: seed,
            shapes_chosen: 0,
            draws_made: 0,
            scale: None,
            replay: None,
            record: None,
        };
        if IS_FIRST.swap(false, Ordering::Relaxed) {
            if let Some(path) = env::var_os("RANDOM_REPLAY") {
                random.replay = Some(read_draws(path.as_ref()).into_iter());
            }
            if let Some(path) = env::var_os("RANDOM_RECORD") {
                let file = File::create(path).expect("cannot write RANDOM_RECORD");
                random.record = Some(file);
            }
        }
        random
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
        let range = Range::new(low, high);
        low.wrapping_add(self.up_to(range.width()) as i64)
    }

    /// Every item is equally likely. Shrinking moves towards the first.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        assert!(!items.is_empty(), "there are no items to pick from");
        &items[self.below(items.len())]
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
        let range = self.allowed(Range::new(low, high));
        self.scaled_value(VALUE_SHAPES, range)
    }

    /// Numbers in `low..=high`: uniform, in a narrow range, consecutive, of a few values, or all
    /// equal. They are often sorted, in either direction.
    #[track_caller]
    pub fn array(&mut self, len: usize, low: i64, high: i64) -> Vec<i64> {
        let range = self.allowed(Range::new(low, high));
        let shape = self.array_shape();
        let order = self.shape(ORDERS);
        let mut items = self.unsorted_array(shape, len, range);
        match order {
            Order::Unsorted => {}
            Order::Rising => items.sort_unstable(),
            Order::Falling => items.sort_unstable_by(|one, other| other.cmp(one)),
        }
        items
    }

    /// Different numbers in `low..=high`: far apart, consecutive, with small gaps, or in a few
    /// clusters. They are often sorted, in either direction.
    #[track_caller]
    pub fn distinct(&mut self, len: usize, low: i64, high: i64) -> Vec<i64> {
        let width = Range::new(low, high).width();
        if len == 0 {
            return Vec::new();
        }
        assert!(
            len as u64 - 1 <= width,
            "the range {}..={} has fewer than {} different numbers",
            low,
            high,
            len
        );
        // Sorted numbers all differ once each is moved one step further than the one before.
        // The first half moves down and the second half up, so the range leaves room for both.
        let most_down = (len / 2) as i64;
        let most_up = ((len - 1) / 2) as i64;
        let range = self.allowed(Range::new(low + most_down, high - most_up));
        let shape = self.array_shape();
        let order = self.shape(ORDERS);
        let mut items = self.unsorted_array(shape, len, range);
        items.sort_unstable();
        for (item, step) in items.iter_mut().zip(-most_down..) {
            *item += step;
        }
        match order {
            Order::Unsorted => self.shuffle(&mut items),
            Order::Rising => {}
            Order::Falling => items.reverse(),
        }
        items
    }

    /// An order of `0..len`: random, the identity, reversed, rotated by one, or one random cycle.
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut items: Vec<usize> = (0..len).collect();
        match self.shape(PERMUTATION_SHAPES) {
            PermutationShape::Uniform => self.shuffle(&mut items),
            PermutationShape::Identity => {}
            PermutationShape::Reversed => items.reverse(),
            PermutationShape::RotatedByOne => items.rotate_left(len.min(1)),
            PermutationShape::OneCycle => {
                // Sattolo's algorithm.
                for last in 1..len {
                    items.swap(last, self.below(last));
                }
            }
        }
        items
    }

    /// Letters of `alphabet`: uniform, of two letters, of uneven frequencies, in runs, periodic,
    /// a palindrome, or one letter throughout, perhaps with a single exception. The first
    /// letters of the alphabet count as tiny, and the last ones as huge.
    #[track_caller]
    pub fn string(&mut self, len: usize, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        assert!(!alphabet.is_empty(), "the alphabet is empty");
        if len == 0 {
            return String::new();
        }
        let range = self.allowed(Range::indices(alphabet.len()));
        let indices = self.letter_indices(len, range);
        let letter = |index: i64| alphabet[index as usize];
        indices.into_iter().map(letter).collect()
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
        let tree_nodes = match self.shape(SKELETONS) {
            Skeleton::Empty => 0,
            Skeleton::Tree => nodes.min(edges.saturating_add(1)),
        };
        self.graph_with_tree(tree_nodes, nodes, edges)
    }

    /// As `graph`, but connected.
    #[track_caller]
    pub fn connected_graph(&mut self, nodes: usize, edges: usize) -> Vec<(usize, usize)> {
        if edges < nodes.saturating_sub(1) {
            panic!("{} edges cannot connect {} nodes", edges, nodes);
        }
        self.graph_with_tree(nodes, nodes, edges)
    }

    /// Pairs with `left <= right < len`: uniform, all short, all long, or with many equal ends.
    /// In a tiny input they are near the start, and in a huge input they are long.
    #[track_caller]
    pub fn intervals(&mut self, count: usize, len: usize) -> Vec<(usize, usize)> {
        if count == 0 {
            return Vec::new();
        }
        assert!(len > 0, "no interval fits in a length of 0");
        let mut len = len;
        let mut shape = self.propose(INTERVAL_SHAPES);
        match self.scale() {
            Scale::Tiny => len = len.min(NEAR as usize),
            Scale::Mixed => {}
            Scale::Huge => shape = IntervalShape::Long,
        }
        let shape = self.adopt_shape(INTERVAL_SHAPES, shape);
        (0..count).map(|_| self.interval(shape, len)).collect()
    }

    /// Sizes of at least 1 that add up to `total`: random, even, or with one large part.
    #[track_caller]
    pub fn split(&mut self, total: usize, parts: usize) -> Vec<usize> {
        assert!(
            parts <= total && (parts > 0 || total == 0),
            "{} cannot be split into {} parts of at least 1",
            total,
            parts
        );
        if parts == 0 {
            return Vec::new();
        }
        let spare = total - parts;
        let mut sizes = vec![1; parts];
        match self.shape(SPLITS) {
            SplitShape::Random => {
                let mut cuts = vec![0, spare];
                cuts.extend((1..parts).map(|_| self.below(spare + 1)));
                cuts.sort_unstable();
                for (size, ends) in sizes.iter_mut().zip(cuts.windows(2)) {
                    *size += ends[1] - ends[0];
                }
            }
            SplitShape::Even => {
                sizes.fill(total / parts);
                for size in &mut sizes[..total % parts] {
                    *size += 1;
                }
            }
            SplitShape::OneLarge => sizes[self.position(parts)] += spare,
        }
        sizes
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
            let written = file.write_all(line.as_bytes());
            written.expect("cannot write RANDOM_RECORD");
        }
        self.draws_made += 1;
        draw
    }
}

/// How large the values of the whole input are.
#[derive(Clone, Copy, PartialEq)]
enum Scale {
    /// Near zero, or near the end of the range that is closer to zero. Many values are equal.
    Tiny,
    /// Each call chooses for itself.
    Mixed,
    /// Near the end of the range that is farther from zero, so sums and products overflow.
    Huge,
}

const SCALES: &[Scale] = &[Scale::Tiny, Scale::Mixed, Scale::Huge];

/// Consecutive seeds go round this list. The steps of the shapes are irrational, so every shape
/// meets every scale.
const SCALE_OF_SEED: &[Scale] = &[
    Scale::Mixed,
    Scale::Mixed,
    Scale::Huge,
    Scale::Mixed,
    Scale::Mixed,
    Scale::Tiny,
    Scale::Mixed,
];

/// How much the values of a tiny or a huge input may differ.
#[derive(Clone, Copy)]
enum Spread {
    Tight,
    Medium,
    Wide,
}

const SPREADS: &[Spread] = &[Spread::Medium, Spread::Tight, Spread::Wide];

// A shape that is listed twice comes twice as often. Shrinking moves towards the start of a list.

#[derive(Clone, Copy)]
enum ValueShape {
    NearZero,
    /// Up to a random power of ten.
    AnyLength,
    Uniform,
    NearLow,
    Low,
    NearHigh,
    High,
}

const VALUE_SHAPES: &[ValueShape] = &[
    ValueShape::NearZero,
    ValueShape::AnyLength,
    ValueShape::Uniform,
    ValueShape::Uniform,
    ValueShape::NearLow,
    ValueShape::Low,
    ValueShape::NearHigh,
    ValueShape::High,
    ValueShape::High,
    ValueShape::High,
];

const ENDS: &[ValueShape] = &[ValueShape::High, ValueShape::Low];

#[derive(Clone, Copy, PartialEq)]
enum ArrayShape {
    Uniform,
    Narrow,
    Consecutive,
    /// Both ends of the range, and one more value.
    FewValues,
    /// Each item has a `ValueShape` of its own.
    Varied,
    AllEqual,
    AllAtOneEnd,
}

const ARRAY_SHAPES: &[ArrayShape] = &[
    ArrayShape::Uniform,
    ArrayShape::Uniform,
    ArrayShape::Narrow,
    ArrayShape::Consecutive,
    ArrayShape::FewValues,
    ArrayShape::Varied,
    ArrayShape::AllEqual,
    ArrayShape::AllAtOneEnd,
];

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Unsorted,
    Rising,
    Falling,
}

const ORDERS: &[Order] = &[Order::Unsorted, Order::Rising, Order::Falling];

#[derive(Clone, Copy, PartialEq)]
enum PermutationShape {
    Uniform,
    Identity,
    Reversed,
    RotatedByOne,
    OneCycle,
}

const PERMUTATION_SHAPES: &[PermutationShape] = &[
    PermutationShape::Uniform,
    PermutationShape::Uniform,
    PermutationShape::Identity,
    PermutationShape::Reversed,
    PermutationShape::RotatedByOne,
    PermutationShape::OneCycle,
];

#[derive(Clone, Copy, PartialEq)]
enum StringShape {
    Uniform,
    TwoLetters,
    /// One letter is common, and each letter after it is rarer than the one before.
    Uneven,
    Runs,
    Palindrome,
    Periodic,
    OneLetter,
    /// One letter throughout, apart from one place.
    OneException,
}

const STRING_SHAPES: &[StringShape] = &[
    StringShape::Uniform,
    StringShape::Uniform,
    StringShape::TwoLetters,
    StringShape::Uneven,
    StringShape::Runs,
    StringShape::Palindrome,
    StringShape::Periodic,
    StringShape::OneLetter,
    StringShape::OneException,
];

#[derive(Clone, Copy, PartialEq)]
enum TreeShape {
    /// Each parent is one of the last few nodes. The fewer they are, the deeper the tree.
    AnyDepth,
    /// Each parent is any earlier node.
    Shallow,
    Path,
    Star,
    /// A path with a leaf at each node.
    Caterpillar,
    Binary,
    /// A path that ends in a star.
    Broom,
}

const TREE_SHAPES: &[TreeShape] = &[
    TreeShape::AnyDepth,
    TreeShape::Shallow,
    TreeShape::Path,
    TreeShape::Star,
    TreeShape::Caterpillar,
    TreeShape::Binary,
    TreeShape::Broom,
];

/// What a graph has before its random edges are added.
#[derive(Clone, Copy, PartialEq)]
enum Skeleton {
    Empty,
    Tree,
}

const SKELETONS: &[Skeleton] = &[Skeleton::Empty, Skeleton::Tree];

/// Where the random edges of a graph go.
#[derive(Clone, Copy, PartialEq)]
enum EdgeShape {
    Anywhere,
    /// Between as few nodes as possible.
    DensePart,
}

const EDGE_SHAPES: &[EdgeShape] = &[EdgeShape::Anywhere, EdgeShape::DensePart];

/// A path in order is the worst case of some solutions, such as a disjoint-set union with no
/// balancing. So half of the trees and graphs keep the labels that they were built with.
#[derive(Clone, Copy, PartialEq)]
enum Labelling {
    KeptAsBuilt,
    EdgesReversed,
    AllShuffled,
}

const LABELLINGS: &[Labelling] = &[
    Labelling::KeptAsBuilt,
    Labelling::EdgesReversed,
    Labelling::AllShuffled,
    Labelling::AllShuffled,
];

#[derive(Clone, Copy, PartialEq)]
enum IntervalShape {
    Uniform,
    Short,
    Long,
    ManyEqualEnds,
}

const INTERVAL_SHAPES: &[IntervalShape] = &[
    IntervalShape::Uniform,
    IntervalShape::Short,
    IntervalShape::Long,
    IntervalShape::ManyEqualEnds,
];

#[derive(Clone, Copy, PartialEq)]
enum SplitShape {
    Random,
    Even,
    OneLarge,
}

const SPLITS: &[SplitShape] = &[SplitShape::Random, SplitShape::Even, SplitShape::OneLarge];

type Edge = (usize, usize);

// How each shape is built.
impl Random {
    fn array_shape(&mut self) -> ArrayShape {
        let mut shape = self.propose(ARRAY_SHAPES);
        // These two reach out from one value, so they could leave the huge part of the range.
        let reaches_out = shape == ArrayShape::Narrow || shape == ArrayShape::Consecutive;
        if reaches_out && self.scale() == Scale::Huge {
            shape = ArrayShape::Uniform;
        }
        self.adopt_shape(ARRAY_SHAPES, shape)
    }

    fn unsorted_array(&mut self, shape: ArrayShape, len: usize, range: Range) -> Vec<i64> {
        let part = self.scaled_part(range);
        match shape {
            ArrayShape::Uniform => self.numbers(len, part, range),
            ArrayShape::Narrow => {
                let centre = self.scaled_value(VALUE_SHAPES, range);
                let narrow = range.around(centre, NEAR);
                self.numbers(len, narrow, narrow)
            }
            ArrayShape::Consecutive => {
                let centre = self.scaled_value(VALUE_SHAPES, range);
                let Range { low, high } = range.around(centre, len as i64);
                let mut items: Vec<i64> = (low..=high).rev().cycle().take(len).collect();
                self.shuffle(&mut items);
                items
            }
            ArrayShape::FewValues => {
                let low = self.number(Range::only(part.low), range);
                let high = self.number(Range::only(part.high), range);
                let few = [low, high, self.scaled_value(VALUE_SHAPES, range)];
                (0..len).map(|_| *self.pick(&few)).collect()
            }
            ArrayShape::Varied => {
                let item = |_| self.scaled_value(VALUE_SHAPES, range);
                (0..len).map(item).collect()
            }
            ArrayShape::AllEqual => vec![self.scaled_value(VALUE_SHAPES, range); len],
            ArrayShape::AllAtOneEnd => vec![self.scaled_value(ENDS, range); len],
        }
    }

    /// A number that has one of the `shapes`, unless the input is tiny or huge.
    fn scaled_value(&mut self, shapes: &[ValueShape], range: Range) -> i64 {
        // Every scale proposes a shape, so that the later calls take the same primes.
        let shape = self.propose(shapes);
        let part = match self.scale() {
            Scale::Mixed => self.shaped_part(shape, range),
            Scale::Tiny | Scale::Huge => self.scaled_part(range),
        };
        self.number(part, range)
    }

    /// An index below `len`, often at or near an end. It is no value, so it ignores the scale.
    fn position(&mut self, len: usize) -> usize {
        let range = Range::indices(len);
        let shape = self.propose(VALUE_SHAPES);
        let part = self.shaped_part(shape, range);
        self.number(part, range) as usize
    }

    fn shaped_part(&mut self, shape: ValueShape, range: Range) -> Range {
        match shape {
            ValueShape::NearZero => range.around(range.simplest(), NEAR),
            ValueShape::AnyLength => {
                let digits = range.farthest().unsigned_abs().to_string().len();
                let power = self.roll(digits as u64 - 1) as u32;
                range.around(range.simplest(), 10i64.pow(power))
            }
            ValueShape::Uniform => range,
            ValueShape::NearLow => range.around(range.low, NEAR),
            ValueShape::Low => Range::only(range.low),
            ValueShape::NearHigh => range.around(range.high, NEAR),
            ValueShape::High => Range::only(range.high),
        }
    }

    /// The letters of a string that is not empty, each as its index in the alphabet.
    fn letter_indices(&mut self, len: usize, range: Range) -> Vec<i64> {
        let part = self.scaled_part(range);
        match self.shape(STRING_SHAPES) {
            StringShape::Uniform => self.numbers(len, part, range),
            StringShape::TwoLetters => self.numbers(len, part.around(part.low, 1), range),
            StringShape::Uneven => self.uneven_letters(len, part, range),
            StringShape::Runs => self.runs_of_letters(len, part, range),
            StringShape::Palindrome => {
                let mut letters = self.numbers(len - len / 2, part, range);
                for index in (0..len / 2).rev() {
                    letters.push(letters[index]);
                }
                letters
            }
            StringShape::Periodic => {
                let period = 2 + self.below(NEAR as usize);
                let start = self.numbers(period, part, range);
                start.into_iter().cycle().take(len).collect()
            }
            StringShape::OneLetter => vec![self.number(part, range); len],
            StringShape::OneException => {
                let mut letters = vec![self.number(part, range); len];
                let position = self.position(len);
                letters[position] = self.number(part, range);
                letters
            }
        }
    }

    fn uneven_letters(&mut self, len: usize, part: Range, range: Range) -> Vec<i64> {
        let common = self.roll_in(part);
        // The lower of two, as a high rarity gives nearly the same as `StringShape::OneException`.
        let rarity = self.roll_rarity(len).min(self.roll_rarity(len));
        let mut letters = Vec::with_capacity(len);
        for _ in 0..len {
            let mut letter = common;
            while self.one_in(rarity) {
                letter = part.next_in_circle(letter);
            }
            letters.push(self.number(Range::only(letter), range));
        }
        letters
    }

    fn runs_of_letters(&mut self, len: usize, part: Range, range: Range) -> Vec<i64> {
        let mut letter = self.roll_in(part);
        let rarity = self.roll_rarity(len);
        let mut letters = Vec::with_capacity(len);
        for _ in 0..len {
            letters.push(self.number(Range::only(letter), range));
            if self.one_in(rarity) {
                letter = self.roll_in(part);
            }
        }
        letters
    }

    fn interval(&mut self, shape: IntervalShape, len: usize) -> (usize, usize) {
        let near = len.min(NEAR as usize);
        let one = match shape {
            IntervalShape::Uniform | IntervalShape::Short => self.below(len),
            IntervalShape::Long => self.below(near),
            IntervalShape::ManyEqualEnds => self.position(len),
        };
        let other = match shape {
            IntervalShape::Uniform | IntervalShape::ManyEqualEnds => self.below(len),
            IntervalShape::Short => one + self.below(near.min(len - one)),
            IntervalShape::Long => len - 1 - self.below(near),
        };
        (one.min(other), one.max(other))
    }

    /// Each node comes after its parent.
    fn unlabelled_tree(&mut self, nodes: usize) -> Vec<Edge> {
        let shape = self.shape(TREE_SHAPES);
        let window = 1 << self.below(bit_length(nodes) + 1);
        let mut parent = |node: usize| match shape {
            TreeShape::AnyDepth => node - 1 - self.below(node.min(window)),
            TreeShape::Shallow => self.below(node),
            TreeShape::Path => node - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar => (node - 1) / 2 * 2,
            TreeShape::Binary => (node - 1) / 2,
            TreeShape::Broom => (node - 1).min(nodes / 2),
        };
        (1..nodes).map(|node| (parent(node), node)).collect()
    }

    #[track_caller]
    fn graph_with_tree(&mut self, tree_nodes: usize, nodes: usize, edges: usize) -> Vec<Edge> {
        if edges > pairs(nodes) {
            panic!("{} nodes cannot have {} different edges", nodes, edges);
        }
        let mut all = self.unlabelled_tree(tree_nodes);
        let in_tree: HashSet<Edge> = all.iter().copied().collect();
        let is_enough = |part: &usize| pairs(*part) >= edges;
        let part = match self.shape(EDGE_SHAPES) {
            EdgeShape::Anywhere => nodes,
            EdgeShape::DensePart => (0..nodes).find(is_enough).unwrap_or(nodes),
        };
        // No pair comes twice, so a nearly complete graph is as quick as any other.
        let mut unused_pairs = Deck::new(pairs(part));
        while all.len() < edges {
            let pair = unused_pairs.deal(self);
            // The pairs are numbered round a circle: its neighbours first, then those 2 apart.
            let from = pair % part;
            let distance = pair / part + 1;
            let to = (from + distance) % part;
            if !in_tree.contains(&(from.min(to), from.max(to))) {
                all.push((from, to));
            }
        }
        self.relabel(nodes, all)
    }

    fn relabel(&mut self, nodes: usize, mut edges: Vec<Edge>) -> Vec<Edge> {
        match self.shape(LABELLINGS) {
            Labelling::KeptAsBuilt => {}
            Labelling::EdgesReversed => edges.reverse(),
            Labelling::AllShuffled => {
                self.shuffle_labels(nodes, &mut edges);
                self.shuffle(&mut edges);
            }
        }
        edges
    }

    fn shuffle_labels(&mut self, nodes: usize, edges: &mut [Edge]) {
        if nodes <= MOST_NODES_PER_EDGE * edges.len() {
            let mut labels: Vec<usize> = (0..nodes).collect();
            self.shuffle(&mut labels);
            for edge in edges {
                *edge = (labels[edge.0], labels[edge.1]);
            }
        } else {
            // There may be far more nodes than edges, so only a node with an edge gets a label.
            let mut unused = Deck::new(nodes);
            let mut labels = HashMap::new();
            let mut label = |node| *labels.entry(node).or_insert_with(|| unused.deal(self));
            for edge in edges {
                *edge = (label(edge.0), label(edge.1));
            }
        }
    }
}

// How choices are made. A draw is recorded and can shrink. A roll is not recorded, so it may only
// decide which draws are made, and never what a draw means.
impl Random {
    fn scale(&mut self) -> Scale {
        if self.draws_made > MOST_SCALED_DRAWS {
            return Scale::Mixed;
        }
        if let Some(scale) = self.scale {
            return scale;
        }
        let turn = self.seed % SCALE_OF_SEED.len() as u64;
        let scale = self.adopt_shape(SCALES, SCALE_OF_SEED[turn as usize]);
        self.scale = Some(scale);
        scale
    }

    /// The numbers that a draw can stand for. A tiny input has few, so shrinking the scale makes
    /// every value small at once. A huge input has them all, so each value can shrink alone.
    fn allowed(&mut self, range: Range) -> Range {
        match self.scale() {
            Scale::Tiny => range.around(range.simplest(), NEAR),
            Scale::Mixed | Scale::Huge => range,
        }
    }

    /// The part of the range that this input takes its values from.
    fn scaled_part(&mut self, range: Range) -> Range {
        let round = self.seed / SCALE_OF_SEED.len() as u64;
        let spread = SPREADS[(round % SPREADS.len() as u64) as usize];
        let widest = (range.width() / HUGE_DIVISOR) as i64;
        match (self.scale(), spread) {
            (Scale::Tiny, Spread::Tight) => range.around(range.simplest(), 1),
            (Scale::Tiny, Spread::Medium) => range.around(range.simplest(), NEAR / 2),
            (Scale::Tiny, Spread::Wide) => range.around(range.simplest(), NEAR),
            (Scale::Mixed, _) => range,
            (Scale::Huge, Spread::Tight) => Range::only(range.farthest()),
            (Scale::Huge, Spread::Medium) => range.around(range.farthest(), widest.min(NEAR)),
            (Scale::Huge, Spread::Wide) => range.around(range.farthest(), widest),
        }
    }

    fn shape<T: Copy + PartialEq>(&mut self, shapes: &[T]) -> T {
        let shape = self.propose(shapes);
        self.adopt_shape(shapes, shape)
    }

    /// Rolls a shape. A run has time for few large inputs, and independent rolls would miss some
    /// shapes. So the first choices are the seed times an irrational number, modulo 1, which
    /// spreads consecutive seeds evenly over the shapes and over their combinations.
    fn propose<T: Copy>(&mut self, shapes: &[T]) -> T {
        let count = shapes.len() as u64;
        let index = match PRIMES.get(self.shapes_chosen) {
            Some(prime) => {
                let step = prime.sqrt().fract() * u64::MAX as f64;
                self.seed.wrapping_mul(step as u64) / (u64::MAX / count + 1)
            }
            None => self.roll(count - 1),
        };
        self.shapes_chosen += 1;
        shapes[index as usize]
    }

    fn adopt_shape<T: Copy + PartialEq>(&mut self, shapes: &[T], shape: T) -> T {
        let index = shapes.iter().take_while(|&&other| other != shape).count();
        let draw = self.adopt(index as u64, shapes.len() as u64 - 1);
        shapes[draw as usize]
    }

    /// A uniform number of `part`. It is recorded as one draw from the whole `range`, so it can
    /// shrink to a number outside the part.
    fn number(&mut self, part: Range, range: Range) -> i64 {
        let choice = self.roll_in(part);
        let draw = self.adopt(range.draw_of(choice), range.width());
        range.number_of(draw)
    }

    fn numbers(&mut self, len: usize, part: Range, range: Range) -> Vec<i64> {
        (0..len).map(|_| self.number(part, range)).collect()
    }

    fn up_to(&mut self, most: u64) -> u64 {
        let choice = self.roll(most);
        self.adopt(choice, most)
    }

    /// A power of two from 2 to about `len / 2`, so that an event with a chance of one in this
    /// number may be frequent, or come only a few times in `len` tries.
    fn roll_rarity(&mut self, len: usize) -> u64 {
        let most_doublings = bit_length(len / 8) as u64;
        2 << self.roll(most_doublings)
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.roll(count - 1) == 0
    }

    fn roll_in(&mut self, range: Range) -> i64 {
        range.low.wrapping_add(self.roll(range.width()) as i64)
    }

    /// One step of SplitMix64, brought into `0..=most`.
    fn roll(&mut self, most: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let mixed = mixed ^ mixed >> 31;
        match most.checked_add(1) {
            Some(count) => mixed % count,
            None => mixed,
        }
    }
}

/// `low..=high`, which is never empty.
#[derive(Clone, Copy)]
struct Range {
    low: i64,
    high: i64,
}

impl Range {
    #[track_caller]
    fn new(low: i64, high: i64) -> Range {
        assert!(low <= high, "the range {}..={} is empty", low, high);
        Range { low, high }
    }

    fn only(number: i64) -> Range {
        Range::new(number, number)
    }

    fn indices(len: usize) -> Range {
        let last = (len as u64 - 1).min(i64::MAX as u64);
        Range::new(0, last as i64)
    }

    fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    /// The number that is closest to zero.
    fn simplest(self) -> i64 {
        0.clamp(self.low, self.high)
    }

    /// The end that is farther from zero, or the high end if both are equally far.
    fn farthest(self) -> i64 {
        if self.low.unsigned_abs() > self.high.unsigned_abs() {
            return self.low;
        }
        self.high
    }

    /// The part that is within `radius` of `centre`.
    fn around(self, centre: i64, radius: i64) -> Range {
        let low = centre.saturating_sub(radius).max(self.low);
        let high = centre.saturating_add(radius).min(self.high);
        Range { low, high }
    }

    fn next_in_circle(self, number: i64) -> i64 {
        if number == self.high {
            return self.low;
        }
        number + 1
    }

    /// A smaller draw stands for a shorter number: 0, 1, 2 and so on, and then -1, -2.
    fn number_of(self, draw: u64) -> i64 {
        let simplest = self.simplest();
        let above = self.high.abs_diff(simplest);
        if draw <= above {
            simplest + draw as i64
        } else {
            simplest.wrapping_sub((draw - above) as i64)
        }
    }

    /// The inverse of `number_of`.
    fn draw_of(self, number: i64) -> u64 {
        let simplest = self.simplest();
        if number >= simplest {
            number.abs_diff(simplest)
        } else {
            self.high.abs_diff(simplest) + simplest.abs_diff(number)
        }
    }
}

/// Deals the numbers `0..len` in a random order. It shuffles only as far as it must, and stores
/// only the numbers that moved.
struct Deck {
    len: usize,
    dealt: usize,
    moved: HashMap<usize, usize>,
}

impl Deck {
    fn new(len: usize) -> Deck {
        let dealt = 0;
        let moved = HashMap::new();
        Deck { len, dealt, moved }
    }

    fn deal(&mut self, random: &mut Random) -> usize {
        let index = self.dealt + random.below(self.len - self.dealt);
        let top = self.moved.get(&self.dealt).copied().unwrap_or(self.dealt);
        self.dealt += 1;
        self.moved.insert(index, top).unwrap_or(index)
    }
}

/// How many pairs of different nodes there are, or `usize::MAX` if there are more.
fn pairs(nodes: usize) -> usize {
    let count = nodes as u128 * nodes.saturating_sub(1) as u128 / 2;
    count.min(usize::MAX as u128) as usize
}

fn bit_length(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

fn read_draws(path: &Path) -> Vec<u64> {
    let text = fs::read_to_string(path).expect("cannot read RANDOM_REPLAY");
    let draws: Result<Vec<u64>, _> = text.lines().map(str::parse).collect();
    draws.expect("RANDOM_REPLAY must have one number on each line")
}
