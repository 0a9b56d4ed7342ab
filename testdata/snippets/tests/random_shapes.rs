//! Each call of the `random` snippet keeps its promise, and soon gives each of its hard shapes.

use snippets::random::Random;
use std::collections::BTreeSet;
use std::panic;

/// A stress run has time for about this many inputs of the largest size.
const FEW_SEEDS: u64 = 30;

/// Runs of seeds start at these, as a stress run may start anywhere.
const FIRST_SEEDS: [u64; 4] = [0, 199_001, 987_654_321, 10u64.pow(18)];

const BILLION: i64 = 1_000_000_000;

type Shape<'a, T> = (&'a str, &'a dyn Fn(&[T]) -> bool);

/// Wherever a run of consecutive seeds starts, it must show every shape.
#[track_caller]
fn assert_shapes<T>(make: impl Fn(&mut Random) -> Vec<T>, shapes: &[Shape<T>]) {
    for first in FIRST_SEEDS {
        let made: Vec<Vec<T>> =
            (first..first + FEW_SEEDS).map(|seed| make(&mut Random::new(seed))).collect();
        for (name, fits) in shapes {
            assert!(made.iter().any(|items| fits(items)), "none is {name}, from seed {first}");
        }
    }
}

fn distinct<T: Ord>(items: &[T]) -> usize {
    BTreeSet::from_iter(items).len()
}

fn is_sorted<T: Ord>(items: &[T]) -> bool {
    items.windows(2).all(|pair| pair[0] <= pair[1])
}

#[test]
fn values_and_arrays_stay_in_any_range() {
    let ends = [i64::MIN, i64::MIN + 1, -20, -1, 0, 1, 3, 1000, i64::MAX - 1, i64::MAX];
    for seed in 0..40 {
        let mut random = Random::new(seed);
        for (index, &low) in ends.iter().enumerate() {
            for &high in &ends[index..] {
                let len = random.below(12);
                let mut items = random.array(len, low, high);
                assert_eq!(items.len(), len);
                items.push(random.value(low, high));
                assert!(items.iter().all(|item| (low..=high).contains(item)), "{items:?}");
            }
        }
    }
    let drawn: BTreeSet<i64> = (0..2000).map(|seed| Random::new(seed).value(-30, 40)).collect();
    assert_eq!(drawn, (-30..=40).collect());
}

#[test]
fn values_reach_the_ends_and_zero() {
    assert_shapes::<i64>(
        |random| vec![random.value(-1_000_000, 1_000_000)],
        &[
            ("the least", &|value| value[0] == -1_000_000),
            ("the greatest", &|value| value[0] == 1_000_000),
            ("near zero", &|value| value[0].abs() < 10),
            ("in the middle", &|value| (1000..990_000).contains(&value[0].abs())),
        ],
    );
}

#[test]
fn arrays_have_ties_ends_and_order() {
    let is_varied = |items: &[i64]| distinct(items) > 50;
    assert_shapes(
        |random| random.array(200, 1, 1_000_000),
        &[
            ("all the greatest", &|items| *items == [1_000_000; 200]),
            ("of a few values", &|items| (2..=3).contains(&distinct(items))),
            ("rising", &|items| is_varied(items) && is_sorted(items)),
            ("falling", &|items| is_varied(items) && items.windows(2).all(|it| it[0] >= it[1])),
            ("in no order", &|items| is_varied(items) && !is_sorted(&items[..9])),
        ],
    );
}

#[test]
fn a_permutation_has_each_item_once() {
    for (seed, len) in (0..200).zip((0..7).cycle()) {
        let mut items = Random::new(seed).permutation(len);
        items.sort_unstable();
        assert!(items.into_iter().eq(0..len));
    }
    let cycle = |items: &[usize]| {
        1 + std::iter::successors(Some(items[0]), |&at| Some(items[at]))
            .take_while(|&at| at != 0)
            .count()
    };
    assert_shapes(
        |random| random.permutation(100),
        &[
            ("the identity", &|items| is_sorted(items)),
            ("reversed", &|items| items.iter().copied().eq((0..100).rev())),
            ("a random cycle", &|items| cycle(items) == 100 && !is_sorted(&items[..9])),
        ],
    );
}

#[test]
fn a_string_keeps_to_its_alphabet() {
    for (seed, len) in (0..200).zip((0..7).cycle()) {
        let text = Random::new(seed).string(len, "aé球");
        assert!(text.chars().count() == len && text.chars().all(|it| "aé球".contains(it)));
    }
    let has_period = |text: &[u8], period: usize| text[period..] == text[..text.len() - period];
    assert_shapes(
        |random| random.string(100, "abcdefgh").into_bytes(),
        &[
            ("one letter", &|text| has_period(text, 1)),
            ("periodic", &|text| distinct(text) > 1 && (2..10).any(|it| has_period(text, it))),
            ("a palindrome", &|text| distinct(text) == 8 && text.iter().eq(text.iter().rev())),
            ("uniform", &|text| distinct(text) == 8 && text[..9] != text[91..]),
        ],
    );
}

