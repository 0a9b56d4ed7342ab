//! The `random` snippet's uniform draws and trees. The local judge's tests cover record and replay.

use snippets::random::Random;
use std::collections::{BTreeMap, BTreeSet};

/// SplitMix64's published first outputs for the seed 1234567.
const KNOWN: [u64; 5] = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
];

#[test]
fn the_full_range_gives_the_known_values() {
    let from_zero = [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f];
    for (seed, values) in [(1234567, &KNOWN[..]), (0, &from_zero[..])] {
        let mut random = Random::new(seed);
        for &value in values {
            let above_least = i128::from(random.between(i64::MIN, i64::MAX)) + (1 << 63);
            assert_eq!(above_least, i128::from(value));
        }
    }
}

#[test]
fn a_smaller_range_takes_the_remainder() {
    let mut random = Random::new(1234567);
    assert_eq!(random.below(1000), 317);
    assert_eq!(random.between(-50, 49), -50 + 73);
    assert_eq!(random.below(1), 0);
    assert_eq!(random.below(usize::MAX) as u64, KNOWN[3] % usize::MAX as u64);
    assert_eq!(random.between(-1, i64::MAX) as u64, KNOWN[4] % ((1 << 63) + 1) - 1);
}

#[test]
fn a_range_gives_both_its_ends_and_nothing_beyond() {
    let mut random = Random::new(u64::MAX);
    for (low, high) in [(-3, 3), (7, 7), (i64::MIN, i64::MIN + 2), (i64::MAX - 2, i64::MAX)] {
        let drawn: BTreeSet<i64> = (0..200).map(|_| random.between(low, high)).collect();
        assert_eq!(drawn, (low..=high).collect());
    }
    let drawn: BTreeSet<usize> = (0..200).map(|_| random.below(5)).collect();
    assert_eq!(drawn, (0..5).collect());
}

#[test]
fn adopting_a_choice_keeps_it_and_the_later_draws() {
    let mut random = Random::new(1234567);
    assert_eq!([random.adopt(0, 0), random.adopt(5, 9), random.adopt(9, 9)], [0, 5, 9]);
    assert_eq!(random.below(1000), 317);
}

/// A stored seed must always make the same case.
#[test]
fn a_seed_keeps_its_shuffle() {
    // The known values modulo 2, 3, 4 and 5 are 1, 1, 3 and 1: how far back each item goes.
    let mut letters = *b"abcde";
    Random::new(1234567).shuffle(&mut letters);
    assert_eq!(&letters, b"dcaeb");
}

#[test]
fn every_order_is_equally_likely() {
    let (mut random, mut counts) = (Random::new(1), BTreeMap::new());
    for _ in 0..24_000 {
        let mut items = [0, 1, 2, 3];
        random.shuffle(&mut items);
        *counts.entry(items).or_insert(0.0) += 1.0;
    }
    assert_eq!(counts.len(), 24);
    // With 23 degrees of freedom, a fair shuffle goes over 49.7 once in a thousand seeds.
    let chi_square: f64 = counts.values().map(|count: &f64| (count - 1e3).powi(2) / 1e3).sum();
    assert!(chi_square < 49.7, "{counts:?}");
}

#[test]
fn shuffling_one_item_or_none_draws_nothing() {
    let (mut random, mut one) = (Random::new(1234567), ["alone"]);
    random.shuffle::<String>(&mut []);
    random.shuffle(&mut one);
    assert_eq!((one, random.below(1000)), (["alone"], 317));
}

/// Checks that the edges lead from one root to each node once, and returns the root and the depth.
fn root_and_depth(nodes: usize, edges: &[(usize, usize)]) -> (usize, usize) {
    assert_eq!(edges.len(), nodes - 1);
    let (mut children, mut has_parent) = (vec![Vec::new(); nodes], vec![false; nodes]);
    for &(parent, child) in edges {
        assert!(!has_parent[child], "{child} has two parents");
        has_parent[child] = true;
        children[parent].push(child);
    }
    let root = has_parent.iter().position(|&has| !has).unwrap();
    let (mut pending, mut reached, mut deepest) = (vec![(root, 0)], 0, 0);
    while let Some((node, depth)) = pending.pop() {
        (reached, deepest) = (reached + 1, deepest.max(depth));
        pending.extend(children[node].iter().map(|&child| (child, depth + 1)));
    }
    assert_eq!(reached, nodes);
    (root, deepest)
}

#[test]
fn a_tree_of_no_nodes_or_one_has_no_edges() {
    for seed in 0..20 {
        assert_eq!([0, 1].map(|nodes| Random::new(seed).tree(nodes)), [[], []]);
    }
}

#[test]
fn every_rooted_tree_of_four_nodes_comes_up() {
    let (mut random, mut trees) = (Random::new(2), BTreeSet::new());
    for _ in 0..5000 {
        let edges = random.tree(4);
        root_and_depth(4, &edges);
        trees.insert(BTreeSet::from_iter(edges));
    }
    // Cayley's formula, times the choice of a root.
    assert_eq!(trees.len(), 4 * 4 * 4);
}

#[test]
fn a_few_seeds_give_each_kind_of_tree() {
    let describe = |seed| {
        let (edges, mut children) = (Random::new(seed).tree(1023), [0; 1023]);
        edges.iter().for_each(|&(parent, _)| children[parent] += 1);
        (root_and_depth(1023, &edges).1, *children.iter().max().unwrap())
    };
    let found: Vec<(usize, usize)> = (0..20).map(describe).collect();
    // A path, a star, a caterpillar, a binary tree and a broom.
    for depth_and_degree in [(1022, 1), (1, 1022), (511, 2), (9, 2), (512, 511)] {
        assert!(found.contains(&depth_and_degree), "{depth_and_degree:?} in {found:?}");
    }
    assert!(found.iter().any(|&(depth, degree)| (10..30).contains(&depth) && degree > 2));
}

#[test]
fn a_large_path_may_keep_its_order_or_hide_it() {
    const NODES: usize = 20_000;
    let trees = (0..60).map(|seed| Random::new(seed).tree(NODES));
    let paths = trees.filter(|edges| root_and_depth(NODES, edges).1 == NODES - 1);
    let count_in_order = |edges: Vec<(usize, usize)>| {
        let rising = edges.iter().filter(|(parent, child)| parent < child).count();
        (rising, edges.windows(2).filter(|pair| pair[0].1 == pair[1].0).count())
    };
    let found: Vec<(usize, usize)> = paths.map(count_in_order).collect();
    assert!(found.contains(&(NODES - 1, NODES - 2)), "{found:?}");
    assert!(found.iter().any(|&(rising, chained)| rising < NODES * 3 / 4 && chained < 20));
}

#[test]
#[should_panic(expected = "the range 0..0 is empty")]
fn nothing_is_below_zero() {
    Random::new(1).below(0);
}

#[test]
#[should_panic(expected = "the range 3..=2 is empty")]
fn a_range_cannot_run_backwards() {
    Random::new(1).between(3, 2);
}

#[test]
#[should_panic(expected = "the choice 10 is above 9")]
fn an_adopted_choice_cannot_exceed_the_maximum() {
    Random::new(1).adopt(10, 9);
}
