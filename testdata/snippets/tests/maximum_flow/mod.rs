//! `max_flow` and `push_relabel` both run these, so either can replace the other. A valid flow
//! and a cut of the same value prove each other optimal.

use super::{Edge, Network};
use snippets::random::Random;

const INFINITE: i64 = i64::MAX;

fn network_of(nodes: usize, edges: &[(usize, usize, i64)]) -> Network {
    let mut network = Network::new(nodes);
    for (number, &(from, to, capacity)) in edges.iter().enumerate() {
        assert_eq!(network.add_edge(from, to, capacity), number);
    }
    network
}

/// Each node's inflow minus its outflow. It also checks each edge's flow against `edges`.
fn net_inflows(network: &Network, nodes: usize, edges: &[(usize, usize, i64)]) -> Vec<i128> {
    let (mut net_inflows, mut listed) = (vec![0; nodes], network.edges());
    for (number, &(from, to, capacity)) in edges.iter().enumerate() {
        let flow = network.flow(number);
        assert_eq!(listed.next(), Some(Edge { from, to, capacity, flow }));
        assert!((0..=capacity).contains(&flow) && (from != to || flow == 0));
        net_inflows[from] -= i128::from(flow);
        net_inflows[to] += i128::from(flow);
    }
    assert_eq!(listed.next(), None);
    net_inflows
}

fn assert_proved(
    network: &Network,
    edges: &[(usize, usize, i64)],
    (source, sink): (usize, usize),
    value: i64,
) {
    let with_source = network.min_cut(source);
    assert!(with_source[source] && !with_source[sink]);
    let mut net_inflows = net_inflows(network, with_source.len(), edges);
    net_inflows[source] += i128::from(value);
    net_inflows[sink] -= i128::from(value);
    assert!(net_inflows.iter().all(|&inflow| inflow == 0));
    let cut = edges.iter().filter(|edge| with_source[edge.0] && !with_source[edge.1]);
    assert_eq!(cut.map(|edge| edge.2).sum::<i64>(), value);
}

pub fn proved_flow(
    nodes: usize,
    edges: &[(usize, usize, i64)],
    source: usize,
    sink: usize,
) -> i64 {
    let mut network = network_of(nodes, edges);
    let value = network.augment(source, sink);
    assert_proved(&network, edges, (source, sink), value);
    assert_eq!(network.augment(source, sink), 0);
    assert_proved(&network, edges, (source, sink), value);
    value
}

/// With so few nodes, loops, parallel edges and opposite edges are common.
#[test]
fn random_networks_that_grow_between_runs() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let mut nodes = 2 + random.below(12);
        let (mut network, mut edges, mut value) = (Network::new(nodes), Vec::new(), 0);
        let largest = [1, 10, 1 << 45][random.below(3)];
        for _ in 0..4 {
            for _ in 0..random.below(3 * nodes) {
                let (from, to, capacity) =
                    (random.below(nodes), random.below(nodes), random.between(0, largest));
                assert_eq!(network.add_edge(from, to, capacity), edges.len());
                edges.push((from, to, capacity));
            }
            let limit = random.between(0, 3 * largest);
            let (first, rest) = (network.augment_up_to(0, 1, limit), network.augment(0, 1));
            assert_eq!(first, limit.min(first + rest));
            value += first + rest;
            assert_proved(&network, &edges, (0, 1), value);
            for _ in 0..random.below(2) {
                assert_eq!(network.add_node(), nodes);
                nodes += 1;
            }
        }
    }
}

/// Edges between nodes with close numbers make long paths, detours and dead ends.
#[test]
fn random_networks_of_every_depth() {
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let (nodes, reach) = (2 + random.below(500), 2 << random.below(8));
        let largest = [1, 10, 1000][random.below(3)];
        let mut edges = Vec::new();
        for _ in 0..nodes * (2 + random.below(6)) {
            let from = random.below(nodes);
            let to = (from + random.below(2 * reach)).saturating_sub(reach * 2 / 3);
            edges.push((from, to.min(nodes - 1), random.between(1, largest)));
        }
        edges.extend((0..nodes / 10).map(|node| (0, node, largest)));
        proved_flow(nodes, &edges, 0, nodes - 1);
    }
}