/// Checks that there is no loop or repeated edge, and counts the components.
fn components(nodes: usize, edges: &[(usize, usize)]) -> usize {
    let pairs: Vec<_> =
        edges.iter().map(|&(one, other)| (one.min(other), one.max(other))).collect();
    assert!(pairs.iter().all(|(one, other)| one < other) && distinct(&pairs) == edges.len());
    let mut colours: Vec<usize> = (0..nodes).collect();
    for (one, other) in pairs {
        let (old, new) = (colours[one], colours[other]);
        colours.iter_mut().filter(|colour| **colour == old).for_each(|colour| *colour = new);
    }
    distinct(&colours)
}

#[test]
fn a_graph_may_have_any_number_of_edges() {
    for (seed, nodes) in (0..300).zip((0..9usize).cycle()) {
        for count in 0..=nodes * nodes.saturating_sub(1) / 2 {
            let edges = Random::new(seed).graph(nodes, count);
            assert!(edges.len() == count && components(nodes, &edges) <= nodes);
            if count + 1 >= nodes {
                let edges = Random::new(seed).connected_graph(nodes, count);
                assert_eq!((edges.len(), components(nodes, &edges)), (count, nodes.min(1)));
            }
        }
    }
    let complete = Random::new(1).graph(300, 44_850);
    assert_eq!((complete.len(), components(300, &complete)), (44_850, 1));
}

#[test]
fn graphs_have_hubs_and_dense_parts() {
    let degrees = |edges: Vec<(usize, usize)>| {
        let mut degrees = vec![0; 200];
        edges.iter().flat_map(|&(from, to)| [from, to]).for_each(|node| degrees[node] += 1);
        degrees
    };
    assert_shapes(
        |random| degrees(random.graph(200, 300)),
        &[
            ("a clique", &|degrees| degrees.iter().filter(|&&it| it == 24).count() == 25),
            ("sparse", &|degrees| degrees.iter().all(|&it| it < 12)),
        ],
    );
    assert_shapes(
        |random| degrees(random.connected_graph(200, 300)),
        &[("a star", &|degrees| degrees.contains(&199))],
    );
}

#[test]
fn intervals_fit_and_may_all_be_long_or_short() {
    for (seed, len) in (0..200).zip((1..12).cycle()) {
        let all = Random::new(seed).intervals(9, len);
        assert!(
            all.len() == 9 && all.iter().all(|&(left, right)| left <= right && right < len)
        );
    }
    assert_shapes(
        |random| Vec::from_iter(random.intervals(50, 1000).iter().map(|it| it.1 - it.0)),
        &[
            ("all long", &|lengths| lengths.iter().all(|&it| it > 900)),
            ("all short", &|lengths| lengths.iter().all(|&it| it < 10)),
            ("varied", &|lengths| distinct(lengths) > 40),
        ],
    );
}

#[test]
fn the_parts_of_a_split_add_up() {
    for (seed, total) in (0..200).zip((0..11).cycle()) {
        for count in total.min(1)..=total {
            let parts = Random::new(seed).split(total, count);
            assert_eq!((parts.len(), parts.iter().sum()), (count, total));
            assert!(!parts.contains(&0));
        }
    }
    assert_shapes(
        |random| random.split(1003, 10),
        &[
            ("even", &|parts| parts.iter().all(|part| [100, 101].contains(part))),
            ("one large part", &|parts| parts.contains(&994)),
            ("varied", &|parts| distinct(parts) > 5),
        ],
    );
}

#[test]
fn impossible_arguments_panic_with_the_reason() {
    type Call = fn(&mut Random) -> usize;
    let calls: [(Call, &str); 10] = [
        (|it| it.value(2, 1) as usize, "the range 2..=1 is empty"),
        (|it| it.array(0, 2, 1).len(), "the range 2..=1 is empty"),
        (|it| it.distinct(0, 2, 1).len(), "the range 2..=1 is empty"),
        (|it| it.distinct(4, -1, 1).len(), "-1..=1 has fewer than 4 different numbers"),
        (|it| it.string(1, "").len(), "the alphabet is empty"),
        (|it| it.graph(3, 4).len(), "3 nodes cannot have 4 different edges"),
        (|it| it.connected_graph(3, 1).len(), "1 edges cannot connect 3 nodes"),
        (|it| it.intervals(1, 0).len(), "no interval fits"),
        (|it| it.split(2, 3).len(), "2 cannot be split into 3 parts"),
        (|it| it.split(2, 0).len(), "2 cannot be split into 0 parts"),
    ];
    for (call, reason) in calls {
        let said = panic::catch_unwind(|| call(&mut Random::new(1))).unwrap_err();
        let text = said.downcast_ref::<String>().map(String::as_str);
        assert!(text.or(said.downcast_ref().copied()).unwrap().contains(reason), "{reason}");
    }
}

