//! The `random` snippet's uniform draws and trees, what it records, and its formatting.

use snippets::random::{self, Random};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::{env, fs};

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

#[test]
fn picking_is_one_uniform_draw() {
    let items: Vec<usize> = (5000..6000).collect();
    let mut random = Random::new(1234567);
    assert_eq!(random.pick(&items), &5317);
    assert_eq!(random.pick(&["no", "yes"]), &"yes");
}

#[test]
#[should_panic(expected = "there are no items to pick from")]
fn nothing_can_be_picked_from_no_items() {
    Random::new(1).pick::<u8>(&[]);
}

#[test]
fn joining_puts_one_space_between_items_and_none_at_the_ends() {
    let numbers = vec![-1, 0, 25];
    assert_eq!(random::join(&numbers), "-1 0 25");
    assert_eq!(random::join(numbers.iter().map(|number| number + 1)), "0 1 26");
    assert_eq!(random::join("é球".chars()), "é 球");
    assert_eq!(random::join(["", "a", ""]), " a ");
    assert_eq!(random::join([7]), "7");
    assert_eq!(random::join(0..0), "");
}

#[test]
fn choosing_the_scale_leaves_the_later_draws_alone() {
    let mut random = Random::new(1234567);
    // This chooses the scale, and takes one step for its number.
    random.value(5, 5);
    assert_eq!(random.below(1000) as u64, KNOWN[1] % 1000);
}

const BILLION: i64 = 1_000_000_000;

/// A generator, the test that it belongs to, and the seed that it gets.
#[derive(Clone, Copy)]
struct Generator {
    test: &'static str,
    make: fn(&mut Random) -> String,
    seed: u64,
}

struct Recording {
    input: String,
    draws: Vec<u64>,
    bounds: Vec<u64>,
}

impl Generator {
    /// Only the first `Random` of a process records. So the test runs again in a new
    /// process, in which its first call of this function makes the input and exits.
    fn run(self, replay: Option<&[u64]>) -> Recording {
        if let Some(path) = env::var_os("GENERATOR_OUTPUT") {
            let seed = env::var("GENERATOR_SEED").unwrap().parse().unwrap();
            fs::write(path, (self.make)(&mut Random::new(seed))).unwrap();
            process::exit(0);
        }
        let name = format!("{}-{}", self.test, process::id());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();

        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", self.test]);
        command.env("GENERATOR_SEED", self.seed.to_string());
        command.env("GENERATOR_OUTPUT", folder.join("input"));
        command.env("RANDOM_RECORD", folder.join("record"));
        if let Some(draws) = replay {
            let lines: String = draws.iter().map(|draw| draw.to_string() + "\n").collect();
            fs::write(folder.join("replay"), lines).unwrap();
            command.env("RANDOM_REPLAY", folder.join("replay"));
        }
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));

        let input = fs::read_to_string(folder.join("input")).unwrap();
        let record = fs::read_to_string(folder.join("record")).unwrap();
        fs::remove_dir_all(folder).unwrap();
        let parse = |line: &str| -> (u64, u64) {
            let (draw, bound) = line.split_once(' ').unwrap();
            (draw.parse().unwrap(), bound.parse().unwrap())
        };
        let (draws, bounds) = record.lines().map(parse).unzip();
        Recording { input, draws, bounds }
    }
}

#[test]
fn the_uniform_calls_record_only_their_own_draws() {
    let test = "the_uniform_calls_record_only_their_own_draws";
    let make = |random: &mut Random| {
        random.below(1000);
        random.between(-50, 49);
        random.adopt(4, 9);
        random.shuffle(&mut [0; 3]);
        String::new()
    };
    let recording = Generator { test, make, seed: 1234567 }.run(None);
    assert_eq!(recording.draws, [317, 73, 4, 1, 1]);
    assert_eq!(recording.bounds, [999, 99, 9, 1, 2]);
}

fn every_shaped_call(random: &mut Random) -> String {
    let lines = [
        random.value(-BILLION, BILLION).to_string(),
        random::join(random.array(6, -BILLION, 50)),
        random::join(random.distinct(4, 1, BILLION)),
        random.string(12, "abcdefghijklmnopqrstuvwxyz"),
        format!("{:?}", random.intervals(2, 100)),
        format!("{:?}", random.graph(1000, 3)),
        random::join(random.split(20, 3)),
    ];
    lines.join("\n")
}

#[test]
fn the_draws_alone_decide_the_input() {
    let test = "the_draws_alone_decide_the_input";
    for seed in 0..63 {
        let recording = Generator { test, make: every_shaped_call, seed }.run(None);
        let other = Generator { test, make: every_shaped_call, seed: seed + 1 };
        let replayed = other.run(Some(&recording.draws));
        assert_eq!(replayed.input, recording.input);
        assert_eq!(replayed.draws, recording.draws);
    }
}

#[test]
fn draws_of_zero_give_the_simplest_input() {
    let test = "draws_of_zero_give_the_simplest_input";
    let simplest = [
        "0",
        "0 0 0 0 0 0",
        "1 2 3 4",
        "aaaaaaaaaaaa",
        "[(0, 0), (0, 0)]",
        "[(0, 1), (1, 2), (2, 3)]",
        "1 1 18",
    ];
    let recording = Generator { test, make: every_shaped_call, seed: 1 }.run(Some(&[0; 100]));
    assert_eq!(recording.input, simplest.join("\n"));
}

/// The shrinker looks for a list's length in the first two draws, so a value must be one draw.
#[test]
fn the_scale_is_one_draw_and_each_huge_value_shrinks_alone() {
    let test = "the_scale_is_one_draw_and_each_huge_value_shrinks_alone";
    let make = |random: &mut Random| random::join((0..3).map(|_| random.value(0, BILLION)));
    let generator = Generator { test, make, seed: 9 };
    let top = BILLION as u64;
    assert_eq!(generator.run(None).draws, [2, top, top, top]);
    assert_eq!(generator.run(Some(&[2, 0, top, 77])).input, "0 1000000000 77");
    assert_eq!(generator.run(Some(&[1, 0, top, 77])).input, "0 1000000000 77");
    assert_eq!(generator.run(Some(&[0, 0, top, 77])).input, "0 8 8");
}

/// A problem holds a copy, which `cargo fmt` would change if its own settings disagreed.
#[test]
fn default_rustfmt_leaves_the_snippet_as_it_is() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("default-rustfmt");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("rustfmt.toml"), "").unwrap();
    fs::write(folder.join("random.rs"), include_str!("../random.rs")).unwrap();
    let version = Command::new("rustfmt").arg("--version").output();
    if !version.map_or(false, |output| output.status.success()) {
        assert!(env::var_os("CI").is_none(), "CI needs rustfmt");
        // The test runner hides only what `eprintln!` prints.
        io::stderr().write_all(b"\nskipped for lack of rustfmt\n").unwrap();
        return;
    }
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--check", "--edition", "2021"]).arg(folder.join("random.rs"));
    let output = rustfmt.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
