//! Each call of the `random` snippet keeps its promise, and soon gives each of its hard shapes.

use snippets::random::Random;
use std::collections::BTreeSet;
use std::panic;

/// A stress run has time for about this many inputs of the largest size.
const FEW_SEEDS: u64 = 30;

type Shape<'a, T> = (&'a str, &'a dyn Fn(&[T]) -> bool);

/// Wherever a run of consecutive seeds starts, it must show every shape.
#[track_caller]
fn assert_shapes<T>(make: impl Fn(&mut Random) -> Vec<T>, shapes: &[Shape<T>]) {
    for first in [0, 199_001, 987_654_321, 10u64.pow(18)] {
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
    let calls: [(Call, &str); 8] = [
        (|it| it.value(2, 1) as usize, "the range 2..=1 is empty"),
        (|it| it.array(0, 2, 1).len(), "the range 2..=1 is empty"),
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