/// Many nodes have an edge from the source or to the sink, so excess moves in all directions.
#[test]
fn random_supplies_and_demands_along_a_line() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let (nodes, reach) = (3 + random.below(300), 1 << random.below(6));
        let (spacing, widest) = (1 << random.below(5), 1 << random.below(12));
        let mut edges = Vec::new();
        for node in 3..nodes {
            let other = node - 1 - random.below(reach.min(node - 2));
            edges.push((node, other, random.between(0, widest)));
            edges.push((other, node, random.between(0, widest)));
            for (from, to) in [(0, node), (node, 1)] {
                if random.below(spacing) == 0 {
                    edges.push((from, to, random.between(1, 100)));
                }
            }
        }
        proved_flow(nodes, &edges, 0, 1);
    }
}

#[test]
fn each_run_leaves_a_valid_flow_for_any_source_sink_and_limit() {
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let nodes = 2 + random.below(10);
        let edges: Vec<_> = (0..4 * nodes)
            .map(|_| (random.below(nodes), random.below(nodes), random.between(0, 9)))
            .collect();
        let (mut network, mut expected) = (network_of(nodes, &edges), vec![0; nodes]);
        for _ in 0..5 {
            let source = random.below(nodes);
            let sink = (source + 1 + random.below(nodes - 1)) % nodes;
            let limit = random.between(0, 20);
            let added = network.augment_up_to(source, sink, limit);
            assert!(added == limit || (added < limit && !network.min_cut(source)[sink]));
            expected[source] -= i128::from(added);
            expected[sink] += i128::from(added);
            assert_eq!(net_inflows(&network, nodes, &edges), expected);
        }
    }
}

#[test]
fn no_edges_carry_nothing() {
    let mut network = Network::new(2);
    assert_eq!(network.min_cut(1), [false, true]);
    assert_eq!(network.augment(0, 1), 0);
    assert_eq!(network.min_cut(0), [true, false]);
    assert_eq!(Network::new(0).edges().count(), 0);
}

#[test]
fn a_limit_of_zero_or_less_adds_nothing() {
    let mut network = network_of(2, &[(0, 1, 5)]);
    for limit in [0, -1, i64::MIN] {
        assert_eq!((network.augment_up_to(0, 1, limit), network.flow(0)), (0, 0));
    }
}

#[test]
fn what_was_added_shows_before_the_next_run() {
    let mut network = network_of(3, &[(0, 1, 5), (1, 2, 3)]);
    assert_eq!(network.augment(0, 2), 3);
    let node = network.add_node();
    assert_eq!(network.min_cut(0), [true, true, false, false]);
    network.add_edge(1, node, 1);
    assert_eq!(network.min_cut(0), [true, true, false, true]);
    assert_eq!(network.edges().map(|edge| edge.flow).collect::<Vec<_>>(), [3, 3, 0]);
}

#[test]
fn the_cut_is_the_one_nearest_to_the_source() {
    let mut network = network_of(4, &[(0, 1, 2), (1, 2, 1), (2, 3, 1)]);
    assert_eq!(network.augment(0, 3), 1);
    assert_eq!(network.min_cut(0), [true, true, false, false]);
}

#[test]
fn infinite_capacities_do_not_overflow() {
    let edges = [(0, 1, INFINITE), (0, 1, INFINITE), (1, 0, INFINITE), (1, 2, INFINITE - 1)];
    assert_eq!(proved_flow(3, &edges, 0, 2), INFINITE - 1);
    assert_eq!(network_of(3, &edges).augment(0, 1), INFINITE);
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let half = 1 + random.below(8);
        let edges: Vec<_> = (0..8 * half)
            .map(|_| {
                let (from, to) = (random.below(2 * half), random.below(2 * half));
                let finite = (from < half && to >= half) || random.below(4) == 0;
                (from, to, if finite { random.between(0, 1 << 56) } else { INFINITE })
            })
            .collect();
        proved_flow(2 * half, &edges, 0, half);
    }
}