/// The values of an input that makes many calls.
fn many_values(random: &mut Random, low: i64, high: i64) -> Vec<i64> {
    let mut values: Vec<i64> = (0..8).map(|_| random.value(low, high)).collect();
    for _ in 0..8 {
        values.extend(random.array(10, low, high));
        values.extend(random.distinct(3, low, high));
    }
    values
}

fn are_all_within(values: &[i64], radius: i64, centre: i64) -> bool {
    values.iter().all(|value| value.abs_diff(centre) <= radius as u64)
}

fn is_tiny(seed: u64) -> bool {
    are_all_within(&many_values(&mut Random::new(seed), 0, BILLION), 10, 0)
}

fn is_huge(seed: u64) -> bool {
    are_all_within(&many_values(&mut Random::new(seed), 0, BILLION), BILLION / 10, BILLION)
}

/// A stress run gives one size consecutive seeds, and the next size seeds that are 1,000 higher.
#[test]
fn of_seven_seeds_one_is_tiny_and_one_is_huge() {
    for first in FIRST_SEEDS.iter().flat_map(|&first| first..first + 21) {
        for step in [1, 1000] {
            let seeds = (0..7).map(|index| first + index * step);
            assert_eq!(seeds.clone().filter(|&seed| is_tiny(seed)).count(), 1, "from {first}");
            assert_eq!(seeds.filter(|&seed| is_huge(seed)).count(), 1, "from {first}");
        }
    }
}

#[test]
fn tiny_is_towards_zero_and_huge_is_away_from_it() {
    // Each range, then its tiny end and its huge end.
    let ranges = [
        (1, BILLION, 1, BILLION),
        (-BILLION, BILLION, 0, BILLION),
        (-BILLION, -1, -1, -BILLION),
        (500, 600, 500, 600),
        (-i64::MAX, i64::MAX, 0, i64::MAX),
    ];
    for (low, high, tiny, huge) in ranges {
        let tenth = (high.abs_diff(low) / 10) as i64;
        for seed in 0..100 {
            let values = many_values(&mut Random::new(seed), low, high);
            assert_eq!(are_all_within(&values, 10, tiny), is_tiny(seed), "{values:?}");
            assert_eq!(are_all_within(&values, tenth, huge), is_huge(seed), "{values:?}");
        }
    }
}

#[test]
fn tiny_and_huge_inputs_may_be_tight_or_varied() {
    let is_large = |values: &[i64]| are_all_within(values, BILLION / 10, BILLION);
    assert_shapes(
        |random| (0..50).map(|_| random.value(0, BILLION)).collect(),
        &[
            ("of zeros and ones", &|values| are_all_within(values, 1, 0)),
            ("of many digits", &|values| are_all_within(values, 9, 0) && distinct(values) > 7),
            ("all the greatest", &|values| *values == [BILLION; 50]),
            ("large and varied", &|values| is_large(values) && distinct(values) > 40),
        ],
    );
}

#[test]
fn strings_and_intervals_obey_the_scale() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let text = random.string(50, "abcdefghijklmnopqrstuvwxyz");
        let intervals = random.intervals(20, 1000);
        if is_tiny(seed) {
            assert!(text.chars().all(|letter| letter < 'j'), "{text}");
            assert!(intervals.iter().all(|&(_, right)| right < 10), "{intervals:?}");
        }
        if is_huge(seed) {
            assert!(text.chars().all(|letter| letter > 'x'), "{text}");
            assert!(intervals.iter().all(|(left, right)| right - left > 900), "{intervals:?}");
        }
    }
}

#[test]
fn every_shape_meets_every_scale_after_any_number_of_calls() {
    let leaves = |edges: Vec<(usize, usize)>| {
        let parents: Vec<usize> = edges.iter().map(|&(parent, _)| parent).collect();
        edges.len() + 1 - distinct(&parents)
    };
    for is_of_scale in [is_tiny, is_huge] {
        let seeds: Vec<u64> = (0..).filter(|&seed| is_of_scale(seed)).take(30).collect();
        for calls in 0..8 {
            let mut found = BTreeSet::new();
            for &seed in &seeds {
                let mut random = Random::new(seed);
                for _ in 0..calls {
                    random.value(1, 100);
                }
                found.insert(leaves(random.tree(101)));
            }
            // A path, a broom and a star.
            assert!(found.is_superset(&BTreeSet::from([1, 50, 100])), "{calls}: {found:?}");
        }
    }
}

