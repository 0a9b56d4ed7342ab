//! The `push_relabel` snippet, on the tests that both maximum flows must pass, and on networks
//! that are slow without one of its heuristics.

mod maximum_flow;
mod step_limit;

use snippets::push_relabel::{Edge, Network};
use snippets::random::Random;

/// Like `proved_flow`, but fails if the run takes more than `steps` for each node and edge.
/// Each test allows about three times the steps that it needs, which leaves room for tuning.
fn flow_within(
    steps: usize,
    nodes: usize,
    edges: &[(usize, usize, i64)],
    source: usize,
    sink: usize,
) -> i64 {
    step_limit::check(steps * (nodes + edges.len()), nodes, edges, source, sink);
    maximum_flow::proved_flow(nodes, edges, source, sink)
}

#[test]
fn units_that_leak_onto_one_long_path_merge() {
    let (length, detour, sink) = (100_000, 100_001, 200_001);
    let mut edges = vec![(length, sink, 1)];
    for node in 0..length {
        edges.extend([(node, node + 1, (length - node) as i64), (node, detour, 1)]);
        edges.push((detour + node, detour + node + 1, i64::MAX));
    }
    assert_eq!(flow_within(60, sink + 1, &edges, 0, sink), 100_001);
}

#[test]
fn units_that_the_source_feeds_along_one_long_path_merge() {
    let sink = 150_001;
    let edges: Vec<_> =
        (1..sink).flat_map(|node| [(0, node, 1), (node, node + 1, i64::MAX)]).collect();
    assert_eq!(flow_within(25, sink + 1, &edges, 0, sink), 150_000);
}

/// The units nearest to the sink come first, so they merge only after a global relabel.
#[test]
fn units_merge_on_a_path_that_is_numbered_from_the_sink() {
    let edges: Vec<_> =
        (2..100_002).flat_map(|node| [(0, node, 1), (node, node - 1, i64::MAX)]).collect();
    assert_eq!(flow_within(300, 100_002, &edges, 0, 1), 100_000);
}

/// Every edge of the tree is unlimited, so either all supply or all demand is met.
#[test]
fn supplies_reach_distant_demands_on_a_deep_tree() {
    let (nodes, mut random) = (60_000, Random::new(1));
    let (mut edges, mut supply, mut demand) = (Vec::new(), 0, 0);
    for node in 2..nodes {
        let surplus = random.between(-1000, 1000);
        edges.push(if surplus > 0 { (0, node, surplus) } else { (node, 1, -surplus) });
        (supply, demand) = (supply + surplus.max(0), demand - surplus.min(0));
        if node > 2 {
            let parent = node - 1 - random.below(5.min(node - 2));
            edges.extend([(node, parent, i64::MAX), (parent, node, i64::MAX)]);
        }
    }
    assert_eq!(flow_within(120, nodes, &edges, 0, 1), supply.min(demand));
}

/// Selling all that is in stock each day is optimal. Half of the production must go back.
#[test]
fn unsold_stock_returns_to_the_source() {
    let (nodes, mut random) = (60_000, Random::new(1));
    let (mut edges, mut stock, mut sold) = (Vec::new(), 0, 0);
    for day in 2..nodes {
        let (made, wanted) = (random.between(0, 200), random.between(0, 100));
        edges.extend([(0, day, made), (day, 1, wanted), (day, day + 1, i64::MAX)]);
        let sales = wanted.min(stock + made);
        (stock, sold) = (stock + made - sales, sold + sales);
    }
    assert_eq!(flow_within(90, nodes + 1, &edges, 0, 1), sold);
}

/// Without the current arc, the hub would scan its full arcs again for each unit.
#[test]
fn a_hub_scans_its_arcs_once() {
    let mut edges = vec![(0, 2, i64::MAX)];
    edges.extend((3..20_003).flat_map(|node| [(2, node, 1), (node, 1, 1)]));
    assert_eq!(flow_within(25, 20_003, &edges, 0, 1), 20_000);
}

/// A path through the nodes `2..nodes`, with a narrow edge from each to a random node.
fn wide_path_with_shortcuts(nodes: usize, random: &mut Random) -> Vec<(usize, usize, i64)> {
    let mut edges: Vec<_> = (3..nodes).map(|node| (node - 1, node, i64::MAX)).collect();
    for node in 2..nodes {
        edges.push((node, 2 + random.below(nodes - 2), random.between(1, 10)));
    }
    edges
}

/// A larger flood would fill the shortcuts, and then have to go back.
#[test]
fn the_source_floods_no_more_than_the_sink_can_take() {
    let nodes = 20_000;
    let mut edges = wide_path_with_shortcuts(nodes, &mut Random::new(1));
    edges.extend([(0, 2, i64::MAX), (nodes - 1, 1, 2)]);
    assert_eq!(flow_within(15, nodes, &edges, 0, 1), 2);
}

/// Each of these needs capacity scaling, and some also need its periodic global relabels.
#[test]
fn a_large_flow_takes_the_wide_path_before_the_shortcuts() {
    for seed in 0..4 {
        let (nodes, mut random) = (40_000, Random::new(seed));
        let mut edges = wide_path_with_shortcuts(nodes, &mut random);
        for node in 2..nodes {
            let amount = random.between(1, 1 << 26);
            match random.below(3) {
                0 => edges.push((0, node, amount)),
                1 if node > nodes - nodes / 20 => edges.push((node, 1, amount)),
                _ => {}
            }
        }
        flow_within(450, nodes, &edges, 0, 1);
    }
}

/// These runs change to capacity scaling. Where the path is broken, only shortcuts carry flow.
#[test]
fn a_long_wide_path_with_narrow_shortcuts() {
    for seed in 0..6 {
        let (nodes, mut random) = (4000, Random::new(seed));
        let (mut edges, broken) = (Vec::new(), nodes / 2 + random.below(nodes / 4));
        for node in 2..nodes {
            edges.push((node, node + 1, if node == broken { 0 } else { 1 << 50 }));
            edges.push((node, 2 + random.below(nodes - 2), random.between(1, 10)));
            if node > nodes - nodes / 20 {
                edges.push((node, 1, 1 << 40));
            } else if node % 3 == 0 {
                edges.push((0, node, random.between(1, 1 << 30)));
            }
        }
        flow_within(15_000, nodes + 1, &edges, 0, 1);
    }
}