fn assert_overflows(run: impl FnOnce() -> i64 + std::panic::UnwindSafe) {
    let panic = std::panic::catch_unwind(run).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the maximum flow does not fit in an i64"));
}

#[test]
fn a_flow_of_exactly_the_largest_i64_fits() {
    let edges = [(0, 1, INFINITE), (1, 2, i64::MAX - 1), (1, 2, 1)];
    assert_eq!(network_of(3, &edges).augment(0, 2), i64::MAX);
    assert_eq!(proved_flow(2, &[(0, 1, i64::MAX - 1), (0, 1, 1)], 0, 1), i64::MAX);
}

#[test]
fn a_larger_flow_panics() {
    let halves = [(1, 2, 1 << 62), (1, 2, 1 << 62), (0, 1, INFINITE)];
    assert_overflows(|| network_of(3, &halves).augment(1, 2));
    assert_overflows(|| network_of(3, &halves).augment_up_to(1, 2, INFINITE));
    // Here the unlimited edge is saturated, so it looks like a minimum cut.
    assert_overflows(|| network_of(3, &halves).augment(0, 2));
    assert_eq!(network_of(3, &halves).augment_up_to(0, 2, i64::MAX - 1), i64::MAX - 1);
}

#[test]
fn a_flow_that_grows_too_large_over_two_runs_panics() {
    let mut network = network_of(3, &[(0, 1, INFINITE), (1, 2, 1 << 62)]);
    assert_eq!(network.augment(0, 2), 1 << 62);
    network.add_edge(1, 2, 1 << 62);
    assert_overflows(move || network.augment(0, 2));
}

#[test]
fn an_unlimited_path_gives_the_largest_i64() {
    let edges = [(0, 2, 5), (0, 1, INFINITE), (1, 2, INFINITE)];
    assert_eq!(network_of(3, &edges).augment(0, 2), i64::MAX);
}

#[test]
fn a_path_of_300_000_edges_needs_no_stack() {
    let edges: Vec<_> =
        (0..300_000).map(|node| (node, node + 1, 300_006 - node as i64)).collect();
    assert_eq!(proved_flow(300_001, &edges, 0, 300_000), 7);
}

#[test]
fn an_edge_repeated_300_000_times() {
    assert_eq!(proved_flow(2, &vec![(1, 0, 2); 300_000], 1, 0), 600_000);
}

#[test]
fn a_random_network_of_300_000_edges() {
    let mut random = Random::new(1);
    let edges: Vec<_> = (0..300_000)
        .map(|_| (random.below(10_000), random.below(10_000), random.between(1, 1 << 30)))
        .collect();
    assert!(proved_flow(10_000, &edges, 0, 1) > 0);
}

#[test]
#[should_panic(expected = "the source cannot be the sink")]
fn the_source_is_not_the_sink() {
    Network::new(1).augment(0, 0);
}

#[test]
#[should_panic(expected = "a capacity cannot be negative")]
fn a_capacity_is_not_negative() {
    Network::new(2).add_edge(0, 1, -1);
}

#[test]
fn a_node_out_of_range_is_named() {
    let calls: [fn(Network); 5] = [
        |mut network| _ = network.add_edge(2, 0, 1),
        |mut network| _ = network.add_edge(0, 2, 1),
        |mut network| _ = network.augment(2, 0),
        |mut network| _ = network.augment(0, 2),
        |network| _ = network.min_cut(2),
    ];
    for call in calls {
        let panic = std::panic::catch_unwind(|| call(Network::new(2))).unwrap_err();
        assert_eq!(panic.downcast_ref::<String>().unwrap(), "node 2 is not in 0..2");
    }
}

#[test]
#[should_panic]
fn an_edge_out_of_range_has_no_flow() {
    network_of(2, &[(0, 1, 1)]).flow(1);
}