#[test]
fn a_loop_that_waits_for_another_value_ends_at_every_scale() {
    for seed in 0..21 {
        let mut random = Random::new(seed);
        assert!((0..3_000_000).any(|_| (20..80).contains(&random.value(1, 100))), "{seed}");
    }
}

#[test]
fn strings_have_runs_and_uneven_frequencies() {
    let changes = |text: &[u8]| text.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let most_common = |text: &[u8]| {
        let count = |letter| text.iter().filter(|&&other| other == letter).count();
        (b'a'..=b'h').map(count).max().unwrap()
    };
    let has_runs = |text: &[u8]| changes(text) < 100 && most_common(text) < 200;
    let is_uneven = |text: &[u8]| changes(text) > 50 && most_common(text) > 200;
    let has_short_period =
        |text: &[u8]| (1..10).any(|period| text.starts_with(&text[period..]));
    assert_shapes(
        |random| random.string(400, "abcdefgh").into_bytes(),
        &[
            ("in runs", &|text| distinct(text) > 3 && has_runs(text)),
            ("uneven", &|text| {
                distinct(text) > 2 && is_uneven(text) && !has_short_period(text)
            }),
        ],
    );
}

#[test]
fn distinct_numbers_differ_and_stay_in_any_range() {
    let ends = [i64::MIN, i64::MIN + 1, -20, -1, 0, 1, 3, 1000, i64::MAX - 1, i64::MAX];
    for seed in 0..100 {
        for (index, &low) in ends.iter().enumerate() {
            for &high in &ends[index..] {
                let longest = high.abs_diff(low).min(25) as usize + 1;
                for len in [0, 1, longest / 2, longest] {
                    let items = Random::new(seed).distinct(len, low, high);
                    assert_eq!((items.len(), distinct(&items)), (len, len));
                    assert!(items.iter().all(|item| (low..=high).contains(item)), "{items:?}");
                }
            }
        }
    }
}

#[test]
fn distinct_numbers_may_fill_a_large_range() {
    for seed in 0..8 {
        let mut items = Random::new(seed).distinct(100_000, 1, 100_000);
        items.sort_unstable();
        assert!(items.into_iter().eq(1..=100_000));
    }
}

#[test]
fn every_list_of_distinct_numbers_comes_up() {
    let lists = (0..5000).map(|seed| Random::new(seed).distinct(3, -2, 2));
    assert_eq!(BTreeSet::from_iter(lists).len(), 5 * 4 * 3);
}

#[test]
fn distinct_numbers_have_gaps_ends_and_order() {
    let span = |items: &[i64]| items.iter().max().unwrap() - items.iter().min().unwrap();
    let is_falling = |items: &[i64]| items.windows(2).all(|pair| pair[0] > pair[1]);
    assert_shapes(
        |random| random.distinct(100, 1, BILLION),
        &[
            ("consecutive", &|items| span(items) == 99),
            ("with small gaps", &|items| (100..300).contains(&span(items))),
            ("at both ends", &|items| span(items) == BILLION - 1),
            ("rising", &|items| is_sorted(items)),
            ("falling", &|items| is_falling(items)),
            ("in no order", &|items| !is_sorted(items) && !is_falling(items)),
        ],
    );
}

/// No machine has the memory or the time for a step for each number up to these.
#[test]
fn a_small_result_is_cheap_however_large_the_limits_are() {
    for limit in [usize::MAX / 1000, usize::MAX / 2 + 1, usize::MAX] {
        for seed in 0..100 {
            let edges = Random::new(seed).graph(limit, 5);
            let pairs =
                Vec::from_iter(edges.iter().map(|&(from, to)| BTreeSet::from([from, to])));
            assert_eq!((pairs.len(), distinct(&pairs)), (5, 5));
            assert!(edges.iter().all(|&(from, to)| from != to && from.max(to) < limit));

            let intervals = Random::new(seed).intervals(5, limit);
            assert!(intervals.iter().all(|&(left, right)| left <= right && right < limit));
            assert_eq!(Random::new(seed).split(limit, 5).iter().sum::<usize>(), limit);
        }
    }
}

#[test]
fn a_dense_part_of_a_sparse_graph_may_have_any_labels() {
    let ends = |edges: Vec<(usize, usize)>| edges.into_iter().flat_map(|(from, to)| [from, to]);
    let is_clique = |ends: &[usize]| distinct(ends) == 5;
    assert_shapes(
        |random| ends(random.graph(100_000_000, 10)).collect(),
        &[
            ("on the first nodes", &|ends| is_clique(ends) && ends.iter().all(|&end| end < 5)),
            ("scattered", &|ends| is_clique(ends) && ends.iter().all(|&end| end > 100)),
        ],
    );
}
